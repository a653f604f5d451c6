"""Many of java.util.Random's draws at once. Its state after j steps has a closed form, which NumPy can compute."""

import numpy as np
from numpy.typing import NDArray

from arffkit.arithmetic.generator import INCREMENT, MASK, MULTIPLIER, JavaRandom

_BLOCK_STEPS = 100_000


def draw_rounds(
    random: JavaRandom, rounds: int, bound: int, doubles: int
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """The results of so many rounds, each of one `next_below(bound)` and then so many `next_double()`."""
    wholes, fractions = np.empty(rounds, np.intp), np.empty((rounds, doubles))
    width, done = 1 + 2 * doubles, 0
    while done < rounds:
        count = min(rounds - done, 1 + _BLOCK_STEPS // width)
        states = _next_states(random.state[0], count * width).reshape(count, width)
        draws = states[:, 0] >> 17
        wholes[done : done + count] = (bound * draws) >> 31 if bound & (bound - 1) == 0 else draws % bound
        fractions[done : done + count] = (((states[:, 1::2] >> 22) << 27) + (states[:, 2::2] >> 21)) / (1 << 53)
        # Java rejects a draw from the last, incomplete run of `bound` numbers, and starts that round again.
        rejected = np.flatnonzero(draws - draws % bound + bound > 1 << 31)
        random.state[0] = int(states[rejected[0], 0] if rejected.size else states[-1, -1])
        done += int(rejected[0]) if rejected.size else count
    return wholes, fractions


def _next_states(state: int, count: int) -> NDArray[np.int64]:
    """With a the multiplier, step j gives a^j state + 11 (1 + a + … + a^(j-1)). Overflow loses no low bits."""
    powers = np.cumprod(np.full(count, MULTIPLIER, np.uint64))
    sums = np.cumsum(powers) - powers + np.uint64(1)
    return ((powers * np.uint64(state) + sums * np.uint64(INCREMENT)) & np.uint64(MASK)).astype(np.int64)
