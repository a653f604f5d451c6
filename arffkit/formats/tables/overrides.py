"""The types that the user asks for with --nominal, --string and --date."""

from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from arffkit.dataset.attribute import Attribute
from arffkit.dataset.columns import Column, columns_of, with_columns
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.labels import label_number, retyped, texts_of
from arffkit.dataset.selection import find_attribute
from arffkit.errors import OptionError
from arffkit.formats.options import ReadOptions


class Wish(NamedTuple):
    kind: Literal["nominal", "string", "date"]
    #: A date's pattern in Java's notation, from NAME=PATTERN.
    pattern: str | None = None


def wishes(names: list[str], options: ReadOptions, title: str, like: Dataset | None) -> dict[str, Wish]:
    """What is asked for each column. For a test set, numbers count the training columns, which it may lack."""
    known = names if like is None else list(dict.fromkeys([*like.names, *names]))
    asked = [(word, Wish("nominal")) for word in options.nominal] + [(word, Wish("string")) for word in options.string]
    for word in options.date:
        name, _, pattern = (word, "", "") if word in known else str(word).partition("=")
        asked.append((name, Wish("date", pattern or None)))
    attributes = [Attribute(name) for name in known] if asked else []
    found: dict[str, Wish] = {}
    for word, wish in asked:
        name = known[find_attribute(attributes, word, title)]
        if found.setdefault(name, wish).kind != wish.kind:
            raise OptionError(f"{name!r} is given to both --{found[name].kind} and --{wish.kind}. Keep one.")
    return found


def overridden(data: Dataset, options: ReadOptions, like: Dataset | None) -> Dataset:
    """Apply the options to data that came with types of its own: ARFF, Parquet, libsvm or a DataFrame."""
    asked = wishes(data.names, options, data.title, like)
    indices = [index for index, name in enumerate(data.names) if options.missing or name in asked]
    changed = {}
    for index, original in zip(indices, columns_of(data, indices), strict=True):
        column = _without(original, options.missing) if options.missing else original
        wish = asked.get(column.attribute.name)
        if wish and wish.kind != column.attribute.kind:
            column = _as_date(column, wish, data.title) if wish.kind == "date" else retyped(column, wish.kind)
        if column is not original:
            changed[index] = column
    return with_columns(data, changed)


def missing_numbers(missing: tuple[str, ...]) -> list[float]:
    """--missing -999 also means -999.0."""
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


def _as_date(column: Column, wish: Wish, title: str) -> Column:
    from arffkit.formats.tables.inference import TextColumn

    texts = texts_of(retyped(column, "string"))
    return TextColumn(column.attribute.name, texts, title, lambda row: f"{title}, row {row + 1}").as_date(wish.pattern)
