"""NaiveBayes's estimates of how likely one attribute's values are in each class."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from arffkit.arithmetic.normal import normal_cdf
from arffkit.arithmetic.numbers import decimal_text, java_text
from arffkit.arithmetic.sums import running_sum
from arffkit.dataset.attribute import Attribute
from arffkit.saving.records import Floats, Indices, Record, require, require_finite, require_shape, require_within
from arffkit.schemes.capabilities import MOST_WEIGHT

_DEFAULT_PRECISION, _LEAST_KERNEL_PRECISION = 0.01, 1e-6
_POINTS_AT_ONCE, _KERNELS_AT_ONCE = 4096, 32
#: More than the relative error of a long sum.
_ROUNDING = 1e-13

#: A row of the model's text: its title, and a cell for each class.
TextRow = tuple[str, list[str]]


class Sample(NamedTuple):
    """The training rows in which one attribute is known."""

    values: Floats
    classes: Indices
    weights: Floats
    class_count: int

    def class_sums(self, terms: Floats) -> Floats:
        return np.bincount(self.classes, terms, self.class_count).astype(float)


@dataclass(frozen=True, eq=False, repr=False)
class Likelihood(Record, saved=False):
    """What was learnt of one attribute."""

    def table(self, values: Floats) -> tuple[Floats, Indices]:
        """Likelihoods as [class, entry], and the entry for each of these known values."""
        raise NotImplementedError

    def depends_on_order(self) -> bool:
        """Whether the same rows in another order could give another text."""
        raise NotImplementedError

    def text_rows(self, attribute: Attribute) -> list[TextRow]:
        raise NotImplementedError

    def widths(self, attribute: Attribute) -> tuple[int, int]:
        """The room that Weka makes for the titles, and for the cells."""
        raise NotImplementedError

    def suits(self, attribute: Attribute, class_count: int) -> bool:
        raise NotImplementedError


@dataclass(frozen=True, eq=False, repr=False)
class LabelCounts(Likelihood):
    #: [class, label]: the weight of the rows, plus 1.
    counts: Floats
    #: [class]: the sum of those, added in row order.
    totals: Floats

    @classmethod
    def fit(cls, sample: Sample, label_count: int) -> Self:
        counts, totals = np.ones(sample.class_count * label_count), np.full(sample.class_count, float(label_count))
        np.add.at(counts, sample.classes * label_count + sample.values.astype(np.intp), sample.weights)
        np.add.at(totals, sample.classes, sample.weights)
        return cls(counts.reshape(sample.class_count, label_count), totals)

    def table(self, values: Floats) -> tuple[Floats, Indices]:
        return self.counts / self.totals[:, None], values.astype(np.intp)

    def depends_on_order(self) -> bool:
        return bool((self.counts % 1).any())

    def text_rows(self, attribute: Attribute) -> list[TextRow]:
        rows = zip([*attribute.labels, "[total]"], [*self.counts.T, self.totals], strict=True)
        return [(title, list(map(java_text, counts))) for title, counts in rows]

    def widths(self, attribute: Attribute) -> tuple[int, int]:
        titles = (2 + len(label) for label in attribute.labels)
        return max(titles, default=0), _longest_cell(self.text_rows(attribute))

    def suits(self, attribute: Attribute, class_count: int) -> bool:
        return attribute.is_nominal and self.counts.shape == (class_count, len(attribute.labels))

    def validate(self) -> None:
        require_finite(self.totals, self.counts.shape[:1], "totals of the labels")
        require_within(self.counts, 1, MOST_WEIGHT**2, "counts of the labels")


@dataclass(frozen=True, eq=False, repr=False)
class Density(Likelihood, saved=False):
    """For a number. It is rounded to a multiple of `precision`, and stands for an interval of that width."""

    precision: float
    #: [class]: the standard deviation, of the whole class or of each of its kernels, and the weight of its rows.
    deviations: Floats
    weight_sums: Floats

    def table(self, values: Floats) -> tuple[Floats, Indices]:
        steps = np.rint(values / self.precision)
        least, most = steps.min(), steps.max()
        if most - least < len(steps):
            grid, entries = least + np.arange(most - least + 1), (steps - least).astype(np.intp)
        else:
            grid, entries = np.unique(steps, return_inverse=True)
        parts = (grid[start : start + _POINTS_AT_ONCE] for start in range(0, len(grid), _POINTS_AT_ONCE))
        return np.hstack([self._densities(part * self.precision) for part in parts]), entries

    def _densities(self, points: Floats) -> Floats:
        raise NotImplementedError

    def _mass(self, offsets: Any, deviation: Any) -> Floats:
        """The normal probability of the intervals around these offsets. As in Weka, it cancels to 0 far above."""
        half = self.precision / 2
        return normal_cdf((offsets + half) / deviation) - normal_cdf((offsets - half) / deviation)

    def suits(self, attribute: Attribute, class_count: int) -> bool:
        return attribute.is_number and len(self.deviations) == class_count

    def validate(self) -> None:
        require(0 < self.precision < math.inf, "a precision is not above 0")
        require_finite(self.deviations, (self.deviations.size,), "standard deviations")
        require_finite(self.weight_sums, self.deviations.shape, "sums of weights")
        require((self.deviations > 0).all(), "a standard deviation is not above 0")


@dataclass(frozen=True, eq=False, repr=False)
class NormalDensity(Density):
    means: Floats

    @classmethod
    def fit(cls, sample: Sample) -> Self:
        precision = _mean_gap(sample.values)
        rounded, weight_sums = np.rint(sample.values / precision) * precision, sample.class_sums(sample.weights)
        sums, squares = (sample.class_sums(terms * sample.weights) for terms in (rounded, rounded * rounded))
        divisors = np.where(weight_sums > 0, weight_sums, 1)
        means = sums / divisors
        deviations = np.sqrt(np.abs(squares - means * sums) / divisors)
        return cls(precision, np.maximum(deviations * (deviations > 1e-10), precision / 6), weight_sums, means)

    def _densities(self, points: Floats) -> Floats:
        return self._mass(points - self.means[:, None], self.deviations[:, None]) / self.precision

    def depends_on_order(self) -> bool:
        """It can if rounding errors could move a figure across a boundary of the text's four decimals, or past 0."""
        means, deviations = np.abs(self.means), self.deviations
        errors = _ROUNDING * np.array([means + deviations, means * (means / deviations) + deviations, self.weight_sums])
        margins = np.abs(np.array([means, deviations, self.weight_sums]) % 1e-4 - 0.5e-4)
        cancels = (means < errors[0]) & (deviations > self.precision / 6)
        return bool((margins < errors).any() or cancels.any() or (errors[1] > 1e-4 * deviations).any())

    def text_rows(self, attribute: Attribute) -> list[TextRow]:
        figures = {"mean": self.means, "std. dev.": self.deviations, "weight sum": self.weight_sums}
        figures["precision"] = np.full(len(self.means), self.precision)
        return [(title, [decimal_text(figure, 4) for figure in row]) for title, row in figures.items()]

    def widths(self, attribute: Attribute) -> tuple[int, int]:
        digits = (math.log(max(abs(mean), self.precision)) / math.log(10) for mean in self.means)
        return 0, max(int((1 if count < 0 else count) + 6) for count in digits)

    def validate(self) -> None:
        super().validate()
        require_finite(self.means, self.deviations.shape, "means")


@dataclass(frozen=True, eq=False, repr=False)
class KernelDensity(Density):
    #: [class]: its number of kernels.
    sizes: Indices
    #: [kernel], class after class and from low to high: a distinct rounded value, and the weight of its rows.
    centres: Floats
    weights: Floats

    @classmethod
    def fit(cls, sample: Sample) -> Self:
        precision = max(_mean_gap(sample.values), _LEAST_KERNEL_PRECISION)
        rounded, weight_sums = np.rint(sample.values / precision) * precision, sample.class_sums(sample.weights)
        centres, weights, deviations = [], [], np.full(sample.class_count, precision / 6)
        for label in range(sample.class_count):
            rows = np.flatnonzero((sample.classes == label) & (sample.weights > 0))
            _, firsts, kernels = np.unique(rounded[rows], return_index=True, return_inverse=True)
            centres.append(rounded[rows[firsts]])  # a kernel at 0 has the sign of its first value
            weights.append(np.bincount(kernels, sample.weights[rows]).astype(float))
            if rows.size:
                deviations[label] = max(np.ptp(centres[-1]) / math.sqrt(weight_sums[label]), precision / 6)
        sizes = np.array(list(map(len, centres)), np.intp)
        return cls(precision, deviations, weight_sums, sizes, np.concatenate(centres), np.concatenate(weights))

    def _kernels_of(self, label: int) -> tuple[Floats, Floats]:
        start = self.sizes[:label].sum()
        return self.centres[start:][: self.sizes[label]], self.weights[start:][: self.sizes[label]]

    def _densities(self, points: Floats) -> Floats:
        return np.array([self._class_densities(label, points) for label in range(len(self.sizes))])

    def _class_densities(self, label: int, points: Floats) -> Floats:
        if not self.sizes[label]:
            return self._mass(points, self.deviations[label])
        above, totals = np.searchsorted(self._kernels_of(label)[0], points), np.zeros((2, len(points)))
        self._add_kernels(label, points, above, 1, totals)
        self._add_kernels(label, points, above - 1, -1, totals)
        return totals[0] / (self.weight_sums[label] * self.precision)

    def _add_kernels(self, label: int, points: Floats, starts: Indices, direction: int, totals: Floats) -> None:
        """Walk away from each point, and stop where Weka does: once the other kernels could add at most 1%.

        `totals` holds each point's density so far, and the weight of the kernels in it.
        """
        centres, weights = self._kernels_of(label)
        walking, offsets = np.arange(len(points)), direction * np.arange(_KERNELS_AT_ONCE)
        while walking.size:
            places = starts[walking, None] + offsets
            outside = (places < 0) | (places >= len(centres))
            masses = self._mass(centres.take(places, mode="clip") - points[walking, None], self.deviations[label])
            added = np.where(outside, 0.0, weights.take(places, mode="clip"))
            terms = np.array([masses * added, added])
            terms[:, :, 0] += totals[:, walking]
            sums = terms.cumsum(axis=2)
            stops = outside | (masses * (self.weight_sums[label] - sums[1]) < 0.01 * sums[0])
            stopped = stops.any(axis=1)
            totals[:, walking] = sums[:, np.arange(len(walking)), np.where(stopped, stops.argmax(axis=1), -1)]
            walking, offsets = walking[~stopped], offsets + direction * _KERNELS_AT_ONCE

    def depends_on_order(self) -> bool:
        return bool((self.weights % 1).any() or (self.centres == 0).any())

    def _kernel_rows(self) -> list[TextRow]:
        columns, count = [], self.sizes.max()
        for label in range(len(self.sizes)):
            kernels = zip(*self._kernels_of(label), strict=True)
            cells = [f"{decimal_text(centre, 4)} ({decimal_text(weight, 1)})" for centre, weight in kernels]
            columns.append(cells + ["--" if cells else "0"] * (count - len(cells)))
        return [(f"K{at}: mean (weight)", list(cells)) for at, cells in enumerate(zip(*columns, strict=True), 1)]

    def text_rows(self, attribute: Attribute) -> list[TextRow]:
        return [
            ("[# kernels]", list(map(str, self.sizes))),
            ("[std. dev]", [decimal_text(deviation, 4) for deviation in self.deviations]),
            ("[precision]", [decimal_text(self.precision, 4)] * len(self.sizes)),
            *self._kernel_rows(),
        ]

    def widths(self, attribute: Attribute) -> tuple[int, int]:
        rows = self._kernel_rows()
        return len(rows[-1][0]) if rows else 0, _longest_cell(rows)

    def validate(self) -> None:
        super().validate()
        require_shape(self.sizes, self.deviations.shape, "numbers of kernels")
        require_within(self.sizes, 0, self.centres.size, "numbers of kernels")
        for name in ("centres", "weights"):
            require_finite(getattr(self, name), (self.sizes.sum(),), f"{name} of the kernels")


def _mean_gap(values: Floats) -> float:
    """Between the distinct values. The gaps are added one by one, since the last bit decides how halves round."""
    ordered = np.sort(values)
    steps = np.flatnonzero(ordered[1:] != ordered[:-1])
    return running_sum(ordered[steps + 1] - ordered[steps]) / len(steps) if steps.size else _DEFAULT_PRECISION


def _longest_cell(rows: list[TextRow]) -> int:
    return max((len(cell) for _, cells in rows for cell in cells), default=0)
