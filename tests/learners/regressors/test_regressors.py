"""The learners for a numeric class: where they depart from Weka, what they refuse, and their shortcuts."""

from dataclasses import replace

import numpy as np
import pytest

from arffkit import Attribute, DataError, Dataset, OptionError, load_model, make_learner
from arffkit.learners.functions.linear import inputs, shortcut
from arffkit.learners.trees.engine import ranking
from arffkit.learners.trees.forest import regression_growing
from arffkit.runtime.progress import Monitor, Stopped, monitoring
from tests.learners.regressors.regressors_reports import masses
from tests.samples import as_sparse, numbers, orchard

SPECS = [
    "LinearRegression",
    "M5P",
    "DecisionStump",
    "RandomTree",
    "RandomForest -I 3 -O",
    "LibSVM -S 3 -Z",
    "LibSVM -S 4",
]


def fit(spec, data):
    return make_learner(spec).fit(data)


def plane(rows, noise=1.0):
    random = np.random.default_rng(0)
    x = random.normal(1000, 1, (rows, 6))
    x[:, 5] = 0.1
    return numbers(x, x @ [3, -2, 0.1, 0, 0, 0] + noise * random.normal(size=rows))


@pytest.mark.parametrize("rows", [1, 12])
@pytest.mark.parametrize("spec", SPECS)
def test_a_constant_class_is_predicted(spec, rows):
    data = numbers(np.arange(rows)[:, None], np.full(rows, 2.5))
    assert fit(spec, data).predict(data) == pytest.approx(np.full(rows, 2.5))


@pytest.mark.parametrize("spec", SPECS[:5])
def test_with_no_input_the_mean_is_predicted(spec):
    data = numbers(np.empty((3, 0)), [1, 2, 6])
    assert fit(spec, data).predict(data).tolist() == [3, 3, 3]


@pytest.mark.parametrize("spec", SPECS)
def test_a_saved_model_predicts_the_same(spec, tmp_path):
    model, test = fit(spec, masses()), masses(30, 2)
    model.save(tmp_path / "model")
    loaded = load_model(tmp_path / "model")
    assert (loaded.text(), loaded.predict(test).tolist()) == (model.text(), model.predict(test).tolist())


@pytest.mark.parametrize("spec", SPECS)
def test_sparse_rows_give_the_same_model(spec, monkeypatch):
    monkeypatch.setattr(ranking, "stays_sparse", lambda data, most: data.is_sparse)
    data = masses()
    assert fit(spec, as_sparse(data)).predict(as_sparse(data)) == pytest.approx(fit(spec, data).predict(data))


@pytest.mark.parametrize("spec", ["M5P -N", "RandomTree", "DecisionStump"])
def test_a_tree_lists_its_branches(spec):
    model = fit(spec, masses())
    assert sum(branch.leaf is not None for branch in model.branches()) == model.size().number > 2


@pytest.mark.parametrize("spec", SPECS[:4])
def test_inputs_with_one_label_or_none_are_passed_over(spec):
    attributes = (Attribute("none", "nominal", ()), Attribute("one", "nominal", ("same",)), Attribute("y"))
    values = np.column_stack([np.full(9, np.nan), np.zeros(9), range(9)])
    data = Dataset("labels", attributes, values, np.ones(9), class_index=2)
    assert fit(spec, data).predict(data).tolist() == [4] * 9


def test_only_rows_with_no_label_are_shared_out():
    attributes = (Attribute("kind", "nominal", ("p", "q")), Attribute("y"))
    values = np.array([[np.nan, 5], *[[0, 0]] * 5, *[[1, 10]] * 5])
    model = fit("RandomTree", Dataset("kinds", attributes, values, np.ones(11), class_index=1))
    assert "kind = p : 0.45 (5.5/2.07)\nkind = q : 9.55 (5.5/2.07)" in model.text()
    assert "differ from Weka's" in model.warnings[0]
    assert not fit("RandomTree", masses(labels_known=True)).warnings


@pytest.mark.parametrize("spec", ["RandomTree", "RandomForest -I 3"])
def test_a_class_too_small_to_split_gets_a_warning(spec):
    data = numbers(np.arange(20)[:, None], np.arange(20) // 10 * 0.0001)
    assert "smaller units" in fit(spec, data).warnings[0]


@pytest.mark.parametrize("spec", SPECS[:4])
def test_a_fit_can_be_stopped(spec):
    with monitoring(Monitor(stopped=True)), pytest.raises(Stopped):
        fit(spec, plane(30))


def test_the_place_of_the_class_does_not_change_a_model_tree():
    data = plane(60).select([0, 1, 6])
    last, first = fit("M5P", data), fit("M5P", data.select([2, 0, 1]))
    assert first.text() == last.text()
    assert "differ from Weka's" in first.warnings[0]
    assert not last.warnings


def test_a_tree_is_the_same_when_it_pauses_and_runs_out_of_room(monkeypatch):
    data = orchard(30, missing=0.3).with_class("mass")
    expected = fit("RandomTree -M 0.1 -V 0", data)
    assert len(expected.tree.means) > len(data) + 4
    monkeypatch.setattr(regression_growing, "_ROWS_PER_CALL", 50)
    monkeypatch.setattr(regression_growing, "_ROOM_PER_ROW", 1)
    assert fit("RandomTree -M 0.1 -V 0", data).text() == expected.text()


@pytest.mark.parametrize("spec", ["LinearRegression -additional-stats", "LinearRegression -S 2 -R 5"])
def test_matrix_products_give_the_model_of_wekas_order(spec, monkeypatch):
    data, test = plane(300), numbers(np.full((1, 6), np.nan), [0])
    exact = fit(spec, data)
    monkeypatch.setattr(shortcut, "LEAST_CELLS", 0)
    assert shortcut.quick_problem(data)
    assert fit(spec, data).text() == exact.text()
    assert fit(spec, data).predict(test) == pytest.approx(exact.predict(test))


def test_matrix_products_are_not_used_where_rounding_could_decide(monkeypatch):
    monkeypatch.setattr(shortcut, "LEAST_CELLS", 0)
    collinear = plane(300)
    collinear.values[:, 3] = collinear.values[:, 0]
    for data in (collinear, plane(300, noise=0), plane(300).with_weights(np.full(300, 2.0))):
        assert shortcut.quick_problem(data) is None


def test_small_weights_are_scaled_up():
    data = plane(40)
    assert fit("LinearRegression", data.with_weights(np.full(40, 0.01))).text() == fit("LinearRegression", data).text()


@pytest.mark.parametrize(
    ("spec", "data", "message"),
    [
        ("LinearRegression -R 0", numbers(np.outer([-1, -1, 0, 1, 1], [1, 1]), range(5)), r"collinear.*\(-R\)"),
        ("LinearRegression -additional-stats", masses(weighted=True), "weight 1.*additional_stats"),
        ("LinearRegression", numbers([[1], [np.inf]], [1, 2]), "'x0' holds an infinite value"),
        ("LinearRegression", numbers([[1e200], [-1e200], [0]], [1, 2, 3]), "too large to square"),
        ("M5P", numbers([[1], [np.inf]], [1, 2]), "'x0' holds an infinite value"),
        ("M5P", masses(weighted=True), "cannot use row weights"),
        ("ClassificationViaRegression", orchard(weighted=True), "cannot use row weights"),
        ("LibSVM -S 1", masses(), r"Use nu-SVR \(-S 4\)"),
        ("LibSVM -S 3", orchard(), r"Use C-SVC \(-S 0\)"),
        ("LibSVM -S 3 -K 1 -D 9", masses(), "overflowed"),
    ],
)
def test_unusable_data_is_refused_with_a_cure(spec, data, message):
    with pytest.raises(DataError, match=message):
        fit(spec, data)


@pytest.mark.parametrize("spec", ["LinearRegression", "M5P"])
def test_too_many_columns_are_refused(spec, monkeypatch):
    monkeypatch.setattr(inputs, "_MOST_COLUMNS", 5)
    with pytest.raises(DataError, match="at most 5 inputs, and there are 9"):
        fit(spec, masses())


def test_classification_needs_a_learner_for_numbers():
    with pytest.raises(OptionError, match="predicts numbers, and J48 does not"):
        fit("ClassificationViaRegression -W J48", orchard())


def test_a_row_that_no_regression_claims_is_unclassified():
    data = orchard()
    model = fit("ClassificationViaRegression -W LinearRegression", data)
    silent = tuple(replace(member, coefficients=member.coefficients * 0) for member in model.models)
    assert model.predict_proba(data).sum(axis=1) == pytest.approx(1)
    assert set(replace(model, models=silent).predict(data)) == {None}


def test_scaling_an_svms_class_changes_only_its_unit():
    data = masses()
    targets = data.column(0)
    low, span = np.nanmin(targets), np.nanmax(targets) - np.nanmin(targets)
    scaled = replace(data, values=np.column_stack([(targets - low) / span, data.values[:, 1:]]))
    expected = fit("LibSVM -S 3 -Z", scaled).predict(data) * span + low
    assert fit("LibSVM -S 3 -Z", data).predict(data) == pytest.approx(expected)
