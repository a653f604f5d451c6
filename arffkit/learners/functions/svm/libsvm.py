"""LibSVM: its options, and its fitted model, which predicts without scikit-learn."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.learners.base import Learner
from arffkit.learners.cache import FitCache
from arffkit.learners.functions.svm.kernel import Kernel
from arffkit.learners.functions.svm.support_vectors import DecisionFunction, SupportVectors
from arffkit.learners.functions.svm.svm_model import ABSENT_SCORE, SvmModel, certain, scaling_cure
from arffkit.learners.functions.svm.training_rows import TrainingRows
from arffkit.learners.model import Model, ModelSize
from arffkit.runtime.imports import without
from arffkit.runtime.solvers import one_blas_thread
from arffkit.saving.records import Floats, Indices, require, require_finite, require_shape
from arffkit.schemes.capabilities import Capabilities
from arffkit.schemes.options import DECADES, When, option, switch
from arffkit.schemes.values import Choice, Real, Reals, Whole

_KERNELS = Choice(("linear", "poly", "rbf", "sigmoid"), synonyms=(("polynomial", "poly"), ("radial", "rbf")))
_C_SVC = When("svm_type", ("C-SVC",))


@dataclass(frozen=True)
class LibSVM(Learner):
    """A support vector machine with a kernel, one against one for each pair of classes."""

    weka_class = "weka.classifiers.functions.LibSVM"
    capabilities = Capabilities(uses_weights=False)
    inert_flags = (("-model", 1), ("-seed", 1))
    unsupported_flags = (("-V", "no filling of missing values, which makes the kernel meaningless"),)

    svm_type: str = option("-S", "C-SVC", Choice(("C-SVC", "nu-SVC")), "Whether C or nu sets the margin.")
    kernel: str = option("-K", "rbf", _KERNELS, "The kernel.", synonyms=("kernelType",), stops=_KERNELS.names)
    degree: int = option(
        "-D",
        3,
        Whole(least=0),
        "The d of the polynomial kernel (gamma x.y + coef0)^d.",
        needs=When("kernel", ("poly",)),
        stops=tuple(range(1, 11)),
    )
    gamma: float = option(
        "-G",
        0.0,
        Real(least=0),
        "The kernel's scale: higher bends more. 0 is 1 / inputs.",
        needs=When("kernel", ("rbf", "poly", "sigmoid")),
        stops=DECADES,
    )
    coef0: float = option(
        "-R",
        0.0,
        Real(),
        "The constant in the polynomial and sigmoid kernels.",
        needs=When("kernel", ("poly", "sigmoid")),
    )
    nu: float = option(
        "-N",
        0.5,
        Real(above=0, most=1),
        "For nu-SVC: the least share of support vectors.",
        needs=When("svm_type", ("nu-SVC",)),
    )
    cache_size: float = option(
        "-M", 40.0, Real(above=0), "The least megabytes for kernel values. It changes no result."
    )
    C: float = option(
        "-C",
        1.0,
        Real(above=0),
        "The cost of a row inside the margin: higher fits closer.",
        synonyms=("cost",),
        needs=_C_SVC,
        stops=DECADES,
    )
    tol: float = option("-E", 0.001, Real(above=0), "The solver's tolerance.")
    epsilon: float = option(
        "-P", 0.1, Real(least=0), "For a numeric class only: it has no effect here.", in_estimator=False
    )
    shrinking: bool = switch("-H", "Let the solver set aside rows that seem settled.", default=True)
    normalize: bool = switch("-Z", "Scale each numeric input to [0, 1].")
    class_weight: tuple[float, ...] = option(
        "-W",
        (),
        Reals(Real(above=0)),
        "A factor on C for each class, in the header's order.",
        always=False,
        needs=_C_SVC,
    )
    probability: bool = switch("-B", "Estimate class probabilities, and predict the most probable.")

    def usual_grid(self) -> dict[str, tuple[float, ...]]:
        margin = {"C": (0.01, 0.1, 1, 10, 100)} if self.svm_type == "C-SVC" else {"nu": (0.05, 0.1, 0.25, 0.5)}
        shapes: dict[str, dict[str, tuple[float, ...]]] = {"linear": {}, "poly": {"degree": (1, 2, 3, 5, 10)}}
        return {**margin, **shapes.get(self.kernel, {"gamma": (0.01, 0.1, 1, 10, 100)})}

    def words(self, short: bool = False) -> list[str]:
        return super().words(short) + ([] if short else ["-seed", "1"])

    @property
    def gives_probabilities(self) -> bool:
        return self.probability

    def sharing_key(self) -> object:
        return (self.normalize, self.kernel, self.gamma, self.degree, self.coef0)

    def load(self) -> None:
        with without("pandas"):  # scikit-learn would load it, though it is handed only arrays
            import arffkit.learners.functions.svm.libsvm_solver  # noqa: F401

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        scaled = self.normalize
        rows = cache.get("libsvm", lambda: TrainingRows(data, "numbers" if scaled else "none"), key=(data, scaled))
        gamma = self.gamma or 1 / max(rows.last_column(), 1)
        unsolved = LibSVMModel(self, rows.header, rows.encoder, rows.order, gamma, None, np.arange(0), np.empty((0, 2)))
        if len(rows.order) == 1:
            return unsolved
        with one_blas_thread():
            return self._solved(unsolved, rows, cache)

    def _solved(self, model: "LibSVMModel", rows: TrainingRows, cache: FitCache) -> Model:
        from arffkit.learners.functions.svm.libsvm_solver import Solver
        from arffkit.learners.functions.svm.sigmoids import fit_sigmoids

        x, y, costs, kernel = rows.x, rows.y, self._costs(rows), model.kernel
        if kernel.overflows(x):
            raise model.overflow()
        nu = self.nu if self.svm_type == "nu-SVC" else None
        solver = Solver(kernel, self.C, nu, self.tol, self.shrinking, self.cache_size)
        try:
            solution = solver.solve(x, y, costs, cache.get("gram", lambda: solver.gram(x), key=(rows, kernel)))
            sigmoids = fit_sigmoids(solver, x, y, costs) if self.probability else model.sigmoids
        except ValueError as error:  # scikit-learn found coefficients that are not finite
            raise model.overflow() from error
        cure = scaling_cure(self.normalize, "svm")
        capped = (f"LibSVM stopped at its iteration cap before it found the best margin. {cure}",)
        return replace(
            model,
            support=solution.support_vectors(x, y),
            training_rows=np.sort(rows.rows[solution.support]),
            sigmoids=sigmoids,
            warnings=capped if solution.capped else (),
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
        return Kernel(self.options.kernel, self.gamma, self.options.degree, self.options.coef0)

    @cached_property
    def _decision_function(self) -> DecisionFunction:
        assert self.support
        return DecisionFunction(self.kernel, self.support)

    def overflow(self) -> DataError:
        cure = scaling_cure(self.options.normalize, "svm")
        if self.options.svm_type == "nu-SVC":
            cure += " With nu-SVC, a higher nu can help too."
        return DataError(f"{self.header.title}: the SVM overflowed, with the kernel {self.kernel.describe()}. {cure}")

    def _from_decisions(self, data: Dataset, finish: Callable[[Floats], Floats]) -> Floats:
        x = self.encoder.encode(data)
        return self._decision_function.map_decisions(x, finish) if self.support else np.ones((len(data), 1))

    def _probabilities(self, data: Dataset) -> Floats:
        if self.options.probability:
            from arffkit.learners.functions.svm.coupling import couple

        def finish(decisions: Floats) -> Floats:
            if not np.isfinite(decisions).all():
                raise self.overflow()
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
        options = self.options
        counts = dict(zip(self.order.tolist(), self.support.counts if self.support else [0], strict=True))
        margin = f"C = {options.C:g}" if options.svm_type == "C-SVC" else f"nu = {options.nu:g}"
        return (
            f"LibSVM\n\nType:    {options.svm_type}, {margin}\nKernel:  {self.kernel.describe()}\n"
            f"Inputs:  {self.encoder.width}, {'scaled to [0, 1]' if options.normalize else 'not scaled'}\n\n"
            f"Number of support vectors: {len(self.training_rows)}\n"
            + "".join(f"{counts[index]:>8}  {self.labels[index]}\n" for index in sorted(counts))
        )

    def validate(self) -> None:
        super().validate()
        support = self.support
        require(len(self.order) == (len(support.counts) if support else 1), "the machines are for other classes")
        if support:
            require_shape(support.vectors, (len(self.training_rows), self.encoder.width), "support vectors")
            require(isinstance(support.vectors, np.ndarray) != self.encoder.sparse, "the vectors have the wrong form")
            require_finite(self.sigmoids, (len(support.intercepts) * self.options.probability, 2), "sigmoids")
