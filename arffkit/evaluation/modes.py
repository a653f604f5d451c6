"""The Explorer's four test modes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from arffkit.controls import control
from arffkit.dataset import folds
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.folds import Fold
from arffkit.errors import DataError, OptionError, counted
from arffkit.schemes.values import Real, Whole, checked

Kind = Literal["test set", "cross-validation", "percentage split", "training set"]


@dataclass(frozen=True)
class Mode:
    kind: Kind = "cross-validation"
    folds: int = 10
    percent: float = 66.0
    preserve_order: bool = False
    seed: int = 1

    @property
    def resamples(self) -> bool:
        """Whether the models tested are trained on only part of the training data."""
        return self.kind in ("cross-validation", "percentage split")

    @property
    def fold_count(self) -> int:
        return self.folds if self.kind == "cross-validation" else 1

    def check(self, data: Dataset) -> None:
        if self.kind == "cross-validation" and self.folds > len(data):
            cure = f"Use {control('--folds', len(data))} or fewer"
            if len(data) < 2:
                cure = f"Add rows, or use {control('--use-training-set')}"
            raise DataError(f"{data.title} has {counted(len(data), 'row')}, too few for {self.folds} folds. {cure}.")
        if self.kind == "percentage split" and not all(map(len, next(self.draw(data, data)))):
            raise DataError(
                f"{data.title}: {self.percent:g}% of {counted(len(data), 'row')} leaves none to train or none to "
                f"test on. Choose a value nearer to 50 for {control('--percentage-split')}."
            )

    def draw(self, train: Dataset, test: Dataset) -> Iterator[Fold]:
        """The rows of `train` to learn from and of `test` to predict, for each fold."""
        if self.kind == "cross-validation" and train.class_attribute.is_nominal:
            yield from folds.cross_validation(train.classes, self.folds, self.seed)
        elif self.kind == "cross-validation":
            yield from folds.unstratified_folds(len(train), self.folds, self.seed)
        elif self.kind == "percentage split":
            yield folds.percentage_split(len(train), self.percent, self.seed, self.preserve_order)
        else:
            yield Fold(np.arange(len(train)), np.arange(len(test)))


def choose_mode(
    has_test: bool,
    folds: int | None = None,
    percentage_split: float | None = None,
    preserve_order: bool = False,
    use_training_set: bool = False,
    seed: int = 1,
) -> Mode:
    asked = {
        "--test": has_test,
        "--folds": folds is not None,
        "--percentage-split": percentage_split is not None,
        "--use-training-set": use_training_set,
    }
    if sum(asked.values()) > 1:
        raise OptionError(
            f"{' and '.join(map(control, filter(asked.get, asked)))} are different test modes. Choose one."
        )
    if preserve_order and percentage_split is None:
        raise OptionError(
            f"Only a percentage split can keep the rows' order. Use {control('--percentage-split')}, "
            f"or leave out {control('--preserve-order')}."
        )
    seed = checked("--seed", seed, Whole())
    if has_test or use_training_set:
        return Mode("test set" if has_test else "training set", seed=seed)
    if percentage_split is not None:
        percent = checked("--percentage-split", percentage_split, Real(above=0, below=100))
        if percent < 1:
            raise OptionError(f"A percentage split is in percent, and at least 1. Did you mean {100 * percent:g}?")
        return Mode("percentage split", percent=percent, preserve_order=preserve_order, seed=seed)
    return Mode(folds=checked("--folds", 10 if folds is None else folds, Whole(least=2)), seed=seed)
