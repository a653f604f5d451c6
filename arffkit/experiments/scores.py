"""One classifier's score on one data set in a comparison, and its test against the first classifier's."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from arffkit.arithmetic.numbers import decimal_text
from arffkit.dataset.dataset import Dataset
from arffkit.errors import ArffkitError
from arffkit.evaluation.predictions import LabelPredictions, NumberPredictions
from arffkit.evaluation.task import Task
from arffkit.experiments.jobs import Outcome
from arffkit.scoring import significance
from arffkit.scoring.measures import Measure


@dataclass(frozen=True)
class Score:
    """`low` and `high` bound a 95% interval. `verdict` is empty where there was no test."""

    dataset: str
    classifier: str
    scheme: str
    score: float = math.nan
    low: float = math.nan
    high: float = math.nan
    p_value: float = math.nan
    verdict: Literal["", "better", "worse", "not significant"] = ""
    warnings: tuple[str, ...] = ()
    error: ArffkitError | None = None
    #: Over runs: each fold's score, and all the folds' test size over their training size.
    fold_scores: NDArray[np.float64] = field(default_factory=lambda: np.empty(0), repr=False)
    test_ratio: float = math.nan
    #: On one test set: whether each row with a class was classified correctly.
    right: NDArray[np.bool_] | None = field(default=None, repr=False)
    #: On one test set with a numeric class: each row's error of the kind that the measure sums, times its weight.
    row_errors: NDArray[np.float64] | None = field(default=None, repr=False)


def resampled_score(blank: Score, outcomes: Iterable[Outcome], task: Task, measure: Measure) -> Score:
    """The plain mean of the folds' scores, which the Experimenter first rounds to 6 decimals."""
    scores, test_weight, training_rows, error = [], 0.0, 0, None
    warnings: dict[str, None] = {}
    for outcome in outcomes:
        error = error or outcome.error
        if outcome.tested:
            metrics = outcome.tested.score(task.test)
            figure = measure.of(metrics) if metrics.total else math.nan
            scores.append(float(decimal_text(figure, 6)) if math.isfinite(figure) else math.nan)
            test_weight += metrics.total
            training_rows += len(task.train) - len(outcome.tested.rows)
            warnings |= dict.fromkeys(outcome.tested.warnings)
    known = np.array([score for score in scores if not math.isnan(score)])
    if error or not len(known):
        return replace(blank, error=error) if error else replace(blank, fold_scores=np.array(scores))
    mean, ratio = 0.0, test_weight / max(training_rows, 1)
    for count, score in enumerate(known.tolist(), 1):
        mean += (score - mean) / count
    half = significance.corrected_half_width(known, ratio)
    low, high = np.clip([mean - half, mean + half], *measure.bounds).tolist()
    return replace(
        blank, score=mean, low=low, high=high, fold_scores=np.array(scores), test_ratio=ratio, warnings=tuple(warnings)
    )


def held_out_score(blank: Score, outcomes: Iterable[Outcome], task: Task, measure: Measure) -> Score:
    """Only accuracy and the error rate, being shares of the rows, get an interval."""
    (outcome,) = outcomes
    if not outcome.tested:
        return replace(blank, error=outcome.error)
    tested, weights = outcome.tested, task.test.weights[outcome.tested.rows]
    score = replace(blank, score=measure.of(tested.score(task.test)), warnings=tested.warnings)
    if isinstance(tested, NumberPredictions):
        return replace(score, row_errors=_row_errors(tested, task.test, measure))
    assert isinstance(tested, LabelPredictions)
    classes = task.test.classes[tested.rows]
    counts = (classes >= 0) & (weights > 0)
    if measure.name in ("accuracy", "error") and task.mode.kind != "training set" and counts.any():
        low, high = significance.wilson_interval(min(score.score / 100, 1), weights[counts])
        score = replace(score, low=100 * low, high=100 * high)
    return replace(score, right=(tested.classes == classes)[counts])


@np.errstate(all="ignore")
def _row_errors(tested: NumberPredictions, test: Dataset, measure: Measure) -> NDArray[np.float64]:
    """For the rows with a class and a weight. The weights are scaled to average 1."""
    actual, weights = tested.actual(test), test.weights[tested.rows]
    counts = ~np.isnan(actual) & (weights > 0)
    errors = np.abs(tested.numbers - actual)[counts] ** (1 if measure.sums_absolute_errors else 2)
    return errors * weights[counts] * counts.sum() / weights[counts].sum()


def against(score: Score, base: Score, measure: Measure) -> Score:
    """The score with its p-value and verdict. On one test set they concern each row's answer, for any measure."""
    if score.right is not None and base.right is not None:
        gained, lost = int((score.right & ~base.right).sum()), int((base.right & ~score.right).sum())
        p_value, better = significance.mcnemar_test(gained, lost), gained > lost
    elif score.row_errors is not None and base.row_errors is not None:
        gains = base.row_errors - score.row_errors
        p_value, better = significance.corrected_t_test(gains, test_ratio=0.0), bool(np.nansum(gains) > 0)
    elif len(score.fold_scores) and len(base.fold_scores):
        p_value = significance.corrected_t_test(base.fold_scores - score.fold_scores, base.test_ratio)
        better = measure.merit(score.score) > measure.merit(base.score)
    else:
        return score
    if p_value <= significance.LEVEL:
        return replace(score, p_value=p_value, verdict="better" if better else "worse")
    return score if math.isnan(p_value) else replace(score, p_value=p_value, verdict="not significant")
