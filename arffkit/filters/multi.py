"""MultiFilter, which applies several filters in turn, and AllFilter, which applies none."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from arffkit.dataset.dataset import Dataset
from arffkit.errors import warn
from arffkit.filters.base import ANY_DATA, AttributeFilter, Filter, FirstBatch
from arffkit.filters.fitted import FittedFilter, Passthrough
from arffkit.saving.records import Indices, require
from arffkit.schemes.nesting import Nested, Repeated
from arffkit.schemes.options import option, seed


@dataclass(frozen=True)
class AllFilter(AttributeFilter):
    """Changes nothing but the relation name."""

    weka_class = "weka.filters.AllFilter"

    def _learn(self, data: Dataset) -> FittedFilter:
        return Passthrough(self, data.header())


@dataclass(frozen=True)
class MultiFilter(Filter):
    """Applies several filters in turn."""

    weka_class = "weka.filters.MultiFilter"
    capabilities = replace(ANY_DATA, takes_seed=True)

    filters: tuple[Filter, ...] = option(
        "-F", ("AllFilter",), Repeated(Nested("filter")), "The filters, each fitted on the output of the one before."
    )
    random_state: int = seed()

    def _fit(self, data: Dataset) -> FirstBatch:
        members, output = fit_in_turn(map(self._seeded, self.filters), data)
        as_run = replace(self, filters=tuple(member.options for member in members))  # type: ignore[misc]
        fitted = FittedChain(as_run, data.header(), members)
        return FirstBatch(fitted, fitted.under_output_header(output))

    def _seeded(self, member: Filter) -> Filter:
        if not member.capabilities.takes_seed:
            return member
        if member.value_of("random_state") not in (member.option_named("random_state").default, self.random_state):
            warn(f"The seed of {member.short_scheme} has no effect: as in Weka, MultiFilter's own -S replaces it.")
        return member.with_settings({"random_state": self.random_state})


def fit_in_turn(filters: Iterable[Filter], data: Dataset) -> tuple[tuple[FittedFilter, ...], Dataset]:
    """Each filter fitted on the output of the one before, with its own seed, and the output of the last."""
    members = []
    for member in filters:
        fitted, data = member.fit_transform(data)
        members.append(fitted)
    return tuple(members), data


@dataclass(frozen=True, eq=False, repr=False)
class FittedChain(FittedFilter):
    members: tuple[FittedFilter, ...]

    def convert_with_rows(self, data: Dataset) -> tuple[Dataset, Indices]:
        rows = np.arange(len(data))
        for member in self.members:
            data, kept = member.convert_with_rows(data)
            rows = rows[kept]
        return self.under_output_header(data), rows

    def _convert(self, data: Dataset) -> Dataset:
        for member in self.members:
            data = member.convert(data)
        return data

    def validate(self) -> None:
        super().validate()
        given = self.header
        for member in self.members:
            require(member.takes(given), "a filter does not take what the one before gives")
            given = member.output_header


@dataclass(frozen=True, eq=False, repr=False)
class FittedInTurn(FittedChain):
    """Filters that were applied one by one, as in Preprocess. Its MultiFilter only lists them, and leaves no trace."""

    @cached_property
    def output_header(self) -> Dataset:
        return self.members[-1].output_header

    def validate(self) -> None:
        require(self.members, "there are no filters")
        super().validate()
