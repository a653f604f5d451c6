"""AddCluster, the filter that gives each row its cluster."""

from dataclasses import dataclass, replace

import numpy as np

from arffkit.clusterers.base import Clusterer, ClusterModel
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.columns import Column, rearranged
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.filters.base import AttributeFilter
from arffkit.filters.fitted import FittedFilter
from arffkit.filters.ranges import selected
from arffkit.saving.records import Indices, require, require_within
from arffkit.schemes.nesting import Nested
from arffkit.schemes.options import option
from arffkit.schemes.values import Range


@dataclass(frozen=True)
class AddCluster(AttributeFilter):
    """Adds a last attribute with each row's cluster, counted from 1. The class is not an input."""

    weka_class = "weka.filters.unsupervised.attribute.AddCluster"
    unsupported_flags = (("-serialized", "a clusterer from one of Weka's model files"),)

    clusterer: Clusterer = option("-W", "SimpleKMeans", Nested("clusterer"), "The clusterer.")
    ignore: str = option(
        "-I",
        "",
        Range(),
        "The attributes that the clusterer does not see.",
        always=False,
        synonyms=("ignoredAttributeIndices",),
    )

    def _learn(self, data: Dataset) -> "FittedAddCluster":
        ignored = set(selected(self, data, self.ignore) if self.ignore else ())
        inputs = [index for index in data.inputs if index not in ignored]
        kinds = self.clusterer.capabilities.inputs
        if unusable := [index for index in inputs if data.attributes[index].kind not in kinds]:
            first, numbers = data.attributes[unusable[0]], ",".join(str(index + 1) for index in unusable)
            raise DataError(
                f"{data.title}: {self.clusterer.name} cannot use the {first.kind} attribute {first.name!r}. "
                f"Have AddCluster ignore it, with -I {f'{self.ignore},' if self.ignore else ''}{numbers}."
            )
        model = self.clusterer.fit(data.select(inputs))
        return FittedAddCluster(self, data.header(), np.array(inputs, np.intp), model)


@dataclass(frozen=True, eq=False, repr=False)
class FittedAddCluster(FittedFilter):
    #: The attributes that the model takes.
    inputs: Indices
    model: ClusterModel

    def _convert(self, data: Dataset) -> Dataset:
        labels = tuple(f"cluster{number + 1}" for number in range(self.model.n_clusters))
        inputs = replace(data.select(self.inputs.tolist()), attributes=self.model.header.attributes)
        clusters = self.model.predict(inputs) if len(data) else np.arange(0)
        added = Column(Attribute("cluster", "nominal", labels), np.where(clusters < 0, np.nan, clusters))
        return replace(rearranged(data, [*range(len(data.attributes)), added]), class_index=data.class_index)

    def validate(self) -> None:
        super().validate()
        require(self.inputs.ndim == 1, "the inputs are not a list")
        require_within(self.inputs, 0, len(self.header.attributes) - 1, "inputs")
        taken = self.header.select(self.inputs.tolist()).attributes
        kinds = [[(item.kind, item.labels) for item in side] for side in (taken, self.model.header.attributes)]
        require(kinds[0] == kinds[1], "the clusterer does not take these inputs")
