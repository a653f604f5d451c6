"""Solving for one-against-one machines, or for one that predicts a number.

Small problems go to scikit-learn's libsvm, which needs no compiling and takes many pairs of classes in one call. Large
ones go to `DualSolver`, which follows the same path several times as fast. `uncompiled_fits` sends it the smallest.
"""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from arffkit.dataset.dataset import Matrix
from arffkit.learners.functions.svm.dual_problems import (
    DualProblem,
    DualSolution,
    classification_problem,
    regression_problem,
)
from arffkit.learners.functions.svm.dual_solver import DualSolver
from arffkit.learners.functions.svm.kernel import Kernel, KernelColumns
from arffkit.learners.functions.svm.support_vectors import SupportVectors
from arffkit.runtime.solvers import solving
from arffkit.runtime.threads import map_threads, thread_count
from arffkit.saving.records import Floats, Indices

#: Up to so many rows a problem is small. For classes, all kernel values are then worked out beforehand, in 50 MB.
MOST_GRAM_ROWS = 2_500

#: The room for the kernel values that solvers keep. The size changes no result, only the time.
_CACHE_MB = 200
_GROUP_ROWS = 320


class TooManySteps(Exception):
    """A machine was not solved within `Solver.step_limit`."""


class Solution(NamedTuple):
    """In libsvm's layout: for the pair (i, j), class i's rows have their coefficients in line j - 1, and j's in i."""

    coefficients: Floats  # [other class, training row]
    intercepts: Floats  # [pair]
    capped: bool

    @property
    def support(self) -> Indices:
        """The training rows that are support vectors."""
        return np.flatnonzero(self.coefficients.any(axis=0))

    def support_vectors(self, x: Matrix, y: Indices) -> SupportVectors:
        support = self.support
        counts, coefficients = np.bincount(y[support], minlength=y[-1] + 1), self.coefficients[:, support].T
        return SupportVectors(x[support], counts, np.ascontiguousarray(coefficients), self.intercepts)


def rows_of(labels: Sequence[int], y: Indices) -> Indices:
    """The rows of some classes, from rows that are grouped by class."""
    return np.concatenate([np.arange(*y.searchsorted([label, label + 1])) for label in labels])


def _small_groups(sizes: Indices) -> list[list[int]]:
    """Two or more runs of classes. Solving a run's own pairs many times costs less than a call for each small pair."""
    groups: list[list[int]] = []
    for label, size in enumerate(sizes):
        if len(groups) < 2 or sizes[groups[-1]].sum() + size > _GROUP_ROWS:
            groups.append([])
        groups[-1].append(label)
    return groups


def _tasks(sizes: Indices) -> list[tuple[int, ...]]:
    """Sets of classes that between them hold every pair. A set is either a small problem or a single pair."""
    tasks: list[tuple[int, ...]] = []
    for first, second in combinations(_small_groups(sizes), 2):
        labels = first + second
        tasks += [tuple(labels)] if sizes[labels].sum() <= MOST_GRAM_ROWS else combinations(labels, 2)
    return list(dict.fromkeys(tasks))


def _solve_in_parts(
    solve: Callable[[Matrix, Indices, Floats], Solution],
    tasks: Sequence[tuple[int, ...]],
    x: Matrix,
    y: Indices,
    costs: Floats,
) -> Solution:
    """Solve each task's classes by themselves, on threads, and join the solutions."""

    def solve_some(labels: tuple[int, ...]) -> tuple[Indices, Indices, Solution]:
        rows = rows_of(labels, y)
        return np.array(labels), rows, solve(x[rows], np.searchsorted(labels, y[rows]), costs[rows])

    coefficients, intercepts, capped = np.zeros((y[-1], len(y))), np.zeros((y[-1] + 1, y[-1] + 1)), False
    for labels, rows, solution in map_threads(solve_some, tasks, "Fitting pairs of classes"):
        earlier, later = labels[:-1, None], labels[1:, None]
        coefficients[np.where(earlier < y[rows], earlier, later - 1), rows] = solution.coefficients
        firsts, seconds = np.triu_indices(len(labels), 1)
        intercepts[labels[firsts], labels[seconds]], capped = solution.intercepts, capped or solution.capped
    return Solution(coefficients, intercepts[np.triu_indices(len(intercepts), 1)], capped)


@dataclass(frozen=True)
class Solver:
    """Solves for rows that are grouped by class number, from 0 with no gaps."""

    kernel: Kernel
    #: LibSVM's options of these names. `nu` is None for C-SVC and epsilon-SVR.
    C: float
    nu: float | None
    tol: float
    shrinking: bool
    cache_size: float
    #: How many solvers run at once, and share the memory for kernel values.
    sharers: int = 1
    #: The most steps for a machine, or None for libsvm's own cap.
    step_limit: int | None = None

    def gram(self, x: Matrix) -> Floats | None:
        if x.shape[0] > MOST_GRAM_ROWS:
            return None
        gram = KernelColumns(self.kernel, x).matrix(x)
        if self.kernel.kernel == "rbf":
            np.fill_diagonal(gram, 1.0)  # rounding here would change the order in which libsvm visits rows
        return gram

    def solve(self, x: Matrix, y: Indices, costs: Floats, gram: Floats | None = None) -> Solution:
        """With no Gram matrix for all the rows, the classes are solved a few at a time, on threads."""
        if gram is not None or y[-1] == 1:
            return self._solve_at_once(x, y, costs, self.gram(x) if gram is None else gram)
        tasks = _tasks(np.bincount(y))
        sharing = replace(self, sharers=min(thread_count(), len(tasks)))
        return _solve_in_parts(
            lambda x, y, costs: sharing._solve_at_once(x, y, costs, self.gram(x)), tasks, x, y, costs
        )

    def solve_each_pair(self, x: Matrix, y: Indices, costs: Floats) -> Solution:
        """Solve without scikit-learn, however small the pairs are. It gives up at the first that reaches the cap."""

        def solve(x: Matrix, y: Indices, costs: Floats) -> Solution:
            if (solution := self._solve_pair(x, y, costs)).capped:
                raise TooManySteps
            return solution

        return _solve_in_parts(solve, list(combinations(range(y[-1] + 1), 2)), x, y, costs)

    def regress(self, x: Matrix, targets: Floats, costs: Floats, epsilon: float) -> Solution:
        """One machine for a numeric class."""
        from scipy.sparse import csr_array
        from sklearn.svm import SVR, NuSVR

        if len(targets) > MOST_GRAM_ROWS:
            found = self._solve_dual(regression_problem(targets, costs, self.C, self.nu, epsilon), x)
            by_row = found.coefficients.reshape(2, -1).sum(axis=0, keepdims=True)
            return Solution(by_row, found.intercepts.mean(keepdims=True), found.capped)
        arguments = asdict(self.kernel) | self._common_arguments(len(targets)) | {"C": self.C}
        machine = NuSVR(nu=self.nu, **arguments) if self.nu else SVR(epsilon=epsilon, **arguments)
        with solving():  # sparse rows make libsvm add in Weka's order, and so stop where it does
            machine.fit(csr_array(self.kernel.near_origin(x)), targets, costs)
        coefficients = np.zeros((1, len(targets)))
        coefficients[:, machine.support_] = machine.dual_coef_.toarray() if len(machine.support_) else 0
        return Solution(coefficients, machine.intercept_, bool(machine.fit_status_))

    def _megabytes(self, rows: int) -> float:
        return max(self.cache_size, min(_CACHE_MB / self.sharers, 8 * rows**2 / 2**20))

    def _most_steps(self, variables: int) -> int:
        return self.step_limit or max(10**7, 100 * variables)

    def _common_arguments(self, rows: int) -> dict[str, Any]:
        limits = {"cache_size": self._megabytes(rows), "max_iter": self._most_steps(rows)}
        return {"tol": self.tol, "shrinking": self.shrinking, **limits}

    @np.errstate(all="ignore")
    def _solve_dual(self, problem: DualProblem, x: Matrix) -> DualSolution:
        solver = DualSolver(problem, self.kernel.near_origin(x), self.kernel, self.tol, self._megabytes(x.shape[0]))
        return solver.solve(self.shrinking, self._most_steps(len(problem.rows)))

    @np.errstate(all="ignore")
    def _solve_pair(self, x: Matrix, y: Indices, costs: Floats) -> Solution:
        coefficients, intercepts, capped = self._solve_dual(classification_problem(y == 0, costs, self.C, self.nu), x)
        margin = (intercepts[1] - intercepts[0]) / 2 if self.nu else 1.0  # nu-SVC is scaled to a margin of 1
        solution = Solution(coefficients[None] / margin, intercepts.mean(keepdims=True) / margin, capped)
        if not (np.isfinite(solution.coefficients).all() and np.isfinite(solution.intercepts).all()):
            raise ValueError("The machine is not finite.")
        return solution

    def _solve_at_once(self, x: Matrix, y: Indices, costs: Floats, gram: Floats | None) -> Solution:
        from sklearn.svm import SVC, NuSVC

        if gram is None:
            return self._solve_pair(x, y, costs)
        arguments = self._common_arguments(len(y)) | {"kernel": "precomputed", "random_state": 0}
        machine = NuSVC(nu=self.nu, **arguments) if self.nu else SVC(C=self.C, **arguments)
        with solving():
            machine.fit(gram, y, costs)
        sign = -1 if y[-1] == 1 else 1  # for two classes scikit-learn turns libsvm's signs round
        coefficients = np.zeros((y[-1], len(y)))
        coefficients[:, machine.support_] = sign * machine.dual_coef_
        return Solution(coefficients, sign * machine.intercept_, bool(machine.fit_status_))
