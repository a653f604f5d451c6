"""Reading and writing Excel workbooks, through openpyxl."""

import datetime
import math
import os
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any

from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.labels import number_text
from arffkit.errors import ArffkitError, DataError, OptionError, listed, note
from arffkit.formats.atomic import FilePath
from arffkit.formats.options import ReadOptions
from arffkit.formats.tables.assembly import Assembly, marks_in
from arffkit.formats.tables.body import body_of
from arffkit.formats.tables.excel_writer import require_openpyxl, write
from arffkit.formats.tables.layout import find_layout
from arffkit.formats.tables.merged import filled, merged_ranges
from arffkit.formats.tables.table import SAMPLE_ROWS, Row, TableSource

__all__ = ["read", "write"]

MOST_UNPACKED_BYTES = 2 << 30
#: Rows times columns, with the empty cells.
MOST_CELLS = 50_000_000
#: A cell with more empty columns than this between it and the table is a stray.
MOST_EMPTY_COLUMNS = 200
#: The built-in East Asian and Thai formats of dates and times, which openpyxl takes for those of plain numbers.
_LOCAL_DATE_FORMATS = frozenset([*range(27, 37), *range(50, 59), *range(71, 82)])
#: openpyxl turns an impossible date into an error value, and gives only this warning.
_IMPOSSIBLE_DATE = r"Cell (\w+) is marked as a date but the serial value (\S+)"


def read(path: FilePath, options: ReadOptions, like: Dataset | None) -> Dataset:
    source = os.fspath(path)
    require_openpyxl(source)
    with _reading_workbook(source):
        title = _sheet_title(source, options.sheet, is_test_set=like is not None)
        sheet = _Sheet(source, title, options.mark or ".")
        rows, merged = sheet.rows(), merged_ranges(source, title)
    layout = find_layout(rows[:SAMPLE_ROWS], TableSource(source, "row"), options, like)
    marks = marks_in(rows[layout.skipped : SAMPLE_ROWS]) | ({"."} if sheet.has_fractions else set())
    body = filled(body_of(rows[layout.skipped :], layout), merged)
    return Assembly(body, layout, options, like, marks).dataset()


@contextmanager
def _reading_workbook(source: str) -> Iterator[None]:
    """Refuse a workbook that is too large, and explain any failure to parse it."""
    try:
        _refuse_size(source)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # about styles and other parts that hold no data
            yield
    except (ArffkitError, MemoryError):
        raise
    except Exception as error:  # a damaged workbook fails in whichever of openpyxl's parsers meets the damage
        if found := re.match(_IMPOSSIBLE_DATE, str(error)):
            raise _impossible_date(source, found[1], found[2]) from error
        raise DataError(
            f"{source} is empty, damaged, locked by a password or not an Excel workbook ({error}). "
            "Save it again as .xlsx or .csv."
        ) from error


def _refuse_size(source: str) -> None:
    with zipfile.ZipFile(source) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise DataError(
                f"{source} unpacks to more than the limit of {MOST_UNPACKED_BYTES >> 30} GB. Save it as CSV."
            )


def _impossible_date(source: str, coordinate: str, number: object) -> DataError:
    return DataError(
        f"{source}, cell {coordinate}: {number} is formatted as a date, but is outside the years 1 to 9999. "
        "Correct it, or format it as a number."
    )


@contextmanager
def _workbook(source: str, formula_results: bool = False) -> Iterator[Any]:
    from openpyxl import load_workbook

    with closing(load_workbook(source, read_only=True, data_only=formula_results)) as book:
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs record a wrong size
        yield book


def _sheet_title(source: str, wanted: str | int | None, is_test_set: bool) -> str:
    """The sheet that was asked for, or else the only one that holds a table."""
    with _workbook(source) as book:
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        titles = [sheet.title for sheet in visible]
        if wanted is not None and (title := _find_sheet(wanted, [sheet.title for sheet in book.worksheets], titles)):
            return title
        tables = _sheets_with_tables(visible) if len(visible) > 1 else titles
    # One option serves both files of a pair, so it may be meant for the training set alone.
    if wanted is not None and not (is_test_set and len(tables) == 1):
        raise OptionError(
            f"{source} has no sheet {wanted!r}. Give one of {listed(map(repr, titles))}, or its number from 1, "
            f"with {control('--sheet')}."
        )
    if len(tables) > 1:
        raise DataError(
            f"{source} has tables in the sheets {listed(map(repr, tables))}. "
            f"Choose one, as with {control('--sheet', tables[0])}."
        )
    if len(titles) > 1 and tables[0] != titles[0]:
        others = listed(repr(title) for title in titles if title != tables[0])
        note(f"{source}: reading the sheet {tables[0]!r}, not {others}. To read another, use {control('--sheet')}.")
    return tables[0]


def _find_sheet(wanted: str | int, titles: list[str], visible: list[str]) -> str | None:
    """A name wins over a number, and as in Excel its case does not matter. Numbers count the visible sheets."""
    numbered = {str(number): title for number, title in enumerate(visible, 1)}
    named = {title.casefold(): title for title in titles} if isinstance(wanted, str) else {}
    return (numbered | named).get(str(wanted).casefold())


def _sheets_with_tables(sheets: list[Any]) -> list[str]:
    """The titles of the sheets with rows of two or more cells. Failing that, of those with one column, or the first."""
    widths = {}
    for sheet in sheets:
        counts = (len(row) - row.count(None) for row in sheet.iter_rows(values_only=True))
        widths[sheet.title] = list(islice(filter(None, counts), 100))
    wide = [title for title, counts in widths.items() if sum(count > 1 for count in counts) > 1]
    return wide or [title for title, counts in widths.items() if len(counts) > 1] or [sheets[0].title]


class _Sheet:
    """The cells of one sheet, as text."""

    def __init__(self, source: str, title: str, mark: str) -> None:
        self.source = source
        self.title = title
        self.mark = mark
        self.has_fractions = False
        self._formulas: set[str] = set()
        #: The number of the rightmost column in use so far, and the cell that first used it.
        self._width, self._rightmost = 0, ""

    def rows(self) -> list[Row]:
        """The rows that are not blank, all of one width. Formulas are found first, and their results read after."""
        with warnings.catch_warnings():
            warnings.filterwarnings("error", _IMPOSSIBLE_DATE)
            rows = self._read(formula_results=False)
            rows = self._read(formula_results=True) if self._formulas else rows
        width = max((len(row.cells) for row in rows), default=0)
        for row in rows:
            row.cells.extend([""] * (width - len(row.cells)))
        return rows

    def _read(self, formula_results: bool) -> list[Row]:
        from openpyxl.cell.read_only import EMPTY_CELL

        rows: list[Row] = []
        with _workbook(self.source, formula_results) as book:
            for number, padded in enumerate(book[self.title].iter_rows(), 1):
                cells = [cell for cell in padded if cell is not EMPTY_CELL]
                if formula_results:
                    self._refuse_uncomputed(cells)
                if texts := self._texts(cells):
                    rows.append(Row(number, texts))
                    self._refuse_size(len(rows))
        return rows

    def _texts(self, cells: list[Any]) -> list[str]:
        """A row's texts, up to the last that is not empty."""
        texts: list[str] = []
        for cell in cells:
            if text := self._text(cell):
                self._widen_to(cell, text)
                texts += [*[""] * (cell.column - 1 - len(texts)), text]
        return texts

    def _widen_to(self, cell: Any, text: str) -> None:
        gap = cell.column - 1 - self._width
        if self._width and gap > MOST_EMPTY_COLUMNS:
            raise DataError(
                f"{self.source}, cell {cell.coordinate}: {text[:60]!r} is {gap:,} empty columns away from the table, "
                f"and the limit is {MOST_EMPTY_COLUMNS}. Delete that cell, or move it into the table."
            )
        if gap >= 0:
            self._width, self._rightmost = cell.column, cell.coordinate

    def _refuse_size(self, rows: int) -> None:
        if rows * self._width > MOST_CELLS:
            raise DataError(
                f"{self.source}: the sheet reaches across to cell {self._rightmost}, and so has more than the limit of "
                f"{MOST_CELLS:,} cells. Delete that cell if it is not data, or save the table as CSV."
            )

    def _refuse_uncomputed(self, cells: list[Any]) -> None:
        for cell in cells:
            if cell.value is None and cell.data_type == "n" and cell.coordinate in self._formulas:
                raise DataError(
                    f"{self.source}, cell {cell.coordinate}: the formula's result was never saved. "
                    "Open the workbook in a spreadsheet program and save it."
                )

    def _text(self, cell: Any) -> str:
        value = self._value(cell)
        if value is None:
            return ""
        if cell.data_type == "f":
            self._formulas.add(cell.coordinate)
        if isinstance(value, bool):
            return str(value).upper()
        if isinstance(value, int | float):
            if value != math.floor(value):
                self.has_fractions = True
            zeros = re.fullmatch("00+", cell.number_format or "")  # 7 shown as 007
            return f"{int(value):0{len(zeros[0])}}" if zeros and value == int(value) else _number(value, self.mark)
        if isinstance(value, datetime.datetime):
            return value.isoformat().removesuffix("T00:00:00")
        return re.sub("_x(00[01][0-9A-F]|005F|FFF[EF])_", lambda code: chr(int(code[1], 16)), str(value)).strip()

    def _value(self, cell: Any) -> Any:
        if cell.value is None or cell.data_type != "n" or cell.style_array.numFmtId not in _LOCAL_DATE_FORMATS:
            return cell.value
        from openpyxl.utils.datetime import from_excel

        try:
            return from_excel(cell.value, cell.parent.parent.epoch)
        except (OverflowError, ValueError) as error:
            raise _impossible_date(self.source, cell.coordinate, cell.value) from error


def _number(value: float, mark: str) -> str:
    return str(value) if isinstance(value, int) else number_text(value).replace(".", mark)
