import datetime

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from arffkit import ArffkitWarning, DataError, read_data, write_data
from arffkit.formats.tables import parquet
from tests.formats.tables.contents import contents, kinds

INDEXES = {
    "plain": pd.RangeIndex(4),
    "shuffled": pd.Index([3, 0, 2, 1]),
    "joined": pd.Index([0, 1, 0, 1]),
    "unnamed text": pd.Index(list("wxyz")),
    "named text": pd.Index(list("nnss"), name="site"),
    "named range": pd.RangeIndex(10, 18, 2, name="id"),
    "named as a column": pd.Index([5, 7, 6, 9], name="mass"),
    "dates": pd.date_range("2024-01-01", periods=4, name="day"),
    "two levels": pd.MultiIndex.from_product([["n", "s"], [1, 2]], names=["site", None]),
}


@pytest.mark.parametrize("index", INDEXES)
def test_an_index_is_read_as_in_the_same_frames_csv(tmp_path, index):
    frame = pd.DataFrame({"mass": [1.5, 2.5, 3.5, 4.5], "verdict": list("aabb")}, index=INDEXES[index])
    frame.to_parquet(tmp_path / "t.parquet")
    frame.to_csv(tmp_path / "t.csv")
    data, expected = read_data(tmp_path / "t.parquet"), read_data(tmp_path / "t.csv")
    assert (data.names, contents(data)) == (expected.names, contents(expected))
    assert data.with_class().class_attribute.name == "verdict"


@pytest.fixture
def read_column(tmp_path):
    def read_column(values, arrow_type):
        pq.write_table(pa.table({"when": pa.array(values, arrow_type)}), tmp_path / "t.parquet")
        return read_data(tmp_path / "t.parquet")

    return read_column


def test_a_time_needs_no_known_zone(read_column):
    assert contents(read_column([5000, None], pa.timestamp("ms", "Mars/Olympus"))) == {"when": [5000, None]}


@pytest.mark.parametrize(
    ("value", "arrow_type"),
    [
        (10**15, pa.timestamp("ms")),
        (10**15, pa.timestamp("ms", "Asia/Tokyo")),
        (2**63 - 1, pa.timestamp("us")),
        (-(10**15), pa.timestamp("ms")),
        (3_000_000, pa.date32()),
    ],
)
def test_a_year_outside_the_calendar_is_refused(read_column, value, arrow_type):
    with pytest.raises(DataError, match="row 2: the date in column 'when' is outside the years 1 to 9999"):
        read_column([None, value], arrow_type)


def test_the_last_day_of_9999_is_read(read_column):
    expected = float(np.datetime64("9999-12-31", "ms").astype(np.int64))
    assert contents(read_column([datetime.date(9999, 12, 31)], pa.date32())) == {"when": [expected]}


@pytest.mark.parametrize("limit", ["MOST_ROWS", "MOST_VALUES"])
def test_a_file_past_a_limit_is_refused(read_column, monkeypatch, limit):
    monkeypatch.setattr(parquet, limit, 2)
    with pytest.raises(DataError, match="has 3 rows of 1 column, and the limit is"):
        read_column([1, 2, 3], pa.int8())


def test_a_lack_of_memory_is_not_called_damage(read_column, monkeypatch):
    def fail(_):
        raise pa.ArrowMemoryError("malloc failed")

    monkeypatch.setattr(pq.ParquetFile, "read", fail)
    with pytest.raises(DataError, match="does not fit in the memory"):
        read_column([1], pa.int8())


def test_parquet_from_pandas(tmp_path):
    frame = pd.DataFrame({"id": [2**60 + 1, 5, 6], "n": pd.array([1, None, 3]), "s": ["b", None, "a"], "k": [1, 0, 1]})
    frame.iloc[[1, 0, 2]].to_parquet(tmp_path / "t.parquet")
    with pytest.warns(ArffkitWarning, match="'id' as labels"):
        data = read_data(tmp_path / "t.parquet")
    assert kinds(data) == ["nominal", "numeric", "nominal", "nominal"]
    assert contents(data) == {
        "id": ["5", str(2**60 + 1), "6"],
        "n": [None, 1, 3],
        "s": [None, "b", "a"],
        "k": list("011"),
    }


def test_parquet_keeps_the_header(tmp_path, read):
    data = read("% Why.\n@relation r\n@attribute s string\n@attribute k {z,'',a}\n@data\n'?',a\n' ',''\n", "t.arff")
    write_data(data, tmp_path / "t.parquet")
    back = read_data(tmp_path / "t.parquet")
    assert (back.relation, back.description, back.attributes) == ("r", data.description, data.attributes)
    assert contents(back) == contents(data)
