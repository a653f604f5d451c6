"""Very large text tables that hold mostly numbers, which the scanner reads in half of Arrow's time."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import zip_longest
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from arffkit.dataset.labels import Texts, label_number
from arffkit.formats.tables.body import may_start_footer
from arffkit.formats.tables.bulk import ArrowCells, data_start, line_of_row
from arffkit.formats.tables.dialect import DelimitedText
from arffkit.formats.tables.layout import Layout
from arffkit.formats.tables.number_scanner import ScannedTable, scan_table
from arffkit.formats.tables.numbers import is_missing_word, is_number
from arffkit.formats.tables.table import Body, Cells, Row
from arffkit.runtime.compiler import compile_mode

_TOP_ROWS = 20
_LEAST_NUMERIC_SHARE = 0.6
_TAIL_BYTES = 1 << 20


@dataclass(frozen=True)
class NumberCells:
    """A column that was read as numbers with a decimal point. For any other reading it gets its text again."""

    values: NDArray[np.float64]
    as_text: Callable[[], Cells]

    def is_empty(self) -> bool:
        return False  # It has a number among its top rows.

    def texts(self) -> Texts:
        return self.as_text().texts()

    def plain_numbers(self, mark: str, missing: Collection[str]) -> NDArray[np.float64] | None:
        return self.values if mark == "." and not missing else self.as_text().plain_numbers(mark, missing)

    def plain_dates(self) -> None:
        return None


def number_body(text: DelimitedText, layout: Layout, top: Sequence[Row], as_text: Callable[[], Body]) -> Body | None:
    """The rows from the first of the `top` ones on, or None if they are not regular. `as_text` reads the same rows."""
    numeric = _numeric_columns(top[:_TOP_ROWS], layout)
    is_plain = text.delimiter in ",\t|" and text.quote == '"' and compile_mode() != "never"
    if not is_plain or numeric.mean() < _LEAST_NUMERIC_SHARE or _may_end_in_footer(text):
        return None
    scanned = scan_table(text.content, data_start(text, top[0].line), text.delimiter, numeric)
    if scanned is None:
        return None
    values, left = scanned.values, _left_cells(scanned)
    rows, columns = (np.concatenate([getattr(block, name) for block in scanned.blocks]) for name in ("rows", "columns"))
    among_numbers = numeric[columns]
    numbers = ArrowCells(left.filter(among_numbers)).plain_numbers(".", ())
    if numbers is None or (len(numbers) and _has_blank_row(left, rows, layout.width)):
        return None
    values[columns[among_numbers], rows[among_numbers]] = numbers
    places = iter(np.flatnonzero(~among_numbers).reshape(values.shape[1], -1).T)
    text_body = cache(as_text)

    def cells_of(index: int) -> Cells:
        if numeric[index]:
            return NumberCells(values[index], lambda: text_body().columns[index])
        return ArrowCells(left.take(next(places)))

    return Body([*map(cells_of, range(layout.width))], values.shape[1], partial(line_of_row, text, layout), values.T)


def _numeric_columns(top: Sequence[Row], layout: Layout) -> NDArray[np.bool_]:
    """The columns that start with plain numbers, under a name that is none. So a repeated header is never data."""
    names = layout.header or ["name"] * layout.width
    columns = zip_longest(*(row.cells for row in top), fillvalue="")
    numeric = np.zeros(layout.width, bool)
    for index, (name, cells) in enumerate(zip(names, columns, strict=False)):
        known = [cell for cell in cells if not is_missing_word(cell)]
        is_named = not (is_number(name) or is_missing_word(name))
        numeric[index] = is_named and bool(known) and None not in map(label_number, known)
    return numeric


def _may_end_in_footer(text: DelimitedText) -> bool:
    _, line_break, last_line = text.content[-_TAIL_BYTES:].rstrip().rpartition(b"\n")
    cells = (cell.strip().strip('"').strip() for cell in last_line.decode(errors="replace").split(text.delimiter))
    return not line_break or any(map(may_start_footer, cells))  # Without a break, the line's start was not seen.


def _left_cells(scanned: ScannedTable) -> pa.ChunkedArray:
    parts = ((len(block.rows), pa.py_buffer(block.offsets), pa.py_buffer(block.text)) for block in scanned.blocks)
    return pa.chunked_array([pa.StringArray.from_buffers(*part) for part in parts])


def _has_blank_row(left: pa.ChunkedArray, rows: NDArray[Any], width: int) -> bool:
    """Only a row with no number at all can be one."""
    unconverted = (np.bincount(rows) == width)[rows]
    blank = pc.equal(pc.utf8_trim_whitespace(left.filter(unconverted)), "").to_numpy()
    return bool(blank.reshape(-1, width).all(axis=1).any())
