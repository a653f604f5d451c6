"""Arrow, the number scanner and the row-by-row reader give the same table, or the same error."""

import warnings
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arffkit import ArffkitError, Attribute, Dataset, ReadOptions, read_data, write_data
from arffkit.formats.tables import bulk_numbers, delimited, delimited_writer, number_scanner
from tests.formats.tables.contents import contents, kinds

NUMBERS = st.one_of(st.floats().map(repr), st.integers(-99, 99).map(str))
ODD = ["", " ", "?", "NA", "nan", "-nan", "None", "007", "+1", " 2 ", "1,5", "1.000", "inf", "nan(1)", "1e999", "0x1"]
ODD += ["9007199254740993", '"3"', ' "a;b"', '"a" ', '"a""b"', '"a\nb"', '"', 'a"b', "é", "1d", "Total", "a", "\t", "x"]
COMMAS = NUMBERS.map(lambda text: text.replace(".", ","))
CELLS = st.sampled_from([NUMBERS, COMMAS, NUMBERS | st.sampled_from(ODD), st.sampled_from(ODD)])


@st.composite
def tables(draw):
    rows = draw(st.lists(st.tuples(draw(CELLS), draw(CELLS)).map(";".join) | st.sampled_from(["", ";", "x;y"])))
    return draw(st.sampled_from(["\n", "\r\n", "\r"])).join(["title", "x;y", "1;2", *rows])


def outcome(path, bulk_bytes, scanned_bytes=1 << 30, **options):
    limits = patch.multiple(delimited, BULK_BYTES=bulk_bytes, SCANNED_BYTES=scanned_bytes)
    with limits, warnings.catch_warnings(action="ignore"):
        try:
            data = read_data(path, ReadOptions(**options))
        except ArffkitError as error:
            return str(error)
    return data.attributes, contents(data)


@settings(max_examples=400)
@given(tables())
def test_both_readers_agree(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "agree.csv"
    path.write_bytes(text.encode())
    assert outcome(path, 0) == outcome(path, 1 << 30)


PLAIN = st.floats(-1e9, 1e9).map(repr) | st.integers(-99, 99).map(str)
GAPS = st.sampled_from(["", "?", "NA", " 2 ", '"3"', "-0", "00.5", "1e5"])
LABELS = st.sampled_from(["a", "b", '"a,b"', '""', "", " a", "é", "1"])
ROWS = st.tuples(PLAIN | GAPS, PLAIN, PLAIN | GAPS, LABELS).map(",".join)
ANY_CELL = PLAIN | st.sampled_from(ODD)
ODD_ROWS = st.sampled_from(["", ",,,", ' ,"",,', "x,y,z,c", "Total,1,2,", "1,2,3", "1,2,3,a,", "1,2,3,# a"])
ODD_ROWS |= st.tuples(ANY_CELL, PLAIN, ANY_CELL, LABELS | ANY_CELL).map(",".join)
OPTIONS = st.sampled_from([{}, {}, {}, {"nominal": ["x"]}, {"missing": ["1", "a"]}, {"decimal": "comma"}])


@settings(max_examples=400)
@given(st.lists(ROWS), st.lists(ODD_ROWS, max_size=1), st.lists(ROWS, max_size=2), st.data())
def test_the_number_scanner_agrees(tmp_path_factory, above, odd, below, data):
    path, options = tmp_path_factory.getbasetemp() / "scanned.csv", data.draw(OPTIONS)
    top = data.draw(st.sampled_from([["x,y,z,c"], ["title", "x,y,z,c"], [",x,y,c"], []]))
    end, last_end = data.draw(st.sampled_from([("\n", "\n"), ("\n", ""), ("\r\n", "\r\n\r\n"), ("\r", "\r")]))
    path.write_bytes((end.join([*top, *["1.5,2,3,a"] * 20, *above, *odd, *below]) + last_end).encode())
    with patch.object(number_scanner, "_BLOCK_BYTES", 100):
        assert outcome(path, 0, 0, **options) == outcome(path, 1 << 30, **options)


def test_gaps_and_quoted_labels_stay_with_the_number_scanner(read, monkeypatch):
    monkeypatch.setattr(delimited, "SCANNED_BYTES", 0)
    monkeypatch.setattr(delimited, "_text_body", lambda *arguments: pytest.fail("the text was read again"))
    data = read('Title\r\n"x","y","c"\r\n1.5,NA,"a,b"\r\n,-2e3,b\r\n?,,b\r\n\r\n')
    assert contents(data) == {"x": [1.5, None, None], "y": [None, -2000, None], "c": ["a,b", "b", "b"]}
    assert contents(read("x\ty\n1.5\t2.5\n3\t4.5")) == {"x": [1.5, 3], "y": [2.5, 4.5]}


@pytest.mark.parametrize("options", [{"missing": ["-9"]}, {"nominal": ["x"]}, {"decimal": "comma"}])
def test_a_file_whose_text_is_needed_is_not_scanned_first(tmp_path, monkeypatch, options):
    monkeypatch.setattr(bulk_numbers, "scan_table", lambda *arguments: pytest.fail("the file was scanned"))
    path = tmp_path / "t.csv"
    path.write_text("x,y,c\n1,2,a\n3,-9,b\n")
    assert outcome(path, 0, 0, **options) == outcome(path, 1 << 30, **options)


def test_totals_on_a_very_long_last_line_are_not_scanned_as_data(tmp_path, monkeypatch):
    monkeypatch.setattr(bulk_numbers, "_TAIL_BYTES", 8)
    path = tmp_path / "t.csv"
    path.write_text("c,x,y\na,1.5,2.5\nb,3.5,4.5\nTotal,5.0,7.0\n")
    assert outcome(path, 0, 0)[1] == {"c": ["a", "b"], "x": [1.5, 3.5], "y": [2.5, 4.5]}


DATES = ["2020-02-29 10:30", "2020-02-29T10:30:05", "1969-12-31 23:59:59.5", "2020-01-01 00:00:00.125", "", "?", "NA"]
DATES += ["2021-02-29", "0999-01-01", "2020-01-01 10", "2020-01-01T10:30Z", "2020-01-01 10:30+01", "2020-01-01 24:00"]
DATES += ["2020-01-01T10+0100", "2020-01-01 10:30:60", " 2020-01-01", "2020-01-01 10:30:05.1234", "2020-01-01T10+01"]


@pytest.mark.parametrize(
    ("usual", "odd"),
    [("2020-01-{:02}", date) for date in DATES]
    + [("{}", number) for number in ["07", "-07", "+07", "00", "-00", "-0", "+7", "10", "7.0", "0" * 20 + "7"]],
)
def test_both_readers_agree_on_an_odd_cell_far_down(tmp_path, usual, odd):
    path = tmp_path / "late.csv"
    path.write_text("x,y\n" + "".join(f"{cell},a\n" for cell in [*map(usual.format, range(1, 29)), odd]))
    assert outcome(path, 0) == outcome(path, 1 << 30)


def test_odd_lines_stay_on_the_bulk_path(read, monkeypatch):
    monkeypatch.setattr(delimited, "BULK_BYTES", 0)
    monkeypatch.setattr(delimited, "body_of", None)
    data = read('Title\nx,y\n1.5,a\n  \n,\nNA,"b,\nc"\nx,y\n 2 ,a\n')
    assert contents(data) == {"x": [1.5, None, 2], "y": ["a", "b,\nc", "a"]}


@pytest.mark.parametrize("limit", ["BULK_BYTES", "SCANNED_BYTES"])
def test_every_double_survives_the_bulk_writer_and_reader(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(delimited, limit, 0)
    monkeypatch.setattr(delimited_writer, "BULK_CELLS", 0)
    random = np.random.default_rng(1)
    any_bits = random.integers(0, 2**64, 3000, np.uint64).view(np.float64)
    values = np.column_stack([any_bits, random.normal(size=3000) ** 9, random.integers(0, 2, 3000)])
    values[[5, 6, 2999]] = np.nan
    attributes = (Attribute("a"), Attribute("b"), Attribute("c", "nominal", ("x,", "y")))
    data = Dataset("r", attributes, values, np.ones(3000))
    write_data(data, tmp_path / "t.csv")
    back = read_data(tmp_path / "t.csv")
    assert (kinds(back), contents(back)) == (kinds(data), contents(data))
