"""Options, refusals, limits and results of `arffkit.associate`."""

import logging
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import arffkit
from arffkit import Attribute, DataError, Dataset, OptionError
from arffkit.associations import itemsets, rules
from arffkit.associations.base import make_associator
from arffkit.runtime.progress import Monitor, Stopped, monitoring
from tests.associations.cases import sample
from tests.samples import orchard

WEATHER = sample("weather")


def constant(columns, label):
    attributes = tuple(Attribute(f"a{column}", "nominal", ("no", "yes")) for column in range(columns))
    return Dataset("constant", attributes, np.full((20, columns), float(label)), np.ones(20))


def test_the_sets_are_those_that_counting_every_combination_finds():
    result = arffkit.associate("Apriori -N 1000 -M 0.2", WEATHER)
    rows = [[f"{name}={label}" for name, label in row.items()] for row in WEATHER.to_frame().to_dict("records")]
    every = pd.Series([", ".join(items) for row in rows for size in range(1, 6) for items in combinations(row, size)])
    expected = {items: count for items, count in every.value_counts().items() if count >= 3}
    assert dict(zip(result.item_sets["items"], result.item_sets["count"], strict=True)) == expected


def test_class_rules_have_every_measure():
    result = arffkit.associate("Apriori -A", WEATHER.to_frame())
    first = result.rules.iloc[0].tolist()
    assert first[:5] == ["outlook=overcast", "play=yes", 4, 9, 4]
    assert first[5:] == pytest.approx([4 / 14, 1, 14 / 9, 4 / 14 - 36 / 196, 20 / 14])
    assert "outlook=overcast, play=yes" in set(result.item_sets["items"])


def test_no_rules_make_an_empty_table():
    result = arffkit.associate("Apriori -M 0.9", WEATHER)
    assert (result.rules.shape, result.headline, result.to_dict()["rules"]) == ((0, 10), "0 rules", [])


@pytest.mark.parametrize(
    ("spec", "settings", "bound"),
    [
        ("Apriori", {"metric": "lift"}, 1.1),
        ("Apriori -T 1", {"metric": "leverage"}, 0.1),
        ("Apriori -C 1.5", {"metric": "lift"}, 1.5),
        ("Apriori -T 1 -C 0.9", {"n_rules": 3}, 0.9),
        ("FPGrowth -T 1", {}, 0.9),
    ],
)
def test_the_usual_bound_follows_aprioris_metric(spec, settings, bound):
    scheme = make_associator(spec, settings)
    assert scheme.min_metric == bound
    assert make_associator(scheme.short_scheme) == scheme


def test_class_rules_of_one_item_are_reported():
    data = WEATHER.select([0, 4])
    assert "1. play=no 5 ==> outlook=sunny 3    conf:(0.6)" in str(
        arffkit.associate("Apriori -A -c first -C 0.6", data)
    )


def test_an_untrue_support_line_gets_a_note(caplog):
    with caplog.at_level(logging.INFO, "arffkit"):
        assert "Minimum support: 0.25 (4 instances)" in str(arffkit.associate("Apriori -A -M 0.25 -N 1", WEATHER))
        arffkit.associate("Apriori -A", WEATHER)
    assert caplog.text.count("really asked for") == 1


@pytest.mark.parametrize(
    ("spec", "data", "error", "words"),
    [
        ("Apriori", orchard(), DataError, "date or numeric attributes .* filters='Discretize'"),
        ("Apriori", WEATHER.with_weights(np.full(14, 2.0)), DataError, "row 1 has the weight 2"),
        ("Apriori", WEATHER.header(), DataError, "no rows"),
        ("FPGrowth", WEATHER, DataError, r"more than two labels .* ignore=\['outlook', 'temperature'\]"),
        ("Apriori -A -T 1", WEATHER, OptionError, "ranked by confidence"),
        ("Apriori -A -c 6", WEATHER, OptionError, "only 5 attributes"),
        ("Apriori -c 0", WEATHER, OptionError, "a number from 1"),
        ("Apriori", constant(40, 0), DataError, "1,000,000 large item sets.*skip_first_label.*'a0', 'a1'"),
        ("Apriori -A", constant(40, 0), DataError, "1,000,000 large item sets.*min_support"),
        ("FPGrowth", constant(40, 1), DataError, "1,000,000 large item sets.*max_items"),
    ],
)
def test_a_refusal_names_its_cure(spec, data, error, words):
    with pytest.raises(error, match=words):
        arffkit.associate(spec, data)


def test_nearly_constant_attributes_are_refused_before_any_search(monkeypatch):
    monkeypatch.setattr(itemsets, "tracked", None)
    values = (np.random.default_rng(0).random((2000, 60)) < 0.005).astype(float)
    with pytest.raises(DataError, match="1,000,000 large item sets"):
        arffkit.associate("Apriori", Dataset("rare", constant(60, 0).attributes, values, np.ones(2000)))


@pytest.mark.parametrize("least", [1, 15, 18, 20])
def test_the_limit_refuses_only_what_is_past_it(least):
    rows = [2**20 - 1 - 2**row for row in range(8)]
    count = len(itemsets.large_sets(rows, least).counts) - 1
    assert len(itemsets.large_sets(rows, least, room=count).counts) == count + 1
    if count:
        with pytest.raises(itemsets.LimitError):
            itemsets.large_sets(rows, least, room=count - 1)


def test_the_offered_options_tame_constant_attributes():
    assert arffkit.associate("Apriori -Z", constant(40, 0)).headline == "0 rules"
    assert "found 1560 rules" in str(arffkit.associate("FPGrowth -I 2", constant(40, 1)))


@pytest.mark.parametrize(("limit", "words"), [("MOST_SCORED_RULES", "to score"), ("MOST_LISTED_RULES", "to list")])
def test_too_many_rules_are_refused(limit, words, monkeypatch):
    monkeypatch.setattr(rules, limit, 100)
    with pytest.raises(DataError, match=f"more than 100 rules {words}"):
        arffkit.associate("FPGrowth -S", constant(6, 1))


@pytest.mark.parametrize("spec", ["Apriori", "FPGrowth"])
def test_mining_can_be_stopped(spec):
    with monitoring(Monitor(stopped=True)), pytest.raises(Stopped):
        arffkit.associate(spec, sample("baskets"))


def test_only_a_supervised_filter_is_given_a_class():
    iris = arffkit.load_sample("iris")
    numbers = arffkit.associate(train=iris, ignore="last", filters="Discretize -B 3").data
    assert [len(attribute.labels) for attribute in numbers.attributes] == [3, 3, 3, 3]
    moved = iris.select([4, 0, 1, 2, 3])
    result = arffkit.associate("Apriori -A -c 1", moved, filters="supervised.Discretize")
    assert result.data.attributes[1:] == arffkit.fit_filter("supervised.Discretize", iris).output.attributes[:4]
