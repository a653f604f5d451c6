import gzip
import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arffkit import ArffkitWarning, Attribute, DataError, Dataset, load_wine, read_arff, write_arff
from tests.formats.arff.strategies import datasets
from tests.formats.arff.support import plain, plain_rows, read, written


def column(attribute, values, *objects):
    return Dataset("r", (attribute,), np.array(values, float)[:, None], np.ones(len(values)), {0: objects})


@settings(max_examples=150)
@given(datasets(), st.sampled_from([None, True, False]), st.sampled_from([1, 7, 1000]))
def test_any_dataset_reads_back_and_both_paths_write_the_same_bytes(data, sparse, block_cells):
    text = written(data, sparse)
    assert written(data, sparse, bulk=True, block_cells=block_cells) == text
    for back in (read(text), read(text, bulk=True)):
        assert plain(back) == plain(data)
        assert back.description == data.description
        assert [a.weight for a in back.attributes] == [a.weight for a in data.attributes]
        assert written(back) == text


def test_both_paths_spell_numbers_of_every_size_alike():
    random = np.random.default_rng(1)
    numbers = random.normal(size=30_000) * 10.0 ** random.integers(-8, 20, size=30_000)
    data = column(Attribute("x"), [*numbers, *numbers.round(), *numbers.round(3), *10.0 ** np.arange(-30, 30)])
    assert written(data, bulk=True) == written(data)
    assert read(written(data)).values.tobytes() == data.values.tobytes()


def test_the_text_of_a_file():
    text = (
        "% Two\n%\n% lines\n@relation 'my data'\n\n@attribute x numeric\n@attribute 'it\\'s' {a,'?','5%'}\n"
        "@attribute s string\n@attribute d date 'd MMM yyyy'\n\n@data\n"
        "3,'?','a\\tb\\036','3 Apr 2001'\n1e-09,?,é,?,{0.5}\n{0 -Infinity,2 '',3 '1 Jan 1970'},{2}\n"
    )
    assert written(read(text)).decode() == text


def test_sparse_chooses_the_form_of_every_row():
    data = read("@relation r\n@attribute x real\n@attribute c {a,b}\n@data\n0,b\n{0 2}\n")
    assert written(data, True).endswith(b"@data\n{1 b}\n{0 2}\n")
    assert written(data, False).endswith(b"@data\n0,b\n2,a\n")


def test_paths_and_open_files_get_the_same_bytes(tmp_path):
    data, text, binary = replace(load_wine(), relation="vín"), io.StringIO(), io.BytesIO()
    for target in (tmp_path / "a.arff", tmp_path / "a.arff.gz", tmp_path / "b.arff.gz", text, binary):
        write_arff(data, target)
    packed = (tmp_path / "a.arff.gz").read_bytes()
    assert (
        (tmp_path / "a.arff").read_bytes() == gzip.decompress(packed) == text.getvalue().encode() == binary.getvalue()
    )
    assert packed == (tmp_path / "b.arff.gz").read_bytes()
    assert packed[4:8] == bytes(4)  # no time stamp


def test_a_frame_is_named_after_its_file(tmp_path):
    frame = pd.DataFrame({"x": [1.5], "c": pd.Categorical(["a"])})
    write_arff(frame, tmp_path / "pears.arff")
    write_arff(frame, tmp_path / "named.arff", relation="plums")
    assert [read_arff(tmp_path / name).relation for name in ("pears.arff", "named.arff")] == ["pears", "plums"]
    assert plain_rows(read_arff(tmp_path / "pears.arff")) == [[1.5, "a", 1]]


def test_a_date_pattern_that_would_lose_the_time_is_replaced():
    data = read("@relation r\n@attribute d date 'yyyy-MM-dd Z'\n@data\n'2020-01-01 +0100'\n")
    assert written(data).endswith(b"\n2019-12-31T23:00:00.000+0000\n")


def test_a_weight_on_labels_is_kept_with_a_warning():
    with pytest.warns(ArffkitWarning, match=r"Weka 3\.6"):
        assert b"{a} {2}\n" in written(column(Attribute("c", "nominal", ("a",), weight=2), [0]))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (column(Attribute("c", "nominal", ("a", "a")), [0]), "attribute 'c': the label 'a' is used 2 times"),
        (Dataset("r", (Attribute("x"),) * 2, np.ones((1, 2)), np.ones(1)), "the attribute name 'x' is used 2 times"),
        (Dataset("r", (), np.ones((1, 0)), np.ones(1)), "no attributes"),
        (column(Attribute("d", "date"), [0.5]), "attribute 'd': ARFF holds only finite dates"),
        (column(Attribute("d", "date"), [np.inf]), "attribute 'd': ARFF holds only finite dates"),
        (column(Attribute("s", "string"), [0], "\ud800"), "half of a character"),
        (column(Attribute("x"), [0]).with_weights(np.array([np.nan])), "weight is NaN"),
    ],
)
def test_what_cannot_be_written_leaves_the_old_file(data, message, tmp_path):
    (tmp_path / "a.arff").write_text("old")
    with pytest.raises(DataError, match=message):
        write_arff(data, tmp_path / "a.arff")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_line_too_long_to_read_back_is_not_written(monkeypatch):
    monkeypatch.setattr("arffkit.formats.arff.writer.MOST_LINE_BYTES", 100)
    assert written(column(Attribute("s", "string"), [0, 0], "x" * 99)).count(b"x") == 198
    with pytest.raises(DataError, match="longer than the limit"):
        written(column(Attribute("s", "string"), [0], "x" * 100))
