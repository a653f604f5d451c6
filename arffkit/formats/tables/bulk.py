"""Large text tables through the compiled scanner. Whatever it gives up on is left to the row-by-row reader."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from arffkit.formats.tables.body import FOOTER_ROWS, count_footers, fitted_cells
from arffkit.formats.tables.dates import ISO_IN_UTC
from arffkit.formats.tables.dialect import DelimitedText
from arffkit.formats.tables.layout import Layout
from arffkit.formats.tables.numbers import is_missing_word, is_number
from arffkit.formats.tables.scanned_table import ScannedCells, ScannedTable, scanned_table
from arffkit.formats.tables.scanner import DATE, NUMBER, TEXT, scanner_for
from arffkit.formats.tables.table import Body, Row

#: A column's kind is guessed from this many known cells. A wrong guess only costs time.
_TOP_CELLS = 10


def bulk_body(text: DelimitedText, layout: Layout, top: Sequence[Row], mark: str) -> Body | None:
    """The rows from the first of the `top` ones on, or None if they are not regular. `mark` is the decimal mark."""
    if text.delimiter == " " or not text.delimiter.isascii() or text.quote != '"':
        return None
    scanner = scanner_for(text.content, text.start_of_line(top[0].line), text.delimiter, layout.width)
    kinds = np.array([_likely_kind(top, index) for index in range(layout.width)], np.int8)
    table = scanner and scanned_table(scanner, kinds, mark)
    if not table:
        return None
    table = _without_footers(table.with_rows(~_blanks_and_headers(table, text, layout)), text, layout)
    for row in np.flatnonzero(table.widths < layout.least_width)[:1]:  # This raises the row-by-row reader's error.
        fitted_cells(Row(text.line_at(table.starts[row]), _cells_of(_row_bytes(table, text, row), text)), layout)
    columns, starts = [ScannedCells(table, index) for index in range(layout.width)], table.starts
    return Body(columns, len(starts), lambda row: text.line_at(starts[row]), table.cells.view(np.float64).T)


def _likely_kind(top: Sequence[Row], index: int) -> int:
    cells = (cell for row in top for cell in row.cells[index : index + 1] if not is_missing_word(cell))
    kind = NUMBER  # of a column that starts with missing values only
    for cell in islice(cells, _TOP_CELLS):
        if is_number(cell) or ISO_IN_UTC.fullmatch(cell):
            return NUMBER if is_number(cell) else DATE
        kind = TEXT
    return kind


def _row_bytes(table: ScannedTable, text: DelimitedText, row: int) -> bytes:
    """The row as it stands in the file, followed by any lines that are skipped before the next one."""
    return bytes(text.content[table.starts[row] : table.starts[row + 1] if row + 1 < len(table.starts) else None])


def _cells_of(row_bytes: bytes, text: DelimitedText) -> list[str]:
    """The cells as the row-by-row reader gives them. It passes over a blank row, which therefore has none."""
    first = next(replace(text, content=memoryview(row_bytes)).rows(), None)
    return first.cells if first and first.line == 1 else []


def _blanks_and_headers(table: ScannedTable, text: DelimitedText, layout: Layout) -> NDArray[np.bool_]:
    """[row]: whether it is blank or repeats the header, as in files that were joined end to end."""
    unwanted = [[""] * layout.width, *([layout.header] if layout.header and layout.width > 1 else [])]
    suspects = np.ones((len(unwanted), len(table.starts)), bool)
    columns = [ScannedCells(table, index) for index in range(layout.width)]
    for column in sorted(columns, key=lambda column: column.starts_with_long_text):  # The cheap ones may settle it.
        suspects &= column.may_be([cells[column.index] for cells in unwanted])
        if not suspects.any():
            break
    found = np.logical_or.reduce(suspects)
    is_unwanted = cache(lambda row_bytes: _cells_of(row_bytes, text) in ([], *unwanted))
    for row in np.flatnonzero(found).tolist():
        found[row] = is_unwanted(_row_bytes(table, text, row))
    return found


def _without_footers(table: ScannedTable, text: DelimitedText, layout: Layout) -> ScannedTable:
    @cache
    def above(count: int) -> ScannedTable:
        return table.with_rows(np.arange(len(table.starts)) < len(table.starts) - count) if count else table

    last_rows = [_cells_of(_row_bytes(table, text, row), text) for row in range(len(table.starts))[-FOOTER_ROWS:]]
    return above(count_footers(last_rows, lambda index, count: ScannedCells(above(count), index), layout))
