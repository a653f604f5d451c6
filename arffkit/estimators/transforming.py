"""What every transformer shares: scikit-learn's interface over an attribute filter."""

import re
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import column_or_1d
from sklearn.utils.validation import check_is_fitted

from arffkit.dataset.attribute import Attribute
from arffkit.dataset.columns import Column, columns_of, with_columns
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.free_text import is_free_text
from arffkit.dataset.labels import MOST_NUMBERED_CLASSES, strings_as_labels
from arffkit.errors import DataError
from arffkit.estimators.inputs import read_inputs, read_target, renamed, training_data
from arffkit.filters.base import Filter
from arffkit.schemes.registry import scheme_class


@dataclass(kw_only=True, eq=False, repr=False)
class Transformer(TransformerMixin, BaseEstimator):
    """A subclass is a dataclass whose fields are options of its filter."""

    _weka_class: ClassVar[str]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
        tags.target_tags.required = ".supervised." in self._weka_class
        return tags

    def to_scheme(self) -> Filter:
        """The filter with these parameters, which `filters=` and `fit_filter` use. None keeps an option's default."""
        settings = {name: value for name, value in self.get_params(deep=False).items() if value is not None}
        return scheme_class("filter", self._weka_class)().with_settings(settings)

    def fit(self, X: Any, y: Any = None) -> Self:
        """X is an array, a sparse matrix, or a DataFrame with numbers, categories, text, dates and missing values."""
        self._fit(X, y)
        return self

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        return _in_form_of(X, self._fit(X, y))

    def transform(self, X: Any) -> Any:
        """A DataFrame for a DataFrame. Otherwise an array or a sparse matrix, in which a label is its index."""
        check_is_fitted(self, "filter_")
        inputs = renamed(self._inputs(X, fitting=False), self.filter_.header.names)
        return _in_form_of(X, self.filter_.apply(inputs))

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[Any]:
        """The names of the output's columns."""
        check_is_fitted(self, "filter_")
        fitted = self.filter_
        if input_features is not None:
            fitted = replace(fitted, header=renamed(fitted.header, self._checked_names(input_features)))
        header = fitted.output_header
        return np.array([header.attributes[index].name for index in header.inputs], object)

    def _checked_names(self, input_features: Any) -> list[str]:
        names = list(input_features)
        if names != list(getattr(self, "feature_names_in_", names)):
            raise DataError("input_features is not equal to feature_names_in_. Leave it out.")
        if len(names) != self.n_features_in_:
            raise DataError(f"input_features should have length equal to the {self.n_features_in_} columns of X.")
        return names

    def _inputs(self, X: Any, fitting: bool) -> Dataset:
        return read_inputs(self, X, fitting, keep_strings=True)

    def _fit(self, X: Any, y: Any) -> Dataset:
        scheme, data = self.to_scheme(), self._inputs(X, fitting=True)
        if scheme.is_supervised or (scheme.reads_text and y is not None):
            scheme, data = _ending_before_class(scheme, len(data.attributes)), _with_target(data, y, scheme)
        if len(data) == 1 and scheme.name == "RemoveUseless":
            raise DataError("X has one sample, in which every column is constant. Give RemoveUseless more rows.")
        self.filter_, output = scheme.fit_transform(data)
        self.scheme_ = scheme.scheme
        return output


class LabelTransformer(Transformer):
    """A column of text is taken as labels, unless it is free text."""

    def _inputs(self, X: Any, fitting: bool) -> Dataset:
        data = super()._inputs(X, fitting)
        if not fitting:  # Matching gives each column the type that it was fitted with.
            return data
        labelled = strings_as_labels(data)
        chosen = [index for index in data.objects if labelled.attributes[index].is_nominal]
        chosen = [index for index in chosen if not is_free_text(labelled, index)]
        return with_columns(data, dict(zip(chosen, columns_of(labelled, chosen), strict=True)))


class TextTransformer(Transformer):
    """X may also be a list or a Series of texts, which gives a sparse matrix. With y, words are chosen by class."""

    def _inputs(self, X: Any, fitting: bool) -> Dataset:
        is_column = isinstance(X, list | pd.Series) or getattr(X, "ndim", None) == 1
        if is_column and pd.api.types.infer_dtype(X) == "string":
            X = pd.DataFrame({0: np.asarray(X, object)})
        return super()._inputs(X, fitting)


def _ending_before_class(scheme: Filter, columns: int) -> Filter:
    """The class is put after X's columns, and `last` must not come to mean it."""
    typed = getattr(scheme, "attributes", "first-last")
    if typed == "first-last":
        return scheme
    return scheme.with_settings({"attributes": re.sub("(?i)last", str(columns), typed)})


def _with_target(inputs: Dataset, y: Any, scheme: Filter) -> Dataset:
    if not ("numeric" in scheme.capabilities.classes and _is_measurement(y)):
        return training_data(inputs, read_target(y), None)
    numbers = column_or_1d(y, dtype=np.float64)
    data = training_data(inputs, read_target(np.zeros(len(numbers), int)), None)
    return with_columns(data, {data.class_column: Column(Attribute(data.class_attribute.name), numbers)})


def _is_measurement(y: Any) -> bool:
    """As in a CSV file, only a few whole numbers are labels."""
    if y is None or isinstance(getattr(y, "dtype", None), pd.CategoricalDtype) or np.asarray(y).dtype.kind not in "iuf":
        return False
    distinct = np.unique(np.asarray(y))
    return len(distinct) > MOST_NUMBERED_CLASSES or bool((distinct % 1 > 0).any())


def _in_form_of(X: Any, output: Dataset) -> Any:
    output = output.select(output.inputs)
    if isinstance(X, pd.DataFrame):
        return output.to_frame().set_axis(X.index)
    return output.to_frame().to_numpy(object) if output.objects else output.values


#: The base of each transformer that is not a plain Transformer, by the last name of its filter.
BASES = {
    "AddCluster": LabelTransformer,
    "AttributeSelection": LabelTransformer,
    "NominalToBinary": LabelTransformer,
    "PrincipalComponents": LabelTransformer,
    "RemoveUseless": LabelTransformer,
    "ReplaceMissingValues": LabelTransformer,
    "StringToWordVector": TextTransformer,
}
