"""The types that the user asks for with --nominal, --numeric, --string and --date."""

from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from arffkit.controls import control
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.columns import Column, columns_of, with_columns
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.labels import label_number, retyped, texts_of
from arffkit.dataset.selection import find_attribute
from arffkit.errors import OptionError
from arffkit.formats.options import ReadOptions
from arffkit.formats.tables.inference import TextColumn


class TypeRequest(NamedTuple):
    kind: Literal["nominal", "numeric", "string", "date"]
    #: A date's pattern in Java's notation, from NAME=PATTERN.
    pattern: str | None = None

    def parsed(self, cells: TextColumn) -> Column:
        """The cells as the dates or the numbers that are asked for."""
        return cells.as_date(self.pattern) if self.kind == "date" else cells.as_numeric(control("--numeric"))


def requested_types(names: list[str], options: ReadOptions, title: str, like: Dataset | None) -> dict[str, TypeRequest]:
    """What is asked for each column. For a test set, numbers count the training columns, which it may lack."""
    known = names if like is None else list(dict.fromkeys([*like.names, *names]))
    asked = [(word, TypeRequest("nominal")) for word in options.nominal]
    asked += [(word, TypeRequest("numeric")) for word in options.numeric]
    asked += [(word, TypeRequest("string")) for word in options.string]
    for word in options.date:
        name, _, pattern = (word, "", "") if word in known else str(word).partition("=")
        asked.append((name, TypeRequest("date", pattern or None)))
    attributes = [Attribute(name) for name in known] if asked else []
    found: dict[str, TypeRequest] = {}
    for word, request in asked:
        name = known[find_attribute(attributes, word, title)]
        if found.setdefault(name, request).kind != request.kind:
            both = (control(f"--{kind}") for kind in (found[name].kind, request.kind))
            raise OptionError(f"{name!r} is given to both {' and '.join(both)}. Keep one.")
    return found


def overridden(data: Dataset, options: ReadOptions, like: Dataset | None) -> Dataset:
    """Apply the options to data that came with types of its own: ARFF, Parquet, libsvm or a DataFrame."""
    asked = requested_types(data.names, options, data.title, like)
    indices = [index for index, name in enumerate(data.names) if options.missing or name in asked]
    changed = {}
    for index, original in zip(indices, columns_of(data, indices), strict=True):
        column = _without(original, options.missing) if options.missing else original
        request = asked.get(column.attribute.name)
        if request and request.kind != column.attribute.kind:
            column = _as_requested(column, request, data.title)
        if column is not original:
            changed[index] = column
    return with_columns(data, changed)


def missing_numbers(missing: tuple[str, ...]) -> list[float]:
    """The numbers among the texts that mean missing, so that -999 also matches -999.0."""
    return [number for text in missing if (number := label_number(text)) is not None]


def _without(column: Column, missing: tuple[str, ...]) -> Column:
    attribute = column.attribute
    if attribute.kind == "numeric":
        gone = np.isin(column.values, missing_numbers(missing))
        return column._replace(values=np.where(gone, np.nan, column.values)) if gone.any() else column
    if attribute.kind == "nominal" or attribute.kind == "string":
        texts = texts_of(column)
        if not set(missing).isdisjoint(texts.distinct):
            kept = texts.renamed([None if text in missing else text for text in texts.distinct])
            column = kept.column(attribute.name, attribute.kind)
            return column._replace(attribute=replace(column.attribute, weight=attribute.weight))
    return column


def _as_requested(column: Column, request: TypeRequest, title: str) -> Column:
    if request.kind == "nominal" or request.kind == "string":
        return retyped(column, request.kind)
    texts = texts_of(retyped(column, "string"))
    cells = TextColumn(column.attribute.name, texts, title, lambda row: f"{title}, row {row + 1}")
    return request.parsed(cells)
