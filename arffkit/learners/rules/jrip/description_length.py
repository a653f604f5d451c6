"""The bits that it takes to describe a list of rules and its errors. RIPPER keeps the list with the fewest.

A list's credits have a line for each rule, and a last one for the rows that no rule covers. A line holds the weight of
its rows, and the weight of those that are errors: negative rows for a rule, and positive rows in the last line.
"""

import math
from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.logarithm import LN2, exact_log
from arffkit.arithmetic.tolerance import exceeds, reaches
from arffkit.learners.trees.engine.tree import Array
from arffkit.runtime.compiler import jitable, kernel


class Coding(NamedTuple):
    """What the lengths depend on besides the rules."""

    possible_conditions: float
    class_share: float  # the share of the errors that is expected among the covered rows
    checks_errors: bool  # whether a rule that is wrong half the time is removed, whatever it saves


class _Tally(NamedTuple):
    covered: float
    uncovered: float
    false_positives: float
    false_negatives: float


@jitable
def log2(x: float) -> float:
    """The logarithm as Weka computes it, also outside its domain."""
    return exact_log(x) / LN2 if x > 0 else -np.inf if x == 0 else np.nan


@jitable
def _subset_bits(size: float, chosen: float, probability: float) -> float:
    """The bits to single out some of so many things, each of which is chosen with this probability."""
    return (-chosen * log2(probability) if exceeds(probability, 0.0) else 0.0) - (size - chosen) * log2(1 - probability)


@jitable
def rule_bits(length: int, possible_conditions: float) -> float:
    """The bits for a rule of so many conditions, halved because conditions are partly redundant."""
    if length == 0:
        return 0.0
    bits = log2(float(length))
    bits += 2 * log2(bits) if length > 1 else 0.0
    return 0.5 * (bits + _subset_bits(possible_conditions, float(length), length / possible_conditions))


@jitable
def _error_bits(tally: _Tally, class_share: float) -> float:
    covered, uncovered, false_positives, false_negatives = tally
    errors, bits = false_positives + false_negatives, log2(covered + uncovered + 1)
    if exceeds(covered, uncovered):
        bits += _subset_bits(covered, false_positives, class_share * errors / covered)
        return bits + _own_rate_bits(uncovered, false_negatives)
    bits += _own_rate_bits(covered, false_positives)
    return bits + _subset_bits(uncovered, false_negatives, (1 - class_share) * errors / uncovered)


@jitable
def _own_rate_bits(weight: float, errors: float) -> float:
    return _subset_bits(weight, errors, errors / weight) if exceeds(weight, 0.0) else 0.0


@kernel(steps=lambda order: 100 * (1 + len(order)))
def try_removals(credits: Array, bits: Array, order: Array, coding: Coding, removed: Array) -> float:
    """Try removing the rules at these places in turn, and mark in `removed` those that the list is better without.

    Return the bits for the errors at the end, less the savings. As in Weka, that counts the savings twice.
    """
    covered = false_positives = savings = 0.0
    for place in range(len(credits) - 1):
        covered += credits[place, 0]
        false_positives += credits[place, 1]
    tally = _Tally(covered, credits[-1, 0], false_positives, credits[-1, 1])
    cost = _error_bits(tally, coding.class_share)
    for place in order:
        weight, errors = credits[place, 0], credits[place, 1]
        without = _Tally(tally[0] - weight, tally[1] + weight, tally[2] - errors, tally[3] + (weight - errors))
        cost_without = _error_bits(without, coding.class_share)
        saving = cost + bits[place] - cost_without
        if reaches(saving, 0.0) or (coding.checks_errors and reaches(errors / weight, 0.5)):
            tally, cost, removed[place] = without, cost_without, not math.isnan(saving)
            savings += saving if removed[place] else 0.0
    return cost - savings
