"""Training and testing one classifier, and the figures that come of it."""

from __future__ import annotations

import time
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.folds import Fold
from arffkit.evaluation.predictions import LabelPredictions, NumberPredictions, Predictions, fold_data, pooled, predict
from arffkit.evaluation.task import Task
from arffkit.learners.base import Learner
from arffkit.learners.model import ClassificationModel, Model
from arffkit.runtime.compiler import workload
from arffkit.runtime.threads import map_threads, using_jobs
from arffkit.scoring.metrics import BaseMetrics, Metrics
from arffkit.scoring.regression import RegressionMetrics


@dataclass(frozen=True, repr=False, eq=False)
class BaseResult:
    """The figures of an evaluation, which the views read. `arffkit.Result` adds those views as methods."""

    #: The model built from all the training data.
    model: Model
    task: Task
    tested: Predictions
    #: None if the model was trained earlier. The task then has only the header of its training data.
    build_seconds: float | None
    test_seconds: float

    @classmethod
    def of_learner(cls, learner: Learner, task: Task) -> Self:
        """What the Explorer's Start button does."""
        with workload(1 + task.mode.fold_count if task.mode.resamples else 1):
            learner.load_for(task.train)
            return cls._trained_and_tested(learner, task)

    @classmethod
    def _trained_and_tested(cls, learner: Learner, task: Task) -> Self:
        started = time.perf_counter()
        model = learner.fit(task.train)
        built = time.perf_counter()

        def test_fold(fold: Fold) -> tuple[Predictions, float]:
            train, test = fold_data(task, fold)
            tested = learner.fit(train) if task.mode.resamples else model
            fitted = time.perf_counter()
            return predict(tested, train, test, fold.test), time.perf_counter() - fitted

        folds = task.mode.draw(task.train, task.test)
        fits_take_turns = task.mode.resamples and not learner.gains_from_threads(task.train)
        with using_jobs(1 if fits_take_turns else None):
            parts, seconds = zip(*map_threads(test_fold, folds, "Cross-validating", task.mode.fold_count), strict=True)
        return cls(model, task, pooled(parts), built - started, sum(seconds))

    @classmethod
    def of_model(cls, model: Model, task: Task) -> Self:
        """What the Explorer's "Re-evaluate model on current test set" does."""
        started = time.perf_counter()
        tested = predict(model, task.train, task.test, np.arange(len(task.test)))
        return cls(model, task, tested, None, time.perf_counter() - started)

    @property
    def is_reevaluation(self) -> bool:
        return self.build_seconds is None

    @cached_property
    def metrics(self) -> BaseMetrics:
        """Every figure of the report."""
        return self.tested.score(self.task.test, knows_priors=not self.is_reevaluation, costs=self.task.costs)

    @property
    def scheme(self) -> str:
        """The report's Scheme line."""
        return self.model.scheme

    @property
    def warnings(self) -> tuple[str, ...]:
        """What needs care in this result, such as that a solver hit its iteration cap."""
        return tuple(dict.fromkeys(self.model.warnings + self.tested.warnings))


class BaseClassificationResult(BaseResult):
    """The figures for a nominal class."""

    model: ClassificationModel
    tested: LabelPredictions
    metrics: Metrics

    @property
    def labels(self) -> tuple[str, ...]:
        """The classes, in the order of the confusion matrix."""
        return self.task.labels

    @property
    def accuracy(self) -> float:
        """The share of the tested rows that are right, from 0 to 1."""
        return self.metrics.accuracy

    @property
    def kappa(self) -> float:
        """Cohen's kappa, which is the accuracy beyond chance."""
        return self.metrics.kappa

    @property
    def total_cost(self) -> float:
        """What all the predictions cost, or NaN if no costs were given."""
        return self.metrics.total_cost

    @property
    def average_cost(self) -> float:
        """The cost for each row, or NaN if no costs were given."""
        return self.metrics.average_cost

    @property
    def confusion_matrix(self) -> NDArray[np.float64]:
        """An array with a row for each actual class and a column for each predicted one, in the order of `labels`."""
        return self.metrics.confusion_matrix


class BaseRegressionResult(BaseResult):
    """The figures for a numeric class. The relative errors are percentages, and NaN for a saved model."""

    tested: NumberPredictions
    metrics: RegressionMetrics

    @property
    def correlation(self) -> float:
        """Pearson's correlation of the actual and predicted values."""
        return self.metrics.correlation

    @property
    def mean_absolute_error(self) -> float:
        """The mean size of the errors, in the units of the class."""
        return self.metrics.errors["mean_absolute_error"]

    @property
    def root_mean_squared_error(self) -> float:
        """The root of the mean squared error, in the units of the class."""
        return self.metrics.errors["root_mean_squared_error"]

    @property
    def relative_absolute_error(self) -> float:
        """The mean absolute error, in percent of that of predicting the training mean."""
        return self.metrics.errors.get("relative_absolute_error", np.nan)

    @property
    def root_relative_squared_error(self) -> float:
        """The root mean squared error, in percent of that of predicting the training mean."""
        return self.metrics.errors.get("root_relative_squared_error", np.nan)
