"""How the scanner stores a cell of text in 64 bits, and the distinct texts of a column of such cells.

A cell's top byte tells its form. SHORT is followed by up to seven bytes of text, and LONG by the text's place in the
file and its length. ESCAPED is like LONG, for a text whose quotes are doubled. Any lower top byte belongs to a float,
since the scanner converts no number that is so large.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.labels import Texts
from arffkit.formats.byte_kernels import WORD_BYTES, Bytes, find_byte, first_bytes, word_at
from arffkit.runtime.compiler import jitable, kernel
from arffkit.runtime.conversions import unsigned

SHORT, LONG, ESCAPED = 0x7D << 56, 0x7E << 56, 0x7F << 56
_LENGTH_BITS = 20
#: A cell can describe a text that is shorter than the first of these, in a file that is shorter than the second.
TEXT_LIMIT, FILE_LIMIT = 1 << _LENGTH_BITS, 1 << (56 - _LENGTH_BITS)
QUOTE = ord('"')
_MIXER = np.uint64(0x9E3779B97F4A7C15)
#: Decoding so many bytes at a time keeps them in the processor's cache.
_DECODED_BYTES = 1 << 18


@jitable
def text_cell(data: Bytes, start: int, end: int, is_escaped: bool) -> int:
    if end - start < WORD_BYTES and not is_escaped:
        return SHORT | int(first_bytes(word_at(data, start), end - start))
    return (ESCAPED if is_escaped else LONG) | (start << _LENGTH_BITS) | (end - start)


class _Distinct(NamedTuple):
    """The distinct texts of a column, numbered from 1."""

    #: Their bytes, each text with a zero after it, and where each such zero ends. `ends[0]` is 0.
    text: NDArray[np.uint8]
    ends: NDArray[np.int64]
    #: [number]: a short text's cell, or LONG with a long one's hash.
    keys: NDArray[np.int64]
    #: A hash table of the numbers, whose size is a power of two.
    slots: NDArray[np.int32]


def texts_of_cells(data: Bytes, cells: NDArray[np.int64]) -> Texts:
    """The texts without the spaces around them, in order of first appearance."""
    ends, keys = np.empty((2, len(cells) + 1), np.int64)
    slots, codes = np.zeros(2 << len(cells).bit_length(), np.int32), np.empty(len(cells), np.int32)
    found = _Distinct(np.empty(len(data), np.uint8), ends, keys, slots)  # Pages that are not written to cost nothing.
    count = _number_texts(data, cells, found, codes)
    distinct = _decoded(found.text, ends[: count + 1])
    texts, stripped = Texts(distinct, codes), list(map(str.strip, distinct))
    return texts if stripped == distinct else texts.renamed(stripped)


def _decoded(text: NDArray[np.uint8], ends: NDArray[np.int64]) -> list[str]:
    texts: list[str] = []
    start = 0
    while start < ends[-1]:
        end = ends[ends.searchsorted(min(start + _DECODED_BYTES, ends[-1]))]
        texts += str(text[start : end - 1].data, "utf-8").split("\0")
        start = end
    return texts


@kernel(steps=lambda: math.inf, inline_all=True)
def _number_texts(data: Bytes, cells: NDArray[np.int64], found: _Distinct, codes: NDArray[np.int32]) -> int:
    """Give each cell its text's index, and return the number of texts."""
    count = used = found.ends[0] = found.keys[0] = 0
    for row in range(len(cells)):
        key, source, start, end = cells[row], data, 0, 0
        if key >= LONG:
            start = (key >> _LENGTH_BITS) & (FILE_LIMIT - 1)
            end = start + (key & (TEXT_LIMIT - 1))
            if key >= ESCAPED:
                source, start, end = found.text, used, _copy_unescaped(data, start, end, found.text, used)
            key = text_cell(source, start, end, False) if end - start < WORD_BYTES else _long_key(source, start, end)
        slot = _slot(found, key, source, start, end)
        if found.slots[unsigned(slot)] == 0:
            last = _copy(source, start, end, found.text, used) if key >= LONG else _copy_short(key, found.text, used)
            count, used = count + 1, last + 1
            found.text[last], found.ends[count], found.keys[count], found.slots[slot] = 0, used, key, count
        codes[row] = found.slots[unsigned(slot)] - 1
    return count


@jitable
def _copy(source: Bytes, start: int, end: int, text: NDArray[np.uint8], at: int) -> int:
    """Write the text at this place, and return where it ends. The next two functions do likewise."""
    for place in range(end - start):
        text[unsigned(at + place)] = source[unsigned(start + place)]
    return at + end - start


@jitable
def _copy_unescaped(data: Bytes, start: int, end: int, text: NDArray[np.uint8], at: int) -> int:
    while start < end:
        quote = find_byte(data, QUOTE, start, end)  # At the latest, it is the closing one.
        start, at = quote + 2, _copy(data, start, min(quote + 1, end), text, at)
    return at


@jitable
def _copy_short(cell: int, text: NDArray[np.uint8], at: int) -> int:
    rest = cell - SHORT
    while rest:
        text[at] = rest & 255
        rest, at = rest >> 8, at + 1
    return at


@jitable
def _mixed(word: np.uint64) -> np.uint64:
    return (word ^ word >> np.uint64(29)) * _MIXER


@jitable
def _long_key(source: Bytes, start: int, end: int) -> int:
    mixed = np.uint64(end - start)
    for at in range(start, end, WORD_BYTES):
        mixed = _mixed(mixed ^ word_at(source, min(at, end - WORD_BYTES)))
    return LONG | int(mixed >> np.uint64(8))


@jitable
def _slot(found: _Distinct, key: int, source: Bytes, start: int, end: int) -> int:
    """The slot that holds the text with this key, or else a free one. A long text lies in the source."""
    slot = int(_mixed(np.uint64(key)) >> np.uint64(32))
    while True:
        slot &= len(found.slots) - 1
        number = int(found.slots[unsigned(slot)])
        has_key = found.keys[unsigned(number)] == key
        if number == 0 or (has_key and (key < LONG or _is_same(found, number, source, start, end))):
            return slot
        slot += 1


@jitable
def _is_same(found: _Distinct, number: int, source: Bytes, start: int, end: int) -> bool:
    """Whether the long text with this number is the one in the source."""
    first = found.ends[unsigned(number - 1)]
    if found.ends[unsigned(number)] - first != end - start + 1:
        return False
    same = True
    for at in range(start, end, WORD_BYTES):
        place = min(at, end - WORD_BYTES)
        same &= word_at(source, place) == word_at(found.text, first + place - start)
    return same
