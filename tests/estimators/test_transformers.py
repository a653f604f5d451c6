"""The attribute filters as scikit-learn transformers."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.compose import ColumnTransformer
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks

import arffkit
from arffkit import estimators
from tests.samples import orchard
from tests.texts import tasting_notes
from tools.transformer_source import filters

pytestmark = pytest.mark.filterwarnings("ignore::arffkit.ArffkitWarning")

TRANSFORMERS = [getattr(estimators, name)() for name in filters()]
#: scikit-learn runs these on its own transformers, but leaves them out of its public list.
NAME_CHECKS = (
    estimator_checks.check_transformer_get_feature_names_out,
    estimator_checks.check_transformer_get_feature_names_out_pandas,
    estimator_checks.check_get_feature_names_out_error,
    estimator_checks.check_set_output_transform,
)


@estimator_checks.parametrize_with_checks(TRANSFORMERS)
def test_scikit_learn_check(estimator, check):
    check(estimator)


@pytest.mark.parametrize("transformer", TRANSFORMERS, ids=repr)
def test_scikit_learns_checks_of_names(transformer):
    for check in NAME_CHECKS:
        check(type(transformer).__name__, transformer)


@pytest.mark.parametrize("name", filters())
def test_a_frame_gives_the_filters_own_output_with_its_index(name):
    transformer, scheme = getattr(estimators, name)(), filters()[name]
    assert transformer.to_scheme() == scheme
    train, test = (orchard(80, seed).to_frame().set_axis(range(100, 180)) for seed in (1, 2))
    if name == "AddCluster":  # SimpleKMeans takes no dates
        train, test = train.drop(columns="picked"), test.drop(columns="picked")
    columns = train.columns if scheme.is_supervised else train.columns[:-1]
    fitted = arffkit.fit_filter(scheme, train[columns], class_attribute=None if scheme.is_supervised else "none")
    expected = fitted.apply(test[columns]).to_frame().drop(columns="verdict", errors="ignore").set_axis(test.index)
    output = transformer.fit(train.iloc[:, :-1], train["verdict"]).transform(test.iloc[:, :-1])
    pd.testing.assert_frame_equal(output, expected)
    assert transformer.get_feature_names_out().tolist() == output.columns.tolist()


def test_a_pipeline_predicts_as_filtered_classifier_does():
    data = orchard()
    X, y = data.to_frame().iloc[:, :-1], data.to_frame()["verdict"]
    pipeline = make_pipeline(estimators.SupervisedDiscretize(), estimators.J48())
    predicted = cross_val_predict(pipeline, X, y, cv=estimators.WekaFolds())
    result = arffkit.evaluate("J48", data, filters=estimators.SupervisedDiscretize())
    assert predicted.tolist() == result.predictions.sort_values("row")["predicted"].tolist()


def test_last_is_the_last_column_of_x():
    X = pd.DataFrame({"a": np.arange(40.0), "b": np.arange(40.0)})
    output = estimators.SupervisedDiscretize(attributes="last").fit_transform(X, X["a"] < 20)
    assert output.dtypes.astype(str).tolist() == ["float64", "category"]


def test_a_measured_y_orders_the_indicators():
    X, y = pd.DataFrame({"size": ["m", "s", "l"] * 2}), [0.5, -1.5, 2.5] * 2
    assert estimators.SupervisedNominalToBinary().fit_transform(X, y).columns.tolist() == ["size=m,l", "size=l"]


def test_texts_give_a_sparse_matrix():
    vectors = estimators.StringToWordVector(counts=True).fit(["dry red", "red red"])
    output = vectors.transform(pd.Series(["red, red and dry", None]))
    assert sparse.issparse(output)
    assert (vectors.get_feature_names_out().tolist(), output.toarray().tolist()) == (["dry", "red"], [[1, 2], [0, 0]])


def test_new_texts_pass_through_the_filters_before_the_words():
    train, test = (tasting_notes(seed=seed).labelled().to_frame() for seed in (1, 2))
    steps = estimators.ReplaceMissingValues(), estimators.StringToWordVector(), estimators.NaiveBayesMultinomial()
    pipeline = make_pipeline(*steps).fit(train[["note", "price"]], train["style"])
    model = arffkit.train(steps[2], train, class_attribute="style", ignore="title", filters=steps[:2])
    assert pipeline.predict(test[["note", "price"]]).tolist() == model.predict(test).tolist()


def test_a_column_transformer_names_the_output():
    X = pd.DataFrame({"skin": ["red", "gold", "russet"], "mass": [1.0, 2, 3]})
    both = ColumnTransformer([("a", estimators.NominalToBinary(), ["skin"]), ("b", estimators.Normalize(), ["mass"])])
    output = both.set_output(transform="pandas").fit_transform(X)
    assert output.columns.tolist() == ["a__skin=red", "a__skin=gold", "a__skin=russet", "b__mass"]
    assert output["b__mass"].tolist() == [0, 0.5, 1]


def test_an_evaluator_of_single_attributes_brings_ranker():
    X = arffkit.load_sample("iris").to_frame()
    y = X.pop("class")
    ranked = estimators.AttributeSelection(evaluator="infogain").fit_transform(X, y)
    assert list(ranked) == ["petallength", "petalwidth", "sepallength", "sepalwidth"]
    assert "Ranker" in estimators.AttributeSelectedClassifier(evaluator="infogain", estimator="OneR").fit(X, y).scheme_
