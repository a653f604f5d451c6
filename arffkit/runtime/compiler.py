"""Kernels: plain Python functions that numba compiles when that saves time.

A small job runs its kernels as they are written, and never imports numba. docs/contributing.md has the rules that
make a kernel give the same results both ways.
"""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import update_wrapper
from typing import Any, Literal, NamedTuple, TypeVar, overload

import numpy as np

from arffkit.errors import OptionError
from arffkit.runtime.kernel_cache import TALLY_SECONDS, CacheEntry, CallGraph, argument_types

F = TypeVar("F", bound=Callable[..., Any])
Mode = Literal["auto", "always", "never"]

#: A step is about one pass through a short loop, uncompiled.
_STEP_SECONDS = 1e-6
#: The time to import and start numba, and then to load one kernel from the cache.
_START_SECONDS, _LOAD_SECONDS = 0.2, 0.005
#: Someone who has run a kernel for some time in earlier processes is expected to run it for so many times as long.
_FUTURE_PER_PAST = 2
#: How long a call runs uncompiled before `should_pause` asks it to return.
_PAUSE_SECONDS = 0.1

_thread = threading.local()


def jitable(function: F) -> F:
    """Mark a function that kernels may call. Python callers get the plain function."""
    return _marked(function, "default")


def always_inline(function: F) -> F:
    """Like `jitable`, but compiled as part of its caller. For a function with one caller, that compiles sooner."""
    return _marked(function, "always")


def never_inline(function: F) -> F:
    """Like `jitable`, but it stays a call even in a kernel with `inline_all`, which then compiles sooner."""
    return _marked(function, "never")


def _marked(function: F, inlining: str) -> F:
    vars(function)["inlining"] = inlining
    return function


def compiled_as(replacement: Callable[..., Any]) -> Callable[[F], F]:
    """Have compiled code call the replacement, and uncompiled code the decorated function."""

    def mark(function: F) -> F:
        vars(function)["compiled_as"] = replacement
        return function

    return mark


@compiled_as(jitable(lambda: False))
def should_pause() -> bool:
    """Whether an uncompiled call has run for a while. A kernel whose work is hard to estimate can then return.

    Its caller calls it again to go on, and that call is compiled if the job has proved long.
    """
    return time.thread_time() - _thread.call_started > _PAUSE_SECONDS


@overload
def kernel(function: F, /) -> F: ...
@overload
def kernel(*, steps: Callable[..., float] = ..., inline_all: bool = ...) -> Callable[[F], F]: ...
def kernel(function: Any = None, /, **options: Any) -> Any:
    """Mark a function that Python calls, with positional arguments, and that is compiled when that pays.

    `steps` takes any of the function's arguments, by their names, and estimates how many passes its inner loops will
    make. The default is the size of the largest array. `inline_all` inlines every call, which runs faster and
    compiles more slowly.
    """
    return Kernel(function) if function else lambda function: Kernel(function, **options)


class _Workload(NamedTuple):
    repeats: float
    steps: float
    #: The seconds that compiled code saves, for each kernel of the outermost workload that is worth its compiling.
    savings: list[float]
    #: ARFFKIT_COMPILE when the outermost workload began. Reading it takes longer than many a kernel.
    mode: str


_workload: ContextVar[_Workload | None] = ContextVar("workload", default=None)
_mode: ContextVar[Mode | None] = ContextVar("mode", default=None)


def _current_workload() -> _Workload:
    return _workload.get() or _Workload(1, 0, [], os.environ.get("ARFFKIT_COMPILE") or _default_mode())


def _default_mode() -> Mode:
    return "auto" if os.environ.get("NUMBA_DISABLE_JIT", "0") in ("", "0") else "never"


@contextmanager
def workload(repeats: float = 1, *, steps: float = 0) -> Iterator[None]:
    """Say that the block calls its kernels so many times, as for folds or trees. Nested workloads multiply.

    `steps` is work that other kernels will do after the block. If numba will be loaded for that, it is loaded now.
    """
    outer = _current_workload()
    token = _workload.set(_Workload(outer.repeats * repeats, max(outer.steps, outer.repeats * steps), *outer[2:]))
    try:
        yield
    finally:
        _workload.reset(token)


def expected_repeats() -> float:
    """How many times the current piece of work will be done, as the workloads around it say."""
    return _current_workload().repeats


@contextmanager
def compiling(mode: Mode) -> Iterator[None]:
    """Within the block, compile "always" or "never", whatever the size of the work and ARFFKIT_COMPILE."""
    token = _mode.set(mode)
    try:
        yield
    finally:
        _mode.reset(token)


def compile_mode() -> str:
    """Whether kernels are compiled "always", "never", or "auto" when that pays."""
    mode = _mode.get() or _current_workload().mode
    if mode not in ("auto", "always", "never"):
        raise OptionError(f"The environment variable ARFFKIT_COMPILE must be auto, always or never, not {mode!r}.")
    return mode


def _largest_array(*arguments: Any) -> int:
    sizes = (_largest_array(*item) if isinstance(item, tuple) else getattr(item, "size", 1) for item in arguments)
    return max(sizes, default=1)


def _given_by_name(steps: Callable[..., float], function: Callable[..., Any]) -> Callable[..., float]:
    """Make `steps` take all of the function's arguments, and use those that it names."""
    names, wanted = (each.__code__.co_varnames[: each.__code__.co_argcount] for each in (function, steps))
    if unknown := set(wanted) - set(names):
        raise TypeError(f"The steps of {function.__name__} ask for {min(unknown)!r}, which it does not take.")
    places = [names.index(name) for name in wanted]
    return lambda *arguments: steps(*(arguments[place] for place in places))


class Kernel:
    """Runs a function uncompiled until compiled code would be quicker, and compiled from then on."""

    _lock = threading.Lock()
    _numba_started = False
    #: The time that all kernels have run uncompiled in this process. Threads may lose an update, which is harmless.
    _all_seconds = 0.0

    def __init__(
        self, function: Callable[..., Any], steps: Callable[..., float] | None = None, inline_all: bool = False
    ) -> None:
        update_wrapper(self, jitable(function))
        self._function, self._steps = function, _given_by_name(steps, function) if steps else _largest_array
        self.compiled_as = function  # for other kernels that call this one
        self._graph = CallGraph(function, inline_all)
        self._entries: dict[str, CacheEntry] = {}
        self._compiled: Any = None
        self._seconds = self._untallied_seconds = 0.0
        #: The threads whose current call had to load or compile code, and so must note that it is cached.
        self._got_new_code: set[int] = set()

    def __call__(self, *arguments: Any) -> Any:
        mode = compile_mode()
        if mode == "always" or (mode == "auto" and (self._compiled or self._compiling_pays(arguments))):
            return self._run_compiled(arguments)
        started = time.thread_time()
        try:
            return self._run_plain(arguments)
        finally:
            if mode == "auto":
                self._charge(time.thread_time() - started, arguments)

    def _compiling_pays(self, arguments: tuple[Any, ...]) -> bool:
        work = _current_workload()
        ahead = work.repeats * self._steps(*arguments) * _STEP_SECONDS
        # Time already spent counts half, or a job that was nearly over would often start numba for nothing.
        all_work = max(ahead, work.steps * _STEP_SECONDS, Kernel._all_seconds / 2)
        if all_work < _START_SECONDS and not Kernel._numba_started:
            return False
        entry = self._entry(arguments)
        saving = ahead if entry.is_cached else _FUTURE_PER_PAST * entry.earlier_seconds + max(ahead, self._seconds)
        if saving >= self._graph.compile_seconds:
            work.savings.append(saving)
        if entry.is_cached:
            return all_work >= _LOAD_SECONDS
        # A job that is worth compiling one kernel has its cheaper ones compiled too, so its next run need not wait.
        return max(work.savings, default=0) >= self._graph.compile_seconds

    def _entry(self, arguments: tuple[Any, ...]) -> CacheEntry:
        types = argument_types(arguments)
        return self._entries.get(types) or self._entries.setdefault(types, CacheEntry(self._graph, types))

    def _charge(self, seconds: float, arguments: tuple[Any, ...]) -> None:
        """Runs that end before numba could have started lose nothing, and so are left out of the tally."""
        self._seconds += seconds
        self._untallied_seconds += seconds
        Kernel._all_seconds += seconds
        if self._untallied_seconds > TALLY_SECONDS and (Kernel._all_seconds > _START_SECONDS or Kernel._numba_started):
            marks, self._untallied_seconds = divmod(self._untallied_seconds, TALLY_SECONDS)
            self._entry(arguments).add_to_tally(int(marks))

    def _run_plain(self, arguments: tuple[Any, ...]) -> Any:
        """As in compiled code, overflow wraps in silence, and a float divided by zero is infinite or NaN."""
        _thread.call_started = time.thread_time()
        with np.errstate(all="ignore"):
            return _as_python(self._function(*(np.float64(x) if type(x) is float else x for x in arguments)))

    def _run_compiled(self, arguments: tuple[Any, ...]) -> Any:
        if self._compiled is None:
            with Kernel._lock:
                from arffkit.runtime.jit import make_dispatcher

                Kernel._numba_started = True
                if self._compiled is None:
                    self._compiled = make_dispatcher(self._graph, self._on_new_code)
        if not self._compiled:  # the user has turned numba off
            return self._run_plain(arguments)
        try:
            return self._compiled(*arguments)
        finally:
            if threading.get_ident() in self._got_new_code:
                self._got_new_code.remove(threading.get_ident())
                self._entry(arguments).record_compiled(self._compiled.stats.cache_path)

    def _on_new_code(self) -> None:
        self._got_new_code.add(threading.get_ident())


def _as_python(result: Any) -> Any:
    """Compiled code returns Python's numbers, not NumPy's."""
    if isinstance(result, tuple):
        return getattr(result, "_make", tuple)(map(_as_python, result))
    return result.item() if isinstance(result, np.number | np.bool_) else result
