"""Bringing the data to the state that a saved run describes: its filters, its attributes and its class."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from arffkit.api.filtering import first_batch
from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError, OptionError, listed
from arffkit.filters.base import Filter
from arffkit.filters.fitted import FittedFilter
from arffkit.filters.history import recorded_filters
from arffkit.formats.files import as_dataset
from arffkit.formats.options import ReadOptions
from arffkit.replays.parts import class_labels
from arffkit.replays.reading import SavedRun
from arffkit.shell import shell_line

NO_CLASS = "none"


class Prepared(NamedTuple):
    """The data of a run. `train` and `test` are as the user gave them, unless they had to be filtered."""

    train: Any
    test: Any
    #: `train` once it is read.
    data: Dataset
    reading: ReadOptions
    #: The `arffkit filter` commands that give this data.
    commands: list[str]


def file_name(source: Any, role: str) -> str:
    """What a command calls the data. A table in memory has to be written first, as TRAIN.arff or TEST.arff."""
    if isinstance(source, Dataset):
        return source.source or f"{role}.arff"
    return str(source) if isinstance(source, str | Path) else f"{role}.arff"


def pending_filters(relation: str, data: Dataset) -> list[Filter]:
    """The filters in the output's relation name that the data has not had."""
    wanted, had = recorded_filters(relation), recorded_filters(data.relation)
    if [each.spec for each in had] != [each.spec for each in wanted[: len(had)]]:
        raise DataError(
            f"{data.title} has been through {listed(each.spec for each in had)}, but the output's data has been "
            f"through {listed(each.spec for each in wanted) or 'no filter'}. Give the file as it was before that."
        )
    pending = wanted[len(had) :]
    if unknown := [each.weka_class + each.flags for each in pending if each.scheme is None]:
        raise DataError(
            f"The relation name shows {unknown[0]!r}, which arffkit cannot apply. "
            f"Save the filtered data from Weka as ARFF, and give that file with {control('--train')}."
        )
    return [each.scheme for each in pending if each.scheme]


def filter_classes(run: SavedRun, data: Dataset, given: str | int | None) -> list[str]:
    """What the class may have been in Preprocess, which the output does not record. The likeliest is first."""
    names = named_classes(run, data)
    if given is not None:
        with suppress(OptionError):  # The class may be an attribute that a filter makes.
            names = [data.names[data.index_of(given)]]
    return list(dict.fromkeys([*names[:1], data.names[-1], NO_CLASS]))


def filtered(given: Prepared, filters: list[Filter], class_name: str) -> Prepared:
    """Apply the filters to the whole file, as Preprocess does. A test set follows as a later batch."""
    data = first_batch(filters, given.train, class_name, given.reading)
    test = None if given.test is None else as_dataset(given.test, given.reading, like=data)
    filters_test = test is not None and len(recorded_filters(test.relation)) <= len(recorded_filters(data.relation))
    steps = []
    for scheme in filters:
        if data.class_index is None and class_name != NO_CLASS:  # If the class is removed, Preprocess takes the last.
            data = data.with_class(len(data.attributes))
        fitted, data = scheme.fit_transform(data)
        steps.append(fitted)
        if test is not None and filters_test:
            test = fitted.apply(test)
    files = [file_name(given.train, "TRAIN"), *[file_name(given.test, "TEST")] * filters_test]
    commands, files = _filter_commands(steps, files, given.reading)
    data = replace(data, source=files[0], class_index=None)
    if test is not None and filters_test:
        test = replace(test, source=files[1], class_index=None)
    return Prepared(data, test, data, ReadOptions(), commands)


def _filter_commands(steps: list[FittedFilter], files: list[str], reading: ReadOptions) -> tuple[list[str], list[str]]:
    """A command for each series of filters with the same class, and the files that the last one writes."""

    def class_of(step: FittedFilter) -> str:
        return NO_CLASS if step.header.class_index is None else step.header.class_attribute.name

    commands: list[str] = []
    for class_name, series in groupby(steps, class_of):
        outputs = [f"{Path(file).stem}_filtered.arff" for file in files]
        if len(set(outputs)) < len(outputs):
            outputs[1] = f"test_{outputs[1]}"
        words = [word for step in series for word in ("--filter", step.options.short_scheme)]
        words += ["--class", class_name, files[0], outputs[0], *(["--test", files[1], outputs[1]] if files[1:] else [])]
        commands.append(shell_line(["arffkit", "filter", *words, *([] if commands else reading.command_words())]))
        files = outputs
    return commands, files


def _plain(text: str) -> str:
    """A name as it is once copied from an output, where its spaces cannot be trusted."""
    return " ".join(text.split())


def own_names(names: list[str], data: Dataset) -> list[str]:
    """The data's spelling of the names that the output lists."""
    spellings = {_plain(name): name for name in data.names} | {name: name for name in data.names}
    if lacking := [name for name in names if _plain(name) not in spellings]:
        raise DataError(
            f"{data.title} has no attribute {listed(map(repr, lacking))}, which the output lists. "
            f"Give the data that the output was made from with {control('--train')}."
        )
    return [spellings.get(name) or spellings[_plain(name)] for name in names]


def named_classes(run: SavedRun, data: Dataset) -> list[str]:
    """The attributes that fit the strongest evidence of the class in the output. One alone settles it."""
    listed_names = set(map(_plain, run.names))
    used = {_plain(name): name for name in data.names if not listed_names or _plain(name) in listed_names}
    stated = (
        run.value("Class")
        or run.find(r"Class attribute:(.+)")
        or (run.value("Evaluator") and run.find(r"Attribute (?:Subset )?Evaluator \(.*Class \(\w+\): \d+ (.+)\):"))
    )
    if stated:
        return [name for name in data.names if _plain(name) == _plain(stated)]
    if labels := class_labels(run):
        attributes = (item for item in data.attributes if item.is_nominal and _plain(item.name) in used)
        return [item.name for item in attributes if list(map(_plain, item.labels)) == labels]
    if run.value("Evaluator"):
        unlisted = used.keys() - set(_names_in_folds_table(run))
        return [used[name] for name in unlisted] if len(unlisted) == 1 else []
    return _numeric_classes(run, data, used)


def _names_in_folds_table(run: SavedRun) -> Iterator[str]:
    """A selection by folds has a row for every attribute but the class."""
    for line in run.body:
        if row := re.fullmatch(r"(?:\d+\( ?\d+ %\)|\S+ \+- ?\S+ \S+ \+- ?\S+) \d+ (.+)", _plain(line.text)):
            yield row[1]


def _numeric_classes(run: SavedRun, data: Dataset, used: dict[str, str]) -> list[str]:
    """A linear model opens with the name of its class. Otherwise only a lone numeric attribute settles it."""
    if not run.find(r"(Correlation\scoefficient).*"):
        return []
    if (predicted := run.find(r"(.+)\s=")) and _plain(predicted) in used:
        return [used[_plain(predicted)]]
    numeric = [item.name for item in data.attributes if item.is_number and _plain(item.name) in used]
    return numeric if len(numeric) == 1 else []
