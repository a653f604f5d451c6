"""The training rows, as the lazy learners' models keep them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from arffkit.dataset.dataset import Dataset
from arffkit.errors import listed, note
from arffkit.learners.encoding import refuse_infinities
from arffkit.learners.model import Model
from arffkit.saving.records import Booleans, Floats, Record, require, require_finite, require_shape, require_within
from arffkit.schemes.capabilities import MOST_WEIGHT


def points_of(data: Dataset) -> Floats:
    """The inputs as [input, row]."""
    points = np.ascontiguousarray(data.dense().T[data.inputs])
    if np.isinf(points).any():
        refuse_infinities(data)
    return points


@dataclass(frozen=True, eq=False, repr=False)
class StoredRows(Record):
    header: Dataset
    #: [input, row], with NaN for a missing value.
    points: Floats
    #: [row]: its class, as a number or the index of a label, and its weight.
    targets: Floats
    weights: Floats

    @classmethod
    def of(cls, header: Dataset, data: Dataset) -> Self:
        if dates := [attribute.name for attribute in header.attributes if attribute.kind == "date"]:
            note(
                f"Dates count as milliseconds ({listed(dates)}). Weka's lazy learners cannot use them, so they differ."
            )
        return cls(header, points_of(data), data.column(data.class_column).copy(), data.weights.copy())

    def __len__(self) -> int:
        return len(self.weights)

    @cached_property
    def nominal(self) -> Booleans:
        """[input]"""
        return np.array([self.header.attributes[index].is_nominal for index in self.header.inputs], bool)

    def validate(self) -> None:
        require_finite(self.targets, (self.weights.size,), "classes of the rows")
        require_shape(self.weights, self.targets.shape, "weights of the rows")
        require_within(self.weights, 0, MOST_WEIGHT, "weights of the rows")
        require_shape(self.points, (len(self.header.inputs), len(self)), "values of the rows")
        require(not np.isinf(self.points).any(), "a row has an infinite value")
        for index, values in zip(
            [self.header.class_column, *self.header.inputs], [self.targets, *self.points], strict=True
        ):
            if (attribute := self.header.attributes[index]).is_nominal:
                require(
                    np.isin(values[~np.isnan(values)], range(len(attribute.labels))).all(), "a label is not declared"
                )


@dataclass(frozen=True, eq=False, repr=False)
class LazyModel(Model, saved=False):
    rows: StoredRows

    def validate(self) -> None:
        super().validate()
        require(self.rows.header is self.header, "the rows have another header than their model")
