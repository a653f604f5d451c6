"""LibLINEAR: its options, and its fitted model, which predicts without scikit-learn."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from arffkit.arithmetic.numbers import aligned_text, java_text
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError, OptionError
from arffkit.learners.base import Learner
from arffkit.learners.cache import FitCache
from arffkit.learners.functions.svm.liblinear_solver import SCIKIT_SOLVERS, LinearSolver
from arffkit.learners.functions.svm.svm_model import ABSENT_SCORE, SvmModel, certain, scaling_cure
from arffkit.learners.functions.svm.training_rows import TrainingRows
from arffkit.learners.model import Model, ModelSize
from arffkit.runtime.imports import without
from arffkit.runtime.solvers import one_blas_thread
from arffkit.saving.records import Floats, require, require_finite
from arffkit.schemes.capabilities import Capabilities
from arffkit.schemes.options import DECADES, option, switch
from arffkit.schemes.values import Choice, Real, Reals, Whole

_SOLVERS = (
    "L2R_LR",
    "L2R_L2LOSS_SVC_DUAL",
    "L2R_L2LOSS_SVC",
    "L2R_L1LOSS_SVC_DUAL",
    "MCSVM_CS",
    "L1R_L2LOSS_SVC",
    "L1R_LR",
    "L2R_LR_DUAL",
)


@dataclass(frozen=True)
class LibLINEAR(Learner):
    """A linear support vector machine or logistic regression, one class against the rest."""

    weka_class = "weka.classifiers.functions.LibLINEAR"
    capabilities = Capabilities(uses_weights=False)

    solver: str = option("-S", _SOLVERS[1], Choice(_SOLVERS), "The penalty and loss; LR is logistic regression.")
    C: float = option(
        "-C",
        1.0,
        Real(above=0),
        "The cost of a row inside the margin: higher fits closer.",
        synonyms=("cost",),
        stops=DECADES,
    )
    tol: float = option("-E", 0.001, Real(above=0), "The solver's tolerance.")
    bias: float = option("-B", 1.0, Real(), "The value of an added constant input; negative for none.")
    normalize: bool = switch("-Z", "Scale each input to [0, 1].")
    class_weight: tuple[float, ...] = option(
        "-W", (), Reals(Real(above=0)), "A factor on C for each class, in the header's order.", always=False
    )
    probability: bool = switch("-P", "Give class probabilities. Only for logistic regression.")
    epsilon: float = option(
        "-L", 0.1, Real(least=0), "For a numeric class only: it has no effect here.", in_estimator=False
    )
    max_iter: int = option(
        "-I", 1000, Whole(least=1), "For a numeric class only: as in Weka, the cap stays 1000.", in_estimator=False
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.probability and not self.is_logistic:
            raise OptionError("LibLINEAR: probability (-P) needs logistic regression. Set solver (-S) to 0, 6 or 7.")

    @property
    def is_logistic(self) -> bool:
        return "_LR" in self.solver

    def usual_grid(self) -> dict[str, tuple[float, ...]]:
        return {"C": (0.001, 0.01, 0.1, 1, 10, 100)}

    @property
    def gives_probabilities(self) -> bool:
        return self.probability

    def load(self) -> None:
        if self.solver in SCIKIT_SOLVERS:
            with without("pandas"):  # scikit-learn would load it, though it is handed only arrays
                import sklearn.svm  # noqa: F401

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        scaled, cure = self.normalize, scaling_cure(self.normalize, "linear-svm")
        rows = cache.get("liblinear", lambda: TrainingRows(data, "all" if scaled else "none"), key=(data, scaled))
        if len(rows.order) < 2:
            raise DataError(f"{data.title}: all training rows have one class. LibLINEAR needs rows of at least two.")
        solver = LinearSolver(self.solver, self.C, self.tol, self.bias)
        costs = rows.class_costs(self.class_weight)
        solver.check_range(rows, costs, cure)
        coefficients, intercepts, capped = solver.solve(rows, costs)
        features = rows.encoder.width + 1 if self.bias >= 0 else rows.last_column()
        warnings = (f"LibLINEAR stopped at its iteration cap before it found the best weights. {cure}",) * capped
        return LibLINEARModel(
            self, rows.header, rows.encoder, rows.order, coefficients, intercepts, features, warnings=warnings
        )


@dataclass(frozen=True, eq=False, repr=False)
class LibLINEARModel(SvmModel):
    options: LibLINEAR
    #: [line, column] and [line]. There is a line for each class, or with two classes one that favours the first.
    coefficients: Floats
    intercepts: Floats
    #: The number of features as Weka counts them, for the model's text.
    feature_count: int

    def _scores(self, data: Dataset) -> Floats:
        with one_blas_thread():
            scores = self.encoder.encode(data) @ self.coefficients.T + self.intercepts
        if len(self.order) == 2:
            return np.hstack([scores, np.where(scores == 0, 1e-300, -scores)])  # a tie goes to the second
        return scores

    def class_scores(self, data: Any) -> Floats:
        return self._in_declared_order(self._scores(self.matched(data)), ABSENT_SCORE)

    def _probabilities(self, data: Dataset) -> Floats:
        scores = self._scores(data)
        numbered = certain(scores)
        if self.options.probability:
            from scipy.special import expit

            chances = expit(scores)
            totals = chances.sum(axis=1, keepdims=True)
            np.divide(chances, totals, out=numbered, where=totals > 0)
        return self._in_declared_order(numbered)

    def margin_values(self, data: Any) -> Floats | None:
        has_margins = len(self.order) == 2 and not self.options.is_logistic
        return self._scores(self.matched(data))[:, 0] if has_margins else None

    def size(self) -> ModelSize:
        return ModelSize(int(np.count_nonzero(self.coefficients)), "weights")

    def text(self) -> str:
        options = self.options
        lines = np.argsort(self.order[: len(self.coefficients)])
        return (
            f"LibLINEAR wrapper\n\nModel bias={java_text(options.bias)} nr_class={len(self.order)} "
            f"nr_feature={self.feature_count} solverType={options.solver}\n\n{''.join(map(self._block, lines))}"
        )

    def _block(self, line: int) -> str:
        bias, prefix = self.options.bias, "(normalized) " if self.options.normalize else ""
        terms = list(zip(self.coefficients[line], (prefix + name for name in self.encoder.names), strict=True))
        if bias >= 0:
            terms.append((self.intercepts[line] / bias if bias else 0.0, java_text(bias)))
        text = "".join(
            f"{'-' if weight < 0 else '+' if place else ' '}{aligned_text(abs(weight), 12, 2)} * {name}\n"
            for place, (weight, name) in enumerate(terms)
        )
        return f"Model for class {self.labels[self.order[line]]}\n\n{text}\n"

    def validate(self) -> None:
        super().validate()
        require(len(self.order) > 1, "the model has fewer than two classes")
        lines = 1 if len(self.order) == 2 else len(self.order)
        require_finite(self.coefficients, (lines, self.encoder.width), "coefficients")
        require_finite(self.intercepts, (lines,), "intercepts")
