"""ROC and precision-recall curves: of one classifier's classes, or of several classifiers for a class."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from arffkit.controls import command
from arffkit.errors import DataError, OptionError
from arffkit.evaluation.result import BaseClassificationResult
from arffkit.reports.commands import tested_on
from arffkit.reports.conditions import capitalized
from arffkit.reports.plots import figures
from arffkit.reports.plots.captions import data_name, scored_subject, without_folders
from arffkit.reports.plots.lettering import SMALL, lettered, short_names, shortened
from arffkit.reports.plots.palette import DISTINCT_COLOURS, GREY, check_class_count, check_line_count, line_style
from arffkit.scoring.measures import RAREST, class_named

Results = Mapping[str, BaseClassificationResult]


class _Kind(NamedTuple):
    name: str
    #: The area under it, as the metrics and as the report call it.
    figure: str
    area: str
    x: str
    y: str


_KINDS = {
    "roc": _Kind("ROC curve", "roc_area", "ROC area", "False positive rate", "True positive rate"),
    "pr": _Kind("precision-recall curve", "prc_area", "PRC area", "Recall", "Precision"),
}


def plot_class_curves(result: BaseClassificationResult, picture: str, ax: Axes | None = None) -> Axes:
    """Each class's "roc" or "pr" curve against the rest. With a panel for each class, the first is returned."""
    kind = _KINDS[picture]
    heading = [scored_subject(result), f"{capitalized(kind.name)} of each class against the rest"]
    heading.append("Every probability is 0 or 1, so each curve has one corner" * _is_certain(result))
    classes = _drawn_classes(result, kind)
    if ax is None and len(classes) > DISTINCT_COLOURS:  # so many curves would hide each other
        return _small_panels(result, kind, classes, heading)
    labels = short_names(result.labels)
    names = [f"{labels[index]} ({_area(result, kind, index):.3f})" for index in classes]
    width = None if ax else 340
    ax = figures.axes_or_new(ax, 5 + figures.legend_width(names), 5)
    _frame(ax, kind)
    ax.set(xlabel=kind.x, ylabel=kind.y)
    figures.side_legend(ax, [_curve(ax, result, kind, i, i) for i in classes], names, f"Class ({kind.area})")
    figures.set_title(ax, *heading, width=width)
    return lettered(ax)


def plot_classifier_curves(results: Results, picture: str, ax: Axes | None = None, label: str | None = None) -> Axes:
    """The named results' curves for one class. With no label, that is the rarer of two, or else each has a panel."""
    kind, first = _KINDS[picture], next(iter(results.values()))
    _check_comparable(results)
    classes = _drawn_classes(first, kind)
    if label is not None or len(classes) == 2 or ax:
        classes = [_chosen_class(first, RAREST if label is None else str(label), classes)]
    size = (4.6 + figures.legend_width([f"{name} (0.000)" for name in short_names(list(results), 200)]), 4.6)
    panels = [ax] if ax else figures.new_panels(len(classes), math.ceil(math.sqrt(len(classes))), size)
    for panel, index in zip(panels, classes, strict=True):
        _draw_classifiers(panel, results, kind, index, width=None if ax else 300)
    return panels[0]


def _check_comparable(results: Results) -> None:
    check_line_count(len(results))
    first, *others = results.values()
    for other in others:
        if (other.labels, other.task.mode, other.task.test.title) != (
            first.labels,
            first.task.mode,
            first.task.test.title,
        ):
            raise OptionError(
                "Curves share a picture only if they share their test data and test mode. Draw each alone."
            )


def _chosen_class(result: BaseClassificationResult, label: str, classes: Sequence[int]) -> int:
    if (index := class_named(label, result.task.train)) not in classes:
        raise DataError(
            f"{result.task.test.title}: no test row has the class {result.labels[index]!r}. Choose another."
        )
    return index


def _draw_classifiers(ax: Axes, results: Results, kind: _Kind, index: int, width: float | None) -> None:
    first, curves, names = next(iter(results.values())), [], []
    _frame(ax, kind)
    ax.set(xlabel=kind.x, ylabel=kind.y)
    for place, (name, result) in enumerate(zip(short_names(list(results), 200), results.values(), strict=True)):
        curves.append(_curve(ax, result, kind, index, place))
        names.append(f"{name} ({_area(result, kind, index):.3f})")
    figures.side_legend(ax, curves, names, f"Classifier ({kind.area})")
    certain = ", ".join(name for name, result in results.items() if _is_certain(result))
    figures.set_title(
        ax,
        f"{data_name(first.task.train)}, {without_folders(tested_on(first.task), first.task)}",
        f"{capitalized(kind.name)} of class {shortened(first.labels[index], 150)}",
        certain and f"Probabilities of only 0 or 1 give one corner: {certain}",
        width=width,
    )
    lettered(ax)


def _area(result: BaseClassificationResult, kind: _Kind, index: int) -> float:
    return float(result.metrics.by_class(kind.figure)[index])


def _drawn_classes(result: BaseClassificationResult, kind: _Kind) -> list[int]:
    """Those that some test rows have, and others have not."""
    classes, title = np.flatnonzero(~np.isnan(result.metrics.by_class("roc_area"))).tolist(), result.task.test.title
    if not classes:
        raise DataError(f"{title}: a {kind.name} needs test rows of two classes. Test on more rows.")
    check_class_count(len(classes), title, f"{command('eval', opens_sentence=True)} prints every class's {kind.area}.")
    return classes


def _is_certain(result: BaseClassificationResult) -> bool:
    return bool(np.isin(result.tested.probabilities, (0, 1)).all())


def _small_panels(result: BaseClassificationResult, kind: _Kind, classes: list[int], heading: list[str]) -> Axes:
    panels = figures.new_panels(len(classes), math.ceil(math.sqrt(len(classes))), (2.15, 2), (0.4, 0.9))
    labels = short_names(result.labels, 135)
    for ax, index in zip(panels, classes, strict=True):
        _frame(ax, kind)
        _curve(ax, result, kind, index, index).set_linestyle("-")
        ax.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
        ax.set_title(labels[index], size=SMALL)
        ax.text(0.98, 0.04, f"area {_area(result, kind, index):.3f}", ha="right", size=SMALL)
    figure = figures.figure_of(panels[0])
    figure.supxlabel(kind.x, size="medium")
    figure.supylabel(kind.y, size="medium")
    figures.set_heading(figure, *heading)
    lettered(figure)
    return panels[0]


def _frame(ax: Axes, kind: _Kind) -> None:
    if kind.figure == "roc_area":
        ax.plot([0, 1], [0, 1], color=GREY, linewidth=0.6, linestyle=":")
    ax.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03))
    figures.lighten_frame(ax)


def _curve(ax: Axes, result: BaseClassificationResult, kind: _Kind, index: int, style: int) -> Line2D:
    """Precision does not change in a straight line between two thresholds, so it is drawn in steps."""
    curve = result.metrics.curve(index)
    if kind.figure == "roc_area":
        return ax.plot(*curve.rates(), **line_style(style))[0]
    return ax.plot(*curve.precisions(), drawstyle="steps-pre", **line_style(style))[0]
