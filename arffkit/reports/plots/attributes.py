"""Histograms by class, as in the Explorer's Preprocess tab."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError, listed, note
from arffkit.formats.files import as_dataset
from arffkit.reports.plots import figures
from arffkit.reports.plots.captions import data_name
from arffkit.reports.plots.groups import Groups, class_groups
from arffkit.reports.plots.lettering import SMALL, lettered, short_names, shortened
from arffkit.reports.plots.palette import GREY

MOST_ATTRIBUTES = 72


def plot_attribute(data: Any, attribute: str | int, ax: Axes | None = None) -> Axes:
    """One attribute's histogram, stacked by class. `attribute` is a name, or a number from 1."""
    data = as_dataset(data)
    index, groups = data.index_of(attribute), class_groups(data)
    chosen = data.attributes[index]
    if not (chosen.is_number or chosen.is_nominal):
        raise DataError(f"{data.title}: {chosen.name!r} is a {chosen.kind} attribute, which has no histogram.")
    width, height = groups.legend_size
    ax = figures.axes_or_new(
        ax, 5.4 + width, max(3.6, height, 1 + 0.2 * len(chosen.labels) * (len(chosen.labels) <= 20))
    )
    _histogram(ax, data, index, groups)
    name = shortened(chosen.name, 180)
    across, up = (_unit(data), name) if chosen.is_nominal else (name, _unit(data))
    ax.set(xlabel=across, ylabel=up)
    groups.legend(ax)
    return lettered(ax)


def plot_attributes(data: Any, attributes: Sequence[str | int] = ()) -> Figure:
    """A histogram for each numeric, date and nominal attribute, or for those named."""
    data = as_dataset(data)
    indices, groups = _drawable(data, attributes), class_groups(data)
    columns = math.ceil(math.sqrt(len(indices)))
    (width, height), rows = groups.legend_size, math.ceil(len(indices) / columns)
    size = (max(2.9, 5.4 / columns), max(2.1, max(height, 3.2) / rows))
    panels = figures.new_panels(len(indices), columns, size, (width, 0.6))
    names = short_names([data.attributes[index].name for index in indices], 135)
    for ax, index, name in zip(panels, indices, names, strict=True):
        _histogram(ax, data, index, groups)
        ax.set_title(name, size=SMALL + 1)
        counts = ax.xaxis if data.attributes[index].is_nominal else ax.yaxis
        counts.set_label_text(_unit(data), size=SMALL - 1, color=GREY)
    figure = figures.figure_of(panels[0])
    figures.set_heading(
        figure, f"{data_name(data)}: {_unit(data).lower()} with each value" + ", by class" * bool(groups.names)
    )
    groups.legend(figure)
    return lettered(figure)


def _unit(data: Dataset) -> str:
    return "Number of rows" if (data.weights == 1).all() else "Weight of rows"


def _drawable(data: Dataset, wanted: Sequence[str | int]) -> list[int]:
    chosen = [data.index_of(name) for name in ([wanted] if isinstance(wanted, str) else wanted)]
    chosen = list(dict.fromkeys(chosen or range(len(data.attributes))))
    others = dict.fromkeys(index for index in chosen if data.attributes[index].kind in ("string", "relational"))
    if not 0 < len(chosen) - len(others) <= MOST_ATTRIBUTES:
        raise DataError(
            f"{data.title}: there are {len(chosen) - len(others):,} numeric, date or nominal attributes to draw, and "
            f"one picture holds 1 to {MOST_ATTRIBUTES}. Choose some with {control('--attributes')}."
        )
    if others:
        note(f"Left out {listed(data.attributes[index].name for index in others)}: text and bags have no histogram.")
    return [index for index in chosen if index not in others]


def _histogram(ax: Axes, data: Dataset, index: int, groups: Groups) -> None:
    attribute, column = data.attributes[index], data.column(index)
    known = np.isfinite(column)
    if not known.any():
        ax.set(xticks=[], yticks=[])
        ax.text(0.5, 0.5, "no values", ha="center", va="center", size=SMALL, transform=ax.transAxes)
        return
    values, weights = column[known], data.weights[known]
    if attribute.is_nominal:
        bars, sides = _label_bars(ax, attribute.labels, values.astype(np.intp), weights)
    else:
        edges = _edges(values)
        bars = np.clip(np.searchsorted(edges, values, side="right") - 1, 0, len(edges) - 2)
        edges = figures.number_ticks(ax.xaxis, attribute, edges)
        sides = np.column_stack([edges[:-1], edges[1:]])
    shape = (len(groups.colours), len(sides))
    heights = np.bincount(groups.of_row[known] * len(sides) + bars, weights, math.prod(shape)).reshape(shape)
    _stack(ax, sides, heights, groups.colours, sideways=attribute.is_nominal)


def _edges(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Whole numbers get bins of whole widths, so that no bin holds more of them than its neighbour."""
    low, high, count = values.min(), values.max(), int(np.clip(2 * len(values) ** (1 / 3), 8, 40))
    if low == high:
        return low + np.array([-3, -1, 1, 3]) * max(0.5, abs(low) * 1e-6)
    if (values % 1 == 0).all() and high - low < 1000 and abs(high) < 1e12:
        step = max(1, round((high - low + 1) / count))
        return np.arange(low - 0.5, high + step, step)
    return np.linspace(low, high, count + 1)


def _label_bars(ax: Axes, labels: Sequence[str], codes: NDArray[np.intp], weights: NDArray[np.float64]) -> Any:
    """Each row's bar and each bar's sides. Where the labels do not all fit, the rarest share the last bar."""
    width, height = figures.size_in_points(ax)
    most, names = max(3, int(height / (1.25 * SMALL))), list(labels)
    if len(labels) > most:
        kept = np.sort(np.argsort(-np.bincount(codes, weights, len(labels)), kind="stable")[: most - 1])
        bar_of = np.full(len(labels), most - 1)
        bar_of[kept] = np.arange(most - 1)
        codes, names = bar_of[codes], [*(labels[label] for label in kept), f"({len(labels) - len(kept):,} others)"]
    figures.name_ticks(ax.yaxis, names, height / len(names), widest=max(75, 0.4 * width))
    ax.set_ylim(len(names) - 0.4, -0.6)
    return codes, np.arange(len(names))[:, None] + np.array([-0.4, 0.4])


def _stack(ax: Axes, sides: Any, heights: NDArray[Any], colours: list[str], sideways: bool) -> None:
    tops = heights.cumsum(axis=0)
    group, bar = np.nonzero(heights)
    along = sides[bar][:, [0, 1, 1, 0]]
    up = np.column_stack([(tops - heights)[group, bar], tops[group, bar]])[:, [0, 0, 1, 1]]
    corners = np.stack([up, along] if sideways else [along, up], axis=-1)
    ax.add_collection(PolyCollection(list(corners), fc=[colours[at] for at in group], ec="white", lw=0.3))
    ax.update_datalim(np.column_stack([sides.ravel()] * 2), updatex=not sideways, updatey=sideways)
    ax.autoscale_view()
    (ax.set_xlim if sideways else ax.set_ylim)(0, 1.05 * tops.max() or 1)
    (ax.xaxis if sideways else ax.yaxis).set_major_locator(
        MaxNLocator(4 if sideways else 5, steps=[1, 2, 5, 10], integer=True)
    )
    figures.lighten_frame(ax)
