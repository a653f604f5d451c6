"""What `arffkit filter` did, as text and as plain data."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from arffkit.arithmetic.numbers import decimal_text
from arffkit.dataset.dataset import Dataset
from arffkit.errors import counted, listed
from arffkit.filters.changes import Changes
from arffkit.filters.fitted import FittedFilter
from arffkit.reports.columns import on_one_line

Steps = Sequence[tuple[FittedFilter, Changes]]


def filtering_text(steps: Steps, written: Mapping[str, Dataset]) -> str:
    wrote = (
        f"Wrote {path}: {counted(len(data), 'instance')}, {counted(len(data.attributes), 'attribute')}.\n"
        for path, data in written.items()
    )
    return "".join([*(_step_text(*step) for step in steps), *wrote])


def filtering_dict(steps: Steps, written: Mapping[str, Dataset]) -> dict[str, Any]:
    output = next(iter(written.values()))
    return {
        "filters": [{"scheme": fitted.scheme, **asdict(changes)} for fitted, changes in steps],
        "relation": output.relation,
        "class": None if output.class_index is None else output.class_attribute.name,
        "files": [
            {"path": path, "rows": len(data), "attributes": len(data.attributes)} for path, data in written.items()
        ],
    }


def _step_text(fitted: FittedFilter, changes: Changes) -> str:
    lines = [f"{name + ':':16}{text}" for name, text in _facts(changes)] or ["Nothing changed but the relation name."]
    return "\n  ".join([fitted.scheme, *lines]) + "\n\n"


def _facts(changes: Changes) -> Iterator[tuple[str, str]]:
    counts = {"Instances": changes.rows, "Attributes": changes.attributes, "Missing values": changes.missing_values}
    yield from ((name, f"{old:,} -> {new:,}") for name, (old, new) in counts.items() if old != new)
    groups = {"Removed": changes.removed, "Added": changes.added, "New type": changes.retyped}
    groups["New values"] = changes.revalued
    yield from ((title, listed(map(on_one_line, names))) for title, names in groups.items() if names)
    if changes.reordered:
        yield "Order", "the attributes have moved"
    if changes.reweighted:
        yield "Weights", "the rows have new weights"
    weights = {label: [decimal_text(weight, 2) for weight in pair] for label, pair in changes.classes.items()}
    if any(old != new for old, new in weights.values()):
        yield "Classes", listed(f"{on_one_line(label)} {old} -> {new}" for label, (old, new) in weights.items())
