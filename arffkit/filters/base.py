"""What every filter offers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.filters.fitted import FittedFilter, Passthrough
from arffkit.runtime.compiler import workload
from arffkit.saving.records import Indices
from arffkit.schemes.capabilities import ALL_KINDS, Capabilities, check_class, check_weights
from arffkit.schemes.scheme import Scheme
from arffkit.schemes.specs import make_scheme

#: The capabilities of most filters. Others are declared as changes to these.
ANY_DATA = Capabilities(classes=ALL_KINDS, inputs=ALL_KINDS)


class FirstBatch(NamedTuple):
    """A fitted filter, which holds no rows, and what it made of the rows that it was fitted to."""

    fitted: FittedFilter
    output: Dataset


@dataclass(frozen=True)
class Filter(Scheme, ABC):
    """A scheme that learns from a first batch of rows how to change that batch and later ones.

    The class is the one that the data has chosen, and unsupervised filters need none.
    """

    kind = "filter"

    @property
    def capabilities(self) -> Capabilities:
        """A subclass declares its own as a class attribute, or as a property if they depend on its options."""
        return ANY_DATA

    @property
    def is_supervised(self) -> bool:
        return ".supervised." in self.weka_class

    def check(self, data: Dataset) -> None:
        """Raise if the data is not of a kind that this filter takes."""
        check_weights(data)
        if self.is_supervised:
            self._check_class(data)
        if not self.capabilities.takes_weights and (data.weights != 1).any():
            raise DataError(
                f"{data.title}: the rows have weights, which {self.name} cannot use. "
                "Apply it before any filter that weighs rows, or balance the classes with ClassBalancer."
            )
        if unusable := [index for index in data.inputs if data.attributes[index].kind not in self.capabilities.inputs]:
            first = data.attributes[unusable[0]]
            raise DataError(
                f"{data.title}: {self.name} cannot use the {first.kind} attribute {first.name!r}. "
                f"Put the filter Remove -R {','.join(str(index + 1) for index in unusable)} before it."
            )

    def _check_class(self, data: Dataset) -> None:
        if data.class_index is None:
            raise DataError(f"{data.title}: {self.name} needs a class. Choose one with {control('--class')}.")
        check_class(data, self.capabilities.classes, self.name)

    def fit(self, data: Dataset) -> FittedFilter:
        """Learn from the first batch. The result's `output` is that batch, filtered."""
        fitted, output = self.fit_transform(data)
        return fitted.holding(output)

    def fit_transform(self, data: Dataset) -> FirstBatch:
        """As `fit`, with the output apart. A model keeps this fitted filter, and so holds on to no training rows."""
        self.check(data)
        with workload():
            first = self._fit(data)
        if len(data) and not len(first.output):
            raise DataError(
                f"{data.title}: {self.short_scheme} leaves none of the {len(data):,} rows. "
                f"Change its options, so that it keeps some. {self._advice}"
            )
        return first

    @abstractmethod
    def _fit(self, data: Dataset) -> FirstBatch:
        """Fit to data that has passed `check`."""


@dataclass(frozen=True)
class AttributeFilter(Filter):
    """A filter that maps its first batch as it maps every later one."""

    def _fit(self, data: Dataset) -> FirstBatch:
        fitted = self._learn(data)
        fitted.check_output_header()
        return FirstBatch(fitted, fitted.convert(data))

    def fit_only(self, data: Dataset) -> FittedFilter:
        """The fitted filter, for a caller that has no use for the filtered batch."""
        self.check(data)
        with workload():
            fitted = self._learn(data)
        fitted.check_output_header()
        return fitted

    @abstractmethod
    def _learn(self, data: Dataset) -> FittedFilter: ...


@dataclass(frozen=True)
class InstanceFilter(Filter):
    """A filter that changes the rows of its first batch, and lets later ones through."""

    def _fit(self, data: Dataset) -> FirstBatch:
        fitted = Passthrough(self, data.header())
        return FirstBatch(fitted, fitted.convert(self._first_batch(data)))

    @abstractmethod
    def _first_batch(self, data: Dataset) -> Dataset: ...


def labelled_rows(data: Dataset, name: str) -> Indices:
    """The rows with a class, for the filter of this name, which cannot do without any."""
    if not data.has_class.any():
        raise DataError(
            f"{data.title}: no row has a value for the class, {data.class_attribute.name!r}, and {name} needs some. "
            f"Choose another class with {control('--class')}."
        )
    return np.flatnonzero(data.has_class)


def make_filter(spec: Any, settings: Mapping[str, Any] | None = None) -> Filter:
    """The filter for a spec such as `Discretize -B 5`, or a Filter. `settings` changes options by their names."""
    return make_scheme("filter", spec, settings)


def filter_specs(filters: Any) -> list[Any]:
    """None, one filter or several, as a list."""
    return [] if filters is None else list(filters) if isinstance(filters, list | tuple) else [filters]
