"""Kernel values as libsvm's solver gets them: a row at a time, rounded to 32 bits, and kept while there is room.

Sums run in Weka's order. With the rounding, that gives the solver the very numbers that Weka's has.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arffkit.arithmetic.exponential import exact_exps, exponentiate
from arffkit.arithmetic.sums import add_multiple
from arffkit.dataset.dataset import Matrix
from arffkit.learners.functions.products import aligned_zeros
from arffkit.learners.functions.rows import Rows, RowSet, fill_products, full_set, make_rows
from arffkit.learners.functions.svm.kernel import LEAST_EXPONENT, Kernel, power
from arffkit.runtime.compiler import always_inline, compile_mode, compiled_as, jitable, kernel
from arffkit.runtime.conversions import unsigned
from arffkit.saving.records import Floats, Indices

_NAMES = ("linear", "poly", "rbf", "sigmoid")
_LINEAR, _POLYNOMIAL, _GAUSSIAN, _SIGMOID = range(4)
#: Uncompiled code fills a cache of up to so many rows at once.
MOST_ROWS_AT_ONCE = 1_000


class Formula(NamedTuple):
    """A `Kernel` as plain numbers, for compiled code."""

    family: int
    gamma: float
    degree: int
    coef0: float


class KernelRows(NamedTuple):
    """A cache of the rows of a kernel matrix. A new row takes the slot that has been unused for longest."""

    formula: Formula
    #: The training rows, in both of the forms that their dot products need.
    rows: Rows
    all_rows: RowSet
    #: Room for a row of values before rounding, and a 0 for each column.
    scratch: Floats
    blank: Floats
    #: [slot, other row]
    values: NDArray[np.float32]
    #: [row]: its slot, or -1.
    slots: Indices
    #: [slot]: its row, and the time of its last use. An unused slot has the empty row that follows the last.
    owners: Indices
    times: Indices
    #: One number: the count of uses so far.
    clock: Indices


def make_kernel_rows(function: Kernel, x: Matrix, megabytes: float) -> KernelRows:
    formula = Formula(_NAMES.index(function.kernel), float(function.gamma), int(function.degree), float(function.coef0))
    rows, (count, width) = make_rows(x), x.shape
    all_rows, size = full_set(rows, width), int(np.clip(megabytes * 2**18 / count, 2, count))
    cache = KernelRows(
        formula,
        rows,
        all_rows,
        scratch=aligned_zeros(1, len(all_rows.members))[0],
        blank=np.zeros(width),
        values=np.empty((size, count), np.float32),
        slots=np.full(count + 1, -1),
        owners=np.full(size, count),
        times=np.zeros(size, np.intp),
        clock=np.zeros(1, np.intp),
    )
    has_dense_copy = len(all_rows.panel) > 1
    if size == count <= MOST_ROWS_AT_ONCE and has_dense_copy and compile_mode() == "never":
        _fill_all_rows(cache, function)
    return cache


def _fill_all_rows(cache: KernelRows, function: Kernel) -> None:
    """Uncompiled, all the rows of a small matrix take less time together than a few take one by one."""
    count = len(cache.values)
    columns, squares = cache.all_rows.panel[:-1, :count], cache.rows.squares[:count]
    values, terms = np.zeros((2, count, count))
    for column in columns:
        values += np.multiply(column[:, None], column, out=terms)
    if function.kernel == "rbf":
        values = exact_exps(np.clip(-function.gamma * (squares[:, None] + squares - 2 * values), LEAST_EXPONENT, 0))
    elif function.kernel == "sigmoid":  # NumPy's own tanh rounds otherwise
        values = np.vectorize(math.tanh)(function.gamma * values + function.coef0)
    else:
        function.finish_products(values)
    cache.values[:] = values
    cache.slots[:count] = cache.owners[:] = np.arange(count)


@jitable
def _apply_formula(formula: Formula, values: Floats, square: float, squares: Floats) -> None:
    """Turn one row's dot products with other rows into the kernel's values. The squares are its own and theirs."""
    family, gamma, degree, coef0 = formula
    if family == _GAUSSIAN:
        for place in range(len(values)):
            exponent = -gamma * (square + squares[place] - 2 * values[place])
            values[place] = min(max(exponent, LEAST_EXPONENT), 0.0)  # rounding can make a distance negative
        exponentiate(values)
    elif family == _POLYNOMIAL:
        for place in range(len(values)):
            values[place] = power(gamma * values[place] + coef0, degree)
    elif family == _SIGMOID:
        for place in range(len(values)):
            values[place] = math.tanh(gamma * values[place] + coef0)


@always_inline
def _fill_row(cache: KernelRows, row: int, values: NDArray[np.float32]) -> None:
    rows, exact = cache.rows, cache.scratch[: len(values)]
    fill_products(cache.all_rows, rows, rows, row, cache.blank, cache.scratch)
    _apply_formula(cache.formula, exact, rows.squares[row], rows.squares)
    for place in range(len(values)):
        values[place] = exact[place]


@jitable
def _oldest(times: Indices) -> int:
    slot, earliest = 0, times[0]
    for other in range(len(times)):
        earliest = min(earliest, times[other])
    while times[slot] != earliest:
        slot += 1
    return slot


@jitable
def _slot_of(cache: KernelRows, row: int) -> int:
    """The slot with the row's values, which are worked out if need be."""
    slot = cache.slots[row]
    if slot < 0:
        slot = _oldest(cache.times)
        cache.slots[cache.owners[slot]] = -1
        cache.slots[row], cache.owners[slot] = slot, row
        _fill_row(cache, row, cache.values[slot])
    cache.clock[0] += 1
    cache.times[slot] = cache.clock[0]
    return slot


@jitable
def _look_up_in_a_loop(cache: KernelRows, row: int, others: Indices, values: NDArray[np.float32]) -> None:
    cached = cache.values[_slot_of(cache, row)]
    for place in range(len(values)):
        values[place] = cached[unsigned(others[place])]


@compiled_as(_look_up_in_a_loop)
def look_up(cache: KernelRows, row: int, others: Indices, values: NDArray[np.float32]) -> None:
    """Fill the values with those of the row and each of the others."""
    values[:] = cache.values[_slot_of(cache, row)][others]


@jitable
def add_term(cache: KernelRows, row: int, factor: float, totals: Floats) -> None:
    """Add to each row's total its kernel value with this row, times the factor."""
    add_multiple(totals, np.float64(factor), cache.values[_slot_of(cache, row)])  # The products have 64 bits.


@kernel(steps=lambda rows, totals: 10 * len(rows) * totals.size)
def add_terms(cache: KernelRows, rows: Indices, factors: Floats, totals: Floats) -> None:
    """`add_term` for each of the rows in turn, to each line of the totals."""
    for term in range(len(rows)):
        for line in range(len(totals)):
            add_term(cache, rows[term], factors[term], totals[line])
