"""The data that the page is working on."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from arffkit.dataset.dataset import Dataset
from arffkit.dataset.statistics import DatasetStatistics, describe
from arffkit.explorer.reading import parsed
from arffkit.formats.files import read_data


@dataclass(frozen=True, eq=False)
class Opened:
    """Every change makes a new one, so a change that fails leaves the data as it was."""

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
        reading, class_attribute = parsed(typed)
        data = replace(read_data(path, reading, class_attribute=class_attribute), source=path.name)
        statistics = describe(data)
        return cls(path, typed, replace(data, class_index=statistics.class_index), statistics)

    def read_again(self, typed: dict[str, str]) -> Self:
        """A table's class decides whether its numbers are labels, so choosing a class reads the file too."""
        fresh = self.read(self.path, typed)
        return replace(fresh, test=self.test, test_rows=self.test_rows).ignoring(self.ignored)

    def ignoring(self, names: frozenset[str]) -> Self:
        return replace(self, ignored=names & {self.data.attributes[index].name for index in self.data.inputs})

    def with_test(self, path: Path) -> Self:
        return replace(self, test=path, test_rows=len(read_data(path, parsed(self.typed)[0], like=self.data)))

    def arguments(self) -> dict[str, Any]:
        """What `evaluate`, `sweep` and `compare` take to get this data."""
        reading, class_attribute = parsed(self.typed)
        ignore = [name for name in self.data.names if name in self.ignored]
        return {"train": self.path, "class_attribute": class_attribute, "ignore": ignore, "reading": reading}
