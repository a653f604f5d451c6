"""The outcome of one evaluation."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.dataset import Dataset
from arffkit.evaluation.predictions import Predictions
from arffkit.evaluation.task import Task
from arffkit.evaluation.viewable import Viewable, view
from arffkit.learners.base import Learner
from arffkit.learners.model import Model
from arffkit.scoring.metrics import CLASS_FIGURES, Metrics

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


@dataclass(frozen=True, repr=False, eq=False)
class Result(Viewable):
    """`model` was built from all the training data. `metrics` has every figure of the report."""

    learner: Learner
    model: Model
    task: Task
    tested: Predictions
    build_seconds: float
    test_seconds: float

    @cached_property
    def metrics(self) -> Metrics:
        return self.tested.score(self.task.test)

    @property
    def scheme(self) -> str:
        return self.learner.scheme

    @property
    def labels(self) -> tuple[str, ...]:
        return self.task.labels

    @property
    def accuracy(self) -> float:
        """From 0 to 1."""
        return self.metrics.accuracy

    @property
    def kappa(self) -> float:
        return self.metrics.kappa

    @property
    def confusion_matrix(self) -> NDArray[np.float64]:
        """[actual, predicted], in the order of `labels`."""
        return self.metrics.confusion_matrix

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.model.warnings + self.tested.warnings))

    @property
    def confusion(self) -> pd.DataFrame:
        """The confusion matrix with its labels."""
        import pandas as pd

        actual, predicted = (pd.Index(self.labels, name=name) for name in ("actual", "predicted"))
        return pd.DataFrame(self.confusion_matrix, actual, predicted)

    @property
    def by_class(self) -> pd.DataFrame:
        """The report's Detailed Accuracy By Class."""
        import pandas as pd

        figures = {figure: self.metrics.by_class(figure) for figure in CLASS_FIGURES}
        return pd.DataFrame(figures, pd.Index(self.labels, name="class"))

    @property
    def predictions(self) -> pd.DataFrame:
        """Each tested row's number from 1, its actual and predicted class, and the class probabilities."""
        return self.predictions_dataset().to_frame().astype({"row": int})

    def predictions_dataset(self) -> Dataset:
        """`predictions`, ready for `write_data`."""
        return view("predictions.predictions_dataset")(self)

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        return view("result_json.result_dict")(self)

    def __str__(self) -> str:
        return view("pane.pane_text")(self)

    def __repr__(self) -> str:
        return f"<Result of {self.learner.short_scheme} on {self.task.train.relation}: {self.accuracy:.2%} correct>"

    def plot_confusion(self, ax: Axes | None = None) -> Axes:
        return view("plots.confusion.plot_confusion")(self, ax)

    def plot_roc(self, ax: Axes | None = None) -> Axes:
        return view("plots.roc.plot_roc")(self, ax)

    def plot_tree(self, ax: Axes | None = None) -> Axes:
        return view("plots.tree.plot_tree")(self, ax)
