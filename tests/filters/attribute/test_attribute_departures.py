"""What the attribute filters do where Weka stops or loses data."""

import numpy as np
import pytest

from arffkit import ArffkitWarning, fit_filter
from tests.samples import orchard, table


@pytest.mark.parametrize("spec", ["Normalize", "Standardize"])
def test_a_scaled_date_becomes_numeric(spec):
    output = fit_filter(spec, orchard(missing=0)).output
    assert output.attributes[4].kind == "numeric" and 0.2 < output.column(4).std() < 1


def test_a_constant_becomes_zero_and_later_values_are_not_clipped():
    fitted = fit_filter("Normalize -T 5", table([3, 0, 0], [3, 2, 1]))
    assert fitted.apply(table([7, 4, 0])).values.tolist() == [[0, 7, 0]]


def test_a_mean_date_is_whole_milliseconds_for_users_and_exact_for_models():
    data = orchard()
    fitted = fit_filter("ReplaceMissingValues", data)
    exact = fitted.convert(data).column(4)
    assert (exact % 1).any()
    assert fitted.output.column(4).tolist() == fitted.apply(data).column(4).tolist() == np.trunc(exact).tolist()


def test_labels_get_the_precision_that_tells_them_apart():
    labels = fit_filter("Discretize -B 4", table([0, 0], [4e-8, 1])).output.attributes[0].labels
    assert labels == (
        "'(-inf-0.00000001]'",
        "'(0.00000001-0.00000002]'",
        "'(0.00000002-0.00000003]'",
        "'(0.00000003-inf)'",
    )


@pytest.mark.parametrize("rows", [50, 5000])
def test_a_value_on_a_cut_goes_to_the_lower_bin(rows):
    values = np.resize([0, 1, 1.5, 2, np.nan, 4], rows)
    output = fit_filter("Discretize -B 4", table(*np.column_stack([values, np.zeros(rows)]))).output
    assert np.array_equal(output.column(0), np.resize([0, 0, 1, 1, np.nan, 3], rows), equal_nan=True)


def test_binary_bins_need_no_class():
    output = fit_filter("Discretize -D -B 3", table([0, 0], [3, 1]), class_attribute="none").output
    assert output.names == ["x0_1", "x0_2", "class"] and output.class_index is None


@pytest.mark.parametrize("spec", ["supervised.Discretize", "supervised.Discretize -K"])
def test_cuts_are_found_on_the_rows_with_a_class(spec):
    data = orchard(300, weighted=True, unlabelled=0.2)
    fitted = fit_filter(spec, data)
    assert fitted.cuts.size and fitted.cuts.tolist() == fit_filter(spec, data.labelled()).cuts.tolist()
    assert len(fitted.output) == 300


def test_a_cut_beside_infinity_still_separates():
    output = fit_filter("supervised.Discretize", table(*[[1, 0], [np.inf, 1]] * 10)).output
    assert output.column(0).tolist() == output.column(1).tolist()


def test_numbers_that_share_a_label_or_have_none_are_counted():
    with pytest.warns(ArffkitWarning, match="the 4 of 'x0' get 3 labels"):
        fitted = fit_filter("NumericToNominal", table([1, 0], [0.0, 0], [-0.0, 0], [1 + 1e-9, 1]))
    assert fitted.output.attributes[0].labels == ("-0", "0", "1")
    with pytest.warns(ArffkitWarning, match="become missing: 2 in 'x0'"):
        later = fitted.apply(table([5, 0], [np.nan, 0], [1, 0], [5, 1]))
    assert np.array_equal(later.column(0), [np.nan, np.nan, 2, np.nan], equal_nan=True)
