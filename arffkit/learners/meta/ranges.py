"""The ranges of values that CVParameterSelection tries."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from arffkit.arithmetic.numbers import java_text
from arffkit.dataset.labels import number_text
from arffkit.schemes.values import Real, Values

MOST_CANDIDATES = 10_000
#: An upper end may be the number of attributes, or of training rows.
_COUNTS = ("A", "I")
_END, _STEPS = Real(least=-1e300, most=1e300), Real(least=1, most=MOST_CANDIDATES)


@dataclass(frozen=True)
class ParameterRange:
    """Evenly spaced values for the base learner's flag of this name, which has no hyphen."""

    name: str
    low: float
    high: float | str
    steps: float
    rounds: bool

    def upper_end(self, attributes: int, rows: int) -> float:
        return {"A": attributes, "I": rows}[self.high] if isinstance(self.high, str) else self.high

    def values(self, high: float) -> list[float]:
        """As in Weka, they grow by repeated addition, whose rounding can lose the upper end."""
        step = (high - self.low) / (self.steps - 1) if self.steps > 1 else math.inf
        values = [self.low]
        while len(values) < self.steps and values[-1] + step <= high:
            values.append(values[-1] + step)
        return [float(round(value)) for value in values] if self.rounds else values

    def __str__(self) -> str:
        return self.text(number_text)

    def text(self, write: Callable[[float], str] = java_text) -> str:
        numbers = (item if isinstance(item, str) else write(item) for item in (self.low, self.high, self.steps))
        return " ".join([self.name, *numbers, *(["R"] if self.rounds else [])])


def flag_value(number: float) -> str:
    """A value as Weka hands it to the base learner."""
    return str(int(number)) if number.is_integer() and abs(number) < 2**31 else java_text(number)


class ParameterRanges(Values):
    """A ParameterRange, from Weka's text for it or from a sequence of the same words."""

    def convert(self, given: Any) -> ParameterRange:
        if isinstance(given, ParameterRange):
            return given
        if not isinstance(given, str | list | tuple):
            raise ValueError(given)
        name, low, high, steps, *rest = given.split() if isinstance(given, str) else given
        low, high = _END.convert(low), high if high in _COUNTS else _END.convert(high)
        if rest not in ([], ["R"]) or (not isinstance(high, str) and high < low):
            raise ValueError(given)
        return ParameterRange(str(name).lstrip("-"), low, high, _STEPS.convert(steps), bool(rest))

    def describe(self) -> str:
        return 'a flag, its lowest and highest value and the number of values, such as "C 0.1 0.5 5"'

    def weka_text(self, value: ParameterRange) -> str:
        return value.text()
