"""Which rows train and which test, exactly as Weka draws them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arffkit.arithmetic.generator import JavaRandom
from arffkit.runtime.compiler import kernel

Rows = NDArray[np.intp]


class Fold(NamedTuple):
    train: Rows
    test: Rows


@kernel(steps=lambda members: len(members))
def _bring_to_front(rows: Rows, members: Rows) -> None:
    for place in range(len(members)):
        rows[place], rows[members[place]] = rows[members[place]], rows[place]


def _grouped_by_class(rows: Rows, classes: Rows) -> Rows:
    """Weka groups by trading places, not by a stable sort, and where the displaced rows land decides the folds."""
    rows, start = rows.copy(), 0
    while start < len(rows):
        members = np.flatnonzero(classes[rows[start:]] == classes[rows[start]])
        _bring_to_front(rows[start:], members)
        start += len(members)
    return rows


def dealt(rows: Rows, count: int) -> Rows:
    """The rows dealt like cards into so many piles, and the piles joined."""
    return np.concatenate([rows[first::count] for first in range(count)])


def stratified(rows: Rows, classes: Rows, count: int) -> Rows:
    """The rows in the order of Weka's `stratify`, in which each of so many blocks has its share of every class."""
    return dealt(_grouped_by_class(rows, classes), count)


def fold_block(rows: int, count: int, number: int) -> slice:
    """The block of this number from 0, when so many rows are cut into so many blocks. The longer blocks come first."""
    size, longer = divmod(rows, count)
    start = number * size + min(number, longer)
    return slice(start, start + size + (number < longer))


def block_fold(rows: Rows, count: int, number: int, random: JavaRandom) -> Fold:
    """Cut the rows into so many blocks. The block of this number from 0 tests, and the others, shuffled, train."""
    block = fold_block(len(rows), count, number)
    return Fold(random.shuffled(np.delete(rows, block)), rows[block])


def cross_validation(classes: Rows, count: int, seed: int) -> Iterator[Fold]:
    """Stratified folds. The order of the training rows matters too, to SVMs and random trees."""
    random = JavaRandom(seed)
    rows = stratified(random.shuffled(np.arange(len(classes))), classes, count)
    return (block_fold(rows, count, number, random) for number in range(count))


def unstratified_folds(size: int, count: int, seed: int) -> Iterator[Fold]:
    """The folds for a numeric class."""
    random = JavaRandom(seed)
    rows = random.shuffled(np.arange(size))
    return (block_fold(rows, count, number, random) for number in range(count))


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
        cut = _drawn_share(len(group), percent, random)
        train.append(group[:cut])
        test.append(group[cut:])
    return Fold(random.shuffled(np.concatenate(train)), random.shuffled(np.concatenate(test)))


def unstratified_split(size: int, percent: float, seed: int) -> Fold:
    """The Experimenter's percentage split for a numeric class."""
    random = JavaRandom(seed)
    rows = random.shuffled(np.arange(size))
    cut = _drawn_share(size, percent, random)
    return Fold(rows[:cut], rows[cut:])


def _drawn_share(size: int, percent: float, random: JavaRandom) -> int:
    """So many percent of the rows. A fraction of a row is the chance of one more."""
    share = size * percent / 100
    return int(share) + (random.next_double() < share - int(share))
