"""Compiling a learner's later kernels in a second process, while this one compiles its first.

numba compiles one function at a time. The second process leaves its work in the cache, so if it fails, nothing is lost.
"""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, cast

import numba

from arffkit.runtime.compiler import on_compiling
from arffkit.runtime.threads import core_count


@contextmanager
def compiling_meanwhile(calls: Sequence[partial[Any]]) -> Iterator[None]:
    """If the block has to compile, have the kernels of these calls compiled beside it."""
    helpers: list[subprocess.Popen[bytes]] = []

    def start() -> None:
        if not helpers and _can_help(calls):
            with suppress(OSError):
                helpers.append(_start_helper(calls))

    token = on_compiling.set(start)
    try:
        yield
    except BaseException:
        for helper in helpers:
            helper.terminate()
        raise
    finally:
        on_compiling.reset(token)
        for helper in helpers:
            helper.wait()


def _can_help(calls: Sequence[partial[Any]]) -> bool:
    """It takes a cache, a spare core, and an interpreter that is not some other program with Python inside."""
    cached = any(cast(Any, call.func).stats.cache_path for call in calls)
    return cached and core_count() > 1 and Path(sys.executable or "").name.startswith("python")


def _start_helper(calls: Sequence[partial[Any]]) -> subprocess.Popen[bytes]:
    typed: Callable[[Any], Any] = numba.typeof
    orders = [(call.func.__module__, call.func.__name__, tuple(map(typed, call.args))) for call in calls]
    helper = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    assert helper.stdin
    with helper.stdin:
        pickle.dump(orders, helper.stdin)
    return helper


if __name__ == "__main__":
    for module, name, signature in pickle.load(sys.stdin.buffer):
        getattr(import_module(module), name).compile(signature)
