"""Sorting a node's rows by one attribute."""

from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.quicksort import make_key, quicksort, rank_of, slot_of, sorting_room
from arffkit.learners.trees.arrays import fill
from arffkit.learners.trees.columns import Columns
from arffkit.learners.trees.keys import index_slots, read_keys
from arffkit.learners.trees.tree import Array
from arffkit.learners.trees.workspace import Node
from arffkit.runtime.compiler import lean

_MOST_DIGIT_BITS = 11
_FEW = 48


class Sorting(NamedTuple):
    keys: Array  # the result: the node's slots in order of rank
    spare_keys: Array
    spare_weights: Array
    counts: Array
    room: Array


def make_sorting(rows: int) -> Sorting:
    keys, spare_keys = np.empty((2, rows), np.int64)
    return Sorting(keys, spare_keys, np.empty(rows), np.empty(1 << _MOST_DIGIT_BITS, np.uint32), sorting_room(rows))


@lean
def sort_as_weka(columns: Columns, attribute: int, node: Node, sorting: Sorting) -> None:
    """Reorder the rows themselves, as Weka does. Later sums of fractional weights round by that order."""
    keys, spare = sorting.keys[: len(node.rows)], sorting.spare_keys
    read_keys(columns.ranks, columns.stored, attribute, node, keys)
    quicksort(keys, sorting.room)
    for place in range(len(keys)):
        slot = slot_of(keys[place])
        spare[place], sorting.spare_weights[place] = make_key(node.classes[slot], node.rows[slot]), node.weights[slot]
        keys[place] += place - slot
    for place in range(len(keys)):
        node.classes[place], node.rows[place] = rank_of(spare[place]), slot_of(spare[place])
        node.weights[place] = sorting.spare_weights[place]
    index_slots(node)


@lean
def sort_quickly(columns: Columns, attribute: int, node: Node, sorting: Sorting) -> None:
    """A radix sort of the keys alone, for when the order of equal values cannot matter."""
    keys, spare = sorting.keys[: len(node.rows)], sorting.spare_keys[: len(node.rows)]
    passes = digit_bits = 1
    if len(keys) > _FEW:
        bits = _bit_length(max(columns.inputs[attribute]["levels"] - columns.complete, 1))  # MISSING is all ones
        passes = -(-bits // min(_bit_length(len(keys)), _MOST_DIGIT_BITS))
        digit_bits = -(-bits // passes)
    source, target = (spare, keys) if passes % 2 else (keys, spare)
    read_keys(columns.ranks, columns.stored, attribute, node, source)
    if len(keys) <= _FEW:
        _place_by_counting(source, target)
        return
    for number in range(passes):
        _distribute(source, target, number * digit_bits, sorting.counts[: 1 << digit_bits])
        source, target = target, source


@lean
def _bit_length(number: int) -> int:
    bits = 0
    while number >> bits:
        bits += 1
    return bits


@lean
def _place_by_counting(keys: Array, target: Array) -> None:
    """A key's place is the number of smaller ones. The processor counts several at once, and never guesses wrong."""
    for key in keys:
        smaller = 0
        for place in range(len(keys)):
            smaller += keys[place] < key
        target[np.uint64(smaller)] = key


@lean
def _distribute(source: Array, target: Array, shift: int, counts: Array) -> None:
    mask = len(counts) - 1
    fill(counts, 0)
    for place in range(len(source)):
        counts[(rank_of(source[place]) >> shift) & mask] += 1
    start = 0
    for digit in range(len(counts)):
        counts[digit], start = start, start + counts[digit]
    for place in range(len(source)):
        digit = (rank_of(source[place]) >> shift) & mask
        target[counts[digit]] = source[place]
        counts[digit] += 1
