"""Giving each cluster a class of its own, so that the fewest rows are in another class's cluster."""

import math
from itertools import permutations
from typing import NamedTuple, Self

import numpy as np

from arffkit.saving.records import Indices

#: Trying so many assignments is quicker than importing SciPy.
_MOST_TRIED = 1000


class ClassesToClusters(NamedTuple):
    #: The clusters that have a row with a known class. The others are left out of the two arrays.
    clusters: Indices
    #: [cluster, class]: the number of rows.
    counts: Indices
    #: [cluster]: its class, or -1 for none.
    classes: Indices

    @classmethod
    def of(cls, clusters: Indices, classes: Indices, class_count: int) -> Self:
        """From each row's cluster and class. A row with -1 for either is not counted."""
        known = (clusters >= 0) & (classes >= 0)
        present, places = np.unique(clusters[known], return_inverse=True)
        counts = np.bincount(places * class_count + classes[known], minlength=len(present) * class_count)
        counts = counts.reshape(len(present), class_count)
        return cls(present, counts, _first_best_classes(counts))

    @property
    def incorrect(self) -> int:
        matched = np.flatnonzero(self.classes >= 0)
        return int(self.counts.sum() - self.counts[matched, self.classes[matched]].sum())


def _first_best_classes(counts: Indices) -> Indices:
    """Each cluster in turn takes the first choice that still allows the best total. No class is the first choice."""
    classes, free, needed = np.full(len(counts), -1), np.arange(counts.shape[1]), _most_matched(counts)
    for cluster, row in enumerate(counts):
        later = counts[cluster + 1 :]
        if (without := _most_matched(later[:, free])) == needed:
            continue
        hopeful = free[row[free] + without >= needed]
        chosen = next(at for at in hopeful if row[at] + _most_matched(later[:, free[free != at]]) == needed)
        classes[cluster], free, needed = chosen, free[free != chosen], needed - row[chosen]
    return classes


def _most_matched(counts: Indices) -> int:
    """The greatest sum of cells of which no two share a row or a column."""
    counts = counts.T if len(counts) > counts.shape[1] else counts
    if math.perm(counts.shape[1], len(counts)) <= _MOST_TRIED:
        rows = counts.tolist()
        return max(sum(map(list.__getitem__, rows, way)) for way in permutations(range(counts.shape[1]), len(rows)))
    from scipy.optimize import linear_sum_assignment

    return int(counts[linear_sum_assignment(counts, maximize=True)].sum())
