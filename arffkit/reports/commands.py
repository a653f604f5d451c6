"""Commands to paste, in which users' names stay text."""

import os
import shlex
import subprocess
from collections.abc import Iterable

from arffkit.evaluation.modes import Mode


def shell_line(words: Iterable[object]) -> str:
    texts = [str(word) for word in words]
    return subprocess.list2cmdline(texts) if os.name == "nt" else shlex.join(texts)


def mode_words(mode: Mode, test: str) -> list[object]:
    """The options of `arffkit eval` that choose this test mode."""
    words: dict[str, list[object]] = {
        "test set": ["--test", test],
        "training set": ["--use-training-set"],
        "percentage split": ["--percentage-split", repr(mode.percent).removesuffix(".0")],
        "cross-validation": ["--folds", mode.folds],
    }
    order = ["--preserve-order"] if mode.preserve_order else []
    return [*words[mode.kind], *order, *(["--seed", mode.seed] if mode.resamples and mode.seed != 1 else [])]
