"""What titles say about data and results."""

from pathlib import Path

from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.evaluation.result import BaseResult
from arffkit.evaluation.task import Task
from arffkit.reports.commands import tested_on
from arffkit.reports.conditions import capitalized
from arffkit.scoring.measures import Measure


def data_name(data: Dataset) -> str:
    """A picture goes into a report, which has no use for the file's folders."""
    return Path(data.source).name or data.title


def without_folders(text: str, task: Task) -> str:
    for data in (task.train, task.test):
        text = text.replace(data.title, data_name(data))
    return text


def measure_label(measure: Measure) -> str:
    return capitalized(measure.title)


def subject(result: BaseResult) -> str:
    return f"{result.model.options.short_scheme} on {data_name(result.task.train)}"


def scored_subject(result: BaseResult) -> str:
    """The classifier, the data and the test mode of a result that has scores to draw."""
    if not result.metrics.total:
        raise DataError(f"{result.task.test.title}: no test row has a class, so there is no score to draw.")
    return f"{subject(result)}, {without_folders(tested_on(result.task), result.task)}"
