"""What titles say about a result."""

from arffkit.errors import DataError
from arffkit.evaluation.result import Result
from arffkit.reports.commands import tested_on


def subject(result: Result) -> str:
    return f"{result.learner.short_scheme} on {result.task.train.title}"


def scored_subject(result: Result) -> str:
    """The classifier, the data and the test mode of a result that has scores to draw."""
    if not result.metrics.total:
        raise DataError(f"{result.task.test.title}: no test row has a class, so there is no score to draw.")
    return f"{subject(result)}, {tested_on(result.task)}"
