"""A ranking of attributes, or the subset that was selected, as bars."""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from arffkit.errors import DataError
from arffkit.evaluation.selection import BaseSelectionResult
from arffkit.reports.plots.captions import data_name
from arffkit.reports.plots.figures import POINTS_PER_INCH, axes_or_new, lighten_frame, set_title, side_legend
from arffkit.reports.plots.lettering import SMALL, lettered, short_names, text_width
from arffkit.reports.plots.palette import FAINT, INK, class_colour
from arffkit.reports.selection import selection_table
from arffkit.selection.base import Subset
from arffkit.selection.folds import FoldSelections

MOST_BARS = 40
_KEPT, _LEFT_OUT = class_colour(0), "#bbbbbb"
_PLOT_INCHES, _BAR_INCHES, _NAME_POINTS = 5.0, 0.24, 260


class _Bars(NamedTuple):
    """In the order from the top."""

    names: list[str]
    lengths: list[float]
    label: str
    selected: list[bool] | None = None
    spreads: list[float] | None = None
    #: The names of the lengths 0 and 1, if there are no others.
    ticks: tuple[str, ...] = ()


def plot_selection(result: BaseSelectionResult, ax: Axes | None = None) -> Axes:
    """A bar for each attribute, with the best at the top."""
    bars = _bars(result)
    if not bars.names:
        raise DataError(f"{result.data.title}: no attribute was ranked, so there is nothing to draw. Ignore fewer.")
    names = short_names(bars.names[:MOST_BARS], _NAME_POINTS)
    shown, selected = len(names), bars.selected or [True] * len(names)
    width = _PLOT_INCHES + max(map(text_width, names)) / POINTS_PER_INCH
    ax = axes_or_new(ax, width + (not all(selected[:shown])), 1.5 + _BAR_INCHES * max(shown, 4))
    colours = [_KEPT if kept else _LEFT_OUT for kept in selected[:shown]]
    spreads = bars.spreads and bars.spreads[:shown]
    ax.barh(range(shown), bars.lengths[:shown], 0.7, color=colours, xerr=spreads, error_kw={"ecolor": INK, "lw": 1})
    ax.set_yticks(range(shown), names)
    if bars.ticks:
        ax.set_xticks([0, 1], bars.ticks)
    ax.set_ylim(shown - 0.4, -0.6)
    ax.set_xlabel(bars.label, size=SMALL)
    ax.axvline(0, color=INK, linewidth=0.8)
    ax.grid(axis="x", color=FAINT)
    lighten_frame(ax)
    if len(set(colours)) > 1:
        side_legend(ax, [Patch(color=_KEPT), Patch(color=_LEFT_OUT)], ["selected", "left out"])
    set_title(ax, *_title(result, shown, len(bars.names)), width=0.9 * _PLOT_INCHES * POINTS_PER_INCH)
    return lettered(ax)


def _title(result: BaseSelectionResult, shown: int, count: int) -> tuple[str, str]:
    options, mode = result.options, result.mode
    rows = f"{mode.folds} folds of {data_name(result.data)}" if mode.resamples else data_name(result.data)
    part = f", the first {shown} of {count:,}" if shown < count else ""
    return f"{options.evaluator.short_scheme} with {options.search.short_scheme}", f"on {rows}{part}"


def _bars(result: BaseSelectionResult) -> _Bars:
    table, outcome = selection_table(result), result.outcome
    names, merit = table["attribute"], "Merit" if result.options.search.name == "Ranker" else "Merit after the step"
    if isinstance(outcome, FoldSelections):
        if outcome.is_ranking:
            return _Bars(names, table["merit"], f"{merit}: mean and standard deviation", spreads=table["merit_std"])
        return _longest_first(names, table["percent"], "Folds that selected it (%)")
    found, components = outcome.selection.found, outcome.selection.components
    if components:  # Their merits only say what is still left out.
        shares = 100 * components.shares[np.array(table["number"], np.intp) - 1]
        return _Bars(names, shares.tolist(), "Share of the variance (%)", table["selected"])
    if isinstance(found, Subset):
        return _longest_first(names, table["selected"], "")._replace(ticks=("left out", "selected"))
    return _Bars(names, table["merit"], merit, table["selected"])


def _longest_first(names: list[str], lengths: list[float], label: str) -> _Bars:
    order = sorted(range(len(names)), key=lambda place: -lengths[place])
    return _Bars([names[place] for place in order], [float(lengths[place]) for place in order], label)
