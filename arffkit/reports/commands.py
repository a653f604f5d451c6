"""Commands to paste, in which users' names stay text."""

import csv
import io
import os
import shlex
import subprocess
from collections.abc import Iterable, Mapping
from typing import Any

from arffkit.evaluation.grid import value_text
from arffkit.evaluation.task import Task
from arffkit.formats.options import ReadOptions


def shell_line(words: Iterable[object]) -> str:
    texts = [str(word) for word in words]
    return subprocess.list2cmdline(texts) if os.name == "nt" else shlex.join(texts)


def tested_on(task: Task) -> str:
    """The test mode in a few words."""
    mode = task.mode
    return {
        "test set": f"tested on {task.test.title}",
        "training set": "tested on the training data",
        "percentage split": f"a {mode.percent:g}% split",
        "cross-validation": f"{mode.folds}-fold cross-validation",
    }[mode.kind]


def eval_command(spec: str, settings: Mapping[str, Any], task: Task) -> str:
    """The `arffkit eval` that evaluates this classifier on the task's files."""
    words: list[object] = ["arffkit", "eval", "--classifier", spec]
    words += [word for name, value in settings.items() for word in ("--set", f"{name}={value_text(value)}")]
    words += ["--train", task.train.source, *_mode_words(task)]
    if task.given.get("class_attribute") is not None:
        words += ["--class", task.given["class_attribute"]]
    words += names_words("--ignore", task.given["ignore"])
    return shell_line(words + _reading_words(task.given.get("reading") or ReadOptions()))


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


def names_words(flag: str, names: Iterable[object]) -> list[object]:
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(names)
    return [flag, line.getvalue()] if line.getvalue() else []


def _reading_words(reading: ReadOptions) -> list[object]:
    pairs = [("--encoding", reading.encoding), ("--delimiter", reading.delimiter), ("--decimal", reading.decimal)]
    pairs += [("--missing", text) for text in reading.missing]
    words: list[object] = [word for pair in pairs if pair[1] is not None for word in pair]
    words += [] if reading.header is None else ["--header" if reading.header else "--no-header"]
    return words + [
        word for kind in ("nominal", "string", "date") for word in names_words(f"--{kind}", getattr(reading, kind))
    ]
