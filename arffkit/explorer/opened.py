"""The data that the page is working on, and the options that it was read with."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

from arffkit.dataset.dataset import Dataset
from arffkit.dataset.statistics import DatasetStatistics, describe
from arffkit.fields import READING_FIELDS, ReadingField, parse_names
from arffkit.filters.fitted import FittedFilter
from arffkit.filters.history import check_same_scale
from arffkit.formats.files import read_data
from arffkit.formats.options import ReadOptions

#: The Reading options form. Its Class box serves data that is too wide for the Class menu to list in full.
READING_FORM = (
    ReadingField(
        "class_attribute", "text", None, "The class: a name, a number from 1, first or last.  [default: last]"
    ),
    *READING_FIELDS,
)


def reading_fields_in(form: Mapping[str, str]) -> dict[str, str]:
    return {field.name: form[field.name] for field in READING_FORM if form.get(field.name)}


def parse_reading(typed: Mapping[str, str]) -> tuple[ReadOptions, str | None]:
    """The reading options and the class."""
    values = {field.name: _parse_field(field, typed[field.name]) for field in READING_FIELDS if field.name in typed}
    return ReadOptions(**values), typed.get("class_attribute")


def _parse_field(field: ReadingField, text: str) -> Any:
    if field.takes == "switch":
        return text == "yes"
    return text if field.takes == "text" else parse_names([text])


class SplitFiles(NamedTuple):
    """The training and test files that Split wrote, each with its number of rows, and what they were made with."""

    parts: tuple[tuple[Path, int], ...]
    class_index: int | None
    left_out: frozenset[str]


@dataclass(frozen=True, eq=False)
class OpenedData:
    """The open file and its test set. It is immutable, so a change that fails leaves the data as it was.

    `data` is always what reading `path` gives. A filter or an edit writes a new file, which is then the open one.
    """

    path: Path
    #: The reading form's fields, with the class among them.
    typed: dict[str, str]
    data: Dataset
    statistics: DatasetStatistics
    #: The class that the file has when none is named, if that is known.
    default_class: str | None = None
    #: An attribute stays here while it is the class, so that it is ignored again afterwards.
    unticked: frozenset[str] = frozenset()
    allows_identifiers: bool = False
    test: Path | None = None
    test_rows: int = 0
    last_split: SplitFiles | None = None
    #: What Undo goes back to, without its rows, and a phrase for the change that it undoes.
    before: "OpenedData | None" = None
    change: str = ""
    #: The filters that were applied since the first file was opened, which a test set needs too.
    filters: tuple[FittedFilter, ...] = ()

    @classmethod
    def read(cls, path: Path, typed: dict[str, str]) -> Self:
        reading, class_attribute = parse_reading(typed)
        data = replace(read_data(path, reading, class_attribute=class_attribute), source=path.name)
        statistics = describe(data)
        data = replace(data, class_index=statistics.class_index)
        has_default = class_attribute is None and data.class_index is not None
        return cls(path, typed, data, statistics, data.class_attribute.name if has_default else None)

    def read_again(self, typed: dict[str, str]) -> Self:
        """Read the file with other options. The class is one of them, since it decides whether numbers are labels."""
        fresh = self.read(self.path, typed)
        again = replace(self, typed=typed, data=fresh.data, statistics=fresh.statistics)
        if parse_reading(typed)[0] == parse_reading(self.typed)[0]:
            return again
        return replace(again, default_class=fresh.default_class, last_split=None)

    def with_class(self, name: str) -> Self:
        """The default class is not named, so that moving the Class menu and back changes no command."""
        others = {field: text for field, text in self.typed.items() if field != "class_attribute"}
        return self.read_again(others if name == self.default_class else {**others, "class_attribute": name})

    def with_test(self, path: Path) -> Self:
        test = read_data(path, parse_reading(self.typed)[0], like=self.data)
        check_same_scale(self.data, test, path.name)
        return replace(self, test=path, test_rows=len(test))

    def without_rows(self) -> Self:
        """A light copy to keep or to send to a worker. `read_again` gives it its rows back."""
        return replace(self, data=self.data.header())

    @property
    def original(self) -> "OpenedData":
        """The file as it was opened, before any change."""
        version: OpenedData = self
        while version.before:
            version = version.before
        return version

    @cached_property
    def stamp(self) -> str:
        """What a form or a link carries to show which data it was drawn for. Choosing a class does not change it."""
        return f"{abs(hash((self.path, *self.data.names))):x}"

    @cached_property
    def ignored(self) -> frozenset[str]:
        return self.unticked & {self.data.attributes[index].name for index in self.data.inputs}

    @property
    def used(self) -> list[int]:
        """The indices of the class and the ticked attributes."""
        return [index for index, name in enumerate(self.data.names) if name not in self.ignored]

    @property
    def parts(self) -> tuple[tuple[Path, int], ...]:
        """The files of the last split, while the class and the ticks are those that it was made with."""
        split = self.last_split
        is_current = split and (split.class_index, split.left_out) == (self.data.class_index, self.ignored)
        return split.parts if split and is_current else ()

    def arguments(self) -> dict[str, Any]:
        """What `evaluate`, `sweep` and `compare` take to get this data."""
        reading, class_attribute = parse_reading(self.typed)
        ignore = [name for name in self.data.names if name in self.ignored]
        inputs = {"inputs": ["first-last"]} if self.allows_identifiers else {}
        return {"train": self.path, "class_attribute": class_attribute, "ignore": ignore, "reading": reading, **inputs}
