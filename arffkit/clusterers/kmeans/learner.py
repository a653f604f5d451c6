"""SimpleKMeans: its options, its fit and its model."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.numbers import decimal_text, java_text
from arffkit.arithmetic.sums import running_sum
from arffkit.clusterers.base import Assignments, Clusterer, ClusterModel, cluster_count, echoed
from arffkit.clusterers.kmeans.centres import Rows, deviations, slot_starts
from arffkit.clusterers.kmeans.iterations import Partition, iterate
from arffkit.clusterers.kmeans.starts import farthest_rows, plus_plus_rows, random_rows
from arffkit.clusterers.kmeans.text import CentroidTable
from arffkit.clusterers.nearest import Metric, nearest, nominal_columns, scaled_rows, space_of
from arffkit.dataset.dataset import Dataset
from arffkit.filters.attribute.missing import filled
from arffkit.filters.statistics import typical_values
from arffkit.learners.distances import Distance, Space
from arffkit.learners.seeding import Seeder
from arffkit.saving.records import Floats, Indices, require, require_finite, require_shape, require_within
from arffkit.schemes.nesting import Nested
from arffkit.schemes.options import option, seed, switch
from arffkit.schemes.values import Choice, Real, Whole

_STARTS = {"random": "random", "k-means++": "k-means++", "farthest-first": "farthest first"}


class Run(NamedTuple):
    """One run of k-means."""

    #: The points that it started from, and the order in which it added the rows up.
    starts: Dataset
    order: Indices
    #: The rows in that order, which is also that of the partition's clusters.
    rows: Rows
    partition: Partition

    def sizes(self) -> Floats:
        return np.bincount(self.partition.clusters, self.rows.weights).astype(np.float64)

    def label_weights(self) -> Floats:
        return self.rows.label_weights(self.partition.clusters, len(self.partition.centres))

    def deviations(self, data: Dataset) -> Floats:
        members = (self.order[self.partition.clusters == number] for number in range(len(self.partition.centres)))
        return np.array([deviations(data.take(rows)) for rows in members])


def with_fills(data: Dataset, fills: Floats) -> Dataset:
    """The rows as a dense array, with these values in place of the missing ones."""
    values = data.dense()
    return replace(data, values=filled(values, fills) if np.isnan(values).any() else values)


@dataclass(frozen=True)
class SimpleKMeans(Clusterer):
    """k-means: each row goes to the nearest centre, and each centre to the mean of its rows."""

    weka_class = "weka.clusterers.SimpleKMeans"
    unsupported_flags = (("-C", "canopies"),)

    init: str = option(
        "-init",
        "random",
        Choice(tuple(_STARTS), codes=("0", "1", "3")),
        "How the starting points are chosen.",
        synonyms=("initializationMethod",),
    )
    canopy_candidates: int = echoed("-max-candidates", 100, Whole(), "canopyMaxNumCanopiesToHoldInMemory")
    canopy_pruning: int = echoed("-periodic-pruning", 10000, Whole(), "canopyPeriodicPruningRate")
    canopy_density: float = echoed("-min-density", 2.0, Real(), "canopyMinimumCanopyDensity")
    canopy_t1: float = echoed("-t1", -1.25, Real(), "canopyT1")
    canopy_t2: float = echoed("-t2", -1.0, Real(), "canopyT2")
    show_spread: bool = switch("-V", "Print deviations and label counts.", synonyms=("displayStdDevs",))
    keep_missing: bool = switch(
        "-M", "Do not fill in missing values with the mean or mode.", synonyms=("dontReplaceMissingValues",)
    )
    n_clusters: int = cluster_count(2, "The number of clusters.")
    metric: Distance = option(
        "-A",
        "EuclideanDistance",
        Nested("distance"),
        "The distance. With manhattan, centres are medians.",
        synonyms=("distanceFunction", "distance"),
    )
    max_iter: int = option("-I", 500, Whole(least=1), "The most iterations.", synonyms=("maxIterations",))
    preserve_order: bool = switch(
        "-O", "Add up the rows in file order, which can change last digits.", synonyms=("preserveInstancesOrder",)
    )
    hide_error: bool = switch("-fast", "Do not print the error.", synonyms=("fastDistanceCalc",), in_estimator=False)
    num_slots: int = echoed("-num-slots", 1, Whole(least=0), "numExecutionSlots")
    random_state: int = seed(default=10)

    def run(self, data: Dataset, rows: Rows, space: Space, points: Floats) -> Run:
        """`rows` and the scaled `points` are two forms of the data, which several runs can share."""
        order = np.arange(len(points))
        if self.init == "k-means++":
            starts = plus_plus_rows(space, points, self.n_clusters, self.random_state)
        elif self.init == "farthest-first":
            data = with_fills(data, typical_values(data))
            starts = farthest_rows(data.values, rows.nominal, self.n_clusters)
        else:
            starts, disturbed = random_rows(rows.values, self.n_clusters, self.random_state)
            order = order if self.preserve_order else disturbed
        first, ordered = data.take(np.array(starts)), rows.take(order)
        return Run(first, order, ordered, iterate(space, ordered, points[order], first.values, self.max_iter))

    def _fit(self, data: Dataset) -> "KMeansModel":
        fills = np.full(len(data.attributes), np.nan) if self.keep_missing else typical_values(data)
        data = with_fills(data, fills)
        rows, together = Rows.of(data), np.zeros(len(data), np.intp)
        space = space_of(self.metric, rows.nominal, rows.values)
        run = self.run(data, rows, space, scaled_rows(space, rows.values))
        overall = np.empty((1, len(fills)))
        rows.move_centres(overall, together, np.ones(1, bool), medians=not self.metric.squares)
        return KMeansModel(
            self,
            data.header(),
            fills,
            space.lows,
            space.highs,
            _row_texts(run.starts),
            run.partition.iterations,
            run.partition.error,
            run.sizes(),
            np.vstack([overall, run.partition.centres]),
            np.vstack([rows.label_weights(together, 1), run.label_weights()]),
            np.vstack([deviations(data), run.deviations(data)]) if self.show_spread else None,
        )


def _row_texts(data: Dataset) -> tuple[str, ...]:
    """The rows as Weka writes them in ARFF."""
    text_of = Seeder(data).row_text
    weights = ("" if weight == 1 else f",{{{decimal_text(weight, 6)}}}" for weight in data.weights)
    return tuple(text_of(row) + weight for row, weight in enumerate(weights))


@dataclass(frozen=True, eq=False, repr=False)
class KMeansModel(ClusterModel):
    options: SimpleKMeans
    #: [attribute]: what a missing value becomes, which is NaN if it stays missing, and the range that scales it.
    fills: Floats
    lows: Floats
    highs: Floats
    starting_points: tuple[str, ...]
    iterations: int
    error: float
    #: [cluster]: the weight of its rows.
    sizes: Floats
    #: In these three, the first row describes all the data, and each of the others a cluster.
    centroids: Floats
    label_weights: Floats
    deviations: Floats | None

    @property
    def n_clusters(self) -> int:
        return len(self.sizes)

    @property
    def centers(self) -> Floats:
        return self.centroids[1:]

    def figures(self) -> dict[str, float]:
        return {"iterations": self.iterations, "error": self.error}

    def _assign(self, data: Dataset) -> Assignments:
        space = Space(self.options.metric, nominal_columns(data), self.lows, self.highs)
        points = scaled_rows(space, with_fills(data, self.fills).values)
        return Assignments(nearest(Metric.of(space), points, scaled_rows(space, self.centers)).centres)

    def text(self) -> str:
        options = self.options
        name = "Within cluster sum of squared errors" if options.metric.squares else "Sum of within cluster distances"
        error = "" if options.hide_error else f"{name}: {java_text(self.error)}\n"
        starts = "".join(f"Cluster {number}: {row}\n" for number, row in enumerate(self.starting_points))
        filling = "" if options.keep_missing else "\nMissing values globally replaced with mean/mode"
        sizes = [running_sum(self.sizes), *self.sizes.tolist()]
        table = CentroidTable(self.header, sizes, self.centroids, self.label_weights, self.deviations)
        return (
            f"\nkMeans\n======\n\nNumber of iterations: {self.iterations}\n{error}\n"
            f"Initial starting points ({_STARTS[options.init]}):\n\n{starts}{filling}\n\n"
            f"Final cluster centroids:\n{table.text()}\n\n"
        )

    def validate(self) -> None:
        super().validate()
        inputs, columns = len(self.header.attributes), self.n_clusters + 1
        require_shape(self.fills, (inputs,), "values to fill in")
        for bound in (self.lows, self.highs):
            require_finite(bound, (inputs,), "ranges")
        require_finite(self.sizes, (self.n_clusters,), "sizes")
        require_shape(self.centroids, (columns, inputs), "centroids")
        require(not np.isinf(self.centroids).any(), "a centroid is infinite")
        require_finite(self.label_weights, (columns, slot_starts(self.header)[-1]), "weights of the labels")
        require_within(self.sizes, 0, np.inf, "sizes")
        totals = np.array([self.sizes.sum(), *self.sizes])[:, None]
        require(((self.label_weights >= 0) & (self.label_weights / 2 <= totals)).all(), "a label outweighs its cluster")
        if self.deviations is not None:
            require_shape(self.deviations, (columns, inputs), "deviations")
        for attribute, values in zip(self.header.attributes, self.centroids.T, strict=True):
            if attribute.is_nominal:
                require_within(values[~np.isnan(values)], 0, len(attribute.labels) - 1, "centroids' labels")
