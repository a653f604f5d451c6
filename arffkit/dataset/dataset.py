"""A table in memory: a header, a float64 matrix and row weights."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.attribute import Attribute
from arffkit.dataset.liac import fields_from_liac, to_liac
from arffkit.dataset.origin import Origin
from arffkit.dataset.selection import default_class, find_attribute, find_attributes
from arffkit.errors import DataError, OptionError

if TYPE_CHECKING:
    import pandas as pd

Matrix = Any  # a float64 ndarray in either order, or a scipy.sparse.csr_array

MOST_EXPANDED_CELLS = 500_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Rows under a header. Treat it as immutable: its methods return new datasets.

    It has a `relation` name, its `attributes`, a float64 matrix of `values`, and the rows' `weights`.
    In `values`, NaN is missing, a label is its index, a date is milliseconds since 1970,
    and a string or a bag is its index in `objects[column]`. Sparse files give a SciPy CSR array.
    """

    relation: str
    attributes: tuple[Attribute, ...]
    values: Matrix
    weights: NDArray[np.float64]
    objects: Mapping[int, Sequence[Any]] = field(default_factory=dict)
    description: str = ""
    class_index: int | None = None
    #: The rows that were written in sparse form, or None for none. Weka seeds a random tree from a row's text.
    sparse_rows: NDArray[np.bool_] | None = None
    #: The file that the rows came from, for messages.
    source: str = ""
    #: The file named no columns, so nothing says which is the class.
    headerless: bool = False
    #: The names of all the training file's columns, if some were left out. A table with no header has those.
    file_columns: tuple[str, ...] = ()
    #: For each column of dates whose training table proved its order: its name, and `dd` or `MM`, whichever is first.
    date_orders: tuple[tuple[str, str], ...] = ()
    #: The DataFrame that was given to an evaluation, if it was given one.
    origin: Origin | None = None

    def __len__(self) -> int:
        return len(self.weights)

    def __repr__(self) -> str:
        return f"<Dataset {self.relation!r}: {len(self)} instances, {len(self.attributes)} attributes>"

    @property
    def title(self) -> str:
        """What messages call this dataset."""
        return self.source or self.relation or "the data"

    @property
    def names(self) -> list[str]:
        """The attributes' names."""
        return [attribute.name for attribute in self.attributes]

    @property
    def is_sparse(self) -> bool:
        """Whether `values` is a SciPy CSR array."""
        return not isinstance(self.values, np.ndarray)

    def dense(self) -> NDArray[np.float64]:
        """The values as an array, expanded if they are sparse."""
        if not self.is_sparse:
            return self.values
        if len(self) * len(self.attributes) > MOST_EXPANDED_CELLS:
            raise DataError(
                f"{self.title}: {len(self):,} rows of {len(self.attributes):,} attributes are too many to expand "
                f"(the limit is {MOST_EXPANDED_CELLS:,} cells). Use svm or linear-svm, which keep the data sparse, "
                "or use fewer rows or attributes."
            )
        return self.values.toarray()

    def column(self, index: int) -> NDArray[np.float64]:
        """The values of the attribute at this index from 0."""
        return self.values[:, [index]].toarray().ravel() if self.is_sparse else self.values[:, index]

    def index_of(self, attribute: str | int) -> int:
        """The index from 0 of an attribute given by name, by number from 1, or as `first` or `last`."""
        if self.origin and not isinstance(attribute, str) and attribute in self.origin.frame.columns:
            attribute = self.origin.names[self.origin.frame.columns.get_loc(attribute)]  # a name wins, even one like 0
        return find_attribute(self.attributes, attribute, self.title)

    def indices_of(self, attributes: Iterable[str | int]) -> list[int]:
        """As `index_of` for several, each of which may also be one of Weka's ranges, such as "2,5-7"."""
        return [
            index
            for item in attributes
            for index in (
                find_attributes(self.attributes, item, self.title) if isinstance(item, str) else [self.index_of(item)]
            )
        ]

    def with_class(self, attribute: str | int | None = None) -> Dataset:
        """Choose the class. With no argument, keep an earlier choice or make the default one."""
        if attribute is not None:
            return replace(self, class_index=self.index_of(attribute))
        if self.class_index is not None:
            return self
        return replace(self, class_index=default_class(self.attributes, self.headerless, self.title))

    @property
    def class_column(self) -> int:
        """`class_index`, for code that needs the class to have been chosen."""
        if self.class_index is None:
            raise OptionError(f"{self.title}: no class is chosen. Call with_class() first.")
        return self.class_index

    @property
    def class_attribute(self) -> Attribute:
        """The Attribute that is the class."""
        return self.attributes[self.class_column]

    @property
    def inputs(self) -> list[int]:
        """The indices of all attributes but the class."""
        indices = list(range(len(self.attributes)))
        if self.class_index is not None:
            del indices[self.class_index]
        return indices

    @cached_property
    def has_class(self) -> NDArray[np.bool_]:
        """Whether each row has a value for the class."""
        return ~np.isnan(self.column(self.class_column))

    @cached_property
    def classes(self) -> NDArray[np.intp]:
        """Each row's index into the labels of a nominal class, or -1 where it is missing."""
        target = self.class_attribute
        if not target.is_nominal:
            raise DataError(
                f"{self.title}: the class, {target.name!r}, is {target.kind}, so it has no labels to number. "
                "Take its values with column(), or choose a nominal class."
            )
        column = self.column(self.class_column)
        return np.where(np.isnan(column), -1, column).astype(np.intp)

    def class_weights(self, start: float = 0.0) -> NDArray[np.float64]:
        """The weight of each class, added to `start` in row order."""
        count, known = len(self.class_attribute.labels), self.classes >= 0
        classes = np.concatenate([np.arange(count), self.classes[known]])
        return np.bincount(classes, np.concatenate([np.full(count, start), self.weights[known]]), count).astype(float)

    def take(self, rows: NDArray[np.intp] | NDArray[np.bool_] | slice) -> Dataset:
        """Only these rows, given as indices from 0, a mask or a slice."""
        sparse_rows = None if self.sparse_rows is None else self.sparse_rows[rows]
        origin = self.origin and self.origin.take(rows)
        return replace(
            self, values=self.values[rows], weights=self.weights[rows], sparse_rows=sparse_rows, origin=origin
        )

    def labelled(self) -> Dataset:
        """The rows whose class is known."""
        return self if self.has_class.all() else self.take(self.has_class)

    def header(self) -> Dataset:
        """The same attributes and class with no rows, holding on to none of their memory."""
        no_rows = np.empty((0, len(self.attributes)))
        return Dataset(
            self.relation,
            self.attributes,
            no_rows,
            np.empty(0),
            class_index=self.class_index,
            source=self.source,
            file_columns=self.file_columns,
            date_orders=self.date_orders,
        )

    def with_weights(self, weights: NDArray[np.float64]) -> Dataset:
        """The same rows with these weights."""
        return replace(self, weights=weights)

    def select(self, columns: Iterable[int]) -> Dataset:
        """Only these attributes, in this order. The class stays chosen if it is among them."""
        places = {column: place for place, column in enumerate(columns)}
        return replace(
            self,
            attributes=tuple(self.attributes[column] for column in places),
            values=self.values[:, list(places)],
            objects={places[column]: items for column, items in self.objects.items() if column in places},
            class_index=None if self.class_index is None else places.get(self.class_index),
        )

    def to_frame(self) -> pd.DataFrame:
        """A DataFrame of float, categorical, string and datetime columns. A bag is a nested frame."""
        from arffkit.dataset.to_pandas import to_frame

        frame = to_frame(self.attributes, self.values, self.objects)
        frame.attrs["relation"] = self.relation
        return frame

    @staticmethod
    def from_liac(source: Mapping[str, Any], *, encode_nominal: bool | None = None) -> Dataset:
        """From what liac-arff's `load` returns. If labels are given as numbers, pass the same `encode_nominal`."""
        return Dataset(**fields_from_liac(source, encode_nominal))

    def to_liac(self) -> dict[str, Any]:
        """The dictionary that liac-arff's `dump` takes. Sparse data gives a dictionary for each row."""
        return to_liac(self)
