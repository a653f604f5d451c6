"""Copies of sparse columns that hold only a subtree's rows, so that a small node does not read every stored value.

The copies form a stack. Growth is depth first, so a subtree is finished before its level is written over.
"""

from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.quicksort import slot_of
from arffkit.learners.trees.engine.columns import Columns, SparseColumns, SparseRows
from arffkit.learners.trees.engine.keys import slot_in
from arffkit.learners.trees.engine.tree import Array
from arffkit.learners.trees.engine.workspace import NodeRows
from arffkit.learners.trees.j48.candidates import Candidates
from arffkit.runtime.compiler import jitable

#: The stack holds so many times the data's nonzero values.
_CAPACITY = 4


class NarrowedColumns(NamedTuple):
    keys: Array
    starts: Array  # [level, input]: where the column starts in `keys`. One more item ends the last column
    zero_ranks: Array
    by_row: SparseRows
    used: Array  # [level]: the inputs that have a nonzero value there, in order. Only they have their starts
    used_counts: Array  # [level]
    sizes: Array  # [level]: the number of rows of the node that the level was made for


def make_narrowed(columns: Columns) -> NarrowedColumns | None:
    """The stack with only level 0, which has all the rows. Dense data needs none."""
    sparse, rows = columns.sparse, len(columns.classes)
    if sparse is None:
        return None
    keys, levels = np.empty(_CAPACITY * len(sparse.keys), np.int64), rows.bit_length() + 1
    starts, used = np.empty((2, levels, len(sparse.starts)), np.int64)
    first_used = np.flatnonzero(np.diff(sparse.starts))
    keys[: len(sparse.keys)], starts[0], used[0, : len(first_used)] = sparse.keys, sparse.starts, first_used
    used_counts, sizes = np.full(levels, len(first_used)), np.full(levels, rows)
    return NarrowedColumns(keys, starts, sparse.zero_ranks, sparse.by_row, used, used_counts, sizes)


@jitable
def narrow(narrowed: NarrowedColumns | None, level: int, node: NodeRows) -> int:
    """The level that this node reads, given its parent's. A node with at most half that level's rows gets a new one."""
    if narrowed is None:
        return level
    else:  # noqa: RET505
        keys, starts = narrowed.keys, narrowed.starts[level]
        end = starts[-1]
        if 2 * len(node.rows) > narrowed.sizes[level] or 2 * end - starts[0] > len(keys):
            return level
        new_starts, count = narrowed.starts[level + 1], 0
        new_starts[0] = end
        for attribute in narrowed.used[level, : narrowed.used_counts[level]]:
            new_starts[attribute] = end
            for key in keys[starts[attribute] : starts[attribute + 1]]:
                keys[end] = key
                end += slot_in(node.rows, node.slots, slot_of(key)) >= 0
            new_starts[attribute + 1], narrowed.used[level + 1, count] = end, attribute
            count += end > new_starts[attribute]
        new_starts[-1], narrowed.used_counts[level + 1], narrowed.sizes[level + 1] = end, count, len(node.rows)
        return level + 1


@jitable
def sparse_at(narrowed: NarrowedColumns | None, level: int) -> SparseColumns | None:
    if narrowed is None:
        return None
    else:  # noqa: RET505
        return SparseColumns(narrowed.keys, narrowed.starts[level], narrowed.zero_ranks, narrowed.by_row)


@jitable
def candidates_at(narrowed: NarrowedColumns | None, level: int, candidates: Candidates) -> Candidates:
    """The candidates of just the inputs that have a nonzero value at this level. No other input has a test."""
    if narrowed is None:
        return candidates
    else:  # noqa: RET505
        return Candidates(narrowed.used[level, : narrowed.used_counts[level]], candidates.records, candidates.rare)
