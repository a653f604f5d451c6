import datetime
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from arffkit import DataError, OptionError, ReadOptions, read_data, write_data
from arffkit.formats.tables import excel, excel_writer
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


def test_several_tables_need_a_choice(cli):
    workbook("t.xlsx", notes=[["Read me"]], Train=[["x", "k"], [1, "a"]], **{"2": [["y", "k"], [2, "b"]]})
    assert "sheets 'Train', '2'. Choose one, as with --sheet Train" in cli("info", "t.xlsx", status=1).stderr
    for sheet, name in (("train", "x"), (2, "x"), ("2", "y"), ("3", "y")):
        assert read_data("t.xlsx", ReadOptions(sheet=sheet)).names == [name, "k"]
    with pytest.raises(OptionError, match=r"no sheet 'Test'. Give one of 'notes', 'Train', '2'"):
        read_data("t.xlsx", ReadOptions(sheet="Test"))


def test_a_test_workbook_of_one_table_needs_no_such_sheet(tmp_path):
    workbook(tmp_path / "t.xlsx", new=[["x", "k"], [1, "a"]])
    assert len(read_data(tmp_path / "t.xlsx", ReadOptions(sheet="old"), like=read_data(tmp_path / "t.xlsx"))) == 1


def dated_workbook(folder, number, format_id):
    """A workbook whose cell A2 has this built-in format. openpyxl cannot write the East Asian ones."""
    book = workbook(folder / "plain.xlsx", data=[["day", "k"], [number, "a"]])
    book["data"]["A2"].number_format = "mm-dd-yy"
    book.save(folder / "plain.xlsx")
    with zipfile.ZipFile(folder / "plain.xlsx") as plain, zipfile.ZipFile(folder / "t.xlsx", "w") as changed:
        for name in plain.namelist():
            changed.writestr(name, plain.read(name).replace(b'numFmtId="14"', b'numFmtId="%d"' % format_id))
    return folder / "t.xlsx"


@pytest.mark.parametrize("format_id", [14, 27, 31, 32, 36, 50, 55, 56, 57, 58, 81])
def test_built_in_date_formats(tmp_path, format_id):
    data = read_data(dated_workbook(tmp_path, 25570.5, format_id))
    assert (kinds(data)[0], contents(data)["day"]) == ("date", [1.5 * 86_400_000])


@pytest.mark.parametrize("format_id", [14, 31])
def test_an_impossible_date_is_not_taken_for_missing(tmp_path, format_id):
    with pytest.raises(DataError, match="cell A2: 20240131 is formatted as a date"):
        read_data(dated_workbook(tmp_path, 20240131, format_id))


@pytest.mark.parametrize(
    ("cell", "message"),
    [("XFD2", "cell XFD2: 'oops' is 16,381 empty"), ("XFD40", "cell XFD40"), ("XFD1", "cell XFD1, .*limit of 1,000")],
)
def test_a_far_stray_cell_is_named(tmp_path, monkeypatch, cell, message):
    monkeypatch.setattr(excel, "MOST_CELLS", 1000)
    book = workbook(tmp_path / "t.xlsx", data=[[], ["x", "k"], *[[1, "a"]] * 20])
    book["data"][cell] = "oops"
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(DataError, match=message):
        read_data(tmp_path / "t.xlsx")
