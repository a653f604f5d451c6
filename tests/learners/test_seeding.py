from dataclasses import replace

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from arffkit import Attribute
from arffkit.arithmetic.numbers import decimal_text
from arffkit.learners.seeding import Seeder
from arffkit.runtime.compiler import compiling
from tests.samples import as_sparse, table

NEAR_TIES = st.integers(-(10**15), 10**15).map(lambda halves: halves / 2e6)


@pytest.mark.parametrize("mode", ["never", "always"])
@given(st.lists(st.floats(allow_nan=False) | st.floats(-1e9, 1e9) | NEAR_TIES, min_size=1))
@example([0.0, -0.0, 5e-7, -5e-7, -1e-9, 1 / 128, 99999999.9999996, 1e8, 100.0, 0.1])
def test_the_kernel_writes_numbers_as_decimal_text_does(mode, numbers):
    with compiling(mode):
        fields = Seeder(table([*numbers, 0])).row_text(0).split(",")
    assert fields[:-1] == [decimal_text(number, 6) for number in numbers]


def test_a_row_that_was_sparse_in_its_file():
    data = as_sparse(table([0, 1.5, np.nan, 1], [0, 0, 0, 0]))
    attributes = (*data.attributes[:3], Attribute("class", "nominal", ("a", "5%s")))
    seeder = Seeder(replace(data, attributes=attributes, sparse_rows=np.array([True, True])))
    assert [seeder.row_text(row) for row in (0, 1)] == [r"{1 1.5,2 ?,3 '5\%s'}", "{}"]
