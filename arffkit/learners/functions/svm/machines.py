"""Fitting one-against-one machines with scikit-learn's libsvm, and their decision values."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from itertools import combinations
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.svm import SVC, NuSVC

from arffkit.dataset.dataset import Matrix
from arffkit.learners.functions.svm.kernel import Kernel, KernelColumns
from arffkit.learners.functions.svm.problem import Floats, certain
from arffkit.runtime.solvers import solving
from arffkit.runtime.threads import map_threads, thread_count

if TYPE_CHECKING:
    from arffkit.learners.functions.svm.libsvm import LibSVM

#: Up to so many rows, all kernel values are worked out beforehand, in at most 50 MB. Beyond, libsvm finds its own.
MOST_GRAM_ROWS = 2_500

#: What scikit-learn gives libsvm for kernel values. The size changes no result, only the time.
_CACHE_MB = 200
_GROUP_ROWS = 320
_ROWS_PER_TASK, _DECISIONS_PER_TASK = 2_048, 200_000


class Solution(NamedTuple):
    """In libsvm's layout: for the pair (i, j), class i's rows have their coefficients in line j - 1, and j's in i."""

    coefficients: Floats  # [other class, training row]
    intercepts: Floats  # [pair]
    capped: bool


def rows_of(labels: Sequence[int], y: NDArray[np.intp]) -> NDArray[np.intp]:
    """The rows of some classes, from rows that are grouped by class."""
    return np.concatenate([np.arange(*y.searchsorted([label, label + 1])) for label in labels])


def _small_groups(sizes: NDArray[np.intp]) -> list[list[int]]:
    """Two or more runs of classes. Solving a run's own pairs many times costs less than a call for each small pair."""
    groups: list[list[int]] = []
    for label, size in enumerate(sizes):
        if len(groups) < 2 or sizes[groups[-1]].sum() + size > _GROUP_ROWS:
            groups.append([])
        groups[-1].append(label)
    return groups


@dataclass(frozen=True)
class Solver:
    """Solves for rows that are grouped by class number, from 0 with no gaps."""

    options: LibSVM
    kernel: Kernel
    #: How many solvers run at once, and share the memory for kernel values.
    sharers: int = 1

    def gram(self, x: Matrix) -> Floats | None:
        if x.shape[0] > MOST_GRAM_ROWS:
            return None
        gram = KernelColumns(self.kernel, x).matrix(x)
        if self.kernel.kernel == "rbf":
            np.fill_diagonal(gram, 1.0)  # rounding here would change the order in which libsvm visits rows
        return gram

    def solve(self, x: Matrix, y: NDArray[np.intp], costs: Floats, gram: Floats | None = None) -> Solution:
        """With no Gram matrix for all the rows, the classes are solved a few at a time, on threads."""
        if gram is not None or y[-1] == 1:
            return self._solve_at_once(x, y, costs, self.gram(x) if gram is None else gram)

        tasks = [first + second for first, second in combinations(_small_groups(np.bincount(y)), 2)]
        sharing = replace(self, sharers=min(thread_count(), len(tasks)))

        def solve_some(labels: list[int]) -> tuple[NDArray[np.intp], NDArray[np.intp], Solution]:
            rows = rows_of(labels, y)
            part = x[rows]
            own = np.searchsorted(labels, y[rows])
            return np.array(labels), rows, sharing._solve_at_once(part, own, costs[rows], self.gram(part))

        coefficients, intercepts, capped = np.zeros((y[-1], len(y))), np.zeros((y[-1] + 1, y[-1] + 1)), False
        for labels, rows, solution in map_threads(solve_some, tasks, "Fitting pairs of classes"):
            earlier, later = labels[:-1, None], labels[1:, None]
            coefficients[np.where(earlier < y[rows], earlier, later - 1), rows] = solution.coefficients
            firsts, seconds = np.triu_indices(len(labels), 1)
            intercepts[labels[firsts], labels[seconds]], capped = solution.intercepts, capped or solution.capped
        return Solution(coefficients, intercepts[np.triu_indices(len(intercepts), 1)], capped)

    def _solve_at_once(self, x: Matrix, y: NDArray[np.intp], costs: Floats, gram: Floats | None) -> Solution:
        options = self.options
        cache = max(options.cache_size, min(_CACHE_MB, 4 * len(y) ** 2 / 2**20) / self.sharers)
        arguments: dict[str, Any] = asdict(self.kernel) if gram is None else {"kernel": "precomputed"}
        arguments |= {"tol": options.tol, "shrinking": options.shrinking, "cache_size": cache}
        arguments |= {"max_iter": max(10**7, 100 * len(y)), "random_state": 0}  # libsvm's own cap
        machine = NuSVC(nu=options.nu, **arguments) if options.svm_type == "nu-SVC" else SVC(C=options.C, **arguments)
        with solving():
            machine.fit(self.kernel.near_origin(x) if gram is None else gram, y, costs)
        found = machine.dual_coef_ if isinstance(machine.dual_coef_, np.ndarray) else machine.dual_coef_.toarray()
        sign = -1 if y[-1] == 1 else 1  # for two classes scikit-learn turns libsvm's signs round
        coefficients = np.zeros((y[-1], len(y)))
        coefficients[:, machine.support_] = sign * found
        return Solution(coefficients, sign * machine.intercept_, bool(machine.fit_status_))


class Machines:
    """The support vectors of a solution, which give every pair's decision values by matrix products."""

    def __init__(self, kernel: Kernel, x: Matrix, y: NDArray[np.intp], solution: Solution) -> None:
        self.support = np.flatnonzero(solution.coefficients.any(axis=0))
        self.counts = np.bincount(y[self.support], minlength=y[-1] + 1)
        self._vectors = KernelColumns(kernel, x[self.support])
        self._coefficients = np.ascontiguousarray(solution.coefficients[:, self.support].T)
        self._intercepts = solution.intercepts
        self.firsts, self.seconds = np.triu_indices(len(self.counts), 1)

    def map_decisions(self, x: Matrix, finish: Any) -> Any:
        """Apply `finish` to the decision values [row, pair] of each block of rows. Positive favours the first class."""
        step = max(16, min(_ROWS_PER_TASK, _DECISIONS_PER_TASK // len(self.counts) ** 2))
        with solving():
            starts = range(0, x.shape[0] or 1, step)
            parts = map_threads(lambda first: finish(self._decide(x[first : first + step])), starts, "Predicting")
            return np.concatenate(list(parts))

    def _decide(self, x: Matrix) -> Floats:
        classes, ends, step = len(self.counts), np.cumsum(self.counts), self._vectors.block_rows()
        sums = np.empty((classes, x.shape[0], classes - 1))
        for first in range(0, x.shape[0], step):
            values = self._vectors.matrix(x[first : first + step])
            for label, (start, end) in enumerate(zip(ends - self.counts, ends, strict=True)):
                np.matmul(values[:, start:end], self._coefficients[start:end], out=sums[label, first : first + step])
        return (sums[self.firsts, :, self.seconds - 1] + sums[self.seconds, :, self.firsts]).T + self._intercepts

    def _tally(self, labels: NDArray[np.intp], amounts: Floats) -> Floats:
        """[row, class]: the sum of each pair's amount under its label."""
        rows, classes = len(amounts), len(self.counts)
        cells = labels + classes * np.arange(rows)[:, None]
        return np.bincount(cells.ravel(), amounts.ravel(), rows * classes).reshape(rows, classes).astype(float)

    def votes(self, decisions: Floats) -> Floats:
        return self._tally(np.where(decisions > 0, self.firsts, self.seconds), np.ones(decisions.shape))

    def scores(self, decisions: Floats) -> Floats:
        """For ranking rows. Past two classes these are the votes, with summed decision values that overturn none."""
        sums = self._tally(self.firsts, decisions) - self._tally(self.seconds, decisions)
        if len(self.counts) == 2:
            return sums
        votes = self.votes(decisions)
        return votes + certain(votes) / 2 + sums / (5 * (np.abs(sums) + 1))
