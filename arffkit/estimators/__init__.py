# Written by `make generated` from the schemes' declarations. Change those, not this file.
"""arffkit's learners as scikit-learn estimators, and Weka's folds as a splitter."""

from arffkit.estimators.classifiers import AdaBoostM1 as AdaBoostM1
from arffkit.estimators.classifiers import DecisionStump as DecisionStump
from arffkit.estimators.classifiers import FilteredClassifier as FilteredClassifier
from arffkit.estimators.classifiers import J48 as J48
from arffkit.estimators.classifiers import LibLINEAR as LibLINEAR
from arffkit.estimators.classifiers import LibSVM as LibSVM
from arffkit.estimators.classifiers import NaiveBayesMultinomial as NaiveBayesMultinomial
from arffkit.estimators.classifiers import RandomForest as RandomForest
from arffkit.estimators.classifiers import RandomTree as RandomTree
from arffkit.estimators.classifiers import ZeroR as ZeroR
from arffkit.estimators.splitter import WekaFolds as WekaFolds

__all__ = [
    "AdaBoostM1",
    "DecisionStump",
    "FilteredClassifier",
    "J48",
    "LibLINEAR",
    "LibSVM",
    "NaiveBayesMultinomial",
    "RandomForest",
    "RandomTree",
    "ZeroR",
    "WekaFolds",
]
