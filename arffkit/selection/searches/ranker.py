"""Ranker."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from arffkit.arithmetic.quicksort import weka_argsort
from arffkit.dataset.dataset import Dataset
from arffkit.saving.records import Floats
from arffkit.selection.base import Finding, Ranking, Search
from arffkit.selection.searches import options


@dataclass(frozen=True)
class Ranker(Search):
    """Sorts the attributes by their own merits, and keeps the best."""

    weka_class = "weka.attributeSelection.Ranker"

    ignore: str = options.attribute_list("Attributes to leave out of the ranking.")
    threshold: float = options.threshold_option()
    n_features_to_select: int = options.count_option(stops=(1, 2, 5, 10))

    def rank(self, merits: Floats, header: Dataset) -> Ranking:
        """`merits` has an item for each input. Equal ones fall where Weka's unstable sort leaves them."""
        inputs = np.array(header.inputs, np.intp)
        places = np.flatnonzero(~np.isin(inputs, options.listed_attributes(self, self.ignore, header)))
        places = places[weka_argsort(merits[places])[::-1]]
        return options.cut_ranking(inputs[places], merits[places], self.n_features_to_select, self.threshold)

    def as_run(self, header: Dataset) -> Self:
        return self.with_settings({"ignore": options.spelled_out(self, self.ignore, header)})

    def text(self, found: Finding, header: Dataset) -> str:
        ignored = f"\tIgnored attributes: {self.as_run(header).ignore}\n" if self.ignore else ""
        return f"\tAttribute ranking.\n{ignored}{options.threshold_line(self.threshold)}"
