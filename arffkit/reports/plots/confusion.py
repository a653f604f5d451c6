"""The confusion matrix."""

import numpy as np
from matplotlib.axes import Axes

from arffkit.arithmetic.numbers import decimal_text
from arffkit.controls import command
from arffkit.errors import DataError
from arffkit.evaluation.result import BaseClassificationResult
from arffkit.reports.plots.captions import scored_subject
from arffkit.reports.plots.cells import CellGrid
from arffkit.reports.plots.figures import set_title
from arffkit.reports.plots.lettering import lettered

MOST_LABELS = 40


def plot_confusion(result: BaseClassificationResult, ax: Axes | None = None) -> Axes:
    """Counts of actual against predicted classes, each shaded by its share of the actual class."""
    subject, matrix = scored_subject(result), result.confusion_matrix
    shown = np.flatnonzero(matrix.any(axis=0) | matrix.any(axis=1) | (len(matrix) <= MOST_LABELS))
    if not 0 < len(shown) <= MOST_LABELS:
        raise DataError(
            f"{result.task.test.title} has {len(shown):,} classes in use, and a confusion matrix is legible with "
            f"1 to {MOST_LABELS}. {command('eval', opens_sentence=True)} prints it whole."
        )
    matrix, labels = matrix[np.ix_(shown, shown)], [result.labels[index] for index in shown]
    totals = matrix.sum(axis=1, keepdims=True)
    shares = np.divide(100 * matrix, totals, out=np.zeros_like(matrix), where=totals > 0)
    texts = [[decimal_text(count, 2) if count or len(shown) <= 8 else "" for count in row] for row in matrix]
    grid = CellGrid(labels, labels, texts, square=True)
    ax = grid.draw(ax, shares, "Blues", (0, 100), "Share of the actual class (%)")
    ax.set(xlabel="Predicted class", ylabel="Actual class")
    set_title(ax, subject, f"Confusion matrix: {result.accuracy:.2%} correct", width=grid.title_width(ax))
    return lettered(ax)
