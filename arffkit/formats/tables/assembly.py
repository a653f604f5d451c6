"""From a table's cells to a Dataset: naming the columns and giving each its type."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from arffkit.controls import control
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.columns import Column, codes_of, dataset_of, looked_up
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.labels import label_number, likely_class
from arffkit.dataset.wine import uci_names
from arffkit.errors import DataError, counted, listed, note
from arffkit.formats.options import ReadOptions
from arffkit.formats.tables.conventions import TableConventions, conventions_of, with_conventions
from arffkit.formats.tables.inference import TextColumn
from arffkit.formats.tables.layout import Layout
from arffkit.formats.tables.numbers import ALWAYS_MISSING, decimal_marks
from arffkit.formats.tables.overrides import TypeRequest, missing_numbers, requested_types
from arffkit.formats.tables.table import Body, Cells, Row
from arffkit.runtime.threads import map_threads

_ROWS_WORTH_THREADS = 20_000


def relation_of(source: str) -> str:
    return Path(Path(source).name.removesuffix(".gz")).stem


def marks_in(rows: Sequence[Row]) -> set[str]:
    """The decimal marks that these rows show."""
    return decimal_marks(zip_longest(*(row.cells for row in rows), fillvalue=""))


@dataclass(frozen=True)
class Assembly:
    body: Body
    layout: Layout
    options: ReadOptions
    like: Dataset | None
    #: The decimal marks that the file shows.
    marks: set[str]
    #: Undoes what the format's writer does to text.
    unescape: Callable[[str], str] = str
    delimiter: str | None = None

    @property
    def source(self) -> str:
        return self.layout.origin.source

    @property
    def mark(self) -> str | None:
        return self.options.mark or (next(iter(self.marks)) if len(self.marks) == 1 else None)

    @property
    def ambiguous_marks(self) -> str:
        """The marks that may group thousands. Countries that use semicolons as delimiters group with a point."""
        return ",." if self.delimiter == ";" else ","

    @cached_property
    def date_orders(self) -> dict[str, str]:
        return dict((conventions_of(self.like) or TableConventions()).date_orders)

    def dataset(self) -> Dataset:
        named = self._named_columns()
        asked = requested_types(list(named), self.options, self.source, self.like)
        trained = {attribute.name: attribute for attribute in self.like.attributes} if self.like is not None else {}

        def quick(name: str) -> Column | None:
            may_be_numeric = name not in asked and trained.get(name, Attribute(name)).kind == "numeric"
            values = self._plain_numbers(named[name]) if may_be_numeric else None
            return None if values is None else Column(Attribute(name), values)

        many = self.body.rows >= _ROWS_WORTH_THREADS
        found = map_threads(quick, list(named), "Reading") if many else map(quick, named)
        columns = (
            self._without_missing_numbers(column or self._typed(name, named[name], asked.get(name), trained.get(name)))
            for name, column in zip(named, found, strict=True)
        )
        data = dataset_of(relation_of(self.source), columns, (self.body.rows, len(named)), self.source)
        conventions = TableConventions(self.delimiter, self.mark, self.date_orders)
        return with_conventions(replace(data, headerless=self.layout.header is None), conventions)

    def _plain_numbers(self, cells: Cells) -> NDArray[np.float64] | None:
        if self.mark is None and "." in self.ambiguous_marks and cells.plain_numbers(",", self.options.missing) is None:
            return None  # a point may group thousands here, which TextColumn checks
        return cells.plain_numbers(self.mark or ".", self.options.missing)

    def _place(self, row: int) -> str:
        return self.layout.origin.at(self.body.line_of(row))

    def _typed(self, name: str, cells: Cells, request: TypeRequest | None, trained: Attribute | None) -> Column:
        missing = {*ALWAYS_MISSING, *self.options.missing}
        if trained and "?" in trained.labels and "?" not in self.options.missing:
            missing.remove("?")
        texts = cells.texts()
        texts = texts.renamed([None if text in missing else self.unescape(text) for text in texts.distinct])
        column = TextColumn(name, texts, self.source, self._place, self.mark, self.ambiguous_marks, self.date_orders)
        if trained:
            return column.guided(trained, request.pattern if request else None)
        if request:
            return (
                column.as_date(request.pattern)
                if request.kind == "date"
                else _in_order(texts.column(name, request.kind))
            )
        return texts.column(name, "string") if self.like is not None else column.inferred()

    def _without_missing_numbers(self, column: Column) -> Column:
        numbers = missing_numbers(self.options.missing)
        if numbers and column.attribute.kind == "numeric":
            return column._replace(values=np.where(np.isin(column.values, numbers), math.nan, column.values))
        return column

    def _named_columns(self) -> dict[str, Cells]:
        if self.layout.header is None:
            columns = self._without_margins(list(self.body.columns))
            return dict(zip(self._default_names(columns), columns, strict=True))
        pairs = [
            (self.unescape(name), cells) for name, cells in zip(self.layout.header, self.body.columns, strict=True)
        ]
        pairs = [(name, cells) for name, cells in pairs if name or not cells.is_empty()]
        if not pairs[0][0] and _numbers_rows(pairs[0][1]):
            note(f"{self.source}: leaving out the unnamed first column, which numbers the rows. Name it to keep it.")
            del pairs[0]
        if self.like is None and any(name for name, _ in pairs) and not pairs[-1][0]:
            self._refuse_strays(pairs[-1][1])
        names = [name or f"att{number}" for number, (name, _) in enumerate(pairs, 1)]
        if repeated := [repr(name) for name, count in Counter(names).items() if count > 1]:
            raise DataError(
                f"{self.source}: more than one column is named {listed(repeated)}. "
                f"Give each a name of its own, or use {control('--no-header')} if the first row is data."
            )
        declared = {name.strip(): name for name in self.like.names} if self.like is not None else {}
        return {declared.get(name, name): cells for name, (_, cells) in zip(names, pairs, strict=True)}

    def _refuse_strays(self, cells: Cells) -> None:
        """Refuse a mostly empty last column with no name. It holds stray remarks, and would become the class."""
        texts = cells.texts()
        rows = np.flatnonzero(np.array([bool(text) for text in texts.distinct])[texts.codes])
        if 2 * len(rows) <= self.body.rows:
            raise DataError(
                f"{self._place(int(rows[0]))}: {texts.distinct[texts.codes[rows[0]]][:60]!r} is beside the table, in a "
                "column that has no name and is mostly empty. Delete what that column holds, or name it and "
                f"choose the class with {control('--class')}."
            )

    def _without_margins(self, columns: list[Cells]) -> list[Cells]:
        """Drop the empty columns at the sides, unless the training set shows that they belong."""
        least = len(self.like.attributes) if self.like is not None else 1
        for side in (-1, 0):
            while len(columns) > least and columns[side].is_empty():
                del columns[side]
        return columns

    def _default_names(self, columns: list[Cells]) -> list[str]:
        like, width = self.like, len(columns)
        if like is None:
            return [f"att{number}" for number in range(1, width + 1)]
        if width == len(like.attributes):
            return uci_names(like, columns[0].texts().distinct) or like.names
        if width == len(like.attributes) - 1 and (index := likely_class(like)) is not None:
            return like.names[:index] + like.names[index + 1 :]
        raise DataError(
            f"{self.source} has no header and {counted(width, 'column')}, but {like.title} has "
            f"{len(like.attributes)}. Give it the same columns, or a header that names them."
        )


def _numbers_rows(cells: Cells) -> bool:
    """Whether this is the index that pandas and R write. As an input it would give away the class of sorted rows."""
    texts = cells.texts()
    plain = all(text.isascii() and text.isdigit() and text == (text.lstrip("0") or "0") for text in texts.distinct)
    return plain and len(texts.distinct) == len(texts.codes)


def _in_order(column: Column) -> Column:
    """Labels that are all numbers go in rising order, as they do when a numeric attribute is made nominal."""
    labels = column.attribute.labels
    numbers = [label_number(label) for label in labels]
    if not labels or None in numbers:
        return column
    order = np.argsort(np.array(numbers), kind="stable")
    attribute = replace(column.attribute, labels=tuple(labels[index] for index in order))
    return Column(attribute, looked_up(np.argsort(order), codes_of(column.values)))
