"""Fitting with scikit-learn's liblinear, and the fitted LibLINEAR."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from arffkit.arithmetic.numbers import aligned_text, java_text
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.learners.functions.svm.problem import Floats, Problem, certain, in_declared_order, scaling_cure
from arffkit.learners.model import Model, ModelSize
from arffkit.learners.shared import Shared
from arffkit.runtime.progress import tracked
from arffkit.runtime.solvers import SHARED_GENERATOR, solving

if TYPE_CHECKING:
    from arffkit.learners.functions.svm.liblinear import LibLINEAR

_MOST_PASSES = 1000
_LARGEST_INPUT = 1e30  # beyond it scikit-learn's liblinear can run for ever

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


def _fit_machine(learner: LibLINEAR, problem: Problem, y: Any, costs: Floats) -> Any:
    machine = (LogisticRegression if learner.is_logistic else LinearSVC)(
        C=learner.C,
        tol=learner.tol,
        max_iter=_MOST_PASSES,
        fit_intercept=learner.bias > 0,
        intercept_scaling=learner.bias if learner.bias > 0 else 1,
        class_weight=dict(enumerate(costs)),
        random_state=0,
        **_ARGUMENTS[learner.solver],
    )
    # Every fit seeds the generator, so even the solvers that never draw on it must wait their turn.
    with solving(), SHARED_GENERATOR:
        return machine.fit(problem.x, y, problem.weights)


def _fit_machines(learner: LibLINEAR, problem: Problem) -> list[Any]:
    """scikit-learn's logistic regression takes only two classes, so each is fitted against the rest here."""
    costs = problem.class_costs(learner.class_weight)
    if len(costs) == 2 or not learner.is_logistic:
        return [_fit_machine(learner, problem, problem.y, costs)]
    labels = tracked(range(len(costs)), "Fitting classes", len(costs))
    return [_fit_machine(learner, problem, (problem.y == at).astype(int), np.array([1, costs[at]])) for at in labels]


class LibLINEARModel(Model):
    """`coefficients` and `intercepts` have a line for each class, or with two classes one that favours the first."""

    def __init__(self, learner: LibLINEAR, data: Dataset, shared: Shared) -> None:
        scaled, cure = learner.normalize, scaling_cure(learner.normalize, "linear-svm")
        problem = shared.get("linear", lambda: Problem(data, "all" if scaled else "none"), key=(data, scaled))
        self.learner, self.header, self.encoder, self.order = learner, problem.header, problem.encoder, problem.order
        self.feature_count = problem.encoder.width + 1 if learner.bias >= 0 else problem.last_column()
        if len(self.order) < 2:
            raise DataError(f"{data.title}: all training rows have one class. LibLINEAR needs rows of at least two.")
        if max(abs(problem.x).max(), learner.C, learner.bias) > _LARGEST_INPUT:
            raise DataError(f"{data.title}: the SVM would overflow, with a number above {_LARGEST_INPUT:g}. {cure}")
        machines = _fit_machines(learner, problem)
        sign = -1 if len(self.order) == 2 else 1  # for two classes scikit-learn favours the second
        self.coefficients = sign * np.vstack([machine.coef_ for machine in machines])
        self.intercepts = sign * np.hstack([np.broadcast_to(item.intercept_, len(item.coef_)) for item in machines])
        if any(np.max(machine.n_iter_) >= _MOST_PASSES for machine in machines):
            self.warnings = (f"LibLINEAR stopped at its iteration cap, so its model may differ from Weka's. {cure}",)

    def _scores(self, data: Dataset) -> Floats:
        with solving():
            scores = self.encoder.encode(data) @ self.coefficients.T + self.intercepts
        if len(self.order) == 2:
            return np.hstack([scores, np.where(scores == 0, 1e-300, -scores)])  # a tie goes to the second
        return scores

    def class_scores(self, data: Dataset) -> Floats:
        return in_declared_order(self._scores(data), self.order, self.header, absent=-1e300)

    def distributions(self, data: Dataset) -> Floats:
        scores = self._scores(data)
        numbered = certain(scores)
        if self.learner.probability:
            chances = expit(scores)
            totals = chances.sum(axis=1, keepdims=True)
            np.divide(chances, totals, out=numbered, where=totals > 0)
        return in_declared_order(numbered, self.order, self.header)

    def margin_values(self, data: Dataset) -> Floats | None:
        return self._scores(data)[:, 0] if len(self.order) == 2 and not self.learner.is_logistic else None

    def size(self) -> ModelSize:
        return ModelSize(int(np.count_nonzero(self.coefficients)), "weights")

    def text(self) -> str:
        learner = self.learner
        lines = np.argsort(self.order[: len(self.coefficients)])
        return (
            f"LibLINEAR wrapper\n\nModel bias={java_text(learner.bias)} nr_class={len(self.order)} "
            f"nr_feature={self.feature_count} solverType={learner.solver}\n\n{''.join(map(self._block, lines))}"
        )

    def _block(self, line: int) -> str:
        bias, prefix = self.learner.bias, "(normalized) " if self.learner.normalize else ""
        terms = list(zip(self.coefficients[line], (prefix + name for name in self.encoder.names), strict=True))
        if bias >= 0:
            terms.append((self.intercepts[line] / bias if bias else 0.0, java_text(bias)))
        text = "".join(
            f"{'-' if weight < 0 else '+' if place else ' '}{aligned_text(abs(weight), 12, 2)} * {name}\n"
            for place, (weight, name) in enumerate(terms)
        )
        return f"Model for class {self.header.class_attribute.labels[self.order[line]]}\n\n{text}\n"
