"""What the readers of text tables and spreadsheets have in common."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.labels import Texts
from arffkit.errors import DataError, listed
from arffkit.formats.source import MOST_ATTRIBUTES
from arffkit.formats.tables.numbers import missing_words

#: The layout is found from this many rows at the top.
SAMPLE_ROWS = 1000


class Row(NamedTuple):
    """A row that is not blank: the line where it starts, and its cells without the spaces around them."""

    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def used_width(self) -> int:
        """The number of cells up to the last that is filled."""
        return max(index for index, cell in enumerate(self.cells, 1) if cell)

    @property
    def quoted(self) -> str:
        """The first few cells, for a message."""
        return listed((repr(cell[:40]) for cell in self.filled), 4)


class Cells(Protocol):
    """A column whose type is not yet known."""

    def is_empty(self) -> bool: ...

    def texts(self) -> Texts:
        """The cells without the spaces around them, in order of first appearance."""

    def plain_numbers(self, mark: str, missing: Collection[str]) -> NDArray[np.float64] | None:
        """A short cut: the values, if it is quick to see that every cell is a plain number or missing."""

    def plain_dates(self) -> NDArray[np.float64] | None:
        """A short cut: the milliseconds, if it is quick to see that every cell is missing or a plain ISO date."""


@dataclass(frozen=True)
class ListedCells:
    cells: Sequence[str]

    def is_empty(self) -> bool:
        return not any(self.cells)

    def texts(self) -> Texts:
        places = {text: index for index, text in enumerate(dict.fromkeys(self.cells))}
        return Texts(list(places), np.fromiter(map(places.__getitem__, self.cells), np.intp, len(self.cells)))

    def plain_numbers(self, mark: str, missing: Collection[str]) -> None:
        return None

    def plain_dates(self) -> None:
        return None


@dataclass(frozen=True)
class ColumnTexts:
    """A named column of text that can say where in the file each text is."""

    name: str
    texts: Texts
    source: str
    #: The file and line of a row, given its index.
    place_of_row: Callable[[int], str]

    @cached_property
    def known(self) -> Texts:
        """The texts without words such as NA, which mean missing among numbers and dates."""
        return self.texts.edited(dict.fromkeys(missing_words(self.texts.distinct)))

    def place(self, text: str) -> str:
        """Where the text first occurs."""
        return self.place_of_row(int(np.argmax(self.texts.codes == self.texts.distinct.index(text))))


class Body(NamedTuple):
    """The data rows, by column."""

    columns: Sequence[Cells]
    rows: int
    #: The line of a row, given its index.
    line_of: Callable[[int], int]
    #: [row, column]: a matrix that the columns' numbers already stand in, and that a Dataset may take over.
    room: NDArray[np.float64] | None = None


@dataclass(frozen=True)
class TableSource:
    """The file, for messages. Its `unit` is a line of text or a row of a sheet."""

    source: str
    unit: str = "line"

    def at(self, line: int) -> str:
        return f"{self.source}, {self.unit} {line}"


def refuse_width(width: int, source: str) -> None:
    if width > MOST_ATTRIBUTES:
        raise DataError(f"{source} has {width:,} columns, and the limit is {MOST_ATTRIBUTES:,}. Use fewer.")
