"""The information gain of one attribute at a node of a random tree.

Gains are compared exactly, and ties are common, so every sum here runs in Weka's order.
"""

import numpy as np

from arffkit.arithmetic.logarithm import LN2
from arffkit.arithmetic.quicksort import rank_of, slot_of
from arffkit.arithmetic.sums import column_sums
from arffkit.arithmetic.tolerance import negligible
from arffkit.learners.trees.engine.arrays import copy, fill, total
from arffkit.learners.trees.engine.cuts import (
    NEAR,
    conditional_entropy,
    known_count,
    known_weights,
    next_near,
    only_near,
    score_cuts,
    xlogx,
)
from arffkit.learners.trees.engine.passes import move_left
from arffkit.learners.trees.engine.tree import Array
from arffkit.learners.trees.engine.workspace import CutScan, NodeRows, Split
from arffkit.runtime.compiler import always_inline, jitable


@jitable
def _prior_entropy(table: Array, lines: int, classes: int, logs: Array) -> float:
    terms = weight = 0.0
    for label in range(classes):
        column = 0.0
        for line in range(lines):
            column += table[line, label]
        terms -= xlogx(column, logs)
        weight += column
    return 0.0 if negligible(weight) else (terms + xlogx(weight, logs)) / (weight * LN2)


@jitable
def table_gain(table: Array, lines: int, classes: int, logs: Array) -> float:
    return _prior_entropy(table, lines, classes, logs) - conditional_entropy(table, lines, classes, logs)


def all_cut_gains(keys: Array, node: NodeRows) -> Array:
    """[input, place]: `table_gain` for the cut after each key, or minus infinity before an equal value.

    `keys` has the node's sorted keys for each input. The weights must be whole, and no value missing.
    """
    size, classes, ranks = len(node.rows), len(node.present), rank_of(keys)
    parts = np.zeros((classes + 1, size), np.intp)  # [class, slot], and a last line for all classes
    parts[node.classes[:size], np.arange(size)] = parts[-1] = node.weights[:size]
    lefts = np.add.accumulate(parts.take(slot_of(keys), axis=1), axis=2)
    terms = node.xlogx.take(np.concatenate([lefts, lefts[:, :, -1:] - lefts]))
    terms[classes :: classes + 1] *= -1  # Each side's total is taken away from its classes' terms.
    prior = _prior_entropy(node.totals[None], 1, classes, node.xlogx)
    gains = (prior + column_sums(terms) / (total(node.totals) * LN2))[:, :-1]
    gains[ranks[:, :-1] == ranks[:, 1:]] = -np.inf
    return gains


@always_inline
def best_cut(
    keys: Array, weights: Array, node: NodeRows, to_beat: float, split: Split, scan: CutScan
) -> tuple[int, int]:
    """Leave the table at the best cut of the sorted keys. Return the place before it, and the number of known rows.

    The place is -1, with no table, if there is no cut or its gain is plainly below `to_beat`.
    """
    count, known = known_count(keys), scan.known[: len(node.present)]
    if count < 2 or rank_of(keys[0]) == rank_of(keys[count - 1]):
        return -1, count
    known_weights(keys[count:], weights, node.classes, node.totals, known)
    best, weight = score_cuts(keys[:count], weights, node.classes, known, node.xlogx, scan), total(node.totals)
    # Adding the rows with no value can only lower the gain, so `best` is an upper bound.
    if best + NEAR * weight < to_beat * weight * LN2:
        return -1, count
    # Fractional weights must be summed in sorted order, which the scan has done for all rows but the last.
    copy(scan.left[: len(known)], known)
    known[node.classes[slot_of(keys[count - 1])]] += weights[slot_of(keys[count - 1])]
    _start_table(split.table, known)
    least = -1e300 if negligible(total(known)) else best - NEAR * weight
    place = _break_near_ties(keys, weights, scan.scores[: count - 1], least, node, known, split.table)
    move_left(keys[: place + 1], weights, node.classes, split.table)
    return place, count


@jitable
def _start_table(table: Array, known: Array) -> None:
    fill(table[0, : len(known)], 0.0)
    copy(known, table[1])


@always_inline
def _break_near_ties(
    keys: Array, weights: Array, scores: Array, least: float, node: NodeRows, known: Array, table: Array
) -> int:
    """Of the cuts that score at least `least`, the first with the greatest gain in Weka's own arithmetic."""
    winner = only_near(scores, least)
    if winner >= 0:
        return winner
    place = next_near(scores, -1, least)
    prior, best, moved = _prior_entropy(table, 2, len(known), node.xlogx), -np.inf, 0
    while place >= 0:
        move_left(keys[moved : place + 1], weights, node.classes, table)
        moved = place + 1
        gain = prior - conditional_entropy(table, 2, len(known), node.xlogx)
        if gain > best:
            winner, best = place, gain
        place = next_near(scores, place, least)
    _start_table(table, known)
    return winner
