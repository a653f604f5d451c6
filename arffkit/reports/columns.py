"""Aligned columns for a terminal, and the table of texts that an experiment is shown as."""

import shutil
import textwrap
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import starmap, zip_longest

_GAP = "  "
_LEAST_WRAP_WIDTH = 40


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def aligned_lines(rows: Sequence[Sequence[str]], right: Collection[int] = ()) -> list[str]:
    """Every cell padded to its column, flush right for those numbered in `right`. Later rows may be shorter."""
    widths = [max(map(_width, column)) for column in zip_longest(*rows, fillvalue="")]

    def padded(column: int, cell: str) -> str:
        gap = " " * (widths[column] - _width(cell))
        return gap + cell if column in right else cell + gap

    return [_GAP.join(starmap(padded, enumerate(row))) for row in rows]


def text_columns(rows: Sequence[Sequence[str]], right: Collection[int] = ()) -> str:
    return "".join(f"{line.rstrip()}\n" for line in aligned_lines(rows, right))


def wrapped_columns(rows: Sequence[Sequence[str]]) -> str:
    """The last column folds to fit the terminal."""
    starts = aligned_lines([[*row[:-1], ""] for row in rows])
    room = max(shutil.get_terminal_size((120, 24)).columns - len(starts[0]), _LEAST_WRAP_WIDTH)
    ends = (f"\n{' ' * len(starts[0])}".join(textwrap.wrap(row[-1], room)) for row in rows)
    return "".join(f"{(start + end).rstrip()}\n" for start, end in zip(starts, ends, strict=True))


def on_one_line(text: str) -> str:
    """On one line, of bearable length, and with no control codes for the terminal to obey."""
    text = text if len(text) <= 60 else f"{text[:57]}..."
    return without_control_codes(text) or "''"


def without_control_codes(text: str) -> str:
    return "".join(repr(letter)[1:-1] if unicodedata.category(letter) == "Cc" else letter for letter in text)


@dataclass(frozen=True)
class Table:
    """The first row is the heading. `notes` are paragraphs, each a list of lines."""

    title: str
    rows: list[list[str]]
    left_columns: int
    notes: list[list[str]]
    #: Sentences that explain its marks. They go wherever the table goes.
    legend: list[str] = field(default_factory=list)
    #: The indices of the rows that hold only the name of the part below them.
    sections: list[int] = field(default_factory=list)

    @property
    def paragraphs(self) -> list[list[str]]:
        """All that is written below it."""
        return [lines for lines in (self.legend, *self.notes) if lines]
