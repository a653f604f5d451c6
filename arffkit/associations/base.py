"""What every associator offers, and what it finds."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from arffkit.arithmetic.numbers import aligned_text, decimal_text
from arffkit.associations.cycles import Cycle
from arffkit.associations.itemsets import LimitError, item_rows
from arffkit.associations.rules import MEASURES, Rule
from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError, listed
from arffkit.schemes.options import option
from arffkit.schemes.scheme import Scheme
from arffkit.schemes.specs import make_scheme
from arffkit.schemes.values import Choice, Real, Whole

MOST_NAMES_IN_A_CURE = 20
#: An attribute is nearly constant if this share of the rows has one label.
_NEARLY_ALL = 0.9
_SHORT_NAMES = {"confidence": "conf", "lift": "lift", "leverage": "lev", "conviction": "conv"}


@dataclass(frozen=True, eq=False)
class Associations(ABC):
    """What the last cycle of an associator found."""

    options: Any
    instances: int
    cycle: Cycle
    #: The best of the rules that qualified, in order.
    rules: Sequence[Rule]

    @abstractmethod
    def text(self) -> str:
        """The model, as Weka prints it."""


@dataclass(frozen=True)
class Associator(Scheme, ABC):
    """A scheme that finds rules among nominal attributes."""

    kind = "associator"

    def mine(self, data: Dataset) -> Associations:
        self.check(data)
        try:
            return self._mine(data)
        except LimitError as error:
            raise DataError(
                f"{data.title}: {self.name} meets {error}, which is its limit. {self._cure(data)}"
            ) from None

    def check(self, data: Dataset) -> None:
        """Raise if the data is not of a kind that this associator takes."""
        if not len(data):
            raise DataError(f"{data.title} has no rows to find rules in. Choose other data.")
        if not all(attribute.is_nominal for attribute in data.attributes):
            raise DataError(f"{data.title}: {self.name} cannot use {_unusable_attributes(data)}")
        for row in np.flatnonzero(data.weights != 1)[:1]:
            raise DataError(
                f"{data.title}: row {row + 1} has the weight {data.weights[row]:g}, and {self.name} counts whole rows. "
                "Give every row the weight 1, and repeat those that should count more."
            )

    def class_column(self, data: Dataset) -> int:
        """The index of the attribute that is the class, where one is needed."""
        return len(data.attributes) - 1

    def _cure(self, data: Dataset) -> str:
        """How to make the search smaller."""
        common = item_rows(data, lambda index: self._item_labels(data, index), int(_NEARLY_ALL * len(data)) or 1)
        names = list(dict.fromkeys(item.attribute for item in common))[:MOST_NAMES_IN_A_CURE]
        if len(names) > 1:
            return f"{self._narrowing} Or leave out nearly constant attributes, with {control('--ignore', names)}."
        return f"{self._narrowing} Or leave out attributes with {control('--ignore')}."

    @property
    @abstractmethod
    def _narrowing(self) -> str:
        """A sentence that names the options that make the search smaller."""

    @abstractmethod
    def _item_labels(self, data: Dataset, index: int) -> Sequence[int]:
        """The positions of the labels that are items, for the attribute at this index."""

    @abstractmethod
    def _mine(self, data: Dataset) -> Associations:
        """Mine data that has passed `check`."""


def _unusable_attributes(data: Dataset) -> str:
    """The attributes that are not nominal, and what to do about them."""
    unusable = [attribute for attribute in data.attributes if not attribute.is_nominal]
    kinds = " or ".join(sorted({attribute.kind for attribute in unusable}))
    text = f"{kinds} attributes ({listed(attribute.name for attribute in unusable)})."
    if any(attribute.is_number for attribute in unusable):
        text += (
            f" Turn numbers into ranges with {control('--filter', 'Discretize')}, or codes such as 0 and 1 into labels "
            f"with {control('--filter', 'NumericToNominal')}."
        )
    if others := [attribute.name for attribute in unusable if not attribute.is_number]:
        text += f" Leave out text with {control('--ignore', others[:MOST_NAMES_IN_A_CURE])}."
    return text


def rule_number(number: int, most: int) -> str:
    """The number in a column wide enough for `most`. Weka's quotient of logarithms makes it too narrow for 1000."""
    return aligned_text(number, int(math.log(most) / math.log(10) + 1), 0)


def measure_texts(rule: Rule) -> dict[str, str]:
    """Each measure as Weka prints it, such as `conf:(0.99)`."""
    return {name: f"{short}:({decimal_text(rule.measure(name), 2)})" for name, short in _SHORT_NAMES.items()}


def rule_count(synonym: str) -> Any:
    """Declare the field `n_rules`."""
    return option("-N", 10, Whole(least=1), "The number of rules wanted.", synonyms=(synonym,))


def rule_metric() -> Any:
    """Declare the field `metric`."""
    return option("-T", "confidence", Choice(tuple(MEASURES)), "What ranks the rules.", synonyms=("metricType",))


def metric_bound(help: str) -> Any:
    """Declare the field `min_metric`."""
    return option("-C", 0.9, Real(), help, synonyms=("minMetric", "min_threshold"))


def make_associator(spec: Any, settings: Mapping[str, Any] | None = None) -> Associator:
    """The associator for a spec such as `Apriori -N 20`."""
    return make_scheme("associator", spec, settings)
