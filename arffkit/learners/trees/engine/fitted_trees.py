"""Finished trees, as they are saved and predicted from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from arffkit.dataset.dataset import Dataset
from arffkit.learners.trees.engine.packing import PackedTree
from arffkit.learners.trees.engine.tree import EQUALS, LEAF, MULTIWAY, Array
from arffkit.runtime.threads import map_threads
from arffkit.saving.records import Floats, Indices, Int8s, Int32s, Record, require, require_shape, require_within

#: No sum of row weights comes near this.
_MOST_WEIGHT = 1e100
_LEAST_THREADED_NODES = 1_000_000


class Nodes(NamedTuple):
    """The arrays of `FittedTrees` as kernels take them, with each count turned into a place."""

    roots: Array  # [tree]
    kinds: Array
    attributes: Array
    thresholds: Array
    first_children: Array
    child_counts: Array
    branches: Array
    shares: Array
    weights: Array
    class_starts: Array  # [node], and the end
    classes: Array
    class_weights: Array


@dataclass(frozen=True, eq=False, repr=False)
class FittedTrees(Record):
    """One or more trees, one after another. A tree's nodes stand level by level from its root.

    Siblings stand in the order of their branches. A branch that no training row took has no node.
    """

    header: Dataset
    #: [tree]: its number of nodes.
    sizes: Indices
    #: [node]: LEAF or the kind of its test, the attribute tested, and the number or label that it is compared with.
    kinds: Int8s
    attributes: Int32s
    thresholds: Floats
    child_counts: Int32s
    #: [node]: which branch of its parent it is, and its share of a row that has no value for the parent's test.
    branches: Int32s
    shares: Floats
    #: [node]: the weight of its training rows, and how many classes have a part in that.
    weights: Floats
    class_counts: Int32s
    #: Those classes and their weights, node after node.
    classes: Int32s
    class_weights: Floats

    @classmethod
    def joined(cls, header: Dataset, trees: list[PackedTree], sizes: Sequence[int] = ()) -> Self:
        """It empties the list, so that each piece is freed once it is copied.

        If a piece holds several trees, `sizes` must give every tree's number of nodes.
        """
        counts = np.array(sizes or [len(tree.kinds) for tree in trees], np.intp)
        pieces = dict(zip(PackedTree._fields, zip(*trees, strict=True), strict=True))
        trees.clear()

        def join(name: str) -> Array:
            return np.concatenate(pieces.pop(name))

        names, is_large = PackedTree._fields, counts.sum() >= _LEAST_THREADED_NODES
        return cls(header, counts, *(map_threads(join, names, "Joining trees") if is_large else map(join, names)))

    @cached_property
    def nodes(self) -> Nodes:
        # Every node but a root is some node's child, and children come in the order of their parents.
        roots, steps = np.cumsum(self.sizes) - self.sizes, np.zeros(len(self.kinds), np.int64)
        steps[1:] = self.child_counts[:-1]
        steps[roots] += 1
        class_starts = np.zeros(len(self.kinds) + 1, np.int64)
        class_starts[1:] = self.class_counts
        return Nodes(
            roots,
            self.kinds,
            self.attributes,
            self.thresholds,
            np.cumsum(steps, out=steps),
            self.child_counts,
            self.branches,
            self.shares,
            self.weights,
            np.cumsum(class_starts, out=class_starts),
            self.classes,
            self.class_weights,
        )

    def children_of(self, node: int) -> dict[int, int]:
        """The node for each branch that has one."""
        first = int(self.nodes.first_children[node])
        children = range(first, first + int(self.child_counts[node]))
        return dict(zip(self.branches[children.start : children.stop].tolist(), children, strict=True))

    def weights_of(self, node: int) -> list[float]:
        """The node's weight in every declared class."""
        weights, stored = [0.0] * len(self.header.class_attribute.labels), slice(*self.nodes.class_starts[node:][:2])
        for label, weight in zip(self.classes[stored].tolist(), self.class_weights[stored].tolist(), strict=True):
            weights[label] = weight
        return weights

    def count_nodes(self, number: int | None = None) -> tuple[int, int]:
        """The numbers of leaves and of all nodes in one tree or in all, with a leaf for each empty branch."""
        first = 0 if number is None else self.nodes.roots[number]
        own = slice(first, None if number is None else first + self.sizes[number])
        kinds, trees = self.kinds[own], len(self.sizes) if number is None else 1
        tests, multiway = int(np.count_nonzero(kinds)), self.attributes[own][kinds == MULTIWAY]
        size = trees + 2 * tests + int((self._label_counts()[multiway] - 2).sum())
        return size - tests, size

    def _label_counts(self) -> Array:
        return np.array([len(attribute.labels) for attribute in self.header.attributes])

    def validate(self) -> None:
        count = self.kinds.size
        for name in PackedTree._fields:
            require_shape(getattr(self, name), (self.classes.size if name in PackedTree._fields[-2:] else count,), name)
        require_within(self.sizes, 1, count, "sizes of the trees")
        require(self.sizes.ndim == 1 and 0 < count == self.sizes.sum(), "the trees do not add up to their nodes")
        self._validate_links()
        self._validate_tests()
        require_within(self.class_counts, 0, len(self.header.class_attribute.labels), "counts of classes")
        require(self.nodes.class_starts[-1] == len(self.classes), "the classes do not add up")
        require_within(self.classes, 0, len(self.header.class_attribute.labels) - 1, "classes")
        for name in ("shares", "weights", "class_weights"):
            require_within(getattr(self, name), -1, _MOST_WEIGHT, name)  # rounding can leave a weight just below 0

    def _validate_links(self) -> None:
        """If children stand after their parents and fill their tree, every node has one parent and no path loops."""
        require_within(self.child_counts, 0, len(self.kinds), "counts of children")
        nodes = self.nodes
        for root, end in zip(nodes.roots.tolist(), (nodes.roots + self.sizes).tolist(), strict=True):
            firsts = nodes.first_children[root:end]
            require(firsts[-1] == end and not self.child_counts[end - 1], "a tree's children do not fill it")
            require((firsts > np.arange(root, end)).all(), "a node stands before its parent")

    def _validate_tests(self) -> None:
        require_within(self.kinds, LEAF, MULTIWAY, "kinds of node")
        require_within(self.attributes, 0, len(self.header.attributes) - 1, "attributes")
        on_labels = np.flatnonzero(self.kinds >= EQUALS)
        label_counts = self._label_counts()[self.attributes[on_labels]]
        labels = np.where(self.kinds[on_labels] == EQUALS, self.thresholds[on_labels], 0)
        require(((labels >= 0) & (labels < label_counts)).all(), "a test names a label that is not declared")
