"""SMO's solver: the method of Platt (1998), with "Modification 1" of Keerthi and others (2001).

A row's target is -1 or 1, its coefficient is its target times its multiplier, and its error is the output less its
target. It has a ceiling while its coefficient can grow, and a floor while that can shrink.
"""

import math

import numpy as np

from arffkit.dataset.dataset import Matrix
from arffkit.learners.functions.rows import USED, RowSet, add_row, close_holes, dot, set_membership
from arffkit.learners.functions.smo.kernels import KernelFunction
from arffkit.learners.functions.smo.solver import (
    CEILING,
    CEILING_OFFSET,
    COEFFICIENT,
    COST,
    ERROR,
    FLOOR,
    FLOOR_OFFSET,
    OWN_VALUE,
    TARGET,
    Solver,
    Sweep,
    expected_steps,
    finish_step,
    make_solver,
    offer_marks,
    pair_value,
    run_sweeps,
    support_sum,
)
from arffkit.runtime.compiler import always_inline, jitable, kernel, should_pause
from arffkit.saving.records import Floats


def solve(x: Matrix, targets: Floats, costs: Floats, function: KernelFunction, tol: float, epsilon: float) -> Solver:
    """Separate the rows, among which both targets occur."""
    solver = make_solver(x, targets, costs, function)
    for mark, offset, target in ((CEILING, CEILING_OFFSET, 1), (FLOOR, FLOOR_OFFSET, -1)):
        rows = np.flatnonzero(targets == target)
        solver.table[rows, offset] = 0
        solver.marks[mark] = rows[-1]
        solver.levels[mark] = solver.table[rows[-1], ERROR] = -target
    run_sweeps(solver, lambda sweep, work: _advance(solver, sweep, work, tol, epsilon))
    return solver


@kernel(steps=expected_steps)
def _advance(solver: Solver, sweep: Sweep, work: int, tol: float, epsilon: float) -> Sweep:
    """Go on until a full sweep makes no step, or the work is spent. Sweeps of the free rows lie between full ones."""
    (row, is_full, has_stepped), size = sweep, len(solver.table) - 1
    while work > 0 and not should_pause():
        if row == size:
            if is_full and not has_stepped:
                break
            row, is_full, has_stepped = _next_free(solver.free, -1) if has_stepped else 0, not has_stepped, False
            continue
        partner = _visit(solver, row, tol)
        if partner >= 0 and partner != row:
            has_stepped |= _step(solver, partner, row, epsilon)
        work -= 10 + solver.support.counts[USED] + solver.free.counts[USED]
        if is_full:
            row += 1
        elif solver.levels[CEILING] > solver.levels[FLOOR] - 2 * tol:
            row, has_stepped = size, False
        else:
            row = _next_free(solver.free, row)
    return Sweep(row, is_full, has_stepped)


@jitable
def _next_free(free: RowSet, row: int) -> int:
    """The first free row after this one, or the number of rows."""
    size = first = len(free.slots) - 1
    for slot in range(free.counts[USED]):
        first = min(first, free.members[slot] if free.members[slot] > row else size)
    return first


@always_inline
def _output(solver: Solver, row: int) -> float:
    return dot(solver.rows, row, solver.weights, 0.0) if len(solver.weights) else support_sum(solver, row)


@always_inline
def _visit(solver: Solver, row: int, tol: float) -> int:
    """Bring the row's error up to date. Return its partner for a step, or -1 if it is within the tolerance."""
    table, levels = solver.table, solver.levels
    if solver.free.slots[row] < 0:
        table[row, ERROR] = _output(solver, row) - table[row, TARGET]
        offer_marks(table, solver.marks, levels, row, False)
    under_floor = levels[FLOOR] - (table[row, ERROR] + table[row, CEILING_OFFSET])
    over_ceiling = table[row, ERROR] + table[row, FLOOR_OFFSET] - levels[CEILING]
    if under_floor > 2 * tol or over_ceiling > 2 * tol:
        return solver.marks[FLOOR if under_floor > over_ceiling else CEILING]
    return -1


@always_inline
def _step(solver: Solver, i: int, j: int, epsilon: float) -> bool:
    """Move the two rows' multipliers to their joint optimum. Return whether they moved."""
    table = solver.table
    old_i, old_j, sign = abs(table[i, COEFFICIENT]), abs(table[j, COEFFICIENT]), table[i, TARGET] * table[j, TARGET]
    if sign < 0:
        low, high = max(0.0, old_j - old_i), min(table[j, COST], table[i, COST] + old_j - old_i)
    else:
        low, high = max(0.0, old_i + old_j - table[i, COST]), min(table[j, COST], old_i + old_j)
    if low >= high:
        return False
    between = pair_value(solver, i, j)
    curvature = 2 * between - table[i, OWN_VALUE] - table[j, OWN_VALUE]
    if curvature < 0:
        new_j = old_j - table[j, TARGET] * (table[i, ERROR] - table[j, ERROR]) / curvature
        new_j = low if new_j < low else high if new_j > high else new_j
    else:
        outputs = _output(solver, i), _output(solver, j)
        at_low = _objective(table[i], table[j], outputs, between, low)
        at_high = _objective(table[i], table[j], outputs, between, high)
        new_j = low if at_low > at_high + epsilon else high if at_low < at_high - epsilon else old_j
    if new_j == old_j or not abs(new_j - old_j) >= epsilon * (new_j + old_j + epsilon):
        return False
    new_i = min(max(old_i + sign * (old_j - new_j), 0.0), table[i, COST])
    changes = table[i, TARGET] * (new_i - old_i), table[j, TARGET] * (new_j - old_j)
    for row, multiplier, change in ((i, new_i, changes[0]), (j, new_j, changes[1])):
        _set_multiplier(table[row], multiplier)
        if len(solver.weights):
            add_row(solver.rows, row, solver.weights, change)
        else:
            set_membership(solver.support, solver.rows, row, multiplier > 0)
    for group in (solver.support, solver.free):
        close_holes(group, solver.rows)
    finish_step(solver, (i, j), changes, between)
    return True


@jitable
def _objective(first: Floats, second: Floats, outputs: tuple[float, float], between: float, end: float) -> float:
    """The dual objective, but for a constant, if the second row's multiplier moves to this end of its range."""
    sign = first[TARGET] * second[TARGET]
    other = abs(first[COEFFICIENT]) + sign * abs(second[COEFFICIENT]) - sign * end
    rest_of_first = outputs[0] - first[COEFFICIENT] * first[OWN_VALUE] - second[COEFFICIENT] * between
    rest_of_second = outputs[1] - first[COEFFICIENT] * between - second[COEFFICIENT] * second[OWN_VALUE]
    objective = other + end - 0.5 * first[OWN_VALUE] * other * other - 0.5 * second[OWN_VALUE] * end * end
    objective -= sign * between * other * end
    return objective - first[TARGET] * other * rest_of_first - second[TARGET] * end * rest_of_second


@jitable
def _set_multiplier(entry: Floats, multiplier: float) -> None:
    can_rise, can_fall = multiplier < entry[COST], multiplier > 0
    entry[COEFFICIENT] = entry[TARGET] * multiplier
    entry[CEILING_OFFSET] = 0.0 if (can_rise if entry[TARGET] > 0 else can_fall) else math.inf
    entry[FLOOR_OFFSET] = 0.0 if (can_fall if entry[TARGET] > 0 else can_rise) else -math.inf
