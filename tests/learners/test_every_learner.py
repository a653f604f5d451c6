"""What every registered learner must do."""

import json
import pickle
from dataclasses import FrozenInstanceError, replace
from pathlib import Path

import numpy as np
import pytest

import arffkit
from arffkit import DataError, estimators
from tests.registered import USES, figures, quick, sample_for
from tools.estimator_source import estimator_name

pytestmark = [
    pytest.mark.parametrize(("learner", "kind"), USES, ids=lambda value: getattr(value, "name", value)),
    pytest.mark.filterwarnings("ignore::arffkit.ArffkitWarning"),
]


def test_columns_and_labels_are_matched_by_name(learner, kind, tmp_path):
    model, test = quick(learner).fit(sample_for(learner, kind=kind)), sample_for(learner, 2, kind)
    expected, frame = figures(model, test), test.to_frame().iloc[:, -2::-1].assign(note="spare")
    for name in frame.select_dtypes("category"):
        frame[name] = frame[name].cat.reorder_categories(frame[name].cat.categories[::-1])
    arffkit.write_data(frame, tmp_path / "rows.csv")
    for data in (test.select(range(len(test.attributes))[::-1]), frame, tmp_path / "rows.csv"):
        assert np.array_equal(figures(model, data), expected)
    if kind == "nominal":
        assert model.predict(frame).tolist() == [model.labels[row.argmax()] if row.any() else None for row in expected]


def test_too_few_columns_are_refused(learner, kind):
    data = sample_for(learner, kind=kind)
    with pytest.raises(DataError, match=f"'{data.names[0]}' is not in"):
        quick(learner).fit(data).predict(data.select(range(1, len(data.attributes))))


def test_no_rows_give_no_predictions(learner, kind):
    data = sample_for(learner, kind=kind)
    assert figures(quick(learner).fit(data), data.take(slice(0))).shape == {"nominal": (0, 4), "numeric": (0,)}[kind]


def test_a_model_is_frozen_data_that_pickles(learner, kind):
    data = sample_for(learner, kind=kind)
    model = quick(learner).fit(data)
    assert not len(model.header)
    with pytest.raises(FrozenInstanceError):
        model.header = data
    assert np.array_equal(figures(pickle.loads(pickle.dumps(model)), data), figures(model, data))


def test_a_weight_too_large_to_add_up_is_refused(learner, kind):
    data = sample_for(learner, kind=kind)
    with pytest.raises(DataError, match=r"row 1 has the weight 1e\+308"):
        learner.fit(replace(data, weights=np.full(len(data), 1e308)))


def test_it_has_an_estimator_with_the_same_defaults(learner, kind):
    assert getattr(estimators, estimator_name(learner, kind))().to_scheme() == learner


def test_it_has_a_report_recorded_from_weka(learner, kind):
    """A file of recorded reports has a key for each, which starts with its spec."""
    folders = [Path(__file__).parents[1] / name for name in ("learners", "selection")]
    files = [path for folder in folders for path in folder.glob("**/fixtures/*reports.json")]
    specs = {
        key.partition(" | ")[0]
        for path in files
        for key, report in json.loads(path.read_text("utf-8")).items()
        if ("Correlation coefficient" in str(report)) == (kind == "numeric")
    }
    assert learner.name in {arffkit.make_learner(spec).name for spec in specs}
