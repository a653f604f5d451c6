"""Bagging, Vote, Stacking, LogitBoost, CostSensitiveClassifier, CVParameterSelection and InputMappedClassifier."""

import json
import logging

import numpy as np
import pytest

import arffkit
from arffkit import ArffkitWarning, DataError, OptionError, estimators, make_learner
from arffkit.controls import using_interface
from arffkit.learners import copies
from arffkit.learners.cache import FitCache
from arffkit.learners.meta import logitboost
from arffkit.learners.trees.engine import ranking
from arffkit.learners.trees.stump import regression_search
from tests.learners.answers import assert_same_answers
from tests.learners.meta.ensemble_reports import CASES, COSTS, RECORDED
from tests.learners.reports import essentials, our_result, sample
from tests.samples import as_sparse, numbers, orchard, table
from tests.saving.altering import members_of, write_members

TWO_CLASSES = table(*([x, x > 5] for x in range(10)))


@pytest.mark.parametrize(("spec", "name", "mode"), CASES)
def test_report_is_the_recorded_one(spec, name, mode):
    result = our_result(spec, *sample(name), mode)
    assert essentials(str(result), result.scheme) == json.loads(RECORDED.read_text())[f"{spec} | {name} | {mode}"]


def test_weka_agrees_on_nested_wrappers_with_weights_gaps_and_the_class_first(weka):
    specs = [
        "Bagging -I 2 -O -print -represent-copies-using-weights -P 60 -W RandomTree",
        'Bagging -I 2 -print -W CVParameterSelection -- -X 2 -P "M 1 I 2 R" -W REPTree',
        'CostSensitiveClassifier -cost-matrix "[0.5 1 2 1; 3 0 1 1; 7.5 2 0 1; 1 1 1 -1]" -W OneR',
        f"CostSensitiveClassifier {COSTS} -M -W RandomTree -- -U",
        "FilteredClassifier -F ReplaceMissingValues -W Stacking -- -X 2 -B RandomTree -B OneR -M RandomTree",
        *(f"LogitBoost {flags}" for flags in ("-Q -I 2", "-P 90 -I 2", "-L 0.15", "-I 1 -Z 2 -W M5P")),
        *(f"Vote -B 'RandomTree -U' -B 'RandomTree -U -S 2' -R {rule}" for rule in ("PROD", "MIN", "MAJ")),
        r'Vote -B "CVParameterSelection -X 2 -P \"K 1 A 2 R\" -P \"depth 1 2 2\" -W RandomTree" -B OneR -R MAX',
    ]
    train, test = orchard(40, weighted=True, unlabelled=0.1), orchard(30, 2)
    assert_same_answers(weka, specs, *(data.select([5, 0, 1, 2, 3]) for data in (train, test)))


@pytest.mark.parametrize(
    ("spec", "error", "message"),
    [
        ("Bagging -represent-copies-using-weights -W OneR", OptionError, "OneR cannot be given weights"),
        ("Bagging -P 1", DataError, "a sample of 0 rows holds none with a class"),
        ("Vote -R MED", DataError, "is nominal, so Vote cannot use the rule median"),
        ("Vote -B J48 -B M5P", DataError, "M5P needs a numeric one"),
        ("Vote -P other.model", OptionError, "a model that Weka saved"),
        ("Stacking -X 11", DataError, "too few for its 11 folds"),
        ("Stacking -M LinearRegression", DataError, "LinearRegression needs a numeric one"),
        ("Stacking -M Id3", OptionError, "inputs are numbers, which Id3 cannot take"),
        ("LogitBoost -W J48", OptionError, "needs a learner that predicts numbers"),
        ("LogitBoost -Q -P 50", OptionError, "Keep one"),
        ('CostSensitiveClassifier -cost-matrix "[0]"', DataError, "is 1 by 1"),
        ('CostSensitiveClassifier -cost-matrix "[0 0; 0 0]"', DataError, "no error on their classes has a cost"),
        ('CostSensitiveClassifier -cost-matrix "[2 1; 1 0]"', DataError, "less than that of the right prediction"),
        ('CVParameterSelection -P "Z 1 2 2" -W J48', OptionError, r"J48 has no flag -Z.*C \(confidence\)"),
        ('CVParameterSelection -P "M 5 2 2" -W J48', OptionError, "its lowest and highest value"),
        ('CVParameterSelection -P "M 2 2 3" -W J48', OptionError, "cannot rise from 2 to 2"),
        ('CVParameterSelection -P "M 5 A 2" -W J48', OptionError, "cannot rise from 5 to 2"),
        ('CVParameterSelection -P "M 1 2 3" -W J48', OptionError, "must be a whole number.*'1.5'"),
        ('CVParameterSelection -P "M 1 2 2" -P "M 3 4 2" -W J48', OptionError, "two ranges for M"),
        ('CVParameterSelection -P "M 1 200 200" -P "N 2 101 100" -W J48', OptionError, "20,000 combinations"),
        ("InputMappedClassifier -L old.model", OptionError, "a model that Weka saved"),
        ("Bagging -W InputMappedClassifier -- -W J48", OptionError, "Give the classifier alone"),
    ],
)
def test_what_cannot_work_is_refused(spec, error, message):
    with pytest.raises(error, match=message):
        arffkit.train(spec, TWO_CLASSES)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("Bagging -I 1 -W RandomTree -- -S 5", "The seed of RandomTree has no effect"),
        ("Bagging -I 1 -O -W IBk", "Without -O they agree"),
        ("CostSensitiveClassifier", "has no cost matrix"),
        ('CVParameterSelection -X 2 -P "C 0.1 0.4 4" -W J48', "stop at 0.3, so 0.4 is not tried"),
    ],
)
def test_what_may_surprise_is_said(spec, message):
    with pytest.warns(ArffkitWarning, match=message):
        arffkit.train(spec, TWO_CLASSES)


def test_the_median_of_three_answers_is_the_middle_one():
    data, members = numbers([[x] for x in range(8)], np.arange(8.0) ** 2), ["ZeroR", "IBk", "DecisionStump"]
    with pytest.warns(ArffkitWarning, match="takes the middle one"):
        model = arffkit.train("Vote -R MED", data, settings={"estimators": members})
    each = [arffkit.train(member, data).predict(data) for member in members]
    assert np.array_equal(model.predict(data), np.median(each, axis=0))


def test_a_pasted_input_mapper_is_its_classifier(caplog):
    line = "weka.classifiers.misc.InputMappedClassifier -I -trim -W weka.classifiers.meta.Bagging -- -W J48 -- -M 3"
    with caplog.at_level(logging.INFO, "arffkit"):
        assert make_learner(line) == make_learner("Bagging -W J48 -- -M 3")
    assert "InputMappedClassifier is left out" in caplog.text


def test_a_matrix_needs_no_quotes():
    learner = make_learner("CostSensitiveClassifier -cost-matrix [0 1; 5 0] -M")
    assert (learner.cost_matrix.rows, learner.minimize_expected_cost) == (((0, 1), (5, 0)), True)


def test_a_cost_file_is_read_once_and_never_from_the_page_or_a_model(tmp_path):
    costs, saved = tmp_path / "private.cost", tmp_path / "m.model"
    costs.write_text("2 2\n0 1\n5 0\n", "utf-8")
    spec = f"Bagging -I 1 -W CostSensitiveClassifier -- -C '{costs}' -M"
    arffkit.train(spec, TWO_CLASSES).save(saved)
    members = members_of(saved)
    assert b"private" not in members["model.json"]
    assert arffkit.load_model(saved).options.estimator.cost_matrix.rows == ((0, 1), (5, 0))

    with using_interface("page"), pytest.raises(OptionError, match="cannot name a file here"):
        make_learner(spec)
    naming = members["model.json"].replace(b"[0.0 1.0; 5.0 0.0]", costs.as_posix().encode())
    with pytest.raises(DataError, match="is damaged"):
        arffkit.load_model(write_members(saved, {**members, "model.json": naming}))


@pytest.mark.parametrize("spec", ["J48 -U", "J48 -B -M 5", "J48 -J -M 1"])
@pytest.mark.parametrize("sparse", [False, True])
def test_j48_grows_the_same_tree_whether_or_not_it_merges_copies(spec, sparse, monkeypatch):
    data, learner, cache = orchard(60, missing=0), make_learner(spec), FitCache()
    if sparse:
        monkeypatch.setattr(ranking, "stays_sparse", lambda *_: True)
        data = as_sparse(data)
    for distinct in (12, 60):
        rows = np.random.default_rng(0).integers(0, distinct, 60)
        assert learner.fit_drawn(data, rows, cache).text() == learner.fit(data.take(rows)).text()


@pytest.mark.parametrize("spec", ["RandomForest -I 3 -O -print", "Bagging -I 3 -O -print -W J48"])
def test_merging_equal_rows_changes_no_model(spec, monkeypatch):
    data = orchard(30, missing=0).take(np.random.default_rng(0).integers(0, 30, 60))
    firsts = copies.first_copies(data)
    assert len(set(firsts)) <= 30
    np.testing.assert_array_equal(data.values[firsts], data.values)
    merged = make_learner(spec).fit(data).text()
    monkeypatch.setattr(copies, "_MOST_DISTINCT", 0)
    assert make_learner(spec).fit(data).text() == merged


def test_logitboost_gives_the_same_model_however_its_inputs_are_held(monkeypatch):
    data, learner = orchard(40), make_learner("LogitBoost -I 2")
    expected = learner.fit(data).text()
    assert learner.fit(as_sparse(data)).text() == expected
    monkeypatch.setattr(regression_search, "_BLOCK_CELLS", 70)
    assert learner.fit(data).text() == expected
    monkeypatch.setattr(logitboost, "_MOST_SORTED_CELLS", 0)
    assert learner.fit(data).text() == expected


def test_logitboost_goes_on_after_a_perfect_fit():
    probabilities = arffkit.train("LogitBoost -I 4 -H 500", TWO_CLASSES).predict_proba(TWO_CLASSES)
    assert np.array_equal(probabilities, np.eye(2)[TWO_CLASSES.classes])


def test_tuning_names_its_choice_also_for_a_scikit_learn_learner():
    x, y = np.arange(24.0)[:, None], np.repeat([0, 1, 0], 8)
    tuned = estimators.CVParameterSelection(ranges=[("max_depth", 1, 3, 3)], cv=4, estimator="cart").fit(x, y)
    assert tuned.best_params_ == {"max_depth": 2}
    assert "Classifier Options: max_depth 2" in tuned.model_text_


def test_an_estimators_costs_follow_its_classes_at_any_depth():
    x, y = np.zeros((6, 1)), ["no", "no", "no", "no", "fraud", "fraud"]
    wary = estimators.CostSensitiveClassifier(cost_matrix=[[0, 10], [1, 0]], minimize_expected_cost=True)
    for estimator in (wary, estimators.Vote(estimators=[("wary", wary)])):
        assert estimator.fit(x, y).classes_.tolist() == ["fraud", "no"]
        assert estimator.predict(x[:1]).tolist() == ["fraud"]


def test_results_do_not_depend_on_the_threads():
    data = orchard(40)
    spec = "Stacking -X 3 -B 'Bagging -I 3 -print -W OneR' -B 'Vote -B OneR -B IBk' -M DecisionStump"
    assert arffkit.train(spec, data, jobs=1).text() == arffkit.train(spec, data, jobs=3).text()
