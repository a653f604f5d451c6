"""The arrays in which a tree grows. Kernels cannot allocate, so Python makes them here."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np

from arffkit.learners.trees.engine.columns import Columns
from arffkit.learners.trees.engine.tree import NODE, Array, Tree

T = TypeVar("T")

_BLOCK_CUTS = 256
#: A row with missing values waits at several nodes at once, so the lists fill up long before the nodes do.
_COPIES_PER_ROW = 4

#: A node that is still to be processed, and where its rows start and end in the lists. Each kernel has its own use for
#: the stage, which is 0 at the root. Pruning keeps the rows of a node's ancestors, and may only write from `top` on.
TASK = np.dtype([("node", "i8"), ("start", "i8"), ("end", "i8"), ("stage", "i8"), ("top", "i8")])


class WorkspaceFull(Exception):
    """Rows with missing values went down more branches than the workspace holds."""


class RowLists(NamedTuple):
    """The weighted rows of the waiting nodes, one run each. A row with a missing value can stand in several."""

    rows: Array
    weights: Array


class NodeRows(NamedTuple):
    """The rows of the current node. A row's index in these arrays is called its slot.

    Classes are numbered among those present, so that a small node costs little however many are declared.
    """

    rows: Array
    weights: Array  # [slot]: this and `classes` have room past the last row for one more of each class
    classes: Array
    slots: Array  # [row]: for sparse columns only
    present: Array  # the declared index of each class present
    totals: Array  # the weight of each class present
    xlogx: Array  # the table of k ln k if all weights are whole and their sum is in it, else empty


class Split(NamedTuple):
    """How a test divides the current node."""

    keys: Array  # scratch space
    branches: Array  # [slot]: the row's line of the table, or -1 for a missing value
    labels: Array  # [line]: the branch that the line stands for
    table: Array  # [line, class present]: weights
    shares: Array  # [line]
    starts: Array  # [line]: where the branch's rows go in the lists
    ends: Array
    marks: Array  # [label or declared class]: all 0 between uses


class CutScan(NamedTuple):
    """Scratch space for scoring the cuts of one attribute."""

    scores: Array  # [place in sorted order]
    classes: Array  # [place in sorted order]: free for other uses once the cuts are scored
    known: Array  # [class present]: the weight of the rows that have a value
    left: Array  # [class present]: the weight on the left of the cut
    terms: Array  # [class present]: the class's part of the entropy
    pair: Array  # [side, class present]
    block: Array  # for fractional weights: the four weights that change at each of some cuts


class Workspace(NamedTuple):
    tree: Tree
    used: Array  # one item: the number of nodes made
    tasks: Array
    lists: RowLists
    node: NodeRows
    split: Split
    scan: CutScan

    def start_with(self, rows: Array, weights: Array) -> None:
        """Make the root, with these rows, the only task."""
        self.lists.rows[: len(rows)], self.lists.weights[: len(rows)] = rows, weights
        self.tasks[0] = (0, 0, len(rows), 0, len(rows))


def make_node_rows(columns: Columns) -> NodeRows:
    rows, classes = len(columns.classes), columns.class_count
    return NodeRows(
        np.empty(rows, np.uint32),
        np.empty(rows + classes),
        np.empty(rows + classes, np.uint32),
        np.zeros(0 if columns.sparse is None else rows, np.uint32),
        np.empty(classes, np.int64),
        np.empty(classes),
        columns.xlogx,
    )


def make_cut_scan(rows: int, classes: int) -> CutScan:
    known, left, terms = np.empty((3, classes))
    scores, labels = np.empty(rows + classes), np.empty(rows + classes, np.uint32)
    return CutScan(scores, labels, known, left, terms, np.empty((2, classes)), np.empty(4 * _BLOCK_CUTS))


def make_split(columns: Columns) -> Split:
    lines = int(columns.inputs["labels"].max(initial=2))
    return Split(
        keys=np.empty(len(columns.classes) + columns.class_count, np.int64),
        branches=np.empty(len(columns.classes), np.int32),
        labels=np.empty(lines, np.int64),
        table=np.empty((lines, columns.class_count)),
        shares=np.empty(lines),
        starts=np.empty(lines, np.int64),
        ends=np.empty(lines, np.int64),
        marks=np.zeros(max(lines, columns.class_count), np.int64),
    )


def make_workspace(columns: Columns, scale: int) -> Workspace:
    """A workspace that holds `scale` times the rows. Memory that is never touched costs nothing."""
    rows, classes = len(columns.classes), columns.class_count
    listed, nodes = scale * rows * (1 if columns.complete else _COPIES_PER_ROW), 2 * scale * rows + 1
    return Workspace(
        Tree(np.empty(nodes, NODE), np.empty((nodes, classes))),
        np.zeros(1, np.int64),
        np.empty(nodes, TASK),
        RowLists(np.empty(listed, np.uint32), np.empty(listed)),
        make_node_rows(columns),
        make_split(columns),
        make_cut_scan(rows, classes),
    )


def with_growing_workspace(columns: Columns, attempt: Callable[[int], T]) -> T:
    """Call `attempt` with ever larger scales of workspace until one is enough."""
    scale = 1 if columns.complete else 4
    while True:
        try:
            return attempt(scale)
        except WorkspaceFull:
            scale *= 4
