"""Finding the condition with the greatest gain, among the rows that a rule covers so far.

The rows of the class that the rule is for are positive, and have the class 1 here. All others have the class 0.
"""

from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.logarithm import quick_xlogx
from arffkit.arithmetic.quicksort import rank_of, slot_of
from arffkit.learners.rules.jrip.description_length import log2
from arffkit.learners.rules.rule_list import AT_LEAST, AT_MOST, IS
from arffkit.learners.trees.engine.arrays import copy, fill
from arffkit.learners.trees.engine.columns import MISSING, NUMERIC, Columns
from arffkit.learners.trees.engine.cuts import known_count
from arffkit.learners.trees.engine.keys import read_keys
from arffkit.learners.trees.engine.sorting import Sorting, sort_as_weka
from arffkit.learners.trees.engine.splitting import load_node
from arffkit.learners.trees.engine.tree import Array
from arffkit.learners.trees.engine.workspace import NodeRows
from arffkit.runtime.compiler import jitable, kernel, never_inline
from arffkit.runtime.conversions import unsigned

#: If two estimated gains differ by less than this for each unit of weight, they are compared exactly.
_NEAR = 1e-10


class Covered(NamedTuple):
    """The weight of some rows, and of the positive ones among them."""

    weight: float
    positive: float


class Candidate(NamedTuple):
    """A condition, and the rows that it would keep. With the input -1, there is none yet."""

    gain: float  # an estimate, in nats
    weight: float
    positive: float
    input: int
    relation: int
    mark: int  # a label's index, or a row that has the threshold as its value


class Search(NamedTuple):
    labels: Array  # [input]: the number of labels, NUMERIC, or 0 for a nominal input that is in the rule already
    sums: Array  # [the weight or the positive weight, label]
    logs: Array  # [k]: ln(k + 1), if all weights are whole


@jitable
def _log(weight: float, logs: Array | None) -> float:
    """An estimate of ln(weight + 1)."""
    if logs is None:
        return quick_xlogx(weight + 1) / (weight + 1)
    else:  # noqa: RET505
        return logs[unsigned(int(weight))]


@jitable
def _exact_gain(candidate: Candidate, before: Covered) -> float:
    rate = (candidate.positive + 1) / (candidate.weight + 1)
    return candidate.positive * (log2(rate) - log2((before.positive + 1) / (before.weight + 1)))


@never_inline
def _better(best: Candidate, rival: Candidate, before: Covered) -> Candidate:
    """The rival must have a strictly greater gain in Weka's own arithmetic."""
    if rival.gain > best.gain + _NEAR * before.weight:
        return rival
    return rival if rival.positive > 0 and _exact_gain(rival, before) > _exact_gain(best, before) else best


@jitable
def _best_label(
    best: Candidate, index: int, keys: Array, weights: Array, classes: Array, before: Covered, search: Search
) -> Candidate:
    sums, base = search.sums, _log(before.positive, None) - _log(before.weight, None)
    fill(sums[0, : search.labels[index]], 0.0)
    fill(sums[1, : search.labels[index]], 0.0)
    for key in keys:
        if rank_of(key) != MISSING:
            sums[0, rank_of(key)] += weights[slot_of(key)]
            sums[1, rank_of(key)] += weights[slot_of(key)] * classes[slot_of(key)]
    for label in range(search.labels[index]):
        weight, positive = sums[0, label], sums[1, label]
        gain = positive * (_log(positive, None) - _log(weight, None) - base) if positive else -np.inf
        if gain > best.gain - _NEAR * before.weight:
            best = _better(best, Candidate(gain, weight, positive, index, IS, label), before)
    return best


@jitable
def _best_threshold(
    best: Candidate,
    index: int,
    keys: Array,
    weights: Array,
    classes: Array,
    before: Covered,
    known: Covered,
    logs: Array | None,
) -> Candidate:
    """Try "at least" and then "at most" each value of the sorted keys. The sums run in Weka's order."""
    base, bar = _log(before.positive, logs) - _log(before.weight, logs), best.gain - _NEAR * before.weight
    (high, high_positive), low, low_positive, starts_run, first = known, 0.0, 0.0, True, 0
    for place in range(len(keys)):
        slot = slot_of(keys[place])
        first = slot if starts_run else first
        gain = high_positive * (_log(high_positive, logs) - _log(high, logs) - base)
        if (gain > bar) & starts_run:
            best = _better(best, Candidate(gain, high, high_positive, index, AT_LEAST, first), before)
            bar = best.gain - _NEAR * before.weight
        weight, positive = weights[slot], weights[slot] * classes[slot]
        low, low_positive = low + weight, low_positive + positive
        high, high_positive = high - weight, high_positive - positive
        starts_run = place + 1 == len(keys) or rank_of(keys[unsigned(place + 1)]) != rank_of(keys[place])
        gain = low_positive * (_log(low_positive, logs) - _log(low, logs) - base)
        if (gain > bar) & starts_run:
            best = _better(best, Candidate(gain, low, low_positive, index, AT_MOST, first), before)
            bar = best.gain - _NEAR * before.weight
    return best


@jitable
def _covered(keys: Array, weights: Array, classes: Array) -> Covered:
    weight = positive = 0.0
    for key in keys:
        weight += weights[slot_of(key)]
        positive += weights[slot_of(key)] * classes[slot_of(key)]
    return Covered(weight, positive)


@kernel(steps=lambda source, size: len(source) * size)
def keep_rows(source: Array, size: int, rows: Array, marks: Array, target: Array) -> None:
    """Copy the keys of these rows, in order, from the first so many of each input's keys. It can work in place."""
    for row in rows:
        marks[row] = True
    for index in range(len(source)):
        kept, count = target[index], 0
        for key in source[index, :size]:
            kept[unsigned(count)] = key
            count += marks[slot_of(key)]
    for row in rows:
        marks[row] = False


@kernel(steps=lambda sorted_keys, size: 2 * len(sorted_keys) * size)
def best_presorted(
    sorted_keys: Array, size: int, weights: Array, classes: Array, before: Covered, search: Search
) -> Candidate:
    """The best condition, from each input's first so many keys, whose slots are rows. The weights must be whole."""
    best = Candidate(0.0, 0.0, 0.0, -1, 0, 0)
    for index in range(len(sorted_keys)):
        keys = sorted_keys[index, :size]
        if search.labels[index] == NUMERIC:
            count = known_count(keys)
            missing = _covered(keys[count:], weights, classes)
            known = Covered(before.weight - missing.weight, before.positive - missing.positive)
            best = _best_threshold(best, index, keys[:count], weights, classes, before, known, search.logs)
        elif search.labels[index]:
            best = _best_label(best, index, keys, weights, classes, before, search)
    return best


class SortingSpace(NamedTuple):
    buffers: NodeRows
    marks: Array
    sorting: Sorting
    winning_order: Array  # the rows as they stood when the winning input was examined


@kernel(steps=lambda rows, columns: len(rows) * len(columns.inputs) * (4 + len(rows).bit_length()))
def best_by_sorting(
    rows: Array, weights: Array, classes: Array, before: Covered, search: Search, space: SortingSpace, columns: Columns
) -> Candidate:
    """The best condition, for rows of both classes. As in Weka, each numeric input sorts them in place in turn.

    `weights` has an item for each of these rows.
    """
    node = load_node(classes, rows, weights, space.buffers, space.marks)
    best, keys = Candidate(0.0, 0.0, 0.0, -1, 0, 0), space.sorting.keys[: len(rows)]
    for index in range(len(search.labels)):
        if search.labels[index] == NUMERIC:
            sort_as_weka(columns, index, node, space.sorting)
            own = keys[: known_count(keys)]
            known = _covered(own, node.weights, node.classes)
            best = _best_threshold(best, index, own, node.weights, node.classes, before, known, None)
        elif search.labels[index]:
            read_keys(columns.ranks, columns.sparse, index, node, keys)
            best = _best_label(best, index, keys, node.weights, node.classes, before, search)
        if best.input == index:
            copy(node.rows, space.winning_order)
    copy(node.rows, rows)
    return best
