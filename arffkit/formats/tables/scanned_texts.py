"""How the scanner stores a cell of text in 64 bits, and the distinct texts of a column of such cells.

A cell's top byte tells its form. SHORT is followed by up to seven bytes of text, and LONG by the place in the file
where the text starts. Any other top byte belongs to a float, since the scanner converts no number that is so large.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.labels import Texts
from arffkit.formats.byte_kernels import WORD_BYTES, Bytes, byte_at, first_bytes, first_match, matches, word_at
from arffkit.runtime.compiler import jitable, kernel
from arffkit.runtime.conversions import unsigned

SHORT, LONG = 0x7E << 56, 0x7F << 56
CR, LF, QUOTE, SPACE = b'\r\n" '
_MIXER = np.uint64(0x9E3779B97F4A7C15)
#: Decoding so many bytes at a time keeps them in the processor's cache.
_DECODED_BYTES = 1 << 18


@jitable
def bare_end(data: Bytes, at: int, delimiter: int) -> int:
    """Where a cell without quotes ends."""
    while True:
        word = word_at(data, at)
        found = matches(word, delimiter) | matches(word, LF) | matches(word, CR)
        if found:
            return at + first_match(found)
        at += WORD_BYTES


@jitable
def next_quote(data: Bytes, at: int, stop: int) -> int:
    """Where the next quote is. If there is none before `stop`, the result is `stop` or more."""
    while at < stop:
        found = matches(word_at(data, at), QUOTE)
        if found:
            return at + first_match(found)
        at += WORD_BYTES
    return at


@jitable
def short_cell(data: Bytes, start: int, end: int) -> int:
    return SHORT | int(first_bytes(word_at(data, start), end - start))


class _Distinct(NamedTuple):
    """The distinct texts of a column, numbered from 1."""

    #: Their bytes, each text with a zero after it, and where each such zero ends. `ends[0]` is 0.
    text: NDArray[np.uint8]
    ends: NDArray[np.int64]
    #: [number]: a short text's cell, or LONG with a long one's hash.
    keys: NDArray[np.int64]
    #: A hash table of the numbers, whose size is a power of two.
    slots: NDArray[np.int32]


def texts_of_cells(data: Bytes, cells: NDArray[np.int64], delimiter: int) -> Texts:
    """The texts without the spaces around them, in order of first appearance. A converted cell counts as missing."""
    ends, keys = np.zeros((2, len(cells) + 2), np.int64)
    slots, codes = np.zeros(2 << len(cells).bit_length(), np.int32), np.empty(len(cells), np.int32)
    found = _Distinct(np.empty(len(data) + WORD_BYTES, np.uint8), ends, keys, slots)
    count = _number_texts(data, cells, delimiter, found, codes)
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
def _number_texts(
    data: Bytes, cells: NDArray[np.int64], delimiter: int, found: _Distinct, codes: NDArray[np.int32]
) -> int:
    """Give each cell its text's index, and return the number of texts."""
    count = used = 0
    for row in range(len(cells)):
        key, end = cells[row], used
        if key < SHORT:
            codes[row] = -1
            continue
        if key >= LONG:
            end = _copy_unquoted(data, key - LONG, delimiter, found.text, used)
            key = short_cell(found.text, used, end) if end - used < WORD_BYTES else _long_key(found.text, used, end)
        slot = _slot(found, key, used, end)
        if found.slots[unsigned(slot)] == 0:
            used = (end if key >= LONG else _copy_short(key, found.text, used)) + 1
            count += 1
            found.text[used - 1], found.ends[count], found.keys[count], found.slots[slot] = 0, used, key, count
        codes[row] = found.slots[unsigned(slot)] - 1
    return count


@jitable
def _copy_unquoted(data: Bytes, at: int, delimiter: int, text: NDArray[np.uint8], end: int) -> int:
    """Append the text of the cell that starts here, and return its new end. A doubled quote stands for one."""
    quoted = byte_at(data, at) == QUOTE
    at += quoted
    while True:
        stop = next_quote(data, at, len(data)) if quoted else bare_end(data, at, delimiter)
        is_doubled = quoted and byte_at(data, stop + 1) == QUOTE
        for place in range(stop - at + is_doubled):
            text[unsigned(end + place)] = data[unsigned(at + place)]
        end += stop - at + is_doubled
        if not is_doubled:
            return end
        at = stop + 2


@jitable
def _copy_short(cell: int, text: NDArray[np.uint8], end: int) -> int:
    rest = cell - SHORT
    while rest:
        text[end] = rest & 255
        rest, end = rest >> 8, end + 1
    return end


@jitable
def _mixed(word: np.uint64) -> np.uint64:
    return (word ^ word >> np.uint64(29)) * _MIXER


@jitable
def _long_key(text: NDArray[np.uint8], start: int, end: int) -> int:
    mixed = np.uint64(end - start)
    for at in range(start, end, WORD_BYTES):
        mixed = _mixed(mixed ^ word_at(text, min(at, end - WORD_BYTES)))
    return LONG | int(mixed >> np.uint64(8))


@jitable
def _slot(found: _Distinct, key: int, start: int, end: int) -> int:
    """The slot that holds the text with this key, or else a free one. A long text lies from `start` to `end`."""
    slot = int(_mixed(np.uint64(key)) >> np.uint64(32))
    while True:
        slot &= len(found.slots) - 1
        number = int(found.slots[unsigned(slot)])
        if number == 0 or (found.keys[unsigned(number)] == key and (key < LONG or _is_text(found, number, start, end))):
            return slot
        slot += 1


@jitable
def _is_text(found: _Distinct, number: int, start: int, end: int) -> bool:
    distance, same = start - found.ends[number - 1], found.ends[number] - found.ends[number - 1] == end - start + 1
    for at in range(start, end, WORD_BYTES):
        place = min(at, end - WORD_BYTES)
        same &= word_at(found.text, place) == word_at(found.text, place - distance)
    return same
