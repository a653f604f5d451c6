"""The seeds of random trees and of wrappers, which Weka derives from the text of one of the training rows."""

import math
import re
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arffkit.arithmetic.generator import JavaRandom, signed32
from arffkit.arithmetic.numbers import decimal_text
from arffkit.dataset.dataset import Dataset
from arffkit.formats.arff.dates import DateFormat
from arffkit.runtime.compiler import jitable, kernel
from arffkit.schemes.grammar import escaped

Array = NDArray[Any]

_NEEDS_QUOTES = re.compile(r"[ ,{}\\]|\A\??\Z")
#: The most characters that `_write_numbers` writes for one value.
_FIELD = 28
#: The hashes that are kept of rows take at most 4 MB.
_MOST_KEPT_HASHES, _MOST_KEPT_ATTRIBUTES = 4000, 100
_MINUS, _POINT, _SPACE, _COMMA, _PERCENT, _S, _ZERO = b"-. ,%s0"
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
        self._known_texts: dict[float, str] = {}

    def tree_seed(self, rows: Array, seed: int) -> int:
        row, known = int(rows[JavaRandom(seed).next_below(len(rows))]), self._known_hashes
        if known is None:
            return self._row_hash(row) + seed
        values = self.data.values[row].tobytes()
        code = known.get(values)
        if code is None:
            code = self._row_hash(row)
            if len(known) < _MOST_KEPT_HASHES:
                known[values] = code
        return code + seed

    def _row_hash(self, row: int) -> int:
        text = self.row_text(row)
        return signed32(_java_hash(np.frombuffer(text.encode("utf-16-le", "surrogatepass"), "<u2")))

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
        data = self.data
        values = np.array(data.values[[row]].toarray()[0] if data.is_sparse else data.values[row], np.float64)
        braced = data.sparse_rows is not None and bool(data.sparse_rows[row])
        characters, left = np.empty(_FIELD * len(values), np.uint8), np.zeros(len(values), bool)
        template = characters[: _write_numbers(values, self._numeric, braced, characters, left)].tobytes().decode()
        text = template[:-1] % self._texts(left.nonzero()[0], values)
        return f"{{{text}}}" if braced else text

    def _texts(self, indices: Array, values: Array) -> tuple[object, ...]:
        """The texts of these values. A label's text is cached under its number among all the attributes' labels."""
        numbers = (self._first_labels + values)[indices].tolist()
        texts = list(map(self._known_texts.get, numbers))
        for place in [place for place, text in enumerate(texts) if text is None]:
            texts[place] = text = _value_text(self.data, int(indices[place]), values[indices[place]])
            if numbers[place] == numbers[place]:
                self._known_texts[numbers[place]] = text
        return tuple(texts)


@lru_cache(maxsize=2)
def _hashes_of(dtype: np.dtype[Any], labels: tuple[tuple[str, ...], ...]) -> dict[bytes, int]:
    """The hashes found so far for rows of attributes with these labels, by their values. Folds share them."""
    return {}


@kernel
def _java_hash(units: Array) -> int:
    result = 0
    for unit in units:
        result = (31 * result + int(unit)) & 0xFFFFFFFF
    return result


@kernel(steps=lambda values: 3 * len(values))
def _write_numbers(values: Array, numeric: Array, braced: bool, text: Array, left: Array) -> int:
    """Write each value and a comma, and return the length.

    Anything but a plain number is written as %s and marked in `left`, for Python to fill in.
    """
    end = 0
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
