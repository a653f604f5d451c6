"""Fitting J48, and the fitted tree."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from arffkit.arithmetic.numbers import decimal_text, hundredths_text, java_text
from arffkit.arithmetic.tolerance import EPSILON, negligible, record_winner
from arffkit.dataset.dataset import Dataset
from arffkit.learners.model import Branch, Model, ModelSize
from arffkit.learners.trees.engine.arrays import total
from arffkit.learners.trees.engine.columns import Columns
from arffkit.learners.trees.engine.outline import count_nodes, outline, outline_text
from arffkit.learners.trees.engine.parts import work_through
from arffkit.learners.trees.engine.predict import Answering, summed_answers
from arffkit.learners.trees.engine.sorting import make_sorting
from arffkit.learners.trees.engine.tree import AT_MOST, Array, Tree
from arffkit.learners.trees.engine.workspace import make_workspace, with_growing_workspace
from arffkit.learners.trees.j48.candidates import J48Settings
from arffkit.learners.trees.j48.error_estimate import make_confidence
from arffkit.learners.trees.j48.growing import grow
from arffkit.learners.trees.j48.pruning import Pruning, collapse, compact, prune
from arffkit.learners.trees.j48.reweighing import reweigh

if TYPE_CHECKING:
    from arffkit.learners.trees.j48.learner import J48


def fit_j48(learner: J48, data: Dataset, columns: Columns) -> J48Model:
    """The columns rank all the rows: those with no class are not learnt from, but can supply a threshold."""
    rows = np.flatnonzero(data.classes >= 0)
    many_valued = 0.3 * len(data) - columns.inputs["labels"] < EPSILON
    settings = J48Settings(
        float(learner.min_leaf),
        learner.binary_splits,
        learner.mdl_correction,
        learner.actual_thresholds,
        averaged=~many_valued | many_valued.all(),
    )
    tree = with_growing_workspace(columns, partial(_build, learner, columns, settings, rows, data.weights[rows]))
    tree = tree.renumbered(np.array(data.inputs))
    if learner.actual_thresholds and not data.is_sparse:
        _sign_zeros(tree, data)
    return J48Model(learner, tree, data.header())


def _build(learner: J48, columns: Columns, settings: J48Settings, rows: Array, weights: Array, scale: int) -> Tree:
    space = make_workspace(columns, scale)
    sorting, count = make_sorting(len(rows)), len(space.tree.nodes)
    errors, raised, runs = np.empty(count), np.zeros(count, bool), np.empty((count, 2), np.int64)
    passes = []  # over the grown tree, each with the number of inputs that it reads at a node
    if not learner.unpruned:
        pruning = Pruning(make_confidence(learner.confidence), learner.subtree_raising, errors, raised, runs)
        passes.append((2, partial(prune, pruning, space)))
    if not columns.complete or (weights % 1).any():
        passes.append((len(columns.inputs), partial(reweigh, raised, space, sorting)))
    grow(columns, rows, weights, settings, space, sorting)
    if learner.collapse:
        collapse(space.tree.first(space.used[0]), errors)
    for reads, run_batch in passes:
        work_through(columns, rows, weights, space, reads, run_batch)
    kept = Tree(*map(np.empty_like, space.tree.first(space.used[0])))
    return kept.first(compact(space.tree, kept))


def _sign_zeros(tree: Tree, data: Dataset) -> None:
    """A threshold of zero prints with the sign of its column's first zero."""
    nodes = tree.nodes
    zeros = (nodes["kind"] == AT_MOST) & (nodes["threshold"] == 0)
    for attribute in set(nodes["attribute"][zeros].tolist()):
        column = data.column(attribute)
        nodes["threshold"][zeros & (nodes["attribute"] == attribute)] = column[(column == 0).argmax()]


class J48Model(Model):
    def __init__(self, learner: J48, tree: Tree, header: Dataset) -> None:
        self.learner, self.tree, self.header = learner, tree, header
        if negligible(tree.nodes["weight"][0]):
            tree.class_weights[0] = tree.nodes["weight"][0] = 0

    def _answers(self, data: Dataset, laplace: bool) -> NDArray[np.float64]:
        return summed_answers([self.tree], Answering(float(laplace), shares_first=True), data)

    def distributions(self, data: Dataset) -> NDArray[np.float64]:
        return self._answers(data, self.learner.laplace)

    def classify(self, data: Dataset) -> NDArray[np.intp]:
        """The record winner of the unsmoothed distribution."""
        answers = self._answers(data, laplace=False)
        leaders, bars = np.zeros(len(data), np.intp), answers[:, 0]
        for label in range(1, answers.shape[1]):
            leads = answers[:, label] - bars > EPSILON
            leaders[leads], bars[leads] = label, answers[leads, label]
        return leaders

    def _leaf(self, weights: list[float] | None, parent: list[float]) -> tuple[int, str]:
        majority = record_winner(weights or parent, 0.0)
        weight = total(weights) if weights else 0.0
        errors = weight - weights[majority] if weights else 0.0
        counts = hundredths_text(weight) + (f"/{hundredths_text(errors)}" if errors > EPSILON else "")
        return majority, f"{self.header.class_attribute.labels[majority]} ({counts})"

    def branches(self) -> Iterator[Branch]:
        write_number = java_text if self.learner.binary_splits else partial(decimal_text, decimals=6)
        return outline(self.tree, self.header.attributes, self._leaf, write_number)

    def size(self) -> ModelSize:
        return ModelSize(count_nodes(self.tree, self.header.attributes)[0], "leaves")

    def text(self) -> str:
        leaves, size = count_nodes(self.tree, self.header.attributes)
        return (
            f"J48 {'unpruned' if self.learner.unpruned else 'pruned'} tree\n{'-' * 18}\n"
            f"{outline_text(self.branches(), ': ')}\n\nNumber of Leaves  : \t{leaves}\n\nSize of the tree : \t{size}\n"
        )
