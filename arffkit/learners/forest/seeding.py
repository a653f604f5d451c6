"""A random tree's seed, which Weka derives from the text of one of its rows."""

import re
from functools import lru_cache

import numpy as np

from arffkit.arithmetic.generator import JavaRandom, signed32
from arffkit.arithmetic.numbers import decimal_text
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset
from arffkit.formats.arff.dates import DateFormat
from arffkit.learners.trees.tree import Array

_ESCAPES = str.maketrans(
    {"\\": "\\\\", "'": "\\'", '"': '\\"', "%": "\\%", "\t": "\\t", "\n": "\\n", "\r": "\\r", "\x1e": "\\u001E"}
)
_NEEDS_QUOTES = re.compile(r"[ ,{}\\]|\A\??\Z")


def tree_seed(data: Dataset, rows: Array, seed: int) -> int:
    row = int(rows[JavaRandom(seed).next_below(len(rows))])
    return _java_hash(_row_text(data, row)) + seed


def _java_hash(text: str) -> int:
    units = np.frombuffer(text.encode("utf-16-le", "surrogatepass"), "<u2")[::-1]
    powers = np.full(len(units), 31, np.uint32)
    powers[0] = 1
    return signed32(int(np.cumprod(powers, dtype=np.uint32) @ units))


def _row_text(data: Dataset, row: int) -> str:
    """The row as Weka would save it, which loses digits and escapes more than arffkit's writer does."""
    values = data.values[[row]].toarray()[0] if data.is_sparse else data.values[row]
    if data.sparse_rows is None or not data.sparse_rows[row]:
        return ",".join(map(_value_text, data.attributes, values.tolist()))
    pairs = (f"{index} {_value_text(data.attributes[index], values[index])}" for index in np.flatnonzero(values))
    return "{" + ",".join(pairs) + "}"


def _value_text(attribute: Attribute, value: float) -> str:
    if value != value:
        return "?"
    if attribute.kind == "numeric":
        return decimal_text(value, 6)
    return _quoted(
        attribute.labels[int(value)] if attribute.is_nominal else DateFormat(attribute.date_format).format(value)
    )


@lru_cache(maxsize=4096)
def _quoted(text: str) -> str:
    text = text.translate(_ESCAPES)
    return f"'{text}'" if _NEEDS_QUOTES.search(text) else text
