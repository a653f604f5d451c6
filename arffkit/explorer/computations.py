"""What the run worker does. Each function makes the call that its command makes, on the same files."""

import pickle
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from arffkit.api.association import associate
from arffkit.api.clustering import cluster
from arffkit.api.evaluation import evaluate
from arffkit.api.results import Result
from arffkit.api.selection import select
from arffkit.controls import on_tab
from arffkit.dataset.wine import load_wine
from arffkit.evaluation.leaks import warn_of_seen_rows
from arffkit.experiments.comparison import USUAL_CLASSIFIERS
from arffkit.explorer.choice import SchemeChoice
from arffkit.explorer.folder import in_one_folder
from arffkit.explorer.worker import Work
from arffkit.reports.commands import eval_command, run_command
from arffkit.reports.weka_command import (
    WekaCommand,
    weka_associate_command,
    weka_cluster_command,
    weka_command,
    weka_select_command,
)
from arffkit.runtime.compiler import compiling
from arffkit.saving.fitted import Fitted

_NOT_WEKAS = "It has no scikit-learn classifiers."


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
    if result.task.mode.kind == "test set":
        warn_of_seen_rows(result.task.train, result.task.test)
    keep(result, result_path)
    return evaluation_report(result)._replace(
        command=eval_command(classifier.spec, classifier.settings, result.task),
        files=_files(named),
        weka=weka or f"{_NOT_WEKAS} It also refuses a test set with classes of its own.",
        model_file=_model_file(result.model, result_path),
    )


def evaluation_report(result: Result) -> Report:
    is_nominal, is_scored = bool(result.model.labels), bool(result.metrics.total)
    offers = {"report", "predictions", "model"}
    offers |= set() if result.model.branches() is None else {"tree"}
    offers |= {"confusion", "roc", "errors"} if is_nominal else {"predicted"}
    headline = result.headline if is_scored else "nothing to score"
    return Report(
        f"{result}\n", headline, frozenset(offers), accuracy=result.accuracy if is_nominal and is_scored else None
    )


def find_clusters(clusterer: SchemeChoice, arguments: dict[str, Any], result_path: Path) -> Report:
    with in_one_folder(arguments) as named, on_tab("cluster"):
        keywords = {"clusterer": clusterer.spec, "settings": clusterer.settings, **named}
        result = cluster(**keywords)
        weka = weka_cluster_command(result, named["reading"], result_path.name)
    keep(result, result_path)
    offers = {"report", "clusters", "assignments", "model"}
    offers |= {"tree"} if result.model.options.name == "HierarchicalClusterer" else set()
    return Report(
        str(result),
        result.headline,
        frozenset(offers),
        run_command("cluster", keywords),
        _files(named),
        weka or "Only its Explorer has a percentage split for clusters.",
        _model_file(result.model, result_path),
    )


def find_rules(associator: SchemeChoice, arguments: dict[str, Any], result_path: Path) -> Report:
    with in_one_folder(arguments) as named:
        keywords = {"associator": associator.spec, "settings": associator.settings, **named}
        result = associate(**keywords)
        weka = weka_associate_command(associator.scheme, result.data, named["reading"], result_path.name)
    keep(result, result_path)
    offers = frozenset({"report", "rules", "chart"} if result.model.rules else {"report", "rules"})
    command = run_command("associate", keywords)
    return Report(str(result), result.headline, offers, command, _files(named), weka)


def select_attributes(
    evaluator: SchemeChoice, search: SchemeChoice, arguments: dict[str, Any], result_path: Path
) -> Report:
    settings = {f"{each.kind}.{path}": text for each in (evaluator, search) for path, text in each.settings.items()}
    with in_one_folder(arguments) as named:
        keywords = {"evaluator": evaluator.spec, "search": search.spec, "settings": settings, **named}
        result = select(**keywords)
        weka = weka_select_command(result, named["reading"], result_path.name)
    keep(result, result_path)
    offers = frozenset({"report", "chart"} if result.mode.resamples else {"report", "chart", "reduced"})
    command = run_command("select", keywords)
    return Report(f"{result}\n", result.headline, offers, command, _files(named), weka or _NOT_WEKAS)


def _files(named: dict[str, Any]) -> dict[str, str]:
    return {role: named[role] for role in ("train", "test") if named.get(role)}


def _model_file(model: Fitted, result_path: Path) -> str:
    return "" if "sklearn." in model.scheme else f"{result_path.name}.model"


@compiling("never")
def _run_on_wine(function: Callable[..., Any], spec: str, **options: Any) -> None:
    str(function(spec, load_wine(), **options))


#: A new worker runs these while it is idle, so that its libraries are loaded before the first job.
RUN_WARM_UPS: list[Work] = [
    *(partial(_run_on_wine, evaluate, spec, use_training_set=True) for spec in USUAL_CLASSIFIERS),
    partial(_run_on_wine, cluster, "SimpleKMeans"),
    partial(_run_on_wine, select, "CfsSubsetEval"),
]
