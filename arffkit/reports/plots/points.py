"""Rows as points over two attributes, placed so that they do not hide each other."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from arffkit.boundaries.plane import Floats, axis_limits
from arffkit.controls import control
from arffkit.dataset.attribute import Attribute
from arffkit.errors import DataError, counted, note
from arffkit.reports.plots import figures
from arffkit.reports.plots.lettering import shortened, text_width
from arffkit.reports.plots.palette import class_colour, class_marker

Limits = tuple[float, float]

#: The most that a row is moved from its spot, as a share of the picture. It is less than the margin around the rows.
_WIDEST_CROWD = 0.04
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def class_marks(index: int, size: float, outline: str = "white") -> figures.Style:
    edge = {"markeredgecolor": outline, "markeredgewidth": size / 15}
    return {
        "marker": class_marker(index),
        "color": class_colour(index),
        "markersize": size,
        "linestyle": "none",
        **edge,
    }


def labelled_side(ax: Axes, side: int, attribute: Attribute, limits: Limits, count: int) -> Floats:
    """Label one axis, and return `count` evenly spaced places on it, from one limit to the other."""
    axis, room = (ax.xaxis, ax.yaxis)[side], figures.size_in_points(ax)[side]
    spread = " (rows spread apart)" * attribute.is_nominal
    axis.set_label_text(shortened(attribute.name, 0.75 * room - text_width(spread)) + spread)
    places = np.linspace(*limits, count)
    if not attribute.is_nominal:
        return figures.number_ticks(axis, attribute, places)
    figures.name_ticks(axis, attribute.labels, 0.7 * room / len(attribute.labels), widest=0.3 * room)
    return places


def check_drawn(values: Floats, title: str, attributes: Sequence[Attribute]) -> None:
    drawn, names = np.isfinite(values).all(axis=1), " and ".join(repr(attribute.name) for attribute in attributes)
    if not drawn.any():
        raise DataError(
            f"{title}: no row to draw has values for both {names}. "
            f"Choose others with {control('--x')} and {control('--y')}."
        )
    if not drawn.all():
        note(f"Not drawn: {counted(int(np.sum(~drawn)), 'row')} without values for both {names}.")


def frame_points(ax: Axes, attributes: Sequence[Attribute], values: Floats, jitter: float = 0) -> tuple[Floats, float]:
    """Fit and label the axes for these [row, side] values, and return what `placed_points` gives."""
    limits = [axis_limits(attribute, side) for attribute, side in zip(attributes, values.T, strict=True)]
    ends = [tuple(labelled_side(ax, side, attributes[side], limits[side], 2)) for side in (0, 1)]
    ax.set(xlim=ends[0], ylim=ends[1])
    return placed_points(ax, attributes, values, limits, ends, jitter)


def jittered(attribute: Attribute, values: Floats, limits: Limits, share: float, seed: int) -> Floats:
    """Labels spread over their bands, or numbers moved by up to this share of the limits, and kept inside them."""
    moves = np.random.default_rng(seed).uniform(-1, 1, len(values))
    if attribute.is_nominal:
        return values + 0.38 * moves
    low, high = limits
    moved = values + share * (high - low) * moves
    return np.where(moved < low, 2 * low - moved, np.where(moved > high, 2 * high - moved, moved)) if share else values


def placed_points(
    ax: Axes,
    attributes: Sequence[Attribute],
    values: Floats,
    limits: Sequence[Limits],
    ends: Sequence[Limits],
    jitter: float = 0,
) -> tuple[Floats, float]:
    """Where to draw each [row, side] value, and the size of the markers. The axes have the `limits` at their `ends`."""
    points = np.empty_like(values)
    for side, attribute in enumerate(attributes):
        places = jittered(attribute, values[:, side], limits[side], jitter, side)
        points[:, side] = np.interp(places, limits[side], ends[side], np.nan, np.nan)
    spots = len(np.unique(points, axis=0))
    size = float(np.clip(0.2 * min(figures.size_in_points(ax)) / math.sqrt(spots) + 2, 3, 6))
    return points + _spread(points, size, ax) * np.ptp(ends, axis=1), size


def _spread(points: Floats, size: float, ax: Axes) -> Floats:
    """How far to move each point, in shares of the two sides, so that rows with the same values do not hide each other.

    They form a spiral around their spot, like the seeds of a sunflower. A large crowd is packed more tightly.
    """
    _, spots, counts = np.unique(points, axis=0, return_inverse=True, return_counts=True)
    ranks = np.empty(len(points))
    ranks[np.argsort(spots, kind="stable")] = np.arange(len(points)) - np.repeat(np.cumsum(counts) - counts, counts)
    crowds, sides = counts[spots], np.array(figures.size_in_points(ax))
    steps = np.minimum(0.68 * size, _WIDEST_CROWD * sides.min() / np.sqrt(crowds)) * (crowds > 1)
    angles = ranks * _GOLDEN_ANGLE
    return (steps * np.sqrt(ranks + 0.5))[:, None] * np.column_stack([np.cos(angles), np.sin(angles)]) / sides


def draw_by_class(ax: Axes, points: Floats, classes: NDArray[np.intp], size: float) -> None:
    for index in np.argsort(-np.bincount(classes), kind="stable").tolist():  # rare classes go on top
        if (classes == index).any():
            ax.plot(*points[classes == index].T, **class_marks(index, size))
