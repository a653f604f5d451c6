"""Sorting keys by rank as fast as possible, for when the order of equal ranks cannot matter."""

import numpy as np

from arffkit.arithmetic.quicksort import rank_of
from arffkit.learners.trees.columns import copy, fill
from arffkit.learners.trees.tree import Array
from arffkit.runtime.compiler import lean

MOST_DIGIT_BITS = 11

_FEW = 48


@lean
def bit_length(number: int) -> int:
    bits = 0
    while number >> bits:
        bits += 1
    return bits


@lean
def radix_sort(keys: Array, spare: Array, rank_count: int, counts: Array) -> None:
    """Sort distinct keys whose ranks are below `rank_count`. `spare` is as long as the keys."""
    if len(keys) <= _FEW:
        _place_by_counting(keys, spare)
        copy(spare, keys)
        return
    bits = bit_length(max(rank_count - 1, 1))
    passes = -(-bits // min(bit_length(len(keys)), MOST_DIGIT_BITS))
    digit_bits = -(-bits // passes)
    source, target = keys, spare
    for number in range(passes):
        _distribute(source, target, number * digit_bits, counts[: 1 << digit_bits])
        source, target = target, source
    if passes % 2:
        copy(spare, keys)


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
