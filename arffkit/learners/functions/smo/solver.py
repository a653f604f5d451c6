"""What the solvers of SMO and SMOreg share: their state, kernel values, and the upkeep after a step.

Both are sequential minimal optimisation with two thresholds. Each row's error gives it a ceiling, a floor or both, and
the solution is optimal when no floor is above any ceiling. Two marks hold the least ceiling and the greatest floor that
have been seen. Errors often tie mathematically, so the order of every sum and search here decides the path.
"""

import math
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

import numpy as np

from arffkit.dataset.dataset import Matrix
from arffkit.learners.functions.products import aligned_zeros
from arffkit.learners.functions.rows import (
    USED,
    Rows,
    RowSet,
    add_row,
    dot,
    empty_set,
    fill_products,
    make_rows,
    set_membership,
)
from arffkit.learners.functions.smo.kernels import GAUSSIAN, PEARSON, POLYNOMIAL, Formula, KernelFunction, apply_formula
from arffkit.runtime.compiler import always_inline, jitable
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Floats, Indices

#: The columns of `Solver.table`. A coefficient is a multiplier with its sign, and is at most the cost in size. A row's
#: ceiling and floor are its error plus an offset, which is infinite if it has none.
TARGET, COST, COEFFICIENT, ERROR, CEILING_OFFSET, FLOOR_OFFSET, OWN_VALUE = range(7)
#: The places in `Solver.marks` and `Solver.levels`.
CEILING, FLOOR = 0, 1
#: Up to so many rows, Weka never works a pair's kernel value out twice.
_MOST_REMEMBERED_ROWS = 1000
#: A solver returns to Python after about so many multiplications, so that it can be stopped.
_WORK_PER_CALL = 300_000_000


class Solver(NamedTuple):
    rows: Rows
    formula: Formula
    #: [row, TARGET to OWN_VALUE]
    table: Floats
    #: The rows whose coefficient is not 0, and those of them whose coefficient is within its bounds too.
    support: RowSet
    free: RowSet
    #: [column]: for a linear kernel, the sum of the rows times their coefficients. It is empty for any other.
    weights: Floats
    #: The rows that hold the two marks, and their levels.
    marks: Indices
    levels: Floats
    #: [row, row]: kernel values, or NaN until they are needed. It is empty unless swapping a pair can change the last
    #: bit, since Weka then keeps the value of the order that came first.
    remembered: Floats
    #: Room for two rows' kernel values with a set, and a 0 for each column.
    scratch: Floats
    blank: Floats


class Sweep(NamedTuple):
    """Where a solver is among its passes over the rows."""

    #: The row to visit next. It is the number of rows once the sweep is over.
    row: int
    #: Whether the sweep visits all rows, or only the free ones.
    is_full: bool
    has_stepped: bool


def make_solver(x: Matrix, targets: Floats, costs: Floats, kernel: KernelFunction) -> Solver:
    """A solver whose coefficients are all 0. The caller sets the errors, offsets and marks."""
    rows, formula, (size, width) = make_rows(x), kernel.formula, x.shape
    table = np.zeros((size + 1, OWN_VALUE + 1))
    table[:size, TARGET], table[:size, COST], table[:, OWN_VALUE] = targets, costs, 1
    table[:, CEILING_OFFSET], table[:, FLOOR_OFFSET] = math.inf, -math.inf
    if formula.family == POLYNOMIAL:
        table[:, OWN_VALUE] = rows.squares
        with np.errstate(all="ignore"):
            apply_formula(formula, table[:, OWN_VALUE], 0.0, rows.squares)
    remembers = formula.family in (GAUSSIAN, PEARSON) and size <= _MOST_REMEMBERED_ROWS
    support, free = empty_set(rows, width), empty_set(rows, width)
    return Solver(
        rows,
        formula,
        table,
        support,
        free,
        weights=np.zeros(width * kernel.is_linear),
        marks=np.zeros(2, np.intp),
        levels=np.zeros(2),
        remembered=np.full(((size + 1) * remembers,) * 2, math.nan),
        scratch=aligned_zeros(2, len(free.members)),
        blank=np.zeros(width),
    )


def run_sweeps(solver: Solver, advance: Callable[[Sweep, int], Sweep]) -> None:
    """Call `advance` with the sweep and a number of kernel values to work out, until a full sweep makes no step."""
    size, sweep = len(solver.table) - 1, Sweep(0, True, False)
    work = _WORK_PER_CALL // (10 + len(solver.rows.values) // size)
    for _ in tracked(count(), "Rounds of solving", None):
        sweep = advance(sweep, work)
        if sweep == (size, True, False):
            return


def expected_steps(solver: Solver) -> float:
    """A low guess at the work of a whole fit. A longer one pauses, and can be compiled from then on."""
    return 300 * len(solver.table) + 0.2 * len(solver.table) ** 2


@jitable
def _first_value(remembered: Floats, row: int, other: int, value: float) -> float:
    if math.isnan(remembered[row, other]):
        remembered[row, other] = remembered[other, row] = value
    return remembered[row, other]


@always_inline
def pair_value(solver: Solver, row: int, other: int) -> float:
    """The kernel's value for two different rows."""
    rows, value = solver.rows, solver.scratch[0, :1]
    add_row(rows, row, solver.blank, 1.0)
    value[0] = dot(rows, other, solver.blank, 0.0)
    add_row(rows, row, solver.blank, -1.0)
    apply_formula(solver.formula, value, rows.squares[row], rows.squares[other:])
    return _first_value(solver.remembered, row, other, value[0]) if len(solver.remembered) else value[0]


@jitable
def _fill_values(solver: Solver, group: RowSet, row: int, room: Floats) -> None:
    """The kernel's value for the row with each slot of the set."""
    rows, values = solver.rows, room[: group.counts[USED]]
    fill_products(group, rows, rows, row, solver.blank, room)
    apply_formula(solver.formula, values, rows.squares[row], group.panel[-1])
    if group.slots[row] >= 0:
        values[group.slots[row]] = solver.table[row, OWN_VALUE]
    if len(solver.remembered):
        for slot in range(len(values)):
            values[slot] = _first_value(solver.remembered, row, group.members[slot], values[slot])


@jitable
def support_sum(solver: Solver, row: int) -> float:
    """The sum of each support vector's coefficient times its kernel value with the row, newest first."""
    support, values, total = solver.support, solver.scratch[0], 0.0
    _fill_values(solver, support, row, values)
    for slot in range(support.counts[USED] - 1, -1, -1):
        total += solver.table[support.members[slot], COEFFICIENT] * values[slot]
    return total


@jitable
def offer_marks(table: Floats, marks: Indices, levels: Floats, row: int, to_both: bool) -> None:
    """Give the row the mark of a ceiling or a floor that it beats. Unless `to_both`, it takes at most one."""
    ceiling, floor = table[row, ERROR] + table[row, CEILING_OFFSET], table[row, ERROR] + table[row, FLOOR_OFFSET]
    is_lower = ceiling < levels[CEILING]
    if is_lower:
        marks[CEILING], levels[CEILING] = row, ceiling
    if floor > levels[FLOOR] and (to_both or not is_lower):
        marks[FLOOR], levels[FLOOR] = row, floor


@always_inline
def finish_step(solver: Solver, pair: tuple[int, int], changes: tuple[float, float], between: float) -> None:
    """Bring the free set, the errors and the marks up to date, once the pair has new coefficients and offsets.

    An error gains each of the two changes times a kernel value. `between` is the kernel's value for the pair.
    """
    table, free = solver.table, solver.free
    for row in pair:
        set_membership(free, solver.rows, row, 0 < abs(table[row, COEFFICIENT]) < table[row, COST])
    for side in range(2):
        _fill_values(solver, free, pair[side], solver.scratch[side])
    _update_free_rows(table, free, solver.scratch, changes, solver.marks, solver.levels)
    for side in range(2):
        row = pair[side]
        if free.slots[row] < 0:
            table[row, ERROR] += changes[side] * table[row, OWN_VALUE] + changes[1 - side] * between
            offer_marks(table, solver.marks, solver.levels, row, True)


@jitable
def _update_free_rows(
    table: Floats, free: RowSet, values: Floats, changes: tuple[float, float], marks: Indices, levels: Floats
) -> None:
    """Update the errors of the free rows, and find both marks anew among them, newest first."""
    least, greatest = math.inf, -math.inf
    for slot in range(free.counts[USED] - 1, -1, -1):
        row = free.members[slot]
        error = table[row, ERROR] + (changes[0] * values[0, slot] + changes[1] * values[1, slot])
        table[row, ERROR] = error
        if error + table[row, CEILING_OFFSET] < least:
            marks[CEILING], least = row, error + table[row, CEILING_OFFSET]
        if error + table[row, FLOOR_OFFSET] > greatest:
            marks[FLOOR], greatest = row, error + table[row, FLOOR_OFFSET]
    levels[CEILING], levels[FLOOR] = least, greatest
