"""Finding a stump's test. Rounding decides its frequent ties, so every sum runs in Weka's order."""

from typing import Any, NamedTuple

import numpy as np

from arffkit.arithmetic.quicksort import make_keys, quicksort_scratch, rank_of, slot_of, sort_keys
from arffkit.dataset.dataset import Dataset
from arffkit.learners.trees.engine.arrays import copy, fill, total
from arffkit.learners.trees.engine.columns import MISSING, NUMERIC, Columns
from arffkit.learners.trees.engine.cuts import NEAR, conditional_entropy, known_count, midpoint, next_near, score_cuts
from arffkit.learners.trees.engine.keys import condense, index_slots, read_keys, value_of
from arffkit.learners.trees.engine.passes import move_left
from arffkit.learners.trees.engine.ranking import rank_columns
from arffkit.learners.trees.engine.tree import Array
from arffkit.learners.trees.engine.two_valued import has_bits, tabulate_two
from arffkit.learners.trees.engine.workspace import CutScan, NodeRows, make_cut_scan, make_node_rows
from arffkit.runtime.compiler import jitable, kernel, workload
from arffkit.runtime.threads import map_threads, thread_count

_THREADED_CELLS = 100_000
#: Larger sparse data stays sparse. Its sums then run in another order than Weka's, which can settle a tie otherwise.
_MOST_EXPANDED = 20_000_000

# The lines of a stump's table of class weights.
_FIRST, _SECOND, _NO_VALUE = range(3)


class _Scratch(NamedTuple):
    tables: Array  # the running table, that of the attribute's best test, and that of the best attribute
    by_label: Array
    keys: Array


class StumpSearch:
    """Finds the best stump on one dataset, for any weights, so that boosting sorts only once.

    Weka sorts the rows by each numeric attribute in turn, starting from the order that the last sort left. `orders`
    holds each of those orders, and `orders[0]` is the order of the dataset.
    """

    def __init__(self, data: Dataset) -> None:
        unused: dict[str, Any] = {"close_values": np.empty(0, np.uint8), "xlogx": np.empty(0)}
        self.columns = columns = rank_columns(data, _MOST_EXPANDED)._replace(**unused)
        numeric = (columns.inputs["labels"] == NUMERIC) & (columns.sparse is None)
        self.order_before = np.cumsum(numeric) - numeric  # [input]: the index of the order before its own sort
        self.orders = np.empty((numeric.sum() + 1, len(data)), np.uint32)
        self.orders[0], scratch = np.arange(len(data)), quicksort_scratch(len(data))
        with workload(len(self.orders)):
            for number, attribute in enumerate(np.flatnonzero(numeric)):
                keys = make_keys(columns.ranks[attribute].take(self.orders[number]), self.orders[number])
                sort_keys(keys, scratch)
                self.orders[number + 1] = slot_of(keys)
        parts = min(thread_count(), len(numeric)) if columns.ranks.size > _THREADED_CELLS else 1
        self._parts = [(part, *self._make_scratch()) for part in np.array_split(np.arange(len(numeric)), parts)]

    def _make_scratch(self) -> tuple[NodeRows, _Scratch, CutScan]:
        rows, classes = len(self.columns.classes), self.columns.class_count
        by_label = np.empty((self.columns.inputs["labels"].max(initial=0), classes))
        scratch = _Scratch(np.empty((3, 3, classes)), by_label, np.empty(rows + classes, np.int64))
        return make_node_rows(self.columns), scratch, make_cut_scan(rows, classes)

    def best(self, weights: Array) -> tuple[int, float, Array]:
        """The input to test, its threshold or label, and the class weights of the three groups."""

        def best_of(part: tuple[Array, NodeRows, _Scratch, CutScan]) -> tuple[float, int, float, Array]:
            attributes, node, scratch, scan = part
            node.totals[:] = np.bincount(self.columns.classes, weights, len(node.totals))
            best = _search(self.columns, weights, self.orders, self.order_before, attributes, node, scratch, scan)
            return *best, scratch.tables[2].copy()

        return min(map_threads(best_of, self._parts, "Testing"), key=lambda result: result[:2])[1:]


def _search_steps(columns: Columns, attributes: Array) -> int:
    numeric = np.count_nonzero(columns.inputs["labels"][attributes] == NUMERIC)
    return len(columns.classes) * (len(attributes) + int(numeric)) // 2


@kernel(steps=_search_steps)
def _search(
    columns: Columns,
    weights: Array,
    orders: Array,
    order_before: Array,
    attributes: Array,
    node: NodeRows,
    scratch: _Scratch,
    scan: CutScan,
) -> tuple[float, int, float]:
    """The least entropy among these attributes, with its attribute and value."""
    running, leading, kept = scratch.tables[0], scratch.tables[1], scratch.tables[2]
    best, winner, winning_value = np.inf, -1, 0.0
    order = order_before[attributes[0]]
    _arrange(orders[order], columns.classes, weights, node)
    for attribute in attributes:
        if has_bits(columns, attribute):  # only an input near the best needs its sums in Weka's order
            tabulate_two(columns, attribute, node, scratch.keys, scan.pair)
            if _entropy(scan.pair) > best + NEAR:
                continue
        if order != order_before[attribute]:
            order = order_before[attribute]
            _arrange(orders[order], columns.classes, weights, node)
        label_count, keys = columns.inputs[attribute]["labels"], scratch.keys[: len(node.rows)]
        if len(columns.ranks):
            read_keys(columns.ranks, columns.sparse, attribute, node, keys)
        else:
            keys = scratch.keys[: condense(columns.sparse, attribute, node, 0.0, scratch.keys)]
        labels = scratch.by_label[: max(label_count, 0)]
        _add_up(keys, node.classes, node.weights, labels, running)
        if label_count == NUMERIC:
            if len(columns.ranks):
                order += 1
                _arrange(orders[order], columns.classes, weights, node)
                read_keys(columns.ranks, columns.sparse, attribute, node, keys)
            entropy, place = _best_cut(keys, node.classes, node.weights, scratch.tables, scan)
            value = 0.0
            if place >= 0:
                low = value_of(columns, attribute, node.rows, keys[place])
                value = midpoint(low, value_of(columns, attribute, node.rows, keys[place + 1]))
        else:
            entropy, value = _best_label(labels, scratch.tables, scan.known)
        if entropy < best or winner < 0:
            best, winner, winning_value = entropy, attribute, value
            _copy_table(leading, kept)
            if total(kept[_NO_VALUE]) == 0:
                copy(scan.known, kept[_NO_VALUE])
    return best, winner, winning_value


@jitable
def _arrange(order: Array, classes: Array, weights: Array, node: NodeRows) -> None:
    """Put the rows into the node in this order, so that the sums over them read memory from front to back."""
    for slot in range(len(order)):
        row = order[slot]
        node.rows[slot], node.classes[slot], node.weights[slot] = row, classes[row], weights[row]
    index_slots(node)


@jitable
def _copy_table(source: Array, target: Array) -> None:
    for line in range(len(source)):
        copy(source[line], target[line])


@jitable
def _add_up(keys: Array, classes: Array, weights: Array, by_label: Array, table: Array) -> None:
    """Start the table with every known row in the second group. A nominal attribute is summed label by label."""
    for line in range(len(table)):
        fill(table[line], 0.0)
    for label in range(len(by_label)):
        fill(by_label[label], 0.0)
    for key in keys:
        rank, slot = rank_of(key), slot_of(key)
        if len(by_label) and rank != MISSING:
            by_label[rank, classes[slot]] += weights[slot]
        else:
            table[_NO_VALUE if rank == MISSING else _SECOND, classes[slot]] += weights[slot]
    for label in range(len(by_label)):
        for place in range(table.shape[1]):
            table[_SECOND, place] += by_label[label, place]


@jitable
def _entropy(table: Array) -> float:
    return conditional_entropy(table, len(table), table.shape[1], table[0][:0])


@jitable
def _best_label(by_label: Array, tables: Array, known: Array) -> tuple[float, float]:
    running, leading = tables[0], tables[1]
    copy(running[_SECOND], known)
    _copy_table(running, leading)
    best, winner = np.inf, 0
    for label in range(len(by_label)):
        for place in range(len(known)):
            running[_FIRST, place] = by_label[label, place]
            running[_SECOND, place] = known[place] - by_label[label, place]
        entropy = _entropy(running)
        if entropy < best:
            best, winner = entropy, label
            _copy_table(running, leading)
    return best, float(winner)


@jitable
def _best_cut(keys: Array, classes: Array, weights: Array, tables: Array, scan: CutScan) -> tuple[float, int]:
    """The least entropy, and the place before its cut or -1. Only cuts near the best get Weka's own arithmetic."""
    running, leading = tables[0], tables[1]
    copy(running[_SECOND], scan.known)
    _copy_table(running, leading)
    keys = keys[: known_count(keys)]
    weight = total(scan.known) + total(running[_NO_VALUE])
    top = score_cuts(keys, weights, classes, scan.known, weights[:0], scan)
    scores, least = scan.scores[: max(len(keys) - 1, 0)], max(top - NEAR * weight, -1e300)
    best, winner, moved = np.inf, -1, 0
    place = next_near(scores, -1, least)
    while place >= 0:
        move_left(keys[moved : place + 1], weights, classes, running)
        moved = place + 1
        entropy = _entropy(running)
        if entropy < best:
            best, winner = entropy, place
            _copy_table(running, leading)
        place = next_near(scores, place, least)
    return best, winner
