"""What every evaluation starts from: training and test data under one header, and a test mode."""

import os
import shlex
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict, Unpack

from arffkit.dataset.dataset import Dataset
from arffkit.dataset.identifiers import likely_identifiers
from arffkit.dataset.matching import match_test
from arffkit.errors import DataError, OptionError, note, warn
from arffkit.evaluation.modes import Mode, choose_mode
from arffkit.formats.files import as_dataset
from arffkit.formats.options import ReadOptions
from arffkit.formats.pair import training_path_beside
from arffkit.learners.capabilities import check_class, check_weights, labelled_rows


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
    ignore = [] if ignore is None else [ignore] if isinstance(ignore, str | int) else list(ignore)
    source, given = _training_file_beside(test) if train is None else train, {**options, "ignore": ignore}
    whole = as_dataset(source, reading, class_attribute=class_attribute)
    # A name may belong to the test set alone, such as an identifier of the rows to be labelled.
    test_only = [name for name in ignore if test is not None and not _has(whole, name)]
    dropped = sorted({whole.index_of(name) for name in ignore if name not in test_only})
    kept = sorted(set(range(len(whole.attributes))) - set(dropped))
    if not kept or (class_attribute is not None and whole.class_index in dropped):
        raise OptionError(f"{whole.title}: the class cannot be ignored. Take it out of --ignore, or choose another.")
    if class_attribute is None and len(whole.attributes) - 1 in dropped:  # another column becomes the class
        whole = as_dataset(source, reading, class_attribute=whole.select(kept).with_class().class_attribute.name)
    whole = whole.with_class()
    training = whole.select(kept).with_class() if dropped else whole
    _check_training_data(training, mode)
    if test is None:
        return Task(training, training, mode, whole.select(dropped), given)
    supplied = as_dataset(test, reading, like=whole)
    check_weights(supplied)
    if not len(supplied):
        raise DataError(f"{supplied.title} has no rows to test on. Choose another test set.")
    names = {whole.attributes[index].name for index in dropped}
    names |= {supplied.attributes[supplied.index_of(name)].name for name in test_only}
    ignored = supplied.select(index for index, name in enumerate(supplied.names) if name in names)
    return Task(training, match_test(training, supplied, ignored=names), mode, ignored, given)


def _has(data: Dataset, attribute: str | int) -> bool:
    with suppress(OptionError):
        return data.index_of(attribute) >= 0
    return False


def _check_training_data(data: Dataset, mode: Mode) -> None:
    check_class(data)
    check_weights(data)
    labelled = len(labelled_rows(data))
    mode.check(data)
    if 2 * labelled < len(data):
        warn(
            f"{data.title}: only {labelled:,} of {len(data):,} rows have a value for the class, "
            f"{data.class_attribute.name!r}. If another attribute is the class, choose it with --class."
        )
    for name in (data.attributes[index].name for index in likely_identifiers(data)):
        warn(
            f"{data.title}: {name!r} looks like a name or number for each row, which can spoil a classifier or give "
            f"away the class. Unless it is a measurement, add --ignore {shlex.quote(name)}."
        )


def _training_file_beside(test: Any) -> Path:
    """X_train.arff, for the test file X_test.arff."""
    if not isinstance(test, str | os.PathLike):
        raise OptionError("There is no training data. Give it with --train FILE, or run `arffkit split` to get Wine.")
    path = Path(test)
    train = training_path_beside(path)
    if not path.exists():
        cure = "Run `arffkit split` to write it" if path.name == "wine_test.arff" else "Check the name and the folder"
        raise DataError(f"{path}: there is no such file. {cure}.")
    if train is None:
        raise OptionError(f"There is no training data for {path}. Give it with --train FILE.")
    if not train.exists():
        raise DataError(f"{train}: there is no such file beside {path.name}. Give the training data with --train FILE.")
    note(f"Training on {train}.")
    return train
