"""The data rows of a table, without the totals and remarks below them."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arffkit.controls import control
from arffkit.dataset.coding import looked_up
from arffkit.errors import DataError, counted, note, warn
from arffkit.formats.tables.layout import Layout
from arffkit.formats.tables.numbers import half_width, is_missing_word, is_number, parse_numbers
from arffkit.formats.tables.table import Body, Cells, ListedCells, Row

#: Totals and remarks are looked for in this many rows at the bottom.
FOOTER_ROWS = 20

_SUM = re.compile(r"((grand |sub)?totals?|sum|summe|gesamt|合計|合计):?", re.IGNORECASE)
_MEAN = re.compile(r"(average|mean):?", re.IGNORECASE)
_REMARK = re.compile(r"(#|%|//) |```|(source|notes?):", re.IGNORECASE)

#: Gives a column's cells, from its index and the number of rows to leave out at the bottom.
ColumnAbove = Callable[[int, int], Cells]


def count_footers(last_rows: Sequence[list[str]], column_above: ColumnAbove, layout: Layout) -> int:
    """How many of the last rows are totals or remarks. It warns of each."""
    count = 0
    while count < len(last_rows) - 1 and _may_be_footer(last_rows[-1 - count], last_rows, layout):
        count += 1
    # A row whose numbers are not totals is data, so it counts towards the totals in the rows below it.
    while count and not all(_is_footer(cells, column_above, count, layout) for cells in last_rows[-count:]):
        if not _is_remark(last_rows[-count], layout):
            say = note if all(last_rows[-count]) else warn  # with gaps, it is more like totals that are out of date
            say(
                f"{layout.origin.source}: keeping the {layout.origin.unit} {_first(last_rows[-count])!r} near the end "
                "as data, since its numbers do not sum up the rows above. If it is not data, delete it."
            )
        count -= 1
    for cells in last_rows[len(last_rows) - count :]:
        warn(
            f"{layout.origin.source}: skipping the {'remark' if _is_remark(cells, layout) else 'totals'} below the "
            f"table, {_first(cells)[:40]!r}. If that {layout.origin.unit} is data, move it up."
        )
    return count


def _first(cells: list[str]) -> str:
    return next(filter(None, cells))


def _may_be_footer(cells: list[str], last_rows: Sequence[list[str]], layout: Layout) -> bool:
    first, *rest = filter(None, cells)
    if first in layout.training_labels or sum(first in other for other in last_rows) > 1:
        return False
    known = [cell for cell in rest if not is_missing_word(cell)]
    is_summary = (_SUM.fullmatch(first) or _MEAN.fullmatch(first)) and known and all(map(is_number, known))
    return bool(is_summary) or _is_remark(cells, layout)


def _is_remark(cells: list[str], layout: Layout) -> bool:
    """In a table of two columns, a lone text is no remark: it may be a document whose class is to be predicted."""
    first, *rest = filter(None, cells)
    return bool(_REMARK.match(first)) and not rest and layout.least_width > min(2, len(cells))


def _is_footer(cells: list[str], column_above: ColumnAbove, count: int, layout: Layout) -> bool:
    """Whether the row is a remark, or sums up the table that is left without its last `count` rows."""
    if _is_remark(cells, layout):
        return True
    label = _first(cells)
    figures = {index: cell for index, cell in enumerate(cells[: layout.width]) if is_number(cell)}
    above = column_above(cells.index(label), count).texts()
    if label in above.distinct or len(above.codes) < 2 or not re.search("[1-9]", half_width("".join(figures.values()))):
        return False  # a label that recurs is data, and one row or a total of zero proves nothing
    if _MEAN.fullmatch(label) and len(figures) + 1 >= layout.least_width and not any(map(_decimals, figures.values())):
        return False  # a full row of whole numbers is too easily close to the means by chance
    columns = [(cell, column_above(index, count)) for index, cell in figures.items()]
    return any(_are_summaries(label, [_figure(*pair, mark) for pair in columns]) for mark in ".,")


class _Figure(NamedTuple):
    """How a number in a footer compares with the column above it."""

    is_sum: bool
    is_mean: bool
    has_decimals: bool


def _are_summaries(label: str, figures: list[_Figure]) -> bool:
    """Beside its sums, a row of totals may have the mean of a column of rates."""
    if _MEAN.fullmatch(label):
        return all(figure.is_mean for figure in figures)
    fits = (figure.is_sum or (figure.is_mean and figure.has_decimals) for figure in figures)
    return all(fits) and any(figure.is_sum for figure in figures)


def _decimals(cell: str, marks: str = ".,") -> int:
    found = re.search(rf"[{marks}](\d+)", half_width(cell))
    return len(found[1]) if found else 0


@np.errstate(all="ignore")
def _figure(cell: str, column: Cells, mark: str) -> _Figure:
    """Compare the cell with the column, allowing for rounding. The sum of a column of text is its count."""
    (value,), numbers = parse_numbers([cell], mark) or [math.nan], _numbers(column, mark)
    if not len(numbers):
        texts = column.texts()
        return _Figure(value == texts.counts()[list(map(bool, texts.distinct))].sum(), False, False)
    decimals, total = _decimals(cell, mark), numbers.sum()
    rounding = 0.5 * 10.0**-decimals
    # A spreadsheet adds exact values but may save rounded ones, whose errors grow with the root of their number.
    drift = min(2 * rounding * math.sqrt(len(numbers)), 0.005 * abs(total)) if (numbers % 1).any() else 0
    is_sum = math.isclose(value, total, abs_tol=max(rounding if decimals else 0, drift))
    return _Figure(is_sum, math.isclose(value, numbers.mean(), abs_tol=1.001 * rounding), decimals > 0)


def _numbers(column: Cells, mark: str) -> NDArray[np.float64]:
    """The column's numbers. Other cells are passed over, as a spreadsheet's SUM does."""
    values = column.plain_numbers(mark, ())
    if values is None:
        texts = column.texts()
        values = looked_up([(parse_numbers([text], mark) or [math.nan])[0] for text in texts.distinct], texts.codes)
    return values[~np.isnan(values)]


def body_of(rows: Iterable[Row], layout: Layout) -> Body:
    """The rows below the header, by column. Repeats of the header, as in files joined end to end, are skipped."""
    body = [row for row in rows if row.cells != layout.header or layout.width == 1]

    def column_above(index: int, count: int) -> Cells:
        return ListedCells([row.cells[index] if index < len(row.cells) else "" for row in body[:-count]])

    del body[len(body) - count_footers([row.cells for row in body[-FOOTER_ROWS:]], column_above, layout) :]
    cells = [row.cells if len(row.cells) == layout.width else fitted_cells(row, layout) for row in body]
    columns = list(zip(*cells, strict=True)) if cells else [()] * layout.width
    lines = [row.line for row in body]
    return Body([ListedCells(column) for column in columns], len(body), lines.__getitem__)


def fitted_cells(row: Row, layout: Layout) -> list[str]:
    """The row with a cell for each column. It may only lack or add empty cells at its end."""
    cells, width = row.cells, layout.width
    if len(cells) < layout.least_width or any(cells[width:]):
        found, above = (len(cells), layout.least_width) if len(cells) < width else (row.used_width, width)
        cure = "Write ? for each missing value" if found < above else 'Put a value that holds the delimiter in "quotes"'
        raise DataError(
            f"{layout.origin.at(row.line)}: found {counted(found, 'value')} ({row.quoted}), "
            f"but the {'header' if layout.header else 'first row'} has {above}. "
            f"{cure}, or delete the line if it is not data. "
            f"If the columns are split wrongly, use {control('--delimiter')}."
        )
    return cells[:width] + [""] * (width - len(cells))
