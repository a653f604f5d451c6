"""The inputs as the tree kernels read them: column by column, each number replaced by its rank."""

from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.logarithm import fill_xlogx
from arffkit.dataset.dataset import Dataset
from arffkit.learners.base import Shared
from arffkit.learners.trees.tree import Array
from arffkit.runtime.compiler import lean, lean_kernel
from arffkit.runtime.threads import map_threads

#: The rank of a missing value, which sorts last.
MISSING = 0x7FFFFFFF
#: The label count of an attribute that is not nominal.
NUMERIC = -1

_BLOCK_CELLS = 250_000


class Columns(NamedTuple):
    ranks: Array  # [input, row]: a label's index, or a number's place among the distinct values
    levels: Array  # [input, rank]: the distinct values in ascending order
    level_counts: Array
    label_counts: Array
    classes: Array  # [row]
    class_count: int
    complete: bool  # no input is missing
    xlogx: Array  # k ln k for the whole weights that a node can have


def shared_columns(data: Dataset, shared: Shared) -> Columns:
    return shared.get("columns", lambda: rank_columns(data))


def rank_columns(data: Dataset) -> Columns:
    inputs, rows = data.inputs, len(data)
    label_counts = np.array(
        [len(item.labels) if item.is_nominal else NUMERIC for item in map(data.attributes.__getitem__, inputs)],
        np.int64,
    )
    levels = _transposed(data)
    complete = not np.isnan(levels).any()
    ranks, level_counts = np.empty(levels.shape, np.uint32), np.zeros(len(inputs), np.int64)
    step = max(1, _BLOCK_CELLS // max(rows, 1))

    def rank_block(first: int) -> None:
        block = slice(first, first + step)
        order = np.argsort(levels[block], axis=1)
        _rank(levels[block].copy(), order, label_counts[block], ranks[block], levels[block], level_counts[block])

    list(map_threads(rank_block, range(0, len(inputs), step), "Sorting"))
    xlogx = np.empty(2 * rows + 1)
    fill_xlogx(xlogx)
    classes, class_count = data.classes.astype(np.uint32), len(data.class_attribute.labels)
    return Columns(ranks, levels, level_counts, label_counts, classes, class_count, complete, xlogx)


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


@lean
def fill(array: Array, value: float) -> None:
    for place in range(len(array)):
        array[place] = value


@lean
def copy(source: Array, target: Array) -> None:
    for place in range(len(source)):
        target[place] = source[place]


@lean
def total(array: Array | list[float]) -> float:
    """The sum from left to right."""
    result = 0.0
    for place in range(len(array)):
        result += array[place]
    return result
