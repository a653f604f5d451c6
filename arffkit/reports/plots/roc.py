"""ROC curves."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from arffkit.controls import command
from arffkit.errors import DataError
from arffkit.evaluation.result import BaseClassificationResult
from arffkit.reports.plots import figures
from arffkit.reports.plots.captions import scored_subject
from arffkit.reports.plots.lettering import SMALL, lettered, short_names
from arffkit.reports.plots.palette import DISTINCT_COLOURS, GREY, check_class_count, class_colour

_DASHES = ("-", (0, (5, 2)), (0, (1.5, 1.5)), (0, (6, 1.5, 1.5, 1.5)))
_X, _Y = "False positive rate", "True positive rate"


def plot_roc(result: BaseClassificationResult, ax: Axes | None = None) -> Axes:
    """Each class's curve against the rest, with its area. With a panel for each class, the first is returned."""
    heading = [scored_subject(result), "ROC curve of each class against the rest", _caution(result)]
    areas = {index: area for index, area in enumerate(result.metrics.by_class("roc_area")) if not math.isnan(area)}
    if not areas:
        raise DataError(f"{result.task.test.title}: a ROC curve needs test rows of two classes. Test on more rows.")
    cure = f"{command('eval', opens_sentence=True)} prints every class's ROC area."
    check_class_count(len(areas), result.task.test.title, cure)
    if ax is None and len(areas) > DISTINCT_COLOURS:  # so many curves would hide each other
        return _panels(result, areas, heading)
    labels = short_names(result.labels)
    names = [f"{labels[index]} ({area:.3f})" for index, area in areas.items()]
    width = None if ax else 340
    ax = figures.axes_or_new(ax, 5 + figures.legend_width(names), 5)
    _frame(ax)
    ax.set(xlabel=_X, ylabel=_Y)
    curves = [_curve(ax, result, index, _DASHES[place % len(_DASHES)]) for place, index in enumerate(areas)]
    figures.side_legend(ax, curves, names, "Class (ROC area)")
    figures.set_title(ax, *heading, width=width)
    return lettered(ax)


def _caution(result: BaseClassificationResult) -> str:
    if not np.isin(result.tested.probabilities, (0, 1)).all():
        return ""
    return "Every probability is 0 or 1, so each curve has one corner"


def _panels(result: BaseClassificationResult, areas: dict[int, float], heading: list[str]) -> Axes:
    panels = figures.new_panels(len(areas), math.ceil(math.sqrt(len(areas))), (2.15, 2), (0.4, 0.9))
    labels = short_names(result.labels, 135)
    for ax, (index, area) in zip(panels, areas.items(), strict=True):
        _frame(ax)
        _curve(ax, result, index, "-")
        ax.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
        ax.set_title(labels[index], size=SMALL)
        ax.text(0.98, 0.04, f"area {area:.3f}", ha="right", size=SMALL)
    figure = figures.figure_of(panels[0])
    figure.supxlabel(_X, size="medium")
    figure.supylabel(_Y, size="medium")
    figures.set_heading(figure, *heading)
    lettered(figure)
    return panels[0]


def _frame(ax: Axes) -> None:
    ax.plot([0, 1], [0, 1], color=GREY, linewidth=0.6, linestyle=":")
    ax.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03))
    figures.lighten_frame(ax)


def _curve(ax: Axes, result: BaseClassificationResult, index: int, dashes: object) -> Line2D:
    return ax.plot(*result.metrics.curve(index).rates(), color=class_colour(index), linewidth=2, linestyle=dashes)[0]
