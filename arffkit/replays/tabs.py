"""From a saved run to the call that repeats it, for each tab of the Explorer."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.identifiers import likely_identifiers
from arffkit.errors import DataError, OptionError, listed
from arffkit.replays.parts import class_labels
from arffkit.replays.preparing import NO_CLASS, Prepared, file_name, named_classes, own_names
from arffkit.replays.reading import REEVALUATION, SavedRun
from arffkit.reports.commands import run_command
from arffkit.schemes.scheme import Scheme
from arffkit.schemes.specs import UnknownSchemeError, kind_named_by, make_scheme
from arffkit.scoring.costs import CostMatrix, cost_matrix

#: The command that does the work of each kind of scheme.
_COMMANDS = {"classifier": "eval", "clusterer": "cluster", "associator": "associate", "evaluator": "select"}


class Choices(NamedTuple):
    """What an output does not record, as the user gave it."""

    class_attribute: str | int | None = None
    seed: int = 1
    preserve_order: bool = False
    ignore: tuple[str | int, ...] = ()
    costs: CostMatrix | None = None


class Call(NamedTuple):
    """A call of `evaluate`, `cluster`, `associate` or `select`."""

    command: str
    keywords: dict[str, Any]
    #: Whether the class is only the Explorer's default, with nothing in the output to confirm it.
    assumes_class: bool = False

    def run(self) -> Any:
        return _function(self.command)(**self.keywords)

    def command_line(self) -> str:
        words = {name: _as_typed(name, value) for name, value in self.keywords.items()}
        return run_command(self.command, words)


def _function(command: str) -> Callable[..., Any]:
    """Only the tab that is needed is imported, to start quickly."""
    if command == "cluster":
        from arffkit.api.clustering import cluster

        return cluster
    if command == "associate":
        from arffkit.api.association import associate

        return associate
    if command == "select":
        from arffkit.api.selection import select

        return select
    from arffkit.api.evaluation import evaluate

    return evaluate


def _as_typed(keyword: str, value: Any) -> Any:
    if keyword in ("train", "test"):
        return file_name(value, keyword.upper())
    return value.short_scheme if isinstance(value, Scheme) else value


def schemes_of(run: SavedRun) -> dict[str, Scheme]:
    """The run's schemes by their kinds. The first says which tab it ran on."""
    if run.value("Evaluator") and run.value("Search"):
        specs = {"evaluator": run.value("Evaluator"), "search": run.value("Search")}
    elif spec := run.value("Scheme"):
        kind = kind_named_by(spec)
        specs = {kind if kind in ("clusterer", "associator") else "classifier": spec}
    else:
        raise DataError("The Run information names no scheme. Copy the whole output, with each line as Weka wrote it.")
    try:
        return {kind: make_scheme(kind, spec) for kind, spec in specs.items()}
    except UnknownSchemeError as error:
        raise DataError(
            f"{error.args[0]!r} is not one of arffkit's own schemes, and a replay runs no other. "
            "`arffkit schemes` lists them."
        ) from None


def calls_for(run: SavedRun, schemes: dict[str, Scheme], prepared: Prepared, choices: Choices) -> list[Call]:
    """The calls that the output may stand for, with the likeliest first."""
    command, data = _COMMANDS[next(iter(schemes))], prepared.data
    keywords = {**schemes, "train": prepared.train, "reading": prepared.reading}
    if command != "associate":
        keywords |= _mode(run, command, prepared.test, choices)
    if command == "eval" and (costs := choices.costs or cost_matrix(run.costs)):
        keywords["costs"] = costs
    compares_classes = run.mode.startswith("Classes to clusters")
    if command == "associate" or (command == "cluster" and not compares_classes):
        return [Call(command, keywords | _attributes(run, data, choices))]
    names, is_settled = _classes(run, data, choices, schemes)
    return [
        Call(command, {**keywords, "class_attribute": name, **_attributes(run, data, choices, name)}, not is_settled)
        for name in names
    ]


def needs_test_set(run: SavedRun) -> bool:
    return run.mode == REEVALUATION or run.mode.startswith("user supplied test set")


def _mode(run: SavedRun, command: str, test: Any, choices: Choices) -> dict[str, Any]:
    if needs_test_set(run) and command != "select":
        if test is None:
            raise OptionError(f"The output does not name its test set. Give that file with {control('--test')}.")
        return {"test": test}
    seed = int(run.find(r"=== Attribute selection .* seed: (-?\d{1,10}) ===") or choices.seed)
    seeded = {"seed": seed} if seed != 1 else {}
    if (found := re.fullmatch(r"(\d{1,9})-fold cross-validation", run.mode)) and command != "cluster":
        return {"folds": int(found[1]), **seeded}
    if (found := re.fullmatch(r"split (\d+(?:[.,]\d+)?) ?% train, remainder test", run.mode)) and command != "select":
        percent = float(found[1].replace(",", "."))
        split = {"percentage_split": int(percent) if percent.is_integer() else percent}
        return (
            split if command == "cluster" else split | ({"preserve_order": True} if choices.preserve_order else seeded)
        )
    if re.fullmatch(r"(evaluate|Classes to clusters evaluation) on (all )?training data", run.mode):
        return {"use_training_set": True} if command == "eval" else {}
    problem = f"{run.mode!r} is not a test mode of this tab" if run.mode else "The Run information has no test mode"
    raise DataError(f"{problem}. Copy the whole output, with each line as Weka wrote it.")


def _attributes(run: SavedRun, data: Dataset, choices: Choices, class_name: Any = None) -> dict[str, Any]:
    """Leave out what the output does not list. Weka uses an identifier as any input, so the replay does too."""
    used = set(own_names([*run.names, *run.ignored], data)) - set(own_names(run.ignored, data))
    unlisted = [name for name in data.names if used and name not in used and name != class_name]
    ignore = [*choices.ignore, *unlisted]
    has_identifier = likely_identifiers(data)
    return ({"ignore": ignore} if ignore else {}) | ({"inputs": ["first-last"]} if has_identifier else {})


def _classes(run: SavedRun, data: Dataset, choices: Choices, schemes: dict[str, Any]) -> tuple[list[Any], bool]:
    """The classes to try, and whether the user or the output has settled the matter."""
    if choices.class_attribute is not None:
        return [choices.class_attribute], True
    last = (own_names(run.names, data) or data.names)[-1]
    if "evaluator" in schemes and not schemes["evaluator"].is_supervised:
        return [last, NO_CLASS], True
    names = named_classes(run, data)
    if len(names) == 1:
        return names, True
    if labels := class_labels(run):
        holders = f"{listed(map(repr, names))} all have" if names else f"no attribute of {data.title} has"
        raise OptionError(
            f"The output does not name its class, and {holders} its labels, {listed(map(repr, labels))}. "
            f"Say which attribute it is with {control('--class')}."
        )
    return [last], False
