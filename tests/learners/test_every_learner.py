"""What every registered learner must do."""

import json
import pickle
from dataclasses import FrozenInstanceError, replace
from pathlib import Path

import numpy as np
import pytest

import arffkit
from arffkit import DataError, estimators
from tests.registered import LEARNERS, quick, sample_for

pytestmark = [
    pytest.mark.parametrize("learner", LEARNERS, ids=lambda learner: learner.name),
    pytest.mark.filterwarnings("ignore::arffkit.ArffkitWarning"),
]


def test_columns_and_labels_are_matched_by_name(learner, tmp_path):
    model, test = quick(learner).fit(sample_for(learner)), sample_for(learner, seed=2)
    expected, frame = model.predict_proba(test), test.to_frame().iloc[:, -2::-1].assign(note="spare")
    for name in frame.select_dtypes("category"):
        frame[name] = frame[name].cat.reorder_categories(frame[name].cat.categories[::-1])
    arffkit.write_data(frame, tmp_path / "rows.csv")
    for data in (test.select(range(len(test.attributes))[::-1]), frame, tmp_path / "rows.csv"):
        assert np.array_equal(model.predict_proba(data), expected)
    assert model.predict(frame).tolist() == [model.labels[row.argmax()] if row.any() else None for row in expected]


def test_too_few_columns_are_refused(learner):
    data = sample_for(learner)
    with pytest.raises(DataError, match=f"'{data.names[0]}' is not in"):
        quick(learner).fit(data).predict(data.select(range(1, len(data.attributes))))


def test_no_rows_give_no_predictions(learner):
    data = sample_for(learner)
    assert quick(learner).fit(data).predict_proba(data.take(slice(0))).shape == (0, 4)


def test_a_model_is_frozen_data_that_pickles(learner):
    data = sample_for(learner)
    model = quick(learner).fit(data)
    assert not len(model.header)
    with pytest.raises(FrozenInstanceError):
        model.header = data
    assert np.array_equal(pickle.loads(pickle.dumps(model)).predict_proba(data), model.predict_proba(data))


def test_a_weight_too_large_to_add_up_is_refused(learner):
    data = sample_for(learner)
    with pytest.raises(DataError, match=r"row 1 has the weight 1e\+308"):
        learner.fit(replace(data, weights=np.full(len(data), 1e308)))


def test_it_has_an_estimator_with_the_same_defaults(learner):
    assert getattr(estimators, type(learner).__name__)().to_scheme() == learner


def test_it_has_a_report_recorded_from_weka(learner):
    """A file of recorded reports has a key for each, which starts with its spec."""
    files = Path(__file__).parents[1].glob("**/fixtures/*reports.json")
    specs = {key.partition(" | ")[0] for path in files for key in json.loads(path.read_text("utf-8"))}
    assert learner.name in {arffkit.make_learner(spec).name for spec in specs}
