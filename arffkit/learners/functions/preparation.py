"""Models whose inputs pass through filters that make them columns of numbers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from arffkit.dataset.dataset import Dataset, Matrix
from arffkit.filters.base import Filter, FirstBatch
from arffkit.filters.fitted import FittedFilter
from arffkit.filters.multi import MultiFilter
from arffkit.learners.encoding import refuse_infinities
from arffkit.learners.model import Model
from arffkit.saving.records import Floats, require


def fit_preparation(filters: Sequence[Filter], data: Dataset) -> FirstBatch:
    refuse_infinities(data)
    return MultiFilter(filters=tuple(filters)).fit_transform(data)


def input_matrix(data: Dataset) -> Matrix:
    """[row, input], which is sparse if the data is."""
    return data.values[:, data.inputs] if data.is_sparse else dense_inputs(data)


def dense_inputs(data: Dataset) -> Floats:
    return np.ascontiguousarray(np.delete(data.dense(), data.class_column, axis=1))


@dataclass(frozen=True, eq=False, repr=False)
class PreparedModel(Model, saved=False):
    preparation: FittedFilter

    @property
    def column_names(self) -> list[str]:
        header = self.preparation.output_header
        return [header.attributes[index].name for index in header.inputs]

    def prepared(self, data: Dataset) -> Dataset:
        refuse_infinities(data)
        return self.preparation.convert(data)

    def validate(self) -> None:
        super().validate()
        require(self.preparation.header is self.header, "the filters have another header than their model")
        require(self.preparation.output_header.class_index is not None, "the filters drop the class")
