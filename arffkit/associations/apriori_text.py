"""What Apriori found, and Weka's text for it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from arffkit.arithmetic.numbers import decimal_text
from arffkit.associations.base import Associations, measure_texts, rule_number
from arffkit.associations.cycles import items_text
from arffkit.associations.rules import Rule


@dataclass(frozen=True, eq=False)
class AprioriAssociations(Associations):
    cycles: int
    #: The support that Weka prints, which is not always that of the last cycle.
    shown_support: float

    @property
    def shown_count(self) -> int:
        return math.floor(self.shown_support * self.instances + 0.5)

    @property
    def has_report(self) -> bool:
        return bool(self.rules) or len(self.cycle.sizes) > 1

    def text(self) -> str:
        if not self.has_report:
            return "\nNo large itemsets and rules found!\n"
        options = self.options
        tested = "" if options.significance == -1 else f"Significance level: {decimal_text(options.significance, 2)}\n"
        rules = (
            f"{rule_number(number, options.n_rules)}. {self._rule_text(rule)}\n"
            for number, rule in enumerate(self.rules, 1)
        )
        return (
            "\nApriori\n=======\n\n"
            f"Minimum support: {decimal_text(self.shown_support, 2)} ({self.shown_count} instances)\n"
            f"Minimum metric <{options.metric}>: {decimal_text(options.min_metric, 2)}\n{tested}"
            f"Number of cycles performed: {self.cycles}\n\nGenerated sets of large itemsets:\n"
            f"{''.join(self._sets_text())}\nBest rules found:\n\n{''.join(rules)}"
        )

    def _sets_text(self) -> Iterator[str]:
        lines = iter(self.cycle.set_lines() if self.options.show_item_sets else ())
        for size, count in enumerate(self.cycle.sizes, 1):
            yield f"\nSize of set of large itemsets L({size}): {count}\n"
            if self.options.show_item_sets:
                yield f"\nLarge Itemsets L({size}):\n"
                yield from islice(lines, count)

    def _rule_text(self, rule: Rule) -> str:
        sides = f"{items_text(rule.premise)} {rule.premise_count} ==> {items_text(rule.consequence)} {rule.both_count}"
        texts, chosen = measure_texts(rule), self.options.metric
        if self.options.class_rules:
            return f"{sides}    {texts['confidence']}"
        texts["leverage"] += f" [{int(rule.measure('leverage') * rule.instances)}]"
        texts[chosen] = f"<{texts[chosen]}>" if chosen == "confidence" else f"< {texts[chosen]}>"
        return f"{sides}    {' '.join(texts.values())}"
