"""Reading and writing Excel workbooks, through openpyxl."""

import datetime
import math
import os
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from arffkit.dataset.dataset import Dataset
from arffkit.dataset.labels import number_text
from arffkit.errors import DataError, listed, warn
from arffkit.formats.atomic import FilePath
from arffkit.formats.options import ReadOptions
from arffkit.formats.tables.assembly import Assembly, marks_in
from arffkit.formats.tables.excel_writer import require_openpyxl, write
from arffkit.formats.tables.layout import body_of, find_layout
from arffkit.formats.tables.merged import Range, filled, merged_ranges
from arffkit.formats.tables.table import SAMPLE_ROWS, Row, TableSource

__all__ = ["read", "write"]

MOST_UNPACKED_BYTES = 2 << 30


def read(path: FilePath, options: ReadOptions, like: Dataset | None) -> Dataset:
    source = os.fspath(path)
    require_openpyxl(source)
    sheet = _Sheet(source, options.mark or ".")
    rows = sheet.rows()
    layout = find_layout(rows[:SAMPLE_ROWS], TableSource(source, "row"), options, like)
    marks = marks_in(rows[layout.skipped : SAMPLE_ROWS]) | ({"."} if sheet.has_fractions else set())
    body = filled(body_of(rows[layout.skipped :], layout), sheet.merged)
    return Assembly(body, layout, options, like, marks).dataset()


class _Sheet:
    """The first visible sheet that holds a table, as text."""

    def __init__(self, source: str, mark: str) -> None:
        self.source = source
        self.mark = mark
        self.merged: list[Range] = []
        self.has_fractions = False
        self._formulas: set[str] = set()

    def rows(self) -> list[Row]:
        try:
            self._refuse_size()
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", module="openpyxl")  # about styles and other parts that hold no data
                rows = self._read(results=False)
                rows = self._read(results=True) if self._formulas else rows
        except (DataError, MemoryError):
            raise
        except Exception as error:  # a damaged workbook fails in whichever of openpyxl's parsers meets the damage
            raise DataError(
                f"{self.source} is empty, damaged, locked by a password or not an Excel workbook ({error}). "
                "Save it again as .xlsx or .csv."
            ) from error
        width = max((len(row.cells) for row in rows), default=0)
        return [Row(row.line, row.cells + [""] * (width - len(row.cells))) for row in rows]

    def _refuse_size(self) -> None:
        with zipfile.ZipFile(self.source) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
                raise DataError(
                    f"{self.source} unpacks to more than the limit of {MOST_UNPACKED_BYTES >> 30} GB. Save it as CSV."
                )

    def _read(self, results: bool) -> list[Row]:
        from openpyxl import load_workbook

        with closing(load_workbook(self.source, read_only=True, data_only=results)) as book:
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            for sheet in sheets:
                sheet.reset_dimensions()  # some programs record a wrong size
            tables = [sheet for sheet in sheets if _holds_table(sheet)] if len(sheets) > 1 else sheets
            chosen = (tables or sheets)[0]
            if len(tables) > 1 or chosen is not sheets[0]:
                others = listed(repr(sheet.title) for sheet in sheets if sheet is not chosen)
                warn(
                    f"{self.source}: reading the sheet {chosen.title!r}, not {others}. To read another, move it first."
                )
            if not results:
                self.merged = merged_ranges(self.source, chosen.title)
            return list(self._rows_of(chosen, results))

    def _rows_of(self, sheet: Any, results: bool) -> Iterator[Row]:
        for number, cells in enumerate(sheet.iter_rows(), 1):
            if results:
                self._refuse_uncomputed(cells)
            texts = [self._text(cell) for cell in cells]
            while texts and not texts[-1]:
                texts.pop()
            if texts:
                yield Row(number, texts)

    def _refuse_uncomputed(self, cells: Any) -> None:
        for cell in cells:
            if cell.value is None and cell.data_type == "n" and getattr(cell, "coordinate", "") in self._formulas:
                raise DataError(
                    f"{self.source}, cell {cell.coordinate}: the formula's result was never saved. "
                    "Open the workbook in a spreadsheet program and save it."
                )

    def _text(self, cell: Any) -> str:
        value = cell.value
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


def _number(value: float, mark: str) -> str:
    return str(value) if isinstance(value, int) else number_text(value).replace(".", mark)


def _holds_table(sheet: Any) -> bool:
    rows = sheet.iter_rows(max_row=100, values_only=True)
    return sum(sum(value is not None for value in row) > 1 for row in rows) > 1
