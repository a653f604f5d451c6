"""Building J48's tree: growing it, cutting it back, and adding up its weights again."""

from functools import partial
from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.tolerance import EPSILON, negligible
from arffkit.dataset.dataset import Dataset
from arffkit.learners.trees.engine.columns import Columns
from arffkit.learners.trees.engine.packing import PackedTree, pack
from arffkit.learners.trees.engine.parts import work_through
from arffkit.learners.trees.engine.sorting import make_sorting
from arffkit.learners.trees.engine.tree import AT_MOST, Array, Tree
from arffkit.learners.trees.engine.workspace import make_workspace, with_growing_workspace
from arffkit.learners.trees.j48.candidates import J48Settings
from arffkit.learners.trees.j48.error_estimate import make_confidence
from arffkit.learners.trees.j48.growing import grow
from arffkit.learners.trees.j48.pruning import Pruning, collapse, prune
from arffkit.learners.trees.j48.reweighing import reweigh


class CuttingBack(NamedTuple):
    """What is done to the grown tree. The names are J48's options."""

    collapse: bool
    unpruned: bool
    confidence: float
    subtree_raising: bool


def averaged_inputs(data: Dataset, columns: Columns) -> Array:
    """Whether each input counts towards the average gain. One with very many labels does not, unless all have."""
    many_valued = 0.3 * len(data) - columns.inputs["labels"] < EPSILON
    return ~many_valued | many_valued.all()


def build_tree(data: Dataset, columns: Columns, settings: J48Settings, cutting: CuttingBack) -> PackedTree:
    """The columns rank all the rows: those with no class are not learnt from, but can supply a threshold."""
    rows = np.flatnonzero(data.has_class)
    tree = with_growing_workspace(columns, partial(_attempt, columns, settings, cutting, rows, data.weights[rows]))
    if negligible(tree.nodes["weight"][0]):
        tree.class_weights[0] = tree.nodes["weight"][0] = 0
    packed = pack(tree, np.array(data.inputs, np.intp), drops_empty=True)
    if settings.actual_thresholds and not data.is_sparse:
        _sign_zeros(packed, data)
    return packed


def _attempt(
    columns: Columns, settings: J48Settings, cutting: CuttingBack, rows: Array, weights: Array, scale: int
) -> Tree:
    space = make_workspace(columns, scale)
    sorting, count = make_sorting(len(rows)), len(space.tree.nodes)
    errors, raised, runs = np.empty(count), np.zeros(count, bool), np.empty((count, 2), np.int64)
    grow(columns, rows, weights, settings, space, sorting)
    if cutting.collapse:
        collapse(space.tree.first(space.used[0]), errors)
    if not cutting.unpruned:
        pruning = Pruning(make_confidence(cutting.confidence), cutting.subtree_raising, errors, raised, runs)
        work_through(columns, rows, weights, space, 2, partial(prune, pruning, space))
    if not columns.complete or (weights % 1).any():
        work_through(columns, rows, weights, space, len(columns.inputs), partial(reweigh, raised, space, sorting))
    return space.tree.first(space.used[0])


def _sign_zeros(tree: PackedTree, data: Dataset) -> None:
    """A threshold of zero prints with the sign of its column's first zero."""
    zeros = (tree.kinds == AT_MOST) & (tree.thresholds == 0)
    for attribute in set(tree.attributes[zeros].tolist()):
        column = data.column(attribute)
        tree.thresholds[zeros & (tree.attributes == attribute)] = column[(column == 0).argmax()]
