"""Apriori: lower the support step by step until there are enough rules."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import numpy as np

from arffkit.arithmetic.tolerance import reaches
from arffkit.associations.apriori_text import AprioriAssociations
from arffkit.associations.base import Associator, metric_bound, rule_count, rule_metric
from arffkit.associations.cycles import ClassCycle, Cycle, PlainCycle
from arffkit.associations.itemsets import item_rows
from arffkit.associations.rules import Criteria
from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import OptionError, counted, note
from arffkit.runtime.progress import tracked
from arffkit.schemes.options import When, option, switch
from arffkit.schemes.values import INT_RANGE, Real, Whole

_USUAL_BOUNDS = {"confidence": 0.9, "lift": 1.1, "leverage": 0.1, "conviction": 1.1}
_WITH_CLASS, _WITHOUT_CLASS = When("class_rules", (True,)), When("class_rules", (False,))


class _ClassNumber(Whole):
    """An attribute's number from 1, where -1 is the last."""

    def convert(self, given: Any) -> int:
        number = super().convert({"first": 1, "last": -1}.get(str(given).lower(), given))
        if number < 1 and number != -1:
            raise ValueError(given)
        return number

    def describe(self) -> str:
        return "a number from 1, first, or last (-1)"


@dataclass(frozen=True)
class Apriori(Associator):
    """Rules among nominal attributes, or rules that predict a class."""

    weka_class = "weka.associations.Apriori"
    unsupported_flags = (("-V", "progress output"), ("-B", "other delimiters in the rules"))

    show_item_sets: bool = switch("-I", "List the large item sets.", synonyms=("outputItemSets",))
    remove_empty: bool = switch(
        "-R", "Drop attributes with no known value before finding the class.", synonyms=("removeAllMissingCols",)
    )
    n_rules: int = rule_count("numRules")
    metric: str = rule_metric()
    min_metric: float = metric_bound("A rule's lowest score. Unless set, 1.1 for lift or conviction, 0.1 for leverage.")
    delta: float = option("-D", 0.05, Real(least=1e-6, most=1), "The step by which the support falls.")
    max_support: float = option(
        "-U", 1.0, Real(least=0), "The largest share of rows in a rule.", synonyms=("upperBoundMinSupport",)
    )
    min_support: float = option(
        "-M", 0.1, Real(least=0, most=1), "The smallest share of rows in a rule.", synonyms=("lowerBoundMinSupport",)
    )
    significance: float = option(
        "-S",
        -1.0,
        Real(least=-1, most=1),
        "Drop rules whose chi-squared p-value is higher; -1 tests none.",
        synonyms=("significanceLevel",),
        needs=_WITHOUT_CLASS,
    )
    class_rules: bool = switch("-A", "Find only rules that predict the class.", synonyms=("car",))
    skip_first_label: bool = switch(
        "-Z",
        "An attribute's first label, such as 0 or no, is not an item.",
        synonyms=("treatZeroAsMissing",),
        needs=_WITHOUT_CLASS,
    )
    class_index: int = option(
        "-c", -1, _ClassNumber(), "The class of class rules.", synonyms=("classIndex",), needs=_WITH_CLASS
    )

    def _with_values(self, values: Mapping[str, Any]) -> Self:
        """A bound that is the usual one follows a change of metric."""
        changed = super()._with_values(values)
        if "min_metric" in values or self.min_metric != _USUAL_BOUNDS[self.metric]:
            return changed
        return replace(changed, min_metric=_USUAL_BOUNDS[changed.metric])

    def words(self, short: bool = False) -> list[str]:
        """A short line leaves out the bound only if it is the usual one for the metric."""
        words = super().words(short)
        if short and "-C" not in words and self.metric != "confidence":
            words += self.option_named("min_metric").words(self.min_metric)
        return words

    @property
    def _narrowing(self) -> str:
        text = f"Raise min_support (-M) or lower n_rules (-N), with {control('--set')}."
        if self.skip_first_label or self.class_rules:
            return text
        return f"If first labels mean absent, use {control('--set', {'skip_first_label': True})} (-Z). {text}"

    def _item_labels(self, data: Dataset, index: int) -> Sequence[int]:
        return range(self.skip_first_label and not self.class_rules, len(data.attributes[index].labels))

    def _mine(self, data: Dataset) -> AprioriAssociations:
        rows = len(data)
        lowest = self.min_support if self.min_support * rows >= 1 else 1 / rows
        run = self._cycle_runner(data, max(1, int(lowest * rows) - 1))
        support = lowest if self.class_rules and self.n_rules == INT_RANGE[1] else max(1 - self.delta, lowest)
        cycle = None
        for cycles in tracked(range(1, INT_RANGE[1]), "Cycles", None):  # noqa: B007
            least = self._least_count(support * rows)
            if cycle is None or least != cycle.least:
                cycle = run(least)
            # The subtraction is repeated, since its rounding errors decide some counts and the number of cycles.
            support = support - self.delta if support == lowest or support - self.delta > lowest else lowest
            if cycle.found >= self.n_rules or not reaches(support, lowest) or round(support * rows) < 1:
                break
        assert cycle is not None
        found = AprioriAssociations(self, rows, cycle, cycle.best(), cycles, support + self.delta)
        if found.has_report and found.shown_count != least:
            note(
                f"The line 'Minimum support' is Weka's. The last cycle really asked for {counted(least, 'instance')}, "
                f"not {found.shown_count:,}."
            )
        return found

    def _least_count(self, rows: float) -> int:
        """For class rules Weka rounds twice, once in single precision, which mostly rounds up."""
        if self.class_rules and not rows.is_integer():
            rows = float(np.float32(rows + 0.5))
        return max(1, math.floor(rows + 0.5))

    def _cycle_runner(self, data: Dataset, least: int) -> Callable[[int], Cycle]:
        """The function that runs a cycle, given a count of at least `least`."""
        items = item_rows(data, partial(self._item_labels, data), least)
        is_tested = self.significance != -1
        criteria = Criteria(
            len(data),
            self.metric,
            self.min_metric,
            math.floor(min(self.max_support, 1) * len(data) + 0.5),
            self.n_rules,
            self.significance if is_tested else None,
            ties_by_count=True,
            ties_by_consequence=self.metric == "confidence" and not is_tested,
        )
        if not self.class_rules:
            return partial(PlainCycle, items, criteria)
        if self.metric != "confidence":
            cure = control("--set", {"metric": "confidence"})
            raise OptionError(f"Apriori: class rules are ranked by confidence, not by {self.metric}. Use {cure}.")
        return partial(ClassCycle, items, data.attributes[self.class_column(data)], criteria)

    def class_column(self, data: Dataset) -> int:
        columns = list(range(len(data.attributes)))
        if self.remove_empty:
            columns = [column for column in columns if not np.isnan(data.column(column)).all()] or columns
        if self.class_index > len(columns):
            raise OptionError(
                f"{data.title}: Apriori's class_index (-c) is {self.class_index}, but it has only "
                f"{counted(len(columns), 'attribute')} to use. Give a lower number."
            )
        return columns[-1 if self.class_index == -1 else self.class_index - 1]
