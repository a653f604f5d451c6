"""KEEL's .dat files."""

import pytest

from arffkit import DataError, read_data
from arffkit.errors import ArffkitWarning
from tests.formats.arff.support import plain_rows, read

HEAD = "@relation r\n@attribute v{a, b}\n@attribute x real[1.0,9.0]\n@attribute n integer [1, 3]\n"


def test_a_keel_file_is_read_though_weka_refuses_it(samples, cli):
    data = read_data("keel.dat")
    assert (data.class_attribute.name, plain_rows(data)) == ("Verdict", [[1.5, "keep", 1], [8.5, "cull", 1]])
    assert "line 4: Weka refuses @inputs" in cli("check", "keel.dat", status=1).output


@pytest.mark.parametrize("bulk", [False, True])
@pytest.mark.parametrize("roles", ["@inputs x, n\n@outputs v", "@output v", "@INPUTS x,n"])
def test_the_output_is_the_class_and_null_is_missing(roles, bulk):
    data = read(f"{HEAD}{roles}\n@data\na, <null>, 2\n<null>, 1.5, ?\n", bulk)
    assert (data.class_index, plain_rows(data)) == (0, [["a", None, 2, 1], [None, 1.5, None, 1]])


def test_an_attribute_in_neither_list_is_left_out():
    data = read(f"{HEAD}@inputs n\n@outputs v\n@data\na, 1, 2\n")
    assert (data.names, data.class_index) == (["v", "n"], 0)


def test_several_outputs_are_warned_of():
    with pytest.warns(ArffkitWarning, match=r"only the last, 'v'.*ignore=\['n'\]"):
        assert read(f"{HEAD}@outputs n, v\n@data\n").class_index == 0


def test_an_unknown_name_is_refused():
    with pytest.raises(DataError, match=r"line 5: @outputs names 'V'.*Did you mean 'v'"):
        read(f"{HEAD}@outputs V\n@data\n")
