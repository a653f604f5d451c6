"""Several classifiers' ROC or precision-recall curves on one picture."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from arffkit.api.results import Result, check_picture
from arffkit.errors import OptionError
from arffkit.experiments.comparison import distinct_names

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Results = Result | Sequence[Result] | Mapping[str, Result]


def plot_roc(results: Results, ax: Axes | None = None, *, label: str | None = None) -> Axes:
    """The ROC curves of what `evaluate` returned for several classifiers, as a list or a dictionary of names.

    `label` is the class. By default it is the rarer of two; more classes get a panel each, and the first is returned.
    On given axes the default is the rarest class.
    """
    return plot_curves("roc", results, ax, label)


def plot_pr(results: Results, ax: Axes | None = None, *, label: str | None = None) -> Axes:
    """Precision-recall curves, with the arguments of `plot_roc`."""
    return plot_curves("pr", results, ax, label)


def plot_curves(picture: str, results: Results, ax: Axes | None, label: str | None) -> Axes:
    from arffkit.reports.plots.curves import plot_classifier_curves

    named: Any = results
    if not isinstance(results, Mapping):
        listed = [results] if isinstance(results, Result) else results
        named = dict(zip(distinct_names([own.model.options.short_scheme for own in listed]), listed, strict=True))
    if not named:
        raise OptionError("There is no result to draw. Give at least one.")
    for result in named.values():
        check_picture(result.task, picture)
    return plot_classifier_curves({str(name): result for name, result in named.items()}, picture, ax, label)
