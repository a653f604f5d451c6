"""Decision regions, with the training rows, support vectors and margins."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from arffkit.errors import counted
from arffkit.evaluation.boundary import Boundary
from arffkit.evaluation.grid import value_text
from arffkit.evaluation.plane import Plane
from arffkit.reports.commands import tested_on
from arffkit.reports.plots import figures
from arffkit.reports.plots.lettering import SMALL, lettered, short_names, shortened
from arffkit.reports.plots.palette import GREY, INK, check_class_count, class_colour, class_marker, class_tint

_MARGIN = {"color": INK, "linewidth": 0.9, "linestyle": "--"}
_RING = {"marker": "o", "linestyle": "none", "markerfacecolor": "none", "markeredgecolor": INK}


def plot_boundary(boundary: Boundary, ax: Axes | None = None) -> Axes:
    """The regions that the model gives to each class. Support vectors are ringed, and margins dashed."""
    handles, names = _key([boundary])
    width = None if ax else 400
    ax = figures.axes_or_new(ax, 5.8 + figures.legend_width(names), max(5.2, 1.6 + 0.18 * len(names)))
    _draw(ax, boundary)
    figures.set_title(ax, f"{_model(boundary)}: {_scores(boundary)}", _refit(boundary.plane), width=width)
    figures.side_legend(ax, handles, names, boundary.plane.task.train.class_attribute.name)
    return lettered(ax)


def plot_boundaries(boundaries: Sequence[Boundary], columns: int | None = None) -> Figure:
    """A panel for each of the boundaries that `decision_boundaries` gives."""
    if len(boundaries) == 1:
        return figures.figure_of(plot_boundary(boundaries[0]))
    handles, names = _key(boundaries)
    plane, columns = boundaries[0].plane, columns or _columns(boundaries)
    height = max(3.4, (0.18 * len(names) + 0.6) / math.ceil(len(boundaries) / columns))
    panels = figures.new_panels(len(boundaries), columns, (3.6, height), (figures.legend_width(names), 0.4))
    for place, (ax, boundary) in enumerate(zip(panels, boundaries, strict=True)):
        _draw(ax, boundary)
        figures.set_title(ax, _model(boundary), _scores(boundary), width=235, size=SMALL + 0.5)
        ax.yaxis.label.set_visible(not place % columns)
        ax.xaxis.label.set_visible(place + columns >= len(panels))
    figure = figures.figure_of(panels[0])
    figures.set_heading(figure, _refit(plane))
    figures.side_legend(figure, handles, names, plane.task.train.class_attribute.name)
    return lettered(figure)


def _columns(boundaries: Sequence[Boundary]) -> int:
    """Where several things vary, the grid's last option runs across."""
    across = len({value_text([*boundary.varied.values()][-1:]) for boundary in boundaries})
    count = len(boundaries)
    return across if 1 < across <= 6 and across < count else count if count <= 3 else math.ceil(math.sqrt(count))


def _model(boundary: Boundary) -> str:
    """The learner, with the options that vary or that differ from Weka's defaults."""
    learner = boundary.learner
    named = {learner.option_named(name).name for name in boundary.varied}
    named |= {item.name for item in learner.listed_options() if learner.value_of(item.name) != item.default}
    if learner.name == "LibSVM":  # its kernel is the point of the picture, even at the defaults
        named |= {"kernel", "degree"} if learner.value_of("kernel") == "poly" else {"kernel"}
    shown = [option.name for option in learner.listed_options() if option.name in named]
    return " ".join([learner.name, *(f"{name}={value_text(learner.value_of(name))}" for name in shown)])


def _scores(boundary: Boundary) -> str:
    size, parts = boundary.model.size(), [f"train {boundary.train_accuracy:.0%}"]
    parts += [] if math.isnan(boundary.test_accuracy) else [f"test {boundary.test_accuracy:.0%}"]
    return ", ".join(parts + ([f"{size.number:,} {size.unit}"] if size else []))


def _refit(plane: Plane) -> str:
    train, (x, y) = plane.task.train, (shortened(attribute.name, 130) for attribute in plane.attributes)
    rows = f"{len(train):,} of the {counted(plane.row_count, 'row')} of " * (len(train) < plane.row_count)
    tested = f"; {tested_on(plane.task)}" * (plane.task.mode.kind != "training set")
    return f"Refit on {x} and {y} alone{', standardized,' * plane.standardized} from {rows}{train.title}{tested}"


def _key(boundaries: Sequence[Boundary]) -> tuple[list[Artist], list[str]]:
    train = boundaries[0].plane.task.train
    present = np.unique(train.classes).tolist()
    check_class_count(len(present), train.title, "Choose some with --classes A,B.")
    handles: list[Artist] = [Line2D([], [], **_marks(index, 6)) for index in present]
    names = short_names([train.class_attribute.labels[index] for index in present])
    if any(len(boundary.model.support_rows) for boundary in boundaries):
        handles.append(Line2D([], [], markersize=9, markeredgewidth=0.7, **_RING))
        names.append("support vector")
    if any(boundary.margins is not None for boundary in boundaries):
        handles.append(Line2D([], [], **_MARGIN))
        names.append("margin")
    return handles, names


def _marks(index: int, size: float) -> dict:
    edge = {"markeredgecolor": "white", "markeredgewidth": size / 15}
    return {
        "marker": class_marker(index),
        "color": class_colour(index),
        "markersize": size,
        "linestyle": "none",
        **edge,
    }


def _draw(ax: Axes, boundary: Boundary) -> None:
    plane = boundary.plane
    x, y = (_side(ax, plane, side, len(boundary.regions)) for side in (0, 1))
    for index in np.flatnonzero(np.bincount(boundary.regions[boundary.regions >= 0])).tolist():
        inside = (boundary.regions == index).astype(float)
        region = ax.contourf(x, y, inside, [0.5, 1.5], colors=[class_tint(index)], antialiased=True)
        region.set(edgecolor=GREY, linewidth=0.8)
    if boundary.margins is not None:
        levels = [level for level in (-1, 1) if boundary.margins.min() < level < boundary.margins.max()]
        step = (len(x) - 1) // (len(boundary.margins) - 1)
        if levels:
            ax.contour(x[::step], y[::step], boundary.margins, levels, colors=INK, linewidths=0.9, linestyles="--")
    _points(ax, boundary, [(x[0], x[-1]), (y[0], y[-1])])
    ax.set(xlim=x[[0, -1]], ylim=y[[0, -1]])


def _side(ax: Axes, plane: Plane, side: int, count: int) -> NDArray[np.float64]:
    """Label one axis, and return the places on it of the regions' lattice."""
    axis, attribute, room = (ax.xaxis, ax.yaxis)[side], plane.attributes[side], figures.size_in_points(ax)[side]
    axis.set_label_text(shortened(attribute.name, 0.75 * room))
    places = np.linspace(*plane.limits[side], count)
    if not attribute.is_nominal:
        return figures.number_ticks(axis, attribute, places)
    figures.name_ticks(axis, attribute.labels, 0.7 * room / len(attribute.labels), widest=0.3 * room)
    return places


def _points(ax: Axes, boundary: Boundary, limits: list[tuple[float, float]]) -> None:
    plane, classes = boundary.plane, boundary.plane.task.train.classes
    points = np.empty_like(plane.points)
    for side, attribute in enumerate(plane.attributes):
        jitter = np.random.default_rng(side).uniform(-0.38, 0.38, len(points)) * attribute.is_nominal
        points[:, side] = np.interp(plane.points[:, side] + jitter, plane.limits[side], limits[side], np.nan, np.nan)
    size = float(np.clip(0.24 * min(figures.size_in_points(ax)) / math.sqrt(len(points)) + 1.2, 2.5, 6))
    for index in np.argsort(-np.bincount(classes), kind="stable").tolist():  # rare classes go on top
        if (classes == index).any():
            ax.plot(*points[classes == index].T, **_marks(index, size))
    if len(boundary.model.support_rows):
        ax.plot(*points[boundary.model.support_rows].T, markersize=1.75 * size, markeredgewidth=size / 9, **_RING)
