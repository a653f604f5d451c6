"""What `split` wrote, and what to do next."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from arffkit.controls import flag_words
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.free_text import is_free_text
from arffkit.dataset.identifiers import likely_identifiers
from arffkit.errors import counted
from arffkit.reports.columns import text_columns
from arffkit.shell import shell_line


def split_text(parts: Sequence[Dataset], paths: Sequence[Path]) -> str:
    train = parts[0]
    wrote = "".join(f"Wrote {path} ({counted(len(part), 'row')})\n" for part, path in zip(parts, paths, strict=True))
    target = train.class_attribute
    if not target.is_nominal:
        return (
            f"{wrote}\nThe class, {target.name}, is {target.kind}, so the rows were drawn from the file as a whole.\n"
        )
    return f"{wrote}\n{_class_counts(parts)}\nNext: {shell_line(_next_command(train, paths[1]))}\n"


def _class_counts(parts: Sequence[Dataset]) -> str:
    target = parts[0].class_attribute
    counts = np.array([np.bincount(part.classes + 1, minlength=len(target.labels) + 1) for part in parts]).T
    rows = [(label, *map(str, pair)) for label, pair in zip(("?", *target.labels), counts, strict=True)]
    return text_columns([(target.name, "train", "test"), *rows[1:], *rows[: int(counts[0].any())]], right=(1, 2))


def _next_command(train: Dataset, test: Path) -> list[object]:
    words: list[object] = ["arffkit", "eval", "--classifier", "svm", "--test", test]
    target = train.class_attribute
    if train.attributes[-1] is not target or any(
        train.attributes[index].name.lower() == "class" for index in train.inputs
    ):
        words += ["--class", target.name]
    unusable = {index for index, item in enumerate(train.attributes) if not (item.is_number or item.is_nominal)}
    if all(train.attributes[index].kind == "string" or is_free_text(train, index) for index in train.inputs):
        return [*words, "--filter", "StringToWordVector"]
    return words + flag_words(
        "--ignore", [train.names[index] for index in sorted({*unusable, *likely_identifiers(train)})]
    )
