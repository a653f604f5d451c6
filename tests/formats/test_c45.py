"""C4.5's .names, .data and .test files."""

from pathlib import Path

import pytest

from arffkit import DataError, ReadOptions, evaluate, read_data
from arffkit.formats.arff import reader
from arffkit.formats.check.single import check_file
from tests.formats.arff.support import plain, plain_rows, weka_readings

pytestmark = pytest.mark.usefixtures("samples")
NAMES = "keep, cull.\nmass: continuous.\nskin: red, green.\n"
ROWS = [[1.5, "red", "keep", 1], [8.5, "green", "cull", 1]]


def pair(names, rows, stem="p"):
    Path(f"{stem}.names").write_bytes(names.encode())
    Path(f"{stem}.data").write_bytes(rows.encode())
    return f"{stem}.names"


@pytest.mark.parametrize("name", ["c45.names", "c45.data"])
def test_either_file_gives_the_pair(cli, name):
    data = read_data(name)
    assert (data.relation, data.names, data.class_index, plain_rows(data)) == (
        "c45",
        ["mass", "skin", "Class"],
        2,
        ROWS,
    )
    assert "Weka reads it" in cli("check", name).output


@pytest.mark.parametrize("train", ["c45.names", "c45.data", "other.csv"])
def test_a_test_file_beside_them(train):
    Path("other.csv").write_text("kg,colour,verdict\n1.5,red,keep\n8.5,green,cull\n")
    Path("c45.test").write_text("|held out\n8, green, cull.\n1, red, keep.\n")
    result = evaluate("j48 -M 1", train, test="c45.test")
    assert "Correctly Classified Instances           2 " in str(result)


def test_the_extensions_may_be_in_capitals():
    for extension in ("names", "data"):
        Path(f"c45.{extension}").rename(f"OLD.{extension.upper()}")
    assert read_data("OLD.DATA").names == read_data("OLD.NAMES").names == ["mass", "skin", "Class"]


def test_the_whole_grammar():
    names = (
        "\ufeff| a comment\r\n>50K, <=50K. | the class\r\nage: continuous. id: ignore.\r\n"
        "home town: St. Louis, a\\,b,\r\n  it's.\r\nfarm: discrete 5.\r\n"
    )
    data = read_data(
        pair(names, "39, 7, St. Louis, x, <=50K.\n\n?,8,a\\,b,y,>50K | why\nNA,9,it's,?,?"),
        ReadOptions(missing=("NA",)),
    )
    assert (data.names, data.attributes[2].labels) == (["age", "home town", "farm", "Class"], ("x", "y"))
    assert plain_rows(data) == [
        [39, "St. Louis", "x", "<=50K", 1],
        [None, "a,b", "y", ">50K", 1],
        [None, "it's", None, None, 1],
    ]


def test_the_first_entry_may_name_the_class():
    data = read_data(pair("v.\nv: keep, cull.\nmass: continuous.\n", "cull,2\n"))
    assert (data.class_index, plain_rows(data)) == (0, [["cull", 2, 1]])


def test_the_scanner_reads_the_same_rows(monkeypatch):
    monkeypatch.setattr(reader, "BULK_BYTES", 0)
    assert plain_rows(read_data(pair(NAMES, "1.5, red, keep.\r\n8.5, green, cull\r\n" * 2000))) == ROWS * 2000


@pytest.mark.parametrize(
    "names",
    ["1. Title: Fruit\n\n2. Sources: a farm, 1990.\nSome prose.\n", "Fruit, ripe\nSource: a farm\nYear: 1990\n", ""],
)
def test_rows_beside_prose_are_a_plain_table(names):
    pair(names, Path("c45.data").read_text())
    data = read_data("p.data")
    assert (data.headerless, plain_rows(data)) == (True, ROWS)


def test_a_header_row_or_an_option_makes_a_plain_table():
    pair(NAMES, "kg,colour,verdict\n1.5,red,keep\n")
    assert read_data("p.data").names == ["kg", "colour", "verdict"]
    assert read_data("c45.data", ReadOptions(header=False)).headerless


@pytest.mark.parametrize(
    ("names", "rows", "message"),
    [
        (NAMES, "1,red,keep\n2,Red,cull\n", r"p\.data, line 2, attribute 'skin'.*Did you mean 'red'"),
        (NAMES, "1,red,keep\n\n2,cull\n", r"p\.data, line 3: the row has 2 values"),
        (NAMES, "1,red,keep\n2,,red,cull\n", r"p\.data, line 2: the row has 4 values"),
        (NAMES, "1,red,keep\n2,,cull\n", r"p\.data, line 2.*An empty field is not a value"),
        (NAMES + "mass: continuous.\n", "", r"p\.names, line 4: the attribute 'mass' is declared twice"),
        ("About the data\nIt was found.\n", "", r"p\.names, line 2: .*give the \.data file instead"),
    ],
)
def test_a_mistake_is_explained(names, rows, message):
    with pytest.raises(DataError, match=message):
        read_data(pair(names, rows))


def test_names_alone_ask_for_the_rows():
    Path("c45.data").unlink()
    with pytest.raises(DataError, match=r"c45\.data is not beside it"):
        read_data("c45.names")


def test_check_agrees_with_weka(weka):
    cases = [
        (NAMES, "|c\n 1.5 ,red,keep.\n?,?,?\n"),
        (NAMES, "1.5, red, keep\n"),
        (NAMES.replace("red,", "red,\n"), "1.5,red,keep\n"),
        (NAMES.replace("continuous", "ignore"), "1.5,red,keep\n"),
        (NAMES.replace("red, green", "discrete 2"), "1.5,red,keep\n"),
        (NAMES.replace("red", "it's"), "1.5,it's,keep\n"),
        ("continuous.\nmass: continuous.\n", "1,2\n"),
    ]
    paths = [pair(*case, stem=f"p{number}") for number, case in enumerate(cases)]
    for path, theirs in zip(paths, weka_readings(weka, paths), strict=True):
        assert check_file(path, ReadOptions()).passed == (theirs == plain(read_data(path))), path
