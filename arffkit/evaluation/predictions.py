"""What models said about test rows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.dataset import Dataset
from arffkit.dataset.folds import Fold, Rows
from arffkit.evaluation.task import Task
from arffkit.learners.model import Model, testing_in_order
from arffkit.scoring.metrics import Metrics, class_priors


@dataclass(frozen=True)
class Predictions:
    """One line for each row tested, in the order of testing. `rows` and `folds` count from 0."""

    rows: Rows
    folds: Rows
    probabilities: NDArray[np.float64]
    classes: Rows
    #: [fold, class]: the class shares of the rows that each fold's model learnt from.
    priors: NDArray[np.float64]
    warnings: tuple[str, ...]

    def score(self, test: Dataset, knows_priors: bool = True) -> Metrics:
        priors = (self.priors[self.folds] if len(self.priors) > 1 else self.priors[0]) if knows_priors else None
        return Metrics(test.classes[self.rows], self.probabilities, test.weights[self.rows], priors, self.classes)


def fold_data(task: Task, fold: Fold) -> tuple[Dataset, Dataset]:
    """The fold's training and test data, not copied where they are the whole."""
    if task.mode.resamples:
        return task.train.take(fold.train), task.test.take(fold.test)
    return task.train, task.test


@testing_in_order()
def predict(model: Model, train: Dataset, test: Dataset, rows: Rows) -> Predictions:
    """A label that only the test set has gets the probability 0."""
    (classes, probabilities), priors = model.predict_with_proba(test), class_priors(train)[None]
    extra = len(test.class_attribute.labels) - priors.size
    if extra:
        probabilities, priors = (np.pad(matrix, ((0, 0), (0, extra))) for matrix in (probabilities, priors))
    return Predictions(rows, np.zeros(len(rows), np.intp), probabilities, classes, priors, model.warnings)


def pooled(parts: Sequence[Predictions]) -> Predictions:
    return Predictions(
        np.concatenate([part.rows for part in parts]),
        np.repeat(np.arange(len(parts)), [len(part.rows) for part in parts]),
        np.concatenate([part.probabilities for part in parts]),
        np.concatenate([part.classes for part in parts]),
        np.concatenate([part.priors for part in parts]),
        tuple(dict.fromkeys(warning for part in parts for warning in part.warnings)),
    )
