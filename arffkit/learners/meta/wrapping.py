"""The steps that wrappers share: drawing rows by weight, and handing seeds to their members."""

from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

import numpy as np

from arffkit.arithmetic.generator import JavaRandom
from arffkit.arithmetic.sampling import RowSampler
from arffkit.dataset.dataset import Dataset
from arffkit.filters.base import Filter
from arffkit.learners.base import Learner
from arffkit.learners.seeding import data_generator
from arffkit.schemes.values import Whole

Member = TypeVar("Member", Learner, Filter)


def drawn(data: Dataset, random: JavaRandom) -> Dataset:
    """As many rows as there are, drawn by weight with replacement. They are in the order drawn, with weights of 1."""
    return data.take(RowSampler(data.weights).draw(random, len(data))).with_weights(np.ones(len(data)))


def with_next_seed(member: Member, next_seed: Callable[[], int]) -> Member:
    """The member with a new seed if it takes one. Otherwise no number is used up.

    As in Weka, a member that takes no negative seed keeps its own in place of one.
    """
    if not member.capabilities.takes_seed:
        return member
    seed, allowed = next_seed(), member.option_named("random_state").values
    is_too_low = isinstance(allowed, Whole) and seed < allowed.least
    return member if is_too_low else member.with_settings({"random_state": seed})


def has_own_seed(member: Learner | Filter) -> bool:
    """Whether the user chose a seed that a wrapper would replace."""
    takes_seed = member.capabilities.takes_seed
    return takes_seed and member.value_of("random_state") != member.option_named("random_state").default


class Wrapping:
    """Prepares a wrapper's members and their rows from one generator, which starts from the wrapper's own rows."""

    def __init__(self, data: Dataset, seed: int) -> None:
        self._data, self._seed = data, seed

    @cached_property
    def random(self) -> JavaRandom:
        return data_generator(self._data, self._seed)

    def rows_for(self, member: Learner | Filter, data: Dataset) -> Dataset:
        """The rows as they are, or a draw if their weights are uneven and the member cannot use weights."""
        if member.capabilities.uses_weights or (data.weights == data.weights[0]).all():
            return data
        return drawn(data, self.random)

    def seeded(self, member: Member) -> Member:
        return with_next_seed(member, lambda: self.random.next_int())
