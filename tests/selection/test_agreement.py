"""Selections are Weka's, to the last character."""

import json

import pytest

from tests.learners.answers import assert_same_answers
from tests.learners.reports import essentials, our_result, sample
from tests.selection import cases, selected_reports


@pytest.mark.parametrize("case", cases.CASES, ids=cases.key)
def test_the_result_is_the_recorded_one(case):
    evaluator, search, traits, folds = case
    result = cases.our_result(evaluator, search, cases.sample(traits), folds)
    assert cases.below_run_information(result) == json.loads(cases.RECORDED.read_text())[cases.key(case)]


@pytest.mark.parametrize(("spec", "name", "mode"), selected_reports.CASES)
def test_the_classifiers_report_is_the_recorded_one(spec, name, mode):
    result, recorded = our_result(spec, *sample(name), mode), json.loads(selected_reports.RECORDED.read_text())
    assert essentials(str(result), result.scheme) == recorded[f"{spec} | {name} | {mode}"]


def test_weka_agrees_on_other_rows(weka, tmp_path):
    chosen = [case for case in cases.CASES if not case[0].startswith(("Chi", "Principal"))]
    results = [cases.our_result(*pair, cases.sample(traits, 30, seed=5), folds) for *pair, traits, folds in chosen]
    assert list(map(cases.below_run_information, results)) == cases.wekas_texts(weka, results, tmp_path)


def test_weka_agrees_on_the_classifier_with_the_class_first_and_sometimes_missing(weka):
    flags = [
        "-W NaiveBayes",
        "-E correlation -W OneR",
        '-E relieff -S "Ranker -N 2" -W IBk -- -K 3',
        '-E relieff -S "Ranker -T 5" -W NaiveBayes',
        '-E "wrapper -F 2 -T -1 -B OneR" -S GreedyStepwise -W DecisionStump',
    ]
    specs = [f"AttributeSelectedClassifier {words}" for words in flags]
    specs += ["Bagging -I 2 -print -W AttributeSelectedClassifier -- -W OneR"]
    specs += ['AdaBoostM1 -I 2 -W AttributeSelectedClassifier -- -E "wrapper -F 2 -T -1 -B stump" -W stump']
    specs += ['FilteredClassifier -F "AttributeSelection -E correlation -S \\"Ranker -N 2\\"" -W OneR']
    assert_same_answers(weka, specs, cases.sample("first unlabelled", 40), cases.sample("first", 10, seed=2))
