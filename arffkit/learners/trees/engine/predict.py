"""Sending rows down trees."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from arffkit.dataset.dataset import Dataset
from arffkit.learners.trees.engine.arrays import fill
from arffkit.learners.trees.engine.fitted_trees import FittedTrees, Nodes
from arffkit.learners.trees.engine.tree import AT_MOST, BELOW, EQUALS, LEAF, Array
from arffkit.runtime.compiler import always_inline, compiled_as, jitable, kernel
from arffkit.runtime.threads import map_threads, thread_count

#: A block stays in the cache for all the trees, and sparse rows are expanded only a block at a time.
_BLOCK_CELLS = 500_000
#: A thread takes so many blocks of sparse rows at a time.
_SPARSE_BLOCKS = 25
#: A thread is given at least so many rows, or fewer if the trees have so many nodes that each row is long work.
_LEAST_SHARED_ROWS, _MANY_NODES = 2_000, 200_000
_BATCH_ROWS = 128
#: Uncompiled code takes rows together until the rows times the trees times the classes are so many.
_MOST_PATHS = 500_000

_FORK = np.dtype([("child", "i8"), ("end", "i8"), ("scale", "f8")])


class LeafRule(NamedTuple):
    """How a learner turns a node's class weights into probabilities."""

    #: What is added to each class's weight.
    smoothing: float = 0.0
    #: Whether a row on a branch that no training row took gets the parent's probabilities. If not, it gets zeros.
    uses_parent: bool = True
    #: Whether the shares of a row with missing values are multiplied on the way down. It rounds differently.
    shares_first: bool = False


class Forks(NamedTuple):
    """The nodes above the one at hand where the row had no value, and the probabilities summed at each."""

    stack: Array
    sums: Array


def summed_probabilities(trees: FittedTrees, rule: LeafRule, data: Dataset) -> Array:
    """Each row's probabilities from all the trees, added in tree order. Blocks of rows go to all threads."""
    nodes, deepest, classes = trees.nodes, int(trees.sizes.max()) + 1, len(trees.header.class_attribute.labels)
    least = _BATCH_ROWS if len(nodes.kinds) >= _MANY_NODES else _LEAST_SHARED_ROWS
    step = 1 + _BLOCK_CELLS // len(data.attributes)
    share = min(max(least, -(-len(data) // thread_count())), step * (_SPARSE_BLOCKS if data.is_sparse else 1))
    sums = np.zeros((len(data), classes))

    def add_share(first: int) -> None:
        forks = Forks(np.empty(deepest, _FORK), np.empty((deepest, classes)))
        for values in _dense_blocks(data.take(slice(first, first + share)), step):
            _add_trees(nodes, rule, values, np.empty((2, _BATCH_ROWS), np.int64), forks, sums[first:])
            first += len(values)

    list(map_threads(add_share, range(0, len(data), share), "Predicting"))
    return sums


def _dense_blocks(data: Dataset, step: int) -> Iterator[Array]:
    """The rows, so many at a time if they are sparse. Those share one block, in which only their cells are cleared."""
    if not data.is_sparse:
        yield np.require(data.values, np.float64, ["C", "W"])
        return
    stored, block = data.values, np.zeros((min(step, len(data)), len(data.attributes)))
    rows = np.repeat(np.arange(len(data)) % step, np.diff(stored.indptr))
    for first in range(0, len(data), step):
        end = min(first + step, len(data))
        cells = slice(stored.indptr[first], stored.indptr[end])
        np.add.at(block, (rows[cells], stored.indices[cells]), stored.data[cells])  # A cell may be stored in parts.
        yield block[: end - first]
        block[rows[cells], stored.indices[cells]] = 0


def _prediction_steps(nodes: Nodes, values: Array) -> int:
    """Rows with missing values go down the trees one at a time."""
    return len(nodes.roots) * len(values) * (15 if np.isnan(values).any() else 3)


@kernel(steps=_prediction_steps, inline_all=True)
def _add_trees(nodes: Nodes, rule: LeafRule, values: Array, batch: Array, forks: Forks, sums: Array) -> None:
    _add_probabilities(nodes, rule, values, batch, forks, sums)


@always_inline
def _add_in_loops(nodes: Nodes, rule: LeafRule, values: Array, batch: Array, forks: Forks, sums: Array) -> None:
    for root in nodes.roots:
        for first in range(0, len(values), _BATCH_ROWS):
            rows = values[first : first + _BATCH_ROWS]
            _descend_together(nodes, root, rows, batch[0], batch[1])
            for place in range(len(rows)):
                node = batch[0, place]
                if _forks_at(nodes, node, rows[place]):
                    _add_forked(nodes, rule, node, rows[place], forks, sums[first + place])
                else:
                    _add_node(nodes, node, rule, 1.0, sums[first + place])


@compiled_as(_add_in_loops)
def _add_probabilities(nodes: Nodes, rule: LeafRule, values: Array, batch: Array, forks: Forks, sums: Array) -> None:
    """Add each tree's probabilities in turn to each row's sums. Only compiled code needs `batch`."""
    step = max(1, _MOST_PATHS // len(nodes.roots) // sums.shape[1])
    for first in range(0, len(values), step):
        rows = values[first : first + step]
        own, reached = sums[first : first + len(rows)], _descend_all(nodes, rows)
        forked = (nodes.kinds[reached] != LEAF) & np.isnan(rows[np.arange(len(rows)), nodes.attributes[reached]])
        ends, places = np.unique(np.where(forked, -1, reached), return_inverse=True)
        answers = np.zeros((len(ends), sums.shape[1]))
        for place in (ends >= 0).nonzero()[0]:
            _add_node(nodes, ends[place], rule, 1.0, answers[place])
        for tree, tree_places in enumerate(places.reshape(reached.shape)):
            own += answers[tree_places]
            for row in forked[tree].nonzero()[0]:
                _add_forked(nodes, rule, reached[tree, row], rows[row], forks, own[row])


def _descend_all(nodes: Nodes, rows: Array) -> Array:
    """[tree, row]: what `_descend` gives. `_step` is called only at a missing value or where a branch has no node."""
    reached = np.repeat(nodes.roots.astype(np.intp), len(rows))
    moving = np.arange(len(reached))
    while len(moving := moving[nodes.kinds[reached[moving]] != LEAF]):
        at, own_rows = reached[moving], moving % len(rows)
        kinds, values, thresholds = nodes.kinds[at], rows[own_rows, nodes.attributes[at]], nodes.thresholds[at]
        outcomes = [values >= thresholds, values > thresholds, values != thresholds]
        branches = np.select([kinds == BELOW, kinds == AT_MOST, kinds == EQUALS], outcomes, values).astype(np.intp)
        children = nodes.first_children[at] + branches
        usual = (branches < nodes.child_counts[at]) & (nodes.branches.take(children, mode="clip") == branches)
        for place in (np.isnan(values) | ~usual).nonzero()[0]:
            children[place] = _step(nodes, at[place], rows[own_rows[place]])
        moving = moving[children >= 0]
        reached[moving] = children[children >= 0]
    return reached.reshape(len(nodes.roots), len(rows))


@always_inline
def _descend_together(nodes: Nodes, root: int, rows: Array, reached: Array, moving: Array) -> None:
    """Each step waits for memory. With the rows taking their steps in turn, many wait at once."""
    count = len(rows)
    for row in range(count):
        reached[row], moving[row] = root, row
    while count:
        still = 0
        for row in moving[:count]:
            child = _step(nodes, reached[row], rows[row])
            if child >= 0:
                reached[row], moving[still] = child, row
                still += 1
        count = still


@always_inline
def _descend(nodes: Nodes, node: int, row: Array) -> int:
    child = node
    while child >= 0:
        node, child = child, _step(nodes, child, row)
    return node


@jitable
def _step(nodes: Nodes, node: int, row: Array) -> int:
    """The child that the row goes to. It is -1 at a leaf, at a missing value, or for a branch with no node."""
    at = np.uint64(node)  # the compiler need not allow for a negative index
    kind, value = nodes.kinds[at], row[np.uint32(nodes.attributes[at])]
    if kind == LEAF or value != value:
        return -1
    branch, first, count = _branch(kind, value, nodes.thresholds[at]), nodes.first_children[at], nodes.child_counts[at]
    if kind <= EQUALS and count == 2:
        return first + branch
    return _find_branch(nodes.branches, first, first + count, branch)


@jitable
def _find_branch(branches: Array, low: int, high: int, branch: int) -> int:
    if 0 <= branch < high - low and branches[low + branch] == branch:  # no earlier branch is left out
        return low + branch
    while low < high:
        middle = (low + high) >> 1
        if branches[middle] == branch:
            return middle
        low, high = (middle + 1, high) if branches[middle] < branch else (low, middle)
    return -1


@jitable
def _forks_at(nodes: Nodes, node: int, row: Array) -> bool:
    value = row[nodes.attributes[node]]
    return nodes.kinds[node] != LEAF and value != value


@always_inline
def _branch(kind: int, value: float, threshold: float) -> int:
    if kind == BELOW:
        return int(value >= threshold)
    if kind == AT_MOST:
        return int(value > threshold)
    return int(value != threshold) if kind == EQUALS else int(value)


@jitable
def _add_node(nodes: Nodes, node: int, rule: LeafRule, scale: float, sums: Array) -> None:
    weight = nodes.weights[node] + rule.smoothing * len(sums)
    if not (weight > 0 and (rule.uses_parent or nodes.kinds[node] == LEAF)):
        return
    place, end = nodes.class_starts[node], nodes.class_starts[node + 1]
    if not rule.smoothing:
        for stored in range(place, end):
            sums[nodes.classes[stored]] += scale * (nodes.class_weights[stored] / weight)
        return
    for label in range(len(sums)):
        own = 0.0
        if place < end and nodes.classes[place] == label:
            own, place = nodes.class_weights[place], place + 1
        sums[label] += scale * ((own + rule.smoothing) / weight)


@always_inline
def _add_forked(nodes: Nodes, rule: LeafRule, node: int, row: Array, forks: Forks, sums: Array) -> None:
    """Add the probabilities of a node where the row has no value: its children's, each in its share."""
    level = _open_fork(nodes, node, 1.0, forks, -1)
    while level >= 0:
        fork = forks.stack[level]
        if fork["child"] == fork["end"]:
            target = forks.sums[level - 1] if level else sums
            late = level > 0 and not rule.shares_first
            share = nodes.shares[forks.stack[level - 1]["child"] - 1] if late else 1.0
            for label in range(len(sums)):
                target[label] += share * forks.sums[level, label]
            level -= 1
            continue
        scale = nodes.shares[fork["child"]] * (fork["scale"] if rule.shares_first else 1.0)
        node = _descend(nodes, fork["child"], row)
        fork["child"] += 1
        if _forks_at(nodes, node, row):
            level = _open_fork(nodes, node, scale, forks, level)
        else:
            _add_node(nodes, node, rule, scale, forks.sums[level])


@jitable
def _open_fork(nodes: Nodes, node: int, scale: float, forks: Forks, level: int) -> int:
    fork, first = forks.stack[level + 1], nodes.first_children[node]
    fork["child"], fork["end"], fork["scale"] = first, first + nodes.child_counts[node], scale
    fill(forks.sums[level + 1], 0.0)
    return level + 1
