"""LibSVM for a numeric class: epsilon-SVR and nu-SVR."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from arffkit.dataset.dataset import Dataset
from arffkit.learners.encoding import Encoder
from arffkit.learners.functions.svm.libsvm_options import LibSVMOptions
from arffkit.learners.functions.svm.libsvm_solver import Solution, Solver
from arffkit.learners.functions.svm.support_vectors import DecisionFunction, SupportVectors
from arffkit.learners.functions.svm.training_rows import TrainingRows
from arffkit.learners.functions.target_scale import TargetScale
from arffkit.learners.model import ModelSize, RegressionModel
from arffkit.saving.records import Floats, Indices, require


def fit_svr(options: LibSVMOptions, rows: TrainingRows, targets: Floats, gamma: float) -> "SVRModel":
    kernel, nu = options.kernel_with(gamma), options.nu if options.uses_nu else None
    if kernel.overflows(rows.x):
        raise options.overflow(rows.header, gamma)
    if (targets == targets[0]).all():
        scale, solution = TargetScale(), Solution(np.zeros((1, len(targets))), targets[:1], capped=False)
    else:
        scaled = (targets - targets.min()) / np.ptp(targets) if options.normalize else targets
        scale = TargetScale.between(targets, scaled)
        solver = Solver(kernel, options.C, nu, options.tol, options.shrinking, options.cache_size)
        try:
            solution = solver.regress(rows.x, scaled, rows.weights, options.epsilon)
        except ValueError as error:  # the solver found coefficients that are not finite
            raise options.overflow(rows.header, gamma) from error
    used = solution.support
    coefficients = np.ascontiguousarray(solution.coefficients[:, used].T)
    support = SupportVectors(rows.x[used], np.array([len(used), 0]), coefficients, solution.intercepts)
    warnings = (options.cap_warning,) if solution.capped else ()
    return SVRModel(options, rows.header, rows.encoder, gamma, support, rows.rows[used], scale, warnings=warnings)


@dataclass(frozen=True, eq=False, repr=False)
class SVRModel(RegressionModel):
    options: LibSVMOptions
    encoder: Encoder
    #: The gamma used, which differs from the option where that is 0.
    gamma: float
    #: The one machine, laid out as that of two classes whose second has no vectors.
    support: SupportVectors
    #: The numbers of the training rows that are support vectors.
    training_rows: Indices
    scale: TargetScale

    @cached_property
    def _decision_function(self) -> DecisionFunction:
        return DecisionFunction(self.options.kernel_with(self.gamma), self.support)

    def _predictions(self, data: Dataset) -> Floats:
        outputs = self._decision_function.map_decisions(self.encoder.encode(data), np.ravel)
        if not np.isfinite(outputs).all():
            raise self.options.overflow(self.header, self.gamma)
        return self.scale.restored(outputs)

    def support_rows(self) -> Indices:
        return self.training_rows

    def size(self) -> ModelSize:
        return ModelSize(len(self.training_rows), "support vectors")

    def text(self) -> str:
        return self.options.model_text(self.gamma, self.encoder.width, len(self.training_rows))

    def validate(self) -> None:
        super().validate()
        require(self.encoder.header is self.header, "the encoder has another header than its model")
        require(len(self.support.counts) == 2, "there is more than one machine")
        self.support.require_fits(self.encoder, len(self.training_rows))
