"""Long tables, a page at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from arffkit.dataset.columns import Column, columns_of
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.labels import texts_of

ROWS_PER_PAGE = 50
_MOST_COLUMNS = 60
_MOST_LETTERS = 200


class Page(NamedTuple):
    """`number` counts from 1, and `span` holds the indices of its items among `total`."""

    number: int
    last: int
    span: range
    total: int

    @property
    def items(self) -> slice:
        return slice(self.span.start, self.span.stop)


def clamped_number(text: str, least: int, most: int) -> int:
    """A number from the query string, kept within bounds. Any other text gives the least."""
    return max(least, min(int(text[:18]) if text.isdecimal() else least, most))


def page_of(total: int, wanted: str, size: int = ROWS_PER_PAGE) -> Page:
    last = max(1, -(-total // size))
    number = clamped_number(wanted, 1, last)
    return Page(number, last, range(total)[(number - 1) * size : number * size], total)


class Cells(NamedTuple):
    headings: list[str]
    rows: list[tuple[str, ...]]
    #: The number of attributes that there is no room for.
    left_out: int


def cells_of(data: Dataset, shown: Sequence[int] | None = None) -> Cells:
    """A few rows as text. Unless told which are `shown`, wide data shows its first attributes and its class."""
    if shown is None:
        shown = [index for index in range(len(data.attributes)) if index < _MOST_COLUMNS or index == data.class_index]
    rows = list(zip(*map(_texts, columns_of(data, shown)), strict=True))
    return Cells([data.attributes[index].name for index in shown], rows, len(data.attributes) - len(shown))


def _texts(column: Column) -> list[str]:
    if column.attribute.kind == "relational":
        return ["(bag)"] * len(column.values)
    distinct, codes = texts_of(column)
    texts = ("?" if code < 0 else distinct[code] for code in codes)
    return [text if len(text) <= _MOST_LETTERS else f"{text[:_MOST_LETTERS]}…" for text in texts]
