"""`evaluate`, `train`, `load_model` and `predict`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Unpack

from arffkit.api.results import Result, check_picture, result_type
from arffkit.clusterers.base import ClusterModel
from arffkit.controls import control, current_interface
from arffkit.dataset.dataset import Dataset
from arffkit.errors import OptionError, note, warn
from arffkit.evaluation.task import DataOptions, TaskOptions, check_keywords, make_task, make_test_task
from arffkit.evaluation.training_data import training_data
from arffkit.filters.history import check_same_scale
from arffkit.formats.atomic import FilePath
from arffkit.formats.files import as_dataset
from arffkit.formats.options import ReadOptions
from arffkit.learners.base import Learner, behind_filters, make_learner
from arffkit.learners.model import Model
from arffkit.runtime.threads import using_jobs
from arffkit.saving.fitted import load_fitted
from arffkit.schemes.scheme import warn_of_idle_options
from arffkit.schemes.specs import presets_for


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

    `classifier` is a spec such as "svm" or "J48 -C 0.1", or a scikit-learn classifier or regressor; `settings`
    changes its options by name. A numeric class gives a RegressionResult.
    `train` and `test` are each a Dataset, a DataFrame or a path. The test mode is `test`,
    `folds`, `percentage_split` or `use_training_set`, by default 10 folds. `jobs` limits the cores used.
    `filters` is a spec such as "Discretize -B 5", or a list of them. They are fitted to each fold's training rows.
    `costs` adds the total and average cost of the predictions. It has a row for each actual class and a column for
    each predicted one, as nested lists, an array, a text such as "[0 1; 5 0]", or the path of Weka's .cost file.

    A trained Model in place of the classifier is tested as it is, on the one data set given.
    """
    if isinstance(classifier, ClusterModel):
        cure = "arffkit.predict" if current_interface() == "python" else "`arffkit predict`"
        raise OptionError(f"{classifier.options.name} is a clusterer, with no class to score. Assign rows with {cure}.")
    with using_jobs(jobs):
        if isinstance(classifier, Model):
            result = _reevaluate(classifier, train, test, {"--set": settings, "--filter": filters}, options)
        else:
            task = make_task(train, test, [behind_filters(make_learner(classifier, settings), filters)], **options)
            check_picture(task)
            result = result_type(task).of_learner(_learner_for(task.train, classifier, settings, filters), task)
    for warning in result.warnings:
        warn(warning)
    if not result.metrics.total:
        note(f"{result.task.test.title}: no test row has a class, so there are only predictions, and no scores.")
    return result


def _learner_for(data: Dataset, classifier: Any, settings: Mapping[str, Any] | None, filters: Any) -> Learner:
    """A learner guides how the data is read, and then the class decides what a short name such as `svm` means."""
    with presets_for(data.class_attribute.class_kind):
        learner = make_learner(classifier, settings)
    warn_of_idle_options([learner])
    return behind_filters(learner, filters)


def _reevaluate(model: Model, first: Any, second: Any, for_training: dict[str, Any], options: TaskOptions) -> Result:
    for flag, given in {**for_training, "--train": first is not None and second is not None}.items():
        if given:
            raise OptionError(f"A saved model is trained already, so {control(flag)} has no place. Leave it out.")
    task = make_test_task(model.header, second if first is None else first, **options)
    return result_type(task).of_model(model, task)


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
    with using_jobs(jobs):
        data = training_data(train, **options, learners=[behind_filters(make_learner(classifier, settings), filters)])
        model = _learner_for(data.used, classifier, settings, filters).fit(data.used)
    for warning in model.warnings:
        warn(warning)
    return model


def load_model(path: FilePath) -> Model | ClusterModel:
    """Open the file of a classifier or a clusterer, which this release or an earlier one saved."""
    return load_fitted(path, (Model, ClusterModel))


def predict(
    model: Model | ClusterModel | FilePath, data: Any, *, reading: ReadOptions | None = None, jobs: int | None = None
) -> Dataset:
    """The data's own columns, then `predicted` or `cluster`, and any probabilities. `model` may be a file's path."""
    from arffkit.reports.predictions import with_clusters, with_predictions

    model = model if isinstance(model, Model | ClusterModel) else load_model(model)
    if any(name and name not in data.columns for name in getattr(getattr(data, "index", None), "names", ())):
        data = data.reset_index()  # a DataFrame's named index identifies its rows
    rows = as_dataset(data, reading, like=model.header)
    check_same_scale(model.header, rows, rows.title)
    with using_jobs(jobs):
        if isinstance(model, ClusterModel):
            return with_clusters(rows, model.labels, model.assign(rows))
        return with_predictions(rows, model)
