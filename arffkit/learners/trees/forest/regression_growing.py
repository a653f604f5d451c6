"""Growing random trees for a numeric class. Sums of the class are never exact, so rows keep Weka's order throughout."""

from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.generator import seeded
from arffkit.arithmetic.quicksort import QuicksortScratch, make_key, quicksort, quicksort_scratch, rank_of, slot_of
from arffkit.arithmetic.tolerance import EPSILON
from arffkit.dataset.dataset import Dataset
from arffkit.learners.seeding import Seeder
from arffkit.learners.trees.engine.arrays import copy, fill
from arffkit.learners.trees.engine.columns import MISSING, NUMERIC, Columns, row_visits
from arffkit.learners.trees.engine.cuts import known_count
from arffkit.learners.trees.engine.keys import rank_at, value_of
from arffkit.learners.trees.engine.tree import Array
from arffkit.learners.trees.forest.choosing import (
    RandomTreeSettings,
    TreeState,
    draw_attribute,
    takes_lead,
    threshold_between,
)
from arffkit.learners.trees.forest.growing import GrownTrees, Sample, first_state
from arffkit.learners.trees.regression.tables import (
    SQUARES,
    SUM,
    WEIGHT,
    add_up,
    line_mean,
    line_scatter,
    set_line,
    share_out,
    table_gain,
    tabulate_best_cut,
    tabulate_labels,
)
from arffkit.learners.trees.regression.tree import NO_TEST, RegressionTree
from arffkit.runtime.compiler import always_inline, jitable, kernel, should_pause
from arffkit.runtime.progress import tracked

_NODE = np.dtype(
    [
        *((name, "i8") for name in ("attribute", "first_child", "depth")),
        *((name, "i8") for name in ("start", "end")),  # where its rows are in the lists, while it waits
        *((name, "f8") for name in ("threshold", "share", "mean", "weight", "variance")),
    ]
)
# The places in `_Tree.counts`.
_NODES, _WAITING = range(2)
#: The kernel returns after so many rows, so that the user can stop it.
_ROWS_PER_CALL = 2_000_000
#: A tree first gets room for so many nodes and waiting rows. Missing values and empty leaves can make it need more.
_ROOM_PER_ROW = 3


class _Tree(NamedTuple):
    """A growing tree. The waiting nodes form a stack, and so do their lists of rows."""

    nodes: Array
    waiting: Array
    counts: Array
    rows: Array
    weights: Array


class _NodeRows(NamedTuple):
    """The rows of the node at hand, each in a slot. Only the keys move when it sorts."""

    keys: Array
    rows: Array
    targets: Array
    weights: Array
    scratch: QuicksortScratch


class _Split(NamedTuple):
    table: Array
    totals: Array
    shares: Array
    places: Array  # [branch]: where its next row goes in the lists


class RegressionGrower:
    """Grows random trees on one training set. Any thread may call it."""

    def __init__(self, settings: RandomTreeSettings, min_variance: float, data: Dataset, columns: Columns) -> None:
        self.settings, self.min_variance, self.columns = settings, min_variance, columns
        self.header, self._seeder = data.header(), Seeder(data)
        self._targets = np.array(data.column(data.class_column), np.float64)
        self._attributes = np.array([*data.inputs, NO_TEST], np.int32)
        self._most_branches = max(2, int(columns.inputs["labels"].max()))

    def grow(self, sample: Sample) -> GrownTrees:
        rows, weights, seed = sample
        random, room = seeded(self._seeder.tree_seed(rows, seed)), len(rows) * _ROOM_PER_ROW
        while not (grown := self._attempt(rows, weights, random, room + self._most_branches)):
            room *= 4
        return grown

    def _attempt(self, rows: Array, weights: Array, random: int, room: int) -> GrownTrees | None:
        """None if the tree needs room for more nodes or rows."""
        size, branches = len(rows), self._most_branches
        tree = _Tree(
            np.empty(room, _NODE),
            np.empty(room, np.int64),
            np.ones(2, np.int64),
            np.empty(room, np.int64),
            np.empty(room),
        )
        tree.nodes[0], tree.waiting[0] = (NO_TEST, 0, 0, 0, size, 0, 1, 0, 0, 0), 0
        tree.rows[:size], tree.weights[:size] = rows, weights
        keys, slot_rows = np.empty((2, size), np.int64)
        node = _NodeRows(keys, slot_rows, np.empty(size), np.empty(size), quicksort_scratch(size))
        trial, best = (
            _Split(np.empty((branches, 3)), np.empty(3), np.empty(branches), np.empty(branches, np.int64))
            for _ in range(2)
        )
        state = first_state(random, len(self.columns.inputs))
        for _ in tracked(iter(lambda: tree.counts[_WAITING], 0), "Growing", 1):  # until no node waits
            if not _grow(self.settings, self.min_variance, self.columns, self._targets, state, tree, node, trial, best):
                return None
        count = int(tree.counts[_NODES])
        return GrownTrees(self._finished(tree.nodes[:count]), [count], state.gains[None], state.uses[None])

    def _finished(self, nodes: Array) -> RegressionTree:
        figures = (nodes[name].copy() for name in ("share", "mean", "weight", "variance"))
        attributes, firsts = self._attributes[nodes["attribute"]], nodes["first_child"].astype(np.int32)
        return RegressionTree(self.header, attributes, nodes["threshold"].copy(), firsts, *figures)


def _grow_steps(settings: RandomTreeSettings, columns: Columns) -> int:
    return (50 if columns.sparse else 8) * row_visits(columns) * settings.max_features


@kernel(steps=_grow_steps, inline_all=True)
def _grow(
    settings: RandomTreeSettings,
    min_variance: float,
    columns: Columns,
    targets: Array,
    state: TreeState,
    tree: _Tree,
    node: _NodeRows,
    trial: _Split,
    best: _Split,
) -> bool:
    """Grow some of the waiting nodes, depth first. Return False if there is no more room."""
    visited = 0
    while tree.counts[_WAITING] and visited < _ROWS_PER_CALL and not (visited and should_pause()):
        tree.counts[_WAITING] -= 1
        index = tree.waiting[tree.counts[_WAITING]]
        record, sums = tree.nodes[index], best.totals
        keys = _load(tree, record["start"], record["end"], targets, node)
        visited += len(keys)
        add_up(keys, node.targets, node.weights, sums)
        if index == 0:
            record["mean"], record["weight"] = sums[SUM] / sums[WEIGHT], sums[WEIGHT]
        record["variance"] = line_scatter(sums) / record["weight"] if record["weight"] > 0 else 0.0
        is_even = record["variance"] < min_variance * tree.nodes[0]["variance"]
        if is_even or record["weight"] < 2 * settings.min_leaf or 0 < settings.max_depth <= record["depth"]:
            continue
        attribute, cut, threshold, gain = _best_test(columns, keys, node, settings, state, trial, best)
        if gain > EPSILON:
            state.gains[attribute] += gain
            state.uses[attribute] += 1
            record["attribute"], record["threshold"] = attribute, threshold
            _read_ranks(columns, attribute, node.rows, keys)
            if not _add_children(tree, index, keys, cut, _branch_count(columns, attribute), node, best):
                return False
    return True


@always_inline
def _load(tree: _Tree, start: int, end: int, targets: Array, node: _NodeRows) -> Array:
    """Put a node's rows into the slots, and return their keys."""
    rows, weights = tree.rows[start:end], tree.weights[start:end]
    for slot in range(len(rows)):
        node.keys[slot], node.rows[slot] = slot, rows[slot]
        node.targets[slot], node.weights[slot] = targets[rows[slot]], weights[slot]
    return node.keys[: len(rows)]


@jitable
def _read_ranks(columns: Columns, attribute: int, rows: Array, keys: Array) -> None:
    """Give the keys this attribute's ranks, and keep their order."""
    for place in range(len(keys)):
        slot = slot_of(keys[place])
        keys[place] = make_key(rank_at(columns.ranks, columns.sparse, attribute, rows[slot]), slot)


@jitable
def _branch_count(columns: Columns, attribute: int) -> int:
    labels = columns.inputs[attribute]["labels"]
    return 2 if labels == NUMERIC else labels


@always_inline
def _best_test(
    columns: Columns,
    keys: Array,
    node: _NodeRows,
    settings: RandomTreeSettings,
    state: TreeState,
    trial: _Split,
    best: _Split,
) -> tuple[int, int, float, float]:
    """The winning attribute with its cut, threshold and gain. Its table and shares are left in `best`."""
    winner, winning_cut, winning_threshold, best_gain = 0, -1, 0.0, -np.inf
    for drawn in range(len(state.arrangement)):
        if drawn >= settings.max_features and best_gain > EPSILON:
            break
        attribute = draw_attribute(state, drawn)
        cut, threshold, gain = _examine(columns, attribute, keys, node, trial)
        if takes_lead(gain, attribute, best_gain, winner, settings):
            winner, winning_cut, winning_threshold, best_gain = attribute, cut, threshold, gain
            copy(trial.totals, best.totals)
            for line in range(_branch_count(columns, attribute)):
                best.shares[line], sums = trial.shares[line], trial.table[line]
                set_line(best.table[line], sums[WEIGHT], sums[SUM], sums[SQUARES])
    return winner, winning_cut, winning_threshold, best_gain


@always_inline
def _examine(columns: Columns, attribute: int, keys: Array, node: _NodeRows, split: _Split) -> tuple[int, float, float]:
    """An attribute's cut, which is the last rank below the threshold or -1 for labels, its threshold and its gain."""
    table, cut, threshold, known = split.table[: _branch_count(columns, attribute)], -1, 0.0, 0
    _read_ranks(columns, attribute, node.rows, keys)
    if columns.inputs[attribute]["labels"] == NUMERIC:
        quicksort(keys, node.scratch)
        known = known_count(keys)
        place = tabulate_best_cut(keys[:known], node.targets, node.weights, table, split.totals)
        if place < 0:
            return cut, threshold, 0.0
        low = value_of(columns, attribute, node.rows, keys[place])
        high = value_of(columns, attribute, node.rows, keys[place + 1])
        cut, threshold = rank_of(keys[place]), threshold_between(low, high)
    else:
        tabulate_labels(keys, node.targets, node.weights, table, split.totals)
    share_out(keys[known:], node.targets, node.weights, table, split.totals, split.shares)
    return cut, threshold, table_gain(table, split.totals)


@jitable
def _branch_of(key: int, cut: int) -> int:
    return int(rank_of(key) > cut) if cut >= 0 else rank_of(key)


@always_inline
def _add_children(tree: _Tree, parent: int, keys: Array, cut: int, count: int, node: _NodeRows, split: _Split) -> bool:
    """Put the children on the stack in the parent's place, the first on top. Return False if there is no room."""
    first, places, missing = tree.counts[_NODES], split.places[:count], 0
    if first + count > len(tree.nodes):
        return False
    fill(places, 0)
    for key in keys:
        if rank_of(key) == MISSING:
            missing += 1
        else:
            places[_branch_of(key, cut)] += 1
    tree.nodes[parent]["first_child"], tree.counts[_NODES], end = first, first + count, tree.nodes[parent]["start"]
    for branch in range(count - 1, -1, -1):
        start, end = end, end + places[branch] + (missing if split.shares[branch] > 0 else 0)
        child, places[branch] = tree.nodes[first + branch], start
        child["attribute"], child["first_child"], child["threshold"], child["variance"] = NO_TEST, 0, 0.0, 0.0
        child["start"], child["end"], child["depth"] = start, end, tree.nodes[parent]["depth"] + 1
        child["share"], child["weight"], child["mean"] = split.shares[branch], 0.0, np.nan
        if start < end:
            child["weight"], child["mean"] = split.table[branch, WEIGHT], line_mean(split.table[branch], split.totals)
            tree.waiting[tree.counts[_WAITING]] = first + branch
            tree.counts[_WAITING] += 1
    if end <= len(tree.rows):
        _deal(tree, keys, cut, node, split.shares, places)
    return end <= len(tree.rows)


@always_inline
def _deal(tree: _Tree, keys: Array, cut: int, node: _NodeRows, shares: Array, places: Array) -> None:
    """Write the rows into their branches' lists. A row with no value goes to every branch that has a share."""
    for key in keys:
        row, weight = node.rows[slot_of(key)], node.weights[slot_of(key)]
        if rank_of(key) != MISSING:
            _append(tree, places, _branch_of(key, cut), row, weight)
            continue
        for branch in range(len(places)):
            if shares[branch] > 0:
                _append(tree, places, branch, row, shares[branch] * weight)


@jitable
def _append(tree: _Tree, places: Array, branch: int, row: int, weight: float) -> None:
    tree.rows[places[branch]], tree.weights[places[branch]] = row, weight
    places[branch] += 1
