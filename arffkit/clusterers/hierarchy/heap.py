"""The pairs of clusters, least link first.

Equal links are common, and the way that a binary heap moves its items decides between them. So this one moves them
exactly as Java's priority queue does, and outdated pairs stay in it until they come out.
"""

import numpy as np

from arffkit.runtime.compiler import kernel
from arffkit.runtime.conversions import unsigned
from arffkit.saving.records import Floats, Indices

#: A pair is one integer of three fields with so many bits: its two clusters, and the merges made before it entered.
_BITS = 20
_FIELD = (1 << _BITS) - 1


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
        self._size, first, second, link = _pop(self._links, self._pairs, self._size, self._changed)
        self._merges += 1
        self._changed[first], self._changed[second] = self._merges, _FIELD
        return first, second, link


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
    while True:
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
