# Written by `make generated` from the schemes' declarations. Change those, not this file.
"""The classifiers as scikit-learn estimators."""

from dataclasses import dataclass
from typing import Any

import arffkit.estimators.additions as additions
from arffkit.estimators.adapter import ClassifierAdapter


@dataclass(kw_only=True, eq=False, repr=False)
class AdaBoostM1(ClassifierAdapter):
    """Weka's AdaBoostM1. Boosting: each model is trained with more weight on the rows that the last one got wrong.

    Parameters
    ----------
    resample : true or false, default=False
        Train on rows drawn by weight, not on weighted rows. Weka's -Q.
    weight_percent : a whole number from 1 to 100, default=100
        Train on the heaviest rows, up to this share of the weight. Weka's -P.
    random_state : a whole number of 32 bits, default=1
        The seed of the random numbers. Weka's -S.
    n_estimators : a whole number from 0, default=10
        The most rounds. Weka's -I.
    estimator : any classifier, default=None
        The base learner. Its own flags follow --, or are set as estimator.NAME. Weka's -W. None is DecisionStump.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.meta.AdaBoostM1"

    resample: bool = False
    weight_percent: int = 100
    random_state: int | None = 1
    n_estimators: int = 10
    estimator: Any = None


@dataclass(kw_only=True, eq=False, repr=False)
class AttributeSelectedClassifier(additions.SelectedAdapter, ClassifierAdapter):
    """Weka's AttributeSelectedClassifier. A classifier behind a selection of attributes, which is made on the training
    rows only.

    Its `fit` takes no weights. With no `search`, an evaluator of single attributes gets Ranker.

    Parameters
    ----------
    evaluator : any evaluator, default=None
        What gives merits. Its own options are set as evaluator.NAME. Weka's -E. None is CfsSubsetEval.
    search : any search, default=None
        What chooses by them, by default Ranker if they are of single attributes. Its options are set as search.NAME.
        Weka's -S. None is BestFirst.
    estimator : any classifier, default=None
        The base learner. Its own flags follow --, or are set as estimator.NAME. Weka's -W. None is J48.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.meta.AttributeSelectedClassifier"

    evaluator: Any = None
    search: Any = None
    estimator: Any = None


@dataclass(kw_only=True, eq=False, repr=False)
class Bagging(additions.BaggingAdapter, ClassifierAdapter):
    """Weka's Bagging. Models of one learner, each trained on its own sample of the rows, whose answers are averaged.

    The same seed gives the same samples as in Weka. It also has oob_score_.

    Parameters
    ----------
    bag_percent : a whole number from 1 to 100, default=100
        The size of each sample, in percent of the rows. Weka's -P.
    oob_score : true or false, default=False
        Score each training row with the models that did not see it. Weka's -O.
    copies_as_weights : true or false, default=False
        Give a row that is drawn several times a weight, in place of copies. Weka's -represent-copies-using-weights.
    print_models : true or false, default=False
        Put every model in the text. Weka's -print.
    random_state : a whole number of 32 bits, default=1
        The seed of the random numbers. Weka's -S.
    n_estimators : a whole number from 1 to 100000, default=10
        The number of models. Weka's -I.
    estimator : any classifier, default=None
        The base learner. Its own flags follow --, or are set as estimator.NAME. Weka's -W. None is REPTree.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.meta.Bagging"

    bag_percent: int = 100
    oob_score: bool = False
    copies_as_weights: bool = False
    print_models: bool = False
    random_state: int | None = 1
    n_estimators: int = 10
    estimator: Any = None


@dataclass(kw_only=True, eq=False, repr=False)
class BayesNet(ClassifierAdapter):
    """Weka's BayesNet. A Bayesian network over binned inputs, in which each input depends on the class and maybe on
    other inputs.

    Parameters
    ----------
    search : one of K2 (weka.classifiers.bayes.net.search.local.K2), TAN (weka.classifiers.bayes.net.search.local.TAN),
            default="K2"
        K2 picks parents among the earlier inputs, and TAN links all inputs into a tree. Weka's -Q.
    max_parents : a whole number from 1, default=1
        For K2: the most parents of a node, with the class. 1 gives naive Bayes. Weka's -P.
    alpha : a number above 0, default=0.5
        The count that is added to every cell of the tables. Weka's -A.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.bayes.BayesNet"

    search: str = "K2"
    max_parents: int = 1
    alpha: float = 0.5


@dataclass(kw_only=True, eq=False, repr=False)
class CVParameterSelection(additions.TuningAdapter, ClassifierAdapter):
    """Weka's CVParameterSelection. A learner whose options are tuned by cross-validation on the training rows alone.

    As in Weka, it takes no weights. It also has best_params_.

    Parameters
    ----------
    ranges : a list with ; between its items, each a flag, its lowest and highest value and the number of values, such
            as "C 0.1 0.5 5", default=None
        The base learner's options to tune, with -P before each. Weka's -P. None is an empty list.
    cv : a whole number from 2, default=10
        The number of folds of the training rows. Weka's -X.
    random_state : a whole number of 32 bits, default=1
        The seed of the random numbers. Weka's -S.
    estimator : any classifier, default=None
        The base learner. Its own flags follow --, or are set as estimator.NAME. Weka's -W. None is ZeroR.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.meta.CVParameterSelection"

    ranges: Any = None
    cv: int = 10
    random_state: int | None = 1
    estimator: Any = None


@dataclass(kw_only=True, eq=False, repr=False)
class ClassificationViaRegression(additions.UnweightedAdapter, ClassifierAdapter):
    """Weka's ClassificationViaRegression. One regression for each class, which predicts 1 for that class and 0 for the
    others.

    As in Weka, it takes no weights.

    Parameters
    ----------
    estimator : any classifier, default=None
        The learner for a numeric class. Its own flags follow --, or are set as estimator.NAME. Weka's -W. None is M5P.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.meta.ClassificationViaRegression"

    estimator: Any = None


@dataclass(kw_only=True, eq=False, repr=False)
class CostSensitiveClassifier(additions.CostAdapter, ClassifierAdapter):
    """Weka's CostSensitiveClassifier. A learner that avoids costly errors, by weighting the rows or by choosing the
    cheapest prediction.

    The cost matrix follows the categories of a categorical y, and otherwise `classes_`.

    Parameters
    ----------
    cost_matrix : a matrix such as [0 1; 5 0], or a .cost file, default=None
        The costs, with a row for each actual class. Without them, every error costs 1. Weka's -cost-matrix. None is an
        empty list.
    minimize_expected_cost : true or false, default=False
        Predict the class with the least expected cost, in place of weighting the rows. Weka's -M.
    random_state : a whole number of 32 bits, default=1
        The seed of the random numbers. Weka's -S.
    estimator : any classifier, default=None
        The base learner. Its own flags follow --, or are set as estimator.NAME. Weka's -W. None is ZeroR.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.meta.CostSensitiveClassifier"

    cost_matrix: Any = None
    minimize_expected_cost: bool = False
    random_state: int | None = 1
    estimator: Any = None


@dataclass(kw_only=True, eq=False, repr=False)
class DecisionStump(additions.WeakAdapter, ClassifierAdapter):
    """Weka's DecisionStump. A tree of one test, with a third branch for missing values: the usual base for boosting.

    On its own it is a weak learner.

    Parameters
    ----------
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.trees.DecisionStump"


@dataclass(kw_only=True, eq=False, repr=False)
class FilteredClassifier(ClassifierAdapter):
    """Weka's FilteredClassifier. A classifier behind a filter, which learns from the training rows only.

    Parameters
    ----------
    filter : any filter, default=None
        The filter. Its own options are set as filter.NAME. Weka's -F. None is supervised.Discretize.
    random_state : a whole number of 32 bits, default=1
        The seed of the random numbers. Weka's -S.
    estimator : any classifier, default=None
        The base learner. Its own flags follow --, or are set as estimator.NAME. Weka's -W. None is J48.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.meta.FilteredClassifier"

    filter: Any = None
    random_state: int | None = 1
    estimator: Any = None


@dataclass(kw_only=True, eq=False, repr=False)
class IBk(ClassifierAdapter):
    """Weka's IBk. The k nearest neighbours: the training rows that are nearest to a row vote on it.

    Parameters
    ----------
    n_neighbors : a whole number from 1, default=1
        The number of neighbours. Rows that tie with the last one vote too. Weka's -K.
    window : a whole number from 0, default=0
        Keep only so many of the last training rows; 0 is all. Weka's -W.
    cross_validate : true or false, default=False
        Choose the best number up to n_neighbors, by leaving out each row in turn. Weka's -X.
    weights : one of uniform (no flag), distance (-I), similarity (-F), default="uniform"
        A neighbour's vote is 1, 1 / distance, or 1 - distance. Weka's -I or -F.
    metric : any distance, default=None
        How far apart two rows are. Its own option is set as metric.normalize. Weka's -A. None is EuclideanDistance.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.lazy.IBk"

    n_neighbors: int = 1
    window: int = 0
    cross_validate: bool = False
    weights: str = "uniform"
    metric: Any = None


@dataclass(kw_only=True, eq=False, repr=False)
class Id3(additions.UnweightedAdapter, ClassifierAdapter):
    """Weka's Id3. The textbook tree on nominal inputs: information gain, a branch for each label, and no pruning.

    As in Weka, it takes no weights.

    Parameters
    ----------
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.trees.Id3"


@dataclass(kw_only=True, eq=False, repr=False)
class J48(ClassifierAdapter):
    """Weka's J48. The C4.5 decision tree: gain ratio, a branch for each label, and pessimistic pruning.

    Parameters
    ----------
    confidence : a number above 0 and below 1, default=0.25
        Lower values prune more. Weka's -C.
    min_leaf : a whole number from 1, default=2
        The least weight in two branches of a test. Weka's -M.
    unpruned : true or false, default=False
        Do not prune. Weka's -U.
    binary_splits : true or false, default=False
        Test one label against the rest, not a branch for each. Weka's -B.
    mdl_correction : true or false, default=True
        Charge a numeric test for the number of cuts tried. Weka's -J.
    actual_thresholds : true or false, default=True
        Move thresholds from midpoints to values in the data. Weka's -doNotMakeSplitPointActualValue.
    reduced_error_pruning : true or false, default=False
        Prune by the errors on held-out rows, not by confidence. Weka's -R.
    folds : a whole number from 2, default=3
        With -R, one of so many is held out. Weka's -N.
    collapse : true or false, default=True
        Drop subtrees that do not lower the training error. Weka's -O.
    subtree_raising : true or false, default=True
        Let pruning replace a node by its largest branch. Weka's -S.
    laplace : true or false, default=False
        Smooth the probabilities by adding 1 to each class. Weka's -A.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.trees.J48"

    confidence: float = 0.25
    min_leaf: int = 2
    unpruned: bool = False
    binary_splits: bool = False
    mdl_correction: bool = True
    actual_thresholds: bool = True
    reduced_error_pruning: bool = False
    folds: int = 3
    collapse: bool = True
    subtree_raising: bool = True
    laplace: bool = False


@dataclass(kw_only=True, eq=False, repr=False)
class JRip(ClassifierAdapter):
    """Weka's JRip. RIPPER: rules for each class in turn, from the rarest, grown, pruned and then optimised.

    Parameters
    ----------
    folds : a whole number from 2, default=3
        One of so many prunes each rule. Weka's -F.
    min_weight : a number of at least 0, default=2.0
        The least weight of its own class that a rule must cover. Weka's -N.
    optimizations : a whole number from 0, default=2
        Passes that revise or replace each rule. Weka's -O.
    random_state : a whole number of 64 bits, default=1
        The seed of the random numbers. Weka's -S.
    check_error_rate : true or false, default=True
        Reject a rule that is wrong half the time. Weka's -E.
    pruning : true or false, default=True
        Prune and optimise the rules. Weka's -P.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.rules.JRip"

    folds: int = 3
    min_weight: float = 2.0
    optimizations: int = 2
    random_state: int | None = 1
    check_error_rate: bool = True
    pruning: bool = True


@dataclass(kw_only=True, eq=False, repr=False)
class KStar(additions.UnweightedAdapter, ClassifierAdapter):
    """Weka's KStar. Every training row votes, by how probable it is that the row to predict turns into it.

    As in Weka, it takes no weights.

    Parameters
    ----------
    blend : a whole number from 0 to 100, default=20
        How many rows count, in percent: 0 is only the nearest, and 100 is all alike. Weka's -B.
    missing : one of average (a), ignore (d), maximum (m), normal (n), default="average"
        A training row that lacks a value counts as average, not at all, as the farthest, or with a factor of 1. Weka's
        -M.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.lazy.KStar"

    blend: int = 20
    missing: str = "average"


@dataclass(kw_only=True, eq=False, repr=False)
class LibLINEAR(additions.SvmAdapter, ClassifierAdapter):
    """Weka's LibLINEAR. A linear support vector machine or logistic regression, one class against the rest.

    As in Weka, it does not scale the inputs unless `normalize` is set, which most data needs.

    `class_weight` may also be a dictionary or "balanced". Without `probability`, probabilities are 0 or 1.

    Parameters
    ----------
    solver : one of L2R_LR (0), L2R_L2LOSS_SVC_DUAL (1), L2R_L2LOSS_SVC (2), L2R_L1LOSS_SVC_DUAL (3), MCSVM_CS (4),
            L1R_L2LOSS_SVC (5), L1R_LR (6), L2R_LR_DUAL (7), default="L2R_L2LOSS_SVC_DUAL"
        The penalty and loss; LR is logistic regression. Weka's -S.
    C : a number above 0, default=1.0
        The cost of a row inside the margin: higher fits closer. Weka's -C.
    tol : a number above 0, default=0.001
        The solver's tolerance. Weka's -E.
    bias : a number, default=1.0
        The value of an added constant input; negative for none. Weka's -B.
    normalize : true or false, default=False
        Scale each input to [0, 1]. Weka's -Z.
    class_weight : a list such as "1 2.5", each a number above 0, default=None
        A factor on C for each class, in the header's order. Weka's -W. None is an empty list.
    probability : true or false, default=False
        Give class probabilities. Only for logistic regression. Weka's -P.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.functions.LibLINEAR"

    solver: str = "L2R_L2LOSS_SVC_DUAL"
    C: float = 1.0
    tol: float = 0.001
    bias: float = 1.0
    normalize: bool = False
    class_weight: Any = None
    probability: bool = False


@dataclass(kw_only=True, eq=False, repr=False)
class LibSVM(additions.SvmAdapter, ClassifierAdapter):
    """Weka's LibSVM. A support vector machine with a kernel: one for each pair of classes, or one that predicts a
    number.

    As in Weka, it does not scale the inputs unless `normalize` is set, which most data needs.

    `class_weight` may also be a dictionary or "balanced". Without `probability`, probabilities are 0 or 1.

    Parameters
    ----------
    svm_type : one of C-SVC (0), nu-SVC (1), epsilon-SVR (3), nu-SVR (4), default="C-SVC"
        SVC is for a nominal class, and SVR for a numeric one. Weka's -S.
    kernel : one of linear (0), poly (1), rbf (2), sigmoid (3), default="rbf"
        The kernel. Weka's -K.
    degree : a whole number from 0, default=3
        The d of the polynomial kernel (gamma x.y + coef0)^d. Weka's -D.
    gamma : a number of at least 0, default=0.0
        The kernel's scale: higher bends more. 0 is 1 / inputs. Weka's -G.
    coef0 : a number, default=0.0
        The constant in the polynomial and sigmoid kernels. Weka's -R.
    nu : a number above 0 and at most 1, default=0.5
        For nu-SVC and nu-SVR: the least share of support vectors. Weka's -N.
    cache_size : a number above 0, default=40.0
        The least megabytes for kernel values. It changes no result. Weka's -M.
    C : a number above 0, default=1.0
        The cost of a row inside the margin: higher fits closer. Weka's -C.
    tol : a number above 0, default=0.001
        The solver's tolerance. Weka's -E.
    shrinking : true or false, default=True
        Let the solver set aside rows that seem settled. Weka's -H.
    normalize : true or false, default=False
        Scale each numeric input, and a numeric class, to [0, 1]. Weka's -Z.
    class_weight : a list such as "1 2.5", each a number above 0, default=None
        A factor on C for each class, in the header's order. Weka's -W. None is an empty list.
    probability : true or false, default=False
        Estimate class probabilities, and predict the most probable. Weka's -B.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.functions.LibSVM"

    svm_type: str = "C-SVC"
    kernel: str = "rbf"
    degree: int = 3
    gamma: float = 0.0
    coef0: float = 0.0
    nu: float = 0.5
    cache_size: float = 40.0
    C: float = 1.0
    tol: float = 0.001
    shrinking: bool = True
    normalize: bool = False
    class_weight: Any = None
    probability: bool = False


@dataclass(kw_only=True, eq=False, repr=False)
class Logistic(additions.IterativeAdapter, ClassifierAdapter):
    """Weka's Logistic. Multinomial logistic regression with a ridge penalty.

    It also has n_iter_.

    Parameters
    ----------
    standardize : true or false, default=True
        Standardize the inputs while fitting, so the ridge is fair to all. Weka's -S.
    ridge : a number of at least 0, default=1e-08
        The penalty on the squared coefficients: lower fits closer. Weka's -R.
    max_iter : a whole number from -1, default=-1
        The most iterations; -1 is no limit. Weka's -M.
    decimals : a whole number from 0 to 20, default=4
        Decimals in the model's text. Weka's -num-decimal-places.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.functions.Logistic"

    standardize: bool = True
    ridge: float = 1e-08
    max_iter: int | None = -1
    decimals: int = 4


@dataclass(kw_only=True, eq=False, repr=False)
class LogitBoost(ClassifierAdapter):
    """Weka's LogitBoost. Boosting of the log-odds: each round fits a regression for each class to what the earlier
    rounds left.

    Parameters
    ----------
    resample : true or false, default=False
        Train on rows drawn by weight, not on weighted rows. Weka's -Q.
    weight_percent : a whole number from 1 to 100, default=100
        Train on the heaviest rows, up to this share of the weight. Weka's -P.
    tol : a number, default=-1.7976931348623157e308
        Stop once a round changes the training rows' log loss by less than this. Weka's -L.
    learning_rate : a number above 0 and at most 1e+06, default=1.0
        The shrinkage, which multiplies each model's answer. Weka's -H.
    max_response : a number of at least 1e-06 and at most 1e+50, default=3.0
        The cap on the size of the numbers to be learnt. Weka's -Z.
    random_state : a whole number of 32 bits, default=1
        The seed of the random numbers. Weka's -S.
    n_estimators : a whole number from 1, default=10
        The most rounds. Weka's -I.
    estimator : any classifier, default=None
        The learner for a numeric class. Its own flags follow --, or are set as estimator.NAME. Weka's -W. None is
        DecisionStump.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.meta.LogitBoost"

    resample: bool = False
    weight_percent: int = 100
    tol: float = -1.7976931348623157e308
    learning_rate: float = 1.0
    max_response: float = 3.0
    random_state: int | None = 1
    n_estimators: int = 10
    estimator: Any = None


@dataclass(kw_only=True, eq=False, repr=False)
class MultilayerPerceptron(additions.IterativeAdapter, ClassifierAdapter):
    """Weka's MultilayerPerceptron. A neural network of sigmoid units, trained by back-propagation one row at a time.

    It also has n_iter_.

    Parameters
    ----------
    learning_rate_init : a number above 0 and at most 1, default=0.3
        How far a row moves the weights. Weka's -L.
    momentum : a number of at least 0 and at most 1, default=0.2
        The share of a weight's last move that it makes again. Weka's -M.
    max_iter : a whole number from 1, default=500
        The epochs, which are passes over the rows. Weka's -N.
    validation_percent : a whole number from 0 to 99, default=0
        The rows that are held out to decide when to stop. Weka's -V.
    random_state : a whole number from 0, default=0
        The seed of the random numbers. Weka's -S.
    n_iter_no_change : a whole number from 1, default=20
        How often the validation error may fail to fall after its best. Weka's -E.
    hidden_layer_sizes : 0 or a list such as 5,3, in which i is the inputs, o the outputs, t their sum and a half of it,
            default="a"
        The units in each hidden layer. Weka's -H.
    indicators : true or false, default=True
        Give labels 0/1 columns. If not, a label is its index. Weka's -B.
    normalize_class : true or false, default=True
        Scale a numeric class to [-1, 1]. Weka's -C.
    normalize : true or false, default=True
        Scale the inputs to [-1, 1]. Weka's -I.
    reset : true or false, default=True
        If the error overflows, start again with half the learning rate. Weka's -R.
    decay : true or false, default=False
        Divide the learning rate by the epoch's number. Weka's -D.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.functions.MultilayerPerceptron"

    learning_rate_init: float = 0.3
    momentum: float = 0.2
    max_iter: int = 500
    validation_percent: int = 0
    random_state: int | None = 0
    n_iter_no_change: int = 20
    hidden_layer_sizes: str = "a"
    indicators: bool = True
    normalize_class: bool = True
    normalize: bool = True
    reset: bool = True
    decay: bool = False


@dataclass(kw_only=True, eq=False, repr=False)
class NaiveBayes(ClassifierAdapter):
    """Weka's NaiveBayes. Multiplies each class's prior by the likelihood of every input, as if the inputs were
    independent.

    Parameters
    ----------
    kernel_density : true or false, default=False
        Model a number by a kernel at each value, not by one normal curve. Weka's -K.
    discretize : true or false, default=False
        Turn numbers into bins first, by supervised Discretize. Weka's -D.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.bayes.NaiveBayes"

    kernel_density: bool = False
    discretize: bool = False


@dataclass(kw_only=True, eq=False, repr=False)
class NaiveBayesMultinomial(additions.CountsAdapter, ClassifierAdapter):
    """Weka's NaiveBayesMultinomial. Naive Bayes for counts, such as those of the words in a text.

    Its inputs are counts, which are never negative.

    Parameters
    ----------
    decimals : a whole number from 0 to 20, default=2
        Decimals in the model's text. Weka's -num-decimal-places.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.bayes.NaiveBayesMultinomial"

    decimals: int = 2


@dataclass(kw_only=True, eq=False, repr=False)
class NaiveBayesUpdateable(ClassifierAdapter):
    """Weka's NaiveBayesUpdateable. NaiveBayes under the name that Weka uses for learning row by row. Here it learns
    from all rows at once.

    Parameters
    ----------
    kernel_density : true or false, default=False
        Model a number by a kernel at each value, not by one normal curve. Weka's -K.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.bayes.NaiveBayesUpdateable"

    kernel_density: bool = False


@dataclass(kw_only=True, eq=False, repr=False)
class OneR(additions.OneRAdapter, ClassifierAdapter):
    """Weka's OneR. One rule on the best single attribute: a class for each of its labels or ranges.

    As in Weka, it takes no weights. Its probabilities are 0 or 1.

    Parameters
    ----------
    min_bucket : a whole number from 1, default=6
        The least number of rows of its own class in a range of a number. Weka's -B.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.rules.OneR"

    min_bucket: int = 6


@dataclass(kw_only=True, eq=False, repr=False)
class PART(ClassifierAdapter):
    """Weka's PART. A list of rules, each the largest leaf of a partial C4.5 tree on the rows that are left.

    Parameters
    ----------
    confidence : a number above 0 and below 1, default=0.25
        Lower values prune more. Weka's -C.
    min_leaf : a whole number from 1, default=2
        The least weight in two branches of a test. Weka's -M.
    unpruned : true or false, default=False
        Do not prune. Weka's -U.
    binary_splits : true or false, default=False
        Test one label against the rest, not a branch for each. Weka's -B.
    mdl_correction : true or false, default=True
        Charge a numeric test for the number of cuts tried. Weka's -J.
    actual_thresholds : true or false, default=True
        Move thresholds from midpoints to values in the data. Weka's -doNotMakeSplitPointActualValue.
    reduced_error_pruning : true or false, default=False
        Prune by the errors on held-out rows, not by confidence. Weka's -R.
    folds : a whole number from 2, default=3
        With -R, one of so many is held out. Weka's -N.
    random_state : a whole number of 32 bits, default=1
        With -R, the seed of the folds. Weka's -Q.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.rules.PART"

    confidence: float = 0.25
    min_leaf: int = 2
    unpruned: bool = False
    binary_splits: bool = False
    mdl_correction: bool = True
    actual_thresholds: bool = True
    reduced_error_pruning: bool = False
    folds: int = 3
    random_state: int | None = 1


@dataclass(kw_only=True, eq=False, repr=False)
class Prism(additions.UnweightedAdapter, ClassifierAdapter):
    """Weka's Prism. Rules that cover each class exactly, with no pruning. It takes only nominal inputs.

    As in Weka, it takes no weights.

    Parameters
    ----------
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.rules.Prism"


@dataclass(kw_only=True, eq=False, repr=False)
class REPTree(ClassifierAdapter):
    """Weka's REPTree. A quick tree, grown by information gain or variance, and pruned by its errors on held-out rows.

    Parameters
    ----------
    min_leaf : a whole number from 0, default=2
        The least weight in two branches of a test. Weka's -M.
    min_variance : a number of at least 0, default=0.001
        For a numeric class: a node with less than this share of the root's variance is not split. Weka's -V.
    folds : a whole number from 2, default=3
        One of so many is held out for pruning. Weka's -N.
    random_state : a whole number of 32 bits, default=1
        The seed of the random numbers. Weka's -S.
    max_depth : a whole number of 32 bits, default=-1
        The depth limit; -1 is none. Weka's -L.
    unpruned : true or false, default=False
        Do not prune, and grow on all the rows. Weka's -P.
    initial_count : a number of at least 0 and at most 1e+50, default=0.0
        Smooth the probabilities by adding this to each class. Weka's -I.
    spread_initial_count : true or false, default=False
        Divide that count among the classes. Weka's -R.
    decimals : a whole number from 0 to 20, default=2
        Decimals in the model's text. Weka's -num-decimal-places.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.trees.REPTree"

    min_leaf: int = 2
    min_variance: float = 0.001
    folds: int = 3
    random_state: int | None = 1
    max_depth: int | None = -1
    unpruned: bool = False
    initial_count: float = 0.0
    spread_initial_count: bool = False
    decimals: int = 2


@dataclass(kw_only=True, eq=False, repr=False)
class RandomForest(additions.ForestAdapter, ClassifierAdapter):
    """Weka's RandomForest. Random trees, each grown on its own sample of the rows, whose answers are averaged.

    The same seed gives the same forest as in Weka. It also has feature_importances_ and oob_score_.

    Parameters
    ----------
    max_features : a count from 0, with no decimal point, default=0
        Attributes drawn at each node; 0 is log2(inputs) + 1. Weka's -K.
    min_leaf : a number of at least 0, default=1.0
        A node with less than twice this weight is not split. Weka's -M.
    random_state : a whole number of 32 bits, default=1
        The seed of the random numbers. Weka's -S.
    max_depth : a whole number from 0, default=0
        The depth limit; 0 is none. Weka's -depth.
    allow_unclassified : true or false, default=False
        Give no answer where no training row took the branch. Weka's -U.
    break_ties_randomly : true or false, default=False
        Of attributes with equal gain, take the first drawn. Weka's -B.
    decimals : a whole number from 0 to 20, default=2
        Decimals in the model's text. Weka's -num-decimal-places.
    bag_percent : a whole number from 1 to 100, default=100
        The size of each tree's sample, in percent of the rows. Weka's -P.
    oob_score : true or false, default=False
        Score each training row with the trees that did not see it. Weka's -O.
    print_trees : true or false, default=False
        Put every tree in the model's text. Weka's -print.
    importance : true or false, default=False
        Put the attributes' importance in the model's text. Weka's -attribute-importance.
    n_estimators : a whole number from 1 to 100000, default=100
        The number of trees. Weka's -I.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.trees.RandomForest"

    max_features: int = 0
    min_leaf: float = 1.0
    random_state: int | None = 1
    max_depth: int | None = 0
    allow_unclassified: bool = False
    break_ties_randomly: bool = False
    decimals: int = 2
    bag_percent: int = 100
    oob_score: bool = False
    print_trees: bool = False
    importance: bool = False
    n_estimators: int = 100


@dataclass(kw_only=True, eq=False, repr=False)
class RandomTree(ClassifierAdapter):
    """Weka's RandomTree. One unpruned tree that looks at a few random attributes at each node.

    Parameters
    ----------
    max_features : a count from 0, with no decimal point, default=0
        Attributes drawn at each node; 0 is log2(inputs) + 1. Weka's -K.
    min_leaf : a number of at least 0, default=1.0
        A node with less than twice this weight is not split. Weka's -M.
    random_state : a whole number of 32 bits, default=1
        The seed of the random numbers. Weka's -S.
    max_depth : a whole number from 0, default=0
        The depth limit; 0 is none. Weka's -depth.
    allow_unclassified : true or false, default=False
        Give no answer where no training row took the branch. Weka's -U.
    break_ties_randomly : true or false, default=False
        Of attributes with equal gain, take the first drawn. Weka's -B.
    decimals : a whole number from 0 to 20, default=2
        Decimals in the model's text. Weka's -num-decimal-places.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.trees.RandomTree"

    max_features: int = 0
    min_leaf: float = 1.0
    random_state: int | None = 1
    max_depth: int | None = 0
    allow_unclassified: bool = False
    break_ties_randomly: bool = False
    decimals: int = 2


@dataclass(kw_only=True, eq=False, repr=False)
class SMO(ClassifierAdapter):
    """Weka's SMO. Weka's own support vector machine, one against one for each pair of classes. By default it is linear.

    Parameters
    ----------
    C : a number above 0, default=1.0
        The cost of a row that misses its margin: higher fits closer. Weka's -C.
    tol : a number above 0, default=0.001
        The solver's tolerance. Weka's -L.
    epsilon : a number of at least 0, default=1e-12
        The least relative change of a multiplier. Weka's -P.
    scaling : one of normalize (0), standardize (1), none (2), default="normalize"
        How values are scaled. Weka's -N.
    probability : true or false, default=False
        Calibrate the outputs into class probabilities. Weka's -M.
    cv : a whole number from -1, default=-1
        Folds that give the calibrator its outputs; -1 uses those on the training rows. Weka's -V.
    random_state : a whole number of 32 bits, default=1
        The seed of the random numbers. Weka's -W.
    kernel : any kernel, default=None
        How alike two rows are: PolyKernel, NormalizedPolyKernel, RBFKernel or Puk. Weka's -K. None is PolyKernel.
    calibrator : any classifier, default=None
        What turns an output into a probability. Weka's -calibrator. None is Logistic.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.functions.SMO"

    C: float = 1.0
    tol: float = 0.001
    epsilon: float = 1e-12
    scaling: str = "normalize"
    probability: bool = False
    cv: int | None = -1
    random_state: int | None = 1
    kernel: Any = None
    calibrator: Any = None


@dataclass(kw_only=True, eq=False, repr=False)
class Stacking(additions.StackingAdapter, ClassifierAdapter):
    """Weka's Stacking. Several learners, whose cross-validated answers are the inputs of a meta-learner.

    As in Weka, it takes no weights. `estimators` may hold specs, estimators, or pairs of a name and an estimator.

    Parameters
    ----------
    cv : a whole number from 2, default=10
        The number of folds of the training rows. Weka's -X.
    final_estimator : any classifier, default=None
        The meta-learner. Its own options are set as final_estimator.NAME. Weka's -M. None is ZeroR.
    random_state : a whole number of 32 bits, default=1
        The seed of the random numbers. Weka's -S.
    estimators : a list with ; between its items, each any classifier, default=None
        The base learners, with -B before each. The first one's options are set as estimators.1.NAME. Weka's -B. None is
        ZeroR.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.meta.Stacking"

    cv: int = 10
    final_estimator: Any = None
    random_state: int | None = 1
    estimators: Any = None


@dataclass(kw_only=True, eq=False, repr=False)
class Vote(additions.VoteAdapter, ClassifierAdapter):
    """Weka's Vote. Several learners, each trained on all the rows, whose answers are combined by a fixed rule.

    `estimators` may hold specs, estimators, or scikit-learn's pairs of a name and an estimator.

    Parameters
    ----------
    random_state : a whole number of 32 bits, default=1
        The seed of the random numbers. Weka's -S.
    estimators : a list with ; between its items, each any classifier, default=None
        The base learners, with -B before each. The first one's options are set as estimators.1.NAME. Weka's -B. None is
        ZeroR.
    rule : one of average (AVG), product (PROD), majority (MAJ), min (MIN), max (MAX), median (MED), default="average"
        How answers are combined. Product and majority need a nominal class, and median a numeric one. Weka's -R.
    print_models : true or false, default=True
        Put every model in the text. Weka's -do-not-print.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.meta.Vote"

    random_state: int | None = 1
    estimators: Any = None
    rule: str = "average"
    print_models: bool = True


@dataclass(kw_only=True, eq=False, repr=False)
class ZeroR(additions.WeakAdapter, ClassifierAdapter):
    """Weka's ZeroR. Always predicts the commonest class, or the mean of a numeric one: the baseline to beat.

    On its own it is a weak learner.

    Parameters
    ----------
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    classes_ : the classes that occur in y, sorted.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.rules.ZeroR"
