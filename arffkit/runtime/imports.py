"""Sparing a command the time and memory of optional imports in the libraries that arffkit uses."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from arffkit import runtime

_hidden: ContextVar[tuple[str, ...]] = ContextVar("hidden", default=())


class _Hider:
    """An import hook that refuses the modules that the current thread has hidden."""

    @staticmethod
    def find_spec(name: str, *_: Any) -> None:
        if name in _hidden.get():
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


@contextmanager
def without(module: str) -> Iterator[None]:
    """Within the block, a module that is not yet imported seems not to be installed. Other threads still find it.

    This holds only in the command's own process. In a user's program, the block runs as it would without this.
    """
    if runtime.own_process and _Hider not in sys.meta_path:
        sys.meta_path.insert(0, _Hider)
    token = _hidden.set((*_hidden.get(), module) if runtime.own_process else ())
    try:
        yield
    finally:
        _hidden.reset(token)
