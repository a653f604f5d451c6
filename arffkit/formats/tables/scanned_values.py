"""Converting a cell that plainly holds a number or a date, in compiled code. Any other cell gives NaN."""

import numpy as np

from arffkit.formats.byte_kernels import WORD_BYTES, Bytes, byte_at, word_at
from arffkit.formats.number_kernels import read_number, short_decimal
from arffkit.runtime.compiler import jitable
from arffkit.runtime.conversions import unsigned

_ZERO, _PLUS, _MINUS, _COLON, _POINT, _SPACE, _T = b"0+-:. T"
_SIGNED_POWERS = np.array([sign * float(10**power) for power in range(WORD_BYTES) for sign in (1, -1)])
#: [month]: the days before it in a year of 365 days. One more item ends December.
_DAYS_BEFORE = np.cumsum([0, 0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31])
_DAYS_BEFORE_1970 = 719_162
_DAY_BYTES = len("yyyy-mm-dd")
#: The value of a byte that is no digit. It takes any field of a date out of its range.
_NO_DIGIT = 10_000


@jitable
def plain_number(data: Bytes, start: int, end: int, mark: int) -> float:
    """The cell's number. Digits that may be an identifier, such as 007 or more than a double holds, are none."""
    sign = byte_at(data, start)
    first = start + ((sign == _MINUS) | (sign == _PLUS))
    leading, following = byte_at(data, first) ^ _ZERO, byte_at(data, first + 1) ^ _ZERO
    if ((leading << 8) | following) < 10:  # a zero and a digit, in one test
        return np.nan
    if 0 < end - first <= WORD_BYTES:
        digits, decimals = short_decimal(word_at(data, first), end - first, mark)
        if digits >= 0:
            return digits / _SIGNED_POWERS[unsigned(2 * decimals + (sign == _MINUS))]
    value, stop = read_number(data, start, mark)
    return value if (stop == end) & (abs(value) < 2.0**53) else np.nan


@jitable
def plain_date(data: Bytes, start: int, end: int) -> float:
    """The milliseconds of an ISO date with no zone, from the year 1000 on."""
    if end - start < _DAY_BYTES:
        return np.nan
    year = 100 * _pair(data, start) + _pair(data, start + 2)
    day = _day_number(year, _pair_after(data, start + 4, _MINUS), _pair_after(data, start + 7, _MINUS))
    return 86_400_000 * day + _time_of_day(data, start + _DAY_BYTES, end - start - _DAY_BYTES)


@jitable
def _digit(data: Bytes, at: int) -> int:
    digit = byte_at(data, at) ^ _ZERO
    return digit if digit <= 9 else _NO_DIGIT


@jitable
def _pair(data: Bytes, at: int) -> int:
    return 10 * _digit(data, at) + _digit(data, at + 1)


@jitable
def _pair_after(data: Bytes, at: int, mark: int) -> int:
    return _pair(data, at + 1) if byte_at(data, at) == mark else _NO_DIGIT


@jitable
def _day_number(year: int, month: int, day: int) -> float:
    """The days since 1970 in the Gregorian calendar."""
    if not (1000 <= year <= 9999 and 1 <= month <= 12):
        return np.nan
    is_leap = (year % 4 == 0) & ((year % 100 != 0) | (year % 400 == 0))
    if not 1 <= day <= _DAYS_BEFORE[month + 1] - _DAYS_BEFORE[month] + (is_leap & (month == 2)):
        return np.nan
    before_year = 365 * (year - 1) + (year - 1) // 4 - (year - 1) // 100 + (year - 1) // 400
    return float(before_year + _DAYS_BEFORE[month] + (is_leap & (month > 2)) + day - 1 - _DAYS_BEFORE_1970)


@jitable
def _time_of_day(data: Bytes, at: int, length: int) -> float:
    """The milliseconds in nothing, `Thh:mm`, `Thh:mm:ss`, or that with 1 to 3 decimals. A space may stand for T."""
    if length not in (6, 9, 11, 12, 13):
        return np.nan if length else 0.0
    hours, minutes = _pair_after(data, at, _T if byte_at(data, at) == _T else _SPACE), _pair_after(data, at + 3, _COLON)
    seconds, milliseconds = _pair_after(data, at + 6, _COLON) if length > 6 else 0, 0
    if length > 9:
        milliseconds = _NO_DIGIT * (byte_at(data, at + 9) != _POINT)
        for place in range(10, 13):
            milliseconds = 10 * milliseconds + (_digit(data, at + place) if place < length else 0)
    is_valid = (hours < 24) & (minutes < 60) & (seconds < 60) & (milliseconds < 1000)
    return 1000.0 * (60 * (60 * hours + minutes) + seconds) + milliseconds if is_valid else np.nan
