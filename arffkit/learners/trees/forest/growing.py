"""Growing one random tree, depth first, on one generator."""

from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.generator_kernels import next_below
from arffkit.arithmetic.quicksort import rank_of
from arffkit.arithmetic.tolerance import EPSILON, negligible
from arffkit.learners.trees.engine.arrays import copy, fill, total
from arffkit.learners.trees.engine.columns import NUMERIC, Columns
from arffkit.learners.trees.engine.keys import condense, is_short, value_of
from arffkit.learners.trees.engine.nodes import add_children, push_children, set_test, start_tree
from arffkit.learners.trees.engine.parts import Stint, goes_on
from arffkit.learners.trees.engine.sorting import Sorting, sort_as_weka, sort_quickly
from arffkit.learners.trees.engine.splitting import deal, route, share_out, tabulate, tabulate_condensed, take_up
from arffkit.learners.trees.engine.tree import BELOW, LEAF, MULTIWAY, Array, Test
from arffkit.learners.trees.engine.workspace import Node, Scan, Split, Workspace
from arffkit.learners.trees.forest.gains import best_cut, table_gain
from arffkit.runtime.compiler import flat_kernel, inlined


class Rules(NamedTuple):
    draws: int
    min_leaf: float
    max_depth: int  # 0 for no limit
    first_drawn_wins: bool


class Draws(NamedTuple):
    """What a tree carries from node to node."""

    random: Array
    arrangement: Array  # the inputs, in the order that the last node left them
    gains: Array  # [input]: the summed gains of its tests
    uses: Array  # [input]: the number of its tests


@flat_kernel
def grow(
    rules: Rules, draws: Draws, space: Workspace, trial: Split, sorting: Sorting, columns: Columns, stint: Stint
) -> int:
    """Grow `space.tree`. A task's stage is its depth."""
    tree, used, tasks, lists, room, split, scan = space
    start_tree(tree, used, columns.classes, lists, tasks[0]["end"])
    waiting = stint.waiting
    while goes_on(tasks, waiting, stint):
        waiting -= 1
        task = tasks[waiting]
        index, start, end, depth = task["node"], task["start"], task["end"], task["stage"]
        if _stops(tree.class_weights[index], depth, rules):
            continue
        node = take_up(columns.classes, lists.rows[start:end], lists.weights[start:end], room, split.marks)
        test, gain = _best_test(columns, node, rules, draws, trial, split, sorting, scan)
        if gain <= EPSILON:
            continue
        draws.gains[test.attribute] += gain
        draws.uses[test.attribute] += 1
        lines = route(columns, test, node, split)
        deal(node, split, lines, 0.0, lists, start)
        record = tree.nodes[index]
        set_test(record, test)
        record["first_child"], record["child_count"] = add_children(tree, used, node, split, lines)
        waiting = push_children(tasks, waiting, tree.nodes, record, split, lines, depth + 1, 0)
    return waiting


@inlined
def _stops(weights: Array, depth: int, rules: Rules) -> bool:
    weight, heaviest = total(weights), weights[0]
    for class_weight in weights:
        heaviest = max(heaviest, class_weight)
    return weight < 2 * rules.min_leaf or negligible(weight - heaviest) or 0 < rules.max_depth <= depth


@inlined
def _best_test(
    columns: Columns, node: Node, rules: Rules, draws: Draws, trial: Split, split: Split, sorting: Sorting, scan: Scan
) -> tuple[Test, float]:
    """Draw and examine attributes. The winner's table and shares are left in `split`."""
    best, best_gain, best_lines = Test(LEAF, 0, 0, 0.0), -np.inf, 0
    arrangement = draws.arrangement
    for drawn in range(len(arrangement)):
        if drawn >= rules.draws and best_gain > EPSILON:
            break
        last = len(arrangement) - 1 - drawn
        place = next_below(draws.random, last + 1)
        attribute = arrangement[place]
        arrangement[place], arrangement[last] = arrangement[last], attribute
        test, lines, gain, shared = _examine(columns, attribute, node, max(best_gain, EPSILON), trial, sorting, scan)
        if gain > best_gain or (gain == best_gain and attribute < best.attribute and not rules.first_drawn_wins):
            best, best_gain, best_lines = test, gain, 0 if shared else lines
            copy(trial.shares[: lines if shared else 0], split.shares)
            for line in range(lines):
                copy(trial.table[line, : len(node.present)], split.table[line])
    share_out(node, split, best_lines, len(node.rows))  # the winner's shares, unless it has them already
    return best, best_gain


@inlined
def _examine(
    columns: Columns, attribute: int, node: Node, to_beat: float, split: Split, sorting: Sorting, scan: Scan
) -> tuple[Test, int, float, bool]:
    """An attribute's test, the lines of its table, its gain, and whether any rows were shared out."""
    size, lines, keys = len(node.rows), columns.inputs[attribute]["labels"], split.keys[:0]
    any_order = columns.complete and len(node.xlogx) > 0  # whole weights add up alike in any order
    if any_order and lines <= size and is_short(columns.stored, attribute, size):
        keys = split.keys[: condense(columns.stored, attribute, node, 1.0, split.keys)]
        if not len(keys):
            return Test(LEAF, attribute, 0, 0.0), 0, 0.0, False
    if lines == NUMERIC:
        weights, lines = node.weights, 2
        if not any_order:
            sort_as_weka(columns, attribute, node, sorting)
            keys = sorting.keys[:size]
        elif not len(keys):
            keys, weights = sort_quickly(columns, attribute, node, sorting)
        place, known = best_cut(keys, weights, node, to_beat, split, scan)
        first_missing = size - (len(keys) - known)
        if place < 0:
            return Test(LEAF, attribute, 0, 0.0), 0, 0.0, False
        low = value_of(columns, attribute, node.rows, keys[place])
        high = value_of(columns, attribute, node.rows, keys[place + 1])
        test = Test(BELOW, attribute, rank_of(keys[place]), _threshold(low, high))
        fill(split.branches[first_missing:size], -1)
    elif len(keys):
        test, first_missing = Test(MULTIWAY, attribute, 0, 0.0), size
        tabulate_condensed(columns.stored, keys, node, split, lines)
    else:
        test = Test(MULTIWAY, attribute, 0, 0.0)
        lines = route(columns, test, node, split)
        first_missing = 0 if tabulate(node, split, lines) else size
    logs = node.xlogx
    if first_missing < size:
        share_out(node, split, lines, first_missing)
        logs = logs[:0]
    return test, lines, table_gain(split.table, lines, len(node.present), logs), first_missing < size


@inlined
def _threshold(low: float, high: float) -> float:
    midpoint = (low + high) / 2
    return midpoint if low < midpoint <= high else high
