"""Decimal text to the nearest double, in compiled code. The few numbers that it cannot be sure of are declined."""

import numpy as np

from arffkit.runtime.compiler import jitable

_ZERO, _POINT, _PLUS, _MINUS, _E, _LOWER_CASE = b"0.+-e "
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
def byte_at(data: bytes, at: int) -> int:
    return np.int64(data[np.uint64(at)])  # type: ignore[return-value]  # an unsigned index needs no wrapping


@jitable
def read_digits(data: bytes, at: int, number: np.uint64) -> tuple[np.uint64, int]:
    """The number with the digits here appended, modulo 2**64, and where they end."""
    while 0 <= byte_at(data, at) - _ZERO <= 9:
        number = number * np.uint64(10) + np.uint64(byte_at(data, at) - _ZERO)
        at += 1
    return number, at


@jitable
def read_number(data: bytes, start: int) -> tuple[float, int]:
    """The plain decimal number that starts here, or NaN, and where it ends."""
    sign = byte_at(data, start)
    first = start + ((sign == _MINUS) | (sign == _PLUS))
    digits, point = read_digits(data, first, np.uint64(0))
    at, decimals = point, 0
    if byte_at(data, point) == _POINT:
        digits, at = read_digits(data, point + 1, digits)
        decimals = at - point - 1
    count = point - first + decimals
    exponent, end = _read_exponent(data, at)
    if count == 0:
        return np.nan, start
    dropped = 0
    if count > _MOST_DIGITS:
        digits, dropped = _leading_digits(data, first, at)
    value = _nearest(digits, exponent - decimals + dropped, dropped > 0)
    return value * (1 - 2 * (sign == _MINUS)), end


@jitable
def _read_exponent(data: bytes, at: int) -> tuple[int, int]:
    if byte_at(data, at) | _LOWER_CASE != _E:
        return 0, at
    sign = byte_at(data, at + 1)
    first = at + 1 + ((sign == _MINUS) | (sign == _PLUS))
    digits, end = read_digits(data, first, np.uint64(0))
    if not 0 < end - first < 5:
        return 0, at
    return np.int64(digits) * (1 - 2 * (sign == _MINUS)), end  # type: ignore[return-value]


@jitable
def _leading_digits(data: bytes, first: int, end: int) -> tuple[np.uint64, int]:
    """The first significant digits that fit, and how many more there are."""
    digits, dropped = np.uint64(0), 0
    for at in range(first, end):
        if byte_at(data, at) == _POINT:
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
