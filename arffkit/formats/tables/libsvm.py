"""The sparse format of libsvm and SVMlight: a label, then INDEX:VALUE pairs."""

import io
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from arffkit.controls import control
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.coding import codes_of, looked_up
from arffkit.dataset.columns import Column, columns_of, rearranged, with_columns
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.labels import label_number, number_text
from arffkit.errors import DataError, listed, warn
from arffkit.formats.atomic import FilePath, atomic_file
from arffkit.formats.options import ReadOptions
from arffkit.formats.source import utf8_content
from arffkit.formats.tables import losses
from arffkit.formats.tables.assembly import relation_of
from arffkit.formats.tables.conventions import conventions_of, numbered_labels
from arffkit.formats.tables.overrides import overridden
from arffkit.formats.tables.table import refuse_width

_BLOCK_ROWS = 5000


def read(path: FilePath, options: ReadOptions, like: Dataset | None) -> Dataset:
    source = os.fspath(path)
    inputs, classes = _load(source, options)
    refuse_width(inputs.shape[1] - 1, source)
    # Indices count from 1, unless this file or its training file uses 0.
    first = 0 if (inputs.indices == 0).any() or (like is not None and "att_0" in like.names) else 1
    names = [f"att_{index}" for index in range(first, inputs.shape[1])]
    class_name = "class"
    if like is not None:
        like = like.with_class()
        trained = [like.attributes[index].name for index in like.inputs]
        if first == 0 and trained[:1] == ["att_1"]:
            raise DataError(f"{source} counts its indices from 0, but {like.title} from 1. Save both the same way.")
        names, class_name = trained + names[len(trained) :], like.class_attribute.name
    inputs.resize(len(classes), first + len(names))
    values = sparse.csr_array(sparse.hstack([inputs[:, first:], sparse.csr_array(classes[:, None])], format="csr"))
    values.eliminate_zeros()
    if values.nnz < 2**31:  # libsvm takes only 32-bit indices
        values.indices, values.indptr = values.indices.astype(np.int32), values.indptr.astype(np.int32)
    attributes = tuple(map(Attribute, [*names, class_name]))
    rows = np.ones(len(classes))
    data = Dataset(relation_of(source), attributes, values, rows, sparse_rows=rows > 0, source=source)
    return overridden(data if like is None else _decoded(data, like), options, like)


def _parse(content: bytes) -> Any:
    from sklearn.datasets import load_svmlight_file

    return load_svmlight_file(io.BytesIO(content), zero_based=True)


def _load(source: str, options: ReadOptions) -> Any:
    content = bytes(utf8_content(source, options)).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    try:
        inputs, classes = _parse(content)
    except (ValueError, OverflowError) as error:
        raise DataError(
            f"{source}, line {_first_bad_line(content.splitlines())}: not libsvm format ({error}). "
            "Write a number for the class, then INDEX:VALUE pairs with rising indices."
        ) from error
    if not len(classes):
        raise DataError(f"{source} is empty. Give a file with rows of data.")
    return inputs, classes


def _first_bad_line(lines: list[bytes]) -> int:
    """scikit-learn names no line, so halve the file until one is left."""
    start, end = 0, len(lines)
    while end - start > 1:
        middle = (start + end) // 2
        try:
            _parse(b"\n".join(lines[start:middle]))
            start = middle
        except (ValueError, OverflowError):
            end = middle
    return start + 1


def _label_numbers(labels: Sequence[str]) -> list[float] | None:
    """The different numbers that the labels spell, if they all do. Otherwise they are written as their indices."""
    numbers = {number: None for label in labels if (number := label_number(label)) is not None}
    return list(numbers) if len(numbers) == len(labels) else None


def _refuse_unshared_numbers(data: Dataset, target: str) -> None:
    """Indices that come from one file alone would shift in a test file that lacks a label or has another order."""
    conventions = conventions_of(data)
    if conventions is None:
        return
    own = {name: labels for name, labels in numbered_labels(data).items() if name not in conventions.training_labels}
    if names := [repr(name) for name, labels in own.items() if _label_numbers(labels) is None]:
        raise DataError(
            f"{target}: libsvm format holds only numbers, so the labels of {listed(names)} must be numbered, and alike "
            f"in a training file and its test file. Name the training file with {control('--like')}. If that is "
            f"{data.title} itself, or there is no other file, use {control('--like', data.source)}."
        )


def _codes(attribute: Attribute, order: Sequence[str], title: str) -> list[float]:
    """The number that is written for each of the attribute's labels."""
    numbers = _label_numbers(order) is not None and _label_numbers(attribute.labels)
    places = {label: float(index) for index, label in enumerate(order)}
    if not numbers and (unknown := [repr(label) for label in attribute.labels if label not in places]):
        raise DataError(
            f"{title}: the training data has no label {listed(unknown)} in {attribute.name!r}, so it has no number. "
            f"Correct it, or read it as missing with {control('--missing')}."
        )
    return numbers or [places[label] for label in attribute.labels]


def _decoded(data: Dataset, like: Dataset) -> Dataset:
    """Undo the writer's coding of labels and dates."""
    trained = {attribute.name: attribute for attribute in like.attributes}
    indices = [index for index, name in enumerate(data.names) if trained.get(name, Attribute(name)).kind != "numeric"]
    changed, orders = {}, numbered_labels(like)
    for index, column in zip(indices, columns_of(data, indices), strict=True):
        attribute = trained[column.attribute.name]
        known = column.values[~np.isnan(column.values)]
        indexed = _label_numbers(attribute.labels) is None and np.isin(known, np.arange(len(attribute.labels))).all()
        if indexed or attribute.kind == "date":
            changed[index] = Column(replace(attribute, labels=orders.get(attribute.name, ())), column.values)
    return with_columns(data, changed)


def write(data: Dataset, path: FilePath) -> None:
    losses.refuse_kinds(data, path, "libsvm format", "relational", "string")
    _refuse_unshared_numbers(data, os.fspath(path))
    data = data.with_class()
    matrix = sparse.csr_array(rearranged(data, _coded(data)).values)
    with atomic_file(path) as file:
        for start in range(0, len(data), _BLOCK_ROWS):
            file.write("".join(_lines(matrix[start : start + _BLOCK_ROWS], show_width=start == 0)).encode())
    losses.warn_of_weights(data, path, "libsvm format")
    _warn_of_coding(data, matrix, os.fspath(path))


def _coded(data: Dataset) -> Iterator[int | Column]:
    """The class, then the inputs."""
    order, labels = [data.class_column, *data.inputs], numbered_labels(data)
    nominal = columns_of(data, [index for index in order if data.attributes[index].is_nominal])
    for index in order:
        column = next(nominal) if data.attributes[index].is_nominal else None
        numbers = column and _codes(column.attribute, labels[column.attribute.name], data.title)
        yield column._replace(values=looked_up(numbers, codes_of(column.values))) if column and numbers else index


def _lines(block: Any, show_width: bool) -> Iterator[str]:
    """The rows as text. scikit-learn's writer is not used, because it rounds to 16 digits and so changes doubles."""
    block = block.sorted_indices()
    indices, numbers, last = block.indices.tolist(), list(map(number_text, block.data.tolist())), block.shape[1] - 1
    for start, end in zip(block.indptr[:-1].tolist(), block.indptr[1:].tolist(), strict=True):
        pairs = dict(zip(indices[start:end], numbers[start:end], strict=True))
        if show_width and last:  # otherwise, last attributes that are always zero would vanish
            pairs.setdefault(last, "0")
            show_width = False
        yield " ".join([pairs.pop(0, "0"), *(f"{index}:{number}" for index, number in pairs.items())]) + "\n"


def _warn_of_coding(data: Dataset, matrix: Any, source: str) -> None:
    indexed = [
        f"{name!r} ({listed(f'{index} = {label!r}' for index, label in enumerate(labels))})"
        for name, labels in numbered_labels(data).items()
        if _label_numbers(labels) is None
    ]
    dates = [repr(item.name) for item in data.attributes if item.kind == "date"]
    changes = [
        *([f"the labels of {listed(indexed)} are written as their indices from 0"] if indexed else []),
        *([f"the dates of {listed(dates)} are written as milliseconds since 1970"] if dates else []),
        *(
            ["missing values are written as nan, which libsvm's own tools do not know"]
            if np.isnan(matrix.data).any()
            else []
        ),
    ]
    if changes:
        warn(f"{source}: libsvm format holds only numbers, so {'; '.join(changes)}.")
