"""Small generated data sets that several tests share."""

from dataclasses import replace

import numpy as np

from arffkit import Attribute, Dataset
from arffkit.arithmetic.generator import JavaRandom


def orchard(rows=150, seed=1, missing=0.08, weighted=False, unlabelled=0.0, numeric=False):
    """Numbers, labels and a date, with noise. One skin and one verdict are declared but never occur.

    If `numeric`, the class is a price in place of the verdict.
    """
    random = JavaRandom(seed)  # unlike NumPy's, its numbers never change with a release
    draws = np.array([[random.next_double() for _ in range(15)] for _ in range(rows)])
    mass, sugar = (80 + 120 * draws[:, 0]).round(1), (10 * draws[:, 1] - 3).round()
    skin, bruised, picked = (draws[:, 2] * 3) // 1, draws[:, 3] < 0.3, (19_000 + draws[:, 4] * 60 // 1) * 86_400_000
    merit = mass / 60 + sugar / 4 + (skin == 1) - 1.2 * bruised + 1.5 * draws[:, 5]
    target = (10 * merit).round(2) if numeric else np.digitize(merit, [3, 4.2])
    values = np.column_stack([mass, skin, sugar, bruised, picked, target]).astype(float)
    values[:, :5][draws[:, 6:11] < missing] = np.nan
    values[draws[:, 11] < unlabelled, 5] = np.nan
    attributes = (
        Attribute("mass"),
        Attribute("skin", "nominal", ("red", "pale green", "russet", "gold")),
        Attribute("sugar"),
        Attribute("bruised", "nominal", ("no", "yes")),
        Attribute("picked", "date", date_format="yyyy-MM-dd"),
        Attribute("price") if numeric else Attribute("verdict", "nominal", ("cull", "juice", "cook's choice", "show")),
    )
    weights = (0.25 + 2.5 * draws[:, 12]).round(2) if weighted else np.ones(rows)
    return Dataset("orchard", attributes, values, weights, class_index=5)


def table(*rows, labels=("a", "b")):
    """Numeric inputs, then the class as an index into the labels."""
    values = np.array(rows, dtype=float)
    inputs = [Attribute(f"x{column}") for column in range(values.shape[1] - 1)]
    return Dataset("table", (*inputs, Attribute("class", "nominal", labels)), values, np.ones(len(rows))).with_class()


def numbers(x, y):
    """Numeric inputs [row, input], and a numeric class."""
    values = np.column_stack([x, y]).astype(float)
    inputs = [Attribute(f"x{column}") for column in range(values.shape[1] - 1)]
    return Dataset("numbers", (*inputs, Attribute("y")), values, np.ones(len(values)), class_index=len(inputs))


def as_sparse(data):
    from scipy.sparse import csr_array

    return replace(data, values=csr_array(data.values))
