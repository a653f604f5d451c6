"""java.util.Random, which decides Weka's folds, bags and attribute draws.

The state is a one-item sequence, so that the same functions serve Python callers, on a list, and kernels, on an
int64 array.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from arffkit.runtime.compiler import compiled_as, jitable, kernel

State = Any  # list[int] in Python, an int64 array of one item in a kernel

MULTIPLIER, INCREMENT = 0x5DEECE66D, 11
MASK = (1 << 48) - 1


@jitable
def seeded(seed: int) -> int:
    """The generator's first state for a seed."""
    return (seed ^ MULTIPLIER) & MASK


@jitable
def next_bits(state: State, bits: int) -> int:
    state[0] = (state[0] * MULTIPLIER + INCREMENT) & MASK
    return state[0] >> (48 - bits)


@jitable
def signed32(value: int) -> int:
    """Wrap as Java's int does."""
    return ((value + (1 << 31)) & 0xFFFFFFFF) - (1 << 31)


@jitable
def next_int(state: State) -> int:
    return signed32(next_bits(state, 32))


@jitable
def next_below(state: State, bound: int) -> int:
    """A whole number from 0 up to the bound, as Java's nextInt(bound) draws it."""
    draw = next_bits(state, 31)
    if bound & (bound - 1) == 0:
        return (bound * draw) >> 31
    while draw - draw % bound + bound - 1 >= 1 << 31:
        draw = next_bits(state, 31)
    return draw % bound


@jitable
def next_double(state: State) -> float:
    high = next_bits(state, 26)
    return ((high << 27) + next_bits(state, 27)) / (1 << 53)


@jitable
def shuffle(state: State, rows: Any) -> None:
    for place in range(len(rows) - 1, 0, -1):
        other = next_below(state, place + 1)
        rows[place], rows[other] = rows[other], rows[place]


@jitable
def shuffle_first(state: State, rows: Any, count: int) -> None:
    """Shuffle the first so many from the front, as libsvm and liblinear do."""
    for place in range(count):
        other = place + next_below(state, count - place)
        rows[place], rows[other] = rows[other], rows[place]


@compiled_as(shuffle)
def _shuffle_as_list(state: State, rows: Any) -> None:
    """Python shuffles a list several times faster than an array."""
    own, order = state.tolist(), rows.tolist()
    shuffle(own, order)
    state[:], rows[:] = own, order


@kernel(steps=lambda rows: len(rows) / 2)
def _shuffle_array(state: State, rows: Any) -> None:
    _shuffle_as_list(state, rows)


class JavaRandom:
    """The generator for Python callers."""

    def __init__(self, seed: int) -> None:
        self.state = [seeded(int(seed))]

    def __copy__(self) -> "JavaRandom":
        twin = JavaRandom(0)
        twin.state = [*self.state]
        return twin

    def next_int(self) -> int:
        return next_int(self.state)

    def next_below(self, bound: int) -> int:
        return next_below(self.state, bound)

    def next_double(self) -> float:
        return next_double(self.state)

    def shuffled(self, rows: NDArray[np.intp]) -> NDArray[np.intp]:
        """A copy of the rows in the order that Weka's `randomize` gives."""
        state, copy = np.array(self.state, dtype=np.int64), np.array(rows, dtype=np.intp)
        _shuffle_array(state, copy)
        self.state = state.tolist()
        return copy
