"""A text file's content."""

import codecs
import io

from arffkit.errors import DataError
from arffkit.formats.arff.limits import MOST_LINE_BYTES
from arffkit.formats.arff.source import is_utf8, opened

_CHUNK = 1 << 20


def utf8_content(source: str, encoding: str | None) -> bytes:
    """The whole text in UTF-8, with no byte order mark."""
    already, raw = is_utf8(encoding), _bytes(source)
    try:
        content = raw if already and raw.isascii() else raw.decode(encoding or "utf-8").encode()
    except UnicodeError as error:
        if already and raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise DataError(
                f"{source}, line 1: this starts like UTF-16, which Excel calls Unicode Text. "
                "Give --encoding utf-16, or save it as UTF-8."
            ) from error
        line = raw.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise DataError(
            f"{source}, line {line}: this is not {encoding or 'UTF-8'} text. Name the file's encoding with --encoding, "
            "such as cp1252 for Excel on Windows, utf-16 or shift_jis, or save it as UTF-8."
        ) from error
    if 4 * content.count(b"\0", 0, 1000) > len(content[:1000]):
        raise DataError(f"{source}, line 1: this is not text, or it is UTF-16. Try --encoding utf-16-le.")
    return content.removeprefix("\ufeff".encode())


def _bytes(source: str) -> bytes:
    whole, open_line = io.BytesIO(), 0
    with opened(source, None) as file:
        while chunk := file.read(_CHUNK):
            ends = [end for mark in (b"\n", b"\r") if (end := chunk.find(mark)) >= 0]
            if open_line + min(ends, default=len(chunk)) > MOST_LINE_BYTES:
                line = whole.getvalue().count(b"\n") + 1
                raise DataError(
                    f"{source}, line {line}: the line is longer than the limit of {MOST_LINE_BYTES >> 20} MiB. "
                    "Check that the file is a table, with one row on each line."
                )
            open_line = len(chunk) - 1 - max(chunk.rfind(b"\n"), chunk.rfind(b"\r")) if ends else open_line + len(chunk)
            whole.write(chunk)
    return whole.getvalue()
