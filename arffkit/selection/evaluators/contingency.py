"""Contingency tables of discretized attributes, with missing values shared out."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.columns import columns_of
from arffkit.dataset.dataset import Dataset
from arffkit.errors import note
from arffkit.filters.attribute.bins import bins_of
from arffkit.filters.attribute.supervised_discretize import Discretize
from arffkit.filters.mapping import check_room
from arffkit.runtime.compiler import workload
from arffkit.runtime.threads import map_threads, threads_for
from arffkit.saving.records import Floats, Indices
from arffkit.schemes.options import switch

#: So many values are discretized in one piece of work, and so many are counted in one pass.
_DISCRETIZED_CELLS, _COUNTED_CELLS = 1_000_000, 50_000
_DISCRETIZE = Discretize(better_encoding=True)


def missing_switch() -> Any:
    """Declare the field `missing_separate`."""
    return switch(
        "-M", "Count a missing value as one more label, and do not share it out.", synonyms=("missingSeparate",)
    )


def with_known_class(data: Dataset, name: str) -> Dataset:
    labelled = data.labelled()
    if len(labelled) < len(data):
        note(f"{data.title}: {name} leaves out the rows that have no class.")
    return labelled


class Contingency:
    """Makes the tables between the attributes of one data set, whose rows all have a class."""

    def __init__(self, data: Dataset, missing_separate: bool) -> None:
        self._data, self._missing_separate = data, missing_separate
        coded = _discretized(data)
        #: [attribute]: its number of labels, which is also the code of a missing value.
        self._sizes = np.array([size for size, _ in coded])
        self._codes = np.array([codes for _, codes in coded])
        most = self._sizes.max()
        if len(coded) * max(len(data), (most + 1) ** 2) <= _COUNTED_CELLS:
            # Labels that never occur change no figure, and small tables of one shape are all counted in one pass.
            self._codes[self._codes == self._sizes[:, None]] = most
            self._sizes[:] = most
        self._is_constant = self._codes.max(axis=1) == 0

    def tables_with(self, other: int) -> Iterator[tuple[Indices, Floats]]:
        """Groups of attributes, with their tables [attribute, its label, the other's label]. The last is "missing"."""
        rest, width = np.flatnonzero(np.arange(len(self._sizes)) != other), int(self._sizes[other]) + 1
        others = self._codes[other].astype(np.intp)
        for size in sorted(set(self._sizes[rest].tolist())):
            check_room(self._data, size + 1, width, "a table of counts", "Leave out the attributes with most labels.")
            alike, cells = rest[self._sizes[rest] == size], (size + 1) * width
            step = 1 + _COUNTED_CELLS // cells
            for first in range(0, len(alike), step):
                group = alike[first : first + step]
                tables = np.concatenate([*self._counts(group, others * (size + 1), cells)]).astype(float)
                tables = tables.reshape(len(group), width, size + 1).transpose(0, 2, 1)
                yield group, tables if self._missing_separate else _shared_out(tables)

    def _counts(self, group: Indices, offsets: Indices, cells: int) -> Iterator[Indices]:
        """The cells of one table after another. With few rows, one pass counts many tables."""
        if self._is_constant[group].all():  # Most numbers that say nothing of the class are left with one bin.
            yield np.tile(np.bincount(offsets, minlength=cells), len(group))
            return
        step = 1 + _COUNTED_CELLS // (2 * len(offsets))
        starts = offsets + cells * np.arange(min(step, len(group)))[:, None]
        for first in range(0, len(group), step):
            codes = self._codes[group[first : first + step]]
            yield np.bincount((codes + starts[: len(codes)]).ravel(), minlength=cells * len(codes))


def _discretized(data: Dataset) -> list[tuple[int, NDArray[Any]]]:
    """For each attribute, its number of labels or bins, and each row's code."""
    numbers = [index for index in data.inputs if data.attributes[index].is_number]
    labels = [index for index, attribute in enumerate(data.attributes) if attribute.is_nominal]
    columns = zip(labels, columns_of(data, labels), strict=True)
    coded = {index: _coded(column.values, len(column.attribute.labels)) for index, column in columns}
    step = 1 + _DISCRETIZED_CELLS // len(data)
    groups = [numbers[first : first + step] for first in range(0, len(numbers), step)]

    def discretize(group: list[int]) -> dict[int, tuple[int, NDArray[Any]]]:
        part = data.select([*group, data.class_column])
        all_cuts = _DISCRETIZE.cuts_of(part, np.arange(len(group)))
        each = zip(group, columns_of(part, part.inputs), all_cuts, strict=True)
        return {index: _coded(bins_of(column.values, cuts), len(cuts) + 1) for index, column, cuts in each}

    with threads_for(len(data)), workload(len(groups)):
        for part in map_threads(discretize, groups, "Discretizing"):
            coded |= part
    return [coded[index] for index in range(len(data.attributes))]


def _coded(labels: Floats, size: int) -> tuple[int, NDArray[Any]]:
    return size, np.fmin(labels, size).astype(np.min_scalar_type(size))


def _shared_out(tables: Floats) -> Floats:
    """The counts of missing values go to the known cells, in proportion. The counts are whole, so sums are exact."""
    if not (tables[:, -1].any() or tables[:, :, -1].any()):
        return tables
    rows, columns = tables.sum(axis=2, keepdims=True), tables.sum(axis=1, keepdims=True)
    known, total = tables[:, :-1, :-1], rows.sum(axis=1, keepdims=True)
    known_rows, known_columns = total - rows[:, -1:], total - columns[:, :, -1:]
    both = known.sum(axis=(1, 2), keepdims=True)
    gains = rows[:, :-1] / np.maximum(known_rows, 1) * tables[:, -1:, :-1]
    gains += columns[:, :, :-1] / np.maximum(known_columns, 1) * tables[:, :-1, -1:]
    gains += known / np.maximum(both, 1) * tables[:, -1:, -1:]
    shared = np.zeros_like(tables)
    shared[:, :-1, :-1] = known + gains
    shared[:, -1:, -1:] = np.where(both > 0, 0, tables[:, -1:, -1:])
    return np.where((known_rows > 0) & (known_columns > 0), shared, tables)
