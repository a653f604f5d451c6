"""Tables as people save them, alone and as a training and test pair."""

import openpyxl
import pytest

from arffkit import DataError, OptionError, ReadOptions, read_data
from arffkit.dataset.matching import match_test
from arffkit.formats.tables import delimited
from tests.formats.tables.contents import contents


@pytest.mark.parametrize("bulk_bytes", [0, delimited.BULK_BYTES])
def test_points_between_semicolons(read, monkeypatch, bulk_bytes):
    monkeypatch.setattr(delimited, "BULK_BYTES", bulk_bytes)
    text = "pay;x;y\n9.100;2;b\n950;3;a\n"
    with pytest.raises(DataError, match=r"line 2: .*--decimal comma"):
        read(text)
    assert contents(read(text, decimal="comma"))["pay"] == [9100, 950]
    assert contents(read(text, decimal="point"))["pay"] == [9.1, 950]
    train = read("pay;x;y\n1.200;1,5;1\n").with_class()
    assert contents(read(text, like=train))["pay"] == [9100, 950]
    assert contents(read(text.replace(";", ","), like=train))["pay"] == [9.1, 950]
    with pytest.raises(OptionError, match="not a decimal mark"):
        read(text, decimal="dot")


def test_merged_cells(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Title"], ["x", "z", "k"], [1.234, 1, "a"], [2, None], [3, 5, "b"], [4, 6], ["Source: us"]):
        book.active.append(row)
    for cells in ("A1:C1", "C3:C4", "C5:C6", "A7:C7"):
        book.active.merge_cells(cells)
    book.save(tmp_path / "t.xlsx")
    with pytest.warns(UserWarning, match="skipping the remark"):
        data = read_data(tmp_path / "t.xlsx", ReadOptions(decimal="comma"))
    assert contents(data) == {"x": [1.234, 2, 3, 4], "z": [1, None, 5, 6], "k": list("aabb")}


def test_a_stray_remark_is_not_the_class(read):
    with pytest.raises(DataError, match="line 3: 'check' is beside the table"):
        read("x,y,\n1,no,\n2,no,check\n3,yes,\n")
    assert read("x,y,\n1,2,a\n2,3,b\n").names == ["x", "y", "att3"]


def test_identifiers_in_a_test_file_keep_their_text(read):
    train = read("id,y\n1,a\n2,b\n").with_class()
    test = read("id,y\n007,a\n8,b\n", like=train)
    assert (contents(test)["id"], contents(match_test(train, test))["id"]) == (["007", "8"], [7, 8])


def test_the_suggested_date_pattern_fits(read, said):
    text = "d,y\n1/5/24,a\n1/15/24,b\n"
    read(text)
    assert "Use --date d=MM/dd/yy, or" in said()
    with pytest.raises(DataError, match=r"use --date d=MM/dd/yy\."):
        read(text, date=("d=dd/MM/yy",))
    assert read(text, date=("d=MM/dd/yy",)).attributes[0].kind == "date"


def test_a_test_file_follows_a_proven_order_of_day_and_month(read):
    text = "d,y\n02/01/1970,a\n"
    for proof, days in (("13/01/1970", 1), ("01/13/1970", 31)):
        assert contents(read(text, like=read(f"d,y\n{proof},a\n")))["d"] == [days * 86_400_000]
    with pytest.raises(DataError, match="day or its month first"):
        read(text, like=read("d,y\n01/01/1970,a\n"))


def test_utf16_is_named_first(read):
    with pytest.raises(DataError, match="Use --encoding utf-16,"):
        read("x\ty\n1\ta\n".encode("utf-16"), "t.txt")
