"""SMOreg: its options and its optimiser's, and its model."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from arffkit.arithmetic.numbers import aligned_text, java_text
from arffkit.arithmetic.sums import running_sum
from arffkit.dataset.dataset import Dataset, Matrix
from arffkit.learners.base import Learner
from arffkit.learners.cache import FitCache
from arffkit.learners.functions.preparation import PreparedModel, input_matrix
from arffkit.learners.functions.rows import make_rows
from arffkit.learners.functions.smo.kernels import KernelFunction
from arffkit.learners.functions.smo.machine import (
    KERNEL_HELP,
    Machine,
    cost_option,
    explaining_overflow,
    grid_with,
    prepare,
    scaled_name,
    scaling_option,
)
from arffkit.learners.functions.smo.regression_solver import Settings, solve
from arffkit.learners.functions.smo.solver import COEFFICIENT
from arffkit.learners.functions.target_scale import TargetScale
from arffkit.learners.model import Model, ModelSize, RegressionModel
from arffkit.saving.records import Floats, Indices, require
from arffkit.schemes.capabilities import Capabilities
from arffkit.schemes.nesting import Nested
from arffkit.schemes.options import option, switch
from arffkit.schemes.scheme import Scheme
from arffkit.schemes.values import Real, Whole


@dataclass(frozen=True)
class RegSMOImproved(Scheme):
    """SMOreg's solver."""

    kind = "optimizer"
    weka_class = "weka.classifiers.functions.supportVector.RegSMOImproved"

    tol: float = option("-T", 0.001, Real(above=0), "The solver's tolerance.", synonyms=("tolerance",))
    first_variant: bool = switch(
        "-V", "Between full sweeps, visit every free row, and not only the worst pair.", synonyms=("useVariant1",)
    )
    least_change: float = option("-P", 1e-12, Real(least=0), "The least change of a multiplier.")
    epsilon: float = option(
        "-L",
        0.001,
        Real(least=0),
        "An error up to this, in the scaled class, costs nothing.",
        synonyms=("epsilonParameter",),
        stops=(0.001, 0.01, 0.02, 0.05, 0.1, 0.2),
    )
    seed: int = option("-W", 1, Whole(), "Weka's seed. It changes no result.")


@dataclass(frozen=True)
class SMOreg(Learner):
    """Weka's own support vector machine for a numeric class. By default it is linear."""

    weka_class = "weka.classifiers.functions.SMOreg"
    capabilities = Capabilities(classes=("numeric",))

    C: float = cost_option()
    scaling: str = scaling_option()
    optimizer: RegSMOImproved = option(
        "-I", "RegSMOImproved -V", Nested("optimizer"), "The solver.", synonyms=("regOptimizer",)
    )
    kernel: KernelFunction = option("-K", "PolyKernel", Nested("kernel"), KERNEL_HELP)

    def usual_grid(self) -> dict[str, Any]:
        return grid_with(self.kernel)

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        preparation, prepared, numbers = prepare(data, self.scaling)
        x, targets = input_matrix(prepared), prepared.column(prepared.class_column)
        unscaled = data.column(data.class_column)[numbers]
        if (targets == targets[0]).all():
            constant = Machine.constant(float(unscaled[0]), x.shape[1], self.kernel)
            return SMOregModel(self, preparation.header, preparation, constant, TargetScale(), np.arange(0))
        with explaining_overflow(self, data):
            machine, support = self._solve(x, targets, prepared.weights)
        scale = TargetScale.between(unscaled, targets)
        return SMOregModel(self, preparation.header, preparation, machine, scale, np.sort(numbers[support]))

    def _solve(self, x: Matrix, targets: Floats, weights: Floats) -> tuple[Machine, Indices]:
        """The machine, and the rows that are its support vectors."""
        optimizer = self.optimizer
        settings = Settings(optimizer.tol, optimizer.epsilon, optimizer.least_change, optimizer.first_variant)
        solver = solve(x, targets, self.C * weights, self.kernel, settings)
        support, column_weights = solver.support.rows()[::-1], None
        if self.kernel.is_linear:  # summed afresh, newest first, as in Weka
            vectors, column_weights = make_rows(x[support]), np.zeros(x.shape[1])
            terms = solver.table[support, COEFFICIENT][vectors.owners()] * vectors.values
            np.add.at(column_weights, vectors.columns, terms)
        return Machine.of_solver(solver, x, running_sum(solver.levels) / 2, column_weights), support


@dataclass(frozen=True, eq=False, repr=False)
class SMOregModel(PreparedModel, RegressionModel):
    options: SMOreg
    machine: Machine
    scale: TargetScale
    #: The numbers of the training rows that are support vectors.
    training_rows: Indices

    def _predictions(self, data: Dataset) -> Floats:
        rows = make_rows(input_matrix(self.prepared(data)))
        with explaining_overflow(self.options, data):
            return self.scale.restored(self.machine.sums(self.options.kernel, rows, self.machine.intercept))

    def support_rows(self) -> Indices:
        return self.training_rows

    def size(self) -> ModelSize:
        return ModelSize(len(self.training_rows), "support vectors")

    def text(self) -> str:
        terms = self._weight_lines() if self.options.kernel.is_linear else self._vector_lines()
        return f"SMOreg\n\n{''.join(terms)}{_signed(self.machine.intercept)}\n\n"

    def _weight_lines(self) -> Iterator[str]:
        yield "weights (not support vectors):\n"
        for weight, name in zip(self.machine.weights, self.column_names, strict=True):
            yield f"{_signed(weight)} * {scaled_name(name, self.options.scaling)}\n"

    def _vector_lines(self) -> Iterator[str]:
        yield "Support vectors:\n"
        for row, coefficient in sorted(zip(self.machine.places, self.machine.coefficients, strict=True)):
            yield f"{'+' if coefficient > 0 else '-'}{java_text(abs(coefficient))} * k[{row}]\n"

    def validate(self) -> None:
        super().validate()
        require(self.training_rows.ndim == 1, "the support vectors' rows are no list")
        self.machine.require_fit(self.options.kernel, len(self.column_names))


def _signed(number: float) -> str:
    return f" {'+' if number >= 0 else '-'} {aligned_text(abs(number), 12, 4)}"
