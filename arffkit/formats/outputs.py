"""What a command's output may replace.

It never replaces an input or a read-only file. Unless it is forced, it replaces only a file whose loss costs nothing:
an empty file, an earlier result of the same kind, or data that is the same byte for byte.

A command calls `check_output` before its long work. If it writes data rather than a result, it also calls
`check_same_data` once it has the data.
"""

import csv
import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from arffkit.controls import control
from arffkit.errors import ArffkitError, DataError, logger
from arffkit.formats.atomic import FilePath, check_writable
from arffkit.formats.files import format_of, read_data
from arffkit.formats.source import opened

_START_BYTES = 1 << 20


class ResultKind(NamedTuple):
    """A kind of result that a command can make again, and the test of whether a file is one."""

    name: str
    recognises: Callable[[FilePath], bool]


def table_with_columns(name: str, columns: Iterable[str]) -> ResultKind:
    """A table in any data format, known by having all these columns."""
    wanted = set(columns)
    return ResultKind(name, lambda path: wanted <= set(_column_names(path)))


def file_starting_with(name: str, pattern: bytes) -> ResultKind:
    """A file that is known by a regular expression for its first bytes."""
    return ResultKind(name, lambda path: bool(re.match(pattern, _start_of(path))))


PREDICTIONS = table_with_columns("a table of predictions", ("row", "actual", "predicted", "error"))
#: arffkit names itself in the metadata of each picture.
PICTURE = file_starting_with(
    "a plot by arffkit", rb"(?s)\x89PNG.{,200}Software\0arffkit|<\?xml.{,2000}>arffkit<|%PDF.*/Creator \(arffkit\)"
)


def check_output(
    path: FilePath, inputs: Iterable[FilePath | None], *, force: bool = False, kind: ResultKind | None = None
) -> None:
    """Raise if the output cannot be written, is an input, or would replace a file that is not of its `kind`."""
    if any(_is_same_file(path, source) for given in inputs if given for source in _with_companions(given)):
        raise DataError(f"{os.fspath(path)}: writing it would overwrite the input. Choose another name or folder.")
    check_writable(path)
    if kind and not force and _has_content(path) and not _is_of_kind(path, kind):
        raise _needs_force(path, f"is not {kind.name}")


def check_same_data(path: FilePath, write: Callable[[Path], object], *, force: bool = False) -> None:
    """Raise if `write`, which is tried on a temporary path, would change the file that is there."""
    import filecmp
    import tempfile

    if force or not _has_content(path):
        return
    with tempfile.TemporaryDirectory() as folder, _silence(), suppress(ArffkitError, OSError):
        trial = Path(folder, Path(path).name)
        write(trial)
        if filecmp.cmp(trial, path, shallow=False):
            return
    raise _needs_force(path, "is different")


def _needs_force(path: FilePath, reason: str) -> DataError:
    cure = f"Replace it with {control('--force')}, or choose another name or folder."
    return DataError(f"{os.fspath(path)} exists and {reason}. {cure}")


def _with_companions(source: FilePath) -> list[Path]:
    """The file, and the other half of a C4.5 pair, which is read with it."""
    path = Path(source)
    others = {".names": (".data", ".data.gz"), ".data": (".names",), ".test": (".names",)}.get(path.suffix.lower(), ())
    return [path, *map(path.with_suffix, others)]


def _is_same_file(path: FilePath, other: FilePath) -> bool:
    with suppress(OSError):
        return Path(path).samefile(other)
    return False


def _has_content(path: FilePath) -> bool:
    return Path(path).is_file() and Path(path).stat().st_size > 0


def _is_of_kind(path: FilePath, kind: ResultKind) -> bool:
    from zipfile import BadZipFile

    with _silence(), suppress(ArffkitError, OSError, csv.Error, BadZipFile):
        return kind.recognises(path)
    return False


def _start_of(path: FilePath) -> bytes:
    with opened(path) as file:
        return file.read(_START_BYTES)


def _column_names(path: FilePath) -> Iterable[str]:
    kind = format_of(path, writing=True)
    if kind == "excel":  # sheets that the user has added would be lost
        from zipfile import ZipFile

        with ZipFile(path) as workbook:
            if sum(bool(re.fullmatch(r"xl/\w+sheets/[^/]+", name)) for name in workbook.namelist()) > 1:
                return []
    if kind != "delimited":
        return read_data(path).names
    from arffkit.formats.tables.dialect import usual_delimiter

    heading = _start_of(path).decode("utf-8-sig", "replace").splitlines()[:1]
    return next(csv.reader(heading, delimiter=usual_delimiter(os.fspath(path))), [])


@contextmanager
def _silence() -> Iterator[None]:
    """Hide the notes and warnings of a trial, which are about a file that the user did not ask for."""
    was_disabled, logger.disabled = logger.disabled, True
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logger.disabled = was_disabled
