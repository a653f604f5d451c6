"""Reports are Weka's, character for character."""

import json

import pytest

from arffkit.associations import rules
from tests.associations.cases import CASES, RECORDED, our_report, sample, weka_reports
from tests.samples import as_sparse

REPORTS = json.loads(RECORDED.read_text())


@pytest.mark.parametrize(("spec", "name"), CASES)
def test_the_report_is_the_recorded_one(spec, name):
    assert our_report(spec, sample(name)).split("\n") == REPORTS[f"{spec} | {name}"]


@pytest.mark.parametrize(("spec", "name"), CASES)
def test_sparse_rows_and_small_batches_change_nothing(spec, name, monkeypatch):
    monkeypatch.setattr(rules, "_RULES_IN_A_BATCH", 32)
    assert our_report(spec, as_sparse(sample(name))).split("\n") == REPORTS[f"{spec} | {name}"]


def test_live_weka_agrees_on_other_rows(weka):
    jobs = [(spec, sample(name, seed, 50 * seed)) for seed in (2, 3) for spec, name in CASES if name != "weather"]
    assert [our_report(*job) for job in jobs] == weka_reports(jobs, weka)
