"""Growing one rule for a class, and pruning it."""

from functools import cache

import numpy as np

from arffkit.arithmetic.quicksort import make_keys
from arffkit.arithmetic.sums import running_sum
from arffkit.arithmetic.tolerance import exceeds
from arffkit.dataset.dataset import Dataset
from arffkit.learners.rules.jrip.conditions import (
    Candidate,
    Covered,
    Search,
    SortingSpace,
    best_by_sorting,
    best_presorted,
    keep_rows,
)
from arffkit.learners.rules.rule_list import IS, Condition
from arffkit.learners.trees.engine.columns import Columns
from arffkit.learners.trees.engine.sorting import make_sorting
from arffkit.learners.trees.engine.workspace import make_node_rows
from arffkit.saving.records import Indices

Conditions = tuple[Condition, ...]

#: Whole weights that add up to no more than this for each row have their logarithms in a table.
_MOST_MEAN_WEIGHT = 20


class RuleGrower:
    """It sorts as Weka does, because the order of the rows decides how sums of fractional weights round."""

    def __init__(self, data: Dataset, columns: Columns, min_weight: float) -> None:
        self._data, self._columns, self._min_weight, self._inputs = data, columns, min_weight, data.inputs
        self._column = cache(lambda attribute: np.ascontiguousarray(data.column(attribute)))
        self.weights, labels = np.array(data.weights, float), columns.inputs["labels"].copy()
        self._search = Search(labels, np.empty((2, labels.max(initial=0))), np.empty(0))
        rows = len(data)
        self._space = SortingSpace(
            make_node_rows(columns),
            np.zeros(columns.class_count, np.int64),
            make_sorting(rows),
            np.empty(rows, np.intp),
        )

    def aim_at(self, label: int, pool: Indices) -> None:
        """Grow rules for this class from now on, on rows of this pool."""
        self._classes = (self._data.classes == label).astype(np.uint32)
        self.positives = self.weights * self._classes
        self.negatives = self.weights - self.positives

    def covered(self, conditions: Conditions, rows: Indices) -> Indices:
        for condition in conditions:
            rows = rows.compress(condition.holds_for(self._column(condition.attribute).take(rows)))
        return rows

    def _weigh(self, rows: Indices) -> Covered:
        return Covered(running_sum(self.weights.take(rows)), running_sum(self.positives.take(rows)))

    def grown(self, conditions: Conditions, rows: Indices) -> Conditions:
        """Add conditions while they gain, on rows that the rule covers. As in Weka, that may reorder the array."""
        before, labels = self._weigh(rows), self._search.labels
        labels[:] = self._columns.inputs["labels"]
        labels[[self._inputs.index(old.attribute) for old in conditions if old.relation == IS]] = 0
        while exceeds(before.weight, 0.0) and exceeds(1.0, (before.positive + 1) / (before.weight + 1)):
            best, rows = self._best(rows, before)
            if best.input < 0 or exceeds(self._min_weight, best.positive):
                break
            attribute = self._inputs[best.input]
            value = best.mark if best.relation == IS else self._column(attribute)[best.mark]
            conditions += (Condition(attribute, best.relation, float(value)),)
            if best.relation == IS:
                labels[best.input] = 0
            rows, before = self.covered(conditions[-1:], rows), Covered(best.weight, best.positive)
        return conditions

    def _best(self, rows: Indices, before: Covered) -> tuple[Candidate, Indices]:
        """The best next condition, and the rows in the order in which they go on."""
        space = self._space
        best = best_by_sorting(rows, self.weights[rows], self._classes, before, self._search, space, self._columns)
        order = space.winning_order[: len(rows)]
        return best if best.input < 0 or best.relation == IS else best._replace(mark=order[best.mark]), order

    def pruned(self, conditions: Conditions, rows: Indices, by_accuracy: bool) -> Conditions:
        """The shortest start of the rule with the best precision or accuracy on these rows."""
        whole = self._weigh(rows)
        if not exceeds(whole.weight, 0.0):
            return conditions
        scores, true_negatives = [(whole.positive + 1) / (whole.weight + 2)], 0.0
        for condition in conditions:
            holds = condition.holds_for(self._column(condition.attribute).take(rows))
            if by_accuracy:
                dropped = self.negatives.take(rows.compress(~holds))
                true_negatives = running_sum(np.concatenate([[true_negatives], dropped]))
            rows = rows.compress(holds)
            weight, positive = self._weigh(rows)
            scores.append((positive + true_negatives) / whole.weight if by_accuracy else (positive + 1) / (weight + 2))
        return conditions[: scores.index(max(scores))]


class PresortedGrower(RuleGrower):
    """Whole weights give the same sums in any order, so it sorts each input once, and then only filters the keys."""

    def __init__(self, data: Dataset, columns: Columns, min_weight: float) -> None:
        super().__init__(data, columns, min_weight)
        self._search = self._search._replace(logs=np.log(np.arange(1, self.weights.sum() + 2)))
        self._pool_keys = np.sort(make_keys(columns.ranks, np.arange(len(data))))
        self._keys, self._marks = np.empty_like(self._pool_keys), np.zeros(len(data), bool)
        self._pool_size = len(data)

    def aim_at(self, label: int, pool: Indices) -> None:
        super().aim_at(label, pool)
        keep_rows(self._pool_keys, self._pool_size, pool, self._marks, self._pool_keys)
        self._pool_size = len(pool)

    def grown(self, conditions: Conditions, rows: Indices) -> Conditions:
        self._source = self._pool_keys, self._pool_size
        return super().grown(conditions, rows)

    def _best(self, rows: Indices, before: Covered) -> tuple[Candidate, Indices]:
        keep_rows(*self._source, rows, self._marks, self._keys)
        self._source = self._keys, len(rows)
        return best_presorted(self._keys, len(rows), self.weights, self._classes, before, self._search), rows


def make_grower(data: Dataset, columns: Columns, min_weight: float) -> RuleGrower:
    small_and_whole = data.weights.sum() <= _MOST_MEAN_WEIGHT * len(data) and not (data.weights % 1).any()
    return (PresortedGrower if small_and_whole and columns.sparse is None else RuleGrower)(data, columns, min_weight)
