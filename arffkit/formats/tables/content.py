"""A text file's content."""

from arffkit.errors import DataError
from arffkit.formats.arff.limits import MOST_LINE_BYTES
from arffkit.formats.arff.source import is_utf8, opened

_CHUNK = 8 << 20


def utf8_content(source: str, encoding: str | None) -> bytes:
    """The whole text in UTF-8, with no byte order mark."""
    already, raw = is_utf8(encoding), _bytes(source)
    try:
        text = raw.decode("utf-8" if already else str(encoding))
        content = raw if already else text.encode()
    except UnicodeError as error:
        line = raw.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise DataError(
            f"{source}, line {line}: this is not {encoding or 'UTF-8'} text. Name the file's encoding with --encoding, "
            "such as cp1252 for Excel on Windows, utf-16 or shift_jis, or save it as UTF-8."
        ) from error
    if 4 * text.count("\0", 0, 1000) > len(text[:1000]):
        raise DataError(f"{source}, line 1: this is not text, or it is UTF-16. Try --encoding utf-16-le.")
    return content.removeprefix("\ufeff".encode())


def _bytes(source: str) -> bytes:
    chunks: list[bytes] = []
    open_line = 0
    with opened(source, None) as file:
        while chunk := file.read(_CHUNK):
            ends = [end for mark in (b"\n", b"\r") if (end := chunk.find(mark)) >= 0]
            if open_line + min(ends, default=len(chunk)) > MOST_LINE_BYTES:
                line = sum(part.count(b"\n") for part in chunks) + 1
                raise DataError(
                    f"{source}, line {line}: the line is longer than the limit of {MOST_LINE_BYTES >> 20} MiB. "
                    "Check that the file is a table, with one row on each line."
                )
            open_line = len(chunk) - 1 - max(chunk.rfind(b"\n"), chunk.rfind(b"\r")) if ends else open_line + len(chunk)
            chunks.append(chunk)
    return b"".join(chunks)
