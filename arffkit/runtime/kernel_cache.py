"""What can be known of a kernel without importing numba: whether it is cached, and what it has cost uncompiled.

These notes only steer the choice between two ways to the same result. If one is lost or stale, only time is lost.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path
from types import CodeType
from typing import Any

import numpy as np

#: The time to compile a kernel grows with the bytecode of all the functions that it reaches. The rate errs on the
#: high side, since a job that compiles one kernel usually compiles others with it.
_COMPILE_SECONDS, _COMPILE_SECONDS_PER_BYTE = 0.5, 3e-4
#: A tally is a file that gains a byte for each such time. Processes can append at once, and no content is invalid.
TALLY_SECONDS = 0.02


def is_jitable(value: Any) -> bool:
    return callable(value) and "inlining" in getattr(value, "__dict__", ())


def globals_used(function: Any) -> dict[str, Any]:
    """The global names in a function's code, each with the value that it has in compiled code."""
    names = [name for code in _code_objects(function.__code__) for name in code.co_names]
    values = {name: function.__globals__[name] for name in names if name in function.__globals__}
    return {name: _compiled_form(value) for name, value in values.items()}


def _compiled_form(value: Any) -> Any:
    return getattr(value, "__dict__", {}).get("compiled_as", value)


def _code_objects(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _code_objects(constant)


class CallGraph:
    """A kernel's function, and all that is compiled into it."""

    def __init__(self, function: Any, inline_all: bool) -> None:
        self.function, self.inline_all = function, inline_all

    @cached_property
    def functions(self) -> list[Any]:
        found = [self.function]
        for function in found:
            for value in globals_used(function).values():
                if is_jitable(value) and value not in found:
                    found.append(value)
        return found

    @cached_property
    def compile_seconds(self) -> float:
        size = sum(len(function.__code__.co_code) for function in self.functions)
        return _COMPILE_SECONDS + _COMPILE_SECONDS_PER_BYTE * size

    @cached_property
    def name(self) -> str:
        """The name in the cache. numba watches only a kernel's own file, so this has a hash of all that it uses."""
        parts = [self.inline_all, _file_stamp(Path(__file__).with_name("jit.py"))]
        for function in self.functions:
            parts += [function.inlining, function.__defaults__, function.__code__, *globals_used(function).values()]
        return f"{self.function.__name__}_{_digest(_described(tuple(parts)))}"


def _described(value: Any) -> str:
    """Text that is the same in every process, and differs for values that would be compiled differently."""
    if isinstance(value, CodeType):
        return _described((value.co_code, value.co_consts, value.co_names))
    if isinstance(value, tuple):
        return f"({','.join(map(_described, value))})"
    if isinstance(value, np.ndarray):
        return f"{value.dtype}{value.shape}{value.tobytes().hex()}"
    if hasattr(value, "__name__"):  # a function, module or class
        return f"{value.__name__}{getattr(value, '_fields', '')}{getattr(value, '_field_defaults', '')}"
    return repr(value)


def _digest(text: str) -> str:
    import hashlib

    return hashlib.sha1(text.encode(errors="backslashreplace"), usedforsecurity=False).hexdigest()[:10]


def _file_stamp(path: Path) -> str:
    try:
        return _digest(path.read_bytes().hex())
    except OSError:  # the code came from a notebook or an archive
        return ""


def argument_types(value: Any) -> str:
    """Text that tells apart the arguments for which numba compiles separate code."""
    if isinstance(value, np.ndarray):
        flags = value.flags
        layout = "C" if flags.c_contiguous else "F" if flags.f_contiguous else "A"
        return f"{_dtype_text(value.dtype)}{value.ndim}{layout}{flags.writeable}"
    if isinstance(value, tuple):
        return f"{type(value).__name__}({','.join(map(argument_types, value))})"
    return type(value).__name__.removesuffix("64")


_dtype_text = cache(str)


class CacheEntry:
    """The notes on one kernel for one set of argument types."""

    def __init__(self, graph: CallGraph, types: str) -> None:
        source = _file_stamp(Path(graph.function.__code__.co_filename))
        self._name = graph.name
        stem = f"{graph.name}-{_digest(f'{types} {source} {sys.version} {_numba_install()}')}"
        self._pointer, self._tally = _notes_folder() / f"{stem}.cached", _notes_folder() / f"{stem}.tally"
        #: How long the kernel ran uncompiled in earlier processes.
        self.earlier_seconds, self.is_cached = 0.0, False
        with suppress(OSError):
            self.earlier_seconds = self._tally.stat().st_size * TALLY_SECONDS
        with suppress(OSError, ValueError):
            self.is_cached = Path(os.fsdecode(self._pointer.read_bytes())).is_file()

    def add_to_tally(self, marks: int) -> None:
        with suppress(OSError), self._tally.open("ab") as file:
            file.write(b"." * marks)

    def record_compiled(self, cache_folder: str | None) -> None:
        """Start the tally afresh, and note where numba keeps its index for the kernel, if it could write one."""
        with suppress(OSError):
            self._tally.unlink(missing_ok=True)
            if cache_folder and not self.is_cached:
                for index in Path(cache_folder).glob(f"*.{self._name}-*.nbi"):
                    self._pointer.write_bytes(os.fsencode(index))


@cache
def _numba_install() -> str:
    """Text that changes when numba is upgraded, which discards its cache."""
    spec = find_spec("numba")
    return _file_stamp(Path(spec.origin).with_name("_version.py")) if spec and spec.origin else ""


@cache
def _notes_folder() -> Path:
    """The first folder that can be written, of those that numba tries for its cache."""
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    in_package = Path(__file__).with_name("__pycache__")
    for parent in (*([Path(chosen)] if chosen else []), in_package, _user_cache() / "numba"):
        with suppress(OSError):
            folder = parent / "arffkit"
            folder.mkdir(parents=True, exist_ok=True)
            if os.access(folder, os.W_OK):
                return folder
    return in_package


def _user_cache() -> Path:
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (Path.home raises for a user who has no home)
    if sys.platform == "darwin":
        return home / "Library" / "Caches"
    return Path(os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME") or home / ".cache")
