"""Numbers written as Weka and Java write them. Both round ties away from zero, unlike Python."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal

import numpy as np

_CONTEXT = Context(prec=400, rounding=ROUND_HALF_UP)


def _special(number: float) -> str:
    return "NaN" if math.isnan(number) else "Infinity" if number > 0 else "-Infinity"


def _rounded(number: Decimal, decimals: int) -> str:
    return f"{number.quantize(Decimal(1).scaleb(-decimals), context=_CONTEXT):f}"


def decimal_text(number: float, decimals: int) -> str:
    """At most so many decimals, rounded on the exact binary value, with no trailing zeros or exponent."""
    number = float(number)
    if 1e-4 <= abs(number) < 1e8 and decimals <= 6 and number * (2 << decimals) % 2 != 1:
        text = f"{number:.{decimals}f}"  # no tie and no noise digits, so Python rounds alike, and far faster
    elif not math.isfinite(number):
        return _special(number)
    else:
        shortest = Decimal(repr(number))
        fits = -int(shortest.as_tuple().exponent) <= decimals
        # Java rounds a lone 5 just past the last place upwards, even where the double lies below it.
        lone_five = abs(shortest) == Decimal(5).scaleb(-decimals - 1)
        text = _rounded(shortest if fits or lone_five else Decimal(number), decimals)
    return text.rstrip("0").rstrip(".") if "." in text else text


def aligned_text(number: float, width: int, decimals: int) -> str:
    """`decimal_text` in a column, aligned on the point. A number that does not fit gets no padding."""
    text = decimal_text(number, decimals)
    whole, point, fraction = text.partition(".")
    room = width - decimals - 1 if decimals else width
    if decimals >= width or len(whole) > room:
        return text
    return (whole.rjust(room) + point + fraction).ljust(width)


def fixed_text(number: float, decimals: int) -> str:
    """Exactly so many decimals, rounded on the shortest decimal form, as Java's String.format does."""
    return _rounded(Decimal(repr(float(number))), decimals) if math.isfinite(number) else _special(number)


def java_text(number: float | np.float32) -> str:
    """Java's Double.toString, or Float.toString for a float32."""
    if not math.isfinite(number):
        return _special(float(number))
    if number == 0 or 1e-3 <= abs(float(number)) < 1e7:
        return np.format_float_positional(number, trim="0") if isinstance(number, np.float32) else repr(float(number))
    digits, _, exponent = np.format_float_scientific(number, trim="0").partition("e")
    return f"{digits}E{int(exponent)}"


def hundredths_text(number: float) -> str:
    """Rounded to two decimals by Java's Math.round, then written as a double: 50.0, 2.33."""
    return java_text(math.floor(100 * number + 0.5) / 100 if math.isfinite(number) else number)
