"""Scoring tests on a numeric class. Rounding decides between tests that tie, so every sum runs in Weka's order.

A table has a line for each branch. A line holds three sums over the branch's rows: of w, of y w and of y y w, where y
is the class and w the weight. Rows are given as keys, whose slots lead to their classes and weights.
"""

import numpy as np

from arffkit.arithmetic.quicksort import rank_of, slot_of
from arffkit.learners.trees.engine.columns import MISSING
from arffkit.learners.trees.engine.tree import Array
from arffkit.runtime.compiler import jitable

WEIGHT, SUM, SQUARES = range(3)


@jitable
def scatter(weight: float, total: float, squares: float) -> float:
    """The weighted sum of squared distances from the mean."""
    return squares - total * total / weight if weight > 0 else 0.0


@jitable
def line_scatter(line: Array) -> float:
    return scatter(line[WEIGHT], line[SUM], line[SQUARES])


@jitable
def set_line(line: Array, weight: float, total: float, squares: float) -> None:
    line[WEIGHT], line[SUM], line[SQUARES] = weight, total, squares


@jitable
def add_to_line(line: Array, weight: float, total: float, squares: float) -> None:
    set_line(line, line[WEIGHT] + weight, line[SUM] + total, line[SQUARES] + squares)


@jitable
def add_up(keys: Array, targets: Array, weights: Array, line: Array) -> None:
    """Set the line to the sums over these rows."""
    weight = total = squares = 0.0
    for key in keys:
        y, w = targets[slot_of(key)], weights[slot_of(key)]
        weight, total, squares = weight + w, total + y * w, squares + y * y * w
    set_line(line, weight, total, squares)


@jitable
def tabulate_labels(keys: Array, targets: Array, weights: Array, table: Array, totals: Array) -> None:
    """Fill a line for each label, and the totals, from the rows that have a value."""
    for label in range(len(table)):
        set_line(table[label], 0.0, 0.0, 0.0)
    for key in keys:
        if rank_of(key) != MISSING:
            y, w = targets[slot_of(key)], weights[slot_of(key)]
            add_to_line(table[rank_of(key)], w, y * w, y * y * w)
    set_line(totals, 0.0, 0.0, 0.0)
    for label in range(len(table)):
        add_to_line(totals, table[label, WEIGHT], table[label, SUM], table[label, SQUARES])


@jitable
def tabulate_best_cut(keys: Array, targets: Array, weights: Array, table: Array, totals: Array) -> int:
    """Fill two lines and the totals from sorted rows that all have a value. Return the place before the cut, or -1."""
    add_up(keys, targets, weights, totals)
    weight_1 = total_1 = squares_1 = 0.0
    weight_2, total_2, squares_2 = totals[WEIGHT], totals[SUM], totals[SQUARES]
    best, winner = np.inf, -1
    for place in range(len(keys) - 1):
        y, w = targets[slot_of(keys[place])], weights[slot_of(keys[place])]
        weight_1, total_1, squares_1 = weight_1 + w, total_1 + y * w, squares_1 + y * (y * w)
        weight_2, total_2, squares_2 = weight_2 - w, total_2 - y * w, squares_2 - y * (y * w)
        both = scatter(weight_1, total_1, squares_1) + scatter(weight_2, total_2, squares_2)
        if both < best and rank_of(keys[place]) < rank_of(keys[place + 1]):
            best, winner = both, place
            set_line(table[0], weight_1, total_1, squares_1)
            set_line(table[1], weight_2, total_2, squares_2)
    return winner


@jitable
def share_out(keys: Array, targets: Array, weights: Array, table: Array, totals: Array, shares: Array) -> None:
    """Work out the branches' shares, and add in those shares each of the rows that has no value."""
    known = 0.0
    for line in range(len(table)):
        known += table[line, WEIGHT]
    for line in range(len(table)):
        shares[line] = table[line, WEIGHT] / known if known > 0 else 1 / len(table)
    for key in keys:
        if rank_of(key) == MISSING:
            y, w = targets[slot_of(key)], weights[slot_of(key)]
            add_to_line(totals, w, y * w, y * y * w)
            for line in range(len(table)):
                add_to_line(table[line], shares[line] * w, shares[line] * y * w, shares[line] * y * y * w)


@jitable
def table_gain(table: Array, totals: Array) -> float:
    """How much of the scatter the test removes. An attribute that declares no labels has no branches, and no gain."""
    within = 0.0
    for line in range(len(table)):
        within += line_scatter(table[line])
    return line_scatter(totals) - within if len(table) else 0.0


@jitable
def line_mean(line: Array, totals: Array) -> float:
    return line[SUM] / line[WEIGHT] if line[WEIGHT] > 0 else totals[SUM] / totals[WEIGHT]
