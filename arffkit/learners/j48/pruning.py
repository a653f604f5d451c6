"""Collapsing, pessimistic pruning and subtree raising."""

from typing import Any, NamedTuple

from arffkit.arithmetic.tolerance import EPSILON, negligible, reaches
from arffkit.learners.j48.growing import error
from arffkit.learners.j48.pessimism import Confidence, estimated_errors
from arffkit.learners.trees.columns import Columns, copy, fill, total
from arffkit.learners.trees.splitting import (
    add_children,
    deal,
    push,
    push_children,
    route,
    share_out,
    tabulate,
    take_up,
)
from arffkit.learners.trees.tree import LEAF, Array, Test, Tree
from arffkit.learners.trees.workspace import Node, Workspace
from arffkit.runtime.compiler import lean, lean_kernel


class Pruning(NamedTuple):
    confidence: Confidence
    raising: bool
    estimates: Array  # [node]: the estimated errors of the leaves below it


@lean_kernel
def collapse(tree: Tree, errors: Array) -> None:
    """Make a leaf of every node whose subtree, as grown, makes no fewer training errors than it would."""
    for index in range(len(tree.nodes) - 1, -1, -1):  # children stand after their parents
        node, own = tree.nodes[index], error(tree.class_weights[index])
        errors[index] = own if node["kind"] == LEAF else _sum_below(node, errors)
        if errors[index] >= own - 1e-3:
            node["kind"] = LEAF


@lean
def _sum_below(node: Any, figures: Array) -> float:
    return total(figures[node["first_child"] : node["first_child"] + node["child_count"]])


@lean_kernel
def prune(columns: Columns, size: int, pruning: Pruning, space: Workspace) -> None:
    """Prune `space.tree`, children first. The lists start with its `size` training rows.

    Every node is entered with its rows, which are divided afresh. That is all a raised subtree needs.
    """
    tree, tasks, estimates = space.tree, space.tasks, pruning.estimates
    waiting = push(tasks, 0, 0, 0, size, 0, size)
    while waiting:
        task = tasks[waiting - 1]
        index = task["node"]
        record = tree.nodes[index]
        as_leaf = estimated_errors(tree.class_weights[index], pruning.confidence)
        if record["kind"] == LEAF:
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
                record["kind"] = LEAF
            elif reaches(as_tree + 0.1, as_branch):
                _adopt(record, tree.nodes[largest])
                task["entered"] = 0
            else:
                estimates[index] = as_tree
                waiting -= 1


@lean
def _divide(columns: Columns, record: Any, start: int, end: int, top: int, space: Workspace) -> tuple[Node, int, int]:
    """Divide a run of rows by the record's test. Return the rows, the number of lines, and the new top of the lists.

    The run is needed again later, so it is only reordered; if some rows must be shared, the branches go on top.
    """
    lists, split = space.lists, space.split
    node = take_up(columns.classes, lists.rows[start:end], lists.weights[start:end], space.node, split.marks)
    test = Test(record["kind"], record["attribute"], record["cut"], record["threshold"])
    lines = route(columns, test, node, split)
    missing = tabulate(node, split, lines)
    share_out(node, split, lines, 0 if missing else end - start)
    return node, lines, max(top, deal(node, split, lines, EPSILON, lists, top if missing else start))


@lean
def _adopt(record: Any, other: Any) -> None:
    """Take over the other node's test and children."""
    record["kind"], record["attribute"] = other["kind"], other["attribute"]
    record["cut"], record["threshold"] = other["cut"], other["threshold"]
    record["first_child"], record["child_count"] = other["first_child"], other["child_count"]


@lean
def _renew_children(index: int, node: Node, lines: int, space: Workspace) -> None:
    """Give the children their new weights. After a raise, rows may also take a branch that had none."""
    tree, record = space.tree, space.tree.nodes[index]
    old_first, old_count = record["first_child"], record["child_count"]
    add_children(tree, space.used, index, node, space.split, lines)
    first, count = record["first_child"], record["child_count"]
    old = old_first
    for child in range(first, first + count):
        old = _seek(tree.nodes, old, old_first + old_count, tree.nodes[child]["branch"])
        if old < old_first + old_count and tree.nodes[old]["branch"] == tree.nodes[child]["branch"]:
            _adopt(tree.nodes[child], tree.nodes[old])
    if count == old_count:  # move back, so that repeated raising uses no more room
        for place in range(count):
            _move(tree, first + place, tree, old_first + place)
        record["first_child"], space.used[0] = old_first, first


@lean
def _seek(nodes: Array, child: int, end: int, branch: int) -> int:
    while child < end and nodes[child]["branch"] < branch:
        child += 1
    return child


@lean
def _move(source: Tree, index: int, target: Tree, place: int) -> None:
    target.nodes[place] = source.nodes[index]
    copy(source.class_weights[index], target.class_weights[place])


@lean
def _largest_child(tree: Tree, record: Any) -> int:
    """Ties go to the last branch."""
    largest, bar = 0, 0.0
    for child in range(record["first_child"], record["first_child"] + record["child_count"]):
        if reaches(total(tree.class_weights[child]), bar):
            largest, bar = child, total(tree.class_weights[child])
    return largest


@lean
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
        if index < 0 or tree.nodes[index]["kind"] == LEAF:
            errors += _leaf_errors(columns, index if columns.complete else -1, start, end, pruning, space)
            continue
        record = tree.nodes[index]
        _, lines, top = _divide(columns, record, start, end, tasks[waiting]["top"], space)
        child, last = record["first_child"], record["first_child"] + record["child_count"]
        for line in range(lines):
            if split.ends[line] > split.starts[line]:
                child = _seek(tree.nodes, child, last, split.labels[line])
                found = child < last and tree.nodes[child]["branch"] == split.labels[line]
                waiting = push(tasks, waiting, child if found else -1, split.starts[line], split.ends[line], 0, top)
    return errors


@lean
def _set_aside(columns: Columns, task: Any, branch: int, space: Workspace) -> int:
    """Move the rows of one branch to the end of the task's run, and return where they begin."""
    split, lists = space.split, space.lists
    _, lines, _ = _divide(columns, space.tree.nodes[task["node"]], task["start"], task["end"], task["top"], space)
    line = 0
    while line < lines - 1 and split.labels[line] != branch:
        line += 1
    front = split.starts[line]
    for back in range(split.ends[line], task["end"]):
        lists.rows[front], lists.rows[back] = lists.rows[back], lists.rows[front]
        lists.weights[front], lists.weights[back] = lists.weights[back], lists.weights[front]
        front += 1
    return front


@lean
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
        children = record["child_count"] if record["kind"] != LEAF else 0
        for child in range(record["first_child"], record["first_child"] + children):
            if not negligible(total(tree.class_weights[child])):
                _move(tree, child, target, used)
                used += 1
        for child in range(first, used):
            target.nodes[child]["share"] = total(target.class_weights[child]) / total(target.class_weights[index])
        record["first_child"], record["child_count"] = first, used - first
        index += 1
    return used
