"""Growing random trees on one training set, from any thread."""

from __future__ import annotations

import threading
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from arffkit.arithmetic.generator import seeded
from arffkit.dataset.dataset import Dataset
from arffkit.learners.trees.engine.columns import Columns
from arffkit.learners.trees.engine.parts import work_through
from arffkit.learners.trees.engine.sorting import make_sorting
from arffkit.learners.trees.engine.tree import Array, Tree
from arffkit.learners.trees.engine.workspace import make_split, make_workspace, with_enough_room
from arffkit.learners.trees.forest.growing import Draws, Rules, grow
from arffkit.learners.trees.forest.seeding import Seeder

if TYPE_CHECKING:
    from arffkit.learners.trees.forest.random_tree import RandomTreeOptions


class Grown(NamedTuple):
    tree: Tree
    gains: Array
    uses: Array


class Grower:
    def __init__(self, options: RandomTreeOptions, data: Dataset, columns: Columns) -> None:
        self.data, self.columns, self.inputs = data, columns, np.array(data.inputs)
        draws = min(options.max_features, len(self.inputs)) or len(self.inputs).bit_length()
        self.rules = Rules(draws, options.min_leaf, options.max_depth, options.break_ties_randomly)
        self._seeder, self._rooms = Seeder(data), threading.local()

    def grow(self, rows: Array, weights: Array, seed: int) -> Grown:
        """The tree for these rows, which all have a class."""
        state = seeded(self._seeder.tree_seed(rows, seed))
        return with_enough_room(self.columns, partial(self._attempt, rows, weights, state))

    def _attempt(self, rows: Array, weights: Array, state: int, scale: int) -> Grown:
        rooms, count = self._rooms, len(self.inputs)
        if getattr(rooms, "scale", 0) < scale:
            rooms.scale, rooms.space = scale, make_workspace(self.columns, scale)
            rooms.trial, rooms.sorting = make_split(self.columns), make_sorting(len(self.data))
        space = rooms.space
        space.used[0] = 0
        draws = Draws(np.array([state], np.int64), np.arange(count), np.zeros(count), np.zeros(count, np.int64))
        kernel = partial(grow, self.rules, draws, space, rooms.trial, rooms.sorting)
        work_through(self.columns, rows, weights, space, self.rules.draws, kernel)
        return Grown(space.tree.first(space.used[0]).renumbered(self.inputs), draws.gains, draws.uses)
