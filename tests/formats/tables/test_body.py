"""Totals below a table, through both the row-by-row reader and the bulk one."""

import pytest

from arffkit.formats.tables import delimited

TABLE = "extent,depth,width,class\npartial,1,10.25,0\nnone,2,20.5,1\n"


@pytest.fixture(autouse=True, params=[0, delimited.BULK_BYTES], ids=["bulk", "rows"])
def _each_reader(request, monkeypatch):
    monkeypatch.setattr(delimited, "BULK_BYTES", request.param)


@pytest.mark.parametrize(
    "footer",
    [
        "Total,3,30.75,1",
        "Sum,3,30.8,",
        "Total,3,15.38,-",
        "Mean,1.5,15.375,0.5",
        "Total,3,30.75,\nAverage,1.5,15.38,\nSource: us,,,",
    ],
)
def test_true_totals_are_skipped(read, said, footer):
    assert len(read(TABLE + footer)) == 2
    assert "skipping the totals" in said()


@pytest.mark.parametrize(
    "row", ["total,4,30.75,1", "total,4,,", "total,2,15,1", "total,3,31,1", "mean,2,15,1", "mean,7.5,,", "total,0,0,0"]
)
def test_other_numbers_are_data(read, said, row):
    assert len(read(TABLE + row)) == 3
    assert "as data" in said()


def test_a_row_of_data_counts_towards_the_totals_below_it(read, said):
    assert len(read(TABLE + "total,4,1,1\nSum,7,31.75,\n")) == 3


def test_totals_with_decimal_commas_and_a_count_of_labels(read, said):
    assert len(read("item;cost;paid\na;1.000,5;y\nb;2,25;n\nGesamt;1.002,75;2\n")) == 2


def test_totals_of_values_that_were_saved_rounded(read, said):
    assert len(read("item,share,k\n" + "a,33.3,y\n" * 3 + "Total,100.0,\n")) == 3


def test_a_known_label_is_data_even_if_its_numbers_add_up(read):
    assert len(read("e,n\ntotal,0\n" + "a,1\n" * 30 + "total,30\n")) == 32
    train = read("e,n\ntotal,5\na,1\n")
    assert len(read("e,n\na,1\na,2\ntotal,3\n", like=train)) == 3


@pytest.mark.parametrize("header", ["x,c", '"x","c"'])
def test_joined_exports_may_each_have_a_byte_order_mark(read, header):
    data = read(f"\ufeff{header}\r\n1.5,a\r\n2.5,b\r\n" * 2)
    assert data.values.tolist() == [[1.5, 0], [2.5, 1]] * 2
