"""A numeric class, from reading it to the figures and their views."""

import json
import pickle
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import ttest_rel
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_predict

import arffkit
from arffkit import DataError, OptionError, ReadOptions
from arffkit.estimators import FilteredClassifierRegressor, LibSVMRegressor, RandomForestRegressor, WekaFolds
from arffkit.scoring.regression import RegressionMetrics
from tests.samples import as_sparse, orchard

PRICES, NEW = orchard(numeric=True), orchard(60, 2, numeric=True)
RATINGS = "size,rating\n" + "".join(f"{row % 7},{row % 7 // 2}\n" for row in range(28))


def test_figures_count_weights_and_leave_out_what_is_unknown():
    actual, predicted = np.array([1, 3, 6, np.nan, 9]), np.array([2, 3, 4, 5, np.nan])
    metrics = RegressionMetrics(actual, predicted, np.array([2.0, 1, 1, 3, 1]), 3.0)
    assert (metrics.total, metrics.ignored, metrics.unclassified) == (5, 3, 1)
    assert list(metrics.errors.values()) == pytest.approx([1, 1.5**0.5, 100 / (7 / 5), 100 * (1.5 / (17 / 5)) ** 0.5])
    assert metrics.correlation == pytest.approx(np.corrcoef([1, 1, 3, 6], [2, 2, 3, 4])[0, 1])


def test_json_and_predictions_agree_with_the_report(cli):
    arffkit.write_arff(PRICES, "prices.arff")
    run = cli("eval", "-c", "stump", "-t", "prices.arff", "--format", "json", "--predictions", "out.csv")
    figures, table = json.loads(run.stdout), pd.read_csv("out.csv")
    assert "'price', is numeric, so this is regression" in run.stderr
    assert list(table) == ["row", "fold", "actual", "predicted", "error"]
    assert table.actual.tolist() == PRICES.column(5).tolist()
    assert table.error.tolist() == pytest.approx((table.predicted - table.actual).tolist())
    assert figures["mean_absolute_error"] == pytest.approx(table.error.abs().mean())
    assert figures["correlation"] == pytest.approx(table.actual.corr(table.predicted))
    assert "regression" not in cli("eval", "-c", "stump", "-t", "prices.arff", "--class", "last").stderr


def test_a_saved_model_predicts_and_is_tested(cli):
    arffkit.write_arff(PRICES, "train.arff")
    arffkit.write_data(NEW, "new.csv")
    expected = arffkit.evaluate("svm", PRICES, NEW)
    cli("train", "-c", "svm", "-t", "train.arff", "-o", "svm.model")
    rows = json.loads(cli("predict", "svm.model", "new.csv", "--format", "json").stdout)
    assert [row["predicted"] for row in rows] == pytest.approx(expected.predictions.predicted.tolist())
    figures = json.loads(cli("eval", "--model", "svm.model", "-T", "new.csv", "--format", "json").stdout)
    assert figures["correlation"] == pytest.approx(expected.correlation)
    assert "relative_absolute_error" not in figures


def test_sparse_rows_give_the_same_figures():
    dense, sparse = (arffkit.evaluate("ZeroR", data) for data in (PRICES, as_sparse(PRICES)))
    assert sparse.metrics.errors == dense.metrics.errors


@pytest.mark.parametrize(
    ("spec", "meant"),
    [
        ("svm", "LibSVM -S 3 -Z"),
        ("svm -S 4", "LibSVM -S 4 -Z"),
        ("linear-svm", "LibSVM -S 3 -K 0 -Z"),
        ("tree", "M5P"),
        ("cart", "DecisionTreeRegressor"),
        ("FilteredClassifier -F AllFilter -W svm", "FilteredClassifier -F AllFilter -W LibSVM -- -S 3 -Z"),
    ],
)
def test_a_short_name_takes_the_form_for_the_class(spec, meant):
    assert arffkit.train(spec, PRICES).options.short_scheme == meant


def test_a_short_name_inside_classification_via_regression_predicts_numbers():
    assert arffkit.make_learner("ClassificationViaRegression -W svm").estimator.svm_type == "epsilon-SVR"


@pytest.mark.parametrize(
    ("spec", "data", "named"),
    [
        ("j48", PRICES, "M5P"),
        ("sklearn.svm.SVC", PRICES, "M5P"),
        ("M5P", orchard(), "J48"),
        (Ridge(), orchard(), "J48"),
    ],
)
def test_a_learner_that_cannot_take_the_class_names_those_that_can(spec, data, named):
    with pytest.raises(DataError, match=f"These take a {data.class_attribute.kind} class: .*{named}"):
        arffkit.evaluate(spec, data)


def test_a_few_whole_numbers_are_labels_unless_asked_or_implied(cli):
    Path("ratings.csv").write_text(RATINGS)
    assert "For numbers, use --numeric rating" in cli("eval", "-c", "ZeroR", "-t", "ratings.csv").stderr
    for words in (["ZeroR", "--numeric", "rating"], ["ZeroR", "--numeric", "2"], ["LinearRegression"], ["svm -S 3"]):
        assert "Correlation" in cli("eval", "-c", *words, "-t", "ratings.csv", "-T", "ratings.csv").stdout
    assert arffkit.evaluate(Ridge(), pd.read_csv("ratings.csv")).correlation > 0.9


def test_numeric_turns_declared_labels_into_their_numbers(tmp_path):
    arffkit.write_arff(arffkit.load_wine(), tmp_path / "wine.arff")
    data = arffkit.read_data(tmp_path / "wine.arff", ReadOptions(numeric=("class",)))
    assert set(data.column(data.index_of("class"))) == {1, 2, 3}


def test_numeric_refuses_text_with_its_line(cli):
    Path("ratings.csv").write_text(RATINGS + "3,good\n")
    message = cli("info", "ratings.csv", "--numeric", "rating", status=1).stderr
    assert "line 30: 'good' is not a number, but --numeric says" in message


def test_a_word_is_not_taken_as_the_class():
    texts = pd.DataFrame({"text": pd.array(["red apple", "green pear"] * 5, "string"), "kind": ["a", "b"] * 5})
    words = arffkit.fit_filter("StringToWordVector", texts, reading=ReadOptions(string=("text",))).output
    with pytest.raises(OptionError, match="is a word and not the class"):
        arffkit.evaluate("rf", replace(words, class_index=None))
    assert arffkit.evaluate("j48", words, class_attribute="kind", use_training_set=True).accuracy == 1


def test_an_infinite_class_is_refused():
    values = NEW.values.copy()
    values[3, 5] = np.inf
    for pair in ([replace(NEW, values=values)], [PRICES, replace(NEW, values=values)]):
        with pytest.raises(DataError, match="in row 4 the class, 'price', is infinite"):
            arffkit.evaluate("ZeroR", *pair)


@pytest.mark.parametrize("spec", ["LinearRegression", "svm", "Vote"])
def test_a_date_class_counts_as_its_milliseconds(spec, tmp_path):
    numbers = replace(PRICES, values=PRICES.values * np.where(np.arange(len(PRICES.attributes)) == 5, 1e10, 1))
    dates = replace(numbers, attributes=(*numbers.attributes[:5], replace(numbers.class_attribute, kind="date")))
    result = arffkit.evaluate(spec, dates, folds=2)
    assert result.predictions.equals(arffkit.evaluate(spec, numbers, folds=2).predictions)
    result.model.save(tmp_path / "dates.model")
    assert (arffkit.load_model(tmp_path / "dates.model").predict(dates) == result.model.predict(dates)).all()
    assert result.plot_errors().get_xlim()[1] < np.nanmax(dates.values[:, 5]) / 1e7  # the axes count days


def test_what_needs_the_other_kind_of_class_says_so():
    result = pickle.loads(pickle.dumps(arffkit.evaluate("ZeroR", PRICES)))
    for draw in (result.plot_roc, result.plot_confusion, lambda: arffkit.decision_boundary("rf", PRICES)):
        with pytest.raises(DataError, match=r"needs? labels.*plot_errors"):
            draw()
    with pytest.raises(DataError, match=r"needs numbers.*plot_misclassified"):
        arffkit.evaluate("ZeroR", orchard()).plot_errors()
    with pytest.raises(AttributeError, match="accuracy needs a nominal class"):
        _ = result.accuracy
    with pytest.raises(OptionError, match="no probabilities"):
        result.model.predict_proba(NEW)
    with pytest.raises(OptionError, match="not for a numeric class"):
        arffkit.compare(["ZeroR"], PRICES, metric="accuracy")
    with pytest.raises(DataError, match="cannot share a table"):
        arffkit.compare(["ZeroR"], [PRICES, orchard()])


@pytest.mark.parametrize(("metric", "power"), [("Mean_absolute_error", 1), (None, 2)])
def test_one_test_set_gets_the_paired_t_test(metric, power):
    errors = [arffkit.evaluate(spec, PRICES, NEW).predictions.error.abs() ** power for spec in ("ZeroR", "M5P")]
    cell = arffkit.compare(["ZeroR", "M5P"], PRICES, NEW, metric=metric).cells[1]
    assert (cell.verdict, cell.p_value) == ("better", pytest.approx(ttest_rel(*errors).pvalue))


def test_a_sweep_prefers_the_lowest_error():
    assert arffkit.Sweep("svm", PRICES).learner.svm_type == "epsilon-SVR"
    swept = arffkit.sweep("IBk", PRICES, grid={"n_neighbors": "1..3"})
    assert swept.best.test == min(cell.test for cell in swept.cells)
    assert swept.cells[0].test == arffkit.evaluate("IBk", PRICES).root_relative_squared_error


@pytest.mark.parametrize(
    "estimator",
    [
        RandomForestRegressor(n_estimators=3),
        LibSVMRegressor(normalize=True),
        FilteredClassifierRegressor(estimator="svm"),
    ],
)
def test_a_regressor_predicts_what_the_command_does(estimator):
    frame = orchard(missing=0, numeric=True).to_frame()
    predicted = cross_val_predict(estimator, frame.drop(columns="price"), frame.price, cv=WekaFolds(3))
    assert predicted == pytest.approx(arffkit.evaluate(estimator, frame, folds=3).predictions.predicted.to_numpy())


def test_folds_of_whole_numbers_can_be_left_unstratified():
    folds = WekaFolds(3, stratify=False).split(PRICES.values, PRICES.column(5).round())
    numbers = arffkit.evaluate("ZeroR", PRICES, folds=3).predictions.fold.to_numpy()
    assert [set(numbers[test]) for _, test in folds] == [{1}, {2}, {3}]


def test_a_scikit_learn_regressor_gets_its_own_answers():
    frame = pd.DataFrame(orchard(missing=0, numeric=True).values[:, [0, 2, 5]], columns=["mass", "sugar", "price"])
    expected = Ridge(alpha=3).fit(frame.iloc[:, :2].to_numpy(), frame.price).predict(frame.iloc[:, :2].to_numpy())
    assert arffkit.train("sklearn.linear_model.Ridge alpha=3", frame).predict(frame) == pytest.approx(expected)
