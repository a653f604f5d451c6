"""Opening a data file: unpacking it, decoding its text, and the limits on its size."""

import codecs
import io
import os
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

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


def utf8_content(source: str, options: ReadOptions) -> bytes:
    """The whole text in UTF-8, with no byte order mark."""
    encoding = options.encoding or "UTF-8"
    already_utf8, raw = is_utf8(encoding), _content(source)
    if already_utf8 and raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise DataError(
            f"{source}, line 1: this starts like UTF-16, which Excel calls Unicode Text. "
            f"Use {control('--encoding', 'utf-16')}, or save it as UTF-8."
        )
    try:
        errors = options.encoding_errors or "strict"
        text = "" if already_utf8 and raw.isascii() else raw.decode(encoding, errors)
        is_unchanged = already_utf8 and (errors == "strict" or not text)
        content = raw if is_unchanged else text.encode()
    except UnicodeError as error:
        line = raw.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise DataError(f"{source}, line {line}: this is not {encoding} text. {decoding_cure()}") from error
    if 4 * content.count(b"\0", 0, 1000) > len(content[:1000]):
        raise DataError(
            f"{source}, line 1: this is not text, or it is UTF-16. Try it with {control('--encoding', 'utf-16-le')}."
        )
    return content.removeprefix(codecs.BOM_UTF8)


def _content(source: str) -> bytes:
    whole, last_line_bytes = io.BytesIO(), 0
    with opened(source) as file:
        while chunk := file.read(CHUNK_BYTES):
            ends = [end for mark in (b"\n", b"\r") if (end := chunk.find(mark)) >= 0]
            if last_line_bytes + min(ends, default=len(chunk)) > MOST_LINE_BYTES:
                line = whole.getvalue().count(b"\n") + 1
                raise DataError(
                    f"{source}, line {line}: the line is longer than the limit of {MOST_LINE_BYTES >> 20} MiB. "
                    "Check that the file is a table, with one row on each line."
                )
            after_last_end = len(chunk) - 1 - max(chunk.rfind(b"\n"), chunk.rfind(b"\r"))
            last_line_bytes = after_last_end if ends else last_line_bytes + len(chunk)
            whole.write(chunk)
    return whole.getvalue()
