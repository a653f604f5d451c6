"""Weka's median-of-three quicksort. It is unstable, and its order of equal values decides how sums round.

A key is an int64 with a rank in its high half, which is compared, and a slot in its low half, which is carried.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from arffkit.runtime.compiler import lean, lean_kernel

Array = NDArray[Any]

_LOW_HALF = 0xFFFFFFFF
_STACK = 128


@lean
def make_key(rank: Any, slot: Any) -> Any:
    return (np.int64(rank) << 32) | np.int64(slot)


@lean
def rank_of(key: Any) -> Any:
    return (key >> 32) & _LOW_HALF


@lean
def slot_of(key: Any) -> Any:
    return key & _LOW_HALF


def sorting_room(size: int) -> Array:
    """The scratch space that `quicksort` needs for so many keys."""
    return np.empty((3, max(size + 1, _STACK)), dtype=np.uint32)


@lean
def _order(keys: Array, first: int, second: int) -> None:
    a, b = keys[first], keys[second]
    exchange = a > (b | _LOW_HALF)
    keys[first] = b if exchange else a
    keys[second] = a if exchange else b


@lean
def _partition(keys: Array, ups: Array, downs: Array) -> int:
    """Hoare's partition around the last key but one. Return the pivot's new place.

    Listing where each scan would stop, then pairing the stops, makes the same exchanges as the
    two scans would, with no branch that the processor cannot predict.
    """
    last = len(keys) - 2
    pivot = keys[last]
    least, most = pivot & ~_LOW_HALF, pivot | _LOW_HALF
    up_count, down_count = 0, 1
    downs[0] = 0
    for place in range(1, last):
        ups[up_count & _LOW_HALF] = downs[down_count & _LOW_HALF] = place
        up_count += keys[place] >= least
        down_count += keys[place] <= most
    ups[up_count] = last
    pairs, stop = 0, last
    while ups[pairs] < downs[down_count - 1 - pairs]:
        up, stop = ups[pairs], downs[down_count - 1 - pairs]
        keys[up], keys[stop] = keys[stop], keys[up]
        pairs += 1
    stop = min(stop, ups[pairs])
    keys[last], keys[stop] = keys[stop], pivot
    return stop


@lean
def quicksort(keys: Array, room: Array) -> None:
    stack, waiting = room[2], 0
    start, end = 0, len(keys)
    while True:
        part = keys[start:end]
        last = len(part) - 1
        if last > 0:  # for two keys, the first and last of these do nothing
            _order(part, 0, last >> 1)
            _order(part, 0, last)
            _order(part, last >> 1, last)
        if last > 2:
            part[last >> 1], part[last - 1] = part[last - 1], part[last >> 1]
            pivot = start + _partition(part, room[0], room[1])
            if pivot - start < end - pivot:  # the larger side waits, which keeps the stack short
                stack[waiting], stack[waiting + 1], end = pivot + 1, end, pivot
            else:
                stack[waiting], stack[waiting + 1], start = start, pivot, pivot + 1
            waiting += 2
        elif waiting:
            waiting -= 2
            start, end = stack[waiting], stack[waiting + 1]
        else:
            return


@lean_kernel
def sort_keys(keys: Array, room: Array) -> None:
    quicksort(keys, room)


def weka_argsort(values: Array) -> NDArray[np.int64]:
    keys = make_key(np.unique(values, return_inverse=True)[1], np.arange(len(values)))
    sort_keys(keys, sorting_room(len(keys)))
    return slot_of(keys)
