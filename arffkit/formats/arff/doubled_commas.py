"""Finding rows such as `1,,3`. ARFF has no empty field, so the values after the commas may be in the wrong columns."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from arffkit.formats.arff.blocks import Block
from arffkit.formats.arff.tokens import TOKEN, numbered_lines

_DOUBLED = re.compile(r",[ \t]*+,")
_BETWEEN_VALUES = re.compile(r"x[ \t]*+,[ \t]*+,[ \t,]*+x")

MESSAGE = (
    "two commas in a row count as one, here and on any later line, because ARFF has no empty field. "
    "If a value is missing there, write ? for it and remove the extra value. Otherwise remove one comma."
)


class DoubledCommas:
    """Passes rows on unchanged, and remembers the first line that has two commas between two values."""

    def __init__(self) -> None:
        self.line: int | None = None

    def watch_lines(self, lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
        for number, line in lines:
            if self.line is None and _has_doubled_comma(line):
                self.line = number
            yield number, line

    def watch_blocks(self, blocks: Iterable[Block]) -> Iterator[Block]:
        for block in blocks:
            if self.line is None and _may_have_doubled_comma(block.data):
                lines = numbered_lines(block.data, block.first_line)
                self.line = next((number for number, line in lines if _has_doubled_comma(line)), None)
            yield block


def _has_doubled_comma(line: str) -> bool:
    """Commas in quotes or in a comment do not count, nor do those at the ends of the line, which move no value."""
    if not _DOUBLED.search(line):
        return False
    return bool(_BETWEEN_VALUES.search(TOKEN.sub(lambda token: "" if token[0][0] == "%" else "x", line)))


def _may_have_doubled_comma(data: bytes) -> bool:
    """A test of a whole block that is quick enough not to slow the scanner."""
    codes = np.frombuffer(data, np.uint8)
    commas = codes == ord(",")
    if (commas[:-1] & commas[1:]).any():
        return True
    if b" " not in data and b"\t" not in data:
        return False
    blanks = codes <= ord(" ")
    before_blank = commas[:-2] & blanks[1:-1]
    if (before_blank & commas[2:]).any():
        return True
    return bool((before_blank & blanks[2:]).any()) and b",," in data.translate(None, b" \t")
