"""LinearRegression: its options, and its fitted formula."""

from dataclasses import dataclass

import numpy as np

from arffkit.arithmetic.numbers import aligned_text
from arffkit.arithmetic.sums import running_sum
from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.filters.attribute.missing import ReplaceMissingValues
from arffkit.filters.attribute.supervised_indicators import NominalToBinary
from arffkit.learners.base import Learner, labelled_rows
from arffkit.learners.cache import FitCache
from arffkit.learners.functions.linear.analysis import RegressionAnalysis
from arffkit.learners.functions.linear.inputs import column_table, linear_values, prepare_columns
from arffkit.learners.functions.linear.least_squares import (
    GREEDY,
    Problem,
    Settings,
    advance,
    make_problem,
    summarise,
)
from arffkit.learners.functions.linear.shortcut import quick_problem
from arffkit.learners.functions.preparation import PreparedModel, dense_inputs
from arffkit.learners.model import Model, ModelSize, RegressionModel
from arffkit.runtime.compiler import kernel, workload
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Booleans, Floats, require_finite, require_shape
from arffkit.schemes.capabilities import Capabilities
from arffkit.schemes.options import option, switch
from arffkit.schemes.values import Choice, Real, Whole

_SELECTIONS = Choice(("m5", "none", "greedy"))


@dataclass(frozen=True)
class LinearRegression(Learner):
    """Least squares, on the inputs that prove useful."""

    weka_class = "weka.classifiers.functions.LinearRegression"
    capabilities = Capabilities(classes=("numeric",))
    unsupported_flags = (("-minimal", "a model that cannot be printed"), ("-use-qr", "solving by QR decomposition"))

    selection: str = option(
        "-S",
        "m5",
        _SELECTIONS,
        "How inputs are dropped: the weakest each time, none, or the one whose loss is least.",
        synonyms=("attributeSelectionMethod",),
        stops=_SELECTIONS.names,
    )
    drop_collinear: bool = switch(
        "-C", "Drop inputs that others nearly determine.", default=True, synonyms=("eliminateColinearAttributes",)
    )
    alpha: float = option(
        "-R",
        1e-8,
        Real(least=0),
        "The ridge: the penalty on the squared coefficients of the standardized inputs.",
        synonyms=("ridge",),
        stops=(1e-8, 0.001, 0.01, 0.1, 1, 10, 100, 1000),
    )
    additional_stats: bool = switch(
        "-additional-stats",
        "Put standard errors, t, R^2 and F in the model's text.",
        synonyms=("outputAdditionalStats",),
    )
    decimals: int = option("-num-decimal-places", 4, Whole(0, 20), "Decimals in the model's text.")

    def usual_grid(self) -> dict[str, tuple[object, ...]]:
        return {"selection": _SELECTIONS.names, "alpha": (1e-8, 0.1, 1, 10, 100)}

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        labelled_rows(data)
        data = self._usable_rows(data.labelled())
        preparation, rows = prepare_columns((NominalToBinary(), ReplaceMissingValues()), data, self.name)
        settings = Settings(_SELECTIONS.names.index(self.selection), self.drop_collinear, self.alpha)
        problem = _solved(rows, settings)
        error = problem.search[0]["error"]
        if not np.isfinite([problem.coefficients, problem.deviations]).all():
            cure = control("--set", {"alpha": max(1e-4, 100 * self.alpha)})
            raise DataError(
                f"{data.title}: LinearRegression cannot solve its equations. If some inputs are collinear, raise the "
                f"ridge (-R) with {cure}. If some values are too large to square, give them a larger unit."
            )
        analysis = RegressionAnalysis.of(problem, len(data), error) if self.additional_stats else None
        return LinearModel(
            self, preparation.header, preparation, problem.chosen[:-1], problem.coefficients.copy(), analysis
        )

    def _usable_rows(self, data: Dataset) -> Dataset:
        """Weights that add up to 1 or less leave the deviations undefined, so they are scaled to a mean of 1."""
        if self.additional_stats and (data.weights != 1).any():
            raise DataError(
                f"{data.title}: LinearRegression's additional statistics need every row to have the weight 1. "
                f"Turn them off with {control('--set', {'additional_stats': False})}."
            )
        total = running_sum(data.weights)
        return data.with_weights(data.weights / total * len(data)) if total <= 1 else data


def _solved(data: Dataset, settings: Settings) -> Problem:
    """Choose the columns and fit them. The quick form of the problem is for NumPy, so its steps are never compiled."""
    rows, problem, take_step = len(data), quick_problem(data), advance
    if problem is None:
        problem, take_step = make_problem(column_table(data), np.array(data.weights, np.float64)), _advance
        _summarise(problem, rows)
    most_steps = len(problem.chosen) + 1
    with workload(most_steps / 2):
        for _ in tracked(range(most_steps), "Choosing inputs", most_steps):
            if not take_step(problem, rows, settings):
                break
    return problem


def _summary_steps(problem: Problem) -> float:
    """Uncompiled, a sum of products is one call to NumPy, which is why its terms count for so little."""
    width, rows = problem.table.shape
    return 2 * width * rows + width * width * (2 + rows / 300)


def _advance_steps(problem: Problem, settings: Settings) -> float:
    width, rows = problem.table.shape
    return (width / 2 if settings.selection == GREEDY else 1) * (2 * width * width + rows * (1 + width / 300))


_summarise, _advance = kernel(steps=_summary_steps)(summarise), kernel(steps=_advance_steps)(advance)


@dataclass(frozen=True, eq=False, repr=False)
class LinearModel(PreparedModel, RegressionModel):
    options: LinearRegression
    #: [column]: whether it is in the model.
    chosen: Booleans
    #: [column], which is 0 unless it is chosen, and then the intercept.
    coefficients: Floats
    analysis: RegressionAnalysis | None

    def _predictions(self, data: Dataset) -> Floats:
        return linear_values(dense_inputs(self.prepared(data)), self.coefficients)

    def size(self) -> ModelSize:
        return ModelSize(int(self.chosen.sum()), "terms")

    def text(self) -> str:
        decimals, coefficients = self.options.decimals, self.coefficients[np.append(self.chosen, True)]
        names = [name for name, chosen in zip(self.column_names, self.chosen, strict=True) if chosen]
        *factors, intercept = (aligned_text(coefficient, 12, decimals) for coefficient in coefficients)
        terms = " +\n".join(f"{factor} * {name}" for factor, name in zip(factors, names, strict=True))
        analysis = self.analysis.text(names, coefficients, decimals) if self.analysis else ""
        return f"\nLinear Regression Model\n\n{self.header.class_attribute.name} =\n\n{terms} +\n{intercept}{analysis}"

    def validate(self) -> None:
        super().validate()
        require_shape(self.chosen, (len(self.column_names),), "chosen columns")
        require_finite(self.coefficients, (len(self.chosen) + 1,), "coefficients")
        if self.analysis:
            require_shape(self.analysis.standard_errors, (self.chosen.sum() + 1,), "standard errors")
