"""Sorting a node's rows by one attribute."""

from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.quicksort import (
    FEW_KEYS,
    QuicksortScratch,
    make_key,
    quicksort,
    quicksort_scratch,
    rank_of,
    slot_of,
    sort_few,
)
from arffkit.learners.trees.engine.arrays import fill, to_starts
from arffkit.learners.trees.engine.columns import Columns
from arffkit.learners.trees.engine.keys import index_slots, read_keys
from arffkit.learners.trees.engine.tree import Array
from arffkit.learners.trees.engine.workspace import NodeRows
from arffkit.runtime.compiler import always_inline, compiled_as, jitable

_MOST_DIGIT_BITS = 11


class Sorting(NamedTuple):
    """Scratch space for sorting."""

    keys: Array  # the result: the node's slots in order of rank
    spare_keys: Array
    spare_weights: Array
    counts: Array
    scratch: QuicksortScratch


def make_sorting(rows: int) -> Sorting:
    keys, spare_keys = np.empty((2, rows), np.int64)
    return Sorting(
        keys, spare_keys, np.empty(rows), np.empty(1 << _MOST_DIGIT_BITS, np.uint32), quicksort_scratch(rows)
    )


@jitable
def sort_as_weka(columns: Columns, attribute: int, node: NodeRows, sorting: Sorting) -> None:
    """Sort the node's rows in place, as Weka does. Their order decides how later sums of fractional weights round."""
    keys, spare = sorting.keys[: len(node.rows)], sorting.spare_keys
    read_keys(columns.ranks, columns.sparse, attribute, node, keys)
    quicksort(keys, sorting.scratch)
    for place in range(len(keys)):
        slot = slot_of(keys[place])
        spare[place], sorting.spare_weights[place] = make_key(node.classes[slot], node.rows[slot]), node.weights[slot]
        keys[place] += place - slot
    for place in range(len(keys)):
        node.classes[place], node.rows[place] = rank_of(spare[place]), slot_of(spare[place])
        node.weights[place] = sorting.spare_weights[place]
    index_slots(node)


@jitable
def sort_quickly(columns: Columns, attribute: int, node: NodeRows, sorting: Sorting) -> tuple[Array, Array]:
    """Sorted keys and the weights of their slots, for when the order of equal values cannot matter.

    With few distinct values, one key stands for all the rows that share its value and class.
    """
    size, levels = len(node.rows), columns.inputs[attribute]["levels"]
    source, target = sorting.keys[:size], sorting.spare_keys[:size]
    read_keys(columns.ranks, columns.sparse, attribute, node, source)
    cells = levels * len(node.present)
    if columns.complete and 2 * cells <= size:
        count = _merge(source, node.weights, node.classes, len(node.present), target[:cells], sorting.spare_weights)
        return source[:count], sorting.spare_weights
    return _sorted(source, target, levels - columns.complete, sorting.counts), node.weights


@always_inline
def _sorted_by_digits(source: Array, target: Array, highest_rank: int, counts: Array) -> Array:
    if len(source) <= FEW_KEYS:
        sort_few(source, target)
        return target
    bits = _bit_length(max(highest_rank, 1))
    passes = -(-bits // min(_bit_length(len(source)), _MOST_DIGIT_BITS))
    digit_bits = -(-bits // passes)
    for number in range(passes):
        _distribute(source, target, number * digit_bits, counts[: 1 << digit_bits])
        source, target = target, source
    return source


@compiled_as(_sorted_by_digits)
def _sorted(source: Array, target: Array, highest_rank: int, counts: Array) -> Array:
    """The sorted keys, in one of the two arrays. For MISSING to sort last, `highest_rank` must count it as a rank."""
    source.sort()
    return source


@jitable
def _merge(keys: Array, weights: Array, classes: Array, class_count: int, firsts: Array, sums: Array) -> int:
    """Keep the first key of each value and class, in order, and give its slot the weight of all. Return how many."""
    fill(firsts, -1)
    for slot in range(len(keys)):
        cell = rank_of(keys[slot]) * class_count + classes[slot]
        if firsts[cell] < 0:
            firsts[cell], sums[slot] = keys[slot], 0.0
        sums[slot_of(firsts[cell])] += weights[slot]
    count = 0
    for key in firsts:
        keys[count] = key
        count += key >= 0
    return count


@jitable
def _bit_length(number: int) -> int:
    bits = 0
    while number >> bits:
        bits += 1
    return bits


@jitable
def _distribute(source: Array, target: Array, shift: int, counts: Array) -> None:
    """One pass of a radix sort, on the digit of the rank that starts at bit `shift`."""
    mask = len(counts) - 1
    fill(counts, 0)
    for place in range(len(source)):
        counts[(rank_of(source[place]) >> shift) & mask] += 1
    to_starts(counts)
    for place in range(len(source)):
        digit = (rank_of(source[place]) >> shift) & mask
        target[counts[digit]] = source[place]
        counts[digit] += 1
