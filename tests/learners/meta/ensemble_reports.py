"""Reports of the ensembles and the other wrappers. `python -m tests.learners.meta.ensemble_reports` records Weka's."""

from pathlib import Path

from tests.learners.reports import record

RECORDED = Path(__file__).with_name("fixtures") / "ensemble_reports.json"
COSTS = '-cost-matrix "[0 1 2 1; 3 0 1 1; 7.5 2 0 1; 1 1 1 0]"'
CASES = [
    ("Bagging -I 2 -P 30 -O -print", "weighted", "split"),
    ("Bagging -I 2 -O -W DecisionStump", "numeric", "split"),
    (f"CostSensitiveClassifier {COSTS}", "orchard", "folds"),
    (f"CostSensitiveClassifier {COSTS} -M -W J48 -- -M 20", "orchard", "split"),
    ('CVParameterSelection -P "B 2 20 3" -X 3 -W OneR', "orchard", "split"),
    ('CVParameterSelection -P "L 1 A 3 R" -X 2 -W REPTree', "numeric", "split"),
    ("LogitBoost -I 2 -H 0.5", "weighted", "split"),
    ("Stacking -X 2 -B OneR -B DecisionStump -M DecisionStump", "orchard", "split"),
    ("Stacking -X 2 -B REPTree -B DecisionStump -M LinearRegression", "numeric", "split"),
    ("Vote -B OneR -B DecisionStump -B ZeroR -R MAJ", "weighted", "split"),
    ("Vote -B ZeroR -B DecisionStump", "numeric", "split"),
]

if __name__ == "__main__":
    record(CASES, RECORDED)
