"""A learning curve: scores against the number of training rows."""

import math

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from arffkit.experiments.learning import BaseLearningCurve
from arffkit.reports.learning import title
from arffkit.reports.plots import figures
from arffkit.reports.plots.captions import measure_label, without_folders
from arffkit.reports.plots.lettering import lettered, short_names
from arffkit.reports.plots.palette import FAINT, GREY, check_line_count, class_colour, class_marker

_TEST: figures.Style = {"linewidth": 2, "markersize": 5}
_TRAINING: figures.Style = {"linewidth": 1, "linestyle": "--"}


def plot_learning(curve: BaseLearningCurve, ax: Axes | None = None) -> Axes:
    """Each classifier's test score as a solid line, and its training score as a dashed one."""
    check_line_count(len(curve.names))
    names, handles = [*short_names(curve.names, 200), "Training scores"], []
    ax = figures.axes_or_new(ax, 6 + figures.legend_width(names), 4.4)
    for place, name in enumerate(curve.names):
        points, colour = [point for point in curve.cells if point.classifier == name], class_colour(place)
        rows = [point.rows for point in points]
        handles += ax.plot(rows, [point.test for point in points], color=colour, marker=class_marker(place), **_TEST)
        ax.plot(rows, [point.train for point in points], color=colour, **_TRAINING)
    ax.set(xlabel="Training rows", ylabel=measure_label(curve.measure), xlim=(0, None))
    ax.ticklabel_format(useOffset=False)
    ax.grid(color=FAINT)
    figures.lighten_frame(ax)
    figures.side_legend(ax, [*handles, Line2D([], [], color=GREY, **_TRAINING)], names)
    gaps = curve.size - sum(not math.isnan(point.test) for point in curve.cells)
    missing = f"{gaps} of {curve.size} points have no test score" * bool(gaps)
    figures.set_title(ax, without_folders(title(curve), curve.task), missing)
    return lettered(ax)
