import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import arffkit
from arffkit import ArffkitWarning, OptionError, make_learner
from arffkit.learners.distances import EuclideanDistance, ManhattanDistance, Space
from arffkit.learners.lazy import neighbours, voting
from tests.samples import orchard, table


def test_only_an_evaluation_keeps_the_ranges_widened():
    train, test = table([0, 0, 0], [1, 1, 1]), table([0.9, 0.3, 1], [10, 0, 0], [0.9, 0.3, 0])
    result = arffkit.evaluate("IBk", train, test)
    assert result.accuracy == 1
    assert arffkit.evaluate(result.model, test=test).accuracy == 1
    assert result.model.predict(test).tolist() == ["b", "a", "b"]


def test_a_row_gets_the_same_answer_alone_as_among_others(monkeypatch):
    monkeypatch.setattr(voting, "_GROUP_ROWS", 9)
    monkeypatch.setattr(voting, "_LEAST_SHARED_PAIRS", 0)
    model, test = make_learner("IBk -K 3 -I").fit(orchard(20)), orchard(60, 2)
    alone = np.vstack([model.predict_proba(test.take(slice(row, row + 1))) for row in range(len(test))])
    assert np.array_equal(model.predict_proba(test), alone)


def plain_total(space, first, second):
    total = 0.0
    for nominal, low, high, a, b in zip(space.nominal, *space.scaled_ranges(), first, second, strict=True):
        known = [value for value in (a, b) if not np.isnan(value)]
        if nominal or len(known) == 2:
            difference = float(a != b) if nominal else abs(a - b)
        else:
            difference = max(high - known[0], known[0] - low) if known else high - low
        total += difference * difference if space.distance.squares else difference
    return total


@given(st.integers(0, 10_000), st.booleans(), st.sampled_from([1e-30, 0.1, 1e7, 1e30]), st.integers(1, 4))
def test_the_search_finds_what_a_plain_loop_does(seed, normalize, unit, count):
    random = np.random.default_rng(seed)
    nominal, points = random.random(4) < 0.3, random.integers(0, 5, (4, 110)).astype(float)
    points[~nominal] = (points[~nominal] + 1000) * unit ** random.integers(0, 2, (4 - nominal.sum(), 1))
    points[random.random(points.shape) < seed % 3 / 10] = np.nan
    distance = (EuclideanDistance if seed % 4 else ManhattanDistance)(normalize=normalize)
    space = Space.within(distance, nominal, np.nanmin(points, axis=1), np.nanmax(points, axis=1))
    with pytest.MonkeyPatch.context() as patch, np.errstate(all="ignore"):
        for name, value in (("_SLICE_PAIRS", 0), ("_LEAST_SLICE_ROWS", 4), ("_BATCH_CELLS", 40)):
            patch.setattr(neighbours, name, value)
        batches = list(neighbours.find_neighbours(space, points[:, 9:], points[:, :9], count))
    scaled = space.scaled(points).T
    totals = np.array([[plain_total(space, test, row) for row in scaled[9:]] for test in scaled[:9]])
    expected = np.argwhere(totals <= np.sort(totals)[:, [count - 1]]).tolist()
    assert sorted([test, row] for batch in batches for test, row in zip(*batch[:2], strict=True)) == expected


def test_with_no_labelled_rows_all_classes_are_alike():
    model = make_learner("IBk -K 3 -X").fit(table([1, np.nan]))
    assert model.predict_proba(table([1, 0])).tolist() == [[0.5, 0.5]]
    assert "ZeroR" in model.text()


def test_votes_that_can_be_negative_get_a_warning():
    with pytest.warns(ArffkitWarning, match="negative vote.*-I"):
        assert "Kappa" in str(arffkit.evaluate("IBk -K 3 -F -A 'euclidean -D'", orchard()))


def test_readable_names_give_wekas_line():
    learner = make_learner("IBk", {"k": 3, "weights": "distance", "metric": "manhattan", "metric.normalize": False})
    assert learner.short_scheme == r'IBk -K 3 -I -A "LinearNNSearch -A \"ManhattanDistance -D\""'


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("-I -F", "Keep one"),
        ("-K 0", "from 1"),
        ("-A weka.core.neighboursearch.KDTree", "does not support the search"),
        ("-A 'LinearNNSearch -S'", "no flag but -A"),
        ("-A ChebyshevDistance", "is a Weka distance that arffkit does not have"),
        ("-A 'EuclideanDistance -R 1-3'", "only -R first-last"),
    ],
)
def test_bad_options(flags, message):
    with pytest.raises(OptionError, match=message):
        make_learner(f"IBk {flags}")
