"""Sending rows down a tree."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from arffkit.dataset.dataset import Dataset
from arffkit.learners.trees.arrays import fill
from arffkit.learners.trees.nodes import find_child
from arffkit.learners.trees.tree import AT_MOST, BELOW, EQUALS, LEAF, Array, Tree
from arffkit.runtime.compiler import inlined, lean, lean_kernel
from arffkit.runtime.threads import map_threads, thread_count

_EXPANDED_BLOCK_CELLS = 500_000
_LEAST_BLOCK_ROWS, _MOST_BLOCK_ROWS = 2_000, 50_000

# Why a descent ends.
_AT_LEAF, _NO_CHILD, _NO_VALUE = range(3)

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
    step = min(max(_LEAST_BLOCK_ROWS, -(-len(data) // thread_count())), _MOST_BLOCK_ROWS)
    if data.is_sparse:
        step = min(step, max(1, _EXPANDED_BLOCK_CELLS // len(data.attributes)))

    def answer_block(first: int) -> Array:
        return answer(np.require(data.take(slice(first, first + step)).dense(), np.float64, ["C", "W"]))

    return np.concatenate(list(map_threads(answer_block, range(0, len(data) or 1, step), "Predicting")))


def summed_answers(trees: list[Tree], answering: Answering, data: Dataset) -> Array:
    """Each row's answers from all the trees, added in tree order."""
    deepest, classes = max(len(tree.nodes) for tree in trees) + 1, trees[0].class_weights.shape[1]

    def answer(values: Array) -> Array:
        forks, sums = Forks(np.empty(deepest, _FORK), np.empty((deepest, classes))), np.zeros((len(values), classes))
        for tree in trees:
            _add_answers(tree, answering, values, forks, sums)
        return sums

    return _by_blocks(data, answer)


@lean_kernel
def _add_answers(tree: Tree, answering: Answering, values: Array, forks: Forks, sums: Array) -> None:
    for row in range(len(values)):
        index, reason = _descend(tree.nodes, 0, values[row])
        if reason == _NO_VALUE:
            _add_forked(tree, answering, index, values[row], forks, sums[row])
        elif reason == _AT_LEAF or answering.parent_answers:
            _add_answer(tree, index, answering.smoothing, 1.0, sums[row])


@lean
def _descend(nodes: Array, index: int, row: Array) -> tuple[int, int]:
    """Follow the row's values from a node as far as they lead."""
    while nodes[index]["kind"] != LEAF:
        node = nodes[index]
        value = row[node["attribute"]]
        if value != value:
            return index, _NO_VALUE
        branch = _branch(node, value)
        child = node["first_child"] + branch
        if branch >= node["child_count"] or nodes[child]["branch"] != branch:
            child = find_child(nodes, node, branch)
            if child < 0:
                return index, _NO_CHILD
        index = child
    return index, _AT_LEAF


@inlined
def _branch(node: Any, value: float) -> int:
    if node["kind"] == BELOW:
        return int(value >= node["threshold"])
    if node["kind"] == AT_MOST:
        return int(value > node["threshold"])
    return int(value != node["threshold"]) if node["kind"] == EQUALS else int(value)


@lean
def _add_answer(tree: Tree, index: int, smoothing: float, scale: float, sums: Array) -> None:
    weights = tree.class_weights[index]
    weight = tree.nodes[index]["weight"] + smoothing * len(weights)
    if weight > 0:
        for label in range(len(weights)):
            sums[label] += scale * ((weights[label] + smoothing) / weight)


@inlined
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
        index, reason = _descend(tree.nodes, fork["child"], row)
        fork["child"] += 1
        if reason == _NO_VALUE:
            level = _open_fork(tree, index, scale, forks, level)
        elif reason == _AT_LEAF or answering.parent_answers:
            _add_answer(tree, index, answering.smoothing, scale, forks.sums[level])


@lean
def _open_fork(tree: Tree, index: int, scale: float, forks: Forks, level: int) -> int:
    node, fork = tree.nodes[index], forks.stack[level + 1]
    fork["child"], fork["end"], fork["scale"] = node["first_child"], node["first_child"] + node["child_count"], scale
    fill(forks.sums[level + 1], 0.0)
    return level + 1
