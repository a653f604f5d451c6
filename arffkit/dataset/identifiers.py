"""Inputs that name or number the rows, and so teach a classifier nothing true."""

import numpy as np

from arffkit.dataset.dataset import Dataset

_LEAST_ROWS = 20
_SAMPLE_ROWS = 1000


@np.errstate(invalid="ignore")
def likely_identifiers(data: Dataset) -> list[int]:
    """Inputs with a new label in nearly every row, or with whole numbers that never repeat and leave few gaps."""
    if len(data) < _LEAST_ROWS or data.is_sparse:
        return []
    sample = np.sort(data.values[:_SAMPLE_ROWS], axis=0)
    steps = np.diff(sample, axis=0)
    varied = (steps > 0).mean(axis=0) >= 0.9
    counting = (steps >= 1).all(axis=0) & (sample[-1] < sample[0] + 2 * len(data))
    return [
        index
        for index in np.flatnonzero(varied).tolist()
        if index != data.class_index
        and (data.attributes[index].is_nominal or (counting[index] and not (sample[:, index] % 1).any()))
    ]
