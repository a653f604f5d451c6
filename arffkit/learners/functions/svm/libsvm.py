"""LibSVM: its fit, and its model for a nominal class, which predicts without scikit-learn."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.learners.cache import FitCache
from arffkit.learners.functions.svm.kernel import Kernel
from arffkit.learners.functions.svm.libsvm_options import LibSVMOptions
from arffkit.learners.functions.svm.libsvm_solver import Solver
from arffkit.learners.functions.svm.sigmoids import fit_sigmoids
from arffkit.learners.functions.svm.support_vectors import DecisionFunction, SupportVectors
from arffkit.learners.functions.svm.svm_model import ABSENT_SCORE, SvmModel, certain
from arffkit.learners.functions.svm.svr import fit_svr
from arffkit.learners.functions.svm.training_rows import TrainingRows
from arffkit.learners.functions.svm.uncompiled_fits import affordable_steps, solve_uncompiled
from arffkit.learners.model import Model, ModelSize
from arffkit.runtime.solvers import one_blas_thread
from arffkit.saving.records import Floats, Indices, require, require_finite


@dataclass(frozen=True)
class LibSVM(LibSVMOptions):
    """A support vector machine with a kernel: one for each pair of classes, or one that predicts a number."""

    weka_class = "weka.classifiers.functions.LibSVM"

    def load_for(self, data: Dataset) -> None:
        if not self._uncompiled_steps(data):
            self.load()

    def gains_from_threads(self, data: Dataset) -> bool:
        return not self._uncompiled_steps(data)

    def _uncompiled_steps(self, data: Dataset) -> int:
        """The steps to try for each pair of classes before scikit-learn is imported, or 0 to import it at once.

        For nu-SVC the two solvers can give different machines, and probabilities need many more solves.
        """
        return affordable_steps(data) if self.svm_type == "C-SVC" and not self.probability else 0

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        scaled = self.normalize
        rows = cache.get("libsvm", lambda: TrainingRows(data, "numbers" if scaled else "none"), key=(data, scaled))
        gamma = self.gamma or 1 / max(rows.last_column(), 1)
        if self.regresses:
            return fit_svr(self, rows, data.column(data.class_column)[rows.rows], gamma)
        unsolved = LibSVMModel(self, rows.header, rows.encoder, rows.order, gamma, None, np.arange(0), np.empty((0, 2)))
        if len(rows.order) == 1:
            return unsolved
        with one_blas_thread():
            return self._solved(unsolved, rows, cache, self._uncompiled_steps(data))

    def _solved(self, model: "LibSVMModel", rows: TrainingRows, cache: FitCache, uncompiled_steps: int) -> Model:
        x, y, costs, kernel = rows.x, rows.y, self._costs(rows), model.kernel
        if kernel.overflows(x):
            raise self.overflow(rows.header, model.gamma)
        solver = Solver(kernel, self.C, self.nu if self.uses_nu else None, self.tol, self.shrinking, self.cache_size)
        try:
            solution = solve_uncompiled(solver, x, y, costs, uncompiled_steps) if uncompiled_steps else None
            if solution is None:
                self.load()
                solution = solver.solve(x, y, costs, cache.get("gram", lambda: solver.gram(x), key=(rows, kernel)))
            sigmoids = fit_sigmoids(solver, x, y, costs) if self.probability else model.sigmoids
        except ValueError as error:  # the solver found coefficients that are not finite
            raise self.overflow(rows.header, model.gamma) from error
        return replace(
            model,
            support=solution.support_vectors(x, y),
            training_rows=np.sort(rows.rows[solution.support]),
            sigmoids=sigmoids,
            warnings=(self.cap_warning,) if solution.capped else (),
        )

    def _costs(self, rows: TrainingRows) -> Floats:
        """Each row's factor on the cost. For nu-SVC it also checks that nu can be met."""
        if self.svm_type == "C-SVC":
            return rows.weights * rows.class_costs(self.class_weight)[rows.y]
        class_weights = np.bincount(rows.y, rows.weights)
        small, large = class_weights.min(), class_weights.max()
        if self.nu * (small + large) / 2 > small:
            raise DataError(
                f"{rows.header.title}: nu = {self.nu:g} is infeasible for classes of {small:g} and {large:g} "
                f"training rows. Set nu below {2 * small / (small + large):.3g}, or use C-SVC (-S 0)."
            )
        return rows.weights


@dataclass(frozen=True, eq=False, repr=False)
class LibSVMModel(SvmModel):
    options: LibSVM
    #: The gamma used, which differs from the option where that is 0.
    gamma: float
    #: None if the training rows had only one class.
    support: SupportVectors | None
    #: The numbers of the training rows that are support vectors.
    training_rows: Indices
    #: [pair, (slope, offset)], if probabilities were asked for.
    sigmoids: Floats

    @property
    def kernel(self) -> Kernel:
        return self.options.kernel_with(self.gamma)

    @cached_property
    def _decision_function(self) -> DecisionFunction:
        assert self.support
        return DecisionFunction(self.kernel, self.support)

    def _from_decisions(self, data: Dataset, finish: Callable[[Floats], Floats]) -> Floats:
        x = self.encoder.encode(data)
        return self._decision_function.map_decisions(x, finish) if self.support else np.ones((len(data), 1))

    def _probabilities(self, data: Dataset) -> Floats:
        if self.options.probability:
            from arffkit.learners.functions.svm.coupling import couple

        def finish(decisions: Floats) -> Floats:
            if not np.isfinite(decisions).all():
                raise self.options.overflow(self.header, self.gamma)
            if self.options.probability:
                return couple(decisions, self.sigmoids, len(self.order))
            return certain(self._decision_function.votes(decisions))

        return self._in_declared_order(self._from_decisions(data, finish))

    def class_scores(self, data: Any) -> Floats:
        scores = self._from_decisions(self.matched(data), lambda decisions: self._decision_function.scores(decisions))
        return self._in_declared_order(scores, ABSENT_SCORE)

    def margin_values(self, data: Any) -> Floats | None:
        return self._from_decisions(self.matched(data), np.ravel) if len(self.order) == 2 else None

    def support_rows(self) -> Indices:
        return self.training_rows

    def size(self) -> ModelSize:
        return ModelSize(len(self.training_rows), "support vectors")

    def text(self) -> str:
        counts = dict(zip(self.order.tolist(), self.support.counts if self.support else [0], strict=True))
        lines = "".join(f"{counts[index]:>8}  {self.labels[index]}\n" for index in sorted(counts))
        return self.options.model_text(self.gamma, self.encoder.width, len(self.training_rows)) + lines

    def validate(self) -> None:
        super().validate()
        support = self.support
        require(len(self.order) == (len(support.counts) if support else 1), "the machines are for other classes")
        if support:
            support.require_fits(self.encoder, len(self.training_rows))
            require_finite(self.sigmoids, (len(support.intercepts) * self.options.probability, 2), "sigmoids")
