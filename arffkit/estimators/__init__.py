"""arffkit's learners as scikit-learn estimators, and Weka's folds as a splitter."""

from arffkit.estimators.classifiers import (
    J48,
    AdaBoostM1,
    DecisionStump,
    LibLINEAR,
    LibSVM,
    RandomForest,
    RandomTree,
)
from arffkit.estimators.splitter import WekaFolds

__all__ = ["J48", "AdaBoostM1", "DecisionStump", "LibLINEAR", "LibSVM", "RandomForest", "RandomTree", "WekaFolds"]
