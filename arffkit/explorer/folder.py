"""The page's temporary files. Each has a folder of its own, so that it keeps the name that the user knows."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any

from arffkit.errors import DataError

MOST_UPLOAD_MEGABYTES = 500
TOO_LARGE = f"The file is over {MOST_UPLOAD_MEGABYTES} MB, the limit for an upload. Open it with arffkit explore FILE."

_MOST_NAME_BYTES = 200
_FORBIDDEN = r'[\x00-\x1f<>:"|?*]' if os.name == "nt" else r"[\x00-\x1f]"


class TemporaryFiles:
    def __init__(self) -> None:
        self._temporary = tempfile.TemporaryDirectory(prefix="arffkit-", ignore_cleanup_errors=True)
        self.path = Path(self._temporary.name).resolve()

    def new_path(self, given: str) -> Path:
        """A new path that ends in the last part of the given name."""
        name = re.sub(_FORBIDDEN, "_", re.split(r"[/\\]", given)[-1])
        if not name.strip(". ") or len(os.fsencode(name)) > _MOST_NAME_BYTES:
            raise DataError(f"{given!r} cannot be a file's name here. Give the file a short, plain name.")
        return Path(tempfile.mkdtemp(dir=self.path)) / name

    def shorten_paths(self, text: str) -> str:
        """The text with each temporary path cut down to the file's name."""
        return re.sub(re.escape(f"{self.path}{os.sep}") + r"\w+" + re.escape(os.sep), "", text)

    def remove(self) -> None:
        self._temporary.cleanup()


@contextmanager
def in_one_folder(arguments: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Work in a folder that holds `train`, `test` and any `more_files`, and give them by name, as a command line would.

    Only a worker may do this, since the working folder is the whole process's.
    """
    with tempfile.TemporaryDirectory(dir=arguments["train"].parents[1]) as folder, chdir(folder):
        named = {role: _linked(arguments[role], role) for role in ("train", "test") if arguments.get(role)}
        more = [_linked(path, "other") for path in arguments.get("more_files", ())]
        yield arguments | named | ({"more_files": more} if more else {})


def _linked(path: Path, role: str) -> str:
    """The name that the file gets in the working folder. If its own is taken, its role goes before it."""
    name = path.name
    while Path(name).exists():
        name = f"{role}-{name}"
    Path(name).hardlink_to(path)
    return name
