"""The inputs as the tree kernels read them: column by column, each number replaced by its rank.

An input's levels are its distinct values in ascending order, and a number's rank is its index among them.
Comments such as [input, row] say what an array is indexed by.
"""

from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.quicksort import rank_of, slot_of
from arffkit.learners.trees.engine.tree import Array

#: The rank of a missing value, which sorts last.
MISSING = 0x7FFFFFFF
#: The label count of an attribute that is not nominal.
NUMERIC = -1
#: The rare rank of an input that has a missing value, or other than two values.
NOT_TWO_VALUED = -1
#: J48 does not cut between values that are no further apart than this.
CLOSE = 1e-5
#: The counts in `Columns.close_values` stop at this, so that each fits in a byte.
CLOSE_COUNT_LIMIT = 255

INPUT = np.dtype(
    [
        ("labels", "i8"),  # the number of declared labels, or NUMERIC
        ("levels", "i8"),  # the number of distinct values
        ("most_close", "i8"),  # the input's largest count in `Columns.close_values`
        ("first_value", "i8"),  # where the input starts in `Columns.values`
        ("first_level", "i8"),  # where the input starts in `Columns.close_values`
        ("rare", "i8"),  # of two values, the rank of the rarer, or if sparse of the nonzero one. Or NOT_TWO_VALUED
        ("lowest", "f8"),  # a numeric input's first and last level
        ("highest", "f8"),
    ]
)


class SparseRows(NamedTuple):
    """The same values as `SparseColumns` has, row by row, in the order of the inputs."""

    starts: Array  # [row]: where the row starts in the other two arrays. One more item ends the last row
    inputs: Array
    ranks: Array


class SparseColumns(NamedTuple):
    """The nonzero values of sparse data. Each column is a run of keys, which pack a rank and a row, sorted by rank."""

    keys: Array
    starts: Array  # [input]: where the column starts in `keys`. One more item ends the last column
    zero_ranks: Array  # [input]: the rank of the value 0
    by_row: SparseRows


class Columns(NamedTuple):
    inputs: Array  # [input]: an INPUT record
    ranks: Array  # [input, row]: a label's index, or a number's place among the distinct values. Empty if sparse
    rare_bits: Array  # [input, row // 8]: a bit for each row, set where a two-valued input has its rare rank
    sparse: SparseColumns | None
    values: Array  # the dataset's own matrix, flat. If sparse, each input's distinct values in ascending order
    row_starts: Array  # [row]: added to an input's `first_value`, it gives the place in `values`. Empty if sparse
    close_values: Array  # for each input and rank, how many smaller levels are within CLOSE of it
    classes: Array  # [row]. All 0 if the class is numeric
    class_count: int
    complete: bool  # no input is missing
    xlogx: Array  # [k]: k ln k, for nodes whose weights are whole numbers


def row_visits(columns: Columns) -> int:
    """Roughly how many rows all the nodes of a tree hold together, for estimating work."""
    return len(columns.classes) * len(columns.classes).bit_length()


def distinct_values(columns: Columns, attribute: int, rows: Array | None = None) -> Array:
    """A numeric input's value for each rank. Given `rows`, a rank that they lack gets the next lower value of theirs.

    The rows must have no missing value, and at least two different ones.
    """
    facts, sparse = columns.inputs[attribute], columns.sparse
    count, values = facts["levels"], columns.values[facts["first_value"] :]
    if count == 2:
        return np.array([facts["lowest"], facts["highest"]])
    levels = np.full(count + 1, -np.inf)
    if sparse:
        ranks = slice(count) if rows is None else _ranks_among(sparse, attribute, rows)
        levels[ranks] = values[ranks]
    elif rows is None:
        levels[np.minimum(columns.ranks[attribute], count)] = values.take(columns.row_starts)
    else:
        levels[columns.ranks[attribute].take(rows)] = values.take(columns.row_starts.take(rows))
    return levels[:count] if rows is None else np.maximum.accumulate(levels[:count])


def _ranks_among(sparse: SparseColumns, attribute: int, rows: Array) -> Array:
    """The ranks that a sparse input has in these rows, which are distinct and ascend."""
    keys = sparse.keys[sparse.starts[attribute] : sparse.starts[attribute + 1]]
    ranks = rank_of(keys[rows.take(rows.searchsorted(slot_of(keys)), mode="clip") == slot_of(keys)])
    return ranks if len(ranks) == len(rows) else np.append(ranks, sparse.zero_ranks[attribute])
