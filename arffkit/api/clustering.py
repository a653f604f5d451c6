"""`cluster`, and its result."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from arffkit.api.notebook import ShownAsText
from arffkit.clusterers.base import make_clusterer
from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import OptionError, counted
from arffkit.evaluation.clustering import BaseClusterResult, make_cluster_task
from arffkit.evaluation.training_data import Names
from arffkit.filters.base import filter_specs, make_filter
from arffkit.formats.options import ReadOptions
from arffkit.reports.clusters import centers_table, cluster_dict, cluster_pane
from arffkit.reports.predictions import with_clusters
from arffkit.runtime.threads import using_jobs

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class ClusterResult(BaseClusterResult, ShownAsText):
    """A clustering. It prints as the Cluster tab's output, and has its figures as numbers, DataFrames and pictures."""

    @property
    def headline(self) -> str:
        """The main figures, in a few words."""
        errors = "" if self.error_rate is None else f", {self.error_rate:.2%} incorrect"
        return counted(self.n_clusters, "cluster") + errors

    @property
    def assignments(self) -> pd.DataFrame:
        """The tested rows with all their columns, then `cluster`, and for EM each cluster's probability."""
        return self.assignments_dataset().to_frame()

    def assignments_dataset(self) -> Dataset:
        """`assignments`, ready for `write_data`."""
        return with_clusters(self.task.test, self.tested_model.labels, self.assigned)

    @property
    def centers(self) -> pd.DataFrame:
        """A row for each cluster of the full model: the centroids of SimpleKMeans, or EM's means and modes."""
        if (table := centers_table(self.model)) is None:
            raise AttributeError(f"{self.model.options.name} has no centers. Use SimpleKMeans or EM.")
        return table.to_frame().rename_axis("cluster")

    @property
    def classes_to_clusters(self) -> pd.DataFrame:
        """The number of rows of each class in each cluster."""
        import pandas as pd

        if self.matching is None:
            raise AttributeError(f"classes_to_clusters needs a class. Choose one with {control('--class')}.")
        target = self.task.whole.class_attribute
        classes, clusters = pd.Index(target.labels, name=target.name), pd.Index(self.matching.clusters, name="cluster")
        return pd.DataFrame(self.matching.counts.T, classes, clusters)

    def to_dict(self) -> dict[str, Any]:
        """What the command prints as JSON."""
        return cluster_dict(self)

    def plot(self, ax: Axes | None = None, x: str | int | None = None, y: str | int | None = None) -> Axes:
        """The dendrogram of a hierarchy. For other models, or if an attribute is named, `plot_clusters`."""
        if x is None and y is None and hasattr(self.model.unfiltered, "forest"):
            return self.plot_dendrogram(ax)
        return self.plot_clusters(ax, x=x, y=y)

    def plot_clusters(self, ax: Axes | None = None, x: str | int | None = None, y: str | int | None = None) -> Axes:
        """The tested rows over two attributes, by default the inputs that best separate the clusters."""
        from arffkit.reports.plots.clusters import plot_clusters

        return plot_clusters(self, x, y, ax)

    def plot_dendrogram(self, ax: Axes | None = None) -> Axes:
        """The merges of HierarchicalClusterer, with a tree for each cluster."""
        from arffkit.reports.plots.dendrogram import plot_dendrogram

        return plot_dendrogram(self, ax)

    def __str__(self) -> str:
        return cluster_pane(self)

    def __repr__(self) -> str:
        return f"<Result of {self.model.options.short_scheme} on {self.task.train.relation}: {self.headline}>"


def cluster(
    clusterer: Any = "EM",
    train: Any = None,
    test: Any = None,
    *,
    settings: Mapping[str, Any] | None = None,
    class_attribute: str | int | None = None,
    percentage_split: int | None = None,
    ignore: Names = None,
    inputs: Names = None,
    filters: Any = None,
    reading: ReadOptions | None = None,
    jobs: int | None = None,
) -> ClusterResult:
    """Cluster the rows as the Weka Explorer does. Printing the result gives Weka's report.

    `clusterer` is a spec such as "SimpleKMeans -N 3", and `settings` changes its options by name.
    `train` and `test` are each a Dataset, a DataFrame or a path. The clusters are tested on the training rows, on
    `test`, or by `percentage_split`. `class_attribute` keeps an attribute out, and compares the clusters with it.
    Every other attribute is an input, unless `ignore` or `inputs` leaves it out.
    `filters` is a spec or a list of them. They are fitted to the inputs of the training rows, and the model keeps them.
    """
    if train is None:
        raise OptionError(f"There are no rows to cluster. Name the clusterer first, then give {control('--train')}.")
    scheme, chain = make_clusterer(clusterer, settings), [make_filter(spec) for spec in filter_specs(filters)]
    with using_jobs(jobs):
        task = make_cluster_task(train, test, chain, class_attribute, percentage_split, ignore, inputs, reading)
        return ClusterResult.of(scheme, chain, task)
