"""Finding a stump's test for a numeric class. Every sum runs in Weka's order, as in the search for a nominal one.

A line holds three sums over some rows: of w, of y w and of y y w, where y is the class and w the weight.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.quicksort import weka_argsort
from arffkit.dataset.columns import columns_of
from arffkit.dataset.dataset import Dataset
from arffkit.learners.trees.engine.columns import NUMERIC
from arffkit.learners.trees.engine.cuts import midpoint
from arffkit.learners.trees.engine.tree import Array
from arffkit.learners.trees.regression.tables import SQUARES, SUM, WEIGHT, add_to_line, line_scatter, scatter, set_line
from arffkit.runtime.compiler import jitable, kernel, workload
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Floats

_BLOCK_CELLS = 1_000_000

# The lines of a table: the three groups of a test, then all rows, and those that have a value.
_FIRST, _SECOND, _NO_VALUE, _ALL, _KNOWN = range(5)


class Stump(NamedTuple):
    scatter: float
    attribute: int
    value: float
    #: The means where the test holds, where it does not, and where the value is missing.
    means: Floats


class SortedInputs(NamedTuple):
    """A block of inputs. Weka sorts the rows by each numeric one in turn, from the order that the last sort left."""

    attributes: Array  # [input]: its index among the attributes
    label_counts: Array  # [input]: the number of declared labels, or NUMERIC
    known_counts: Array  # [input]: the number of rows that have a value. Sorting puts them first
    values: Array  # [input, row]
    orders: Array  # [input, place]: the rows in the order that the input finds. One more line ends the block


def sorted_inputs(data: Dataset) -> Iterator[SortedInputs]:
    """The inputs, a block at a time. They serve for any numbers as the class, and for any weights."""
    inputs, columns, order = np.array(data.inputs), columns_of(data, data.inputs), np.arange(len(data))
    blocks = np.array_split(inputs, min(len(inputs), 1 + len(data) * len(inputs) // _BLOCK_CELLS))
    for block in tracked(blocks, "Sorting", len(blocks)):
        own = [next(columns) for _ in block]
        labels = [len(column.attribute.labels) if column.attribute.is_nominal else NUMERIC for column in own]
        values, orders = np.array([column.values for column in own], float), [order]
        with workload(len(inputs)):
            for line, label_count in zip(values, labels, strict=True):
                order = order[weka_argsort(line[order])] if label_count == NUMERIC else order
                orders.append(order)
        known_counts = np.count_nonzero(values == values, axis=1)
        yield SortedInputs(block, np.array(labels), known_counts, values, np.array(orders, np.uint32))


def best_stump(blocks: Iterable[SortedInputs], targets: Floats, weights: Floats) -> Stump:
    """The first stump with the least scatter. All the rows have a class."""
    rows = np.column_stack([targets, weights])
    return min((_best_in(block, rows) for block in blocks), key=lambda stump: stump.scatter)


def _best_in(block: SortedInputs, rows: Floats) -> Stump:
    """An empty group has the mean of all rows."""
    by_label, table, best = np.empty((max(block.label_counts.max(), 0), 3)), np.empty((5, 3)), np.empty((5, 3))
    least, winner, value = _search(block, rows, by_label, table, best)
    means = [line[SUM] / line[WEIGHT] for line in (best[at if best[at, WEIGHT] > 0 else _ALL] for at in range(3))]
    return Stump(least, int(block.attributes[winner]), float(value), np.array(means))


@kernel(steps=lambda block: 4 * block.values.size)
def _search(block: SortedInputs, rows: Array, by_label: Array, table: Array, best: Array) -> tuple[float, int, float]:
    """The least scatter, with its input and value. Its table is left in `best`. `rows` holds each row's y and w."""
    least, winner, winning_value = np.inf, -1, 0.0
    set_line(table[_ALL], 0.0, 0.0, 0.0)
    _add_rows(block.orders[0], rows, table[_ALL])
    whole = table[_ALL, WEIGHT], table[_ALL, SUM], table[_ALL, SQUARES]
    for place in range(len(block.values)):
        values, found, labels = block.values[place], block.orders[place], block.label_counts[place]
        known = block.known_counts[place]
        for line in range(len(table)):
            set_line(table[line], 0.0, 0.0, 0.0)
        set_line(table[_ALL], *whole)
        if labels != NUMERIC:
            _add_up(found, values, rows, by_label[:labels], table)
            own, value = _best_label(by_label[:labels], table)
        else:
            if known < len(values):
                _add_up(found, values, rows, by_label[:0], table)
            else:
                set_line(table[_KNOWN], *whole)
            own, value, whole = _best_cut(block.orders[place + 1], known, values, rows, table)
        if own < least or winner < 0:
            least, winner, winning_value = own, place, value
            for line in range(len(table)):
                set_line(best[line], table[line, WEIGHT], table[line, SUM], table[line, SQUARES])
    return least, winner, winning_value


@jitable
def _add_rows(order: Array, rows: Array, line: Array) -> None:
    weight, total, squares = line[WEIGHT], line[SUM], line[SQUARES]
    for row in order:
        y, w = rows[row, 0], rows[row, 1]
        weight, total, squares = weight + w, total + y * w, squares + y * y * w
    set_line(line, weight, total, squares)


@jitable
def _add_up(order: Array, values: Array, rows: Array, by_label: Array, table: Array) -> None:
    """Add up the rows that have a value and those that have none. A nominal input is summed label by label."""
    for label in range(len(by_label)):
        set_line(by_label[label], 0.0, 0.0, 0.0)
    for row in order:
        y, w, value = rows[row, 0], rows[row, 1], values[row]
        line = table[_NO_VALUE] if value != value else by_label[int(value)] if len(by_label) else table[_KNOWN]
        add_to_line(line, w, y * w, y * y * w)
    for label in range(len(by_label)):
        add_to_line(table[_KNOWN], by_label[label, WEIGHT], by_label[label, SUM], by_label[label, SQUARES])


@jitable
def _best_label(by_label: Array, table: Array) -> tuple[float, float]:
    least, winner, known = np.inf, 0, table[_KNOWN]
    for label in range(len(by_label)):
        own = by_label[label]
        others = known[WEIGHT] - own[WEIGHT], known[SUM] - own[SUM], known[SQUARES] - own[SQUARES]
        within = line_scatter(own) + scatter(*others) + line_scatter(table[_NO_VALUE])
        if within < least:
            least, winner = within, label
            set_line(table[_FIRST], own[WEIGHT], own[SUM], own[SQUARES])
            set_line(table[_SECOND], *others)
    return least, float(winner)


@jitable
def _best_cut(
    order: Array, known: int, values: Array, rows: Array, table: Array
) -> tuple[float, float, tuple[float, float, float]]:
    """The least scatter, its threshold, and the sums over all rows in this order, which the next input starts from.

    The second group starts as the sum before sorting, and rows then move singly to the first.
    """
    least, winner, of_missing = np.inf, -1, line_scatter(table[_NO_VALUE])
    weight_1 = total_1 = squares_1 = 0.0
    weight_2, total_2, squares_2 = table[_KNOWN, WEIGHT], table[_KNOWN, SUM], table[_KNOWN, SQUARES]
    first = second = (0.0, 0.0, 0.0)
    for place in range(len(order)):
        y, w = rows[order[place], 0], rows[order[place], 1]
        weight_1, total_1, squares_1 = weight_1 + w, total_1 + y * w, squares_1 + y * y * w
        weight_2, total_2, squares_2 = weight_2 - w, total_2 - y * w, squares_2 - y * y * w
        within = scatter(weight_1, total_1, squares_1) + scatter(weight_2, total_2, squares_2) + of_missing
        if within < least and place + 1 < known and values[order[place]] < values[order[place + 1]]:
            least, winner = within, place
            first, second = (weight_1, total_1, squares_1), (weight_2, total_2, squares_2)
    set_line(table[_FIRST], *first)
    set_line(table[_SECOND], *second)
    if winner < 0:
        set_line(table[_NO_VALUE], 0.0, 0.0, 0.0)
    threshold = midpoint(values[order[winner]], values[order[winner + 1]]) if winner >= 0 else 0.0
    return least, threshold, (weight_1, total_1, squares_1)
