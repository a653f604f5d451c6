"""Association rules as the Associate tab's text, as a table and as JSON."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from arffkit.associations.base import Associations
from arffkit.associations.itemsets import Item
from arffkit.associations.rules import MEASURES, Rule
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset
from arffkit.formats.outputs import table_with_columns
from arffkit.reports.pane import run_information

_SIDES = ("premise", "consequence")
_FIGURES = ("premise_count", "consequence_count", "count", "support", *MEASURES)
RULES = table_with_columns("a table of rules", (*_SIDES, *_FIGURES))


def association_pane(found: Associations, data: Dataset) -> str:
    opening = run_information({"Scheme:": found.options.weka_line}, data)
    return f"=== Run information ===\n\n{opening}=== Associator model (full training set) ===\n\n{found.text()}\n"


def items_cell(items: Sequence[Item]) -> str:
    return ", ".join(map(str, items))


def _figures(rule: Rule) -> list[float]:
    counts = [rule.premise_count, rule.consequence_count, rule.both_count]
    return [*counts, rule.both_count / rule.instances, *map(rule.measure, MEASURES)]


def rules_table(found: Associations, data: Dataset) -> Dataset:
    """A row for each rule, in the report's order."""
    rules = found.rules
    values = np.array([[row, row, *_figures(rule)] for row, rule in enumerate(rules)], float)
    attributes = (*(Attribute(name, "string") for name in _SIDES), *map(Attribute, _FIGURES))
    sides = {0: [items_cell(rule.premise) for rule in rules], 1: [items_cell(rule.consequence) for rule in rules]}
    return Dataset(
        f"{data.relation}-rules", attributes, values.reshape(-1, len(attributes)), np.ones(len(rules)), sides
    )


def association_dict(found: Associations, data: Dataset) -> dict[str, Any]:
    facts = {
        "scheme": found.options.scheme,
        "relation": data.relation,
        "instances": len(data),
        "attributes": data.names,
        "metric": found.options.metric,
        "minimum_count": found.cycle.least,
        "item_set_counts": found.cycle.sizes,
        "rules_found": found.cycle.found,
        "rules": [_rule_dict(rule) for rule in found.rules],
    }
    if getattr(found.options, "show_item_sets", False):
        facts["item_sets"] = [{"items": dict(items), "count": count} for items, count in found.cycle.item_sets()]
    return facts


def _rule_dict(rule: Rule) -> dict[str, Any]:
    figures = dict(zip(_FIGURES, _figures(rule), strict=True))
    return {"premise": dict(rule.premise), "consequence": dict(rule.consequence), **figures}
