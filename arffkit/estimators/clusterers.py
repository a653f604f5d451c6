# Written by `make generated` from the schemes' declarations. Change those, not this file.
"""The clusterers as scikit-learn estimators."""

from dataclasses import dataclass
from typing import Any

from arffkit.estimators.clustering import HierarchyAdapter, KMeansAdapter, MixtureAdapter


@dataclass(kw_only=True, eq=False, repr=False)
class EM(MixtureAdapter):
    """Weka's EM. A mixture of normal and categorical distributions, which can choose its own number of clusters.

    Like GaussianMixture, it takes no sparse X.

    It also has predict_proba, score_samples, score, weights_, cluster_centers_ and n_iter_.

    Parameters
    ----------
    max_iter : a whole number from 1, default=100
        The most updates. Weka's -I.
    n_clusters : a whole number of 32 bits, default=-1
        The number of clusters, or -1 to choose it by cross-validation. Weka's -N.
    cv : a whole number from 2, default=10
        The folds for that choice. Weka's -X.
    max_clusters : a whole number of 32 bits, default=-1
        The most clusters to choose, or -1 for no limit. Weka's -max.
    cv_tol : a number, default=1e-06
        The gain in log likelihood that earns one more cluster. Weka's -ll-cv.
    tol : a number, default=1e-06
        The gain in log likelihood that earns one more update. Weka's -ll-iter.
    min_deviation : a number of at least 1e-50, default=1e-06
        The least standard deviation. Weka's -M.
    n_init : a whole number from 1, default=10
        The runs of k-means, the best of which is the start. Weka's -K.
    random_state : a whole number of 32 bits, default=100
        The seed of the random numbers. Weka's -S.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    labels_, n_clusters_ : each training row's cluster, and the number of clusters found.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.ClusterModel, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.clusterers.EM"

    max_iter: int = 100
    n_clusters: int = -1
    cv: int = 10
    max_clusters: int = -1
    cv_tol: float = 1e-06
    tol: float = 1e-06
    min_deviation: float = 1e-06
    n_init: int = 10
    random_state: int | None = 100


@dataclass(kw_only=True, eq=False, repr=False)
class HierarchicalClusterer(HierarchyAdapter):
    """Weka's HierarchicalClusterer. Merges the two closest clusters, starting from single rows, until few enough are
    left.

    As in Weka, it takes no weights. It also has children_ and distances_, for the merges that were made.

    Parameters
    ----------
    n_clusters : a whole number from 1, default=2
        The number of clusters. Weka's -N.
    linkage : one of single (SINGLE), complete (COMPLETE), average (AVERAGE), mean (MEAN), centroid (CENTROID), ward
            (WARD), default="single"
        How the distance between two clusters is measured. Weka's -L.
    print_trees : true or false, default=False
        Print the trees. As in Weka, the name with no flags has this on. Weka's -P.
    link_as_length : true or false, default=False
        Print each link as a branch's length, not as its height. Weka's -B.
    metric : any distance, default=None
        The distance. Weka's -A. None is EuclideanDistance.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    labels_, n_clusters_ : each training row's cluster, and the number of clusters found.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.ClusterModel, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.clusterers.HierarchicalClusterer"

    n_clusters: int = 2
    linkage: str = "single"
    print_trees: bool = False
    link_as_length: bool = False
    metric: Any = None


@dataclass(kw_only=True, eq=False, repr=False)
class SimpleKMeans(KMeansAdapter):
    """Weka's SimpleKMeans. k-means: each row goes to the nearest centre, and each centre to the mean of its rows.

    As in Weka, distances scale each number to [0, 1]. It also has cluster_centers_, inertia_ and n_iter_.

    Parameters
    ----------
    init : one of random (0), k-means++ (1), farthest-first (3), default="random"
        How the starting points are chosen. Weka's -init.
    show_spread : true or false, default=False
        Print deviations and label counts. Weka's -V.
    keep_missing : true or false, default=False
        Do not fill in missing values with the mean or mode. Weka's -M.
    n_clusters : a whole number from 1, default=2
        The number of clusters. Weka's -N.
    metric : any distance, default=None
        The distance. With manhattan, centres are medians. Weka's -A. None is EuclideanDistance.
    max_iter : a whole number from 1, default=500
        The most iterations. Weka's -I.
    preserve_order : true or false, default=False
        Add up the rows in file order, which can change last digits. Weka's -O.
    random_state : a whole number of 32 bits, default=10
        The seed of the random numbers. Weka's -S.
    n_jobs : default=-1
        Threads to use, -1 for all cores. Results do not depend on it.

    Attributes
    ----------
    labels_, n_clusters_ : each training row's cluster, and the number of clusters found.
    n_features_in_, feature_names_in_ : the columns of X.
    model_ : the arffkit.ClusterModel, which can be saved.
    model_text_ : the model as the Weka Explorer prints it.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.clusterers.SimpleKMeans"

    init: str = "random"
    show_spread: bool = False
    keep_missing: bool = False
    n_clusters: int = 2
    metric: Any = None
    max_iter: int = 500
    preserve_order: bool = False
    random_state: int | None = 10
