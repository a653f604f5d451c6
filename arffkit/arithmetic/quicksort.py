"""Weka's median-of-three quicksort. It is unstable, and its order of equal values decides how sums round.

It sorts keys. A key is an int64 that packs two numbers. Its high half is a value's rank, which the sort compares. Its
low half is a slot, the index of the row that the value came from, which the sort only carries along.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arffkit.runtime.compiler import always_inline, compiled_as, jitable, kernel, never_inline
from arffkit.runtime.conversions import unsigned

Array = NDArray[Any]

_LOW_HALF = 0xFFFFFFFF
_LONGEST_EQUAL_RANGE = 200
#: Up to so many keys, comparing every pair is the quickest sort.
FEW_KEYS = 48


@jitable
def make_key(rank: Any, slot: Any) -> Any:
    return (int(rank) << 32) | int(slot)


def make_keys(ranks: Array, slots: Array) -> Array:
    return (ranks.astype(np.int64) << 32) | slots


@jitable
def rank_of(key: Any) -> Any:
    return (key >> 32) & _LOW_HALF


@jitable
def slot_of(key: Any) -> Any:
    return key & _LOW_HALF


class QuicksortScratch(NamedTuple):
    places: Array  # [3, place]: where each scan of a partition stops, and the stack of ranges
    equal_orders: Array  # [length, place]: the order that sorting gives to so many equal keys
    few_keys: Array


def quicksort_scratch(size: int) -> QuicksortScratch:
    """The scratch space that `quicksort` needs for so many keys."""
    longest = _LONGEST_EQUAL_RANGE if size > 10 * _LONGEST_EQUAL_RANGE else 3  # a small job would not repay the table
    places = np.empty((3, size + 2), dtype=np.uint32)
    return QuicksortScratch(places, _equal_orders(longest), np.empty(FEW_KEYS, np.int64))


@cache
def _equal_orders(longest: int) -> Array:
    """Among equal keys both scans of a partition stop at every place, so it reverses them around the pivot."""
    orders = np.tile(np.arange(longest, dtype=np.uint8), (longest + 1, 1))
    for length in range(4, longest + 1):
        order, middle, last = orders[length, :length], (length - 1) // 2, length - 2
        order[middle], order[last] = order[last], order[middle]
        order[1:last] = order[last - 1 : 0 : -1]
        order[middle], order[last] = order[last], order[middle]
        for side in (order[:middle], order[middle + 1 :]):
            side[:] = side[orders[len(side), : len(side)]]
    return orders


@jitable
def _order(keys: Array, first: int, second: int) -> None:
    a, b = keys[first], keys[second]
    exchange = a > (b | _LOW_HALF)
    keys[first] = b if exchange else a
    keys[second] = a if exchange else b


@always_inline
def _partition(keys: Array, start: int, end: int, ups: Array, downs: Array) -> int:
    """Hoare's partition of a range around its last key but one. Return the pivot's new place.

    Hoare scans up and down for keys to exchange. This lists the places where each scan would stop, and then pairs
    them. The exchanges are the same, and there is no branch for the processor to mispredict.
    """
    last = end - 2
    pivot = keys[unsigned(last)]
    least, most = pivot & ~_LOW_HALF, pivot | _LOW_HALF
    up_count, down_count = 0, 1
    downs[0] = start
    for place in range(start + 1, last):
        key = keys[unsigned(place)]
        ups[unsigned(up_count)] = downs[unsigned(down_count)] = place
        up_count += key >= least
        down_count += key <= most
    ups[unsigned(up_count)] = last
    pairs, stop = 0, last
    while ups[unsigned(pairs)] < downs[unsigned(down_count - 1 - pairs)]:
        up, stop = ups[unsigned(pairs)], int(downs[unsigned(down_count - 1 - pairs)])
        keys[up], keys[unsigned(stop)] = keys[unsigned(stop)], keys[up]
        pairs += 1
    stop = min(stop, int(ups[unsigned(pairs)]))
    keys[unsigned(last)], keys[unsigned(stop)] = keys[unsigned(stop)], pivot
    return stop


@jitable
def _push_range(keys: Array, start: Any, end: Any, stack: Array, waiting: int) -> int:
    """Order a range's first, middle and last keys, and push the range if it has more. Return the stack's new height.

    It is written without branches, for speed. Masking an index tells the compiler that it is not negative.
    """
    first, middle, last = start & _LOW_HALF, ((start + end - 1) >> 1) & _LOW_HALF, (end - 1) & _LOW_HALF
    _order(keys, first, middle)
    _order(keys, first, last)
    _order(keys, middle, last)
    stack[waiting & _LOW_HALF], stack[(waiting + 1) & _LOW_HALF] = start, end
    return waiting + 2 * (end - start > 3)


@jitable
def _rearrange(keys: Array, order: Array, slots: Array) -> None:
    """Put keys of one rank in this order."""
    for place in range(len(keys)):
        slots[place] = slot_of(keys[order[place]])
    for place in range(len(keys)):
        keys[place] = make_key(rank_of(keys[place]), slots[place])


@jitable
def _place_by_counting(keys: Array, target: Array) -> None:
    """Count the keys that are smaller than each. The loop vectorises, and has no branch to mispredict."""
    for key in keys:
        smaller = 0
        for place in range(len(keys)):
            smaller += keys[place] < key
        target[unsigned(smaller)] = key


@compiled_as(_place_by_counting)
def sort_few(keys: Array, target: Array) -> None:
    """Write keys, which all differ, at the start of the target in ascending order."""
    target[: len(keys)] = np.sort(keys)


@jitable
def _sort_if_distinct(keys: Array, spare: Array) -> bool:
    """Without equal ranks, every sort gives Weka's order. With them, the keys stay as they are."""
    sort_few(keys, spare)
    ties = 0
    for place in range(len(keys) - 1):
        ties += rank_of(spare[place]) == rank_of(spare[place + 1])
    for place in range(0 if ties else len(keys)):
        keys[place] = spare[place]
    return ties == 0


@never_inline
def _quicksort(keys: Any, scratch: Any) -> None:
    (places, equal_orders, few_keys), greatest = scratch, 0
    for place in range(len(keys)):
        greatest = max(greatest, keys[place])
    ups, downs, stack = places[0], places[1], places[2]
    waiting = _push_range(keys, 0, len(keys), stack, 0) if len(keys) else 0
    tries = 2  # of sorting a short range at once. They run out where ties are common
    while waiting:
        waiting -= 2
        start, end = int(stack[unsigned(waiting)]), int(stack[unsigned(waiting + 1)])
        above = keys[end] if end < len(keys) else greatest
        if start and rank_of(keys[start - 1]) == rank_of(above) and end - start < len(equal_orders):
            _rearrange(keys[start:end], equal_orders[end - start], ups)  # it lies between equal pivots
            continue
        if tries and end - start <= FEW_KEYS and rank_of(above) < rank_of(greatest):  # missing values tie at the top
            if _sort_if_distinct(keys[start:end], few_keys):
                tries += 1
                continue
            tries -= 1
        middle, last = unsigned((start + end - 1) >> 1), unsigned(end - 2)
        keys[middle], keys[last] = keys[last], keys[middle]
        pivot = _partition(keys, start, end, ups, downs)
        waiting = _push_range(keys, start, pivot, stack, waiting)
        waiting = _push_range(keys, pivot + 1, end, stack, waiting)


@compiled_as(_quicksort)
def quicksort(keys: Array, scratch: QuicksortScratch) -> None:
    """Uncompiled, it works through memory views, whose items are Python's own integers and quicker than NumPy's."""
    _quicksort(keys.data, ([places.data for places in scratch.places], *scratch[1:]))


@kernel(steps=lambda keys: len(keys) * len(keys).bit_length())
def sort_keys(keys: Array, scratch: QuicksortScratch) -> None:
    quicksort(keys, scratch)


def weka_argsort(values: Array) -> NDArray[np.int64]:
    keys = make_keys(np.unique(values, return_inverse=True)[1], np.arange(len(values)))
    sort_keys(keys, quicksort_scratch(len(keys)))
    return slot_of(keys)
