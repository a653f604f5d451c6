"""Common mistakes in files that are written by hand."""

import warnings

import pytest

from arffkit import DataError, read_arff
from arffkit.errors import ArffkitWarning
from tests.formats.arff.support import plain_rows, read

HEAD = "@relation r\n@attribute a numeric\n@attribute s string\n@data\n"


def test_bare_labels_are_shown_in_braces(samples):
    with pytest.raises(DataError, match=r"line 3, attribute 'mood'.*\{0,1\}"):
        read_arff("bare_labels.arff")


@pytest.mark.parametrize("written", ["yes, no", "[yes,no]", "(yes, no)", "nominal yes,no"])
def test_other_lists_are_shown_in_braces(written):
    with pytest.raises(DataError, match=r"in braces: '\{yes,no\}'"):
        read(f"@relation r\n@attribute a {written}\n@data\n")


def test_a_name_with_a_space_is_not_taken_for_labels():
    with pytest.raises(DataError, match="a name that holds a space in quotes"):
        read("@relation r\n@attribute my name {a,b}\n@data\n")


def test_a_doubled_comma_is_read_as_weka_does_with_a_warning(samples, cli):
    with pytest.warns(ArffkitWarning, match=r"doubled_comma\.arff, line 6: two commas"):
        assert plain_rows(read_arff("doubled_comma.arff"))[0] == [1.5, 7, "keep", 1]
    assert "Note: line 6: two commas" in cli("check", "doubled_comma.arff").output


@pytest.mark.parametrize("bulk", [False, True])
@pytest.mark.parametrize("commas", [",,", ", ,", ",  \t, "])
def test_only_the_first_doubled_comma_is_named(bulk, commas):
    with pytest.warns(ArffkitWarning, match="line 505: two commas") as caught:
        read(HEAD + "1,x\n" * 500 + f"1{commas}x\n" * 500, bulk, block_bytes=256)
    assert len(caught) == 1


def test_commas_that_move_no_value_pass_in_silence():
    with warnings.catch_warnings(action="error"):
        assert len(read(HEAD + "1,'a,,b'\n2,x % a,,b\n3,x,,,\n,,\n")) == 3
