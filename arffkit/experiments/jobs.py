"""The unit of work in an experiment: some learners, fitted and tested on one fold."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.generator import JavaRandom
from arffkit.dataset.folds import Fold, Rows
from arffkit.errors import ArffkitError
from arffkit.evaluation.predictions import Predictions, fold_data, predict
from arffkit.evaluation.task import Task
from arffkit.learners.base import Learner
from arffkit.learners.cache import FitCache
from arffkit.learners.model import ModelSize
from arffkit.runtime.compiler import workload


class Job(NamedTuple):
    """With no fold, the learners are fitted on all the training data and tested on it, and on any test set."""

    task: int
    learners: Sequence[Learner]
    fold: Fold | None
    #: For a learning curve: the learners get only so much of the fold's training rows, and are also tested on those.
    percent: float | None = None
    #: How often the experiment repeats its folds, which decides whether compiling pays.
    runs: int = 1


class Outcome(NamedTuple):
    """What one learner gave, or else its `error`."""

    tested: Predictions | None = None
    on_training_data: Predictions | None = None
    size: ModelSize | None = None
    error: ArffkitError | None = None


def do_job(task: Task, job: Job) -> list[Outcome]:
    train, test = fold_data(task, job.fold) if job.fold else (task.train, task.test)
    cache, rows = FitCache(), np.arange(len(train))
    if job.fold and job.percent:
        rows = _part_of(job.fold.train, job.percent, task)
        train = task.train.take(rows)

    def outcome(learner: Learner) -> Outcome:
        try:
            model = learner.fit(train, cache)
            if job.fold:
                own = predict(model, train, train, rows) if job.percent else None
                return Outcome(predict(model, train, test, job.fold.test), own)
            own = predict(model, train, train, rows)
            tested = predict(model, train, test, np.arange(len(test))) if task.mode.kind == "test set" else own
            return Outcome(tested, own, model.size())
        except ArffkitError as error:
            return Outcome(error=type(error)(str(error)))  # a new one holds no frames, and so no data

    with workload(task.mode.fold_count * max(job.runs, len(job.learners))):
        return [outcome(learner) for learner in job.learners]


def _part_of(rows: Rows, percent: float, task: Task) -> Rows:
    """A random part of the rows, in their order. Classes keep their shares, and a part holds every smaller one."""
    order = JavaRandom(task.mode.seed).shuffled(np.arange(len(rows)))
    classes = task.train.classes[rows[order]] if task.class_kind == "nominal" else np.zeros(len(rows))
    turns = np.empty(len(rows))
    for label in np.unique(classes):
        turns[classes == label] = np.linspace(0, 1, np.count_nonzero(classes == label), endpoint=False)
    chosen = order[np.argsort(turns, kind="stable")[: math.ceil(len(rows) * percent / 100)]]
    return rows[np.sort(chosen)]
