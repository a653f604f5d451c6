"""Pruning REPTree by its errors on the held-out rows."""

from functools import partial
from typing import NamedTuple

import numpy as np

from arffkit.learners.trees.engine.arrays import total
from arffkit.learners.trees.engine.columns import Columns, row_visits
from arffkit.learners.trees.engine.held_out import follow_test
from arffkit.learners.trees.engine.nodes import push_children, settle_cuts
from arffkit.learners.trees.engine.parts import Batch, batch_continues, work_through
from arffkit.learners.trees.engine.splitting import load_node, partition_rows
from arffkit.learners.trees.engine.tree import BELOW, Array
from arffkit.learners.trees.engine.workspace import NodeRows, Workspace
from arffkit.learners.trees.regression.tables import SUM, WEIGHT
from arffkit.runtime.compiler import jitable, kernel


class HeldOut(NamedTuple):
    """What the held-out rows that reach each node add up to."""

    sums: Array  # [node]: the weight of each class, or for a numeric one the sums of w and of y w
    errors: Array  # [node]: the weight that it gets wrong, or its squared error


def prune(
    columns: Columns, rows: Array, weights: Array, targets: Array | None, answers: Array, space: Workspace
) -> HeldOut:
    """Prune `space.tree`. A node's answer is its class or mean, or NaN to use its parent's.

    `targets` has each row's class if that is numeric.
    """
    nodes = space.tree.nodes[: space.used[0]]
    answers = np.where(np.isnan(answers), answers[parents_of(nodes)], answers)
    held_out = HeldOut(np.zeros((len(nodes), columns.class_count)), np.zeros(len(nodes)))
    if len(rows):
        settle_cuts(columns, nodes, BELOW)
        work_through(columns, rows, weights, space, 0, partial(_send_down, targets, answers, held_out, space))
        _cut_back(nodes, held_out.errors.copy())
    return held_out


def parents_of(nodes: Array) -> Array:
    """The root is its own parent. Every other node must be some node's child."""
    by_children = np.argsort(nodes["first_child"])
    return np.append(0, np.repeat(by_children, nodes["child_count"][by_children]))


@kernel(steps=lambda columns: row_visits(columns))
def _send_down(
    targets: Array | None, answers: Array, held_out: HeldOut, space: Workspace, columns: Columns, batch: Batch
) -> int:
    tree, _, tasks, lists, buffers, split, _ = space
    waiting = batch.waiting
    while batch_continues(tasks, waiting, batch):
        waiting -= 1
        index, start, end = tasks[waiting]["node"], tasks[waiting]["start"], tasks[waiting]["end"]
        node = load_node(columns.classes, lists.rows[start:end], lists.weights[start:end], buffers, split.marks)
        held_out.errors[index] = _add_up(node, targets, answers[index], held_out.sums[index])
        if tree.nodes[index]["child_count"]:
            lines = follow_test(columns, tree.nodes, tree.nodes[index], node, split)
            partition_rows(node, split, lines, 0.0, lists, start)
            waiting = push_children(tasks, waiting, tree.nodes, tree.nodes[index], split, lines, 0, 0)
    return waiting


@jitable
def _add_up(node: NodeRows, targets: Array | None, answer: float, sums: Array) -> float:
    """Add the node's rows to its sums, and return their error."""
    error = 0.0
    for slot in range(len(node.rows)):
        weight = node.weights[slot]
        if targets is None:
            label = node.present[node.classes[slot]]
            sums[label] += weight
            error += weight * (label != answer)
        else:
            target = targets[node.rows[slot]]
            sums[WEIGHT], sums[SUM] = sums[WEIGHT] + weight, sums[SUM] + target * weight
            error += (answer - target) * (answer - target) * weight
    return error


@kernel(steps=lambda nodes: 3 * len(nodes))
def _cut_back(nodes: Array, errors: Array) -> None:
    """Make a leaf of each node whose children, once they are pruned, make no less error than it does."""
    for index in range(len(nodes) - 1, -1, -1):  # children stand after their parents
        node = nodes[index]
        below = total(errors[node["first_child"] : node["first_child"] + node["child_count"]])
        if below >= errors[index]:
            node["child_count"] = 0
        elif node["child_count"]:
            errors[index] = below
