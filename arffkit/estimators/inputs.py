"""scikit-learn's X, y and sample_weight as a Dataset."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from sklearn.utils import check_array, check_consistent_length, column_or_1d
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.validation import validate_data

from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.frames import frame_to_dataset
from arffkit.dataset.labels import strings_as_labels
from arffkit.dataset.matching import match_test
from arffkit.dataset.series import label_text
from arffkit.errors import DataError
from arffkit.schemes.capabilities import check_weights


class Target(NamedTuple):
    """`values` are the classes in declared order, and `codes` each row's index into them, or -1."""

    name: str
    values: NDArray[Any]
    codes: NDArray[np.intp]
    #: Whether that order is the same for any subset of the rows.
    stable: bool = True

    def sorted(self) -> "Target":
        """The same classes, declared in rising order. Every row has one."""
        values, places = np.unique(self.values, return_inverse=True)
        return Target(self.name, values, places[self.codes])


def read_target(y: Any) -> Target:
    """Classes are ordered as a file would declare them: categories as given, numbers rising, text as it appears."""
    name = _name_of(y)
    if isinstance(getattr(y, "dtype", None), pd.CategoricalDtype):
        categorical = pd.Categorical(y)
        if len(categorical) and categorical.isna().all():
            raise DataError("Every value of y is missing. Give some rows a class.")
        return Target(name, categorical.categories.to_numpy(), categorical.codes.astype(np.intp))
    if y is None:
        raise DataError("This classifier requires y to be passed, but the target y is None.")
    y = column_or_1d(y, warn=True)
    codes, values = pd.factorize(y, sort=y.dtype.kind in "biuf")
    if (codes < 0).any() or (y.dtype.kind == "f" and np.isinf(values).any()):
        raise DataError(
            "Input y contains NaN or infinity. Drop those rows, or make y categorical to keep missing classes."
        )
    kind = type_of_target(np.tile(values, 3), input_name="y")  # tiled, or it warns that every row is its own class
    if kind not in ("binary", "multiclass"):
        raise DataError(f"Unknown label type: {kind}. A classifier needs y to hold a few distinct labels.")
    return Target(name, np.asarray(values, y.dtype), codes, stable=y.dtype.kind in "biuf")


def read_inputs(estimator: Any, X: Any, fitting: bool, keep_strings: bool = False) -> Dataset:
    """X with no class. scikit-learn records its columns when fitting, and checks them afterwards."""
    cells = np.array(X, object) if isinstance(X, list) else X
    if (
        isinstance(cells, np.ndarray)
        and cells.ndim == 2
        and cells.size
        and cells.dtype.kind in "OU"
        and _not_numbers(cells)
    ):
        X = pd.DataFrame(cells).infer_objects()
    if isinstance(X, pd.DataFrame) and X.size:
        validate_data(estimator, X, reset=fitting, skip_check_array=True)
        data = replace(frame_to_dataset(X), source="X")
        return data if keep_strings else strings_as_labels(data)
    X = validate_data(estimator, X, reset=fitting, accept_sparse="csr", dtype=np.float64, ensure_all_finite="allow-nan")
    attributes = tuple(Attribute(f"x{column}") for column in range(X.shape[1]))
    return Dataset(
        "data", attributes, sparse.csr_array(X) if sparse.issparse(X) else X, np.ones(X.shape[0]), source="X"
    )


def _not_numbers(X: NDArray[Any]) -> bool:
    kinds = {pd.api.types.infer_dtype(column) for column in X.T}
    return bool(kinds & {"string", "empty", "datetime"}) or any(cell is pd.NA for cell in X.flat)


def training_data(inputs: Dataset, target: Target, sample_weight: Any) -> Dataset:
    attribute = Attribute(target.name, "nominal", tuple(map(label_text, target.values.tolist())))
    return _weighted_rows(inputs, attribute, np.where(target.codes < 0, np.nan, target.codes), sample_weight)


def regression_data(inputs: Dataset, y: Any, sample_weight: Any) -> Dataset:
    if y is None:
        raise DataError("This regressor requires y to be passed, but the target y is None.")
    numbers = column_or_1d(check_array(y, dtype=np.float64, ensure_2d=False, input_name="y"), warn=True)
    return _weighted_rows(inputs, Attribute(_name_of(y)), numbers, sample_weight)


def _name_of(y: Any) -> str:
    return str(getattr(y, "name", None) or "class")


def _weighted_rows(inputs: Dataset, attribute: Attribute, values: NDArray[np.float64], sample_weight: Any) -> Dataset:
    check_consistent_length(inputs.weights, values)
    name, names = attribute.name, set(inputs.names)
    while name in names:
        name += "_"
    return _with_class(with_sample_weights(inputs, sample_weight), replace(attribute, name=name), values)


def with_sample_weights(inputs: Dataset, sample_weight: Any) -> Dataset:
    weights = inputs.weights if sample_weight is None else np.array(sample_weight, np.float64)
    if weights.shape not in ((), inputs.weights.shape):
        raise DataError(f"sample_weight has the shape {weights.shape}. Give one weight for each of {len(inputs)} rows.")
    if not weights.any():
        raise DataError("Every sample weight is zero. Give some rows a weight above 0.")
    return inputs.with_weights(weights * inputs.weights)


def with_weights_as_counts(data: Dataset) -> Dataset:
    """Weights that average below 1, such as boosting's shares, are scaled up to average 1.

    A tree needs a weight of `min_leaf` in a branch, so with weights that sum to 1 it would never split.
    """
    check_weights(data)
    mean = data.weights[data.weights > 0].mean()
    return data.with_weights(data.weights / mean) if mean < 1 else data


def renamed(data: Dataset, names: list[str]) -> Dataset:
    """The first columns under these names. scikit-learn has checked X's own, so columns are taken in order."""
    first = tuple(replace(item, name=name) for item, name in zip(data.attributes, names, strict=False))
    return replace(data, attributes=first + data.attributes[len(first) :])


def under_header(inputs: Dataset, header: Dataset) -> Dataset:
    """Rows to predict. scikit-learn has checked any column names, so the columns are taken in order."""
    if inputs.names != header.names[:-1]:
        inputs = renamed(inputs, header.names)
    return match_test(header, _with_class(inputs, header.class_attribute, np.full(len(inputs), np.nan)))


def _with_class(inputs: Dataset, attribute: Attribute, codes: NDArray[np.float64]) -> Dataset:
    if inputs.is_sparse:
        values = sparse.hstack([inputs.values, sparse.csr_array(codes[:, None])], format="csr")
        values.sum_duplicates()
    else:
        values = np.column_stack([inputs.values, codes])
    return replace(
        inputs, attributes=(*inputs.attributes, attribute), values=values, class_index=len(inputs.attributes)
    )
