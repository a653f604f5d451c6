"""Sparing a command the import of scikit-learn, which takes ten times as long as an uncompiled solve of tiny data."""

import sys
from dataclasses import replace

from arffkit import runtime
from arffkit.dataset.dataset import Dataset, Matrix
from arffkit.learners.functions.svm.libsvm_solver import Solution, Solver
from arffkit.runtime.compiler import compiling
from arffkit.runtime.threads import using_jobs
from arffkit.saving.records import Floats, Indices

_MOST_ROWS, _MOST_ATTRIBUTES, _MOST_LABELS = 180, 100, 8
#: A step of the solver visits each row of its pair of classes. So many visits take a third of the import's time.
_MOST_VISITS = 80_000


def can_spare_import(data: Dataset) -> bool:
    """A user's program is not spared, since it may go on to fit many machines, and the import then pays."""
    is_tiny = len(data) <= _MOST_ROWS and len(data.attributes) <= _MOST_ATTRIBUTES
    has_few_labels = len(data.class_attribute.labels) <= _MOST_LABELS
    return is_tiny and has_few_labels and runtime.own_process and "sklearn" not in sys.modules


def solve_uncompiled(solver: Solver, x: Matrix, y: Indices, costs: Floats) -> Solution | None:
    """The solution by arffkit's own solver, or None if it needs many steps."""
    limited = replace(solver, step_limit=_MOST_VISITS // (len(y) * int(y[-1])))
    with compiling("never"), using_jobs(1):
        solution = limited.solve_each_pair(x, y, costs)
    return None if solution.capped else solution
