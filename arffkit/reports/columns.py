"""Aligned columns for a terminal."""

import shutil
import textwrap
import unicodedata
from collections.abc import Collection, Sequence

_GAP = "  "
_LEAST_WRAP_WIDTH = 40


def _width(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def text_columns(rows: Sequence[Sequence[str]], right: Collection[int] = (), wrap: bool = False) -> str:
    """The columns numbered in `right` are set flush right. With `wrap`, the last folds to fit the terminal."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    indent = sum(widths[:-1]) + len(_GAP) * (len(widths) - 1)
    room = max(shutil.get_terminal_size((120, 24)).columns - indent, _LEAST_WRAP_WIDTH)

    def line(row: Sequence[str]) -> str:
        pads = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = [pads[at] + cell if at in right else cell + pads[at] for at, cell in enumerate(row)]
        if wrap:
            cells[-1] = f"\n{' ' * indent}".join(textwrap.wrap(row[-1], room))
        return _GAP.join(cells).rstrip() + "\n"

    return "".join(map(line, rows))
