"""From a table's cells to a Dataset: naming the columns and giving each its type."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arffkit.controls import control
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.coding import codes_of, looked_up
from arffkit.dataset.columns import Column, dataset_of
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.labels import Texts, label_number, likely_class
from arffkit.dataset.wine import uci_names
from arffkit.errors import DataError, counted, listed, note, warn
from arffkit.formats.options import ReadOptions
from arffkit.formats.tables import orange
from arffkit.formats.tables.conventions import TableConventions, date_orders_of, numbered_labels, with_conventions
from arffkit.formats.tables.dates import arff_pattern
from arffkit.formats.tables.header import expected_columns
from arffkit.formats.tables.inference import TextColumn
from arffkit.formats.tables.layout import Layout
from arffkit.formats.tables.numbers import ALWAYS_MISSING, decimal_marks
from arffkit.formats.tables.orange import Declaration
from arffkit.formats.tables.overrides import TypeRequest, missing_numbers, requested_types
from arffkit.formats.tables.table import Body, Cells, Row
from arffkit.runtime.threads import map_threads

_ROWS_WORTH_THREADS = 20_000


def relation_of(source: str) -> str:
    return Path(Path(source).name.removesuffix(".gz")).stem


def marks_in(rows: Sequence[Row]) -> set[str]:
    """The decimal marks that these rows show."""
    return decimal_marks(zip_longest(*(row.cells for row in rows), fillvalue=""))


class NamedCells(NamedTuple):
    name: str
    cells: Cells
    declared: Declaration = Declaration()


@dataclass(frozen=True)
class Assembly:
    """Builds the Dataset of one table."""

    body: Body
    layout: Layout
    options: ReadOptions
    like: Dataset | None
    #: The decimal marks that the file shows.
    marks: set[str]
    #: Undoes what the format's writer does to text, which then starts with an apostrophe.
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
        return {} if self.like is None else date_orders_of(self.like)

    @cached_property
    def missing(self) -> tuple[str, ...]:
        """The texts that mean missing, besides those that always do."""
        return (*self.options.missing, *([orange.MISSING] if self.layout.declarations else []))

    def dataset(self) -> Dataset:
        named = self._named_columns()
        asked = requested_types([column.name for column in named], self.options, self.source, self.like)
        named = self._without_meta_columns(named, asked)
        columns, shape = self._typed_columns(named, asked), (self.body.rows, len(named))
        data = dataset_of(relation_of(self.source), columns, shape, self.source, self.body.room)
        if self.layout.declarations:
            data = orange.with_roles(data, {column.name: column.declared for column in named})
        training_labels = {} if self.like is None else numbered_labels(self.like)
        conventions = TableConventions(self.delimiter, self.mark, self.date_orders, training_labels)
        return with_conventions(replace(data, headerless=self.layout.header is None), conventions)

    def _without_meta_columns(self, named: list[NamedCells], asked: Collection[str]) -> list[NamedCells]:
        """Leave out what Orange's header says is no input. A test set keeps it, for its file of predictions."""
        unused = [item.name for item in named if item.declared.role in ("meta", "ignore") and item.name not in asked]
        if self.like is not None or len(unused) in (0, len(named)):
            return named
        warn(
            f"{self.source}: leaving out {listed(map(repr, unused))}, which the header does not make an input or the "
            f"class. To keep a column, use {control('--string', (unused[0],))} or {control('--nominal', (unused[0],))}."
        )
        return [item for item in named if item.name not in unused]

    def _typed_columns(self, named: list[NamedCells], asked: dict[str, TypeRequest]) -> Iterator[Column]:
        trained = {attribute.name: attribute for attribute in self.like.attributes} if self.like is not None else {}

        def read(item: NamedCells) -> Column | Texts:
            """The work that compiled code does on any thread: the finished column by a short cut, or else its texts."""
            kind = trained[item.name].kind if item.name in trained else item.declared.kind
            if item.name in asked or kind not in (None, "numeric"):
                return item.cells.texts()
            values, is_extra = self._plain_numbers(item.cells), self.like is not None and item.name not in trained
            if values is not None and not (is_extra and np.isnan(values).any()):  # An extra column keeps its NA.
                return Column(Attribute(item.name), values)
            if not (kind or self.like is not None or self.missing) and (values := item.cells.plain_dates()) is not None:
                return Column(Attribute(item.name, "date", date_format=arff_pattern((), values)), values)
            return item.cells.texts()

        many = self.body.rows >= _ROWS_WORTH_THREADS
        for item, found in zip(named, map_threads(read, named, "Reading") if many else map(read, named), strict=True):
            if isinstance(found, Texts):
                found = self._typed(item, found, asked.get(item.name), trained.get(item.name))
            yield self._without_missing_numbers(found)

    def _plain_numbers(self, cells: Cells) -> NDArray[np.float64] | None:
        if self.mark is None and "." in self.ambiguous_marks and cells.plain_numbers(",", self.missing) is None:
            return None  # a point may group thousands here, which TextColumn checks
        return cells.plain_numbers(self.mark or ".", self.missing)

    def _place(self, row: int) -> str:
        return self.layout.origin.at(self.body.line_of(row))

    def _typed(self, item: NamedCells, texts: Texts, request: TypeRequest | None, trained: Attribute | None) -> Column:
        name, _, declared = item
        missing = {*ALWAYS_MISSING, *self.missing}
        if trained and "?" in trained.labels and "?" not in self.options.missing:
            missing.remove("?")
        longest = max(map(len, missing))
        gaps = [text for text in texts.distinct if len(text) <= longest and text in missing]
        escaped = [text for text in texts.distinct if text[:1] == "'"]
        texts = texts.edited({text: self.unescape(text) for text in escaped} | dict.fromkeys(gaps))
        column = TextColumn(name, texts, self.source, self._place, self.mark, self.ambiguous_marks, self.date_orders)
        if trained:
            return column.guided(trained, request.pattern if request else None)
        if request and (request.kind == "nominal" or request.kind == "string"):
            return _in_order(texts.column(name, request.kind))
        if request:
            return request.parsed(column)
        is_extra = self.like is not None and declared.role != "weight"
        return column.carried() if is_extra else _as_declared(column, declared)

    def _without_missing_numbers(self, column: Column) -> Column:
        numbers = missing_numbers(self.options.missing)
        if numbers and column.attribute.kind == "numeric":
            return column._replace(values=np.where(np.isin(column.values, numbers), math.nan, column.values))
        return column

    def _named_columns(self) -> list[NamedCells]:
        if self.layout.header is None:
            columns = self._without_margins(list(self.body.columns))
            return list(map(NamedCells, self._default_names(columns), columns))
        declarations = self.layout.declarations or [Declaration()] * self.layout.width
        named = list(map(NamedCells, map(self.unescape, self.layout.header), self.body.columns, declarations))
        named = [item for item in named if item.name or not item.cells.is_empty()]
        if self.like is None and not named[0].name and is_row_index(named[0].cells.texts(), self.source):
            del named[0]
        if self.like is None and any(item.name for item in named) and not named[-1].name:
            self._refuse_strays(named[-1].cells)
        names = distinct_names([item.name for item in named], self.source)
        padded = {name.strip(): name for name in self.like.names} if self.like is not None else {}
        return [item._replace(name=padded.get(name, name)) for name, item in zip(names, named, strict=True)]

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
        least = len(self.like.file_columns or self.like.attributes) if self.like is not None else 1
        for side in (-1, 0):
            while len(columns) > least and columns[side].is_empty():
                del columns[side]
        return columns

    def _default_names(self, columns: list[Cells]) -> list[str]:
        like, width = self.like, len(columns)
        if like is None:
            return [f"att{number}" for number in range(1, width + 1)]
        names = expected_columns(like, width)
        if width == len(names):
            in_uci_order = uci_names(like, columns[0].texts().distinct)
            return in_uci_order if in_uci_order and len(in_uci_order) == width else names
        if like.class_index is None and like.file_columns:
            raise DataError(
                f"{self.source} has no header and {counted(width, 'column')}. Give it the training file's "
                f"{len(names)}, or only the inputs ({listed(like.names)}), or a header that names them."
            )
        if width == len(names) - 1 and (index := likely_class(like)) is not None:
            return [name for name in names if name != like.attributes[index].name]
        raise DataError(
            f"{self.source} has no header and {counted(width, 'column')}, but {like.title} has "
            f"{len(names)}. Give it the same columns, or a header that names them."
        )


def is_row_index(texts: Texts, source: str) -> bool:
    """Whether an unnamed first column numbers the rows, as the index of pandas and R does. If so, it says so.

    As an input it would give away the class of sorted rows. Its numbers may repeat where two frames were joined.
    """
    plain = all(text.isascii() and text.isdigit() and text == (text.lstrip("0") or "0") for text in texts.distinct)
    if not plain or 2 * len(texts.distinct) < len(texts.codes):
        return False
    note(f"{source}: leaving out the unnamed first column, which numbers the rows. Name it to keep it.")
    return True


def distinct_names(given: Sequence[str], source: str) -> list[str]:
    """A name for each column. A blank one becomes att and its number, and a second `name` becomes `name_2`."""
    names = [name or f"att{number}" for number, name in enumerate(given, 1)]
    taken, renamed = set(names), []
    counts: Counter[str] = Counter()
    for index, name in enumerate(names):
        counts[name] += 1
        if counts[name] > 1:
            while f"{name}_{counts[name]}" in taken:
                counts[name] += 1
            names[index] = f"{name}_{counts[name]}"
            renamed.append(f"another {name!r} as {names[index]!r}")
    if renamed:
        note(f"{source}: each column needs a name of its own, so reading {listed(renamed)}.")
    return names


def _as_declared(column: TextColumn, declared: Declaration) -> Column:
    """The column with the type that Orange's header gives it. Without one, its cells decide."""
    if declared.kind == "string":
        return column.texts.column(column.name, "string")
    if declared.labels:
        return column.texts.starting_with(declared.labels).column(column.name, "nominal")
    if declared.kind == "nominal":
        return _in_order(column.texts.column(column.name, "nominal"))
    return column.as_numeric() if declared.kind == "numeric" else column.inferred()


def _in_order(column: Column) -> Column:
    """Labels that are all numbers go in rising order, as they do when a numeric attribute is made nominal."""
    labels = column.attribute.labels
    numbers = [label_number(label) for label in labels]
    if not labels or None in numbers:
        return column
    order = np.argsort(np.array(numbers), kind="stable")
    attribute = replace(column.attribute, labels=tuple(labels[index] for index in order))
    return Column(attribute, looked_up(np.argsort(order), codes_of(column.values)))
