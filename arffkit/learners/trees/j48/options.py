"""What J48 and PART share as C4.5 learners: their options, the text of a leaf, and their vote in boosting."""

from dataclasses import dataclass

import numpy as np

from arffkit.arithmetic.generator import JavaRandom
from arffkit.arithmetic.numbers import decimal_text, hundredths_text, java_text
from arffkit.arithmetic.tolerance import EPSILON
from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.folds import Fold, block_fold, stratified
from arffkit.errors import OptionError
from arffkit.learners.base import Learner
from arffkit.learners.trees.engine.columns import Columns
from arffkit.learners.trees.engine.held_out import check_folds
from arffkit.learners.trees.j48.candidates import J48Settings
from arffkit.saving.records import Floats, Indices
from arffkit.schemes.options import Option, When, option, switch
from arffkit.schemes.values import Real, Whole

WITH_HELD_OUT_ROWS = When("reduced_error_pruning", (True,))
#: At most one of these options may be changed.
_WAYS_OF_PRUNING = ("confidence", "reduced_error_pruning", "unpruned")
_LINE_ORDER = ("-O", "-U", "-S", "-R", "-B", "-A", "-J", "-doNotMakeSplitPointActualValue", "-N", "-Q", "-C", "-M")


@dataclass(frozen=True)
class C45Options(Learner):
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
    unpruned: bool = switch("-U", "Do not prune.")
    binary_splits: bool = switch("-B", "Test one label against the rest, not a branch for each.")
    mdl_correction: bool = switch("-J", "Charge a numeric test for the number of cuts tried.", default=True)
    actual_thresholds: bool = switch(
        "-doNotMakeSplitPointActualValue", "Move thresholds from midpoints to values in the data.", default=True
    )
    reduced_error_pruning: bool = switch(
        "-R", "Prune by the errors on held-out rows, not by confidence.", synonyms=("reducedErrorPruning",)
    )
    folds: int = option(
        "-N",
        3,
        Whole(least=2),
        "With -R, one of so many is held out.",
        synonyms=("numFolds",),
        needs=WITH_HELD_OUT_ROWS,
    )
    random_state: int = option(
        "-Q", 1, Whole(none=1), "With -R, the seed of the folds.", synonyms=("seed",), needs=WITH_HELD_OUT_ROWS
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        changed = [name for name in _WAYS_OF_PRUNING if self._is_changed(name)]
        if len(changed) > 1:
            first, second = (f"{name} ({self.option_named(name).flag})" for name in changed[:2])
            raise OptionError(
                f"{self.name}: {first} cannot be set with {second}, since they call for different ways of pruning. "
                "Leave out one or the other."
            )
        self._refuse_if_idle("folds")

    def _is_changed(self, name: str) -> bool:
        return getattr(self, name) != self.option_named(name).default

    def _refuse_if_idle(self, name: str) -> None:
        if self._is_changed(name) and not self.reduced_error_pruning:
            raise OptionError(
                f"{self.name}: {name} ({self.option_named(name).flag}) is for reduced-error pruning. "
                f"Leave it out, or use {control('--set', {'reduced_error_pruning': True})}."
            )

    @property
    def prunes_by_confidence(self) -> bool:
        return not (self.unpruned or self.reduced_error_pruning)

    def options_in_line(self) -> list[Option]:
        left_out = [option.name for option in self.idle_options() if not self._is_changed(option.name)]
        left_out += [] if self.prunes_by_confidence else ["confidence"]
        shown = (option for option in self.declared_options() if option.name not in left_out)
        return sorted(shown, key=lambda option: _LINE_ORDER.index(option.flag))

    def usual_grid(self) -> dict[str, tuple[object, ...]]:
        pruning = {"confidence": (0.01, 0.05, 0.1, 0.25, 0.5)} if self.prunes_by_confidence else {}
        return {**pruning, "min_leaf": (1, 2, 5, 10, 20)}

    def threshold_text(self, threshold: float) -> str:
        return java_text(threshold) if self.binary_splits else decimal_text(threshold, 6)

    def _settings(self, columns: Columns, copies: int = 0) -> J48Settings:
        """An input with very many labels does not count towards the average gain, unless all have so many.

        `copies` is the number of rows that were drawn, if copies of a row are merged into its weight.
        """
        many_valued = 0.3 * (copies or len(columns.classes)) - columns.inputs["labels"] < EPSILON
        averaged = ~many_valued | many_valued.all()
        return J48Settings(
            float(self.min_leaf), self.binary_splits, self.mdl_correction, self.actual_thresholds, averaged, copies > 0
        )

    def _divided(self, data: Dataset, shuffles_first: bool) -> Fold:
        """The rows to grow on, and those held out for pruning."""
        rows, random = np.flatnonzero(data.has_class), JavaRandom(self.random_state)
        if not self.reduced_error_pruning:
            return Fold(rows, rows[:0])
        check_folds(data, self.folds, self.name)
        rows = stratified(random.shuffled(rows) if shuffles_first else rows, data.classes, self.folds)
        return block_fold(rows, self.folds, self.folds - 1, random)


def leaf_text(label: str, weight: float, errors: float) -> str:
    return f"{label} ({hundredths_text(weight)}{f'/{hundredths_text(errors)}' if errors > EPSILON else ''})"


def leading_classes(shares: Floats) -> Indices:
    """Each row's most probable class, where a later class must lead by more than a millionth."""
    leaders, bars = np.zeros(len(shares), np.intp), shares[:, 0].copy()
    for label in range(1, shares.shape[1]):
        leads = shares[:, label] - bars > EPSILON
        leaders[leads], bars[leads] = label, shares[leads, label]
    return leaders
