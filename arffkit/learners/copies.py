"""Finding the rows that repeat an earlier one, as many do after resampling or selecting attributes."""

import numpy as np

from arffkit.dataset.dataset import Dataset
from arffkit.saving.records import Indices

#: Copies are reported only if at most this share of the rows is distinct.
_MOST_DISTINCT = 0.9


@np.errstate(all="ignore")
def first_copies(data: Dataset) -> Indices | None:
    """For each row, itself or an earlier row with the very same values. None if that would spare little work."""
    if data.is_sparse or data.sparse_rows is not None:
        return None
    values = data.values.astype(np.float64, copy=False)
    sums = np.einsum("ij,j->i", values, np.cos(np.arange(values.shape[1])))  # Unequal rows seldom share such a sum.
    _, firsts, groups = np.unique(sums, return_index=True, return_inverse=True)
    if len(firsts) > _MOST_DISTINCT * len(data):
        return None
    bits, copies = values.view(np.int64), firsts[groups]
    return np.where((bits == bits[copies]).all(axis=1), copies, np.arange(len(data)))
