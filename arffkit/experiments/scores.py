"""One classifier's score on one data set in a comparison, and its test against the first classifier's."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from arffkit.arithmetic.numbers import decimal_text
from arffkit.dataset.dataset import Dataset
from arffkit.errors import ArffkitError
from arffkit.evaluation.predictions import LabelPredictions, NumberPredictions, Predictions
from arffkit.evaluation.task import Task
from arffkit.scoring import significance
from arffkit.scoring.measures import Measure
from arffkit.scoring.metrics import BaseMetrics


@dataclass(frozen=True)
class Score:
    """`low` and `high` bound a 95% interval. `verdict` is empty where there was no test."""

    dataset: str
    classifier: str
    scheme: str
    metric: str
    score: float = math.nan
    #: The standard deviation of the folds' scores.
    std: float = math.nan
    #: The mean figure of the measure's companion, if it has one on this data set.
    class_score: float = math.nan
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


#: Each fold's predictions, with their figures.
ScoredFolds = Sequence[tuple[Predictions, BaseMetrics]]


def resampled_score(blank: Score, folds: ScoredFolds, task: Task, measure: Measure) -> Score:
    """The plain mean of the folds' scores, which the Experimenter first rounds to 6 decimals."""
    scorer = measure.scorer(task.train)
    figures = (scorer(metrics) if metrics.total else math.nan for _, metrics in folds)
    scores = np.array([float(decimal_text(figure, 6)) if math.isfinite(figure) else math.nan for figure in figures])
    score, known = replace(blank, fold_scores=scores, class_score=_class_score(folds, task, measure)), _known(scores)
    if not len(known):
        return score
    training_rows = sum(len(task.train) - len(tested.rows) for tested, _ in folds)
    mean, ratio = 0.0, sum(metrics.total for _, metrics in folds) / max(training_rows, 1)
    for count, figure in enumerate(known.tolist(), 1):
        mean += (figure - mean) / count
    half = significance.corrected_half_width(known, ratio)
    low, high = np.clip([mean - half, mean + half], *measure.bounds).tolist()
    std = float(known.std(ddof=1)) if len(known) > 1 else math.nan
    return replace(score, score=mean, std=std, low=low, high=high, test_ratio=ratio)


def _known(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    return scores[~np.isnan(scores)]


def _class_score(folds: ScoredFolds, task: Task, measure: Measure) -> float:
    companion = measure.companion(task.train)
    known = _known(np.array([companion.of(metrics) for _, metrics in folds] if companion else []))
    return float(known.mean()) if len(known) else math.nan


def held_out_score(blank: Score, folds: ScoredFolds, task: Task, measure: Measure) -> Score:
    """Only accuracy and the error rate, being shares of the rows, get an interval."""
    ((tested, metrics),) = folds
    weights = task.test.weights[tested.rows]
    score = replace(blank, score=measure.scorer(task.train)(metrics), class_score=_class_score(folds, task, measure))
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
