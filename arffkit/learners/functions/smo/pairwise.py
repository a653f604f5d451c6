"""Class probabilities from those of the pairs of classes, by the method of Hastie and Tibshirani (1998)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.sums import row_sums
from arffkit.saving.records import Floats

_LEAST_MOVE = 0.001


class Contest(NamedTuple):
    first: int
    second: int
    #: The weight of the two classes' training rows.
    weight: float


@np.errstate(invalid="ignore", divide="ignore")
def coupled(contests: Sequence[Contest], chances: Sequence[Floats], class_count: int) -> Floats:
    """[row, class]. `chances` has, for each contest, each row's probability of the first class."""
    observed = _wins(contests, chances, class_count)
    probabilities, rows = np.full(observed.shape, 1 / class_count), np.arange(len(observed))
    implied: Sequence[Floats] = [np.full(len(rows), 0.5)] * len(contests)
    while len(rows):
        old, expected = probabilities[rows], _wins(contests, implied, class_count)
        is_zero = (observed[rows] == 0) | (expected == 0)
        new = np.where(is_zero, 0.0, old * (observed[rows] / expected))
        probabilities[rows] = new / row_sums(new)[:, None]
        rows = rows[np.where(is_zero, old > 0, np.abs(new - old) > _LEAST_MOVE).any(axis=1)]
        shares = probabilities[rows].T
        implied = [shares[first] / (shares[first] + shares[second]) for first, second, _ in contests]
    return probabilities


def _wins(contests: Sequence[Contest], chances: Sequence[Floats], class_count: int) -> Floats:
    """[row, class]: the weight that each class wins, over all its contests."""
    wins = np.zeros((class_count, len(chances[0])))
    for (first, second, weight), chance in zip(contests, chances, strict=True):
        wins[first] += weight * chance
        wins[second] += weight * (1 - chance)
    return wins.T
