"""Compiling the learners before anything is timed."""

from itertools import product

import numpy as np

import arffkit
from arffkit.runtime.compiler import compiling
from benchmarks.inputs import SPARSE_WITH_GAPS, datasets, generated


def compile_kernels() -> None:
    """Long work is timed on its first run, which must not include compiling."""
    wine = arffkit.load_wine()
    wine.values[0, 0] = float("nan")
    large = wine.take(np.arange(80_000) % len(wine))
    for spec, data in product(
        ("J48", "RandomForest -I 2", "AdaBoostM1"), (large, datasets(generated(SPARSE_WITH_GAPS))[0])
    ):
        with compiling("always"):
            arffkit.evaluate(spec, data, folds=2)
