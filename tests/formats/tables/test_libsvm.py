from pathlib import Path

import pytest
from sklearn.datasets import load_svmlight_file

from arffkit import ArffkitWarning, DataError, read_data, write_data
from arffkit.dataset.matching import match_test
from tests.formats.tables.contents import contents


def test_libsvm_stays_sparse_and_takes_the_training_width(read):
    train = read("+1 1:0.5 3:2 # why\r\n-1 2:1\r\n", "a.libsvm").with_class()
    assert train.is_sparse
    assert contents(train) == {"att_1": [0.5, 0], "att_2": [0, 1], "att_3": [2, 0], "class": ["1", "-1"]}
    for text in ("1 2:7\n", "1 2:7 9:1\n"):
        test = match_test(train, read(text, "b.libsvm", like=train))
        assert test.is_sparse
        assert contents(test) == {"att_1": [0], "att_2": [7], "att_3": [0], "class": ["1"]}


def test_libsvm_indices_from_zero(read):
    train = read("1 0:5 1:6\n0 1:1\n", "a.libsvm")
    assert contents(read("1 1:7\n", "b.libsvm", like=train)) == {"att_0": [0], "att_1": [7], "class": [1]}


@pytest.mark.parametrize(
    ("text", "message"),
    [("1 1:1\n\n1 2:1 1:1\n1 1:1\n", "line 3"), ("", "is empty"), ("1 2000000000:1\n", "the limit")],
)
def test_bad_libsvm(read, text, message):
    with pytest.raises(DataError, match=message):
        read(text, "a.libsvm")


def test_libsvm_round_trip(tmp_path, read):
    text = "x,skin,zero,k\n0.30000000000000004,red,0,7\n,green,0,-1\n"
    data = read(text).with_class()
    with pytest.raises(DataError, match=r"labels of 'skin' must be numbered.*like=read_data"):
        write_data(data, tmp_path / "t.libsvm")
    with pytest.warns(ArffkitWarning, match="labels of 'skin' .0 = 'green', 1 = 'red'. are .*nan"):
        write_data(read(text, like=data), tmp_path / "t.libsvm")
    inputs, classes = load_svmlight_file(tmp_path / "t.libsvm")
    assert (inputs.shape, inputs[0, 0], classes.tolist()) == ((2, 3), 0.1 + 0.2, [7, -1])
    assert contents(match_test(data, read_data(tmp_path / "t.libsvm", like=data))) == contents(data)


def test_libsvm_indices_do_not_depend_on_the_rows(cli):
    Path("a.csv").write_text("x,y\n1,yes\n2,no\n")
    Path("b.csv").write_text("x,y\n2,no\n1,yes\n")
    for name in "ab":
        said = cli("convert", f"{name}.csv", f"{name}.libsvm", "--like", f"{name}.csv").stderr
        assert "0 = 'no', 1 = 'yes'" in said
        assert sorted(Path(f"{name}.libsvm").read_text().splitlines()) == ["0 1:2", "1 1:1"]
    cli("convert", "a.csv", "a.arff")
    for train, expected in (("a.csv", "0 1:2\n1 1:1\n"), ("a.arff", "1 1:2\n0 1:1\n")):
        cli("convert", "b.csv", "c.libsvm", "--like", train, "--force")
        assert Path("c.libsvm").read_text() == expected
        assert contents(read_data("c.libsvm", like=read_data(train)))["y"] == ["no", "yes"]


def test_a_label_that_the_training_data_lacks_has_no_number(read, tmp_path):
    with pytest.raises(DataError, match="no label 'c' in 'k'"):
        write_data(read("x,k\n1,c\n", like=read("x,k\n1,a\n2,b\n")), tmp_path / "t.libsvm")


def test_labels_that_are_numbers_need_no_training_file(cli):
    Path("a.csv").write_text("x,k\n5,3\n6,-1\n")
    cli("convert", "a.csv", "a.libsvm")
    assert Path("a.libsvm").read_text() == "3 1:5\n-1 1:6\n"
