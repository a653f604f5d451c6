"""J48's options, and its fitted tree."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from arffkit.arithmetic.tolerance import record_winner
from arffkit.dataset.dataset import Dataset
from arffkit.errors import OptionError
from arffkit.learners.cache import FitCache
from arffkit.learners.model import Branch, Model
from arffkit.learners.trees.engine.arrays import total
from arffkit.learners.trees.engine.fitted_trees import FittedTrees
from arffkit.learners.trees.engine.outline import outline, outline_text
from arffkit.learners.trees.engine.predict import LeafRule, summed_probabilities
from arffkit.learners.trees.j48.options import WITH_HELD_OUT_ROWS, C45Options, leading_classes, leaf_text
from arffkit.learners.trees.tree_model import TreeModel
from arffkit.saving.records import Floats, Indices
from arffkit.schemes.options import option, switch
from arffkit.schemes.values import Whole

_IDLE_SEED = (
    "J48: random_state (-Q) does not change which rows are held out, since Weka's J48 does not shuffle them first. "
    "To get another tree, put the training rows in another order."
)


@dataclass(frozen=True)
class J48(C45Options):
    """The C4.5 decision tree: gain ratio, a branch for each label, and pessimistic pruning."""

    weka_class = "weka.classifiers.trees.J48"
    inert_flags = (("-L", 0),)

    random_state: int = option(
        "-Q",
        1,
        Whole(none=1),
        "With -R, a seed that changes only the order of sums.",
        synonyms=("seed",),
        needs=WITH_HELD_OUT_ROWS,
        in_estimator=False,
    )
    collapse: bool = switch("-O", "Drop subtrees that do not lower the training error.", default=True)
    subtree_raising: bool = switch("-S", "Let pruning replace a node by its largest branch.", default=True)
    laplace: bool = switch("-A", "Smooth the probabilities by adding 1 to each class.")

    def __post_init__(self) -> None:
        super().__post_init__()
        self._refuse_if_idle("random_state")
        if self.unpruned and not self.subtree_raising:
            raise OptionError(
                "J48: subtree_raising (-S) steers pruning, so it cannot be set with unpruned (-U). "
                "Leave out one or the other."
            )

    def fit_drawn(self, data: Dataset, rows: Indices, cache: FitCache) -> Model:
        """Where that gives the same tree, all draws share the data's columns, and copies of a row become its weight.

        A missing value shares a row out in fractions, whose sums would round otherwise.
        """
        from arffkit.learners.trees.engine.ranking import shared_columns

        if self.reduced_error_pruning or not shared_columns(data, cache).complete:
            return super().fit_drawn(data, rows, cache)
        return self._fit(data, cache, rows)

    def cache_for_inputs(self, data: Dataset, cache: FitCache, places: Indices) -> FitCache:
        from arffkit.learners.trees.engine.ranking import narrowed_cache

        return narrowed_cache(data, cache, places)

    def _fit(self, data: Dataset, cache: FitCache, drawn: Indices | None = None) -> Model:
        from arffkit.learners.trees.engine.ranking import shared_columns
        from arffkit.learners.trees.j48.building import CuttingBack, build_tree

        rows, columns, header = self._divided(data, shuffles_first=False), shared_columns(data, cache), data.header()
        if drawn is not None:
            rows = rows._replace(train=rows.train[np.bincount(drawn, minlength=len(data))[rows.train] > 0])
        settings = self._settings(columns, 0 if drawn is None else len(drawn))
        cutting = CuttingBack(self.collapse, self.unpruned, self.confidence, self.subtree_raising)
        tree = build_tree(data, columns, rows, settings, cutting, drawn)
        warnings = (_IDLE_SEED,) if self.reduced_error_pruning and self.random_state != J48.random_state else ()
        return J48Model(self, header, FittedTrees.joined(header, [tree]), warnings=warnings)


@dataclass(frozen=True, eq=False, repr=False)
class J48Model(TreeModel):
    options: J48

    def _probabilities(self, data: Dataset) -> Floats:
        return summed_probabilities(self.trees, LeafRule(float(self.options.laplace), shares_first=True), data)

    def vote(self, data: Any) -> Indices:
        """The probabilities are not smoothed, and a class must lead by more than a millionth."""
        return leading_classes(summed_probabilities(self.trees, LeafRule(shares_first=True), self.matched(data)))

    def _leaf(self, weights: list[float] | None, parent: list[float]) -> tuple[int, str]:
        majority = record_winner(weights or parent, 0.0)
        weight = total(weights) if weights else 0.0
        return majority, leaf_text(self.labels[majority], weight, weight - weights[majority] if weights else 0.0)

    def branches(self) -> Iterator[Branch]:
        return outline(self.trees, self._leaf, self.options.threshold_text)

    def text(self) -> str:
        leaves, size = self.trees.count_nodes()
        return (
            f"J48 {'unpruned' if self.options.unpruned else 'pruned'} tree\n{'-' * 18}\n"
            f"{outline_text(self.branches(), ': ')}\n\nNumber of Leaves  : \t{leaves}\n\nSize of the tree : \t{size}\n"
        )
