"""Choosing the inputs and the class, and what stops an evaluation."""

from dataclasses import replace

import numpy as np
import pytest

from arffkit import ArffkitWarning, Attribute, DataError, OptionError, evaluate, load_wine, split, train
from arffkit.evaluation.training_data import training_data
from tests.samples import as_sparse, table

RANDOM = np.random.default_rng(0)
ROWS = np.arange(200)
NUMBERINGS = {
    "from 1": ROWS + 1,
    "in tens": 1000 + 10 * ROWS,
    "downwards": 500 - ROWS,
    "an extract": np.cumsum(np.random.default_rng(1).integers(1, 20, 200)),
    "with repeats": ROWS - ROWS // 15,
    "with gaps": np.cumsum(RANDOM.integers(1, 5, 200)),
    "a series for each class": ROWS + 9000 * (ROWS >= 100),
    "with some missing": np.where(ROWS % 40, ROWS, np.nan),
}


def sorted_by_class(column):
    return table(*np.column_stack([column, RANDOM.normal(size=len(column)), np.arange(len(column)) >= len(column) / 2]))


@pytest.mark.parametrize("form", [lambda data: data, as_sparse])
@pytest.mark.parametrize("numbering", NUMBERINGS)
def test_row_numbers_that_give_away_the_class_stop_the_work(numbering, form):
    data = form(sorted_by_class(NUMBERINGS[numbering]))
    with pytest.raises(DataError, match=r"'x0' only numbers the rows.*ignore=\['x0'\].*inputs='first-last'"):
        evaluate("j48", data)
    assert evaluate("j48", data, ignore="x0").accuracy < 0.7
    with pytest.warns(ArffkitWarning, match="looks like a name or number"):
        assert evaluate("j48", data, inputs="first-last").accuracy > 0.95


def test_an_input_that_is_named_as_an_identifier_stops_a_shuffled_file_too():
    data = sorted_by_class(ROWS)
    with pytest.raises(DataError, match="'patient_id' only numbers the rows"):
        evaluate("j48", split(replace(data, attributes=(Attribute("patient_id"), *data.attributes[1:])))[0])


@pytest.mark.filterwarnings("ignore::arffkit.ArffkitWarning")
def test_designed_series_pass():
    ages = sorted_by_class(np.arange(18, 58)).take(RANDOM.permutation(40))
    for data in (ages, sorted_by_class(np.arange(-20, 40)), sorted_by_class(2.5 * ROWS)):
        assert evaluate("j48", data).accuracy > 0.9


def test_row_numbers_that_say_nothing_get_a_warning():
    with pytest.warns(ArffkitWarning, match="looks like a name or number"):
        training_data(table(*np.column_stack([ROWS, RANDOM.integers(0, 2, 200)])))


@pytest.mark.filterwarnings("ignore::arffkit.ArffkitWarning")
def test_a_textbook_table_passes():
    assert evaluate("j48", sorted_by_class(np.arange(24))).accuracy > 0.9


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rows", [30, 60, 300, 3000])
@pytest.mark.parametrize("spread", [0.3, 1, 3, 30, 1000])
def test_a_file_sorted_by_a_measurement_passes(rows, spread):
    for seed in range(10):
        values = np.sort(np.random.default_rng(seed).normal(0, spread * rows, rows).round())
        assert training_data(sorted_by_class(values)).used.inputs == [0, 1]


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        ({"inputs": "2,5-7"}, [1, 4, 5, 6]),
        ({"inputs": ["hue", "first-2", 3], "ignore": 1}, [1, 2, 10]),
        ({"ignore": "12-3"}, [0, 1, 12]),
        ({"inputs": "12-last"}, [11, 12]),
    ],
)
def test_inputs_and_ranges(options, kept):
    wine = load_wine()
    assert train("ZeroR", wine, **options).header.names == [*(wine.names[index] for index in kept), "class"]


def test_a_name_wins_over_a_range():
    data = table([1, 2, 3, 0], [4, 5, 6, 1])
    data = replace(data, attributes=(*data.attributes[:2], Attribute("1-2"), data.class_attribute))
    assert training_data(data, ignore="1-2").used.names == ["x0", "x1", "class"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"ignore": "class"}, "'class' would be the class, but it is ignored.*class_attribute="),
        ({"ignore": "class", "class_attribute": "class"}, "the class cannot be ignored"),
        ({"ignore": "1-13"}, "no input is left"),
        ({"inputs": "class"}, "no input is left"),
        ({"inputs": "5-15"}, "no attribute '5-15'"),
    ],
)
def test_choices_that_leave_no_class_or_no_input(options, message):
    with pytest.raises(OptionError, match=message):
        evaluate("j48", load_wine(), **options)


def test_ignoring_the_last_column_leaves_one_named_class_as_the_class():
    frame = load_wine().to_frame().assign(notes=["a", "b"] * 89)
    assert training_data(frame, ignore="notes").used.class_attribute.name == "class"


def test_small_weights_stay_as_weka_takes_them_with_a_warning():
    wine = load_wine()
    with pytest.warns(ArffkitWarning, match="weights average 0.00562.*Multiply the weights by 178"):
        assert train("j48", wine.with_weights(wine.weights / 178)).size().number == 1


def test_a_numeric_class_has_no_class_numbers():
    with pytest.raises(DataError, match="'hue', is numeric"):
        _ = load_wine().with_class("hue").classes
