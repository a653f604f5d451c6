"""Sending rows down a tree."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from arffkit.dataset.dataset import Dataset
from arffkit.learners.trees.engine.arrays import fill
from arffkit.learners.trees.engine.nodes import find_child
from arffkit.learners.trees.engine.tree import AT_MOST, BELOW, EQUALS, LEAF, Array, Tree
from arffkit.runtime.compiler import always_inline, jitable, kernel, workload
from arffkit.runtime.threads import map_threads, thread_count

#: A block stays in the cache for all the trees, and sparse rows are expanded only a block at a time.
_BLOCK_CELLS = 500_000
_LEAST_SHARED_ROWS = 2_000
_BATCH_ROWS = 128

_FORK = np.dtype([("child", "i8"), ("end", "i8"), ("scale", "f8")])


class Answering(NamedTuple):
    """How a learner turns a node's class weights into its answer."""

    smoothing: float = 0.0  # added to each class's weight
    parent_answers: bool = True  # for a branch that no training row took; otherwise the answer is all zeros
    shares_first: bool = False  # multiply shares on the way down, not answers on the way up. It rounds differently


class Forks(NamedTuple):
    """The nodes above the one at hand where the row had no value, and the answers summed at each."""

    stack: Array
    sums: Array


def _by_blocks(data: Dataset, answer: Callable[[Array], Array]) -> Array:
    """Apply a function to the values as kernels take them, a block of rows at a time, on all threads."""
    step = min(max(_LEAST_SHARED_ROWS, -(-len(data) // thread_count())), 1 + _BLOCK_CELLS // len(data.attributes))

    def answer_block(first: int) -> Array:
        return answer(np.require(data.take(slice(first, first + step)).dense(), np.float64, ["C", "W"]))

    return np.concatenate(list(map_threads(answer_block, range(0, len(data) or 1, step), "Predicting")))


def summed_answers(trees: list[Tree], answering: Answering, data: Dataset) -> Array:
    """Each row's answers from all the trees, added in tree order."""
    deepest, classes = max(len(tree.nodes) for tree in trees) + 1, trees[0].class_weights.shape[1]

    def answer(values: Array) -> Array:
        room, sums = _make_room(deepest, classes), np.zeros((len(values), classes))
        for tree in trees:
            _add_answers(tree, answering, values, *room, sums)
        return sums

    with workload(len(trees)):
        return _by_blocks(data, answer)


def _make_room(deepest: int, classes: int) -> tuple[Array, Forks]:
    return np.empty((2, _BATCH_ROWS), np.int64), Forks(np.empty(deepest, _FORK), np.empty((deepest, classes)))


@kernel(steps=lambda values: 15 * len(values))
def _add_answers(tree: Tree, answering: Answering, values: Array, batch: Array, forks: Forks, sums: Array) -> None:
    for first in range(0, len(values), _BATCH_ROWS):
        rows = values[first : first + _BATCH_ROWS]
        _descend_together(tree.nodes, rows, batch[0], batch[1])
        for place in range(len(rows)):
            index = batch[0, place]
            if _forks_at(tree.nodes[index], rows[place]):
                _add_forked(tree, answering, index, rows[place], forks, sums[first + place])
            else:
                _add_answer(tree, index, answering, 1.0, sums[first + place])


@always_inline
def _descend_together(nodes: Array, rows: Array, reached: Array, moving: Array) -> None:
    """Each step waits for memory. With the rows taking their steps in turn, many wait at once."""
    count = len(rows)
    for row in range(count):
        reached[row], moving[row] = 0, row
    while count:
        still = 0
        for row in moving[:count]:
            child = _step(nodes, reached[row], rows[row])
            if child >= 0:
                reached[row], moving[still] = child, row
                still += 1
        count = still


@always_inline
def _descend(nodes: Array, index: int, row: Array) -> int:
    child = index
    while child >= 0:
        index, child = child, _step(nodes, child, row)
    return index


@jitable
def _step(nodes: Array, index: int, row: Array) -> int:
    """The child that the row goes to. There is none, -1, at a leaf, at a fork, or for a branch with no node."""
    node = nodes[index]
    if node["kind"] == LEAF or _forks_at(node, row):
        return -1
    branch = _branch(node, row[node["attribute"]])
    child = node["first_child"] + branch
    return (
        child if branch < node["child_count"] and nodes[child]["branch"] == branch else find_child(nodes, node, branch)
    )


@jitable
def _forks_at(node: Any, row: Array) -> bool:
    return node["kind"] != LEAF and row[node["attribute"]] != row[node["attribute"]]


@always_inline
def _branch(node: Any, value: float) -> int:
    if node["kind"] == BELOW:
        return int(value >= node["threshold"])
    if node["kind"] == AT_MOST:
        return int(value > node["threshold"])
    return int(value != node["threshold"]) if node["kind"] == EQUALS else int(value)


@jitable
def _add_answer(tree: Tree, index: int, answering: Answering, scale: float, sums: Array) -> None:
    line = tree.nodes[index]["cut"] if len(tree.class_weights) < len(tree.nodes) else index
    weights, smoothing = tree.class_weights[line], answering.smoothing
    weight = tree.nodes[index]["weight"] + smoothing * len(weights)
    if weight > 0 and (answering.parent_answers or tree.nodes[index]["kind"] == LEAF):
        for label in range(len(weights)):
            sums[label] += scale * ((weights[label] + smoothing) / weight)


@always_inline
def _add_forked(tree: Tree, answering: Answering, index: int, row: Array, forks: Forks, sums: Array) -> None:
    """Add the answer of a node where the row has no value: its children's answers, each in its share."""
    level = _open_fork(tree, index, 1.0, forks, -1)
    while level >= 0:
        fork = forks.stack[level]
        if fork["child"] == fork["end"]:
            target = forks.sums[level - 1] if level else sums
            late = level > 0 and not answering.shares_first
            share = tree.nodes[forks.stack[level - 1]["child"] - 1]["share"] if late else 1.0
            for label in range(len(sums)):
                target[label] += share * forks.sums[level, label]
            level -= 1
            continue
        scale = tree.nodes[fork["child"]]["share"] * (fork["scale"] if answering.shares_first else 1.0)
        index = _descend(tree.nodes, fork["child"], row)
        fork["child"] += 1
        if _forks_at(tree.nodes[index], row):
            level = _open_fork(tree, index, scale, forks, level)
        else:
            _add_answer(tree, index, answering, scale, forks.sums[level])


@jitable
def _open_fork(tree: Tree, index: int, scale: float, forks: Forks, level: int) -> int:
    node, fork = tree.nodes[index], forks.stack[level + 1]
    fork["child"], fork["end"], fork["scale"] = node["first_child"], node["first_child"] + node["child_count"], scale
    fill(forks.sums[level + 1], 0.0)
    return level + 1
