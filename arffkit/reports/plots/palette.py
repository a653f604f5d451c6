"""One colour and one marker for each class, by its place in the header, in every picture."""

from collections.abc import Sequence
from typing import Any

from matplotlib.colors import to_rgb

from arffkit.errors import DataError, OptionError

#: Okabe and Ito's colour-blind-safe colours, then others, most of them from Paul Tol's schemes.
_PALETTE = (
    "#0072b2 #e69f00 #009e73 #cc79a7 #56b4e9 #d55e00 #f0e442 "
    "#332288 #882255 #999933 #44aa99 #ddcc77 #117733 #aa4499 #cc6677 #661100 #6699cc #888888 #222222 #bbccee "
    "#ee8866 #aaaa00 #99ddff #ffaabb #225555 #663333 #ccddaa #7755ee #666633 #ee3377"
)
_COLOURS = _PALETTE.split()
_MARKERS = "os^DvPX<>"
_DASHES = ("-", (0, (5, 2)), (0, (1.5, 1.5)), (0, (6, 1.5, 1.5, 1.5)))
_MOST_LINES = 20

#: How many classes colour alone tells apart for every eye, and how many it does with markers or order to help.
DISTINCT_COLOURS, MOST_CLASSES = 7, len(_COLOURS)
#: For what is not a class.
INK, GREY, FAINT = "#222222", "#777777", "#e6e6e6"


def class_colour(index: int) -> str:
    return _COLOURS[index % len(_COLOURS)]


def class_marker(index: int) -> str:
    return _MARKERS[index % len(_MARKERS)]


def line_style(index: int) -> dict[str, Any]:
    """The colour and dashes of a class's curve, or of a classifier's."""
    return {"color": class_colour(index), "linewidth": 2, "linestyle": _DASHES[index % len(_DASHES)]}


def check_line_count(classifiers: int) -> None:
    if classifiers > _MOST_LINES:
        raise OptionError(f"A picture is legible with {_MOST_LINES} classifiers, not {classifiers}. Draw fewer.")


def class_tint(index: int, strength: float = 0.25) -> tuple[float, float, float]:
    """The class's colour mixed with white, to lie behind points or text."""
    red, green, blue = (1 - strength * (1 - part) for part in to_rgb(class_colour(index)))
    return red, green, blue


def ink_on(colour: Sequence[float]) -> str:
    """Black or white, whichever reads better on the colour."""
    return "black" if 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2] > 0.5 else "white"


def check_class_count(count: int, title: str, cure: str) -> None:
    if count > MOST_CLASSES:
        raise DataError(f"{title} has {count:,} classes, and colours can tell only {MOST_CLASSES} apart. {cure}")
