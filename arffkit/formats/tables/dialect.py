"""How a text table separates, quotes and escapes its values, and its rows under that rule."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from arffkit.controls import control
from arffkit.dataset.labels import label_number
from arffkit.errors import DataError, OptionError
from arffkit.formats.source import holds_byte
from arffkit.formats.tables.numbers import is_number
from arffkit.formats.tables.table import Row

#: A space stands for any run of spaces and tabs.
_DELIMITERS = "\t;,| "
_NAMED = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";", "pipe": "|"}
_EXCEL_HINT = re.compile(rb'"?sep=([\t;,|])"?[\t;,|]*(?=[\r\n])')
_LINE = re.compile(rb"[^\r\n]*+(?:\r\n?|\n)|.+")
_SIGNED = re.compile(r"'*(\s*[-=+@].*)", re.DOTALL)
_SAMPLE_ROWS, _SAMPLE_BYTES = 100, 1 << 20
_LONGEST_FIELD = 2**31 - 1


@dataclass(frozen=True)
class DelimitedText:
    content: memoryview  # UTF-8
    source: str
    delimiter: str
    quote: str = '"'

    def rows(self) -> Iterator[Row]:
        """The rows that are not blank."""
        csv.field_size_limit(_LONGEST_FIELD)
        lines: Iterator[str] = (line[0].decode() for line in _LINE.finditer(self.content))
        if self.delimiter == " ":
            lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
        latest = ""
        reader = self._reader(latest := line for line in lines)
        while True:
            number = reader.line_num + 1
            try:
                cells = next(reader, None)
            except csv.Error:
                cells = self._padded_row(latest if reader.line_num == number else "", number)
            if cells is None:
                return
            cells = list(map(str.strip, cells))
            if any(cells):
                yield Row(number, cells)

    def start_of_line(self, number: int) -> int:
        return next(islice(_LINE.finditer(self.content), number - 1, None)).start()

    def line_at(self, place: int) -> int:
        """The number of the line that starts at this byte."""
        above = bytes(self.content[:place])
        return 1 + above.count(b"\n") + above.count(b"\r") - above.count(b"\r\n")

    def _reader(self, lines: Any) -> Any:
        escape = "\\" if self.quote == "'" else None
        return csv.reader(
            lines, delimiter=self.delimiter, quotechar=self.quote, escapechar=escape, skipinitialspace=True, strict=True
        )

    def _padded_row(self, line: str, number: int) -> list[str]:
        """The only text that may follow a closing quote is spaces."""
        tight = re.sub(f"{self.quote} +(?={re.escape(self.delimiter)}|\\s*$)", self.quote, line)
        with suppress(csv.Error, StopIteration):
            if tight != line:
                return next(self._reader([tight]))
        raise DataError(
            f"{self.source}, line {number}: a value opens with a quote ({self.quote}) but does not end with one. "
            f"Close the quote, and write any quote inside the value twice."
        )


def delimited_text(content: memoryview, source: str, delimiter: str | None) -> DelimitedText:
    """The text with the delimiter given, or named on Excel's `sep=` line, or else the one that fits best."""
    if hint := _EXCEL_HINT.match(content):
        content, delimiter = content[hint.end() :], delimiter or hint[1].decode()
    delimiter = _checked(delimiter) if delimiter is not None else _best_delimiter(content, source)
    return DelimitedText(content, source, delimiter, _quote(content, delimiter))


def usual_delimiter(source: str) -> str:
    return "\t" if source.lower().removesuffix(".gz").endswith((".tsv", ".tab")) else ","


def _checked(delimiter: str) -> str:
    delimiter = _NAMED.get(delimiter.lower(), delimiter)
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise OptionError(
            f"{delimiter!r} is no delimiter. Give one character, tab or space, as in {control('--delimiter', ';')}."
        )
    return delimiter


def _best_delimiter(content: memoryview, source: str) -> str:
    last_line = _LINE.match(content, min(_SAMPLE_BYTES, len(content)))
    sample = content[: last_line.end()] if last_line else content
    scores = {mark: score for mark in _DELIMITERS if (score := _score(sample, mark))}
    if len(scores) > 1 and source.lower().removesuffix(".gz").endswith((".csv", ".tsv", ".tab")):
        scores.pop(" ", None)
    return max(scores, key=scores.__getitem__, default=usual_delimiter(source))


def _top_rows(content: memoryview, delimiter: str, quote: str) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(DataError):
        for row in islice(DelimitedText(content, "", delimiter, quote).rows(), _SAMPLE_ROWS):
            rows.append(row.cells)
    return rows


def _usual_width(rows: list[list[str]]) -> tuple[int, int]:
    """How many rows have the commonest number of cells, and that number."""
    return max(((count, width) for width, count in Counter(map(len, rows)).items()), default=(0, 0))


def _score(sample: memoryview, delimiter: str) -> tuple[int, float] | None:
    """How many rows have the usual number of cells, then the share of cells that are numbers."""
    if delimiter != " " and not holds_byte(sample, ord(delimiter)):
        return None
    rows = _top_rows(sample, delimiter, _quote(sample, delimiter))
    count, width = _usual_width(rows)
    cells = [cell for row in rows for cell in row[:50]]
    numbers = sum(map(is_number, cells)) / max(1, len(cells))
    if width < 2 or (delimiter == " " and numbers < 0.4):  # spaces between mere words are not delimiters
        return None
    return count, numbers


def _quote(content: memoryview, delimiter: str) -> str:
    """Weka writes CSV with 'single quotes' and backslash escapes. They count only if the whole file keeps to that."""
    if not holds_byte(content, ord("'")):
        return '"'
    edge = re.escape(delimiter.encode()) + rb"\r\n"
    opening = rb"(?<![^%b]%%b)" % edge
    if re.search(b'"' + opening % b'"', content):
        return '"'
    rests = re.findall(b"'" + opening % b"'" + rb"((?:[^'\\\r\n]|\\.)*+'(?![^%b]))?" % edge, content)
    if not rests or not all(rests) or b"".join(rests).count(b"\\") < bytes(content).count(b"\\"):
        return '"'
    return max("'\"", key=lambda quote: _usual_width(_top_rows(content, delimiter, quote))[0])


def _could_run(text: str) -> bool:
    """Whether a spreadsheet would take the text for a formula. Numbers and bare signs, such as +, are safe."""
    found = _SIGNED.fullmatch(text)
    return found is not None and bool(found[1].strip("-=+@ ")) and label_number(found[1]) is None


def guarded(text: str) -> str:
    """The text as it is safe to write in a CSV cell.

    CSV cannot mark a cell as text, so text like a formula gets the apostrophe that spreadsheets use for that purpose.
    Text that already starts with apostrophes gets one more, so that `unguarded` always gives the original back.
    """
    return f"'{text}" if _could_run(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _could_run(text) else text
