"""The steps of libsvm's solver. Each changes two variables, chosen by the rule of Fan, Chen and Lin (2005).

The solver stops at a tolerance, so its result depends on its path. Ties and the order of arithmetic are libsvm's.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arffkit.learners.functions.svm.dual_scans import choose_falling, choose_rising, curvature, follow_step
from arffkit.learners.functions.svm.kernel_rows import KernelRows, add_term, look_up
from arffkit.runtime.compiler import always_inline, jitable, kernel
from arffkit.saving.records import Floats, Indices


class Variables(NamedTuple):
    """The variables that the solver is working on. The last axis of each array runs over them."""

    coefficients: Floats
    lower: Floats
    upper: Floats
    #: A target less the machine's output without its intercept. It is the slope of the objective, negated.
    residuals: Floats
    #: The kernel's value for a variable's row with itself.
    own_values: Floats
    #: A step takes both of its variables from one group, and keeps their sum.
    groups: Indices
    #: The variable's row among all training rows, and among those that the active rows' cache is for.
    rows: Indices
    places: Indices


class BoundOutputs(NamedTuple):
    """What the variables at their limits add to each training row's output. It restores residuals after shrinking."""

    cache: KernelRows
    totals: Floats


class Workspace(NamedTuple):
    #: [group, variable]: whether it is in that group and has room to move that way.
    can_rise: NDArray[np.bool_]
    can_fall: NDArray[np.bool_]
    #: [group, variable]: the kernel's values with the group's rising variable. A last line is for the falling one.
    values: NDArray[np.float32]
    #: [variable]: its merit as a choice, as an integer.
    keys: Indices


def make_workspace(variables: Variables, groups: int) -> Workspace:
    belongs, count = variables.groups == np.arange(groups)[:, None], len(variables.rows)
    can_rise, can_fall = variables.coefficients < variables.upper, variables.coefficients > variables.lower
    values = np.empty((groups + 1, count), np.float32)
    return Workspace(belongs & can_rise, belongs & can_fall, values, np.empty(count, np.intp))


@always_inline
def _choose_pair(variables: Variables, room: Workspace, cache: KernelRows, tol: float) -> tuple[int, int]:
    """The variables that are to rise and to fall, or -1 twice if the solution is within the tolerance."""
    residuals, own_values, keys = variables.residuals, variables.own_values, room.keys
    pair, best, violations = (-1, -1), (-1, -1), 0
    for group in range(len(room.can_rise)):
        rising, values = choose_rising(residuals, room.can_rise[group], keys), room.values[group]
        if room.can_rise[group, rising]:
            look_up(cache, variables.places[rising], variables.places, values)
            falling, count = choose_falling(residuals, own_values, rising, room.can_fall[group], values, keys, tol)
            violations += count
            if (keys[falling], falling) > best:
                pair, best = (rising, falling), (keys[falling], falling)
    return pair if violations else (-1, -1)


@always_inline
def _moved(variables: Variables, rising: int, falling: int, between: float) -> tuple[float, float]:
    """The pair's best coefficients within their bounds."""
    gap = variables.residuals[rising] - variables.residuals[falling]
    step = gap / curvature(variables.own_values[rising], variables.own_values[falling], between)
    first, second = variables.coefficients[rising], variables.coefficients[falling]
    total, upper, lower = first + second, variables.upper[rising], variables.lower[falling]
    if total > upper + lower:  # the rising one meets its bound first
        if first + step > upper:
            return upper, total - upper
    elif second - step < lower:
        return total - lower, lower
    return first + step, second - step


@jitable
def _set_coefficient(variables: Variables, room: Workspace, bound: BoundOutputs, place: int, new: float) -> float:
    """It returns the change."""
    old, lower, upper = variables.coefficients[place], variables.lower[place], variables.upper[place]
    variables.coefficients[place], group, limit = new, variables.groups[place], lower + upper
    room.can_rise[group, place], room.can_fall[group, place] = new < upper, new > lower
    was_at_limit = abs(old) >= abs(limit)
    if was_at_limit != (abs(new) >= abs(limit)):
        add_term(bound.cache, variables.rows[place], -limit if was_at_limit else limit, bound.totals)
    return new - old


@kernel(steps=lambda variables, count: 10 * count * len(variables.rows))
def take_steps(
    variables: Variables, room: Workspace, cache: KernelRows, bound: BoundOutputs, tol: float, count: int
) -> int:
    """Take so many steps, or fewer if these variables are then within the tolerance. It returns their number."""
    residuals, falling_values = variables.residuals, room.values[-1]
    for done in range(count):
        rising, falling = _choose_pair(variables, room, cache, tol)
        if rising < 0:
            return done
        rising_values = room.values[variables.groups[rising]]
        look_up(cache, variables.places[falling], variables.places, falling_values)
        first, second = _moved(variables, rising, falling, rising_values[falling])
        rise = _set_coefficient(variables, room, bound, rising, first)
        fall = _set_coefficient(variables, room, bound, falling, second)
        follow_step(residuals, rising_values, rise, falling_values, fall)
    return count
