"""Splitting a text table into cells and converting its plain numbers and dates, in one compiled pass on all cores.

The scanner gives up on a line that has irregular quotes, or more cells than the table has columns.
"""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arffkit.formats.byte_kernels import WORD_BYTES, Bytes, byte_at, find_byte, first_match, matches, word_at
from arffkit.formats.tables.scanned_texts import FILE_LIMIT, QUOTE, SHORT, TEXT_LIMIT, text_cell
from arffkit.formats.tables.scanned_values import plain_date, plain_number
from arffkit.runtime.compiler import always_inline, kernel
from arffkit.runtime.conversions import float_to_bits, unsigned
from arffkit.runtime.threads import map_threads

#: What the scanner tries to convert a column's cells to.
TEXT, NUMBER, DATE = range(3)
_BLOCK_BYTES = 2 << 20
_CR, _LF, _SPACE = b"\r\n "
_FAILED = -1


class Block(NamedTuple):
    """The bytes of some rows, and the rows of the table that they may fill, which are one for each line."""

    start: int
    stop: int
    first_row: int
    end_row: int


class Scan(NamedTuple):
    #: [column, row]: the bits of a number or a date, or a text as `scanned_texts` stores it.
    cells: NDArray[np.int64]
    #: [row]: the byte at which it starts, or -1 if it was not needed.
    starts: NDArray[np.int64]
    #: [row]: how many cells it has in the file. Those that it lacks are stored as empty texts.
    widths: NDArray[np.int32]


class Scanner(NamedTuple):
    data: Bytes
    delimiter: int
    blocks: list[Block]

    def scan(self, kinds: NDArray[np.int8], mark: str) -> Scan | None:
        """Read the rows, with this kind for each column and this decimal mark, or return None."""
        rows = self.blocks[-1].end_row
        found = Scan(np.empty((len(kinds), rows), np.int64), np.empty(rows, np.int64), np.empty(rows, np.int32))

        def scan_block(block: Block) -> bool:
            return _scan(self.data, block, self.delimiter, ord(mark), kinds, found)

        return found if all(map_threads(scan_block, self.blocks, "Reading")) else None


def scanner_for(content: memoryview, start: int, delimiter: str, width: int) -> Scanner | None:
    """A scanner of the rows from `start` on, cut into blocks. The content must end in `PADDING`."""
    data, stop = np.frombuffer(content, np.uint8), len(content)
    while _is_line_end(content[stop - 1]):
        stop -= 1
    spans = list(pairwise([*range(start, stop, _BLOCK_BYTES), stop]))
    counts = map_threads(lambda span: _count(data, *span), spans, "Counting lines")
    feeds, returns, quotes, zeros = np.cumsum(list(counts), axis=0).T.tolist()
    line_end, lines = (_LF, feeds) if feeds[-1] >= returns[-1] else (_CR, returns)
    # Each line gets room for a full row. With more than two cells for each byte, most of it would be wasted.
    wastes_room = lines[-1] * width > 2 * len(data)
    if wastes_room or zeros[-1] or len(data) >= FILE_LIMIT:  # A zero would end a scanned text.
        return None
    cuts = [(start, 0)]
    for span, lines_before, quotes_before in zip(spans[1:], lines, quotes, strict=False):
        end, more_lines = _row_end(data, *span, line_end, quotes_before % 2)
        if end != _FAILED:
            cuts.append((end, lines_before + more_lines))
    bounds = pairwise([*cuts, (stop, lines[-1] + 1)])
    return Scanner(data, ord(delimiter), [Block(at, end, row, end_row) for (at, row), (end, end_row) in bounds])


@kernel(steps=lambda: math.inf)
def _count(data: Bytes, start: int, stop: int) -> tuple[np.int32, ...]:
    """The numbers of line feeds, carriage returns, quotes and zeros. Narrow sums let it take many bytes at once."""
    feeds = returns = quotes = zeros = np.int32(0)
    for at in range(start, stop):
        byte = data[unsigned(at)]
        feeds, returns = np.int32(feeds + (byte == _LF)), np.int32(returns + (byte == _CR))
        quotes, zeros = np.int32(quotes + (byte == QUOTE)), np.int32(zeros + (byte == 0))
    return feeds, returns, quotes, zeros


@kernel(steps=lambda: math.inf)
def _row_end(data: Bytes, start: int, stop: int, line_end: int, open_quotes: int) -> tuple[int, int]:
    """Where the first line that ends outside quotes does, and how many lines end up to there."""
    lines = 0
    for at in range(start, stop):
        open_quotes ^= data[at] == QUOTE
        lines += data[at] == line_end
        if data[at] == line_end and not open_quotes:
            return at + 1, lines
    return _FAILED, 0


@kernel(steps=lambda: math.inf, inline_all=True)
def _scan(data: Bytes, block: Block, delimiter: int, mark: int, kinds: NDArray[np.int8], found: Scan) -> bool:
    at, row = block.start, block.first_row
    while at < block.stop:
        start = at
        while byte_at(data, at) == delimiter or byte_at(data, at) == _SPACE:
            at += 1
        if not _is_line_end(byte_at(data, at)):
            if row == block.end_row:
                return False
            found.starts[row], found.widths[row], at = start, len(kinds), start - 1
            for column in range(len(kinds)):
                if column and byte_at(data, at) != delimiter:
                    _end_early(found, row, column)
                    break
                found.cells[column, unsigned(row)], at = _cell(data, at + 1, block.stop, delimiter, mark, kinds[column])
                if at == _FAILED:
                    return False
            if not _is_line_end(byte_at(data, at)):
                return False
            row += 1
        at += 1
    for unused in range(row, block.end_row):
        found.starts[unused] = -1
    return True


@always_inline
def _end_early(found: Scan, row: int, width: int) -> None:
    found.widths[row] = width
    for column in range(width, len(found.cells)):
        found.cells[column, row] = SHORT


@always_inline
def _is_line_end(byte: int) -> bool:
    return (byte == _LF) | (byte == _CR)


@always_inline
def _cell(data: Bytes, at: int, stop: int, delimiter: int, mark: int, kind: int) -> tuple[int, int]:
    """The cell that starts here, and where it ends."""
    while byte_at(data, at) == _SPACE:
        at += 1
    is_escaped = False
    if byte_at(data, at) == QUOTE:
        first, last = at + 1, find_byte(data, QUOTE, at + 1, stop)
        while last < stop and byte_at(data, last + 1) == QUOTE:
            is_escaped, last = True, find_byte(data, QUOTE, last + 2, stop)
        if last >= stop:
            return 0, _FAILED
        end = last + 1
    else:
        first = at
        end = last = _bare_end(data, at, delimiter)
    if kind != TEXT:
        while last > first and byte_at(data, last - 1) == _SPACE:
            last -= 1
        value = plain_number(data, first, last, mark) if kind == NUMBER else plain_date(data, first, last)
        if value == value:
            return float_to_bits(value), end
    return text_cell(data, first, last, is_escaped), end if end - at < TEXT_LIMIT else _FAILED


@always_inline
def _bare_end(data: Bytes, at: int, delimiter: int) -> int:
    """Where a cell without quotes ends."""
    while True:
        word = word_at(data, at)
        found = matches(word, delimiter) | matches(word, _LF) | matches(word, _CR)
        if found:
            return at + first_match(found)
        at += WORD_BYTES
