"""The scanner and the row-by-row reader give the same table, or the same error."""

import warnings
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arffkit import ArffkitError, Attribute, Dataset, ReadOptions, read_data, write_data
from arffkit.formats.tables import delimited, delimited_writer, scanned_texts, scanner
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


def outcome(path, bulk_bytes, **options):
    with patch.object(delimited, "BULK_BYTES", bulk_bytes), warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        try:
            data = read_data(path, ReadOptions(**options))
        except ArffkitError as error:
            return str(error)
    return (
        data.attributes,
        contents(data),
        np.signbit(np.nan_to_num(data.values)).tolist(),
        [str(x.message) for x in said],
    )


def assert_readers_agree(path, **options):
    with patch.object(scanner, "_BLOCK_BYTES", 40), patch.object(scanned_texts, "_DECODED_BYTES", 20):
        assert outcome(path, 0, **options) == outcome(path, 1 << 30, **options)


@pytest.fixture
def only_scanner(monkeypatch):
    monkeypatch.setattr(delimited, "BULK_BYTES", 0)
    monkeypatch.setattr(delimited, "body_of", lambda *arguments: pytest.fail("the file was read row by row"))


@settings(max_examples=400)
@given(tables())
def test_both_readers_agree(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "agree.csv"
    path.write_bytes(text.encode())
    assert_readers_agree(path)


PLAIN = (
    st.floats(-1e9, 1e9).map(repr) | st.integers(-99, 99).map(str) | st.from_regex(r"\A[-+]?[0-9]{0,5}\.?[0-9]{0,5}\Z")
)
GAPS = st.sampled_from(["", "?", "NA", " 2 ", '"3"', "-0", "00.5", "1e5"])
LABELS = st.sampled_from(["a", "b", '"a,b"', '""', "", " a", "é", "1", 'a"b', '"a""b"', 'a""b', '"a\nb"', "\xa0a"])
LABELS |= st.sampled_from(
    ["a long label", '"a long label"', "a long label ", '"a long, ""quoted""\r\nlabel"', "8 bytes!"]
)
ROWS = st.tuples(PLAIN | GAPS, PLAIN, PLAIN | GAPS, LABELS).map(",".join)
ANY_CELL = PLAIN | st.sampled_from(ODD)
ODD_ROWS = st.sampled_from(
    [
        "",
        ",,,",
        ' ,"",,',
        "x,y,z,c",
        "Total,1,2,",
        "1,2,3",
        "Source: us",
        '"",""',
        "1,2,3,a,",
        "1,2,3,# a",
        '"x",y, z,c',
        "0,1,2,3",
        "0,1.0,2,3",
        "1,2,3,a\0b",
    ]
)
ODD_ROWS |= st.tuples(ANY_CELL, PLAIN, ANY_CELL, LABELS | ANY_CELL).map(",".join)
OPTIONS = st.sampled_from([{}, {}, {}, {"nominal": ["x"]}, {"missing": ["1", "a"]}, {"decimal": "comma"}])
OPTIONS |= st.sampled_from([{"header": True}, {"missing": ["1,5", "3"]}])


@settings(max_examples=400)
@given(st.lists(ROWS), st.lists(ODD_ROWS, max_size=1), st.lists(ROWS, max_size=2), st.data())
def test_both_readers_agree_on_a_table_with_one_odd_row(tmp_path_factory, above, odd, below, data):
    path, options = tmp_path_factory.getbasetemp() / "scanned.csv", data.draw(OPTIONS)
    top = data.draw(st.sampled_from([["x,y,z,c"], ["title", "x,y,z,c"], [",x,y,c"], ["0,1,2,3"], []]))
    end, last_end = data.draw(st.sampled_from([("\n", "\n"), ("\n", ""), ("\r\n", "\r\n\r\n"), ("\r", "\r")]))
    path.write_bytes((end.join([*top, *["1.5,2,3,a"] * 20, *above, *odd, *below]) + last_end).encode())
    assert_readers_agree(path, **options)


def test_gaps_and_quoted_labels_are_scanned(read, only_scanner):
    data = read('Title\r\n"x","y","c"\r\n1.5,NA,"a,b"\r\n,-2e3, "b"\r\n?,,b\r\n\r\n')
    assert contents(data) == {"x": [1.5, None, None], "y": [None, -2000, None], "c": ["a,b", "b", "b"]}
    assert contents(read("x\ty\r1.5\t2.5\r3\t4.5")) == {"x": [1.5, 3], "y": [2.5, 4.5]}
    assert contents(read("x;y\n1,5;-2,25\n3;4,5")) == {"x": [1.5, 3], "y": [-2.25, 4.5]}


def test_an_extra_column_of_a_test_set_keeps_its_text(read, only_scanner):
    train = read("x,c\n1.5,a\n2.5,b\n").with_class()
    assert contents(read("x,id,c\n1.5,7,a\n2.5,NA,b\n", like=train))["id"] == ["7", "NA"]


def test_a_text_too_long_for_a_scanned_cell_is_read_whole(read, monkeypatch):
    monkeypatch.setattr(delimited, "BULK_BYTES", 0)
    text = "a" * (scanned_texts.TEXT_LIMIT + 3)
    assert contents(read(f"x,text\n1.5,{text}\n2.5,b\n"))["text"] == [text, "b"]


def test_blocks_are_cut_outside_quotes(read, only_scanner, monkeypatch):
    monkeypatch.setattr(scanner, "_BLOCK_BYTES", 16)
    texts = [f'line "{number}"' + "\nand, more" * (number % 7) for number in range(50)]
    rows = "".join('"{}",{}.5\n'.format(text.replace('"', '""'), number) for number, text in enumerate(texts))
    assert contents(read("text,x\n" + rows)) == {"text": texts, "x": [number + 0.5 for number in range(50)]}


def test_every_day_is_scanned_as_numpy_reads_it(read, only_scanner):
    days = np.arange("1895-01-01", "2105-01-01", dtype="datetime64[D]").astype("datetime64[ms]")
    moments = np.concatenate([days + np.arange(len(days)) * 1123, np.array(["1000-01-01", "9999-12-31"], days.dtype)])
    data = read("when,c\n" + "".join(f"{moment},a\n" for moment in moments))
    assert np.array_equal(data.values[:, 0], moments.astype(np.int64))


DATES = ["2020-02-29 10:30", "2020-02-29T10:30:05", "1969-12-31 23:59:59.5", "2020-01-01 00:00:00.125", "", "?", "NA"]
DATES += ["2021-02-29", "0999-01-01", "2020-01-01 10", "2020-01-01T10:30Z", "2020-01-01 10:30+01", "2020-01-01 24:00"]
DATES += ["2020-01-01T10+0100", "2020-01-01 10:30:60", " 2020-01-01", "2020-01-01 10:30:05.1234", "2020-01-01T10+01"]
DATES += ["2020-13-01", "2020-00-10", "2020-04-31", "2020-01-00", "1900-02-29", "2020-01-01 10:30:05.25", "2020-01-1x"]


@pytest.mark.parametrize(
    ("usual", "odd"),
    [("2020-01-{:02}", date) for date in DATES]
    + [("{}", number) for number in ["07", "-07", "+07", "00", "-00", "-0", "+7", "10", "7.0", "0" * 20 + "7"]],
)
def test_both_readers_agree_on_an_odd_cell_far_down(tmp_path, usual, odd):
    path = tmp_path / "late.csv"
    path.write_text("x,y\n" + "".join(f"{cell},a\n" for cell in [*map(usual.format, range(1, 29)), odd]))
    assert_readers_agree(path)


def test_odd_lines_are_scanned(read, only_scanner):
    data = read('Title\nx,y\n1.5,a\n  \n,\nNA,"b,\nc"\nx,y\n 2 ,a\n')
    assert contents(data) == {"x": [1.5, None, 2], "y": ["a", "b,\nc", "a"]}


def test_short_rows_are_scanned(read, said, only_scanner):
    assert contents(read("x,y,\n1.5,a\n2.5,b,\n3,a\nSource: us\n")) == {"x": [1.5, 2.5, 3], "y": ["a", "b", "a"]}
    assert "skipping the remark" in said()
    with pytest.raises(ArffkitError, match=r"line 3: found 1 value \('2.5'\), but the header has 2"):
        read("x,y\n1.5,a\n2.5\n3,a\n")


def test_with_numba_turned_off_nothing_is_scanned(read, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    monkeypatch.delenv("ARFFKIT_COMPILE", raising=False)
    monkeypatch.setattr(delimited, "BULK_BYTES", 0)
    monkeypatch.setattr(scanner.Scanner, "scan", lambda *arguments: pytest.fail("the scanner ran uncompiled"))
    assert contents(read("x,y\n1.5,a\n2.5,b\n")) == {"x": [1.5, 2.5], "y": ["a", "b"]}


def test_every_double_survives_the_bulk_writer_and_reader(tmp_path, monkeypatch, only_scanner):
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
