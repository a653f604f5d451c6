"""Learning curves: classifiers' scores against the number of rows that they are trained on."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product
from typing import Any, Unpack

import numpy as np

from arffkit.controls import control
from arffkit.errors import ArffkitError, OptionError
from arffkit.evaluation.predictions import Predictions, pooled
from arffkit.evaluation.task import TaskOptions
from arffkit.experiments.comparison import line_up
from arffkit.experiments.experiment import Experiment, MetricNames
from arffkit.experiments.jobs import Job, Outcome
from arffkit.experiments.workers import working
from arffkit.filters.base import filter_specs
from arffkit.schemes.values import Real, checked

USUAL_SIZES = (10, 20, 30, 40, 50, 60, 70, 80, 90, 100)
MOST_SIZES = 100


@dataclass(frozen=True)
class LearningPoint:
    """`test` is pooled over the folds, as by `evaluate`. `train` is the mean of their scores on their own rows."""

    classifier: str
    percent: float
    #: The mean number of rows that a fold's model learnt from.
    rows: float = math.nan
    train: float = math.nan
    test: float = math.nan
    warnings: tuple[str, ...] = ()
    error: ArffkitError | None = None


class BaseLearningCurve(Experiment):
    """A planned learning curve, with the arguments of `learning_curve`. `arffkit.LearningCurve` adds its views."""

    kind = "learning curve"

    def __init__(
        self,
        classifiers: Any,
        train: Any = None,
        test: Any = None,
        *,
        sizes: str | Sequence[float] | None = None,
        filters: Any = None,
        metric: MetricNames = None,
        **options: Unpack[TaskOptions],
    ) -> None:
        self.filters, self.sizes = filter_specs(filters), _percentages(sizes)
        (self.task,), self.learners, self.names = line_up(classifiers, [train], test, filters, options)
        if self.task.mode.kind == "training set":
            raise OptionError(
                f"A learning curve needs test rows of its own, and shows the training score beside theirs. "
                f"Leave out {control('--use-training-set')}."
            )
        super().__init__([self.task], self.learners, metric)
        if metric and len(self.measures) > 1:
            raise OptionError(f"A learning curve shows one metric. Keep one in {control('--metric')}.")
        self.measures = [self.measure]
        self.size = len(self.names) * len(self.sizes)
        self._finished: list[LearningPoint] = []

    @property
    def cells(self) -> list[LearningPoint]:
        """Classifier by classifier, and within each from the smallest size."""
        return list(self._finished)

    def _jobs(self) -> Iterator[Job]:
        task = self.task
        for learner, percent in product(self.learners, self.sizes):
            yield from (Job(0, [learner], fold, percent) for fold in task.mode.draw(task.train, task.test))

    def _fill(self, scheduler: str | None) -> None:
        each, self._finished = self.task.mode.fold_count, []
        with working(self.tasks, self._jobs(), each * self.size, scheduler) as outcomes:
            for name, percent in product(self.names, self.sizes):
                own = [outcome for (outcome,) in islice(outcomes, each)]
                self._finished.append(self._point(LearningPoint(name, percent), own))

    def _point(self, blank: LearningPoint, outcomes: Sequence[Outcome]) -> LearningPoint:
        if error := next((outcome.error for outcome in outcomes if outcome.error), None):
            return replace(blank, error=error)
        task, scorer = self.task, self.measure.scorer(self.task.train)
        tested = pooled([outcome.tested for outcome in outcomes if outcome.tested])
        trained: list[Predictions] = [outcome.on_training_data for outcome in outcomes if outcome.on_training_data]
        scores = np.array([scorer(own.score(task.train, costs=task.costs)) for own in trained])
        return replace(
            blank,
            rows=float(np.mean([len(own.rows) for own in trained])),
            train=math.nan if np.isnan(scores).all() else float(np.nanmean(scores)),
            test=scorer(tested.score(task.test, costs=task.costs)),
            warnings=tested.warnings,
        )


def _percentages(sizes: str | Sequence[float] | None) -> list[float]:
    given = USUAL_SIZES if sizes is None else sizes.split(",") if isinstance(sizes, str) else np.ravel(sizes).tolist()
    percentages = sorted({checked("--sizes", size, Real(above=0, most=100)) for size in given})
    if not 2 <= len(percentages) <= MOST_SIZES or percentages[-1] <= 1:
        raise OptionError(
            f"A learning curve takes 2 to {MOST_SIZES} sizes, in percent of the training rows. "
            f"Give some such as {control('--sizes', [25, 50, 100])}."
        )
    return percentages
