"""SMOreg's solver: the method of Shevade, Keerthi, Bhattacharyya and Murthy (2000).

A row has twin multipliers, for lying above and below the tube, of which at most one is not 0. Its coefficient is the
first less the second, and its error is its target less the output.
"""

import math
from typing import NamedTuple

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

#: A multiplier that is within this share of the cost from a bound is put on the bound.
_SNAP = 1e-10
#: Two orders of summing an output differ by far less than this share of the most that its terms can add up to.
_ROUNDING = 1e-10


class Settings(NamedTuple):
    tol: float
    #: Half the width of the tube, within which an error costs nothing.
    epsilon: float
    least_change: float
    #: Whether a short sweep visits each free row. If not, it steps with the two marks' rows again and again.
    walks_free_rows: bool


def solve(x: Matrix, targets: Floats, costs: Floats, function: KernelFunction, settings: Settings) -> Solver:
    solver = make_solver(x, targets, costs, function)
    table = solver.table[:-1]
    table[:, ERROR], table[:, CEILING_OFFSET], table[:, FLOOR_OFFSET] = targets, settings.epsilon, -settings.epsilon
    solver.levels[:] = targets[0] + settings.epsilon, targets[0] - settings.epsilon
    slack = _ROUNDING * (float(costs.sum()) * float(solver.rows.squares.max()) + float(np.abs(targets).max()))
    run_sweeps(solver, lambda sweep, work: _advance(solver, sweep, work, settings, slack))
    return solver


@kernel(steps=expected_steps)
def _advance(solver: Solver, sweep: Sweep, work: int, settings: Settings, slack: float) -> Sweep:
    """Go on until a full sweep makes no step, or the work is spent. Short sweeps lie between full ones."""
    (row, is_full, has_stepped), size = sweep, len(solver.table) - 1
    free, marks, levels = solver.free, solver.marks, solver.levels
    while work > 0 and not should_pause():
        if row == size:
            if is_full and not has_stepped:
                break
            is_full, has_stepped = not has_stepped, False
            row = 0 if is_full or not settings.walks_free_rows else _older_member(free, free.counts[USED])
            continue
        for group in (solver.support, free):
            close_holes(group, solver.rows)
        visits, slot = is_full or settings.walks_free_rows, free.slots[row]
        i, j = (_visit(solver, row, settings.tol, slack), row) if visits else (marks[CEILING], marks[FLOOR])
        stepped = i >= 0 and i != j and _step(solver, i, j, settings)
        has_stepped |= stepped
        work -= 10 + solver.support.counts[USED] * (stepped or not len(solver.weights))
        if is_full:
            row += 1
        elif visits and not levels[FLOOR] - levels[CEILING] < 2 * settings.tol:
            row = _older_member(free, slot)
        elif visits or not (stepped and levels[CEILING] <= levels[FLOOR] - 2 * settings.tol):
            row, has_stepped = size, False
    return Sweep(row, is_full, has_stepped)


@jitable
def _older_member(free: RowSet, slot: int) -> int:
    """The newest row before this slot, or the number of rows."""
    for earlier in range(slot - 1, -1, -1):
        if free.slots[free.members[earlier]] >= 0:
            return free.members[earlier]
    return len(free.slots) - 1


@always_inline
def _visit(solver: Solver, row: int, tol: float, slack: float) -> int:
    """Bring the row's error up to date. Return its partner for a step, or -1 if it is within the tolerance."""
    entry, marks, levels = solver.table[row], solver.marks, solver.levels
    if solver.free.slots[row] < 0:
        if len(solver.weights) and row != marks[CEILING] and row != marks[FLOOR]:
            # Weka sums over the support vectors even for a linear kernel. The weights show when that can be spared.
            estimate = entry[TARGET] - dot(solver.rows, row, solver.weights, 0.0)
            if _is_settled(
                estimate + entry[CEILING_OFFSET] - slack, estimate + entry[FLOOR_OFFSET] + slack, levels, tol
            ):
                return -1
        entry[ERROR] = entry[TARGET] - support_sum(solver, row)
        offer_marks(solver.table, marks, levels, row, False)
    ceiling, floor = entry[ERROR] + entry[CEILING_OFFSET], entry[ERROR] + entry[FLOOR_OFFSET]
    if levels[FLOOR] - ceiling > 2 * tol:
        return marks[CEILING if floor > -math.inf and ceiling - levels[CEILING] > levels[FLOOR] - ceiling else FLOOR]
    if floor - levels[CEILING] > 2 * tol:
        return marks[FLOOR if ceiling < math.inf and levels[FLOOR] - floor > floor - levels[CEILING] else CEILING]
    return -1


@jitable
def _is_settled(ceiling: float, floor: float, levels: Floats, tol: float) -> bool:
    """Whether a row with this ceiling and floor would neither take a mark nor make a step."""
    takes_no_mark = ceiling > levels[CEILING] and floor < levels[FLOOR]
    return takes_no_mark and levels[FLOOR] - ceiling < 2 * tol and floor - levels[CEILING] < 2 * tol


@always_inline
def _step(solver: Solver, i: int, j: int, settings: Settings) -> bool:
    """Move the two rows' multipliers to their joint optimum. Return whether they moved."""
    table, between = solver.table, pair_value(solver, i, j)
    curvature = -2 * between + table[i, OWN_VALUE] + table[j, OWN_VALUE]
    if not curvature > 0:
        return False
    old_i, old_j = table[i, COEFFICIENT], table[j, COEFFICIENT]
    new_i, new_j = _optimum(table[i], table[j], curvature, settings)
    if not (_has_moved(old_i, new_i, settings.least_change) or _has_moved(old_j, new_j, settings.least_change)):
        return False
    for row, coefficient in ((i, new_i), (j, new_j)):
        if len(solver.weights):
            add_row(solver.rows, row, solver.weights, coefficient - table[row, COEFFICIENT])
        _set_coefficient(table[row], coefficient, settings.epsilon)
        set_membership(solver.support, solver.rows, row, coefficient != 0)
    finish_step(solver, (i, j), (old_i - new_i, old_j - new_j), between)
    return True


@jitable
def _optimum(first: Floats, second: Floats, curvature: float, settings: Settings) -> tuple[float, float]:
    """The pair's new coefficients. Each of the four pairings of their twin multipliers is tried at most once."""
    new_i, new_j, gap = first[COEFFICIENT], second[COEFFICIENT], first[ERROR] - second[ERROR]
    total, tried, pairing = new_i + new_j, 0, 0
    while pairing < 4:
        s, t = 1.0 if pairing < 2 else -1.0, -1.0 if pairing & 1 else 1.0  # the signs of the twins that are paired
        a, b, pull = s * new_i, t * new_j, gap - (s - t) * settings.epsilon
        if tried >> pairing & 1 or not ((a > 0 or (a == 0 and s * pull > 0)) and (b > 0 or (b == 0 and t * pull < 0))):
            pairing += 1
            continue
        low = max(0.0, t * total - first[COST] if s == t else t * total)
        high = min(second[COST], t * total if s == t else t * total + first[COST])
        if low >= high:
            break
        new_b = b - t * pull / curvature
        new_b = _snapped(low if new_b < low else high if new_b > high else new_b, second[COST])
        new_a = _snapped(a - s * t * (new_b - b), first[COST])
        if abs(new_a - a) > settings.least_change:
            new_i, new_j, gap = s * new_a, t * new_b, gap + curvature * t * (new_b - b)
        tried, pairing = tried | 1 << pairing, 0
    return new_i, new_j


@jitable
def _snapped(multiplier: float, cost: float) -> float:
    return cost if multiplier > cost - _SNAP * cost else 0.0 if multiplier <= _SNAP * cost else multiplier


@jitable
def _has_moved(old: float, new: float, least_change: float) -> bool:
    """Whether either of the twin multipliers behind a coefficient has changed by more than the least change."""
    return (max(abs(old), abs(new)) if old * new < 0 else abs(new - old)) > least_change


@jitable
def _set_coefficient(entry: Floats, coefficient: float, epsilon: float) -> None:
    entry[COEFFICIENT] = coefficient
    entry[CEILING_OFFSET] = -epsilon if coefficient > 0 else epsilon if coefficient > -entry[COST] else math.inf
    entry[FLOOR_OFFSET] = epsilon if coefficient < 0 else -epsilon if coefficient < entry[COST] else -math.inf
