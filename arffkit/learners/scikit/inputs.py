"""The form in which a scikit-learn classifier gets its inputs and its class."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline
from sklearn.utils import get_tags

from arffkit.dataset.dataset import MOST_EXPANDED_CELLS, Dataset
from arffkit.errors import DataError
from arffkit.learners.encoding import Encoder

_ENCODERS = {"ColumnTransformer", "OneHotEncoder", "OrdinalEncoder", "TargetEncoder"}
_ENCODERS |= {"CountVectorizer", "HashingVectorizer", "TfidfVectorizer"}


def parts(estimator: Any) -> list[Any]:
    """The estimator and all that are nested in it."""
    return [estimator, *(part for part in estimator.get_params().values() if hasattr(part, "get_params"))]


def has_part_from(estimator: Any, package: str) -> bool:
    return any(type(part).__module__.startswith(package) for part in parts(estimator))


def prepares_itself(estimator: Any) -> bool:
    """Whether it should get the DataFrame as it is: it has an encoder, or only arffkit's estimators see the data."""
    return any(type(part).__name__ in _ENCODERS for part in parts(estimator)) or _only_ours(estimator)


def _only_ours(estimator: Any) -> bool:
    if type(estimator).__module__.startswith("arffkit."):
        return True
    if isinstance(estimator, Pipeline):
        return _only_ours(next(step for _, step in estimator.steps if hasattr(step, "fit")))
    members = [member for _, member in getattr(estimator, "estimators", None) or () if member != "drop"]
    members = members or [getattr(estimator, "estimator", None)]
    return all(member is not None and _only_ours(member) for member in members)


class ScikitInputs:
    """Makes X and y for one estimator. `labels` has the value that stands for each declared class in y."""

    def __init__(self, estimator: Any, data: Dataset) -> None:
        fills = not has_part_from(estimator, "sklearn.impute")
        self.encoder = None if prepares_itself(estimator) else Encoder.fit(data, fill_numbers=fills)
        self._takes_sparse = bool(self.encoder and self.encoder.sparse and get_tags(estimator).input_tags.sparse)
        self._wants_names, self._ours = isinstance(estimator, Pipeline), has_part_from(estimator, "arffkit.")
        self.labels = _label_values(data)

    def target(self, data: Dataset) -> Any:
        """arffkit's estimators also get the declared order, which a list of class weights follows."""
        if not data.class_attribute.is_nominal:
            return data.column(data.class_column)
        if self._ours:
            return pd.Series(pd.Categorical.from_codes(data.classes, self.labels), name=data.class_attribute.name)
        return np.array(self.labels)[data.classes]

    def inputs(self, data: Dataset) -> Any:
        if self.encoder is None:
            inputs = data.select(data.inputs)
            return data.origin.columns(inputs.names) if data.origin else inputs.to_frame()
        x = self.encoder.encode(data)
        if self.encoder.sparse and not self._takes_sparse:
            if x.shape[0] * x.shape[1] > MOST_EXPANDED_CELLS:
                raise DataError(f"{data.title} is too large to expand for this classifier. Use svm or linear-svm.")
            x = x.toarray()
        return pd.DataFrame(x, columns=self.encoder.names) if self._wants_names and isinstance(x, np.ndarray) else x


def _label_values(data: Dataset) -> list[Any]:
    """The caller's own values where there are any, so that parameters such as `class_weight` can name them.

    Otherwise labels that all spell whole numbers are those numbers.
    """
    labels = data.class_attribute.labels
    given = data.origin.columns([data.class_attribute.name]).iloc[:, 0] if data.origin else None
    kind = pd.api.types.infer_dtype(given.astype(object)) if given is not None else ""
    if kind == "boolean":
        return [label == "True" for label in labels]
    whole = all(label.removeprefix("-").isdecimal() and label == str(int(label)) for label in labels)
    return list(map(int, labels)) if whole and kind != "string" else list(labels)
