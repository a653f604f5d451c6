"""Growing M5P's tree, level by level. Rounding decides between cuts that tie, so rows keep Weka's order."""

import math
from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.quicksort import QuicksortScratch, make_key, quicksort, quicksort_scratch, slot_of
from arffkit.arithmetic.tolerance import exceeds, negligible
from arffkit.learners.trees.engine.cuts import midpoint
from arffkit.learners.trees.engine.tree import Array
from arffkit.learners.trees.regression.tree import NO_TEST
from arffkit.runtime.compiler import always_inline, jitable, kernel, workload
from arffkit.runtime.progress import tracked

#: A node whose class has less than this share of the whole data's deviation is not split.
_LEAST_DEVIATION = 0.05

#: A node has the rows from `start` to `end` in the order of its level. Those before `middle` go to its first child.
NODE = np.dtype([*((name, "i8") for name in ("start", "middle", "end", "column", "first_child")), ("threshold", "f8")])


class Level(NamedTuple):
    nodes: slice
    order: Array


class GrownTree(NamedTuple):
    nodes: Array
    levels: list[Level]
    #: The deviation of the class over all rows.
    deviation: float


class _Rows(NamedTuple):
    table: Array  # [column, row], with the class last
    ranks: Array  # [column, row]: each value's place among the column's distinct values
    keys: Array
    scratch: QuicksortScratch
    sorted_targets: Array


def grow_tree(table: Array, min_rows: float) -> GrownTree:
    """The unpruned tree for a table [column, row] whose last column is the class."""
    count, ranks = table.shape[1], np.empty(table[:-1].shape, np.uint32)
    for column, values in enumerate(table[:-1]):
        ranks[column] = np.unique(values, return_inverse=True)[1]
    rows = _Rows(table, ranks, np.empty(count, np.int64), quicksort_scratch(count), np.empty(count))
    nodes, levels, order = np.zeros(2 * count, NODE), [], np.arange(count, dtype=np.uint32)
    nodes[0]["end"], level, deviation = count, slice(0, 1), math.sqrt(_variance(table[-1]))
    most_levels = int(math.log(count, 5 / 4)) + 2  # a child has under four fifths of its parent's rows
    with workload(count.bit_length()):
        for _ in tracked(range(most_levels), "Growing", most_levels):
            following = order.copy()
            _split_level(rows, nodes[level], min_rows, deviation * _LEAST_DEVIATION, order, following)
            levels.append(Level(level, order))
            level, order = _add_children(nodes, level), following
            if level.start == level.stop:
                break
    return GrownTree(nodes[: level.stop], levels, deviation)


def _add_children(nodes: Array, level: slice) -> slice:
    """Return the next level."""
    parents = level.start + np.flatnonzero(nodes["column"][level] != NO_TEST)
    firsts = level.stop + 2 * np.arange(len(parents))
    nodes["first_child"][parents] = firsts
    for branch, (start, end) in enumerate((("start", "middle"), ("middle", "end"))):
        nodes["start"][firsts + branch], nodes["end"][firsts + branch] = nodes[start][parents], nodes[end][parents]
    return slice(level.stop, level.stop + 2 * len(parents))


@kernel(steps=lambda rows: 12 * rows.ranks.size)
def _split_level(
    rows: _Rows, nodes: Array, min_rows: float, least_deviation: float, order: Array, following: Array
) -> None:
    """Choose each node's test. Its rows stay in `order` as the last sort left them, and go divided into `following`."""
    for index in range(len(nodes)):
        node = nodes[index]
        own, node["column"] = order[node["start"] : node["end"]], NO_TEST
        keys = rows.keys[: len(own)]
        for place in range(len(own)):
            keys[place] = own[place]
        if len(own) < min_rows or math.sqrt(_variance(_targets_of(rows, keys))) < least_deviation:
            continue
        node["column"], node["threshold"], left = _best_test(rows, keys)
        for place in range(len(own)):
            own[place] = slot_of(keys[place])
        if node["column"] != NO_TEST:
            node["middle"] = node["start"] + left
            _divide(own, rows.table[node["column"]], node["threshold"], left, following[node["start"] :])


@jitable
def _divide(own: Array, values: Array, threshold: float, left_count: int, divided: Array) -> None:
    left, right = 0, left_count
    for row in own:
        goes_left = values[row] <= threshold
        divided[left if goes_left else right] = row
        left, right = left + int(goes_left), right + 1 - int(goes_left)


@always_inline
def _targets_of(rows: _Rows, keys: Array) -> Array:
    targets = rows.table[-1]
    for place in range(len(keys)):
        rows.sorted_targets[place] = targets[slot_of(keys[place])]
    return rows.sorted_targets[: len(keys)]


@jitable
def _sums(targets: Array) -> tuple[float, float]:
    total = squares = 0.0
    for y in targets:
        total, squares = total + y, squares + y * y
    return total, squares


@jitable
def _variance(targets: Array) -> float:
    total, squares = _sums(targets)
    return abs((squares - total * total / len(targets)) / len(targets))


@jitable
def _best_test(rows: _Rows, keys: Array) -> tuple[int, float, int]:
    """The column or NO_TEST, the threshold, and the number of rows up to it. Each column sorts the keys in turn."""
    winner, threshold, left, best = NO_TEST, 0.0, 0, 0.0
    for column in range(len(rows.ranks)):
        ranks, values = rows.ranks[column], rows.table[column]
        for place in range(len(keys)):
            keys[place] = make_key(ranks[slot_of(keys[place])], slot_of(keys[place]))
        quicksort(keys, rows.scratch)
        count, merit = _best_cut(keys, values, _targets_of(rows, keys))
        if count and (winner == NO_TEST or exceeds(merit, best)):
            winner, left, best = column, count, merit
            threshold = midpoint(values[slot_of(keys[count - 1])], values[slot_of(keys[count])])
    return winner, threshold, left


@jitable
def _best_cut(keys: Array, values: Array, targets: Array) -> tuple[int, float]:
    """The number of rows before the best cut, or 0 if there is none, and its merit."""
    size, margin = len(keys), max(1, len(keys) // 5)
    whole, winner, best = math.pow(_variance(targets), 0.2), 0, -np.inf
    total_1, squares_1 = _sums(targets[:margin])
    total_2, squares_2 = _sums(targets[margin:])
    for left in range(margin + 1, size - margin):
        y, right = targets[left - 1], size - left
        total_1, squares_1, total_2, squares_2 = total_1 + y, squares_1 + y * y, total_2 - y, squares_2 - y * y
        if not negligible(values[slot_of(keys[left])] - values[slot_of(keys[left - 1])]):
            merit = whole - left / size * _spread(left, total_1, squares_1)
            merit -= right / size * _spread(right, total_2, squares_2)
            if merit > best:
                winner, best = left, merit
    return winner, best


@jitable
def _spread(count: int, total: float, squares: float) -> float:
    """The fifth root of the variance, which Weka uses in place of the deviation."""
    return math.pow(abs((count * squares - total * total) / (count * count)), 0.2)
