"""Finding the large item sets: those that at least some number of rows hold.

The rows that hold an item are the bits of one Python integer, so counting a set is an `&` and a `bit_count`.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import chain
from operator import or_
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.dataset import Dataset
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Floats, Indices

MOST_SETS = 1_000_000
_TOO_MANY_SETS = f"more than {MOST_SETS:,} large item sets"
#: Every part of a large set is large, so one set of more items than this proves that there are too many.
_MOST_ITEMS_IN_A_SET = MOST_SETS.bit_length() - 1
#: Up to so many labels, it is quicker to make every item than to count first which are too rare.
_FEW_LABELS = 4
#: So few sets are joined too quickly to be worth a check for Stop.
_FEW_SIBLINGS = 8


class LimitError(Exception):
    """Mining has passed a limit. The argument says what there is too much of."""


class Item(NamedTuple):
    """An attribute with one of its labels."""

    attribute: str
    label: str

    def __str__(self) -> str:
        return f"{self.attribute}={self.label}"


def item_rows(data: Dataset, positions: Callable[[int], Sequence[int]], least: int) -> dict[Item, int]:
    """The items that at least so many rows hold, each with those rows. A missing value matches no item.

    `positions` takes an attribute's index, and gives the positions of the labels that are items.
    """
    found = {}
    for index, (attribute, column) in enumerate(zip(data.attributes, _columns(data), strict=True)):
        wanted = positions(index)
        if len(wanted) > _FEW_LABELS:
            counts = np.bincount(column[column >= 0].astype(np.intp), minlength=len(attribute.labels))
            wanted = [position for position in wanted if counts[position] >= least]
        for position in wanted:
            rows = _as_bits(column == position)
            if rows.bit_count() >= least:
                found[Item(attribute.name, attribute.labels[position])] = rows
    return found


def _columns(data: Dataset) -> Iterator[Floats]:
    if not data.is_sparse:
        yield from data.values.T
        return
    stored = data.values.tocsc()
    for start, end in zip(stored.indptr[:-1], stored.indptr[1:], strict=True):
        column = np.zeros(len(data))
        column[stored.indices[start:end]] = stored.data[start:end]
        yield column


def _as_bits(mask: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(mask).tobytes())


@dataclass(frozen=True, eq=False)
class ItemSets:
    """Large sets, numbered by size and then in the order of their items. Set 0 is the empty one.

    A set is stored as its last item and its parent, which is the set of its other items.
    """

    item_count: int
    parents: Indices
    last_items: Indices
    counts: Indices
    #: For each size from 0, the numbers of its sets.
    by_size: list[range]

    def items_of(self, number: int) -> list[int]:
        items = []
        while number:
            items.append(int(self.last_items[number]))
            number = self.parents[number]
        return items[::-1]

    def members(self) -> list[tuple[int, ...]]:
        """The items of every set but the empty one."""
        members: list[tuple[int, ...]] = [()]
        for parent, item in zip(self.parents[1:].tolist(), self.last_items[1:].tolist(), strict=True):
            members.append((*members[parent], item))
        return members[1:]

    def extended(self, sets: Indices, items: Indices) -> Indices:
        """The number of each set with one later item added. The result must be large."""
        return np.searchsorted(self._keys, sets * self.item_count + items)

    @cached_property
    def _keys(self) -> Indices:
        return self.parents * self.item_count + self.last_items

    @cached_property
    def tables(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """Two arrays of [set, place]: the item at that place, and the number of the set without that item."""
        items, without = np.zeros((2, len(self.counts), len(self.by_size) - 1), np.int32)
        for last, numbers in enumerate(self.by_size[1:]):
            level = slice(numbers.start, numbers.stop)
            parents, last_items = self.parents[level], self.last_items[level]
            items[level] = items[parents]
            items[level, last], without[level, last] = last_items, parents
            without[level, :last] = self.extended(without[parents, :last].T.astype(np.intp), last_items).T
        return items, without


def large_sets(rows: Sequence[int], least: int, most_items: int = 0, room: int = MOST_SETS) -> ItemSets:
    """All the sets that at least so many rows hold. `rows` has each item's bits, and `room` limits the sets.

    A `most_items` that is not positive is no limit.
    """
    # For each size, three numbers for each set: its parent's place in the size before, its last item, its count.
    levels: list[list[int]] = [[-1, 0, 0]]

    def descend(parent: int, siblings: list[tuple[int, int, int]], size: int) -> None:
        """Record sets that differ only in their last item, and join each with the later ones.

        Going depth first keeps few sets' rows in memory, and still meets the sets of each size in order.
        """
        nonlocal room
        room -= len(siblings)
        if room < 0 or size > _MOST_ITEMS_IN_A_SET:
            raise LimitError(_TOO_MANY_SETS)
        if size == len(levels):
            levels.append([])
        level, first = levels[size], len(levels[size]) // 3
        for item, _, count in siblings:
            level += parent, item, count
        places = range(0 if size == most_items else len(siblings) - 1)
        for place in tracked(places, "Item sets", len(places)) if len(places) > _FEW_SIBLINGS else places:
            held = siblings[place][1]
            joined = [
                (item, both, count)
                for item, other, _ in siblings[place + 1 :]
                if (count := (both := held & other).bit_count()) >= least
            ]
            if joined:
                descend(first + place, joined, size + 1)

    if singles := [(item, bits, count) for item, bits in enumerate(rows) if (count := bits.bit_count()) >= least]:
        if _sure_count(singles, least, most_items) > room:
            raise LimitError(_TOO_MANY_SETS)
        descend(0, singles, 1)
    return _numbered(levels, len(rows))


def _sure_count(singles: list[tuple[int, int, int]], least: int, most_items: int) -> int:
    """A number of sets that must be large, which shows without a search that nearly constant attributes make too many.

    An item takes from a set's count at most the rows that lack it, so any few of the commonest items are a large set.
    """
    whole, sure = reduce(or_, (bits for _, bits, _ in singles)).bit_count(), 0
    for commonest, lacking in enumerate(sorted(whole - count for _, _, count in singles), 1):
        longest = min(commonest, (whole - least) // lacking if lacking else commonest)
        longest = min(longest, most_items) if most_items > 0 else longest
        sure = max(sure, sum(math.comb(commonest, size) for size in range(1, longest + 1)))
        if sure > MOST_SETS or 2 * lacking > whole - least:
            break
    return sure


def _numbered(levels: list[list[int]], item_count: int) -> ItemSets:
    parents, last_items, counts = np.fromiter(chain.from_iterable(levels), np.intp).reshape(-1, 3).T.copy()
    by_size = [range(1)]
    for level in levels[1:]:
        smaller = by_size[-1]
        by_size.append(range(smaller.stop, smaller.stop + len(level) // 3))
        parents[smaller.stop : by_size[-1].stop] += smaller.start
    return ItemSets(item_count, parents, last_items, counts, by_size)
