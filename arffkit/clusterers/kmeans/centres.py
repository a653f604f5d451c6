"""The centres of clusters. Sums run in row order, as Weka's do, since their last bits decide ties."""

from typing import NamedTuple, Self

import numpy as np

from arffkit.clusterers.nearest import VALUES_PER_STEP, nominal_columns
from arffkit.dataset.dataset import Dataset
from arffkit.filters.statistics import means_and_deviations
from arffkit.runtime.compiler import compiled_as, jitable, kernel
from arffkit.saving.records import Booleans, Floats, Indices


def slot_starts(header: Dataset) -> Indices:
    """Each nominal attribute has a slot for each label, and then one more. The last item is the number of slots."""
    return np.cumsum([0, *(len(item.labels) + 1 for item in header.attributes if item.is_nominal)], dtype=np.intp)


class Rows(NamedTuple):
    """Training rows, laid out for adding up."""

    values: Floats
    weights: Floats
    nominal: Booleans
    #: [row, term]: each number times the weight, or 0 if it is missing; then the weight. If any number is missing,
    #: there is such a weight for each number, which is 0 for a missing one.
    terms: Floats
    #: [row, nominal attribute]: the slot of its label, or the attribute's last slot if it is missing.
    slots: Indices
    starts: Indices

    @classmethod
    def of(cls, data: Dataset) -> Self:
        values, weights, nominal = np.ascontiguousarray(data.dense()), data.weights[:, None], nominal_columns(data)
        numbers, labels, starts = values.compress(~nominal, axis=1), values[:, nominal], slot_starts(data)
        missing = np.isnan(numbers)
        numbers *= weights
        numbers[missing] = 0
        terms = np.hstack([numbers, ~missing * weights if missing.any() else weights])
        slots = np.where(np.isnan(labels), starts[1:] - 1, labels + starts[:-1]).astype(np.intp, order="C")
        return cls(values, data.weights, nominal, terms, slots, starts)

    def take(self, order: Indices) -> Self:
        return self._replace(
            **{name: getattr(self, name).take(order, axis=0) for name in ("values", "weights", "terms", "slots")}
        )

    def label_weights(self, clusters: Indices, count: int) -> Floats:
        """[cluster, slot]."""
        places = self.slots + (clusters * self.starts[-1])[:, None]
        weights = np.repeat(self.weights, self.slots.shape[1])
        return np.bincount(places.ravel(), weights, count * self.starts[-1]).reshape(count, -1).astype(np.float64)

    def move_centres(self, centres: Floats, clusters: Indices, stale: Booleans, medians: bool) -> None:
        """Work out the `stale` centres anew from their members."""
        moved = np.empty((np.count_nonzero(stale), len(self.nominal)))
        if not self.nominal.all():
            moved[:, ~self.nominal] = self._medians(clusters, stale) if medians else self._means(clusters, stale)
        if self.nominal.any():
            moved[:, self.nominal] = self._modes(self.label_weights(clusters, len(stale))[stale])
        centres[stale] = moved

    @np.errstate(invalid="ignore")
    def _means(self, clusters: Indices, stale: Booleans) -> Floats:
        sums, numbers = np.zeros((len(stale), self.terms.shape[1])), np.count_nonzero(~self.nominal)
        _sum_members(self.terms, clusters, np.flatnonzero(stale.take(clusters)), sums)
        return sums[stale, :numbers] / sums[stale, numbers:]

    def _medians(self, clusters: Indices, stale: Booleans) -> Floats:
        def median(cluster: int) -> Floats:
            ordered = np.sort(self.values[clusters == cluster][:, ~self.nominal], axis=0)  # NaN sorts last
            known, columns = (~np.isnan(ordered)).sum(axis=0), np.arange(ordered.shape[1])
            return (ordered[(known - 1) // 2, columns] + ordered[known // 2, columns]) / 2

        return np.array([*map(median, np.flatnonzero(stale).tolist())]).reshape(-1, np.count_nonzero(~self.nominal))

    def _modes(self, weights: Floats) -> Floats:
        """The first heaviest slot of each attribute, so a missing value wins only by outweighing every label."""
        firsts, slots = self.starts[:-1], self.starts[-1]
        heaviest = np.maximum.reduceat(weights, firsts, axis=1).repeat(self.starts[1:] - firsts, axis=1)
        winners = np.minimum.reduceat(np.where(weights == heaviest, np.arange(slots), slots), firsts, axis=1)
        return np.where(winners == self.starts[1:] - 1, np.nan, winners - firsts)


@jitable
def _add_in_loops(terms: Floats, clusters: Indices, rows: Indices, sums: Floats) -> None:
    for row in rows:
        target, source = sums[clusters[row]], terms[row]
        for column in range(len(source)):
            target[column] += source[column]


@compiled_as(_add_in_loops)
def _add(terms: Floats, clusters: Indices, rows: Indices, sums: Floats) -> None:
    places = (clusters[rows] * terms.shape[1])[:, None] + np.arange(terms.shape[1])
    sums += np.bincount(places.ravel(), terms[rows].ravel(), sums.size).reshape(sums.shape)


@kernel(steps=lambda terms: terms.size / VALUES_PER_STEP)
def _sum_members(terms: Floats, clusters: Indices, rows: Indices, sums: Floats) -> None:
    _add(terms, clusters, rows, sums)


def deviations(data: Dataset) -> Floats:
    """Each attribute's standard deviation. It is NaN for labels, and where the known values weigh 1 or less."""
    numbers, found = np.flatnonzero(~nominal_columns(data)), np.full(len(data.attributes), np.nan)
    found[numbers] = means_and_deviations(data, numbers)[1]
    return np.where((~np.isnan(data.dense()) * data.weights[:, None]).sum(axis=0) > 1, found, np.nan)
