"""A sweep as a table."""

import math
from collections import Counter
from typing import Any

from arffkit.errors import counted
from arffkit.experiments.grid import value_text
from arffkit.experiments.sweep import BaseSweep, SweepCell
from arffkit.reports.columns import Table
from arffkit.reports.commands import eval_command, tested_on
from arffkit.reports.conditions import capitalized, conditions, conditions_phrase, metric_titles
from arffkit.reports.tables import score_text


def records(sweep: BaseSweep) -> list[dict[str, Any]]:
    """A column that would have the name of a swept option starts with sweep_."""
    companion = sweep.measure.companion(sweep.task.train)
    shared = {
        "class": sweep.task.labels[companion.class_index] if companion else None,
        "metric": sweep.measure.name,
        **conditions(sweep, tested_on(sweep.task))[0],
    }
    return [
        {
            **cell.setting.values,
            "train": cell.train,
            "test": cell.test,
            "size": cell.size.number if cell.size else float("nan"),
            "scheme": cell.setting.learner.scheme if cell.setting.learner else None,
            "error": str(cell.error) if cell.error else None,
            **{f"test_{measure.name}": cell.others.get(measure.name, math.nan) for measure in sweep.measures[1:]},
            "class_score": cell.class_score,
            **{"sweep_" * (name in sweep.names) + name: value for name, value in shared.items()},
        }
        for cell in sweep.cells
    ]


def title(sweep: BaseSweep) -> str:
    name = sweep.classifier if isinstance(sweep.classifier, str) else sweep.learner.name
    fixed = f" ({_setting_text(sweep.settings)})" if sweep.settings else ""
    data = sweep.task.train.title + conditions_phrase(sweep)
    return f"{name}{fixed} on {data}: {metric_titles(sweep)}, {tested_on(sweep.task)}"


def table(sweep: BaseSweep) -> Table:
    cells, best = sweep.cells, sweep.best
    units = list(dict.fromkeys(cell.size.unit for cell in cells if cell.size))
    companion, others = sweep.measure.companion(sweep.task.train), sweep.measures[1:]

    def row(cell: SweepCell) -> list[str]:
        scores = ["failed" if cell.error else score_text(x, sweep.measure.decimals) for x in (cell.train, cell.test)]
        scores += [score_text(cell.class_score, 3)] if companion else []
        scores += [score_text(cell.others.get(measure.name, math.nan), measure.decimals) for measure in others]
        sizes = [str(cell.size.number) if cell.size and cell.size.unit == unit else "" for unit in units]
        return [*map(value_text, cell.setting.values.values()), *scores, *sizes, "best" if cell is best else ""]

    titles = [figure.title for figure in (companion, *others) if figure]
    heading = [*sweep.names, "Train", "Test", *map(capitalized, titles + units), ""]
    legend = [f"Train, Test and the best are by {sweep.measure.title}. The other scores are on the test rows."] * bool(
        titles
    )
    if companion and not sweep.measure.label:
        legend.append(f"The rare class is {sweep.task.labels[companion.class_index]}.")
    errors = Counter(str(cell.error) for cell in cells if cell.error)
    failures = [f"{counted(count, 'cell')} failed: {error}" for error, count in errors.items()]
    return Table(
        title(sweep), [heading, *map(row, cells)], 0, [failures, *(_advice(sweep, best) if best else [])], legend
    )


def _setting_text(values: dict[str, Any]) -> str:
    return ", ".join(f"{name}={value_text(value)}" for name, value in values.items())


def _advice(sweep: BaseSweep, best: SweepCell) -> list[list[str]]:
    ties = sum(cell.test == best.test for cell in sweep.cells)
    score = score_text(best.test, sweep.measure.decimals)
    caution = [
        "A score picked as the best on the test data is optimistic: expect less on new data.",
        "A training score far better than the test score means overfitting.",
    ]
    lines = [
        f"Best: {_setting_text(best.setting.values)}, with {score}" + f" (the first of {ties} that tie)" * (ties > 1)
    ]
    if isinstance(sweep.classifier, str) and sweep.task.train.source:
        settings = {**sweep.settings, **best.setting.values}
        lines.append(f"  {eval_command(sweep.classifier, settings, sweep.task, sweep.filters)}")
    return [caution, lines]
