"""Finding the columns of free text in a table, for a scheme that turns text into words."""

from dataclasses import replace
from typing import Any

from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.free_text import is_free_text
from arffkit.errors import listed, note
from arffkit.formats.files import as_dataset
from arffkit.formats.options import ReadOptions


def with_text_as_strings(
    data: Dataset, source: Any, reading: ReadOptions | None, class_attribute: str | int | None
) -> Dataset:
    """A table's text is read as labels, so `source` is read again with its columns of free text as strings.

    The same goes for an ARFF file that was made from a table. Data that has a string attribute is left as it is.
    """
    reading = reading or ReadOptions()
    if any(attribute.kind == "string" for attribute in data.attributes):
        return data
    labelled = set(data.indices_of(reading.nominal))
    names = [name for index, name in enumerate(data.names) if index not in labelled and is_free_text(data, index)]
    if not names:
        return data
    note(f"{data.title}: reading {listed(map(repr, names))} as text. To choose the columns, use {control('--string')}.")
    return as_dataset(source, replace(reading, string=tuple(names)), class_attribute=class_attribute)
