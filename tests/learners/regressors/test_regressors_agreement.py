"""Whole reports for a numeric class, beside those recorded from Weka and beside live Weka."""

import json
from dataclasses import replace

import numpy as np
import pytest

from tests.learners.regressors.regressors_reports import (
    CASES,
    RECORDED,
    data_named,
    masses,
    wekas_lines,
)
from tests.learners.reports import essentials, our_result
from tests.samples import as_sparse, numbers


@pytest.mark.parametrize(("spec", "name", "mode"), CASES)
@pytest.mark.usefixtures("both_ways")
def test_report_is_the_recorded_one(spec, name, mode):
    result = our_result(spec, *data_named(name), mode)
    assert essentials(str(result), result.scheme) == json.loads(RECORDED.read_text())[f"{spec} | {name} | {mode}"]


def assert_agrees(spec, train, test):
    result = our_result(spec, train, test, "test")
    assert essentials(str(result), result.scheme) == wekas_lines(result.scheme, train, test, "test")


@pytest.mark.parametrize(
    "spec", ["LinearRegression -R 0.5", "DecisionStump", "RandomForest -I 3 -P 60 -U -B -K 1 -V 0.01 -O -print"]
)
def test_weighted_sparse_rows_with_gaps(spec, weka):
    train = replace(as_sparse(masses(200, 2, weighted=True, labels_known=True)), sparse_rows=np.ones(200, bool))
    assert_agrees(spec, train, masses(60, 3))


def test_an_unsmoothed_model_tree_on_sparse_rows(weka):
    assert_agrees("M5P -U -N -M 12", as_sparse(masses(200, 2)), masses(60, 3))


def test_classification_by_seeded_trees(weka):
    train = masses(100, labels_known=True).with_class("skin")
    assert_agrees(
        "ClassificationViaRegression -W RandomTree -- -depth 3", train, masses(40, 3).with_class("skin").labelled()
    )


def test_equal_columns_beyond_the_first_band_are_dropped_as_in_weka(weka):
    random = np.random.default_rng(0)
    x = random.random((120, 70)).round(3)[:, [*range(70), 1, 30, 66, 68]]
    data = numbers(x, (x[:, :70].sum(axis=1) + random.random(120)).round(3))
    assert_agrees("LinearRegression", data, data)
