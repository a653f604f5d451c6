"""One cycle of an associator: the large sets at one support, and their rules."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import reduce
from operator import and_
from typing import NamedTuple

from arffkit.associations.itemsets import MOST_SETS, Item, large_sets
from arffkit.associations.rules import Criteria, Ranking, Rule
from arffkit.dataset.attribute import Attribute
from arffkit.runtime.progress import tracked


class ItemSet(NamedTuple):
    """Some items, and the number of rows that hold them all."""

    items: tuple[Item, ...]
    rows: int


class PlainCycle:
    """Any item may stand on either side of a rule."""

    def __init__(self, items: Mapping[Item, int], criteria: Criteria, least: int, most_items: int = 0) -> None:
        self.least, self._items = least, list(items)
        self._sets = large_sets(list(items.values()), least, most_items)
        self._ranking = Ranking(self._sets, criteria)
        self.found = self._ranking.found
        #: The number of large sets of each size from 1.
        self.sizes = [len(numbers) for numbers in self._sets.by_size[1:]]

    def best(self) -> list[Rule]:
        return self._ranking.best(self._items)

    def item_sets(self) -> list[ItemSet]:
        named = (tuple(self._items[item] for item in items) for items in self._sets.members())
        return list(map(ItemSet, named, self._sets.counts[1:].tolist()))

    def set_lines(self) -> list[str]:
        """Weka's text for each set."""
        return [f"{items_text(items)} {count}\n" for items, count in self.item_sets()]


class _ClassSet(NamedTuple):
    """Items with a class label. The fields are in the order by which Weka sorts them."""

    size: int
    first_item: int
    label: int
    items: tuple[int, ...]
    premise_count: int
    both_count: int


class ClassCycle:
    """Each set is some items of the other attributes with one class label, and has one rule."""

    def __init__(self, items: Mapping[Item, int], target: Attribute, criteria: Criteria, least: int) -> None:
        self.least, self._criteria = least, criteria
        self._items = [item for item in items if item.attribute != target.name]
        self._labels = [Item(target.name, label) for label in target.labels]
        self._label_rows = [items.get(label, 0) for label in self._labels]
        self._sets = self._large_sets([items[item] for item in self._items])
        self._rules = [
            each
            for each in self._sets
            if each.both_count / each.premise_count >= criteria.min_metric and each.both_count <= criteria.most_count
        ]
        self.found = len(self._rules)
        self.sizes = list(Counter(each.size for each in self._sets).values())

    def _large_sets(self, rows: Sequence[int]) -> list[_ClassSet]:
        by_label, room = {}, MOST_SETS
        for label, within in enumerate(self._label_rows):
            if within:
                by_label[label] = large_sets([bits & within for bits in rows], self.least, room=room)
                room -= len(by_label[label].counts) - 1
        found = []
        for label, sets in by_label.items():
            for items, count in tracked(zip(sets.members(), sets.counts[1:].tolist(), strict=True), "Rules", None):
                premise_count = reduce(and_, map(rows.__getitem__, items)).bit_count()
                found.append(_ClassSet(len(items), items[0], label, items, premise_count, count))
        return sorted(found)

    def _premise(self, found: _ClassSet) -> tuple[Item, ...]:
        return tuple(self._items[item] for item in found.items)

    def best(self) -> list[Rule]:
        ranked = sorted(self._rules, key=lambda each: (-each.both_count / each.premise_count, -each.both_count))
        return [
            Rule(
                self._premise(each),
                (self._labels[each.label],),
                each.premise_count,
                self._label_rows[each.label].bit_count(),
                each.both_count,
                self._criteria.instances,
            )
            for each in ranked[: int(self._criteria.wanted)]
        ]

    def item_sets(self) -> list[ItemSet]:
        return [ItemSet((*self._premise(each), self._labels[each.label]), each.both_count) for each in self._sets]

    def set_lines(self) -> list[str]:
        """Weka's text for each set."""
        return [
            f"{items_text(self._premise(each))} {each.premise_count}\n{each.label}  {each.both_count}\n"
            for each in self._sets
        ]


Cycle = PlainCycle | ClassCycle


def items_text(items: Sequence[Item]) -> str:
    return " ".join(map(str, items))
