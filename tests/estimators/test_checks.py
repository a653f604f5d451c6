"""scikit-learn's own checks."""

import pytest
from sklearn.utils.estimator_checks import parametrize_with_checks

from arffkit.estimators import (
    J48,
    SMO,
    AdaBoostM1,
    BayesNet,
    DecisionStump,
    FilteredClassifier,
    IBk,
    KStar,
    LibLINEAR,
    LibSVM,
    Logistic,
    MultilayerPerceptron,
    NaiveBayes,
    NaiveBayesMultinomial,
    OneR,
    RandomForest,
    RandomTree,
)

WHY_WEIGHTS_ARE_NOT_COPIES = {
    RandomTree: "Weka seeds a tree from a row that it draws by position.",
    RandomForest: "A bag has as many draws as there are rows, whatever their weights.",
    DecisionStump: "Rows of weight 0 still place thresholds.",
    AdaBoostM1: "Rows of weight 0 still place the stumps' thresholds.",
    BayesNet: "Discretize counts the possible cuts by rows, whatever their weights.",
    FilteredClassifier: "Discretize counts the possible cuts by rows, whatever their weights.",
    IBk: "A row is one neighbour, whatever its weight.",
    NaiveBayes: "Rows of weight 0 still count towards a number's precision.",
    LibSVM: "The solver stops within its tolerance, at a point that depends on the rows.",
    LibLINEAR: "The solver stops within its tolerance, at a point that depends on the rows.",
    Logistic: "The optimiser stops short of the minimum, at a point that depends on the rows.",
    MultilayerPerceptron: "A weight multiplies the learning rate for its row.",
    SMO: "The solver stops within its tolerance, at a point that depends on the rows.",
}


def expected_failures(estimator):
    reason = WHY_WEIGHTS_ARE_NOT_COPIES.get(type(estimator))
    return {f"check_sample_weight_equivalence_on_{form}_data": reason for form in ("dense", "sparse") if reason}


@pytest.mark.filterwarnings("ignore::arffkit.ArffkitWarning")
@parametrize_with_checks(
    [
        J48(),
        RandomTree(),
        RandomForest(n_estimators=10),
        BayesNet(),
        DecisionStump(),
        FilteredClassifier(),
        IBk(),
        KStar(),
        NaiveBayes(),
        NaiveBayesMultinomial(),
        OneR(),
        AdaBoostM1(),
        LibSVM(),
        LibLINEAR(),
        Logistic(),
        MultilayerPerceptron(max_iter=20),
        SMO(),
    ],
    expected_failed_checks=expected_failures,
)
def test_scikit_learn_check(estimator, check):
    check(estimator)
