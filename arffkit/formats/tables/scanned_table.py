"""A table that the scanner has read, and its columns."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.coding import looked_up
from arffkit.dataset.labels import Texts, label_number
from arffkit.formats.tables.numbers import ALWAYS_MISSING, USUAL_MISSING, is_identifier
from arffkit.formats.tables.scanned_texts import LONG, SHORT, texts_of_cells
from arffkit.formats.tables.scanner import DATE, NUMBER, TEXT, Scanner


@dataclass(frozen=True)
class ScannedTable:
    scanner: Scanner
    #: [column]: what its cells were converted to, where they could be.
    kinds: NDArray[np.int8]
    #: The decimal mark that numbers were read with.
    mark: str
    #: [column, row]: the bits of a number or a date, or a text as `scanned_texts` stores it.
    cells: NDArray[np.int64]
    #: [row]: the byte at which it starts.
    starts: NDArray[np.int64]
    #: [row]: how many cells it has in the file.
    widths: NDArray[np.int32]
    _other_readings: dict[str | None, "ScannedTable"] = field(default_factory=dict, init=False)

    def with_rows(self, kept: NDArray[np.bool_]) -> "ScannedTable":
        if kept.all():
            return self
        return replace(
            self, cells=self.cells.compress(kept, axis=1), starts=self.starts[kept], widths=self.widths[kept]
        )

    def read_again(self, mark: str | None) -> "ScannedTable":
        """The same rows with another decimal mark, or for None, with nothing converted."""
        if mark not in self._other_readings:
            table = scanned_table(self.scanner, self.kinds if mark else np.full_like(self.kinds, TEXT), mark or ".")
            assert table  # The conversions have no bearing on whether the rows are regular.
            kept = np.zeros(len(table.starts), bool)
            kept[table.starts.searchsorted(self.starts)] = True
            self._other_readings[mark] = table.with_rows(kept)
        return self._other_readings[mark]


def scanned_table(scanner: Scanner, kinds: NDArray[np.int8], mark: str) -> ScannedTable | None:
    """The rows that are not plainly blank, or None if the scanner gives up."""
    found = scanner.scan(kinds, mark)
    return found and ScannedTable(scanner, kinds, mark, *found).with_rows(found.starts >= 0)


@dataclass(frozen=True)
class ScannedCells:
    table: ScannedTable
    index: int

    @property
    def _cells(self) -> NDArray[np.int64]:
        return self.table.cells[self.index]

    @property
    def _kind(self) -> int:
        return int(self.table.kinds[self.index])

    @property
    def starts_with_long_text(self) -> bool:
        return bool((self._cells[:1] >= LONG).any())

    def is_empty(self) -> bool:
        return bool((self._cells >= SHORT).all()) and not any(self._texts_at(slice(None)).distinct)

    def texts(self) -> Texts:
        return (self if self._kind == TEXT else self._read_again(None))._texts_at(slice(None))

    def plain_numbers(self, mark: str, missing: Collection[str]) -> NDArray[np.float64] | None:
        """A missing value that is spelt as a number with a point stays a number, which the caller must remove."""
        if self._kind != NUMBER or (mark == "," and any("," in text for text in missing)):
            return None
        return (self if mark == self.table.mark else self._read_again(mark))._values(missing)

    def plain_dates(self) -> NDArray[np.float64] | None:
        return self._values(()) if self._kind == DATE and (self._cells < SHORT).any() else None

    def may_be(self, texts: Sequence[str]) -> NDArray[np.bool_]:
        """[text, row]: whether the row may hold it. A converted cell no longer shows how it was spelt."""
        rows = slice(None) if self._kind == TEXT else np.flatnonzero(self._cells >= SHORT)
        unconverted, found = self._texts_at(rows), np.zeros((len(texts), len(self._cells)), bool)
        for text, holds in zip(texts, found, strict=True):
            if self._kind == DATE and text[:1].isdigit():
                holds[:] = True
            elif (number := self._plain_number(text)) is not None:
                holds[:] = self._cells.view(np.float64) == number
            if text in unconverted.distinct:
                holds[rows] |= unconverted.codes == unconverted.distinct.index(text)
        return found

    def _read_again(self, mark: str | None) -> "ScannedCells":
        return ScannedCells(self.table.read_again(mark), self.index)

    def _texts_at(self, rows: slice | NDArray[np.intp]) -> Texts:
        return texts_of_cells(self.table.scanner.data, self._cells[rows])

    def _values(self, missing: Collection[str]) -> NDArray[np.float64] | None:
        """The values, if each cell that is not converted is missing, or is a number that was too hard to round."""
        rows, values = np.flatnonzero(self._cells >= SHORT), self._cells.view(np.float64)
        if not len(rows):
            return values
        texts, rest = self._texts_at(rows), []
        for text in texts.distinct:
            is_missing = text in ALWAYS_MISSING or text in missing or text.lower() in USUAL_MISSING
            if (value := math.nan if is_missing else self._plain_number(text)) is None:
                return None
            rest.append(value)
        values = values.copy()
        values[rows] = looked_up(rest, texts.codes)
        return values

    def _plain_number(self, text: str) -> float | None:
        if self._kind != NUMBER or is_identifier(text) or (self.table.mark == "," and "." in text):
            return None
        return label_number(text.replace(self.table.mark, "."))
