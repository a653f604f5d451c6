"""Which rows train and which test, exactly as Weka draws them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arffkit.arithmetic.generator import JavaRandom

Rows = NDArray[np.intp]


class Fold(NamedTuple):
    train: Rows
    test: Rows


def _grouped_by_class(rows: Rows, classes: Rows) -> Rows:
    """Weka groups by trading places, not by a stable sort, and where the displaced rows land decides the folds."""
    rows, start = rows.copy(), 0
    while start < len(rows):
        members = np.flatnonzero(classes[rows[start:]] == classes[rows[start]]).tolist()
        rest = rows[start:]
        for place, member in enumerate(members):
            rest[place], rest[member] = rest[member], rest[place]
        start += len(members)
    return rows


def cross_validation(classes: Rows, count: int, seed: int) -> Iterator[Fold]:
    """Stratified folds. The order of the training rows matters too, to SVMs and random trees."""
    random = JavaRandom(seed)
    grouped = _grouped_by_class(random.shuffled(np.arange(len(classes))), classes)
    blocks = [grouped[first::count] for first in range(count)]
    dealt, start = np.concatenate(blocks), 0
    for block in blocks:
        yield Fold(random.shuffled(np.delete(dealt, slice(start, start + len(block)))), block)
        start += len(block)


def percentage_split(size: int, percent: float, seed: int, preserve_order: bool) -> Fold:
    rows = np.arange(size) if preserve_order else JavaRandom(seed).shuffled(np.arange(size))
    cut = int(size * percent / 100 + 0.5)
    return Fold(rows[:cut], rows[cut:])


def experimenter_split(classes: Rows, class_count: int, percent: float, seed: int) -> Fold:
    """The Experimenter's percentage split, which unlike the Explorer's is stratified."""
    random = JavaRandom(seed)
    rows = random.shuffled(np.arange(len(classes)))
    train, test = [], []
    for label in [*range(class_count), -1]:
        group = rows[classes[rows] == label]
        share = len(group) * percent / 100
        cut = int(share) + (random.next_double() < share - int(share))
        train.append(group[:cut])
        test.append(group[cut:])
    return Fold(random.shuffled(np.concatenate(train)), random.shuffled(np.concatenate(test)))
