"""Every scheme that arffkit has, and the names by which users can call it.

A scheme's module is imported only when it is asked for, so that a command pays for no other scheme.
"""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from arffkit.schemes.options import When

#: For each kind, Weka's class names and the modules within arffkit that define classes of the same last name.
#: Where a typed name fits two, the first is meant.
SCHEMES: dict[str, dict[str, str]] = {
    "classifier": {
        "weka.classifiers.bayes.BayesNet": "learners.bayes.bayes_net",
        "weka.classifiers.bayes.NaiveBayes": "learners.bayes.naive_bayes",
        "weka.classifiers.bayes.NaiveBayesMultinomial": "learners.bayes.multinomial",
        "weka.classifiers.bayes.NaiveBayesUpdateable": "learners.bayes.naive_bayes",
        "weka.classifiers.functions.LibLINEAR": "learners.functions.svm.liblinear",
        "weka.classifiers.functions.LibSVM": "learners.functions.svm.libsvm",
        "weka.classifiers.functions.LinearRegression": "learners.functions.linear.learner",
        "weka.classifiers.functions.Logistic": "learners.functions.logistic.learner",
        "weka.classifiers.functions.MultilayerPerceptron": "learners.functions.perceptron.learner",
        "weka.classifiers.functions.SMO": "learners.functions.smo.classifier",
        "weka.classifiers.functions.SMOreg": "learners.functions.smo.regressor",
        "weka.classifiers.lazy.IBk": "learners.lazy.ibk",
        "weka.classifiers.lazy.KStar": "learners.lazy.kstar",
        "weka.classifiers.meta.AdaBoostM1": "learners.meta.adaboost",
        "weka.classifiers.meta.AttributeSelectedClassifier": "selection.classifier",
        "weka.classifiers.meta.Bagging": "learners.meta.bagging",
        "weka.classifiers.meta.ClassificationViaRegression": "learners.meta.via_regression",
        "weka.classifiers.meta.CostSensitiveClassifier": "learners.meta.cost_sensitive",
        "weka.classifiers.meta.CVParameterSelection": "learners.meta.tuning",
        "weka.classifiers.meta.FilteredClassifier": "learners.meta.filtered",
        "weka.classifiers.meta.LogitBoost": "learners.meta.logitboost",
        "weka.classifiers.meta.Stacking": "learners.meta.stacking",
        "weka.classifiers.meta.Vote": "learners.meta.vote",
        "weka.classifiers.rules.JRip": "learners.rules.jrip.learner",
        "weka.classifiers.rules.OneR": "learners.rules.one_r",
        "weka.classifiers.rules.PART": "learners.rules.part.learner",
        "weka.classifiers.rules.Prism": "learners.rules.prism",
        "weka.classifiers.rules.ZeroR": "learners.rules.zero_r",
        "weka.classifiers.trees.DecisionStump": "learners.trees.stump.learner",
        "weka.classifiers.trees.Id3": "learners.trees.id3",
        "weka.classifiers.trees.J48": "learners.trees.j48.learner",
        "weka.classifiers.trees.M5P": "learners.trees.m5p.learner",
        "weka.classifiers.trees.RandomForest": "learners.trees.forest.random_forest",
        "weka.classifiers.trees.RandomTree": "learners.trees.forest.random_tree",
        "weka.classifiers.trees.REPTree": "learners.trees.reptree.learner",
    },
    "associator": {
        "weka.associations.Apriori": "associations.apriori",
        "weka.associations.FPGrowth": "associations.fpgrowth",
    },
    "clusterer": {
        "weka.clusterers.EM": "clusterers.em.learner",
        "weka.clusterers.HierarchicalClusterer": "clusterers.hierarchy.learner",
        "weka.clusterers.SimpleKMeans": "clusterers.kmeans.learner",
    },
    "distance": {
        "weka.core.EuclideanDistance": "learners.distances",
        "weka.core.ManhattanDistance": "learners.distances",
    },
    "filter": {
        "weka.filters.AllFilter": "filters.multi",
        "weka.filters.MultiFilter": "filters.multi",
        "weka.filters.unsupervised.attribute.AddCluster": "clusterers.add_cluster",
        "weka.filters.unsupervised.attribute.Discretize": "filters.attribute.discretize",
        "weka.filters.unsupervised.attribute.NominalToBinary": "filters.attribute.indicators",
        "weka.filters.unsupervised.attribute.NominalToString": "filters.attribute.retyping",
        "weka.filters.unsupervised.attribute.Normalize": "filters.attribute.scaling",
        "weka.filters.unsupervised.attribute.NumericToBinary": "filters.attribute.retyping",
        "weka.filters.unsupervised.attribute.NumericToNominal": "filters.attribute.retyping",
        "weka.filters.unsupervised.attribute.PrincipalComponents": "selection.components",
        "weka.filters.unsupervised.attribute.Remove": "filters.attribute.choosing",
        "weka.filters.unsupervised.attribute.RemoveUseless": "filters.attribute.choosing",
        "weka.filters.unsupervised.attribute.Reorder": "filters.attribute.choosing",
        "weka.filters.unsupervised.attribute.ReplaceMissingValues": "filters.attribute.missing",
        "weka.filters.unsupervised.attribute.Standardize": "filters.attribute.scaling",
        "weka.filters.unsupervised.attribute.StringToNominal": "filters.attribute.retyping",
        "weka.filters.unsupervised.attribute.StringToWordVector": "filters.text.word_vector",
        "weka.filters.unsupervised.instance.Randomize": "filters.instance.splitting",
        "weka.filters.unsupervised.instance.RemoveDuplicates": "filters.instance.removing",
        "weka.filters.unsupervised.instance.RemovePercentage": "filters.instance.splitting",
        "weka.filters.unsupervised.instance.RemoveWithValues": "filters.instance.removing",
        "weka.filters.unsupervised.instance.Resample": "filters.instance.resample",
        "weka.filters.supervised.attribute.AttributeSelection": "selection.filter",
        "weka.filters.supervised.attribute.Discretize": "filters.attribute.supervised_discretize",
        "weka.filters.supervised.attribute.NominalToBinary": "filters.attribute.supervised_indicators",
        "weka.filters.supervised.instance.ClassBalancer": "filters.instance.balancing",
        "weka.filters.supervised.instance.Resample": "filters.instance.balancing",
        "weka.filters.supervised.instance.SMOTE": "filters.instance.smote",
        "weka.filters.supervised.instance.SpreadSubsample": "filters.instance.balancing",
        "weka.filters.supervised.instance.StratifiedRemoveFolds": "filters.instance.splitting",
    },
    "evaluator": {
        "weka.attributeSelection.CfsSubsetEval": "selection.evaluators.cfs",
        "weka.attributeSelection.ChiSquaredAttributeEval": "selection.evaluators.tables",
        "weka.attributeSelection.CorrelationAttributeEval": "selection.evaluators.correlation",
        "weka.attributeSelection.GainRatioAttributeEval": "selection.evaluators.tables",
        "weka.attributeSelection.InfoGainAttributeEval": "selection.evaluators.tables",
        "weka.attributeSelection.PrincipalComponents": "selection.evaluators.components",
        "weka.attributeSelection.ReliefFAttributeEval": "selection.evaluators.relief",
        "weka.attributeSelection.SymmetricalUncertAttributeEval": "selection.evaluators.tables",
        "weka.attributeSelection.WrapperSubsetEval": "selection.evaluators.wrapper",
    },
    "search": {
        "weka.attributeSelection.BestFirst": "selection.searches.best_first",
        "weka.attributeSelection.GreedyStepwise": "selection.searches.greedy",
        "weka.attributeSelection.Ranker": "selection.searches.ranker",
    },
    "tokenizer": {
        "weka.core.tokenizers.NGramTokenizer": "filters.text.tokenizers",
        "weka.core.tokenizers.WordTokenizer": "filters.text.tokenizers",
    },
    "kernel": {
        "weka.classifiers.functions.supportVector.NormalizedPolyKernel": "learners.functions.smo.kernels",
        "weka.classifiers.functions.supportVector.PolyKernel": "learners.functions.smo.kernels",
        "weka.classifiers.functions.supportVector.Puk": "learners.functions.smo.kernels",
        "weka.classifiers.functions.supportVector.RBFKernel": "learners.functions.smo.kernels",
    },
    "optimizer": {
        "weka.classifiers.functions.supportVector.RegSMOImproved": "learners.functions.smo.regressor",
    },
}

#: For each kind that scikit-learn can supply too, the module and class that wrap its estimators.
_SCIKIT_WRAPPERS = {"classifier": ("learners.scikit.learner", "ScikitLearner")}


class ConditionalDefault(NamedTuple):
    """A value that an option has under some condition, until the user sets it."""

    option: str
    value: Any
    when: When


class Preset(NamedTuple):
    """What a short name stands for, on its own or inside another scheme."""

    spec: str
    conditional_defaults: tuple[ConditionalDefault, ...] = ()
    #: What it stands for when the class is numeric, if that differs.
    numeric_spec: str | None = None


PRESETS: dict[str, dict[str, Preset]] = {
    "classifier": {
        # The textbook polynomial kernel is (x.y + 1)^d. Weka's coef0 of 0 drops every lower-order term.
        "svm": Preset("LibSVM -Z", (ConditionalDefault("coef0", 1.0, When("kernel", ("poly",))),), "LibSVM -Z -S 3"),
        "linear-svm": Preset("LibLINEAR -Z", numeric_spec="LibSVM -Z -S 3 -K 0"),
        "tree": Preset("J48", numeric_spec="M5P"),
        "rf": Preset("RandomForest"),
        "random-forest": Preset("RandomForest"),
        "adaboost": Preset("AdaBoostM1"),
        "stump": Preset("DecisionStump"),
        "cart": Preset("sklearn.tree.DecisionTreeClassifier", numeric_spec="sklearn.tree.DecisionTreeRegressor"),
    },
    "distance": {"euclidean": Preset("EuclideanDistance"), "manhattan": Preset("ManhattanDistance")},
    "evaluator": {
        "cfs": Preset("CfsSubsetEval"),
        "chisquared": Preset("ChiSquaredAttributeEval"),
        "correlation": Preset("CorrelationAttributeEval"),
        "gainratio": Preset("GainRatioAttributeEval"),
        "infogain": Preset("InfoGainAttributeEval"),
        "relieff": Preset("ReliefFAttributeEval"),
        "wrapper": Preset("WrapperSubsetEval"),
    },
    "kernel": {"linear": Preset("PolyKernel"), "poly": Preset("PolyKernel -E 3 -L"), "rbf": Preset("RBFKernel")},
}


def presets_of(kind: str) -> Mapping[str, Preset]:
    return PRESETS.get(kind, {})


def full_name(kind: str, typed: str) -> str | None:
    """The class that a name stands for. It may be in any case, and may leave out any of the packages."""
    *packages, last = typed.lower().split(".")
    for weka_class in SCHEMES.get(kind, ()):
        *own_packages, own_last = weka_class.lower().split(".")
        remaining = iter(own_packages)
        if last == own_last and all(package in remaining for package in packages):
            return weka_class
    return None


@cache
def short_name(kind: str, weka_class: str) -> str:
    """The last name, with one package before it if the last name alone means another scheme."""
    *packages, last = weka_class.split(".")
    spellings = (last, *(f"{package}.{last}" for package in packages))
    return next((name for name in spellings if full_name(kind, name) == weka_class), last)


def scheme_class(kind: str, weka_class: str) -> Any:
    return _imported(SCHEMES[kind][weka_class], weka_class.rpartition(".")[2])


def scheme_classes(kind: str) -> list[Any]:
    return [scheme_class(kind, weka_class) for weka_class in SCHEMES[kind]]


def scikit_wrapper(kind: str) -> Any:
    """The scheme class with `from_name` and `from_estimator` for this kind, or None."""
    return _imported(*_SCIKIT_WRAPPERS[kind]) if kind in _SCIKIT_WRAPPERS else None


def _imported(module: str, name: str) -> Any:
    return getattr(import_module(f"arffkit.{module}"), name)
