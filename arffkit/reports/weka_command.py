"""The Weka command that repeats an evaluation."""

from pathlib import Path
from typing import NamedTuple

from arffkit.evaluation.result import BaseResult
from arffkit.evaluation.task import Task
from arffkit.experiments.grid import value_text
from arffkit.formats.files import read_data
from arffkit.formats.options import ReadOptions
from arffkit.shell import shell_line


class WekaCommand(NamedTuple):
    line: str
    #: The name under which the command reads the task's `train`, `test` or `costs`, if not from the user's own
    #: file. Weka takes costs only from a file, whose content is their `file_text()`.
    prepared: dict[str, str]


def weka_command(result: BaseResult) -> WekaCommand | None:
    """None if Weka lacks the classifier, or would refuse a test set with classes of its own."""
    task, learner = result.task, result.model.options
    if "sklearn." in learner.scheme or task.test.attributes != task.train.attributes:
        return None
    parts = {"train": task.train, **({"test": task.test} if task.mode.kind == "test set" else {})}
    files = {role: data.source for role, data in parts.items()}
    prepared = {role: f"{Path(name).stem}_weka_{role}.arff" for role, name in files.items() if not _as_is(name, task)}
    if task.costs:
        prepared["costs"] = f"{Path(files['train']).stem}_weka.cost"
    files |= prepared
    words: list[object] = ["java", learner.weka_class, "-t", files["train"], *_mode_words(task, files.get("test"))]
    if task.train.class_column != len(task.train.attributes) - 1:
        words += ["-c", task.train.class_column + 1]
    if task.costs:
        words += ["-m", files["costs"]]
    return WekaCommand(shell_line([*words, *learner.words()]), prepared)


def _as_is(name: str, task: Task) -> bool:
    """Whether Weka would read from the file what was learnt from or tested on."""
    if not name.endswith((".arff", ".arff.gz")) or task.given.get("reading") not in (None, ReadOptions()):
        return False
    return not (task.given["ignore"] or task.given["inputs"]) and (
        name == task.train.source or read_data(name).attributes == task.train.attributes
    )


def _mode_words(task: Task, test: str | None) -> list[object]:
    mode = task.mode
    order = ["-preserve-order"] if mode.preserve_order else []
    words: dict[str, list[object]] = {
        "test set": ["-T", test],
        "training set": ["-no-cv"],
        "percentage split": ["-split-percentage", value_text(mode.percent), *order, "-s", mode.seed],
        "cross-validation": ["-x", mode.folds, "-s", mode.seed],
    }
    return words[mode.kind]
