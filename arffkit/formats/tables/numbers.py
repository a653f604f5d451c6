"""Numbers as people write them in tables, and the words that stand for a missing one."""

import re
from collections.abc import Iterable, Sequence

#: These are missing in every column.
ALWAYS_MISSING = ("", "?")
#: In any case, these are missing among numbers or dates, and labels among other text.
USUAL_MISSING = frozenset({"na", "n/a", "nan", "null", "#n/a", "<na>", "nat"})
MISSING_WORDS = USUAL_MISSING | {"none", "nil", "missing", "n.a.", "-", "--", "–", "—", ".", "\\n", "-nan"}
MISSING_WORDS |= {"#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
_LONGEST_MISSING = max(map(len, MISSING_WORDS))

_GAPS = " \u00a0\u202f\u2009'’"


def _spelling(mark: str, other: str) -> re.Pattern[str]:
    mark, groups = re.escape(mark), re.escape(other + _GAPS)
    plain = rf"(?:\d+(?:{mark}\d*)?|{mark}\d+)(?:e[-+]?\d+)?"
    grouped = rf"[1-9]\d{{0,2}}([{groups}])\d{{3}}(?:\1\d{{3}})*(?:{mark}\d+)?"
    return re.compile(rf"[-+−]?(?:{plain}|{grouped}|inf|infinity)", re.ASCII | re.IGNORECASE)


#: For each decimal mark, what a number looks like and how to make it one that Python reads.
_SPELLINGS = {".": _spelling(".", ","), ",": _spelling(",", ".")}
_TO_PYTHON = {".": str.maketrans("−", "-", "," + _GAPS), ",": str.maketrans("−,", "-.", "." + _GAPS)}
_INTEGER = re.compile(r"[-+]?(?:(0[0-9]+)|[0-9]{16,})")
_FULL_WIDTH = "０１２３４５６７８９．，＋－ｅＥ"
_FROM_FULL_WIDTH, _ANY_FULL_WIDTH = str.maketrans(_FULL_WIDTH, "0123456789.,+-eE"), re.compile(f"[{_FULL_WIDTH}]")


def half_width(text: str) -> str:
    """The text with ASCII in place of the full-width digits and signs of East Asian keyboards."""
    return text if text.isascii() or not _ANY_FULL_WIDTH.search(text) else text.translate(_FROM_FULL_WIDTH)


def is_number(text: str, mark: str | None = None) -> bool:
    """Whether the text is a number with this decimal mark, or else with either."""
    text = half_width(text)
    return bool(_SPELLINGS[mark or "."].fullmatch(text) or (not mark and _SPELLINGS[","].fullmatch(text)))


def is_missing_word(text: str) -> bool:
    return text in ALWAYS_MISSING or text.lower() in MISSING_WORDS


def missing_words(texts: Iterable[str]) -> list[str]:
    return [text for text in texts if len(text) <= _LONGEST_MISSING and is_missing_word(text)]


def is_identifier(text: str) -> bool:
    """Whether the digits would change as a number: 007, or more of them than a double holds."""
    found = _INTEGER.fullmatch(text := half_width(text))
    return found is not None and (bool(found[1]) or len(text) > 300 or int(text) != float(text))


def parse_numbers(texts: Sequence[str], mark: str) -> list[float] | None:
    """The numbers under this decimal mark, or None if any text is not one."""
    if not all(map(_SPELLINGS[mark].fullmatch, map(half_width, texts))):
        return None
    table = _TO_PYTHON[mark]
    return [float(half_width(text).translate(table)) for text in texts]


def decimal_marks(columns: Iterable[Sequence[str]]) -> set[str]:
    """The marks that some column of numbers needs. 1,5 needs the comma, while 1,500 and 15 fit both."""
    marks: set[str] = set()
    for column in (column for column in columns if re.search("[.,．，]", "".join(column))):
        for mark, other in (".,", ",."):
            if mark not in marks and _all_fit(column, mark) and not _all_fit(column, other):
                marks.add(mark)
    return marks


def _all_fit(texts: Sequence[str], mark: str) -> bool:
    return all(is_number(text, mark) or is_missing_word(text) for text in texts)
