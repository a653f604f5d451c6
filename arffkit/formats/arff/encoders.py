"""The text of a header, of each value and of rows."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from operator import call
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.attribute import DEFAULT_DATE_FORMAT, Attribute
from arffkit.dataset.dataset import Dataset
from arffkit.formats.arff.numbers import number_text
from arffkit.formats.arff.tokens import MISSING, token_of

Encoder = Callable[[float], str]
Entries = tuple[NDArray[np.float64], NDArray[Any], NDArray[Any]]  # values, their columns, and where each row starts


def header_text(data: Dataset) -> str:
    comments = re.split(r"\r\n|\r|\n", data.description) if data.description else []
    lines = [f"% {line}" if line else "%" for line in comments]
    return "\n".join(
        [*lines, f"@relation {token_of(data.relation)}", "", *_declarations(data.attributes), "", "@data\n"]
    )


def _declarations(attributes: Sequence[Attribute]) -> Iterator[str]:
    for attribute in attributes:
        weight = "" if attribute.weight == 1 else f" {{{number_text(float(attribute.weight))}}}"
        yield f"@attribute {token_of(attribute.name)} {_type_text(attribute)}{weight}"
        if attribute.kind == "relational":
            yield from _declarations(attribute.inner)
            yield f"@end {token_of(attribute.name)}"


def _type_text(attribute: Attribute) -> str:
    if attribute.is_nominal:
        return "{" + ",".join(map(token_of, attribute.labels)) + "}"
    if attribute.kind == "date" and attribute.date_format != DEFAULT_DATE_FORMAT:
        return f"date {token_of(attribute.date_format)}"
    return attribute.kind


def make_encoders(data: Dataset, attributes: Sequence[Attribute]) -> list[Encoder]:
    return [_encoder(attribute, data, column) for column, attribute in enumerate(attributes)]


def distinct_values(parts: Sequence[Dataset], column: int) -> list[float]:
    values = np.unique(np.concatenate([np.empty(0), *(part.column(column) for part in parts)]))
    return values[~np.isnan(values)].tolist()


def _encoder(attribute: Attribute, data: Dataset, column: int) -> Encoder:
    if attribute.kind == "numeric":
        return number_text
    if attribute.kind == "date":
        from arffkit.formats.arff.dates import date_format

        dates = distinct_values([data], column)
        return _quoting(dict(zip(dates, date_format(attribute.date_format).format_all(dates), strict=True)).__getitem__)
    objects = data.objects.get(column, ())
    if attribute.kind == "relational":
        return _quoting(lambda value: _bag_text(objects[int(value)], attribute.inner))
    if attribute.kind == "string":
        return _quoting(lambda value: objects[int(value)])
    return _Remembered(_quoting(lambda value: attribute.labels[int(value)])).__getitem__


def _quoting(text: Encoder) -> Encoder:
    return lambda value: MISSING if math.isnan(value) else token_of(text(value))


class _Remembered(dict[float, str]):
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder

    def __missing__(self, value: float) -> str:
        return MISSING if math.isnan(value) else self.setdefault(value, self._encoder(value))


def _bag_text(bag: Dataset, attributes: Sequence[Attribute]) -> str:
    return "\n".join(row_texts(bag, sparse_flags(bag, None), make_encoders(bag, attributes), always_written(bag)))


def sparse_flags(data: Dataset, sparse: bool | None) -> NDArray[np.bool_]:
    """Which rows to write in sparse form."""
    if sparse is None and data.sparse_rows is not None:
        return data.sparse_rows
    return np.full(len(data), data.is_sparse if sparse is None else sparse)


def always_written(data: Dataset) -> NDArray[np.bool_]:
    """The columns whose zeros a sparse row must not omit."""
    return np.array([attribute.kind not in ("numeric", "nominal") for attribute in data.attributes])


def sparse_entries(data: Dataset, always: NDArray[np.bool_]) -> Entries:
    """What the rows hold when written in sparse form."""
    if data.is_sparse:
        pattern = (data.values != 0).tocsr()
        if always.any():
            from scipy.sparse import csr_array

            pattern = pattern + csr_array(always[None, :])[np.zeros(len(data), np.intp)]
        pattern.sort_indices()
        rows, columns = np.repeat(np.arange(len(data)), np.diff(pattern.indptr)), pattern.indices
        same = np.array_equal(columns, data.values.indices) and np.array_equal(pattern.indptr, data.values.indptr)
        values = data.values.data if same else data.values[rows, columns] if len(rows) else np.empty(0)
    else:
        rows, columns = np.nonzero((data.values != 0) | always)
        values = data.values[rows, columns]
    return np.asarray(values, np.float64).ravel(), columns, np.searchsorted(rows, np.arange(len(data) + 1))


def weight_text(weight: float) -> str:
    return "" if weight == 1 else f",{{{number_text(weight + 0.0)}}}"


def row_texts(
    data: Dataset, sparse: NDArray[np.bool_], encoders: list[Encoder], always: NDArray[np.bool_]
) -> list[str]:
    dense = iter(data.take(~sparse).dense().astype(np.float64, copy=False).tolist())
    braced = _sparse_texts(sparse_entries(data.take(sparse), always), encoders) if sparse.any() else iter(())
    return [
        (next(braced) if is_sparse else ",".join(map(call, encoders, next(dense)))) + weight_text(weight)
        for is_sparse, weight in zip(sparse.tolist(), map(float, data.weights.tolist()), strict=True)
    ]


def _sparse_texts(entries: Entries, encoders: list[Encoder]) -> Iterator[str]:
    values, columns, starts = (part.tolist() for part in entries)
    pairs = [f"{column} {encoders[column](value)}" for column, value in zip(columns, values, strict=True)]
    return ("{" + ",".join(pairs[start:end]) + "}" for start, end in pairwise(starts))
