"""Models and reports are Weka's, character for character."""

import json

import numpy as np
import pytest

from arffkit.clusterers.base import make_clusterer
from arffkit.runtime.compiler import compiling
from tests.clusterers.cases import CASES, RECORDED, our_report, sample, weka_reports
from tests.samples import table

REPORTS = json.loads(RECORDED.read_text())


@pytest.mark.parametrize(("spec", "name"), CASES)
def test_the_report_is_the_recorded_one(spec, name, both_ways):
    assert our_report(spec, sample(name)).split("\n") == REPORTS[f"{spec} | {name}"]


def test_live_weka_agrees_on_other_rows(weka):
    jobs = [(spec, sample(name, seed=2)) for spec, name in CASES if name != "wine"]
    assert [our_report(*job) for job in jobs] == weka_reports(jobs, weka)


@pytest.mark.parametrize("spec", ["SimpleKMeans -N 9", "SimpleKMeans -N 9 -M", "EM -N 3 -K 1 -I 5"])
def test_loops_and_whole_arrays_give_the_same_bits_over_several_blocks(spec):
    values = np.random.default_rng(0).normal(size=(600, 7)).round(1)
    values[-50::7, 2] = np.nan
    data = table(*np.column_stack([values, values[:, 0] > 0]))

    def fitted(mode):
        with compiling(mode):
            model = make_clusterer(spec).fit(data)
            return model.text(), model.centers.tobytes(), model.predict_proba(data).tobytes()

    assert fitted("never") == fitted("always")
