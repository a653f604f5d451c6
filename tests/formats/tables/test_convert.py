import csv
import errno
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arffkit import read_data
from arffkit.formats.tables import delimited_writer
from arffkit.formats.tables.dialect import guarded, unguarded
from tests.formats.tables.contents import contents

HEADER = """@relation orchard
@attribute mass numeric
@attribute picked date "yyyy-MM-dd HH:mm:ss.SSS"
@attribute box {007,12,unused}
@attribute '=note' string
@attribute verdict {keep,cull,NA}
@data
"""
ROWS = r"""0.30000000000000004,"2024-02-29 12:30:01.007",12,'=1+1',cull
-1e-300,"1850-01-01 00:00:00.000",007,'say "hi",\r\n\001林檎 _x0041_',NA
?,?,?,?,?
Infinity,"1970-01-01 00:00:00.000",12,'\'@x',keep
"""


def save(name, text):
    Path(name).write_text(text, "utf-8")
    return name


@pytest.mark.parametrize("extension", ["csv", "tsv", "csv.gz", "xlsx", "parquet", "arff.gz"])
def test_no_value_changes(cli, extension):
    original = read_data(save("a.arff", HEADER + ROWS))
    cli("convert", "a.arff", f"b.{extension}")
    assert contents(read_data(f"b.{extension}")) == contents(original)
    cli("convert", f"b.{extension}", "c.arff", "--like", "a.arff")
    back = read_data("c.arff")
    assert (back.relation, back.attributes, contents(back)) == ("orchard", original.attributes, contents(original))


@pytest.mark.parametrize("extension", ["csv", "xlsx", "parquet"])
def test_no_rows(cli, extension):
    cli("convert", save("a.arff", HEADER), f"b.{extension}")
    assert contents(read_data(f"b.{extension}")) == contents(read_data("a.arff"))


def test_sparse_and_dense(cli):
    cli("convert", save("a.csv", "x,y,k\n0,2.5,a\n"), "s.arff", "--sparse")
    assert "{1 2.5}" in Path("s.arff").read_text()
    cli("convert", "s.arff", "d.arff", "--dense")
    assert "0,2.5,a" in Path("d.arff").read_text()
    assert "only ARFF" in cli("convert", "s.arff", "b.csv", "--sparse", status=2).stderr


@pytest.mark.parametrize("extension", ["csv", "xlsx", "parquet", "libsvm"])
def test_what_the_target_cannot_hold_is_said(cli, extension):
    save("w.arff", "@relation r\n@attribute x numeric\n@attribute k {a,b}\n@data\n1,a,{2}\n2,b\n")
    assert "weights of 1 row" in cli("convert", "w.arff", f"w.{extension}", "--like", "w.arff").stderr
    save("bag.arff", "@relation r\n@attribute b relational\n@attribute x numeric\n@end b\n@data\n'1'\n")
    assert "relational attribute 'b'" in cli("convert", "bag.arff", f"bag.{extension}", status=1).stderr
    assert not Path(f"bag.{extension}").exists()


def test_text_that_reads_back_as_missing_is_warned_of(cli):
    save("a.arff", "@relation r\n@attribute x {'?',a}\n@data\n'?'\n")
    assert "'x' has text that is empty, is ?" in cli("convert", "a.arff", "a.csv").stderr


def test_csv_text_is_never_a_formula(cli):
    assert "apostrophe" in cli("convert", save("a.arff", HEADER + ROWS), "a.csv").stderr
    with Path("a.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file))
    assert [row[3] for row in rows if "=" in row[3] or "@" in row[3]] == ["'=note", "'=1+1", "''@x"]


@given(st.text("'=+-@ \t1a."))
def test_the_formula_guard_can_be_undone(text):
    assert unguarded(guarded(text)) == text
    assert not guarded(f"={text}a").startswith("=")


def test_signs_and_numbers_need_no_guard():
    assert [guarded(text) for text in ("+", "-", "-1", "+2.5e3")] == ["+", "-", "-1", "+2.5e3"]


def test_like_orders_columns_and_labels_and_adds_the_class(cli):
    save("train.arff", "@relation r\n@attribute x numeric\n@attribute s {b,a}\n@attribute k {y,n}\n@data\n")
    result = cli("convert", save("new.csv", "id,s,x\nq,a,1\n"), "test.arff", "--like", "train.arff")
    assert "leaving out 'id'" in result.stderr
    test = read_data("test.arff")
    assert (test.attributes, contents(test)) == (
        read_data("train.arff").attributes,
        {"x": [1], "s": ["a"], "k": [None]},
    )


def test_like_loses_no_label_unless_told_to(cli):
    save("train.arff", "@relation r\n@attribute s {b,a}\n@attribute k {y,n}\n@data\n")
    words = ["convert", save("new.csv", "s,k\nc,y\n"), "test.arff", "--like", "train.arff"]
    assert "'c' (1 row)" in cli(*words, status=1).stderr
    cli(*words, "--missing", "c")
    assert contents(read_data("test.arff")) == {"s": [None], "k": ["y"]}


def test_weka_accepts_the_pair(cli, each_weka):
    cases = Path(__file__).with_name("reported")
    cli("convert", cases / "labels_train.csv", "train.arff")
    cli("convert", cases / "labels_test.csv", "test.arff", "--like", "train.arff")
    assert "Error on test data" in each_weka.run("weka.classifiers.trees.J48", "-t", "train.arff", "-T", "test.arff")


def test_no_file_is_overwritten_unasked(cli):
    save("a.csv", "x,k\n1,a\n")
    assert "overwrite the input" in cli("convert", "a.csv", "./a.csv", "--force", status=1).stderr
    cli("convert", "a.csv", "a.arff")
    cli("convert", "a.csv", "a.arff")
    save("a.arff", "mine")
    assert "--force" in cli("convert", "a.csv", "a.arff", status=1).stderr
    assert Path("a.arff").read_text() == "mine"
    cli("convert", "a.csv", "a.arff", "--force")
    assert len(read_data("a.arff")) == 1
    assert "which format" in cli("convert", "a.csv", "a.doc", status=2).stderr


@pytest.mark.parametrize(("fault", "status"), [(OSError(errno.ENOSPC, "No space left"), 1), (KeyboardInterrupt(), 130)])
def test_a_failed_write_leaves_the_old_file(cli, monkeypatch, fault, status):
    def fail(*_):
        raise fault

    monkeypatch.setattr(delimited_writer, "_lines", fail)
    cli("convert", save("a.csv", "x,k\n1,a\n"), save("b.csv", "old"), "--force", status=status)
    assert Path("b.csv").read_text() == "old"
    assert sorted(path.name for path in Path().iterdir()) == ["a.csv", "b.csv"]


def test_small_files_load_no_heavy_library(tmp_path):
    script = """if True:
        import sys, arffkit
        for name in ("w.csv", "w.arff"):
            arffkit.write_data(arffkit.load_wine(), name)
            arffkit.read_data(name)
        print(sorted({"pandas", "pyarrow", "scipy", "sklearn", "numba"} & set(sys.modules)))"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).strip() == "[]"
