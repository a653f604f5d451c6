"""REPTree's options, and its fitted trees."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from arffkit.arithmetic.generator import JavaRandom
from arffkit.arithmetic.numbers import decimal_text
from arffkit.controls import control
from arffkit.dataset.dataset import MOST_EXPANDED_CELLS, Dataset
from arffkit.dataset.folds import Fold, block_fold, stratified
from arffkit.errors import DataError
from arffkit.learners.base import Learner, labelled_rows
from arffkit.learners.cache import FitCache
from arffkit.learners.model import Branch, Model, ModelSize, RegressionModel
from arffkit.learners.rules.zero_r import fit_zero_r
from arffkit.learners.trees.engine.held_out import check_folds
from arffkit.learners.trees.engine.outline import outline_nodes, outline_text
from arffkit.learners.trees.engine.predict import LeafRule, summed_probabilities
from arffkit.learners.trees.engine.ranking import shared_columns
from arffkit.learners.trees.regression.tree import RegressionTree, scale_warnings
from arffkit.learners.trees.reptree.building import build_class_tree, build_numeric_tree, likeliest
from arffkit.learners.trees.reptree.growing import Limits
from arffkit.learners.trees.tree_model import TreeModel
from arffkit.saving.records import Floats, require, require_shape
from arffkit.schemes.capabilities import Capabilities
from arffkit.schemes.options import option, seed, switch
from arffkit.schemes.values import Real, Whole


@dataclass(frozen=True)
class REPTree(Learner):
    """A quick tree, grown by information gain or variance, and pruned by its errors on held-out rows."""

    weka_class = "weka.classifiers.trees.REPTree"
    capabilities = Capabilities(classes=("nominal", "numeric"), takes_seed=True)
    zero_r_heading = "No attributes other than class. Using ZeroR.\n\n"

    min_leaf: int = option(
        "-M",
        2,
        Whole(least=0),
        "The least weight in two branches of a test.",
        synonyms=("minNum", "minNumObj"),
        stops=(1, 2, 3, 5, 10, 20, 50),
    )
    min_variance: float = option(
        "-V",
        0.001,
        Real(least=0),
        "For a numeric class: a node with less than this share of the root's variance is not split.",
        synonyms=("minVarianceProp",),
    )
    folds: int = option("-N", 3, Whole(least=2), "One of so many is held out for pruning.", synonyms=("numFolds",))
    random_state: int = seed()
    max_depth: int = option(
        "-L", -1, Whole(none=-1), "The depth limit; -1 is none.", synonyms=("maxDepth",), stops=tuple(range(1, 13))
    )
    unpruned: bool = switch("-P", "Do not prune, and grow on all the rows.", synonyms=("noPruning",))
    initial_count: float = option(
        "-I",
        0.0,
        Real(least=0, most=1e50),
        "Smooth the probabilities by adding this to each class.",
        synonyms=("initialCount",),
    )
    spread_initial_count: bool = switch("-R", "Divide that count among the classes.", synonyms=("spreadInitialCount",))
    decimals: int = option("-num-decimal-places", 2, Whole(0, 20), "Decimals in the model's text.", always=False)

    def usual_grid(self) -> dict[str, tuple[object, ...]]:
        return {"max_depth": (1, 2, 3, 5, 10, -1), "min_leaf": (1, 2, 5, 10, 20)}

    def number_text(self, number: float) -> str:
        return decimal_text(number, self.decimals)

    def check(self, data: Dataset) -> None:
        super().check(data)
        if len(data) * len(data.attributes) > MOST_EXPANDED_CELLS:
            raise DataError(
                f"{data.title}: {len(data):,} rows of {len(data.attributes):,} attributes are too many for REPTree, "
                f"which lists every row for each of them (the limit is {MOST_EXPANDED_CELLS:,} cells). "
                f"Use J48 or RandomTree, which keep sparse data sparse, or leave some out with {control('--ignore')}."
            )

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        if not data.inputs:
            return fit_zero_r(self, data)
        rows, columns = self._divided(data), shared_columns(data, cache)
        limits = Limits(float(self.min_leaf), self.max_depth)
        if data.class_attribute.is_nominal:
            smoothing = self.initial_count / (columns.class_count if self.spread_initial_count else 1)
            trees, counts = build_class_tree(data, columns, rows, limits, smoothing)
            return REPTreeModel(self, trees.header, trees, counts)
        tree, held_out = build_numeric_tree(data, columns, rows, limits, self.min_variance)
        return REPTreeRegressionModel(self, tree.header, tree, held_out, warnings=scale_warnings("REPTree", data, tree))

    def _divided(self, data: Dataset) -> Fold:
        """The rows to grow on, and those held out for pruning."""
        random = JavaRandom(self.random_state)
        rows = random.shuffled(labelled_rows(data))
        if data.class_attribute.is_nominal:
            rows = stratified(rows, data.classes, self.folds)
        if self.unpruned:
            return Fold(rows, rows[:0])
        check_folds(data, self.folds, self.name)
        return block_fold(rows, self.folds, 0, random)


def _leaf_text(options: REPTree, answer: str, figures: Sequence[float]) -> str:
    return "{} ({}/{}) [{}/{}]".format(answer, *map(options.number_text, figures))


def _tree_text(branches: Iterator[Branch]) -> str:
    nodes = list(branches)
    return f"\nREPTree\n{'=' * 12}\n{outline_text(nodes, ' : ')}\n\nSize of the tree : {len(nodes)}"


@dataclass(frozen=True, eq=False, repr=False)
class REPTreeModel(TreeModel):
    """Its tree holds the class weights of the growing and the held-out rows together, with the initial count."""

    options: REPTree
    #: [node]: the weight and the errors of its growing rows, and then of its held-out rows.
    counts: Floats

    def _probabilities(self, data: Dataset) -> Floats:
        return summed_probabilities(self.trees, LeafRule(), data)

    def _leaf(self, node: int | None, parent: int) -> tuple[int, str]:
        weights = np.array([self.trees.weights_of(parent if node is None else node)])
        label = int(likeliest(weights)[0])
        return label, _leaf_text(self.options, self.labels[label], [0.0] * 4 if node is None else self.counts[node])

    def branches(self) -> Iterator[Branch]:
        return outline_nodes(self.trees, self._leaf, self.options.number_text)

    def text(self) -> str:
        return _tree_text(self.branches())

    def validate(self) -> None:
        super().validate()
        require_shape(self.counts, (len(self.trees.kinds), 4), "counts")


@dataclass(frozen=True, eq=False, repr=False)
class REPTreeRegressionModel(RegressionModel):
    """Its tree's means are those of the growing and the held-out rows together, and its other figures of the former."""

    options: REPTree
    tree: RegressionTree
    #: [node]: the weight of its held-out rows, and their mean squared error before they were added to the mean.
    held_out: Floats

    def size(self) -> ModelSize:
        return ModelSize(self.tree.count_leaves(), "leaves")

    def _predictions(self, data: Dataset) -> Floats:
        return self.tree.predict(data)

    def _leaf(self, node: int, parent: int) -> str:
        tree = self.tree
        mean = self.options.number_text(tree.means[parent if np.isnan(tree.means[node]) else node])
        return _leaf_text(self.options, mean, [tree.weights[node], tree.variances[node], *self.held_out[node]])

    def branches(self) -> Iterator[Branch]:
        return self.tree.outline(self._leaf, self.options.number_text)

    def text(self) -> str:
        return _tree_text(self.branches())

    def validate(self) -> None:
        super().validate()
        require(self.tree.header is self.header, "the tree has another header than its model")
        require_shape(self.held_out, (len(self.tree.means), 2), "held-out figures")
