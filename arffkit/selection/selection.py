"""Running an evaluator with a search, and the selection that results."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self, cast

import numpy as np

from arffkit.arithmetic.numbers import aligned_text
from arffkit.dataset.dataset import Dataset
from arffkit.errors import OptionError
from arffkit.saving.records import Floats, Record, require, require_finite
from arffkit.schemes.nesting import Nested
from arffkit.schemes.options import option
from arffkit.schemes.scheme import Scheme
from arffkit.selection.base import (
    AttributeEvaluator,
    Evaluator,
    Finding,
    Ranking,
    Search,
    SubsetEvaluator,
    SubsetSearch,
)
from arffkit.selection.components import FittedComponents
from arffkit.selection.evaluators.components import PrincipalComponents, component_merits, components_text
from arffkit.selection.searches.ranker import Ranker


@dataclass(frozen=True)
class Selector(Scheme):
    """The two options that the selecting filter and the selecting classifier start with."""

    evaluator: Evaluator = option(
        "-E", "CfsSubsetEval", Nested("evaluator"), "What gives merits. Its own options are set as evaluator.NAME."
    )
    search: Search = option(
        "-S",
        "BestFirst",
        Nested("search"),
        "What chooses by them, by default Ranker if they are of single attributes. Its options are set as search.NAME.",
    )

    def with_settings(self, settings: Mapping[str, Any]) -> Self:
        """The evaluator changes first, since it can bring the search that the other settings are for."""
        if "evaluator" not in settings or "search" in settings:
            return super().with_settings(settings)
        others = {path: value for path, value in settings.items() if path != "evaluator"}
        return self._with_values({"evaluator": settings["evaluator"]}).with_settings(others)

    def _with_values(self, values: Mapping[str, Any]) -> Self:
        """A new evaluator that comes with no search gets its usual one, if the present one does not suit it."""
        changed = super()._with_values(values)
        if "evaluator" in values and "search" not in values and not _suit(changed.evaluator, changed.search):
            return changed._with_values({"search": changed.evaluator.usual_search})
        return changed

    def words(self, short: bool = False) -> list[str]:
        """Even a short line names a search that does not suit the evaluator, or it would read back as one that does."""
        words = super().words(short)
        is_implied = short and self.search == self.option_named("search").default
        return ["-S", self.search.name, *words] if is_implied and not _suit(self.evaluator, self.search) else words

    def check_pair(self) -> None:
        if not _suit(self.evaluator, self.search):
            scores_subsets = isinstance(self.evaluator, SubsetEvaluator)
            scored, cure = (
                ("subsets", "BestFirst or GreedyStepwise") if scores_subsets else ("single attributes", "Ranker")
            )
            raise OptionError(
                f"{self.evaluator.name} gives merits to {scored}, which {self.search.name} cannot use. "
                f"Search with {cure}."
            )

    def select(self, data: Dataset) -> "Selection":
        """Select on all these rows. Only principal components do without a class."""
        evaluator, components = self.evaluator, None
        self.check_pair()
        evaluator.check(data)
        if isinstance(evaluator, PrincipalComponents):
            components = evaluator.fit(data)
            found: Finding = cast(Ranker, self.search).rank(component_merits(components), components.output_header)
        elif isinstance(evaluator, SubsetEvaluator):
            found = cast(SubsetSearch, self.search).run(evaluator.subset_merits(data), data)
        else:
            found = cast(Ranker, self.search).rank(cast(AttributeEvaluator, evaluator).merits(data), data)
        return Selection(evaluator, self.search, data.header(), found, components)


def _suit(evaluator: Evaluator, search: Search) -> bool:
    return isinstance(evaluator, SubsetEvaluator) == isinstance(search, SubsetSearch)


@dataclass(frozen=True, eq=False, repr=False)
class Selection(Record):
    """What was selected on one set of rows."""

    evaluator: Evaluator
    search: Search
    #: The attributes and class of those rows.
    header: Dataset
    #: Its indices are those of `candidates`.
    found: Finding
    components: FittedComponents | None

    @property
    def candidates(self) -> Dataset:
        """The header that was selected from, which for principal components is theirs."""
        return self.components.output_header if self.components else self.header

    @property
    def names(self) -> list[str]:
        return [self.candidates.attributes[index].name for index in self.found.selected]

    @property
    def columns(self) -> list[int]:
        """The selected attributes, and then any class."""
        target = self.candidates.class_index
        return self.found.selected.tolist() + ([] if target is None else [target])

    def reduced(self, data: Dataset, columns: list[int]) -> Dataset:
        """These columns of the candidates, for rows under the header."""
        candidates = self.components.convert(data) if self.components else data
        keeps_all = candidates is not data and columns == list(range(len(candidates.attributes)))
        reduced = candidates if keeps_all else candidates.select(columns)  # New data needs no copying.
        if reduced.is_sparse:
            reduced.values.sort_indices()
        return reduced

    def text(self) -> str:
        kind = "Attribute Subset Evaluator" if isinstance(self.evaluator, SubsetEvaluator) else "Attribute Evaluator"
        numbers = ",".join(str(index + 1) for index in self.found.selected)
        selected = "Selected attributes: " + (numbers and f"{numbers} : {len(self.names)}\n")
        if isinstance(self.found, Ranking):
            result = f"Ranked attributes:\n{self._ranking_text(self.found)}\n{selected}"
        else:
            result = selected + "".join(f"{'':21}{name}\n" for name in self.names)
        return (
            "\n\n=== Attribute Selection on all input data ===\n\n"
            f"Search Method:\n{self.search.text(self.found, self.candidates)}\n"
            f"{kind} {self._evaluator_text()}\n{result}"
        )

    def _evaluator_text(self) -> str:
        if self.components:
            return f"(unsupervised):\n{components_text(self.components)}"
        target = self.header.class_attribute
        about = f"supervised, Class ({target.class_kind}): {self.header.class_column + 1} {target.name}"
        return f"({about}):\n{self.evaluator.text(self.header)}"

    def _ranking_text(self, ranking: Ranking) -> str:
        merits, width = ranking.merits[: len(ranking.selected)], number_width(self.candidates) + 1
        lines = zip(_merit_texts(merits), ranking.selected.tolist(), self.names, strict=True)
        return "".join(f"{merit}{aligned_text(index + 1, width, 0)} {name}\n" for merit, index, name in lines)

    def validate(self) -> None:
        require((self.components is None) == self.evaluator.is_supervised, "the evaluator made no such result")
        require(self.components or self.header.class_index is not None, "the selection has no class")
        require(not self.components or self.components.takes(self.header), "the components are of other data")
        is_ranking = isinstance(self.search, Ranker) or getattr(self.search, "ranking", False)
        require(isinstance(self.found, Ranking) == is_ranking, "the search made no such result")
        listed = self.found.ranked if isinstance(self.found, Ranking) else self.found.selected
        require(np.isin(listed, self.candidates.inputs).all(), "a selected attribute is not an input")
        if isinstance(self.found, Ranking):
            require_finite(self.found.merits, listed.shape, "merits")


def number_width(header: Dataset) -> int:
    """The room that Weka leaves for an attribute's number."""
    return int(math.log(len(header.attributes)) + 1)


def _merit_texts(merits: Floats) -> list[str]:
    """As in Weka, the merit with the smallest fraction decides the decimals of all."""
    sizes = [abs(merit) for merit in merits.tolist() if math.isfinite(merit)]
    decimals = max((int(abs(math.log(size % 1) / math.log(10)) + 3) for size in sizes if size % 1), default=0)
    digits = [int(math.log(merit) / math.log(10)) + 1 for merit in merits.tolist() if merit >= 1]
    whole = max([*digits, 2 * any(size < 1 for size in sizes)])
    return [aligned_text(merit, whole + decimals + 1, decimals) for merit in merits]
