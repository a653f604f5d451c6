"""A learning curve as a table."""

from collections import Counter
from typing import Any

from arffkit.errors import counted
from arffkit.experiments.learning import BaseLearningCurve, LearningPoint
from arffkit.reports.columns import Table
from arffkit.reports.commands import tested_on
from arffkit.reports.conditions import conditions, conditions_phrase
from arffkit.reports.tables import score_text


def records(curve: BaseLearningCurve) -> list[dict[str, Any]]:
    schemes = {name: learner.scheme for name, learner in zip(curve.names, curve.learners, strict=True)}
    (shared,) = conditions(curve, tested_on(curve.task))
    return [
        {
            **{name: getattr(point, name) for name in ("classifier", "percent", "rows", "train", "test")},
            "scheme": schemes[point.classifier],
            "error": str(point.error) if point.error else None,
            "metric": curve.measure.name,
            **shared,
        }
        for point in curve.cells
    ]


def title(curve: BaseLearningCurve) -> str:
    data = curve.task.train.title + conditions_phrase(curve)
    return f"Learning curve on {data}: {curve.measure.title}, {tested_on(curve.task)}"


def table(curve: BaseLearningCurve) -> Table:
    def row(point: LearningPoint) -> list[str]:
        figures = [f"{point.rows:.0f}", *(score_text(x, curve.measure.decimals) for x in (point.train, point.test))]
        return [point.classifier, f"{point.percent:g}", *(["", "failed", "failed"] if point.error else figures)]

    errors = Counter(str(point.error) for point in curve.cells if point.error)
    failures = [f"{counted(count, 'point')} failed: {error}" for error, count in errors.items()]
    return Table(
        title(curve), [["Classifier", "Percent", "Rows", "Train", "Test"], *map(row, curve.cells)], 1, [failures]
    )
