"""Choosing the test at one node of a random tree, among inputs that are drawn at random."""

from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.generator import next_below
from arffkit.arithmetic.quicksort import make_keys, rank_of
from arffkit.arithmetic.tolerance import EPSILON
from arffkit.learners.trees.engine.arrays import copy, fill, total
from arffkit.learners.trees.engine.columns import NUMERIC, Columns
from arffkit.learners.trees.engine.keys import condense, is_short, value_of
from arffkit.learners.trees.engine.passes import tabulate
from arffkit.learners.trees.engine.sorting import Sorting, sort_as_weka, sort_quickly
from arffkit.learners.trees.engine.splitting import distribute_missing, route, tabulate_condensed
from arffkit.learners.trees.engine.tree import BELOW, LEAF, MULTIWAY, Array, Test
from arffkit.learners.trees.engine.two_valued import has_bits, tabulate_two
from arffkit.learners.trees.engine.workspace import CutScan, NodeRows, Split
from arffkit.learners.trees.forest.gains import all_cut_gains, best_cut, table_gain
from arffkit.learners.trees.forest.two_classes import cut_gain, labels_gain, two_valued_gain
from arffkit.runtime.compiler import always_inline, compiled_as

#: A small node still sums every label's two classes in one pass, if that takes at most so many more cells.
_SPARE_CELLS = 24
#: Inputs are examined together if they, times the rows and the classes, are at most so many.
_MOST_CELLS = 50_000


class RandomTreeSettings(NamedTuple):
    max_features: int  # how many inputs are drawn at each node
    min_leaf: float
    max_depth: int  # 0 for no limit
    break_ties_randomly: bool


class TreeState(NamedTuple):
    """The state that passes from each node to the next, in the order of growth."""

    random: Array
    arrangement: Array  # the inputs, in the order that the last node left them
    gains: Array  # [input]: the summed gains of its tests
    uses: Array  # [input]: the number of its tests


@always_inline
def best_test(
    columns: Columns,
    node: NodeRows,
    settings: RandomTreeSettings,
    state: TreeState,
    trial: Split,
    split: Split,
    sorting: Sorting,
    scan: CutScan,
) -> tuple[Test, float, int, bool]:
    """Draw and examine attributes. Return the winner's test and gain, and the other two results of `_examine`.

    Any table and shares that the winner has are left in `split`.
    """
    best, best_gain, examined = _examine_together(columns, node, settings, state)
    best_lines, best_shared = 0, False
    for drawn in range(examined, len(state.arrangement)):
        if drawn >= settings.max_features and best_gain > EPSILON:
            break
        attribute = draw_attribute(state, drawn)
        test, lines, gain, shared = _examine(columns, attribute, node, max(best_gain, EPSILON), trial, sorting, scan)
        if takes_lead(gain, attribute, best_gain, best.attribute, settings):
            best, best_gain, best_lines, best_shared = test, gain, lines, shared
            copy(trial.shares[: lines if shared else 0], split.shares)
            for line in range(lines):
                copy(trial.table[line, : len(node.present)], split.table[line])
    return best, best_gain, best_lines, best_shared


def suits_examining_together(columns: Columns) -> bool:
    """Whether all the inputs are numeric and dense, with no value missing."""
    return columns.complete and columns.sparse is None and not np.count_nonzero(columns.inputs["labels"] != NUMERIC)


@always_inline
def _examine_none(
    columns: Columns, node: NodeRows, settings: RandomTreeSettings, state: TreeState
) -> tuple[Test, float, int]:
    return Test(LEAF, 0, 0, 0.0), -np.inf, 0


@compiled_as(_examine_none)
def _examine_together(
    columns: Columns, node: NodeRows, settings: RandomTreeSettings, state: TreeState
) -> tuple[Test, float, int]:
    """Draw the first inputs, and return the best test, its gain and the number drawn. It may decline, and draw none.

    Uncompiled code takes about as long for several inputs as for one. The node's weights must be whole.
    """
    count, size = settings.max_features, len(node.rows)
    suits_node = len(node.xlogx) > 0 and size > 1 and count * size * len(node.present) <= _MOST_CELLS
    if not (suits_node and suits_examining_together(columns)):
        return _examine_none(columns, node, settings, state)
    attributes = np.array([draw_attribute(state, drawn) for drawn in range(count)])
    keys = make_keys(columns.ranks[attributes[:, None], node.rows], np.arange(size))
    keys.sort()
    gains, leader = all_cut_gains(keys, node), 0
    best_gains = gains.max(axis=1)
    for other in range(1, count):
        if takes_lead(best_gains[other], attributes[other], best_gains[leader], attributes[leader], settings):
            leader = other
    return _cut_test(columns, attributes[leader], node, keys[leader], gains[leader].argmax()), best_gains[leader], count


@always_inline
def _cut_test(columns: Columns, attribute: int, node: NodeRows, keys: Array, place: int) -> Test:
    """The test that cuts the sorted keys after this place."""
    low = value_of(columns, attribute, node.rows, keys[place])
    high = value_of(columns, attribute, node.rows, keys[place + 1])
    return Test(BELOW, attribute, rank_of(keys[place]), threshold_between(low, high))


@always_inline
def draw_attribute(state: TreeState, drawn: int) -> int:
    """One of the inputs that this node has not drawn yet."""
    arrangement = state.arrangement
    last = len(arrangement) - 1 - drawn
    place = next_below(state.random, last + 1)
    attribute = arrangement[place]
    arrangement[place], arrangement[last] = arrangement[last], attribute
    return attribute


@always_inline
def takes_lead(gain: float, attribute: int, best_gain: float, leader: int, settings: RandomTreeSettings) -> bool:
    return gain > best_gain or (gain == best_gain and attribute < leader and not settings.break_ties_randomly)


@always_inline
def _examine(
    columns: Columns, attribute: int, node: NodeRows, to_beat: float, split: Split, sorting: Sorting, scan: CutScan
) -> tuple[Test, int, float, bool]:
    """An attribute's test, the lines in its table or 0 for none, its gain, and whether missing values were shared."""
    size, lines, keys = len(node.rows), columns.inputs[attribute]["labels"], split.keys[:0]
    any_order = columns.complete and len(node.xlogx) > 0  # whole weights give the same sums in any order
    two_classes = any_order and len(node.present) == 2
    if two_classes and len(columns.ranks) and 0 < 2 * lines <= min(2 * size + _SPARE_CELLS, len(split.keys)):
        gain = labels_gain(columns.ranks[attribute], node, split.keys[: 2 * lines])
        return Test(MULTIWAY, attribute, 0, 0.0), 0, gain, False
    if any_order and has_bits(columns, attribute):
        return _examine_two_valued(columns, attribute, node, split)
    if any_order and lines <= size and is_short(columns.sparse, attribute, size):
        keys = split.keys[: condense(columns.sparse, attribute, node, 1.0, split.keys)]
        if not len(keys):
            return Test(LEAF, attribute, 0, 0.0), 0, 0.0, False
    if lines == NUMERIC:
        weights, lines = node.weights, 2
        if not any_order:
            sort_as_weka(columns, attribute, node, sorting)
            keys = sorting.keys[:size]
        elif not len(keys):
            keys, weights = sort_quickly(columns, attribute, node, sorting)
        if two_classes:
            place, gain = cut_gain(keys, weights, node, to_beat)
            known = len(keys)
        else:
            place, known = best_cut(keys, weights, node, to_beat, split, scan)
        first_missing = size - (len(keys) - known)
        if place < 0:
            return Test(LEAF, attribute, 0, 0.0), 0, 0.0, False
        test = _cut_test(columns, attribute, node, keys, place)
        if two_classes:
            return test, 0, gain, False
        fill(split.branches[first_missing:size], -1)
    elif len(keys):
        test, first_missing = Test(MULTIWAY, attribute, 0, 0.0), size
        tabulate_condensed(columns.sparse, keys, node, split, lines)
    else:
        test = Test(MULTIWAY, attribute, 0, 0.0)
        lines = route(columns, test, node, split)
        first_missing = 0 if tabulate(node, split, lines) else size
    logs = node.xlogx
    if first_missing < size:
        distribute_missing(node, split, lines, first_missing)
        logs = logs[:0]
    return test, lines, table_gain(split.table, lines, len(node.present), logs), first_missing < size


@always_inline
def _examine_two_valued(
    columns: Columns, attribute: int, node: NodeRows, split: Split
) -> tuple[Test, int, float, bool]:
    facts, classes = columns.inputs[attribute], len(node.present)
    test = Test(MULTIWAY, attribute, 0, 0.0)
    if facts["labels"] == NUMERIC:
        test = Test(BELOW, attribute, 0, threshold_between(facts["lowest"], facts["highest"]))
    if classes == 2:  # If a side is empty, the gain is 0, and no such test is chosen.
        return test, 0, two_valued_gain(columns.rare_bits[attribute], facts["rare"], node), False
    tabulate_two(columns, attribute, node, split.keys, split.table)
    if total(split.table[0, :classes]) == 0 or total(split.table[1, :classes]) == 0:
        return Test(LEAF, attribute, 0, 0.0), 0, 0.0, False
    return test, 2, table_gain(split.table, 2, classes, node.xlogx), False


@always_inline
def threshold_between(low: float, high: float) -> float:
    midpoint = (low + high) / 2
    return midpoint if low < midpoint <= high else high
