"""NaiveBayes, IBk, OneR, BayesNet, Id3 and KStar, beside recorded reports and beside live Weka."""

import json
from dataclasses import replace

import numpy as np
import pytest

import arffkit
from tests.learners.answers import assert_same_answers
from tests.learners.reports import our_result, weka_report
from tests.learners.rules.rules_reports import labels_only, plain_zeros
from tests.learners.simple_reports import CASES, RECORDED, compared_lines, data_named, dates_as_numbers
from tests.samples import as_sparse, orchard

pytestmark = pytest.mark.filterwarnings("ignore::arffkit.ArffkitWarning")

BAYES = ["NaiveBayes", "NaiveBayes -K", "NaiveBayes -D", "BayesNet", "BayesNet -D -Q TAN", "BayesNet -P 3 -A 0.1"]
NEIGHBOURS = [
    *("IBk", "IBk -K 500", "IBk -K 9 -X", "IBk -K 8 -X -E -I", "IBk -K 3 -W 20 -F"),
    *("IBk -K 5 -X -A manhattan", "IBk -K 3 -F -A 'manhattan -D'", "IBk -K 3 -I -A 'euclidean -D'"),
]
KSTARS = ["KStar", "KStar -B 0 -M d", "KStar -B 60 -M m", "KStar -B 100 -M n"]
ONE_RS = ["OneR", "OneR -B 1"]


@pytest.mark.parametrize(("spec", "name", "mode"), CASES)
def test_report_is_the_recorded_one(spec, name, mode):
    result = our_result(spec, *data_named(name), mode)
    assert compared_lines(str(result), result.scheme) == json.loads(RECORDED.read_text())[f"{spec} | {name} | {mode}"]


def awkward(rows, seed, unit=86_400_000, **how):
    """With the class second, gaps, and rows that have no class."""
    return dates_as_numbers(orchard(rows, seed, unlabelled=0.05, **how), unit).select([0, 5, 1, 2, 3, 4])


def test_weighted_rows(weka):
    """Milliseconds are far from 0 for their spread, so that the order of NaiveBayes's sums shows."""
    train = awkward(120, 2, unit=1, weighted=True)
    train.weights[::7] = 0
    assert_same_answers(weka, BAYES + NEIGHBOURS, train, awkward(80, 3, unit=1))


@pytest.mark.parametrize(("rows", "missing"), [(15, 0.3), (200, 0.05)])
def test_rows_of_equal_weight(rows, missing, weka):
    train, test = awkward(rows, 4, missing=missing), awkward(80, 5, missing=missing)
    assert_same_answers(weka, BAYES + NEIGHBOURS + KSTARS + ONE_RS, train, test)


def test_a_numeric_class(weka):
    assert_same_answers(weka, NEIGHBOURS + KSTARS, awkward(90, 6, numeric=True), awkward(60, 7, numeric=True))


def test_no_inputs(weka):
    train = orchard(30).select([5])
    assert_same_answers(weka, ["NaiveBayes", "IBk", "KStar", "OneR", "BayesNet"], train, train)


def test_id3(old_weka):
    train, test = labels_only(120, 2), labels_only(60, 3)
    result = our_result("Id3", train, test, "test")
    theirs = weka_report(result.scheme, train, test, "test", old_weka)
    assert compared_lines(str(result), "Id3") == compared_lines(theirs, "Id3")


@pytest.mark.parametrize("spec", ["NaiveBayes -K", "BayesNet -Q TAN", "IBk -K 3", "KStar", "OneR", "Id3"])
def test_sparse_rows_and_dates_give_the_same_model(spec):
    data = labels_only() if spec == "Id3" else plain_zeros(orchard(60))
    plain, other = dates_as_numbers(data, 1), replace(as_sparse(data), sparse_rows=np.ones(len(data), bool))
    first, second = (arffkit.make_learner(spec).fit(rows) for rows in (plain, other))
    assert first.text() == second.text()
    assert np.array_equal(first.predict_proba(plain), second.predict_proba(other))
