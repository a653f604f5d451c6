"""The evaluators and searches where they depart from Weka, and on odd data."""

import logging
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

import arffkit
from arffkit import ArffkitError, ArffkitWarning, Attribute, DataError, OptionError, select
from arffkit.learners.cache import FitCache
from arffkit.runtime.compiler import compiling
from arffkit.schemes.registry import scheme_classes
from arffkit.selection.evaluators import contingency, relief, relief_neighbours, wrapper
from tests.samples import as_sparse, numbers, orchard, table

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
EVALUATORS = [item().name for item in scheme_classes("evaluator")]


def figures(*arguments, **keywords):
    result = select(*arguments, **keywords).to_dict()
    return result["table"], result.get("merit")


@pytest.mark.parametrize("evaluator", EVALUATORS)
def test_sparse_data_scores_as_dense(evaluator):
    assert figures(evaluator, as_sparse(orchard(30))) == figures(evaluator, orchard(30))


@pytest.mark.parametrize("numeric", [False, True])
@pytest.mark.parametrize("evaluator", EVALUATORS)
def test_odd_data_gives_finite_merits_or_a_message(evaluator, numeric):
    data = orchard(12, numeric=numeric)
    is_input, extremes = np.arange(6) < 5, np.resize([-np.inf, 1e308, 5e-324, -1e308, 0], 12)
    for values in (
        np.where(is_input, np.nan, data.values),
        np.where(is_input, data.values, 1.0),
        np.column_stack([extremes, data.values[:, 1:]]),
        np.tile(data.values[0], (12, 1)),
    ):
        with suppress(ArffkitError):
            assert "NaN" not in str(select(evaluator, replace(data, values=values)))


@pytest.mark.parametrize("evaluator", ["relieff", "cfs"])
def test_compiled_kernels_give_the_same_bits(evaluator):
    with compiling("never"):
        plain = figures(evaluator, orchard(40, missing=0.3)), figures(evaluator, orchard(40, missing=0))
    with compiling("always"):
        assert (figures(evaluator, orchard(40, missing=0.3)), figures(evaluator, orchard(40, missing=0))) == plain


@pytest.mark.parametrize("evaluator", ["infogain", "cfs", "relieff -K 2", "wrapper -F 2 -T -1 -B NaiveBayes"])
def test_working_in_pieces_changes_nothing(evaluator, monkeypatch):
    whole = figures(evaluator, orchard(40))
    monkeypatch.setattr(contingency, "_DISCRETIZED_CELLS", 1)
    monkeypatch.setattr(contingency, "_COUNTED_CELLS", 30)
    monkeypatch.setattr(relief, "_KEPT_CELLS", 300)
    monkeypatch.setattr(relief_neighbours, "_BLOCK_ROWS", 7)
    monkeypatch.setattr(wrapper, "_MOST_KEPT_CELLS", 0)
    assert figures(evaluator, orchard(40)) == whole


def test_j48_grows_the_same_tree_from_the_ranks_of_more_inputs():
    data, learner = orchard(60, weighted=True).select([0, 5, 1, 2, 3]), arffkit.make_learner("J48 -U")
    fewer, cache = data.select([1, 3, 4]), learner.cache_for_inputs(data, FitCache(), np.array([2, 3]))
    assert learner.fit(fewer, cache).text() == learner.fit(fewer).text()


def test_rows_with_no_class_are_left_out_with_a_note(caplog):
    data = orchard(60, unlabelled=0.2)
    with caplog.at_level(logging.INFO, "arffkit"):
        assert figures("infogain", data) == figures("infogain", data.labelled())
    assert "leaves out the rows that have no class" in caplog.text


def test_relief_takes_a_date_as_a_number():
    data = orchard(30)
    plain = replace(data, attributes=(*data.attributes[:4], Attribute("picked"), data.attributes[5]))
    assert figures("relieff", data) == figures("relieff", plain)


def test_a_constant_has_no_correlation():
    x = np.column_stack([np.full(7, 0.1), [3, 1, 4, 1, 5, 9, 2]])
    assert select("correlation", numbers(x, -2 * x[:, 1])).table["merit"].to_dict() == {"x0": 0, "x1": -1}
    assert not select("correlation", numbers(x, np.full(7, 0.1))).table["merit"].any()


def test_the_true_start_set_is_printed():
    assert "Start set: 1,3,4,5,\n" in str(select("cfs", orchard(30).select([0, 5, 1, 2, 3]), search="BestFirst -D 0"))


def test_the_wrapper_takes_a_learner_that_needs_inputs():
    data = table(*([row % 3, row % 2, row % 2] for row in range(20)))
    result = select("wrapper -F 2 -T -1 -B sklearn.tree.DecisionTreeClassifier", data, search="GreedyStepwise")
    assert (result.selected, result.merit) == (["x1"], 1)


def test_a_classifier_with_nothing_selected_says_so():
    with pytest.warns(ArffkitWarning, match="no attribute was selected"):
        model = arffkit.train("AttributeSelectedClassifier -E infogain -S 'Ranker -T 9' -W linear-svm", orchard(30))
    assert len(set(model.predict(orchard(30)))) == 1


def test_the_classifier_draws_rows_for_an_evaluator_that_takes_no_weights():
    with pytest.raises(DataError, match="the rows have weights, which CfsSubsetEval cannot use"):
        select("cfs", orchard(30, weighted=True))
    model = arffkit.train("AttributeSelectedClassifier -W OneR", orchard(30), filters="ClassBalancer")
    assert "Selected attributes: " in model.text()


def test_selecting_inside_the_folds_finds_nothing_in_noise():
    """Selecting on the whole file first finds attributes that seem to predict, which is why that is warned of."""
    data = table(*np.column_stack([np.random.default_rng(0).normal(size=(30, 150)), np.arange(30) % 2]))
    spec = "AttributeSelectedClassifier -E correlation -S 'Ranker -N 10' -W NaiveBayes"
    with pytest.warns(ArffkitWarning, match="helped to choose the attributes.*AttributeSelectedClassifier"):
        leaky = arffkit.evaluate("NaiveBayes", select("correlation", data, search="Ranker -N 10").output, folds=5)
    assert arffkit.evaluate(spec, data, folds=5).accuracy < 0.7 < leaky.accuracy


def test_components_are_uncorrelated_and_have_their_eigenvalues_as_variances():
    result = select("PrincipalComponents -R 1", arffkit.load_sample("iris"))
    covariances = np.cov(result.output.values[:, :-1].T)
    np.testing.assert_allclose(covariances, np.diag(result.to_dict()["components"]["eigenvalues"]), atol=1e-12)
    assert result.table["merit"].iloc[-1] == 0


@pytest.mark.filterwarnings("error::arffkit.ArffkitWarning")
def test_components_warn_only_if_the_class_goes_into_them():
    iris = arffkit.load_sample("iris")
    assert arffkit.evaluate("ZeroR", select("PrincipalComponents", iris).output).metrics.total == 150
    assert len(select("PrincipalComponents", iris, class_attribute="none", ignore="class").output.attributes) == 2
    with pytest.warns(ArffkitWarning, match="'class' goes into the principal components"):
        select("PrincipalComponents", iris, class_attribute="none")
    with pytest.warns(ArffkitWarning, match="'class' goes into the principal components"):
        arffkit.fit_filter(["Normalize", "PrincipalComponents"], iris, class_attribute="none")


@pytest.mark.parametrize(
    ("evaluator", "keywords", "message"),
    [
        ("cfs", {"search": "Ranker"}, "Search with BestFirst or GreedyStepwise"),
        ("infogain", {"search": "BestFirst"}, "Search with Ranker"),
        ("cfs", {"search": "GreedyStepwise -B -R -N 2"}, "starts with the worst"),
        ("cfs", {"search": "GreedyStepwise -R -N 6"}, "cannot keep 6 of 5 inputs"),
        ("infogain", {"search": "Ranker -P 9"}, "names a position outside"),
        ("PrincipalComponents", {"folds": 3}, "AttributeSelectedClassifier"),
        ("cfs", {"class_attribute": "none"}, "needs a class"),
        ("cfs", {"filters": "Remove -R last"}, "remove the class"),
        ("wrapper", {"search": "GreedyStepwise", "settings": {"threshold": 0}}, "evaluator.threshold or search"),
        ("relieff", {"settings": {"neighbors": 3}}, "Did you mean 'n_neighbors'"),
        ("relieff", {"settings": {"sigma": 3, "weigh_by_rank": False}}, "needs weigh_by_rank"),
    ],
)
def test_impossible_requests_name_their_cure(evaluator, keywords, message):
    with pytest.raises(OptionError, match=message):
        select(evaluator, orchard(20), **keywords)
