"""The Weka Explorer's output pane."""

import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from arffkit.arithmetic.numbers import aligned_text, decimal_text, fixed_text, java_text
from arffkit.dataset.dataset import Dataset
from arffkit.evaluation.modes import Mode
from arffkit.evaluation.result import BaseClassificationResult, BaseRegressionResult, BaseResult
from arffkit.reports.models import model_text
from arffkit.scoring.costs import CostMatrix
from arffkit.scoring.metrics import CLASS_FIGURES, Metrics
from arffkit.scoring.summary import RegressionSummary, Summary

_MOST_LISTED_ATTRIBUTES = 99
_CLASS_COLUMN_WIDTHS = (9, 9, 11, 9, 11, 9, 10, 10)

#: What the heading and the time line call the rows tested.
_TESTED = {
    "test set": ("test set", "supplied test set"),
    "training set": ("training set", "training data"),
    "percentage split": ("test split", "test split"),
}


def classification_pane(result: BaseClassificationResult) -> str:
    return (
        f"{_opening(result, 'Stratified cross-validation')}=== Summary ===\n\n{_summary(result.metrics)}\n"
        f"=== Detailed Accuracy By Class ===\n\n{_by_class(result.metrics, result.labels)}\n"
        f"=== Confusion Matrix ===\n\n{confusion_text(result.confusion_matrix, result.labels)}"
    )


def _summary(metrics: Metrics) -> str:
    costs = [("Total Cost", metrics.total_cost), ("Average Cost", metrics.average_cost)] if metrics.costs else []
    return Summary.of(metrics).text(costs)


def regression_pane(result: BaseRegressionResult) -> str:
    return f"{_opening(result, 'Cross-validation')}=== Summary ===\n\n{RegressionSummary.of(result.metrics).text()}"


def _opening(result: BaseResult, folds_title: str) -> str:
    """All that stands before the summary."""
    if result.build_seconds is None:
        return _reevaluation(result)
    return (
        f"=== Run information ===\n\n{_run_information(result)}{_cost_matrix(result.task.costs)}\n"
        f"=== Classifier model (full training set) ===\n\n{result.model.text()}\n\n"
        f"Time taken to build model: {decimal_text(result.build_seconds, 2)} seconds\n\n{_heading(result, folds_title)}"
    )


def _reevaluation(result: BaseResult) -> str:
    test = result.task.test
    return (
        f"{model_text(result.model)}\n=== Re-evaluation on test set ===\n\nUser supplied test set\n"
        f"Relation:     {test.relation}\nInstances:     unknown (yet). Reading incrementally\n"
        f"Attributes:   {len(test.attributes)}\n\n"
    )


def mode_text(mode: Mode) -> str:
    return {
        "test set": "user supplied test set:  size unknown (reading incrementally)",
        "training set": "evaluate on training data",
        "percentage split": f"split {java_text(mode.percent)}% train, remainder test",
        "cross-validation": f"{mode.folds}-fold cross-validation",
    }[mode.kind]


def _run_information(result: BaseResult) -> str:
    opening = run_information({"Scheme:": result.model.options.weka_line}, result.task.train)
    return f"{opening}Test mode:    {mode_text(result.task.mode)}\n"


def run_information(schemes: Mapping[str, str], data: Dataset, ignored: Sequence[str] = ()) -> str:
    """The lines that every tab starts with: each scheme's under its label, and then those about the data.

    `ignored` names the attributes that the Cluster tab has taken out of the data.
    """
    count, names = len(data.attributes) + len(ignored), data.names
    if count > _MOST_LISTED_ATTRIBUTES:
        names, ignored = ["[list of attributes omitted]"], ()
    lines = [
        *schemes.items(),
        ("Relation:", data.relation),
        ("Instances:", len(data)),
        ("Attributes:", count),
        *(("", name) for name in names),
    ]
    left_out = "".join(f"{'':14}{name}\n" for name in ignored)
    return "".join(f"{label:14}{value}\n" for label, value in lines) + (left_out and f"Ignored:\n{left_out}")


def _cost_matrix(costs: CostMatrix | None) -> str:
    return f"Evaluation cost matrix:\n{costs.table_text()}\n" if costs else ""


def _heading(result: BaseResult, folds_title: str) -> str:
    if result.task.mode.kind not in _TESTED:
        return f"=== {folds_title} ===\n"
    title, rows = _TESTED[result.task.mode.kind]
    seconds = decimal_text(result.test_seconds, 2)
    return f"=== Evaluation on {title} ===\n\nTime taken to test model on {rows}: {seconds} seconds\n\n"


def _by_class(metrics: Metrics, labels: Sequence[str]) -> str:
    def line(start: str, cells: Iterable[str], end: str) -> str:
        return f"{start:17}{''.join(map(str.ljust, cells, _CLASS_COLUMN_WIDTHS))}{end}\n"

    def texts(figures: Iterable[float]) -> list[str]:
        return ["?" if math.isnan(figure) else fixed_text(figure, 3) for figure in figures]

    rows = zip(*map(metrics.by_class, CLASS_FIGURES), strict=True)
    return (
        line("", CLASS_FIGURES.values(), "Class")
        + "".join(line("", texts(row), label) for row, label in zip(rows, labels, strict=True))
        + line("Weighted Avg.", texts(map(metrics.weighted_average, CLASS_FIGURES)), "")
    )


def _letters(index: int) -> str:
    """As spreadsheets name their columns."""
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("a") + index % 26)


def confusion_decimals(matrix: NDArray[np.float64]) -> int:
    """None for whole weights; otherwise two, or as many as a tiny largest cell needs."""
    largest = matrix.max()
    if np.abs(matrix - matrix.round()).max() <= 1e-9 * largest:
        return 0
    return max(2, 1 - math.floor(math.log10(largest)))


def confusion_text(matrix: NDArray[np.float64], labels: Sequence[str]) -> str:
    decimals = confusion_decimals(matrix)
    tail = decimals + 1 if decimals else 0
    letters = [_letters(index) for index in range(len(labels))]
    digits = len(decimal_text(matrix.max(), decimals).partition(".")[0])
    width = tail + max(digits, len(letters[-1]), 1 + int(math.log(len(labels)) / math.log(26)))
    cells = {cell: f" {aligned_text(cell, width, decimals)}" for cell in set(matrix.ravel().tolist())}
    heading = "".join(f" {letter:>{width - tail}}{' ' * tail}" for letter in letters)
    rows = (
        f"{''.join(map(cells.__getitem__, row))} | {letter:>{width}} = {label}\n"
        for row, letter, label in zip(matrix.tolist(), letters, labels, strict=True)
    )
    return f"{heading}   <-- classified as\n{''.join(rows)}"
