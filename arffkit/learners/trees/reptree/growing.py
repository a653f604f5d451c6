"""Growing REPTree's unpruned tree, in which every branch has a node.

Each input has its own list of the growing rows, as keys whose slots are rows. It is sorted once, and children inherit
it in order. Gains are compared exactly, so an input's sums run over its own list, as Weka's do.
"""

from typing import Any, NamedTuple

import numpy as np

from arffkit.arithmetic.quicksort import make_keys, quicksort_scratch, rank_of, slot_of, sort_keys
from arffkit.arithmetic.sums import running_sum
from arffkit.arithmetic.tolerance import EPSILON, negligible
from arffkit.learners.trees.engine.arrays import copy, fill, total
from arffkit.learners.trees.engine.columns import MISSING, NUMERIC, Columns, row_visits
from arffkit.learners.trees.engine.cuts import known_count
from arffkit.learners.trees.engine.held_out import follow_test
from arffkit.learners.trees.engine.keys import value_of
from arffkit.learners.trees.engine.nodes import add_leaf, push_children, set_test, set_weights
from arffkit.learners.trees.engine.splitting import distribute_missing, load_node, partition_rows
from arffkit.learners.trees.engine.tree import BELOW, LEAF, MULTIWAY, Array, Test, Tree
from arffkit.learners.trees.engine.workspace import CutScan, NodeRows, Split, Workspace, make_split
from arffkit.learners.trees.forest.choosing import threshold_between
from arffkit.learners.trees.forest.gains import best_cut, table_gain
from arffkit.learners.trees.regression.tables import (
    WEIGHT,
    add_up,
    line_mean,
    line_scatter,
    share_out,
    tabulate_best_cut,
    tabulate_labels,
)
from arffkit.learners.trees.regression.tables import table_gain as scatter_gain
from arffkit.runtime.compiler import always_inline, jitable, kernel, should_pause, workload
from arffkit.runtime.conversions import unsigned
from arffkit.runtime.progress import counting_down
from arffkit.runtime.threads import map_threads

#: The kernel returns after reading about so many keys, so that the user can stop it.
_KEYS_PER_CALL = 10_000_000


class Limits(NamedTuple):
    min_leaf: float
    max_depth: int  # negative for no limit


class NumericClass(NamedTuple):
    """What growth needs and finds if the class is numeric. A line of a table then holds three sums, not classes."""

    targets: Array  # [row]: the class
    least_variance: float
    means: Array  # [node]: NaN for an empty leaf
    variances: Array  # [node]
    totals: Array  # [the input at hand or the best so far, sum]


class _Lists(NamedTuple):
    keys: Array  # [input, place]: the places are those of the workspace's lists
    rows: Array  # [row]: the row itself, so that a key's slot can be read as for a node
    weights: Array  # [row]: these three are set only for the rows of the node at hand
    classes: Array
    branches: Array
    spare: Array


def grow(
    columns: Columns, rows: Array, weights: Array, limits: Limits, numeric: NumericClass | None, space: Workspace
) -> None:
    """Grow `space.tree` from these rows. With a numeric class, the root's mean must have been set."""
    count, keys = len(columns.classes), _sorted_lists(columns, rows, len(space.lists.rows))
    by_row = (np.arange(count, dtype=np.uint32), np.empty(count), np.empty(count, np.uint32), np.empty(count, np.int32))
    lists, trial, waiting = _Lists(keys, *by_row, np.empty(count, np.int64)), make_split(columns), 1
    space.start_with(rows, weights)
    add_leaf(space.tree, space.used, 0, 1.0)
    space.tree.nodes[0]["weight"] = running_sum(weights)
    space.tree.class_weights[0] = np.bincount(columns.classes[rows], weights, columns.class_count)

    def rows_waiting() -> int:
        return waiting and space.tasks[waiting - 1]["end"]

    for _ in counting_down(rows_waiting, "Growing"):
        waiting = _grow(limits, numeric, lists, space, trial, columns, waiting)


def _sorted_lists(columns: Columns, rows: Array, room: int) -> Array:
    """A numeric input's list is sorted, and a nominal one's keeps the order. Both have the missing values last."""
    keys = np.empty((len(columns.inputs), room), np.int64)

    def make_list(index: int) -> None:
        own = keys[index, : len(rows)]
        own[:] = make_keys(_ranks(columns, index)[rows], rows)
        if columns.inputs["labels"][index] == NUMERIC:
            sort_keys(own, quicksort_scratch(len(own)))
        else:
            own[:] = own[np.argsort(rank_of(own) == MISSING, kind="stable")]

    with workload(len(keys), steps=_growth_steps(columns)):
        list(map_threads(make_list, range(len(keys)), "Sorting"))
    return keys


def _ranks(columns: Columns, index: int) -> Array:
    if columns.sparse is None:
        return columns.ranks[index]
    ranks = np.full(len(columns.classes), columns.sparse.zero_ranks[index])
    stored = columns.sparse.keys[slice(*columns.sparse.starts[index : index + 2])]
    ranks[slot_of(stored)] = rank_of(stored)
    return ranks


def _growth_steps(columns: Columns) -> float:
    return row_visits(columns) * len(columns.inputs)


@kernel(steps=_growth_steps)
def _grow(
    limits: Limits,
    numeric: NumericClass | None,
    lists: _Lists,
    space: Workspace,
    trial: Split,
    columns: Columns,
    waiting: int,
) -> int:
    """Grow some of the waiting nodes, depth first, and return how many still wait. A task's stage is its depth."""
    tree, used, tasks, row_lists, buffers, split, scan = space
    read = 0
    while waiting and read < _KEYS_PER_CALL and not (read and should_pause()):
        waiting -= 1
        task = tasks[waiting]
        index, start, end, depth = task["node"], task["start"], task["end"], task["stage"]
        record, read = tree.nodes[index], read + (end - start) * len(lists.keys)
        node = load_node(columns.classes, row_lists.rows[start:end], row_lists.weights[start:end], buffers, split.marks)
        by_row = _by_row(node, lists)
        is_pure = _is_pure(tree, index, lists.keys[0, start:end], lists.weights, numeric)
        if is_pure or record["weight"] < 2 * limits.min_leaf or 0 <= limits.max_depth <= depth:
            continue
        test, lines = _best_test(columns, lists.keys, start, end, by_row, numeric, trial, split, scan)
        if _heavy_lines(split.table[:lines], len(node.present), limits.min_leaf, numeric) < 2:
            continue
        set_test(record, test)
        record["first_child"], record["child_count"] = used[0], lines
        for line in range(lines):
            add_leaf(tree, used, line, split.shares[line])
        follow_test(columns, tree.nodes, record, node, split)
        partition_rows(node, split, lines, 0.0, row_lists, start)
        _fill_children(tree, record, node, split, numeric)
        _partition_lists(lists, start, node, split, lines, trial.ends)
        waiting = push_children(tasks, waiting, tree.nodes, record, split, lines, depth + 1, 0)
    return waiting


@always_inline
def _by_row(node: NodeRows, lists: _Lists) -> NodeRows:
    """The same node with each row in the slot of its own number, which is how the lists' keys find it."""
    for slot in range(len(node.rows)):
        lists.weights[node.rows[slot]], lists.classes[node.rows[slot]] = node.weights[slot], node.classes[slot]
    return NodeRows(lists.rows, lists.weights, lists.classes, node.slots, node.present, node.totals, node.xlogx)


@jitable
def _is_pure(tree: Tree, index: int, keys: Array, weights: Array, numeric: NumericClass | None) -> bool:
    """It also notes the variance of a numeric class."""
    if numeric is None:
        heaviest = 0.0
        for weight in tree.class_weights[index]:
            heaviest = max(heaviest, weight)
        return negligible(total(tree.class_weights[index]) - heaviest)
    else:  # noqa: RET505
        add_up(keys, numeric.targets, weights, numeric.totals[0])
        weight = tree.nodes[index]["weight"]
        numeric.variances[index] = line_scatter(numeric.totals[0]) / weight if weight > 0 else 0.0
        return numeric.variances[index] < numeric.least_variance


@jitable
def _best_test(
    columns: Columns,
    lists: Array,
    start: int,
    end: int,
    node: NodeRows,
    numeric: NumericClass | None,
    trial: Split,
    split: Split,
    scan: CutScan,
) -> tuple[Test, int]:
    """The first test with the greatest gain, and its number of lines or 0. Its table and shares are left in `split`."""
    best, best_gain, best_lines = Test(LEAF, 0, 0, 0.0), EPSILON, 0
    for index in range(len(lists)):
        keys, labels = lists[index, start:end], columns.inputs[index]["labels"]
        if numeric is None:
            place, gain = _class_gain(keys, labels, node, best_gain, trial, scan)
        else:
            place, gain = _numeric_gain(keys, labels, node.weights, numeric, trial)
        if not gain > best_gain:
            continue
        best, best_gain, best_lines = Test(MULTIWAY, index, 0, 0.0), gain, labels
        if labels == NUMERIC:
            low, high = keys[place], keys[place + 1]
            between = threshold_between(
                value_of(columns, index, node.rows, low), value_of(columns, index, node.rows, high)
            )
            best, best_lines = Test(BELOW, index, rank_of(low), between), 2
        copy(trial.shares[:best_lines], split.shares)
        for line in range(best_lines):
            copy(trial.table[line], split.table[line])
        if numeric is not None:
            copy(numeric.totals[0], numeric.totals[1])
    return best, best_lines


@jitable
def _class_gain(
    keys: Array, labels: int, node: NodeRows, to_beat: float, split: Split, scan: CutScan
) -> tuple[int, float]:
    """Fill the table for one input. Return the place before a numeric cut, and the information gain."""
    place, known, lines = 0, known_count(keys), labels
    if labels == NUMERIC:
        place, lines = best_cut(keys, node.weights, node, to_beat, split, scan)[0], 2
        if place < 0:
            return place, 0.0
    else:
        for line in range(lines):
            fill(split.table[line, : len(node.present)], 0.0)
        for key in keys[:known]:
            split.table[rank_of(key), node.classes[slot_of(key)]] += node.weights[slot_of(key)]
    distribute_missing(node, split, lines, len(node.rows))  # this works out the shares, and adds no row
    for key in keys[known:]:
        for line in range(lines):
            split.table[line, node.classes[slot_of(key)]] += split.shares[line] * node.weights[slot_of(key)]
    logs = node.xlogx if known == len(keys) else node.xlogx[:0]  # shares make the weights fractional
    return place, table_gain(split.table, lines, len(node.present), logs)


@jitable
def _numeric_gain(keys: Array, labels: int, weights: Array, numeric: NumericClass, split: Split) -> tuple[int, float]:
    """Fill the table for one input. Return the place before a numeric cut, and the scatter that the test removes."""
    table, totals = split.table[: 2 if labels == NUMERIC else labels], numeric.totals[0]
    place, known = 0, known_count(keys)
    if labels == NUMERIC:
        place = tabulate_best_cut(keys[:known], numeric.targets, weights, table, totals)
        if place < 0:
            return place, 0.0
    else:
        tabulate_labels(keys, numeric.targets, weights, table, totals)
    share_out(keys[known:], numeric.targets, weights, table, totals, split.shares)
    return place, scatter_gain(table, totals)


@jitable
def _heavy_lines(table: Array, classes: int, min_leaf: float, numeric: NumericClass | None) -> int:
    count = 0
    for line in range(len(table)):
        count += (total(table[line, :classes]) if numeric is None else table[line, WEIGHT]) >= min_leaf
    return count


@jitable
def _fill_children(tree: Tree, record: Any, node: NodeRows, split: Split, numeric: NumericClass | None) -> None:
    """Give each child the figures of its line of the table."""
    for line in range(record["child_count"]):
        child, sums = record["first_child"] + line, split.table[line]
        if numeric is None:
            set_weights(tree, child, node.present, sums, total(sums[: len(node.present)]))
        else:
            numeric.means[child] = (
                line_mean(sums, numeric.totals[1]) if split.ends[line] > split.starts[line] else np.nan
            )
            tree.nodes[child]["weight"], numeric.variances[child] = sums[WEIGHT], 0.0


@jitable
def _partition_lists(lists: _Lists, start: int, node: NodeRows, split: Split, lines: int, places: Array) -> None:
    """Divide each input's list as the node's rows have been divided."""
    size, missing = len(node.rows), 0
    for slot in range(size):
        lists.branches[node.rows[slot]] = split.branches[slot]
        missing += split.branches[slot] < 0
    for index in range(len(lists.keys)):
        keys = lists.keys[index]
        if lines == 2 and not missing:
            _halve(keys[start : start + size], lists.branches, lists.spare)
            continue
        copy(keys[start : start + size], lists.spare)
        copy(split.starts[:lines], places)
        for key in lists.spare[:size]:
            branch = lists.branches[slot_of(key)]
            for line in range(branch, branch + 1) if branch >= 0 else range(lines):
                if branch >= 0 or split.shares[line] > 0:
                    keys[places[line]] = key
                    places[line] += 1


@jitable
def _halve(keys: Array, branches: Array, spare: Array) -> None:
    """Put the keys of branch 1 before those of branch 0. It is written without a jump, for speed."""
    ones = zeros = 0
    for key in keys:
        keys[unsigned(ones)] = spare[unsigned(zeros)] = key
        branch = int(branches[slot_of(key)])
        ones, zeros = ones + branch, zeros + 1 - branch
    copy(spare[:zeros], keys[ones:])
