"""A fitted LibSVM."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.learners.functions.svm.kernel import Kernel
from arffkit.learners.functions.svm.machines import Machines, Solver
from arffkit.learners.functions.svm.probabilities import couple, fit_sigmoids
from arffkit.learners.functions.svm.problem import Floats, Problem, certain, in_declared_order, scaling_cure
from arffkit.learners.model import Model, ModelSize
from arffkit.learners.shared import Shared
from arffkit.runtime.solvers import solving

if TYPE_CHECKING:
    from arffkit.learners.functions.svm.libsvm import LibSVM


class LibSVMModel(Model):
    def __init__(self, learner: LibSVM, data: Dataset, shared: Shared) -> None:
        scaled = learner.normalize
        problem = shared.get("problem", lambda: Problem(data, "numbers" if scaled else "none"), key=(data, scaled))
        gamma = learner.gamma or 1 / max(problem.last_column(), 1)
        self.learner, self.header, self.encoder, self.order = learner, problem.header, problem.encoder, problem.order
        self.kernel = Kernel(learner.kernel, gamma, learner.degree, learner.coef0)
        self.machines: Machines | None = None
        self.sigmoids = np.empty((0, 2))
        if len(self.order) > 1:
            with solving():
                self._solve(problem, shared)

    def _solve(self, problem: Problem, shared: Shared) -> None:
        learner, x, y, costs = self.learner, problem.x, problem.y, problem.weights
        if learner.svm_type == "C-SVC":
            costs = costs * problem.class_costs(learner.class_weight)[y]
        else:
            self._check_nu(np.bincount(y, costs).astype(float))
        if self.kernel.overflows(x):
            raise self._overflow()
        solver = Solver(learner, self.kernel)
        try:
            solution = solver.solve(x, y, costs, shared.get("gram", lambda: solver.gram(x), key=(problem, self.kernel)))
            if learner.probability:
                self.sigmoids = fit_sigmoids(solver, x, y, costs)
        except ValueError as error:  # scikit-learn found coefficients that are not finite
            raise self._overflow() from error
        self.machines = Machines(self.kernel, x, y, solution)
        self.support_rows = np.sort(problem.rows[self.machines.support])
        if solution.capped:
            cure = scaling_cure(learner.normalize, "svm")
            self.warnings = (f"LibSVM stopped at its iteration cap before it found the best margin. {cure}",)

    def _check_nu(self, class_weights: Floats) -> None:
        small, large = class_weights.min(), class_weights.max()
        if self.learner.nu * (small + large) / 2 > small:
            raise DataError(
                f"{self.header.title}: nu = {self.learner.nu:g} is infeasible for classes of {small:g} and {large:g} "
                f"training rows. Set nu below {2 * small / (small + large):.3g}, or use C-SVC (-S 0)."
            )

    def _overflow(self) -> DataError:
        cure = scaling_cure(self.learner.normalize, "svm")
        if self.learner.svm_type == "nu-SVC":
            cure += " With nu-SVC, a higher nu can help too."
        return DataError(f"{self.header.title}: the SVM overflowed, with the kernel {self.kernel.describe()}. {cure}")

    def _finish(self, decisions: Floats) -> Floats:
        if not np.isfinite(decisions).all():
            raise self._overflow()
        assert self.machines
        if self.learner.probability:
            return couple(decisions, self.sigmoids, len(self.order))
        return certain(self.machines.votes(decisions))

    def distributions(self, data: Dataset) -> Floats:
        x = self.encoder.encode(data)
        numbered = self.machines.map_decisions(x, self._finish) if self.machines else np.ones((len(data), 1))
        return in_declared_order(numbered, self.order, self.header)

    def class_scores(self, data: Dataset) -> Floats:
        x = self.encoder.encode(data)
        scores = self.machines.map_decisions(x, self.machines.scores) if self.machines else np.ones((len(data), 1))
        return in_declared_order(scores, self.order, self.header, absent=-1e300)

    def margin_values(self, data: Dataset) -> Floats | None:
        if self.machines is None or len(self.order) != 2:
            return None
        return self.machines.map_decisions(self.encoder.encode(data), np.ravel)

    def size(self) -> ModelSize:
        return ModelSize(len(self.support_rows), "support vectors")

    def text(self) -> str:
        learner, labels = self.learner, self.header.class_attribute.labels
        counts = dict(zip(self.order.tolist(), self.machines.counts if self.machines else [0], strict=True))
        margin = f"C = {learner.C:g}" if learner.svm_type == "C-SVC" else f"nu = {learner.nu:g}"
        return (
            f"LibSVM\n\nType:    {learner.svm_type}, {margin}\nKernel:  {self.kernel.describe()}\n"
            f"Inputs:  {self.encoder.width}, {'scaled to [0, 1]' if learner.normalize else 'not scaled'}\n\n"
            f"Number of support vectors: {len(self.support_rows)}\n"
            + "".join(f"{counts[index]:>8}  {labels[index]}\n" for index in sorted(counts))
        )
