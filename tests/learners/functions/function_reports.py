"""Reports of SMO, SMOreg, Logistic and MultilayerPerceptron.

`python -m tests.learners.functions.function_reports` records Weka's.
"""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np

import arffkit
from tests.learners.reports import essentials, weka_report
from tests.samples import as_sparse, orchard

RECORDED = Path(__file__).with_name("fixtures") / "functions_reports.json"
CASES = [
    ("SMO", "wine", "test"),
    ("Logistic -R 0.01", "wine", "test"),
    ("MultilayerPerceptron -N 20 -H 3", "wine", "test"),
    ("SMO -M -V 3", "verdict", "test"),
    ('SMO -C 5 -K "RBFKernel -G 2"', "verdict", "test"),
    ("SMO -N 1 -K Puk", "verdict", "test"),
    ('SMO -N 2 -K "NormalizedPolyKernel -E 2 -L"', "verdict", "test"),
    ("SMO -C 5", "repeated", "test"),
    ("Logistic -R 0.1", "verdict", "folds"),
    ("MultilayerPerceptron -N 30 -H 3,2 -V 20 -E 2 -D", "verdict", "test"),
    ("MultilayerPerceptron -N 20 -H 2", "mass", "test"),
    ("SMOreg", "mass", "test"),
    ('SMOreg -N 1 -I "RegSMOImproved -L 0.05" -K "RBFKernel -G 0.5"', "mass", "test"),
]


def data_named(name, rows=40):
    """Training and test rows. Weka's SMO refuses dates, and its command line wants the class last."""
    if name == "wine":
        return arffkit.split()
    columns = {"repeated": [1, 3, 5], "mass": [1, 2, 3, 5, 0]}.get(name, [0, 1, 2, 3, 5])
    train, test = (
        data.select(columns).with_class("last") for data in (orchard(rows, 2, weighted=True), orchard(30, 3))
    )
    if name == "sparse":
        train = replace(as_sparse(train), sparse_rows=np.ones(rows, bool))
    return train, test


def wekas_lines(scheme, train, test, mode):
    lines = essentials(weka_report(scheme, train, test, mode), scheme)
    return [line for line in lines if not line.startswith("Number of kernel evaluations")]


if __name__ == "__main__":
    reports = {
        f"{spec} | {name} | {mode}": wekas_lines(arffkit.make_learner(spec).scheme, *data_named(name), mode)
        for spec, name, mode in CASES
    }
    RECORDED.write_text(json.dumps(reports, indent=0) + "\n")
