"""Dates as people write them in tables."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from arffkit.dataset.attribute import DEFAULT_DATE_FORMAT
from arffkit.dataset.labels import date_unit

_EPOCH, _MILLISECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(milliseconds=1)
_ISO = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d{1,3}0*)?)?(?P<zone> ?(Z|[-+]\d\d(:?\d\d)?))?)?", re.ASCII)
ISO_IN_UTC = re.compile(r"[1-9]\d{3}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d{1,3})?)?)?", re.ASCII)
_DATE_LIKE = re.compile(
    r"(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3\d{4}|\d\d?/\d\d?/\d\d"
    r"|\d\d?[- ][a-z]{3,9}[- ]\d{4}|[a-z]{3,9} \d\d?, \d{4})([T ]\d\d?:\d\d.*)?",
    re.ASCII | re.IGNORECASE,
)
_DAYS = (
    *(mark.join(order) for mark in "/-." for order in (("%Y", "%m", "%d"), ("%d", "%m", "%Y"), ("%m", "%d", "%Y"))),
    *(form.format(month) for month in ("%b", "%B") for form in ("%d {} %Y", "%d-{}-%Y", "{} %d, %Y")),
)
_TIMES = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
_IN_JAVA = {
    "Y": "yyyy",
    "y": "yy",
    "m": "MM",
    "d": "dd",
    "b": "MMM",
    "B": "MMMM",
    "H": "HH",
    "I": "hh",
    "M": "mm",
    "S": "ss",
    "p": "a",
}

#: Milliseconds from a text, or a ValueError.
Parser = Callable[[str], float]


class DateReading(NamedTuple):
    """One way to read a column: its pattern in Java's notation, and the dates up to the first text that misfits."""

    pattern: str
    milliseconds: list[float]


def looks_like_date(text: str) -> bool:
    return _DATE_LIKE.fullmatch(text) is not None


def readings(texts: Sequence[str], pattern: str | None = None) -> list[DateReading]:
    """The readings that get furthest, no two with the same dates. Without a pattern, the usual ones are tried."""
    if not pattern and all(map(ISO_IN_UTC.fullmatch, texts)):
        with suppress(ValueError):  # an impossible date is found one by one below
            return [DateReading("ISO 8601", np.array(texts, "datetime64[ms]").astype(np.float64).tolist())]
    found = [_read(texts, name, parse) for name, parse in _parsers(pattern).items()]
    furthest = max(len(reading.milliseconds) for reading in found)
    best: list[DateReading] = []
    for reading in found:
        if len(reading.milliseconds) == furthest and all(reading.milliseconds != other.milliseconds for other in best):
            best.append(reading)
    return best


def fitting_patterns(texts: Sequence[str]) -> list[str]:
    """Patterns to suggest, each of which reads all the texts. They include years of two digits."""
    short = sorted((day.replace("%Y", "%y") for day in _DAYS), key=lambda day: day.startswith("%y"))
    parsers = _form_parsers([*_DAYS, *short]).items()
    return [name for name, parse in parsers if len(_read(texts, name, parse).milliseconds) == len(texts)]


def proven_order(reading: DateReading) -> str | None:
    """`dd` or `MM`, whichever comes first, if a day past the 12th shows it."""
    if not re.match(r"(dd\WMM|MM\Wdd)\W", reading.pattern):
        return None
    days = ((_EPOCH + moment * _MILLISECOND).day for moment in reading.milliseconds)
    return reading.pattern[:2] if any(day > 12 for day in days) else None


def arff_pattern(texts: Sequence[str], milliseconds: ArrayLike) -> str:
    """An ISO pattern that holds these dates."""
    if any((found := _ISO.fullmatch(text)) and found["zone"] for text in texts[:100]):
        return f"{DEFAULT_DATE_FORMAT}.SSSZ"
    patterns = {"D": "yyyy-MM-dd", "s": DEFAULT_DATE_FORMAT, "ms": f"{DEFAULT_DATE_FORMAT}.SSS"}
    return patterns[date_unit(np.array(milliseconds, np.float64))]


def _parsers(pattern: str | None) -> dict[str, Parser]:
    if pattern:
        from arffkit.formats.arff.dates import DateFormat

        return {pattern: DateFormat(pattern).parse}
    return {"ISO 8601": _iso, **_form_parsers(_DAYS)}


def _form_parsers(days: Sequence[str]) -> dict[str, Parser]:
    forms = (day + time for day in days for time in _TIMES)
    return {re.sub("%(.)", lambda code: _IN_JAVA[code[1]], form): partial(_by_form, form) for form in forms}


def _read(texts: Sequence[str], pattern: str, parse: Parser) -> DateReading:
    milliseconds = []
    with suppress(ValueError):
        for text in texts:
            milliseconds.append(float(parse(text)))
    return DateReading(pattern, milliseconds)


def _milliseconds(moment: datetime) -> float:
    return ((moment if moment.tzinfo else moment.replace(tzinfo=UTC)) - _EPOCH) / _MILLISECOND


def _iso(text: str) -> float:
    if not _ISO.fullmatch(text):
        raise ValueError(text)
    return _milliseconds(datetime.fromisoformat(text[:11] + text[11:].replace(" ", "")))


def _by_form(form: str, text: str) -> float:
    return _milliseconds(datetime.strptime(text, form))
