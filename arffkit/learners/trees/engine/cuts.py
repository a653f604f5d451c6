"""Scoring every cut of a numeric attribute in one pass over its sorted keys."""

import numpy as np

from arffkit.arithmetic.logarithm import LN2, apply_quick_xlogx, exact_xlogx, quick_xlogx
from arffkit.arithmetic.quicksort import rank_of, slot_of
from arffkit.arithmetic.tolerance import negligible
from arffkit.learners.trees.engine.arrays import copy, total
from arffkit.learners.trees.engine.columns import MISSING
from arffkit.learners.trees.engine.tree import Array
from arffkit.learners.trees.engine.workspace import CutScan
from arffkit.runtime.compiler import always_inline, compiled_as, jitable
from arffkit.runtime.conversions import unsigned

#: If two scores differ by less than this for each unit of weight, Weka's own rounding could rank them either way.
NEAR = 1e-8
#: The weights and classes of more rows than this do not stay in the processor's cache.
_CACHED_ROWS = 50_000
#: Uncompiled code sums every class at every cut at once, if that takes at most so many numbers.
_MOST_CELLS = 2_000_000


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
def _score_cuts_in_loops(
    keys: Array, weights: Array, classes: Array, known: Array, table: Array, scan: CutScan
) -> float:
    """Moving a row across the cut changes only its own class's term, so the cost does not grow with the classes."""
    for label in range(len(known)):
        scan.left[label], scan.terms[label] = 0.0, rough_xlogx(known[label], table)
    if len(table):
        return _score_whole(keys, weights, classes, known, table, scan)
    return _score_fractional(keys, weights, classes, known, scan)


@compiled_as(_score_cuts_in_loops)
def score_cuts(keys: Array, weights: Array, classes: Array, known: Array, table: Array, scan: CutScan) -> float:
    """Set `scan.scores[i]` to the entropy saved, in nats times weight, by cutting after key i. Return the best.

    `known` holds the class weights of all the keys. Equal neighbours score minus infinity.
    `scan.left` ends with the class weights of all keys but the last, added in order.
    """
    if len(keys) < 2 or len(keys) * len(known) > _MOST_CELLS:
        return _score_cuts_in_loops(keys, weights, classes, known, table, scan)
    slots, ranks, places = slot_of(keys[:-1]), rank_of(keys), np.arange(len(keys) - 1)
    labels, row_weights, weight = classes[slots].astype(np.intp), weights[slots], total(known)
    lefts = np.zeros((len(keys), len(known)))
    lefts[1:][places, labels] = row_weights
    np.add.accumulate(lefts, out=lefts)
    scan.left[: len(known)] = lefts[-1]
    # [side of the cut, part, cut]. The parts are the moved row's class before the move, that class after, and all.
    sides, stayed = np.empty((2, 3, len(slots))), lefts[places, labels]
    sides[0] = stayed, stayed + row_weights, np.add.accumulate(row_weights)
    sides[1, :2], sides[1, 2] = known[labels] - sides[0, :2], weight - sides[0, 2]
    if len(table):
        sides = table[sides.astype(np.intp)]
    else:
        apply_quick_xlogx(sides)
    before, after, both = sides[0] + sides[1]
    changes = after - before
    changes[0] += rough_xlogx(weight, table)
    scores = np.subtract(np.add.accumulate(changes), both, out=scan.scores[: len(slots)])
    scores[ranks[:-1] == ranks[1:]] = -np.inf
    return scores[scores.argmax()]


@always_inline
def _score_whole(keys: Array, weights: Array, classes: Array, known: Array, table: Array, scan: CutScan) -> float:
    left, terms, scores = scan.left, scan.terms, scan.scores
    gathered = len(keys) > _CACHED_ROWS
    if gathered:  # scattered reads are quicker in a loop of their own, where the processor overlaps them
        for place in range(len(keys)):
            scores[place], scan.classes[place] = weights[slot_of(keys[place])], classes[slot_of(keys[place])]
        weights, classes = scores, scan.classes
    weight = total(known)
    moved, saved, best = 0.0, table[int(weight)], -np.inf
    for place in range(len(keys) - 1):
        slot = slot_of(place if gathered else keys[place])
        label, row_weight = classes[slot], weights[slot]
        moved += row_weight
        side = left[label] + row_weight
        term = table[unsigned(int(side))] + table[unsigned(int(known[label] - side))]
        saved += term - terms[label]
        left[label], terms[label] = side, term
        score = saved - (table[unsigned(int(moved))] + table[unsigned(int(weight - moved))])
        best = _record_score(keys, place, score, scores, best)
    return best


@always_inline
def _score_fractional(keys: Array, weights: Array, classes: Array, known: Array, scan: CutScan) -> float:
    """The sums of `_score_whole`, but with the logarithms of a block of cuts taken together, which is quicker."""
    left, terms, labels, block, weight = scan.left, scan.terms, scan.classes, scan.block, total(known)
    moved, saved, best = 0.0, quick_xlogx(weight), -np.inf
    for first in range(0, len(keys) - 1, len(block) // 4):
        own = keys[first : first + len(block) // 4 + 1]
        for place in range(len(own) - 1):
            label, row_weight = classes[slot_of(own[place])], weights[slot_of(own[place])]
            moved += row_weight
            side = left[label] + row_weight
            labels[place], left[label] = label, side
            block[unsigned(4 * place)], block[unsigned(4 * place + 1)] = side, known[label] - side
            block[unsigned(4 * place + 2)], block[unsigned(4 * place + 3)] = moved, weight - moved
        apply_quick_xlogx(block[: 4 * (len(own) - 1)])
        for place in range(len(own) - 1):
            term = block[unsigned(4 * place)] + block[unsigned(4 * place + 1)]
            saved += term - terms[labels[place]]
            terms[labels[place]] = term
            score = saved - (block[unsigned(4 * place + 2)] + block[unsigned(4 * place + 3)])
            best = _record_score(keys, first + place, score, scan.scores, best)
    return best


@jitable
def _record_score(keys: Array, place: int, score: float, scores: Array, best: float) -> float:
    """Return the best score so far."""
    is_cut = rank_of(keys[unsigned(place)]) != rank_of(keys[unsigned(place + 1)])
    scores[unsigned(place)] = score = score if is_cut else -np.inf
    return score if score > best else best


@jitable
def next_near(scores: Array, after: int, least: float) -> int:
    """The first place past `after` whose score is at least `least`, or -1."""
    for place in range(after + 1, len(scores)):
        if scores[unsigned(place)] >= least:
            return place
    return -1


@jitable
def _only_near_in_a_loop(scores: Array, least: float) -> int:
    """The loop has no jump for the processor to mispredict."""
    count = places = 0
    for place in range(len(scores)):
        count += scores[place] >= least
        places += place if scores[place] >= least else 0
    return places if count == 1 else -1


@compiled_as(_only_near_in_a_loop)
def only_near(scores: Array, least: float) -> int:
    """The place whose score is at least `least`, or -1 unless there is exactly one."""
    places = (scores >= least).nonzero()[0]
    return int(places[0]) if len(places) == 1 else -1


@jitable
def midpoint(low: float, high: float) -> float:
    """A threshold with low <= threshold < high. It is their mean, unless rounding or an infinity puts that outside."""
    middle = (low + high) / 2
    return middle if low <= middle < high else low
