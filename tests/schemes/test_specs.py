import numpy as np
import pytest
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from arffkit import DataError, OptionError, evaluate, make_learner
from tests.samples import orchard


@pytest.mark.parametrize(
    ("spec", "settings", "scheme"),
    [
        ("j48", {}, "trees.J48 -C 0.25 -M 2"),
        ("J48 -M 5 -U", {"binary-splits": "yes"}, "trees.J48 -U -B -M 5"),
        ("trees.j48", {"confidence": 1e-4}, "trees.J48 -C 1.0E-4 -M 2"),
        (
            "rf -O",
            {"max_depth": 3, "seed": 7},
            "RandomForest -P 100 -O -I 100 -num-slots 1 -K 0 -M 1.0 -V 0.001 -S 7 -depth 3",
        ),
        (
            "adaboost",
            {"estimator": "j48", "estimator.min_leaf": 4},
            "-I 10 -W weka.classifiers.trees.J48 -- -C 0.25 -M 4",
        ),
        ("svm", {"kernel": "poly"}, "-K 1 -D 3 -G 0.0 -R 1.0 -N 0.5 -M 40.0 -C 1.0 -E 0.001 -P 0.1 -Z -seed 1"),
        ("svm -K 1", {"coef0": 0}, "-K 1 -D 3 -G 0.0 -R 0.0 -N 0.5 -M 40.0 -C 1.0 -E 0.001 -P 0.1 -Z -seed 1"),
        (r'LibSVM -W "1 2" -model "C:\Program Files\Weka" -seed 1', {}, '-P 0.1 -W "1.0 2.0" -seed 1'),
        ("Scheme:       weka.classifiers.trees.J48 -C 0.1 -M 2", {}, "J48 -C 0.1 -M 2"),
        ("adaboost -W J48", {"estimator__min_leaf": 4}, "J48 -- -C 0.25 -M 4"),
        ("adaboost -W svm -- -K 1", {}, "-R 1.0 -N 0.5 -M 40.0 -C 1.0 -E 0.001 -P 0.1 -Z -seed 1"),
        ("adaboost -W svm", {"estimator.kernel": "poly"}, "-R 1.0 -N 0.5 -M 40.0 -C 1.0 -E 0.001 -P 0.1 -Z -seed 1"),
        ("svm -K 1", {"kernel": "sigmoid"}, "-R 0.0 -N 0.5 -M 40.0 -C 1.0 -E 0.001 -P 0.1 -Z -seed 1"),
        ("linear-svm", {}, "LibLINEAR -S 1 -C 1.0 -E 0.001 -B 1.0 -Z -L 0.1 -I 1000"),
        ("sklearn.ensemble.HistGradientBoostingClassifier", {}, "sklearn.ensemble.HistGradientBoostingClassifier"),
        ("cart", {"max_depth": "3"}, "sklearn.tree.DecisionTreeClassifier max_depth=3"),
        (
            "sklearn.ensemble.BaggingClassifier",
            {"estimator": "sklearn.svm.SVC", "estimator__C": 2},
            "SVC estimator__C=2",
        ),
    ],
)
def test_scheme_line_and_pasting_it_back(spec, settings, scheme):
    learner = make_learner(spec, settings)
    assert learner.scheme.endswith(scheme)
    assert make_learner(learner.scheme).scheme == learner.scheme


@pytest.mark.parametrize(
    ("spec", "settings", "message"),
    [
        ("j84", {}, "Did you mean 'J48'"),
        ("weka.classifiers.trees.LMT -I -1", {}, "^LMT is a Weka classifier that arffkit does not have. `arffkit"),
        ("hoeffdingtree", {}, "is a Weka classifier that arffkit does not have"),
        ("weka.classifiers.misc.FromSomePackage", {}, "is a Weka classifier that arffkit does not have"),
        ("weka.classifiers.rules.J48", {}, "Did you mean 'J48'"),
        ("Normalize", {}, "Normalize is a filter, and a classifier is needed"),
        ('LibSVM -W "1 2', {}, "quote that is never closed"),
        ("adaboost" + " -W adaboost --" * 2000, {}, "nested too deeply"),
        ("J48", {"min_leaf.depth": 1}, "holds no scheme"),
        ("svm", {"C": 1, "cost": 2}, "C is set twice"),
        ("RandomTree -N 3", {}, r"does not support Weka's -N \(backfitting\)"),
        ("J48 -Z", {}, "has no flag -Z"),
        ("J48 -C", {}, "needs a value"),
        ("J48 -M 2 -M 3", {}, "given twice"),
        ("J48 -C 1.5", {}, "must be a number above 0 and below 1, not '1.5'"),
        ("J48 -U -S", {}, "cannot be set with unpruned"),
        ("J48", {"C": 0.1}, "Did you mean 'confidence'"),
        ("svm", {"gama": 1}, "Did you mean 'gamma'"),
        ("svm", {"C": "nan"}, "must be a number above 0"),
        ("rf", {"max_features": 1.0}, "no decimal point"),
        ("svm -S 2", {}, "must be one of C-SVC"),
        ("linear-svm -P", {}, "needs logistic regression"),
        ("cart", {"max_dept": 1}, "Did you mean 'max_depth'"),
        ("sklearn.cluster.KMeans", {}, "scikit-learn has no classifier"),
        ("sklearn.datasets.fetch_openml", {}, "scikit-learn has no classifier"),
        ("os.system", {}, "There is no classifier"),
        ("", {}, "There is no classifier"),
        (3, {}, "is not a classifier"),
    ],
)
def test_bad_specs_name_the_cure(spec, settings, message):
    with pytest.raises(OptionError, match=message):
        make_learner(spec, settings)


@pytest.mark.parametrize("spec", ["cart", "sklearn.ensemble.AdaBoostClassifier", "adaboost -W cart -- max_depth=2"])
def test_scikit_learn_gets_labels_and_gaps_prepared(spec):
    assert evaluate(spec, orchard(300, weighted=True), folds=3).accuracy > 0.5


def test_a_pipeline_with_its_own_encoder_gets_the_frame():
    columns = make_column_transformer((OneHotEncoder(), ["skin"]), ("passthrough", ["sugar"]))
    data, pipeline = orchard(missing=0), make_pipeline(columns, LogisticRegression())
    frame, result = data.to_frame(), evaluate(pipeline, data, use_training_set=True)
    assert result.accuracy == np.mean(pipeline.fit(frame, frame.verdict).predict(frame) == frame.verdict)


def test_scikit_learn_errors_are_ours():
    with pytest.raises(OptionError, match="max_depth"):
        evaluate("cart max_depth=-1", orchard())
    with pytest.raises(DataError, match="row weights, which KNeighborsClassifier cannot use"):
        evaluate("sklearn.neighbors.KNeighborsClassifier", orchard(weighted=True))
