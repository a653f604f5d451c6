"""Growing the unpruned tree. Each numeric attribute is sorted once, and its order is handed down with the rows."""

import numpy as np

from arffkit.arithmetic.quicksort import make_key, slot_of
from arffkit.arithmetic.tolerance import EPSILON, exceeds, negligible, record_winner
from arffkit.learners.j48.offers import (
    OFFER,
    Rules,
    Sorted,
    binary_offer,
    choose,
    multiway_offer,
    numeric_offer,
    threshold_between,
)
from arffkit.learners.trees.arrays import copy, total
from arffkit.learners.trees.columns import NUMERIC, Columns
from arffkit.learners.trees.keys import condense
from arffkit.learners.trees.nodes import add_children, push, push_children, set_test, start_tree
from arffkit.learners.trees.splitting import deal, route, share_out, tabulate, take_up
from arffkit.learners.trees.tree import AT_MOST, EQUALS, LEAF, MULTIWAY, Array, Test
from arffkit.learners.trees.workspace import Node, Scan, Split, Workspace
from arffkit.runtime.compiler import inlined, lean, lean_kernel


def grow(columns: Columns, rows: Array, weights: Array, rules: Rules, space: Workspace) -> None:
    """Grow `space.tree` from these rows."""
    numeric, size = np.flatnonzero((columns.label_counts == NUMERIC) & (columns.stored is None)), len(columns.classes)
    keys = np.empty((len(numeric), len(space.lists.rows)), np.int64)
    for place, attribute in enumerate(numeric):
        keys[place, : len(rows)] = make_key(columns.ranks[attribute, rows], rows)
    keys[:, : len(rows)].sort(axis=1)
    by_row = Sorted(keys, np.empty(size, np.int64), np.empty(size), np.empty(size, np.uint32), np.empty(size, np.int32))
    space.lists.start_with(rows, weights)
    _grow(columns, len(rows), rules, by_row, np.empty(len(columns.label_counts), OFFER), space)


@lean
def error(weights: Array) -> float:
    """The weight outside the majority class."""
    return total(weights) - weights[record_winner(weights, 0.0)]


@lean_kernel
def _grow(columns: Columns, size: int, rules: Rules, by_row: Sorted, offers: Array, space: Workspace) -> None:
    tree, used, tasks, lists, room, split, scan = space
    start_tree(tree, used, columns.classes, lists, size)
    waiting = push(tasks, 0, 0, 0, size, 0, 0) if size else 0
    while waiting:
        waiting -= 1
        index, start, end = tasks[waiting]["node"], tasks[waiting]["start"], tasks[waiting]["end"]
        node = take_up(columns.classes, lists.rows[start:end], lists.weights[start:end], room, split.marks)
        if exceeds(2 * rules.min_leaf, total(node.totals)) or negligible(error(node.totals)):
            continue
        _collect_offers(columns, node, start, rules, by_row, split, scan, offers)
        test = _chosen_test(columns, offers, rules)
        if test.kind == LEAF:
            continue
        lines = route(columns, test, node, split)
        tabulate(node, split, lines)
        share_out(node, split, lines, 0)
        deal(node, split, lines, EPSILON, lists, start)
        _deal_keys(node, split, lines, by_row, start)
        record = tree.nodes[index]
        set_test(record, test)
        record["first_child"], record["child_count"] = add_children(tree, used, node, split, lines)
        waiting = push_children(tasks, waiting, record, split, lines, 0, 0)


@inlined
def _collect_offers(
    columns: Columns, node: Node, start: int, rules: Rules, by_row: Sorted, split: Split, scan: Scan, offers: Array
) -> None:
    for slot in range(len(node.rows)):
        by_row.weights[node.rows[slot]], by_row.classes[node.rows[slot]] = node.weights[slot], node.classes[slot]
    numeric = 0
    for attribute in range(len(offers)):
        if columns.label_counts[attribute] == NUMERIC:
            if len(by_row.keys):
                keys = by_row.keys[numeric][start : start + len(node.rows)]
                weights, classes = by_row.weights, by_row.classes
            else:
                keys = split.keys[: condense(columns.stored, attribute, node, split.keys)]
                weights, classes = node.weights, node.classes
            levels = columns.levels[columns.level_starts[attribute] :]
            offer = numeric_offer(keys, weights, classes, levels, node, rules, columns.class_count, scan)
            numeric += 1
        else:
            lines = route(columns, Test(MULTIWAY, attribute, 0, 0.0), node, split)
            tabulate(node, split, lines)
            if rules.binary:
                offer = binary_offer(node, split, lines, rules.min_leaf, scan)
            else:
                offer = multiway_offer(node, split, lines, rules.min_leaf, scan)
        record = offers[attribute]
        record["gain"], record["ratio"], record["low"], record["high"] = offer


@inlined
def _chosen_test(columns: Columns, offers: Array, rules: Rules) -> Test:
    attribute = choose(offers, rules.averaged)
    if attribute < 0:
        return Test(LEAF, 0, 0, 0.0)
    low, high = offers[attribute]["low"], offers[attribute]["high"]
    if columns.label_counts[attribute] != NUMERIC:
        return Test(EQUALS if rules.binary else MULTIWAY, attribute, low, float(low))
    cut, threshold = threshold_between(columns, attribute, low, high, rules.actual_thresholds)
    return Test(AT_MOST, attribute, cut, threshold)


@inlined
def _deal_keys(node: Node, split: Split, lines: int, by_row: Sorted, start: int) -> None:
    """Divide each attribute's sorted keys as `deal` divided the rows. Their order is kept."""
    size, ends = len(node.rows), split.ends
    for slot in range(size):
        by_row.branches[node.rows[slot]] = split.branches[slot]
    for attribute in range(len(by_row.keys)):
        keys = by_row.keys[attribute]
        copy(keys[start : start + size], by_row.spare)
        copy(split.starts[:lines], ends)
        for key in by_row.spare[:size]:
            branch = by_row.branches[slot_of(key)]
            if branch >= 0:
                keys[ends[branch]] = key
                ends[branch] += 1
                continue
            for line in range(lines):
                if split.shares[line] > EPSILON:
                    keys[ends[line]] = key
                    ends[line] += 1
