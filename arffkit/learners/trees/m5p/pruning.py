"""Fitting a linear model at every node of a grown tree, pruning it from the bottom up, and smoothing its leaves."""

import math
from typing import NamedTuple

import numpy as np

from arffkit.learners.functions.linear.least_squares import Problem, Settings, advance, make_problem, summarise
from arffkit.learners.trees.engine.tree import Array
from arffkit.learners.trees.m5p.growing import GrownTree
from arffkit.learners.trees.regression.tree import NO_TEST
from arffkit.runtime.compiler import jitable, kernel, workload
from arffkit.runtime.progress import tracked

#: A model whose error is less than this share of the whole data's deviation needs no subtree.
_NEGLIGIBLE_ERROR = 0.00001
#: In smoothing, a parent's model weighs as much as so many rows.
_SMOOTHING_ROWS = 15


class NodeModels(NamedTuple):
    """Each array but the last has an item for each node of the grown tree."""

    coefficients: Array  # [node, column], with the intercept last
    errors: Array  # the root mean squared residual of its own model
    is_leaf: Array  # after pruning
    tested: Array  # [node, column]: whether it is tested at or below the node, before pruning
    parameters: Array  # of the node's pruned subtree
    residuals: Array  # [row]: under the pruned subtree of the latest node that held it


class _Rules(NamedTuple):
    linear: bool
    prunes: bool
    negligible_error: float
    regression: Settings


def fit_and_prune(table: Array, tree: GrownTree, linear: bool, prunes: bool) -> NodeModels:
    """Unless `linear`, every model is a mean."""
    count, (width, rows) = len(tree.nodes), table.shape
    models = NodeModels(
        np.empty((count, width)),
        np.empty(count),
        np.empty(count, bool),
        np.zeros((count, width), bool),
        np.empty(count, np.int64),
        np.empty(rows),
    )
    problem = make_problem(np.empty(table.shape), np.ones(rows))
    rules = _Rules(linear, prunes, tree.deviation * _NEGLIGIBLE_ERROR, Settings())
    with workload(len(tree.levels)):
        for level, order in tracked(reversed(tree.levels), "Pruning", len(tree.levels)):
            _fit_level(table, tree.nodes, level.start, level.stop, order, rules, problem, models)
    return models


@kernel(steps=lambda table: 4 * table.size)
def _fit_level(
    table: Array, nodes: Array, first: int, end: int, order: Array, rules: _Rules, problem: Problem, models: NodeModels
) -> None:
    for index in range(first, end):
        node = nodes[index]
        rows, child, is_leaf = order[node["start"] : node["end"]], node["first_child"], node["column"] == NO_TEST
        if rules.linear and not is_leaf:
            for column in range(len(table)):
                below = models.tested[child, column] or models.tested[child + 1, column]
                models.tested[index, column] = below or column == node["column"]
        _load(table, rows, models.tested[index], problem)
        summarise(problem, len(rows))
        while advance(problem, len(rows), rules.regression):
            pass
        error = math.sqrt(problem.search[0]["error"] / len(rows))
        own = _keep_model(problem.coefficients, models.coefficients[index])
        subtree = own if is_leaf else models.parameters[child] + models.parameters[child + 1] + 1
        if rules.prunes and not is_leaf:
            estimate = error * _penalty(len(rows), own)
            bar = _root_mean_square(models.residuals, rows) * _penalty(len(rows), subtree)
            is_leaf = estimate <= bar or estimate < rules.negligible_error
        models.errors[index], models.is_leaf[index] = error, is_leaf
        models.parameters[index] = own if is_leaf else subtree
        for place in range(len(rows) if is_leaf else 0):
            models.residuals[rows[place]] = problem.residuals[place]


@jitable
def _load(table: Array, rows: Array, tested: Array, problem: Problem) -> None:
    """Make the problem that of these rows and the tested columns."""
    for column in range(len(table)):
        problem.chosen[column] = tested[column]
        if tested[column] or column == len(table) - 1:
            values, loaded = table[column], problem.table[column]
            for place in range(len(rows)):
                loaded[place] = values[rows[place]]


@jitable
def _keep_model(coefficients: Array, kept: Array) -> int:
    """Copy a model, and return its number of parameters."""
    parameters = 1
    for column in range(len(coefficients)):
        kept[column] = coefficients[column]
        parameters += column < len(coefficients) - 1 and coefficients[column] != 0
    return parameters


@jitable
def _root_mean_square(residuals: Array, rows: Array) -> float:
    squares = 0.0
    for row in rows:
        squares += residuals[row] * residuals[row]
    return math.sqrt(squares / len(rows))


@jitable
def _penalty(rows: int, parameters: int) -> float:
    """The factor by which the error on the training rows is taken to fall short of that on new ones."""
    return (rows + 2 * parameters) / (rows - parameters) if rows > parameters else 10.0


def kept_nodes(tree: GrownTree, is_leaf: Array) -> Array:
    """The nodes that have no leaf above them, in their order."""
    levels = [np.zeros(1, np.int64)]
    while len(tests := levels[-1][~is_leaf[levels[-1]]]):
        levels.append((tree.nodes["first_child"][tests, None] + [0, 1]).ravel())
    return np.concatenate(levels)


def smoothed(tree: GrownTree, coefficients: Array, leaves: Array) -> Array:
    """The leaves' models, each blended with those of the nodes above it in turn."""
    parents = np.append(0, np.repeat(np.flatnonzero(tree.nodes["column"] != NO_TEST), 2))
    sizes, blends, reached = tree.nodes["end"] - tree.nodes["start"], coefficients[leaves], leaves.copy()
    while len(climbing := np.flatnonzero(reached)):
        rows, above = sizes[reached[climbing], None], parents[reached[climbing]]
        both = rows + _SMOOTHING_ROWS
        blends[climbing] = blends[climbing] * rows / both + _SMOOTHING_ROWS * coefficients[above] / both
        reached[climbing] = above
    return blends
