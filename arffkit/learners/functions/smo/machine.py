"""A fitted support vector machine, and what SMO and SMOreg share around it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from arffkit.controls import control
from arffkit.dataset.dataset import Dataset, Matrix
from arffkit.errors import DataError
from arffkit.filters.attribute.indicators import NominalToBinary
from arffkit.filters.attribute.missing import ReplaceMissingValues
from arffkit.filters.attribute.scaling import Normalize, Standardize
from arffkit.filters.fitted import FittedFilter
from arffkit.learners.base import Learner, labelled_rows
from arffkit.learners.functions.preparation import fit_preparation
from arffkit.learners.functions.rows import Rows, RowSet, empty_set, fill_products, make_rows, set_membership
from arffkit.learners.functions.smo.kernels import Formula, KernelFunction, apply_formula
from arffkit.learners.functions.smo.solver import COEFFICIENT, ERROR, OWN_VALUE, Solver
from arffkit.runtime.compiler import kernel
from arffkit.runtime.progress import tracked
from arffkit.saving.records import FloatMatrix, Floats, Indices, Record, require, require_finite, require_shape
from arffkit.schemes.options import DECADES, option
from arffkit.schemes.values import Choice, Real

#: Predicting returns to Python after about so many multiplications, so that it can be stopped.
_WORK_PER_CALL = 1_000_000_000
KERNEL_HELP = "How alike two rows are: PolyKernel, NormalizedPolyKernel, RBFKernel or Puk."
_SCALINGS = {"normalize": Normalize, "standardize": Standardize}


def cost_option() -> Any:
    help = "The cost of a row that misses its margin: higher fits closer."
    return option("-C", 1.0, Real(above=0), help, synonyms=("cost",), stops=DECADES)


def scaling_option() -> Any:
    return option("-N", "normalize", Choice((*_SCALINGS, "none")), "How values are scaled.", synonyms=("filterType",))


def grid_with(function: KernelFunction) -> dict[str, Any]:
    return {"C": (0.01, 0.1, 1, 10, 100)} | {f"kernel.{name}": values for name, values in function.usual_grid().items()}


def prepare(data: Dataset, scaling: str) -> tuple[FittedFilter, Dataset, Indices]:
    """Fill, make indicators and scale. Also return the numbers of the rows used: those with a class and weight."""
    rows = labelled_rows(data)
    rows = rows[data.weights[rows] > 0]
    scalers = [_SCALINGS[scaling](include_class=True)] if scaling in _SCALINGS else []
    used = data if len(rows) == len(data) else data.take(rows)
    return *fit_preparation([ReplaceMissingValues(), NominalToBinary(), *scalers], used), rows


def scaled_name(name: str, scaling: str) -> str:
    return f"({scaling}d) {name}" if scaling in _SCALINGS else name


class _Overflow(ArithmeticError):
    """A kernel value or a sum of them was not a finite number."""


@contextmanager
def explaining_overflow(learner: Learner, data: Dataset) -> Iterator[None]:
    try:
        yield
    except _Overflow:
        raise DataError(
            f"{data.title}: {learner.short_scheme} met a kernel value that is too large or not a real number. "
            f"Scale the values with {control('--set', {'scaling': 'normalize'})}, "
            "or use a lower C or a low, whole degree."
        ) from None


@dataclass(frozen=True, eq=False, repr=False)
class Machine(Record):
    """Its output is the intercept, and a weight times each column or a coefficient times each vector's kernel value."""

    intercept: float
    #: [column], for a linear kernel. The other fields are then empty, and otherwise this one is.
    weights: Floats
    #: The support vectors, in the order in which they became so.
    vectors: FloatMatrix
    coefficients: Floats
    #: Each one's place among the rows that the solver had.
    places: Indices

    @classmethod
    def linear(cls, weights: Floats, intercept: float) -> Self:
        return cls(intercept, weights, np.empty((0, len(weights))), np.empty(0), np.arange(0))

    @classmethod
    def constant(cls, intercept: float, width: int, function: KernelFunction) -> Self:
        return cls(intercept, np.zeros(width * function.is_linear), np.empty((0, width)), np.empty(0), np.arange(0))

    @classmethod
    def of_solver(cls, solver: Solver, x: Matrix, intercept: float, weights: Floats | None) -> Self:
        """`weights` are given for a linear kernel."""
        results = (intercept, solver.table[:-1, [ERROR, OWN_VALUE]], solver.rows.squares)
        if not all(np.isfinite(result).all() for result in results):
            raise _Overflow
        if weights is not None:
            return cls.linear(weights, intercept)
        places = solver.support.rows()
        return cls(intercept, np.empty(0), x[places], solver.table[places, COEFFICIENT], places)

    @property
    def has_terms(self) -> bool:
        return bool(len(self.coefficients) or self.weights.any())

    def sums(self, function: KernelFunction, rows: Rows, start: float = 0.0) -> Floats:
        """For each row, the terms of its output but for the intercept, added to `start`.

        A root of a negative dot product, which a row outside the training range can have, gives NaN.
        """
        sums = np.full(len(rows.squares) - 1, start)
        if function.is_linear:
            with np.errstate(all="ignore"):
                np.add.at(sums, rows.owners(), self.weights[rows.columns] * rows.values)
        else:
            self._add_kernel_terms(function.formula, rows, sums)
        if np.isinf(sums).any():
            raise _Overflow
        return sums

    def _add_kernel_terms(self, formula: Formula, rows: Rows, sums: Floats) -> None:
        vectors, width = make_rows(self.vectors), self.vectors.shape[1]
        group, coefficients = empty_set(vectors, width), np.array(self.coefficients)
        step = 1 + _WORK_PER_CALL // (1 + len(vectors.values) + 20 * len(coefficients))
        room = np.zeros(width), np.zeros(len(group.members))
        for first in tracked(range(0, len(sums), step), "Predicting", -(-len(sums) // step)):
            _add_terms(formula, group, vectors, coefficients, rows, first, sums[first : first + step], *room)

    def validate(self) -> None:
        count = self.vectors.shape[0]
        require(np.isfinite(self.intercept), "an intercept is not finite")
        require_finite(self.coefficients, (count,), "coefficients")
        require_shape(self.places, (count,), "places of the support vectors")

    def require_fit(self, function: KernelFunction, width: int) -> None:
        require_finite(self.weights, (width * function.is_linear,), "weights")
        require(self.vectors.shape[1] == width, "the support vectors have another width than the rows")


@kernel(steps=lambda coefficients, sums: len(sums) * (10 + 2 * len(coefficients)))
def _add_terms(
    formula: Formula,
    group: RowSet,
    vectors: Rows,
    coefficients: Floats,
    rows: Rows,
    first: int,
    sums: Floats,
    blank: Floats,
    values: Floats,
) -> None:
    """Add to the sums of the rows from `first` on each vector's term, newest first. The vectors join the set."""
    for vector in range(len(coefficients)):
        set_membership(group, vectors, vector, True)
    for place in range(len(sums)):
        fill_products(group, vectors, rows, first + place, blank, values)
        apply_formula(formula, values[: len(coefficients)], rows.squares[first + place], vectors.squares)
        total = sums[place]
        for vector in range(len(coefficients) - 1, -1, -1):
            total += coefficients[vector] * values[vector]
        sums[place] = total
