"""Evaluating a grid of one classifier's options on the same folds."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, Unpack

from arffkit.errors import ArffkitError, OptionError
from arffkit.evaluation.predictions import pooled
from arffkit.evaluation.task import TaskOptions, make_task
from arffkit.experiments.experiment import Experiment, MetricNames
from arffkit.experiments.grid import Setting, expand_grid
from arffkit.experiments.jobs import Job, Outcome
from arffkit.experiments.workers import working
from arffkit.filters.base import filter_specs
from arffkit.learners.base import Learner, behind_filters
from arffkit.learners.model import ModelSize
from arffkit.schemes.scheme import warn_of_idle_options
from arffkit.schemes.specs import presets_for

#: Cells that can share work are fitted together, but no more than this, so that they finish steadily.
_MOST_TOGETHER = 8


@dataclass(frozen=True)
class SweepCell:
    """`train` and `size` are those of the model built from all the training data. `test` is as `evaluate` gives it."""

    setting: Setting
    train: float = math.nan
    test: float = math.nan
    size: ModelSize | None = None
    warnings: tuple[str, ...] = ()
    error: ArffkitError | None = None
    #: The test score in each metric after the first, by its name.
    others: Mapping[str, float] = field(default_factory=dict)
    #: The test figure of the first metric's companion, if it has one.
    class_score: float = math.nan


class BaseSweep(Experiment):
    """A planned sweep, with the arguments of `sweep`. `arffkit.Sweep` adds its views."""

    kind = "sweep"

    def __init__(
        self,
        classifier: Any,
        train: Any = None,
        test: Any = None,
        *,
        grid: Mapping[str, Any] | None = None,
        settings: Mapping[str, Any] | None = None,
        filters: Any = None,
        metric: MetricNames = None,
        **options: Unpack[TaskOptions],
    ) -> None:
        self.classifier, self.settings = classifier, dict(settings or {})
        self.filters, cells = filter_specs(filters), expand_grid(classifier, self.settings, grid)
        # The learners guide how the data is read, and then the class decides which of them are meant.
        guides = [behind_filters(cell.learner, filters) for cell in cells if cell.learner]
        self.task = make_task(train, test, guides, **options)
        with presets_for(self.task.class_kind):
            cells = expand_grid(classifier, self.settings, grid)
        self.grid = [replace(cell, learner=cell.learner and behind_filters(cell.learner, filters)) for cell in cells]
        self._learners = {place: cell.learner for place, cell in enumerate(self.grid) if cell.learner}
        self.size = len(self.grid)
        super().__init__([self.task], list(self._learners.values()), metric)
        self.learner: Learner = next(iter(self._learners.values()))
        warn_of_idle_options([cell.learner for cell in cells if cell.learner])
        self.learner.check(self.task.train)
        invalid = ((place, cell) for place, cell in enumerate(self.grid) if cell.problem)
        self._finished = {place: SweepCell(cell, error=OptionError(cell.problem)) for place, cell in invalid}

    @property
    def names(self) -> list[str]:
        """The options swept."""
        return list(self.grid[0].values)

    @property
    def cells(self) -> list[SweepCell]:
        return [cell for _, cell in sorted(self._finished.copy().items())]

    @property
    def best(self) -> SweepCell | None:
        """The first cell with the best test score."""
        scored = [cell for cell in self.cells if not math.isnan(cell.test)]
        return max(scored, key=lambda cell: self.measure.merit(cell.test), default=None)

    def _groups(self) -> list[list[int]]:
        alike: dict[object, list[int]] = {}
        for place, learner in self._learners.items():
            alike.setdefault(learner.sharing_key() or place, []).append(place)
        step = _MOST_TOGETHER
        return [places[first : first + step] for places in alike.values() for first in range(0, len(places), step)]

    def _jobs(self, groups: list[list[int]]) -> Iterator[Job]:
        task = self.task
        for group in groups:
            learners = [self._learners[place] for place in group]
            yield Job(0, learners, None)
            if task.mode.resamples:
                yield from (Job(0, learners, fold) for fold in task.mode.draw(task.train, task.test))

    def _fill(self, scheduler: str | None) -> None:
        groups, mode = self._groups(), self.task.mode
        each = 1 + mode.fold_count * mode.resamples
        with working(self.tasks, self._jobs(groups), each * len(groups), scheduler) as outcomes:
            for group in groups:
                for place, own in zip(group, zip(*islice(outcomes, each), strict=True), strict=True):
                    self._finished[place] = self._cell(self.grid[place], own)

    def _cell(self, setting: Setting, outcomes: Sequence[Outcome]) -> SweepCell:
        whole = outcomes[0]
        error = next((outcome.error for outcome in outcomes if outcome.error), None)
        if error or not whole.on_training_data:
            return SweepCell(setting, error=error)
        tested = pooled([outcome.tested for outcome in outcomes[1:] or [whole] if outcome.tested])
        task, companion = self.task, self.measure.companion(self.task.train)
        train = self.measure.scorer(task.train)(whole.on_training_data.score(task.train, costs=task.costs))
        metrics = tested.score(task.test, costs=task.costs)
        others = {measure.name: measure.scorer(task.train)(metrics) for measure in self.measures}
        test, class_score = others.pop(self.measure.name), companion.of(metrics) if companion else math.nan
        warnings = tuple(dict.fromkeys(whole.on_training_data.warnings + tested.warnings))
        return SweepCell(setting, train, test, whole.size, warnings, others=others, class_score=class_score)
