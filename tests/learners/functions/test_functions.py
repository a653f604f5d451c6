"""SMO, SMOreg, Logistic and MultilayerPerceptron: agreement with Weka, and what they do where Weka is no guide."""

import json

import numpy as np
import pytest

import arffkit
from arffkit import DataError, OptionError, make_learner
from arffkit.experiments.grid import value_text
from arffkit.learners.functions import rows
from arffkit.learners.functions.logistic import learner as logistic
from arffkit.learners.functions.smo import solver
from arffkit.runtime.progress import Monitor, Stopped, monitoring
from tests.learners.functions.function_reports import CASES, RECORDED, data_named, wekas_lines
from tests.learners.reports import essentials, our_result
from tests.samples import as_sparse, orchard, table


def our_lines(spec, train, test, mode):
    result = our_result(spec, train, test, mode)
    return essentials(str(result), result.scheme)


@pytest.mark.parametrize(("spec", "name", "mode"), CASES)
@pytest.mark.usefixtures("both_ways")
def test_report_is_the_recorded_one(spec, name, mode):
    assert our_lines(spec, *data_named(name), mode) == json.loads(RECORDED.read_text())[f"{spec} | {name} | {mode}"]


@pytest.mark.parametrize(
    ("spec", "name"),
    [
        ('SMO -M -L 0.01 -W 3 -K "PolyKernel -E 2 -L"', "sparse"),
        ("Logistic -S -M 7", "sparse"),
        ("MultilayerPerceptron -N 10 -B -I -H 0", "verdict"),
        ("AdaBoostM1 -I 3 -W MultilayerPerceptron -- -N 5 -S 3", "verdict"),
        ("MultilayerPerceptron -N 50 -H 0 -L 1 -M 0.9", "mass"),
        ('SMOreg -C 3 -K "NormalizedPolyKernel -E 2"', "mass"),
        ("SMOreg -N 2", "mass"),
    ],
)
@pytest.mark.filterwarnings("ignore:The network:arffkit.ArffkitWarning")
def test_weka_prints_the_same(spec, name, weka):
    data = data_named(name, rows=100)
    assert our_lines(spec, *data, "test") == wekas_lines(make_learner(spec).scheme, *data, "test")


def test_sparse_rows_need_no_dense_copy(monkeypatch):
    learner, data = make_learner('SMO -K "RBFKernel -G 1"'), orchard(40)
    expected = learner.fit(data)
    monkeypatch.setattr(rows, "_MOST_PANEL_CELLS", 0)
    monkeypatch.setattr(rows, "_MOST_CELLS_PER_VALUE", 0)
    model = learner.fit(as_sparse(data))
    assert model.text() == expected.text()
    assert np.array_equal(model.predict_proba(as_sparse(data)), expected.predict_proba(data))


@pytest.mark.parametrize(
    ("spec", "name"), [("SMO", "verdict"), ("SMOreg", "mass"), ("SMOreg -I RegSMOImproved", "mass")]
)
def test_a_solver_goes_on_where_it_paused(spec, name, monkeypatch):
    data = data_named(name)[0]
    expected = arffkit.train(spec, data).text()
    monkeypatch.setattr(solver, "_WORK_PER_CALL", 500)
    assert arffkit.train(spec, data).text() == expected


@pytest.mark.parametrize("spec", ["SMO", "Logistic", "MultilayerPerceptron"])
def test_a_fit_can_be_stopped(spec):
    with monitoring(Monitor(stopped=True)), pytest.raises(Stopped):
        make_learner(spec).fit(table([0, 0], [1, 1], [2, 0]))


def test_support_vectors_and_margins_lie_where_the_textbook_puts_them():
    data = table([5, np.nan], [0, 0], [2, 0], [6, 1], [9, 1], labels=("a", "b", "unused"))
    for spec in ("SMO -C 100", 'SMO -C 100 -K "PolyKernel -L"'):
        model = make_learner(spec).fit(data)
        assert model.support_rows().tolist() == [2, 3]
        assert model.margin_values(data)[1:] == pytest.approx([-2, -1, 1, 2.5])
    assert make_learner("SMO").fit(orchard(30)).margin_values(orchard(5)) is None


def test_a_kernel_is_set_by_its_path():
    learner = make_learner("SMO", {"kernel": "rbf", "kernel.gamma": 2})
    assert learner.short_scheme == 'SMO -K "RBFKernel -G 2.0"'
    assert value_text(learner.kernel) == "RBFKernel -G 2.0"
    assert list(learner.usual_grid()) == ["C", "kernel.gamma"]


@pytest.mark.parametrize("sizes", ["5,3", "5, 3", (5, 3), np.array([5, 3])])
def test_layer_sizes_are_written_as_weka_writes_them(sizes):
    assert make_learner("MultilayerPerceptron", {"hidden_layer_sizes": sizes}).scheme.endswith('-H "5, 3"')


@pytest.mark.parametrize(
    "spec", ["SMO -V 1", "MultilayerPerceptron -H 3,0", "MultilayerPerceptron -L 2", "Logistic -C"]
)
def test_wrong_options_are_refused(spec):
    with pytest.raises(OptionError, match=spec.split()[1]):
        make_learner(spec)


@pytest.mark.parametrize(
    ("spec", "data", "message"),
    [
        ('SMO -N 2 -K "PolyKernel -E 9"', table([1e60, 0], [2e60, 1]), "too large or not a real number"),
        ("Logistic", table([1e200, 0], [0, 1]), "too large for Logistic"),
        ("Logistic", table([1, 0], [0, 1]).with_weights(np.full(2, 0.5)), "add up to 1,"),
        ("MultilayerPerceptron -H 9000,9000", table([1, 0], [0, 1]), "is too large"),
        ("MultilayerPerceptron", table([np.inf, 0], [0, 1]), "infinite value"),
    ],
)
def test_data_that_cannot_be_fitted_is_refused(spec, data, message):
    with pytest.raises(DataError, match=message):
        make_learner(spec).fit(data)


def test_logistic_says_when_it_gives_up(monkeypatch):
    monkeypatch.setattr(logistic, "_MOST_SEARCHES", 3)
    assert "stopped after 3 iterations" in make_learner("Logistic").fit(orchard(30)).warnings[0]
    assert not make_learner("Logistic -M 2").fit(orchard(30)).warnings


def test_logistic_keeps_two_decimals_though_its_scheme_line_lacks_them(tmp_path):
    model = make_learner("Logistic -num-decimal-places 2").fit(orchard(30))
    model.save(tmp_path / "two.model")
    assert "decimal" not in model.scheme
    assert arffkit.load_model(tmp_path / "two.model").text() == model.text()


def test_a_network_ignores_a_column_that_had_no_value_in_training():
    model = make_learner("MultilayerPerceptron -N 3").fit(table([np.nan, 0, 0], [np.nan, 1, 1]))
    first, second = model.predict_proba(table([0, 1, 0], [99, 1, 0]))
    assert first.tolist() == second.tolist()


def test_a_network_says_when_it_starts_again_or_diverges():
    data = data_named("mass")[0]
    restarted, diverged = make_learner("MultilayerPerceptron -H 0 -L 1").fit(data).warnings
    assert "started again" in restarted
    assert "diverged" in diverged
    assert not make_learner("MultilayerPerceptron -N 5").fit(data).warnings
    with pytest.raises(DataError, match="overflowed"):
        make_learner("MultilayerPerceptron -H 0 -L 1 -R").fit(data)


@pytest.mark.parametrize("spec", ["SMOreg", "SMOreg -N 1 -K Puk", "MultilayerPerceptron -N 2"])
def test_a_constant_class_is_predicted(spec):
    data = orchard(10, numeric=True)
    data.values[:, -1] = 7.5
    assert make_learner(spec).fit(data).predict(orchard(3, 2, numeric=True)).tolist() == [7.5] * 3
