"""The line for Weka's Simple CLI that repeats a run."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from arffkit.dataset.dataset import Dataset
from arffkit.evaluation.clustering import BaseClusterResult
from arffkit.evaluation.modes import Mode
from arffkit.evaluation.result import BaseResult
from arffkit.evaluation.selection import BaseSelectionResult
from arffkit.experiments.grid import value_text
from arffkit.formats.check.single import check_file
from arffkit.formats.options import ReadOptions
from arffkit.schemes.grammar import join_words
from arffkit.schemes.scheme import Scheme

#: The schemes that Weka gets from its package manager, each with its package.
_PACKAGES = {
    "ChiSquaredAttributeEval": "chiSquaredAttributeEval",
    "Id3": "simpleEducationalLearningSchemes",
    "LibLINEAR": "LibLINEAR",
    "LibSVM": "LibSVM",
    "Prism": "simpleEducationalLearningSchemes",
    "SMOTE": "SMOTE",
}
#: Finding out whether Weka reads a larger file would delay the run, so the line then names a copy.
_MOST_CHECKED_BYTES = 10**6


class WekaCommand(NamedTuple):
    line: str
    #: The name under which the line reads `train`, `test` or `costs`, if not from the user's own file.
    #: Weka takes costs only from a file, whose content is their `file_text()`.
    prepared: dict[str, str]
    #: What must be installed in Weka first.
    packages: list[str]


def weka_command(result: BaseResult, stem: str = "data") -> WekaCommand | None:
    """None if Weka lacks the classifier, or would refuse a test set with classes of its own.

    The names of the files that must be prepared for it start with `stem`.
    """
    task, learner = result.task, result.model.options
    if "sklearn." in learner.scheme or task.test.attributes != task.train.attributes:
        return None
    parts = {"train": task.train, **({"test": task.test} if task.mode.kind == "test set" else {})}
    files, prepared = _files(parts, task.given.get("reading"), stem)
    words = ["-t", files["train"], *_mode_words(task.mode, files.get("test"))]
    if task.train.class_column != len(task.train.attributes) - 1:
        words += _class_words(task.train)
    if task.costs:
        prepared["costs"] = f"{stem}-weka.cost"
        words += ["-m", prepared["costs"]]
    return _command(learner, words, prepared)


def _mode_words(mode: Mode, test: str | None) -> list[object]:
    order = ["-preserve-order"] if mode.preserve_order else []
    words: dict[str, list[object]] = {
        "test set": ["-T", test],
        "training set": ["-no-cv"],
        "percentage split": ["-split-percentage", value_text(mode.percent), *order, "-s", mode.seed],
        "cross-validation": ["-x", mode.folds, "-s", mode.seed],
    }
    return words[mode.kind]


def weka_cluster_command(result: BaseClusterResult, reading: ReadOptions | None, stem: str) -> WekaCommand | None:
    """None for a percentage split, which Weka's command line lacks."""
    if result.task.split:
        return None
    parts = cluster_files(result)
    files, prepared = _files(parts, reading, stem)
    test = ["-T", files["test"]] if "test" in files else []
    return _command(result.model.options, ["-t", files["train"], *test, *_class_words(parts["train"])], prepared)


def cluster_files(result: BaseClusterResult) -> dict[str, Dataset]:
    """What Weka must read. Its command line can ignore no attribute but the class."""
    task, inputs = result.task, set(result.task.train.names)
    kept = [at for at, name in enumerate(task.whole.names) if name in inputs or at == task.whole.class_index]
    test = {"test": result.model.matched(task.test)} if task.mode == "test set" else {}
    return {"train": task.whole.select(kept), **test}


def weka_associate_command(associator: Scheme, data: Dataset, reading: ReadOptions | None, stem: str) -> WekaCommand:
    files, prepared = _files({"train": data}, reading, stem)
    return _command(associator, ["-t", files["train"]], prepared)


def weka_select_command(result: BaseSelectionResult, reading: ReadOptions | None, stem: str) -> WekaCommand | None:
    """None if Weka lacks a classifier that the evaluator holds."""
    evaluator, search, mode = result.options.evaluator, result.options.search, result.mode
    if "sklearn." in evaluator.scheme:
        return None
    files, prepared = _files({"train": result.data}, reading, stem)
    folds = ["-x", mode.folds, "-n", mode.seed] if mode.resamples else []
    return _command(
        evaluator, ["-i", files["train"], *_class_words(result.data), *folds, "-s", search.scheme], prepared
    )


def _class_words(data: Dataset) -> list[object]:
    return [] if data.class_index is None else ["-c", data.class_index + 1]


def _command(scheme: Scheme, words: Sequence[object], prepared: dict[str, str]) -> WekaCommand:
    """The Simple CLI quotes as a Scheme line does, on every system. Only weka.Run finds a package's schemes."""
    line = join_words(["java", "weka.Run", scheme.weka_class, *map(str, words), *scheme.words()])
    return WekaCommand(line, prepared, sorted(set(_packages(scheme))))


def _packages(scheme: Scheme) -> Iterator[str]:
    if scheme.name in _PACKAGES:
        yield _PACKAGES[scheme.name]
    for member in scheme.members():
        yield from _packages(member)


def _files(
    parts: Mapping[str, Dataset], reading: ReadOptions | None, stem: str
) -> tuple[dict[str, str], dict[str, str]]:
    """The name of the file for each role, and those of them that must be prepared."""
    is_plain = reading in (None, ReadOptions())
    prepared = {role: f"{stem}-weka-{role}.arff" for role, data in parts.items() if not (is_plain and _as_is(data))}
    return {role: data.source for role, data in parts.items()} | prepared, prepared


def _as_is(data: Dataset) -> bool:
    """Whether Weka would read this data from its own file. The Simple CLI takes ${ as the start of a variable."""
    name = data.source
    if not name.endswith(".arff") or "${" in name or Path(name).stat().st_size > _MOST_CHECKED_BYTES:
        return False
    verdict = check_file(name, ReadOptions())
    return verdict.passed and verdict.attributes == data.attributes
