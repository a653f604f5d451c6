"""Our solver for large problems takes libsvm's own path, so small ones must give libsvm's very coefficients."""

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.svm import SVC, SVR, NuSVC, NuSVR

from arffkit.learners.functions import rows
from arffkit.learners.functions.svm import dual_solver, libsvm_solver
from arffkit.learners.functions.svm.kernel import Kernel
from arffkit.learners.functions.svm.libsvm_solver import Solver
from arffkit.runtime.compiler import compiling


@pytest.fixture(autouse=True)
def always_large(monkeypatch):
    monkeypatch.setattr(libsvm_solver, "MOST_GRAM_ROWS", 0)
    monkeypatch.setattr(libsvm_solver, "_CACHE_MB", 0)
    monkeypatch.setattr(dual_solver, "_WORK_PER_CALL", 500_000)
    with compiling("always"):
        yield


def sample(size=200):
    """It has zeros, repeated rows and weights. Its numeric class is in order, so that its sign groups the rows."""
    random = np.random.default_rng(0)
    x = (random.normal(size=(size, 4)) * (random.random((size, 4)) < 0.7)).round(1)
    x[:5] = x[5:10]
    targets = x[:, 0] * x[:, 1] + x[:, 2] + random.normal(size=size) / 2
    return x[np.argsort(targets)], np.sort(targets), random.choice([0.5, 1, 2], size)


def solved(solver, x, targets, costs, regresses):
    return solver.regress(x, targets, costs, 0.1) if regresses else solver.solve(x, 1 * (targets > 0), costs)


@pytest.mark.parametrize("shrinking", [True, False])
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "sigmoid"])
@pytest.mark.parametrize("kind", [SVC, NuSVC, SVR, NuSVR])
def test_the_path_is_libsvms(kind, kernel, shrinking):
    (x, targets, costs), regresses = sample(), kind in (SVR, NuSVR)
    options = {SVC: {"C": 30}, NuSVC: {"nu": 0.5}, SVR: {"C": 30}, NuSVR: {"C": 30, "nu": 0.5}}[kind]
    theirs = kind(kernel=kernel, gamma=0.25, coef0=0.5, shrinking=shrinking, **options)
    theirs.fit(csr_array(x), targets if regresses else targets > 0, costs)
    solver = Solver(Kernel(kernel, 0.25, 3, 0.5), 30, options.get("nu"), 0.001, shrinking, cache_size=0.01)
    ours, sign = solved(solver, x, targets, costs, regresses), 1 if regresses else -1
    assert ours.support.tolist() == theirs.support_.tolist()
    assert sign * ours.coefficients[:, ours.support] == pytest.approx(theirs.dual_coef_.toarray(), rel=1e-12)
    assert sign * ours.intercepts == pytest.approx(theirs.intercept_, rel=1e-12)


@pytest.mark.parametrize("nu", [None, 0.4])
def test_sparse_rows_and_compiling_change_no_bit(nu, monkeypatch):
    (x, *rest), solver = sample(24), Solver(Kernel("rbf", 0.5, 3, 0), 2, nu, 0.001, True, 1)
    dense = solved(solver, x, *rest, regresses=True)
    monkeypatch.setattr(rows, "_MOST_PANEL_CELLS", 0)
    monkeypatch.setattr(rows, "_MOST_CELLS_PER_VALUE", 0)
    with compiling("never"):
        sparse = solved(solver, csr_array(x), *rest, regresses=True)
    assert (dense.coefficients == sparse.coefficients).all() and dense.intercepts == sparse.intercepts


@pytest.mark.parametrize("nu", [None, 0.4])
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "sigmoid"])
def test_kernel_values_found_all_at_once_change_no_bit(kernel, nu):
    solver = Solver(Kernel(kernel, 0.25, 3, 0.5), 5, nu, 0.001, True, 1)
    compiled = solved(solver, *sample(), regresses=False)
    with compiling("never"):
        plain = solved(solver, *sample(), regresses=False)
    assert (compiled.coefficients == plain.coefficients).all() and compiled.intercepts == plain.intercepts


def test_the_cap_on_steps_is_reported():
    solver = Solver(Kernel("linear", 1, 3, 0), 100, None, 0.001, True, 1, step_limit=500)
    solution = solved(solver, *sample(), regresses=False)
    assert solution.capped and solution.coefficients.sum() == pytest.approx(0, abs=1e-9)


def test_an_outlier_in_the_first_row_spoils_no_other_distance():
    x, targets, costs = sample()
    x[0, 0] = 999_999_999
    theirs = SVC(gamma=0.25).fit(csr_array(x), targets > 0, costs)
    ours = solved(Solver(Kernel("rbf", 0.25, 3, 0), 1, None, 0.001, True, 1), x, targets, costs, regresses=False)
    assert ours.support.tolist() == theirs.support_.tolist()


def test_distances_lost_in_rounding_do_not_overflow():
    x, targets, costs = sample()
    x = np.column_stack([100 * x, np.arange(len(x)) % 7 * 1e10 / 3])
    solution = solved(Solver(Kernel("rbf", 1, 3, 0), 1, None, 0.001, True, 1), x, targets, costs, regresses=True)
    assert np.isfinite(solution.intercepts).all() and not solution.capped
