"""Collapsing, pessimistic pruning and subtree raising.

A node that is cut back loses its children but keeps its test, until packing makes it a leaf.
"""

from typing import Any, NamedTuple

import numpy as np

from arffkit.arithmetic.tolerance import EPSILON, reaches
from arffkit.learners.trees.engine.arrays import copy, total
from arffkit.learners.trees.engine.columns import Columns, row_visits
from arffkit.learners.trees.engine.nodes import add_children, find_child, push, push_children, set_test, test_of
from arffkit.learners.trees.engine.parts import Batch, batch_continues
from arffkit.learners.trees.engine.passes import tabulate
from arffkit.learners.trees.engine.splitting import distribute_missing, load_node, partition_rows, route
from arffkit.learners.trees.engine.tree import Array, Tree
from arffkit.learners.trees.engine.workspace import RowLists, Workspace
from arffkit.learners.trees.j48.error_estimate import Confidence, estimated_errors
from arffkit.learners.trees.j48.growing import error
from arffkit.runtime.compiler import always_inline, jitable, kernel

# The stages of a task: a node that is not yet entered, one whose children are pruned, one whose largest branch has
# been tried in its place, and a part of that trial.
_NEW, _PRUNED_BELOW, _TRIED, _TRIAL = range(4)


class Pruning(NamedTuple):
    confidence: Confidence
    raising: bool
    estimates: Array  # [node]: the estimated errors of the leaves below it
    raised: Array  # [node]: whether its largest branch replaced it
    runs: Array  # [node]: the start and end of its rows in the lists


@kernel(steps=lambda tree: 10 * len(tree.nodes))
def collapse(tree: Tree, errors: Array) -> None:
    """Make a leaf of every node whose subtree, as grown, makes no fewer training errors than it would."""
    for index in range(len(tree.nodes) - 1, -1, -1):  # children stand after their parents
        node, own = tree.nodes[index], error(tree.class_weights[index])
        errors[index] = _sum_below(node, errors) if node["child_count"] else own
        if errors[index] >= own - 1e-3:
            node["child_count"] = 0


@jitable
def _sum_below(node: Any, figures: Array) -> float:
    return total(figures[node["first_child"] : node["first_child"] + node["child_count"]])


@kernel(steps=lambda columns: 2 * row_visits(columns), inline_all=True)
def prune(pruning: Pruning, space: Workspace, columns: Columns, batch: Batch) -> int:
    """Prune `space.tree`, children first.

    Each node partitions its rows again when it is entered, which also gives a raised subtree its new weights.
    To try raising a node's largest branch, its rows are sent down that branch as tasks of their own.
    """
    tree, used, tasks, lists, buffers, split, scan = space
    confidence, raising, estimates, raised, runs = pruning
    waiting, as_branch = batch.waiting, 0.0
    while waiting > batch.floor and (tasks[waiting - 1]["stage"] != _NEW or batch_continues(tasks, waiting, batch)):
        waiting -= 1
        task = tasks[waiting]
        index, start, end, top, stage = task["node"], task["start"], task["end"], task["top"], task["stage"]
        record = tree.nodes[max(index, 0)]  # a trial can take a branch that has no node, -1
        if stage == _TRIAL and (index < 0 or not record["child_count"]):
            leaf = index if columns.complete else -1
            _fill_leaf(
                tree.class_weights, leaf, columns.classes, lists.rows[start:end], lists.weights[start:end], scan.known
            )
            as_branch += estimated_errors(scan.known, confidence) - (estimates[leaf] if leaf >= 0 else 0.0)
        elif stage in (_NEW, _TRIAL) and record["child_count"]:
            # The node's rows are needed again later, so they are only reordered in place. A row with a missing value
            # goes to several branches, and then the branches are written to the free top of the lists.
            node = load_node(columns.classes, lists.rows[start:end], lists.weights[start:end], buffers, split.marks)
            lines = route(columns, test_of(record), node, split)
            missing = tabulate(node, split, lines)
            distribute_missing(node, split, lines, 0 if missing else end - start)
            top = max(top, partition_rows(node, split, lines, EPSILON, lists, top if missing else start))
            if stage == _NEW:
                first, count = add_children(tree, used, node, split, lines)
                _renew_children(tree, used, record, first, count)
                task["stage"] = _PRUNED_BELOW
                waiting += 1
            waiting = push_children(tasks, waiting, tree.nodes, record, split, lines, stage, top)
        elif stage == _PRUNED_BELOW and raising:
            largest, as_branch = _largest_child(tree.nodes, record), 0.0
            if columns.complete:  # the branch's own rows would land where they already are
                end, as_branch = _set_aside(lists, runs[largest, 0], runs[largest, 1], end), estimates[largest]
            task["stage"] = _TRIED
            waiting = push(tasks, waiting + 1, largest, start, end, _TRIAL, top)
        else:
            as_leaf = estimated_errors(tree.class_weights[index], confidence)
            as_tree = _sum_below(record, estimates) if record["child_count"] else np.inf
            as_branch = as_branch if stage == _TRIED else np.inf
            estimates[index], runs[index, 0], runs[index, 1] = as_tree, start, end
            if reaches(as_tree + 0.1, as_leaf) and reaches(as_branch + 0.1, as_leaf):
                record["child_count"], estimates[index] = 0, as_leaf
            elif reaches(as_tree + 0.1, as_branch):
                _adopt(record, tree.nodes[_largest_child(tree.nodes, record)])
                task["stage"], raised[index] = _NEW, True
                waiting += 1
    return waiting


@jitable
def _adopt(record: Any, other: Any) -> None:
    """Take over the other node's test and children."""
    set_test(record, test_of(other))
    record["first_child"], record["child_count"] = other["first_child"], other["child_count"]


@jitable
def _renew_children(tree: Tree, used: Array, record: Any, first: int, count: int) -> None:
    """Let new leaves, which have the new weights, replace the children. After a raise there can be more of them."""
    old_first, old_count = record["first_child"], record["child_count"]
    for child in range(first, first + count):
        old = find_child(tree.nodes, record, int(tree.nodes[child]["branch"]))
        if old >= 0:
            _adopt(tree.nodes[child], tree.nodes[old])
    record["first_child"], record["child_count"] = first, count
    if count == old_count:  # move back, so that repeated raising uses no more nodes
        for place in range(count):
            _move(tree, first + place, tree, old_first + place)
        record["first_child"], used[0] = old_first, first


@jitable
def _move(source: Tree, index: int, target: Tree, place: int) -> None:
    target.nodes[place] = source.nodes[index]
    copy(source.class_weights[index], target.class_weights[place])


@jitable
def _largest_child(nodes: Array, record: Any) -> int:
    """Ties go to the last branch."""
    largest, bar = 0, 0.0
    for child in range(record["first_child"], record["first_child"] + record["child_count"]):
        if reaches(nodes[child]["weight"], bar):
            largest, bar = child, nodes[child]["weight"]
    return largest


@always_inline
def _set_aside(lists: RowLists, start: int, end: int, last: int) -> int:
    """Move a run of rows to end at `last`, and return where it then begins."""
    rows, weights = lists
    for place in range(end, last):
        rows[start], rows[place] = rows[place], rows[start]
        weights[start], weights[place] = weights[place], weights[start]
        start += 1
    return start


@always_inline
def _fill_leaf(class_weights: Array, leaf: int, classes: Array, rows: Array, weights: Array, result: Array) -> None:
    """A leaf's class weights with these rows added. Leaf -1 is an empty one."""
    for label in range(len(result)):
        result[label] = class_weights[leaf, label] if leaf >= 0 else 0.0
    for place in range(len(rows)):
        result[classes[rows[place]]] += weights[place]
