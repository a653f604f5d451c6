"""The numeric columns that a linear model is fitted to, and that it predicts from."""

from collections.abc import Sequence

import numpy as np

from arffkit.arithmetic.sums import row_sums
from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.filters.base import Filter, FirstBatch
from arffkit.learners.functions.preparation import fit_preparation
from arffkit.saving.records import Floats

#: A fit takes memory by the square of the columns, and time by at least their cube.
_MOST_COLUMNS = 3_000


def prepare_columns(filters: Sequence[Filter], data: Dataset, name: str) -> FirstBatch:
    """Fit the filters that make the columns, unless there would be too many."""
    inputs = (data.attributes[index] for index in data.inputs)
    count = sum(len(attribute.labels) - 1 if attribute.is_nominal else 1 for attribute in inputs)
    if count > _MOST_COLUMNS:
        raise DataError(
            f"{data.title}: {name} takes at most {_MOST_COLUMNS:,} inputs, and there are {count:,}, "
            f"counting one for each label but the first. Leave some out with {control('--ignore')}, or use svm."
        )
    return fit_preparation(filters, data)


def column_table(data: Dataset) -> Floats:
    """Filtered training rows as [column, row], with the class last."""
    return np.ascontiguousarray(data.dense().T[[*data.inputs, data.class_column]], np.float64)


def linear_values(rows: Floats, coefficients: Floats) -> Floats:
    """The terms added from left to right, and the intercept last. The coefficients may be given for each row."""
    return row_sums(rows * coefficients[..., :-1]) + coefficients[..., -1]
