"""Opening a data file: unpacking it, decoding its text, and the limits on its size."""

import codecs
import io
import os
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

import numpy as np

from arffkit.controls import control
from arffkit.errors import DataError, OptionError
from arffkit.formats.atomic import FilePath, cure_if_locked
from arffkit.formats.options import ReadOptions

Source = FilePath | IO[Any]

MOST_LINE_BYTES = 64 * 2**20
MOST_UNPACKED_BYTES = 2**30
MOST_ATTRIBUTES = 1_000_000
MOST_NESTING = 10

CHUNK_BYTES = 2**20
_CACHED_BYTES = 2**16
#: How much of a .gz is unpacked before its whole size is estimated from the compression so far.
_ESTIMATE_AFTER_BYTES = 4 * 2**20


def title_of(source: Source) -> str:
    """What messages call a path or an open file."""
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    return os.fspath(name) if isinstance(name, str | os.PathLike) and name else "the open file"


def is_gzip(path: FilePath) -> bool:
    return os.fspath(path).lower().endswith(".gz")


def is_utf8(encoding: str | None) -> bool:
    try:
        "".encode(encoding or "utf-8")  # This also refuses codecs that are not for text.
    except LookupError:
        raise OptionError(f"{encoding!r} is not an encoding. Give one such as utf-8, cp1252 or cp932.") from None
    return codecs.lookup(encoding or "utf-8").name in ("utf-8", "utf-8-sig")


def decoding_cure() -> str:
    """What to do about bytes that cannot be decoded. Another encoding would garble a file that is mostly right."""
    return (
        f"If only a few characters are damaged, use {control('--encoding-errors', 'replace')}. "
        f"If the whole file is in another encoding, such as cp1252, cp932 or utf-16, name it with "
        f"{control('--encoding')}."
    )


@contextmanager
def opened(source: Source) -> Iterator[IO[Any]]:
    """The file's stream, unpacked. A failure to read it, inside the block too, becomes a DataError."""
    title = title_of(source)
    try:
        with ExitStack() as stack:
            yield _open_path(source, stack) if isinstance(source, str | os.PathLike) else source
    except FileNotFoundError as error:
        raise DataError(f"{title}: no such file. Check the name and the folder.") from error
    except UnicodeError as error:
        raise DataError(f"{title}: cannot be decoded: {error}. {decoding_cure()}") from error
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None)
        cure = cure_if_locked(title, error) or (
            "Check the name, and that you may read it."
            if reason
            else "Check that it is whole, and that its name fits it."
        )
        raise DataError(f"{title}: cannot be read: {reason or error}. {cure}") from error


@contextmanager
def opened_text(source: Source, options: ReadOptions) -> Iterator[IO[Any]]:
    """A stream of text, or of bytes where the options ask for strict UTF-8, which needs no conversion.

    Unless they are to be replaced, bytes that cannot be decoded are passed on, so that the reader can name their line.
    """
    with opened(source) as stream, ExitStack() as stack:
        if (not is_utf8(options.encoding) or options.replaces_bad_bytes) and isinstance(stream.read(0), bytes):
            errors = "replace" if options.replaces_bad_bytes else "surrogateescape"
            text = io.TextIOWrapper(stream, options.encoding or "utf-8", errors, newline="")
            stack.callback(text.detach)
            yield text
        else:
            yield stream


def _open_path(path: FilePath, stack: ExitStack) -> IO[bytes]:
    try:
        file = stack.enter_context(Path(path).open("rb"))  # noqa: SIM115
    except ValueError as error:  # The name holds a character that no file's name can.
        raise FileNotFoundError from error
    return stack.enter_context(io.BufferedReader(_LimitedGzip(file, os.fspath(path)))) if is_gzip(path) else file


class _LimitedGzip(io.RawIOBase):
    """The content of a gzip file, which is refused if it is longer than MOST_UNPACKED_BYTES.

    A reader could run out of memory before it reaches the limit, and the size that a gzip file records cannot be
    trusted. So a file that is on course to pass the limit is measured at once, without keeping its content.
    """

    def __init__(self, file: IO[bytes], path: str) -> None:
        import gzip

        self._file, self._path, self._content = file, path, gzip.GzipFile(fileobj=file)
        self._packed_bytes = os.fstat(file.fileno()).st_size
        self._unpacked_bytes = 0
        self._may_measure = file.seekable()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._content.readinto(buffer)
        self._unpacked_bytes += count
        self._require_within_limit(self._unpacked_bytes)
        if self._may_measure and self._is_on_course_to_pass_limit():
            self._may_measure = False
            self._measure()
        return count

    def _is_on_course_to_pass_limit(self) -> bool:
        return (
            self._unpacked_bytes > _ESTIMATE_AFTER_BYTES
            and self._unpacked_bytes * self._packed_bytes > MOST_UNPACKED_BYTES * self._file.tell()
        )

    def _measure(self) -> None:
        import gzip

        with gzip.open(self._path) as content:
            while content.read(CHUNK_BYTES):
                self._require_within_limit(content.tell())

    def _require_within_limit(self, size: int) -> None:
        if size > MOST_UNPACKED_BYTES:
            raise DataError(
                f"{self._path}: it unpacks to more than the limit of {MOST_UNPACKED_BYTES >> 20:,} MiB for a .gz file. "
                "If you trust it and have the memory, unpack it and give the unpacked file."
            )


def utf8_content(source: str, options: ReadOptions, ending: bytes = b"") -> memoryview:
    """The whole text in UTF-8, with no byte order mark, and with the `ending` appended."""
    encoding = options.encoding or "UTF-8"
    already_utf8, content = is_utf8(encoding), _content(source, ending)
    raw = content[: len(content) - len(ending)]
    if already_utf8 and raw[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        raise DataError(
            f"{source}, line 1: this starts like UTF-16, which Excel calls Unicode Text. "
            f"Use {control('--encoding', 'utf-16')}, or save it as UTF-8."
        )
    try:
        if not (already_utf8 and _is_valid_utf8(raw)):
            content = memoryview(bytearray(str(raw, encoding, options.encoding_errors or "strict").encode() + ending))
    except UnicodeError as error:
        line = bytes(raw[: getattr(error, "start", 0)]).count(b"\n") + 1
        raise DataError(f"{source}, line {line}: this is not {encoding} text. {decoding_cure()}") from error
    start = bytes(content[: min(1000, len(content) - len(ending))])
    if 4 * start.count(b"\0") > len(start):
        raise DataError(
            f"{source}, line 1: this is not text, or it is UTF-16. Try it with {control('--encoding', 'utf-16-le')}."
        )
    return _without_marks(content) if start.startswith(codecs.BOM_UTF8) else content


def _without_marks(content: memoryview) -> memoryview:
    """Remove the byte order mark at the start, and those of further files that were joined to the first."""
    mark, rest = codecs.BOM_UTF8, content[len(codecs.BOM_UTF8) :]
    return memoryview(bytearray(rest).replace(b"\n" + mark, b"\n")) if holds_byte(rest, mark[0]) else rest


def holds_byte(content: memoryview, byte: int) -> bool:
    return any(byte in bytes(chunk) for chunk in chunks_of(content))


def chunks_of(content: memoryview) -> Iterator[memoryview]:
    """Pieces that are small enough to be copied within the processor's cache."""
    return (content[start : start + _CACHED_BYTES] for start in range(0, len(content), _CACHED_BYTES))


def _is_valid_utf8(raw: memoryview) -> bool:
    try:
        if np.asarray(raw).max(initial=0) > 127:
            deque(codecs.iterdecode(map(bytes, chunks_of(raw)), "utf-8"), maxlen=0)
    except UnicodeError:
        return False
    return True


def _content(source: str, ending: bytes) -> memoryview:
    size = last_line_bytes = 0
    with opened(source) as file:
        # NumPy gets a large piece of memory several times as fast as Python's bytes do.
        whole = np.empty(min(Path(source).stat().st_size, MOST_UNPACKED_BYTES) + len(ending), np.uint8).data
        while chunk := file.read(CHUNK_BYTES):
            ends = [end for mark in (b"\n", b"\r") if (end := chunk.find(mark)) >= 0]
            if last_line_bytes + min(ends, default=len(chunk)) > MOST_LINE_BYTES:
                line = bytes(whole[:size]).count(b"\n") + 1
                raise DataError(
                    f"{source}, line {line}: the line is longer than the limit of {MOST_LINE_BYTES >> 20} MiB. "
                    "Check that the file is a table, with one row on each line."
                )
            last_feed = chunk.rfind(b"\n")
            after_last_end = len(chunk) - 1 - max(last_feed, chunk.rfind(b"\r", last_feed + 1))
            last_line_bytes = after_last_end if ends else last_line_bytes + len(chunk)
            whole, size = _appended(whole, size, chunk)
    whole, size = _appended(whole, size, ending)
    return whole[:size]


def _appended(whole: memoryview, size: int, more: bytes) -> tuple[memoryview, int]:
    """The buffer with more after its first `size` bytes, and their new number. A full buffer is doubled."""
    if size + len(more) > len(whole):
        filled, whole = whole[:size], np.empty(2 * size + len(more), np.uint8).data
        whole[:size] = filled
    whole[size : size + len(more)] = more
    return whole, size + len(more)
