"""Scoring every cut of a numeric attribute in one pass over its sorted keys."""

import numpy as np

from arffkit.arithmetic.logarithm import LN2, exact_xlogx, quick_xlogx
from arffkit.arithmetic.quicksort import rank_of, slot_of
from arffkit.arithmetic.tolerance import negligible
from arffkit.learners.trees.engine.arrays import copy, total
from arffkit.learners.trees.engine.columns import MISSING
from arffkit.learners.trees.engine.tree import Array
from arffkit.learners.trees.engine.workspace import CutScan
from arffkit.runtime.compiler import jitable
from arffkit.runtime.conversions import unsigned

#: If two scores differ by less than this for each unit of weight, Weka's own rounding could rank them either way.
NEAR = 1e-8
#: The weights and classes of more rows than this do not stay in the processor's cache.
_CACHED_ROWS = 50_000


@jitable
def xlogx(x: float, table: Array) -> float:
    """x ln x, exactly as Weka computes it. The table is empty unless x is a whole number that it holds."""
    return table[unsigned(int(x))] if len(table) else exact_xlogx(x)


@jitable
def rough_xlogx(x: float, table: Array) -> float:
    """Like `xlogx`, but quick and approximate."""
    return table[unsigned(int(x))] if len(table) else quick_xlogx(x)


@jitable
def conditional_entropy(table: Array, lines: int, classes: int, logs: Array) -> float:
    """The class entropy within the table's lines, in bits, summed in Weka's order."""
    terms = weight = 0.0
    for line in range(lines):
        branch = 0.0
        for label in range(classes):
            terms += xlogx(table[line, label], logs)
            branch += table[line, label]
        terms -= xlogx(branch, logs)
        weight += branch
    return 0.0 if negligible(weight) else -terms / (weight * LN2)


@jitable
def known_count(keys: Array) -> int:
    """How many of the sorted keys have a value."""
    count = len(keys)
    while count > 0 and rank_of(keys[unsigned(count - 1)]) == MISSING:
        count -= 1
    return count


@jitable
def known_weights(missing: Array, weights: Array, classes: Array, totals: Array, known: Array) -> None:
    """Set `known` to the class totals, less the weights of the rows whose value is missing."""
    copy(totals, known)
    for key in missing:
        known[classes[slot_of(key)]] -= weights[slot_of(key)]


@jitable
def score_cuts(keys: Array, weights: Array, classes: Array, known: Array, table: Array, scan: CutScan) -> float:
    """Set `scan.scores[i]` to the entropy saved, in nats times weight, by cutting after key i. Return the best.

    `known` holds the class weights of all the keys. Equal neighbours score minus infinity.
    `scan.left` ends with the class weights of all keys but the last, added in order.
    Moving a row across the cut changes only its own class's term, so the cost does not grow with the classes.
    """
    left, terms, scores = scan.left, scan.terms, scan.scores
    gathered = len(keys) > _CACHED_ROWS
    if gathered:  # scattered reads are quicker in a loop of their own, where the processor overlaps them
        for place in range(len(keys)):
            scores[place], scan.classes[place] = weights[slot_of(keys[place])], classes[slot_of(keys[place])]
        weights, classes = scores, scan.classes
    for place in range(len(known)):
        left[place], terms[place] = 0.0, rough_xlogx(known[place], table)
    weight = total(known)
    moved, saved, best = 0.0, rough_xlogx(weight, table), -np.inf
    for place in range(len(keys) - 1):
        slot = slot_of(place if gathered else keys[place])
        label, row_weight = classes[slot], weights[slot]
        moved += row_weight
        side = left[label] + row_weight
        term = rough_xlogx(side, table) + rough_xlogx(known[label] - side, table)
        saved += term - terms[label]
        left[label], terms[label] = side, term
        score = saved - (rough_xlogx(moved, table) + rough_xlogx(weight - moved, table))
        score = score if rank_of(keys[place]) != rank_of(keys[place + 1]) else -np.inf
        scores[place] = score
        best = score if score > best else best
    return best


@jitable
def next_near(scores: Array, after: int, least: float) -> int:
    """The first place past `after` whose score is at least `least`, or -1."""
    for place in range(after + 1, len(scores)):
        if scores[unsigned(place)] >= least:
            return place
    return -1


@jitable
def only_near(scores: Array, least: float) -> int:
    """The place whose score is at least `least`, or -1 unless there is exactly one. It has no branches, for speed."""
    count = places = 0
    for place in range(len(scores)):
        count += scores[place] >= least
        places += place if scores[place] >= least else 0
    return places if count == 1 else -1


@jitable
def move_left(keys: Array, weights: Array, classes: Array, table: Array) -> None:
    """Move rows from line 1 of the table to line 0 one by one, so that the sums round as Weka's do."""
    for key in keys:
        slot = slot_of(key)
        table[0, classes[slot]] += weights[slot]
        table[1, classes[slot]] -= weights[slot]


@jitable
def midpoint(low: float, high: float) -> float:
    """A threshold with low <= threshold < high. It is their mean, unless rounding or an infinity puts that outside."""
    middle = (low + high) / 2
    return middle if low <= middle < high else low
