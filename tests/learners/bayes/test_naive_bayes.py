from dataclasses import replace

import numpy as np
import pytest

from arffkit import DataError, OptionError, make_learner
from arffkit.learners.bayes import likelihoods
from tests.samples import orchard, table


def fit(data, spec="NaiveBayes"):
    return make_learner(spec).fit(data)


def test_an_attribute_of_weight_two_counts_as_two_attributes():
    data = orchard(60).select([5, 1, 0])
    heavy = replace(data, attributes=(*data.attributes[:2], replace(data.attributes[2], weight=2.0)))
    copy = replace(data.attributes[2], name="copy")
    twice = replace(data, attributes=(*data.attributes, copy), values=data.values[:, [0, 1, 2, 2]])
    assert fit(heavy).predict_proba(heavy) == pytest.approx(fit(twice).predict_proba(twice))


@pytest.mark.parametrize("unit", [1e-9, 1e9])
def test_products_of_many_densities_stay_in_range(unit):
    classes = np.arange(40) % 2
    values = np.random.default_rng(0).normal(classes[:, None], 1, (40, 200)) * unit
    data = table(*np.column_stack([values, classes]))
    assert np.array_equal(fit(data).predict_proba(data).round(), np.eye(2)[classes])


def test_blocks_of_values_give_the_same_answers(monkeypatch):
    model, test = fit(orchard(), "NaiveBayes -K"), orchard(50, 2)
    whole = model.predict_proba(test)
    monkeypatch.setattr(likelihoods, "_POINTS_AT_ONCE", 7)
    assert np.array_equal(model.predict_proba(test), whole)


@pytest.mark.parametrize(("value", "message"), [(np.inf, "infinite"), (1e300, "'x0' are too large or too small")])
def test_numbers_out_of_range_are_refused(value, message):
    with pytest.raises(DataError, match=message):
        fit(table([value, 0], [1, 0], [2, 1]))


@pytest.mark.parametrize(
    ("spec", "message"),
    [("NaiveBayes -K -D", "Choose one"), ("NaiveBayes -O", "older layout"), ("NaiveBayesUpdateable -D", "only Naive")],
)
def test_bad_options(spec, message):
    with pytest.raises(OptionError, match=message):
        make_learner(spec)
