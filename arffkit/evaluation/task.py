"""What every evaluation starts from: training and test data under one header, and a test mode."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict, Unpack

from arffkit.dataset.dataset import Dataset
from arffkit.dataset.matching import match_test
from arffkit.errors import DataError, OptionError, note
from arffkit.evaluation.modes import Mode, choose_mode
from arffkit.formats.files import as_dataset
from arffkit.formats.options import ReadOptions
from arffkit.learners.capabilities import check_class, check_weights


class TaskOptions(TypedDict, total=False):
    """The keywords that `evaluate`, `sweep` and `compare` share. Each is the command's option of that name."""

    folds: int | None
    percentage_split: float | None
    preserve_order: bool
    use_training_set: bool
    seed: int
    class_attribute: str | int | None
    ignore: str | int | Sequence[str | int]
    reading: ReadOptions | None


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

    @property
    def labels(self) -> tuple[str, ...]:
        """The training labels, then any that only the test set has."""
        return self.test.class_attribute.labels


def make_task(train: Any, test: Any = None, **options: Unpack[TaskOptions]) -> Task:
    """`train` and `test` are each a Dataset, a DataFrame or a path."""
    unknown = options.keys() - TaskOptions.__annotations__.keys()
    if unknown:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}; a classifier's options go in settings={{...}}")
    rest: dict[str, Any] = dict(options)
    class_attribute, ignore, reading = (rest.pop(name, None) for name in ("class_attribute", "ignore", "reading"))
    mode = choose_mode(test is not None, **rest)
    source = _training_file_beside(test) if train is None else train
    whole = as_dataset(source, reading, class_attribute=class_attribute)
    ignore = [] if ignore is None else [ignore] if isinstance(ignore, str | int) else list(ignore)
    given = {**options, "ignore": ignore}
    dropped = sorted(set(map(whole.index_of, ignore)))
    kept = sorted(set(range(len(whole.attributes))) - set(dropped))
    if not kept or (class_attribute is not None and whole.class_index in dropped):
        raise OptionError(f"{whole.title}: the class cannot be ignored. Take it out of --ignore, or choose another.")
    if class_attribute is None and len(whole.attributes) - 1 in dropped:  # another column becomes the class
        whole = as_dataset(source, reading, class_attribute=whole.select(kept).with_class().class_attribute.name)
    whole = whole.with_class()
    training = whole.select(kept).with_class() if dropped else whole
    check_class(training)
    check_weights(training)
    mode.check(training)
    if test is None:
        return Task(training, training, mode, whole.select(dropped), given)
    supplied = as_dataset(test, reading, like=whole)
    check_weights(supplied)
    if not len(supplied):
        raise DataError(f"{supplied.title} has no rows to test on. Choose another test set.")
    names = {whole.attributes[index].name for index in dropped}
    ignored = supplied.select(index for index, name in enumerate(supplied.names) if name in names)
    return Task(training, match_test(training, supplied, ignored=names), mode, ignored, given)


def _training_file_beside(test: Any) -> Path:
    """X_train.arff, for the test file X_test.arff."""
    if not isinstance(test, str | os.PathLike):
        raise OptionError("There is no training data. Give it with --train FILE, or run `arffkit split` to get Wine.")
    path = Path(test)
    name, found = re.subn(r"(?<![^_.-])test(?=\.[\w.]+$)", "train", path.name, count=1)
    if not path.exists():
        cure = "Run `arffkit split` to write it" if path.name == "wine_test.arff" else "Check the name and the folder"
        raise DataError(f"{path}: there is no such file. {cure}.")
    if not found:
        raise OptionError(f"There is no training data for {path}. Give it with --train FILE.")
    train = path.with_name(name)
    if not train.exists():
        raise DataError(f"{train}: there is no such file beside {path.name}. Give the training data with --train FILE.")
    note(f"Training on {train}.")
    return train
