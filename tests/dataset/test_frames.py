import datetime
import io
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from scipy import sparse

from arffkit import Attribute, DataError, Dataset, OptionError, read_arff, write_arff
from arffkit.dataset.frames import frame_to_dataset
from arffkit.formats.files import as_dataset
from tests.formats.tables.contents import contents, kinds


def through_arff(frame, tmp_path):
    write_arff(frame, tmp_path / "f.arff")
    return read_arff(tmp_path / "f.arff").to_frame()


def test_a_frame_comes_back_the_same(tmp_path):
    moments = pd.to_datetime(["2024-02-29 12:00:00.250", None, "1900-01-01 00:00:00.000"]).as_unit("ms")
    frame = pd.DataFrame(
        {
            "x": [0.1, np.nan, -np.inf],
            "size": pd.Categorical(["?", None, "big"], ["small", "big", "?"]),
            "text": ["it's\n", None, ""],
            "when": moments,
            "instant": moments.tz_localize("UTC"),
        }
    )
    pd.testing.assert_frame_equal(through_arff(frame, tmp_path), frame)


@pytest.mark.parametrize(
    ("series", "kind", "values"),
    [
        (pd.Series([True, False]), "nominal", ["True", "False"]),
        (pd.Series([True, None], dtype="boolean"), "nominal", ["True", None]),
        (pd.Series([True, None]), "nominal", ["True", None]),
        (pd.Series([2**53, None], dtype="Int64"), "numeric", [2**53, None]),
        (pd.Series([1, None], dtype="int32[pyarrow]"), "numeric", [1, None]),
        (pd.Series([0.5, None], dtype="Float32"), "numeric", [0.5, None]),
        (pd.Series([1, 2.5, pd.NA], dtype=object), "numeric", [1, 2.5, None]),
        (pd.Series([Decimal("0.10"), None]), "numeric", [0.1, None]),
        (pd.Series(["a", None], dtype="string"), "string", ["a", None]),
        (pd.Series(["a", None], dtype=pd.ArrowDtype(pa.string())), "string", ["a", None]),
        (pd.Series(["a\0b", "a\0c", np.nan], dtype=object), "string", ["a\0b", "a\0c", None]),
        (pd.Series([None, None]), "string", [None, None]),
        (pd.Series([2.0, None, 0.5], dtype="category"), "nominal", ["2", None, "0.5"]),
        (pd.Series([datetime.date(1970, 1, 2), None]), "date", [86_400_000, None]),
        (pd.Series(pd.to_datetime(["1970-01-01 09:00"]).tz_localize("Asia/Tokyo")), "date", [0]),
        (pd.Series([1000, None], dtype="timestamp[ms][pyarrow]"), "date", [1000, None]),
        (pd.Series(pd.arrays.SparseArray([np.nan, 2, 0])), "numeric", [None, 2, 0]),
        (pd.Series(pd.arrays.SparseArray([0, np.nan, 3], fill_value=0)), "numeric", [0, None, 3]),
        (pd.Series(pd.arrays.SparseArray([False, True])), "nominal", ["False", "True"]),
    ],
)
def test_column_types(series, kind, values):
    data = frame_to_dataset(series.to_frame(0))
    assert (kinds(data), contents(data)) == ([kind], {"0": values})


@pytest.mark.parametrize(
    "cells",
    [
        [2**53 + 1],
        pd.array([-(2**63), None], "Int64"),
        pd.Series([10**400], dtype=object),
        pd.Series([0.5, 2**53 + 1], dtype=object),
        [Decimal("0.12345678901234567890123")],
        [1j],
        ["a", 1],
        [[1, 2]],
        pd.Categorical([1, "1"]),
        pd.to_datetime(["2024-01-01 00:00:00.000001"]),
        pd.to_timedelta([1], "s"),
        [datetime.datetime(2024, 1, 1), datetime.datetime(2024, 1, 1, tzinfo=datetime.UTC)],
    ],
)
def test_what_arff_cannot_hold_names_the_column(cells):
    with pytest.raises(DataError, match="Column 'odd'"):
        frame_to_dataset(pd.DataFrame({"odd": cells}))


def test_names_must_differ_as_text():
    with pytest.raises(DataError, match="named '1'"):
        frame_to_dataset(pd.DataFrame([[0, 0]], columns=[1, "1"]))


def test_no_memory_is_shared():
    frame = pd.DataFrame({"x": [1.0]})
    data = frame_to_dataset(frame)
    assert not np.shares_memory(data.values, frame.to_numpy())
    assert not np.shares_memory(data.values, data.to_frame().to_numpy())


def test_sparse_data_is_not_expanded():
    rows = 1_000_000
    values = sparse.csr_array(([2.5, np.nan, 1], ([7, 8, 9], [0, 599, 600])), (rows, 601))
    attributes = (*(Attribute(f"x{n}") for n in range(600)), Attribute("k", "nominal", ("a", "b")))
    frame = Dataset("r", attributes, values, np.ones(rows)).to_frame()
    assert (frame["x0"].iloc[6:8].tolist(), frame["k"].iloc[8:10].tolist()) == ([0, 2.5], ["a", "b"])
    back = frame_to_dataset(frame)
    assert (back.attributes, back.values.indices.tolist()) == (attributes, [0, 599, 600])
    np.testing.assert_array_equal(back.values.data, values.data)


def test_bags_are_nested_frames(tmp_path):
    text = "@relation r\n@attribute b relational\n@attribute x {p,q}\n@end b\n@data\n'q\\np'\n?\n''\n"
    first, missing, empty = through_arff(read_arff(io.StringIO(text)).to_frame(), tmp_path)["b"]
    assert (first["x"].tolist(), missing, len(empty)) == (["q", "p"], None, 0)


def test_a_frame_for_learning_is_typed_like_a_csv_file():
    frame = pd.DataFrame({0: [1, 0], 1: ["b", "a"], 2: [3, 4]})
    assert [attribute.labels for attribute in as_dataset(frame).attributes] == [(), ("b", "a"), ("3", "4")]
    assert as_dataset(frame, class_attribute=0).class_attribute == Attribute("0", "nominal", ("0", "1"))
    with pytest.raises(OptionError, match="type list"):
        as_dataset([[1, 2]])


def test_a_named_index_is_left_out_with_a_note(caplog):
    frame = pd.DataFrame({"mass": [1.5], "verdict": ["keep"]}, index=pd.Index(["north"], name="site"))
    with caplog.at_level("INFO", "arffkit"):
        assert frame_to_dataset(frame).names == ["mass", "verdict"]
    assert "index, 'site'" in caplog.text
