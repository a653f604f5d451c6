"""Selecting on the training rows of each fold, to see how steady the choice is."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np

from arffkit.arithmetic.quicksort import weka_argsort
from arffkit.arithmetic.sums import column_sums
from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import OptionError
from arffkit.filters.base import Filter
from arffkit.filters.multi import fit_in_turn
from arffkit.runtime.compiler import workload
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Floats, Indices
from arffkit.selection.base import Finding, Ranking
from arffkit.selection.selection import Selector


class Averages(NamedTuple):
    """[attribute]: the mean over the folds, and the standard deviation with their number as its divisor."""

    means: Floats
    spreads: Floats


@dataclass(frozen=True)
class FoldSelections:
    header: Dataset
    #: What the search found in each fold.
    found: tuple[Finding, ...]

    @property
    def is_ranking(self) -> bool:
        return isinstance(self.found[0], Ranking)

    @property
    def counts(self) -> Indices:
        """[attribute]: the folds that selected it."""
        return np.bincount(
            np.concatenate([each.selected for each in self.found]), minlength=len(self.header.attributes)
        )

    def merits_and_ranks(self) -> tuple[Averages, Averages]:
        """Of the whole rankings, with ranks from 1. Both are 0 for the class and for ignored attributes."""
        merits, ranks = np.zeros((2, len(self.found), len(self.header.attributes)))
        for fold, ranking in enumerate(cast(tuple[Ranking, ...], self.found)):
            merits[fold, ranking.ranked] = ranking.merits
            ranks[fold, ranking.ranked] = np.arange(1, len(ranking.ranked) + 1)
        return _averages(merits), _averages(ranks)

    @property
    def order(self) -> Indices:
        """The attributes as the report lists them: by their mean rank, or for subsets in their own order."""
        if not self.is_ranking:
            return np.array(self.header.inputs, np.intp)
        ranks = self.merits_and_ranks()[1].means
        order = weka_argsort(ranks)
        return order[ranks[order] > 0]


def _averages(figures: Floats) -> Averages:
    means, count = column_sums(figures) / len(figures), len(figures)
    return Averages(means, np.sqrt(np.maximum((column_sums(figures * figures) - means * means * count) / count, 0)))


def filtered_fold(filters: Sequence[Filter], rows: Dataset, names: list[str]) -> Dataset:
    """A fold's training rows after filters that learn from them alone. They must give the attributes of these names."""
    filtered = fit_in_turn(filters, rows)[1]
    if filtered.names != names:
        raise OptionError(
            "The filters are fitted in each fold, and give other attributes in each, so the selections cannot be "
            f"averaged. Leave out {control('--folds')}, or filter the data beforehand and select from the result."
        )
    return filtered


def select_in_folds(selector: Selector, data: Dataset, folds: Iterable[Dataset], count: int) -> FoldSelections:
    """`folds` are the training rows of each fold."""
    if not selector.evaluator.is_supervised:
        raise OptionError(
            f"Each fold has other principal components, so their ranks cannot be averaged. Leave out "
            f"{control('--folds')}. To score a classifier on them, evaluate AttributeSelectedClassifier."
        )
    selector.check_pair()
    selector.evaluator.check(data)
    with workload(count):
        found = tuple(selector.select(rows).found for rows in tracked(folds, "Folds", count))
    return FoldSelections(data.header(), found)
