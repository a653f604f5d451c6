"""Whole reports, beside those recorded from Weka and beside live Weka."""

import json
from dataclasses import replace

import numpy as np
import pytest

from tests.learners.reports import our_result, weka_report
from tests.learners.rules.rules_reports import CASES, RECORDED, compared_lines, data_named, labels_only, plain_zeros
from tests.samples import as_sparse, orchard

pytestmark = pytest.mark.filterwarnings("ignore::arffkit.ArffkitWarning")


@pytest.mark.parametrize(("spec", "name", "mode"), CASES)
def test_report_is_the_recorded_one(spec, name, mode):
    result = our_result(spec, *data_named(name), mode)
    assert compared_lines(str(result), result.scheme) == json.loads(RECORDED.read_text())[f"{spec} | {name} | {mode}"]


def assert_agrees(weka, spec, train, test):
    result = our_result(spec, train, test, "test")
    theirs = weka_report(result.scheme, train, test, "test", weka)
    assert compared_lines(str(result), result.scheme) == compared_lines(theirs, result.scheme)


@pytest.mark.parametrize(
    "spec",
    [
        "JRip -F 4 -N 1.5 -O 0 -E",
        "JRip -P -S 9007199254740993",
        "PART -U -J -M 4 -doNotMakeSplitPointActualValue",
        "AdaBoostM1 -I 3 -W PART -- -C 0.1",
        "AdaBoostM1 -I 3 -W REPTree -- -M 1 -num-decimal-places 4",
    ],
)
def test_options_on_weighted_rows_with_gaps(spec, weka):
    assert_agrees(weka, spec, plain_zeros(orchard(200, 2, weighted=True, unlabelled=0.05)), orchard(100, 3))


def test_sparse_rows_seed_jrip_as_in_weka(weka):
    assert_agrees(weka, "JRip", replace(as_sparse(orchard()), sparse_rows=np.ones(150, bool)), orchard(50, 4))


def test_reptree_on_a_numeric_class(weka):
    train = orchard(300, 2, weighted=True, unlabelled=0.05, numeric=True)
    assert_agrees(weka, "REPTree -M 1 -V 0 -N 5 -num-decimal-places 6", train, orchard(100, 3, numeric=True))


def test_prism(old_weka):
    assert_agrees(old_weka, "Prism", labels_only(80, 2), labels_only(40, 3))
