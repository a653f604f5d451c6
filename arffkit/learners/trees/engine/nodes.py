"""Making and finding the nodes of a tree, and keeping the stack of nodes that are still to be processed."""

from typing import Any

import numpy as np

from arffkit.learners.trees.engine.arrays import fill, total
from arffkit.learners.trees.engine.columns import Columns, distinct_values
from arffkit.learners.trees.engine.tree import BELOW, LEAF, Array, Test, Tree
from arffkit.learners.trees.engine.workspace import NodeRows, RowLists, Split, WorkspaceFull
from arffkit.runtime.compiler import jitable, never_inline


@jitable
def start_tree(tree: Tree, used: Array, classes: Array, lists: RowLists, size: int) -> None:
    """Make the root, a leaf that holds the first `size` rows of the lists. Do nothing if the tree has a root."""
    if not used[0]:
        add_root(tree, used, classes, lists.rows[:size], lists.weights[:size])


@never_inline
def add_root(tree: Tree, used: Array, classes: Array, rows: Array, weights: Array) -> int:
    """Make a leaf that holds these rows and has no parent. Return its index."""
    root = add_leaf(tree, used, 0, 1.0)
    sums = tree.class_weights[root]
    fill(sums, 0.0)
    for place in range(len(rows)):
        sums[classes[rows[place]]] += weights[place]
    tree.nodes[root]["weight"] = total(sums)
    return root


@jitable
def add_leaf(tree: Tree, used: Array, branch: int, share: float) -> int:
    index = used[0]
    if index == len(tree.nodes):
        raise WorkspaceFull
    used[0] += 1
    leaf = tree.nodes[index]
    set_test(leaf, Test(LEAF, 0, 0, 0.0))
    leaf["first_child"], leaf["child_count"], leaf["branch"], leaf["share"] = 0, 0, branch, share
    return index


@jitable
def set_weights(tree: Tree, index: int, present: Array, weights: Array, weight: float) -> None:
    """Give a node the weights of the classes present, and their sum."""
    fill(tree.class_weights[index], 0.0)
    for place in range(len(present)):
        tree.class_weights[index, present[place]] = weights[place]
    tree.nodes[index]["weight"] = weight


@jitable
def test_of(record: Any) -> Test:
    """The fields are widened so that every Test has one type, and a function that takes one is compiled once."""
    return Test(int(record["kind"]), int(record["attribute"]), int(record["cut"]), record["threshold"])


@jitable
def set_test(record: Any, test: Test) -> None:
    record["kind"], record["attribute"], record["cut"], record["threshold"] = test


def settle_cuts(
    columns: Columns, nodes: Array, kind: int, moves_thresholds: bool = False, rows: Array | None = None
) -> None:
    """Move the cut of each test of this kind up to the highest value in all the columns' rows that takes branch 0.

    Until then it is right only for the rows that the node grew on. The threshold can be moved to that value too.
    Given `rows`, only they count.
    """
    tests = (nodes["kind"] == kind).nonzero()[0]
    attributes, thresholds, cuts = nodes["attribute"][tests], nodes["threshold"][tests], np.empty(len(tests), np.intp)
    for attribute in set(attributes.tolist()):
        own, levels = (attributes == attribute).nonzero()[0], distinct_values(columns, attribute, rows)
        cuts[own] = ranks = levels.searchsorted(thresholds[own], "left" if kind == BELOW else "right") - 1
        if moves_thresholds:
            thresholds[own] = levels[ranks]
    nodes["cut"][tests], nodes["threshold"][tests] = cuts, thresholds


@jitable
def add_children(tree: Tree, used: Array, node: NodeRows, split: Split, lines: int) -> tuple[int, int]:
    """Make a leaf for each branch that has rows, with the table's weights. Return the first's index, and the count."""
    first = used[0]
    for line in range(lines):
        if split.ends[line] > split.starts[line]:
            child = add_leaf(tree, used, split.labels[line], split.shares[line])
            weights = split.table[line, : len(node.present)]
            set_weights(tree, child, node.present, weights, total(weights))
    return first, used[0] - first


@jitable
def push(tasks: Array, waiting: int, node: int, start: int, end: int, stage: int, top: int) -> int:
    """Push a task on the stack, whose height is `waiting`. Return the new height."""
    if waiting == len(tasks):
        raise WorkspaceFull
    task = tasks[waiting]
    task["node"], task["start"], task["end"], task["stage"], task["top"] = node, start, end, stage, top
    return waiting + 1


@jitable
def push_children(
    tasks: Array, waiting: int, nodes: Array, parent: Any, split: Split, lines: int, stage: int, top: int
) -> int:
    """Push a task for each branch that has rows. The first branch, whose rows end the lists, goes on top.

    A branch with no node is pushed as node -1.
    """
    for line in range(lines - 1, -1, -1):
        if split.ends[line] > split.starts[line]:
            child = find_child(nodes, parent, split.labels[line])
            waiting = push(tasks, waiting, child, split.starts[line], split.ends[line], stage, top)
    return waiting


@jitable
def find_child(nodes: Array, node: Any, branch: int) -> int:
    """The node for a branch, or -1."""
    low, high = node["first_child"], node["first_child"] + node["child_count"]
    while low < high:
        middle = (low + high) >> 1
        if nodes[middle]["branch"] == branch:
            return middle
        low, high = (middle + 1, high) if nodes[middle]["branch"] < branch else (low, middle)
    return -1
