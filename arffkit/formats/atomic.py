"""Writing a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from arffkit.errors import DataError

FilePath = str | os.PathLike[str]


@contextmanager
def atomic_file(path: FilePath) -> Iterator[BinaryIO]:
    """Open a draft that takes the path's place only if the block ends well."""
    try:
        if Path(path).exists() and not Path(path).is_file():  # a pipe or a device cannot be replaced
            with Path(path).open("wb") as file:
                yield file
        else:
            yield from _draft_for(Path(path).resolve())
    except OSError as error:
        raise DataError(
            f"{os.fspath(path)}: cannot be written: {error.strerror or error}. "
            "Choose a file in a folder that exists, can be written and has room."
        ) from error


def _draft_for(target: Path) -> Iterator[BinaryIO]:
    draft = target.with_name(f".arffkit-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_text(text: str, path: FilePath) -> None:
    with atomic_file(path) as file:
        file.write(text.encode())


def refuse_to_overwrite(output: FilePath, *inputs: FilePath | None) -> None:
    """Raise if the output is one of the input files, under any name."""
    for source in inputs:
        if source and Path(output).exists() and Path(source).exists() and Path(output).samefile(source):
            raise DataError(
                f"{os.fspath(output)}: writing it would overwrite the input. Choose another name or folder."
            )


def check_folder(path: FilePath) -> None:
    """Raise if the file's folder is missing or cannot be written, before long work is spent on it."""
    folder = Path(path).parent
    if not Path(path).exists() and not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise DataError(f"{os.fspath(path)}: cannot be written. Choose a folder that exists and can be written.")
