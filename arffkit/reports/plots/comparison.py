"""A comparison: scores with their intervals."""

import math

from matplotlib.axes import Axes

from arffkit.errors import OptionError
from arffkit.experiments.comparison import BaseComparison
from arffkit.experiments.scores import Score
from arffkit.reports.comparison import title
from arffkit.reports.plots import figures
from arffkit.reports.plots.captions import measure_label, without_folders
from arffkit.reports.plots.lettering import SMALL, lettered, short_names, shortened, text_width
from arffkit.reports.plots.palette import FAINT, GREY, INK
from arffkit.reports.tables import score_text
from arffkit.scoring.measures import Measure

MOST_SCORES = 150
_MARKS = {"better": ("^", "#0072b2"), "worse": ("v", "#d55e00")}


def check(comparison: BaseComparison) -> None:
    if (count := len(comparison.names) * len(comparison.datasets)) > MOST_SCORES:
        raise OptionError(
            f"The comparison has {count:,} scores, and its picture is legible with {MOST_SCORES}. "
            "Compare fewer, or use the table in place of a picture."
        )


def plot_comparison(comparison: BaseComparison, ax: Axes | None = None) -> Axes:
    """A line for each classifier on each data set: its score, 95% interval and verdict against the first."""
    check(comparison)
    names, lines = short_names(comparison.names, 200), len(comparison.datasets) * (len(comparison.names) + 1)
    size = (6.6 + max(map(text_width, names)) / figures.POINTS_PER_INCH, 1.3 + 0.27 * lines)
    panels = [ax] if ax else figures.new_panels(len(comparison.measures), min(len(comparison.measures), 2), size)
    for panel, measure in zip(panels, comparison.measures, strict=False):
        _draw_panel(panel, comparison, measure, names)
    return panels[0]


def _draw_panel(ax: Axes, comparison: BaseComparison, measure: Measure, names: list[str]) -> None:
    each, cells = len(names), comparison.scores(measure)
    lines = len(comparison.datasets) * (each + 1)
    places = [line for line in range(lines) if line % (each + 1)]
    for number, (place, cell) in enumerate(zip(places, cells, strict=False)):
        _draw_score(ax, place, cell)
        if not number % each and each > 1:
            ax.plot([cell.score] * 2, [place, place + each - 0.6], color=GREY, linewidth=0.8, linestyle=":", zorder=1)
    for number, dataset in enumerate(short_names(comparison.datasets, 280)):
        where: figures.Style = {"transform": ax.get_yaxis_transform(), "va": "center"}
        ax.text(0.01, number * (each + 1) + 0.1, dataset, size=SMALL + 1, backgroundcolor="white", **where)
    findings = [_finding(cell, measure.decimals) for cell in cells]
    for place, finding in zip(places, findings + ["not finished"] * (len(places) - len(cells)), strict=True):
        ax.annotate(finding, (1, place), (6, 0), ax.get_yaxis_transform(), "offset points", va="center", size=SMALL)
    ax.set_yticks(places, names * len(comparison.datasets))
    _frame(ax, comparison, measure, lines)
    lettered(ax)


def _draw_score(ax: Axes, place: int, cell: Score) -> None:
    marker, colour = _MARKS.get(cell.verdict, ("o", INK))
    ax.plot([cell.low, cell.high], [place, place], "|-", color=colour, linewidth=1.5)
    ax.plot(cell.score, place, marker, color=colour, markersize=7)


def _finding(cell: Score, decimals: int) -> str:
    verdict = f"significantly {cell.verdict}" if cell.verdict in _MARKS else cell.verdict
    return "failed" if cell.error else f"{score_text(cell.score, decimals)}  {verdict}"


def _frame(ax: Axes, comparison: BaseComparison, measure: Measure, lines: int) -> None:
    cells = comparison.scores(measure)
    intervals = ", with 95% interval" * any(not math.isnan(cell.low) for cell in cells)
    ax.set(ylim=(lines - 0.3, -0.6), xlabel=measure_label(measure) + intervals)
    ax.ticklabel_format(axis="x", useOffset=False)
    ax.tick_params(axis="y", length=0)
    ax.grid(axis="x", color=FAINT)
    figures.lighten_frame(ax)
    ax.spines["left"].set_visible(False)
    heading = without_folders(title(comparison, measure), comparison.tasks[0])
    tested = f"Each is tested against {shortened(comparison.names[0], 150)}" * any(cell.verdict for cell in cells)
    figures.set_title(ax, heading, tested, width=0.85 * figures.size_in_points(ax)[0])
