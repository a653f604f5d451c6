"""FilteredClassifier and NaiveBayesMultinomial."""

import json

import pytest

from tests.learners.meta.text_reports import CASES, RECORDED, data_named
from tests.learners.reports import essentials, our_result


@pytest.mark.parametrize(("spec", "name", "mode"), CASES)
def test_report_is_the_recorded_one(spec, name, mode):
    result = our_result(spec, *data_named(name), mode)
    assert essentials(str(result), result.scheme) == json.loads(RECORDED.read_text())[f"{spec} | {name} | {mode}"]
