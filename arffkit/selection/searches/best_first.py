"""BestFirst, which climbs greedily but can go back to a subset that it passed over."""

from bisect import insort
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple, Self, cast

import numpy as np

from arffkit.dataset.dataset import Dataset
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Indices
from arffkit.schemes.options import option
from arffkit.schemes.values import Choice, Whole
from arffkit.selection.base import Finding, Subset, SubsetMerits, SubsetSearch, neighbours
from arffkit.selection.searches import options

#: An attribute is added only for more merit than this.
_LEAST_GAIN = 1e-5
_DIRECTIONS = Choice(("backward", "forward", "bi-directional"), synonyms=(("both", "bi-directional"),))


class _Scored(NamedTuple):
    subset: Indices
    merit: float


@dataclass(frozen=True)
class BestFirst(SubsetSearch):
    """Changes the most promising subset by one attribute at a time, until that stops helping."""

    weka_class = "weka.attributeSelection.BestFirst"
    unsupported_flags = (("-S", "the size of its cache"), ("-Z", "debugging output"))

    start: str = options.attribute_list("The attributes to start from, in place of none, or of all going backward.")
    direction: str = option("-D", "forward", _DIRECTIONS, "Whether to remove attributes, add them, or both.")
    patience: int = option(
        "-N", 5, Whole(least=1), "Stop after so many steps with no better subset.", synonyms=("searchTermination",)
    )

    def as_run(self, header: Dataset) -> Self:
        start = self.start or ("first-last" if self.direction == "backward" else "")
        return self.with_settings({"start": options.spelled_out(self, start, header)})

    def run(self, merits: SubsetMerits, header: Dataset) -> Subset:
        inputs, listed = np.array(header.inputs, np.intp), self.as_run(header).start
        start = inputs[np.isin(inputs, options.listed_attributes(self, listed, header))]
        best = _Scored(start, float(merits.of(start[None])[0]))
        queue, stale, tally = [best], 0, _Tally(start, len(header.attributes), bool(listed))
        for _ in tracked(count(), "Subsets expanded", None):
            if not queue or stale == self.patience:
                break
            stale += 1
            for neighbour, was_added in self._neighbours(queue.pop(0).subset, inputs, merits):
                tally.add(neighbour.subset)
                if len(queue) < self.patience or neighbour.merit > queue[-1].merit:
                    insort(queue, neighbour, key=lambda entry: -entry.merit)
                    del queue[self.patience :]
                if _is_better(neighbour, best, was_added):
                    best, stale = neighbour, 0
        return Subset(merits.completed(best.subset), best.merit, tally.count)

    def _neighbours(self, subset: Indices, inputs: Indices, merits: SubsetMerits) -> Iterator[tuple[_Scored, bool]]:
        for adding in {"backward": [False], "forward": [True]}.get(self.direction, [True, False]):
            subsets = neighbours(subset, inputs, adding)[1]
            for neighbour, merit in zip(subsets, merits.of(subsets).tolist(), strict=True):
                yield _Scored(neighbour, merit), adding

    def text(self, found: Finding, header: Dataset) -> str:
        subset = cast(Subset, found)
        return (
            f"\tBest first.\n\tStart set: {self.as_run(header).start or 'no attributes'}\n"
            f"\tSearch direction: {self.direction}\n\tStale search after {self.patience} node expansions\n"
            f"\tTotal number of subsets evaluated: {subset.evaluated}\n{options.merit_line(subset.merit)}"
        )


def _is_better(neighbour: _Scored, best: _Scored, was_added: bool) -> bool:
    if was_added:
        return neighbour.merit - best.merit > _LEAST_GAIN
    return neighbour.merit > best.merit or (neighbour.merit == best.merit and len(neighbour.subset) < len(best.subset))


class _Tally:
    """Weka's count of the subsets evaluated. Its cache is emptied when full, so a subset can count again."""

    def __init__(self, start: Indices, room: int, counts_start: bool) -> None:
        self.count, self._room, self._added, self._cached = int(counts_start), room, 0, {start.tobytes()}

    def add(self, subset: Indices) -> None:
        key = subset.tobytes()
        if key in self._cached:
            return
        if self._added > self._room:
            self._added, self._cached = 0, set()
        self._cached.add(key)
        self._added += 1
        self.count += 1
