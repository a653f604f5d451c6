"""Rows as the solvers hold them, and ordered sets of rows that give many dot products at once.

Only values that are not 0 are kept. Leaving a 0 out of a sum changes no bit, so dense and sparse data give one model.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.dataset import Matrix
from arffkit.learners.functions.products import LINE, add_rows, aligned_zeros
from arffkit.runtime.compiler import jitable
from arffkit.runtime.conversions import unsigned
from arffkit.saving.records import Floats, Indices

#: A set keeps no dense copy of sparse rows that would need more cells than this, and so many for each value.
_MOST_PANEL_CELLS, _MOST_CELLS_PER_VALUE = 30_000_000, 8
#: The places in `RowSet.counts`.
USED, HOLES = 0, 1


class Rows(NamedTuple):
    """Rows in compressed sparse row form. An empty row follows the last, and stands for the holes of a set."""

    starts: Indices
    columns: NDArray[np.uint32]
    values: Floats
    #: Each row's dot product with itself.
    squares: Floats

    def owners(self) -> Indices:
        """The row of each value."""
        return np.repeat(np.arange(len(self.squares)), np.diff(self.starts))


class RowSet(NamedTuple):
    """Rows in slots, oldest first. One that leaves makes a hole, so the others keep their order."""

    #: [slot]: its row, or the empty row for a hole.
    members: Indices
    #: [row]: its slot, or -1.
    slots: Indices
    #: The number of slots that are USED, and of the HOLES among them.
    counts: Indices
    #: [column, slot]: the members' values, unless they would take too much room. The last line has their squares.
    panel: Floats

    def rows(self) -> Indices:
        """The members, oldest first."""
        used = self.members[: self.counts[USED]]
        return used[self.slots[used] >= 0]


def make_rows(x: Matrix) -> Rows:
    if isinstance(x, np.ndarray):
        kept = x != 0
        lengths, columns, values = kept.sum(axis=1), np.broadcast_to(np.arange(x.shape[1]), x.shape)[kept], x[kept]
    else:
        x = x.sorted_indices()
        lengths, columns, values = np.diff(x.indptr), x.indices, x.data
    with np.errstate(over="ignore"):
        squares = np.bincount(np.repeat(np.arange(len(lengths)), lengths), values * values, len(lengths) + 1)
    starts = np.cumsum(np.concatenate([[0], lengths, [0]]), dtype=np.intp)
    return Rows(starts, columns.astype(np.uint32), values, squares.astype(float))


def empty_set(rows: Rows, width: int, share: float = 1) -> RowSet:
    """A set with room for all the rows, and for the holes that `close_holes` leaves.

    Its dense copy of sparse rows may take this share of the usual room.
    """
    count = len(rows.squares) - 1
    room = count + count // 8 + 4 * LINE
    fits = width * room <= max(share * _MOST_PANEL_CELLS, _MOST_CELLS_PER_VALUE * len(rows.values))
    panel = aligned_zeros(width * fits + 1, room)
    return RowSet(np.full(room, count), np.full(count + 1, -1), np.zeros(2, np.intp), panel)


def full_set(rows: Rows, width: int) -> RowSet:
    """A set of all the rows, each in the slot of its own number. It leaves room for a cache of kernel values."""
    group, count = empty_set(rows, width, share=0.1), len(rows.squares) - 1
    group.members[:count] = group.slots[:count] = np.arange(count)
    group.counts[USED], group.panel[-1, : count + 1] = count, rows.squares
    if len(group.panel) > 1:
        group.panel[rows.columns, rows.owners()] = rows.values
    return group


@jitable
def dot(rows: Rows, row: int, vector: Floats, total: float) -> float:
    """The total, plus each term of the row's dot product with a dense vector."""
    for place in range(rows.starts[row], rows.starts[row + 1]):
        total += vector[unsigned(rows.columns[unsigned(place)])] * rows.values[unsigned(place)]
    return total


@jitable
def add_row(rows: Rows, row: int, vector: Floats, factor: float) -> None:
    for place in range(rows.starts[row], rows.starts[row + 1]):
        vector[unsigned(rows.columns[unsigned(place)])] += factor * rows.values[unsigned(place)]


@jitable
def set_membership(group: RowSet, rows: Rows, row: int, belongs: bool) -> None:
    """Make the row the newest member, or take it out. A row that stays keeps its place."""
    slot = group.slots[row]
    if belongs == (slot >= 0):
        return
    if belongs:
        slot = group.counts[USED]
    group.counts[USED if belongs else HOLES] += 1
    group.members[slot] = row if belongs else len(rows.squares) - 1
    group.slots[row] = slot if belongs else -1
    group.panel[-1, slot] = rows.squares[row]
    if len(group.panel) > 1:
        for place in range(rows.starts[row], rows.starts[row + 1]):
            group.panel[rows.columns[place], slot] = rows.values[place] if belongs else 0.0


@jitable
def close_holes(group: RowSet, rows: Rows) -> None:
    """Move the members together if the holes have become many."""
    used = group.counts[USED]
    if group.counts[HOLES] <= 2 + used // 10:
        return
    group.counts[USED] = 0
    for slot in range(used):
        row = group.members[slot]
        if group.slots[row] >= 0:
            for belongs in (False, True):
                set_membership(group, rows, row, belongs)
    group.counts[HOLES] = 0


@jitable
def fill_products(group: RowSet, rows: Rows, others: Rows, other: int, blank: Floats, products: Floats) -> None:
    """The dot product of one of the `others` with the row in each slot. `blank` is a 0 for each column."""
    used = group.counts[USED]
    if len(group.panel) > 1:
        start, end = others.starts[other], others.starts[other + 1]
        whole_lines = products[: (used + LINE - 1) // LINE * LINE]
        for slot in range(len(whole_lines)):
            whole_lines[slot] = 0.0
        add_rows(whole_lines, group.panel, others.columns[start:end], others.values[start:end])
    else:
        add_row(others, other, blank, 1.0)
        for slot in range(used):
            products[slot] = dot(rows, group.members[slot], blank, 0.0)
        add_row(others, other, blank, -1.0)
