"""Compiling the learners before anything is timed."""

from dataclasses import replace
from itertools import product

import numpy as np

import arffkit


def compile_kernels() -> None:
    """Long work is timed on its first run, which must not include compiling."""
    from scipy.sparse import csr_array

    wine = arffkit.load_wine()
    wine.values[0, 0] = float("nan")
    large = wine.take(np.arange(80_000) % len(wine))
    sparse = replace(large, values=csr_array(large.values * (np.arange(14) > 11)))
    for spec, data in product(("J48", "RandomForest -I 2", "AdaBoostM1"), (large, sparse)):
        arffkit.evaluate(spec, data, folds=2)
