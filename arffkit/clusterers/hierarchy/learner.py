"""HierarchicalClusterer: its options, its merging and its model."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from arffkit.arithmetic.numbers import java_text
from arffkit.clusterers.base import Assignments, Clusterer, ClusterModel, cluster_count
from arffkit.clusterers.hierarchy.heap import PairHeap, PairTable, table_size
from arffkit.clusterers.hierarchy.links import LINKAGES, Linkage
from arffkit.clusterers.nearest import Metric, nearest, nominal_columns, scaled_rows, space_of
from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.learners.distances import Distance
from arffkit.runtime.compiler import workload
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Floats, Indices, require, require_finite, require_shape, require_within
from arffkit.schemes.capabilities import Capabilities
from arffkit.schemes.nesting import Nested
from arffkit.schemes.options import option, switch
from arffkit.schemes.values import Choice

#: The pairs of so many rows take up to 2.4 GB. The links that go through all the members at each merge take too long
#: well before that.
MOST_ROWS = {**dict.fromkeys(LINKAGES, 10_000), "ward": 5_000, "mean": 2_000}


@dataclass(frozen=True)
class HierarchicalClusterer(Clusterer):
    """Merges the two closest clusters, starting from single rows, until few enough are left."""

    weka_class = "weka.clusterers.HierarchicalClusterer"
    capabilities = Capabilities(classes=(), inputs=("nominal", "numeric", "date", "string"), uses_weights=False)

    n_clusters: int = cluster_count(2, "The number of clusters.")
    linkage: str = option(
        "-L",
        "single",
        Choice(tuple(LINKAGES), codes=tuple(map(str.upper, LINKAGES))),
        "How the distance between two clusters is measured.",
        synonyms=("linkType",),
        stops=tuple(LINKAGES),
    )
    print_trees: bool = switch(
        "-P", "Print the trees. As in Weka, the name with no flags has this on.", synonyms=("printNewick",)
    )
    link_as_length: bool = switch(
        "-B", "Print each link as a branch's length, not as its height.", synonyms=("distanceIsBranchLength",)
    )
    metric: Distance = option(
        "-A", "EuclideanDistance", Nested("distance"), "The distance.", synonyms=("distanceFunction", "distance")
    )

    def with_flags(self, words: Sequence[str]) -> Self:
        return super().with_flags(words or ["-P"])

    def words(self, short: bool = False) -> list[str]:
        """No flags at all would mean -P."""
        words = super().words(short)
        return [] if words == ["-P"] else words or ["-N", str(self.n_clusters)]

    def check(self, data: Dataset) -> None:
        if len(data) > (most := MOST_ROWS[self.linkage]):
            sample = f"Resample -no-replacement -Z {math.floor(10_000 * most / len(data)) / 100:g}"
            raise DataError(
                f"{data.title}: {len(data):,} rows are too many for a hierarchy, which compares all pairs. With "
                f"{self.linkage} links the limit is {most:,}. Build it on a sample with {control('--filter', sample)}, "
                f"which still assigns every row, or use {control('--clusterer', 'SimpleKMeans')}."
            )
        super().check(data)
        if not _measured(data).attributes:
            raise DataError(
                f"{data.title}: strings and dates add nothing to a distance, and there are no other attributes. "
                f"Cluster by the words of a text with {control('--filter', 'StringToWordVector')}."
            )

    def _fit(self, data: Dataset) -> "HierarchyModel":
        measured = _measured(data)
        values = np.array(measured.dense(), order="C")
        space = space_of(self.metric, nominal_columns(measured), values)
        merges, links = _merged(LINKAGES[self.linkage](space, values), len(values), self.n_clusters)
        return HierarchyModel(self, data.header(), values, _leaf_texts(data), merges, links)


def _measured(data: Dataset) -> Dataset:
    """The attributes that count in a distance."""
    return data.select(index for index, item in enumerate(data.attributes) if item.kind in ("nominal", "numeric"))


def _merged(linkage: Linkage, rows: int, clusters: int) -> tuple[Indices, Floats]:
    count, heap = max(rows - clusters, 0), PairHeap(rows)
    merges, links, living = np.empty((count, 2), np.intp), np.empty(count), np.arange(rows)
    with workload(rows):
        for row in tracked(range(rows - 1), "Linking rows", rows - 1):
            heap.push(row, living[row + 1 :], linkage.links(row, living[row + 1 :]))
        pairs: PairHeap | PairTable = heap
        for merge in tracked(range(count), "Merging clusters", count):
            if len(living) == table_size(rows):
                pairs = PairTable(heap, living)
            first, second, links[merge] = pairs.pop()
            merges[merge], living = (first, second), living[living != second]
            linkage.merge(first, second)
            if merge + 1 < count:
                others = living[living != first]
                pairs.push(first, others, linkage.links(first, others))
    return merges, links


def _leaf_texts(data: Dataset) -> tuple[str, ...]:
    """Each row's first string, or else its last value as a number."""
    for column, attribute in enumerate(data.attributes):
        if attribute.kind == "string":
            return tuple("?" if math.isnan(x) else data.objects[column][int(x)] for x in data.column(column).tolist())
    return tuple(map(java_text, data.column(len(data.attributes) - 1).tolist()))


class Forest(NamedTuple):
    """The trees, numbered as in scikit-learn: the rows are the first nodes, and each merge is the next."""

    #: [merge]: its two nodes.
    children: Indices
    #: [cluster]: its top node.
    roots: list[int]
    #: [row]: the cluster that it was merged into.
    clusters: Indices


@dataclass(frozen=True, eq=False, repr=False)
class HierarchyModel(ClusterModel):
    options: HierarchicalClusterer
    #: [row, attribute], without strings and dates.
    rows: Floats
    #: [row]: what a printed tree calls it.
    leaves: tuple[str, ...]
    #: [merge]: the first rows of its two clusters, the lower first, and the link between them.
    merges: Indices
    links: Floats

    @property
    def n_clusters(self) -> int:
        return len(self.rows) - len(self.merges)

    @cached_property
    def forest(self) -> Forest:
        count = len(self.rows)
        tops, children, names = dict(enumerate(range(count))), [], np.arange(count)
        for node, (first, second) in enumerate(self.merges.tolist(), count):
            children.append((tops[first], tops.pop(second)))
            tops[first] = node
        for first, second in self.merges[::-1].tolist():
            names[second] = names[first]
        clusters = np.searchsorted(list(tops), names)
        return Forest(np.array(children, np.intp).reshape(-1, 2), list(tops.values()), clusters)

    def _assign(self, data: Dataset) -> Assignments:
        """A row gets the cluster of the first nearest training row."""
        measured = _measured(data)
        space = space_of(self.options.metric, nominal_columns(measured), self.rows)
        found = nearest(Metric.of(space), scaled_rows(space, measured.dense()), scaled_rows(space, self.rows))
        return Assignments(self.forest.clusters[found.centres])

    def text(self) -> str:
        roots = enumerate(self.forest.roots if self.options.print_trees else ())
        return "".join(
            f"Cluster {number}\n{self._newick(root)}\n\n" for number, root in roots if root >= len(self.rows)
        )

    def _newick(self, root: int) -> str:
        """The stack holds nodes, and the texts that go between them."""
        count, children, parts = len(self.rows), self.forest.children.tolist(), []
        heights = [0.0] * count + self.links.tolist()
        stack: list[int | str] = [root]
        while stack:
            item = stack.pop()
            if isinstance(item, str) or item < count:
                parts.append(item if isinstance(item, str) else self.leaves[item])
                continue
            first, second = children[item - count]
            below = (0, 0) if self.options.link_as_length else (heights[first], heights[second])
            left, right = (f"{heights[item] - height:.5f}".rstrip("0").rstrip(".") for height in below)
            stack += [f":{right})", second, f":{left},", first, "("]
        return "".join(parts)

    def validate(self) -> None:
        super().validate()
        count, inputs = len(self.leaves), len(_measured(self.header).attributes)
        require(inputs and not np.isinf(self.rows).any(), "the rows cannot be measured")
        require_shape(self.rows, (count, inputs), "rows")
        require_shape(self.merges, (len(self.links), 2), "merges")
        require_finite(self.links, (len(self.merges),), "links")
        require_within(self.merges, 0, count - 1, "merges")
        gone: set[int] = set()
        for first, second in self.merges.tolist():
            require(first < second and not gone & {first, second}, "a merge names a cluster that is gone")
            gone.add(second)
