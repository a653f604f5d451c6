"""FilteredClassifier, which fits a filter to the training rows alone and then a learner to its output."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from arffkit.controls import command
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.columns import missing_column, with_columns
from arffkit.dataset.dataset import Dataset
from arffkit.errors import ArffkitError, OptionError
from arffkit.filters.base import Filter
from arffkit.filters.fitted import FittedFilter
from arffkit.learners.base import Learner, labelled_rows
from arffkit.learners.cache import FitCache
from arffkit.learners.meta.wrapping import Preprocessing, Wrapping, base_learner, replaced_seed_warnings
from arffkit.learners.model import Branch, ClassificationModel, Model, ModelSize, RegressionModel
from arffkit.learners.seeding import weka_quoted
from arffkit.saving.records import Floats, Indices, require
from arffkit.schemes.capabilities import Capabilities, check_class
from arffkit.schemes.nesting import Nested
from arffkit.schemes.options import option, seed


class _FilteredRows(NamedTuple):
    """What fits on the same rows through the same filter share."""

    #: As the filter left it. It holds the given rows, so their id, which is part of the cache's key, is not reused.
    wrapping: Wrapping
    fitted: FittedFilter
    output: Dataset
    cache: FitCache


@dataclass(frozen=True)
class FilteredClassifier(Preprocessing):
    """A classifier behind a filter, which learns from the training rows only."""

    weka_class = "weka.classifiers.meta.FilteredClassifier"
    numeric_settings = (("filter", "AllFilter"), ("estimator", "LinearRegression"))
    unsupported_flags = (("-doNotCheckForModifiedClassAttribute", "letting the filter change the class"),)

    filter: Filter = option(
        "-F", "supervised.Discretize", Nested("filter"), "The filter. Its own options are set as filter.NAME."
    )
    random_state: int = seed()
    estimator: Learner = base_learner("J48")

    @property
    def capabilities(self) -> Capabilities:
        own = self.filter.capabilities
        classes = tuple(kind for kind in self.estimator.capabilities.classes if kind in own.classes)
        return Capabilities(classes, own.inputs, takes_seed=True)

    def sharing_key(self) -> object:
        shared = self.estimator.sharing_key()
        return None if shared is None else (self.filter, self.random_state, shared)

    def drops_input(self, data: Dataset, name: str) -> bool:
        """An attribute that is made from another has a name that starts with that one's."""
        with suppress(ArffkitError):  # The real fit reports it.
            return not any(kept.startswith(name) for kept in self.filter.fit_transform(data).output.names)
        return False

    def check_class(self, data: Dataset) -> None:
        """A message names the member that cannot take the class."""
        self.estimator.check_class(data)
        check_class(data, self.filter.capabilities.classes, self.filter.name)

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        labelled_rows(data)
        key = (self.filter, self.random_state, id(data))
        filtered = cache.get("filtered rows", lambda: self._filtered(data), key)
        wrapping = filtered.wrapping.branch()
        rows = wrapping.rows_for(self.estimator, filtered.output)
        model = wrapping.seeded(self.estimator).fit(rows, filtered.cache if rows is filtered.output else None)
        record: type[_BehindFilter] = FilteredModel if data.class_attribute.is_nominal else FilteredRegressionModel
        example = f"FilteredClassifier -S 2 -F {self.filter.name} -W {self.estimator.name}"
        warnings = model.warnings + replaced_seed_warnings(self, example)
        return record(self, data.header(), filtered.fitted, model, warnings=warnings)

    def _filtered(self, given: Dataset) -> _FilteredRows:
        wrapping = Wrapping(given, self.random_state)
        data = wrapping.rows_for(self.filter, given)
        fitted, output = wrapping.seeded(self.filter).fit_transform(data)
        if fault := _fault_in_class(fitted, data):
            raise OptionError(
                f"{data.title}: {self.filter.short_scheme} {fault} the class, {data.class_attribute.name!r}, so "
                f"predictions could not be scored. Keep the filter off the class, attribute {data.class_column + 1}, "
                f"or change the class beforehand with {command('filter')}."
            )
        return _FilteredRows(wrapping, fitted, output, FitCache())


def _fault_in_class(fitted: FittedFilter, data: Dataset) -> str | None:
    """What the filter does to the class, if anything. Scaling would move its least or its greatest value."""
    header, target = fitted.output_header, data.class_attribute
    if header.class_index is None:
        return "removes"
    if header.class_attribute != target:
        return "changes"
    if target.is_nominal or not data.has_class.any():
        return None
    values = data.column(data.class_column)
    extremes = np.array([np.nanargmin(values), np.nanargmax(values)])
    converted, rows = fitted.convert_with_rows(data.take(extremes))
    return None if np.array_equal(converted.column(header.class_index), values[extremes[rows]]) else "rescales"


@dataclass(frozen=True, eq=False, repr=False)
class _BehindFilter(Model, saved=False):
    options: FilteredClassifier
    filter: FittedFilter
    #: The base learner's model, of the filter's output.
    model: Model

    def _converted(self, data: Dataset) -> tuple[Dataset, Indices]:
        """The rows that the filter lets through, and their indices. It never sees their class."""
        hidden = {self.header.class_column: missing_column(self.header.class_attribute, len(data))}
        return self.filter.convert_with_rows(with_columns(data, hidden))

    def trained_learner(self) -> Learner:
        return self.options.with_settings({"filter": self.filter.options, "estimator": self.model.trained_learner()})

    def size(self) -> ModelSize | None:
        return self.model.size()

    def branches(self) -> Iterator[Branch] | None:
        return self.model.branches()

    def text(self) -> str:
        return (
            f"FilteredClassifier using {self.model.trained_learner().weka_line} "
            f"on data filtered through {self.filter.options.weka_line}\n\n"
            f"Filtered Header\n{header_text(self.model.header)}\n\nClassifier Model\n{self.model.text()}"
        )

    def validate(self) -> None:
        super().validate()
        for given, taken in ((self.header, self.filter.header), (self.filter.output_header, self.model.header)):
            same = (given.attributes, given.class_index) == (taken.attributes, taken.class_index)
            require(same, "the filter's header does not fit the model's")
        require(self.model.header.class_attribute == self.header.class_attribute, "the filter changes the class")


@dataclass(frozen=True, eq=False, repr=False)
class FilteredModel(_BehindFilter, ClassificationModel):
    model: ClassificationModel

    def predict_with_proba(self, data: Any) -> tuple[Indices, Floats]:
        """A row that the filter drops is unclassified."""
        data = self.matched(data)
        converted, rows = self._converted(data)
        classes, probabilities = np.full(len(data), -1), np.zeros((len(data), len(self.labels)))
        if len(rows):
            classes[rows], probabilities[rows] = self.model.predict_with_proba(converted)
        return classes, probabilities

    def _probabilities(self, data: Dataset) -> Floats:
        return self.predict_with_proba(data)[1]

    def margin_values(self, data: Any) -> Floats | None:
        data = self.matched(data)
        converted, rows = self._converted(data)
        return self.model.margin_values(converted) if len(rows) == len(data) else None


@dataclass(frozen=True, eq=False, repr=False)
class FilteredRegressionModel(_BehindFilter, RegressionModel):
    model: RegressionModel

    def _predictions(self, data: Dataset) -> Floats:
        """A row that the filter drops gets no number."""
        converted, rows = self._converted(data)
        numbers = np.full(len(data), np.nan)
        if len(rows):
            numbers[rows] = self.model.predict(converted)
        return numbers


def header_text(header: Dataset) -> str:
    lines = "".join(f"@attribute {weka_quoted(item.name)} {_type_text(item)}\n" for item in header.attributes)
    return f"@relation {weka_quoted(header.relation)}\n\n{lines}\n@data\n"


def _type_text(attribute: Attribute) -> str:
    if attribute.is_nominal:
        return "{" + ",".join(map(weka_quoted, attribute.labels)) + "}"
    return f"date {weka_quoted(attribute.date_format)}" if attribute.kind == "date" else attribute.kind
