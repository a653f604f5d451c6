"""Splitting a data set into a training file and a test file."""

from fractions import Fraction
from typing import Any

import numpy as np

from arffkit.arithmetic.generator import JavaRandom
from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.wine import load_wine
from arffkit.errors import DataError, counted
from arffkit.formats.files import as_dataset
from arffkit.formats.options import ReadOptions
from arffkit.schemes.values import Real, Whole, checked


def split(
    source: Any = None,
    *,
    test_size: float = 0.33,
    seed: int = 1,
    class_attribute: str | int | None = None,
    reading: ReadOptions | None = None,
) -> tuple[Dataset, Dataset]:
    """The training and test parts of a Dataset, a DataFrame or a file; by default, of Wine.

    The rows are shuffled with Weka's generator, and the first of each class, its share rounded, go to the test part.
    Rows with no class form one more class. If the class is not nominal, all rows form one.
    """
    share = Fraction(repr(checked("--test-size", test_size, Real(above=0, below=1))))
    random = JavaRandom(checked("--seed", seed, Whole()))
    data = as_dataset(load_wine() if source is None else source, reading, class_attribute=class_attribute).with_class()
    rows = random.shuffled(np.arange(len(data)))
    groups = data.classes[rows] + 1 if data.class_attribute.is_nominal else np.zeros(len(rows), np.intp)
    sizes = np.bincount(groups)
    quotas = np.array([int(share * size + Fraction(1, 2)) for size in sizes.tolist()], np.intp)
    places = np.empty_like(rows)  # each row's place among those of its class
    places[np.argsort(groups, kind="stable")] = np.arange(len(rows)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    tests = places < quotas[groups]
    if tests.all() or not tests.any():
        raise DataError(
            f"{data.title}: a test size of {test_size} leaves one part empty, with {counted(len(data), 'row')} "
            f"in {counted(len(sizes[sizes > 0]), 'class', 'classes')}. "
            f"Use more rows, or a value nearer to 0.5 for {control('--test-size')}."
        )
    return data.take(rows[~tests]), data.take(rows[tests])
