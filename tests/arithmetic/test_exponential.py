"""The exponential function, beside Java's and the C library's."""

import math
import platform
from pathlib import Path

import numpy as np
import pytest

from arffkit.arithmetic.exponential import exact_exp, exact_exps
from arffkit.arithmetic.generator import JavaRandom
from arffkit.runtime.compiler import kernel


def arguments(count):
    random = JavaRandom(1)
    return np.array([(random.next_double() - 0.5) * (10 if left % 2 else 1300) for left in range(count, 0, -1)])


@kernel
def exponentiate(values):
    for place in range(len(values)):
        values[place] = exact_exp(values[place])


@pytest.mark.usefixtures("both_ways")
def test_kernels_and_whole_arrays_get_the_same_values():
    x = np.concatenate([arguments(2_000), [0, -720, -745, 709.7, 709.9, -800, -math.inf, math.inf, math.nan]])
    values = x.copy()
    exponentiate(values)
    assert np.array_equal(values, exact_exps(x), equal_nan=True)
    with np.errstate(over="ignore"):
        np.testing.assert_allclose(values, np.exp(x), rtol=5e-16, atol=1e-323)


@pytest.mark.skipif(platform.machine().lower() not in ("x86_64", "amd64"), reason="Java uses another method here")
def test_the_bits_are_javas(weka):
    bits = weka.run(Path(__file__).with_name("Exp.java"), 20_000).split()
    assert exact_exps(arguments(20_000)).view(np.int64).tolist() == [*map(int, bits)]
