"""Reading the rows of a block, in kernels that are always compiled: uncompiled, the tokenizer is far quicker.

It converts plain numbers. For any other token it only lists where each distinct one lies, and the
tokenizer's decoders give their values. It gives up on a block that holds a line of any other shape.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arffkit.formats.arff.rows import DENSE
from arffkit.formats.byte_kernels import byte_at
from arffkit.formats.number_kernels import read_digits, read_number
from arffkit.runtime.compiler import compile_mode, jitable, kernel

_OPEN, _CLOSE, _COMMENT, _BACKSLASH, _MISSING, _POINT = b"{}%\\?."
_WORD, _SEPARATOR, _LINE_END, _QUOTE, _MARK = range(5)
_KINDS = np.zeros(256, np.uint8)
_KINDS[[*range(0x21), ord(",")]] = _SEPARATOR
_KINDS[list(b"\r\n")] = _LINE_END
_KINDS[list(b"'\"")] = _QUOTE
_KINDS[list(b"{}%")] = _MARK

_SLOTS = 2**17
_MOST_PROBES = 6
_MOST_HASHED = 80
_FAILED = -1
#: Where `counts` says how much of each array of a ScannedBlock is filled.
_VALUES, _COLUMNS, _ROWS, _WEIGHTS, _TOKENS, _USES = range(6)


class ScannedBlock(NamedTuple):
    values: NDArray[np.float64]
    columns: NDArray[np.intc]
    sizes: NDArray[np.intc]
    weights: NDArray[np.float64]
    #: The column, start and end of each distinct token that was not converted.
    tokens: NDArray[np.int32]
    #: For each use of such a token: its place in `values`, or minus 1 minus its place in `weights`; and its number.
    uses: NDArray[np.int32]


def scan(data: bytes, numeric: NDArray[np.bool_]) -> ScannedBlock | None:
    """Read a block, or return None if it needs the tokenizer.

    `numeric` marks the numeric columns. It has one more True at its end, for the column that weights are listed under.
    """
    if compile_mode() == "never":
        return None
    most = len(data) * 2 // 3 + 3  # a'' is two tokens; pages that are not written to cost nothing
    arrays: list[Any] = [np.empty(most, kind) for kind in (float, np.intc, np.intc, float)]
    arrays += [np.empty((most, 3), np.int32), np.empty((most, 2), np.int32)]
    counts = np.zeros(len(arrays), np.int64)
    ended = data if data[-1:] in b"\r\n" else data + b"\n"  # every loop below stops at a line end
    if not _scan(ended, numeric, ScannedBlock(*arrays), counts, np.zeros(_SLOTS, np.int32)):
        return None
    return ScannedBlock(*(part[:count] for part, count in zip(arrays, counts, strict=True)))


@kernel(steps=lambda: math.inf)
def _scan(data: bytes, numeric: Any, out: ScannedBlock, counts: Any, slots: Any) -> bool:
    at = 0
    while at < len(data):
        at = _skip(data, at)
        if _kind(data, at) != _LINE_END:
            at = _row(data, at, numeric, out, counts, slots)
            if at == _FAILED or _kind(data, at) != _LINE_END:
                return False
        at += 1
    return True


@jitable
def _row(data: bytes, at: int, numeric: Any, out: ScannedBlock, counts: Any, slots: Any) -> int:
    """Read a row, and return where it ends."""
    width, row, first = len(numeric) - 1, counts[_ROWS], counts[_COLUMNS]
    sparse = byte_at(data, at) == _OPEN
    at, column = _skip(data, at + sparse), -1
    while byte_at(data, at) != _CLOSE if sparse else column < width - 1:
        column, at = _index(data, at, column, width) if sparse else (column + 1, at)
        if at == _FAILED:
            return _FAILED
        value, end = _plain_number(data, at) if numeric[column] else (np.nan, at)
        if np.isnan(value):
            end = _defer(data, at, column, counts[_VALUES], out.tokens, out.uses, counts, slots)
            if end == _FAILED:
                return _FAILED
        out.values[counts[_VALUES]], out.columns[counts[_COLUMNS]] = value, column
        counts[_VALUES] += 1
        counts[_COLUMNS] += sparse
        at = _skip(data, end)
    out.sizes[row], out.weights[row] = counts[_COLUMNS] - first if sparse else DENSE, 1.0
    counts[_ROWS] = counts[_WEIGHTS] = row + 1
    at = _skip(data, at + sparse)
    return _weight(data, _skip(data, at + 1), width, out, counts, slots) if byte_at(data, at) == _OPEN else at


@jitable
def _index(data: bytes, at: int, previous: int, width: int) -> tuple[Any, int]:
    """The index in a sparse row, and where its value starts."""
    index, end = read_digits(data, at, np.uint64(0))
    fits = 0 < end - at < 10 and previous < np.int64(index) < width and _kind(data, end) != _WORD
    return np.int64(index), _skip(data, end) if fits else _FAILED


@jitable
def _weight(data: bytes, at: int, column: int, out: ScannedBlock, counts: Any, slots: Any) -> int:
    """Read the last row's weight and its closing brace."""
    value, end = _plain_number(data, at)
    if np.isnan(value):
        end = _defer(data, at, column, -counts[_ROWS], out.tokens, out.uses, counts, slots)
    if end == _FAILED or byte_at(data, _skip(data, end)) != _CLOSE:
        return _FAILED
    out.weights[counts[_ROWS] - 1] = value
    return _skip(data, _skip(data, end) + 1)


@jitable
def _defer(data: bytes, at: int, column: int, place: int, tokens: Any, uses: Any, counts: Any, slots: Any) -> int:
    """List the token here as used at `place`, unless it is ?, and return its end."""
    end = _token_end(data, at)
    if end != _FAILED and (end - at > 1 or byte_at(data, at) != _MISSING):
        number = _token_number(data, column, at, end, slots, tokens, counts[_TOKENS])
        uses[counts[_USES], 0], uses[counts[_USES], 1] = place, number
        counts[_TOKENS] += number == counts[_TOKENS]
        counts[_USES] += 1
    return end


@jitable
def _kind(data: bytes, at: int) -> int:
    return _KINDS[data[np.uint64(at)]]


@jitable
def _skip(data: bytes, at: int) -> int:
    """Skip separators and any comment, and return where the next token or the line end is."""
    while _kind(data, at) == _SEPARATOR:
        at += 1
    if byte_at(data, at) == _COMMENT:
        while _kind(data, at) != _LINE_END:
            at += 1
    return at


@jitable
def _plain_number(data: bytes, at: int) -> tuple[float, int]:
    """The token's value and end, if it is a plain number, bare or in quotes. Otherwise NaN."""
    quoted = _kind(data, at) == _QUOTE
    value, end = read_number(data, at + quoted, _POINT)
    whole = byte_at(data, end) == byte_at(data, at) if quoted else _kind(data, end) != _WORD
    return value if whole else np.nan, end + quoted


@jitable
def _token_end(data: bytes, start: int) -> int:
    at = start
    if _kind(data, start) != _QUOTE:
        while _kind(data, at) == _WORD:
            at += 1
        return at if at > start else _FAILED
    at, quote = start + 1, byte_at(data, start)
    while byte_at(data, at) != quote:
        if byte_at(data, at) == _BACKSLASH:
            at += 1
        if _kind(data, at) == _LINE_END:
            return _FAILED
        at += 1
    return at + 1


@jitable
def _token_number(data: bytes, column: int, start: int, end: int, slots: Any, tokens: Any, count: int) -> int:
    """The token's place in `tokens`, which is `count` if it is added. A full hash table lists some tokens twice."""
    slot = column + 1
    for at in range(start, min(end, start + _MOST_HASHED)):
        slot = slot * 1_000_003 + byte_at(data, at)
    slot = (slot * 0x1E3779B97F4A7C15) >> 40
    number = count
    for probe in range(_MOST_PROBES):
        known = slots[(slot + probe) & (_SLOTS - 1)] - 1
        if known < 0:
            slots[(slot + probe) & (_SLOTS - 1)] = count + 1
            break
        if tokens[known, 0] == column and _same(data, tokens[known, 1], tokens[known, 2], start, end):
            number = known
            break
    tokens[count, 0], tokens[count, 1], tokens[count, 2] = column, start, end
    return number


@jitable
def _same(data: bytes, start: int, end: int, other_start: int, other_end: int) -> bool:
    same = end - start == other_end - other_start
    while same and start < end:
        same = byte_at(data, start) == byte_at(data, other_start)
        start, other_start = start + 1, other_start + 1
    return same


@kernel(steps=lambda: math.inf)
def fill(found: ScannedBlock, token_values: NDArray[np.float64]) -> None:
    """Put each token's value wherever it is used."""
    values, weights, uses = found.values, found.weights, found.uses
    for use in range(len(uses)):
        place, value = uses[use, 0], token_values[uses[use, 1]]
        if place >= 0:
            values[place] = value
        else:
            weights[-1 - place] = value
