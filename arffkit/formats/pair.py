"""Naming and writing a training file and its test file together."""

import os
import re
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError, warn
from arffkit.formats.atomic import FilePath, atomic_file
from arffkit.formats.outputs import check_output, check_same_data


def data_name(source: FilePath) -> str:
    """The file's name without its extension, or without both if it is compressed."""
    path = Path(source)
    return Path(path.stem).stem if path.suffix.lower() == ".gz" else path.stem


def pair_paths(source: FilePath, folder: Path) -> tuple[Path, Path]:
    """NAME_train.arff and NAME_test.arff, for a source called NAME with any extension."""
    name = data_name(source)
    return folder / f"{name}_train.arff", folder / f"{name}_test.arff"


def training_path_beside(test: FilePath) -> Path | None:
    """X_train.arff for the test file X_test.arff, or None if the test file has no such name."""
    name, found = re.subn(r"(?<![^_.-])test(?=\.[\w.]+$)", "train", Path(test).name, count=1)
    return Path(test).with_name(name) if found else None


def check_pair(paths: Sequence[Path], source: FilePath | None) -> None:
    """Raise if either file could not be written. Their folder need not exist yet."""
    if os.path.lexists(paths[0].parent):
        for path in paths:
            check_output(path, [source])


def write_pair(parts: Sequence[Dataset], paths: Sequence[Path], force: bool) -> None:
    """Neither file is replaced until both are written. Without `force`, a file that differs is never replaced."""
    from arffkit.formats.arff.writer import arff_chunks, write_arff
    from arffkit.formats.liac import second_reading

    try:
        paths[0].parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise DataError(f"{paths[0].parent}: cannot be made: {error.strerror}. Choose another folder.") from error
    check_pair(paths, parts[0].source)
    for part, path in zip(parts, paths, strict=True):
        check_same_data(path, partial(write_arff, part), force=force)
    with ExitStack() as drafts:
        for part, path in zip(parts, paths, strict=True):
            file = drafts.enter_context(atomic_file(path))
            file.writelines(arff_chunks(part))
            file.flush()
    for difference in filter(None, map(second_reading, paths)):
        warn(difference)
