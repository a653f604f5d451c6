"""Reports of AttributeSelectedClassifier. `python -m tests.selection.selected_reports` records Weka's."""

from pathlib import Path

from tests.learners.reports import record

RECORDED = Path(__file__).with_name("fixtures") / "selected_reports.json"
CASES = [
    ("AttributeSelectedClassifier -W J48 -- -M 15", "orchard", "folds"),
    ('AttributeSelectedClassifier -E InfoGainAttributeEval -S "Ranker -N 4" -W OneR', "wine", "test"),
    ('AttributeSelectedClassifier -S "GreedyStepwise -B" -W DecisionStump', "numeric", "split"),
]

if __name__ == "__main__":
    record(CASES, RECORDED)
