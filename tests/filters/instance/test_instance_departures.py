"""What the row filters do where Weka stops or loses data."""

from dataclasses import replace

import numpy as np
import pytest

from arffkit import ArffkitWarning, Attribute, Dataset, fit_filter
from tests.samples import as_sparse, orchard, table


@pytest.mark.parametrize("spec", ["Resample", "RemovePercentage", "StratifiedRemoveFolds -S 1"])
def test_each_row_keeps_its_weight(spec):
    data = table(*([row, row % 2] for row in range(1, 41))).with_weights(np.arange(1.0, 41))
    output = fit_filter(spec, data).output
    assert output.weights.tolist() == output.column(0).tolist()


@pytest.mark.parametrize("spec", ["supervised.Resample -B 1", "SpreadSubsample -M 1"])
def test_rows_with_no_class_are_left_out_and_counted(spec):
    data = orchard(missing=0, unlabelled=0.1)
    with pytest.warns(ArffkitWarning, match=f"leaves out {(~data.has_class).sum()} rows with no class"):
        output = fit_filter(spec, data).output
    assert np.array_equal(output.values, fit_filter(spec, data.labelled()).output.values)


def test_classbalancer_passes_over_rows_with_no_class():
    output = fit_filter("ClassBalancer", table([1, 0], [1, np.nan], [1, 1], [1, 1], [1, 1])).output
    assert output.weights.tolist() == [2, 1, 2 / 3, 2 / 3, 2 / 3]


def test_later_rows_are_relabelled_by_name():
    fitted = fit_filter("RemoveWithValues -L 1 -H -F", table([1, 0], [2, 1]))
    later = fitted.apply(table([1, 0], [2, 1]))
    assert later.class_attribute.labels == ("b",) and later.classes.tolist() == [-1, 0]


def test_a_chain_tells_which_later_rows_are_left():
    data = table([1, 0], [5, 1], [9, 0], [4, 1])
    fitted = fit_filter('MultiFilter -F "RemoveWithValues -C 1 -S 2" -F "RemoveWithValues -C 1 -S 6 -V"', data)
    assert fitted.convert_with_rows(data)[1].tolist() == [1, 3]


@pytest.mark.parametrize("form", [replace, as_sparse])
def test_duplicates_agree_in_missing_values_zeros_texts_and_bags(form):
    attributes = (
        Attribute("x"),
        Attribute("text", "string"),
        Attribute("bag", "relational", inner=table([1, 0]).attributes),
    )
    objects = {1: ["a", "b", "a"], 2: [table([1, 0]), table([2, 0]), table([1, 0])]}
    values = np.array([[0, 0, 0], [-0.0, 2, 2], [0, 1, 0], [0, 0, 1], [np.nan, 0, 0], [-np.nan, 0, 0]])
    output = fit_filter("RemoveDuplicates", form(Dataset("r", attributes, values, np.arange(6.0), objects))).output
    assert output.weights.tolist() == [0, 2, 3, 4]
