"""`evaluate` on a scikit-learn object gives what scikit-learn gives on the same folds."""

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import VotingClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import FixedThresholdClassifier, cross_val_predict, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from arffkit import DataError, OptionError, evaluate
from arffkit.estimators import J48, LibLINEAR, LibSVM, WekaFolds

RANDOM = np.random.default_rng(0)
TRUTH = RANDOM.random(120) < 0.35
NUMBERS = pd.DataFrame({"a": TRUTH + RANDOM.normal(size=120), "b": RANDOM.normal(size=120)})
MIXED = NUMBERS.assign(flag=TRUTH, word=np.where(TRUTH, "ripe", "sour"), code=pd.Categorical(TRUTH + 1))


def selecting(*transformers):
    return make_pipeline(make_column_transformer(*transformers), LogisticRegression())


@pytest.mark.parametrize(
    ("classifier", "x", "y"),
    [
        (FixedThresholdClassifier(LogisticRegression(), threshold=0.1), NUMBERS, TRUTH * 1),
        (DecisionTreeClassifier(class_weight={1: 10}, max_depth=2, random_state=0), NUMBERS, TRUTH * 1),
        (DecisionTreeClassifier(class_weight={True: 10}, max_depth=2, random_state=0), NUMBERS, TRUTH),
        (GaussianNB(priors=[0.9, 0.1]), NUMBERS, np.where(TRUTH, 10, 2)),
        (selecting(("passthrough", make_column_selector(dtype_include="bool"))), MIXED, TRUTH),
        (selecting((OneHotEncoder(categories=[[1, 2]]), ["code"])), MIXED, TRUTH),
        (
            make_pipeline(FunctionTransformer(lambda x: x["word"]), TfidfVectorizer(), LogisticRegression()),
            MIXED,
            TRUTH,
        ),
        (VotingClassifier([("a", SVC()), ("b", LibLINEAR())], n_jobs=None), NUMBERS, TRUTH * 1),
        (VotingClassifier([("a", make_pipeline("passthrough", J48()))]), MIXED, TRUTH * 1),
        (LibSVM(class_weight="balanced"), NUMBERS, TRUTH * 1),
        (make_pipeline(LibSVM(class_weight=[1, 3])), NUMBERS, pd.Categorical(np.where(TRUTH, "yes", "no"))),
    ],
)
def test_same_confusion_matrix(classifier, x, y):
    expected = confusion_matrix(y, cross_val_predict(classifier, x, pd.Series(y), cv=WekaFolds(4)))
    assert (evaluate(classifier, x.assign(y=y), folds=4).confusion_matrix == expected).all()


def test_any_failure_inside_it_is_one_message():
    with pytest.raises(DataError, match="CategoricalNB cannot take this data"):
        evaluate("sklearn.naive_bayes.CategoricalNB", pd.DataFrame({"x": range(20), "y": ["a", "b"] * 10}))


def test_integer_column_names_are_names():
    frame = pd.DataFrame(RANDOM.integers(0, 2, (30, 4)))
    assert evaluate("j48", frame, ignore=frame.columns[1:2], class_attribute=3).task.train.names == ["0", "2", "3"]


def test_a_last_column_of_zeros_and_ones_could_be_the_class_too():
    with pytest.raises(OptionError, match="could be the class"):
        evaluate("j48", pd.DataFrame({"class": ["first", "third"] * 10, "survived": [0, 1] * 10}))


@pytest.mark.parametrize("svm", [LibSVM(kernel="linear"), LibLINEAR()], ids=repr)
def test_an_svm_ranks_rows_by_their_margins(svm):
    theirs = cross_val_score(SVC(kernel="linear"), NUMBERS, TRUTH, scoring="roc_auc").mean()
    assert cross_val_score(svm, NUMBERS, TRUTH, scoring="roc_auc").mean() == pytest.approx(theirs, abs=0.01)
    with pytest.raises(OptionError, match="Give a dictionary"):
        type(svm)(class_weight=[1, 3]).fit(NUMBERS, MIXED.word)


def test_truth_values_and_digits_stand_for_each_other():
    flags, digits = MIXED[["flag"]], MIXED[["flag"]].astype(int)
    assert (J48().fit(flags, TRUTH).predict(digits) == TRUTH).all()
    assert (J48().fit(digits, TRUTH).predict(flags) == TRUTH).all()


def test_lists_with_text_and_gaps():
    tree = J48().fit([["red", 1], ["red", 2], ["green", 1], ["green", 2]], list("aabb"))
    assert tree.predict_proba(np.array([[pd.NA, 1]], object)).tolist() == [[0.5, 0.5]]
