"""Reading text in compiled code, by the byte or by the word. A word is eight bytes, the first in its lowest bits."""

import numpy as np
from numpy.typing import NDArray

from arffkit.runtime.compiler import jitable

Bytes = bytes | NDArray[np.uint8]

WORD_BYTES = 8
#: After a text, this ends its last line and lets a word be read at any of its bytes.
PADDING = b"\n" * WORD_BYTES


@jitable
def byte_at(data: Bytes, at: int) -> int:
    return np.int64(data[np.uint64(at)])  # type: ignore[return-value]  # an unsigned index needs no wrapping


@jitable
def repeated(byte: int) -> np.uint64:
    """The word that has this byte eight times."""
    return np.uint64(byte) * np.uint64(0x0101010101010101)


@jitable
def word_at(data: Bytes, at: int) -> np.uint64:
    """The eight bytes from here on, which must all exist. The compiler turns the loop into one load."""
    word = np.uint64(0)
    for place in range(WORD_BYTES):
        word |= np.uint64(data[np.uint64(at + place)]) << np.uint64(8 * place)
    return word


@jitable
def first_bytes(word: np.uint64, count: int) -> np.uint64:
    """The word with only its first 0 to 7 bytes."""
    return word & ((np.uint64(1) << np.uint64(8 * count)) - np.uint64(1))


@jitable
def matches(word: np.uint64, byte: int) -> np.uint64:
    """The top bit of the first byte that is this one. Those of later bytes may be set too, even if they differ."""
    others = word ^ repeated(byte)
    return (others - repeated(1)) & ~others & repeated(0x80)


@jitable
def first_match(found: np.uint64) -> int:
    """The place of the first byte that a result of `matches` marks."""
    zeros = 64
    while found:  # The compiler turns the loop into one instruction that counts the trailing zeros.
        found, zeros = found << np.uint64(1), zeros - 1
    return zeros >> 3


@jitable
def find_byte(data: Bytes, byte: int, at: int, stop: int) -> int:
    """Where the byte next is. If that is not before `stop`, the result is `stop` or more."""
    while at < stop:
        found = matches(word_at(data, at), byte)
        if found:
            return at + first_match(found)
        at += WORD_BYTES
    return at
