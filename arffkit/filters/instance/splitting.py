"""Randomize, RemovePercentage and StratifiedRemoveFolds, with which Weka's users split a file."""

from dataclasses import dataclass, replace

import numpy as np

from arffkit.arithmetic.generator import JavaRandom
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.folds import fold_block, percentage_split, stratified
from arffkit.errors import DataError, OptionError, counted
from arffkit.filters.base import ANY_DATA, InstanceFilter
from arffkit.filters.mapping import NUMBERS
from arffkit.filters.ranges import invert_switch
from arffkit.schemes.options import option, seed
from arffkit.schemes.values import Real, Whole


@dataclass(frozen=True)
class Randomize(InstanceFilter):
    """Shuffles the rows."""

    weka_class = "weka.filters.unsupervised.instance.Randomize"
    capabilities = replace(ANY_DATA, takes_seed=True)

    random_state: int = seed(default=42)

    def _first_batch(self, data: Dataset) -> Dataset:
        return data.take(JavaRandom(self.random_state).shuffled(np.arange(len(data))))


@dataclass(frozen=True)
class RemovePercentage(InstanceFilter):
    """Removes the first so many percent of the rows."""

    weka_class = "weka.filters.unsupervised.instance.RemovePercentage"
    capabilities = replace(ANY_DATA, uses_weights=False)

    percentage: float = option("-P", 50.0, Real(least=0, most=100), "The percentage of rows to remove.")
    invert: bool = invert_switch("Keep those rows, and remove the others.")

    def _first_batch(self, data: Dataset) -> Dataset:
        first, rest = percentage_split(len(data), self.percentage, seed=0, preserve_order=True)
        return data.take(first if self.invert else rest)


@dataclass(frozen=True)
class StratifiedRemoveFolds(InstanceFilter):
    """Keeps one fold of a stratified cross-validation."""

    weka_class = "weka.filters.supervised.instance.StratifiedRemoveFolds"
    capabilities = replace(ANY_DATA, classes=("nominal", *NUMBERS), uses_weights=False)

    random_state: int = option(
        "-S", 0, Whole(none=0), "If above 0, the seed with which the rows are shuffled first.", synonyms=("seed",)
    )
    invert: bool = invert_switch("Keep the other folds, which are the training rows.")
    n_splits: int = option("-N", 10, Whole(2), "The number of folds.", synonyms=("numFolds",))
    fold: int = option("-F", 1, Whole(1), "The fold to keep.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.fold > self.n_splits:
            raise OptionError(
                f"{self.name}: there is no fold {self.fold} among {self.n_splits}. Lower -F, or raise -N."
            )

    def _first_batch(self, data: Dataset) -> Dataset:
        if len(data) < self.n_splits:
            raise DataError(
                f"{data.title}: {self.name} cannot make {self.n_splits} folds of {counted(len(data), 'row')}. Lower -N."
            )
        rows = np.arange(len(data))
        if self.random_state > 0:
            rows = JavaRandom(self.random_state).shuffled(rows)
        if data.class_attribute.is_nominal:
            rows = stratified(rows, data.classes, self.n_splits)
        block = fold_block(len(rows), self.n_splits, self.fold - 1)
        return data.take(np.delete(rows, block) if self.invert else rows[block])
