"""One class against the rest, as LibLINEAR's solvers take it, and what their kernels share."""

from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.sums import add_multiple
from arffkit.arithmetic.sums import dot as dense_dot
from arffkit.dataset.dataset import Matrix
from arffkit.learners.functions.rows import Rows, add_row, dot
from arffkit.runtime.compiler import always_inline
from arffkit.saving.records import Floats

#: liblinear's cap on passes or steps, which Weka does not let a user change.
MOST_PASSES = 1000


class LinearProblem(NamedTuple):
    #: [row, column]. The bias, if there is one, is the last column.
    x: Matrix
    #: [row]: 1 for the class and -1 for the rest, and what an error there costs.
    signs: Floats
    costs: Floats
    tol: float

    @property
    def primal_tol(self) -> float:
        """The share of the first gradient at which a primal solver stops. It is less for a rare class."""
        positives = int(np.count_nonzero(self.signs > 0))
        return self.tol * max(min(positives, len(self.signs) - positives), 1) / len(self.signs)


class Line(NamedTuple):
    #: [column]
    weights: Floats
    capped: bool


@always_inline
def product(rows: Rows, row: int, vector: Floats) -> float:
    """The row's dot product with the vector. A row that has every column needs no look-ups."""
    values = rows.values[rows.starts[row] : rows.starts[row + 1]]
    return dense_dot(vector, values) if len(values) == len(vector) else dot(rows, row, vector, 0.0)


@always_inline
def add_to(vector: Floats, factor: float, rows: Rows, row: int) -> None:
    values = rows.values[rows.starts[row] : rows.starts[row + 1]]
    if len(values) == len(vector):
        add_multiple(vector, factor, values)
    else:
        add_row(rows, row, vector, factor)
