"""What the workers do. Each function makes the call that its command makes, on the same files."""

import pickle
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from arffkit.api.evaluation import evaluate
from arffkit.dataset.wine import load_wine
from arffkit.experiments.comparison import USUAL_CLASSIFIERS
from arffkit.explorer.folder import in_one_folder
from arffkit.explorer.worker import Work
from arffkit.reports.commands import eval_command, tested_on
from arffkit.reports.weka_command import WekaCommand, weka_command
from arffkit.runtime.compiler import compiling


class Report(NamedTuple):
    """What the page shows of an evaluation without loading its Result."""

    text: str
    #: None for a numeric class, which shows its `headline` instead.
    accuracy: float | None
    headline: str
    tested_on: str
    is_tree: bool
    command: str
    #: The names by which the command knows `train` and `test`.
    files: dict[str, str]
    weka: WekaCommand | None


def classify(spec: str, settings: dict[str, str], arguments: dict[str, Any], result_path: Path) -> Report:
    with in_one_folder(arguments) as named:
        result = evaluate(spec, settings=settings, **named)
        weka = weka_command(result)
    keep(result, result_path)
    is_tree, command = result.model.branches() is not None, eval_command(spec, settings, result.task)
    files: dict[str, str] = {role: named[role] for role in ("train", "test") if role in named}
    accuracy = result.accuracy if result.model.labels else None
    return Report(f"{result}\n", accuracy, result.headline, tested_on(result.task), is_tree, command, files, weka)


def keep(value: Any, result_path: Path) -> None:
    """Results wait on disk, so that a long result list holds no models or copies of the data in memory."""
    with result_path.open("wb") as file:
        pickle.dump(value, file, pickle.HIGHEST_PROTOCOL)


@compiling("never")
def _classify_wine(spec: str) -> None:
    str(evaluate(spec, load_wine(), use_training_set=True))


#: A new worker runs these while it is idle, so that its libraries are loaded before the first job.
RUN_WARM_UPS: list[Work] = [partial(_classify_wine, spec) for spec in USUAL_CLASSIFIERS]
