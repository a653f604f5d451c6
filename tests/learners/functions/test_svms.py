from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from sklearn.svm import SVC

import arffkit
from arffkit import ArffkitWarning, DataError, make_learner
from arffkit.learners import encoding
from arffkit.learners.encoding import Encoder
from arffkit.learners.functions.svm import libsvm_solver
from tests.samples import as_sparse, orchard, table


@pytest.fixture
def always_sparse(monkeypatch):
    monkeypatch.setattr(encoding, "MOST_DENSE_CELLS", 0)
    monkeypatch.setattr(encoding, "_SPARSENESS", 0)


def predicted(spec, train, test):
    return make_learner(spec).fit(train).vote(test)


def test_encoding_fills_expands_and_scales():
    data = orchard(3, missing=0).select([0, 1, 3, 5])
    data.values[:, :3] = [[10, 2, 1], [np.nan, 2, 1], [30, np.nan, 1]]
    encoder = Encoder.fit(data, "numbers")
    assert encoder.names == ["mass", "skin=red", "skin=pale green", "skin=russet", "skin=gold", "bruised=yes"]
    assert encoder.encode(data).tolist() == [[mass, 0, 0, 1, 0, 1] for mass in (0, 0.5, 1)]
    assert Encoder.fit(data, "all").encode(data).tolist() == [[mass, 0, 0, 0, 0, 0] for mass in (0, 0.5, 1)]


@pytest.mark.parametrize("scaling", ["none", "numbers", "all"])
def test_sparse_encoding_equals_dense(scaling, always_sparse):
    train, test = orchard(weighted=True), orchard(seed=2)
    sparse = Encoder.fit(as_sparse(train), scaling).encode(as_sparse(test))
    dense = replace(Encoder.fit(train, scaling), sparse=False)
    assert sparse.toarray() == pytest.approx(dense.encode(test))


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "sigmoid"])
def test_every_way_of_solving_predicts_alike(kernel, monkeypatch, request):
    spec, train, test = f"svm -K {kernel} -C 3", orchard(200), orchard(seed=2)
    whole = predicted(spec, train, test)
    for most_rows in (170, 0):  # a Gram matrix for each pair, then none
        monkeypatch.setattr(libsvm_solver, "MOST_GRAM_ROWS", most_rows)
        assert (predicted(spec, train, test) == whole).all()
    request.getfixturevalue("always_sparse")
    for most_rows in (200, 0):
        monkeypatch.setattr(libsvm_solver, "MOST_GRAM_ROWS", most_rows)
        assert (predicted(spec, as_sparse(train), as_sparse(test)) == whole).all()


@pytest.mark.parametrize("group_rows", [0, 70, 400])
def test_solving_classes_in_groups_changes_no_score(group_rows, monkeypatch):
    random = np.random.default_rng(0)
    y = random.choice(9, 300, p=np.arange(1, 10) / 45)
    data = table(*np.column_stack([random.normal(size=(300, 2)) + y[:, None] / 3, y]), labels=tuple("abcdefghi"))
    learner = arffkit.make_learner("LibSVM -E 1e-9")
    whole = learner.fit(data).class_scores(data)
    monkeypatch.setattr(libsvm_solver, "MOST_GRAM_ROWS", 250)
    monkeypatch.setattr(libsvm_solver, "_GROUP_ROWS", group_rows)
    assert learner.fit(data).class_scores(data) == pytest.approx(whole, abs=1e-5)


@pytest.mark.parametrize("most_rows", [200, 0])
def test_a_large_constant_input_changes_no_distance(most_rows, monkeypatch):
    monkeypatch.setattr(libsvm_solver, "MOST_GRAM_ROWS", most_rows)
    x = np.random.default_rng(0).normal(size=(200, 2))
    data = as_sparse(table(*np.column_stack([x, np.full(200, 1.6e9), x[:, 0] * x[:, 1] > 0])))
    assert (predicted("LibSVM", data, data) == data.classes).mean() > 0.9


def test_unscaled_dates_keep_their_distances():
    data = table(*([1.7e12 + 1e9 * day + 0.1, day % 2] for day in range(10) for _ in range(2)))
    assert (predicted("LibSVM", data, data) == data.classes).all()


def test_weights_count_as_in_scikit_learn():
    train, test = arffkit.split()
    weights = np.linspace(0, 3, len(train))
    x, y = train.values[:, :-1], train.classes
    theirs = SVC(kernel="linear", C=0.01, class_weight={0: 5}).fit(x[1:], y[1:], weights[1:])
    ours = predicted("LibSVM -K 0 -C 0.01 -W 5", train.with_weights(weights), test)
    assert (ours == theirs.predict(test.values[:, :-1])).all()


def test_probabilities_are_wekas(old_weka, tmp_path):
    train, _ = arffkit.split()
    arffkit.write_arff(train, tmp_path / "train.arff")
    lines = old_weka.run(Path(__file__).with_name("Probabilities.java"), tmp_path / "train.arff").splitlines()
    theirs = [float(line[2:]) for line in lines if line.startswith("p ")]
    assert make_learner("svm -B").fit(train).predict_proba(train).ravel() == pytest.approx(theirs, abs=1e-8)


def test_an_absent_class_gets_no_probability_and_takes_none():
    distributions = make_learner("svm -B").fit(orchard()).predict_proba(orchard(seed=2))
    assert distributions.sum(axis=1) == pytest.approx(1)
    assert distributions[:, 0].max() > 0.5 and not distributions[:, 3].any()


@pytest.mark.filterwarnings("ignore::arffkit.ArffkitWarning")
@pytest.mark.parametrize("solver", range(8))
def test_linear_solvers(solver):
    result = arffkit.evaluate(f"linear-svm -S {solver} -C 5{' -P' * (solver in (0, 6, 7))}", *arffkit.split())
    assert result.accuracy > 0.9
    assert result.tested.probabilities.sum(axis=1) == pytest.approx(1)


def test_linear_model_text_names_the_class_that_its_weights_favour():
    text = make_learner("LibLINEAR").fit(table([1, 1], [-1, 0], [2, 1], [-2, 0])).text()
    assert "Model for class b\n\n         0.8  * x0\n" in text


def test_one_class():
    data = table([1, 1], [2, 1])
    assert predicted("svm", data, data).tolist() == [1, 1]
    with pytest.raises(DataError, match="all training rows have one class"):
        predicted("linear-svm", data, data)


def test_iteration_cap_warns_and_names_scaling():
    with pytest.warns(ArffkitWarning, match="iteration cap.*Scale the inputs"):
        assert arffkit.evaluate("LibLINEAR", *arffkit.split()).metrics.total == 58


@pytest.mark.parametrize(
    ("spec", "message"),
    [("LibSVM -K 1 -D 10", "overflowed.*Scale the inputs"), ("svm -S 1 -N 0.9", "Set nu below 0.8")],
)
def test_impossible_fits(spec, message):
    with pytest.raises(DataError, match=message):
        arffkit.evaluate(spec, *arffkit.split())


@pytest.mark.parametrize("solver", [0, 2])
@pytest.mark.parametrize(("tiny", "flags"), [(1e-200, ""), (1e-100, "-C 1e-90"), (0, "-B 1e-200")])
def test_tiny_numbers_do_not_stall_liblinear(solver, tiny, flags):
    data = table([tiny, 0], [0, 0], [0, 1], [3 * tiny, 1], *[[0, 1]] * (not tiny))
    assert not make_learner(f"LibLINEAR -S {solver} {flags}").fit(data).coefficients.any()


def test_a_cost_that_would_stall_liblinear_is_refused():
    with pytest.raises(DataError, match="Bring C or the weights nearer to 1"):
        make_learner("LibLINEAR -S 0 -C 1e-200").fit(table([1, 0], [2, 1]))
