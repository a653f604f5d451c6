"""Excel, Parquet and libsvm files."""

import datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest
from sklearn.datasets import load_svmlight_file

from arffkit import ArffkitWarning, DataError, read_data, write_data
from arffkit.dataset.matching import match_test
from arffkit.formats.tables import excel_writer
from tests.formats.tables.contents import contents, kinds


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


def test_a_workbook_as_people_keep_it(tmp_path, said):
    rows = [["Harvest"], [], [None, "box", "mass", "picked", "ripe"], [None, 7, 1.234, datetime.date(1970, 1, 2), True]]
    book = workbook(tmp_path / "t.xlsx", notes=[["Read me"]], data=[*rows, [], [None, "012", " 2 ", "NA", False]])
    book["data"]["B4"].number_format = "000"
    book.save(tmp_path / "t.xlsx")
    expected = {"box": ["007", "012"], "mass": [1.234, 2], "picked": [86_400_000, None], "ripe": ["TRUE", "FALSE"]}
    assert contents(read_data(tmp_path / "t.xlsx")) == expected
    assert "reading the sheet 'data', not 'notes'" in said()


def test_a_formula_with_no_result_is_not_taken_for_missing(tmp_path):
    workbook(tmp_path / "t.xlsx", data=[["a", "b"], [1, "=A2*2"]])
    with pytest.raises(DataError, match="cell B2: the formula's result was never saved"):
        read_data(tmp_path / "t.xlsx")


def test_excel_text_is_never_a_formula(tmp_path):
    write_data(pd.DataFrame({"=a": ["=1+1", "#N/A"]}), tmp_path / "t.xlsx")
    cells = [(cell.value, cell.data_type) for (cell,) in openpyxl.load_workbook(tmp_path / "t.xlsx").active]
    assert cells == [("=a", "s"), ("=1+1", "s"), ("#N/A", "s")]


def test_what_excel_would_cut_short_is_refused(tmp_path):
    with pytest.raises(DataError, match="'a' has a text longer than"):
        write_data(pd.DataFrame({"a": ["x" * 40_000]}), tmp_path / "t.xlsx")
    with pytest.raises(DataError, match="16,384 columns"):
        write_data(pd.DataFrame(np.zeros((1, 16_385))), tmp_path / "t.xlsx")


def test_excel_errors_name_the_cure(read, monkeypatch):
    with pytest.raises(DataError, match="not an Excel workbook"):
        read("a,b", "t.xlsx")
    monkeypatch.setattr(excel_writer, "find_spec", lambda name: None)
    with pytest.raises(DataError, match="`excel` extra"):
        read("", "t.xlsx")


def test_parquet_from_pandas(tmp_path):
    frame = pd.DataFrame({"id": [2**60 + 1, 5, 6], "n": pd.array([1, None, 3]), "s": ["b", None, "a"], "k": [1, 0, 1]})
    frame.iloc[[1, 0, 2]].to_parquet(tmp_path / "t.parquet")
    with pytest.warns(ArffkitWarning, match="'id' as labels"):
        data = read_data(tmp_path / "t.parquet")
    assert kinds(data) == ["nominal", "numeric", "nominal", "nominal"]
    assert contents(data) == {
        "id": ["5", str(2**60 + 1), "6"],
        "n": [None, 1, 3],
        "s": [None, "b", "a"],
        "k": list("011"),
    }


def test_parquet_keeps_the_header(tmp_path, read):
    data = read("% Why.\n@relation r\n@attribute s string\n@attribute k {z,'',a}\n@data\n'?',a\n' ',''\n", "t.arff")
    write_data(data, tmp_path / "t.parquet")
    back = read_data(tmp_path / "t.parquet")
    assert (back.relation, back.description, back.attributes) == ("r", data.description, data.attributes)
    assert contents(back) == contents(data)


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
    data = read("x,skin,zero,k\n0.30000000000000004,red,0,7\n,green,0,-1\n").with_class()
    with pytest.warns(ArffkitWarning, match="labels of 'skin' .0 = 'green', 1 = 'red'. are .*nan"):
        write_data(data, tmp_path / "t.libsvm")
    inputs, classes = load_svmlight_file(tmp_path / "t.libsvm")
    assert (inputs.shape, inputs[0, 0], classes.tolist()) == ((2, 3), 0.1 + 0.2, [7, -1])
    assert contents(match_test(data, read_data(tmp_path / "t.libsvm", like=data))) == contents(data)
