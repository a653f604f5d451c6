"""Building J48's tree: growing it, cutting it back, and adding up its weights again."""

from functools import partial
from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.tolerance import negligible
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.folds import Fold
from arffkit.learners.trees.engine.columns import Columns
from arffkit.learners.trees.engine.nodes import settle_cuts
from arffkit.learners.trees.engine.packing import PackedTree, pack
from arffkit.learners.trees.engine.parts import work_through
from arffkit.learners.trees.engine.sorting import make_sorting
from arffkit.learners.trees.engine.tree import AT_MOST, Array, Tree
from arffkit.learners.trees.engine.workspace import make_workspace, with_growing_workspace
from arffkit.learners.trees.j48.candidates import J48Settings
from arffkit.learners.trees.j48.error_estimate import make_confidence
from arffkit.learners.trees.j48.growing import grow
from arffkit.learners.trees.j48.pruning import Pruning, collapse, prune
from arffkit.learners.trees.j48.reduced_error import prune_by_held_out
from arffkit.learners.trees.j48.reweighing import reweigh

#: Most columns that have a zero have one in so many rows at the top.
_HEAD = 256


class CuttingBack(NamedTuple):
    """What is done to the grown tree. The names are J48's options."""

    collapse: bool
    unpruned: bool
    confidence: float
    subtree_raising: bool


def build_tree(
    data: Dataset, columns: Columns, rows: Fold, settings: J48Settings, cutting: CuttingBack, drawn: Array | None = None
) -> PackedTree:
    """Grow on the training rows. If there are test rows, they alone decide how the tree is cut back.

    The columns rank all the data's rows: those that are not learnt from can still supply a threshold.
    If some were `drawn`, only those can, and each weighs as often as it was drawn.
    """
    weights = data.weights if drawn is None else np.bincount(drawn, minlength=len(data)).astype(float)
    suppliers = None if drawn is None else weights.nonzero()[0]
    tree = with_growing_workspace(columns, partial(_attempt, columns, settings, cutting, rows, weights, suppliers))
    if negligible(tree.nodes["weight"][0]):
        tree.class_weights[0] = tree.nodes["weight"][0] = 0
    packed = pack(tree, np.array(data.inputs, np.intp), drops_empty=True)
    if settings.actual_thresholds:
        sign_zeros(packed.thresholds, packed.attributes, packed.kinds == AT_MOST, data, drawn)
    return packed


def _attempt(
    columns: Columns,
    settings: J48Settings,
    cutting: CuttingBack,
    divided: Fold,
    all_weights: Array,
    suppliers: Array | None,
    scale: int,
) -> Tree:
    (rows, held_out), weights, space = divided, all_weights[divided.train], make_workspace(columns, scale)
    sorting, count = make_sorting(len(rows)), len(space.tree.nodes)
    errors, raised, runs = np.empty(count), np.zeros(count, bool), np.empty((count, 2), np.int64)
    grow(columns, rows, weights, settings, space, sorting)
    settle_cuts(columns, space.tree.nodes[: space.used[0]], AT_MOST, settings.actual_thresholds, suppliers)
    if cutting.collapse and not len(held_out):
        collapse(space.tree.first(space.used[0]), errors)
    if len(held_out):
        prune_by_held_out(columns, held_out, all_weights[held_out], space)
    elif not cutting.unpruned:
        pruning = Pruning(make_confidence(cutting.confidence), cutting.subtree_raising, errors, raised, runs)
        work_through(columns, rows, weights, space, 2, partial(prune, pruning, space))
    if not columns.complete or (weights % 1).any():
        work_through(columns, rows, weights, space, len(columns.inputs), partial(reweigh, raised, space, sorting))
    return space.tree.first(space.used[0])


def sign_zeros(thresholds: Array, attributes: Array, numeric: Array, data: Dataset, rows: Array | None = None) -> None:
    """A numeric test's threshold of zero prints with the sign of its column's first zero, among any given rows."""
    zeros = numeric & (thresholds == 0)
    for attribute in () if data.is_sparse else set(attributes[zeros].tolist()):
        column = data.column(attribute) if rows is None else data.column(attribute)[rows]
        column = column[:_HEAD] if 0 in column[:_HEAD] else column
        thresholds[zeros & (attributes == attribute)] = column[(column == 0).argmax()]
