"""ReliefFAttributeEval. Its sums run in Weka's order, since rounding decides between merits that tie."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from arffkit.arithmetic.exponential import exact_exps
from arffkit.arithmetic.generator import JavaRandom
from arffkit.arithmetic.quicksort import weka_argsort
from arffkit.arithmetic.sums import column_sums
from arffkit.arithmetic.tolerance import EPSILON
from arffkit.dataset.dataset import Dataset
from arffkit.errors import OptionError
from arffkit.filters.attribute.scaling import finite_bounds
from arffkit.filters.mapping import NUMBERS, check_room, of_kinds
from arffkit.runtime.compiler import workload
from arffkit.runtime.threads import map_threads, threads_for
from arffkit.saving.records import Floats, Indices
from arffkit.schemes.options import When, option, seed, switch
from arffkit.schemes.values import Whole
from arffkit.selection.base import AttributeEvaluator
from arffkit.selection.evaluators.relief_neighbours import NUMERIC, Neighbours, Points, differences, nearest

#: One piece of work holds about so many differences from neighbours, and compares at most so many values.
_KEPT_CELLS, _COMPARED_CELLS = 100_000, 200_000_000


class _Visits(NamedTuple):
    """The neighbours of some sampled rows, in the order of the visits."""

    #: [sample, class, place]: the rows. An empty place holds the sampled row, with a share of 0.
    rows: Indices
    #: [sample, class, place]: a difference is multiplied by the share and divided by the divisor.
    shares: Floats
    divisors: Floats


@dataclass(frozen=True)
class ReliefFAttributeEval(AttributeEvaluator):
    """How well an attribute tells near rows of different classes apart. It sees attributes that only work together."""

    weka_class = "weka.attributeSelection.ReliefFAttributeEval"

    weigh_by_rank: bool = switch("-W", "Give nearer neighbours more weight.", synonyms=("weightByDistance",))
    n_samples: int = option(
        "-M", -1, Whole(least=-1, none=-1), "The rows to draw, or -1 to take them all.", synonyms=("sampleSize",)
    )
    random_state: int = seed("-D")
    n_neighbors: int = option(
        "-K", 10, Whole(least=1), "The neighbours in each class.", synonyms=("numNeighbours", "k"), stops=(1, 5, 10)
    )
    sigma: int = option(
        "-A", 2, Whole(least=1), "The rank at which a weight has fallen to 1/e.", needs=When("weigh_by_rank", (True,))
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.sigma != ReliefFAttributeEval.sigma and not self.weigh_by_rank:
            raise OptionError(f"{self.name}: sigma (-A) needs weigh_by_rank (-W). Turn that on, or leave sigma out.")

    def _with_values(self, values: Mapping[str, Any]) -> Self:
        """As in Weka, giving sigma turns the weights on."""
        return super()._with_values({"weigh_by_rank": True, **values} if "sigma" in values else values)

    def options_in_line(self) -> list[Any]:
        return [item for item in self.declared_options() if item not in self.idle_options()]

    def merits(self, data: Dataset) -> Floats:
        check_room(data, len(data), len(data.attributes), self.name, "Use fewer rows or attributes.")
        points, samples = _points(data, self.name), self._samples(len(data))
        is_nominal = data.class_attribute.is_nominal
        sums = np.zeros((len(points.values),) if is_nominal else (2, len(points.values)))
        for terms in self._terms(data, points, samples[data.has_class[samples]]):
            terms[0] += sums
            sums = column_sums(terms)
        return sums[:-1] * (1 / max(len(samples), 1)) if is_nominal else _regression_merits(sums, len(samples))

    def _samples(self, count: int) -> Indices:
        if not 0 <= self.n_samples < count:
            return np.arange(count)
        random = JavaRandom(self.random_state)
        return np.array([abs(random.next_int()) % count for _ in range(self.n_samples)], np.intp)

    def _terms(self, data: Dataset, points: Points, samples: Indices) -> Iterator[Floats]:
        """What the neighbours add to the sums, for a few sampled rows at a time."""
        is_nominal = data.class_attribute.is_nominal
        inputs = Points(points.values[:-1], points.label_gaps[:-1], points.plain[:-1])
        classes = data.classes if is_nominal else np.zeros(len(data), np.intp)
        shape = (len(data.class_attribute.labels) or 1, min(self.n_neighbors, len(data)))
        priors, by_row = np.bincount(classes + 1, minlength=shape[0] + 1)[1:] / len(data), points.values.T.copy()
        step = 1 + min(_KEPT_CELLS // (shape[0] * shape[1] * len(points.values)), _COMPARED_CELLS // by_row.size)

        def terms(first: int) -> Floats:
            some = samples[first : first + step]
            visits = self._visits(some, nearest(inputs, classes, some, shape))
            apart = differences(by_row[some][:, None, None], by_row[visits.rows], points.label_gaps)
            return _class_terms(apart, visits, classes[some], priors) if is_nominal else _number_terms(apart, visits)

        with threads_for(by_row.size), workload(len(samples) / step):
            yield from map_threads(terms, range(0, len(samples), step), "Finding neighbours")

    def _visits(self, samples: Indices, found: Neighbours) -> _Visits:
        rows, is_held = found.rows, found.rows >= 0
        shares = is_held.astype(float)
        if self.weigh_by_rank:
            rows = np.take_along_axis(rows, _nearest_first(found.distances), axis=2)
            ranks = np.arange(rows.shape[2]) / self.sigma
            shares *= exact_exps(-(ranks * ranks))
        totals = np.maximum(shares.cumsum(axis=2)[..., -1:], 1)
        rows = np.where(is_held, rows, samples[:, None, None])
        if self.weigh_by_rank:
            return _Visits(rows, shares / totals, np.ones_like(totals))
        return _Visits(rows, shares, totals)

    def text(self, header: Dataset) -> str:
        influence = "Equal influence nearest neighbours"
        if self.weigh_by_rank:
            influence = (
                f"Exponentially decreasing (with distance) influence for\n\tnearest neighbours. Sigma: {self.sigma}"
            )
        return (
            f"\tReliefF Ranking Filter\n\tInstances sampled: {'all' if self.n_samples < 0 else self.n_samples}\n"
            f"\tNumber of nearest neighbours (k): {self.n_neighbors}\n\t{influence}\n"
        )


def _points(data: Dataset, name: str) -> Points:
    """The inputs, and then the class."""
    data = data.select([*data.inputs, data.class_column])
    numbers, values = of_kinds(data, NUMBERS, include_class=True), np.array(data.dense().T, order="C")
    lows, highs = finite_bounds(data, numbers, name)
    for index, low, high in zip(numbers, lows, highs, strict=True):
        values[index] = (values[index] - low) / (high - low if high - low >= EPSILON else np.inf)
    gaps = np.array([1 - 1 / max(len(item.labels), 1) if item.is_nominal else NUMERIC for item in data.attributes])
    return Points(values, gaps, (gaps == NUMERIC) & ~np.isnan(values).any(axis=1))


def _nearest_first(distances: Floats) -> Indices:
    """The places of each list by ascending distance. Only a list with a tie needs Weka's own sort."""
    order, ascending = np.argsort(distances, kind="stable"), np.sort(distances)
    is_tied = (ascending[..., 1:] == ascending[..., :-1]) & np.isfinite(ascending[..., 1:])
    for sample, label in np.argwhere(is_tied.any(axis=2)):
        held = distances[sample, label][np.isfinite(distances[sample, label])]
        order[sample, label, : len(held)] = weka_argsort(held)
    return order


def _shared(apart: Floats, visits: _Visits) -> Floats:
    return apart * visits.shares[..., None] / visits.divisors[..., None]


def _class_terms(apart: Floats, visits: _Visits, own: Indices, priors: Floats) -> Floats:
    """[term, attribute]. A row's own class comes first and subtracts. The others follow in their order, and add."""
    is_own, factors = np.arange(len(priors)) == own[:, None], np.ones((len(own), len(priors)))
    if len(priors) > 2:
        np.divide(priors, 1 - priors[own, None], out=factors, where=priors[own, None] < 1)
    terms = _shared(apart, visits) * np.where(is_own, -1.0, factors)[..., None, None]
    return terms[np.arange(len(own))[:, None], np.argsort(~is_own, kind="stable")].reshape(-1, apart.shape[-1])


def _number_terms(apart: Floats, visits: _Visits) -> Floats:
    """[term, 2, attribute]: each difference, and its product with the class's."""
    both = [_shared(apart, visits), _shared(apart[..., -1:] * apart, visits)]
    return np.stack(both, axis=-2).reshape(-1, 2, apart.shape[-1])


@np.errstate(divide="ignore", invalid="ignore")
def _regression_merits(sums: Floats, samples: int) -> Floats:
    """Where no neighbours differ in their class, or all do wholly, the part that would be 0 / 0 counts as 0."""
    of_class, alone, together = sums[0, -1], sums[0, :-1], sums[1, :-1]
    parts = np.nan_to_num([together / of_class, (alone - together) / (samples - of_class)], posinf=0, neginf=0)
    return parts[0] - parts[1]
