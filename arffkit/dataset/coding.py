"""Reading the float64 numbers that stand for labels, strings and dates in `Dataset.values`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray


def codes_of(values: NDArray[np.float64]) -> NDArray[np.intp]:
    """Indices of labels, strings or bags as integers, with -1 for missing."""
    return np.where(np.isnan(values), -1, values).astype(np.intp)


def looked_up(table: Sequence[float] | NDArray[Any], codes: NDArray[np.integer]) -> NDArray[np.float64]:
    """`table[codes]`, with NaN for -1."""
    return np.append(np.asarray(table, dtype=np.float64), np.nan)[codes]


def datetimes(milliseconds: NDArray[np.float64]) -> NDArray[np.datetime64]:
    missing = np.isnan(milliseconds)
    moments = np.where(missing, 0, milliseconds).astype(np.int64).view("datetime64[ms]")
    moments[missing] = np.datetime64("NaT", "ms")
    return moments
