import numpy as np
import pytest

from arffkit import DataError, make_learner
from arffkit.learners.lazy import kstar, transformations
from tests.samples import orchard, table


def fit(data):
    return make_learner("KStar").fit(data)


def test_a_row_whose_products_underflow_goes_to_the_nearest_class():
    model = fit(table([0, 0], [1000, 0], [9000, 1], [10_000, 1]))
    assert model.predict(table([1e7, 0], [-1e7, 0])).tolist() == ["b", "a"]


def test_an_attribute_that_was_always_missing_is_skipped():
    train, test = orchard(40, missing=0), orchard(10, 2, missing=0)
    train.values[:, 1] = np.nan
    without = fit(train.select([0, 2, 3, 4, 5]))
    assert np.array_equal(fit(train).predict_proba(test), without.predict_proba(test))


def test_blocks_give_the_same_answers(monkeypatch):
    model, test = fit(orchard(40)), orchard(20, 2)
    whole = model.predict_proba(test)
    for module in (kstar, transformations):
        monkeypatch.setattr(module, "_BLOCK_CELLS", 100)
    assert np.array_equal(model.predict_proba(test), whole)


def test_weights_are_refused():
    with pytest.raises(DataError, match="KStar cannot use row weights"):
        fit(orchard(weighted=True))
