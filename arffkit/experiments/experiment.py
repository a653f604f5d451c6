"""What a sweep and a comparison share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from typing import Any, Protocol, Self

from arffkit.controls import control
from arffkit.errors import ArffkitError, DataError, listed, warn
from arffkit.evaluation.task import Task
from arffkit.learners.base import Learner
from arffkit.runtime.threads import using_jobs
from arffkit.scoring.measures import measures_named

#: One metric's name or several, each with any class after a colon.
MetricNames = str | Sequence[str] | None


class Cell(Protocol):
    @property
    def error(self) -> ArffkitError | None: ...
    @property
    def warnings(self) -> tuple[str, ...]: ...


def _innermost(learner: Learner) -> Learner:
    """The learner inside any filters and wrappers that only pass on its lack of probabilities."""
    inner = getattr(learner, "estimator", None)
    return _innermost(inner) if isinstance(inner, Learner) and not inner.gives_probabilities else learner


class Experiment(ABC):
    """`run` fills `cells`, each as it is finished, so an interrupted experiment keeps what it has."""

    #: What messages call it.
    kind: str
    #: The number of cells when all are finished.
    size: int
    #: The specs of the filters that stand before every classifier.
    filters: Sequence[Any]

    def __init__(self, tasks: Sequence[Task], learners: Sequence[Learner], metric: MetricNames) -> None:
        self.tasks = tasks
        self.measures = measures_named(metric, tasks[0].class_kind, has_costs=tasks[0].costs is not None)
        #: The first, by which a sweep chooses its best cell.
        self.measure = self.measures[0]
        for task in tasks:
            for measure in self.measures:
                measure.class_in(task.train)  # A label that the data lacks is refused before the work.
            if not task.test.weights[task.test.has_class].any():
                raise DataError(f"{task.test.title}: no row has a class to score against. Use labelled test rows.")
        for learner in learners:
            learner.load()
        titles = [measure.title for measure in self.measures if measure.needs_probabilities]
        certain = [_innermost(learner).name for learner in learners if not learner.gives_probabilities]
        if titles and certain:
            warn(
                f"The probabilities of {listed(dict.fromkeys(certain))} are only 0 or 1, as in Weka, which worsens the "
                f"{titles[0]}. An SVM gets real ones with {control('--classifier', 'svm -B')}, "
                f"{control('--classifier', 'linear-svm -S 0 -P')} or {control('--classifier', 'SMO -M')}."
            )

    @property
    @abstractmethod
    def cells(self) -> Sequence[Cell]: ...

    @abstractmethod
    def _fill(self, scheduler: str | None) -> None: ...

    def run(self, jobs: int | None = None, scheduler: str | None = None) -> Self:
        """Score every cell. One that fails keeps its error, and the rest go on. It raises only if all fail."""
        with using_jobs(jobs):
            self._fill(scheduler)
        errors = [cell.error for cell in self.cells if cell.error]
        if len(errors) == self.size:
            raise errors[-1]
        for warning, count in Counter(warning for cell in self.cells for warning in cell.warnings).items():
            warn(f"In {count} of {self.size} cells: {warning}")
        return self

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {len(self.cells)} of {self.size} cells>"
