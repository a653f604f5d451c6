"""The Explorer's Start button."""

import time
from collections.abc import Mapping
from typing import Any, Unpack

from arffkit.errors import note, warn
from arffkit.evaluation.folds import Fold
from arffkit.evaluation.predictions import Predictions, fold_data, pooled, predict
from arffkit.evaluation.result import Result
from arffkit.evaluation.task import Task, TaskOptions, make_task
from arffkit.learners.base import Learner, warn_of_idle_options
from arffkit.learners.registry import make_learner
from arffkit.runtime.compiler import workload
from arffkit.runtime.threads import map_threads, using_jobs


def evaluate(
    classifier: Any,
    train: Any = None,
    test: Any = None,
    *,
    settings: Mapping[str, Any] | None = None,
    jobs: int | None = None,
    **options: Unpack[TaskOptions],
) -> Result:
    """Train a classifier and test it as the Weka Explorer does. Printing the result gives Weka's report.

    `classifier` is a spec such as "svm" or "J48 -C 0.1", or a scikit-learn classifier; `settings` changes its
    options by name. `train` and `test` are each a Dataset, a DataFrame or a path. The test mode is `test`,
    `folds`, `percentage_split` or `use_training_set`, by default 10 folds. `jobs` limits the threads.
    """
    learner = make_learner(classifier, settings)
    warn_of_idle_options([learner])
    with using_jobs(jobs):
        result = run(learner, make_task(train, test, **options))
    for warning in result.warnings:
        warn(warning)
    if not result.metrics.total:
        note(f"{result.task.test.title}: no test row has a class, so there are only predictions, and no scores.")
    return result


def run(learner: Learner, task: Task) -> Result:
    with workload(1 + task.mode.fold_count if task.mode.resamples else 1):
        return _run(learner, task)


def _run(learner: Learner, task: Task) -> Result:
    learner.load()
    started = time.perf_counter()
    model = learner.fit(task.train)
    built = time.perf_counter()

    def test_fold(fold: Fold) -> tuple[Predictions, float]:
        train, test = fold_data(task, fold)
        tested = learner.fit(train) if task.mode.resamples else model
        fitted = time.perf_counter()
        return predict(tested, train, test, fold.test), time.perf_counter() - fitted

    folds = task.mode.draw(task.train, task.test)
    parts, seconds = zip(*map_threads(test_fold, folds, "Cross-validating", task.mode.fold_count), strict=True)
    return Result(learner, model, task, pooled(parts), built - started, sum(seconds))
