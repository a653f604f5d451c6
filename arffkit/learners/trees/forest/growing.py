"""Growing random trees: each one depth first, on its own random generator."""

import threading
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from arffkit.arithmetic.generator import next_below, seeded
from arffkit.arithmetic.quicksort import rank_of
from arffkit.arithmetic.tolerance import EPSILON, negligible
from arffkit.dataset.dataset import Dataset
from arffkit.learners.copies import first_copies
from arffkit.learners.seeding import Seeder
from arffkit.learners.trees.engine.arrays import copy, fill, total
from arffkit.learners.trees.engine.columns import NUMERIC, Columns, row_visits
from arffkit.learners.trees.engine.keys import condense, is_short, value_of
from arffkit.learners.trees.engine.nodes import add_children, add_root, push_children, set_test
from arffkit.learners.trees.engine.packing import pack
from arffkit.learners.trees.engine.parts import Batch, batch_continues, finish_tasks
from arffkit.learners.trees.engine.sorting import Sorting, make_sorting, sort_as_weka, sort_quickly
from arffkit.learners.trees.engine.splitting import (
    distribute_missing,
    load_node,
    partition_rows,
    route,
    tabulate,
    tabulate_condensed,
)
from arffkit.learners.trees.engine.tree import BELOW, LEAF, MULTIWAY, Array, Test
from arffkit.learners.trees.engine.two_valued import has_bits, tabulate_two
from arffkit.learners.trees.engine.workspace import (
    CutScan,
    NodeRows,
    RowLists,
    Split,
    Workspace,
    make_split,
    make_workspace,
    with_growing_workspace,
)
from arffkit.learners.trees.forest.gains import best_cut, table_gain
from arffkit.learners.trees.forest.two_classes import cut_gain, labels_gain, two_valued_gain
from arffkit.runtime.compiler import always_inline, kernel

#: A small node still sums every label's two classes in one pass, if that takes at most so many more cells.
_SPARE_CELLS = 24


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


def first_state(random: int, inputs: int) -> TreeState:
    return TreeState(np.array([random], np.int64), np.arange(inputs), np.zeros(inputs), np.zeros(inputs, np.int64))


class Sample(NamedTuple):
    """What one tree grows from. The rows all have a class."""

    rows: Array
    weights: Array
    seed: int


class GrownTrees(NamedTuple):
    nodes: Any  # a PackedTree that holds them all, or for a numeric class one RegressionTree
    sizes: list[int]  # [tree]: its number of nodes
    gains: Array  # [tree, input]
    uses: Array


class Grower:
    """Grows random trees on one training set. Any thread may call it, and each thread reuses its own workspace.

    The trees of a forest only predict. Their weights are whole, so equal rows can be merged if no value is missing.
    """

    def __init__(self, settings: RandomTreeSettings, data: Dataset, columns: Columns, in_forest: bool) -> None:
        self.in_forest, self._copies = in_forest, first_copies(data) if in_forest and columns.complete else None
        self.data, self.columns, self.inputs = data, columns, np.array(data.inputs)
        self.settings, self._seeder, self._local = settings, Seeder(data), threading.local()

    def grow(self, *samples: Sample) -> GrownTrees:
        """A tree for each sample. They grow in one call of the kernel, which for small trees saves much Python."""
        randoms = [*map(seeded, self._seeder.tree_seeds((sample.rows, sample.seed) for sample in samples))]
        return with_growing_workspace(self.columns, partial(self._attempt, samples, randoms))

    def _attempt(self, samples: Sequence[Sample], randoms: list[int], scale: int) -> GrownTrees:
        local, count, shape = self._local, len(samples), (len(samples), len(self.inputs))
        if getattr(local, "scale", 0) < scale * count:
            local.scale, local.space = scale * count, make_workspace(self.columns, scale * count)
            local.trial, local.sorting = make_split(self.columns), make_sorting(len(self.data))
        space, roots = local.space, np.empty(count, np.int64)
        _stack_roots(space, samples)
        if self._copies is not None:
            _merge_copies(space.tasks[:count], space.lists, self._copies, np.full(len(self.data), -1))
        arrangements = np.tile(np.arange(len(self.inputs)), (count, 1))
        states = TreeState(np.array(randoms, np.int64), arrangements, np.zeros(shape), np.zeros(shape, np.int64))
        run_batch = partial(_grow, self.settings, states, roots, space, local.trial, local.sorting)
        finish_tasks(self.columns, count, space, self.settings.max_features, run_batch)
        nodes = pack(space.tree.first(space.used[0]), self.inputs, roots=roots, only_predicts=self.in_forest)
        sizes = [end - start for start, end in pairwise([*roots.tolist(), int(space.used[0])])]
        return GrownTrees(nodes, sizes, states.gains, states.uses)


def _stack_roots(space: Workspace, samples: Sequence[Sample]) -> None:
    """Empty the workspace, and give it a task for each tree's root, with the first tree on top."""
    space.used[0] = start = 0
    for place, (rows, weights, _) in enumerate(reversed(samples)):
        end = start + len(rows)
        space.lists.rows[start:end], space.lists.weights[start:end] = rows, weights
        space.tasks[place], start = (0, start, end, 0, len(samples) - 1 - place), end


@kernel(steps=lambda copies: 3 * len(copies))
def _merge_copies(tasks: Array, lists: RowLists, copies: Array, places: Array) -> None:
    """Shorten each task's run of rows, by giving the first of equal rows the weight of them all."""
    rows, weights = lists
    for number in range(len(tasks)):
        start = end = tasks[number]["start"]
        for place in range(start, tasks[number]["end"]):
            row, weight = copies[rows[place]], weights[place]
            if places[row] < start:
                places[row], rows[end], weights[end] = end, row, 0.0
                end += 1
            weights[places[row]] += weight
        tasks[number]["end"] = end


def inputs_per_node(asked: int, inputs: int) -> int:
    return min(asked, inputs) or inputs.bit_length()


def _grow_steps(settings: RandomTreeSettings, columns: Columns) -> int:
    """Trees grow far deeper on sparse data, and a row with a missing value goes down several branches."""
    return (50 if columns.sparse else 2 if columns.complete else 4) * row_visits(columns) * settings.max_features


@kernel(steps=_grow_steps, inline_all=True)
def _grow(
    settings: RandomTreeSettings,
    states: TreeState,
    roots: Array,
    space: Workspace,
    trial: Split,
    sorting: Sorting,
    columns: Columns,
    batch: Batch,
) -> int:
    """Grow trees one after another in `space.tree`. Each has an item in `roots`, and in every array of `states`.

    A task's stage is its depth, and its top is the number of its tree.
    """
    tree, used, tasks, lists, buffers, split, scan = space
    waiting = batch.waiting
    while batch_continues(tasks, waiting, batch):
        waiting -= 1
        task = tasks[waiting]
        index, start, end, depth = task["node"], task["start"], task["end"], task["stage"]
        number, rows, weights = task["top"], lists.rows[start:end], lists.weights[start:end]
        if depth == 0:
            index = roots[number] = add_root(tree, used, columns.classes, rows, weights)
        if _stops(tree.class_weights[index], depth, settings):
            continue
        state = TreeState(states.random[number:], states.arrangement[number], states.gains[number], states.uses[number])
        node = load_node(columns.classes, rows, weights, buffers, split.marks)
        test, gain, table_lines, shared = _best_test(columns, node, settings, state, trial, split, sorting, scan)
        if gain <= EPSILON:
            continue
        state.gains[test.attribute] += gain
        state.uses[test.attribute] += 1
        lines = route(columns, test, node, split)
        if not table_lines:
            tabulate(node, split, lines)
        distribute_missing(node, split, 0 if shared else lines, len(node.rows))  # It only works out the shares here.
        partition_rows(node, split, lines, 0.0, lists, start)
        record = tree.nodes[index]
        set_test(record, test)
        record["first_child"], record["child_count"] = add_children(tree, used, node, split, lines)
        waiting = push_children(tasks, waiting, tree.nodes, record, split, lines, depth + 1, number)
    return waiting


@always_inline
def _stops(weights: Array, depth: int, settings: RandomTreeSettings) -> bool:
    weight, heaviest = total(weights), weights[0]
    for class_weight in weights:
        heaviest = max(heaviest, class_weight)
    return weight < 2 * settings.min_leaf or negligible(weight - heaviest) or 0 < settings.max_depth <= depth


@always_inline
def _best_test(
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
    best, best_gain, best_lines, best_shared = Test(LEAF, 0, 0, 0.0), -np.inf, 0, False
    for drawn in range(len(state.arrangement)):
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
        low = value_of(columns, attribute, node.rows, keys[place])
        high = value_of(columns, attribute, node.rows, keys[place + 1])
        test = Test(BELOW, attribute, rank_of(keys[place]), threshold_between(low, high))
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
