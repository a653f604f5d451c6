"""`sweep`, `compare` and `learning_curve`."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Unpack

from arffkit.api.notebook import ShownAsText
from arffkit.evaluation.task import TaskOptions
from arffkit.experiments.comparison import BaseComparison
from arffkit.experiments.experiment import Experiment, MetricNames
from arffkit.experiments.learning import BaseLearningCurve
from arffkit.experiments.sweep import BaseSweep
from arffkit.formats.atomic import FilePath
from arffkit.reports import comparison as comparison_report
from arffkit.reports import learning as learning_report
from arffkit.reports import sweep as sweep_report
from arffkit.reports.columns import Table
from arffkit.reports.json_text import plain
from arffkit.reports.tables import fold_scores_kind, save_records, save_table, table_text

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class ExperimentViews(Experiment, ShownAsText):
    """An experiment as a table, a file and a picture."""

    @abstractmethod
    def records(self) -> list[dict[str, Any]]:
        """A line of plain values for each finished cell."""

    @abstractmethod
    def _report(self) -> Table: ...

    @abstractmethod
    def check_plottable(self) -> None:
        """Raise, before the experiment is run, if its picture could not be drawn."""

    @abstractmethod
    def plot(self, ax: Axes | None = None) -> Axes: ...

    def report(self) -> Table:
        """The table that is printed, with its title and notes."""
        table = self._report()
        if len(self.cells) < self.size:
            table.notes.insert(0, [f"Stopped after {len(self.cells)} of {self.size} cells."])
        return table

    @property
    def table(self) -> pd.DataFrame:
        """The finished cells as a DataFrame, with accuracy in percent."""
        import pandas as pd

        return pd.DataFrame(self.records())

    def to_dict(self) -> dict[str, Any]:
        """What the command prints and saves as JSON."""
        return plain(self._content())

    def _content(self) -> dict[str, Any]:
        return {
            "title": self._report().title,
            "metric": self.measure.name,
            "metrics": [measure.name for measure in self.measures],
            "complete": len(self.cells) == self.size,
            "cells": self.records(),
        }

    def save(self, path: FilePath) -> None:
        """Write the table as CSV, JSON, Markdown or LaTeX, by the path's extension."""
        save_table(self, self.report(), self._content(), path)

    def __str__(self) -> str:
        return table_text(self.report())


class Sweep(BaseSweep, ExperimentViews):
    """A sweep, with the arguments of `sweep`. It is only planned until `run` is called."""

    def records(self) -> list[dict[str, Any]]:
        return sweep_report.records(self)

    def _report(self) -> Table:
        return sweep_report.table(self)

    def check_plottable(self) -> None:
        from arffkit.reports.plots.sweep import check

        check(self)

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the training and test scores: curves for one option, or a heat map for two."""
        from arffkit.reports.plots.sweep import plot_sweep

        return plot_sweep(self, ax)


class Comparison(BaseComparison, ExperimentViews):
    """A comparison, with the arguments of `compare`. It is only planned until `run` is called."""

    def records(self) -> list[dict[str, Any]]:
        return comparison_report.records(self)

    def _report(self) -> Table:
        return comparison_report.table(self)

    def _content(self) -> dict[str, Any]:
        return {**super()._content(), "tallies": comparison_report.tally_records(self)}

    @property
    def tallies(self) -> pd.DataFrame:
        """Each classifier's wins, ties and losses against the first, in each metric."""
        import pandas as pd

        return pd.DataFrame(comparison_report.tally_records(self))

    @property
    def fold_scores(self) -> pd.DataFrame:
        """A line for each data set, classifier, metric, run and fold."""
        import pandas as pd

        return pd.DataFrame(comparison_report.fold_records(self))

    def save_fold_scores(self, path: FilePath) -> None:
        """Write `fold_scores` as CSV."""
        fold_scores_kind(path)
        save_records(self, comparison_report.fold_records(self), path)

    def check_plottable(self) -> None:
        from arffkit.reports.plots.comparison import check

        check(self)

    def plot(self, ax: Axes | None = None) -> Axes:
        """With several metrics each has a panel, and the first is returned. On given axes only the first is drawn."""
        from arffkit.reports.plots.comparison import plot_comparison

        return plot_comparison(self, ax)


class LearningCurve(BaseLearningCurve, ExperimentViews):
    """A learning curve, with the arguments of `learning_curve`. It is only planned until `run` is called."""

    def records(self) -> list[dict[str, Any]]:
        return learning_report.records(self)

    def _report(self) -> Table:
        return learning_report.table(self)

    def check_plottable(self) -> None:
        from arffkit.reports.plots.palette import check_line_count

        check_line_count(len(self.names))

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw each classifier's score against the size of its training set."""
        from arffkit.reports.plots.learning import plot_learning

        return plot_learning(self, ax)


def learning_curve(
    classifiers: Any,
    train: Any = None,
    test: Any = None,
    *,
    sizes: str | Sequence[float] | None = None,
    filters: Any = None,
    metric: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    **options: Unpack[TaskOptions],
) -> LearningCurve:
    """Score classifiers that are trained on ever more of each fold's training rows, and tested on the same rows.

    `sizes` are percentages, by default 10, 20, ... 100. The other arguments are those of `compare`, for one data set.
    """
    planned = LearningCurve(classifiers, train, test, sizes=sizes, filters=filters, metric=metric, **options)
    return planned.run(jobs, scheduler)


def sweep(
    classifier: Any,
    train: Any = None,
    test: Any = None,
    *,
    grid: Mapping[str, Any] | None = None,
    settings: Mapping[str, Any] | None = None,
    filters: Any = None,
    metric: MetricNames = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    **options: Unpack[TaskOptions],
) -> Sweep:
    """Evaluate every combination in `grid`, such as {"C": [1, 10], "gamma": "log:0.01:10:4"}, on the same folds.

    With no grid, the classifier's usual one is used. `scheduler` is the address of a Dask cluster to work on.
    `metric` is by default accuracy, or rrse for a numeric class. It may name a class, as in "f_measure:yes". Of a
    list of metrics, the first chooses the best cell. The other arguments are those of `evaluate`.
    """
    planned = Sweep(classifier, train, test, grid=grid, settings=settings, filters=filters, metric=metric, **options)
    return planned.run(jobs, scheduler)


def compare(
    classifiers: Any = None,
    train: Any = None,
    test: Any = None,
    *,
    runs: int | None = None,
    filters: Any = None,
    metric: MetricNames = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    **options: Unpack[TaskOptions],
) -> Comparison:
    """Score classifiers on data sets, and test each against the first classifier.

    `classifiers` and `train` are each one item, a list, or a dictionary that names the items. By default
    svm, linear-svm, j48, rf and adaboost get 10 runs of 10-fold cross-validation and the corrected resampled t-test.
    On a test set they get McNemar's exact test. For a numeric class the defaults are LinearRegression, svm, M5P and
    rf, and a test set gets the paired t-test. The other arguments are those of `evaluate` and `sweep`.
    """
    planned = Comparison(classifiers, train, test, runs=runs, filters=filters, metric=metric, **options)
    return planned.run(jobs, scheduler)
