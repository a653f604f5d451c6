"""The kinds of value that an option can take: how each is read, checked, described and written."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from numbers import Integral
from numbers import Real as RealNumber
from typing import Any

import numpy as np

from arffkit.arithmetic.numbers import java_text
from arffkit.controls import control
from arffkit.dataset.labels import number_text
from arffkit.dataset.selection import is_range
from arffkit.errors import OptionError

INT_RANGE = (-(2**31), 2**31 - 1)


class Values(ABC):
    """The values that an option can take."""

    #: Whether the option's flag may be given several times.
    repeats = False
    #: Whether the value is a scheme whose own flags follow `--`.
    takes_the_rest = False
    #: Whether the value can only be a file's name, which the web page does not take.
    names_a_file = False

    @abstractmethod
    def convert(self, given: Any) -> Any:
        """The value for some text or Python object. Raises ValueError if it is not allowed."""

    @abstractmethod
    def describe(self) -> str:
        """What is allowed, to follow "must be"."""

    def weka_text(self, value: Any) -> str:
        """The value in a Scheme line."""
        return self.text(value)

    def text(self, value: Any) -> str:
        """The value as `--set` takes it."""
        return str(value)

    def words(self, flag: str, value: Any, short: bool) -> list[str]:
        """The option's part of a Scheme line. In a `short` one, a nested scheme leaves out its defaults."""
        return [flag, self.weka_text(value)]


class Switch(Values):
    """True or false. Its flag takes no value and gives the opposite of the default."""

    def convert(self, given: Any) -> bool:
        word = str(given).lower()
        if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
            raise ValueError(given)
        return word in ("true", "yes", "on", "1")

    def describe(self) -> str:
        return "true or false"

    def text(self, value: bool) -> str:
        return str(value).lower()

    def words(self, flag: str, value: bool, short: bool) -> list[str]:
        return [flag]


def _number(given: Any) -> float:
    if isinstance(given, bool) or not isinstance(given, str | RealNumber) or not math.isfinite(float(given)):
        raise ValueError(given)
    return float(given)


@dataclass(frozen=True)
class Whole(Values):
    """A whole number that fits Java's int. `none` is the number that Python's None stands for, if any."""

    least: int = INT_RANGE[0]
    most: int = INT_RANGE[1]
    none: int | None = None
    #: Refuse 1.0, where scikit-learn would read it as a share.
    no_floats: bool = False

    def convert(self, given: Any) -> int:
        if self.none is not None and str(given).lower() == "none":
            return self.none
        if self.no_floats and not str(given).isdecimal():
            raise ValueError(given)
        number = int(given) if isinstance(given, Integral) and not isinstance(given, bool) else _number(given)
        if number != int(number) or not self.least <= number <= self.most:
            raise ValueError(given)
        return int(number)

    def describe(self) -> str:
        if self.no_floats:
            return f"a count from {self.least}, with no decimal point"
        if self.most < INT_RANGE[1]:
            return f"a whole number from {self.least} to {self.most}"
        return f"a whole number from {self.least}" if self.least > INT_RANGE[0] else "a whole number of 32 bits"


@dataclass(frozen=True)
class Real(Values):
    """A finite number within the given bounds. Weka holds some in `single` precision."""

    above: float = -math.inf
    least: float = -math.inf
    below: float = math.inf
    most: float = math.inf
    single: bool = False

    def convert(self, given: Any) -> float:
        number = _number(given)
        if self.single:  # keep only the digits that the Scheme line shows
            with np.errstate(over="ignore"):
                number = float(str(np.float32(number)))
        if not (self.above < number < self.below and self.least <= number <= self.most):
            raise ValueError(given)
        return number

    def describe(self) -> str:
        bounds = {"above": self.above, "of at least": self.least, "below": self.below, "at most": self.most}
        limits = " and ".join(f"{word} {bound:g}" for word, bound in bounds.items() if math.isfinite(bound))
        return f"a number {limits}".strip()

    def weka_text(self, value: float) -> str:
        return java_text(np.float32(value) if self.single else value)

    def text(self, value: float) -> str:
        return number_text(value)


class Truncated(Real):
    """A number whose fraction Weka drops when it reads it, though it prints it as a real number."""

    def convert(self, given: Any) -> float:
        return float(math.trunc(super().convert(given)))


@dataclass(frozen=True)
class Reals(Values):
    """A list of numbers, written with spaces between them."""

    each: Real

    def convert(self, given: Any) -> tuple[float, ...]:
        items = given.replace(",", " ").split() if isinstance(given, str) else [] if given is None else np.ravel(given)
        return tuple(self.each.convert(item) for item in items)

    def describe(self) -> str:
        return f'a list such as "1 2.5", each {self.each.describe()}'

    def weka_text(self, value: tuple[float, ...]) -> str:
        return " ".join(map(self.each.weka_text, value))

    def text(self, value: tuple[float, ...]) -> str:
        return " ".join(map(self.each.text, value))


@dataclass(frozen=True)
class Choice(Values):
    """One of a few names. Weka's codes for them are taken too."""

    names: tuple[str, ...]
    synonyms: tuple[tuple[str, str], ...] = ()
    #: What the Scheme line has for each name, where that is not its number from 0.
    codes: tuple[str, ...] = ()

    def convert(self, given: Any) -> str:
        spellings = {name.lower(): name for name in self.names} | dict(self.synonyms)
        spellings |= {self.weka_text(name).lower(): name for name in self.names}
        if str(given).lower() not in spellings:
            raise ValueError(given)
        return spellings[str(given).lower()]

    def describe(self) -> str:
        return "one of " + ", ".join(f"{name} ({self.weka_text(name)})" for name in self.names)

    def weka_text(self, value: str) -> str:
        return self.codes[self.names.index(value)] if self.codes else str(self.names.index(value))


@dataclass(frozen=True)
class Range(Values):
    """Positions from 1 in Weka's notation, such as 2,5-7,last. They are kept as typed, less spaces and empty items."""

    may_be_empty: bool = True

    def convert(self, given: Any) -> str:
        items = map(str, given) if isinstance(given, list | tuple | range | np.ndarray) else str(given).split(",")
        text = ",".join(filter(None, map(str.strip, items)))
        if not (is_range(text) if text else self.may_be_empty):
            raise ValueError(given)
        return text

    def describe(self) -> str:
        return "positions from 1, such as 2,5-7,last"


class Position(Range):
    """A range of one position."""

    def convert(self, given: Any) -> str:
        text = super().convert(given)
        if not text.isalnum():
            raise ValueError(given)
        return text

    def describe(self) -> str:
        return "a position from 1, first or last"


def checked(flag: str, given: Any, values: Values) -> Any:
    """The argument that the command line calls `flag`, converted as a scheme's option would be."""
    try:
        return values.convert(given)
    except (ValueError, OverflowError):
        raise OptionError(f"The value for {control(flag)} must be {values.describe()}, not {given!r}.") from None
