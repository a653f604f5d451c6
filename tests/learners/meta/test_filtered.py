"""FilteredClassifier and NaiveBayesMultinomial."""

import json
from dataclasses import replace

import numpy as np
import pytest

import arffkit
from arffkit import ArffkitWarning, DataError, OptionError
from tests.learners.meta.text_reports import CASES, RECORDED, data_named
from tests.learners.reports import essentials, our_result
from tests.learners.test_agreement import assert_agrees
from tests.samples import as_sparse, orchard, table


@pytest.mark.parametrize(("spec", "name", "mode"), CASES)
def test_report_is_the_recorded_one(spec, name, mode):
    result = our_result(spec, *data_named(name), mode)
    assert essentials(str(result), result.scheme) == json.loads(RECORDED.read_text())[f"{spec} | {name} | {mode}"]


@pytest.mark.parametrize(
    "flags",
    [
        '-F "supervised.Resample -B 0.5" -S 3 -W RandomForest -- -I 3',
        '-F "RemoveWithValues -C 1 -S 120" -W FilteredClassifier -- -F Randomize -W RandomTree -- -K 9 -depth 2',
    ],
)
def test_weka_agrees_on_weighted_rows_with_gaps(flags, weka):
    assert_agrees(f"FilteredClassifier {flags}", orchard(200, 2, weighted=True), orchard(80, 3), "test")


def test_weka_agrees_on_the_seed_of_a_row_of_text(weka):
    train = data_named("notes")[0]
    chain = r'-F "MultiFilter -F Resample -F \"StringToWordVector -W 5\""'
    assert_agrees(f"FilteredClassifier {chain} -W RandomTree", train.with_weights(np.ones(len(train))), None, "folds")


@pytest.mark.parametrize(("spec", "fault"), [("Remove -R last", "removes"), ("NominalToString", "changes")])
def test_a_filter_must_leave_the_class_alone(spec, fault):
    with pytest.raises(OptionError, match=f"{fault} the class, 'verdict'"):
        arffkit.train("J48", orchard(), filters=spec)


def test_the_filter_never_sees_the_class_of_a_test_row():
    model = arffkit.train("J48", orchard(), filters="RemoveWithValues -L 1")
    assert set(model.predict(orchard())) == {"juice", "cook's choice"}


def test_a_row_that_the_filter_drops_is_unclassified():
    model = arffkit.train("ZeroR", table([1, 0], [5, 1], [6, 1]), filters="RemoveWithValues -C 1 -S 3")
    assert model.predict(table([4, 0], [2, 0])).tolist() == ["b", None]
    assert model.predict(table([2, 0])).tolist() == [None]


def test_a_seed_that_is_replaced_is_reported():
    with pytest.warns(ArffkitWarning, match="The seed of RandomTree has no effect"):
        seeded = arffkit.train("RandomTree -S 5", orchard(), filters="AllFilter")
    assert seeded.text() == arffkit.train("RandomTree", orchard(), filters="AllFilter").text()


def test_the_usual_grid_is_that_of_the_base_less_what_is_fixed():
    assert arffkit.sweep("FilteredClassifier -- -M 5", orchard(), folds=2).names == ["estimator.confidence"]


@pytest.mark.parametrize("form", [replace, as_sparse])
def test_a_missing_count_is_zero(form):
    gaps, zeros = (form(table([2, gap, 0], [gap, 3, 1], [1, 1, 0])) for gap in (np.nan, 0))
    expected = arffkit.train("NaiveBayesMultinomial", zeros).predict_proba(zeros)
    assert np.array_equal(arffkit.train("NaiveBayesMultinomial", gaps).predict_proba(gaps), expected)
    first, second = 3 / 5 * (4 / 6) ** 2, 2 / 5 * (1 / 5) ** 2
    assert expected[0, 0] == pytest.approx(first / (first + second))


def test_a_negative_count_is_refused_only_in_training():
    with pytest.raises(DataError, match=r"'x1' has the value -2.*filters='Normalize'"):
        arffkit.train("NaiveBayesMultinomial", table([1, -2, 0], [1, 1, 1]))
    assert arffkit.train("NaiveBayesMultinomial", table([3, 0, 0], [0, 3, 1])).predict(table([-1, 0, 0])) == ["b"]


@pytest.mark.filterwarnings("error::arffkit.ArffkitWarning")
def test_an_identifier_that_the_filter_removes_does_no_harm():
    data = table(*([row, row % 3, row >= 20] for row in range(40)))
    assert arffkit.evaluate("J48", data, filters="Remove -R 1").accuracy < 0.6
    with pytest.raises(DataError, match="only numbers the rows"):
        arffkit.evaluate("J48", data, filters="Discretize -D")


def test_a_numeric_class_is_predicted_through_the_filter():
    data = orchard(missing=0, numeric=True)
    kept = data.column(0) >= 120
    predicted = arffkit.train("ZeroR", data, filters="RemoveWithValues -C 1 -S 120").predict(data)
    assert np.nanmax(predicted) == pytest.approx(data.column(5)[kept].mean())
    assert np.isfinite(predicted).sum() == kept.sum()


@pytest.mark.parametrize("spec", ["Normalize", "Standardize"])
def test_a_filter_must_not_rescale_a_numeric_class(spec):
    data = orchard(numeric=True)
    assert arffkit.train("ZeroR", data, filters=spec).predict(data)[0] == pytest.approx(data.column(5).mean())
    with pytest.raises(OptionError, match="rescales the class, 'price'"):
        arffkit.train("ZeroR", data, filters=f"{spec} -unset-class-temporarily")


def test_the_member_that_cannot_take_the_class_is_named():
    with pytest.raises(DataError, match="SMOTE needs a nominal one"):
        arffkit.train("ZeroR", orchard(numeric=True), filters="SMOTE")


def test_weka_agrees_on_a_numeric_class(weka):
    train, test = orchard(120, 2, weighted=True, numeric=True), orchard(50, 3, numeric=True)
    assert_agrees("FilteredClassifier -F supervised.NominalToBinary -W RandomTree -- -depth 3", train, test, "test")
