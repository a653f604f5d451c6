"""The unit of work in an experiment: some learners, fitted and tested on one fold."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from arffkit.dataset.folds import Fold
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


class Outcome(NamedTuple):
    """What one learner gave, or else its `error`."""

    tested: Predictions | None = None
    on_training_data: Predictions | None = None
    size: ModelSize | None = None
    error: ArffkitError | None = None


def do_job(task: Task, job: Job) -> list[Outcome]:
    train, test = fold_data(task, job.fold) if job.fold else (task.train, task.test)
    cache = FitCache()

    def outcome(learner: Learner) -> Outcome:
        try:
            model = learner.fit(train, cache)
            if job.fold:
                return Outcome(predict(model, train, test, job.fold.test))
            own = predict(model, train, train, np.arange(len(train)))
            tested = predict(model, train, test, np.arange(len(test))) if task.mode.kind == "test set" else own
            return Outcome(tested, own, model.size())
        except ArffkitError as error:
            return Outcome(error=type(error)(str(error)))  # a new one holds no frames, and so no data

    with workload(task.mode.fold_count * len(job.learners)):
        return [outcome(learner) for learner in job.learners]
