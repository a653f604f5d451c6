"""What models said about test rows."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from arffkit.dataset.dataset import Dataset
from arffkit.dataset.folds import Fold, Rows
from arffkit.evaluation.task import Task
from arffkit.learners.model import ClassificationModel, Model, testing_in_order
from arffkit.saving.records import Floats
from arffkit.scoring.costs import CostMatrix
from arffkit.scoring.metrics import BaseMetrics, Metrics, class_priors
from arffkit.scoring.regression import RegressionMetrics, class_mean


@dataclass(frozen=True)
class Predictions(ABC):
    """One line for each row tested, in the order of testing. `rows` and `folds` count from 0."""

    rows: Rows
    folds: Rows
    #: For each fold, what the rows that its model learnt from would predict alone: their class shares or their mean.
    priors: Floats
    warnings: tuple[str, ...]

    @abstractmethod
    def score(self, test: Dataset, knows_priors: bool = True, costs: CostMatrix | None = None) -> BaseMetrics:
        """The figures for these rows of `test`. Only a nominal class has costs."""

    def _row_priors(self, knows_priors: bool) -> Floats | None:
        return (self.priors[self.folds] if len(self.priors) > 1 else self.priors[0]) if knows_priors else None


@dataclass(frozen=True)
class LabelPredictions(Predictions):
    probabilities: Floats
    classes: Rows

    def score(self, test: Dataset, knows_priors: bool = True, costs: CostMatrix | None = None) -> Metrics:
        actual, weights, priors = test.classes[self.rows], test.weights[self.rows], self._row_priors(knows_priors)
        return Metrics(actual, self.probabilities, weights, priors, self.classes, costs)


@dataclass(frozen=True)
class NumberPredictions(Predictions):
    numbers: Floats

    def actual(self, test: Dataset) -> Floats:
        return test.column(test.class_column)[self.rows]

    def score(self, test: Dataset, knows_priors: bool = True, costs: CostMatrix | None = None) -> RegressionMetrics:
        priors = self._row_priors(knows_priors)
        return RegressionMetrics(self.actual(test), self.numbers, test.weights[self.rows], priors)


def fold_data(task: Task, fold: Fold) -> tuple[Dataset, Dataset]:
    """The fold's training and test data, not copied where they are the whole."""
    if task.mode.resamples:
        return task.train.take(fold.train), task.test.take(fold.test)
    return task.train, task.test


@testing_in_order()
def predict(model: Model, train: Dataset, test: Dataset, rows: Rows) -> Predictions:
    """A label that only the test set has gets the probability 0."""
    folds = np.zeros(len(rows), np.intp)
    if not isinstance(model, ClassificationModel):
        return NumberPredictions(rows, folds, np.array([class_mean(train)]), model.warnings, model.predict(test))
    (classes, probabilities), priors = model.predict_with_proba(test), class_priors(train)[None]
    extra = len(test.class_attribute.labels) - priors.size
    if extra:
        probabilities, priors = (np.pad(matrix, ((0, 0), (0, extra))) for matrix in (probabilities, priors))
    return LabelPredictions(rows, folds, priors, model.warnings, probabilities, classes)


def pooled(parts: Sequence[Predictions]) -> Predictions:
    """The predictions of several folds, one after another."""
    arrays = [name for name, value in vars(parts[0]).items() if isinstance(value, np.ndarray)]
    joined: dict[str, Any] = {name: np.concatenate([getattr(part, name) for part in parts]) for name in arrays}
    joined["folds"] = np.repeat(np.arange(len(parts)), [len(part.rows) for part in parts])
    joined["warnings"] = tuple(dict.fromkeys(warning for part in parts for warning in part.warnings))
    return type(parts[0])(**joined)
