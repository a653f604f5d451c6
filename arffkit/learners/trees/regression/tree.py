"""A finished tree whose leaves predict a mean: its record, its outline and its predictions."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from arffkit.dataset.dataset import Dataset
from arffkit.learners.model import Branch
from arffkit.learners.trees.engine.outline import branch_conditions
from arffkit.learners.trees.engine.tree import BELOW, MULTIWAY, Array
from arffkit.runtime.compiler import jitable, kernel
from arffkit.saving.records import Floats, Int32s, Record, require, require_shape, require_within

#: What a leaf has in place of the attribute tested.
NO_TEST = -1

#: A test must lower the squared error by more than a millionth, so a class with less than this is hardly split.
_LEAST_SCATTER = 0.001
#: Sparse rows are expanded only a block at a time.
_BLOCK_CELLS = 2_000_000
#: A node where the row has no value: the child at hand, the end of the children, and the sum of their answers so far.
_FORK = np.dtype([("child", "i8"), ("end", "i8"), ("sum", "f8")])


class _Nodes(NamedTuple):
    attributes: Array
    thresholds: Array
    first_children: Array
    shares: Array
    means: Array
    label_counts: Array  # [attribute]: 0 unless it is nominal


@dataclass(frozen=True, eq=False, repr=False)
class RegressionTree(Record):
    """Node 0 is the root. A test's children stand together in branch order, anywhere after it.

    A nominal attribute has a branch for each label. Any other has two: below the threshold, and the rest.
    """

    header: Dataset
    #: [node]: the attribute tested, or NO_TEST; the threshold; and the first child.
    attributes: Int32s
    thresholds: Floats
    first_children: Int32s
    #: [node]: its share of a row that has no value for the parent's test.
    shares: Floats
    #: [node]: what it predicts. It is NaN for an empty leaf, a branch that no training row took.
    means: Floats
    #: [node]: the weight of its training rows, and the variance of their class.
    weights: Floats
    variances: Floats

    @cached_property
    def _label_counts(self) -> Array:
        return np.array([len(attribute.labels) for attribute in self.header.attributes])

    def count_leaves(self) -> int:
        return int(np.count_nonzero(self.attributes == NO_TEST))

    def predict(self, data: Dataset, uses_parent: bool = True) -> Floats:
        """A row that reaches an empty leaf gets the parent's mean if `uses_parent`, and otherwise NaN."""
        nodes = _Nodes(
            self.attributes, self.thresholds, self.first_children, self.shares, self.means, self._label_counts
        )
        answers, forks = np.empty(len(data)), np.empty(len(self.means), _FORK)
        step = 1 + _BLOCK_CELLS // len(data.attributes)
        for first in range(0, len(data), step):
            block = slice(first, first + step)
            values = data.take(block).dense() if data.is_sparse else data.values[block]
            _predict(nodes, uses_parent, np.require(values, np.float64, ["C", "W"]), forks, answers[block])
        return answers

    def outline(self, write_leaf: Callable[[int, int], str], write_number: Callable[[float], str]) -> Iterator[Branch]:
        """Every node, depth first. `write_leaf` is given a leaf and its parent. The root is its own parent."""
        waiting = [(0, 0, 0, "", ("", ""))]
        while waiting:
            node, parent, depth, name, (condition, readable) = waiting.pop()
            is_leaf = self.attributes[node] == NO_TEST
            yield Branch(depth, name, condition, write_leaf(node, parent) if is_leaf else None, 0, readable)
            if not is_leaf:
                attribute, first = self.header.attributes[self.attributes[node]], int(self.first_children[node])
                kind = MULTIWAY if attribute.is_nominal else BELOW
                conditions = branch_conditions(kind, attribute, float(self.thresholds[node]), write_number)
                for child, text in reversed(list(enumerate(conditions, first))):
                    waiting.append((child, node, depth + 1, attribute.name, text))

    def validate(self) -> None:
        for name in ("attributes", "thresholds", "first_children", "shares", "means", "weights", "variances"):
            require_shape(getattr(self, name), (self.means.size,), name)
        require_within(self.attributes, NO_TEST, len(self.header.attributes) - 1, "attributes")
        tests = np.flatnonzero(self.attributes != NO_TEST)
        counts = np.array([len(item.labels) if item.is_nominal else 2 for item in self.header.attributes])
        require_tree(len(self.means), tests, self.first_children[tests], counts[self.attributes[tests]])


def scale_warnings(name: str, data: Dataset, tree: RegressionTree) -> tuple[str, ...]:
    """The warning for a class on so small a scale that the tree, grown on these rows, could hardly be split."""
    targets = data.column(data.class_column)
    if tree.variances[0] * tree.weights[0] >= _LEAST_SCATTER or np.nanmin(targets) == np.nanmax(targets):
        return ()
    return (
        f"{name}: the class, {data.class_attribute.name!r}, varies on so small a scale that, as in Weka, few tests "
        "or none gain enough to be made. Express it in smaller units, so that its numbers are larger.",
    )


def require_tree(size: int, tests: Array, first_children: Array, child_counts: Array) -> None:
    """If children stand after their parents and fill the tree, every node has one parent and no path loops."""
    require((first_children > tests).all() and child_counts.all(), "a test has no children after it")
    order = np.argsort(first_children)
    ends = np.append(1, (first_children + child_counts)[order])
    require(np.array_equal(ends, np.append(first_children[order], size)), "a tree's children do not fill it")


@kernel(steps=lambda values: 15 * len(values))
def _predict(nodes: _Nodes, uses_parent: bool, values: Array, forks: Array, answers: Array) -> None:
    for row in range(len(values)):
        node = _descend(nodes, 0, uses_parent, values[row])
        if _forks_at(nodes, node, values[row]):
            answers[row] = _forked_answer(nodes, node, uses_parent, values[row], forks)
        else:
            answers[row] = nodes.means[node]


@jitable
def _descend(nodes: _Nodes, node: int, uses_parent: bool, row: Array) -> int:
    """The node that answers for the row, or the first one where the row has no value."""
    parent = node
    while nodes.attributes[node] != NO_TEST and not _forks_at(nodes, node, row):
        attribute = nodes.attributes[node]
        branch = int(row[attribute]) if nodes.label_counts[attribute] else int(row[attribute] >= nodes.thresholds[node])
        parent, node = node, int(nodes.first_children[node]) + branch
    return parent if uses_parent and _is_empty(nodes, node) else node


@jitable
def _forks_at(nodes: _Nodes, node: int, row: Array) -> bool:
    attribute = nodes.attributes[node]
    return attribute != NO_TEST and row[attribute] != row[attribute]


@jitable
def _is_empty(nodes: _Nodes, node: int) -> bool:
    return nodes.attributes[node] == NO_TEST and nodes.means[node] != nodes.means[node]


@jitable
def _forked_answer(nodes: _Nodes, node: int, uses_parent: bool, row: Array, forks: Array) -> float:
    """The children's answers, each in its share. Inner sums are finished first, as in Weka's recursion."""
    level = _open_fork(nodes, node, forks, -1)
    while True:
        if forks[level]["child"] < forks[level]["end"]:
            node = _descend(nodes, forks[level]["child"], uses_parent, row)
            if _forks_at(nodes, node, row):
                level = _open_fork(nodes, node, forks, level)
                continue
            answer = 0.0 if uses_parent and _is_empty(nodes, node) else nodes.means[node]
        else:
            answer, level = forks[level]["sum"], level - 1
            if level < 0:
                return answer
        forks[level]["sum"] += nodes.shares[forks[level]["child"]] * answer
        forks[level]["child"] += 1


@jitable
def _open_fork(nodes: _Nodes, node: int, forks: Array, level: int) -> int:
    fork, first, labels = forks[level + 1], int(nodes.first_children[node]), nodes.label_counts[nodes.attributes[node]]
    fork["child"], fork["end"], fork["sum"] = first, first + (labels if labels else 2), 0.0
    return level + 1
