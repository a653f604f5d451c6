"""One cell of the data, as the text that is edited."""

import math
from contextlib import suppress

from arffkit.dataset.attribute import Attribute
from arffkit.dataset.columns import Column, columns_of, with_columns
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.labels import label_number, texts_of
from arffkit.errors import DataError, listed
from arffkit.formats.arff.dates import DateError, date_format

_MISSING = ("", "?")


def cell_text(data: Dataset, row: int, index: int) -> str:
    """The whole value, with a date in its attribute's own pattern. A missing value or a bag gives no text."""
    (column,) = columns_of(data.take(slice(row, row + 1)), [index])
    if math.isnan(column.values[0]) or column.attribute.kind == "relational":
        return ""
    if column.attribute.kind == "date":
        return date_format(column.attribute.date_format).format(column.values[0])
    distinct, (code,) = texts_of(column)
    return distinct[code]


def with_cell(data: Dataset, row: int, index: int, text: str) -> Dataset:
    """The data with one value replaced. No text, or a question mark, makes it missing."""
    ((attribute, values, objects),) = columns_of(data, [index])
    values = values.copy()
    if text.strip() in _MISSING and text not in attribute.labels:
        values[row] = math.nan
    elif attribute.kind == "string":
        objects = [*(objects or ()), text]
        values[row] = len(objects) - 1
    else:
        values[row] = _value(attribute, text)
    return with_columns(data, {index: Column(attribute, values, objects)})


def _value(attribute: Attribute, text: str) -> float:
    if text in attribute.labels:
        return attribute.labels.index(text)
    if attribute.kind == "numeric" and (number := label_number(text.strip())) is not None:
        return number
    if attribute.kind == "date":
        with suppress(DateError):
            return date_format(attribute.date_format).parse(text.strip())
    raise DataError(f"{attribute.name!r} cannot be {text!r}. Write {_wanted(attribute)}, or ? for a missing value.")


def _wanted(attribute: Attribute) -> str:
    return {
        "numeric": "a number such as -1.5",
        "nominal": f"one of its labels ({listed(attribute.labels)})",
        "date": f"a date in the pattern {attribute.date_format}",
        "relational": "its bags in an ARFF file",
    }[attribute.kind]
