"""Choosing the class and the inputs of the training data, and stopping at what would spoil a classifier."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.free_text import is_free_text, sharing_strings
from arffkit.dataset.identifiers import gives_away_class, likely_identifiers
from arffkit.dataset.labels import likely_class
from arffkit.errors import DataError, OptionError, note, warn
from arffkit.filters.history import recorded_filters
from arffkit.formats.files import as_dataset
from arffkit.formats.free_text import with_text_as_strings
from arffkit.formats.options import ReadOptions
from arffkit.formats.tables.conventions import date_orders_of
from arffkit.learners.base import Learner, labelled_rows
from arffkit.schemes.capabilities import check_class, check_finite_class, check_weights

#: Attributes as users give them: each by name, by number from 1, or in Weka's ranges such as "2,5-7".
Names = str | int | Sequence[str | int] | None


class TrainingData(NamedTuple):
    #: The class and the inputs that are used.
    used: Dataset
    #: All the file's attributes, with the class chosen.
    whole: Dataset
    #: The indices in `whole` of those that are left out.
    dropped: list[int]
    #: What was to be ignored, but names no attribute here. It may belong to a test set.
    unknown: list[str | int]


def as_list(names: Names) -> list[str | int]:
    return [] if names is None else [names] if isinstance(names, str | int) else list(names)


def training_data(
    source: Any,
    class_attribute: str | int | None = None,
    ignore: Names = None,
    inputs: Names = None,
    reading: ReadOptions | None = None,
    *,
    has_test: bool = False,
    learners: Sequence[Learner] = (),
) -> TrainingData:
    """`source` is a Dataset, a DataFrame or a path. `learners` are those that will learn from it."""
    if any("nominal" not in learner.capabilities.classes for learner in learners):
        reading = replace(reading or ReadOptions(), numeric_class=True)
    whole = as_dataset(source, reading, class_attribute=class_attribute)
    unknown = [name for name in as_list(ignore) if has_test and not _has(whole, name)]
    ignored = set(whole.indices_of([name for name in as_list(ignore) if name not in unknown]))
    if class_attribute is None and (name := _class_in_place_of_default(whole, ignored)):
        whole, class_attribute = as_dataset(source, reading, class_attribute=name), name
    if any(learner.reads_text for learner in learners):
        whole = sharing_strings(with_text_as_strings(whole, source, reading, class_attribute))
    if whole.class_index is None:
        whole = whole.with_class()
        _check_default_class(whole)
    if whole.class_index in ignored:
        raise OptionError(
            f"{whole.title}: the class cannot be ignored. Take it out of {control('--ignore')}, or choose another."
        )
    wanted = {*(whole.indices_of(as_list(inputs)) if as_list(inputs) else whole.inputs), whole.class_column} - ignored
    dropped = [index for index in range(len(whole.attributes)) if index not in wanted]
    used = replace(whole.select(sorted(wanted)), file_columns=tuple(whole.names)) if dropped else whole
    used = replace(used, date_orders=tuple(date_orders_of(whole).items()))
    _check_rows(used)
    _check_inputs(used, learners, any_dropped=bool(dropped), chosen=bool(as_list(inputs)))
    return TrainingData(used, whole, dropped, unknown)


def _has(data: Dataset, name: str | int) -> bool:
    try:
        return bool(data.indices_of([name]))
    except OptionError:
        return False


def _class_in_place_of_default(whole: Dataset, ignored: set[int]) -> str | None:
    """If the default class is ignored, only an attribute that is named `class` takes its place unasked."""
    if not ignored:
        return None
    default = likely_class(whole)
    default = len(whole.attributes) - 1 if default is None else default
    if default not in ignored:
        return None
    named = [name for index, name in enumerate(whole.names) if name.lower() == "class" and index not in ignored]
    if len(named) != 1:
        raise OptionError(
            f"{whole.title}: {whole.names[default]!r} would be the class, but it is ignored. "
            f"Say which attribute to predict with {control('--class')}."
        )
    return named[0]


def _check_default_class(data: Dataset) -> None:
    """A last attribute that is numeric is often only one more input, so it is never taken in silence."""
    target = data.class_attribute
    if not target.is_number:
        return
    filters = (recorded.weka_class.rpartition(".")[2] for recorded in recorded_filters(data.relation))
    if data.class_column == len(data.attributes) - 1 and "StringToWordVector" in filters:
        raise OptionError(
            f"{data.title}: its relation name shows StringToWordVector, so its last attribute, {target.name!r}, is a "
            f"word and not the class. Choose the class with {control('--class')}; that filter usually leaves it first."
        )
    note(
        f"{data.title}: the class, {target.name!r}, is {target.kind}, so this is regression. "
        f"To predict another attribute, use {control('--class')}."
    )


def _check_rows(data: Dataset) -> None:
    check_class(data, ("nominal", "numeric"), "a classifier")
    check_finite_class(data)
    check_weights(data)
    labelled = len(labelled_rows(data))
    if 2 * labelled < len(data):
        warn(
            f"{data.title}: only {labelled:,} of {len(data):,} rows have a value for the class, "
            f"{data.class_attribute.name!r}. If another attribute is the class, choose it with {control('--class')}."
        )
    mean = data.weights[data.weights > 0].mean()
    if mean < 1 - 1e-6:
        warn(
            f"{data.title}: the row weights average {mean:.3g}. As in Weka, a weight counts as that many rows, so "
            f"trees grow less and SVMs fit more loosely. Multiply the weights by {1 / mean:.3g} to avoid that."
        )


def _check_inputs(data: Dataset, learners: Sequence[Learner], any_dropped: bool, chosen: bool) -> None:
    """An identifier that gives away the class stops the work, unless the user has `chosen` the inputs."""
    target = data.class_attribute.name
    if not data.inputs and any_dropped:
        raise OptionError(f"{data.title}: no input is left to predict {target!r} from. Leave out fewer attributes.")
    if not data.inputs:
        raise DataError(
            f"{data.title} has no input to predict {target!r} from: that is its only attribute. "
            f"If its columns were not told apart, use {control('--delimiter')}."
        )
    for index in likely_identifiers(data):
        name = data.attributes[index].name
        if learners and all(learner.drops_input(data, name) for learner in learners):
            continue
        cure = control("--ignore", [name])
        if not chosen and gives_away_class(data, index):
            raise DataError(
                f"{data.title}: {name!r} only numbers the rows, and their order gives away the class, so every score "
                f"would be too good. Leave it out with {cure}, or use it as Weka does with "
                f"{control('--inputs', 'first-last')}."
            )
        if is_free_text(data, index):
            cure += f", or learn from its words with {control('--filter', 'StringToWordVector')}"
        warn(
            f"{data.title}: {name!r} looks like a name or number for each row, which can spoil a classifier or give "
            f"away the class. Unless it is a measurement, leave it out with {cure}."
        )
