"""The gains of `gains.py` in one pass, for a node with just two classes, whole weights and no missing values.

Most nodes of a forest are like that, and small, so loops over the classes would cost more than the sums in them.
Whole weights add up exactly in any order, and the terms of each entropy are added in Weka's order.
"""

import numpy as np

from arffkit.arithmetic.logarithm import LN2
from arffkit.arithmetic.quicksort import rank_of, slot_of
from arffkit.learners.trees.engine.cuts import NEAR
from arffkit.learners.trees.engine.tree import Array
from arffkit.learners.trees.engine.two_valued import bit_at
from arffkit.learners.trees.engine.workspace import NodeRows
from arffkit.runtime.compiler import jitable, never_inline
from arffkit.runtime.conversions import unsigned


@jitable
def _with_branch(terms: float, first: int, second: int, logs: Array) -> float:
    """Add the terms of a branch that has these class weights."""
    return terms + logs[unsigned(first)] + logs[unsigned(second)] - logs[unsigned(first + second)]


@jitable
def _entropy(terms: float, weight: int) -> float:
    return -terms / (weight * LN2)


@never_inline
def labels_gain(column: Array, node: NodeRows, sums: Array) -> float:
    """The gain of a branch for each label. `sums` is scratch space, with two items for each label."""
    for place in range(len(sums)):
        sums[place] = 0
    for slot in range(len(node.rows)):
        sums[unsigned(2 * int(column[node.rows[slot]]) + int(node.classes[slot]))] += int(node.weights[slot])
    first, second, terms = int(node.totals[0]), int(node.totals[1]), 0.0
    for place in range(0, len(sums), 2):
        terms = _with_branch(terms, sums[unsigned(place)], sums[unsigned(place + 1)], node.xlogx)
    return _entropy(_with_branch(0.0, first, second, node.xlogx), first + second) - _entropy(terms, first + second)


@never_inline
def two_valued_gain(bits: Array, rare: int, node: NodeRows) -> float:
    """The gain of an input with two values. Its `bits` mark the rows that have the rank `rare`."""
    marked = marked_second = 0
    for slot in range(len(node.rows)):
        weight = int(node.weights[slot]) * bit_at(bits, int(node.rows[slot]))
        marked, marked_second = marked + weight, marked_second + weight * int(node.classes[slot])
    first, second, logs = int(node.totals[0]), int(node.totals[1]), node.xlogx
    low_first, low_second = marked - marked_second, marked_second
    if rare:
        low_first, low_second = first - low_first, second - low_second
    terms = _with_branch(_with_branch(0.0, low_first, low_second, logs), first - low_first, second - low_second, logs)
    return _entropy(_with_branch(0.0, first, second, logs), first + second) - _entropy(terms, first + second)


@never_inline
def cut_gain(keys: Array, weights: Array, node: NodeRows, to_beat: float) -> tuple[int, float]:
    """The place before the first best cut of the sorted keys, and its gain.

    The place is -1 if there is no cut, or its gain is plainly below `to_beat`.
    """
    first, second, logs = int(node.totals[0]), int(node.totals[1]), node.xlogx
    weight, left_first, left_second = first + second, 0, 0
    prior = _entropy(_with_branch(0.0, first, second, logs), weight)
    winner, best, best_terms = -1, -np.inf, ((to_beat - prior) * LN2 - NEAR) * weight
    for place in range(len(keys) - 1):
        slot = unsigned(slot_of(keys[place]))
        row_weight, label = int(weights[slot]), int(node.classes[slot])
        left_first, left_second = left_first + row_weight * (1 - label), left_second + row_weight * label
        terms = _with_branch(0.0, left_first, left_second, logs)
        terms = _with_branch(terms, first - left_first, second - left_second, logs)
        if (terms > best_terms) & (rank_of(keys[place]) != rank_of(keys[place + 1])):
            best_terms, gain = terms, prior - _entropy(terms, weight)
            if gain > best:  # The division can make a tie of two different sums.
                winner, best = place, gain
    return winner, best
