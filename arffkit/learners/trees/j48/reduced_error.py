"""Reduced-error pruning: a subtree stays only if it makes fewer errors than a leaf on rows that it did not grow on."""

from functools import partial

import numpy as np

from arffkit.arithmetic.tolerance import EPSILON, negligible, reaches, record_winner
from arffkit.learners.trees.engine.arrays import fill, total
from arffkit.learners.trees.engine.columns import Columns, row_visits
from arffkit.learners.trees.engine.held_out import follow_test
from arffkit.learners.trees.engine.nodes import push_children
from arffkit.learners.trees.engine.parts import Batch, batch_continues, work_through
from arffkit.learners.trees.engine.splitting import load_node, partition_rows
from arffkit.learners.trees.engine.tree import Array, Tree
from arffkit.learners.trees.engine.workspace import NodeRows, Split, Workspace
from arffkit.runtime.compiler import jitable, kernel


def prune_by_held_out(columns: Columns, rows: Array, weights: Array, space: Workspace) -> None:
    """Prune `space.tree` by its errors on these rows."""
    tree = space.tree.first(space.used[0])
    added = np.zeros(len(tree.nodes))
    work_through(columns, rows, weights, space, 1, partial(_judge_tests, added, space))
    _cut_back(tree.nodes, added)


@jitable
def added_errors(tree: Tree, index: int, node: NodeRows, split: Split, lines: int) -> float:
    """How many more of the routed rows the node gets wrong with a leaf on each branch than as a leaf itself."""
    record, own, answers = tree.nodes[index], record_winner(tree.class_weights[index], 0.0), split.starts[:lines]
    fill(answers, own)  # an empty leaf answers as its parent
    for child in range(record["first_child"], record["first_child"] + record["child_count"]):
        if not negligible(tree.nodes[child]["weight"]):
            answers[tree.nodes[child]["branch"]] = record_winner(tree.class_weights[child], 0.0)
    added = 0.0
    for slot in range(len(node.rows)):
        label, branch = node.present[node.classes[slot]], split.branches[slot]
        right = 1.0 if branch >= 0 and answers[branch] == label else 0.0
        for line in range(lines if branch < 0 else 0):
            right += split.shares[line] * (answers[line] == label)
        added += node.weights[slot] * ((label == own) - right)
    return added


@kernel(steps=lambda columns: 2 * row_visits(columns))
def _judge_tests(added: Array, space: Workspace, columns: Columns, batch: Batch) -> int:
    """Send the rows down the tree, and note the errors that each test adds."""
    tree, _, tasks, lists, buffers, split, _ = space
    waiting = batch.waiting
    while batch_continues(tasks, waiting, batch):
        waiting -= 1
        index, start, end = tasks[waiting]["node"], tasks[waiting]["start"], tasks[waiting]["end"]
        if index < 0 or not tree.nodes[index]["child_count"]:
            continue
        node = load_node(columns.classes, lists.rows[start:end], lists.weights[start:end], buffers, split.marks)
        lines = follow_test(columns, tree.nodes, tree.nodes[index], node, split)
        added[index] = added_errors(tree, index, node, split, lines)
        partition_rows(node, split, lines, EPSILON, lists, start)
        waiting = push_children(tasks, waiting, tree.nodes, tree.nodes[index], split, lines, 0, 0)
    return waiting


@kernel(steps=lambda nodes: 3 * len(nodes))
def _cut_back(nodes: Array, added: Array) -> None:
    """Make a leaf of each node whose remaining tests together save no errors."""
    for index in range(len(nodes) - 1, -1, -1):  # children stand after their parents
        node = nodes[index]
        added[index] += total(added[node["first_child"] : node["first_child"] + node["child_count"]])
        if reaches(added[index], 0.0):
            node["child_count"], added[index] = 0, 0.0
