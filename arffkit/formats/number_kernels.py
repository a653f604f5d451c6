"""Decimal text to the nearest double, in compiled code. The few numbers that it cannot be sure of are declined."""

import numpy as np

from arffkit.formats.byte_kernels import WORD_BYTES, Bytes, byte_at, first_bytes, first_match, matches, repeated
from arffkit.runtime.compiler import jitable

_ZERO, _PLUS, _MINUS, _E, _LOWER_CASE = b"0+-e "
_MOST_DIGITS = 19  # that 64 bits hold
_MOST_EXPONENT = 280  # far from overflow and from subnormal numbers
_EXACT_POWERS = np.array([float(10**power) for power in range(23)])


def _leading_bits(power: int) -> tuple[int, float]:
    """10**power, rounded down to 64 bits, and the power of two that scales its product with a 64-bit number."""
    scaled = (10**power << 1100) if power >= 0 else (1 << 1100) // 10**-power
    dropped = scaled.bit_length() - 64
    return scaled >> dropped, 2.0 ** (dropped - 1100 + 64)


_TABLE = [_leading_bits(power) for power in range(-_MOST_EXPONENT, _MOST_EXPONENT + 1)]
_POWER_BITS = np.array([bits for bits, _ in _TABLE], np.uint64)
_POWER_SCALES = np.array([scale for _, scale in _TABLE])


@jitable
def read_digits(data: Bytes, at: int, number: np.uint64) -> tuple[np.uint64, int]:
    """The number with the digits here appended, modulo 2**64, and where they end."""
    while 0 <= byte_at(data, at) - _ZERO <= 9:
        number = number * np.uint64(10) + np.uint64(byte_at(data, at) - _ZERO)
        at += 1
    return number, at


@jitable
def read_number(data: Bytes, start: int, mark: int) -> tuple[float, int]:
    """The plain decimal number that starts here, or NaN, and where it ends. `mark` is the decimal mark."""
    sign = byte_at(data, start)
    first = start + ((sign == _MINUS) | (sign == _PLUS))
    digits, point = read_digits(data, first, np.uint64(0))
    at, decimals = point, 0
    if byte_at(data, point) == mark:
        digits, at = read_digits(data, point + 1, digits)
        decimals = at - point - 1
    count = point - first + decimals
    exponent, end = _read_exponent(data, at)
    if count == 0:
        return np.nan, start
    dropped = 0
    if count > _MOST_DIGITS:
        digits, dropped = _leading_digits(data, first, point, at)
    value = _nearest(digits, exponent - decimals + dropped, dropped > 0)
    return value * (1 - 2 * (sign == _MINUS)), end


@jitable
def short_decimal(word: np.uint64, length: int, mark: int) -> tuple[int, int]:
    """The first 1 to 8 bytes as a whole number, and how many digits follow the decimal mark among them, if any.

    The number is -1 unless they are all digits, but for one mark.
    """
    digits = (word ^ repeated(_ZERO)) << np.uint64(8 * (WORD_BYTES - length))
    marks, decimals = matches(digits, mark ^ _ZERO), 0
    if marks and length > 1:
        place = first_match(marks)
        before = first_bytes(digits, place)
        digits = digits - before - (np.uint64(mark ^ _ZERO) << np.uint64(8 * place)) + (before << np.uint64(8))
        decimals = WORD_BYTES - 1 - place
    if (digits | digits + repeated(0x80 - 10)) & repeated(0x80):
        return -1, 0
    # Each step joins neighbours, into numbers of two digits, then four, then eight.
    digits = (digits * np.uint64(10 << 8 | 1) >> np.uint64(8)) & np.uint64(0x00FF00FF00FF00FF)
    digits = (digits * np.uint64(100 << 16 | 1) >> np.uint64(16)) & np.uint64(0x0000FFFF0000FFFF)
    return int(digits * np.uint64(10_000 << 32 | 1) >> np.uint64(32)), decimals


@jitable
def _read_exponent(data: Bytes, at: int) -> tuple[int, int]:
    if byte_at(data, at) | _LOWER_CASE != _E:
        return 0, at
    sign = byte_at(data, at + 1)
    first = at + 1 + ((sign == _MINUS) | (sign == _PLUS))
    digits, end = read_digits(data, first, np.uint64(0))
    if not 0 < end - first < 5:
        return 0, at
    return np.int64(digits) * (1 - 2 * (sign == _MINUS)), end  # type: ignore[return-value]


@jitable
def _leading_digits(data: Bytes, first: int, point: int, end: int) -> tuple[np.uint64, int]:
    """The first significant digits that fit, and how many more there are."""
    digits, dropped = np.uint64(0), 0
    for at in range(first, end):
        if at == point:
            continue
        if digits < np.uint64(10 ** (_MOST_DIGITS - 1)):
            digits = digits * np.uint64(10) + np.uint64(byte_at(data, at) - _ZERO)
        else:
            dropped += 1
    return digits, dropped


@jitable
def _nearest(digits: np.uint64, power: int, truncated: bool) -> float:
    """digits * 10**power, or NaN."""
    if digits < np.uint64(2**53) and -23 < power < 23:  # both are doubles, so one operation rounds correctly
        whole = float(np.int64(digits))
        return whole / _EXACT_POWERS[-power] if power <= 0 else whole * _EXACT_POWERS[power]
    if digits == np.uint64(0) or abs(power) > _MOST_EXPONENT:
        return np.nan
    return _nearest_by_bits(digits, power + _MOST_EXPONENT, truncated)


@jitable
def _nearest_by_bits(digits: np.uint64, place: int, truncated: bool) -> float:
    scale = _POWER_SCALES[place]
    for shift in (32, 16, 8, 4, 2, 1):
        if digits < np.uint64(1) << np.uint64(64 - shift):
            digits, scale = digits << np.uint64(shift), scale / (1 << shift)
    # The true product lies between `low` and `low + error`. If both round to one double, so does it.
    low = _high_product(digits, _POWER_BITS[place])
    error = np.uint64(20 if truncated else 2)
    if low > np.uint64(2**64 - 32) or float(low) != float(low + error):
        return np.nan
    return float(low) * scale


@jitable
def _high_product(left: np.uint64, right: np.uint64) -> np.uint64:
    """The upper 64 bits of the 128-bit product."""
    half, mask = np.uint64(32), np.uint64(2**32 - 1)
    middle = (left >> half) * (right & mask) + ((left & mask) * (right & mask) >> half)
    other = (left & mask) * (right >> half) + (middle & mask)
    return (left >> half) * (right >> half) + (middle >> half) + (other >> half)
