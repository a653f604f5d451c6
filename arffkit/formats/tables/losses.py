"""Saying what a format cannot hold."""

import os
from collections.abc import Iterator

import numpy as np

from arffkit.controls import control
from arffkit.dataset.columns import columns_of
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.labels import texts_of
from arffkit.errors import DataError, counted, listed, warn
from arffkit.formats.atomic import FilePath
from arffkit.formats.tables.numbers import ALWAYS_MISSING

_BLOCK_CELLS = 2_000_000


def refuse_kinds(data: Dataset, path: FilePath, format_name: str, *kinds: str) -> None:
    for kind in kinds:
        if names := [repr(attribute.name) for attribute in data.attributes if attribute.kind == kind]:
            other = f", or make it nominal with {control('--nominal')}" if kind == "string" else ""
            raise DataError(
                f"{os.fspath(path)}: {format_name} cannot hold the {kind} attribute {listed(names)}. Write ARFF{other}."
            )


def warn_of_weights(data: Dataset, path: FilePath, format_name: str) -> None:
    rows = int(np.count_nonzero(data.weights != 1))
    attributes = sum(attribute.weight != 1 for attribute in data.attributes)
    if lost := [counted(count, noun) for count, noun in ((rows, "row"), (attributes, "attribute")) if count]:
        warn(f"{os.fspath(path)}: {format_name} cannot hold the weights of {' and '.join(lost)}. ARFF keeps them.")


def used_texts(data: Dataset) -> Iterator[tuple[str, list[str]]]:
    """Each nominal or string attribute's name, and the texts that occur in it."""
    indices = [index for index, attribute in enumerate(data.attributes) if attribute.kind in ("nominal", "string")]
    for column in columns_of(data, indices):
        texts = texts_of(column)
        yield column.attribute.name, [texts.distinct[index] for index in np.flatnonzero(texts.counts()).tolist()]


def warn_of_altered_text(data: Dataset, path: FilePath, format_name: str) -> None:
    """Warn of text that will not read back the same: a table takes `?` and empty text for missing values."""
    altered = [
        repr(name)
        for name, texts in used_texts(data)
        if any(text in ALWAYS_MISSING or text != text.strip() for text in texts)
    ]
    if altered:
        warn(
            f"{os.fspath(path)}: {listed(altered)} has text that is empty, is ? or has spaces around it. It is written "
            f"as it is, but in {format_name} it reads back as missing or without the spaces. ARFF and Parquet keep it."
        )


def dense_blocks(data: Dataset) -> Iterator[np.ndarray]:
    """The values, some rows at a time, so that sparse data is never expanded whole. There is at least one block."""
    step = max(1, _BLOCK_CELLS // len(data.attributes))
    for start in range(0, max(1, len(data)), step):
        block = data.values[start : start + step]
        yield block.toarray() if data.is_sparse else block
