"""Each attribute's best test at a node, called its candidate, and the choice among the candidates."""

import math
from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.logarithm import LN2
from arffkit.arithmetic.quicksort import rank_of, slot_of
from arffkit.arithmetic.tolerance import EPSILON, exceeds, negligible, reaches
from arffkit.learners.trees.engine.arrays import total
from arffkit.learners.trees.engine.columns import (
    CLOSE,
    CLOSE_COUNT_LIMIT,
    NOT_TWO_VALUED,
    NUMERIC,
    Columns,
    SparseColumns,
)
from arffkit.learners.trees.engine.cuts import known_count, known_weights, rough_xlogx, score_cuts
from arffkit.learners.trees.engine.keys import value_of
from arffkit.learners.trees.engine.tree import Array
from arffkit.learners.trees.engine.two_valued import add_nonzeros, add_rare
from arffkit.learners.trees.engine.workspace import CutScan, NodeRows
from arffkit.runtime.compiler import always_inline, jitable
from arffkit.runtime.conversions import unsigned

#: Added to the score of an allowed cut, and of a cut between close values. A table spares the loop a branch.
_PENALTIES = np.array([0.0, -np.inf])
_PER_LN2 = 1 / LN2

CANDIDATE = np.dtype([("gain", "f8"), ("ratio", "f8"), ("low", "i8"), ("high", "i8")])


class J48Settings(NamedTuple):
    """The options that steer growth, as plain values that a kernel can take."""

    min_leaf: float
    binary: bool
    mdl: bool
    actual_thresholds: bool
    averaged: Array  # [input]: whether its gain counts towards the average
    merged: bool  # whether a row's weight is its number of copies, which count as rows


class Candidate(NamedTuple):
    """A gain of NaN means that the attribute has no test to propose.

    `low` and `high` are the keys on either side of a numeric cut. For a binary nominal test, `low` is the label.
    """

    gain: float
    ratio: float
    low: int
    high: int


class Candidates(NamedTuple):
    inputs: Array  # those to examine, in order
    records: Array  # [input]: a CANDIDATE record
    rare: Array  # [input, class present]: scratch space for the two-valued inputs, all 0 between uses


def make_candidates(columns: Columns) -> Candidates:
    lines = len(columns.inputs) if (columns.inputs["rare"] != NOT_TWO_VALUED).any() else 0
    records = np.empty(len(columns.inputs), CANDIDATE)
    return Candidates(np.arange(len(records)), records, np.zeros((lines, columns.class_count)))


@jitable
def _bits(weight: float, logs: Array) -> float:
    """The weight times its logarithm to base 2. `logs` is the node's table of k ln k, which may be empty."""
    return rough_xlogx(weight, logs) * _PER_LN2 if len(logs) or weight >= EPSILON else 0.0


@jitable
def information(weights: Array, logs: Array) -> float:
    """The entropy in bits, times the weight."""
    result = _bits(total(weights), logs)
    for weight in weights:
        result -= _bits(weight, logs)
    return result


@jitable
def _gain(saved: float, known: float, weight: float) -> float:
    """The information gain. Dividing by all the weight, and not just the known, discounts it for missing values."""
    return 0.0 if negligible(saved * known / weight) else saved / weight


@jitable
def _ratio(gain: float, branch_bits: float, known: float, weight: float, logs: Array) -> float:
    """The gain ratio. In the split information, the rows with no value count as one more branch."""
    spread = _bits(weight, logs) - branch_bits - _bits(weight - known, logs)
    return gain / (spread / weight) if exceeds(known, 0.0) and not negligible(spread) else 0.0


@always_inline
def nominal_candidate(
    table: Array, labels: Array, node: NodeRows, min_leaf: float, binary: bool, scan: CutScan
) -> Candidate:
    """The test with a branch for each line of the table, or with `binary` the best of one label against the rest."""
    known, pair = scan.known[: len(node.totals)], scan.pair
    for place in range(len(known)):
        known[place] = 0.0
        for line in range(len(table)):
            known[place] += table[line, place]
    if not binary:
        gain, ratio = _rate(table, known, total(node.totals), min_leaf, node.xlogx)
        return Candidate(gain, ratio, 0, 0)
    best = Candidate(np.nan, 0.0, 0, 0)
    for line in range(len(table)):
        for place in range(len(known)):
            pair[0, place], pair[1, place] = table[line, place], known[place] - table[line, place]
        gain, ratio = _rate(pair, known, total(node.totals), min_leaf, node.xlogx)
        if gain != gain:
            continue
        if labels[line] == 0 or exceeds(ratio, best.ratio):  # as in Weka, label 0 leads whatever its ratio
            best = Candidate(gain, ratio, labels[line], 0)
        elif best.gain != best.gain:  # an allowed test that does not lead still counts, with a gain of 0
            best = Candidate(0.0, 0.0, 0, 0)
    return best


@jitable
def _rate(table: Array, known: Array, weight: float, min_leaf: float, logs: Array) -> tuple[float, float]:
    """The gain and its ratio. The gain is NaN unless two branches are heavy enough."""
    saved, branch_bits, large = information(known, logs), 0.0, 0
    for line in range(len(table)):
        branch = table[line, : len(known)]
        branch_weight = total(branch)
        saved -= information(branch, logs)
        branch_bits += _bits(branch_weight, logs)
        large += reaches(branch_weight, min_leaf)
    known_weight = total(known)
    gain = _gain(saved, known_weight, weight)
    return gain if large >= 2 else np.nan, _ratio(gain, branch_bits, known_weight, weight, logs)


@jitable
def fill_two_valued(
    columns: Columns,
    sparse: SparseColumns | None,
    node: NodeRows,
    settings: J48Settings,
    scratch: Array,
    candidates: Candidates,
) -> None:
    """Fill in the candidates of all the inputs that have two values. Each has only one test, and needs no keys."""
    totals, logs, weight, sums = node.totals, node.xlogx, total(node.totals), candidates.rare
    min_leaf, rows = settings.min_leaf, weight if settings.merged else len(node.rows)
    prior, side = information(totals, logs), _least_side(weight, columns.class_count, min_leaf)
    if not len(sums):
        return
    add_nonzeros(sparse, node, sums)
    for attribute in candidates.inputs:
        facts, record = columns.inputs[attribute], candidates.records[attribute]
        record["gain"], record["low"] = np.nan, 0
        if facts["rare"] == NOT_TWO_VALUED:
            continue
        if sparse is None:
            add_rare(columns.rare_bits[attribute], node, scratch, sums[attribute])
        rare, saved = 0.0, prior
        for place in range(len(totals)):
            own, sums[attribute, place] = sums[attribute, place], 0.0
            rare += own
            saved += _bits(own, logs) + _bits(totals[place] - own, logs)
        branch_bits = _bits(rare, logs) + _bits(weight - rare, logs)
        gain, least = _gain(saved - branch_bits, weight, weight), min_leaf
        if facts["labels"] == NUMERIC:
            least = np.inf if gain < EPSILON or exceeds(2 * side, rows) else side
        record["gain"] = gain if reaches(min(rare, weight - rare), least) else np.nan
        record["ratio"] = _ratio(gain, branch_bits, weight, weight, logs)


@always_inline
def numeric_candidate(
    columns: Columns,
    attribute: int,
    keys: Array,
    weights: Array,
    node: NodeRows,
    settings: J48Settings,
    scan: CutScan,
) -> Candidate:
    """The best cut of a numeric attribute. The keys are sorted, and their slots index the weights."""
    classes = node.classes
    count, known = known_count(keys), scan.known[: len(node.present)]
    known_weights(keys[count:], weights, classes, node.totals, known)
    known_rows = total(known) if settings.merged else len(node.rows) - (len(keys) - count)
    keys, weight, known_weight = keys[:count], total(node.totals), total(known)
    side = _least_side(known_weight, columns.class_count, settings.min_leaf)
    if count == 0 or exceeds(2 * side, known_rows) or rank_of(keys[0]) == rank_of(keys[count - 1]):
        return Candidate(np.nan, 0.0, 0, 0)
    score_cuts(keys, weights, classes, known, node.xlogx, scan)
    first, end = (
        _rows_to_reach(keys, weights, side, 1) - 1,
        count - _rows_to_reach(keys, weights, side, -1),
    )
    _drop_close_cuts(columns, attribute, node.rows, keys, scan.scores, scan.classes)
    cut, gain, cuts = _winning_cut(scan.scores[first:end], known_weight, weight)
    if cut < 0:
        return Candidate(np.nan, 0.0, 0, 0)
    gain -= math.log(cuts) / LN2 / weight if settings.mdl else 0.0
    if gain < EPSILON:
        return Candidate(np.nan, 0.0, 0, 0)
    left = 0.0
    for key in keys[: first + cut + 1]:
        left += weights[slot_of(key)]
    branch_bits = _bits(left, node.xlogx) + _bits(known_weight - left, node.xlogx)
    ratio = _ratio(gain, branch_bits, known_weight, weight, node.xlogx)
    return Candidate(gain, ratio, keys[first + cut], keys[first + cut + 1])


@jitable
def _least_side(weight: float, class_count: int, min_leaf: float) -> float:
    """The least weight on each side of a cut: a tenth of the mean class weight, up to 25, and at least `min_leaf`."""
    tenth = 0.1 * weight / class_count
    if reaches(min_leaf, tenth):
        return min_leaf
    return 25.0 if exceeds(tenth, 25.0) else tenth


@jitable
def _rows_to_reach(keys: Array, weights: Array, side: float, direction: int) -> int:
    """How many rows, counted from the front (1) or the back (-1), it takes to reach the weight `side`."""
    weight = 0.0
    for count in range(len(keys)):
        weight += weights[slot_of(keys[count if direction > 0 else len(keys) - 1 - count])]
        if reaches(weight, side):
            return count + 1
    return len(keys)


@always_inline
def _drop_close_cuts(
    columns: Columns, attribute: int, rows: Array, keys: Array, scores: Array, suspects: Array
) -> None:
    """Rule out the cuts between close values. Only neighbours whose ranks are near each other need to be checked."""
    most_close, count = columns.inputs[attribute]["most_close"], 0
    for place in range(len(keys) - 1 if most_close else 0):
        suspects[unsigned(count)] = place
        count += rank_of(keys[place + 1]) - rank_of(keys[place]) <= most_close
    close_values = columns.close_values[columns.inputs[attribute]["first_level"] :]
    for place in suspects[:count]:
        low, high = keys[place], keys[place + 1]
        close = rank_of(high) - rank_of(low) <= close_values[rank_of(high)]
        if close_values[rank_of(high)] == CLOSE_COUNT_LIMIT and not close:
            close = not value_of(columns, attribute, rows, low) + CLOSE < value_of(columns, attribute, rows, high)
        scores[place] += _PENALTIES[int(close)]


@jitable
def _winning_cut(scores: Array, known: float, weight: float) -> tuple[int, float, int]:
    """The best cut's place or -1, its gain, and the number of cuts. A later cut must win by more than EPSILON."""
    winner, best, cuts = -1, 0.0, 0
    bar = EPSILON * weight * LN2
    for place in range(len(scores)):
        cuts += scores[place] > -np.inf
        if scores[place] > bar and not negligible(scores[place] / LN2 * known / weight):
            winner, best = place, scores[place] / LN2 / weight
            bar = scores[place] + EPSILON * weight * LN2
    return winner, best, cuts


@jitable
def choose(candidates: Candidates, averaged: Array) -> int:
    """The attribute with the best gain ratio among those of at least average gain, or -1."""
    (inputs, records, _), gains, count = candidates, 0.0, 0
    for attribute in inputs:
        gain = records[unsigned(attribute)]["gain"]
        counts = averaged[unsigned(attribute)] & (gain == gain)
        gains += gain if counts else 0.0
        count += counts
    winner, bar, least = -1, 0.0, gains / max(count, 1) - 1e-3
    for attribute in inputs[: len(inputs) if count else 0]:
        if (records[unsigned(attribute)]["gain"] >= least) & exceeds(records[unsigned(attribute)]["ratio"], bar):
            winner, bar = attribute, records[unsigned(attribute)]["ratio"]
    return winner
