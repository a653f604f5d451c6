"""Each mistake gets one message with its cure."""

from dataclasses import replace

import numpy as np
import pytest

from arffkit import ArffkitError, ArffkitWarning, Attribute, DataError, OptionError, fit_filter
from arffkit.filters.base import make_filter
from tests.filters.cases import batch
from tests.samples import orchard, table


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("Remove -R 2,9", "given 6 attributes, and '2,9' names a position outside them. Use numbers from 1 to 6"),
        (["Remove -R 1-3", "Discretize -R 4"], "Discretize is given 3 attributes"),
        ("Remove -R mass", "must be positions from 1"),
        ('Discretize -R ""', "must be positions from 1"),
        ("Remove -V -R 1,1", "names an attribute twice"),
        ("Reorder -R last,first-last", "repeats the class, 'verdict'"),
        ("Remove -R first-last", "leaves no attributes"),
        ("RemoveWithValues", "leaves none of the 150 rows"),
        ("RemoveWithValues -C 2 -L 5", "is given 4 labels"),
        ("RemoveWithValues -C 1-2", "must be a position"),
        (["NominalToString -C 2", "RemoveWithValues -C 2"], "'skin' is string.*StringToNominal"),
        (["NominalToString -C 2,4", "SMOTE"], "the filter Remove -R 2,4 before it"),
        (["Remove -R last", "SMOTE"], "SMOTE needs a class"),
        (["ClassBalancer", "SMOTE"], "the rows have weights, which SMOTE cannot use"),
        ("SMOTE -C 5", "is given 4 class labels"),
        ("Resample -V", "-V needs -no-replacement"),
        ("Resample -Z 101 -no-replacement", "Lower -Z to 100"),
        ("Resample -Z 1e300", "the limit is 500,000,000 values"),
        ("SMOTE -P 1e12", "Lower -P"),
        ("StratifiedRemoveFolds -N 3 -F 4", "there is no fold 4 among 3"),
        ("StratifiedRemoveFolds -N 151", "cannot make 151 folds of 150 rows"),
        ("Discretize -D -unset-class-temporarily", "cannot split the class"),
        ("Discretize -O", "does not support Weka's -O"),
    ],
)
def test_a_mistake_names_its_cure(spec, message):
    with pytest.raises(ArffkitError, match=message) as caught:
        fit_filter(spec, orchard())
    assert len(str(caught.value)) < 300


@pytest.mark.parametrize("spec", ["supervised.Discretize", "supervised.Resample", "SpreadSubsample", "SMOTE"])
def test_a_numeric_class_is_refused_where_labels_are_needed(spec):
    with pytest.raises(DataError, match=r"'mass', is numeric, and .* needs a nominal one. Choose another"):
        fit_filter(spec, orchard(), class_attribute="mass")


@pytest.mark.parametrize("spec", ["Normalize", "Standardize", "Discretize", "SMOTE"])
def test_an_infinite_value_is_refused_where_it_would_spoil_the_others(spec):
    with pytest.raises(DataError, match="'x1' holds a value that is infinite"):
        fit_filter(spec, table([1, 2, 0], [2, np.inf, 0], [3, 4, 0]))


def test_two_outputs_of_one_name_are_refused():
    data = orchard()
    data = replace(data, attributes=(Attribute("skin=red"), *data.attributes[1:]))
    with pytest.raises(DataError, match="two attributes named 'skin=red'"):
        fit_filter("NominalToBinary", data)


def test_an_identifier_is_not_expanded_past_the_limit():
    data = table(*np.column_stack([np.arange(30_000), np.zeros(30_000)]))
    with pytest.raises(DataError, match="Leave out 'x0', which has 30,000 labels"):
        fit_filter(["NumericToNominal", "NominalToBinary"], data)


def test_a_later_batch_cannot_bring_a_new_class():
    fitted = fit_filter("Normalize", table([1, 0], [2, 1]))
    with pytest.raises(DataError, match=r"classes that .* does not declare: 'c' \(1 row\)"):
        fitted.apply(table([1, 0], [2, 1], labels=("a", "c")))


def test_a_range_takes_a_list_and_loses_its_spaces():
    assert make_filter("Remove", {"attributes": [1, "3-last"]}) == make_filter('Remove -R " 1,, 3-last"')
    with pytest.raises(OptionError, match="positions from 1"):
        make_filter("Remove", {"attributes": 1.5})


def test_multifilter_says_when_it_replaces_a_typed_seed():
    with pytest.warns(ArffkitWarning, match="The seed of Randomize -S 7 has no effect"):
        fitted = fit_filter('MultiFilter -F "Randomize -S 7" -S 2', batch("Randomize"))
    assert fitted.options.short_scheme == 'MultiFilter -F "Randomize -S 2" -S 2'
