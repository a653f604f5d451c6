"""What `evaluate` returns: the figures of an evaluation, with their views as methods."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any

from arffkit.api.notebook import ShownAsText
from arffkit.controls import command, control, current_interface
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.evaluation.result import BaseClassificationResult, BaseRegressionResult, BaseResult
from arffkit.evaluation.task import Task
from arffkit.reports.pane import classification_pane, regression_pane
from arffkit.scoring.metrics import CLASS_FIGURES

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class Result(BaseResult, ShownAsText):
    """An evaluation. It prints as Weka's report, and has its figures as numbers, DataFrames and pictures.

    It is a ClassificationResult or a RegressionResult, according to the class.
    """

    @property
    def headline(self) -> str:
        """The main figure, in a few words."""
        raise NotImplementedError

    @property
    def predictions(self) -> pd.DataFrame:
        """Each tested row's number from 1, its actual and predicted class, its error, and any class probabilities."""
        return self.predictions_dataset().to_frame().astype({"row": int})

    def predictions_dataset(self) -> Dataset:
        """`predictions`, ready for `write_data`."""
        raise NotImplementedError

    def to_dict(self) -> dict[str, Any]:
        """What the command prints as JSON."""
        raise NotImplementedError

    def plot_tree(self, ax: Axes | None = None) -> Axes:
        """Draw the model, if it is a single tree."""
        from arffkit.reports.plots.tree import plot_tree

        return plot_tree(self, ax)

    def plot_confusion(self, ax: Axes | None = None) -> Axes:
        raise no_picture(self.task, "confusion")

    def plot_roc(self, ax: Axes | None = None) -> Axes:
        raise no_picture(self.task, "roc")

    def plot_pr(self, ax: Axes | None = None) -> Axes:
        raise no_picture(self.task, "pr")

    def plot_errors(self, ax: Axes | None = None) -> Axes:
        raise no_picture(self.task, "errors")

    def __repr__(self) -> str:
        return f"<Result of {self.model.options.short_scheme} on {self.task.train.relation}: {self.headline}>"

    def __getattr__(self, name: str) -> Any:
        """Explain a figure that belongs to the other kind of class."""
        if not name.startswith("_") and not hasattr(type(self), name):
            for kind, result_type in _RESULT_TYPES.items():
                if hasattr(result_type, name):
                    target = self.task.train.class_attribute
                    raise AttributeError(f"{name} needs a {kind} class, and {target.name!r} is {target.kind}.")
        return object.__getattribute__(self, name)


class ClassificationResult(BaseClassificationResult, Result):
    """An evaluation on a nominal class. It also has the members of Result."""

    @property
    def headline(self) -> str:
        return f"{self.accuracy:.2%} correct"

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

    def predictions_dataset(self) -> Dataset:
        from arffkit.reports.predictions import label_predictions

        return label_predictions(self)

    def to_dict(self) -> dict[str, Any]:
        from arffkit.reports.result_json import classification_dict

        return classification_dict(self)

    def __str__(self) -> str:
        return classification_pane(self)

    def plot_confusion(self, ax: Axes | None = None) -> Axes:
        """Draw the confusion matrix."""
        from arffkit.reports.plots.confusion import plot_confusion

        return plot_confusion(self, ax)

    def plot_misclassified(
        self, ax: Axes | None = None, x: str | int | None = None, y: str | int | None = None
    ) -> Axes:
        """Draw the tested rows over two attributes, with a box around each that is misclassified."""
        from arffkit.reports.plots.misclassified import plot_misclassified

        return plot_misclassified(self, ax, x, y)

    def plot_roc(self, ax: Axes | None = None) -> Axes:
        """Draw each class's ROC curve."""
        from arffkit.reports.plots.curves import plot_class_curves

        return plot_class_curves(self, "roc", ax)

    def plot_pr(self, ax: Axes | None = None) -> Axes:
        """Draw each class's precision-recall curve."""
        from arffkit.reports.plots.curves import plot_class_curves

        return plot_class_curves(self, "pr", ax)


class RegressionResult(BaseRegressionResult, Result):
    """An evaluation on a numeric class. It also has the members of Result."""

    @property
    def headline(self) -> str:
        return f"RMSE {self.root_mean_squared_error:.5g}" if self.metrics.total else "nothing to score"

    def predictions_dataset(self) -> Dataset:
        from arffkit.reports.predictions import number_predictions

        return number_predictions(self)

    def to_dict(self) -> dict[str, Any]:
        from arffkit.reports.result_json import regression_dict

        return regression_dict(self)

    def __str__(self) -> str:
        return regression_pane(self)

    def plot_errors(self, ax: Axes | None = None) -> Axes:
        """Draw the predicted against the actual values."""
        from arffkit.reports.plots.errors import plot_errors

        return plot_errors(self, ax)


#: The pictures that are for one kind of class: that kind, and the reason.
_PICTURE_NEEDS = {
    "boundary": ("nominal", "decision regions need labels"),
    "confusion": ("nominal", "a confusion matrix needs labels"),
    "errors": ("numeric", "a picture of predicted against actual values needs numbers"),
    "misclassified": ("nominal", "a picture of errors over two attributes needs labels"),
    "pr": ("nominal", "precision-recall curves need labels"),
    "roc": ("nominal", "ROC curves need labels"),
}
_planned_picture = ContextVar("planned_picture", default="")


@contextmanager
def planning_picture(name: str) -> Iterator[None]:
    """Within the block, `evaluate` refuses a class that does not suit this picture before it trains anything."""
    token = _planned_picture.set(name)
    try:
        yield
    finally:
        _planned_picture.reset(token)


def check_picture(task: Task, name: str = "") -> None:
    """Raise if the picture of this name, or else the planned one, needs the other kind of class."""
    name = name or _planned_picture.get()
    if name in _PICTURE_NEEDS and _PICTURE_NEEDS[name][0] != task.class_kind:
        raise no_picture(task, name)


def no_picture(task: Task, name: str) -> DataError:
    """The error for a picture that needs the other kind of class. It names one that suits this class."""
    need, other = _PICTURE_NEEDS[name][1], "misclassified" if task.class_kind == "nominal" else "errors"
    without = f" without {control('--x')} and {control('--y')}" * (name == "misclassified")
    picture = f"the result's plot_{other}()" if current_interface() == "python" else command("plot errors") + without
    return DataError(
        f"{task.train.title}: the class, {task.train.class_attribute.name!r}, is {task.class_kind}, and {need}. "
        f"Use {picture}, or choose another class with {control('--class')}."
    )


_RESULT_TYPES: dict[str, type[Result]] = {"nominal": ClassificationResult, "numeric": RegressionResult}


def result_type(task: Task) -> type[Result]:
    return _RESULT_TYPES[task.class_kind]
