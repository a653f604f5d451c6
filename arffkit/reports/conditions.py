"""How an experiment's scores came about, which each of its tables, files and pictures says."""

from typing import Any

from arffkit.errors import listed
from arffkit.experiments.experiment import Experiment
from arffkit.filters.base import make_filter
from arffkit.reports.commands import filtered_by
from arffkit.scoring.costs import Costs


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def metric_titles(experiment: Experiment) -> str:
    *first, last = (measure.title for measure in experiment.measures)
    return f"{', '.join(first)} and {last}" if first else last


def conditions_phrase(experiment: Experiment) -> str:
    """The seed, filters, left-out attributes and costs that the user chose, each after a comma."""
    task = experiment.tasks[0]
    left_out = list(dict.fromkeys(name for own in experiment.tasks for name in own.ignored.names))
    return (
        ", in the rows' order" * task.mode.preserve_order
        + f", seed {task.mode.seed}" * (task.mode.resamples and task.mode.seed != 1)
        + filtered_by(experiment.filters)
        + (f", without {listed(left_out, most=20)}" if left_out else "")
        + (f", with the costs {Costs().text(task.costs)}" if task.costs else "")
    )


def conditions(experiment: Experiment, test_mode: str) -> list[dict[str, Any]]:
    """For each data set, the columns that a file repeats in every line."""
    filters = " then ".join(make_filter(spec).short_scheme for spec in experiment.filters)
    return [
        {
            "test_mode": test_mode,
            "seed": task.mode.seed,
            "filters": filters or None,
            "left_out": ", ".join(task.ignored.names) or None,
            "costs": Costs().text(task.costs) or None,
        }
        for task in experiment.tasks
    ]
