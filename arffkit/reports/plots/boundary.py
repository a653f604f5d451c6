"""Decision regions, with the training rows, support vectors and margins."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from arffkit.boundaries.boundary import BaseBoundary
from arffkit.boundaries.plane import Floats, Plane
from arffkit.controls import control
from arffkit.experiments.grid import value_text
from arffkit.reports.plots import figures
from arffkit.reports.plots.boundary_captions import model_caption, refit_caption, scores_caption
from arffkit.reports.plots.lettering import SMALL, lettered, short_names
from arffkit.reports.plots.palette import (
    DISTINCT_COLOURS,
    GREY,
    INK,
    check_class_count,
    class_tint,
)
from arffkit.reports.plots.points import Limits, class_marks, draw_by_class, labelled_side, placed_points

#: The width of the strip for missing values, as a share of a numeric axis.
_STRIP_SHARE = 0.1
_MARGIN: figures.Style = {"color": INK, "linewidth": 0.8, "linestyle": "--"}
_RING: figures.Style = {"marker": "o", "linestyle": "none", "markerfacecolor": "none", "markeredgecolor": INK}


def plot_boundary(boundary: BaseBoundary, ax: Axes | None = None) -> Axes:
    """The regions that the model gives to each class. Support vectors are ringed, and margins dashed."""
    handles, names = _key([boundary])
    width = None if ax else 400
    ax = figures.axes_or_new(ax, 5.8 + figures.legend_width(names), max(5.4, 1.6 + 0.18 * len(names)))
    _draw(ax, boundary)
    figures.set_title(ax, refit_caption(boundary.plane), model_caption(boundary), scores_caption(boundary), width=width)
    figures.side_legend(ax, handles, names, boundary.plane.task.train.class_attribute.name)
    return lettered(ax)


def plot_boundaries(boundaries: Sequence[BaseBoundary], columns: int | None = None) -> Figure:
    """A panel for each of the boundaries that `decision_boundaries` gives."""
    if len(boundaries) == 1:
        return figures.figure_of(plot_boundary(boundaries[0]))
    handles, names = _key(boundaries)
    plane, columns = boundaries[0].plane, columns or _columns(boundaries)
    height = max(3.4, (0.18 * len(names) + 0.6) / math.ceil(len(boundaries) / columns))
    panels = figures.new_panels(len(boundaries), columns, (3.6, height), (figures.legend_width(names), 0.4))
    for place, (ax, boundary) in enumerate(zip(panels, boundaries, strict=True)):
        _draw(ax, boundary)
        figures.set_title(ax, model_caption(boundary), scores_caption(boundary), width=235, size=SMALL + 0.5)
        ax.yaxis.label.set_visible(not place % columns)
        ax.xaxis.label.set_visible(place + columns >= len(panels))
    figure = figures.figure_of(panels[0])
    figures.set_heading(figure, refit_caption(plane))
    figures.side_legend(figure, handles, names, plane.task.train.class_attribute.name)
    return lettered(figure)


def _columns(boundaries: Sequence[BaseBoundary]) -> int:
    """Where several things vary, the grid's last option runs across."""
    across = len({value_text([*boundary.varied.values()][-1:]) for boundary in boundaries})
    count = len(boundaries)
    return across if 1 < across <= 6 and across < count else count if count <= 3 else math.ceil(math.sqrt(count))


def _key(boundaries: Sequence[BaseBoundary]) -> tuple[list[Artist], list[str]]:
    train = boundaries[0].plane.task.train
    present = np.unique(train.classes).tolist()
    check_class_count(len(present), train.title, f"Choose some with {control('--classes')}.")
    handles: list[Artist] = [Line2D([], [], **class_marks(index, 6)) for index in present]
    names = short_names([train.class_attribute.labels[index] for index in present])
    if _tints_are_alike(boundaries[0].plane):
        handles.append(Line2D([], [], markersize=10, marker="s", linestyle="none", color=GREY, markeredgecolor=INK))
        names.append("large: a region's class")
    if any(len(boundary.model.support_rows()) for boundary in boundaries):
        handles.append(Line2D([], [], markersize=9, markeredgewidth=0.7, **_RING))
        names.append("support vector")
    if any(boundary.margins is not None for boundary in boundaries):
        handles.append(Line2D([], [], **_MARGIN))
        names.append("margin")
    if np.isnan(boundaries[0].plane.points).any():
        handles.append(Line2D([], [], linestyle="none"))
        names.append("?: value missing")
    if _has_crowds(boundaries[0].plane):
        handles.append(Line2D([], [], linestyle="none"))
        names.append("equal rows spread")
    return handles, names


def _has_crowds(plane: Plane) -> bool:
    """Whether rows share a spot between two numeric axes. A nominal axis says for itself that its rows are spread."""
    is_numeric = not any(attribute.is_nominal for attribute in plane.attributes)
    return is_numeric and len(np.unique(plane.points, axis=0)) < len(plane.points)


def _draw(ax: Axes, boundary: BaseBoundary) -> None:
    plane = boundary.plane
    x, y = (
        labelled_side(ax, side, plane.attributes[side], plane.limits[side], len(boundary.regions)) for side in (0, 1)
    )
    for index in np.flatnonzero(np.bincount(boundary.regions[boundary.regions >= 0])).tolist():
        inside = (boundary.regions == index).astype(float)
        region = ax.contourf(x, y, inside, [0.5, 1.5], colors=[class_tint(index)])
        border = PathCollection(region.get_paths(), fc="none", ec="#555555", lw=0.7, zorder=2.4)  # over the points
        ax.add_collection(border, autolim=False)
        if _tints_are_alike(plane):
            _name_regions(ax, index, inside[::4, ::4], x[::4], y[::4])
    if boundary.margins is not None:
        levels = [level for level in (-1, 1) if boundary.margins.min() < level < boundary.margins.max()]
        step = (len(x) - 1) // (len(boundary.margins) - 1)
        if levels:
            style: figures.Style = {"colors": INK, "linewidths": 0.8, "linestyles": "--", "zorder": 2.4}
            ax.contour(x[::step], y[::step], boundary.margins, levels, **style)
    ax.set(xlim=x[[0, -1]], ylim=y[[0, -1]])
    _points(ax, boundary)


def _tints_are_alike(plane: Plane) -> bool:
    return len(np.unique(plane.task.train.classes)) > DISTINCT_COLOURS


def _name_regions(ax: Axes, index: int, inside: Floats, x: Floats, y: Floats) -> None:
    """Put the class's marker deep within each of its regions that has room for it."""
    from scipy import ndimage

    depths, (parts, count) = ndimage.distance_transform_edt(np.pad(inside, 1))[1:-1, 1:-1], ndimage.label(inside)
    for up, across in ndimage.maximum_position(depths, parts, range(1, count + 1)):
        if depths[up, across] >= 3:
            ax.plot(x[across], y[up], **class_marks(index, 10, INK), zorder=3)


def _add_missing_strip(ax: Axes, side: int, plane: Plane) -> tuple[Floats, Limits]:
    """If some of a side's values are missing, add a strip for them below its lowest. Return its values and limits."""
    values, (low, high) = plane.points[:, side], plane.limits[side]
    if not np.isnan(values).any():
        return values, (low, high)
    share = 1 / (high - low) if plane.attributes[side].is_nominal else _STRIP_SHARE
    axis, (start, end) = (ax.xaxis, ax.yaxis)[side], (ax.get_xlim, ax.get_ylim)[side]()
    width = share * (end - start)
    axis.set_ticks([place for place in axis.get_majorticklocs() if start <= place <= end])
    axis.set_ticks([start - width / 2], ["?"], minor=True, fontsize=SMALL)
    (ax.axvline, ax.axhline)[side](start, color=GREY, linewidth=0.7)
    (ax.set_xlim, ax.set_ylim)[side](start - width, end)
    lowest = low - share * (high - low)
    return np.where(np.isnan(values), (lowest + low) / 2, values), (lowest, high)


def _points(ax: Axes, boundary: BaseBoundary) -> None:
    plane, classes = boundary.plane, boundary.plane.task.train.classes
    values, limits = zip(*(_add_missing_strip(ax, side, plane) for side in (0, 1)), strict=True)
    points, size = placed_points(ax, plane.attributes, np.column_stack(values), limits, [ax.get_xlim(), ax.get_ylim()])
    draw_by_class(ax, points, classes, size)
    if len(boundary.model.support_rows()):
        rings = points[boundary.model.support_rows()].T  # under the points, which a crowd of rings would hide
        ax.plot(*rings, markersize=1.75 * size, markeredgewidth=size**2 / 50, zorder=1.9, **_RING)
