"""FPGrowth: rules among attributes that are each one item. It finds the sets as Apriori does, and builds no tree."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from arffkit.associations.base import (
    MOST_NAMES_IN_A_CURE,
    Associations,
    Associator,
    measure_texts,
    metric_bound,
    rule_count,
    rule_metric,
    rule_number,
)
from arffkit.associations.cycles import PlainCycle
from arffkit.associations.itemsets import Item, item_rows
from arffkit.associations.rules import Criteria, Rule
from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError, listed
from arffkit.runtime.progress import tracked
from arffkit.schemes.options import option, switch
from arffkit.schemes.values import Real, Whole


@dataclass(frozen=True)
class FPGrowth(Associator):
    """Rules among attributes of one or two labels, such as the goods in a basket."""

    weka_class = "weka.associations.FPGrowth"
    unsupported_flags = (
        ("-transactions", "only rows with certain items"),
        ("-rules", "only rules with certain items"),
        ("-use-or", "any of those items, not all"),
    )

    positive_index: int = option(
        "-P", 2, Whole(1, 2), "Which of two labels means present.", synonyms=("positiveIndex",)
    )
    max_items: int = option(
        "-I", -1, Whole(least=-1, none=-1), "The most items in a rule; -1 is no limit.", synonyms=("maxNumberOfItems",)
    )
    n_rules: int = rule_count("numRulesToFind")
    metric: str = rule_metric()
    min_metric: float = metric_bound("A rule's lowest score.")
    delta: float = option("-D", 0.05, Real(least=1e-6), "The step by which the support falls; above 1, in rows.")
    max_support: float = option(
        "-U",
        1.0,
        Real(least=0),
        "The largest share of rows in a rule; above 1, a count.",
        synonyms=("upperBoundMinSupport",),
    )
    min_support: float = option(
        "-M",
        0.1,
        Real(least=0),
        "The smallest share of rows in a rule; above 1, a count.",
        synonyms=("lowerBoundMinSupport",),
    )
    all_rules: bool = switch("-S", "List every rule at min_support.", synonyms=("findAllRulesForSupportLevel",))

    def check(self, data: Dataset) -> None:
        super().check(data)
        if names := [attribute.name for attribute in data.attributes if len(attribute.labels) > 2]:
            raise DataError(
                f"{data.title}: FPGrowth cannot use attributes of more than two labels ({listed(names)}). Use "
                f"{control('--associator', 'Apriori')}, or leave them out with "
                f"{control('--ignore', names[:MOST_NAMES_IN_A_CURE])}."
            )

    @property
    def _narrowing(self) -> str:
        return f"Keep rules short, as with {control('--set', {'max_items': 3})} (-I), or raise min_support (-M)."

    def _item_labels(self, data: Dataset, index: int) -> Sequence[int]:
        return range(len(data.attributes[index].labels))[: self.positive_index][-1:]

    def _mine(self, data: Dataset) -> "FPGrowthAssociations":
        rows = len(data)
        fewest = max(1, _as_count(self.min_support, rows))
        wanted = math.inf if self.all_rules else self.n_rules
        criteria = Criteria(rows, self.metric, self.min_metric, min(rows, _as_count(self.max_support, rows)), wanted)
        items = _commonest_first(item_rows(data, partial(self._item_labels, data), fewest))
        counts = (max(fewest, math.ceil(support * rows)) for support in self._supports(rows))
        for least in tracked(dict.fromkeys(counts), "Cycles", None):
            cycle = PlainCycle(items, criteria, least, self.max_items)
            if cycle.found >= wanted:
                break
        return FPGrowthAssociations(self, rows, cycle, cycle.best())

    def _supports(self, rows: int) -> Iterator[float]:
        """The support of each cycle. The subtraction is repeated, since its rounding errors decide some counts."""
        lowest, step = _as_share(self.min_support, rows), _as_share(self.delta, rows)
        support = lowest if self.all_rules else max(1.0, lowest)
        while support >= lowest:
            yield support
            support -= step
        if support + step > lowest:
            yield lowest


def _as_count(value: float, rows: int) -> int:
    return int(value) if value > 1 else math.ceil(value * rows)


def _as_share(value: float, rows: int) -> float:
    return value / rows if value > 1 else value


def _commonest_first(items: dict[Item, int]) -> dict[Item, int]:
    """Of two items with one count, the first has the later name, as Java compares text."""
    order = sorted(items, key=lambda item: (items[item].bit_count(), item.attribute.encode("utf-16-be")), reverse=True)
    return {item: items[item] for item in order}


@dataclass(frozen=True, eq=False)
class FPGrowthAssociations(Associations):
    def text(self) -> str:
        if not self.rules:
            return "No rules found!"
        top = min(self.options.n_rules, self.cycle.found)
        shown = "" if self.options.all_rules else f" (displaying top {top})"
        lines = (f"{rule_number(number, top)}. {self._rule_text(rule)} \n" for number, rule in enumerate(self.rules, 1))
        return f"FPGrowth found {self.cycle.found} rules{shown}\n\n{''.join(lines)}"

    def _rule_text(self, rule: Rule) -> str:
        texts = measure_texts(rule)
        texts[self.options.metric] = f"<{texts[self.options.metric]}>"
        premise, consequence = (", ".join(map(str, side)) for side in (rule.premise, rule.consequence))
        return f"[{premise}]: {rule.premise_count} ==> [{consequence}]: {rule.both_count}   {' '.join(texts.values())}"
