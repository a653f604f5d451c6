"""The supervised Discretize, which cuts where the classes change, until a cut no longer pays for its description."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np

from arffkit.arithmetic.logarithm import LN2, exact_log, exact_xlogx
from arffkit.arithmetic.sums import column_sums
from arffkit.arithmetic.tolerance import EPSILON
from arffkit.dataset.columns import run_starts
from arffkit.dataset.dataset import Dataset
from arffkit.filters.attribute.bins import BinningFilter, FittedBins, distinct_cuts, midpoints, precision_option
from arffkit.filters.attribute.stretches import SortedColumns, Stretches, sorted_columns
from arffkit.filters.base import ANY_DATA
from arffkit.filters.mapping import NUMBERS, of_kinds
from arffkit.filters.ranges import attribute_range, invert_switch, selected
from arffkit.runtime.compiler import workload
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Floats, Indices
from arffkit.schemes.options import switch

#: If two scores differ by less than this for each unit of weight, Weka's own rounding could rank them either way.
_NEAR = 1e-10
#: The parts of a stretch that is cut.
_WHOLE, _LEFT, _RIGHT = range(3)

_remembered_log, _remembered_xlogx = lru_cache(4096)(exact_log), lru_cache(4096)(exact_xlogx)


class _Splits(NamedTuple):
    """Stretches of sorted rows, each cut at one gap. The last axis of every array is the stretch."""

    gaps: Indices
    #: [class, part]
    weights: Floats
    #: [part]: the class entropy in bits.
    entropies: Floats
    #: The mean entropy of the two sides.
    remaining: Floats


@dataclass(frozen=True)
class Discretize(BinningFilter):
    """Turns numbers into bins that separate the classes, by Fayyad and Irani's MDL method."""

    weka_class = "weka.filters.supervised.attribute.Discretize"
    capabilities = replace(ANY_DATA, classes=("nominal",))

    better_encoding: bool = switch(
        "-E", "Count only the gaps between distinct values as possible cuts.", synonyms=("useBetterEncoding",)
    )
    kononenko: bool = switch("-K", "Accept cuts by Kononenko's criterion.", synonyms=("useKononenko",))
    invert: bool = invert_switch()
    attributes: str = attribute_range()
    precision: int = precision_option()

    def _learn(self, data: Dataset) -> FittedBins:
        columns = of_kinds(data, NUMBERS, selected(self, data, self.attributes, self.invert))
        return FittedBins.of(self, data, columns, self.cuts_of(data, columns))

    def cuts_of(self, data: Dataset, columns: Indices) -> list[Floats]:
        """The ascending cuts of each of these numeric attributes."""
        with workload(len(columns)):
            groups = sorted_columns(data.labelled(), columns[::-1])
            return [*tracked(chain.from_iterable(map(self._cuts, groups)), "Discretizing", len(columns))][::-1]

    def _cuts(self, group: SortedColumns) -> Iterator[Floats]:
        """The cuts of each column. Every turn of the loop tries all the stretches that the last turn made."""
        found, stretches = [np.arange(0)], group.columns
        while len(stretches.firsts):
            totals = group.totals(stretches)
            can_be_cut = (stretches.gap_counts > 0) & (_class_counts(totals) > 1)
            if not can_be_cut.any():
                break
            stretches = stretches.where(can_be_cut)
            splits = _best_splits(group, stretches, totals[:, can_be_cut])
            accepted = self._accepts(splits, self._candidates(group, stretches))
            (firsts, ends), gaps = stretches.where(accepted), splits.gaps[accepted]
            found.append(gaps)
            stretches = Stretches(np.concatenate([firsts, gaps + 1]), np.concatenate([gaps + 1, ends]))
        gaps = np.sort(np.concatenate(found))
        cuts, bounds = midpoints(group.values, gaps), gaps.searchsorted(group.columns.ends).tolist()
        return (distinct_cuts(cuts[first:end]) for first, end in pairwise([0, *bounds]))

    def _candidates(self, group: SortedColumns, stretches: Stretches) -> Indices:
        """The number of cuts that each stretch's best is taken to be chosen from."""
        if self.better_encoding:
            return stretches.gap_counts
        return group.starts[stretches.ends] - group.starts[stretches.firsts] - 1

    def _accepts(self, splits: _Splits, candidates: Indices) -> Any:
        gains = splits.entropies[_WHOLE] - splits.remaining
        cut_bits = np.array([*map(_remembered_log, candidates.astype(float).tolist())]) / LN2
        pays = _kononenko_accepts(splits, cut_bits) if self.kononenko else gains > _least_gains(splits, cut_bits)
        return (gains > 0) & pays


def _best_splits(group: SortedColumns, stretches: Stretches, totals: Any) -> _Splits:
    """Each stretch at its first gap of least entropy. Only the gaps near the best get Weka's own arithmetic."""
    sides, counts = group.sides(stretches, totals), stretches.gap_counts
    left, right = group.rough_xlogx(np.add.reduce(sides, 1)) - np.add.reduce(group.rough_xlogx(sides), 1)
    scores, offsets = left + right, counts.cumsum() - counts
    limits = np.minimum.reduceat(scores, offsets) + _NEAR * np.add.reduce(totals)
    near = (scores <= limits.repeat(counts)).nonzero()[0]
    owners = offsets.searchsorted(near, "right") - 1
    weights = np.array([totals.take(owners, 1), *sides.take(near, 2)], float).swapaxes(0, 1)
    splits = _Splits(near + (stretches.firsts - offsets)[owners], weights, *_entropies(weights))
    if len(near) == len(counts):
        return splits
    best = np.lexsort((splits.remaining, owners))[run_starts(owners)[:-1]]
    return _Splits._make(figures[..., best] for figures in splits)


def _entropies(weights: Floats) -> tuple[Floats, Floats]:
    """The `entropies` and `remaining` of splits with these weights, summed in Weka's order."""
    totals = column_sums(weights)
    cells = np.concatenate([weights, totals[None]])
    terms = np.array([*map(_remembered_xlogx, cells.ravel().tolist())]).reshape(cells.shape)
    terms[-1] *= -1
    both_sides = np.concatenate([terms[:, _LEFT], terms[:, _RIGHT]])
    return _in_bits(column_sums(terms), totals), _in_bits(column_sums(both_sides), totals[_LEFT] + totals[_RIGHT])


def _in_bits(terms: Floats, weights: Floats) -> Floats:
    return np.divide(-terms, weights * LN2, out=np.zeros(terms.shape), where=np.abs(weights) >= EPSILON)


def _class_counts(weights: Floats) -> Indices:
    return np.add.reduce(weights > 0)


def _least_gains(splits: _Splits, cut_bits: Floats) -> Floats:
    """The gain that Fayyad and Irani's criterion asks of each cut."""
    classes = _class_counts(splits.weights)
    whole, left, right = classes * splits.entropies
    deltas = np.array([math.log(3**count - 2) for count in classes[_WHOLE].tolist()]) / LN2 - (whole - right - left)
    return (cut_bits + deltas) / column_sums(splits.weights[:, _WHOLE])


def _kononenko_accepts(splits: _Splits, cut_bits: Floats) -> Any:
    """Whether the two sides and the cut take fewer bits to describe than the whole stretch.

    A part is described by its class weights, and then by each row's class.
    """
    weights = np.maximum(splits.weights, 0)
    totals, classes = column_sums(weights), _class_counts(weights[:, _WHOLE])
    shares = (_log_factorial(totals + classes - 1) - _log_factorial(classes - 1) - _log_factorial(totals)) / LN2
    rows = (_log_factorial(totals) - column_sums(_log_factorial(weights))) / LN2
    after = cut_bits + (shares[_LEFT] + shares[_RIGHT]) + (rows[_LEFT] + rows[_RIGHT])
    return rows[_WHOLE] + shares[_WHOLE] > after


def _log_factorial(numbers: Any) -> Floats:
    """Small sets often tie exactly. SciPy's function rounds as Weka's does, and Python's own does not."""
    from scipy.special import gammaln

    return gammaln(numbers + 1)
