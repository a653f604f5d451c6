"""Solving with scikit-learn's liblinear."""

from typing import Any, NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from arffkit.dataset.dataset import Matrix
from arffkit.errors import DataError
from arffkit.learners.functions.svm.training_rows import TrainingRows
from arffkit.runtime.progress import tracked
from arffkit.runtime.solvers import SHARED_GENERATOR, solving
from arffkit.saving.records import Floats

_MOST_PASSES = 1000
#: liblinear runs for ever if the square of its gradient overflows or underflows. These limits rule that out.
_LARGEST, _LEAST_COST, _LEAST_GRADIENT = 1e30, 1e-100, 1e-130
_NEWTON_SOLVERS = ("L2R_LR", "L2R_L2LOSS_SVC")

_ARGUMENTS: dict[str, dict[str, Any]] = {
    "L2R_LR": {"solver": "liblinear"},
    "L2R_L2LOSS_SVC_DUAL": {"dual": True},
    "L2R_L2LOSS_SVC": {"dual": False},
    "L2R_L1LOSS_SVC_DUAL": {"loss": "hinge", "dual": True},
    "MCSVM_CS": {"multi_class": "crammer_singer"},
    "L1R_L2LOSS_SVC": {"penalty": "l1", "dual": False},
    "L1R_LR": {"solver": "liblinear", "l1_ratio": 1},
    "L2R_LR_DUAL": {"solver": "liblinear", "dual": True},
}


class LinearSolution(NamedTuple):
    """There is a line for each class, or with two classes one line that favours the first."""

    coefficients: Floats
    intercepts: Floats
    capped: bool


class LinearSolver(NamedTuple):
    """LibLINEAR's options of these names."""

    solver: str
    is_logistic: bool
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
        """scikit-learn's logistic regression takes only two classes, so each is fitted against the rest here."""
        solver, x = self, rows.x
        if self.solver in _NEWTON_SOLVERS:  # an input too small to matter becomes 0
            tiny = _LEAST_GRADIENT / self._cost_range(rows, costs)[0]
            solver, x = self._replace(bias=self.bias * (self.bias >= tiny)), _without_values_below(x, tiny)
        if len(costs) == 2 or not self.is_logistic:
            machines = [solver._fit(x, rows.y, rows.weights, costs)]
        else:
            labels = tracked(range(len(costs)), "Fitting classes", len(costs))
            machines = [solver._fit(x, 1 * (rows.y == at), rows.weights, np.array([1, costs[at]])) for at in labels]
        sign = -1 if len(costs) == 2 else 1  # for two classes scikit-learn favours the second
        coefficients = np.vstack([machine.coef_ for machine in machines])
        intercepts = np.hstack([np.broadcast_to(machine.intercept_, len(machine.coef_)) for machine in machines])
        capped = any(np.max(machine.n_iter_) >= _MOST_PASSES for machine in machines)
        return LinearSolution(sign * coefficients, sign * intercepts, capped)

    def _fit(self, x: Matrix, y: Any, weights: Floats, costs: Floats) -> Any:
        machine = (LogisticRegression if self.is_logistic else LinearSVC)(
            C=self.C,
            tol=self.tol,
            max_iter=_MOST_PASSES,
            fit_intercept=self.bias > 0,
            intercept_scaling=self.bias if self.bias > 0 else 1,
            class_weight=dict(enumerate(costs)),
            random_state=0,
            **_ARGUMENTS[self.solver],
        )
        # Every fit seeds the generator, so even the solvers that never draw on it must wait their turn.
        with solving(), SHARED_GENERATOR:
            return machine.fit(x, y, weights)


def _without_values_below(x: Matrix, least: float) -> Matrix:
    values = x if isinstance(x, np.ndarray) else x.data
    if not ((np.abs(values) < least) & (values != 0)).any():
        return x
    return x * (abs(x) >= least)
