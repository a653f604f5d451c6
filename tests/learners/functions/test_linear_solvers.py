"""LibLINEAR's solvers, beside scikit-learn's and beside the conditions for an optimum."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn.svm import LinearSVC

from arffkit import make_learner
from arffkit.learners import encoding
from arffkit.learners.functions.svm import coordinate_descent
from arffkit.runtime.compiler import compiling
from tests.samples import as_sparse, table

OWN_SOLVERS = [0, 1, 2, 3, 6, 7]


def sample(classes=3, size=45):
    """Rows grouped by class, as the solvers take them, with weights, zeros and an input of pure noise."""
    random, y = np.random.default_rng(0), np.arange(size) * classes // size
    x = (random.normal(size=(size, 3)) + y[:, None] * [1, -0.5, 0]) * (random.random((size, 3)) < 0.8)
    data = table(*np.column_stack([x, y]), labels=tuple("abc"[:classes]))
    return x, y, data.with_weights(random.choice([0.5, 1, 2], size))


def scikit_shuffle():
    """The shuffle of scikit-learn's liblinear under random_state=0, which scales the draws of a Mersenne Twister."""
    twister = np.random.RandomState(np.random.RandomState(0).randint(2**31 - 1))

    def shuffle_first(_, order, count):
        for place, draw in enumerate(twister.randint(2**32, size=count, dtype=np.int64)):
            other = place + (draw * (count - place) >> 32)
            order[place], order[other] = order[other], order[place]

    return shuffle_first


@pytest.mark.parametrize(("solver", "arguments"), [(1, {"dual": True}), (2, {"dual": False}), (3, {"loss": "hinge"})])
def test_with_the_same_draws_the_path_is_liblinears(solver, arguments, monkeypatch):
    monkeypatch.setattr(coordinate_descent, "shuffle_first", scikit_shuffle())
    x, y, data = sample()
    theirs = LinearSVC(C=0.5, tol=0.05, intercept_scaling=2, class_weight={0: 3}, random_state=0, **arguments)
    theirs.fit(x, y, data.weights)
    with compiling("never"):
        ours = make_learner(f"LibLINEAR -S {solver} -C 0.5 -E 0.05 -B 2 -W 3").fit(data)
    assert ours.coefficients == pytest.approx(theirs.coef_, abs=1e-10)
    assert ours.intercepts == pytest.approx(theirs.intercept_, abs=1e-10)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("solver", [0, 6, 7])
def test_logistic_solvers_reach_the_optimum(solver, classes):
    x, y, data = sample(classes)
    model = make_learner(f'LibLINEAR -S {solver} -C 0.3 -E 1e-6 -W "2 3"').fit(data)
    x, factors = np.column_stack([x, np.ones(len(y))]), np.array([2, 3, 1])[y]
    for label, weights in enumerate(np.column_stack([model.coefficients, model.intercepts])):
        costs = 0.3 * data.weights * np.where((y == label) | (classes == 2), factors, 1)
        pull = (costs * ((y == label) - expit(x @ weights))) @ x
        penalty_slope = np.where(weights == 0, pull.clip(-1, 1), np.sign(weights)) if solver == 6 else weights
        assert pull == pytest.approx(penalty_slope, abs=1e-4)
    assert not model.warnings and (solver != 6 or not model.coefficients.all())


@pytest.mark.parametrize("solver", OWN_SOLVERS)
def test_compiling_and_sparse_rows_change_nothing(solver, monkeypatch):
    learner, data = make_learner(f"LibLINEAR -S {solver} -E 0.05"), sample()[2]
    with compiling("never"):
        plain = learner.fit(data).coefficients
    with compiling("always"):
        assert (learner.fit(data).coefficients == plain).all()
        monkeypatch.setattr(encoding, "MOST_DENSE_CELLS", 0)
        monkeypatch.setattr(encoding, "_SPARSENESS", 0)
        assert learner.fit(as_sparse(data)).coefficients == pytest.approx(plain, abs=1e-9)


@pytest.mark.parametrize("solver", OWN_SOLVERS)
def test_rows_of_zeros_give_weights_of_zero(solver, both_ways):
    model = make_learner(f"LibLINEAR -S {solver} -B -1").fit(table([0, 0], [0, 1], [0, 1]))
    assert model.coefficients.tolist() == [[0]] and not model.warnings
