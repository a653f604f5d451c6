"""Compiling a kernel with numba. This is the only module that imports it.

numba is given copies of our functions. It gets no settings and no listeners, so a program's own use of it is unchanged.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from types import FunctionType
from typing import Any

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys
from numba.extending import overload

from arffkit.errors import note
from arffkit.runtime.imports import without
from arffkit.runtime.kernel_cache import CallGraph, globals_used, is_jitable
from arffkit.runtime.progress import Step, showing

#: Division by zero as in Java, no reference counts (see register_jitable's documentation), and no entry point for C.
_OPTIONS: Any = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}

#: The functions that numba has begun on, for the progress bar.
_step = Step("Compiling", 0)


def make_dispatcher(graph: CallGraph, on_new_code: Callable[[], None]) -> Any:
    """numba's callable for a kernel, which loads or compiles code for each new set of argument types.

    It calls `on_new_code` after each such load or compile. The result is False if NUMBA_DISABLE_JIT is set.
    """
    if vars(numba.config)["DISABLE_JIT"]:
        return False
    function = _copy(graph.function)
    function.__qualname__ = graph.name  # numba names the cache files after it
    options: Any = {**_OPTIONS, "forceinline": True} if graph.inline_all else _OPTIONS
    dispatcher: Any = numba.njit(nogil=True, **options)(function)
    with suppress(RuntimeError, OSError):  # no folder can be written, so every process compiles
        dispatcher._cache = _ForgivingCache(function)
    _report_progress(dispatcher, sum(function.inlining != "always" for function in graph.functions), on_new_code)
    return dispatcher


def _copy(function: Any) -> Any:
    """The same code, whose calls go to numba's versions of the functions that it uses."""
    names = {name: _helper(value) if is_jitable(value) else value for name, value in globals_used(function).items()}
    names["__name__"] = function.__module__
    names["int"] = np.int64  # numba's own int() would leave a narrow or unsigned integer as it is
    return FunctionType(function.__code__, names, function.__name__, function.__defaults__, function.__closure__)


@cache
def _helper(function: Any) -> Any:
    copy = _copy(function)
    if function.inlining == "always":
        return numba.njit(inline="always")(copy)

    options: Any = {**_OPTIONS, "forceinline": False} if function.inlining == "never" else _OPTIONS

    @overload(copy, options, strict=False)
    def implementation(*args: Any, **kwargs: Any) -> Any:
        _step.done = min(_step.done + 1, (_step.total or 1) - 1)
        return copy

    return copy


def _report_progress(dispatcher: Any, function_count: int, on_new_code: Callable[[], None]) -> None:
    """Have the dispatcher show a progress bar whenever it needs new code, and say so if it has to compile that."""
    compile_quietly, load = dispatcher.compile, dispatcher._cache.load_overload

    def compile_with_progress(signature: Any) -> Any:
        global _step
        with global_compiler_lock, showing(Step("Compiling", function_count)) as _step:
            code = compile_quietly(signature)
        on_new_code()
        return code

    def load_or_announce(signature: Any, context: Any) -> Any:
        loaded = load(signature, context)
        if loaded is None:
            _prepare_to_compile()
        return loaded

    dispatcher.compile, dispatcher._cache.load_overload = compile_with_progress, load_or_announce


@cache
def _prepare_to_compile() -> None:
    note("Compiling for this machine. It takes a few seconds, and later runs reuse the result.")
    with without("scipy.linalg"):  # numba imports it to offer BLAS, which no kernel uses
        cpu_target.target_context.refresh()


class _ForgivingCache(FunctionCache):
    """A cache in which a damaged file counts as absent, and a failed write as not wanted."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            # numba's own method first imports all that it needs for compiling, which is a third of its start-up.
            rtsys.initialize(target_context)
            return self._load_overload(sig, target_context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):  # saving first reads the index, which may be damaged and impossible to replace
            super().save_overload(sig, data)
