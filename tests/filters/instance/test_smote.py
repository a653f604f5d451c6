import numpy as np
import pytest

from arffkit import ArffkitWarning, DataError, fit_filter
from arffkit.filters.instance.smote_neighbours import nearest_rows
from tests.samples import orchard, table


@pytest.mark.parametrize(("rows", "count", "missing"), [(700, 5, 0), (700, 1, 0.1), (12, 11, 0.3), (6, 3, 0.9)])
@pytest.mark.parametrize("offset", [0, 1e9])
def test_the_neighbours_are_those_of_a_full_sort(rows, count, missing, offset):
    """Tenths tie often, and far from 0 a matrix product cannot tell them apart."""
    random = np.random.default_rng(0)
    numbers = random.integers(0, 8, (rows, 3)) / 10 + offset * random.integers(0, 2, (rows, 1))
    numbers[random.random(numbers.shape) < missing] = np.nan
    data = table(*np.column_stack([numbers, np.zeros(rows)]))
    distances = np.sqrt(sum(np.square(column[:, None] - column) for column in numbers.T))
    order = np.argsort(distances, axis=1, kind="stable")
    others = order[order != np.arange(rows)[:, None]].reshape(rows, -1)
    assert np.array_equal(nearest_rows(data, data, count), others[:, :count])


def test_rows_with_no_class_are_only_passed_on():
    data = orchard(missing=0, unlabelled=0.2)
    output, expected = (fit_filter("SMOTE -C 1", rows).output for rows in (data, data.labelled()))
    assert len(output) > len(data)
    assert np.array_equal(output.values[len(data) :], expected.values[len(data.labelled()) :])


def test_a_small_class_gets_fewer_neighbours_and_a_lone_row_is_refused():
    data = table([1, 0], [2, 0], [7, 1])
    assert all(1 <= value <= 2 for value in fit_filter("SMOTE -C 1 -P 500", data).output.column(0)[3:])
    with pytest.raises(DataError, match="the class 'b' has only one row"):
        fit_filter("SMOTE", data)


def test_missing_values_get_a_warning_with_the_cure():
    with pytest.warns(ArffkitWarning, match="Put the filter ReplaceMissingValues before it"):
        fit_filter("SMOTE", orchard())
