"""Dates in the notation of Java's SimpleDateFormat, in English and in UTC."""

import re
import time
from functools import lru_cache

import numpy as np

from arffkit.errors import DataError
from arffkit.formats.arff.calendar import day_from_fields, rare_day_fields, year_month_day
from arffkit.formats.arff.date_arrays import FixedLayout
from arffkit.formats.arff.problems import ParseError, shown

_DAY = 86_400_000
_PIECE = re.compile(r"([A-Za-z])\1*|''|'(?:[^']|'')*'|[^A-Za-z']+")
_LETTERS = "GyYMLwWDdFEuaHkKhmsSzZX"
_RARE = frozenset("YwWDFEu")
_MONTHS = "January February March April May June July August September October November December"
_NAMES = {
    "G": ["BC", "AD"],
    "M": ["", *_MONTHS.split()],
    "E": ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"],
    "a": ["AM", "PM"],
}
#: Minutes east of Greenwich.
_ZONES = {"UTC": 0, "GMT": 0, "WET": 0, "WEST": 60, "BST": 60, "CET": 60, "CEST": 120, "EET": 120, "EEST": 180}
_ZONES |= {"EST": -300, "EDT": -240, "CST": -360, "CDT": -300, "MST": -420, "MDT": -360, "PST": -480, "PDT": -420}
_ZONES |= {"JST": 540, "KST": 540, "HST": -600, "AKST": -540, "AKDT": -480, "AEST": 600, "AEDT": 660}
_HOURS, _MINUTES = "[+-](?:[01][0-9]|2[0-3])", "[0-5][0-9]"
_ZONE = f"{_HOURS}{_MINUTES}|(?i:GMT[+-](?:[01]?[0-9]|2[0-3]):{_MINUTES}|{'|'.join(_ZONES)})"
_ISO_ZONES = {1: f"Z|{_HOURS}", 2: f"Z|{_HOURS}{_MINUTES}", 3: f"Z|{_HOURS}:{_MINUTES}"}
_EXAMPLE = 986_299_932_000

Field = tuple[str, int]  # a pattern letter and how often it is repeated


class DateError(ParseError, DataError):
    """A pattern or a date that cannot be read."""


class DateFormat:
    """Converts between a date's text and milliseconds since 1970."""

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern
        self._pieces = _pieces(pattern)
        self._fields = [piece for piece in self._pieces if not isinstance(piece, str)]
        self._rare = any(letter in _RARE for letter, _ in self._fields)
        self._layout = FixedLayout(self._pieces) if FixedLayout.fits(self._pieces) else None
        self._short_year = any(letter in "yY" and count < 3 for letter, count in self._fields)
        following = [*self._pieces[1:], ""]
        self._regex = re.compile("".join(map(_expression, self._pieces, following)), re.ASCII)

    def parse(self, text: str) -> float:
        match = self._regex.match(text)
        if not match:
            raise self._error(f"{shown(text)} does not fit the date pattern {shown(self.pattern)}")
        if text[match.end() :].strip():
            raise self._error(f"{shown(text[match.end() :])} would be lost from the date {shown(text)}")
        fields = {letter: _value(letter, part) for (letter, _), part in zip(self._fields, match.groups(), strict=True)}
        for (letter, count), part in zip(self._fields, match.groups(), strict=True) if self._short_year else ():
            if letter in "yY" and count < 3 and len(part) == 2:
                fields[letter] = _near_year(fields[letter], fields.get("M", 1), fields.get("d", 1))
        zone = fields.pop("z", 0) + fields.pop("Z", 0) + fields.pop("X", 0)
        local = day_from_fields(fields) * _DAY + _time_from_fields(fields)
        if not fields.items() <= self._fields_at(local).items():
            raise self._error(f"there is no such date as {shown(text)} under the pattern {shown(self.pattern)}")
        return float(local - 60_000 * zone)

    def format(self, milliseconds: float) -> str:
        fields = self._fields_at(int(milliseconds))
        return "".join([piece if isinstance(piece, str) else _text(piece, fields) for piece in self._pieces])

    def parse_all(self, texts: list[str]) -> list[float]:
        dates = self._layout.parse(texts) if self._layout else None
        return list(map(self.parse, texts)) if dates is None else dates.tolist()

    def format_all(self, dates: list[float]) -> list[str]:
        return (self._layout and self._layout.format(np.array(dates))) or list(map(self.format, dates))

    def _fields_at(self, milliseconds: int) -> dict[str, int]:
        days, rest = divmod(milliseconds, _DAY)
        year, month, day = year_month_day(days)
        hour, half = rest // 3_600_000, rest // 3_600_000 % 12
        fields = {"G": int(year > 0), "y": year if year > 0 else 1 - year, "M": month, "d": day, "a": hour // 12}
        fields |= {"H": hour, "k": hour or 24, "K": half, "h": half or 12}
        fields |= {"m": rest // 60_000 % 60, "s": rest // 1000 % 60, "S": rest % 1000}
        return fields | rare_day_fields(days) if self._rare else fields

    def _error(self, cause: str) -> DateError:
        week_year = " In a pattern the year is yyyy, not YYYY, and the day dd, not DD." if self._rare else ""
        return DateError(
            f"{cause}. Write it like {shown(self.format(_EXAMPLE))}, or change the pattern. "
            f"A pattern or a date that holds a space needs quotes.{week_year}"
        )


date_format = lru_cache(maxsize=256)(DateFormat)


def _pieces(pattern: str) -> list[str | Field]:
    matches = list(_PIECE.finditer(pattern))
    if sum(len(match[0]) for match in matches) < len(pattern):
        raise DateError(f"the date pattern {shown(pattern)} has an unclosed quote. Close it.")
    return [_piece(match[0], pattern) if match[1] else _literal(match[0]) for match in matches]


def _piece(run: str, pattern: str) -> Field:
    if run[0] not in _LETTERS or run.startswith("XXXX"):
        raise DateError(
            f"{shown(run)} means nothing in the date pattern {shown(pattern)}. "
            "Put plain letters in single quotes, as in \"yyyy-MM-dd'T'HH:mm:ss\"."
        )
    return run[0].replace("L", "M"), len(run)


def _literal(text: str) -> str:
    return (text[1:-1] if text[0] == "'" and text != "''" else text).replace("''", "'")


def _is_number(piece: str | Field) -> bool:
    return not isinstance(piece, str) and piece[0] not in "GEazZX" and (piece[0] != "M" or piece[1] < 3)


def _expression(piece: str | Field, following: str | Field) -> str:
    if isinstance(piece, str):
        return re.escape(piece)
    letter, count = piece
    if _is_number(piece):
        return f"[ \t]*+([0-9]{{1,{min(count, 9) if _is_number(following) else 9}}}+)"
    if letter in _NAMES:
        names = [name for name in _NAMES[letter] if name]
        return f"[ \t]*+((?i:{'|'.join(names + [name[:3] for name in names])}))"
    return f"[ \t]*+({_ISO_ZONES[count] if letter == 'X' else _ZONE})"


def _value(letter: str, text: str) -> int:
    if text.isdigit():
        return int(text)
    if letter in _NAMES:
        return [name[:3].lower() for name in _NAMES[letter]].index(text[:3].lower())
    offset = re.search(r"([+-])(\d\d?):?(\d\d)?", text)
    if not offset:
        return _ZONES.get(text.upper(), 0)
    return int(offset[1] + "1") * (60 * int(offset[2]) + int(offset[3] or 0))


def _near_year(two_digits: int, month: int, day: int) -> int:
    """The year that ends so, in the century that began 80 years ago today."""
    today = time.gmtime()
    start = today.tm_year - 80 + ((month, day) <= (today.tm_mon, today.tm_mday))
    return start + (two_digits - start) % 100


def _time_from_fields(fields: dict[str, int]) -> int:
    hour = fields.get("H", fields.get("k"))
    if hour is None:
        hour = fields.get("h", fields.get("K", 0)) % 12 + 12 * fields.get("a", 0)
    return ((hour % 24 * 60 + fields.get("m", 0)) * 60 + fields.get("s", 0)) * 1000 + fields.get("S", 0)


def _text(field: Field, fields: dict[str, int]) -> str:
    letter, count = field
    if _is_number(field):
        return str(fields[letter] % 100 if count == 2 and letter in "yY" else fields[letter]).zfill(count)
    if letter in _NAMES:
        return _NAMES[letter][fields[letter]][: 3 if count < 4 else None]
    return {"z": "UTC", "Z": "+0000", "X": "Z"}[letter]
