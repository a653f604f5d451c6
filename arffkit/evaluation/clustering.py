"""The Cluster tab: choosing the inputs, clustering, and testing in one of four modes."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

import numpy as np

from arffkit.arithmetic.generator import JavaRandom
from arffkit.arithmetic.sums import running_sum
from arffkit.clusterers.base import Assignments, Clusterer, ClusterModel
from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.folds import Fold
from arffkit.dataset.identifiers import likely_identifiers
from arffkit.errors import DataError, OptionError, counted, note, warn
from arffkit.evaluation.modes import choose_mode
from arffkit.evaluation.training_data import Names, as_list
from arffkit.filters.base import Filter
from arffkit.formats.files import as_dataset
from arffkit.formats.free_text import with_text_as_strings
from arffkit.formats.options import ReadOptions
from arffkit.formats.tables.conventions import date_orders_of
from arffkit.saving.records import Indices
from arffkit.schemes.capabilities import check_class
from arffkit.schemes.values import Whole, checked
from arffkit.scoring.classes_to_clusters import ClassesToClusters

ClusterMode = Literal["training set", "classes to clusters", "test set", "percentage split"]


class ClusterTask(NamedTuple):
    mode: ClusterMode
    #: All the training file's attributes. It has a class only for classes to clusters.
    whole: Dataset
    #: The inputs alone.
    train: Dataset
    #: The rows that are assigned, with all their attributes, in file order.
    test: Dataset
    percent: int | None = None
    split: Fold | None = None

    @property
    def ignored(self) -> list[str]:
        inputs = set(self.train.names)
        return [name for name in self.whole.names if name not in inputs]


def make_cluster_task(
    train: Any,
    test: Any,
    filters: Sequence[Filter],
    class_attribute: str | int | None,
    percentage_split: float | None,
    ignore: Names,
    inputs: Names,
    reading: ReadOptions | None,
) -> ClusterTask:
    """`train` and `test` are each a Dataset, a DataFrame or a path."""
    if class_attribute is not None and (test is not None or percentage_split is not None):
        raise OptionError(
            f"Classes to clusters, which {control('--class')} asks for, is tested on the training data alone. "
            f"Choose one mode. To keep the class out of the clusters, use {control('--ignore', [class_attribute])}."
        )
    choose_mode(test is not None, percentage_split=percentage_split)
    _refuse_supervised(filters)
    whole = _read(train, filters, class_attribute, reading)
    used = _inputs(whole, ignore, inputs, filtered=bool(filters))
    if test is not None:
        supplied = as_dataset(test, reading, like=whole)
        if not len(supplied):
            raise DataError(f"{supplied.title} has no rows to test on. Choose another test set.")
        return ClusterTask("test set", whole, used, supplied)
    if percentage_split is not None:
        percent = checked("--percentage-split", percentage_split, Whole(1, 99))
        split = _split(whole, percent)
        return ClusterTask("percentage split", whole, used, whole.take(np.sort(split.test)), percent, split)
    return ClusterTask("training set" if class_attribute is None else "classes to clusters", whole, used, whole)


def _refuse_supervised(schemes: Sequence[Any]) -> None:
    for scheme in schemes:
        if isinstance(scheme, Filter) and scheme.is_supervised:
            raise OptionError(
                f"{scheme.name} learns from the class, which a clusterer must not see. Use an unsupervised filter."
            )
        _refuse_supervised(list(scheme.members()))


def _read(source: Any, filters: Sequence[Filter], target: str | int | None, reading: ReadOptions | None) -> Dataset:
    """With no class, a table's last column of whole numbers stays numeric."""
    reading = replace(reading or ReadOptions(), numeric_class=True) if target is None else reading
    whole = as_dataset(source, reading, class_attribute=target)
    if any(scheme.reads_text for scheme in filters):
        whole = with_text_as_strings(whole, source, reading, target)
    if target is None:
        return replace(whole, class_index=None)
    check_class(whole, ("nominal",), "classes to clusters")
    if not whole.has_class.any():
        raise DataError(
            f"{whole.title}: no row has a value for the class, {whole.class_attribute.name!r}. "
            f"Choose another with {control('--class')}."
        )
    return whole


def _inputs(whole: Dataset, ignore: Names, inputs: Names, filtered: bool) -> Dataset:
    wanted = set(whole.indices_of(as_list(inputs)) if as_list(inputs) else whole.inputs)
    wanted -= {*whole.indices_of(as_list(ignore)), whole.class_index}
    if not wanted:
        raise OptionError(f"{whole.title}: no attribute is left to cluster by. Leave out fewer attributes.")
    used = replace(whole, date_orders=tuple(date_orders_of(whole).items()))
    if len(wanted) < len(whole.attributes):
        used = replace(used.select(sorted(wanted)), file_columns=tuple(whole.names))
    if not (as_list(inputs) or filtered):
        _point_out_odd_inputs(used)
    return used


def _point_out_odd_inputs(data: Dataset) -> None:
    for name in (name for name in data.names if name.lower() == "class"):
        note(
            f"{data.title}: as in Weka, {name!r} is an input like any other. To keep it out and compare the clusters "
            f"with it, use {control('--class', name)}; only to keep it out, use {control('--ignore', [name])}."
        )
    for name in (data.attributes[index].name for index in likely_identifiers(data)):
        warn(
            f"{data.title}: {name!r} looks like a name or number for each row, which can spoil the clusters. "
            f"Unless it is a measurement, leave it out with {control('--ignore', [name])}."
        )


def _split(data: Dataset, percent: int) -> Fold:
    """Unlike the Classify tab, the Cluster tab rounds down, and always shuffles with seed 1."""
    rows, cut = JavaRandom(1).shuffled(np.arange(len(data))), len(data) * percent // 100
    if not cut:
        raise DataError(
            f"{data.title}: {percent}% of {counted(len(data), 'row')} leaves none to train on. "
            f"Choose a larger value for {control('--percentage-split')}."
        )
    return Fold(rows[:cut], rows[cut:])


@dataclass(frozen=True, repr=False, eq=False)
class BaseClusterResult:
    """The figures of a clustering, which the views read. `arffkit.ClusterResult` adds those views as methods."""

    #: The model built from all the training data.
    model: ClusterModel
    #: The model that is tested, which is another one in a percentage split.
    tested_model: ClusterModel
    task: ClusterTask
    assigned: Assignments
    build_seconds: float
    tested_build_seconds: float

    @classmethod
    def of(cls, clusterer: Clusterer, filters: Sequence[Filter], task: ClusterTask) -> Self:
        """What the Explorer's Start button does."""

        def timed_fit(scheme: Clusterer, data: Dataset) -> tuple[ClusterModel, float]:
            started = time.perf_counter()
            return scheme.fit_behind(filters, data), time.perf_counter() - started

        model, seconds = tested, tested_seconds = timed_fit(clusterer, task.train)
        if task.split:
            fewer = clusterer.with_at_most(model.n_clusters)
            tested, tested_seconds = timed_fit(fewer, task.train.take(task.split.train))
        rows = task.train if task.test is task.whole else task.test
        return cls(model, tested, task, tested.assign(rows), seconds, tested_seconds)

    @property
    def scheme(self) -> str:
        return self.model.scheme

    @property
    def n_clusters(self) -> int:
        """The number of clusters of the model that is tested."""
        return self.tested_model.n_clusters

    @property
    def clusters(self) -> Indices:
        """Each tested row's cluster from 0, in file order. A row that a filter drops has -1."""
        return self.assigned.clusters

    @cached_property
    def sizes(self) -> Indices:
        """The number of tested rows in each cluster, whatever their weights."""
        return np.bincount(self.clusters + 1, minlength=self.n_clusters + 1)[1:]

    @property
    def unclustered(self) -> int:
        return int(len(self.clusters) - self.sizes.sum())

    @property
    def log_likelihood(self) -> float | None:
        """For EM, the mean log density of the tested rows."""
        densities = self.assigned.log_densities
        if densities is None or not self.sizes.any():
            return None
        return running_sum(densities[self.clusters >= 0]) / int(self.sizes.sum())

    @cached_property
    def matching(self) -> ClassesToClusters | None:
        """The class of each cluster, if the mode is classes to clusters."""
        if self.task.mode != "classes to clusters":
            return None
        data = self.task.whole
        return ClassesToClusters.of(self.clusters, data.classes, len(data.class_attribute.labels))

    @property
    def cluster_classes(self) -> dict[int, str | None] | None:
        """For classes to clusters, the label that each cluster stands for, or None if it has none."""
        if self.matching is None:
            return None
        labels = [*self.task.whole.class_attribute.labels, None]
        return {
            int(cluster): labels[at] for cluster, at in zip(self.matching.clusters, self.matching.classes, strict=True)
        }

    @property
    def incorrect(self) -> int | None:
        """For classes to clusters, the number of rows whose class is not their cluster's."""
        return None if self.matching is None else self.matching.incorrect

    @property
    def error_rate(self) -> float | None:
        """`incorrect` as a share of all the rows."""
        return None if self.incorrect is None else self.incorrect / len(self.clusters)
