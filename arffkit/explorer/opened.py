"""The data that the page is working on, and the options that it was read with."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from arffkit.dataset.dataset import Dataset
from arffkit.dataset.statistics import DatasetStatistics, describe
from arffkit.fields import READING_FIELDS, ReadingField, parse_names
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


def _parse_reading(typed: Mapping[str, str]) -> tuple[ReadOptions, str | None]:
    """The reading options and the class."""
    values = {field.name: _parse_field(field, typed[field.name]) for field in READING_FIELDS if field.name in typed}
    return ReadOptions(**values), typed.get("class_attribute")


def _parse_field(field: ReadingField, text: str) -> Any:
    if field.takes == "switch":
        return text == "yes"
    return text if field.takes == "text" else parse_names([text])


@dataclass(frozen=True, eq=False)
class OpenedData:
    """The open file and its test set. It is immutable, so a change that fails leaves the data as it was."""

    path: Path
    #: The reading form's fields, with the class among them.
    typed: dict[str, str]
    data: Dataset
    statistics: DatasetStatistics
    ignored: frozenset[str] = frozenset()
    test: Path | None = None
    test_rows: int = 0
    #: The training and test files that Split wrote, each with its number of rows.
    parts: tuple[tuple[Path, int], ...] = ()

    @classmethod
    def read(cls, path: Path, typed: dict[str, str]) -> Self:
        reading, class_attribute = _parse_reading(typed)
        data = replace(read_data(path, reading, class_attribute=class_attribute), source=path.name)
        statistics = describe(data)
        return cls(path, typed, replace(data, class_index=statistics.class_index), statistics)

    def read_again(self, typed: dict[str, str]) -> Self:
        """Read the file with other options. The class is one of them, since it decides whether numbers are labels."""
        fresh = self.read(self.path, typed)
        return replace(fresh, test=self.test, test_rows=self.test_rows).ignoring(self.ignored)

    def ignoring(self, names: frozenset[str]) -> Self:
        return replace(self, ignored=names & {self.data.attributes[index].name for index in self.data.inputs})

    def with_test(self, path: Path) -> Self:
        return replace(self, test=path, test_rows=len(read_data(path, _parse_reading(self.typed)[0], like=self.data)))

    def arguments(self) -> dict[str, Any]:
        """What `evaluate`, `sweep` and `compare` take to get this data."""
        reading, class_attribute = _parse_reading(self.typed)
        ignore = [name for name in self.data.names if name in self.ignored]
        return {"train": self.path, "class_attribute": class_attribute, "ignore": ignore, "reading": reading}
