"""The AttributeSelection filter."""

from dataclasses import dataclass, replace

from arffkit.dataset.dataset import Dataset
from arffkit.filters.base import AttributeFilter
from arffkit.filters.fitted import FittedFilter
from arffkit.saving.records import require
from arffkit.schemes.capabilities import Capabilities
from arffkit.selection.selection import Selection, Selector


@dataclass(frozen=True)
class AttributeSelection(Selector, AttributeFilter):
    """Keeps the attributes that an evaluator and a search select, and then the class."""

    weka_class = "weka.filters.supervised.attribute.AttributeSelection"

    @property
    def capabilities(self) -> Capabilities:
        return self.evaluator.capabilities

    def check(self, data: Dataset) -> None:
        """`select` makes the checks."""

    def _learn(self, data: Dataset) -> "FittedSelection":
        """With no class chosen, the last attribute serves, as in Weka."""
        needs_class = data.class_index is None and self.evaluator.is_supervised
        selection = self.select(data.with_class("last") if needs_class else data)
        as_run = self.with_settings({"search": self.search.as_run(selection.candidates)})
        return FittedSelection(as_run, data.header(), selection)


@dataclass(frozen=True, eq=False, repr=False)
class FittedSelection(FittedFilter):
    options: AttributeSelection
    selection: Selection

    def _convert(self, data: Dataset) -> Dataset:
        return replace(self.selection.reduced(data, self.selection.columns), relation=data.relation)

    def text(self) -> str:
        return super().text() + self.selection.text()[1:]

    def validate(self) -> None:
        super().validate()
        header = self.selection.header
        require(header.attributes == self.header.attributes, "the selection is of other attributes")
        require(self.header.class_index in (None, header.class_index), "the selection is for another class")
