"""A stream as blocks of whole lines in UTF-8."""

from collections.abc import Iterator
from typing import IO, Any, NamedTuple

import numpy as np

from arffkit.formats.arff.problems import Log
from arffkit.formats.source import MOST_LINE_BYTES

#: Blocks start small, because the rows that share a block with the header go through the tokenizer.
FIRST_BLOCK_BYTES = 2**13
#: With larger blocks, NumPy backs the scanner's mostly unused buffers with huge pages, which cost time and memory.
BLOCK_BYTES = 480 * 2**10


class Block(NamedTuple):
    first_line: int
    data: bytes


def blocks(stream: IO[Any], log: Log) -> Iterator[Block]:
    line, size, held = 1, FIRST_BLOCK_BYTES, b""
    while piece := stream.read(min(max(size, len(held)), MOST_LINE_BYTES + 2 - len(held))):
        held += piece.encode("utf-8", "surrogatepass") if isinstance(piece, str) else piece
        if end := _last_line_end(held):
            data, held = held[:end], held[end:]
            yield Block(line, data)
            line += _line_count(data)
        if len(held) > MOST_LINE_BYTES:
            raise Log(log.title, line).fatal(
                f"the line is longer than the limit of {MOST_LINE_BYTES >> 20} MiB. "
                "Check that the file is ARFF, with one row on each line."
            )
        size = min(2 * size, BLOCK_BYTES)
    if held:
        yield Block(line, held)


def _last_line_end(data: bytes) -> int:
    """Where data can be cut: not inside a CRLF, nor after a backslash, which may join two lines. 0 for nowhere."""
    for mark, stop in ((b"\n", len(data)), (b"\r", len(data) - 1)):
        while (stop := data.rfind(mark, 0, stop)) >= 0:
            if data[stop - 1 : stop] != b"\\" and data[stop : stop + 2] != b"\r\n":
                return stop + 1
    return 0


def _line_count(data: bytes) -> int:
    codes = np.frombuffer(data, np.uint8)
    feeds = codes == ord("\n")
    count = np.count_nonzero(feeds)
    if b"\r" in data:
        returns = codes == ord("\r")
        count += np.count_nonzero(returns) - np.count_nonzero(returns[:-1] & feeds[1:])
    return int(count)
