"""Rows that are held out from growing a tree, so that they can judge its pruning."""

from typing import Any

from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError, counted
from arffkit.learners.trees.engine.arrays import fill
from arffkit.learners.trees.engine.columns import Columns
from arffkit.learners.trees.engine.nodes import test_of
from arffkit.learners.trees.engine.splitting import route
from arffkit.learners.trees.engine.tree import MULTIWAY, Array
from arffkit.learners.trees.engine.workspace import NodeRows, Split
from arffkit.runtime.compiler import jitable


def check_folds(data: Dataset, folds: int, name: str) -> None:
    """Raise unless each fold can have a row. The learner of this name has the option `folds`."""
    rows = int(data.has_class.sum())
    if rows < folds:
        fewer = f", or fewer folds with {control('--set', {'folds': rows})}" if rows > 1 else ""
        raise DataError(
            f"{data.title}: {name} divides the training rows into {folds} folds for pruning, but has only "
            f"{counted(rows, 'classified row')}. Use more rows{fewer}."
        )


@jitable
def follow_test(columns: Columns, nodes: Array, record: Any, node: NodeRows, split: Split) -> int:
    """Route held-out rows through a grown node's test, with the growing rows' shares. Return the number of lines.

    Every branch has a line, even if no row takes it.
    """
    lines = route(columns, test_of(record), node, split)
    if record["kind"] == MULTIWAY:
        for slot in range(len(node.rows)):
            if split.branches[slot] >= 0:
                split.branches[slot] = split.labels[split.branches[slot]]
        lines = columns.inputs[record["attribute"]]["labels"]
        for line in range(lines):
            split.labels[line] = line
    fill(split.shares[:lines], 0.0)
    for child in range(record["first_child"], record["first_child"] + record["child_count"]):
        split.shares[nodes[child]["branch"]] = nodes[child]["share"]
    return lines
