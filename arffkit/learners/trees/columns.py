"""The inputs as the tree kernels read them: column by column, each number replaced by its rank."""

from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.logarithm import fill_xlogx
from arffkit.arithmetic.quicksort import make_key
from arffkit.dataset.dataset import Dataset
from arffkit.learners.shared import Shared
from arffkit.learners.trees.tree import Array
from arffkit.runtime.compiler import lean_kernel
from arffkit.runtime.threads import map_threads

#: The rank of a missing value, which sorts last.
MISSING = 0x7FFFFFFF
#: The label count of an attribute that is not nominal.
NUMERIC = -1

_BLOCK_CELLS = 250_000
#: Smaller sparse data is expanded, which spares compiling the kernels a second time.
_MOST_EXPANDED = 1_000_000


class Stored(NamedTuple):
    """The values of sparse columns other than 0, each column's as keys of rank and row in ascending order."""

    keys: Array
    starts: Array  # [input], and the end
    zero_ranks: Array


class Columns(NamedTuple):
    ranks: Array  # [input, row]: a label's index, or a number's place among the distinct values. Empty if sparse
    stored: Stored | None
    levels: Array  # each numeric input's distinct values in ascending order
    level_starts: Array
    level_counts: Array
    label_counts: Array
    classes: Array  # [row]
    class_count: int
    complete: bool  # no input is missing
    xlogx: Array  # k ln k for the whole weights that a node can have


def shared_columns(data: Dataset, shared: Shared) -> Columns:
    return shared.get("columns", lambda: rank_columns(data, _MOST_EXPANDED))


def stays_sparse(data: Dataset, most_expanded: int) -> bool:
    return data.is_sparse and len(data) * len(data.attributes) > max(most_expanded, 4 * data.values.nnz)


def rank_columns(data: Dataset, most_expanded: int) -> Columns:
    """Sparse data of up to so many cells is expanded."""
    inputs = map(data.attributes.__getitem__, data.inputs)
    label_counts = np.array([len(item.labels) if item.is_nominal else NUMERIC for item in inputs], np.int64)
    xlogx = np.empty(2 * len(data) + 1)
    fill_xlogx(xlogx)
    *ranked, complete = (_rank_sparse if stays_sparse(data, most_expanded) else _rank_dense)(data, label_counts)
    classes, class_count = data.classes.astype(np.uint32), len(data.class_attribute.labels)
    return Columns._make([*ranked, label_counts, classes, class_count, complete, xlogx])


def _rank_dense(data: Dataset, label_counts: Array) -> tuple[Array, None, Array, Array, Array, bool]:
    levels = _transposed(data)
    complete = not np.isnan(levels).any()
    ranks, level_counts = np.empty(levels.shape, np.uint32), np.zeros(len(levels), np.int64)
    step = max(1, _BLOCK_CELLS // max(len(data), 1))

    def rank_block(first: int) -> None:
        block = slice(first, first + step)
        order = np.argsort(levels[block], axis=1)
        _rank(levels[block].copy(), order, label_counts[block], ranks[block], levels[block], level_counts[block])

    list(map_threads(rank_block, range(0, len(levels), step), "Sorting"))
    return ranks, None, levels.ravel(), np.arange(len(levels)) * len(data), level_counts, complete


def _rank_sparse(data: Dataset, label_counts: Array) -> tuple[Array, Stored, Array, Array, Array, bool]:
    """Each column gets one stand-in for its zeros, is ranked with it, and loses it again."""
    cells, inputs = data.values[:, data.inputs].tocoo(), np.arange(len(label_counts))
    kept = cells.data != 0
    columns, values = np.append(cells.col[kept], inputs), np.append(cells.data[kept], np.zeros(len(inputs)))
    order = np.lexsort((values, columns))
    columns, values, rows = columns[order], values[order], np.append(cells.row[kept], inputs)[order]
    missing, zero = np.isnan(values), values == 0
    new = np.append(True, (values[1:] != values[:-1]) | (columns[1:] != columns[:-1])) & ~missing
    level_counts = np.bincount(columns[new], minlength=len(inputs))
    level_starts = np.cumsum(level_counts) - level_counts
    ranks = np.where(label_counts[columns] == NUMERIC, np.cumsum(new) - 1 - level_starts[columns], values)
    ranks = np.where(missing, MISSING, ranks).astype(np.int64)
    starts = np.searchsorted(columns[~zero], np.arange(len(inputs) + 1))
    stored = Stored(make_key(ranks[~zero], rows[~zero]), starts, ranks[zero])
    return np.empty((0, 0), np.uint32), stored, values[new], level_starts, level_counts, not missing.any()


def _transposed(data: Dataset) -> Array:
    values, target = data.dense(), data.class_column
    inputs = np.empty((values.shape[1] - 1, len(data)))
    for first in range(0, len(data), 1024):  # a block at a time stays in the processor's cache
        rows = slice(first, first + 1024)
        inputs[:target, rows] = values[rows, :target].T
        inputs[target:, rows] = values[rows, target + 1 :].T
    return inputs


@lean_kernel
def _rank(values: Array, order: Array, label_counts: Array, ranks: Array, levels: Array, level_counts: Array) -> None:
    for column in range(len(values)):
        count = 0
        for row in order[column]:
            value = values[column, row]
            if value != value:
                ranks[column, row] = MISSING
            elif label_counts[column] != NUMERIC:
                ranks[column, row] = int(value)
            else:
                if count == 0 or value != levels[column, count - 1]:
                    levels[column, count] = value
                    count += 1
                ranks[column, row] = count - 1
        level_counts[column] = count
