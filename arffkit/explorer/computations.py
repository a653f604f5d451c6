"""What the run worker does. Each function makes the call that its command makes, on the same files."""

import pickle
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from arffkit.api.evaluation import evaluate
from arffkit.api.results import Result
from arffkit.dataset.wine import load_wine
from arffkit.experiments.comparison import USUAL_CLASSIFIERS
from arffkit.explorer.choice import SchemeChoice
from arffkit.explorer.folder import in_one_folder
from arffkit.explorer.worker import Work
from arffkit.reports.commands import eval_command
from arffkit.reports.weka_command import WekaCommand, weka_command
from arffkit.runtime.compiler import compiling
from arffkit.saving.fitted import Fitted


class Report(NamedTuple):
    """What the page shows of a run without loading its result."""

    text: str
    #: The main figure, for the result list.
    headline: str
    #: Which of its tab's views and downloads it has.
    offers: frozenset[str]
    command: str = ""
    #: The names by which the command knows `train`, `test` and `model`.
    files: Mapping[str, str] = {}
    #: Weka's command, or why there is none.
    weka: WekaCommand | str = ""
    #: The name for its model's file, if the model can be saved.
    model_file: str = ""
    #: From 0 to 1, if it scored a nominal class.
    accuracy: float | None = None


def keep(value: Any, result_path: Path) -> None:
    """Results wait on disk, so that a long result list holds no models or copies of the data in memory."""
    with result_path.open("wb") as file:
        pickle.dump(value, file, pickle.HIGHEST_PROTOCOL)


def classify(classifier: SchemeChoice, arguments: dict[str, Any], result_path: Path) -> Report:
    with in_one_folder(arguments) as named:
        result = evaluate(classifier.spec, settings=classifier.settings, **named)
        weka = weka_command(result, result_path.name)
    keep(result, result_path)
    return evaluation_report(result)._replace(
        command=eval_command(classifier.spec, classifier.settings, result.task),
        files=_files(named),
        weka=weka or "It has no scikit-learn classifiers, and refuses a test set with classes of its own.",
        model_file=_model_file(result.model, result_path),
    )


def evaluation_report(result: Result) -> Report:
    is_nominal, is_scored = bool(result.model.labels), bool(result.metrics.total)
    offers = {"report", "predictions", *model_offers(result.model)}
    offers |= {"confusion", "roc", "errors"} if is_nominal else {"predicted"}
    headline = result.headline if is_scored else "nothing to score"
    return Report(
        f"{result}\n", headline, frozenset(offers), accuracy=result.accuracy if is_nominal and is_scored else None
    )


def model_offers(model: Any) -> set[str]:
    is_tree = model.options.kind == "classifier" and model.branches() is not None
    return {"model", "tree"} if is_tree else {"model"}


def _files(named: dict[str, Any]) -> dict[str, str]:
    return {role: named[role] for role in ("train", "test") if named.get(role)}


def _model_file(model: Fitted, result_path: Path) -> str:
    return "" if "sklearn." in model.scheme else f"{result_path.name}.model"


@compiling("never")
def _classify_wine(spec: str) -> None:
    str(evaluate(spec, load_wine(), use_training_set=True))


#: A new worker runs these while it is idle, so that its libraries are loaded before the first job.
RUN_WARM_UPS: list[Work] = [partial(_classify_wine, spec) for spec in USUAL_CLASSIFIERS]
