"""Dividing large item sets into rules, and measuring and ranking those. Many rules are scored at once, as arrays."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from arffkit.associations.itemsets import Item, ItemSets, LimitError
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Floats, Indices

MOST_SCORED_RULES = 20_000_000
MOST_LISTED_RULES = 1_000_000
_RULES_IN_A_BATCH = 1 << 20

#: Each takes the counts of the premise, the consequence, both and all rows, as numbers or arrays.
#: Ties are routine, so the order of the arithmetic is Weka's. So is the 1 that keeps conviction finite.
MEASURES: dict[str, Callable[[Any, Any, Any, int], Any]] = {
    "confidence": lambda a, b, c, n: c / a,
    "lift": lambda a, b, c, n: (c / a) / (b / n),
    "leverage": lambda a, b, c, n: c / n - (a / n) * (b / n),
    "conviction": lambda a, b, c, n: (a * (n - b) / n) / (a - c + 1),
}


class Rule(NamedTuple):
    """Rows that hold the premise tend to hold the consequence. `both_count` rows hold the two together."""

    premise: tuple[Item, ...]
    consequence: tuple[Item, ...]
    premise_count: int
    consequence_count: int
    both_count: int
    instances: int

    def measure(self, name: str) -> float:
        return MEASURES[name](self.premise_count, self.consequence_count, self.both_count, self.instances)


@dataclass(frozen=True)
class Criteria:
    """Which rules qualify, how they are ranked, and how many are kept."""

    instances: int
    metric: str
    min_metric: float
    most_count: int
    wanted: float
    #: The highest p-value of a rule, if they are tested.
    significance: float | None = None
    #: Whether the rule that more rows hold wins a tie.
    ties_by_count: bool = False
    #: Whether a set's rules go by their consequences. If not, they go by their premises, read as binary numbers.
    ties_by_consequence: bool = False


class _Divisions(NamedTuple):
    """Rules, as arrays of the numbers of their sets."""

    sets: Indices
    premises: Indices
    consequences: Indices
    #: A bit for each place in the set whose item is in the consequence.
    moved: Indices
    scores: Floats

    def take(self, chosen: Any) -> "_Divisions":
        return _Divisions(*(array[chosen] for array in self))


class Ranking:
    """The best rules of some large sets. `found` counts all those that qualify."""

    def __init__(self, sets: ItemSets, criteria: Criteria) -> None:
        self._sets, self._criteria = sets, criteria
        self.found = self._scored = 0
        self._kept: list[_Divisions] = []
        self._held, self._bar = 0, criteria.min_metric
        for size, numbers in tracked(self._batches(), "Rules", None):
            for rules in self._divide(numbers, size):
                self._keep(self._qualifying(rules))

    def best(self, items: Sequence[Item]) -> list[Rule]:
        """The wanted number of rules, in order."""
        if not self._kept:
            return []
        ranked, sets = self._ranked(), self._sets
        used = {*ranked.premises.tolist(), *ranked.consequences.tolist()}
        named = {number: tuple(items[item] for item in sets.items_of(number)) for number in used}
        sides = ([named[number] for number in side.tolist()] for side in (ranked.premises, ranked.consequences))
        counts = (each.tolist() for each in self._counts(ranked))
        return [Rule._make((*rule, self._criteria.instances)) for rule in zip(*sides, *counts, strict=True)]

    def _batches(self) -> Iterator[tuple[int, Indices]]:
        for size, level in list(enumerate(self._sets.by_size))[2:]:
            numbers = level.start + np.flatnonzero(
                self._sets.counts[level.start : level.stop] <= self._criteria.most_count
            )
            step = max(1, _RULES_IN_A_BATCH >> size)
            yield from ((size, numbers[start : start + step]) for start in range(0, len(numbers), step))

    def _divide(self, numbers: Indices, size: int) -> Iterator[_Divisions]:
        """The rules that reach the bound. Each turn moves one more item, later than the last, to the consequence."""
        sets, criteria = self._sets, self._criteria
        items, without = sets.tables
        nothing = np.zeros_like(numbers)
        rules = _Divisions(numbers, numbers, nothing, nothing, np.zeros(len(numbers)))
        for gone in range(size - 1):
            rule, place = np.nonzero(rules.moved[:, None] < 1 << np.arange(size))
            self._count_scored(len(rule))
            whole, premises = rules.sets[rule], without[rules.premises[rule], place - gone]
            if criteria.metric == "confidence":  # It only falls as the consequence grows, so a weak rule ends here.
                strong = np.flatnonzero(sets.counts[whole] / sets.counts[premises] >= criteria.min_metric)
                rule, place, whole, premises = rule[strong], place[strong], whole[strong], premises[strong]
            if not len(rule):
                return
            consequences = sets.extended(rules.consequences[rule], items[whole, place])
            counts = sets.counts[premises], sets.counts[consequences], sets.counts[whole]
            scores = MEASURES[criteria.metric](*counts, criteria.instances)
            rules = _Divisions(whole, premises, consequences, rules.moved[rule] | 1 << place, scores)
            yield rules if criteria.metric == "confidence" else rules.take(scores >= criteria.min_metric)

    def _count_scored(self, count: int) -> None:
        self._scored += count
        if self._scored > MOST_SCORED_RULES:
            raise LimitError(f"more than {MOST_SCORED_RULES:,} rules to score")

    def _counts(self, rules: _Divisions) -> tuple[Indices, Indices, Indices]:
        counts = self._sets.counts
        return counts[rules.premises], counts[rules.consequences], counts[rules.sets]

    def _qualifying(self, rules: _Divisions) -> _Divisions:
        if self._criteria.significance is None:
            return rules
        return rules.take(_p_values(*self._counts(rules), self._criteria.instances) <= self._criteria.significance)

    def _keep(self, rules: _Divisions) -> None:
        """Hold the rules that may be among the best, and from time to time drop those that are not."""
        self.found += len(rules.sets)
        if min(self.found, self._criteria.wanted) > MOST_LISTED_RULES:
            raise LimitError(f"more than {MOST_LISTED_RULES:,} rules to list")
        self._kept.append(rules.take(rules.scores >= self._bar))
        self._held += len(self._kept[-1].sets)
        if self._held > 2 * self._criteria.wanted:
            best = self._ranked()
            self._kept, self._held, self._bar = [best], len(best.sets), best.scores[-1]

    def _ranked(self) -> _Divisions:
        rules, criteria = _Divisions(*map(np.concatenate, zip(*self._kept, strict=True))), self._criteria
        by_count = [-self._sets.counts[rules.sets]] if criteria.ties_by_count else []
        within_set = rules.consequences if criteria.ties_by_consequence else -rules.moved
        order = np.lexsort([within_set, rules.sets, *by_count, -rules.scores])
        return rules.take(order[: int(min(criteria.wanted, len(order)))])


def _p_values(premise: Indices, consequence: Indices, both: Indices, rows: int) -> Floats:
    """Of the chi-squared test that premise and consequence are independent, with no correction."""
    margins = premise * (rows - premise.astype(float)) * consequence * (rows - consequence)
    excess = (both * rows - premise * consequence).astype(float)
    statistics = np.divide(rows * excess * excess, margins, out=np.zeros(len(both)), where=margins > 0)
    return np.fromiter(map(math.erfc, np.sqrt(statistics / 2).tolist()), float, len(both))
