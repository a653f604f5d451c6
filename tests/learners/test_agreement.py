"""Whole reports, beside those recorded from Weka and beside live Weka."""

import json
from dataclasses import replace

import numpy as np
import pytest

import arffkit
from arffkit.runtime.compiler import compiling
from tests.learners.reports import (
    CASES,
    LONG_CASES,
    PACKAGE_REPORTS,
    RECORDED,
    essentials,
    our_result,
    sample,
    weka_report,
)
from tests.samples import as_sparse, orchard


def assert_is_recorded(spec, name, mode):
    result = our_result(spec, *sample(name), mode)
    recorded = json.loads(RECORDED.read_text())[f"{spec} | {name} | {mode}"]
    assert essentials(str(result), result.scheme) == recorded


@pytest.mark.parametrize(("spec", "name", "mode"), CASES)
@pytest.mark.usefixtures("both_ways")
def test_report_is_the_recorded_one(spec, name, mode):
    assert_is_recorded(spec, name, mode)


@pytest.mark.parametrize(("spec", "name", "mode"), LONG_CASES)
def test_report_of_a_long_job_is_the_recorded_one(spec, name, mode):
    with compiling("always"):
        assert_is_recorded(spec, name, mode)


@pytest.mark.parametrize("spec", PACKAGE_REPORTS)
def test_report_of_a_packages_scheme_is_the_recorded_one(spec):
    report = str(arffkit.evaluate(spec, arffkit.load_wine()))
    for block in PACKAGE_REPORTS[spec]:
        assert " ".join(block.split()) in " ".join(report.split())


@pytest.mark.parametrize("base", ["LibSVM", "LibLINEAR"])
def test_boosting_draws_rows_for_the_svms(base):
    usual, drawn = (arffkit.train(f"AdaBoostM1 -I 3 {flag} -W {base} -- -Z", orchard()) for flag in ("", "-Q"))
    assert len(usual.models) == 3
    assert usual.text() == drawn.text()


def assert_agrees(spec, train, test, mode):
    result = our_result(spec, train, test, mode)
    theirs = weka_report(result.scheme, train, test, mode)
    assert essentials(str(result), result.scheme) == essentials(theirs, result.scheme)


@pytest.mark.parametrize("spec", ["svm", "j48", "rf", "adaboost"])
def test_weka_prints_the_same_for_the_scheme_line(spec, weka, old_weka):
    assert_agrees(spec, *arffkit.split(), "test")


@pytest.mark.parametrize(
    "spec",
    [
        "J48 -U -O -M 1",
        "J48 -S -J -C 0.4",
        "J48 -B -doNotMakeSplitPointActualValue",
        "RandomTree -K 1 -U -B -M 2.5 -S -7 -num-decimal-places 4",
        "RandomForest -I 7 -P 60 -O -print -attribute-importance -depth 4",
        "AdaBoostM1 -P 80 -I 4 -W J48",
        "AdaBoostM1 -Q -I 4 -W J48",
        "AdaBoostM1 -I 4 -S 5 -W RandomTree -- -depth 3",
        "AdaBoostM1 -I 0",
    ],
)
def test_options_on_weighted_rows_with_gaps(spec, weka):
    assert_agrees(spec, orchard(300, 2, weighted=True, unlabelled=0.05), orchard(120, 3), "test")


@pytest.mark.parametrize("spec", ["LibSVM -Z -S 1 -N 0.25", "LibSVM -Z -K 0 -C 10 -H", "LibSVM -Z -K 3 -G 0.1"])
def test_svm_options(spec, old_weka):
    assert_agrees(spec, orchard(300, 2), orchard(120, 3), "test")


def test_sparse_rows_seed_the_forest_as_in_weka(weka):
    train = replace(as_sparse(orchard()), sparse_rows=np.ones(150, bool))
    assert_agrees("RandomForest -I 5 -print", train, orchard(50, 4), "test")
