"""The model file's container: a zip of JSON and .npy arrays, with a format version and checksums."""

import json
import math
import os
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import arffkit
from arffkit.controls import command
from arffkit.errors import ArffkitError, DataError
from arffkit.formats.atomic import FilePath, atomic_file
from arffkit.schemes.specs import UnknownSchemeError

FORMAT, VERSION = "arffkit model", 1
MOST_BYTES, MOST_JSON_BYTES = 4 << 30, 256 << 20

_MANIFEST, _MODEL = "arffkit.json", "model.json"
_ZIP = b"PK\x03\x04"
#: What other programs' model files start with.
_FOREIGN = {
    b"\xac\xed": "it is a Java object, such as a model saved by Weka. arffkit cannot run Java",
    b"\x80": "it is a Python pickle. arffkit opens none, since a pickle can run code",
}


def write_archive(path: FilePath, model: Any, arrays: Mapping[str, NDArray[Any]]) -> None:
    """The same model always gives the same bytes. Members are not compressed, which would slow loading."""
    text = json.dumps(model, allow_nan=False).encode()
    size = len(text) + sum(array.nbytes + 1024 for array in arrays.values())
    if size > MOST_BYTES or len(text) > MOST_JSON_BYTES:
        raise DataError(f"{os.fspath(path)}: the model is too large to save. {_limits()} Train a smaller one.")
    with atomic_file(path) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_MODEL), text)
        for name, array in arrays.items():
            with archive.open(zipfile.ZipInfo(name), "w", force_zip64=array.nbytes > 1 << 30) as member:
                np.lib.format.write_array(member, array, (1, 0), allow_pickle=False)
        manifest = {"format": FORMAT, "version": VERSION, "written_by": arffkit.__version__}
        checksums = {member.filename: member.CRC for member in archive.infolist()}
        archive.writestr(zipfile.ZipInfo(_MANIFEST), json.dumps({**manifest, "crc32": checksums}))


def _limits() -> str:
    return f"A model file holds at most {MOST_BYTES >> 30} GiB, of which {MOST_JSON_BYTES >> 20} MiB may be JSON."


def is_model_file(path: FilePath) -> bool:
    """Whether the file is meant as a model, by its name or its first member. It may still be damaged."""
    return os.fspath(path).lower().endswith(".model") or starts_as_model(path)


def starts_as_model(path: FilePath) -> bool:
    try:
        if not Path(path).is_file():  # reading from a pipe would use up its start
            return False
        with Path(path).open("rb") as file:
            start = file.read(64)
    except (OSError, ValueError):
        return False
    return start.startswith(_ZIP) and start[30:].startswith(_MODEL.encode())


class Archive:
    """An open model file whose manifest has been checked. zipfile checks each member's CRC as it is read."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive, self._unread = archive, set(archive.namelist())

    def model(self) -> Any:
        return json.loads(self._archive.read(_MODEL))

    def array(self, name: str) -> NDArray[Any]:
        """Each array can be read once, so that a small file cannot fill memory."""
        self._unread.remove(name)
        with self._archive.open(name) as member:
            np.lib.format.read_magic(member)
            shape, _, dtype = np.lib.format.read_array_header_1_0(member)
            size = member.tell() + math.prod(shape) * dtype.itemsize
            if dtype.kind not in "biuf" or size != self._archive.getinfo(name).file_size:
                raise ValueError(f"{name} does not hold the numbers that it declares")
            member.seek(0)
            return np.lib.format.read_array(member, allow_pickle=False)


@contextmanager
def reading_archive(path: FilePath) -> Iterator[Archive]:
    """Whatever goes wrong in the block, where the contents are decoded, becomes one error that names the file."""
    title = os.fspath(path)
    try:
        file = Path(path).open("rb")  # noqa: SIM115
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise DataError(f"{title}: cannot be read: {cause}. Check the name and the folder.") from error
    with file:
        try:
            _check_start(file.read(len(_ZIP)), title)
            size = file.seek(0, os.SEEK_END)
            if size > MOST_BYTES:
                raise _RefusedError(f"{title} is too large to be a model. {_limits()} Choose another file.")
            with zipfile.ZipFile(file) as archive:
                _check_members(archive, size, title)
                yield Archive(archive)
        except (_RefusedError, MemoryError):
            raise
        except UnknownSchemeError as error:
            raise DataError(f"{title} holds {error}, which this release does not have. Upgrade arffkit.") from error
        except Exception as error:  # zipfile, json and NumPy each have several errors for damaged input
            cause = str(error) if isinstance(error, ValueError | ArffkitError | zipfile.BadZipFile) else repr(error)
            raise DataError(
                f"{title} is damaged: it was cut short or altered ({cause[:200].rstrip('.')}). "
                "Copy it afresh, or train the model again."
            ) from error


class _RefusedError(DataError):
    """The file is not damaged, but it is no model that this release can open."""


def _check_start(start: bytes, title: str) -> None:
    if not _ZIP.startswith(start):
        cause = next((cause for mark, cause in _FOREIGN.items() if start.startswith(mark)), None)
        raise _not_a_model(title, cause)


def _not_a_model(title: str, cause: str | None = None) -> DataError:
    if cause:
        cure = f"Train the model again, and save it with {command('train')}."
        return _RefusedError(f"{title} is not an arffkit model: {cause}. {cure}")
    return _RefusedError(f"{title} is not an arffkit model. Give a file that {command('train')} wrote.")


def _check_members(archive: zipfile.ZipFile, size: int, title: str) -> None:
    members = archive.infolist()
    if _MANIFEST not in archive.namelist():
        raise _not_a_model(title)
    if any(member.filename.endswith(".json") and member.file_size > MOST_JSON_BYTES for member in members):
        raise _RefusedError(f"{title} is too large to be a model. {_limits()} Choose another file.")
    manifest = json.loads(archive.read(_MANIFEST))
    if manifest["format"] != FORMAT:
        raise _not_a_model(title)
    if manifest["version"] > VERSION:
        raise _RefusedError(
            f"{title} has model format {manifest['version']}, from arffkit {manifest['written_by']}, and this release "
            f"opens formats up to {VERSION}. Upgrade arffkit."
        )
    if any(item.compress_type != zipfile.ZIP_STORED for item in members) or sum(x.file_size for x in members) > size:
        raise ValueError("its members are compressed, or larger than the file")
    if manifest["crc32"] != {member.filename: member.CRC for member in members if member.filename != _MANIFEST}:
        raise ValueError("its checksums do not match")
