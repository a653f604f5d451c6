"""The passes over a node's rows that every tree makes most often.

Each is a loop for compiled code, and the same sums in the same order on whole arrays for uncompiled code.
"""

import numpy as np

from arffkit.arithmetic.quicksort import make_key, make_keys, rank_of, slot_of
from arffkit.arithmetic.tolerance import EPSILON
from arffkit.learners.trees.engine.arrays import fill
from arffkit.learners.trees.engine.columns import MISSING
from arffkit.learners.trees.engine.tree import Array
from arffkit.learners.trees.engine.workspace import NodeRows, RowLists, Split
from arffkit.runtime.compiler import always_inline, compiled_as, jitable
from arffkit.runtime.conversions import unsigned


@always_inline
def _copy_rows_in_a_loop(classes: Array, rows: Array, weights: Array, buffers: NodeRows, marks: Array) -> bool:
    whole, totals = True, buffers.totals
    fill(totals, 0.0)
    for slot in range(len(rows)):
        label, weight = classes[rows[slot]], weights[slot]
        buffers.rows[slot], buffers.weights[slot], buffers.classes[slot] = rows[slot], weight, label
        marks[label] = 1
        totals[label] += weight
        whole &= weight < 2.0**53 and weight == int(weight)
    return whole


@compiled_as(_copy_rows_in_a_loop)
def copy_rows(classes: Array, rows: Array, weights: Array, buffers: NodeRows, marks: Array) -> bool:
    """Fill `buffers` with rows and their class totals, and mark those classes. Return whether weights are whole."""
    size, labels = len(rows), classes.take(rows)
    buffers.rows[:size], buffers.weights[:size], buffers.classes[:size] = rows, weights, labels
    buffers.totals[:] = np.bincount(labels, weights, len(buffers.totals))
    marks.put(labels, 1)
    return np.count_nonzero((weights < 2.0**53) & (weights == np.floor(weights))) == size


@always_inline
def _renumber_in_a_loop(classes: Array, numbers: Array) -> None:
    for slot in range(len(classes)):
        classes[slot] = numbers[classes[slot]]


@compiled_as(_renumber_in_a_loop)
def renumber(classes: Array, numbers: Array) -> None:
    """Replace each class by its new number."""
    classes[:] = numbers.take(classes)


@always_inline
def _read_column_in_a_loop(column: Array, rows: Array, keys: Array) -> None:
    for slot in range(len(rows)):
        keys[slot] = make_key(column[rows[slot]], slot)


@compiled_as(_read_column_in_a_loop)
def read_column(column: Array, rows: Array, keys: Array) -> None:
    """Write a key for each of the rows, from a dense column of ranks."""
    keys[: len(rows)] = make_keys(column.take(rows), np.arange(len(rows)))


@always_inline
def _branch_in_two_in_a_loop(keys: Array, cut: int, by_equality: bool, branches: Array) -> None:
    for slot in range(len(branches)):
        rank = rank_of(keys[slot])
        second = rank != cut if by_equality else rank > cut
        branches[slot] = -1 if rank == MISSING else int(second)


@compiled_as(_branch_in_two_in_a_loop)
def branch_in_two(keys: Array, cut: int, by_equality: bool, branches: Array) -> None:
    """A row takes branch 1 if its rank is above the cut, or with `by_equality` other than it. With no value, -1."""
    ranks = rank_of(keys[: len(branches)])
    branches[:] = ranks != cut if by_equality else ranks > cut
    branches[ranks == MISSING] = -1


@always_inline
def _branch_by_label_in_a_loop(keys: Array, weights: Array, branches: Array) -> bool:
    weighty = False
    for slot in range(len(branches)):
        rank = rank_of(keys[slot])
        branches[slot] = -1 if rank == MISSING else rank
        weighty |= (rank != MISSING) & (weights[slot] >= EPSILON)
    return weighty


@compiled_as(_branch_by_label_in_a_loop)
def branch_by_label(keys: Array, weights: Array, branches: Array) -> bool:
    """A row takes its label's branch, or -1 with no value. Return whether any row with a value has a weight."""
    ranks = rank_of(keys[: len(branches)])
    known = ranks != MISSING
    branches[:] = np.where(known, ranks, -1)
    return bool(np.count_nonzero(known & (weights[: len(branches)] >= EPSILON)))


@jitable
def _tabulate_in_a_loop(node: NodeRows, split: Split, lines: int) -> int:
    for line in range(lines):
        fill(split.table[line, : len(node.present)], 0.0)
    missing = 0
    for slot in range(len(node.rows)):
        if split.branches[slot] >= 0:
            split.table[split.branches[slot], node.classes[slot]] += node.weights[slot]
        else:
            missing += 1
    return missing


@compiled_as(_tabulate_in_a_loop)
def tabulate(node: NodeRows, split: Split, lines: int) -> int:
    """Add the rows that have a value into the table, in list order. Return how many have none."""
    size, width = len(node.rows), len(node.present)
    shifted = split.branches[:size] + np.intp(1)  # The rows with no value get a first line of their own.
    sums = np.bincount(shifted * width + node.classes[:size], node.weights[:size], (lines + 1) * width)
    split.table[:lines, :width] = sums[width:].reshape(lines, width)
    return size - int(np.count_nonzero(shifted))


@jitable
def _count_branches_in_a_loop(branches: Array, counts: Array) -> int:
    missing = seconds = 0
    for slot in range(len(branches)):
        missing += branches[slot] < 0
        seconds += branches[slot] == 1
    if len(counts) == 2:
        counts[0], counts[1] = len(branches) - missing - seconds, seconds
        return missing
    fill(counts, 0)
    for line in branches:
        if line >= 0:
            counts[line] += 1
    return missing


@compiled_as(_count_branches_in_a_loop)
def count_branches(branches: Array, counts: Array) -> int:
    """Count each line's rows, and return the number that have no value."""
    found = np.bincount(branches + 1, minlength=len(counts) + 1)
    counts[:] = found[1:]
    return int(found[0])


@jitable
def _pick_branch_in_a_loop(node: NodeRows, split: Split, line: int, takes_missing: bool, lists: RowLists) -> None:
    """The next row overwrites one that is not wanted, which leaves nothing to mispredict."""
    place, end, share, slot = split.starts[line], split.ends[line], split.shares[line], 0
    while place < end:
        branch, weight = split.branches[unsigned(slot)], node.weights[unsigned(slot)]
        lists.rows[unsigned(place)] = node.rows[unsigned(slot)]
        lists.weights[unsigned(place)] = weight * (share if branch < 0 else 1.0)
        place += (branch == line) | ((branch < 0) & takes_missing)
        slot += 1


@compiled_as(_pick_branch_in_a_loop)
def pick_branch(node: NodeRows, split: Split, line: int, takes_missing: bool, lists: RowLists) -> None:
    """Write one branch's rows into the lists. With `takes_missing`, rows with no value join in the branch's share."""
    run, branches = slice(split.starts[line], split.ends[line]), split.branches[: len(node.rows)]
    slots = ((branches == line) | (branches < 0) if takes_missing else branches == line).nonzero()[0]
    lists.rows[run], lists.weights[run] = node.rows[slots], node.weights[slots]
    if takes_missing:
        lists.weights[run][branches[slots] < 0] *= split.shares[line]


@jitable
def _move_left_in_a_loop(keys: Array, weights: Array, classes: Array, table: Array) -> None:
    for key in keys:
        slot = slot_of(key)
        table[0, classes[slot]] += weights[slot]
        table[1, classes[slot]] -= weights[slot]


@compiled_as(_move_left_in_a_loop)
def move_left(keys: Array, weights: Array, classes: Array, table: Array) -> None:
    """Move rows from line 1 of the table to line 0 one by one, so that the sums round as Weka's do."""
    slots = slot_of(keys)
    labels, moved = classes[slots], weights[slots]
    np.add.at(table[0], labels, moved)
    np.subtract.at(table[1], labels, moved)
