"""Growing random trees: each one depth first, on its own random generator."""

import threading
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from arffkit.arithmetic.generator import seeded
from arffkit.arithmetic.tolerance import EPSILON, negligible
from arffkit.dataset.dataset import Dataset
from arffkit.learners.copies import first_copies
from arffkit.learners.seeding import Seeder
from arffkit.learners.trees.engine.arrays import total
from arffkit.learners.trees.engine.columns import Columns, row_visits
from arffkit.learners.trees.engine.nodes import add_children, add_root, push_children, set_test
from arffkit.learners.trees.engine.packing import pack
from arffkit.learners.trees.engine.parts import Batch, batch_continues, finish_tasks
from arffkit.learners.trees.engine.passes import tabulate
from arffkit.learners.trees.engine.sorting import Sorting, make_sorting
from arffkit.learners.trees.engine.splitting import (
    distribute_missing,
    load_node,
    partition_rows,
    route,
)
from arffkit.learners.trees.engine.tree import Array
from arffkit.learners.trees.engine.workspace import (
    RowLists,
    Split,
    Workspace,
    make_split,
    make_workspace,
    with_growing_workspace,
)
from arffkit.learners.trees.forest.choosing import RandomTreeSettings, TreeState, best_test, suits_examining_together
from arffkit.runtime.compiler import always_inline, kernel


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


def _grow_steps(settings: RandomTreeSettings, columns: Columns) -> float:
    """Trees grow far deeper on sparse data, and a row with a missing value goes down several branches."""
    visits = row_visits(columns) * settings.max_features
    if suits_examining_together(columns):
        return min(10 * len(columns.classes) + visits * columns.class_count / 25, 2 * visits)
    return (50 if columns.sparse else 2 if columns.complete else 4) * visits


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
        test, gain, table_lines, shared = best_test(columns, node, settings, state, trial, split, sorting, scan)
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
