"""The text of many rows at once. Arrow spells ordinary numbers; the encoders spell each other value, once."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from arffkit.dataset.dataset import Dataset
from arffkit.formats.arff.encoders import Encoder, sparse_entries, weight_text

#: Between these, Python's repr has no exponent.
_SMALLEST, _LARGEST = 1e-4, 1e16


class BulkRows:
    """Gives the same bytes as `encoders.row_texts`."""

    def __init__(self, data: Dataset, encoders: list[Encoder], always: NDArray[np.bool_]) -> None:
        self._encoders, self._always = encoders, always
        self._numeric = np.array([attribute.kind == "numeric" for attribute in data.attributes])
        self._indices = pc.cast(_arrow(np.arange(len(encoders))), pa.large_string())

    def chunk(self, rows: Dataset, sparse: bool) -> bytes:
        if sparse:
            values, columns, starts = sparse_entries(rows, self._always)
            cells = _joined(self._indices.take(_arrow(columns)), _text(" "), self._cells(values, columns))
        else:
            width = len(self._encoders)
            starts = np.arange(len(rows) + 1) * width
            cells = self._cells(rows.dense().astype(float, copy=False).ravel(), np.tile(np.arange(width), len(rows)))
        lines = pc.binary_join(pa.LargeListArray.from_arrays(_arrow(starts.astype(np.int64)), cells), _text(","))
        weights, choice = np.unique(rows.weights, return_inverse=True)
        ends = _texts([f"{'}' * sparse}{weight_text(float(weight))}\n" for weight in weights]).take(_arrow(choice))
        lines = _joined(_text("{" * sparse), lines, ends)
        _, offsets, text = lines.buffers()
        return text[: np.frombuffer(offsets, np.int64)[len(lines)]].to_pybytes()

    def _cells(self, values: NDArray[np.float64], columns: NDArray[Any]) -> Any:
        sizes = np.abs(values)
        plain = self._numeric[columns] & (((sizes >= _SMALLEST) & (sizes < _LARGEST)) | (sizes == 0))
        numbers = pc.cast(_arrow(values[plain]), pa.large_string())
        if len(numbers) and b"e" in numbers.buffers()[2].to_pybytes():  # Arrow has its own idea of when to use one
            positional = pc.invert(pc.match_substring(numbers, "e"))
            plain[plain] = _numpy(pc.cast(positional, pa.uint8()), np.bool_)
            numbers = numbers.filter(positional)
        if plain.all():
            return numbers
        words, choice = self._words(values[~plain], columns[~plain])
        order = np.cumsum(plain) - 1
        order[~plain] = choice + len(numbers)
        return pa.concat_arrays([numbers, words]).take(_arrow(order))

    def _words(self, values: NDArray[np.float64], columns: NDArray[Any]) -> tuple[Any, NDArray[Any]]:
        """The texts of the distinct pairs of value and column, and which of them each pair has."""
        bits, codes = _distinct(values.view(np.int64))
        pairs, choice = _distinct(codes.astype(np.int64) * len(self._encoders) + columns)
        codes, columns = np.divmod(pairs, len(self._encoders))
        distinct = zip(columns.tolist(), bits.view(np.float64)[codes].tolist(), strict=True)
        return _texts([self._encoders[column](value) for column, value in distinct]), choice


def _distinct(numbers: NDArray[np.int64]) -> tuple[NDArray[Any], NDArray[Any]]:
    encoded = pc.dictionary_encode(_arrow(numbers))
    return _numpy(encoded.dictionary, np.int64), _numpy(encoded.indices, np.int32)


def _joined(*parts: Any) -> Any:
    return pc.binary_join_element_wise(*parts, _text(""))


# Arrow's own conversions import pandas, which takes longer than most files do to write.


def _arrow(numbers: NDArray[Any]) -> Any:
    buffer = pa.py_buffer(np.ascontiguousarray(numbers))
    return pa.Array.from_buffers(pa.from_numpy_dtype(numbers.dtype), len(numbers), [None, buffer])


def _numpy(array: Any, dtype: Any) -> NDArray[Any]:
    return np.frombuffer(array.buffers()[1], dtype)[array.offset : array.offset + len(array)]


def _texts(texts: list[str]) -> Any:
    encoded = list(map(str.encode, texts))
    buffers = [None, pa.py_buffer(np.cumsum([0, *map(len, encoded)], dtype=np.int64)), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.large_string(), len(texts), buffers)


def _text(text: str) -> Any:
    return _texts([text])[0]
