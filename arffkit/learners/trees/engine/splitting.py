"""Loading a node's rows, tabulating them by a test, and partitioning them among its children.

The table is the test's contingency table. It has a line for each branch, and a column for each class present.
"""

from arffkit.arithmetic.quicksort import rank_of, slot_of
from arffkit.arithmetic.tolerance import negligible
from arffkit.learners.trees.engine.arrays import copy, fill, total
from arffkit.learners.trees.engine.columns import MISSING, Columns, SparseColumns
from arffkit.learners.trees.engine.keys import index_slots, read_keys
from arffkit.learners.trees.engine.passes import (
    branch_by_label,
    branch_in_two,
    copy_rows,
    count_branches,
    pick_branch,
    renumber,
)
from arffkit.learners.trees.engine.tree import EQUALS, MULTIWAY, Array, Test
from arffkit.learners.trees.engine.two_valued import has_bits, read_two_valued
from arffkit.learners.trees.engine.workspace import NodeRows, RowLists, Split, WorkspaceFull
from arffkit.runtime.compiler import always_inline, jitable
from arffkit.runtime.conversions import unsigned


@jitable
def load_node(classes: Array, rows: Array, weights: Array, buffers: NodeRows, marks: Array) -> NodeRows:
    """Copy a run of the lists into `buffers`, and return the part of them that it fills."""
    size, totals = len(rows), buffers.totals
    whole = copy_rows(classes, rows, weights, buffers, marks)
    count = 0
    for declared in range(len(totals)):
        if marks[declared]:
            marks[declared], buffers.present[count], totals[count] = count, declared, totals[declared]
            count += 1
    if count < len(totals):
        renumber(buffers.classes[:size], marks)
    for place in range(count):
        marks[buffers.present[place]] = 0
    xlogx = buffers.xlogx if whole and total(buffers.totals[:count]) < len(buffers.xlogx) else buffers.xlogx[:0]
    node = NodeRows(
        buffers.rows[:size],
        buffers.weights,
        buffers.classes,
        buffers.slots,
        buffers.present[:count],
        buffers.totals[:count],
        xlogx,
    )
    index_slots(node)
    return node


@jitable
def route(columns: Columns, test: Test, node: NodeRows, split: Split) -> int:
    """Find each row's line of the table. Return the number of lines."""
    if has_bits(columns, test.attribute):
        read_two_valued(columns.rare_bits[test.attribute], columns.inputs[test.attribute]["rare"], node, split.keys)
    else:
        read_keys(columns.ranks, columns.sparse, test.attribute, node, split.keys)
    if test.kind == MULTIWAY:
        return _route_labels(columns.inputs[test.attribute]["labels"], node, split)
    branch_in_two(split.keys, test.cut, test.kind == EQUALS, split.branches[: len(node.rows)])
    split.labels[0], split.labels[1] = 0, 1
    return 2


@always_inline
def _route_labels(label_count: int, node: NodeRows, split: Split) -> int:
    """Give each label a line, in declared order. With more labels than rows, only those that occur get one."""
    branches = split.branches[: len(node.rows)]
    weighty = branch_by_label(split.keys, node.weights, branches)
    if label_count > len(branches) and weighty:  # with no known weight, every label gets an equal share
        return _lines_of_labels(branches, split.labels, split.marks)
    for label in range(label_count):
        split.labels[label] = label
    return label_count


@always_inline
def _lines_of_labels(branches: Array, labels: Array, marks: Array) -> int:
    """List the labels that occur, in order, and turn each row's label into its line. Return the number of lines."""
    lines = 0
    for label in branches:
        if label >= 0 and not marks[label]:
            marks[label], place = 1, lines
            while place > 0 and labels[place - 1] > label:
                labels[place] = labels[place - 1]
                place -= 1
            labels[place] = label
            lines += 1
    for line in range(lines):
        marks[labels[line]] = line
    for slot in range(len(branches)):
        if branches[slot] >= 0:
            branches[slot] = marks[branches[slot]]
    for line in range(lines):
        marks[labels[line]] = 0
    return lines


@jitable
def tabulate_condensed(sparse: SparseColumns | None, keys: Array, node: NodeRows, split: Split, lines: int) -> None:
    """Like `tabulate`, but from the keys that `condense` gives for a nominal attribute. Every label gets a line."""
    if sparse is not None:
        for line in range(lines):
            split.labels[line] = line
            fill(split.table[line, : len(node.present)], 0.0)
        for key in keys:
            if rank_of(key) != MISSING:
                split.table[rank_of(key), node.classes[slot_of(key)]] += node.weights[slot_of(key)]


@jitable
def distribute_missing(node: NodeRows, split: Split, lines: int, first_missing: int) -> None:
    """Work out each branch's share of the known weight, and add the rows with no value to the table in those shares.

    No row before the slot `first_missing` lacks a value.
    """
    shares = split.shares[:lines]
    for line in range(lines):
        shares[line] = total(split.table[line, : len(node.present)])
    known = total(shares)
    for line in range(lines):
        shares[line] = 1 / lines if negligible(known) else shares[line] / known
    for slot in range(first_missing, len(node.rows)):
        if split.branches[unsigned(slot)] < 0:
            label, weight = node.classes[unsigned(slot)], node.weights[unsigned(slot)]
            for line in range(lines):
                split.table[line, label] += shares[line] * weight


@jitable
def partition_rows(node: NodeRows, split: Split, lines: int, least_share: float, lists: RowLists, start: int) -> int:
    """Write each branch's rows into the lists from `start`, in order, the first branch last. Return their end.

    A row with no value goes, in its share, to every branch whose share is above `least_share`.
    """
    branches, ends = split.branches[: len(node.rows)], split.ends[:lines]
    missing = count_branches(branches, ends)
    for line in range(lines - 1, -1, -1):
        split.starts[line] = start
        start += ends[line] + (missing if split.shares[line] > least_share else 0)
        ends[line] = start
    if start > len(lists.rows):
        raise WorkspaceFull
    if lines == 2:
        for line in range(lines):
            pick_branch(node, split, line, missing > 0 and split.shares[line] > least_share, lists)
        return start
    copy(split.starts[:lines], ends)
    for slot in range(len(branches)):
        if branches[slot] >= 0:
            _append(lists, ends, branches[slot], node.rows[slot], node.weights[slot])
            continue
        for line in range(lines):
            if split.shares[line] > least_share:
                _append(lists, ends, line, node.rows[slot], split.shares[line] * node.weights[slot])
    return start


@always_inline
def _append(lists: RowLists, ends: Array, line: int, row: int, weight: float) -> None:
    end = ends[unsigned(line)]
    lists.rows[unsigned(end)], lists.weights[unsigned(end)], ends[unsigned(line)] = row, weight, end + 1
