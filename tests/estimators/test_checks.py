"""scikit-learn's own checks, on the estimators of every registered learner."""

import pytest
from sklearn.utils.estimator_checks import parametrize_with_checks

from arffkit import estimators
from tests.registered import USES
from tools.estimator_source import estimator_name

WHY_WEIGHTS_ARE_NOT_COPIES = {
    "RandomTree": "Weka seeds a tree from a row that it draws by position.",
    "RandomForest": "A bag has as many draws as there are rows, whatever their weights.",
    "DecisionStump": "Rows of weight 0 still place thresholds.",
    "AdaBoostM1": "Rows of weight 0 still place the stumps' thresholds.",
    "Bagging": "A bag has as many draws as there are rows, whatever their weights.",
    "LogitBoost": "Rows of weight 0 still place the stumps' thresholds.",
    "BayesNet": "Discretize counts the possible cuts by rows, whatever their weights.",
    "FilteredClassifier": "Discretize counts the possible cuts by rows, whatever their weights.",
    "IBk": "A row is one neighbour, whatever its weight.",
    "NaiveBayes": "Rows of weight 0 still count towards a number's precision.",
    "NaiveBayesUpdateable": "Rows of weight 0 still count towards a number's precision.",
    "JRip": "A row is dealt to one fold, whatever its weight.",
    "REPTree": "A row is dealt to one fold, whatever its weight.",
    "LinearRegression": "The choice of inputs counts rows, whatever their weights.",
    "LibSVM": "The solver stops within its tolerance, at a point that depends on the rows.",
    "LibLINEAR": "The solver stops within its tolerance, at a point that depends on the rows.",
    "Logistic": "The optimiser stops short of the minimum, at a point that depends on the rows.",
    "MultilayerPerceptron": "A weight multiplies the learning rate for its row.",
    "SMOreg": "The solver stops within its tolerance, at a point that depends on the rows.",
    "SMO": "The solver stops within its tolerance, at a point that depends on the rows.",
}


#: Parameters that keep a check short.
QUICK = {"n_estimators": 5, "max_iter": 20}
#: The checks give only numbers, which a learner that needs labels as inputs refuses.
CHECKED = [(learner, kind) for learner, kind in USES if "numeric" in learner.capabilities.inputs]


def expected_failures(estimator):
    reason = WHY_WEIGHTS_ARE_NOT_COPIES.get(estimator.to_scheme().name)
    return {f"check_sample_weight_equivalence_on_{form}_data": reason for form in ("dense", "sparse") if reason}


def quick_estimator(learner, kind):
    estimator = getattr(estimators, estimator_name(learner, kind))()
    return estimator.set_params(**{name: QUICK[name] for name in estimator.get_params().keys() & QUICK})


@pytest.mark.filterwarnings("ignore::arffkit.ArffkitWarning")
@parametrize_with_checks([quick_estimator(*use) for use in CHECKED], expected_failed_checks=expected_failures)
def test_scikit_learn_check(estimator, check):
    check(estimator)
