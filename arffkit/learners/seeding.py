"""The seeds of random trees and of wrappers, which Weka derives from the text of one of the training rows."""

import math
import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arffkit.arithmetic.generator import JavaRandom, signed32
from arffkit.arithmetic.numbers import decimal_text
from arffkit.dataset.coding import codes_of
from arffkit.dataset.dataset import Dataset
from arffkit.formats.arff.dates import DateFormat
from arffkit.runtime.compiler import always_inline, jitable, kernel
from arffkit.schemes.grammar import escaped

Array = NDArray[Any]

_NEEDS_QUOTES = re.compile(r"[ ,{}\\]|\A\??\Z")
#: The most characters that `_write_numbers` writes for one value.
_FIELD = 28
#: Rows are written in groups of about so many values.
_WRITTEN_CELLS = 10_000
#: The hashes that are kept of rows take at most 4 MB.
_MOST_KEPT_HASHES, _MOST_KEPT_ATTRIBUTES = 4000, 100
_MINUS, _POINT, _SPACE, _COMMA, _PERCENT, _S, _ZERO, _OPEN, _CLOSE, _BREAK = b"-. ,%s0{}\n"
_POWERS = 10 ** np.arange(19)


def data_generator(data: Dataset, seed: int) -> JavaRandom:
    """The generator that a wrapper uses on these rows."""
    return JavaRandom(Seeder(data).tree_seed(np.arange(len(data)), seed))


class Seeder:
    """Works out the seeds of the trees that grow on one dataset."""

    def __init__(self, data: Dataset) -> None:
        self.data, self._numeric = data, np.array([item.kind == "numeric" for item in data.attributes])
        counts = np.array([len(item.labels) for item in data.attributes])
        self._first_labels = np.where(counts, np.cumsum(counts) - counts, np.nan)
        #: [label, among all attributes' labels]: its text once that is known. One more item stands for any other value.
        self._label_texts, self._is_known = np.empty(counts.sum() + 1, object), np.zeros(counts.sum() + 1, bool)

    def tree_seed(self, rows: Array, seed: int) -> int:
        """The seed, plus the hash of the one among these rows that it draws."""
        return self.tree_seeds([(rows, seed)])[0]

    def tree_seeds(self, samples: Iterable[tuple[Array, int]]) -> list[int]:
        """`tree_seed` for many trees at once."""
        drawn = [(int(rows[JavaRandom(seed).next_below(len(rows))]), seed) for rows, seed in samples]
        shared = self._known_hashes
        keys = [row if shared is None else self.data.values[row].tobytes() for row, _ in drawn]
        kept: dict[Any, int] = {} if shared is None else shared
        new = {key: row for key, (row, _) in zip(keys, drawn, strict=True) if key not in kept}
        found = dict(zip(new, self._row_hashes([*new.values()]), strict=True))
        if len(kept) < _MOST_KEPT_HASHES:
            kept.update(found)
        return [found.get(key, kept.get(key, 0)) + seed for key, (_, seed) in zip(keys, drawn, strict=True)]

    def _row_hashes(self, rows: list[int]) -> Iterator[int]:
        step = 1 + _WRITTEN_CELLS // len(self._numeric)
        for first in range(0, len(rows), step):
            group = rows[first : first + step]
            units, hashes = self._lines(group).encode("utf-16-le", "surrogatepass"), np.empty(len(group), np.int64)
            _java_hashes(np.frombuffer(units, "<u2"), hashes)
            yield from hashes.tolist()

    @cached_property
    def _known_hashes(self) -> dict[bytes, int] | None:
        """None unless the rows are short, and their texts follow from their values and attributes alone."""
        data = self.data
        if data.is_sparse or data.sparse_rows is not None or len(data.attributes) > _MOST_KEPT_ATTRIBUTES:
            return None
        is_plain = all(item.kind in ("numeric", "nominal") for item in data.attributes)
        return _hashes_of(data.values.dtype, tuple(item.labels for item in data.attributes)) if is_plain else None

    def row_text(self, row: int) -> str:
        """The row as Weka would save it, which loses digits and escapes more than arffkit's writer does."""
        return self._lines([row])[:-1]

    def _lines(self, rows: list[int]) -> str:
        """The rows' texts, each with a line break at its end. Any other line break is escaped."""
        data = self.data
        values = np.array(data.values[rows].toarray() if data.is_sparse else data.values[rows], np.float64, order="C")
        braced = np.zeros(len(rows), bool) if data.sparse_rows is None else data.sparse_rows[rows]
        characters, left = np.empty(_FIELD * (values.size + len(rows)), np.uint8), np.zeros(values.shape, bool)
        template = characters[: _write_rows(values, self._numeric, braced, characters, left)].tobytes().decode()
        return template % self._texts(left.nonzero()[1], values[left])

    def _texts(self, indices: Array, values: Array) -> tuple[object, ...]:
        """The texts of these attributes' values."""
        labels = codes_of(self._first_labels[indices] + values)
        unknown = np.flatnonzero(~self._is_known[labels])  # This comes first, since another thread may be adding texts.
        texts = self._label_texts[labels]
        texts[unknown] = [*map(partial(_value_text, self.data), indices[unknown].tolist(), values[unknown].tolist())]
        new = unknown[labels[unknown] >= 0]
        self._label_texts[labels[new]] = texts[new]
        self._is_known[labels[new]] = True
        return tuple(texts.tolist())


@lru_cache(maxsize=2)
def _hashes_of(dtype: np.dtype[Any], labels: tuple[tuple[str, ...], ...]) -> dict[bytes, int]:
    """The hashes found so far for rows of attributes with these labels, by their values. Folds share them."""
    return {}


@kernel(steps=lambda units, hashes: len(units) / len(hashes))
def _java_hashes(units: Array, hashes: Array) -> None:
    """Java's hash of each line. The steps are those of one, since a forest's workload counts its trees."""
    line = result = 0
    for unit in units:
        if unit == _BREAK:
            hashes[line], line, result = signed32(result), line + 1, 0
        else:
            result = (31 * result + int(unit)) & 0xFFFFFFFF


@kernel(steps=lambda values: 3 * values.shape[1])
def _write_rows(values: Array, numeric: Array, braced: Array, text: Array, left: Array) -> int:
    """Write a line for each row, and return the length."""
    end = 0
    for row in range(len(values)):
        text[end] = _OPEN
        start = end + int(braced[row])
        end = max(_write_numbers(values[row], numeric, braced[row], text, start, left[row]) - 1, start)
        text[end] = _CLOSE  # It replaces the last comma.
        end += int(braced[row])
        text[end] = _BREAK
        end += 1
    return end


@always_inline
def _write_numbers(values: Array, numeric: Array, braced: bool, text: Array, end: int, left: Array) -> int:
    """Write each value and a comma at `end`, and return the new end.

    Anything but a plain number is written as %s and marked in `left`, for Python to fill in.
    """
    for index in range(len(values)):
        if braced:
            if values[index] == 0:
                continue
            end = _write_digits(index, 1, text, end) + 1
            text[end - 1] = _SPACE
        millionths = abs(values[index]) * 1e6
        # A number near a tie is left to Python too, since the product's own rounding could decide its last digit.
        if numeric[index] and millionths < 1e14 and abs(millionths - int(millionths) - 0.5) > millionths * 1e-15:
            text[end] = _MINUS
            end = _write_millionths(int(millionths + 0.5), text, end + (math.copysign(1, values[index]) < 0))
        else:
            left[index], text[end], text[end + 1] = True, _PERCENT, _S
            end += 2
        text[end] = _COMMA
        end += 1
    return end


@jitable
def _write_millionths(number: int, text: Array, end: int) -> int:
    end = _write_digits(number // 10**6, 1, text, end)
    if number % 10**6:
        text[end] = _POINT
        end = _write_digits(number % 10**6, 6, text, end + 1)
        while text[end - 1] == _ZERO:
            end -= 1
    return end


@jitable
def _write_digits(number: int, width: int, text: Array, end: int) -> int:
    """Write a whole number at `end`, with leading zeros up to the width. Return the new end."""
    while number >= _POWERS[width]:
        width += 1
    for place in range(end + width - 1, end - 1, -1):
        text[place] = _ZERO + number % 10
        number //= 10
    return end + width


def _value_text(data: Dataset, column: int, value: float) -> str:
    attribute = data.attributes[column]
    if value != value:
        return "?"
    if attribute.kind == "numeric":
        return decimal_text(value, 6)
    if attribute.kind == "date":
        return weka_quoted(DateFormat(attribute.date_format).format(value))
    item = (attribute.labels or data.objects[column])[int(value)]
    return weka_quoted(item if isinstance(item, str) else "\n".join(map(Seeder(item).row_text, range(len(item)))))


def weka_quoted(text: str) -> str:
    """A name, label or string as Weka writes it in ARFF."""
    text = escaped(text)
    return f"'{text}'" if _NEEDS_QUOTES.search(text) else text
