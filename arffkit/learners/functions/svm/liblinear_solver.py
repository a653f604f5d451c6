"""Fitting LibLINEAR's lines: stating each class's problem, and handing it to the chosen solver."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from arffkit.arithmetic.generator import seeded
from arffkit.dataset.dataset import Matrix
from arffkit.errors import DataError
from arffkit.learners.functions.rows import make_rows
from arffkit.learners.functions.svm.coordinate_descent import solve_hinge, solve_logistic_dual
from arffkit.learners.functions.svm.lasso_logistic import solve_lasso
from arffkit.learners.functions.svm.linear_problem import MOST_PASSES, Line, LinearProblem
from arffkit.learners.functions.svm.training_rows import TrainingRows
from arffkit.learners.functions.svm.trust_region import logistic_losses, solve_by_newton, squared_hinge_losses
from arffkit.runtime.compiler import workload
from arffkit.runtime.progress import tracked
from arffkit.runtime.solvers import SHARED_GENERATOR, one_blas_thread, solving
from arffkit.saving.records import Floats

#: Beyond these limits, the square of a gradient could overflow or underflow.
_LARGEST, _LEAST_COST = 1e30, 1e-100

#: The solvers that are left to scikit-learn, with their arguments to LinearSVC.
SCIKIT_SOLVERS: dict[str, dict[str, Any]] = {
    "MCSVM_CS": {"multi_class": "crammer_singer"},
    "L1R_L2LOSS_SVC": {"penalty": "l1", "dual": False},
}


class LinearSolution(NamedTuple):
    """There is a line for each class, or with two classes one line that favours the first."""

    coefficients: Floats
    intercepts: Floats
    capped: bool


class LinearSolver(NamedTuple):
    """LibLINEAR's options of these names."""

    solver: str
    C: float
    tol: float
    bias: float

    def _cost_range(self, rows: TrainingRows, costs: Floats) -> tuple[float, float]:
        """Bounds on what an error on one row costs."""
        least, most = min(costs.min(), 1) * rows.weights.min(), max(costs.max(), 1) * rows.weights.max()
        return self.C * float(least), self.C * float(most)

    def check_range(self, rows: TrainingRows, costs: Floats, scaling_cure: str) -> None:
        title, (least, most) = rows.header.title, self._cost_range(rows, costs)
        if max(abs(rows.x).max(), self.bias) > _LARGEST:
            raise DataError(f"{title}: the SVM would overflow, with a number above {_LARGEST:g}. {scaling_cure}")
        if not _LEAST_COST <= least <= most <= _LARGEST:
            raise DataError(
                f"{title}: C times a row's weight and its class's must lie from {_LEAST_COST:g} to {_LARGEST:g}. "
                "Bring C or the weights nearer to 1."
            )

    def solve(self, rows: TrainingRows, costs: Floats) -> LinearSolution:
        """`costs` has each class's factor on C. Among three or more classes, "the rest" have the factor 1."""
        if self.solver in SCIKIT_SOLVERS:
            return self._solve_in_scikit(rows, costs)
        x, count = _with_column(rows.x, self.bias) if self.bias > 0 else rows.x, 1 if len(costs) == 2 else len(costs)
        solve_line, lines = self._line_solver(x), []
        with one_blas_thread(), workload(count), np.errstate(all="ignore"):
            for label in tracked(range(count), "Fitting classes", count):
                belongs = rows.y == label
                row_costs = self.C * np.where(belongs | (count == 1), costs[rows.y], 1) * rows.weights
                lines.append(solve_line(LinearProblem(x, np.where(belongs, 1.0, -1.0), row_costs, self.tol)))
        weights, width = np.array([line.weights for line in lines]), rows.x.shape[1]
        intercepts = weights[:, width] * self.bias if self.bias > 0 else np.zeros(count)
        return LinearSolution(weights[:, :width].copy(), intercepts, any(line.capped for line in lines))

    def _line_solver(self, x: Matrix) -> Callable[[LinearProblem], Line]:
        """As in Weka, all classes draw in turn on one generator with the seed 0."""
        random = np.array([seeded(0)], np.int64)
        match self.solver:
            case "L2R_LR":
                return partial(solve_by_newton, loss=logistic_losses)
            case "L2R_L2LOSS_SVC":
                return partial(solve_by_newton, loss=squared_hinge_losses)
            case "L1R_LR":
                columns = make_rows(x.T if isinstance(x, np.ndarray) else x.T.tocsr())
                return partial(solve_lasso, columns=columns, random=random)
            case "L2R_LR_DUAL":
                return partial(solve_logistic_dual, rows=make_rows(x), random=random)
        return partial(solve_hinge, rows=make_rows(x), random=random, squared=self.solver == "L2R_L2LOSS_SVC_DUAL")

    def _solve_in_scikit(self, rows: TrainingRows, costs: Floats) -> LinearSolution:
        from sklearn.svm import LinearSVC

        machine = LinearSVC(
            C=self.C,
            tol=self.tol,
            max_iter=MOST_PASSES,
            fit_intercept=self.bias > 0,
            intercept_scaling=self.bias if self.bias > 0 else 1,
            class_weight=dict(enumerate(costs)),
            random_state=0,
            **SCIKIT_SOLVERS[self.solver],
        )
        with solving(), SHARED_GENERATOR:
            machine.fit(rows.x, rows.y, rows.weights)
        sign = -1 if len(costs) == 2 else 1  # for two classes scikit-learn favours the second
        intercepts = np.broadcast_to(machine.intercept_, len(machine.coef_))
        return LinearSolution(sign * machine.coef_, sign * intercepts, bool(machine.n_iter_ >= MOST_PASSES))


def _with_column(x: Matrix, value: float) -> Matrix:
    column = np.full((x.shape[0], 1), float(value))
    if isinstance(x, np.ndarray):
        return np.hstack([x, column])
    from scipy import sparse

    return sparse.hstack([x, sparse.csr_array(column)], format="csr")
