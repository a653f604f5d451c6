"""Collapsing, pessimistic pruning and subtree raising.

A node that is cut back loses its children but keeps its test, until `compact` makes it a leaf.
"""

from typing import Any, NamedTuple

from arffkit.arithmetic.tolerance import EPSILON, negligible, reaches
from arffkit.learners.j48.growing import error
from arffkit.learners.j48.pessimism import Confidence, estimated_errors
from arffkit.learners.trees.arrays import copy, fill, total
from arffkit.learners.trees.columns import Columns
from arffkit.learners.trees.nodes import add_children, find_child, push, push_children, set_test, test_of
from arffkit.learners.trees.parts import Stint, goes_on
from arffkit.learners.trees.splitting import deal, route, share_out, tabulate, take_up
from arffkit.learners.trees.tree import LEAF, Array, Tree
from arffkit.learners.trees.workspace import Node, Workspace
from arffkit.runtime.compiler import inlined, lean, lean_kernel


class Pruning(NamedTuple):
    confidence: Confidence
    raising: bool
    estimates: Array  # [node]: the estimated errors of the leaves below it
    raised: Array  # [node]: whether its largest branch replaced it


@lean_kernel
def collapse(tree: Tree, errors: Array) -> None:
    """Make a leaf of every node whose subtree, as grown, makes no fewer training errors than it would."""
    for index in range(len(tree.nodes) - 1, -1, -1):  # children stand after their parents
        node, own = tree.nodes[index], error(tree.class_weights[index])
        errors[index] = _sum_below(node, errors) if node["child_count"] else own
        if errors[index] >= own - 1e-3:
            node["child_count"] = 0


@lean
def _sum_below(node: Any, figures: Array) -> float:
    return total(figures[node["first_child"] : node["first_child"] + node["child_count"]])


@lean_kernel
def prune(pruning: Pruning, space: Workspace, columns: Columns, stint: Stint) -> int:
    """Prune `space.tree`, children first.

    Every node is entered with its rows, which are divided afresh. That is all a raised subtree needs.
    """
    tree, tasks, estimates = space.tree, space.tasks, pruning.estimates
    waiting = stint.waiting
    while goes_on(tasks, waiting, stint):
        task = tasks[waiting - 1]
        index = task["node"]
        record = tree.nodes[index]
        as_leaf = estimated_errors(tree.class_weights[index], pruning.confidence)
        if not record["child_count"]:
            estimates[index] = as_leaf
            waiting -= 1
        elif not task["entered"]:
            task["entered"] = 1
            node, lines, top = _divide(columns, record, task["start"], task["end"], task["top"], space)
            _renew_children(index, node, lines, space)
            waiting = push_children(tasks, waiting, record, space.split, lines, 0, top)
        else:
            as_tree, largest = _sum_below(record, estimates), _largest_child(tree, record)
            as_branch = _raised_errors(columns, waiting, largest, pruning, space) if pruning.raising else 1e300
            if reaches(as_tree + 0.1, as_leaf) and reaches(as_branch + 0.1, as_leaf):
                record["child_count"] = 0
            elif reaches(as_tree + 0.1, as_branch):
                _adopt(record, tree.nodes[largest])
                task["entered"], pruning.raised[index] = 0, True
            else:
                estimates[index] = as_tree
                waiting -= 1
    return waiting


@inlined
def _divide(columns: Columns, record: Any, start: int, end: int, top: int, space: Workspace) -> tuple[Node, int, int]:
    """Divide a run of rows by the record's test. Return the rows, the number of lines, and the new top of the lists.

    The run is needed again later, so it is only reordered; if some rows must be shared, the branches go on top.
    """
    lists, split = space.lists, space.split
    node = take_up(columns.classes, lists.rows[start:end], lists.weights[start:end], space.node, split.marks)
    lines = route(columns, test_of(record), node, split)
    missing = tabulate(node, split, lines)
    share_out(node, split, lines, 0 if missing else end - start)
    return node, lines, max(top, deal(node, split, lines, EPSILON, lists, top if missing else start))


@lean
def _adopt(record: Any, other: Any) -> None:
    """Take over the other node's test and children."""
    set_test(record, test_of(other))
    record["first_child"], record["child_count"] = other["first_child"], other["child_count"]


@inlined
def _renew_children(index: int, node: Node, lines: int, space: Workspace) -> None:
    """Give the children their new weights. After a raise, rows may also take a branch that had none."""
    tree, record = space.tree, space.tree.nodes[index]
    old_first, old_count = record["first_child"], record["child_count"]
    first, count = add_children(tree, space.used, node, space.split, lines)
    for child in range(first, first + count):
        old = find_child(tree.nodes, record, tree.nodes[child]["branch"])
        if old >= 0:
            _adopt(tree.nodes[child], tree.nodes[old])
    record["first_child"], record["child_count"] = first, count
    if count == old_count:  # move back, so that repeated raising uses no more room
        for place in range(count):
            _move(tree, first + place, tree, old_first + place)
        record["first_child"], space.used[0] = old_first, first


@lean
def _move(source: Tree, index: int, target: Tree, place: int) -> None:
    target.nodes[place] = source.nodes[index]
    copy(source.class_weights[index], target.class_weights[place])


@inlined
def _largest_child(tree: Tree, record: Any) -> int:
    """Ties go to the last branch."""
    largest, bar = 0, 0.0
    for child in range(record["first_child"], record["first_child"] + record["child_count"]):
        if reaches(tree.nodes[child]["weight"], bar):
            largest, bar = child, tree.nodes[child]["weight"]
    return largest


@inlined
def _raised_errors(columns: Columns, waiting: int, largest: int, pruning: Pruning, space: Workspace) -> float:
    """The estimated errors of the largest branch, were all the rows of the latest task sent down it.

    With nothing missing, its own rows land where they already are, so only the others need to be sent.
    """
    tree, tasks, split = space.tree, space.tasks, space.split
    task, base = tasks[waiting - 1], waiting
    start, end, errors = task["start"], task["end"], 0.0
    if columns.complete:
        end, errors = _set_aside(columns, task, tree.nodes[largest]["branch"], space), pruning.estimates[largest]
    waiting = push(tasks, waiting, largest, start, end, 0, task["top"])
    while waiting > base:
        waiting -= 1
        index, start, end = tasks[waiting]["node"], tasks[waiting]["start"], tasks[waiting]["end"]
        if index < 0 or not tree.nodes[index]["child_count"]:
            errors += _leaf_errors(columns, index if columns.complete else -1, start, end, pruning, space)
            continue
        record = tree.nodes[index]
        _, lines, top = _divide(columns, record, start, end, tasks[waiting]["top"], space)
        for line in range(lines):
            if split.ends[line] > split.starts[line]:
                child = find_child(tree.nodes, record, split.labels[line])
                waiting = push(tasks, waiting, child, split.starts[line], split.ends[line], 0, top)
    return errors


@inlined
def _set_aside(columns: Columns, task: Any, branch: int, space: Workspace) -> int:
    """Move the rows of one branch to the end of the task's run, and return where they begin."""
    split, start, end = space.split, task["start"], task["end"]
    rows, weights = space.lists.rows[start:end], space.lists.weights[start:end]
    node = take_up(columns.classes, rows, weights, space.node, split.marks)
    route(columns, test_of(space.tree.nodes[task["node"]]), node, split)
    front = 0
    for slot in range(len(rows)):
        if split.labels[split.branches[slot]] != branch:
            rows[front], rows[slot] = rows[slot], rows[front]
            weights[front], weights[slot] = weights[slot], weights[front]
            front += 1
    return start + front


@inlined
def _leaf_errors(columns: Columns, leaf: int, start: int, end: int, pruning: Pruning, space: Workspace) -> float:
    """How much a run of rows adds to a leaf's estimated errors. Leaf -1 is an empty one."""
    weights = space.scan.known
    fill(weights, 0.0)
    if leaf >= 0:
        copy(space.tree.class_weights[leaf], weights)
    for place in range(start, end):
        weights[columns.classes[space.lists.rows[place]]] += space.lists.weights[place]
    return estimated_errors(weights, pruning.confidence) - (pruning.estimates[leaf] if leaf >= 0 else 0.0)


@lean_kernel
def compact(tree: Tree, target: Tree) -> int:
    """Copy the nodes that are still in the tree, less its empty leaves. Return their number."""
    _move(tree, 0, target, 0)
    index, used = 0, 1
    while index < used:
        record, first = target.nodes[index], used
        if not record["child_count"]:
            record["kind"] = LEAF
        for child in range(record["first_child"], record["first_child"] + record["child_count"]):
            if not negligible(tree.nodes[child]["weight"]):
                _move(tree, child, target, used)
                used += 1
        record["first_child"], record["child_count"] = first, used - first
        index += 1
    return used
