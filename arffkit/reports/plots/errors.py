"""Predicted against actual values of a numeric class."""

import numpy as np
from matplotlib.axes import Axes

from arffkit.errors import DataError
from arffkit.evaluation.result import BaseRegressionResult
from arffkit.reports.plots import figures
from arffkit.reports.plots.captions import scored_subject
from arffkit.reports.plots.lettering import lettered, shortened
from arffkit.reports.plots.palette import FAINT, GREY, class_colour

#: More points than this are drawn small, and as one image within an SVG or PDF file.
_MANY_POINTS = 2000
#: The axes' limits overflow beyond this.
_LARGEST = 1e300


def plot_errors(result: BaseRegressionResult, ax: Axes | None = None) -> Axes:
    """A point for each tested row. Its height above the diagonal is its error."""
    subject, test = scored_subject(result), result.task.test
    points = np.array([result.tested.actual(test), result.tested.numbers])
    points = points[:, (np.abs(points) < _LARGEST).all(axis=0)]
    if not points.size:
        raise DataError(f"{test.title}: no row has both an actual and a predicted value to draw. Test on other rows.")
    ax = figures.axes_or_new(ax, 5.6, 5.6)
    for axis in (ax.xaxis, ax.yaxis):
        places = figures.number_ticks(axis, test.class_attribute, points)
    many = points.shape[1] > _MANY_POINTS
    ax.plot(*places, "o", color=class_colour(0), markersize=2 if many else 4.5, alpha=0.6, mew=0, rasterized=many)
    low, high = places.min(), places.max()
    margin = 0.05 * ((high - low) or abs(high) or 1)
    limits = (low - margin, high + margin)
    ax.plot(limits, limits, color=GREY, linewidth=1, linestyle="--", zorder=1)
    name = shortened(test.class_attribute.name, 200)
    ax.set(xlim=limits, ylim=limits, xlabel=f"Actual {name}", ylabel=f"Predicted {name}")
    ax.set_box_aspect(1)
    ax.grid(color=FAINT)
    figures.lighten_frame(ax)
    scores = f"Correlation {result.correlation:.4f}, root mean squared error {result.root_mean_squared_error:.5g}"
    figures.set_title(ax, subject, scores)
    return lettered(ax)
