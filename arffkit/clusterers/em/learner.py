"""EM: its options, its fit, its choice of the number of clusters, and its model."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from arffkit.arithmetic.generator import JavaRandom
from arffkit.arithmetic.sums import row_sums, running_sum
from arffkit.clusterers.base import Assignments, Clusterer, ClusterModel, cluster_count, echoed
from arffkit.clusterers.em.mixture import Mixture, Sample, expect, maximise, prior_counts
from arffkit.clusterers.em.text import mixture_table
from arffkit.clusterers.kmeans.centres import Rows, deviations, slot_starts
from arffkit.clusterers.kmeans.learner import Run, SimpleKMeans, with_fills
from arffkit.clusterers.nearest import nominal_columns, scaled_rows, space_of
from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.folds import Fold, unstratified_folds
from arffkit.errors import DataError, OptionError, listed
from arffkit.filters.statistics import typical_values
from arffkit.runtime.compiler import workload
from arffkit.runtime.progress import tracked
from arffkit.runtime.threads import map_threads, threads_for
from arffkit.saving.records import Floats, require, require_finite
from arffkit.schemes.options import option, seed
from arffkit.schemes.values import Real, Whole

#: Fewer rows than this are one cluster, unless a number is asked for.
_LEAST_ROWS_TO_CHOOSE = 10
_DISCARDED_DRAWS, _RESTARTS_PER_CLUSTER, _USUAL_UPDATES = 10, 6, 30


class _Training(NamedTuple):
    """Filled rows in the forms that a fit needs."""

    data: Dataset
    rows: Rows
    sample: Sample
    #: [numeric attribute]: what replaces a cluster's deviation that is too small.
    fallbacks: Floats

    @classmethod
    def of(cls, data: Dataset, least_deviation: float) -> Self:
        rows = Rows.of(data)
        return cls(data, rows, Sample.of(rows), np.fmax(deviations(data)[~rows.nominal], least_deviation))


@dataclass(frozen=True)
class EM(Clusterer):
    """A mixture of normal and categorical distributions, which can choose its own number of clusters."""

    weka_class = "weka.clusterers.EM"
    unsupported_flags = (("-O", "the old layout of the model"), ("-V", "verbose output"))

    max_iter: int = option("-I", 100, Whole(least=1), "The most updates.", synonyms=("maxIterations",))
    n_clusters: int = cluster_count(-1, "The number of clusters, or -1 to choose it by cross-validation.", -(2**31))
    cv: int = option("-X", 10, Whole(least=2), "The folds for that choice.", synonyms=("numFolds", "folds"))
    max_clusters: int = option(
        "-max", -1, Whole(), "The most clusters to choose, or -1 for no limit.", synonyms=("maximumNumberOfClusters",)
    )
    cv_tol: float = option(
        "-ll-cv",
        1e-6,
        Real(),
        "The gain in log likelihood that earns one more cluster.",
        synonyms=("minLogLikelihoodImprovementCV",),
    )
    tol: float = option(
        "-ll-iter",
        1e-6,
        Real(),
        "The gain in log likelihood that earns one more update.",
        synonyms=("minLogLikelihoodImprovementIterating",),
    )
    min_deviation: float = option(
        "-M", 1e-6, Real(least=1e-50), "The least standard deviation.", synonyms=("minStdDev",)
    )
    n_init: int = option(
        "-K", 10, Whole(least=1), "The runs of k-means, the best of which is the start.", synonyms=("numKMeansRuns",)
    )
    num_slots: int = echoed("-num-slots", 1, Whole(least=0), "numExecutionSlots")
    random_state: int = seed(default=100)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.n_clusters == 0:
            raise OptionError("EM: n_clusters (-N) cannot be 0. Give a number from 1, or -1 to have it chosen.")
        object.__setattr__(self, "n_clusters", max(self.n_clusters, -1))

    def check(self, data: Dataset) -> None:
        super().check(data)
        if empty := [item.name for item in data.attributes if item.is_nominal and not item.labels]:
            raise DataError(
                f"{data.title}: no labels are declared for {listed(empty)}. Use {control('--ignore', empty)}."
            )

    def _fit(self, data: Dataset) -> "EMModel":
        fills = typical_values(data)
        whole = _Training.of(with_fills(data, fills), self.min_deviation)
        count = self.n_clusters if self.n_clusters > 0 else self._chosen_count(whole)
        mixture, updates = self._fitted(whole, whole, count)
        return EMModel(self, data.header(), fills, *mixture, updates)

    def _chosen_count(self, whole: _Training) -> int:
        """Add clusters for as long as the cross-validated log likelihood gains."""
        size = len(whole.data)
        if size < _LEAST_ROWS_TO_CHOOSE:
            return 1
        folds = list(unstratified_folds(size, min(self.cv, size), self.random_state))
        most = min(len(folds[0].train), self.max_clusters if self.max_clusters > 0 else size)
        best = -np.inf
        for count in tracked(range(1, most + 1), "Trying more clusters", None):
            merit = self._merit(whole, folds, count)
            if not merit - best > self.cv_tol:
                return max(count - 1, 1)
            best = merit
        return most

    def _merit(self, whole: _Training, folds: list[Fold], count: int) -> float:
        def tested(fold: Fold) -> float:
            if not whole.data.weights[fold.train].any():
                return np.nan
            mixture, _ = self._fitted(_Training.of(whole.data.take(fold.train), self.min_deviation), whole, count)
            test = Sample.of(whole.rows.take(fold.test))
            return expect(mixture, test).log_likelihood(test.weights)

        with workload(len(folds)), threads_for(whole.rows.values.size):
            return running_sum(list(map_threads(tested, folds, "Cross-validating"))) / len(folds)

    def _fitted(self, train: _Training, whole: _Training, count: int) -> tuple[Mixture, int]:
        """The mixture and its number of updates. A fit that empties a cluster restarts from all the rows."""
        restart = 0
        while True:
            random = JavaRandom(self.random_state + restart)
            for _ in range(_DISCARDED_DRAWS):
                random.next_double()
                if restart:
                    random.next_int()
            start = self._start(whole if restart else train, count, random)
            if fitted := self._updated(start, train):
                return fitted
            restart += 1
            count = len(start.priors) - (restart % _RESTARTS_PER_CLUSTER == 0)
            if not count:
                raise DataError(
                    f"{whole.data.title}: EM overflows. Scale the data with {control('--filter', 'Normalize')}."
                )

    def _start(self, train: _Training, count: int, random: JavaRandom) -> Mixture:
        best, numeric, starts = self._best_run(train, count, random), ~train.rows.nominal, train.rows.starts
        spreads = best.deviations(train.data)[:, numeric]
        spreads = np.where(spreads < self.min_deviation, train.fallbacks, np.fmax(spreads, self.min_deviation))
        counts, weights, sizes = prior_counts(starts, len(spreads)), best.label_weights(), best.sizes()
        for first, total in zip(starts[:-1], starts[1:] - 1, strict=True):
            counts[:, first:total] += weights[:, first:total]
            counts[:, total] = row_sums(np.hstack([counts[:, [total]], weights[:, first:total]]))
        return Mixture(sizes / running_sum(sizes), best.partition.centres[:, numeric], spreads, counts)

    def _best_run(self, train: _Training, count: int, random: JavaRandom) -> Run:
        runs = [SimpleKMeans(n_clusters=count, random_state=random.next_int()) for _ in range(self.n_init)]
        space = space_of(runs[0].metric, train.rows.nominal, train.rows.values)
        points = scaled_rows(space, train.rows.values)
        with workload(len(runs)), threads_for(points.size):
            done = map_threads(lambda each: each.run(train.data, train.rows, space, points), runs, "Running k-means")
            return min(done, key=lambda run: run.partition.error)

    def _updated(self, mixture: Mixture, train: _Training) -> tuple[Mixture, int] | None:
        """Update until too little is gained, and undo an update that loses. None means that a cluster emptied."""
        earlier, best = mixture, -np.inf
        with workload(min(self.max_iter, _USUAL_UPDATES)):
            for updates in tracked(range(self.max_iter), "Updating the mixture", None):
                if not (mixture.priors > 0).all():
                    return None
                expected = expect(mixture, train.sample)
                likelihood = expected.log_likelihood(train.sample.weights)
                if likelihood - best < self.tol:
                    return (earlier, updates - 1) if likelihood < best else (mixture, updates)
                earlier, best, mixture = mixture, likelihood, maximise(expected.memberships, train.sample)
                too_small = mixture.deviations <= self.min_deviation
                mixture = mixture._replace(deviations=np.where(too_small, train.fallbacks, mixture.deviations))
        return (mixture, self.max_iter) if (mixture.priors > 0).all() else None


@dataclass(frozen=True, eq=False, repr=False)
class EMModel(ClusterModel):
    options: EM
    #: [attribute]: what a missing value becomes.
    fills: Floats
    #: The fields of a Mixture.
    priors: Floats
    means: Floats
    deviations: Floats
    counts: Floats
    iterations: int

    @property
    def n_clusters(self) -> int:
        return len(self.priors)

    @property
    def centers(self) -> Floats:
        """The means, and the likeliest labels."""
        nominal, starts = nominal_columns(self.header), slot_starts(self.header)
        centres = np.empty((self.n_clusters, len(nominal)))
        centres[:, ~nominal] = self.means
        for column, first, total in zip(np.flatnonzero(nominal), starts, starts[1:] - 1, strict=False):
            centres[:, column] = self.counts[:, first:total].argmax(axis=1)
        return centres

    @property
    def _mixture(self) -> Mixture:
        return Mixture(self.priors, self.means, self.deviations, self.counts)

    def figures(self) -> dict[str, float]:
        return {"iterations": self.iterations}

    def _assign(self, data: Dataset) -> Assignments:
        memberships, log_densities = expect(self._mixture, Sample.of(Rows.of(with_fills(data, self.fills))))
        return Assignments(memberships.argmax(axis=0), memberships.T, log_densities)

    def text(self) -> str:
        chosen = " selected by cross validation" if self.options.n_clusters < 0 else ""
        return (
            f"\nEM\n==\n\nNumber of clusters{chosen}: {self.n_clusters}\n"
            f"Number of iterations performed: {self.iterations}\n\n\n{mixture_table(self.header, self._mixture)}"
        )

    def validate(self) -> None:
        super().validate()
        nominal, count = nominal_columns(self.header), self.n_clusters
        require_finite(self.fills, nominal.shape, "values to fill in")
        sizes = np.diff(slot_starts(self.header)) - 1
        require(
            ((self.fills[nominal] >= 0) & (self.fills[nominal] < sizes)).all(), "a label to fill in is not declared"
        )
        require_finite(self.priors, (count,), "priors")
        require_finite(self.means, (count, len(nominal) - len(sizes)), "means")
        require_finite(self.deviations, self.means.shape, "deviations")
        require_finite(self.counts, (count, slot_starts(self.header)[-1]), "counts")
        require(all((part > 0).all() for part in (self.priors, self.deviations, self.counts)), "a part is not above 0")
