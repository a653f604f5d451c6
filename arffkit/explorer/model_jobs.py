"""What the run worker does with a model that is trained already: loading it, testing it, and labelling a file."""

from contextlib import chdir
from pathlib import Path
from typing import Any, NamedTuple

from arffkit.api.evaluation import evaluate, predict
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError, counted
from arffkit.explorer.computations import Report, evaluation_report, keep
from arffkit.explorer.pictures import stored
from arffkit.reports.commands import predict_command, reevaluate_command
from arffkit.reports.models import model_text
from arffkit.saving.fitted import load_fitted

_TABS = {"classifier": "Classify", "clusterer": "Cluster"}


class TrainedModel(NamedTuple):
    """The model of an earlier run."""

    result_path: Path
    #: The name for its file, or nothing if it cannot be saved. No command can then repeat what is done with it.
    file: str

    def load(self) -> Any:
        """It bypasses the cache, which would keep a large model in the worker's memory."""
        return stored.__wrapped__(self.result_path).model


class ModelResult(NamedTuple):
    """What is kept of a run that tested nothing."""

    model: Any
    labelled: Dataset | None = None


def load(kind: str, arguments: dict[str, Any], result_path: Path) -> Report:
    path = arguments["model"]
    with chdir(path.parent):
        model = load_fitted(path.name)
    if (found := model.options.kind) != kind:
        cure = f"Load it in {_TABS[found]}." if found in _TABS else "Choose another."
        raise DataError(f"{path.name} holds a fitted {found}, and not a {kind}. {cure}")
    keep(ModelResult(model), result_path)
    offers = frozenset({"report", "model"})
    return Report(model_text(model), model.options.name, offers, model_file=path.name)


def reevaluate(trained: TrainedModel, arguments: dict[str, Any], result_path: Path) -> Report:
    path = arguments["test"]
    with chdir(path.parent):
        result = evaluate(trained.load(), **arguments | {"test": path.name})
    keep(result, result_path)
    return _repeatable(evaluation_report(result), trained, path, reevaluate_command(trained.file, result.task))


def label(trained: TrainedModel, arguments: dict[str, Any], result_path: Path) -> Report:
    path, model = arguments["test"], trained.load()
    with chdir(path.parent):
        table = predict(model, path.name, reading=arguments["reading"])
    keep(ModelResult(model, table), result_path)
    report = Report("", f"{counted(len(table), 'row')} labelled", frozenset({"labelled"}))
    command = predict_command(trained.file, path.name, f"{result_path.name}-labelled.csv", arguments["reading"])
    return _repeatable(report, trained, path, command)


def _repeatable(report: Report, trained: TrainedModel, data: Path, command: str) -> Report:
    if not trained.file:
        return report
    files = {"model": trained.file, "test": data.name}
    weka = "It cannot open arffkit's model files."
    return report._replace(command=command, files=files, weka=weka, model_file=trained.file)
