"""Writing a file whole or not at all, and never over one that is read-only."""

import errno
import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from arffkit.errors import DataError

FilePath = str | os.PathLike[str]

_WRITE_PERMISSIONS = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
_USUAL_CURE = "Choose a file in a folder that exists, can be written and has room."
_CURES = {
    errno.EISDIR: "Name a file, not a folder.",
    errno.ELOOP: "Remove the link that leads back to itself, or choose another name.",
    errno.ENAMETOOLONG: "Choose a shorter name.",
    errno.EILSEQ: "Choose a name of ordinary characters.",
    errno.EINVAL: "Choose a short name of ordinary characters.",
}


@contextmanager
def atomic_file(path: FilePath) -> Iterator[BinaryIO]:
    """Open a draft that takes the path's place only if the block ends well."""
    check_writable(path)
    with _explaining_failure(path):
        if Path(path).exists() and not Path(path).is_file():  # A pipe or a device cannot be replaced.
            with Path(path).open("wb") as file:
                yield file
        else:
            yield from _draft_for(Path(path).resolve())


def write_text(text: str, path: FilePath) -> None:
    """Write UTF-8. The text may quote a file name that is not UTF-8, whose stray bytes are then escaped."""
    with atomic_file(path) as file:
        file.write(text.encode(errors="backslashreplace"))


def check_writable(path: FilePath) -> None:
    """Raise if `atomic_file` could not write the path. Nothing on the disk is changed."""
    target = Path(path)
    with _explaining_failure(path):
        try:
            mode = target.stat().st_mode
        except FileNotFoundError:
            _check_folder(target)
            return
        if stat.S_ISDIR(mode):
            raise _system_error(errno.EISDIR)
        if stat.S_ISREG(mode):
            # Renaming a draft needs no permission on the old file, and root needs none at all.
            if not (mode & _WRITE_PERMISSIONS and os.access(target, os.W_OK)):
                raise DataError(f"{os.fspath(path)} is read-only. Choose another name, or make it writable.")
            if sys.platform == "win32":
                target.open("ab").close()  # This fails while a program such as Excel holds the file open.
            _check_folder(target)


def _check_folder(target: Path) -> None:
    folder = target.resolve().parent
    if not folder.is_dir():
        raise _system_error(errno.ENOENT)
    if not os.access(folder, os.W_OK):
        raise _system_error(errno.EACCES)


def _system_error(number: int) -> OSError:
    return OSError(number, os.strerror(number))


@contextmanager
def _explaining_failure(path: FilePath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = (error.strerror or str(error)).rstrip(".")
        cure = cure_if_locked(path, error) or _CURES.get(error.errno or 0, _USUAL_CURE)
        raise DataError(f"{os.fspath(path)}: cannot be written: {cause}. {cure}") from error


def cure_if_locked(path: FilePath, error: BaseException) -> str | None:
    """Windows reports a file that another program holds open as a lack of permission."""
    locked = sys.platform == "win32" and isinstance(error, PermissionError) and os.path.isfile(path)  # noqa: PTH113
    return "If it is open in Excel or another program, close it." if locked else None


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
