"""The pairs of clusters, least link first.

Equal links are common, and the way that a binary heap moves its items decides between them. So this one moves them
exactly as Java's priority queue does, and outdated pairs stay in it until they come out. Nearly all of them
would come out during the last merges, so those are found in a small table, and the heap is asked only about a tie.
"""

from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import count

import numpy as np

from arffkit.runtime.compiler import kernel
from arffkit.runtime.conversions import unsigned
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Floats, Indices

#: A pair is one integer of three fields with so many bits: its two clusters, and the merges made before it entered.
_BITS = 20
_FIELD = (1 << _BITS) - 1
#: A kernel discards at most so many outdated pairs in one call, so that the user can stop it.
_MOST_DISCARDS = 100_000


class PairHeap:
    """A cluster is named by its first row."""

    def __init__(self, rows: int) -> None:
        self._links, self._pairs, self._size = np.empty(rows * rows), np.empty(rows * rows, np.int64), 0
        #: [cluster]: the merges made when it last grew. For one that is gone, more than there can be.
        self._changed = np.zeros(rows, np.int64)
        self._merges = 0

    def push(self, cluster: int, others: Indices, links: Floats) -> None:
        self._size = _push(self._links, self._pairs, self._size, cluster, others, links, self._merges)

    def pop(self) -> tuple[int, int, float]:
        """The two clusters of least link, and that link. The second is taken to merge into the first."""
        for _ in tracked(count(), "Discarding pairs", None):
            self._size, first, second, link = _pop(self._links, self._pairs, self._size, self._changed)
            if first >= 0:
                break
        self._merges += 1
        self._changed[first], self._changed[second] = self._merges, _FIELD
        return first, second, link

    def table(self, living: Indices) -> Floats:
        """The links between these clusters, which are all that are left, above a diagonal with infinity below."""
        table, places = np.full((len(living), len(living)), np.inf), np.zeros(len(self._changed), np.intp)
        places[living] = np.arange(len(living))
        _fill_table(self._links, self._pairs, self._size, self._changed, places, table)
        return table


class PairTable:
    """Gives the answers of the heap that it takes over from. The heap's work is put off until two links tie."""

    def __init__(self, heap: PairHeap, living: Indices) -> None:
        self._heap, self._clusters, self._table = heap, living, heap.table(living)
        self._put_off: deque[Callable[[], object]] = deque()

    def push(self, cluster: int, others: Indices, links: Floats) -> None:
        self._put_off.append(partial(self._heap.push, cluster, others, links))
        place, places = self._clusters.searchsorted(cluster), self._clusters.searchsorted(others)
        self._table[np.minimum(place, places), np.maximum(place, places)] = links

    def pop(self) -> tuple[int, int, float]:
        first, second, link = self._least() or self._ask_heap()
        places = self._clusters.searchsorted([first, second])
        self._table[places] = self._table[:, places] = np.inf
        return first, second, link

    def _least(self) -> tuple[int, int, float] | None:
        """None if several pairs have the least link."""
        least_of_row = self._table.min(axis=1)
        row = least_of_row.argmin()
        link = float(least_of_row[row])
        columns = np.flatnonzero(self._table[row] == link)
        if len(columns) != 1 or np.count_nonzero(least_of_row == link) > 1:
            return None
        self._put_off.append(self._heap.pop)
        return int(self._clusters[row]), int(self._clusters[columns[0]]), link

    def _ask_heap(self) -> tuple[int, int, float]:
        while self._put_off:
            self._put_off.popleft()()
        return self._heap.pop()


def table_size(rows: int) -> int:
    """The clusters that are left when a table takes over. All its searches then take time in proportion to rows**2."""
    return min(rows, round(2 * rows ** (2 / 3)))


@kernel(steps=lambda others: 4 * len(others))
def _push(links: Floats, pairs: Indices, size: int, cluster: int, others: Indices, new: Floats, merges: int) -> int:
    for at in range(len(others)):
        place, link = size + at, new[at]
        while place > 0 and link < links[(place - 1) >> 1]:
            parent = (place - 1) >> 1
            links[place], pairs[place] = links[parent], pairs[parent]
            place = parent
        links[place] = link
        pairs[place] = (min(cluster, others[at]) << 2 * _BITS) | (max(cluster, others[at]) << _BITS) | merges
    return size + len(others)


@kernel(steps=lambda changed: 5 * len(changed))
def _pop(links: Floats, pairs: Indices, size: int, changed: Indices) -> tuple[int, int, int, float]:
    """The new size, the two clusters and their link. The clusters are -1 if only outdated pairs came out."""
    for _ in range(_MOST_DISCARDS):
        top, pair = links[0], pairs[0]
        size -= 1
        place, link = 0, links[size]
        while 2 * place + 1 < size:
            child = 2 * place + 1
            # The place just past the end still holds the sinking link, so taking it for a child ends the loop too.
            left, right = links[unsigned(child)], links[unsigned(child + 1)]
            child, least = child + int(right < left), min(left, right)
            if link <= least:
                break
            links[unsigned(place)], pairs[unsigned(place)] = least, pairs[unsigned(child)]
            place = child
        links[place], pairs[place] = link, pairs[size]
        first, second = pair >> 2 * _BITS, (pair >> _BITS) & _FIELD
        if max(changed[first], changed[second]) <= pair & _FIELD:
            return size, first, second, top
    return size, -1, -1, 0.0


@kernel(steps=lambda size: size)
def _fill_table(links: Floats, pairs: Indices, size: int, changed: Indices, places: Indices, table: Floats) -> None:
    for at in range(size):
        first, second = pairs[at] >> 2 * _BITS, (pairs[at] >> _BITS) & _FIELD
        if max(changed[first], changed[second]) <= pairs[at] & _FIELD:
            table[places[first], places[second]] = links[at]
