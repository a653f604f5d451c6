"""What every evaluation starts from: training and test data under one header, and a test mode."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict, Unpack

from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.free_text import sharing_strings
from arffkit.dataset.matching import match_test
from arffkit.errors import DataError, OptionError, note
from arffkit.evaluation.leaks import warn_of_leaks
from arffkit.evaluation.modes import Mode, choose_mode
from arffkit.evaluation.training_data import Names, TrainingData, as_list, training_data
from arffkit.filters.history import check_same_scale
from arffkit.formats.files import as_dataset
from arffkit.formats.options import ReadOptions
from arffkit.formats.pair import training_path_beside
from arffkit.learners.base import Learner
from arffkit.schemes.capabilities import check_finite_class, check_weights
from arffkit.scoring.costs import CostMatrix, cost_matrix

_ONLY_FOR_TRAINING = {
    "folds": "--folds",
    "percentage_split": "--percentage-split",
    "preserve_order": "--preserve-order",
    "use_training_set": "--use-training-set",
    "class_attribute": "--class",
    "inputs": "--inputs",
}


class DataOptions(TypedDict, total=False):
    """The keywords that say how to take the training data. Each is the command's option of that name."""

    class_attribute: str | int | None
    ignore: Names
    inputs: Names
    reading: ReadOptions | None


class TaskOptions(DataOptions, total=False):
    """The keywords that `evaluate`, `sweep` and `compare` share."""

    folds: int | None
    percentage_split: float | None
    preserve_order: bool
    use_training_set: bool
    seed: int
    costs: Any


@dataclass(frozen=True)
class Task:
    train: Dataset
    #: The rows that predictions are numbered by: the supplied test set, or else the training data.
    test: Dataset
    mode: Mode
    #: The ignored attributes of those rows, such as an identifier.
    ignored: Dataset
    #: The keywords that it was made with.
    given: dict[str, Any]
    #: What each kind of error costs, if the user said. It changes no model and no prediction.
    costs: CostMatrix | None = None

    def __post_init__(self) -> None:
        if self.costs:
            self.costs.check(self.test)

    @property
    def class_kind(self) -> str:
        """The class is "nominal" or "numeric"."""
        return self.train.class_attribute.class_kind

    @property
    def labels(self) -> tuple[str, ...]:
        """The training labels, then any that only the test set has."""
        return self.test.class_attribute.labels


def make_task(train: Any, test: Any = None, learners: Sequence[Learner] = (), **options: Unpack[TaskOptions]) -> Task:
    """`train` and `test` are each a Dataset, a DataFrame or a path. `learners` are those that will be evaluated."""
    check_keywords(options, TaskOptions)
    given: dict[str, Any] = {
        **options,
        "ignore": as_list(options.get("ignore")),
        "inputs": as_list(options.get("inputs")),
    }
    taking = {name: value for name, value in given.items() if name in DataOptions.__annotations__}
    testing = {name: value for name, value in given.items() if name not in taking}
    costs = cost_matrix(testing.pop("costs", None))
    mode = choose_mode(test is not None, **testing)
    source = _training_file_beside(test) if train is None else train
    data = training_data(source, **taking, has_test=test is not None, learners=learners)
    mode.check(data.used)
    if mode.resamples:
        warn_of_leaks(data.used, learners)
    if test is None:
        return Task(data.used, data.used, mode, data.whole.select(data.dropped), given, costs)
    return _with_test_set(data, test, mode, given, costs)


def make_test_task(header: Dataset, test: Any, **options: Unpack[TaskOptions]) -> Task:
    """The task for a model that is trained already, and of whose training data only the header is left."""
    check_keywords(options, TaskOptions)
    for name, flag in _ONLY_FOR_TRAINING.items():
        if dict(options).get(name):
            raise OptionError(f"A saved model is trained already, so {control(flag)} has no place. Leave it out.")
    if test is None:
        raise OptionError(f"A saved model needs rows to be tested on. Give them with {control('--test')}.")
    ignore = as_list(options.get("ignore"))
    _refuse_to_ignore_inputs(ignore, header)
    data = TrainingData(header, header, [], ignore)
    given = {**options, "ignore": ignore, "inputs": []}
    return _with_test_set(data, test, Mode("test set"), given, cost_matrix(options.get("costs")))


def check_keywords(options: Mapping[str, Any], known: type) -> None:
    unknown = options.keys() - known.__annotations__.keys()
    if unknown:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}; a classifier's options go in settings={{...}}")


def _with_test_set(data: TrainingData, test: Any, mode: Mode, given: dict[str, Any], costs: CostMatrix | None) -> Task:
    supplied = as_dataset(test, given.get("reading"), like=data.whole)
    check_weights(supplied)
    check_same_scale(data.whole, supplied, supplied.title)
    if not len(supplied):
        raise DataError(f"{supplied.title} has no rows to test on. Choose another test set.")
    # A name may belong to the test set alone, such as an identifier of the rows to be labelled.
    names = {data.whole.attributes[index].name for index in data.dropped}
    names |= {supplied.attributes[index].name for index in supplied.indices_of(data.unknown)}
    _refuse_to_ignore_inputs(names, data.used)
    ignored = supplied.select(index for index, name in enumerate(supplied.names) if name in names)
    matched = sharing_strings(match_test(data.used, supplied, ignored=names))
    check_finite_class(matched)
    return Task(data.used, matched, mode, ignored, given, costs)


def _refuse_to_ignore_inputs(names: Collection[str | int], header: Dataset) -> None:
    if needed := [name for name in header.names if name in names]:
        raise OptionError(f"The model needs {needed[0]!r}, so it cannot be ignored. Train a model without it.")


def _training_file_beside(test: Any) -> Path:
    """X_train.arff, for the test file X_test.arff."""
    cure = f"Give it with {control('--train')}"
    if not isinstance(test, str | os.PathLike):
        raise OptionError(f"There is no training data. {cure}, or run `arffkit split` to get Wine.")
    path = Path(test)
    train = training_path_beside(path)
    if not path.exists():
        advice = "Run `arffkit split` to write it" if path.name == "wine_test.arff" else "Check the name and the folder"
        raise DataError(f"{path}: there is no such file. {advice}.")
    if train is None:
        raise OptionError(f"There is no training data for {path}. {cure}.")
    if not train.exists():
        raise DataError(f"{train}: there is no such file of training data beside {path.name}. {cure}.")
    note(f"Training on {train}.")
    return train
