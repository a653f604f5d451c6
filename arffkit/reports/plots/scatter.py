"""The rows over pairs of attributes, coloured by class, as in the Explorer's Visualize tab."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from arffkit.boundaries.plane import Floats, axis_limits
from arffkit.boundaries.separation import MOST_LABELS, can_be_axis
from arffkit.controls import control
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError, OptionError, counted, listed, note
from arffkit.formats.files import as_dataset
from arffkit.reports.plots import figures
from arffkit.reports.plots.captions import data_name
from arffkit.reports.plots.groups import Groups, range_ends, shaded_groups
from arffkit.reports.plots.lettering import SMALL, lettered, shortened
from arffkit.reports.plots.palette import FAINT, GREY
from arffkit.reports.plots.points import check_drawn, frame_points, jittered

MOST_ATTRIBUTES = 20
#: With more points than this, over all its panels, a picture shows a sample of the rows.
_MOST_POINTS = 200_000
#: The classes are drawn in turns, so that none lies wholly on top of another.
_TURNS = 6
_AXES = f"numeric, a date, or nominal with at most {MOST_LABELS} labels"


def plot_scatter(data: Any, x: str | int, y: str | int, jitter: float = 0, ax: Axes | None = None) -> Axes:
    """The rows over two attributes, each a name or a number from 1, coloured by class.

    `jitter` moves each row at random by up to so many percent of each axis. Rows on one spot are always spread apart.
    """
    data = as_dataset(data)
    columns = _checked(data, [data.index_of(x), data.index_of(y)])
    attributes = [data.attributes[column] for column in columns]
    values, groups, caption = _sample(data, columns, panels=1)
    check_drawn(values, data.title, attributes)
    width, height = groups.legend_size
    ax = figures.axes_or_new(ax, 6.2 + width, max(5.4, height))
    points, size = frame_points(ax, attributes, values, _share(jitter))
    _draw(ax, points[:, None], groups, size)
    figures.set_title(ax, caption)
    groups.legend(ax)
    return lettered(ax)


def plot_scatter_matrix(
    data: Any, attributes: Sequence[str | int] = (), jitter: float = 0, ax: Axes | None = None
) -> Axes:
    """A small scatter plot for every pair of the attributes, or of those named, coloured by class.

    As in Weka, the first attribute is at the left and at the bottom. The diagonal gives each attribute's range.
    """
    data = as_dataset(data)
    columns = _matrix_columns(data, [attributes] if isinstance(attributes, str) else attributes)
    chosen, count = [data.attributes[column] for column in columns], len(columns)
    values, groups, caption = _sample(data, columns, panels=count * (count - 1))
    (width, height), side = groups.legend_size, float(np.clip(0.7 * count, 5.4, 12))
    ax = figures.axes_or_new(ax, side + 1.2 + width, max(side + 1, height))
    places = np.column_stack(
        [_shares(*pair, _share(jitter), seed) for seed, pair in enumerate(zip(chosen, values.T, strict=True))]
    )
    pairs = np.argwhere(~np.eye(count, dtype=bool))
    room = min(figures.size_in_points(ax)) / count
    _draw(
        ax,
        (places + np.arange(count) - 0.5)[:, pairs],
        groups,
        float(np.clip(0.7 * room / math.sqrt(len(values)), 1.2, 4.5)),
    )
    _draw_grid(ax, chosen, values, room)
    figures.set_title(ax, caption)
    groups.legend(ax)
    return lettered(ax)


def _share(jitter: float) -> float:
    if not 0 <= jitter <= 50:
        raise OptionError(f"The jitter is a percentage of each axis, from 0 to 50, not {jitter:g}.")
    return jitter / 100


def _checked(data: Dataset, columns: list[int]) -> list[int]:
    for column in columns:
        if not can_be_axis(data, column):
            raise OptionError(f"{data.title}: {data.names[column]!r} cannot be an axis. Choose one that is {_AXES}.")
    if len(set(columns)) < 2:
        raise DataError(f"{data.title}: a scatter plot needs two different attributes, each {_AXES}. Choose others.")
    return columns


def _matrix_columns(data: Dataset, names: Sequence[str | int]) -> list[int]:
    if names:
        columns = list(dict.fromkeys(data.indices_of(names)))
        if len(columns) > MOST_ATTRIBUTES:
            raise OptionError(f"A scatter matrix holds {MOST_ATTRIBUTES} attributes, not {len(columns):,}. Name fewer.")
        return _checked(data, columns)
    columns = _checked(data, [column for column in range(len(data.attributes)) if can_be_axis(data, column)])
    if len(columns) > MOST_ATTRIBUTES:
        cure = f"Choose others with {control('--attributes')}."
        note(f"Drawing the first {MOST_ATTRIBUTES} of {len(columns):,} attributes. {cure}")
    elif others := [name for column, name in enumerate(data.names) if column not in columns]:
        note(f"Left out {listed(others)}: an axis must be {_AXES}.")
    return columns[:MOST_ATTRIBUTES]


def _sample(data: Dataset, columns: list[int], panels: int) -> tuple[Floats, Groups, str]:
    """The [row, attribute] values to draw, their groups, and a title. The sample is always the same."""
    if not len(data):
        raise DataError(f"{data.title} has no rows to draw. Give a file with data.")
    groups, rows = (
        shaded_groups(data),
        np.random.default_rng(1).permutation(len(data))[: _MOST_POINTS // max(panels, 10)],
    )
    shown = counted(len(data), "row") if len(rows) == len(data) else f"a sample of {len(rows):,} of {len(data):,} rows"
    values = np.column_stack([data.column(column)[rows] for column in columns])
    return values, replace(groups, of_row=groups.of_row[rows]), f"{data_name(data)}: {shown}"


def _shares(attribute: Attribute, values: Floats, jitter: float, seed: int) -> Floats:
    """How far along its side of a panel each value lies, or NaN."""
    if not np.isfinite(values).any():
        return np.full(len(values), np.nan)
    limits = axis_limits(attribute, values)
    return np.interp(jittered(attribute, values, limits, jitter, seed), limits, (0.02, 0.98), np.nan, np.nan)


def _draw(ax: Axes, points: Floats, groups: Groups, size: float) -> None:
    """Draw the [row, panel, side] points. In each turn, the rare classes go on top."""
    edge = size / 15 if size >= 3 else 0
    style: figures.Style = {"markersize": size, "markeredgecolor": "white", "markeredgewidth": edge}
    turns, order = np.arange(len(points)) % _TURNS, np.argsort(-np.bincount(groups.of_row), kind="stable")
    for turn in range(_TURNS):
        for group in order.tolist():
            own = points[(turns == turn) & (groups.of_row == group)].reshape(-1, 2)
            ax.plot(*own.T, "o", color=groups.colours[group], rasterized=points.size > 20_000, **style)


def _draw_grid(ax: Axes, attributes: list[Attribute], values: Floats, room: float) -> None:
    """Divide the axes into panels that are `room` points wide, and name them."""
    edges, names = np.arange(len(attributes) + 1) - 0.5, [attribute.name for attribute in attributes]
    for axis in (ax.xaxis, ax.yaxis):
        figures.name_ticks(axis, names, room, widest=110)
    ax.set(xlim=edges[[0, -1]], ylim=edges[[0, -1]])
    ax.tick_params(length=0)
    ax.vlines(edges, edges[0], edges[-1], GREY, linewidth=0.5)
    ax.hlines(edges, edges[0], edges[-1], GREY, linewidth=0.5)
    for place, (attribute, column) in enumerate(zip(attributes, values.T, strict=True)):
        ax.fill_between(edges[place : place + 2], *edges[place : place + 2], color=FAINT, linewidth=0, zorder=0)
        lines = (shortened(line, room, SMALL - 2) for line in _extent(attribute, column[np.isfinite(column)]))
        ax.text(place, place, "\n".join(lines), ha="center", va="center", size=SMALL - 2)


def _extent(attribute: Attribute, known: Floats) -> list[str]:
    """The lines that say where an attribute's axis starts and ends."""
    if attribute.is_nominal:
        ends = list(dict.fromkeys([attribute.labels[0], attribute.labels[-1]]))
    else:
        ends = range_ends(attribute, known) if len(known) else ["no values"]
    return ends if len(ends) == 1 else [ends[0], "to", ends[1]]
