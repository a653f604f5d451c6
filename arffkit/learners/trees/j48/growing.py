"""Growing the unpruned tree."""

from functools import partial

import numpy as np

from arffkit.arithmetic.quicksort import rank_of
from arffkit.arithmetic.tolerance import EPSILON, exceeds, negligible, record_winner
from arffkit.learners.trees.engine.arrays import total
from arffkit.learners.trees.engine.columns import NOT_TWO_VALUED, NUMERIC, Columns, SparseColumns, row_visits
from arffkit.learners.trees.engine.cuts import midpoint
from arffkit.learners.trees.engine.keys import condense, is_short, value_of
from arffkit.learners.trees.engine.nodes import add_children, push_children, set_test, start_tree
from arffkit.learners.trees.engine.parts import Batch, batch_continues, work_through
from arffkit.learners.trees.engine.passes import tabulate
from arffkit.learners.trees.engine.sorting import Sorting, sort_quickly
from arffkit.learners.trees.engine.splitting import (
    distribute_missing,
    load_node,
    partition_rows,
    route,
    tabulate_condensed,
)
from arffkit.learners.trees.engine.tree import AT_MOST, EQUALS, LEAF, MULTIWAY, Array, Test
from arffkit.learners.trees.engine.workspace import CutScan, NodeRows, Split, Workspace
from arffkit.learners.trees.j48.candidates import (
    Candidates,
    J48Settings,
    choose,
    fill_two_valued,
    make_candidates,
    nominal_candidate,
    numeric_candidate,
)
from arffkit.learners.trees.j48.narrowing import NarrowedColumns, candidates_at, make_narrowed, narrow, sparse_at
from arffkit.runtime.compiler import always_inline, jitable, kernel


def grow(
    columns: Columns, rows: Array, weights: Array, settings: J48Settings, space: Workspace, sorting: Sorting
) -> None:
    """Grow `space.tree` from these rows."""
    run_batch = partial(_grow, settings, make_candidates(columns), space, sorting, make_narrowed(columns))
    work_through(columns, rows, weights, space, len(columns.inputs), run_batch)


@jitable
def error(weights: Array) -> float:
    """The weight outside the majority class."""
    return total(weights) - weights[record_winner(weights, 0.0)]


def _grow_steps(columns: Columns) -> float:
    """A row with a missing value goes down several branches."""
    return (1 if columns.complete else 2) * row_visits(columns) * len(columns.inputs)


@kernel(steps=_grow_steps, inline_all=True)
def _grow(
    settings: J48Settings,
    all_candidates: Candidates,
    space: Workspace,
    sorting: Sorting,
    narrowed: NarrowedColumns | None,
    columns: Columns,
    batch: Batch,
) -> int:
    """Grow the nodes on the stack, depth first. A task's stage is the level of narrowed columns that it reads."""
    tree, used, tasks, lists, buffers, split, scan = space
    start_tree(tree, used, columns.classes, lists, tasks[0]["end"])
    waiting = batch.waiting
    while batch_continues(tasks, waiting, batch):
        waiting -= 1
        index, start, end = tasks[waiting]["node"], tasks[waiting]["start"], tasks[waiting]["end"]
        node = load_node(columns.classes, lists.rows[start:end], lists.weights[start:end], buffers, split.marks)
        if exceeds(2 * settings.min_leaf, total(node.totals)) or negligible(error(node.totals)):
            continue
        level = narrow(narrowed, tasks[waiting]["stage"], node)
        sparse, candidates = sparse_at(narrowed, level), candidates_at(narrowed, level, all_candidates)
        collect_candidates(columns, sparse, node, settings, split, sorting, scan, candidates)
        test = chosen_test(columns, node.rows, candidates, settings)
        if test.kind == LEAF:
            continue
        lines = route(columns, test, node, split)
        distribute_missing(node, split, lines, 0 if tabulate(node, split, lines) else len(node.rows))
        partition_rows(node, split, lines, EPSILON, lists, start)
        record = tree.nodes[index]
        set_test(record, test)
        record["first_child"], record["child_count"] = add_children(tree, used, node, split, lines)
        waiting = push_children(tasks, waiting, tree.nodes, record, split, lines, level, 0)
    return waiting


@always_inline
def collect_candidates(
    columns: Columns,
    sparse: SparseColumns | None,
    node: NodeRows,
    settings: J48Settings,
    split: Split,
    sorting: Sorting,
    scan: CutScan,
    candidates: Candidates,
) -> None:
    """Fill in each input's candidate at this node."""
    size, records = len(node.rows), candidates.records
    fill_two_valued(columns, sparse, node, settings, split.keys, candidates)
    for attribute in candidates.inputs:
        if columns.inputs[attribute]["rare"] != NOT_TWO_VALUED:
            continue
        lines, keys, weights = columns.inputs[attribute]["labels"], split.keys[:0], node.weights
        if lines <= size and is_short(sparse, attribute, size):
            # A test needs `min_leaf` weight of nonzero rows.
            keys = split.keys[: condense(sparse, attribute, node, settings.min_leaf - 2 * EPSILON, split.keys)]
            if not len(keys):
                records[attribute]["gain"] = np.nan
                continue
        if lines == NUMERIC:
            if not len(keys):
                keys, weights = sort_quickly(columns, attribute, node, sorting)
            candidate = numeric_candidate(columns, attribute, keys, weights, node, settings, scan)
        else:
            if len(keys):
                tabulate_condensed(sparse, keys, node, split, lines)
            else:
                lines = route(columns, Test(MULTIWAY, attribute, 0, 0.0), node, split)
                tabulate(node, split, lines)
            candidate = nominal_candidate(
                split.table[:lines], split.labels, node, settings.min_leaf, settings.binary, scan
            )
        record = records[attribute]
        record["gain"], record["ratio"], record["low"], record["high"] = candidate


@always_inline
def chosen_test(columns: Columns, rows: Array, candidates: Candidates, settings: J48Settings) -> Test:
    attribute = choose(candidates, settings.averaged)
    if attribute < 0:
        return Test(LEAF, 0, 0, 0.0)
    low, high = candidates.records[attribute]["low"], candidates.records[attribute]["high"]
    facts = columns.inputs[attribute]
    if facts["labels"] != NUMERIC:
        return Test(EQUALS if settings.binary else MULTIWAY, attribute, low, float(low))
    if facts["rare"] != NOT_TWO_VALUED:
        return Test(AT_MOST, attribute, 0, midpoint(facts["lowest"], facts["highest"]))
    between = midpoint(value_of(columns, attribute, rows, low), value_of(columns, attribute, rows, high))
    return Test(AT_MOST, attribute, rank_of(low), between)
