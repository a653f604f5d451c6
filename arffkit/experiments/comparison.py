"""Comparing classifiers, as Weka's Experimenter does."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, Unpack

from arffkit.controls import control
from arffkit.dataset.folds import Fold, experimenter_split
from arffkit.errors import OptionError
from arffkit.evaluation.task import Task, TaskOptions, make_task
from arffkit.experiments.experiment import Experiment
from arffkit.experiments.jobs import Job
from arffkit.experiments.scores import Score, against, held_out_score, resampled_score
from arffkit.experiments.workers import working
from arffkit.filters.base import filter_specs
from arffkit.learners.base import behind_filters, make_learner
from arffkit.schemes.values import Whole, checked

USUAL_CLASSIFIERS = ("svm", "linear-svm", "j48", "rf", "adaboost")
MOST_RUNS = 1000


class BaseComparison(Experiment):
    """A planned comparison, with the arguments of `compare`. `arffkit.Comparison` adds its views."""

    kind = "comparison"

    def __init__(
        self,
        classifiers: Any = None,
        train: Any = None,
        test: Any = None,
        *,
        runs: int | None = None,
        filters: Any = None,
        metric: str = "accuracy",
        **options: Unpack[TaskOptions],
    ) -> None:
        specs, spec_names = _listed(USUAL_CLASSIFIERS if classifiers is None else classifiers, "classifier")
        learners, self.filters = [make_learner(spec) for spec in specs], filter_specs(filters)
        self.learners = [behind_filters(learner, filters) for learner in learners]
        typed = [spec if isinstance(spec, str) and "." not in spec.split()[0] else "" for spec in specs]
        self.names = spec_names or _distinct([a or b.short_scheme for a, b in zip(typed, learners, strict=True)])
        sources, source_names = _listed(train, "data set")
        if test is not None and len(sources) > 1:
            raise OptionError("A test set belongs to one training set. Give one data set, or cross-validate.")
        tasks = [make_task(source, test, self.learners, **options) for source in sources]
        super().__init__(tasks, self.learners, metric)
        self.datasets = source_names or _dataset_names(tasks)
        self.mode, self.size = tasks[0].mode, len(tasks) * len(specs)
        #: Whether each score is a mean over runs, or else comes from one set of test rows.
        self.repeated = self.mode.resamples and not self.mode.preserve_order
        if runs is not None and not self.repeated:
            raise OptionError(
                f"Only cross-validation or a shuffled split can be repeated. Leave out {control('--runs')}."
            )
        self.runs = checked("--runs", 10 if runs is None else runs, Whole(1, MOST_RUNS)) if self.repeated else 1
        self._finished: list[Score] = []

    @property
    def cells(self) -> list[Score]:
        """Data set by data set, and within each in the order of the classifiers."""
        return list(self._finished)

    def _folds(self, task: Task) -> Iterator[Fold]:
        mode, train = task.mode, task.train
        for seed in range(mode.seed, mode.seed + self.runs):
            if self.repeated and mode.kind == "percentage split":
                yield experimenter_split(train.classes, len(task.labels), mode.percent, seed)
            else:
                yield from replace(mode, seed=seed).draw(train, task.test)

    def _fill(self, scheduler: str | None) -> None:
        jobs = (
            Job(number, [learner], fold)
            for number, task in enumerate(self.tasks)
            for learner in self.learners
            for fold in self._folds(task)
        )
        each, score_of = self.runs * self.mode.fold_count, resampled_score if self.repeated else held_out_score
        self._finished = []
        with working(self.tasks, jobs, each * self.size, scheduler) as outcomes:
            for task, dataset in zip(self.tasks, self.datasets, strict=True):
                base = None
                for name, learner in zip(self.names, self.learners, strict=True):
                    own = (outcome for (outcome,) in islice(outcomes, each))
                    score = score_of(Score(dataset, name, learner.scheme), own, task, self.measure)
                    if base and self.mode.kind != "training set":
                        score = against(score, base, self.measure)
                    self._finished.append(score)
                    base = base or score


def _listed(given: Any, noun: str) -> tuple[list[Any], list[str]]:
    """One item, a list of them or a dictionary that names them, as the items and any names."""
    items = list(
        given.values() if isinstance(given, Mapping) else given if isinstance(given, list | tuple) else [given]
    )
    if not items:
        raise OptionError(f"There is no {noun} to compare. Give at least one.")
    return items, list(map(str, given)) if isinstance(given, Mapping) else []


def _distinct(names: Sequence[str]) -> list[str]:
    numbers = [names[: place + 1].count(name) for place, name in enumerate(names)]
    return [name if number == 1 else f"{name} ({number})" for name, number in zip(names, numbers, strict=True)]


def _dataset_names(tasks: Sequence[Task]) -> list[str]:
    """File names, which unlike relation names tell data sets apart; with their folders where they must be."""
    short = [Path(task.train.source).stem or task.train.title for task in tasks]
    return short if len(set(short)) == len(short) else _distinct([task.train.title for task in tasks])
