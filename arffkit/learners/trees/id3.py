"""Id3, the textbook tree: information gain, nominal inputs, and no pruning."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from arffkit.arithmetic.logarithm import LN2, exact_log
from arffkit.arithmetic.tolerance import negligible
from arffkit.dataset.dataset import Dataset
from arffkit.learners.base import Learner, labelled_rows
from arffkit.learners.cache import FitCache
from arffkit.learners.model import Branch, Model
from arffkit.learners.trees.engine.arrays import fill
from arffkit.learners.trees.engine.fitted_trees import FittedTrees
from arffkit.learners.trees.engine.outline import outline, outline_text
from arffkit.learners.trees.engine.packing import PackedTree
from arffkit.learners.trees.engine.predict import LeafRule, summed_probabilities
from arffkit.learners.trees.engine.tree import LEAF, MULTIWAY
from arffkit.learners.trees.tree_model import TreeModel
from arffkit.runtime.compiler import jitable, kernel, workload
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Floats, Indices
from arffkit.schemes.capabilities import Capabilities, refuse_missing_inputs

#: For the estimate of a tree's work.
_USUAL_DEPTH = 5


@dataclass(frozen=True)
class Id3(Learner):
    """The textbook tree on nominal inputs: information gain, a branch for each label, and no pruning."""

    weka_class = "weka.classifiers.trees.Id3"
    capabilities = Capabilities(inputs=("nominal",), uses_weights=False, takes_weights=False, takes_missing=False)

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        labelled_rows(data)
        header = data.header()
        with workload(_USUAL_DEPTH):
            levels = list(tracked(_levels(data.labelled()), "Growing", len(data.inputs) + 1))
        tree = PackedTree._make(map(np.concatenate, zip(*levels, strict=True)))
        return Id3Model(self, header, FittedTrees.joined(header, [tree]))


class _Table(NamedTuple):
    """The training rows, and room to count them."""

    labels: Any  # [row, input]
    classes: Indices
    #: [input], and the end: where its labels start in `counts`.
    offsets: Indices
    #: [label of any input, class]
    counts: Indices
    #: The logarithm to base 2 of each number of rows.
    logs: Floats


def _table(data: Dataset) -> _Table:
    sizes = [len(data.attributes[index].labels) for index in data.inputs]
    labels = data.dense().astype(np.uint8 if max(sizes, default=0) <= 256 else np.int32)  # small rows stay in the cache
    logs = np.zeros(len(data) + 1)
    _fill_logs(logs)
    counts = np.zeros((sum(sizes), len(data.class_attribute.labels)), np.intp)
    return _Table(
        np.ascontiguousarray(np.delete(labels, data.class_column, axis=1)),
        data.classes,
        np.cumsum([0, *sizes]),
        counts,
        logs,
    )


def _levels(data: Dataset) -> Iterator[PackedTree]:
    """The nodes of each level in turn. `rows` holds those of the level, node after node."""
    table, inputs = _table(data), np.array([*data.inputs, 0], np.int32)
    rows, sizes, branches = np.arange(len(data)), np.array([len(data)]), np.zeros(1, np.int32)
    while sizes.size:
        tests, totals = np.empty(len(sizes), np.intp), np.zeros((len(sizes), table.counts.shape[1]), np.intp)
        _choose_tests(table, rows, sizes, totals, tests)
        rows, child_sizes, parents, child_branches = _children(table, rows, sizes, tests)
        yield PackedTree(
            kinds=np.where(tests < 0, LEAF, MULTIWAY).astype(np.int8),
            attributes=inputs[tests],
            thresholds=np.zeros(len(sizes)),
            child_counts=np.bincount(parents, minlength=len(sizes)).astype(np.int32),
            branches=branches,
            shares=np.zeros(len(sizes)),
            weights=sizes.astype(float),
            class_counts=np.count_nonzero(totals, axis=1).astype(np.int32),
            classes=totals.nonzero()[1].astype(np.int32),
            class_weights=totals[totals > 0].astype(float),
        )
        sizes, branches = child_sizes, child_branches.astype(np.int32)


def _children(table: _Table, rows: Indices, sizes: Indices, tests: Indices) -> tuple[Indices, ...]:
    """The rows of the next level, and for each of its nodes the size, the parent and the branch."""
    nodes, goes_on = np.repeat(np.arange(len(sizes)), sizes), np.repeat(tests >= 0, sizes)
    rows, nodes = rows[goes_on], nodes[goes_on]
    width = np.diff(table.offsets).max(initial=1)
    keys = nodes * width + table.labels[rows, tests[nodes]]
    order = np.argsort(keys, kind="stable")
    children, child_sizes = np.unique(keys[order], return_counts=True)
    return rows[order], child_sizes, *np.divmod(children, width)


@kernel(steps=lambda logs: len(logs))
def _fill_logs(logs: Floats) -> None:
    for number in range(1, len(logs)):
        logs[number] = exact_log(float(number)) / LN2


@kernel(steps=lambda table, rows, sizes: len(rows) * len(table.offsets) + len(sizes) * table.counts.size)
def _choose_tests(table: _Table, rows: Indices, sizes: Indices, totals: Indices, tests: Indices) -> None:
    """Give each node its rows of each class in `totals`, and in `tests` its input, or -1 for a leaf."""
    start = 0
    for node in range(len(sizes)):
        own = rows[start : start + sizes[node]]
        start += sizes[node]
        for row in own:
            totals[node, table.classes[row]] += 1
        is_pure = totals[node, table.classes[own[0]]] == len(own)
        tests[node] = -1 if is_pure else _best_input(table, own, _entropy(totals[node], len(own), table.logs))


@jitable
def _best_input(table: _Table, rows: Indices, entropy: float) -> int:
    """Gains often tie, and rounding then decides, so the order of the arithmetic is Weka's."""
    labels, classes, offsets, counts, logs = table
    for row in rows:
        for place in range(len(offsets) - 1):
            counts[offsets[place] + int(labels[row, place]), classes[row]] += 1
    best, best_gain = -1, 0.0
    for place in range(len(offsets) - 1):
        gain = entropy
        for label in range(offsets[place], offsets[place + 1]):
            size = 0
            for count in counts[label]:
                size += count
            if size:
                gain -= size / len(rows) * _entropy(counts[label], size, logs)
                fill(counts[label], 0)
        if gain > best_gain:
            best, best_gain = place, gain
    return -1 if negligible(best_gain) else best


@jitable
def _entropy(counts: Indices, size: int, logs: Floats) -> float:
    total = 0.0
    for count in counts:
        total -= count * logs[count]
    return total / size + logs[size]


@dataclass(frozen=True, eq=False, repr=False)
class Id3Model(TreeModel):
    def _probabilities(self, data: Dataset) -> Floats:
        refuse_missing_inputs(data, self.options.name)
        return summed_probabilities(self.trees, LeafRule(uses_parent=False), data)

    def _leaf(self, weights: list[float] | None, parent: list[float]) -> tuple[int, str]:
        majority = int(np.argmax(weights or parent))
        return majority, self.labels[majority] if weights else "null"

    def branches(self) -> Iterator[Branch]:
        return outline(self.trees, self._leaf, str)

    def text(self) -> str:
        return "Id3\n\n" + outline_text(self.branches(), ": ", bar="|  ")
