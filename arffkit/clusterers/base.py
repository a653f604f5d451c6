"""What every clusterer offers, and every clustering that one fits."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np

from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError, OptionError, listed
from arffkit.filters.base import Filter
from arffkit.filters.fitted import FittedFilter
from arffkit.filters.multi import FittedInTurn, MultiFilter, fit_in_turn
from arffkit.filters.statistics import bounds
from arffkit.runtime.compiler import workload
from arffkit.saving.fitted import Fitted
from arffkit.saving.records import Floats, Indices, require
from arffkit.schemes.capabilities import Capabilities, check_weights
from arffkit.schemes.options import option
from arffkit.schemes.scheme import Scheme
from arffkit.schemes.specs import make_scheme
from arffkit.schemes.values import Whole

#: Sums of the weighted squares of such numbers are still finite.
_LARGEST_NUMBER = 1e100
_MOST_NAMES_IN_A_CURE = 20


class Assignments(NamedTuple):
    """What a clustering says about some rows."""

    #: [row]: the number of its cluster from 0, or -1 if it has none.
    clusters: Indices
    #: [row, cluster] and [row], from a model that is a probability distribution.
    memberships: Floats | None = None
    log_densities: Floats | None = None


@dataclass(frozen=True)
class Clusterer(Scheme, ABC):
    """A scheme that divides rows into clusters. There is no class: every attribute is an input."""

    kind = "clusterer"

    @property
    def capabilities(self) -> Capabilities:
        return Capabilities(classes=(), inputs=("nominal", "numeric"))

    def check(self, data: Dataset) -> None:
        """Raise if the data is not of a kind that this clusterer takes."""
        check_weights(data)
        if not data.attributes:
            raise DataError(f"{data.title}: no attribute is left to cluster by. Leave out fewer attributes.")
        if not data.weights.any():
            raise DataError(f"{data.title} has no rows with a weight above 0 to cluster. Choose other data.")
        if unusable := [item for item in data.attributes if item.kind not in self.capabilities.inputs]:
            names, kinds = [item.name for item in unusable], " or ".join(sorted({item.kind for item in unusable}))
            cure = f"Leave them out with {control('--ignore', names[:_MOST_NAMES_IN_A_CURE])}."
            if "string" in kinds:
                cure += f" Or cluster by the words of a text with {control('--filter', 'StringToWordVector')}."
            raise DataError(f"{data.title}: {self.name} cannot use {kinds} attributes ({listed(names)}). {cure}")
        check_finite(data)

    def fit(self, data: Dataset) -> "ClusterModel":
        """Cluster the rows by all their attributes."""
        data = replace(data, class_index=None)
        self.check(data)
        self.load()
        with workload():
            return self._fit(data)

    def fit_behind(self, filters: Sequence[Filter], data: Dataset) -> "ClusterModel":
        """Fit the filters in turn, and cluster their output. The model takes unfiltered rows."""
        if not filters:
            return self.fit(data)
        data = replace(data, class_index=None)
        members, output = fit_in_turn(filters, data)
        chain = FittedInTurn(MultiFilter(tuple(filters)), data.header(), members)
        return FilteredClusterModel(self, data.header(), chain, self.fit(replace(output, source=data.source)))

    def with_at_most(self, count: int) -> Self:
        """The clusterer that asks for no more clusters than this."""
        return self.with_settings({"n_clusters": min(count, self.value_of("n_clusters"))})

    @abstractmethod
    def _fit(self, data: Dataset) -> "ClusterModel":
        """Fit to data that has passed `check`."""


def cluster_count(default: int, help: str, least: int = 1) -> Any:
    """Declare the field `n_clusters`."""
    return option("-N", default, Whole(least=least), help, synonyms=("numClusters", "n_components"), stops=(2, 3, 5))


def echoed(flag: str, default: Any, values: Any, synonym: str) -> Any:
    """Declare an option that Weka's Scheme line holds, and that changes nothing here."""
    return option(flag, default, values, "Only repeated in the Scheme line.", synonyms=(synonym,), in_estimator=False)


def make_clusterer(spec: Any, settings: Mapping[str, Any] | None = None) -> Clusterer:
    """The clusterer for a spec such as `SimpleKMeans -N 3`, a Clusterer, or one of arffkit.estimators."""
    return make_scheme("clusterer", spec, settings)


def check_finite(data: Dataset) -> None:
    lows, highs = bounds(data.values)
    for column in np.flatnonzero(np.fmax(-lows, highs) > _LARGEST_NUMBER)[:1]:
        row, name = (np.abs(data.column(column)) > _LARGEST_NUMBER).argmax(), data.attributes[column].name
        raise DataError(
            f"{data.title}: in row {row + 1}, {name!r} is infinite or beyond {_LARGEST_NUMBER:g}, so no distance "
            "could be measured. Replace it with a smaller number or ?."
        )


@dataclass(frozen=True, eq=False, repr=False)
class ClusterModel(Fitted, saved=False):
    """A fitted clusterer. Its public methods take a Dataset, a DataFrame or a path, and match columns by name."""

    # A subclass adds what it learnt as fields, and defines `n_clusters`, `_assign`, `text` and `validate`.

    @property
    def n_clusters(self) -> int:
        """The number of clusters found, which may be fewer than were asked for."""
        raise NotImplementedError

    @property
    def labels(self) -> tuple[str, ...]:
        """The clusters as a table names them."""
        return tuple(f"cluster{number}" for number in range(self.n_clusters))

    @property
    def unfiltered(self) -> "ClusterModel":
        """The model behind any filters, whose header is their output."""
        return self

    @property
    def centers(self) -> Floats | None:
        """[cluster, attribute] under the header of `unfiltered`, if clusters have centres. A label is its index."""
        return None

    def figures(self) -> dict[str, float]:
        """The single numbers of its text, by name."""
        return {}

    def predict(self, data: Any) -> Indices:
        """Each row's cluster, numbered from 0. A row that has none gets -1."""
        return self.assign(data).clusters

    def predict_proba(self, data: Any) -> Floats:
        """Each row's membership of each cluster. All but EM give a row wholly to one."""
        clusters, memberships, _ = self.assign(data)
        return (clusters[:, None] == np.arange(self.n_clusters)) * 1.0 if memberships is None else memberships

    def score_samples(self, data: Any) -> Floats:
        """Each row's log density, if the model is EM's."""
        if (log_densities := self.assign(data).log_densities) is None:
            raise OptionError(f"{self.options.name} has no density. Use EM, or call predict() for the clusters.")
        return log_densities

    def assign(self, data: Any) -> Assignments:
        """All that the model says about the rows, from one pass."""
        rows = self.matched(data)
        check_finite(rows)
        with workload():
            return self._assign(rows)

    def _assign(self, data: Dataset) -> Assignments:
        """For rows under exactly the header."""
        raise NotImplementedError

    def validate(self) -> None:
        require(self.options.kind == "clusterer", "the model's scheme is not a clusterer")
        require(self.header.class_index is None and self.header.attributes, "the header is not a clusterer's")
        require(self.n_clusters > 0, "there are no clusters")


@dataclass(frozen=True, eq=False, repr=False)
class FilteredClusterModel(ClusterModel):
    """A clustering of filtered rows. A row that a filter drops has no cluster."""

    filter: FittedFilter
    model: ClusterModel

    @property
    def n_clusters(self) -> int:
        return self.model.n_clusters

    @property
    def unfiltered(self) -> ClusterModel:
        return self.model

    @property
    def centers(self) -> Floats | None:
        return self.model.centers

    def figures(self) -> dict[str, float]:
        return self.model.figures()

    def text(self) -> str:
        return self.model.text()

    def _assign(self, data: Dataset) -> Assignments:
        filtered, kept = self.filter.convert_with_rows(data)

        def for_all_rows(values: Any, absent: float) -> Any:
            if values is None:
                return None
            spread = np.full((len(data), *values.shape[1:]), absent, values.dtype)
            spread[kept] = values
            return spread

        return Assignments(*map(for_all_rows, self.model.assign(filtered), (-1, 0, np.nan)))

    def validate(self) -> None:
        super().validate()
        require(self.filter.takes(self.header), "the filter does not take the model's rows")
        require(self.filter.output_header.attributes == self.model.header.attributes, "the filter's output is wrong")
