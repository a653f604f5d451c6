"""A dataset's statistics as text and as JSON."""

import math
from dataclasses import asdict
from typing import Any

import numpy as np

from arffkit.arithmetic.numbers import decimal_text
from arffkit.controls import control
from arffkit.dataset.labels import date_texts, number_text
from arffkit.dataset.statistics import AttributeStatistics, DatasetStatistics, NumberSummary, percent
from arffkit.errors import listed
from arffkit.reports.columns import aligned_lines, on_one_line

_MOST_LABELS = 10
_HEADINGS = ("No.", "Name", "Type", "Missing", "Distinct", "Unique")


def info_text(statistics: DatasetStatistics) -> str:
    lines = [
        f"Relation:        {on_one_line(statistics.relation)}",
        f"Instances:       {statistics.instances}",
        f"Attributes:      {len(statistics.attributes)}",
        f"Sum of weights:  {decimal_text(statistics.sum_of_weights, 3)}",
        "",
        *_attribute_table(statistics),
        "",
        *_class_balance(statistics),
    ]
    return "\n".join(lines) + "\n"


def info_json(statistics: DatasetStatistics) -> dict[str, Any]:
    """Plain data for `json.dumps`. What is undefined is None, and an infinity is text."""
    index = statistics.class_index
    target = None if index is None else statistics.attributes[index]
    return {
        "relation": statistics.relation,
        "instances": statistics.instances,
        "sum_of_weights": _json_number(statistics.sum_of_weights),
        "class": target.attribute.name if target else None,
        "class_balance": {item.label: item.count for item in target.labels} if target and target.labels else None,
        "attributes": [_attribute_json(item) for item in statistics.attributes],
    }


def _json_number(number: float) -> float | str | None:
    return number if math.isfinite(number) else None if math.isnan(number) else number_text(number)


def _attribute_json(item: AttributeStatistics) -> dict[str, Any]:
    entry: dict[str, Any] = {"name": item.attribute.name, "type": item.attribute.kind}
    entry |= {"missing": item.missing, "distinct": item.distinct, "unique": item.unique}
    if item.numbers:
        entry |= {name: _json_number(number) for name, number in asdict(item.numbers).items()}
    if item.attribute.is_nominal:
        entry["labels"] = [{**vars(label), "weight": _json_number(label.weight)} for label in item.labels]
    return entry


def _attribute_table(statistics: DatasetStatistics) -> list[str]:
    """A row ends in four figures or in its labels, which may run past the figures' columns."""
    has_numbers = any(item.numbers for item in statistics.attributes)
    weighted = " (weighted)" * statistics.weighted
    figures = ["Minimum", "Maximum", f"Mean{weighted}", f"StdDev{weighted}"] if has_numbers else []
    rows = [[*_HEADINGS, *figures]]
    for number, item in enumerate(statistics.attributes, 1):
        missing, unique = (
            f"{count} ({percent(count, statistics.instances)}%)" for count in (item.missing, item.unique)
        )
        counts = [
            str(number),
            on_one_line(item.attribute.name),
            item.attribute.kind,
            missing,
            str(item.distinct),
            unique,
        ]
        rows.append(counts + (figure_texts(item.numbers, item.attribute.kind == "date") if item.numbers else []))
    ends = ["" if has_numbers else "Labels", *map(_labels, statistics.attributes)]
    return [
        f"{line}  {end}".rstrip()
        for line, end in zip(aligned_lines(rows, right={0, *range(3, len(rows[0]))}), ends, strict=True)
    ]


def figure_texts(numbers: NumberSummary, is_date: bool) -> list[str]:
    if is_date and math.isfinite(numbers.mean):
        ends = date_texts(np.array([numbers.minimum, numbers.maximum]))
        mean = date_texts(np.array([numbers.mean]))[0][: len(ends[0])]
        return [*ends, mean, f"{decimal_text(numbers.standard_deviation / 86_400_000, 3)} days"]
    return [
        f"{number:.6g}" if 1e15 < abs(number) < math.inf else decimal_text(number, 3)
        for number in vars(numbers).values()
    ]


def _labels(item: AttributeStatistics) -> str:
    names = (f"'{name}'" if "," in (name := on_one_line(label.label)) else name for label in item.labels)
    return listed((f"{name}: {label.count}" for name, label in zip(names, item.labels, strict=True)), _MOST_LABELS)


def _class_balance(statistics: DatasetStatistics) -> list[str]:
    if statistics.class_index is None:
        return [f"Class: not chosen. Choose it with {control('--class')} to see its balance."]
    target = statistics.attributes[statistics.class_index]
    heading = f"Class: {on_one_line(target.attribute.name)}"
    if not target.attribute.is_nominal:
        return [f"{heading} ({target.attribute.kind})"]
    rows = [["Label", "Count", "Share", "Weight"]]
    for label in target.labels:
        share = f"{percent(label.count, statistics.instances)}%"
        rows.append([on_one_line(label.label), str(label.count), share, decimal_text(label.weight, 3)])
    if target.missing:
        rows.append(["(missing)", str(target.missing), f"{percent(target.missing, statistics.instances)}%"])
    return [heading, *(f"  {line}" for line in aligned_lines(rows, right=(1, 2, 3)))]
