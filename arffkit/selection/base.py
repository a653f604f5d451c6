"""What every evaluator and every search offers."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.filters.base import labelled_rows
from arffkit.saving.records import Floats, Indices, Record, require, require_shape
from arffkit.schemes.capabilities import Capabilities, check_finite_class
from arffkit.schemes.scheme import Scheme

NOMINAL_CLASS = Capabilities(uses_weights=False, takes_weights=False)
EITHER_CLASS = Capabilities(classes=("nominal", "numeric"), uses_weights=False, takes_weights=False)


@dataclass(frozen=True)
class Evaluator(Scheme):
    """A scheme that says how good attributes are. A greater merit is always better."""

    kind = "evaluator"
    #: The search that goes with it, if none is chosen.
    usual_search: ClassVar[str] = "Ranker"
    is_supervised: ClassVar[bool] = True

    @property
    def capabilities(self) -> Capabilities:
        """A subclass declares its own as a class attribute, or as a property if they depend on its options."""
        return EITHER_CLASS

    def check(self, data: Dataset) -> None:
        """Raise if the data is not of a kind that this evaluator takes."""
        if not self.capabilities.takes_weights:
            refuse_weights(data, self.name)
        self.capabilities.check(data, self.name)
        check_finite_class(data)
        labelled_rows(data, self.name)
        if not data.inputs:
            raise DataError(f"{data.title} has no attribute to select but the class. Use data that has inputs.")

    def text(self, header: Dataset) -> str:
        """Its description in the report."""
        raise NotImplementedError


def refuse_weights(data: Dataset, name: str) -> None:
    if (data.weights != 1).any():
        raise DataError(
            f"{data.title}: the rows have weights, which {name} cannot use. Give every row the weight 1, and to "
            f"balance the classes use {control('--filter', 'SMOTE')}. Or evaluate AttributeSelectedClassifier, which "
            "draws rows by weight."
        )


@dataclass(frozen=True)
class AttributeEvaluator(Evaluator, ABC):
    """An evaluator of each attribute on its own."""

    @abstractmethod
    def merits(self, data: Dataset) -> Floats:
        """The merit of each input, for data that has passed `check`."""


class SubsetMerits(ABC):
    """A subset evaluator at work on one data set. A subset is an ascending array of attribute indices."""

    @abstractmethod
    def of(self, subsets: Indices) -> Floats:
        """The merits of subsets [subset, member]: one subset, or the `neighbours` of one."""

    def completed(self, subset: Indices) -> Indices:
        """What is selected, once a search has ended at this subset."""
        return subset


@dataclass(frozen=True)
class SubsetEvaluator(Evaluator, ABC):
    """An evaluator of several attributes together."""

    usual_search = "BestFirst"

    @abstractmethod
    def subset_merits(self, data: Dataset) -> SubsetMerits:
        """Start on data that has passed `check`."""


def neighbours(subset: Indices, inputs: Indices, adding: bool) -> tuple[Indices, Indices]:
    """The attributes that can be added or removed, in their order, and the subsets [subset, member] that result."""
    if adding:
        changes = inputs[np.bincount(subset, minlength=inputs.max(initial=0) + 1)[inputs] == 0]
        subsets = np.empty((len(changes), len(subset) + 1), np.intp)
        subsets[:, :-1], subsets[:, -1] = subset, changes
        return changes, np.sort(subsets)
    size = len(subset)
    return subset, np.tile(subset, (size, 1))[~np.eye(size, dtype=bool)].reshape(size, max(size - 1, 0))


@dataclass(frozen=True, eq=False, repr=False)
class Finding(Record, saved=False):
    """What a search found."""

    #: The indices of the selected attributes: in rank order, or ascending for a subset.
    selected: Indices

    def validate(self) -> None:
        require(self.selected.ndim == 1, "the selected attributes are not a list")
        require(len(set(self.selected.tolist())) == len(self.selected), "an attribute is selected twice")


@dataclass(frozen=True, eq=False, repr=False)
class Subset(Finding):
    merit: float
    #: How many subsets were evaluated, as Weka counts them.
    evaluated: int


@dataclass(frozen=True, eq=False, repr=False)
class Ranking(Finding):
    #: The whole ranking, which starts with the selected attributes, and the merit at each of its places.
    ranked: Indices
    merits: Floats

    def validate(self) -> None:
        super().validate()
        require(self.ranked.ndim == 1, "the ranked attributes are not a list")
        require_shape(self.merits, self.ranked.shape, "merits")
        require(np.array_equal(self.ranked[: len(self.selected)], self.selected), "the ranking lacks the selection")


@dataclass(frozen=True)
class Search(Scheme, ABC):
    """A scheme that chooses attributes by an evaluator's merits."""

    kind = "search"

    @abstractmethod
    def text(self, found: Finding, header: Dataset) -> str:
        """Its description in the report."""

    def as_run(self, header: Dataset) -> Self:
        """The search as Weka shows it afterwards, with any range of attributes spelled out."""
        return self


@dataclass(frozen=True)
class SubsetSearch(Search, ABC):
    """A search that goes with a subset evaluator."""

    @abstractmethod
    def run(self, merits: SubsetMerits, header: Dataset) -> Finding: ...
