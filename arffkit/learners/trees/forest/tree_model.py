"""A fitted random tree."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from arffkit.arithmetic.numbers import decimal_text
from arffkit.dataset.dataset import Dataset
from arffkit.learners.model import Branch, Model, ModelSize
from arffkit.learners.trees.engine.arrays import total
from arffkit.learners.trees.engine.outline import count_nodes, outline, outline_text
from arffkit.learners.trees.engine.predict import Answering, summed_answers
from arffkit.learners.trees.engine.tree import Tree

if TYPE_CHECKING:
    from arffkit.learners.trees.forest.random_tree import RandomTreeOptions


def answering(options: RandomTreeOptions) -> Answering:
    return Answering(parent_answers=not options.allow_unclassified)


class RandomTreeModel(Model):
    def __init__(self, options: RandomTreeOptions, tree: Tree, header: Dataset) -> None:
        self.options, self.tree, self.header = options, tree, header
        self._number = partial(decimal_text, decimals=options.decimals)

    def distributions(self, data: Dataset) -> NDArray[np.float64]:
        return summed_answers([self.tree], answering(self.options), data)

    def _leaf(self, weights: list[float] | None, _parent: list[float]) -> tuple[int, str]:
        weights = weights or [0.0]
        majority, weight = weights.index(max(weights)), total(weights)
        counts = f"{self._number(weight)}/{self._number(weight - weights[majority])}"
        return majority, f"{self.header.class_attribute.labels[majority]} ({counts})"

    def branches(self) -> Iterator[Branch]:
        return outline(self.tree, self.header.attributes, self._leaf, self._number)

    def size(self) -> ModelSize:
        return ModelSize(count_nodes(self.tree, self.header.attributes)[0], "leaves")

    def text(self) -> str:
        size = count_nodes(self.tree, self.header.attributes)[1]
        limit = f"\nMax depth of tree: {self.options.max_depth}" if self.options.max_depth else ""
        return f"\nRandomTree\n==========\n{outline_text(self.branches(), ' : ')}\n\nSize of the tree : {size}{limit}"
