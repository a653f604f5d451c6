"""A path or an open file as blocks of whole lines in UTF-8."""

import codecs
import io
import os
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np

from arffkit.errors import DataError, OptionError
from arffkit.formats.arff.limits import MOST_LINE_BYTES
from arffkit.formats.arff.problems import Log
from arffkit.formats.atomic import FilePath

Source = FilePath | IO[Any]

#: Blocks start small, because the rows that share a block with the header go through the tokenizer.
FIRST_BLOCK_BYTES = 2**13
#: With larger ones, NumPy gives the scanner's mostly unused room huge pages, which cost time and memory.
BLOCK_BYTES = 480 * 2**10


class Block(NamedTuple):
    first_line: int
    data: bytes


def title_of(source: Source) -> str:
    """What messages call a path or an open file."""
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    return os.fspath(name) if isinstance(name, str | os.PathLike) and name else "the open file"


def is_gzip(path: FilePath) -> bool:
    return os.fspath(path).lower().endswith(".gz")


@contextmanager
def opened(source: Source, encoding: str | None) -> Iterator[IO[Any]]:
    """A stream of text, or of UTF-8 bytes. A failure to read it, inside the block too, becomes a DataError."""
    title = title_of(source)
    try:
        with ExitStack() as stack:
            stream = stack.enter_context(_open_path(source)) if isinstance(source, str | os.PathLike) else source
            if not is_utf8(encoding) and isinstance(stream.read(0), bytes):
                stream = io.TextIOWrapper(stream, encoding, "surrogateescape", newline="")
                stack.callback(stream.detach)
            yield stream
    except FileNotFoundError as error:
        raise DataError(f"{title}: no such file. Check the name and the folder.") from error
    except UnicodeError as error:
        raise DataError(f"{title}: cannot be decoded: {error}. Name the file's encoding with --encoding.") from error
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None)
        cure = "Give a file that you may read." if reason else "Check that it is whole, and that its name fits it."
        raise DataError(f"{title}: cannot be read: {reason or error}. {cure}") from error


def is_utf8(encoding: str | None) -> bool:
    try:
        "".encode(encoding or "utf-8")  # refuses codecs that are not for text, too
    except LookupError:
        raise OptionError(f"{encoding!r} is not an encoding. Give one such as utf-8, cp1252 or shift_jis.") from None
    return codecs.lookup(encoding or "utf-8").name in ("utf-8", "utf-8-sig")


def _open_path(path: FilePath) -> Any:
    if not is_gzip(path):
        return Path(path).open("rb")
    import gzip

    return gzip.open(path)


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
