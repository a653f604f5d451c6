"""Growing just enough of a C4.5 tree to find one rule.

Branches are expanded in order of entropy, and growth ends as soon as one node survives pruning.
"""

from typing import Any, NamedTuple

import numpy as np

from arffkit.arithmetic.tolerance import EPSILON, exceeds, negligible, reaches, record_winner
from arffkit.learners.trees.engine.arrays import fill, total
from arffkit.learners.trees.engine.columns import NUMERIC, Columns, distinct_values
from arffkit.learners.trees.engine.held_out import follow_test
from arffkit.learners.trees.engine.nodes import add_children, find_child, push, set_test, start_tree
from arffkit.learners.trees.engine.passes import tabulate
from arffkit.learners.trees.engine.sorting import Sorting, make_sorting
from arffkit.learners.trees.engine.splitting import distribute_missing, load_node, partition_rows, route
from arffkit.learners.trees.engine.tree import AT_MOST, LEAF, Array, Test
from arffkit.learners.trees.engine.workspace import NodeRows, RowLists, Split, Workspace, make_workspace
from arffkit.learners.trees.j48.candidates import Candidates, J48Settings, information, make_candidates
from arffkit.learners.trees.j48.error_estimate import Confidence, estimated_errors
from arffkit.learners.trees.j48.growing import chosen_test, collect_candidates, error
from arffkit.learners.trees.j48.narrowing import NarrowedColumns, candidates_at, make_narrowed, narrow, sparse_at
from arffkit.learners.trees.j48.reduced_error import added_errors
from arffkit.runtime.compiler import always_inline, jitable, kernel


class Pruning(NamedTuple):
    prunes: bool
    confidence: Confidence  # it is used if no rows are held out


class PartialTree(NamedTuple):
    """The arrays in which one partial tree after another grows."""

    space: Workspace
    sorting: Sorting
    narrowed: NarrowedColumns | None
    candidates: Candidates
    levels: Array  # the numeric inputs' distinct values, one input after another
    level_starts: Array  # [input]
    parents: Array  # [node]
    extents: Array  # [node]: the weight of the leaf that it leads to, or 0 if it has not been expanded
    entropies: Array  # [line]
    order: Array  # the lines to expand
    cover: Array  # [slot]


def make_partial_tree(columns: Columns, scale: int) -> PartialTree:
    space, rows, numeric = make_workspace(columns, scale), len(columns.classes), columns.inputs["labels"] == NUMERIC
    levels = np.concatenate([[], *(distinct_values(columns, index) for index in np.flatnonzero(numeric).tolist())])
    nodes, lines, counts = len(space.tree.nodes), len(space.split.labels), columns.inputs["levels"]
    return PartialTree(
        space,
        make_sorting(rows),
        make_narrowed(columns),
        make_candidates(columns),
        levels,
        np.cumsum(counts) - counts,
        parents=np.empty(nodes, np.int64),
        extents=np.empty(nodes),
        entropies=np.empty(lines),
        order=np.empty(lines, np.int64),
        cover=np.empty(rows),
    )


def _rule_steps(partial: PartialTree, columns: Columns) -> float:
    """The steps for all the rules that are still to come. Noisy data needs about one for every 20 rows."""
    rows = partial.space.tasks[0]["end"]
    return 5 * rows * len(columns.inputs) * (1 + rows / 100)


@kernel(steps=_rule_steps)
def grow_to_rule(
    settings: J48Settings,
    pruning: Pruning,
    held_out: RowLists | None,
    narrowed: NarrowedColumns | None,
    partial: PartialTree,
    columns: Columns,
) -> int:
    """Grow a partial tree from the one task, and return the leaf that makes the rule.

    A node that splits stays on the stack under its children. A task's stage is its level of narrowed columns.
    """
    tree, used, tasks, lists, buffers, split, scan = partial.space
    start_tree(tree, used, columns.classes, lists, tasks[0]["end"])
    waiting = 1
    while waiting:
        task = tasks[waiting - 1]
        index, start, end = task["node"], task["start"], task["end"]
        record = tree.nodes[index]
        if record["child_count"]:  # all its branches have ended as leaves
            if not (pruning.prunes and _is_better_as_leaf(index, pruning.confidence, held_out, partial, columns)):
                return _largest_leaf(tree.nodes, index, partial)
        else:
            node = load_node(columns.classes, lists.rows[start:end], lists.weights[start:end], buffers, split.marks)
            if not (exceeds(2 * settings.min_leaf, total(node.totals)) or negligible(error(node.totals))):
                level = narrow(narrowed, task["stage"], node)
                sparse, candidates = sparse_at(narrowed, level), candidates_at(narrowed, level, partial.candidates)
                collect_candidates(columns, sparse, node, settings, split, partial.sorting, scan, candidates)
                test = _settled(chosen_test(columns, node.rows, candidates, settings), settings, partial, columns)
                height = _expand(test, node, waiting, level, settings.min_leaf, partial, columns)
                if height > waiting:
                    waiting = height
                    continue
        record["child_count"], partial.extents[index] = 0, record["weight"]
        waiting -= 1
    return 0


@always_inline
def _settled(test: Test, settings: J48Settings, partial: PartialTree, columns: Columns) -> Test:
    """The test with its cut at the highest value in the whole training set that is at most its midpoint."""
    if test.kind != AT_MOST:
        return test
    levels = partial.levels[partial.level_starts[test.attribute] :]
    low, high = test.cut, columns.inputs[test.attribute]["levels"]
    while high - low > 1:
        middle = (low + high) >> 1
        low, high = (middle, high) if levels[middle] <= test.threshold else (low, middle)
    return Test(test.kind, test.attribute, low, levels[low] if settings.actual_thresholds else test.threshold)


@always_inline
def _expand(
    test: Test, node: NodeRows, waiting: int, level: int, min_leaf: float, partial: PartialTree, columns: Columns
) -> int:
    """Split the node on top of the stack, and push the branches that are heavy enough. Return the new height."""
    tree, used, tasks, lists, _, split, _ = partial.space
    if test.kind == LEAF:
        return waiting
    task, lines = tasks[waiting - 1], route(columns, test, node, split)
    record, missing = tree.nodes[task["node"]], tabulate(node, split, lines)
    distribute_missing(node, split, lines, 0 if missing else len(node.rows))
    # A row with a missing value goes to several branches, which then need the free top of the lists.
    start = task["top"] if missing else task["start"]
    top = max(task["top"], partition_rows(node, split, lines, EPSILON, lists, start))
    set_test(record, test)
    first, count = add_children(tree, used, node, split, lines)
    record["first_child"], record["child_count"] = first, count
    fill(partial.parents[first : first + count], task["node"])
    fill(partial.extents[first : first + count], 0.0)
    for place in range(_order_branches(split, lines, len(node.present), min_leaf, partial) - 1, -1, -1):
        line = partial.order[place]
        child = find_child(tree.nodes, record, split.labels[line])
        waiting = push(tasks, waiting, child, split.starts[line], split.ends[line], level, top)
    return waiting


@jitable
def _order_branches(split: Split, lines: int, classes: int, min_leaf: float, partial: PartialTree) -> int:
    """List the lines that weigh at least `min_leaf`, lowest entropy first, and return their number."""
    order, entropies, count = partial.order, partial.entropies, 0
    for line in range(lines):
        weights = split.table[line, :classes]
        weight = total(weights)
        if reaches(weight, min_leaf) and split.ends[line] > split.starts[line]:
            order[count], entropies[line] = line, information(weights, weights[:0]) / weight
            count += 1
    for first in range(count):
        leader = first
        for place in range(first, count):
            if entropies[order[place]] < EPSILON:
                leader = place
                break
            if exceeds(entropies[order[leader]], entropies[order[place]]):
                leader = place
        for place in range(leader, first, -1):  # the others keep their order, which settles near ties
            order[place], order[place - 1] = order[place - 1], order[place]
    return count


@jitable
def _is_better_as_leaf(
    index: int, confidence: Confidence, held_out: RowLists | None, partial: PartialTree, columns: Columns
) -> bool:
    """Judge a node whose children are all leaves."""
    tree, split = partial.space.tree, partial.space.split
    record = tree.nodes[index]
    if held_out is None:
        as_tree = 0.0
        for child in range(record["first_child"], record["first_child"] + record["child_count"]):
            as_tree += estimated_errors(tree.class_weights[child], confidence)
        return reaches(as_tree + 0.1, estimated_errors(tree.class_weights[index], confidence))
    else:  # noqa: RET505
        node = _load_with_cover(held_out, index, partial, columns)
        for slot in range(len(node.rows)):
            node.weights[slot] *= partial.cover[slot]
        lines = follow_test(columns, tree.nodes, record, node, split)
        return reaches(added_errors(tree, index, node, split, lines), 0.0)


@always_inline
def _largest_leaf(nodes: Array, index: int, partial: PartialTree) -> int:
    """The leaf for the rule. The node that survived pruning and its ancestors are the only inner nodes."""
    while True:
        partial.extents[index] = partial.extents[_largest_child(nodes[index], partial.extents)]
        if index == 0:
            break
        index = partial.parents[index]
    while nodes[index]["child_count"]:
        index = _largest_child(nodes[index], partial.extents)
    return index


@jitable
def _largest_child(record: Any, extents: Array) -> int:
    first = record["first_child"]
    return first + record_winner(extents[first : first + record["child_count"]], 0.0)


@jitable
def _load_with_cover(rows: RowLists, index: int, partial: PartialTree, columns: Columns) -> NodeRows:
    """Load the rows, and set `partial.cover` to the share of each that reaches this node."""
    tree, _, _, _, buffers, split, _ = partial.space
    node, cover = load_node(columns.classes, rows.rows, rows.weights, buffers, split.marks), partial.cover
    fill(cover[: len(node.rows)], 1.0)
    while index:
        branch, share, index = tree.nodes[index]["branch"], tree.nodes[index]["share"], partial.parents[index]
        follow_test(columns, tree.nodes, tree.nodes[index], node, split)
        for slot in range(len(node.rows)):
            cover[slot] *= share if split.branches[slot] < 0 else 1.0 * (split.branches[slot] == branch)
    return node


@kernel(steps=lambda rows: 10 * len(rows.rows) * (1 + len(rows.rows) / 100))
def thin(rows: RowLists, leaf: int, partial: PartialTree, columns: Columns) -> int:
    """Keep, at the front of the lists, as much of each row as the leaf does not cover. Return how many remain."""
    node, count = _load_with_cover(rows, leaf, partial, columns), 0
    for slot in range(len(node.rows)):
        rows.rows[count], rows.weights[count] = node.rows[slot], node.weights[slot] * (1 - partial.cover[slot])
        count += exceeds(1.0, partial.cover[slot])
    return count
