"""Numbers as ARFF spells them."""

import math
import re
from contextlib import suppress

from arffkit.formats.arff.problems import Log, ParseError, shown
from arffkit.formats.arff.tokens import text_of

_DECIMAL = re.compile(r"([+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)[dDfF]?|([+-]?(?:Infinity|NaN))")
_HEXADECIMAL = re.compile(r"([+-]?0[xX](?:[0-9a-fA-F]+(?:\.[0-9a-fA-F]*)?|\.[0-9a-fA-F]+)[pP][+-]?[0-9]+)[dDfF]?")
_PYTHON_ONLY = re.compile(r"[+-]?(?:inf|infinity|nan)", re.IGNORECASE | re.ASCII)
BLANKS = "".join(map(chr, range(0x21)))


def number_of(text: str, log: Log) -> float:
    text = text.strip(BLANKS)
    if match := _DECIMAL.fullmatch(text):
        return float(match[1] or match[2])
    if match := _HEXADECIMAL.fullmatch(text):
        try:
            return float.fromhex(match[1])
        except OverflowError:
            return -math.inf if text[0] == "-" else math.inf
    if _PYTHON_ONLY.fullmatch(text):
        log.weka_only(f"Weka refuses the number {text!r}. Write {number_text(float(text))}.")
        return float(text)
    raise ParseError(
        f"{shown(text)} is not a number. Write a number such as -1.5, or ? for a missing value, "
        "or declare the attribute as nominal or string."
    )


def number_text(number: float) -> str:
    """The shortest text that reads back exactly."""
    text = repr(number)
    if text[-1] in "fn":
        return "?" if math.isnan(number) else text.replace("inf", "Infinity")
    return text.removesuffix(".0")


def weight_of(tokens: list[str], log: Log) -> float:
    """The number in `{NUMBER}`."""
    if len(tokens) == 3 and tokens[2] == "}":
        with suppress(ParseError):
            return number_of(text_of(tokens[1], log), log)
    raise ParseError(
        f"found {shown(' '.join(tokens[:12]))} where only a weight, such as {{2}}, can stand. Remove or mend it."
    )
