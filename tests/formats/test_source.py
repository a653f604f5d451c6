"""Opening any data file: its name, its text and its size."""

import gzip
import os
import sys
import tracemalloc
from pathlib import Path

import pytest

from arffkit import DataError, OptionError, ReadOptions, read_arff, read_data
from arffkit.formats import source
from tests.formats.arff.support import plain_rows

pytestmark = pytest.mark.usefixtures("samples")
REPLACE = ReadOptions(encoding_errors="replace")
ARFF = b"@relation r\n@attribute a numeric\n@data\n"


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.libsvm", "a.names", "a", "a.bak", "a.csv.gz", "a.gz"])
def test_arff_is_read_under_any_name(name):
    content = b"% a long comment\n" * 10_000 + Path("arff_named.csv").read_bytes()
    Path(name).write_bytes(gzip.compress(content) if name.endswith(".gz") else content)
    assert plain_rows(read_data(name)) == [["one", 1.5, "calm", 1], ["two", 2.5, "cross", 1]]


def test_a_table_may_have_a_column_called_relation():
    Path("t.tsv").write_text("@relation\tmass\nx\t1.5\ny\t2.5\n")
    assert read_data("t.tsv").names == ["@relation", "mass"]


def test_check_says_that_weka_goes_by_the_name(cli):
    assert "Rename it to end in .arff" in cli("check", "arff_named.csv", status=1).output


def test_one_bad_byte_is_replaced_and_the_good_text_kept(cli):
    advice = cli("info", "one_bad_byte.arff", status=1).output
    assert all(part in advice for part in ("line 6", "--encoding-errors replace", "cp932"))
    cli("convert", "one_bad_byte.arff", "good.arff", "--encoding-errors", "replace")
    for data in (read_arff("good.arff"), read_arff("one_bad_byte.arff", encoding_errors="replace")):
        assert data.objects[0] == ["crème brûlée", "cut \ufffd?"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", b"a,b\n1.5,caf\xc3\xa9\xff\n"),
        ("t.libsvm", b"1 1:2 # caf\xff\n"),
        ("t.xrff", Path(__file__).with_name("fixtures").joinpath("small.xrff").read_bytes().replace(b"ll", b"\xff")),
    ],
    ids=["csv", "libsvm", "xrff"],
)
def test_every_text_format_can_replace_bad_bytes(name, content):
    Path(name).write_bytes(content)
    with pytest.raises(DataError, match=r"line \d.*encoding_errors='replace'"):
        read_data(name)
    Path(f"clean.{name}").write_bytes(content.decode(errors="replace").encode())
    assert plain_rows(read_data(name, REPLACE)) == plain_rows(read_data(f"clean.{name}"))


def test_an_unknown_rule_for_bad_bytes_is_refused():
    with pytest.raises(OptionError, match="'ignore' is not a rule"):
        ReadOptions(encoding_errors="ignore")


@pytest.mark.parametrize(
    ("name", "head"), [("a.arff.gz", ARFF), ("a.csv.gz", b"a\n"), ("a.xrff.gz", b"<dataset name='r'>")]
)
def test_a_gz_over_the_limit_is_refused_before_it_is_held(monkeypatch, name, head):
    monkeypatch.setattr(source, "MOST_UNPACKED_BYTES", 40 * 2**20)
    monkeypatch.setattr(source, "_ESTIMATE_AFTER_BYTES", 2**10)
    # Each member records only its own size, so the file's last four bytes understate the whole.
    Path(name).write_bytes(gzip.compress(head) + gzip.compress(b"1\n" * 2**19) * 1000)
    tracemalloc.start()
    with pytest.raises(DataError, match="unpacks to more than the limit of 40 MiB"):
        read_data(name)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30 * 2**20


def test_a_gz_that_only_starts_like_a_large_one_is_read(monkeypatch):
    monkeypatch.setattr(source, "MOST_UNPACKED_BYTES", 4 * 2**20)
    monkeypatch.setattr(source, "_ESTIMATE_AFTER_BYTES", 2**10)
    rest = gzip.compress(b"%" + b"x" * 2**20 + b"\n7\n", compresslevel=0)
    Path("a.arff.gz").write_bytes(gzip.compress(ARFF + b"%" + b" " * 2**21 + b"\n") + rest)
    assert plain_rows(read_data("a.arff.gz")) == [[7, 1]]


EXTENSIONS = ["", ".arff", ".arff.gz", ".csv", ".data", ".names", ".xrff", ".xlsx", ".parquet", ".libsvm"]


@pytest.mark.skipif(os.name == "nt", reason="Making a symbolic link needs a privilege on Windows.")
@pytest.mark.parametrize("extension", EXTENSIONS)
def test_an_impossible_name_gets_one_error(cli, extension):
    Path(f"loop{extension}").symlink_to(f"loop{extension}")
    for stem in ("loop", "n" * 5000):
        for command in ("info", "check"):
            assert "cannot be read" in cli(command, stem + extension, status=1).output
    with pytest.raises(DataError, match="no such file"):
        read_data(f"a\0b{extension}")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux allows such a name.")
@pytest.mark.parametrize("extension", [".arff", ".csv", ".xlsx", ".parquet"])
def test_a_name_that_is_not_utf8_is_read(cli, extension):
    cli("convert", "keel.dat", f"plain{extension}")
    name = Path(f"plain{extension}").rename(os.fsdecode(b"caf\xe9") + extension)
    data = read_data(name)
    assert data.relation.encode().decode() in ("orchard", "caf\ufffd")
    assert plain_rows(data) == [[1.5, "keep", 1], [8.5, "cull", 1]]
