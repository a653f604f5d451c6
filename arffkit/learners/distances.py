"""Weka's distances between rows, for nearest neighbours and for clusters."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from arffkit.arithmetic.sums import column_sums
from arffkit.controls import control
from arffkit.errors import OptionError
from arffkit.saving.records import Booleans, Floats
from arffkit.schemes.options import switch
from arffkit.schemes.scheme import Scheme

_ALL_ATTRIBUTES = ["-R", "first-last"]
#: So many differences are worked out at once, which keeps them in the processor's cache.
_BLOCK_CELLS = 50_000


@dataclass(frozen=True)
class Distance(Scheme):
    """A distance comes from a total, which has a term for the difference in each input."""

    kind = "distance"
    unsupported_flags = (("-V", "inverting the range of attributes"),)
    #: Whether a term is the square of a difference, and the distance the root of the total.
    squares: ClassVar[bool]

    normalize: bool = switch("-D", "Scale each number to [0, 1] by its range.", default=True)

    def words(self, short: bool = False) -> list[str]:
        return super().words(short) + ([] if short else _ALL_ATTRIBUTES)

    def with_flags(self, words: Sequence[str]) -> Self:
        words = list(words)
        if "-R" in words:
            given = slice(words.index("-R"), words.index("-R") + 2)
            if words[given] != _ALL_ATTRIBUTES:
                raise OptionError(
                    f"{self.name}: arffkit supports only -R first-last. To use fewer attributes, leave the others "
                    f"out with {control('--ignore')}."
                )
            del words[given]
        return super().with_flags(words)

    def from_totals(self, totals: Floats) -> Floats:
        return np.sqrt(totals) if self.squares else totals


@dataclass(frozen=True)
class EuclideanDistance(Distance):
    """The root of the sum of the squared differences. Two unequal labels differ by 1."""

    weka_class = "weka.core.EuclideanDistance"
    squares = True


@dataclass(frozen=True)
class ManhattanDistance(Distance):
    """The sum of the absolute differences. Two unequal labels differ by 1."""

    weka_class = "weka.core.ManhattanDistance"
    squares = False


class Space(NamedTuple):
    """A distance over inputs with known ranges. Points are the columns of an array [input, point].

    Rounding separates totals that tie mathematically, so every step is Weka's: scale, subtract, and add in order.
    """

    distance: Distance
    #: [input]: whether it is nominal, and its range. That of a nominal input is 0 to 1.
    nominal: Booleans
    lows: Floats
    highs: Floats

    @classmethod
    def within(cls, distance: Distance, nominal: Booleans, lows: Floats, highs: Floats) -> Self:
        """The bounds are NaN for a number with no known value, and are not used for labels."""
        return cls(
            distance, nominal, np.where(nominal, 0, np.nan_to_num(lows)), np.where(nominal, 1, np.nan_to_num(highs))
        )

    def scaled(self, points: Floats) -> Floats:
        """The points as `totals` takes them. A number whose range is one value becomes 0."""
        if not self.distance.normalize:
            return points
        scaled = points - self.lows[:, None]
        scaled /= np.where(self.highs > self.lows, self.highs - self.lows, np.inf)[:, None]
        return scaled

    def scaled_ranges(self) -> tuple[Floats, Floats]:
        return (np.zeros_like(self.lows), np.ones_like(self.highs)) if self.distance.normalize else self[-2:]

    def totals(self, first: Floats, second: Floats) -> Floats:
        """Between scaled points. The arrays are [input, ...], and their other axes broadcast against each other."""
        totals = np.zeros(np.broadcast_shapes(first.shape[1:], second.shape[1:]))
        step = max(1, _BLOCK_CELLS // max(totals.size, 1))
        for start in range(0, len(first), step):
            inputs = slice(start, start + step)
            terms = self._terms(first[inputs], second[inputs], inputs)
            terms[0] += totals
            totals = column_sums(terms)
        return totals

    def _terms(self, first: Floats, second: Floats, inputs: slice) -> Floats:
        differences = np.subtract(first, second, order="C")
        for points, others in ((first, second), (second, first)):
            if (missing := np.isnan(points)).any():
                np.copyto(differences, self.from_missing(others, inputs), where=missing)
        terms = (np.square if self.distance.squares else np.abs)(differences, out=differences)
        if self.nominal[inputs].any():
            np.minimum(terms, _by_input(np.where(self.nominal[inputs], 1, np.inf), terms), out=terms)
        return terms

    def from_missing(self, points: Floats, inputs: Any) -> Floats:
        """How far scaled values of these inputs are from a missing one: as far as they can be within the range."""
        lows, highs = (_by_input(bounds[inputs], points) for bounds in self.scaled_ranges())
        return np.where(np.isnan(points), highs - lows, np.maximum(highs - points, points - lows))


def _by_input(values: Floats, like: Floats) -> Floats:
    """One value for each input, shaped to broadcast against an array [input, ...]."""
    return values.reshape(-1, *[1] * (like.ndim - 1))
