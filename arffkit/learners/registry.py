"""From what a user types to a learner."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from arffkit.errors import OptionError, did_you_mean
from arffkit.learners.base import Learner
from arffkit.learners.scheme import split_words

#: Each learner's class name, and its module within this package.
LEARNERS = {
    "J48": "trees.j48.learner",
    "RandomForest": "trees.forest.random_forest",
    "RandomTree": "trees.forest.random_tree",
    "AdaBoostM1": "meta.adaboost",
    "DecisionStump": "trees.stump.learner",
    "LibSVM": "functions.svm.libsvm",
    "LibLINEAR": "functions.svm.liblinear",
    "ZeroR": "rules.zero_r",
}

#: Short names, and the schemes that they stand for.
ALIASES = {
    "svm": "LibSVM -Z",
    "linear-svm": "LibLINEAR -Z",
    "tree": "J48",
    "rf": "RandomForest",
    "random-forest": "RandomForest",
    "adaboost": "AdaBoostM1",
    "stump": "DecisionStump",
    "cart": "sklearn.tree.DecisionTreeClassifier",
}

#: Weka classifiers that arffkit lacks, under the nearest that it has.
_SUBSTITUTES = {
    "svm --set kernel=linear": "SMO",
    "linear-svm": "SGD SPegasos",
    "sklearn.naive_bayes.GaussianNB": "NaiveBayes NaiveBayesUpdateable NaiveBayesSimple BayesNet",
    "sklearn.naive_bayes.MultinomialNB": "NaiveBayesMultinomial NaiveBayesMultinomialUpdateable",
    "sklearn.neighbors.KNeighborsClassifier": "IBk IB1 KStar LWL",
    "sklearn.linear_model.LogisticRegression": "Logistic SimpleLogistic",
    "sklearn.linear_model.Perceptron": "VotedPerceptron",
    "sklearn.neural_network.MLPClassifier": "MultilayerPerceptron",
    "sklearn.ensemble.BaggingClassifier": "Bagging",
    "sklearn.ensemble.GradientBoostingClassifier": "LogitBoost",
    "sklearn.ensemble.ExtraTreesClassifier": "ExtraTree RotationForest",
    "adaboost": "MultiBoostAB Vote Stacking",
    "j48": "REPTree Id3 LMT PART JRip DecisionTable HoeffdingTree J48graft",
    "cart": "SimpleCart",
    "rf": "RandomCommittee RandomSubSpace",
    "stump": "OneR",
}
_WRAPPERS = """AttributeSelectedClassifier ClassificationViaRegression CostSensitiveClassifier CVParameterSelection
FilteredClassifier InputMappedClassifier IterativeClassifierOptimizer MultiClassClassifier MultiScheme
RandomizableFilteredClassifier WeightedInstancesHandlerWrapper"""


def learner_class(name: str) -> type[Learner]:
    return getattr(import_module(f"arffkit.learners.{LEARNERS[name]}"), name)


def make_learner(spec: Any, settings: Mapping[str, Any] | None = None) -> Learner:
    """The learner for a spec such as `svm` or `J48 -C 0.1`, a Learner, or a scikit-learn classifier.

    `settings` then changes options by their readable names.
    """
    if not isinstance(spec, str):
        return _from_object(spec).with_settings(settings or {})
    name, *flags = split_words(spec) or [""]
    full_name, *presets = ALIASES.get(name.lower(), name).split() or [""]
    flags = [flag for flag in presets if flag not in flags] + flags
    learner = _named(full_name).with_flags(flags).with_settings(settings or {})
    if name.lower() == "svm" and "-R" not in flags and "coef0" not in map(str.lower, settings or {}):
        # The textbook polynomial kernel is (x.y + 1)^d. Weka's coef0 of 0 drops every lower-order term.
        polynomial = getattr(learner, "kernel", None) == "poly"
        return learner.with_settings({"coef0": 1.0}) if polynomial else learner
    return learner


def _from_object(classifier: Any) -> Learner:
    if isinstance(classifier, Learner):
        return classifier
    if hasattr(classifier, "to_learner"):  # one of arffkit.estimators
        return classifier.to_learner()

    from arffkit.learners.scikit.learner import ScikitLearner

    return ScikitLearner.from_estimator(classifier)


def _named(name: str) -> Learner:
    if name.startswith("sklearn."):
        from arffkit.learners.scikit.learner import ScikitLearner

        return ScikitLearner.from_name(name)
    short = name.rpartition(".")[2].lower()
    for known in LEARNERS:
        if short == known.lower():
            learner = learner_class(known)()
            if f".{learner.weka_class}".lower().endswith(f".{name}".lower()):
                return learner
    raise OptionError(_unknown(name, short))


def _unknown(name: str, short: str) -> str:
    advice = "`arffkit classifiers` lists them all."
    for substitute, lacking in _SUBSTITUTES.items():
        for weka_name in lacking.split():
            if short == weka_name.lower():
                return (
                    f"{weka_name} is a Weka classifier that arffkit does not have. The nearest is "
                    f"--classifier {substitute}, though its figures will differ from Weka's. {advice}"
                )
    if short in map(str.lower, _WRAPPERS.split()):
        return f"{name} is a Weka wrapper that arffkit does not have. Give the classifier inside it. {advice}"
    return f"There is no classifier {name!r}.{did_you_mean(short, [*LEARNERS, *ALIASES])} {advice}"
