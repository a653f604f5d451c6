"""The inputs as the tree kernels read them: column by column, each number replaced by its rank."""

from typing import NamedTuple

import numpy as np

from arffkit.learners.trees.engine.tree import Array

#: The rank of a missing value, which sorts last.
MISSING = 0x7FFFFFFF
#: The label count of an attribute that is not nominal.
NUMERIC = -1
#: J48 does not cut between values that are no further apart than this.
CLOSE = 1e-5
#: The most that `Columns.close_values` counts up to.
CLOSE_COUNT_LIMIT = 255

INPUT = np.dtype(
    [
        ("labels", "i8"),  # how many it declares, or NUMERIC
        ("levels", "i8"),  # how many distinct numbers it has
        ("most_close", "i8"),  # the most of them that lie CLOSE below one
        ("first_value", "i8"),  # where it starts in `Columns.values`
        ("first_level", "i8"),  # and in `Columns.close_values`
    ]
)


class SparseRows(NamedTuple):
    """The same values as `SparseColumns` has, row by row, in the order of the inputs."""

    starts: Array  # [row], and the end
    inputs: Array
    ranks: Array


class SparseColumns(NamedTuple):
    """The values of sparse columns other than 0, each column's as keys of rank and row in ascending order."""

    keys: Array
    starts: Array  # [input], and the end
    zero_ranks: Array
    by_row: SparseRows


class Columns(NamedTuple):
    inputs: Array  # of INPUT
    ranks: Array  # [input, row]: a label's index, or a number's place among the distinct values. Empty if sparse
    sparse: SparseColumns | None
    values: Array  # the dataset's own matrix, flat. If sparse, each input's distinct values in ascending order
    row_starts: Array  # [row]: where it stands in `values`, past an input's start. Empty if sparse
    close_values: Array  # for each input and rank, how many distinct values lie CLOSE below it
    classes: Array  # [row]
    class_count: int
    complete: bool  # no input is missing
    xlogx: Array  # k ln k for the whole weights that a node can have


def row_visits(columns: Columns) -> int:
    """Roughly how many rows all the nodes of a tree hold together, for estimating work."""
    return len(columns.classes) * len(columns.classes).bit_length()


def distinct_values(columns: Columns, attribute: int) -> Array:
    """A numeric input's value for each rank."""
    count, first = columns.inputs["levels"][attribute], columns.inputs["first_value"][attribute]
    if columns.sparse:
        return columns.values[first : first + count]
    ranks, levels = columns.ranks[attribute], np.empty(count + 1)
    levels[np.minimum(ranks, count)] = columns.values[first:].take(columns.row_starts)
    return levels[:count]
