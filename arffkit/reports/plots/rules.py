"""Association rules as bars."""

from matplotlib.axes import Axes

from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.reports.plots.figures import POINTS_PER_INCH, axes_or_new, lighten_frame, set_title
from arffkit.reports.plots.lettering import SMALL, lettered, shortened, text_width
from arffkit.reports.plots.palette import FAINT, class_colour

MOST_BARS = 30
_PLOT_INCHES, _BAR_INCHES, _RULE_POINTS = 4.0, 0.26, 300


def plot_rules(table: Dataset, metric: str, caption: str, ax: Axes | None = None) -> Axes:
    """A bar for each of the first rules in a `rules_table`. Its length is the metric, and its support stands by it."""
    if not len(table):
        raise DataError(f"{caption}: no rule was found, so there is nothing to draw. Lower min_metric or min_support.")
    first = table.take(slice(MOST_BARS)).to_frame()
    rules = (f"{number}. {rule.premise} ⇒ {rule.consequence}" for number, rule in enumerate(first.itertuples(), 1))
    names = [shortened(rule, _RULE_POINTS) for rule in rules]
    width = _PLOT_INCHES + max(map(text_width, names)) / POINTS_PER_INCH
    ax = axes_or_new(ax, width, 1.5 + _BAR_INCHES * max(len(names), 4))
    bars = ax.barh(range(len(names)), first[metric], 0.7, color=class_colour(0))
    ax.bar_label(bars, [f"{share:.0%}" for share in first["support"]], padding=3, size=SMALL)
    ax.set_yticks(range(len(names)), names)
    ax.set_ylim(len(names) - 0.4, -0.6)
    ax.margins(x=0.15)
    ax.set_xlabel(f"{metric.capitalize()}, with the support by each bar", size=SMALL)
    ax.grid(axis="x", color=FAINT)
    lighten_frame(ax)
    part = f", the first {len(names)} of {len(table):,} rules" if len(names) < len(table) else ""
    set_title(ax, caption + part, width=0.8 * _PLOT_INCHES * POINTS_PER_INCH)
    return lettered(ax)
