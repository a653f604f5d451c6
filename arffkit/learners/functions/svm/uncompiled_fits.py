"""Sparing a command the import of scikit-learn, where arffkit's own solver finishes the whole job sooner uncompiled.

The times here are estimated from sizes and never measured, so a command takes the same route on every run.
"""

import math
import sys
from contextlib import suppress
from dataclasses import replace

from arffkit import runtime
from arffkit.dataset.dataset import Dataset, Matrix
from arffkit.learners.functions.svm.kernel_rows import MOST_ROWS_AT_ONCE
from arffkit.learners.functions.svm.libsvm_solver import Solution, Solver, TooManySteps
from arffkit.runtime.compiler import compiling, expected_repeats
from arffkit.runtime.threads import using_jobs
from arffkit.saving.records import Floats, Indices

#: All the fits of a job may take as long as the import. One fit gets less, since a fit that gives up has wasted it.
_JOB_SECONDS, _FIT_SECONDS = 0.45, 0.2
#: The time to set up a pair of classes, for one multiplication in the kernel's values, and for a step of the solver.
_PAIR_SECONDS, _PRODUCT_SECONDS, _STEP_SECONDS = 3e-4, 2e-9, 4e-5
#: Turning a dot product into a kernel value takes as long as so many multiplications.
_PRODUCTS_PER_FORMULA = 20


def affordable_steps(data: Dataset) -> int:
    """How many steps an uncompiled solve may take for each pair of classes, or 0 if scikit-learn should be imported.

    A user's program always imports it, since the program may go on to fit many machines.
    """
    if not runtime.own_process or "sklearn" in sys.modules or len(data) > MOST_ROWS_AT_ONCE:
        return 0
    pairs = max(math.comb(len(data.class_attribute.labels), 2), 1)
    values = min(pairs, 2) * len(data) ** 2  # With many classes, the pairs have about two kernel matrices in all.
    products = values * (len(data.attributes) + _PRODUCTS_PER_FORMULA)
    seconds = min(_FIT_SECONDS, _JOB_SECONDS / expected_repeats()) - pairs * _PAIR_SECONDS - products * _PRODUCT_SECONDS
    steps = int(seconds / _STEP_SECONDS / pairs)
    return steps if steps * pairs > len(data) else 0  # A fit seldom takes less than a step for each row.


def solve_uncompiled(solver: Solver, x: Matrix, y: Indices, costs: Floats, steps: int) -> Solution | None:
    """The solution by arffkit's own solver, or None if some pair of classes needs more than so many steps."""
    if solver.kernel.loses_digits(x):  # The kernel values that scikit-learn is given keep those digits.
        return None
    with compiling("never"), using_jobs(1), suppress(TooManySteps):
        return replace(solver, step_limit=steps).solve_each_pair(x, y, costs)
    return None
