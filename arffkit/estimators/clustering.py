"""What every clustering estimator shares: scikit-learn's interface over a clusterer."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils.validation import check_is_fitted

from arffkit.clusterers.base import Assignments, Clusterer
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.estimators.inputs import read_inputs, renamed, with_sample_weights, with_weights_as_counts
from arffkit.runtime.threads import using_jobs
from arffkit.schemes.registry import scheme_class


@dataclass(kw_only=True, eq=False, repr=False)
class ClustererAdapter(ClusterMixin, BaseEstimator):
    """A subclass is a dataclass whose fields are options of its clusterer."""

    _weka_class: ClassVar[str]

    n_jobs: int | None = -1

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
        return tags

    def to_scheme(self) -> Clusterer:
        """The clusterer with these parameters, which `cluster` and AddCluster use. None keeps an option's default."""
        parameters = self.get_params(deep=False).items()
        settings = {name: value for name, value in parameters if name != "n_jobs" and value is not None}
        return scheme_class("clusterer", self._weka_class)(**settings)

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """X holds numbers, and in a DataFrame also categories. Values may be missing. y is not used."""
        scheme, data = self.to_scheme(), self._weighted(read_inputs(self, X, fitting=True), sample_weight)
        with using_jobs(self.n_jobs):
            self.model_: Any = scheme.fit(data)
        self.labels_, self.n_clusters_ = self.model_.predict(data), self.model_.n_clusters
        self.scheme_ = scheme.scheme
        return self

    def _weighted(self, inputs: Dataset, sample_weight: Any) -> Dataset:
        return with_sample_weights(inputs, sample_weight)

    def predict(self, X: Any) -> NDArray[np.intp]:
        """Each row's cluster."""
        return self._assign(X).clusters

    def _assign(self, X: Any) -> Assignments:
        header = self._model.header
        return self.model_.assign(renamed(read_inputs(self, X, fitting=False), header.names))

    @property
    def _model(self) -> Any:
        check_is_fitted(self, "model_")
        return self.model_

    @property
    def model_text_(self) -> str:
        return self._model.text()


class CentersAdapter(ClustererAdapter):
    @property
    def cluster_centers_(self) -> NDArray[np.float64]:
        """[cluster, column], in the units of X. A category is its index."""
        return self._model.centers

    @property
    def n_iter_(self) -> int:
        return self._model.iterations


class KMeansAdapter(CentersAdapter):
    """As in Weka, distances scale each number to [0, 1]. It also has cluster_centers_, inertia_ and n_iter_."""

    @property
    def inertia_(self) -> float:
        """The error that Weka prints, which is in scaled units."""
        return self._model.error


class MixtureAdapter(CentersAdapter):
    """Like GaussianMixture, it takes no sparse X.

    It also has predict_proba, score_samples, score, weights_, cluster_centers_ and n_iter_.
    """

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = False
        return tags

    def _weighted(self, inputs: Dataset, sample_weight: Any) -> Dataset:
        if inputs.is_sparse:
            raise DataError("The EM estimator takes no sparse X. Give it X.toarray().")
        return with_weights_as_counts(super()._weighted(inputs, sample_weight))

    @property
    def weights_(self) -> NDArray[np.float64]:
        """Each cluster's prior probability."""
        return self._model.priors

    def predict_proba(self, X: Any) -> Any:
        """Each row's membership of each cluster."""
        return self._assign(X).memberships

    def score_samples(self, X: Any) -> Any:
        """Each row's log density."""
        return self._assign(X).log_densities

    def score(self, X: Any, y: Any = None) -> float:
        """The mean log density, which Weka prints as the log likelihood."""
        return float(self.score_samples(X).mean())


class HierarchyAdapter(ClustererAdapter):
    """As in Weka, it takes no weights. It also has children_ and distances_, for the merges that were made."""

    def fit(self, X: Any, y: Any = None) -> Self:  # type: ignore[override]
        """X is an array, a sparse matrix, or a DataFrame with numbers, categories and missing values. y is not used."""
        return super().fit(X)

    @property
    def children_(self) -> NDArray[np.intp]:
        """Each merge's two nodes. The rows are the first nodes, and each merge is the next."""
        return self._model.forest.children

    @property
    def distances_(self) -> NDArray[np.float64]:
        """Each merge's link."""
        return self._model.links


#: The base of each estimator that is not a plain ClustererAdapter, by its name.
BASES = {"EM": MixtureAdapter, "HierarchicalClusterer": HierarchyAdapter, "SimpleKMeans": KMeansAdapter}
