"""Every tab and test mode, on arffkit's own outputs, which other tests hold to Weka's."""

from dataclasses import replace

import pytest

import arffkit
from tests.replays.outputs import altered, replay

IRIS, WEATHER = arffkit.load_sample("iris"), arffkit.load_sample("weather.nominal")
TRAIN, TEST = IRIS.take(list(range(0, 150, 2))), IRIS.take(list(range(1, 150, 2)))
COSTS = "[0 1 2.5; 5 0 1; 5 1 0]"

RUNS = {
    "costs": lambda: arffkit.evaluate("NaiveBayes", TRAIN, folds=3, costs=COSTS),
    "split": lambda: arffkit.evaluate("J48", TRAIN, percentage_split=70.5),
    "left out": lambda: arffkit.evaluate("OneR", TRAIN, ignore="petalwidth", filters="Discretize", folds=2),
    "test set": lambda: arffkit.evaluate("IBk", TRAIN, TEST),
    "regression": lambda: arffkit.evaluate("LinearRegression", TRAIN, class_attribute=1, folds=3),
    "ranking by folds": lambda: arffkit.select("InfoGainAttributeEval", TRAIN, folds=3, seed=7),
    "subsets by folds": lambda: arffkit.select(None, TRAIN, folds=3, class_attribute=2),
    "components": lambda: arffkit.select("PrincipalComponents", TRAIN),
    "clusters": lambda: arffkit.cluster("EM -N 2", TRAIN, ignore="class"),
    "cluster split": lambda: arffkit.cluster("SimpleKMeans", TRAIN, percentage_split=66),
    "cluster test set": lambda: arffkit.cluster("SimpleKMeans", TRAIN, TEST),
    "classes to clusters": lambda: arffkit.cluster("HierarchicalClusterer", TRAIN, class_attribute="class"),
    "rules": lambda: arffkit.associate("Apriori", TRAIN, filters="Discretize -B 3"),
}


@pytest.mark.filterwarnings("ignore:.*principal components")
@pytest.mark.parametrize("name", RUNS)
def test_own_output_matches_on_its_own_data_alone(name):
    text, test = str(RUNS[name]()), TEST if "test set" in name else None
    (run,) = replay(text, TRAIN, test).runs
    assert run.matches
    assert run.findings.not_compared == []
    assert replay(text, TEST, test).differences


def test_the_seed_and_the_order_have_to_be_given():
    for choice in ({"seed": 5}, {"preserve_order": True}):
        text = str(arffkit.evaluate("J48", IRIS, percentage_split=80, **choice))
        assert "seed=… or preserve_order=True" in str(replay(text))
        assert replay(altered(text, "80.0%", "80%"), **choice).matches


def test_labels_that_two_attributes_share_do_not_settle_the_class():
    windy = replace(WEATHER.attributes[3], labels=WEATHER.attributes[4].labels)
    data = replace(WEATHER, attributes=(*WEATHER.attributes[:3], windy, WEATHER.attributes[4]))
    text = str(arffkit.evaluate("OneR", data, class_attribute="windy"))
    with pytest.raises(arffkit.OptionError, match=r"'windy', 'play' all have.*class_attribute="):
        replay(text, data)
    assert replay(text, data, class_attribute="windy").matches


def test_an_unnamed_numeric_class_is_asked_for_unless_the_last_attribute_matches():
    data = TRAIN.select(range(4))
    assert replay(str(arffkit.evaluate("IBk", data, class_attribute=4)), data).matches
    text = str(arffkit.evaluate("IBk", data, class_attribute=1))
    with pytest.raises(arffkit.OptionError, match="does not name its class"):
        replay(text, data)
    assert replay(text, data, class_attribute=1).matches


def test_a_reevaluation_is_a_run_of_its_own():
    first = arffkit.evaluate("J48", TRAIN, folds=3)
    loaded = str(arffkit.evaluate(first.model, TEST))
    text = f"{first}\n{loaded[loaded.index('=== Re-evaluation') :]}"
    assert [run.matches for run in replay(text, TRAIN, TEST).runs] == [True, True]
    assert [run.matches for run in replay(text, TRAIN, TRAIN).runs] == [True, False]
    assert "test=…" in replay(text, TRAIN).runs[1].error
    assert [run.matches for run in replay(loaded, TRAIN, TEST).runs] == [True]


def test_a_test_set_that_no_run_had_is_refused():
    with pytest.raises(arffkit.OptionError, match="no run was tested on a supplied set"):
        replay(str(RUNS["split"]()), TRAIN, TEST)


@pytest.mark.parametrize("target", ["class", "last", "none"])
def test_preprocess_may_have_had_another_class(target):
    data = replace(TRAIN.select([4, 0, 1, 2, 3]), class_index=None)
    scaled = arffkit.fit_filter("Standardize", data, class_attribute=target).output
    assert replay(str(arffkit.evaluate("NaiveBayes", scaled, class_attribute="class", folds=2)), data).matches


def test_a_test_set_is_filtered_unless_it_has_been():
    fitted = arffkit.fit_filter(["Remove -R 1", "Discretize -B 3"], TRAIN)
    text = str(arffkit.evaluate("NaiveBayes", fitted.output, fitted.apply(TEST)))
    assert replay(text, TRAIN, TEST).matches
    assert replay(text, TRAIN, fitted.apply(TEST)).matches
    assert replay(text, fitted.output, fitted.apply(TEST)).matches
