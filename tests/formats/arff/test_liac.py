import gzip
import sys

import numpy as np
import pytest
from scipy.sparse import coo_matrix

from arffkit import DataError, Dataset, load_wine
from arffkit.formats.liac import liac_module, second_reading
from tests.formats.arff.support import plain, plain_rows, read, saved

liac = liac_module()
HEAD = "% About\n@relation r\n@attribute x integer\n@attribute c {1,0}\n@attribute s string\n@data\n"
NUMBERS = "@relation r\n@attribute x real\n@attribute n integer\n@data\n"
MANY = ",".join(f"label{number}" for number in range(200))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD + "1,0,'a b'\n?,?,?\n{0 2,2 t}\n", None),
        (NUMBERS + "{0 ?}\n{}\n{1 2}\n", None),
        (f"@relation r\n@attribute c {{{MANY}, 'a, b'}}\n@data\n", None),
        (HEAD + "1,0,t\n2.7,0,t\n", "reads 'x' in row 2 as '2', not '2.7'"),
        (NUMBERS + "{0 ?}\n{1 2.7}\n", "reads 'n' in row 2 as '2', not '2.7'"),
        (HEAD + "{2 t}\n{0 1,2 'a b'}\n", None),
        (HEAD + "{}\n1,0,t\n", "reads 's' in row 1 as '0', not ''"),
        (HEAD + "1,0,t,{2}\n", "cannot read instance weights"),
        (HEAD + "Infinity,0,t\n", "fails on line 7"),
        ("@relation r\n@attribute 'it\\'s' real\n@data\n", "reads the attribute name"),
        ("@relation r\n@attribute c {?,a}\n@data\n", "reads the labels of 'c'"),
        ("@relation r\n@attribute d date\n@data\n", "cannot read date attributes"),
        (NUMBERS.strip() + " 1,2\n", "finds 0 rows, not 1"),
    ],
)
def test_second_reading(text, message, tmp_path):
    found = second_reading(saved(tmp_path, [text])[0])
    assert found is None if message is None else message in found


@pytest.mark.parametrize("labels", [f"{{{MANY}}} % note", f"{{{MANY}}} % {{x}}", f"{{{MANY} z}}", f"{{a,'{MANY} z'}}"])
def test_label_lists_that_would_hang_liac_arff_never_reach_it(labels, tmp_path):
    (path,) = saved(tmp_path, [f"@relation r\n@attribute c {labels}\n@data\n"])
    assert "on line 2, or never finishes" in second_reading(path)


def test_only_the_first_rows_are_read(tmp_path):
    path = tmp_path / "a.arff.gz"
    path.write_bytes(gzip.compress((NUMBERS + "1,2\n" * 1000 + "1,2.5\n").encode()))
    assert second_reading(path) is None
    assert "row 1,001" in second_reading(path, rows=1001)


@pytest.mark.parametrize("name", ["arff/__init__.py", "arff.py"])
def test_another_module_named_arff_is_not_run(name, tmp_path, monkeypatch):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("raise SystemExit")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "arff", raising=False)
    assert liac_module.__wrapped__().loads(NUMBERS + "1,2\n")["data"] == [[1, 2]]


@pytest.mark.parametrize("encoded", [False, True])
@pytest.mark.parametrize("form", ["DENSE", "DENSE_GEN", "LOD", "LOD_GEN", "COO"])
def test_from_every_form_of_liac_arff(form, encoded):
    text = HEAD + "{0 3,1 0,2 'a b'}\n{0 ?,1 ?,2 ?}\n{2 t}\n"
    source = liac.loads(text, encode_nominal=encoded, return_type=getattr(liac, form))
    data = Dataset.from_liac(source, encode_nominal=encoded or None)
    assert (plain(data), data.description) == (plain(read(text)), "About")
    assert data.is_sparse == (not form.startswith("DENSE"))


def test_from_a_scipy_matrix():
    source = {"relation": "r", "attributes": [("x", "REAL")], "data": coo_matrix([[2.0], [0.0]])}
    assert plain_rows(Dataset.from_liac(source)) == [[2, 1], [0, 1]]


@pytest.mark.parametrize(
    "data", [load_wine(), read(HEAD + "1,0,'a b'\n?,?,?\n"), read(HEAD + "{1 0,2 t}\n{0 ?,2 u}\n")]
)
def test_liac_arff_dumps_what_to_liac_gives(data):
    assert plain(read(liac.dumps(data.to_liac()))) == plain(Dataset.from_liac(data.to_liac())) == plain(data)


@pytest.mark.parametrize(
    ("row", "message"),
    [(["q", "0"], "Row 1, attribute 'x'"), ([1, "2"], "declared labels"), ([1, 0], "encode_nominal"), ([1], "not fit")],
)
def test_bad_dictionaries(row, message):
    with pytest.raises(DataError, match=message):
        Dataset.from_liac({"attributes": [("x", "REAL"), ("c", ["1", "0"])], "data": [row]})


def test_to_liac_loses_nothing():
    with pytest.raises(DataError, match="cannot hold instance weights"):
        load_wine().with_weights(np.full(178, 2.0)).to_liac()
