import io
import logging

import pytest

from arffkit import ArffkitWarning, DataError, read_arff
from arffkit.dataset.matching import match_test
from tests.formats.tables.contents import contents


def arff(name, attributes, *rows):
    header = "".join(f"@attribute {attribute}\n" for attribute in attributes.split(";"))
    return read_arff(io.StringIO(f"@relation {name}\n{header}@data\n" + "\n".join(rows) + "\n"))


def matched(train, attributes, *rows, **keywords):
    train = arff("train", train).with_class()
    result = match_test(train, arff("test", attributes, *rows), **keywords)
    assert (result.names, result.class_index) == (train.names, train.class_index)
    return result


TRAIN = "x numeric;s {a,b};k {y,n}"


@pytest.mark.parametrize("rows", [("n,b,0,{2}", "y,a,1.5"), ("{},{2}", "{0 y,1 a,2 1.5}")])
def test_order_does_not_matter(rows):
    result = matched(TRAIN, "k {n,y,unused};s {b,a};x numeric", *rows)
    assert result.attributes == arff("train", TRAIN).attributes
    assert contents(result) == {"x": [0, 1.5], "s": ["b", "a"], "k": ["n", "y"]}
    assert (result.weights.tolist(), result.is_sparse) == ([2, 1], rows[0].startswith("{"))


def test_an_undeclared_input_label_is_missing():
    with pytest.warns(ArffkitWarning, match=r"missing: in 's', 'c' \(2 rows\)"):
        assert contents(matched(TRAIN, "x numeric;s string;k {y}", "1,c,y", "1,a,y", "1,c,y"))["s"] == [None, "a", None]


def test_an_undeclared_class_is_appended():
    with pytest.warns(ArffkitWarning, match=r"classes .* 'maybe' \(1 row\)"):
        result = matched(TRAIN, "x numeric;s {a,b};k {maybe,n}", "1,a,maybe")
    assert (result.class_attribute.labels, result.classes.tolist()) == (("y", "n", "maybe"), [2])


def test_no_class_column_and_extra_columns(caplog):
    with caplog.at_level(logging.INFO, "arffkit"):
        result = matched(TRAIN, "id string;x numeric;s {a,b};more numeric", "q,1,a,2", ignored=["id"])
    assert result.classes.tolist() == [-1]
    assert "leaving out 'more'," in caplog.text


def test_types_that_hold_the_same_values_match():
    train, test = "x numeric;t string;b {TRUE,FALSE};d date;k {1.0,2.0}", "x {5};t {hi};b {False};d numeric;k numeric"
    expected = {"x": [5], "t": ["hi"], "b": ["FALSE"], "d": [None], "k": ["2.0"]}
    assert contents(matched(train, test, "5,hi,False,?,2")) == expected


def test_every_difference_is_listed_at_once():
    with pytest.raises(DataError) as caught:
        matched(f"mass numeric;{TRAIN}", "Mass numeric;x {low};s numeric;K {y,n}", "1,low,3,y")
    lines = [line for line in str(caught.value).splitlines() if line.startswith("  - ")]
    expected = ["Did you mean 'Mass'", "'x' is numeric", "'s' is nominal", "Did you mean 'K'", "has 'Mass', 'K'"]
    assert all(words in line for words, line in zip(expected, lines, strict=True))


def test_labels_match_despite_case_spacing_and_a_full_stop(caplog):
    train, test = "s {'New York',Rome};k {light,Light}", "s string;k string"
    with caplog.at_level(logging.INFO, "arffkit"):
        result = matched(train, test, "'new  york',light.", "' ROME',Light.", "NewYork,light")
    assert contents(result) == {"s": ["New York", "Rome", "New York"], "k": ["light", "Light", "light"]}
    assert "' ROME' as 'Rome' in 's'" in caplog.text


def test_a_label_that_is_like_two_matches_neither():
    with pytest.warns(ArffkitWarning, match="'AA'"):
        assert contents(matched("s {Aa,aa};k {y}", "s {AA,aa};k {y}", "AA,y", "aa,y"))["s"] == [None, "aa"]
