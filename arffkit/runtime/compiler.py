"""The decorators for numba code. Importing this module imports numba, so import kernels where they are used."""

import gc
import hashlib
import re
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast, overload

import numba
from numba.core import event
from numba.extending import register_jitable

from arffkit import runtime
from arffkit.errors import note
from arffkit.runtime.imports import without

F = TypeVar("F", bound=Callable[..., Any])

_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(rb"^from (arffkit[\w.]*) import (?:\(([^)]*)\)|(.*))", re.MULTILINE)

#: Division by zero as in Java, no reference counts (see register_jitable's documentation), and no entry point for C.
_LEAN = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


@overload
def kernel(function: F, /) -> F: ...
@overload
def kernel(*, inline_all: bool) -> Callable[[F], F]: ...
def kernel(function: Any = None, /, *, inline_all: bool = False) -> Any:
    """Compile a function that Python calls. It is cached on disk, releases the GIL, and makes no arrays."""
    options = {**_LEAN, "forceinline": True} if inline_all else _LEAN
    return _cached(function, options) if function else lambda function: _cached(function, options)


def jitable(function: F) -> F:
    """A function for lean kernels to call. It may slice arrays, but not make them."""
    return register_jitable(**_LEAN)(function)


def never_inline(function: F) -> F:
    """A lean function that stays a call even in a flat kernel. Inlining it would slow compiling, and gain nothing."""
    return register_jitable(**_LEAN, forceinline=False)(function)


def always_inline(function: F) -> F:
    """A step that is compiled as part of its one caller. For one that takes much room, that shortens compiling."""
    return cast(F, numba.njit(inline="always")(function))


def _cached(function: F, options: dict[str, Any]) -> F:
    # numba names the cache after the function and watches only its own file. With the fingerprint in
    # the name, an edit to any module that the kernel draws on starts a new cache.
    name = function.__qualname__
    function.__qualname__ = f"{name}_{_fingerprint(function.__module__)}"
    try:
        compiled = numba.njit(nogil=True, cache=True, **options)(function)
    except RuntimeError:  # no folder can be written: compile in every process
        compiled = numba.njit(nogil=True, **options)(function)
    function.__qualname__ = name
    return cast(F, compiled)


@cache
def _fingerprint(module: str) -> str:
    """A hash of the module's source and of every arffkit module that it imports, however indirectly."""
    sources: dict[str, bytes] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        path = _ROOT / f"{name.replace('.', '/')}.py"
        if name not in sources and path.is_file():
            sources[name] = path.read_bytes()
            for parent, bracketed, plain in _IMPORT.findall(sources[name]):
                children = re.findall(rb"\w+", bracketed + plain)
                waiting += [parent.decode(), *((parent + b"." + child).decode() for child in children)]
    return hashlib.sha1(b"".join(sources[name] for name in sorted(sources)), usedforsecurity=False).hexdigest()[:10]


#: Called whenever the current thread starts to compile a function.
on_compiling: ContextVar[Callable[[], None]] = ContextVar("on_compiling", default=lambda: None)


class _Watcher(event.Listener):
    """numba compiles under one lock, and a function's helpers within it."""

    said, outermost = False, None

    def on_start(self, compiling: event.Event) -> None:
        if not compiling.data["dispatcher"].py_func.__module__.startswith("arffkit."):
            return
        if not self.said:
            self.said = True
            note("Compiling for this machine. It takes a few seconds and happens only once.")
        on_compiling.get()()
        if gc.isenabled():  # collecting garbage would add a tenth to the time
            self.outermost = compiling.data["dispatcher"]
            gc.disable()

    def on_end(self, compiling: event.Event) -> None:
        if compiling.data["dispatcher"] is self.outermost:
            self.outermost = None
            gc.enable()


event.register("numba:compile", _Watcher())


def _nothing() -> None:
    """Running any kernel starts numba."""


if runtime.own_process:
    # numba's start-up imports scipy.linalg, a fifth of a small command's time, to offer BLAS. No kernel uses it.
    with without("scipy.linalg.cython_blas"):
        kernel(_nothing)()
