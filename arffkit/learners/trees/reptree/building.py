"""Building a REPTree: growing it, pruning it, and adding the held-out rows to its nodes, which is backfitting."""

from functools import partial
from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.sums import row_sums, running_sum
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.folds import Fold
from arffkit.learners.trees.engine.columns import Columns
from arffkit.learners.trees.engine.fitted_trees import FittedTrees
from arffkit.learners.trees.engine.packing import pack
from arffkit.learners.trees.engine.tree import Array, Tree
from arffkit.learners.trees.engine.workspace import make_workspace, with_growing_workspace
from arffkit.learners.trees.regression.tables import SUM, WEIGHT, scatter
from arffkit.learners.trees.regression.tree import NO_TEST, RegressionTree
from arffkit.learners.trees.reptree.growing import Limits, NumericClass, grow
from arffkit.learners.trees.reptree.pruning import HeldOut, prune


class ClassTree(NamedTuple):
    trees: FittedTrees
    counts: Array  # [node]: the weight and the errors of its growing rows, and then of its held-out rows


class NumericTree(NamedTuple):
    tree: RegressionTree
    held_out: Array  # [node]: the weight of its held-out rows, and their mean squared error


def build_class_tree(data: Dataset, columns: Columns, rows: Fold, limits: Limits, smoothing: float) -> ClassTree:
    """`smoothing` is added to the weight of each class at each node."""

    def attempt(scale: int) -> tuple[Tree, HeldOut]:
        space = make_workspace(columns, scale)
        grow(columns, rows.train, data.weights[rows.train], limits, None, space)
        tree = space.tree.first(space.used[0])
        answers = np.where(tree.nodes["weight"] > 0, likeliest(tree.class_weights + smoothing), np.nan)
        return tree, prune(columns, rows.test, data.weights[rows.test], None, answers, space)

    (nodes, grown), (held_out, _) = with_growing_workspace(columns, attempt)
    order, nodes = _reachable(nodes, row_sums(grown + held_out) > 0)
    grown, held_out = grown[order], held_out[order]
    smoothed, counts = grown + held_out + smoothing, []
    nodes["weight"], answers = row_sums(smoothed), (np.arange(len(order)), likeliest(smoothed))
    for class_weights in (grown, held_out):
        counts += [row_sums(class_weights), row_sums(class_weights) - class_weights[answers]]
    packed = pack(Tree(nodes, smoothed), np.array(data.inputs, np.intp))
    return ClassTree(FittedTrees.joined(data.header(), [packed]), np.column_stack(counts))


def likeliest(class_weights: Array) -> Array:
    """Each line's first most probable class. Weights that differ in their last bit can give equal probabilities."""
    return _ratio(class_weights, row_sums(class_weights)[:, None]).argmax(axis=1)


def _root_sums(targets: Array, weights: Array) -> tuple[float, float, float]:
    return running_sum(weights), running_sum(targets * weights), running_sum(targets * targets * weights)


def build_numeric_tree(data: Dataset, columns: Columns, rows: Fold, limits: Limits, min_variance: float) -> NumericTree:
    columns, targets = columns._replace(class_count=3), np.array(data.column(data.class_column), float)
    attempt = partial(_numeric_attempt, columns, rows, targets, data.weights, limits, min_variance)
    nodes, grown, (sums, errors) = with_growing_workspace(columns, attempt)
    order, nodes = _reachable(nodes, np.ones(len(nodes), bool))
    means, weights, held_out = grown.means[order], nodes["weight"].copy(), sums[order, WEIGHT]
    if len(rows.test):
        means = _ratio(np.nan_to_num(means) * weights + sums[order, SUM], weights + held_out, np.nan)
    attributes = np.where(nodes["child_count"], np.take(data.inputs, nodes["attribute"]), NO_TEST).astype(np.int32)
    links = (attributes, nodes["threshold"].copy(), nodes["first_child"].copy(), nodes["share"].copy())
    tree = RegressionTree(data.header(), *links, means, weights, grown.variances[order])
    return NumericTree(tree, np.column_stack([held_out, _ratio(errors[order], held_out)]))


def _numeric_attempt(
    columns: Columns, rows: Fold, targets: Array, weights: Array, limits: Limits, min_variance: float, scale: int
) -> tuple[Array, NumericClass, HeldOut]:
    space, (weight, total, squares) = (
        make_workspace(columns, scale),
        _root_sums(targets[rows.train], weights[rows.train]),
    )
    means, variances = np.empty((2, len(space.tree.nodes)))
    means[0], variance = (total / weight, scatter(weight, total, squares) / weight) if weight else (np.nan, 0.0)
    grown = NumericClass(targets, min_variance * variance, means, variances, np.empty((2, 3)))
    grow(columns, rows.train, weights[rows.train], limits, grown, space)
    held_out = prune(columns, rows.test, weights[rows.test], targets, means[: space.used[0]], space)
    return space.tree.nodes[: space.used[0]], grown, held_out


def _ratio(numbers: Array, divisors: Array, otherwise: float = 0.0) -> Array:
    return np.divide(numbers, divisors, out=np.full(numbers.shape, otherwise), where=divisors > 0)


def _reachable(nodes: Array, wanted: Array) -> tuple[Array, Array]:
    """The indices of the wanted nodes that pruning has left, level by level, and those nodes as a tree of their own."""
    firsts, counts, is_wanted = nodes["first_child"], nodes["child_count"], wanted.tolist()
    order, child_counts = [0], []
    for index in order:
        children = [child for child in range(firsts[index], firsts[index] + counts[index]) if is_wanted[child]]
        order += children
        child_counts.append(len(children))
    kept = nodes[order]
    kept["child_count"], kept["first_child"] = child_counts, 1 + np.cumsum(child_counts) - child_counts
    return np.array(order), kept
