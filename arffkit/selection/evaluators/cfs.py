"""CfsSubsetEval: Hall's correlation-based feature selection."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from arffkit.dataset.dataset import Dataset
from arffkit.runtime.compiler import kernel, workload
from arffkit.runtime.threads import map_threads, threads_for
from arffkit.saving.records import Floats, Indices
from arffkit.schemes.options import option, switch
from arffkit.schemes.values import Whole
from arffkit.selection.base import SubsetEvaluator, SubsetMerits
from arffkit.selection.evaluators.cfs_correlations import pearson_correlations, uncertainty_correlations
from arffkit.selection.evaluators.contingency import missing_switch

#: About how many steps a search takes.
_USUAL_STEPS = 10


@dataclass(frozen=True)
class CfsSubsetEval(SubsetEvaluator):
    """Prefers attributes that correlate with the class, but not with each other."""

    weka_class = "weka.attributeSelection.CfsSubsetEval"
    unsupported_flags = (("-Z", "working out all correlations beforehand"), ("-D", "debugging output"))

    missing_separate: bool = missing_switch()
    locally_predictive: bool = switch(
        "-L",
        "After the search, add any attribute that correlates more with the class than with those selected.",
        default=True,
        synonyms=("locallyPredictive",),
    )
    pool_size: int = option("-P", 1, Whole(least=0), "Weka's pool of threads. It has no effect here.")
    num_threads: int = option("-E", 1, Whole(least=0), "Weka's number of threads. It has no effect here.")

    def subset_merits(self, data: Dataset) -> SubsetMerits:
        data = data.labelled()
        measure = uncertainty_correlations if data.class_attribute.is_nominal else pearson_correlations
        return _CfsMerits(data, *measure(data, self.missing_separate), self.locally_predictive)

    def text(self, header: Dataset) -> str:
        missing = "\tTreating missing values as a separate value\n" * self.missing_separate
        local = "\tIncluding locally predictive attributes\n" * self.locally_predictive
        return f"\tCFS Subset Evaluator\n{missing}{local}"


class _CfsMerits(SubsetMerits):
    """An attribute's correlations with all the others are worked out when it first joins a subset."""

    def __init__(self, data: Dataset, spreads: Floats, correlations: Callable[[int], Floats], local: bool) -> None:
        self._data, self._spreads, self._correlations, self._adds_local = data, spreads, correlations, local
        self._known: dict[int, Floats] = {}
        self._with_class = self._rows([data.class_column])[0]

    def _rows(self, attributes: list[int]) -> Floats:
        """[one of these, any attribute]. As in Weka, a correlation is rounded to 32 bits."""
        new = [index for index in attributes if index not in self._known]
        with threads_for(len(self._data)):
            for index, row in zip(new, map_threads(self._correlations, new, "Correlating"), strict=True):
                self._known[index] = row.astype(np.float32).astype(float)
        return np.array([self._known[index] for index in attributes]).reshape(-1, len(self._spreads))

    def of(self, subsets: Indices) -> Floats:
        """In every pair of a neighbour's members, at least one is common to several neighbours."""
        common = np.flatnonzero(np.bincount(subsets.ravel()) > (len(subsets) > 1))
        row_of, merits = np.full(len(self._spreads), -1), np.zeros(len(subsets))
        row_of[common] = np.arange(len(common))
        with workload(_USUAL_STEPS):
            _fill_merits(subsets, row_of, self._rows(common.tolist()), self._spreads, self._with_class, merits)
        return merits

    def completed(self, subset: Indices) -> Indices:
        if not self._adds_local:
            return subset
        members, with_class = subset.tolist(), self._with_class
        closest = self._rows(members).max(axis=0, initial=0)
        for index in sorted(set(self._data.inputs) - set(members), key=lambda index: (-with_class[index], index)):
            if closest[index] <= with_class[index]:
                members.append(index)
                closest = np.maximum(closest, self._rows([index])[0])
        return np.array(sorted(members), np.intp)


@kernel(steps=lambda subsets: subsets.size * subsets.shape[1] / 2)
def _fill_merits(
    subsets: Indices, row_of: Indices, rows: Floats, spreads: Floats, with_class: Floats, merits: Floats
) -> None:
    """The sums run in Weka's order."""
    for number in range(len(subsets)):
        relevance = redundancy = 0.0
        for place in range(subsets.shape[1]):
            member = subsets[number, place]
            relevance += spreads[member] * with_class[member]
            redundancy += spreads[member] * spreads[member]
            for earlier in range(place):
                other = subsets[number, earlier]
                correlation = rows[row_of[member], other] if row_of[member] >= 0 else rows[row_of[other], member]
                redundancy += 2 * spreads[member] * spreads[other] * correlation
        merits[number] = relevance / math.sqrt(redundancy) if redundancy > 0 else 0.0
