"""Reports of the learners for a numeric class.

`python -m tests.learners.regressors.regressors_reports` records those that are missing.
"""

import json
from pathlib import Path

import numpy as np

import arffkit
from tests.learners.reports import essentials, weka_report
from tests.samples import orchard

RECORDED = Path(__file__).with_name("fixtures") / "regressors_reports.json"
#: LibSVM is recorded from the older Weka, whose -Z leaves the class alone, and so without it.
CASES = [
    *((spec, "wine", "test") for spec in ("LinearRegression -additional-stats", "M5P", "LibSVM -S 3 -C 100")),
    *((spec, "masses", "folds") for spec in ("LinearRegression -S 2", "M5P -N -M 20", "M5P -R")),
    *((spec, "weighted", "folds") for spec in ("LinearRegression -S 1 -C", "DecisionStump", "RandomTree -depth 4")),
    ("RandomForest -I 4 -O -attribute-importance", "weighted", "folds"),
    ("LibSVM -S 4 -C 50 -G 0.01", "wine", "folds"),
    ("ClassificationViaRegression", "orchard", "split"),
]


def masses(rows=80, seed=1, weighted=False, labels_known=False):
    """The orchard with its first attribute as the class. Weka's random trees need `labels_known` to agree with ours."""
    data = orchard(rows, seed, weighted=weighted).with_class("mass")
    data.values[:] += 0.0  # a sparse row cannot hold -0, and a row's text seeds a tree
    if labels_known:
        data.values[:, [1, 3]] = np.nan_to_num(data.values[:, [1, 3]])
    return data


def data_named(name):
    """Training and test data."""
    if name == "wine":
        return tuple(part.with_class("proline") for part in arffkit.split())
    return orchard(80) if name == "orchard" else masses(
        weighted=name == "weighted", labels_known=name == "weighted"
    ), None


def wekas_lines(scheme, train, test, mode):
    name, _, flags = scheme.partition(" ")
    return essentials(weka_report(f"{name} -c {train.class_column + 1} {flags}", train, test, mode), scheme)


if __name__ == "__main__":
    reports = json.loads(RECORDED.read_text())
    for spec, name, mode in (case for case in CASES if " | ".join(case) not in reports):
        reports[f"{spec} | {name} | {mode}"] = wekas_lines(arffkit.make_learner(spec).scheme, *data_named(name), mode)
    RECORDED.write_text(json.dumps(reports, indent=0) + "\n")
