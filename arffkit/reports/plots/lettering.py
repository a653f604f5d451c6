"""Users' names in a picture: measured, shortened, never read as formulas, and in a font that has their letters."""

import re
import textwrap
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TypeVar

from matplotlib.artist import Artist
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.text import Text
from matplotlib.textpath import TextToPath

from arffkit.errors import warn

#: Font sizes, in points.
SMALL, TITLE = 9, 10.5

_FAMILY = "DejaVu Sans"  # it comes with matplotlib
_NO_LETTER = "□"

A = TypeVar("A", bound=Artist)


@cache
def _family_with(character: str) -> str | None:
    fitting = (name for name in _installed() if get_font(_font_file(name)).get_char_index(ord(character)))
    return _FAMILY if character == "\n" else next(fitting, None)


@cache
def _font_file(family: str) -> str:
    return findfont(FontProperties(family=[family]))


@cache
def _installed() -> list[str]:
    """The installed families, sans-serif first, less those that have only boxes, bitmaps or TeX symbols."""
    plain = {entry.name for entry in fontManager.ttflist if entry.style == "normal" and entry.weight == 400}
    usable = [name for name in plain if not re.search("last ?resort|emoji|^cm", name, re.IGNORECASE)]
    return sorted(usable, key=lambda name: (name != _FAMILY, not re.search("Sans|Gothic", name), name))


def _families(text: str) -> list[str]:
    others = () if text.isascii() else filter(None, map(_family_with, text))
    return list(dict.fromkeys([_FAMILY, *others]))


def _drawable(text: str) -> str:
    return text if text.isascii() else "".join(letter if _family_with(letter) else _NO_LETTER for letter in text)


def one_line(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f]", " ", text)


@lru_cache(4096)
def _letter_width(letter: str) -> float:
    shown = _drawable(letter)
    font = FontProperties(family=_families(shown), size=1)
    pair, bare = (TextToPath().get_text_width_height_descent(f"|{text}|", font, False)[0] for text in (shown, ""))
    return pair - bare


def text_width(text: str, size: float = SMALL) -> float:
    """The width of one line, in points."""
    return size * sum(map(_letter_width, one_line(text)))


def shortened(text: str, width: float, size: float = SMALL) -> str:
    """The text on one line of at most `width` points, less its middle if need be."""
    text = one_line(text)
    shown, kept = text, min(len(text), int(4 * width / size))
    while kept > 2 and (len(shown) > kept + 1 or text_width(shown, size) > width):
        kept -= 1
        shown = f"{text[: kept - kept // 3]}…{text[len(text) - kept // 3 :]}"
    return shown


def short_names(names: Sequence[str], width: float = 150) -> list[str]:
    """Shortened names. Those that would look alike get their numbers from 1."""
    texts = [shortened(name, width) for name in names]
    sources: dict[str, set[str]] = {}
    for text, name in zip(texts, names, strict=True):
        sources.setdefault(text, set()).add(name)
    return [f"{text} #{number}" if len(sources[text]) > 1 else text for number, text in enumerate(texts, 1)]


def wrapped(text: str, width: float, size: float = SMALL, most_lines: int = 3) -> str:
    text = shortened(text, 0.85 * most_lines * width, size)
    lines, letters = [text], len(text)
    while letters > 1 and max(text_width(line, size) for line in lines) > width:
        letters -= 1
        lines = textwrap.wrap(text, letters, break_on_hyphens=False) or [""]
    return "\n".join(lines)


def lettered(picture: A) -> A:
    """Make all the picture's text plain, in fonts that can draw it. Call it last."""
    for label in picture.findobj(Text):
        text = label.get_text()
        label.set(text=_drawable(text), fontfamily=_families(text), usetex=False, parse_math=not text)
        if label.get_text() != text:
            warn(
                f"No installed font has some letters of the names, so they are drawn as {_NO_LETTER}. Install one, "
                "such as Noto Sans CJK, and delete fontlist-*.json from matplotlib's cache folder."
            )
    return picture
