"""GreedyStepwise: forward selection and backward elimination."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from arffkit.dataset.dataset import Dataset
from arffkit.errors import OptionError, counted
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Indices
from arffkit.schemes.options import When, option, switch
from arffkit.schemes.values import Whole
from arffkit.selection.base import Finding, Ranking, Subset, SubsetMerits, SubsetSearch, neighbours
from arffkit.selection.searches import options

_WHEN_RANKING = When("ranking", (True,))
_ADDED = (
    "\n\tRanking is the order that attributes were added, starting \n\twith no attributes. The merit scores in the "
    "left column\n\tare the goodness of the subset after the adding the\n\tcorresponding attribute in the right "
    "column to the subset.\n"
)
_REMOVED = (
    "\n\tRanking is the order that attributes were removed, starting \n\twith all attributes. The merit scores in the "
    "left\n\tcolumn are the goodness of the remaining attributes in the\n\tsubset after removing the corresponding in "
    "the right column\n\tattribute from the subset.\n"
)


class _Step(NamedTuple):
    #: The attribute that is added or removed, the subset after that, and its merit.
    attribute: int
    subset: Indices
    merit: float
    #: How many subsets it was the best of.
    choices: int


@dataclass(frozen=True)
class GreedyStepwise(SubsetSearch):
    """Adds or removes the best attribute, until no step helps."""

    weka_class = "weka.attributeSelection.GreedyStepwise"
    unsupported_flags = (("-C", "adding attributes of no gain"), ("-P", "a start set"), ("-D", "debugging output"))

    backward: bool = switch("-B", "Start from all the attributes, and remove them.", synonyms=("searchBackwards",))
    ranking: bool = switch(
        "-R", "Go on to the end, and rank the attributes in the order of the steps.", synonyms=("generateRanking",)
    )
    threshold: float = options.threshold_option(needs=_WHEN_RANKING)
    n_features_to_select: int = options.count_option(needs=_WHEN_RANKING)
    num_slots: int = option("-num-slots", 1, Whole(least=0), "Weka's number of threads. It has no effect here.")

    def __post_init__(self) -> None:
        super().__post_init__()
        is_cut = self.n_features_to_select >= 0 or self.threshold != options.NO_THRESHOLD
        if self.backward and self.ranking and is_cut:
            raise OptionError(
                "GreedyStepwise: a backward ranking (-B -R) starts with the worst attributes, so -N and -T would keep "
                "those. Leave out -B, or both -N and -T."
            )

    def run(self, merits: SubsetMerits, header: Dataset) -> Finding:
        inputs = np.array(header.inputs, np.intp)
        subset = inputs if self.backward else inputs[:0]
        if self.ranking:
            return self._ranking(self._steps(subset, inputs, merits), header)
        merit, evaluated = float(merits.of(subset[None])[0]), 1
        for step in self._steps(subset, inputs, merits):
            evaluated += step.choices
            if not (step.merit >= merit if self.backward else step.merit > merit):
                break
            subset, merit = step.subset, step.merit
        return Subset(merits.completed(subset), merit, evaluated)

    def _steps(self, subset: Indices, inputs: Indices, merits: SubsetMerits) -> Iterator[_Step]:
        """On a tie, the first attribute is added, or the last is removed."""
        for _ in tracked(inputs, "Steps", len(inputs) if self.ranking else None):
            changes, subsets = neighbours(subset, inputs, adding=not self.backward)
            scores = merits.of(subsets)
            best = np.flatnonzero(scores == scores.max())[-1 if self.backward else 0]
            subset = subsets[best].copy()
            yield _Step(int(changes[best]), subset, float(scores[best]), len(changes))

    def _ranking(self, steps: Iterator[_Step], header: Dataset) -> Ranking:
        if self.n_features_to_select > len(header.inputs):
            raise OptionError(
                f"{header.title}: GreedyStepwise cannot keep {self.n_features_to_select:,} of "
                f"{counted(len(header.inputs), 'input')}. Lower n_features_to_select (-N)."
            )
        ranked, merits = zip(*((step.attribute, step.merit) for step in steps), strict=True)
        return options.cut_ranking(np.array(ranked), np.array(merits), self.n_features_to_select, self.threshold)

    def text(self, found: Finding, header: Dataset) -> str:
        direction, start, order = ("backwards", "all", _REMOVED) if self.backward else ("forwards", "no", _ADDED)
        opening = f"\tGreedy Stepwise ({direction}).\n\tStart set: {start} attributes\n"
        if isinstance(found, Subset):
            return opening + options.merit_line(found.merit)
        return opening + order + options.threshold_line(self.threshold)
