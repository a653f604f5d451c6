"""liac-arff as an independent second reader."""

import io
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import Any

import numpy as np

from arffkit.dataset.dataset import Dataset
from arffkit.dataset.liac import matrix_of_pairs, unsupported_by_liac
from arffkit.errors import DataError
from arffkit.formats.arff.problems import shown
from arffkit.formats.arff.reader import read_arff
from arffkit.formats.arff.tokens import QUOTES, TOKEN
from arffkit.formats.atomic import FilePath
from arffkit.formats.source import opened
from arffkit.runtime.progress import tracked

_BATCH_CELLS = 200_000
_MOST_COMMAS_IN_A_LABEL = 16
_PLAIN_ITEM = re.compile(r"[^\s{}]*")


class _Differs(Exception):
    """Holds the sentence to report."""


def second_reading(path: FilePath, rows: int = 1000) -> str | None:
    """None if liac-arff reads the header and the first rows as arffkit does, else a sentence on how it differs."""
    try:
        head = _head(path, rows)
    except DataError as error:  # A .gz that was just written may be over the limit for reading.
        return str(error)
    return _difference(read_arff(io.BytesIO(head)), io.BytesIO(head), None)


def _head(path: FilePath, rows: int) -> bytes:
    with opened(path) as stream:
        lines = []
        for line in stream:
            lines.append(line)
            if line.lstrip()[:5].lower() == b"@data":
                break
        return b"".join([*lines, *islice(stream, rows)])


def whole_second_reading(data: Dataset, path: FilePath, encoding: str | None = None) -> str | None:
    """The same for a whole file, which arffkit has read as `data`."""
    with opened(path) as stream:
        return _difference(data, stream, encoding)


@cache
def liac_module() -> Any:
    """liac-arff, even where the unrelated package `arff` hides it."""
    from importlib import util

    found = util.find_spec("arff")
    if found and found.loader and found.submodule_search_locations is None:
        module = util.module_from_spec(found)
        if "class ArffDecoder" in (found.loader.get_source("arff") or ""):  # type: ignore[attr-defined]
            found.loader.exec_module(module)
            return module
    from importlib.metadata import distribution

    found = util.spec_from_file_location("liac_arff", str(distribution("liac-arff").locate_file("arff.py")))
    assert found and found.loader
    module = util.module_from_spec(found)
    found.loader.exec_module(module)
    return module


def _difference(data: Dataset, stream: Any, encoding: str | None) -> str | None:
    if lacking := unsupported_by_liac(data.attributes, data.weights):
        return f"liac-arff cannot read {lacking}."
    try:
        liac = liac_module()
    except (ImportError, OSError):
        return "liac-arff is not installed, so there was no second reading: pip install --force-reinstall liac-arff"
    as_pairs = data.sparse_rows is not None and bool(data.sparse_rows.all())
    lines = _Lines(io.TextIOWrapper(stream, encoding or "utf-8"))
    try:
        theirs = liac.load(lines, encode_nominal=True, return_type=liac.LOD_GEN if as_pairs else liac.DENSE_GEN)
        _compare_headers(data, theirs)
        _compare_rows(data, theirs["data"], as_pairs)
    except _Differs as difference:
        return str(difference)
    except UnicodeError:
        return "liac-arff refuses the file, which holds bytes that are not valid in its encoding."
    except MemoryError:
        raise
    except Exception as error:  # liac-arff raises many kinds besides its own.
        if isinstance(error, liac.ArffException):
            return f"liac-arff refuses line {lines.number} ({type(error).__name__}): {shown(lines.last.strip())}."
        return f"liac-arff fails on line {lines.number}: {shown(str(error))}."
    return None


class _Lines:
    """Counts the lines that liac-arff takes, and keeps from it those on which it would never finish."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines, self.number, self.last = lines, 0, ""

    def __iter__(self) -> Iterator[str]:
        for line in self._lines:
            self.number, self.last = self.number + 1, line
            if line.lstrip()[:10].lower() == "@attribute" and _may_hang(line):
                raise _Differs(
                    f"liac-arff refuses the list of labels on line {self.number}, or never finishes it. It needs "
                    "commas between the labels, few inside them, and nothing after the list, not even a comment."
                )
            yield line


def _may_hang(declaration: str) -> bool:
    """Its pattern for a list of labels takes exponential time in the commas before whatever does not fit."""
    tokens = list(TOKEN.finditer(declaration))
    if len(tokens) < 3 or tokens[2][0] != "{":
        return False
    quoted = [token[0] for token in tokens[3:] if token[0][0] in QUOTES]
    if any(label.count(",") > _MOST_COMMAS_IN_A_LABEL and len(label.split()) > 1 for label in quoted):
        return True
    outline = TOKEN.sub(
        lambda token: "q" if token[0][0] in QUOTES else token[0], declaration[tokens[2].end() :]
    ).strip()
    return not (outline.endswith("}") and all(_PLAIN_ITEM.fullmatch(item.strip()) for item in outline[:-1].split(",")))


def _compare_headers(data: Dataset, theirs: dict[str, Any]) -> None:
    if len(theirs["attributes"]) != len(data.attributes):
        raise _Differs(f"liac-arff finds {len(theirs['attributes'])} attributes, not {len(data.attributes)}.")
    for attribute, (name, kind) in zip(data.attributes, theirs["attributes"], strict=True):
        if name != attribute.name:
            raise _Differs(f"liac-arff reads the attribute name {shown(attribute.name)} as {shown(name)}.")
        if attribute.is_nominal and kind != list(attribute.labels):
            raise _Differs(f"liac-arff reads the labels of {shown(name)} as {shown(str(kind))}.")
    if theirs["relation"] != data.relation:
        raise _Differs(f"liac-arff reads the relation name {shown(data.relation)} as {shown(theirs['relation'])}.")


def _compare_rows(data: Dataset, rows: Iterator[Any], as_pairs: bool) -> None:
    cells = data.values.nnz // max(1, len(data)) + 1 if as_pairs and data.is_sparse else len(data.attributes)
    size = max(1, _BATCH_CELLS // cells)
    indices = {column: {text: index for index, text in enumerate(texts)} for column, texts in data.objects.items()}
    starts = range(0, len(data), size)
    for start in tracked(starts, "Reading with liac-arff", len(starts)):
        ours = data.take(slice(start, start + size))
        theirs = list(islice(rows, len(ours)))
        if len(theirs) < len(ours):
            raise _Differs(f"liac-arff finds {start + len(theirs):,} rows, not {len(data):,}.")
        numbers = [_with_strings_numbered(row, indices) for row in theirs] if indices else theirs
        if place := (_first_unlike_pair if as_pairs else _first_unlike_cell)(ours, numbers):
            row, column = place
            raise _Differs(_unlike(ours.take(slice(row, row + 1)), column, theirs[row], start + row + 1))
    if next(rows, None) is not None:
        raise _Differs(f"liac-arff finds more than the {len(data):,} rows that there are.")


def _with_strings_numbered(row: Any, indices: dict[int, dict[str, int]]) -> Any:
    row = row.copy()
    for column in indices.keys() & row if isinstance(row, dict) else indices:
        row[column] = None if row[column] is None else indices[column].get(row[column], -1)
    return row


def _first_unlike_cell(ours: Dataset, theirs: list[Any]) -> tuple[int, int] | None:
    left, right = ours.dense(), np.array(theirs, dtype=float)
    unlike = np.argwhere((left != right) & ~(np.isnan(left) & np.isnan(right)))
    return tuple(unlike[0]) if len(unlike) else None


def _first_unlike_pair(ours: Dataset, theirs: list[Any]) -> tuple[int, int] | None:
    left, right = ours.values.copy(), matrix_of_pairs(theirs, len(ours.attributes))
    for matrix in (left, right):
        matrix.data[np.isnan(matrix.data)] = np.finfo(float).max  # so that missing equals missing
    rows, columns = (left != right).nonzero()
    return (rows[0], columns[0]) if len(rows) else None


def _unlike(row: Dataset, column: int, theirs: Any, number: int) -> str:
    attribute, value = row.attributes[column], row.column(column)[0]
    their_value = theirs.get(column, 0) if isinstance(theirs, dict) else theirs[column]
    texts = attribute.labels or row.objects.get(column)
    ours = None if np.isnan(value) else texts[int(value)] if texts else float(value)
    if attribute.is_nominal and isinstance(their_value, int):
        their_value = attribute.labels[their_value]
    ours, their_value = ("missing" if each is None else shown(str(each)) for each in (ours, their_value))
    return f"liac-arff reads {shown(attribute.name)} in row {number:,} as {their_value}, not {ours}."
