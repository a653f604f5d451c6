"""RIPPER: making a list of rules for each class in turn, from the rarest, and optimising it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.generator import JavaRandom, shuffle
from arffkit.arithmetic.quicksort import weka_argsort
from arffkit.arithmetic.sums import running_sum
from arffkit.arithmetic.tolerance import exceeds, negligible
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.folds import dealt
from arffkit.learners.rules.jrip.description_length import Coding, rule_bits, try_removals
from arffkit.learners.rules.jrip.growing import Conditions, RuleGrower, make_grower
from arffkit.learners.rules.rule_list import AT_LEAST, IS, Condition, Rule
from arffkit.learners.seeding import data_generator
from arffkit.learners.trees.engine.columns import NUMERIC, Columns
from arffkit.learners.trees.engine.tree import Array
from arffkit.runtime.compiler import kernel, workload
from arffkit.runtime.progress import counting_down, tracked
from arffkit.saving.records import Floats, Indices

#: Rules are added until the list takes so many bits more than it has at its shortest.
_MOST_SURPLUS_BITS = 64


class RipperSettings(NamedTuple):
    """JRip's options of the same names."""

    folds: int
    min_weight: float
    optimizations: int
    random_state: int
    check_error_rate: bool
    pruning: bool


class _Draft(NamedTuple):
    """A rule for the current class."""

    conditions: Conditions
    rows: Indices  # the rows of the pool that it covers, whether or not an earlier rule does
    bits: float


def find_rules(data: Dataset, columns: Columns, settings: RipperSettings) -> Iterator[Rule]:
    """All the rules, ending in one with no conditions for the commonest class. Every row must have a class."""
    pool, class_weights = np.arange(len(data)), data.class_weights()
    dealer, possible = _Dealer(data, settings), _possible_conditions(data, columns)
    grower, order = make_grower(data, columns, settings.min_weight), dealer.class_order.tolist()
    for place, label in enumerate(tracked(order[:-1], "Finding rules", len(order) - 1)):
        if negligible(class_weights[label]) or not data.weights[pool][data.classes[pool] == label].any():
            continue
        share = float(class_weights[label] / running_sum(class_weights[order[place:]]))
        grower.aim_at(label, pool)
        rules = _ClassRules(pool, grower, dealer, Coding(possible, share, settings.check_error_rate), settings)
        with workload(3 + len(data) / 100):  # all the conditions take about as long as so many first ones
            rules.build()
        owners = rules.owners(rules.drafts)
        for number, draft in enumerate(rules.drafts):
            yield _finished(_simplified(draft.conditions), label, rules.pool[owners == number], data)
        pool = rules.pool[owners == len(rules.drafts)]
    yield _finished((), order[-1], pool, data)


def _possible_conditions(data: Dataset, columns: Columns) -> float:
    """One for each label, and two for each distinct number. Weka tells 0 from -0."""
    labels, levels = columns.inputs["labels"], columns.inputs["levels"].copy()
    if columns.sparse:  # these columns have a level for 0 even where no row has that value
        levels -= np.diff(columns.sparse.starts) == len(data)
    elif not data.is_sparse:
        zeros, negative = data.values == 0, np.signbit(data.values)
        levels += ((zeros & negative).any(axis=0) & (zeros & ~negative).any(axis=0))[data.inputs]
    return float(np.where(labels == NUMERIC, 2 * levels, labels).sum())


def _simplified(conditions: Conditions) -> list[Condition]:
    """Without the thresholds that a later one in the same direction implies."""

    def implies(later: Condition, earlier: Condition) -> bool:
        if later[:2] != earlier[:2] or later.relation == IS:
            return False
        return later.value >= earlier.value if later.relation == AT_LEAST else later.value <= earlier.value

    return [own for at, own in enumerate(conditions) if not any(implies(later, own) for later in conditions[at + 1 :])]


def _finished(conditions: list[Condition] | Conditions, label: int, rows: Indices, data: Dataset) -> Rule:
    """The rule that is credited with these rows. If they weigh nothing, it is sure of its own class."""
    classes, weights = data.classes[rows], data.weights[rows]
    class_weights = np.bincount(classes, weights, len(data.class_attribute.labels)).astype(float)
    class_weights[label] += not class_weights.any()
    errors = running_sum(weights[classes != label])
    return Rule(conditions, label, running_sum(weights), errors, class_weights / running_sum(class_weights))


@kernel(steps=lambda rows: 3 * len(rows))
def _shuffle_groups(state: Array, rows: Array, sizes: Array) -> None:
    start = 0
    for size in sizes:
        shuffle(state, rows[start : start + size])
        start += size


class _Dealer:
    """Divides rows into those that grow a rule and those that prune it, with the one generator of the fit."""

    def __init__(self, data: Dataset, settings: RipperSettings) -> None:
        random = data_generator(data, settings.random_state)
        labels = JavaRandom(random.next_int()).shuffled(np.arange(len(data.class_attribute.labels)))
        #: The classes from the rarest. Chance orders those of equal weight.
        self.class_order = labels[weka_argsort(data.class_weights()[labels])]
        self._places = np.argsort(self.class_order).astype(np.min_scalar_type(len(labels)))[data.classes]
        self._state, self._folds = np.array(random.state, np.int64), settings.folds

    def deal(self, rows: Indices) -> tuple[Indices, int]:
        """The rows in a new stratified order, and how many at the front are for growing."""
        places = self._places.take(rows)
        grouped = rows.take(np.argsort(places, kind="stable"))
        _shuffle_groups(self._state, grouped, np.bincount(places))
        return dealt(grouped, self._folds), len(rows) * (self._folds - 1) // self._folds


class _ClassRules:
    """The list of rules for one class. The pool holds the rows that the rules of earlier classes do not cover."""

    def __init__(
        self, pool: Indices, grower: RuleGrower, dealer: _Dealer, coding: Coding, settings: RipperSettings
    ) -> None:
        self.pool, self.drafts = pool, list[_Draft]()
        self._grower, self._dealer, self._coding, self._settings = grower, dealer, coding, settings

    def build(self) -> None:
        """As in Weka, the first stage reorders the pool, and optimising starts again from the order that was given."""
        given, self.pool = self.pool, self.pool.copy()
        self._add_rules(given, is_first_stage=True)
        passes = self._settings.optimizations if self._settings.pruning else 0
        if passes or not self.drafts:
            self.pool = given
        for _ in range(passes):
            self._optimise()
            self._remove_rules()

    def _add_rules(self, rows: Indices, is_first_stage: bool = False) -> None:
        """Add rules until no positive row is left or one does not pay. `rows` are those that are uncovered."""
        length = shortest = self._outlook([], 0)
        uncovered = self.owners(self.drafts) == len(self.drafts)
        for _ in counting_down(lambda: self._positive_weight(self._uncovered(self.drafts, self.pool)), "Adding rules"):
            conditions, rows = self._new_rule(rows)
            if is_first_stage and not (self._settings.pruning and self.drafts):  # later deals leave the pool alone
                self.pool[uncovered] = rows
            drafts = [*self.drafts, self._draft(conditions)]
            owners = self.owners(drafts)
            length += self._prices(drafts, len(self.drafts), drafts[-1:])[0]
            shortest = min(shortest, length)
            (weight, errors), (_, missed) = self._credits(owners, len(drafts))[-2:]
            if length > shortest + _MOST_SURPLUS_BITS or not exceeds(weight - errors, 0.0):
                return
            if self._coding.checks_errors and errors / weight >= 0.5:
                return
            self.drafts, uncovered = drafts, owners == len(drafts)
            rows = self.pool[uncovered]
            if not exceeds(missed, 0.0):
                return

    def _positive_weight(self, rows: Indices) -> float:
        return running_sum(self._grower.positives.take(rows))

    def _new_rule(self, rows: Indices) -> tuple[Conditions, Indices]:
        """A rule for these rows, and the rows in the order that making it left them in."""
        if not self._settings.pruning:
            return self._grower.grown((), rows), rows
        rows, cut = self._dealer.deal(rows)
        return self._grower.pruned(self._grower.grown((), rows[:cut].copy()), rows[cut:], by_accuracy=False), rows

    def _optimise(self) -> None:
        """Let each rule compete with two rivals, and then add rules for the positive rows that are left."""
        rows = self.pool
        for place in tracked(range(len(self.drafts)), "Optimising rules", len(self.drafts)):
            rows, cut = self._dealer.deal(rows)
            if not len(self._grower.covered(self.drafts[place].conditions, rows)):
                continue
            versions = self._versions(place, rows[:cut], rows[cut:])
            prices = self._prices(self.drafts, place, versions)
            self.drafts[place] = versions[prices.index(min(prices))]
            rows = self._uncovered(self.drafts[: place + 1], self.pool)
            if not exceeds(self._positive_weight(rows), 0.0):
                del self.drafts[place + 1 : place + 2]  # Weka loses the next rule here, and keeps those behind it
                return
        self._add_rules(rows)

    def _versions(self, place: int, growing: Indices, pruning: Indices) -> list[_Draft]:
        """The old rule, its revision and its replacement. The first of them wins a tie."""
        grower, old = self._grower, self.drafts[place]
        pruning = self._uncovered(self.drafts[place + 1 :], pruning)
        replacement = grower.grown((), growing)
        revision = grower.grown(old.conditions, grower.covered(old.conditions, growing))
        return [
            old,
            *(self._draft(grower.pruned(rival, pruning, by_accuracy=True)) for rival in (revision, replacement)),
        ]

    def _remove_rules(self) -> None:
        removed, credits = np.zeros(len(self.drafts), bool), self._credits(self.owners(self.drafts), len(self.drafts))
        try_removals(credits, _bits(self.drafts), np.arange(len(self.drafts) - 1, -1, -1), self._coding, removed)
        self.drafts = [draft for draft, gone in zip(self.drafts, removed, strict=True) if not gone]

    def _draft(self, conditions: Conditions) -> _Draft:
        bits = rule_bits(len(conditions), self._coding.possible_conditions)
        return _Draft(conditions, self._grower.covered(conditions, self.pool), bits)

    def _uncovered(self, drafts: list[_Draft], rows: Indices) -> Indices:
        free = np.ones(len(self._grower.weights), bool)
        for draft in drafts:
            free[draft.rows] = False
        return rows.compress(free.take(rows))

    def owners(self, drafts: list[_Draft]) -> Indices:
        """For each row of the pool, the place of the first rule that covers it, or the place after the last rule."""
        owners = np.full(len(self._grower.weights), len(drafts))
        for place in range(len(drafts) - 1, -1, -1):
            owners[drafts[place].rows] = place
        return owners.take(self.pool)

    def _credits(self, owners: Indices, count: int) -> Floats:
        """The credits of a list of so many rules, as description_length.py takes them."""
        grower, credits = self._grower, np.empty((count + 1, 2))
        credits[:, 0] = np.bincount(owners, grower.weights.take(self.pool), count + 1)
        errors = np.where(owners < count, grower.negatives.take(self.pool), grower.positives.take(self.pool))
        credits[:, 1] = np.bincount(owners, errors, count + 1)
        return credits

    def _outlook(self, drafts: list[_Draft], first: int) -> float:
        """The bits for the list's errors, if those of its rules from this place on that do not pay were removed."""
        credits, order = self._credits(self.owners(drafts), len(drafts)), np.arange(first, len(drafts))
        return try_removals(credits, _bits(drafts), order, self._coding, np.zeros(len(drafts), bool))

    def _prices(self, drafts: list[_Draft], place: int, versions: list[_Draft]) -> list[float]:
        """How many bits each version of the rule at this place adds, compared with having no rule there."""
        earlier, later = drafts[:place], drafts[place + 1 :]
        without = self._outlook(earlier + later, place)
        prices = (
            self._outlook([*earlier, version, *later], place + 1) + version.bits - without for version in versions
        )
        return [price if math.isfinite(price) else math.inf for price in prices]


def _bits(drafts: list[_Draft]) -> Floats:
    return np.array([draft.bits for draft in drafts], float)
