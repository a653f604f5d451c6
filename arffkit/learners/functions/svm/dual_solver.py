"""A solver for the dual problem of every type of LibSVM, by the method of Chang and Lin (2011).

It finds the coefficients b that minimise b'Kb / 2 - targets'b within their bounds, and keeps the sum of each group of
them as it starts. A coefficient is a multiplier with its sign. Shrinking sets aside those that seem settled at a bound.
"""

from collections.abc import Iterator
from itertools import count

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.dataset import Matrix
from arffkit.learners.functions.svm.dual_problems import DualProblem, DualSolution
from arffkit.learners.functions.svm.dual_steps import BoundOutputs, Variables, make_workspace, take_steps
from arffkit.learners.functions.svm.kernel import Kernel
from arffkit.learners.functions.svm.kernel_rows import add_terms, make_kernel_rows
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Floats, Indices

#: libsvm shrinks after every so many steps.
_ROUND_STEPS = 1000
#: A kernel returns to Python after about so many multiplications, so that it can be stopped.
_WORK_PER_CALL = 1_000_000_000


class DualSolver:
    """Its arrays are in the problem's order. `_order` is libsvm's own, which decides ties, with the active first."""

    def __init__(self, problem: DualProblem, x: Matrix, kernel: Kernel, tol: float, megabytes: float) -> None:
        self._problem, self._x, self._kernel, self._tol, self._megabytes = problem, x, kernel, float(tol), megabytes / 2
        self._group_count, size = int(problem.groups.max()) + 1, x.shape[0]
        self._whole_cache = self._active_cache = make_kernel_rows(kernel, x, self._megabytes)
        self._cached_rows, self._order = np.arange(size), np.arange(len(problem.rows))
        self._active, self._coefficients, self._is_nearly_done = self._order, problem.start.copy(), False
        self._own_values = kernel.own_values(self._whole_cache.rows.squares)[problem.rows]
        self._residuals = self._less_outputs(problem.targets, np.flatnonzero(problem.start))
        at_limit = np.flatnonzero(problem.start == problem.lower + problem.upper)
        self._bound = BoundOutputs(self._whole_cache, -self._less_outputs(np.zeros(size), at_limit))

    def solve(self, shrinking: bool, most_steps: int) -> DualSolution:
        left = most_steps
        for _ in tracked(count(), "Rounds of solving", None):
            wanted = min(len(self._order), _ROUND_STEPS, left)
            done = self._take_steps(wanted)
            if done < wanted:  # the active variables are optimal, so see whether all are
                self._restore()
                if not self._take_steps(1):
                    break
                done += 1
            left -= done
            if not left:
                self._restore()
                break
            if shrinking:
                self._shrink()
        return DualSolution(self._coefficients, self._intercepts(), capped=not left)

    def _batches(self, total: int) -> Iterator[range]:
        """Divide so many steps or kernel rows between calls."""
        size = 1 + _WORK_PER_CALL // (len(self._whole_cache.rows.values) + 20 * len(self._order))
        return (range(total)[first : first + size] for first in tracked(range(0, total, size), "Solving", None))

    def _take_steps(self, wanted: int) -> int:
        problem, active, done = self._problem, self._active, 0
        if not len(active):
            return 0
        arrays = self._coefficients, problem.lower, problem.upper, self._residuals, self._own_values, problem.groups
        rows = problem.rows[active]
        variables = Variables._make([*(array[active] for array in arrays), rows, self._places_in_cache(rows)])
        room = make_workspace(variables, self._group_count)
        for batch in self._batches(wanted):
            done += take_steps(variables, room, self._active_cache, self._bound, self._tol, len(batch))
            if done < batch.stop:
                break
        if not np.isfinite(variables.residuals).all():
            raise ValueError("The residuals are not finite.")
        self._coefficients[active], self._residuals[active] = variables.coefficients, variables.residuals
        return done

    def _places_in_cache(self, rows: Indices) -> Indices:
        """Whenever the active rows have halved, they get a cache of their own, whose rows are shorter."""
        is_needed = np.bincount(rows, minlength=self._x.shape[0]) > 0
        if 2 * np.count_nonzero(is_needed) < len(self._cached_rows):
            self._cached_rows = np.flatnonzero(is_needed)
            self._active_cache = make_kernel_rows(self._kernel, self._x[self._cached_rows], self._megabytes)
        places = np.empty(len(is_needed), np.intp)
        places[self._cached_rows] = np.arange(len(self._cached_rows))
        return places[rows]

    def _extremes(self) -> tuple[Floats, Floats]:
        """[group]: the highest residual of an active variable that can rise, and the lowest of one that can fall."""
        problem, active = self._problem, self._active
        belongs = problem.groups[active] == np.arange(self._group_count)[:, None]
        can_rise, can_fall = self._freedom()
        residuals = self._residuals[active]
        highest = np.where(belongs & can_rise, residuals, -np.inf).max(axis=1, initial=-np.inf)
        return highest, np.where(belongs & can_fall, residuals, np.inf).min(axis=1, initial=np.inf)

    def _freedom(self) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """Whether each active variable can rise, and whether it can fall."""
        coefficients = self._coefficients[self._active]
        return coefficients < self._problem.upper[self._active], coefficients > self._problem.lower[self._active]

    def _free(self) -> Indices:
        """The variables that are at neither bound."""
        return self._active[np.logical_and(*self._freedom())]

    def _shrink(self) -> None:
        """Set aside each variable at a bound that has no partner for a step. The last ones fill their places."""
        highest, lowest = self._extremes()
        if not self._is_nearly_done and (highest - lowest).max() <= 10 * self._tol:
            self._is_nearly_done = True  # once, near the end, those set aside get a second look
            self._restore()
        active, (can_rise, can_fall) = self._active, self._freedom()
        residuals, groups = self._residuals[active], self._problem.groups[active]
        settled = (~can_rise & (residuals > highest[groups])) | (~can_fall & (residuals < lowest[groups]))
        kept = np.count_nonzero(~settled)
        holes, movers = np.flatnonzero(settled[:kept]), kept + np.flatnonzero(~settled[kept:])[::-1]
        self._order[holes], self._order[movers] = active[movers], active[holes]
        self._active = self._order[:kept]

    def _restore(self) -> None:
        """Make all variables active. Those set aside have missed steps, so their residuals are worked out anew."""
        problem, set_aside = self._problem, self._order[len(self._active) :]
        if len(set_aside):
            residuals = self._less_outputs(problem.targets - self._bound.totals[problem.rows], self._free())
            self._residuals[set_aside] = residuals[set_aside]
        self._active, self._active_cache = self._order, self._whole_cache
        self._cached_rows = np.arange(self._x.shape[0])

    def _less_outputs(self, targets: Floats, variables: Indices) -> Floats:
        """The targets, one or two for each row, less what each of these variables in turn adds to the outputs."""
        totals = targets.reshape(-1, self._x.shape[0]).copy()
        for batch in self._batches(len(variables)):
            terms = variables[batch]
            add_terms(self._whole_cache, self._problem.rows[terms], -self._coefficients[terms], totals)
        return totals.ravel()

    def _intercepts(self) -> Floats:
        """[group]: the mean residual of the free variables, or else the middle of what the others allow."""
        free = self._free()
        groups, size = self._problem.groups[free], self._group_count
        sums, counts = np.bincount(groups, self._residuals[free], size), np.bincount(groups, minlength=size)
        return np.where(counts > 0, sums / np.maximum(counts, 1), np.add(*self._extremes()) / 2)
