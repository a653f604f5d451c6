"""Finding a stump's test. Rounding settles its frequent ties, so every sum runs in Weka's order."""

from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.quicksort import make_key, rank_of, slot_of, sort_keys, sorting_room
from arffkit.dataset.dataset import Dataset
from arffkit.learners.trees.arrays import copy, fill, total
from arffkit.learners.trees.columns import MISSING, NUMERIC, Columns, rank_columns
from arffkit.learners.trees.cuts import (
    NEAR,
    conditional_entropy,
    known_count,
    midpoint,
    move_left,
    next_near,
    score_cuts,
)
from arffkit.learners.trees.keys import condense
from arffkit.learners.trees.tree import Array
from arffkit.learners.trees.workspace import Node, Scan, make_scan
from arffkit.runtime.compiler import lean, lean_kernel
from arffkit.runtime.threads import map_threads, thread_count

_THREADED_CELLS = 100_000
#: Larger sparse data stays sparse. Its sums then run in another order than Weka's, which can settle a tie otherwise.
_MOST_EXPANDED = 20_000_000

# The lines of a stump's table of class weights.
_FIRST, _SECOND, _NO_VALUE = range(3)


class _Room(NamedTuple):
    tables: Array  # the running table, that of the attribute's best test, and that of the best attribute
    by_label: Array
    keys: Array  # these two are for sparse columns
    ranks: Array


class StumpSearch:
    """The row orders that Weka passes through, which no weights change. Boosting finds them once.

    Each numeric attribute sorts the order that the one before it left. `orders[0]` is the order given.
    """

    def __init__(self, data: Dataset) -> None:
        self.columns = columns = rank_columns(data, _MOST_EXPANDED)
        numeric = (columns.label_counts == NUMERIC) & (columns.stored is None)
        self.found = np.cumsum(numeric) - numeric  # the order that each attribute finds
        self.orders = np.empty((numeric.sum() + 1, len(data)), np.int64)
        self.orders[0], room = np.arange(len(data)), sorting_room(len(data))
        for number, attribute in enumerate(np.flatnonzero(numeric)):
            rows = slot_of(self.orders[number])
            self.orders[number + 1] = make_key(columns.ranks[attribute, rows], rows)
            sort_keys(self.orders[number + 1], room)

    def best(self, weights: Array) -> tuple[int, float, Array]:
        """The input to test, its threshold or label, and the class weights of the three groups."""
        inputs = len(self.columns.label_counts)
        parts = np.array_split(np.arange(inputs), thread_count() if self.columns.ranks.size > _THREADED_CELLS else 1)
        results = map_threads(lambda part: self._best_of(part, weights), [p for p in parts if len(p)], "Testing")
        return min(results, key=lambda result: result[:2])[1:]

    def _best_of(self, attributes: Array, weights: Array) -> tuple[float, int, float, Array]:
        columns, count = self.columns, self.columns.class_count
        rows, classes = np.arange(len(weights), dtype=np.uint32), np.pad(columns.classes, (0, count))
        totals = np.bincount(columns.classes, weights, count).astype(float)
        node = Node(
            rows, np.pad(weights, (0, count)), classes, rows.view(np.int32), np.arange(count), totals, totals[:0]
        )
        by_label, tables = np.empty((columns.label_counts.max(initial=0), count)), np.zeros((3, 3, count))
        room = _Room(tables, by_label, np.empty(len(classes), np.int64), np.empty_like(classes))
        return (
            *_search(columns, self.orders, self.found, attributes, node, room, make_scan(len(rows), count)),
            tables[2],
        )


@lean_kernel
def _search(
    columns: Columns, orders: Array, found: Array, attributes: Array, node: Node, room: _Room, scan: Scan
) -> tuple[float, int, float]:
    """The least entropy among these attributes, with its attribute and value."""
    running, leading, kept = room.tables[0], room.tables[1], room.tables[2]
    best, winner, winning_value = np.inf, -1, 0.0
    for attribute in attributes:
        labels = room.by_label[: max(columns.label_counts[attribute], 0)]
        if len(columns.ranks):
            ranks, order = columns.ranks[attribute], orders[found[attribute]]
            keys = orders[found[attribute] + (columns.label_counts[attribute] == NUMERIC)]
        else:
            ranks = room.ranks
            order = keys = room.keys[: condense(columns.stored, attribute, node, room.keys)]
            for key in keys:
                ranks[slot_of(key)] = rank_of(key)
        _add_up(ranks, order, node.classes, node.weights, labels, running)
        if columns.label_counts[attribute] == NUMERIC:
            levels = columns.levels[columns.level_starts[attribute] :]
            entropy, value = _best_cut(keys, levels, node.classes, node.weights, room.tables, scan)
        else:
            entropy, value = _best_label(labels, room.tables, scan.known)
        if entropy < best or winner < 0:
            best, winner, winning_value = entropy, attribute, value
            _copy_table(leading, kept)
            if total(kept[_NO_VALUE]) == 0:
                copy(scan.known, kept[_NO_VALUE])
    return best, winner, winning_value


@lean
def _copy_table(source: Array, target: Array) -> None:
    for line in range(len(source)):
        copy(source[line], target[line])


@lean
def _add_up(ranks: Array, order: Array, classes: Array, weights: Array, by_label: Array, table: Array) -> None:
    """Start the table with every known row in the second group. A nominal attribute is summed label by label."""
    for line in range(len(table)):
        fill(table[line], 0.0)
    for label in range(len(by_label)):
        fill(by_label[label], 0.0)
    for key in order:
        row = slot_of(key)
        if len(by_label) and ranks[row] != MISSING:
            by_label[ranks[row], classes[row]] += weights[row]
        else:
            table[_NO_VALUE if ranks[row] == MISSING else _SECOND, classes[row]] += weights[row]
    for label in range(len(by_label)):
        for place in range(table.shape[1]):
            table[_SECOND, place] += by_label[label, place]


@lean
def _entropy(table: Array) -> float:
    return conditional_entropy(table, len(table), table.shape[1], table[0][:0])


@lean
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


@lean
def _best_cut(
    keys: Array, levels: Array, classes: Array, weights: Array, tables: Array, scan: Scan
) -> tuple[float, float]:
    """Score all cuts quickly, and work out in Weka's arithmetic only those near the best."""
    running, leading = tables[0], tables[1]
    copy(running[_SECOND], scan.known)
    _copy_table(running, leading)
    keys = keys[: known_count(keys)]
    weight = total(scan.known) + total(running[_NO_VALUE])
    top = score_cuts(keys, weights, classes, scan.known, weights[:0], scan)
    scores, least = scan.scores[: max(len(keys) - 1, 0)], max(top - NEAR * weight, -1e300)
    best, threshold, moved = np.inf, 0.0, 0
    place = next_near(scores, -1, least)
    while place >= 0:
        move_left(keys[moved : place + 1], weights, classes, running)
        moved = place + 1
        entropy = _entropy(running)
        if entropy < best:
            best, threshold = entropy, midpoint(levels[rank_of(keys[place])], levels[rank_of(keys[place + 1])])
            _copy_table(running, leading)
        place = next_near(scores, place, least)
    return best, threshold
