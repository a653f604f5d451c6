"""Commands to paste, in which users' names stay text."""

from collections.abc import Mapping, Sequence
from typing import Any

from arffkit.controls import flag_words
from arffkit.evaluation.task import DataOptions, Task
from arffkit.experiments.grid import value_text
from arffkit.filters.base import make_filter
from arffkit.formats.options import ReadOptions
from arffkit.scoring.costs import Costs
from arffkit.shell import shell_line


def tested_on(task: Task) -> str:
    """The test mode in a few words."""
    mode = task.mode
    return {
        "test set": f"tested on {task.test.title}",
        "training set": "tested on the training data",
        "percentage split": f"a {mode.percent:g}% split",
        "cross-validation": f"{mode.folds}-fold cross-validation",
    }[mode.kind]


def filtered_by(filters: Sequence[Any]) -> str:
    """A phrase with a leading comma that names the filters, or nothing."""
    return f", filtered by {' then '.join(map(_filter_text, filters))}" if filters else ""


def _filter_text(spec: Any) -> str:
    return make_filter(spec).short_scheme


def eval_command(spec: str, settings: Mapping[str, Any], task: Task, filters: Sequence[Any] = ()) -> str:
    """The `arffkit eval` that evaluates this classifier on the task's files."""
    words: list[object] = ["arffkit", "eval", "--classifier", spec]
    words += _setting_words(settings)
    words += [word for item in filters for word in ("--filter", _filter_text(item))]
    words += ["--train", task.train.source, *_mode_words(task), *_data_words(task.given)]
    return shell_line([*words, *_cost_and_reading_words(task)])


def run_command(name: str, arguments: Mapping[str, Any]) -> str:
    """The command, such as `arffkit cluster`, that does what the function does with these keywords."""
    words: list[object] = ["arffkit", name]
    for keyword, value in arguments.items():
        if keyword == "settings":
            words += _setting_words(value)
        elif keyword not in DataOptions.__annotations__:
            words += [f"--{keyword.replace('_', '-')}", *([] if value is True else [value])]
    return shell_line([*words, *_data_words(arguments), *arguments["reading"].command_words()])


def _setting_words(settings: Mapping[str, Any]) -> list[str]:
    return [word for name, value in settings.items() for word in ("--set", f"{name}={value_text(value)}")]


def _data_words(given: Mapping[str, Any]) -> list[str]:
    target = [] if given.get("class_attribute") is None else ["--class", given["class_attribute"]]
    return target + flag_words("--inputs", given.get("inputs", [])) + flag_words("--ignore", given.get("ignore", []))


def reevaluate_command(model: str, task: Task) -> str:
    """The `arffkit eval` that tests a saved model on the task's test set."""
    return shell_line(["arffkit", "eval", "--model", model, *_mode_words(task), *_cost_and_reading_words(task)])


def predict_command(model: str, file: str, output: str, reading: ReadOptions) -> str:
    return shell_line(["arffkit", "predict", model, file, "--output", output, *reading.command_words()])


def _cost_and_reading_words(task: Task) -> list[str]:
    costs = ["--costs", Costs().text(task.costs)] if task.costs else []
    return [*costs, *(task.given.get("reading") or ReadOptions()).command_words()]


def _mode_words(task: Task) -> list[object]:
    mode = task.mode
    words: dict[str, list[object]] = {
        "test set": ["--test", task.test.source],
        "training set": ["--use-training-set"],
        "percentage split": ["--percentage-split", value_text(mode.percent)],
        "cross-validation": ["--folds", mode.folds],
    }
    order = ["--preserve-order"] if mode.preserve_order else []
    return [*words[mode.kind], *order, *(["--seed", mode.seed] if mode.resamples and mode.seed != 1 else [])]
