"""Growing the unpruned tree."""

from functools import partial

import numpy as np

from arffkit.arithmetic.quicksort import rank_of
from arffkit.arithmetic.tolerance import EPSILON, exceeds, negligible, record_winner
from arffkit.learners.trees.engine.arrays import total
from arffkit.learners.trees.engine.columns import NUMERIC, Columns, Stored, distinct_values
from arffkit.learners.trees.engine.cuts import midpoint
from arffkit.learners.trees.engine.keys import all_zero, condense, is_short, value_of
from arffkit.learners.trees.engine.nodes import add_children, push_children, set_test, start_tree
from arffkit.learners.trees.engine.parts import Stint, goes_on, work_through
from arffkit.learners.trees.engine.sorting import Sorting, sort_quickly
from arffkit.learners.trees.engine.splitting import deal, route, share_out, tabulate, tabulate_condensed, take_up
from arffkit.learners.trees.engine.tree import AT_MOST, EQUALS, LEAF, MULTIWAY, Array, Test
from arffkit.learners.trees.engine.workspace import Node, Scan, Split, Workspace
from arffkit.learners.trees.j48.narrowing import Narrowed, make_narrowed, narrow, stored_at
from arffkit.learners.trees.j48.offers import OFFER, Rules, choose, nominal_offer, numeric_offer
from arffkit.runtime.compiler import inlined, lean, lean_kernel


def grow(columns: Columns, rows: Array, weights: Array, rules: Rules, space: Workspace, sorting: Sorting) -> None:
    """Grow `space.tree` from these rows."""
    kernel = partial(_grow, rules, np.empty(len(columns.inputs), OFFER), space, sorting, make_narrowed(columns))
    work_through(columns, rows, weights, space, len(columns.inputs), kernel)
    _settle_thresholds(columns, space.tree.nodes[: space.used[0]], rules.actual_thresholds)


def _settle_thresholds(columns: Columns, nodes: Array, actual: bool) -> None:
    """Move each cut up to the highest value in the whole training set that is at most its midpoint."""
    tests = np.flatnonzero(nodes["kind"] == AT_MOST)
    attributes, cuts, thresholds = nodes["attribute"][tests], nodes["cut"], nodes["threshold"]
    for attribute in set(attributes.tolist()):
        own, levels = tests[attributes == attribute], distinct_values(columns, attribute)
        cuts[own] = levels.searchsorted(thresholds[own], "right") - 1
        if actual:
            thresholds[own] = levels[cuts[own]]


@lean
def error(weights: Array) -> float:
    """The weight outside the majority class."""
    return total(weights) - weights[record_winner(weights, 0.0)]


@lean_kernel
def _grow(
    rules: Rules,
    offers: Array,
    space: Workspace,
    sorting: Sorting,
    narrowed: Narrowed | None,
    columns: Columns,
    stint: Stint,
) -> int:
    """A task's stage is its level of the narrowed columns."""
    tree, used, tasks, lists, room, split, scan = space
    start_tree(tree, used, columns.classes, lists, tasks[0]["end"])
    waiting = stint.waiting
    while goes_on(tasks, waiting, stint):
        waiting -= 1
        index, start, end = tasks[waiting]["node"], tasks[waiting]["start"], tasks[waiting]["end"]
        node = take_up(columns.classes, lists.rows[start:end], lists.weights[start:end], room, split.marks)
        if exceeds(2 * rules.min_leaf, total(node.totals)) or negligible(error(node.totals)):
            continue
        level = narrow(narrowed, tasks[waiting]["stage"], node)
        _collect_offers(columns, stored_at(narrowed, level), node, rules, split, sorting, scan, offers)
        test = _chosen_test(columns, node.rows, offers, rules)
        if test.kind == LEAF:
            continue
        lines = route(columns, test, node, split)
        tabulate(node, split, lines)
        share_out(node, split, lines, 0)
        deal(node, split, lines, EPSILON, lists, start)
        record = tree.nodes[index]
        set_test(record, test)
        record["first_child"], record["child_count"] = add_children(tree, used, node, split, lines)
        waiting = push_children(tasks, waiting, tree.nodes, record, split, lines, level, 0)
    return waiting


@inlined
def _collect_offers(
    columns: Columns,
    stored: Stored | None,
    node: Node,
    rules: Rules,
    split: Split,
    sorting: Sorting,
    scan: Scan,
    offers: Array,
) -> None:
    size = len(node.rows)
    for attribute in range(len(offers)):
        lines, keys, weights = columns.inputs[attribute]["labels"], split.keys[:0], node.weights
        if lines <= size and is_short(stored, attribute, size):
            if not all_zero(stored, attribute):  # some heavy branch of any test has no zeros
                keys = split.keys[: condense(stored, attribute, node, rules.min_leaf - 2 * EPSILON, split.keys)]
            if not len(keys):
                offers[attribute]["gain"] = np.nan
                continue
        if lines == NUMERIC:
            if not len(keys):
                keys, weights = sort_quickly(columns, attribute, node, sorting)
            offer = numeric_offer(columns, attribute, keys, weights, node, rules.min_leaf, rules.mdl, scan)
        else:
            if len(keys):
                tabulate_condensed(stored, keys, node, split, lines)
            else:
                lines = route(columns, Test(MULTIWAY, attribute, 0, 0.0), node, split)
                tabulate(node, split, lines)
            offer = nominal_offer(split.table[:lines], split.labels, node.totals, rules.min_leaf, rules.binary, scan)
        record = offers[attribute]
        record["gain"], record["ratio"], record["low"], record["high"] = offer


@inlined
def _chosen_test(columns: Columns, rows: Array, offers: Array, rules: Rules) -> Test:
    attribute = choose(offers, rules.averaged)
    if attribute < 0:
        return Test(LEAF, 0, 0, 0.0)
    low, high = offers[attribute]["low"], offers[attribute]["high"]
    if columns.inputs[attribute]["labels"] != NUMERIC:
        return Test(EQUALS if rules.binary else MULTIWAY, attribute, low, float(low))
    between = midpoint(value_of(columns, attribute, rows, low), value_of(columns, attribute, rows, high))
    return Test(AT_MOST, attribute, rank_of(low), between)
