"""Reports of AttributeSelectedClassifier. `python -m tests.selection.selected_reports` records Weka's."""

import json
from pathlib import Path

import arffkit
from tests.learners.reports import essentials, sample, weka_report

RECORDED = Path(__file__).with_name("fixtures") / "selected_reports.json"
CASES = [
    ("AttributeSelectedClassifier -W J48 -- -M 15", "orchard", "folds"),
    ('AttributeSelectedClassifier -E InfoGainAttributeEval -S "Ranker -N 4" -W OneR', "wine", "test"),
    ('AttributeSelectedClassifier -S "GreedyStepwise -B" -W DecisionStump', "numeric", "split"),
]

if __name__ == "__main__":
    reports = {}
    for spec, name, mode in CASES:
        scheme = arffkit.make_learner(spec).scheme
        reports[f"{spec} | {name} | {mode}"] = essentials(weka_report(scheme, *sample(name), mode), scheme)
    RECORDED.write_text(json.dumps(reports, indent=0) + "\n")
