"""SMO: its options, a machine for each pair of classes, calibration, and the model's text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from arffkit.arithmetic.generator import JavaRandom
from arffkit.arithmetic.numbers import aligned_text, decimal_text
from arffkit.arithmetic.sums import running_sum
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset, Matrix
from arffkit.dataset.folds import cross_validation
from arffkit.errors import OptionError
from arffkit.learners.base import Learner
from arffkit.learners.cache import FitCache
from arffkit.learners.functions.preparation import PreparedModel, input_matrix
from arffkit.learners.functions.rows import Rows, make_rows
from arffkit.learners.functions.smo.classification_solver import solve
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
from arffkit.learners.functions.smo.pairwise import Contest, coupled
from arffkit.learners.functions.smo.solver import COEFFICIENT
from arffkit.learners.model import ClassificationModel, Model, ModelSize
from arffkit.runtime.compiler import workload
from arffkit.runtime.threads import map_threads
from arffkit.saving.records import Floats, Indices, Record, require
from arffkit.schemes.nesting import Nested
from arffkit.schemes.options import When, option, seed, switch
from arffkit.schemes.values import Real, Whole

_CALIBRATED = When("probability", (True,))


class _Problem(NamedTuple):
    """The rows of two classes, which are numbered 0 and 1."""

    x: Matrix
    classes: Indices
    weights: Floats

    def take(self, rows: Indices) -> "_Problem":
        return _Problem(self.x[rows], self.classes[rows], self.weights[rows])


@dataclass(frozen=True)
class SMO(Learner):
    """Weka's own support vector machine, one against one for each pair of classes. By default it is linear."""

    weka_class = "weka.classifiers.functions.SMO"
    unsupported_flags = (("-no-checks", "no filling or indicators"),)

    C: float = cost_option()
    tol: float = option("-L", 0.001, Real(above=0), "The solver's tolerance.", synonyms=("toleranceParameter",))
    epsilon: float = option("-P", 1e-12, Real(least=0), "The least relative change of a multiplier.")
    scaling: str = scaling_option()
    probability: bool = switch(
        "-M", "Calibrate the outputs into class probabilities.", synonyms=("buildCalibrationModels",)
    )
    cv: int = option(
        "-V",
        -1,
        Whole(least=-1, none=-1),
        "Folds that give the calibrator its outputs; -1 uses those on the training rows.",
        synonyms=("numFolds",),
        needs=_CALIBRATED,
    )
    random_state: int = seed("-W")
    kernel: KernelFunction = option("-K", "PolyKernel", Nested("kernel"), KERNEL_HELP)
    calibrator: Learner = option(
        "-calibrator", "Logistic", Nested("classifier"), "What turns an output into a probability.", needs=_CALIBRATED
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.cv == 1:
            raise OptionError("SMO: cv (-V) cannot be 1. Give 2 folds or more, or -1 for none.")

    @property
    def gives_probabilities(self) -> bool:
        return self.probability

    def usual_grid(self) -> dict[str, Any]:
        return grid_with(self.kernel)

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        preparation, prepared, numbers = prepare(data, self.scaling)
        x, random, labels = input_matrix(prepared), JavaRandom(self.random_state), data.class_attribute.labels
        members = [np.flatnonzero(prepared.classes == label) for label in range(len(labels))]
        pairs = [pair for pair in combinations(range(len(labels)), 2) if any(len(members[label]) for label in pair)]
        is_support = np.zeros(len(data), bool)

        def fit_pair(job: tuple[tuple[int, int], Indices]) -> PairMachine:
            (first, second), rows = job
            problem = _Problem(x[rows], (prepared.classes[rows] == second).astype(np.intp), prepared.weights[rows])
            machine, support = self._separate(problem)
            is_support[numbers[rows[support]]] = True
            calibration = self._calibrate(machine, problem, (labels[first], labels[second]))
            return PairMachine(first, second, running_sum(problem.weights), machine, calibration)

        jobs = ((pair, random.shuffled(np.concatenate([members[label] for label in pair]))) for pair in pairs)
        with workload(len(pairs)), explaining_overflow(self, data):
            machines = tuple(map_threads(fit_pair, jobs, "Pairs of classes", len(pairs)))
        warnings = {text: None for pair in machines if pair.calibration for text in pair.calibration.warnings}
        support_rows = np.flatnonzero(is_support)
        return SMOModel(self, preparation.header, preparation, machines, support_rows, warnings=tuple(warnings))

    def _separate(self, problem: _Problem) -> tuple[Machine, Indices]:
        """The machine whose output is positive for the second class, and the rows that are its support vectors."""
        x, targets = problem.x, 2.0 * problem.classes - 1
        if (targets == targets[0]).all():
            return Machine.constant(float(targets[0]), x.shape[1], self.kernel), np.arange(0)
        solver = solve(x, targets, self.C * problem.weights, self.kernel, self.tol, self.epsilon)
        intercept, weights = -running_sum(solver.levels) / 2, solver.weights if self.kernel.is_linear else None
        return Machine.of_solver(solver, x, intercept, weights), np.flatnonzero(solver.table[:, COEFFICIENT])

    def _calibrate(self, machine: Machine, problem: _Problem, labels: tuple[str, str]) -> Model | None:
        """The model that turns an output into the two classes' probabilities, if one is asked for."""
        if not self.probability:
            return None
        folds = min(self.cv, len(problem.classes))
        if folds > 1:
            with workload(folds):
                splits = cross_validation(problem.classes, folds, self.random_state)
                tests = [(self._separate(problem.take(train))[0], problem.take(test)) for train, test in splits]
        else:
            tests = [(machine, problem)]
        outputs = np.concatenate([_outputs(tested, self.kernel, make_rows(rows.x)) for tested, rows in tests])
        classes = np.concatenate([rows.classes for _, rows in tests])
        weights = np.concatenate([rows.weights for _, rows in tests])
        attributes = (Attribute("pred"), Attribute("class", "nominal", labels))
        values = np.column_stack([outputs, classes])
        return self.calibrator.fit(Dataset("SMO's outputs", attributes, values, weights, class_index=1))


def _outputs(machine: Machine, function: KernelFunction, rows: Rows) -> Floats:
    return machine.sums(function, rows) + machine.intercept


@dataclass(frozen=True, eq=False, repr=False)
class PairMachine(Record):
    """The machine between two classes. Its output is positive for the second."""

    first: int
    second: int
    #: The weight of their training rows.
    weight: float
    machine: Machine
    calibration: Model | None

    def probabilities(self, outputs: Floats) -> Floats:
        """[row, first or second]"""
        assert self.calibration
        values = np.column_stack([outputs, np.full(len(outputs), np.nan)])
        return self.calibration.predict_proba(
            replace(self.calibration.header, values=values, weights=np.ones(len(values)))
        )

    def validate(self) -> None:
        require(0 < self.weight < np.inf, "the weight of a pair of classes is out of range")
        if self.calibration:
            header = self.calibration.header
            is_suitable = header.class_index == 1 and len(header.attributes) == len(self.calibration.labels) == 2
            require(is_suitable and header.attributes[0].kind == "numeric", "a calibration model takes other data")


@dataclass(frozen=True, eq=False, repr=False)
class SMOModel(PreparedModel, ClassificationModel):
    options: SMO
    #: One for each pair of classes that had any rows.
    machines: tuple[PairMachine, ...]
    #: The numbers of the training rows that are support vectors.
    training_rows: Indices

    def _outputs(self, machines: Sequence[PairMachine], data: Dataset) -> Iterator[Floats]:
        rows = make_rows(input_matrix(self.prepared(data)))
        for pair in machines:
            with workload(len(machines)), explaining_overflow(self.options, data):
                outputs = _outputs(pair.machine, self.options.kernel, rows)
            yield outputs

    def _probabilities(self, data: Dataset) -> Floats:
        if not self.machines:  # only one class is declared
            return np.ones((len(data), 1))
        outputs = zip(self.machines, self._outputs(self.machines, data), strict=True)
        if not self.options.probability:
            votes = np.zeros((len(self.labels), len(data)))
            for pair, output in outputs:
                votes[pair.second] += output > 0
                votes[pair.first] += ~(output > 0)
            return votes.T / len(self.machines)
        chances = [pair.probabilities(output) for pair, output in outputs]
        if len(self.labels) == 2:
            return chances[0]
        contests = [Contest(pair.first, pair.second, pair.weight) for pair in self.machines]
        return coupled(contests, [chance[:, 0] for chance in chances], len(self.labels))

    def margin_values(self, data: Any) -> Floats | None:
        separating = [pair for pair in self.machines if pair.machine.has_terms]
        return next(self._outputs(separating, self.matched(data))) if len(separating) == 1 else None

    def support_rows(self) -> Indices:
        return self.training_rows

    def size(self) -> ModelSize:
        return ModelSize(len(self.training_rows), "support vectors")

    def text(self) -> str:
        machines = {(pair.first, pair.second): pair for pair in self.machines}
        parts = [f"SMO\n\nKernel used:\n  {self.options.kernel.text()}"]
        for first, second in combinations(range(len(self.labels)), 2):
            pair = machines.get((first, second))
            parts.append(f"Classifier for classes: {self.labels[first]}, {self.labels[second]}")
            parts.append(self._machine_text(pair.machine) if pair else "BinarySMO: No model built yet.\n")
            if pair and pair.calibration:
                parts.append(f"Calibration model fit to the output:\n{pair.calibration.text()}")
            elif self.options.probability:
                parts.append("No calibration model has been fit.\n")
        return "\n\n".join([*parts, ""])

    def _machine_text(self, machine: Machine) -> str:
        intercept = f" {'-' if machine.intercept < 0 else '+'} {_number(abs(machine.intercept))}"
        if self.options.kernel.is_linear:
            heading = "Machine linear: showing attribute weights, not support vectors."
            return f"BinarySMO\n\n{heading}\n\n{''.join(self._weight_lines(machine))}{intercept}"
        count = f"Number of support vectors: {len(machine.coefficients)}"
        return f"BinarySMO\n\n{''.join(self._vector_lines(machine))}{intercept}\n\n{count}"

    def _weight_lines(self, machine: Machine) -> Iterator[str]:
        names = self.column_names
        for line, column in enumerate(np.flatnonzero(machine.weights)):
            name = scaled_name(names[column], self.options.scaling)
            yield f"{' + ' if line else '   '}{_number(machine.weights[column])} * {name}\n"

    def _vector_lines(self, machine: Machine) -> Iterator[str]:
        class_column = self.preparation.output_header.class_column
        for line, place in enumerate(machine.places.argsort()):
            vector, coefficient = machine.vectors[[place]], machine.coefficients[place]
            values = (vector if isinstance(vector, np.ndarray) else vector.toarray())[0].tolist()
            items = [decimal_text(value, 6) if value else f"{value:.0f}" for value in values]  # 0 or -0, far sooner
            items.insert(class_column, "")
            sign = " - " if coefficient < 0 else " + " if line else ""
            yield f"{sign}{_number(abs(coefficient))} * <{' '.join(items)}> * X]\n"

    def validate(self) -> None:
        super().validate()
        require(self.machines or len(self.labels) == 1, "there is no machine")
        require(self.training_rows.ndim == 1, "the support vectors' rows are no list")
        for pair in self.machines:
            require(0 <= pair.first < pair.second < len(self.labels), "a machine is for other classes")
            require(bool(pair.calibration) == self.options.probability, "the calibration does not suit the options")
            pair.machine.require_fit(self.options.kernel, len(self.column_names))


def _number(value: float) -> str:
    return aligned_text(value, 12, 4)
