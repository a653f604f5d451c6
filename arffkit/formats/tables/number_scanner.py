"""Splitting the lines of a text table and converting its plain numbers, in one compiled pass.

Every other cell is left as text. The scanner gives up on any line that is not a full and plainly written row.
"""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arffkit.formats.arff.number_kernels import byte_at, read_number
from arffkit.runtime.compiler import always_inline, kernel
from arffkit.runtime.conversions import unsigned
from arffkit.runtime.threads import map_threads

_BLOCK_BYTES = 2 << 20
_CR, _LF, _QUOTE, _ZERO, _PLUS, _MINUS = b'\r\n"0+-'
_FAILED = -1


class LeftCells(NamedTuple):
    """The cells of a block of lines that were left as text, in the file's order."""

    #: Their bytes, without quotes, and where each starts. One more offset ends the last.
    text: NDArray[np.uint8]
    offsets: NDArray[np.int32]
    #: [cell]: its row in the whole table, and its column.
    rows: NDArray[np.int32]
    columns: NDArray[np.int32]


class ScannedTable(NamedTuple):
    #: [column, row]. Only the converted cells are set.
    values: NDArray[np.float64]
    blocks: list[LeftCells]


def scan_table(content: bytes, start: int, delimiter: str, numeric: NDArray[np.bool_]) -> ScannedTable | None:
    """Read the lines from `start` on, or return None. Numbers are converted in the columns that are marked."""
    ended = content if content.endswith(b"\n") else content + b"\n"
    end = len(ended)
    while end > start and ended[end - 1] in (_CR, _LF):
        end -= 1
    bounds = [start]
    while bounds[-1] < end:
        bounds.append(ended.index(b"\n", min(bounds[-1] + _BLOCK_BYTES, end)) + 1)
    blocks, data = list(pairwise(bounds)), np.frombuffer(ended, np.uint8)
    counts = map_threads(lambda block: np.count_nonzero(data[slice(*block)] == _LF), blocks, "Counting lines")
    first_rows = np.cumsum([0, *counts]).tolist()
    if not 0 < first_rows[-1] * len(numeric) <= len(ended) < 2**31:  # Each cell takes at least a byte.
        return None
    values = np.empty((len(numeric), first_rows[-1]))

    def scan_block(number: int) -> LeftCells | None:
        (at, stop), first, last = blocks[number], first_rows[number], first_rows[number + 1]
        offsets, rows, columns = np.empty((3, (last - first) * len(numeric) + 1), np.int32)
        room = LeftCells(np.empty(stop - at, np.uint8), offsets, rows, columns)
        count = _scan(ended, at, first, last, ord(delimiter), numeric, values, room)
        if count == _FAILED:
            return None
        filled = room.text[: offsets[count]], offsets[: count + 1], rows[:count], columns[:count]
        return LeftCells._make(array.copy() for array in filled)

    scanned = [block for block in map_threads(scan_block, range(len(blocks)), "Reading") if block]
    return ScannedTable(values, scanned) if len(scanned) == len(blocks) else None


@kernel(steps=lambda: math.inf, inline_all=True)
def _scan(
    data: bytes,
    at: int,
    first_row: int,
    end_row: int,
    delimiter: int,
    numeric: NDArray[np.bool_],
    values: NDArray[np.float64],
    left: LeftCells,
) -> int:
    """Read these rows, the first of which starts at `at`. Return the number of cells that are left as text."""
    count = left.offsets[0] = 0
    for row in range(first_row, end_row):
        for column in range(len(numeric)):
            value, end = _plain_number(data, at, delimiter) if numeric[column] else (np.nan, at)
            if value == value:
                values[column, unsigned(row)] = value
            else:
                end = _copy_cell(data, at, delimiter, left, count)
                if end == _FAILED:
                    return _FAILED
                left.rows[count], left.columns[count] = row, column
                count += 1
            is_last = column == len(numeric) - 1
            end += is_last and byte_at(data, end) == _CR
            if byte_at(data, end) != (_LF if is_last else delimiter):
                return _FAILED
            at = end + 1
    return count


@always_inline
def _ends_cell(byte: int, delimiter: int) -> bool:
    return (byte == delimiter) | (byte == _LF) | (byte == _CR)


@always_inline
def _plain_number(data: bytes, at: int, delimiter: int) -> tuple[float, int]:
    """The cell's value and end. The value is NaN for text, and for digits that may be an identifier, such as 007."""
    value, end = read_number(data, at)
    first = at + ((byte_at(data, at) == _MINUS) | (byte_at(data, at) == _PLUS))
    is_padded = first + 1 < end and (byte_at(data, first) == _ZERO) & (0 <= byte_at(data, first + 1) - _ZERO <= 9)
    is_plain = _ends_cell(byte_at(data, end), delimiter) & (abs(value) < 2.0**53) & (not is_padded)
    return value if is_plain else np.nan, end


@always_inline
def _copy_cell(data: bytes, at: int, delimiter: int, left: LeftCells, count: int) -> int:
    """Append the cell's text, and return where the cell ends. It may be in quotes, but may hold none."""
    place, quoted = int(left.offsets[count]), byte_at(data, at) == _QUOTE
    at += quoted
    while not _ends_cell(byte_at(data, at), _QUOTE if quoted else delimiter):
        if byte_at(data, at) == _QUOTE:
            return _FAILED
        left.text[place] = byte_at(data, at)
        at, place = at + 1, place + 1
    left.offsets[count + 1] = place
    return _FAILED if quoted and byte_at(data, at) != _QUOTE else at + quoted
