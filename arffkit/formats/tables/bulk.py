"""Large text tables through Arrow. Whatever it might read differently is left to the row-by-row reader."""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial, reduce
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from numpy.typing import NDArray

from arffkit.dataset.labels import Texts
from arffkit.formats.tables.body import FOOTER_ROWS, count_footers
from arffkit.formats.tables.dates import ISO_IN_UTC
from arffkit.formats.tables.dialect import DelimitedText
from arffkit.formats.tables.layout import Layout
from arffkit.formats.tables.numbers import ALWAYS_MISSING, LEADING_ZERO, USUAL_MISSING, is_missing_word, is_number
from arffkit.formats.tables.table import Body
from arffkit.runtime.threads import map_threads, thread_count

_BLOCK_BYTES = 1 << 20
_TOP_ROWS = 20
#: An empty cell, a day, minutes, seconds, and one to three decimals. Arrow would also take a bare hour.
_DATE_LENGTHS = {0, 10, 16, 19, 21, 22, 23}
_YEAR_1000 = np.datetime64("1000-01-01", "ms").astype(np.float64)
#: [characters]: the least whole number that needs so many. The last stands for all longer ones.
_LEAST_OF_LENGTH = np.array([0, 0, *10.0 ** np.arange(1, 18)])
_NULLS = [*ALWAYS_MISSING, *USUAL_MISSING, *map(str.upper, USUAL_MISSING), "NaN"]


@dataclass(frozen=True)
class ArrowCells:
    cells: pa.ChunkedArray

    def is_empty(self) -> bool:
        return not pc.any(pc.not_equal(pc.utf8_trim_whitespace(self.cells), "")).as_py()

    def texts(self) -> Texts:
        encoded = self.cells.dictionary_encode().combine_chunks()
        distinct = encoded.dictionary.to_pylist()
        texts, stripped = Texts(distinct, encoded.indices.to_numpy()), list(map(str.strip, distinct))
        return texts if stripped == distinct else texts.renamed(stripped)

    def plain_numbers(self, mark: str, missing: Collection[str]) -> NDArray[np.float64] | None:
        top = set(self.cells[:_TOP_ROWS].to_pylist())
        odd = [text.strip() for text in top if not is_number(text)]
        if not all(is_number(text) or is_missing_word(text) or text in missing for text in odd):
            return None
        cells, values = self.cells, None
        if mark == "." and not missing and not odd:
            values = _floats(cells)
        if values is None or np.isnan(values).any():
            cells = _tidied(cells, mark, missing)
            values = None if cells is None else _floats(cells)
            if cells is None or (values is not None and np.count_nonzero(np.isnan(values)) > cells.null_count):
                return None  # Arrow took a word for NaN that does not mean missing.
        return values if values is not None and _keeps_digits(cells, values) else None

    def plain_dates(self) -> NDArray[np.float64] | None:
        top = list(filter(None, self.cells[:_TOP_ROWS].to_pylist()))
        if not top or not all(map(ISO_IN_UTC.fullmatch, top)):
            return None
        lengths = pc.binary_length(self.cells)
        if not set(lengths.unique().to_pylist()) <= _DATE_LENGTHS:
            return None
        with suppress(pa.ArrowInvalid):
            moments = pc.if_else(pc.equal(lengths, 0), None, self.cells).cast(pa.timestamp("ms"))
            values = moments.cast(pa.int64()).cast(pa.float64()).to_numpy()
            return None if (values < _YEAR_1000).any() else values
        return None


def _floats(cells: pa.ChunkedArray) -> NDArray[np.float64] | None:
    with suppress(pa.ArrowInvalid):
        return cells.cast(pa.float64()).to_numpy()
    return None


def _tidied(cells: pa.ChunkedArray, mark: str, missing: Collection[str]) -> pa.ChunkedArray | None:
    cells = pc.utf8_trim_whitespace(cells)
    cells = pc.if_else(pc.is_in(cells, pa.array([*_NULLS, *missing])), None, cells)
    if mark == ".":
        return cells
    return None if pc.any(pc.match_substring(cells, ".")).as_py() else pc.replace_substring(cells, ",", ".")


def _keeps_digits(cells: pa.ChunkedArray, values: NDArray[np.float64]) -> bool:
    """Whether no cell is an identifier, or a word that Arrow takes for infinity."""
    if not -(2**53) < np.fmin.reduce(values, initial=0) <= np.fmax.reduce(values, initial=0) < 2**53:
        return False
    whole = values == np.rint(values)
    if np.count_nonzero(whole) > len(values) // 10:  # a leading zero makes a cell longer than its number needs
        lengths = pc.binary_length(cells).fill_null(0).to_numpy() - np.signbit(values)
        whole &= np.abs(values) < _LEAST_OF_LENGTH.take(lengths, mode="clip")
    if not whole.any():
        return True
    suspects = cells.filter(whole)
    suspects = suspects.filter(pc.starts_with(pc.ascii_ltrim(suspects, "+-"), "0"))
    return not pc.any(pc.match_substring_regex(suspects.unique(), LEADING_ZERO)).as_py()


def bulk_body(text: DelimitedText, layout: Layout, first_line: int) -> Body | None:
    """The rows from this line on, or None if they are not regular."""
    if text.delimiter == " " or not text.delimiter.isascii() or text.quote != '"':
        return None
    start = data_start(text, first_line)
    content, quoted = pa.py_buffer(text.content)[start:], text.content.find(b'"', start) >= 0
    jobs: tuple[Callable[[], Any], ...] = (
        partial(_parsed, content, text, layout, quoted, threaded=thread_count() > 1),
        lambda: not quoted or _quotes_are_regular(content, text.delimiter),
    )
    table, is_regular = map_threads(lambda job: job(), jobs, "Reading")
    if table is None or not is_regular:
        return None
    headers = [layout.header] if layout.header and layout.width > 1 else []
    table = _without_footers(_without_rows(table, [[""] * layout.width, *headers]), layout)
    return Body([ArrowCells(column) for column in table.columns], len(table), partial(line_of_row, text, layout))


def data_start(text: DelimitedText, first_line: int) -> int:
    """The byte at which this line starts."""
    ends = islice(re.finditer(rb"\r\n?|\n", text.content), first_line - 1)
    return max((end.end() for end in ends), default=0)


def line_of_row(text: DelimitedText, layout: Layout, index: int) -> int:
    rows = (row for row in islice(text.rows(), layout.skipped, None) if row.cells != layout.header)
    return next(islice(rows, index, None)).line


def _without_footers(table: pa.Table, layout: Layout) -> pa.Table:
    last = zip(*(column[-FOOTER_ROWS:].to_pylist() for column in table.columns), strict=True)
    rows = [[cell.strip() for cell in row] for row in last]
    footers = count_footers(rows, lambda index, count: ArrowCells(table.column(index)[:-count]), layout)
    return table[: len(table) - footers]


def _quotes_are_regular(content: pa.Buffer, delimiter: str) -> bool:
    """Whether Arrow reads the quotes rightly. It accepts an unclosed quote, and keeps one that follows a space."""
    end = rf"\x{ord(delimiter):02x}\r\n"
    field = rf'(?:"(?:[^"]|"")*"| *(?:[^" {end}][^{end}]*)?)'
    offsets = pa.py_buffer(np.array([0, content.size], np.int64))
    whole = pa.Array.from_buffers(pa.large_binary(), 1, [None, offsets, content])
    return pc.match_substring_regex(whole, rf"\A{field}(?:[{end}]{field})*\z")[0].as_py()


def _parsed(content: pa.Buffer, text: DelimitedText, layout: Layout, quoted: bool, threaded: bool) -> pa.Table | None:
    def odd_row(row: Any) -> str:
        return "error" if row.text.replace(text.delimiter, "").strip() else "skip"

    names = [str(index) for index in range(layout.width)]
    block = max(_BLOCK_BYTES, min(4096 * layout.width, 1 << 28))
    with suppress(pa.ArrowInvalid):
        return pyarrow.csv.read_csv(
            content,
            pyarrow.csv.ReadOptions(column_names=names, block_size=block, use_threads=threaded),
            pyarrow.csv.ParseOptions(delimiter=text.delimiter, newlines_in_values=quoted, invalid_row_handler=odd_row),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    return None


def _without_rows(table: pa.Table, rows: Sequence[Sequence[str]]) -> pa.Table:
    """Leave out the rows that hold just the cells of one of these."""
    matches = [pa.scalar(True)] * len(rows)
    for column, *cells in reversed([*zip(table.columns, *rows, strict=True)]):  # The last column is often short.
        trimmed = pc.utf8_trim_whitespace(column)
        matches = [pc.and_(match, pc.equal(trimmed, cell)) for match, cell in zip(matches, cells, strict=True)]
        if not any(pc.any(match).as_py() for match in matches):
            return table
    return table.filter(pc.invert(reduce(pc.or_, matches)))
