"""RandomTree's options, which RandomForest shares, and its fitted tree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Self

import numpy as np

from arffkit.arithmetic.numbers import decimal_text
from arffkit.dataset.columns import columns_of
from arffkit.dataset.dataset import Dataset
from arffkit.learners.base import Learner, labelled_rows
from arffkit.learners.cache import FitCache
from arffkit.learners.model import Branch, Model, ModelSize, RegressionModel
from arffkit.learners.rules.zero_r import fit_zero_r
from arffkit.learners.trees.engine.arrays import total
from arffkit.learners.trees.engine.fitted_trees import FittedTrees
from arffkit.learners.trees.engine.outline import outline, outline_text
from arffkit.learners.trees.engine.predict import LeafRule, summed_probabilities
from arffkit.learners.trees.engine.ranking import shared_columns
from arffkit.learners.trees.forest.choosing import RandomTreeSettings
from arffkit.learners.trees.forest.growing import Grower, Sample, inputs_per_node
from arffkit.learners.trees.forest.regression_growing import RegressionGrower
from arffkit.learners.trees.regression.tree import RegressionTree, scale_warnings
from arffkit.learners.trees.tree_model import TreeModel
from arffkit.saving.records import Floats, require
from arffkit.schemes.capabilities import Capabilities
from arffkit.schemes.options import option, seed, switch
from arffkit.schemes.values import Real, Whole


@dataclass(frozen=True)
class RandomTreeOptions(Learner):
    capabilities = Capabilities(classes=("nominal", "numeric"), takes_seed=True)
    unsupported_flags: ClassVar[Sequence[tuple[str, str]]] = (("-N", "backfitting"),)

    max_features: int = option(
        "-K",
        0,
        Whole(least=0, no_floats=True),
        "Attributes drawn at each node; 0 is log2(inputs) + 1.",
        synonyms=("numFeatures", "KValue"),
    )
    min_leaf: float = option(
        "-M",
        1.0,
        Real(least=0),
        "A node with less than twice this weight is not split.",
        synonyms=("minNum", "minNumObj"),
        stops=(1, 2, 3, 5, 10, 20, 50),
    )
    min_variance: float = option(
        "-V",
        0.001,
        Real(least=0),
        "For a numeric class: a node with less than this share of the class's variance is not split.",
        synonyms=("minVarianceProp",),
        for_class="numeric",
    )
    random_state: int = seed()
    max_depth: int = option(
        "-depth",
        0,
        Whole(least=0, none=0),
        "The depth limit; 0 is none.",
        always=False,
        synonyms=("maxDepth",),
        stops=tuple(range(1, 13)),
    )
    allow_unclassified: bool = switch("-U", "Give no answer where no training row took the branch.")
    break_ties_randomly: bool = switch("-B", "Of attributes with equal gain, take the first drawn.")
    decimals: int = option("-num-decimal-places", 2, Whole(0, 20), "Decimals in the model's text.", always=False)

    @property
    def leaf_rule(self) -> LeafRule:
        return LeafRule(uses_parent=not self.allow_unclassified)

    def _grower(self, data: Dataset, cache: FitCache, in_forest: bool) -> Grower | RegressionGrower:
        max_features, columns = inputs_per_node(self.max_features, len(data.inputs)), shared_columns(data, cache)
        settings = RandomTreeSettings(max_features, self.min_leaf, self.max_depth, self.break_ties_randomly)
        if data.class_attribute.is_nominal:
            return Grower(settings, data, columns, in_forest)
        return RegressionGrower(settings, self.min_variance, data, columns)

    def _regression_warnings(self, data: Dataset, trees: Sequence[RegressionTree]) -> tuple[str, ...]:
        warnings = scale_warnings(self.name, data, max(trees, key=lambda tree: tree.variances[0]))
        nominal = columns_of(data.labelled(), (index for index in data.inputs if data.attributes[index].is_nominal))
        if not any(np.isnan(column.values).any() for column in nominal):
            return warnings
        return (
            *warnings,
            f"{self.name}: some nominal inputs have missing values, so the figures can differ from Weka's, "
            "which then counts some rows twice.",
        )


@dataclass(frozen=True)
class RandomTree(RandomTreeOptions):
    """One unpruned tree that looks at a few random attributes at each node."""

    weka_class = "weka.classifiers.trees.RandomTree"

    def usual_grid(self) -> dict[str, tuple[object, ...]]:
        return {"max_depth": (1, 2, 3, 5, 10, 0), "max_features": (1, 2, 4, 8)}

    def as_trained(self, header: Dataset) -> Self:
        return self.with_settings({"max_features": inputs_per_node(self.max_features, len(header.inputs))})

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        rows, header = labelled_rows(data), data.header()
        if not data.inputs:
            return fit_zero_r(self, data)
        grown = self._grower(data, cache, in_forest=False).grow(Sample(rows, data.weights[rows], self.random_state))
        if not data.class_attribute.is_nominal:
            warnings = self._regression_warnings(data, [grown.nodes])
            return RegressionRandomTreeModel(self, grown.nodes.header, grown.nodes, warnings=warnings)
        return RandomTreeModel(self, header, FittedTrees.joined(header, [grown.nodes]))


@dataclass(frozen=True, eq=False, repr=False)
class RandomTreeModel(TreeModel):
    options: RandomTree

    def _probabilities(self, data: Dataset) -> Floats:
        return summed_probabilities(self.trees, self.options.leaf_rule, data)

    def branches(self) -> Iterator[Branch]:
        return _branches(self.options, self.trees, 0)

    def text(self) -> str:
        return random_tree_text(self.options, self.trees, 0)


@dataclass(frozen=True, eq=False, repr=False)
class RegressionRandomTreeModel(RegressionModel):
    options: RandomTree
    tree: RegressionTree

    def _predictions(self, data: Dataset) -> Floats:
        return self.tree.predict(data, self.options.leaf_rule.uses_parent)

    def size(self) -> ModelSize:
        return ModelSize(self.tree.count_leaves(), "leaves")

    def branches(self) -> Iterator[Branch]:
        return _regression_branches(self.options, self.tree)

    def text(self) -> str:
        return regression_tree_text(self.options, self.tree)

    def validate(self) -> None:
        super().validate()
        require(self.tree.header is self.header, "the tree has another header than its model")


def random_tree_text(options: RandomTreeOptions, trees: FittedTrees, number: int) -> str:
    return _text(options, _branches(options, trees, number), trees.count_nodes(number)[1])


def regression_tree_text(options: RandomTreeOptions, tree: RegressionTree) -> str:
    return _text(options, _regression_branches(options, tree), len(tree.means))


def _text(options: RandomTreeOptions, branches: Iterator[Branch], size: int) -> str:
    body = outline_text(branches, " : ")
    limit = f"\nMax depth of tree: {options.max_depth}" if options.max_depth else ""
    return f"\nRandomTree\n==========\n{body}\n\nSize of the tree : {size}{limit}"


def _branches(options: RandomTreeOptions, trees: FittedTrees, number: int) -> Iterator[Branch]:
    write_number, labels = partial(decimal_text, decimals=options.decimals), trees.header.class_attribute.labels

    def write_leaf(weights: list[float] | None, _parent: list[float]) -> tuple[int, str]:
        weights = weights or [0.0]
        majority, weight = weights.index(max(weights)), total(weights)
        return majority, f"{labels[majority]} ({write_number(weight)}/{write_number(weight - weights[majority])})"

    return outline(trees, write_leaf, write_number, number)


def _regression_branches(options: RandomTreeOptions, tree: RegressionTree) -> Iterator[Branch]:
    write_number = partial(decimal_text, decimals=options.decimals)

    def write_leaf(leaf: int, _parent: int) -> str:
        mean = 0.0 if np.isnan(tree.means[leaf]) else tree.means[leaf]
        return f"{write_number(mean)} ({write_number(tree.weights[leaf])}/{write_number(tree.variances[leaf])})"

    return tree.outline(write_leaf, write_number)
