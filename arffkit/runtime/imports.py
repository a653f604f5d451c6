"""Sparing a command the optional imports of the libraries that it uses."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from arffkit import runtime


@contextmanager
def without(module: str) -> Iterator[None]:
    """Within the block the module seems not to be installed. Only a command that owns its process hides it."""
    hidden = runtime.own_process and module not in sys.modules
    if hidden:
        sys.modules[module] = None  # type: ignore[assignment]
    try:
        yield
    finally:
        if hidden:
            del sys.modules[module]
