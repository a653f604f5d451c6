# Written by `make generated` from the schemes' declarations. Change those, not this file.
"""The regressors as scikit-learn estimators."""

from dataclasses import dataclass
from typing import Any

import arffkit.estimators.additions as additions
from arffkit.estimators.adapter import RegressorAdapter


@dataclass(kw_only=True, eq=False, repr=False)
class AttributeSelectedClassifierRegressor(additions.SelectedAdapter, RegressorAdapter):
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
        The base learner. Its own flags follow --, or are set as estimator.NAME. Weka's -W. None is LinearRegression.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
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
class BaggingRegressor(additions.BaggingAdapter, RegressorAdapter):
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
class CVParameterSelectionRegressor(additions.TuningAdapter, RegressorAdapter):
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
class DecisionStumpRegressor(additions.WeakAdapter, RegressorAdapter):
    """Weka's DecisionStump. A tree of one test, with a third branch for missing values: the usual base for boosting.

    On its own it is a weak learner.

    Parameters
    ----------
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.trees.DecisionStump"


@dataclass(kw_only=True, eq=False, repr=False)
class FilteredClassifierRegressor(RegressorAdapter):
    """Weka's FilteredClassifier. A classifier behind a filter, which learns from the training rows only.

    Parameters
    ----------
    filter : any filter, default=None
        The filter. Its own options are set as filter.NAME. Weka's -F. None is AllFilter.
    random_state : a whole number of 32 bits, default=1
        The seed of the random numbers. Weka's -S.
    estimator : any classifier, default=None
        The base learner. Its own flags follow --, or are set as estimator.NAME. Weka's -W. None is LinearRegression.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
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
class IBkRegressor(RegressorAdapter):
    """Weka's IBk. The k nearest neighbours: the training rows that are nearest to a row vote on it.

    Parameters
    ----------
    n_neighbors : a whole number from 1, default=1
        The number of neighbours. Rows that tie with the last one vote too. Weka's -K.
    window : a whole number from 0, default=0
        Keep only so many of the last training rows; 0 is all. Weka's -W.
    cross_validate : true or false, default=False
        Choose the best number up to n_neighbors, by leaving out each row in turn. Weka's -X.
    squared_error : true or false, default=False
        For a numeric class, let cross_validate judge by squared and not absolute errors. Weka's -E.
    weights : one of uniform (no flag), distance (-I), similarity (-F), default="uniform"
        A neighbour's vote is 1, 1 / distance, or 1 - distance. Weka's -I or -F.
    metric : any distance, default=None
        How far apart two rows are. Its own option is set as metric.normalize. Weka's -A. None is EuclideanDistance.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.lazy.IBk"

    n_neighbors: int = 1
    window: int = 0
    cross_validate: bool = False
    squared_error: bool = False
    weights: str = "uniform"
    metric: Any = None


@dataclass(kw_only=True, eq=False, repr=False)
class KStarRegressor(additions.UnweightedAdapter, RegressorAdapter):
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
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.lazy.KStar"

    blend: int = 20
    missing: str = "average"


@dataclass(kw_only=True, eq=False, repr=False)
class LibSVMRegressor(additions.SvrAdapter, RegressorAdapter):
    """Weka's LibSVM. A support vector machine with a kernel: one for each pair of classes, or one that predicts a
    number.

    As in Weka, it scales neither the inputs nor y unless `normalize` is set, which most data needs.

    Parameters
    ----------
    svm_type : one of C-SVC (0), nu-SVC (1), epsilon-SVR (3), nu-SVR (4), default="epsilon-SVR"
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
    epsilon : a number of at least 0, default=0.1
        For epsilon-SVR: errors up to this cost nothing. Under normalize it is a share of the class's range. Weka's -P.
    shrinking : true or false, default=True
        Let the solver set aside rows that seem settled. Weka's -H.
    normalize : true or false, default=False
        Scale each numeric input, and a numeric class, to [0, 1]. Weka's -Z.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.functions.LibSVM"

    svm_type: str = "epsilon-SVR"
    kernel: str = "rbf"
    degree: int = 3
    gamma: float = 0.0
    coef0: float = 0.0
    nu: float = 0.5
    cache_size: float = 40.0
    C: float = 1.0
    tol: float = 0.001
    epsilon: float = 0.1
    shrinking: bool = True
    normalize: bool = False


@dataclass(kw_only=True, eq=False, repr=False)
class LinearRegression(RegressorAdapter):
    """Weka's LinearRegression. Least squares, on the inputs that prove useful.

    Parameters
    ----------
    selection : one of m5 (0), none (1), greedy (2), default="m5"
        How inputs are dropped: the weakest each time, none, or the one whose loss is least. Weka's -S.
    drop_collinear : true or false, default=True
        Drop inputs that others nearly determine. Weka's -C.
    alpha : a number of at least 0, default=1e-08
        The ridge: the penalty on the squared coefficients of the standardized inputs. Weka's -R.
    additional_stats : true or false, default=False
        Put standard errors, t, R^2 and F in the model's text. Weka's -additional-stats.
    decimals : a whole number from 0 to 20, default=4
        Decimals in the model's text. Weka's -num-decimal-places.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.functions.LinearRegression"

    selection: str = "m5"
    drop_collinear: bool = True
    alpha: float = 1e-08
    additional_stats: bool = False
    decimals: int = 4


@dataclass(kw_only=True, eq=False, repr=False)
class M5P(additions.UnweightedAdapter, RegressorAdapter):
    """Weka's M5P. A model tree: a pruned tree with a linear model in each leaf.

    As in Weka, it takes no weights.

    Parameters
    ----------
    unpruned : true or false, default=False
        Do not prune. Weka's -N.
    unsmoothed : true or false, default=False
        Do not blend each leaf's model with those above it. Weka's -U.
    regression_tree : true or false, default=False
        Put a constant in each leaf. Weka's -R.
    min_samples_split : a number of at least 0, default=4.0
        A node with fewer rows is not split. Weka's -M.
    decimals : a whole number from 1 to 20, default=4
        Decimals in the model's text. Weka's -num-decimal-places.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.trees.M5P"

    unpruned: bool = False
    unsmoothed: bool = False
    regression_tree: bool = False
    min_samples_split: float = 4.0
    decimals: int = 4


@dataclass(kw_only=True, eq=False, repr=False)
class MultilayerPerceptronRegressor(additions.IterativeAdapter, RegressorAdapter):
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
class REPTreeRegressor(RegressorAdapter):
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
class RandomForestRegressor(additions.ForestAdapter, RegressorAdapter):
    """Weka's RandomForest. Random trees, each grown on its own sample of the rows, whose answers are averaged.

    The same seed gives the same forest as in Weka. It also has feature_importances_ and oob_score_.

    Parameters
    ----------
    max_features : a count from 0, with no decimal point, default=0
        Attributes drawn at each node; 0 is log2(inputs) + 1. Weka's -K.
    min_leaf : a number of at least 0, default=1.0
        A node with less than twice this weight is not split. Weka's -M.
    min_variance : a number of at least 0, default=0.001
        For a numeric class: a node with less than this share of the class's variance is not split. Weka's -V.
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
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.trees.RandomForest"

    max_features: int = 0
    min_leaf: float = 1.0
    min_variance: float = 0.001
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
class RandomTreeRegressor(RegressorAdapter):
    """Weka's RandomTree. One unpruned tree that looks at a few random attributes at each node.

    Parameters
    ----------
    max_features : a count from 0, with no decimal point, default=0
        Attributes drawn at each node; 0 is log2(inputs) + 1. Weka's -K.
    min_leaf : a number of at least 0, default=1.0
        A node with less than twice this weight is not split. Weka's -M.
    min_variance : a number of at least 0, default=0.001
        For a numeric class: a node with less than this share of the class's variance is not split. Weka's -V.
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
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.trees.RandomTree"

    max_features: int = 0
    min_leaf: float = 1.0
    min_variance: float = 0.001
    random_state: int | None = 1
    max_depth: int | None = 0
    allow_unclassified: bool = False
    break_ties_randomly: bool = False
    decimals: int = 2


@dataclass(kw_only=True, eq=False, repr=False)
class SMOreg(RegressorAdapter):
    """Weka's SMOreg. Weka's own support vector machine for a numeric class. By default it is linear.

    Parameters
    ----------
    C : a number above 0, default=1.0
        The cost of a row that misses its margin: higher fits closer. Weka's -C.
    scaling : one of normalize (0), standardize (1), none (2), default="normalize"
        How values are scaled. Weka's -N.
    optimizer : any optimizer, default=None
        The solver. Weka's -I. None is RegSMOImproved -V.
    kernel : any kernel, default=None
        How alike two rows are: PolyKernel, NormalizedPolyKernel, RBFKernel or Puk. Weka's -K. None is PolyKernel.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.functions.SMOreg"

    C: float = 1.0
    scaling: str = "normalize"
    optimizer: Any = None
    kernel: Any = None


@dataclass(kw_only=True, eq=False, repr=False)
class StackingRegressor(additions.StackingAdapter, RegressorAdapter):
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
class VoteRegressor(additions.VoteAdapter, RegressorAdapter):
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
class ZeroRRegressor(additions.WeakAdapter, RegressorAdapter):
    """Weka's ZeroR. Always predicts the commonest class, or the mean of a numeric one: the baseline to beat.

    On its own it is a weak learner.

    Parameters
    ----------
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.Model, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.classifiers.rules.ZeroR"
