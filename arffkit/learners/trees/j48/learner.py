"""J48's options, and its fitted tree."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from arffkit.arithmetic.numbers import decimal_text, hundredths_text, java_text
from arffkit.arithmetic.tolerance import EPSILON, record_winner
from arffkit.dataset.dataset import Dataset
from arffkit.errors import OptionError
from arffkit.learners.base import Learner
from arffkit.learners.cache import FitCache
from arffkit.learners.model import Branch, Model
from arffkit.learners.trees.engine.arrays import total
from arffkit.learners.trees.engine.fitted_trees import FittedTrees
from arffkit.learners.trees.engine.outline import outline, outline_text
from arffkit.learners.trees.engine.predict import LeafRule, summed_probabilities
from arffkit.learners.trees.tree_model import TreeModel
from arffkit.saving.records import Floats, Indices
from arffkit.schemes.options import Option, option, switch
from arffkit.schemes.values import Real, Whole


@dataclass(frozen=True)
class J48(Learner):
    """The C4.5 decision tree: gain ratio, a branch for each label, and pessimistic pruning."""

    weka_class = "weka.classifiers.trees.J48"
    inert_flags = (("-L", 0),)
    unsupported_flags = (
        ("-R", "reduced-error pruning"),
        ("-N", "folds for reduced-error pruning"),
        ("-Q", "seed for reduced-error pruning"),
    )

    collapse: bool = switch("-O", "Drop subtrees that do not lower the training error.", default=True)
    unpruned: bool = switch("-U", "Do not prune.")
    subtree_raising: bool = switch("-S", "Let pruning replace a node by its largest branch.", default=True)
    binary_splits: bool = switch("-B", "Test one label against the rest, not a branch for each.")
    laplace: bool = switch("-A", "Smooth the probabilities by adding 1 to each class.")
    mdl_correction: bool = switch("-J", "Charge a numeric test for the number of cuts tried.", default=True)
    actual_thresholds: bool = switch(
        "-doNotMakeSplitPointActualValue", "Move thresholds from midpoints to values in the data.", default=True
    )
    confidence: float = option(
        "-C",
        0.25,
        Real(above=0, below=1, single=True),
        "Lower values prune more.",
        synonyms=("confidenceFactor",),
        stops=(0.001, 0.01, 0.05, 0.1, 0.25, 0.5),
    )
    min_leaf: int = option(
        "-M",
        2,
        Whole(least=1),
        "The least weight in two branches of a test.",
        synonyms=("minNumObj",),
        stops=(1, 2, 3, 5, 10, 20, 50),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.unpruned and (self.confidence != J48.confidence or not self.subtree_raising):
            raise OptionError(
                "J48: confidence (-C) and subtree_raising (-S) steer pruning, so they cannot be set "
                "with unpruned (-U). Leave out one or the other."
            )

    def options_in_line(self) -> list[Option]:
        return [option for option in self.declared_options() if not (self.unpruned and option.name == "confidence")]

    def usual_grid(self) -> dict[str, tuple[object, ...]]:
        pruning = {} if self.unpruned else {"confidence": (0.01, 0.05, 0.1, 0.25, 0.5)}
        return {**pruning, "min_leaf": (1, 2, 5, 10, 20)}

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        from arffkit.learners.trees.engine.ranking import shared_columns
        from arffkit.learners.trees.j48.building import CuttingBack, averaged_inputs, build_tree
        from arffkit.learners.trees.j48.candidates import J48Settings

        columns, header = shared_columns(data, cache), data.header()
        averaged = averaged_inputs(data, columns)
        settings = J48Settings(
            float(self.min_leaf), self.binary_splits, self.mdl_correction, self.actual_thresholds, averaged
        )
        cutting = CuttingBack(self.collapse, self.unpruned, self.confidence, self.subtree_raising)
        return J48Model(self, header, FittedTrees.joined(header, [build_tree(data, columns, settings, cutting)]))


@dataclass(frozen=True, eq=False, repr=False)
class J48Model(TreeModel):
    options: J48

    def _probabilities(self, data: Dataset) -> Floats:
        return summed_probabilities(self.trees, LeafRule(float(self.options.laplace), shares_first=True), data)

    def vote(self, data: Any) -> Indices:
        """The probabilities are not smoothed, and a class must lead by more than a millionth."""
        shares = summed_probabilities(self.trees, LeafRule(shares_first=True), self.matched(data))
        leaders, bars = np.zeros(len(shares), np.intp), shares[:, 0]
        for label in range(1, shares.shape[1]):
            leads = shares[:, label] - bars > EPSILON
            leaders[leads], bars[leads] = label, shares[leads, label]
        return leaders

    def _leaf(self, weights: list[float] | None, parent: list[float]) -> tuple[int, str]:
        majority = record_winner(weights or parent, 0.0)
        weight = total(weights) if weights else 0.0
        errors = weight - weights[majority] if weights else 0.0
        counts = hundredths_text(weight) + (f"/{hundredths_text(errors)}" if errors > EPSILON else "")
        return majority, f"{self.labels[majority]} ({counts})"

    def branches(self) -> Iterator[Branch]:
        write_number = java_text if self.options.binary_splits else partial(decimal_text, decimals=6)
        return outline(self.trees, self._leaf, write_number)

    def text(self) -> str:
        leaves, size = self.trees.count_nodes()
        return (
            f"J48 {'unpruned' if self.options.unpruned else 'pruned'} tree\n{'-' * 18}\n"
            f"{outline_text(self.branches(), ': ')}\n\nNumber of Leaves  : \t{leaves}\n\nSize of the tree : \t{size}\n"
        )
