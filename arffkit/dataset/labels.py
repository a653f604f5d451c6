"""Any column as text, and text as labels or strings."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arffkit.controls import control
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.coding import codes_of, datetimes, looked_up
from arffkit.dataset.columns import Column, columns_of, known_places, with_columns
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.selection import default_class
from arffkit.errors import DataError, OptionError, listed, note

MOST_NUMBERED_CLASSES = 30
_DAY = 86_400_000


class Texts(NamedTuple):
    """A column as its different texts and each row's index into them, which is -1 where the value is missing."""

    distinct: Sequence[str]
    codes: NDArray[np.integer]

    def counts(self) -> NDArray[np.intp]:
        return np.bincount(self.codes + 1, minlength=len(self.distinct) + 1)[1:]

    def renamed(self, names: Sequence[str | None]) -> "Texts":
        """The column with each text replaced by its new name. Equal names merge, and None makes a value missing."""
        kept = [name for name in dict.fromkeys(names) if name is not None]
        if len(kept) == len(names):
            return Texts(kept, self.codes)
        places: dict[str, int] = {}
        moves = [-1 if name is None else places.setdefault(name, len(places)) for name in names]
        return Texts(list(places), np.array([*moves, -1]).take(self.codes))

    def edited(self, changes: Mapping[str, str | None]) -> "Texts":
        """Like `renamed`, for just these texts. With none, it costs nothing."""
        return self.renamed([changes.get(text, text) for text in self.distinct]) if changes else self

    def starting_with(self, labels: Sequence[str]) -> "Texts":
        """The same column, with these texts first among its different ones, even if no row has them."""
        joined = Texts([*labels, *self.distinct], np.where(self.codes < 0, -1, self.codes + len(labels)))
        return joined.renamed(joined.distinct)

    def column(self, name: str, kind: Literal["nominal", "string"]) -> Column:
        values = self.codes.astype(np.float64)
        values[self.codes < 0] = np.nan
        if kind == "string":
            return Column(Attribute(name, kind), values, list(self.distinct))
        return Column(Attribute(name, kind, tuple(self.distinct)), values)


def number_text(number: float) -> str:
    """The shortest text that reads back as the number: 1 for 1.0."""
    if math.isinf(number):
        return "Infinity" if number > 0 else "-Infinity"
    return repr(float(number)).removesuffix(".0")


def label_number(label: str) -> float | None:
    """The number that a label spells, if any."""
    return float(label) if re.fullmatch(r"[-+]?((\d+\.?\d*|\.\d+)([eE][-+]?\d+)?|Infinity)", label, re.ASCII) else None


def label_key(label: str) -> str:
    """What is left of a label without its case, its spacing and a final full stop."""
    bare = "".join(unicodedata.normalize("NFC", label).casefold().split())
    return bare.removesuffix(".") or bare


def date_unit(milliseconds: NDArray[np.float64]) -> Literal["D", "s", "ms"]:
    """The coarsest of NumPy's units that holds all these dates."""
    known = milliseconds[known_places(milliseconds)]

    def are_multiples(unit: int) -> bool:
        return np.array_equal(np.rint(known / unit) * unit, known)  # far quicker than the remainder of floats

    return "ms" if not are_multiples(1000) else "D" if are_multiples(_DAY) else "s"


def date_texts(milliseconds: NDArray[np.float64]) -> list[str]:
    """ISO 8601 in UTC, no finer than the dates need."""
    return np.datetime_as_string(datetimes(milliseconds), date_unit(milliseconds)).tolist()


def texts_of(column: Column) -> Texts:
    """Labels in their declared order, strings in order of first appearance, numbers and dates in rising order."""
    attribute, values = column.attribute, column.values
    if attribute.kind == "relational":
        raise DataError(f"{attribute.name!r} is relational, and its bags are not text. Keep it in an ARFF file.")
    if attribute.is_nominal:
        return Texts(attribute.labels, codes_of(values))
    known = ~np.isnan(values)
    distinct, first, inverse = np.unique(values[known] + 0.0, return_index=True, return_inverse=True)
    codes = np.full(len(values), -1)
    if attribute.is_number:
        codes[known] = inverse
        return Texts(date_texts(distinct) if attribute.kind == "date" else list(map(number_text, distinct)), codes)
    order = np.argsort(first)
    codes[known] = np.argsort(order)[inverse]
    strings = [(column.objects or ())[int(index)] for index in distinct[order]]
    return Texts(strings, codes).renamed(strings)


def retyped(column: Column, kind: Literal["nominal", "string"]) -> Column:
    if column.attribute.kind == kind:
        return column
    result = texts_of(column).column(column.attribute.name, kind)
    return result._replace(attribute=replace(result.attribute, weight=column.attribute.weight))


def as_numbers(texts: Texts) -> NDArray[np.float64] | None:
    """The numbers that the texts spell, or None if one that occurs spells none."""
    counts = texts.counts()
    numbers = [label_number(text) if count else 0.0 for text, count in zip(texts.distinct, counts, strict=True)]
    return None if None in numbers else looked_up(np.array(numbers), texts.codes)


def strings_as_labels(data: Dataset) -> Dataset:
    """Every string attribute made nominal, with its labels in order of first appearance, as Weka reads a CSV."""
    strings = [index for index in data.objects if data.attributes[index].kind == "string"]
    columns = (retyped(column, "nominal") for column in columns_of(data, strings))
    return with_columns(data, dict(zip(strings, columns, strict=True))) if strings else data


def likely_class(data: Dataset) -> int | None:
    """The chosen class or the default one, or None where the user would have to choose."""
    if data.class_index is not None:
        return data.class_index
    with suppress(OptionError):
        return default_class(data.attributes, data.headerless, data.title)
    return None


def numbered_class_as_labels(data: Dataset, kept: Iterable[int] = ()) -> Dataset:
    """A table has no way to declare that 0 and 1 are labels, so a class of a few whole numbers is made nominal.

    The columns that are `kept` stay as they are.
    """
    index, last = likely_class(data), len(data.attributes) - 1
    if index is None:
        return data
    # The last column is converted too, so that if it and a column named `class` both qualify, the user is asked.
    candidates = {index} if data.class_index is not None else {index, last}
    columns = {place: Column(data.attributes[place], data.column(place)) for place in sorted(candidates - {*kept})}
    labelled = {place: retyped(column, "nominal") for place, column in columns.items() if _few_whole_numbers(column)}
    for column in labelled.values():
        name, labels = column.attribute.name, listed(column.attribute.labels)
        note(f"{data.title}: reading {name!r} as the labels {labels}. For numbers, use {control('--numeric', [name])}.")
    return with_columns(data, labelled)


def _few_whole_numbers(column: Column) -> bool:
    if column.attribute.kind != "numeric":
        return False
    known = column.values[~np.isnan(column.values)]
    distinct = np.unique(known)
    few = 0 < len(distinct) <= min(MOST_NUMBERED_CLASSES, max(5, len(known) // 2))
    return few and all(number.is_integer() for number in distinct.tolist())
