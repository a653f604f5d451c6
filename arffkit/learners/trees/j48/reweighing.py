"""Adding up the finished tree's weights again, in Weka's order.

Fractional weights round differently in each order. That never changes the tree's shape, but it decides
which predictions tie, and so the ROC and PRC areas. Weka's order is the one that its unstable sort leaves,
after sorting by every numeric attribute in turn at every node. Sparse columns are left unsorted: it would cost
as much as expanding them.
"""

from typing import Any

from arffkit.arithmetic.tolerance import EPSILON, negligible
from arffkit.learners.trees.engine.arrays import fill, total
from arffkit.learners.trees.engine.columns import NUMERIC, Columns, row_visits
from arffkit.learners.trees.engine.nodes import find_child, push, set_weights, test_of
from arffkit.learners.trees.engine.parts import Batch, batch_continues
from arffkit.learners.trees.engine.sorting import Sorting, sort_as_weka
from arffkit.learners.trees.engine.splitting import load_node, partition_rows, route
from arffkit.learners.trees.engine.tree import AT_MOST, EQUALS, LEAF, Array
from arffkit.learners.trees.engine.workspace import NodeRows, Split, Workspace
from arffkit.runtime.compiler import always_inline, kernel, never_inline


def _reweigh_steps(columns: Columns) -> int:
    sorts = 0 if columns.sparse else int((columns.inputs["labels"] == NUMERIC).sum())
    return row_visits(columns) * (2 + sorts * len(columns.classes).bit_length() // 3)


@kernel(steps=_reweigh_steps, inline_all=True)
def reweigh(raised: Array, space: Workspace, sorting: Sorting, columns: Columns, batch: Batch) -> int:
    """Recompute every node's weights and shares. A task's stage is 1 in a raised subtree, where Weka does not sort."""
    tree, _, tasks, lists, buffers, split, _ = space
    waiting, inputs = batch.waiting, len(columns.ranks)  # none, if sparse
    while batch_continues(tasks, waiting, batch):
        waiting -= 1
        task = tasks[waiting]
        index, start, end, moved = task["node"], task["start"], task["end"], task["stage"] > 0
        node = load_node(columns.classes, lists.rows[start:end], lists.weights[start:end], buffers, split.marks)
        record = tree.nodes[index]
        if record["kind"] == LEAF or (moved and not record["child_count"]):
            set_weights(tree, index, node.present, node.totals, total(node.weights[: end - start]))
            continue
        test, as_grown = test_of(record), not (moved or raised[index])
        examined = min(test.attribute + 1, inputs) if as_grown else inputs
        _sort_in_turn(columns, 0, 0 if moved else examined, node, sorting)
        lines = route(columns, test, node, split)
        weight = _add_known(node, split, lines, test.kind if as_grown else LEAF)
        _sort_in_turn(columns, examined, inputs, node, sorting)
        route(columns, test, node, split)
        weight = _add_missing(node, split, lines, weight)
        set_weights(tree, index, node.present, node.totals, weight)
        partition_rows(node, split, lines, EPSILON, lists, start)
        waiting = _push_children(tasks, waiting, tree.nodes, record, split, lines, int(not as_grown))
    return waiting


@never_inline
def _sort_in_turn(columns: Columns, first: int, end: int, node: NodeRows, sorting: Sorting) -> None:
    for attribute in range(first, end):
        if columns.inputs[attribute]["labels"] == NUMERIC:
            sort_as_weka(columns, attribute, node, sorting)


@always_inline
def _add_known(node: NodeRows, split: Split, lines: int, kind: int) -> float:
    """Sum the rows that have a value, by class into the totals and by branch into the shares. Return their weight."""
    branches, weight = split.shares[:lines], 0.0
    fill(branches, 0.0)
    fill(node.totals, 0.0)
    for slot in range(len(node.rows)):
        if split.branches[slot] >= 0:
            branches[split.branches[slot]] += node.weights[slot]
            node.totals[node.classes[slot]] += node.weights[slot]
            weight += node.weights[slot]
    if kind == EQUALS:
        branches[1] = weight - branches[0]
    return total(branches) if kind == AT_MOST else weight


@always_inline
def _add_missing(node: NodeRows, split: Split, lines: int, known: float) -> float:
    """Add the rows with no value to those sums, and turn the branch sums into shares. Return the node's weight."""
    weight = known
    for line in range(lines):
        split.table[line, 0] = 1 / lines if negligible(known) else split.shares[line] / known
    for slot in range(len(node.rows)):
        if split.branches[slot] < 0:
            node.totals[node.classes[slot]] += node.weights[slot]
            weight += node.weights[slot]
            for line in range(lines):
                split.shares[line] += split.table[line, 0] * node.weights[slot]
    for line in range(lines):
        split.shares[line] /= weight
    return weight


@always_inline
def _push_children(tasks: Array, waiting: int, nodes: Array, record: Any, split: Split, lines: int, moved: int) -> int:
    for line in range(lines - 1, -1, -1):
        child = find_child(nodes, record, split.labels[line])
        if child >= 0:
            nodes[child]["share"] = split.shares[line]
            waiting = push(tasks, waiting, child, split.starts[line], split.ends[line], moved, 0)
    return waiting
