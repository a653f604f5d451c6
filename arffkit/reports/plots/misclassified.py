"""The tested rows over two attributes, with the misclassified ones marked."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from arffkit.boundaries.plane import axis_columns
from arffkit.errors import counted
from arffkit.evaluation.result import BaseClassificationResult
from arffkit.reports.plots import figures
from arffkit.reports.plots.captions import scored_subject
from arffkit.reports.plots.lettering import lettered, short_names
from arffkit.reports.plots.palette import INK, check_class_count, class_colour
from arffkit.reports.plots.points import check_drawn, class_marks, draw_by_class, frame_points

_BOX: figures.Style = {"marker": "s", "linestyle": "none", "markerfacecolor": "none"}
_BOX_NAME = "misclassified, as\nthe box's colour"


def plot_misclassified(
    result: BaseClassificationResult, ax: Axes | None = None, x: str | int | None = None, y: str | int | None = None
) -> Axes:
    """Each row has its actual class's marker. A misclassified one is boxed in the colour of its predicted class."""
    subject, test = scored_subject(result), result.task.test.take(result.tested.rows)
    predicted, test = result.tested.classes[test.has_class], test.labelled()
    columns = axis_columns(test, x, y)
    values, attributes = test.select(columns).dense(), [test.attributes[column] for column in columns]
    check_drawn(values, test.title, attributes)
    wrong = (predicted != test.classes) & (predicted >= 0)
    present = np.union1d(test.classes, predicted[wrong]).tolist()
    check_class_count(len(present), test.title, "Look at the confusion matrix.")
    names = [*short_names([test.class_attribute.labels[index] for index in present]), _BOX_NAME]

    ax = figures.axes_or_new(ax, 7.6, max(5.4, 1.6 + 0.18 * len(names)))
    points, size = frame_points(ax, attributes, values)
    draw_by_class(ax, points, test.classes, size)
    for index in np.unique(predicted[wrong]).tolist():
        boxed = points[wrong & (predicted == index)].T
        ax.plot(*boxed, markersize=2 * size, markeredgewidth=size / 4, markeredgecolor=class_colour(index), **_BOX)

    handles: list[Artist] = [Line2D([], [], **class_marks(index, 6)) for index in present]
    handles.append(Line2D([], [], markersize=11, markeredgecolor=INK, **_BOX))
    figures.set_title(ax, subject, f"{int(wrong.sum()):,} of {counted(len(test), 'row')} misclassified")
    figures.side_legend(ax, handles, names, test.class_attribute.name)
    return lettered(ax)
