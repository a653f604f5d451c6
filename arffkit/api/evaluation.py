"""`evaluate`, `train` and `predict`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Unpack

from arffkit.api.notebook import ShownAsText
from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import OptionError, note, warn
from arffkit.evaluation.result import BaseResult
from arffkit.evaluation.task import DataOptions, TaskOptions, check_keywords, make_task, make_test_task
from arffkit.evaluation.training_data import training_data
from arffkit.formats.atomic import FilePath
from arffkit.formats.files import as_dataset
from arffkit.formats.options import ReadOptions
from arffkit.learners.base import Learner, behind_filters, make_learner
from arffkit.learners.model import Model, load_model
from arffkit.reports.pane import pane_text
from arffkit.runtime.threads import using_jobs
from arffkit.schemes.scheme import warn_of_idle_options
from arffkit.scoring.metrics import CLASS_FIGURES

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class Result(BaseResult, ShownAsText):
    """An evaluation. It prints as Weka's report, and has its figures as numbers, DataFrames and pictures."""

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
        from arffkit.reports.predictions import predictions_dataset

        return predictions_dataset(self)

    def to_dict(self) -> dict[str, Any]:
        """What the command prints as JSON."""
        from arffkit.reports.result_json import result_dict

        return result_dict(self)

    def __str__(self) -> str:
        return pane_text(self)

    def __repr__(self) -> str:
        scheme = self.model.options.short_scheme
        return f"<Result of {scheme} on {self.task.train.relation}: {self.accuracy:.2%} correct>"

    def plot_confusion(self, ax: Axes | None = None) -> Axes:
        from arffkit.reports.plots.confusion import plot_confusion

        return plot_confusion(self, ax)

    def plot_roc(self, ax: Axes | None = None) -> Axes:
        from arffkit.reports.plots.roc import plot_roc

        return plot_roc(self, ax)

    def plot_tree(self, ax: Axes | None = None) -> Axes:
        from arffkit.reports.plots.tree import plot_tree

        return plot_tree(self, ax)


def evaluate(
    classifier: Any,
    train: Any = None,
    test: Any = None,
    *,
    settings: Mapping[str, Any] | None = None,
    filters: Any = None,
    jobs: int | None = None,
    **options: Unpack[TaskOptions],
) -> Result:
    """Train a classifier and test it as the Weka Explorer does. Printing the result gives Weka's report.

    `classifier` is a spec such as "svm" or "J48 -C 0.1", or a scikit-learn classifier; `settings` changes its
    options by name. `train` and `test` are each a Dataset, a DataFrame or a path. The test mode is `test`,
    `folds`, `percentage_split` or `use_training_set`, by default 10 folds. `jobs` limits the threads.
    `filters` is a spec such as "Discretize -B 5", or a list of them. They are fitted to each fold's training rows.

    A trained Model in place of the classifier is tested as it is, on the one data set given.
    """
    with using_jobs(jobs):
        if isinstance(classifier, Model):
            result = _reevaluate(classifier, train, test, {"--set": settings, "--filter": filters}, options)
        else:
            learner = _learner(classifier, settings, filters)
            result = Result.of_learner(learner, make_task(train, test, [learner], **options))
    for warning in result.warnings:
        warn(warning)
    if not result.metrics.total:
        note(f"{result.task.test.title}: no test row has a class, so there are only predictions, and no scores.")
    return result


def _learner(classifier: Any, settings: Mapping[str, Any] | None, filters: Any) -> Learner:
    learner = make_learner(classifier, settings)
    warn_of_idle_options([learner])
    return behind_filters(learner, filters)


def _reevaluate(model: Model, first: Any, second: Any, for_training: dict[str, Any], options: TaskOptions) -> Result:
    for flag, given in {**for_training, "--train": first is not None and second is not None}.items():
        if given:
            raise OptionError(f"A saved model is trained already, so {control(flag)} has no place. Leave it out.")
    return Result.of_model(model, make_test_task(model.header, second if first is None else first, **options))


def train(
    classifier: Any,
    train: Any,
    *,
    settings: Mapping[str, Any] | None = None,
    filters: Any = None,
    jobs: int | None = None,
    **options: Unpack[DataOptions],
) -> Model:
    """Build a model from all the rows, to predict with or to save. The arguments are those of `evaluate`."""
    check_keywords(options, DataOptions)
    learner = _learner(classifier, settings, filters)
    with using_jobs(jobs):
        model = learner.fit(training_data(train, **options, learners=[learner]).used)
    for warning in model.warnings:
        warn(warning)
    return model


def predict(
    model: Model | FilePath, data: Any, *, reading: ReadOptions | None = None, jobs: int | None = None
) -> Dataset:
    """The data's own columns, then `predicted` and each class's probability. `model` may be the path of its file."""
    from arffkit.reports.predictions import labelled_dataset

    model = model if isinstance(model, Model) else load_model(model)
    rows = as_dataset(data, reading, like=model.header)
    with using_jobs(jobs):
        return labelled_dataset(rows, model.labels, *model.predict_with_proba(rows))
