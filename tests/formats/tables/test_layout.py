"""Finding the table in a text file, however it was saved."""

import gzip
from pathlib import Path

import numpy as np
import pytest

import arffkit
from arffkit import DataError, OptionError
from arffkit.formats import source
from arffkit.formats.tables import table
from tests.formats.tables.contents import contents, kinds

CLEAN = "sort,mass,verdict\nCox's,1.5,keep\n林檎,2.25,cull\nNone,,keep\n"
EXPECTED = {"sort": ["Cox's", "林檎", "None"], "mass": [1.5, 2.25, None], "verdict": ["keep", "cull", "keep"]}
WINE = Path(arffkit.__file__).with_name("dataset") / "wine.data"
SAVED = {
    "clean": CLEAN,
    "byte order mark": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n  \n,,\n"),
    "title": "Harvest of 2024\n\n" + CLEAN,
    "title with a comma": "Harvest, 2024\n" + CLEAN,
    "padded title": "Harvest,,\n,,\n" + CLEAN,
    "details": "# made by hand, twice, in May, 2024\nExported,2024-05-01\n" + CLEAN,
    "spaces": CLEAN.replace(",", " , "),
    "quoted and spaced": "".join('"' + line.replace(",", '" , "') + '" \n' for line in CLEAN.splitlines()),
    "empty column after": CLEAN.replace("\n", ",\n"),
    "delimiter after data rows only": CLEAN.replace("keep\n", "keep,\n").replace("cull\n", "cull,\n"),
    "empty column before": "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "pandas index": "".join(f"{n},{line}\n" for n, line in zip(["", 0, 1, 2], CLEAN.splitlines(), strict=True)),
    "NA": CLEAN.replace(",,", ",NA,"),
    "question mark": CLEAN.replace(",,", ",?,"),
    "totals": CLEAN + "Total,3.75,\n",
    "remark": CLEAN + "\nSource: the orchard\n",
    "repeated header": CLEAN.replace("None", "sort,mass,verdict\nNone"),
    "saved by Weka": CLEAN.replace("Cox's", r"'Cox\'s'"),
}


@pytest.mark.filterwarnings("ignore::arffkit.ArffkitWarning")
@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_table(read, way):
    assert contents(read(SAVED[way])) == EXPECTED


def test_what_is_skipped_is_said(read, said):
    read("Harvest\n" + SAVED["pandas index"] + ",Total,3.75,\n")
    assert all(words in said() for words in ("'Harvest'", "unnamed first column", "totals"))


def test_a_complete_last_row_is_data_whatever_it_says(read):
    assert len(read("word,length,class\nkind,4,1\nmean,4,0\n")) == 2
    assert len(read("text,class\nhello,a\nNote: call me,\n")) == 2


def test_apostrophes_at_the_edges_are_not_quotes(read):
    assert contents(read("town,n,who\n's-Hertogenbosch,1.5,Jones'\n"))["town"] == ["'s-Hertogenbosch"]


def test_gzip_and_capitals(read):
    assert contents(read(gzip.compress(CLEAN.encode()), "T.CSV.GZ")) == EXPECTED


@pytest.mark.parametrize("encoding", ["cp932", "utf-16", "utf-16-le"])
def test_another_encoding_must_be_named(read, encoding):
    with pytest.raises(DataError, match=r"t\.csv, line \d: .*--encoding"):
        read(CLEAN.encode(encoding))
    assert contents(read(CLEAN.encode(encoding), encoding=encoding)) == EXPECTED


def test_a_delimiter_can_be_given(read):
    assert contents(read(CLEAN.replace(",", ":"), delimiter=":")) == EXPECTED
    with pytest.raises(OptionError, match="one character"):
        read(CLEAN, delimiter="::")


def test_columns_lined_up_with_spaces(read):
    data = read('18.0   8  307.0\t"ford torino"\n 9.5  16  ?\t"fiat"\n', "cars.data")
    assert list(contents(data).values()) == [[18, 9.5], [8, 16], [307, None], ["ford torino", "fiat"]]


def test_one_column_of_phrases(read):
    assert contents(read("city\nNew York\nLa Paz\n")) == {"city": ["New York", "La Paz"]}


@pytest.mark.parametrize(
    "text", ["1.5,2,a\n2.5,3,b\n", "1,5;a\n2,5;b\n", "y,n,a\nn,n,b\ny,y,a\n", "?,2,a\n2.5,3,b\n", "1,,\n2,3,4\n"]
)
def test_the_class_of_a_headerless_file_is_never_guessed(read, text):
    data = read(text)
    assert len(data) == text.count("\n")
    with pytest.raises(OptionError, match="class_attribute="):
        data.with_class()


def test_a_chosen_class_of_whole_numbers_is_nominal(read):
    data = read("2,1.5\n1,2.5\n2,3\n", "t.data", class_attribute="first")
    assert (data.class_attribute.labels, kinds(data)) == (("1", "2"), ["nominal", "numeric"])


@pytest.mark.parametrize("first", ["0,1,2", "2020,2021,2022", "400,410,kind"])
def test_a_first_row_that_could_be_either_asks(read, first):
    text = first + "\n" + f"1.5,2.5,{'a' if 'kind' in first else 3.5}\n" * 6
    with pytest.raises(DataError, match=r"line 1: .*--header or --no-header"):
        read(text)
    assert read(text, header=True).names == first.split(",")
    assert len(read(text, header=False)) == 7


@pytest.mark.parametrize("class_attribute", [None, "1", "first", "class"])
def test_uci_wine_is_known_by_its_content(read, class_attribute):
    data, wine = read(WINE.read_bytes(), "download.csv", class_attribute=class_attribute), arffkit.load_wine()
    assert (data.attributes, data.class_index) == (wine.attributes, 13)
    assert np.array_equal(data.values, wine.values)


def test_rows_of_uci_wine_as_a_test_set(read):
    data = read(WINE.read_text().splitlines()[0], like=arffkit.load_wine())
    assert (contents(data)["class"], contents(data)["alcohol"]) == ([1], [14.23])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("a,b,c\n1,2,x\n1,2\n3,4,y\n", r"line 3: found 2 values .* header has 3"),
        ("a,b\n1,x\n\n2,New York, NY\n3,y\n", r"line 4: found 3 values .*quotes"),
        ('a,b\n1,x\n2,"y\n3,z\n', "line 3: a value opens with a quote"),
    ],
)
def test_a_broken_table_is_explained(read, text, message):
    with pytest.raises(DataError, match=message):
        read(text)


def test_limits(read, monkeypatch):
    monkeypatch.setattr(table, "MOST_ATTRIBUTES", 2)
    with pytest.raises(DataError, match="3 columns, and the limit is 2"):
        read(CLEAN)
    monkeypatch.setattr(source, "MOST_LINE_BYTES", 2 << 20)
    with pytest.raises(DataError, match="line 2: the line is longer than the limit"):
        read(gzip.compress(b"a\n" + b"x" * (3 << 20) + b"\n"), "t.csv.gz")


@pytest.mark.parametrize(
    ("name", "message"), [("t.xls", "Save it as .xlsx"), ("t.json", "Rename it"), ("t.parquet", "not a Parquet file")]
)
def test_other_formats_are_refused_with_a_cure(read, name, message):
    with pytest.raises(DataError, match=message):
        read("{}", name)


def test_a_missing_file(tmp_path):
    with pytest.raises(DataError, match=r"none\.csv: .*[Nn]o such file"):
        arffkit.read_data(tmp_path / "none.csv")


def test_content_decides_where_the_name_is_vague(read):
    assert read("% hi\n@RELATION r\n@attribute x numeric\n@data\n1\n", "r.arff.txt").relation == "r"
    assert read("+1 1:0.5 3:1\n-1 2:1\n", "heart_scale").names == ["att_1", "att_2", "att_3", "class"]


def test_backslashes_outside_single_quotes_are_kept(read):
    assert contents(read("path,word\nC:\\data,'hi'\n")) == {"path": ["C:\\data"], "word": ["'hi'"]}


def test_single_quotes_around_a_delimiter(read):
    assert contents(read("town,n\n'Paris, TX',1.5\n'Rome, NY',2\n"))["town"] == ["Paris, TX", "Rome, NY"]


def test_years_beside_a_name_are_a_header(read):
    assert read("id,2020,2021,2022\n1,1.5,2.5,3.5\n").names == ["id", "2020", "2021", "2022"]


def test_a_slip_in_the_first_row_does_not_make_it_a_header(read):
    with pytest.raises(DataError, match="could be column names or data"):
        read("abt 2,1.5,a\n2.5,3.5,a\n1.5,2.5,b\n")


def test_a_repeated_name_takes_a_number_that_is_free(read):
    assert read("a,a,a_2,a\n1,2,3,x\n").names == ["a", "a_3", "a_2", "a_4"]


def test_a_header_that_the_rows_prove_needs_no_note(read, said):
    read("skin,verdict\n" + "red,keep\ngreen,cull\n" * 5)
    read(CLEAN)
    assert "column names" not in said()


def test_a_test_file_of_text_keeps_a_first_row_that_is_spelt_differently(read):
    train = read("skin,verdict\nred,keep\ngreen,cull\n")
    assert len(read("Red,keep.\ngreen,cull.\n", like=train)) == 2
