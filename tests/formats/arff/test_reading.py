import gzip
import io
import json
import math
import subprocess
import sys

import pytest

from arffkit import DataError, OptionError, load_wine, read_arff, write_arff
from arffkit.formats import source
from arffkit.formats.arff import header
from tests.formats.arff.support import FIXTURES, plain_rows, read

CASES = json.loads((FIXTURES / "expected.json").read_text("utf-8"))
HEAD = "@relation r\n@attribute x numeric\n@attribute c {a,b}\n@attribute s string\n@data\n"


def _without_weights(rows):
    def cell(value):
        if isinstance(value, list):
            return _without_weights(value)
        return str(value) if value in (math.inf, -math.inf) else value

    return [[cell(value) for value in row[:-1]] for row in rows]


@pytest.mark.parametrize("name", [name for name in CASES if "rows" in CASES[name]])
def test_files_read_as_recorded(name):
    data, case = read_arff(FIXTURES / name), CASES[name]
    assert data.relation == case["relation"]
    assert [(a.name, a.kind, list(a.labels), a.weight) for a in data.attributes] == [
        (a["name"], a["type"], a.get("labels", []), a.get("weight", 1)) for a in case["attributes"]
    ]
    assert _without_weights(plain_rows(data)) == case["rows"]
    assert list(data.weights) == case["weights"]


@pytest.mark.parametrize("name", [name for name in CASES if "error_line" in CASES[name]])
def test_broken_files_name_the_file_and_line(name):
    with pytest.raises(DataError, match=rf"{name}, line {CASES[name]['error_line']}\b"):
        read_arff(FIXTURES / name)


@pytest.mark.parametrize("bulk", [False, True])
@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("1_000,a,t", "attribute 'x': '1_000' is not a number"),
        ("١,a,t", "attribute 'x': '١' is not a number"),
        ("'?',a,t", "attribute 'x': '?' is not a number"),
        ("1,A,t", "attribute 'c': 'A' is not one of its labels ('a', 'b'). Did you mean 'a'?"),
        ("1,a,New York", "attribute 's': the row has 4 values for 3 attributes, so 'York' would be lost"),
        ("1,,t", "An empty field is not a value: write ?"),
        ("1;a;t", "commas, not semicolons"),
        ("1,a,'t", "attribute 's': the quote that opens"),
        ("1,a,caf\udce9", "encoding_errors="),
        ("1,a,'\\ud83d'", "half of a character"),
        ("1,a,t,{?}", "only a weight"),
        ("1,a,t,{2} 3", "only a weight"),
        ("1,a,}", "found '}'"),
        ("{0 1, 0 2}", "the index 0 comes after 0"),
        ("{0:1}", "'0:1' is not an index"),
        ("{0 1, 1}", "the index 1 has no value"),
        ("{-1 1}", "there is no index -1"),
        ("{0 1", "no closing }"),
        ("@data", "found @data among the rows"),
    ],
)
def test_a_bad_row_is_explained(row, message, bulk):
    with pytest.raises(DataError, match=r"line 306\b") as caught:
        read(HEAD + "1,a,t\r\n" * 300 + row + "\n2,b,u\n", bulk, block_bytes=50)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the file is empty"),
        (" \n\n", "the file is empty"),
        ("a,b\n1,2\n", "line 1: expected @relation"),
        ("@relation\n", "line 1: @relation has no name"),
        ("@relation r\n@atribute x real\n", "Did you mean '@attribute'?"),
        ("@relation r\n@attribute x numeric", "line 2: the file ends before @data"),
        ("@relation r\n@data\n", "line 2: no attribute is declared"),
        ("@relation r\n@attribute x\n", "attribute 'x': it has no type"),
        ("@relation r\n@attribute x numerc\n", "Did you mean 'numeric'?"),
        ("@relation r\n@attribute x integer {1,2}\n", "only a weight"),
        ("@relation r\n@attribute d date yyyyTHH\n", "'T' means nothing"),
        ("@relation r\n@attribute b relational\n@attribute x real\n@data\n", "Put @end b"),
        ("@relation r\n@attribute c {}\n@data\n{}\n", "there are no labels"),
        ("@relation r\n@attribute b relational\n@attribute x real\n@end B\n@data\n'1\\nq'", "line 6, attribute 'b.x'"),
    ],
)
def test_a_bad_header_is_explained(text, message):
    with pytest.raises(DataError) as caught:
        read(text)
    assert message in str(caught.value)


@pytest.mark.parametrize("bulk", [False, True])
def test_corners_of_the_grammar(bulk):
    rows = "' 1 ' 'a'\"\\ud83d\\ude00\"{NaN}\n%\\\n2,b,'one\\\ntwo' % it's\n{'+0' 3,2 \\n}{0x1p1}\n{}"
    assert plain_rows(read(HEAD + rows, bulk, block_bytes=4)) == [
        [1, "a", "😀", 1],
        [2, "b", "one\ntwo", 1],
        [3, "a", "\\n", 2],
        [0, "a", "", 1],
    ]


def test_a_row_may_follow_data_on_its_line():
    assert plain_rows(read(HEAD.strip() + " 1,b,'t u'")) == [[1, "b", "t u", 1]]


def test_sparse_rows_stay_sparse_and_are_marked():
    assert read(HEAD + "1,a,t\n").sparse_rows is None
    mostly_sparse, mostly_dense = read(HEAD + "{}\n{0 1}\n1,a,t\n"), read(HEAD + "{}\n2,b,t\n1,a,t\n")
    assert (mostly_sparse.is_sparse, mostly_sparse.sparse_rows.tolist()) == (True, [True, True, False])
    assert (mostly_dense.is_sparse, mostly_dense.sparse_rows.tolist()) == (False, [True, False, False])


def test_the_leading_comment_is_the_description():
    assert read("% One\r\n%\n\n%  two \udce9\n" + HEAD + "% not this\n").description == "One\n\n two \ufffd"


def test_paths_and_open_files_read_alike(tmp_path):
    text, path = HEAD + "1,b,café\n", tmp_path / "a.arff.gz"
    path.write_bytes(gzip.compress(text.encode()))
    for given in (path, str(path), io.StringIO(text), io.BytesIO(text.encode())):
        assert plain_rows(read_arff(given)) == [[1, "b", "café", 1]]
    assert (read_arff(path).source, read_arff(path).class_index) == (str(path), None)


@pytest.mark.parametrize("encoding", ["cp932", "utf-16", "utf-8-sig"])
def test_other_encodings(encoding):
    file = io.BytesIO((HEAD + "1,b,'表示'\n").encode(encoding))
    assert plain_rows(read_arff(file, encoding=encoding)) == [[1, "b", "表示", 1]]
    assert not file.closed


def test_files_that_cannot_be_read(tmp_path):
    (tmp_path / "cut.arff.gz").write_bytes(gzip.compress(HEAD.encode())[:-12])
    (tmp_path / "plain.arff.gz").write_text(HEAD)
    (tmp_path / "wide.arff").write_text(HEAD, "utf-16")
    cases = {
        "no.arff": "no such file",
        "cut.arff.gz": "is whole",
        "plain.arff.gz": "its name",
        "wide.arff": "encoding=",
    }
    for name, message in {**cases, "": "cannot be read"}.items():
        with pytest.raises(DataError, match=message):
            read_arff(tmp_path / name)
    with pytest.raises(OptionError, match="not an encoding"):
        read_arff(tmp_path / "wide.arff", encoding="rot13")


def test_an_endless_line_is_refused_at_the_limit():
    class Endless:
        given = 0

        def read(self, size):
            self.given += size
            return (HEAD.encode() if self.given == size else b"").ljust(size, b"1")

    stream = Endless()
    with pytest.raises(DataError, match="line 6: the line is longer than the limit of 64 MiB"):
        read_arff(stream)
    assert stream.given < source.MOST_LINE_BYTES + 1000


def test_limits_of_the_header(monkeypatch):
    with pytest.raises(DataError, match=r"line 12.*nested deeper than the limit of 10"):
        read("@relation r\n" + "@attribute b relational\n" * 100)
    monkeypatch.setattr(header, "MOST_ATTRIBUTES", 2)
    with pytest.raises(DataError, match="line 4: there are more attributes than the limit of 2"):
        read(HEAD)


def test_small_files_need_no_heavy_library(tmp_path):
    write_arff(load_wine(), tmp_path / "wine.arff")
    script = (
        "import sys, arffkit, arffkit.formats.liac as liac;"
        "arffkit.write_arff(arffkit.read_arff('wine.arff'), 'copy.arff');"
        "print(liac.second_reading('copy.arff'), {'pandas', 'pyarrow', 'scipy', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).strip() == "None set()"
