"""Kernels give the same bits compiled and uncompiled, on the data where Python's arithmetic is apt to differ."""

from dataclasses import replace

import numpy as np
import pytest

from arffkit import ArffkitError, make_learner, split
from arffkit.learners.trees.engine import parts, ranking
from arffkit.runtime import compiler
from tests.samples import as_sparse, orchard, table

SPECS = ["J48", "J48 -B -U -M 1", "RandomForest -I 3 -O -print", "DecisionStump", "AdaBoostM1 -I 3 -Q -P 90"]
SPECS += ["Logistic -M 4", "MultilayerPerceptron -N 2", "SMO -P 0.05 -L 0.1 -K Puk"]
SPECS += ['ClassificationViaRegression -W SMOreg -- -C 0.001 -I "RegSMOImproved -T 0.2 -V -L 0.2"']
SPECS += [f"ClassificationViaRegression -W {base}" for base in ("LinearRegression", "M5P", "RandomTree", "stump")]
SPECS += ["J48 -R", "JRip", "PART", "PART -R -B", "REPTree", "ClassificationViaRegression -W REPTree"]
SPECS += ["KStar", "NaiveBayes -K", "OneR -B 2"]
SPECS += ["LogitBoost -I 2"]
EXTREMES = [-np.inf, -1.7e308, -0.0, 0.0, 5e-324, 1e-6, 2.0**63, 1.7e308, np.inf, np.nan]


def mostly_zeros():
    data = orchard(120)
    data.values[np.random.default_rng(0).random(data.values.shape) < [0.8, 0.8, 0.8, 0.8, 0.8, 0]] = 0
    return as_sparse(data)


def drawn(choices, rows):
    random = np.random.default_rng(0)
    return table(*np.column_stack([random.choice(choices, (rows, 2)), random.integers(0, 2, rows)]))


def tied_numbers():
    """Numeric inputs with nothing missing, which an uncompiled random tree examines several at a time."""
    random = np.random.default_rng(0)
    inputs = random.choice([-1.5, -0.0, 0.0, 1, 2, np.inf], (70, 4))
    return table(*np.column_stack([inputs, inputs[:, 0], inputs[:, 1] > 0, np.ones(70), random.integers(0, 2, 70)]))


def weighted(choices):
    return replace(orchard(60), weights=np.random.default_rng(0).choice(choices, 60))


SAMPLES = {
    "gaps": lambda: orchard(80, missing=0.4, weighted=True, unlabelled=0.1),
    "tied numbers": tied_numbers,
    "sparse": mostly_zeros,
    "extreme values": lambda: drawn(EXTREMES, 60),
    "close values": lambda: drawn([*np.linspace(0, 9e-6, 999), *np.arange(200)], 600),
    "zero and tiny weights": lambda: weighted([0, 1e-300, 1e-7, 1]),
    "large weights": lambda: weighted([1, 2.0**31, 1e19, 1e50]),
    "one row": lambda: table([1, 0]),
}


def fitted(spec, data, mode):
    with compiler.compiling(mode):
        try:
            model = make_learner(spec).fit(data)
        except ArffkitError as error:
            return str(error)
        return model.text(), model.predict_proba(data).tobytes()


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("spec", SPECS)
def test_models_are_identical(spec, sample, monkeypatch):
    monkeypatch.setattr(ranking, "stays_sparse", lambda data, most: data.is_sparse)
    monkeypatch.setattr(parts, "_PART_CELLS", 100)
    monkeypatch.setattr(compiler, "_PAUSE_SECONDS", 0.002)
    data = SAMPLES[sample]()
    assert fitted(spec, data, "never") == fitted(spec, data, "always")


@pytest.mark.parametrize("spec", ["RandomForest -I 30 -print -attribute-importance", "RandomTree -B -K 1", "J48 -U"])
def test_trees_of_three_classes_are_identical(spec):
    wine = split()[0].with_class()
    wine = replace(wine, values=wine.values.round())
    assert fitted(spec, wine, "never") == fitted(spec, wine, "always")
