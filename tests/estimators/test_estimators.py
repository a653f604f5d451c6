import inspect
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.ensemble import AdaBoostClassifier
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

import arffkit
from arffkit.estimators import J48, AdaBoostM1, DecisionStump, LibLINEAR, LibSVM, RandomForest, RandomTree, WekaFolds
from tests import samples

ESTIMATORS = [
    J48(),
    RandomTree(),
    RandomForest(n_estimators=15),
    DecisionStump(),
    AdaBoostM1(estimator=J48(min_leaf=5)),
    LibSVM(normalize=True),
    LibLINEAR(normalize=True),
]
#: Weka's options that change nothing with a nominal class, or only the text.


def orchard(**keywords):
    """Without the date, whose pattern seeds a random tree and is not part of a frame."""
    return samples.orchard(**keywords).select([0, 1, 2, 3, 5])


def inputs_and_class(data):
    frame = data.to_frame()
    return frame.iloc[:, :-1], frame.iloc[:, -1]


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)
def test_cross_val_predict_gives_wekas_confusion_matrix(estimator):
    x, y = inputs_and_class(orchard())
    predicted = cross_val_predict(estimator, x, y, cv=WekaFolds(5, seed=3))
    expected = arffkit.evaluate(estimator.to_scheme().scheme, orchard(), folds=5, seed=3).confusion_matrix
    assert (confusion_matrix(y, predicted, labels=y.cat.categories) == expected).all()


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)
def test_weights_text_and_pickling(estimator):
    train, test = orchard(weighted=True), orchard(seed=2)
    fitted = pickle.loads(pickle.dumps(clone(estimator).fit(*inputs_and_class(train), sample_weight=train.weights)))
    result = arffkit.evaluate(estimator, train, test)
    assert fitted.model_text_ == result.model.text()
    assert fitted.predict(inputs_and_class(test)[0]).tolist() == result.predictions.predicted.tolist()
    assert fitted.classes_.tolist() == ["cook's choice", "cull", "juice"]
    assert fitted.feature_names_in_.tolist() == train.names[:-1]


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)
def test_signature_and_help_cover_the_learners_options(estimator):
    kind, learner = type(estimator), type(estimator.to_scheme())
    parameters = inspect.signature(kind).parameters
    wanted = {item.name for item in learner().options() if item.in_estimator and item.for_class != "numeric"}
    assert parameters.keys() - {"n_jobs"} == wanted
    assert kind().to_scheme() == learner()
    assert all(f"\n{name} : " in inspect.getdoc(kind) for name in parameters)


def test_plain_text_with_gaps_and_a_new_label():
    x = pd.DataFrame({"skin": ["red", "red", "red", "green", "green", None], 5: range(6)}).rename(columns=str)
    fitted = J48().fit(x[["skin"]], ["keep"] * 3 + ["cull"] * 2 + ["keep"])
    with pytest.warns(arffkit.ArffkitWarning, match="'gold'"):
        shares = fitted.predict_proba(pd.DataFrame({"skin": ["red", "gold", None]}))
    assert shares[:, 1] == pytest.approx([1, 4 / 6, 4 / 6])
    assert J48().fit(x.to_numpy(), list("aaabbb")).predict(x.to_numpy()[:4]).tolist() == list("aaab")


def test_pipelines_and_searches():
    x, y = inputs_and_class(arffkit.load_wine())
    search = GridSearchCV(make_pipeline(MinMaxScaler(), LibSVM()), {"libsvm__C": [0.01, 10]}, cv=WekaFolds(3))
    assert search.fit(x, y).best_params_ == {"libsvm__C": 10}
    assert cross_val_score(RandomForest(), x, y, scoring="roc_auc_ovr").min() > 0.95


def test_forest_importances_and_out_of_bag_score():
    x = np.random.default_rng(0).random((300, 4))
    forest = RandomForest(oob_score=True, max_depth=None).fit(x, x[:, 2] > 0.5)
    assert forest.feature_importances_.argmax() == 2 and forest.feature_importances_.sum() == pytest.approx(1)
    assert forest.oob_score_ > 0.95 and not hasattr(RandomForest(n_estimators=1).fit(x, x[:, 2] > 0.5), "oob_score_")


def test_class_weight_by_name():
    x, y = inputs_and_class(orchard())
    by_name, listed = (LibSVM(normalize=True, class_weight=w).fit(x, y).predict(x) for w in ({"juice": 9}, [1, 9]))
    assert (by_name == listed).all() and (by_name == "juice").mean() > 0.7
    with pytest.raises(arffkit.OptionError, match="jiuce"):
        LibSVM(class_weight={"jiuce": 9}).fit(x, y)


@pytest.mark.parametrize("tree", [J48(), RandomTree(), AdaBoostM1(estimator="J48")], ids=repr)
def test_weights_that_sum_to_one_grow_a_whole_tree(tree):
    frame = arffkit.load_wine().to_frame()
    x, y = frame.drop(columns="class"), frame["class"]
    assert clone(tree).fit(x, y, np.full(178, 1 / 178)).score(x, y) > 0.98


def test_scikit_learn_can_boost_j48():
    wine = arffkit.load_wine()
    x, y = wine.values[:, :-1], wine.classes
    assert AdaBoostClassifier(J48(), n_estimators=3).fit(x, y).score(x, y) > 0.98
