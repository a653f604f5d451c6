"""Taking up a node's rows, tabulating them by a test, and handing them down to its children."""

from typing import Any

import numpy as np

from arffkit.arithmetic.quicksort import rank_of
from arffkit.arithmetic.tolerance import EPSILON, negligible
from arffkit.learners.trees.arrays import fill, total
from arffkit.learners.trees.columns import MISSING, Columns
from arffkit.learners.trees.keys import index_slots, read_keys
from arffkit.learners.trees.tree import EQUALS, LEAF, MULTIWAY, Array, Test, Tree
from arffkit.learners.trees.workspace import Lists, Node, OutOfRoom, Split
from arffkit.runtime.compiler import inlined, lean


@lean
def take_up(classes: Array, rows: Array, weights: Array, room: Node, marks: Array) -> Node:
    """Copy a run of the lists into `room`, and return the part that it fills."""
    size, whole = len(rows), True
    for slot in range(size):
        room.rows[slot], room.weights[slot] = rows[slot], weights[slot]
        room.classes[slot] = classes[rows[slot]]
        marks[room.classes[slot]] = 1
        whole &= weights[slot] == int(weights[slot])
    count = 0
    for declared in range(len(room.present)):
        if marks[declared]:
            marks[declared], room.present[count], room.totals[count] = count, declared, 0.0
            count += 1
    for slot in range(size):
        room.classes[slot] = marks[room.classes[slot]]
        room.totals[room.classes[slot]] += weights[slot]
    for place in range(count):
        marks[room.present[place]] = 0
    xlogx = room.xlogx if whole and total(room.totals[:count]) < len(room.xlogx) else room.xlogx[:0]
    node = Node(
        room.rows[:size], room.weights, room.classes, room.slots, room.present[:count], room.totals[:count], xlogx
    )
    index_slots(node)
    return node


@lean
def route(columns: Columns, test: Test, node: Node, split: Split) -> int:
    """Find each row's line of the table. Return the number of lines."""
    read_keys(columns.ranks, columns.stored, test.attribute, node, split.keys)
    if test.kind == MULTIWAY:
        return _route_labels(columns.label_counts[test.attribute], node, split)
    for slot in range(len(node.rows)):
        rank = rank_of(split.keys[slot])
        second = rank != test.cut if test.kind == EQUALS else rank > test.cut
        split.branches[slot] = -1 if rank == MISSING else int(second)
    split.labels[0], split.labels[1] = 0, 1
    return 2


@inlined
def _route_labels(label_count: int, node: Node, split: Split) -> int:
    """Give each label a line, in declared order. With more labels than rows, only those that occur get one."""
    branches, weighty = split.branches[: len(node.rows)], False
    for slot in range(len(branches)):
        rank = rank_of(split.keys[slot])
        branches[slot] = -1 if rank == MISSING else rank
        weighty |= (rank != MISSING) & (node.weights[slot] >= EPSILON)
    if label_count > len(branches) and weighty:  # with no known weight, every label gets an equal share
        return _renumber(branches, split.labels, split.marks)
    for label in range(label_count):
        split.labels[label] = label
    return label_count


@inlined
def _renumber(branches: Array, labels: Array, marks: Array) -> int:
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


@lean
def tabulate(node: Node, split: Split, lines: int) -> int:
    """Add the rows that have a value into the table, in list order. Return how many have none."""
    for line in range(lines):
        fill(split.table[line, : len(node.present)], 0.0)
    missing = 0
    for slot in range(len(node.rows)):
        if split.branches[slot] >= 0:
            split.table[split.branches[slot], node.classes[slot]] += node.weights[slot]
        else:
            missing += 1
    return missing


@lean
def share_out(node: Node, split: Split, lines: int, first_missing: int) -> None:
    """Work out each branch's share, and add the rows that have no value, from that slot on, in those shares."""
    shares = split.shares[:lines]
    for line in range(lines):
        shares[line] = total(split.table[line, : len(node.present)])
    known = total(shares)
    for line in range(lines):
        shares[line] = 1 / lines if negligible(known) else shares[line] / known
    for slot in range(first_missing, len(node.rows)):
        if split.branches[slot] < 0:
            for line in range(lines):
                split.table[line, node.classes[slot]] += shares[line] * node.weights[slot]


@lean
def deal(node: Node, split: Split, lines: int, least_share: float, lists: Lists, start: int) -> int:
    """Write each branch's rows into the lists from `start`, in order, the first branch last. Return their end.

    A row with no value goes, in its share, to every branch whose share is above `least_share`.
    """
    branches, ends = split.branches[: len(node.rows)], split.ends[:lines]
    fill(ends, 0)
    missing = 0
    for line in branches:
        if line >= 0:
            ends[line] += 1
        else:
            missing += 1
    for line in range(lines - 1, -1, -1):
        size = ends[line] + (missing if split.shares[line] > least_share else 0)
        split.starts[line] = ends[line] = start
        start += size
    if start > len(lists.rows):
        raise OutOfRoom
    for slot in range(len(branches)):
        if branches[slot] >= 0:
            _append(lists, ends, branches[slot], node.rows[slot], node.weights[slot])
            continue
        for line in range(lines):
            if split.shares[line] > least_share:
                _append(lists, ends, line, node.rows[slot], split.shares[line] * node.weights[slot])
    return start


@inlined
def _append(lists: Lists, ends: Array, line: int, row: int, weight: float) -> None:
    end = ends[line]
    lists.rows[end], lists.weights[end], ends[line] = row, weight, end + 1


@lean
def start_tree(tree: Tree, used: Array, classes: Array, lists: Lists, size: int) -> None:
    """Make the root, a leaf that holds the first `size` rows of the lists."""
    used[0] = 0
    _add_leaf(tree, used, 0, 1.0)
    fill(tree.class_weights[0], 0.0)
    for place in range(size):
        tree.class_weights[0, classes[lists.rows[place]]] += lists.weights[place]
    tree.nodes[0]["weight"] = total(tree.class_weights[0])


@lean
def _add_leaf(tree: Tree, used: Array, branch: int, share: float) -> int:
    index = used[0]
    if index == len(tree.nodes):
        raise OutOfRoom
    used[0] += 1
    leaf = tree.nodes[index]
    set_test(leaf, Test(LEAF, 0, 0, 0.0))
    leaf["first_child"], leaf["child_count"], leaf["branch"], leaf["share"] = 0, 0, branch, share
    return index


@lean
def set_weights(tree: Tree, index: int, present: Array, weights: Array, weight: float) -> None:
    """Give a node the weights of the classes present, and their sum."""
    fill(tree.class_weights[index], 0.0)
    for place in range(len(present)):
        tree.class_weights[index, present[place]] = weights[place]
    tree.nodes[index]["weight"] = weight


@lean
def test_of(record: Any) -> Test:
    wide: Any = np.int64  # one type of Test, so that what takes it is compiled once
    return Test(wide(record["kind"]), wide(record["attribute"]), wide(record["cut"]), record["threshold"])


@lean
def set_test(record: Any, test: Test) -> None:
    record["kind"], record["attribute"], record["cut"], record["threshold"] = test


@lean
def add_children(tree: Tree, used: Array, node: Node, split: Split, lines: int) -> tuple[int, int]:
    """Make a leaf for each branch that was dealt rows, with that line of the table. Return the first, and how many."""
    first = used[0]
    for line in range(lines):
        if split.ends[line] > split.starts[line]:
            child = _add_leaf(tree, used, split.labels[line], split.shares[line])
            weights = split.table[line, : len(node.present)]
            set_weights(tree, child, node.present, weights, total(weights))
    return first, used[0] - first


@lean
def push(tasks: Array, waiting: int, node: int, start: int, end: int, depth: int, top: int) -> int:
    if waiting == len(tasks):
        raise OutOfRoom
    task = tasks[waiting]
    task["node"], task["start"], task["end"], task["depth"] = node, start, end, depth
    task["top"], task["entered"] = top, 0
    return waiting + 1


@lean
def push_children(tasks: Array, waiting: int, parent: Any, split: Split, lines: int, depth: int, top: int) -> int:
    """Queue the children so that the first branch, whose rows end the lists, comes next."""
    child = parent["first_child"] + parent["child_count"]
    for line in range(lines - 1, -1, -1):
        if split.ends[line] > split.starts[line]:
            child -= 1
            waiting = push(tasks, waiting, child, split.starts[line], split.ends[line], depth, top)
    return waiting


@lean
def find_child(nodes: Array, node: Any, branch: int) -> int:
    """The node for a branch, or -1."""
    low, high = node["first_child"], node["first_child"] + node["child_count"]
    while low < high:
        middle = (low + high) >> 1
        if nodes[middle]["branch"] == branch:
            return middle
        low, high = (middle + 1, high) if nodes[middle]["branch"] < branch else (low, middle)
    return -1
