"""A sweep: curves for one option, and a heat map for two."""

import math
import re
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import FormatStrFormatter, MaxNLocator, NullFormatter

from arffkit.controls import control
from arffkit.errors import OptionError, listed
from arffkit.experiments.grid import value_text
from arffkit.experiments.sweep import BaseSweep, SweepCell
from arffkit.reports.plots import figures
from arffkit.reports.plots.captions import measure_label, without_folders
from arffkit.reports.plots.cells import CellGrid
from arffkit.reports.plots.lettering import lettered
from arffkit.reports.plots.palette import FAINT, GREY, INK
from arffkit.reports.sweep import title
from arffkit.reports.tables import score_text

_BEST = "#d55e00"


def check(sweep: BaseSweep) -> None:
    names = list(_varied(sweep))
    if len(names) > 2:
        raise OptionError(
            f"A sweep's picture shows one or two options, and this grid varies {len(names)} ({listed(names)}). "
            f"Fix the others with {control('--set')}, or use the table in place of a picture."
        )


def plot_sweep(sweep: BaseSweep, ax: Axes | None = None) -> Axes:
    """Training and test scores over the one or two options that vary. The best test score is marked."""
    check(sweep)
    varied = _varied(sweep)
    return lettered((_heat_map if len(varied) == 2 else _curves)(sweep, varied, ax))


def _varied(sweep: BaseSweep) -> dict[str, list[str]]:
    """The options with several values, or else the first. Each has its values as text, in the order given."""
    options = {name: list(dict.fromkeys(_text(cell.values[name]) for cell in sweep.grid)) for name in sweep.names}
    return {name: values for name, values in options.items() if len(values) > 1} or dict([*options.items()][:1])


def _text(value: Any) -> str:
    """An impossible setting keeps its values as they were typed, so 1e2 must be placed with 100."""
    try:
        return value_text(float(value))
    except ValueError:
        return value_text(value)


def _placed(sweep: BaseSweep, varied: dict[str, list[str]]) -> dict[tuple[int, ...], SweepCell]:
    places = {name: {text: place for place, text in enumerate(values)} for name, values in varied.items()}
    return {tuple(places[name][_text(cell.setting.values[name])] for name in varied): cell for cell in sweep.cells}


def _gaps(sweep: BaseSweep) -> str:
    failed = sum(cell.error is not None for cell in sweep.cells)
    undefined = sum(math.isnan(cell.test) for cell in sweep.cells) - failed
    counts = {"failed": failed, "undefined": undefined, "not finished": sweep.size - len(sweep.cells)}
    gaps = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
    return gaps and f"Of {sweep.size:,} cells: {gaps}"


def _curves(sweep: BaseSweep, varied: dict[str, list[str]], ax: Axes | None) -> Axes:
    ((name, values),) = varied.items()
    ax = figures.axes_or_new(ax, 7, 4.4)
    x, joined = _option_axis(ax, values)
    scores, best = np.full((2, len(x)), np.nan), sweep.best
    handles, names = [], ["Training", "Test"]
    for (place,), cell in _placed(sweep, varied).items():
        scores[:, place] = cell.train, cell.test
        if cell is best:
            handles = ax.plot(x[place], cell.test, "o", markersize=13, mfc="none", mec=_BEST, mew=1.8, zorder=3)
            names.append(f"Best: {score_text(cell.test, sweep.measure.decimals)}")
    size = 6 if len(x) <= 40 else 2
    train = ax.plot(x, scores[0], "s--" if joined else "s", color=GREY, markerfacecolor="white", markersize=size + 1)
    test = ax.plot(x, scores[1], "o-" if joined else "o", color=INK, markersize=size - 1)
    ax.update_datalim(np.column_stack([x, x]), updatey=False)
    ax.autoscale_view()
    ax.set(xlabel=name, ylabel=measure_label(sweep.measure))
    ax.ticklabel_format(axis="y", useOffset=False)
    ax.grid(color=FAINT)
    figures.lighten_frame(ax)
    figures.side_legend(ax, [*train, *test, *handles], names)
    figures.set_title(ax, without_folders(title(sweep), sweep.task), _gaps(sweep))
    return ax


def _option_axis(ax: Axes, texts: list[str]) -> tuple[Any, bool]:
    """The values' places, and whether a line may join them. Numbers that suit no scale are spaced evenly, as given."""
    x = np.array([float(text) for text in texts if re.fullmatch(r"-?[\d.]+(e[+-]\d+)?", text)])
    zero_in_logs = 0 in x and (x > 0).any() and x.max() >= 100 * x[x > 0].min() and np.median(x) < x.max() / 3
    if len(x) < max(len(texts), 2) or zero_in_logs or not ((np.diff(x) > 0).all() or (np.diff(x) < 0).all()):
        figures.name_ticks(ax.xaxis, texts, 0.85 * figures.size_in_points(ax)[0] / len(texts))
        ax.set_xlim(-0.5, len(texts) - 0.5)
        return np.arange(len(texts)), len(x) > 1
    if x.min() > 0 and x.max() >= 100 * x.min() and np.median(x) < x.max() / 3:
        ax.set_xscale("log")
        ax.xaxis.set_major_formatter(FormatStrFormatter("%g"))
        ax.xaxis.set_minor_formatter(NullFormatter())
    else:
        ax.xaxis.set_major_locator(MaxNLocator(8, steps=[1, 2, 5, 10], integer=bool((x % 1 == 0).all())))
    return x, True


def _heat_map(sweep: BaseSweep, varied: dict[str, list[str]], ax: Axes | None) -> Axes:
    (down, rows), (across, columns) = varied.items()
    scores, texts = np.full((len(rows), len(columns)), np.nan), [[""] * len(columns) for _ in rows]
    cells, measure, best = _placed(sweep, varied), sweep.measure, sweep.best
    for (row, column), cell in cells.items():
        test, train = (score_text(score, measure.decimals) for score in (cell.test, cell.train))
        scores[row, column], texts[row][column] = cell.test, "failed" if cell.error else f"{test}\n({train})"
    limits = (np.nanmin(scores), np.nanmax(scores)) if best else (0, 0)
    if not limits[0] < limits[1] < math.inf:
        limits = (measure.bounds[0], min(measure.bounds[1], 100))
    grid, colours = CellGrid(rows, columns, texts), "viridis" if measure.higher_is_better else "viridis_r"
    ax = grid.draw(ax, scores, colours, limits, f"Test {measure.title}")
    for row, column in (place for place, cell in cells.items() if cell is best):
        ax.add_patch(Rectangle((column - 0.5, row - 0.5), 1, 1, fill=False, ec=_BEST, lw=3, clip_on=False, zorder=4))
    ax.set(ylabel=down, xlabel=across)
    key = "Test score (training score); the best is framed" if ax.texts else "The best is framed"
    figures.set_title(ax, without_folders(title(sweep), sweep.task), key, _gaps(sweep), width=grid.title_width(ax))
    return ax
