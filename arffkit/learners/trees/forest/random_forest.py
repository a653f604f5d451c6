"""RandomForest: its options, bagging its trees, and the fitted forest."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple, TypeVar

import numpy as np

from arffkit.arithmetic.generator import JavaRandom
from arffkit.arithmetic.numbers import aligned_text
from arffkit.arithmetic.quicksort import weka_argsort
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.learners.bags import MOST_BAGS, Bags, OutOfBag, bagging_text, mean_answers, vote_shares
from arffkit.learners.base import labelled_rows
from arffkit.learners.cache import FitCache
from arffkit.learners.model import Model, ModelSize, RegressionModel
from arffkit.learners.rules.zero_r import fit_zero_r
from arffkit.learners.trees.engine.fitted_trees import FittedTrees
from arffkit.learners.trees.engine.predict import summed_probabilities
from arffkit.learners.trees.forest.growing import Grower, GrownTrees, Sample
from arffkit.learners.trees.forest.random_tree import (
    RandomTree,
    RandomTreeOptions,
    random_tree_text,
    regression_tree_text,
)
from arffkit.learners.trees.forest.regression_growing import RegressionGrower
from arffkit.learners.trees.regression.tree import RegressionTree
from arffkit.learners.trees.tree_model import TreeModel
from arffkit.runtime.compiler import workload
from arffkit.runtime.threads import map_threads
from arffkit.saving.records import Floats, Indices, require, require_finite, require_shape
from arffkit.schemes.options import Option, option, switch
from arffkit.schemes.values import Whole
from arffkit.scoring.summary import RegressionSummary, Summary

T = TypeVar("T")

#: Small trees go to the threads in batches of about so many rows, since a hand-over costs as much as such a tree.
_BATCH_ROWS = 20_000
#: Bags are kept for the next fit if the rows times the trees are at most so many, which take about 5 MB.
_MOST_KEPT_ROWS = 300_000


@dataclass(frozen=True)
class RandomForest(RandomTreeOptions):
    """Random trees, each grown on its own sample of the rows, whose answers are averaged."""

    weka_class = "weka.classifiers.trees.RandomForest"
    unsupported_flags = (
        *RandomTreeOptions.unsupported_flags,
        ("-store-out-of-bag-predictions", "stored out-of-bag predictions"),
        ("-output-out-of-bag-complexity-statistics", "entropy statistics"),
    )

    bag_percent: int = option("-P", 100, Whole(1, 100), "The size of each tree's sample, in percent of the rows.")
    oob_score: bool = switch("-O", "Score each training row with the trees that did not see it.")
    print_trees: bool = switch("-print", "Put every tree in the model's text.")
    importance: bool = switch("-attribute-importance", "Put the attributes' importance in the model's text.")
    n_estimators: int = option(
        "-I",
        100,
        Whole(1, MOST_BAGS),
        "The number of trees.",
        synonyms=("numIterations",),
        stops=(1, 2, 3, 5, 10, 20, 50, 100, 200),
    )
    slots: int = option(
        "-num-slots", 1, Whole(least=0), "Weka's number of threads. It has no effect here.", in_estimator=False
    )

    def options_in_line(self) -> tuple[Option, ...]:
        options, inherited = self.declared_options(), len(RandomTreeOptions.declared_options())
        return options[inherited:] + options[:inherited]

    def usual_grid(self) -> dict[str, tuple[object, ...]]:
        return {"n_estimators": (1, 3, 10, 30, 100), "max_features": (1, 2, 4, 8)}

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        labelled_rows(data)
        if not data.inputs:
            return fit_zero_r(self, data)
        grower = self._grower(data, cache, in_forest=True)
        try:
            with workload(self.n_estimators):
                return self._grow_forest(data, grower)
        except MemoryError:
            raise DataError(
                f"{data.title}: {self.n_estimators:,} trees on {len(data):,} rows do not fit in memory. "
                "Lower n_estimators (-I), or make smaller trees with max_depth (-depth) or min_leaf (-M)."
            ) from None

    def _grow_forest(self, data: Dataset, grower: Grower | RegressionGrower) -> Model:
        trees, gains, uses = [], np.zeros(len(data.inputs)), np.zeros(len(data.inputs), np.intp)
        sizes: list[int] = []
        out_of_bag = OutOfBag(data) if self.oob_score else None
        for grown, counts in self._bagged_trees(data, grower):
            trees.append(grown.nodes)
            sizes += grown.sizes
            gains = np.vstack([gains, grown.gains]).cumsum(axis=0)[-1]  # It adds tree by tree, as Weka does.
            uses += grown.uses.sum(axis=0)
            if out_of_bag:
                unseen = np.flatnonzero(counts == 0)
                out_of_bag.add(self._answers(grown.nodes, data.take(unseen)), unseen)
        figures = gains / np.maximum(uses, 1), uses, out_of_bag.summary() if out_of_bag else None
        if isinstance(grower, RegressionGrower):
            warnings = self._regression_warnings(data, trees)
            return RegressionForestModel(self, grower.header, tuple(trees), *figures, warnings=warnings)
        header = data.header()
        return ForestModel(self, header, FittedTrees.joined(header, trees, sizes), *figures)

    def _answers(self, tree: Any, data: Dataset) -> Floats:
        """A grown tree's probabilities or numbers."""
        if not data.class_attribute.is_nominal:
            return tree.predict(data, self.leaf_rule.uses_parent)
        return summed_probabilities(FittedTrees.joined(data.header(), [tree]), self.leaf_rule, data)

    def _bagged_trees(self, data: Dataset, grower: Grower | RegressionGrower) -> Iterator[tuple[GrownTrees, Indices]]:
        """The trees in order, in groups, each with the number of times that each row was drawn for its first tree.

        Only classification trees that need no out-of-bag score grow in groups of more than one.
        """
        bags, random = Bags(data, self.bag_percent, self.random_state), JavaRandom(self.random_state)
        seeds = [random.next_int() for _ in range(self.n_estimators)]

        is_even = len(data) * len(seeds) <= _MOST_KEPT_ROWS and (data.weights == 1).all() and data.has_class.all()
        kept = _even_bags(len(data), self.bag_percent, self.random_state) if is_even else None

        def draw(numbers: Sequence[int]) -> list[_Bag]:
            all_counts = np.array([*map(bags.counts, bags.draw(numbers))])
            all_rows = (taken.nonzero()[0] for taken in (all_counts > 0) & data.has_class)
            return [_Bag(rows, counts[rows], counts) for rows, counts in zip(all_rows, all_counts, strict=True)]

        def grow(numbers: Sequence[int]) -> tuple[GrownTrees, Indices]:
            drawn = draw(numbers) if kept is None else kept.get(numbers) or kept.setdefault(numbers, draw(numbers))
            samples = (Sample(bag.rows, bag.weights, seeds[n]) for bag, n in zip(drawn, numbers, strict=True))
            return grower.grow(*samples), drawn[0].counts

        if isinstance(grower, RegressionGrower) or self.oob_score:
            return _map_trees(lambda number: grow((number,)), range(len(seeds)), len(data), "Growing trees")
        return map_threads(grow, _batches(range(len(seeds)), len(data)), "Growing trees")


class _Bag(NamedTuple):
    #: The rows with a class that were drawn, and how often each was.
    rows: Indices
    weights: Indices
    #: How often each of all the rows was drawn.
    counts: Indices


@lru_cache(maxsize=2)
def _even_bags(rows: int, percent: int, seed: int) -> dict[Sequence[int], list[_Bag]]:
    """The bags drawn so far, by their numbers, from so many labelled rows of weight 1.

    They depend on nothing else, so the folds of a cross-validation, which have at most two sizes, share them.
    """
    return {}


def _map_trees(function: Callable[[Any], T], trees: Sequence[Any], rows: int, label: str) -> Iterator[T]:
    """The function's result for each tree in order, worked out on threads."""
    return chain.from_iterable(map_threads(lambda batch: [*map(function, batch)], _batches(trees, rows), label))


def _batches(trees: Sequence[T], rows: int) -> list[Sequence[T]]:
    step = max(1, _BATCH_ROWS // max(rows, 1))
    return [trees[first : first + step] for first in range(0, len(trees), step)]


class _Forest:
    """The text of a forest, whatever its class."""

    options: RandomForest
    header: Dataset
    importances: Floats
    uses: Indices
    out_of_bag: Any

    def _text(self, count: int, tree_texts: Iterable[str]) -> str:
        text = bagging_text(count, self._base_line(), tree_texts if self.options.print_trees else None, self.out_of_bag)
        return f"RandomForest\n\n{text}{self._importance_text() if self.options.importance else ''}"

    def _base_line(self) -> str:
        tree = RandomTree(**{item.name: getattr(self.options, item.name) for item in RandomTree.declared_options()})
        scheme, flag, decimals = tree.scheme.partition(" -num-decimal-places")
        return f"{scheme} -do-not-check-capabilities{flag}{decimals}"

    def _importance_text(self) -> str:
        header, decimals = self.header, self.options.decimals
        importances, uses = (np.insert(figures, header.class_column, 0) for figures in (self.importances, self.uses))
        lines = (
            f"{aligned_text(importances[index], 10, decimals)} ({uses[index]:6})  {header.attributes[index].name}\n"
            for index in weka_argsort(importances)[::-1]
            if index != header.class_column
        )
        title = "Attribute importance based on average impurity decrease (and number of nodes using that attribute)"
        return f"\n\n{title}\n\n{''.join(lines)}"

    def _validate_importances(self) -> None:
        require_finite(self.importances, (len(self.header.inputs),), "importances")
        require_shape(self.uses, self.importances.shape, "counts of tests")


@dataclass(frozen=True, eq=False, repr=False)
class ForestModel(_Forest, TreeModel):
    options: RandomForest
    #: [input]: the mean gain of its tests, and their number.
    importances: Floats
    uses: Indices
    #: The out-of-bag estimate, if it was asked for.
    out_of_bag: Summary | None

    def _probabilities(self, data: Dataset) -> Floats:
        return vote_shares(summed_probabilities(self.trees, self.options.leaf_rule, data))

    def text(self) -> str:
        count = len(self.trees.sizes)
        return self._text(count, (random_tree_text(self.options, self.trees, number) for number in range(count)))

    def validate(self) -> None:
        super().validate()
        self._validate_importances()


@dataclass(frozen=True, eq=False, repr=False)
class RegressionForestModel(_Forest, RegressionModel):
    options: RandomForest
    trees: tuple[RegressionTree, ...]
    importances: Floats
    uses: Indices
    out_of_bag: RegressionSummary | None

    def _predictions(self, data: Dataset) -> Floats:
        uses_parent = self.options.leaf_rule.uses_parent
        with workload(len(self.trees)):
            answers = _map_trees(lambda tree: tree.predict(data, uses_parent), self.trees, len(data), "Predicting")
            return mean_answers(answers, len(data))

    def size(self) -> ModelSize:
        return ModelSize(sum(tree.count_leaves() for tree in self.trees), "leaves")

    def text(self) -> str:
        return self._text(len(self.trees), (regression_tree_text(self.options, tree) for tree in self.trees))

    def validate(self) -> None:
        super().validate()
        require(all(tree.header is self.header for tree in self.trees), "a tree has another header than its model")
        self._validate_importances()
