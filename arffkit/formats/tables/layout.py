"""Where a table lies among a file's rows: titles above it, its header, and totals or notes below it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError, counted, listed, note, warn
from arffkit.formats.options import ReadOptions
from arffkit.formats.tables.header import is_header
from arffkit.formats.tables.numbers import is_number
from arffkit.formats.tables.table import Body, ListedCells, Row, TableSource, refuse_width

_TOTAL = re.compile(r"(grand |sub)?totals?:?|(sum|summe|gesamt|average|mean|合計|合计):?", re.IGNORECASE)
_REMARK = re.compile(r"(#|%|//) |```|(source|notes?):", re.IGNORECASE)
#: Totals and notes are looked for in this many rows at the bottom.
FOOTER_ROWS = 20


@dataclass(frozen=True)
class Layout:
    origin: TableSource
    #: The header's cells, or None.
    header: list[str] | None
    #: How many rows come before the data.
    skipped: int
    width: int
    #: A row may stop early if only empty columns follow.
    least_width: int


def find_layout(rows: Sequence[Row], origin: TableSource, options: ReadOptions, like: Dataset | None) -> Layout:
    """The layout that the first rows show."""
    if not rows:
        raise DataError(f"{origin.source} is empty. Give a file with rows of data.")
    refuse_width(max(len(row.cells) for row in rows), origin.source)

    def headed(start: int) -> bool | None:
        if options.header is not None:
            return options.header
        expected = not origin.source.lower().removesuffix(".gz").endswith((".data", ".test"))
        return is_header([row.cells for row in rows[start:]], like, options.missing, expected)

    start = _count_titles(rows, most_cells=None)
    if start and not headed(start):  # a row of data may be nearly empty too
        start = _count_titles(rows, most_cells=1)
    if start:
        note(f"{origin.source}: skipping {counted(start, origin.unit)} above the table: {_quoted(rows[0])}.")
    first, verdict = rows[start], headed(start)
    if verdict is None:
        raise DataError(
            f"{origin.at(first.line)}: {_quoted(first)} could be column names or data. "
            f"Say which with {control('--header')} or {control('--no-header')}."
        )
    used = _used_width(first) if verdict else max(map(_used_width, rows[start:]))
    return Layout(
        origin, first.cells if verdict else None, start + verdict, len(first.cells), min(used, len(first.cells))
    )


def _quoted(row: Row) -> str:
    return listed((repr(cell[:40]) for cell in row.filled), 4)


def _used_width(row: Row) -> int:
    return max(index for index, cell in enumerate(row.cells, 1) if cell)


def _count_titles(rows: Sequence[Row], most_cells: int | None) -> int:
    """How many rows at the top are much emptier than the table, or are comments."""
    full = max(len(row.filled) for row in rows)
    width = sorted(len(row.cells) for row in rows)[len(rows) * 3 // 4]
    for index, row in enumerate(rows):
        filled, short = row.filled, len(row.cells) < width
        comment = len(row.cells) != width and row.cells[0].startswith(("#", "%", "|"))
        most = most_cells or (full if short else max(1, full // 2))
        sparse = len(filled) <= most and len(filled) < full and width > 1 and not is_number(filled[0])
        # Over two columns, a lone second cell is a header whose first name is blank.
        if not (comment or (sparse and (short or full > 2 or row.cells[0]))):
            return index
    return 0


def count_footers(last_rows: Sequence[list[str]], layout: Layout) -> int:
    """How many of the last rows are totals or notes. It warns of each."""
    count = 0
    for cells in reversed(last_rows[1:]):
        first, *rest = [cell for cell in cells if cell]
        total = _TOTAL.fullmatch(first) and rest and all(map(is_number, rest))
        # A row that is complete may be data, even if it starts with "mean".
        total = total and (len(rest) + 1 < layout.least_width or "total" in first.lower())
        recurs = sum(first in other for other in last_rows) > 1
        # Of two columns, one alone may be a text whose class is to be predicted.
        remark = _REMARK.match(first) and not rest and layout.least_width > min(2, len(cells))
        if recurs or not (total or remark):
            break
        warn(
            f"{layout.origin.source}: skipping the {'totals' if total else 'remark'} below the table, {first[:40]!r}. "
            f"If that {layout.origin.unit} is data, move it up."
        )
        count += 1
    return count


def body_of(rows: Iterable[Row], layout: Layout) -> Body:
    """The rows below the header, by column. Repeats of the header, as in files joined end to end, are skipped."""
    body = [row for row in rows if row.cells != layout.header or layout.width == 1]
    del body[len(body) - count_footers([row.cells for row in body[-FOOTER_ROWS:]], layout) :]
    cells = [row.cells if len(row.cells) == layout.width else _fitted(row, layout) for row in body]
    columns = list(zip(*cells, strict=True)) if cells else [()] * layout.width
    lines = [row.line for row in body]
    return Body([ListedCells(column) for column in columns], len(body), lines.__getitem__)


def _fitted(row: Row, layout: Layout) -> list[str]:
    cells, width = row.cells, layout.width
    if len(cells) < layout.least_width or any(cells[width:]):
        found, above = (len(cells), layout.least_width) if len(cells) < width else (_used_width(row), width)
        cure = "Write ? for each missing value" if found < above else 'Put a value that holds the delimiter in "quotes"'
        raise DataError(
            f"{layout.origin.at(row.line)}: found {counted(found, 'value')} ({_quoted(row)}), "
            f"but the {'header' if layout.header else 'first row'} has {above}. "
            f"{cure}, or delete the line if it is not data. "
            f"If the columns are split wrongly, use {control('--delimiter')}."
        )
    return cells[:width] + [""] * (width - len(cells))
