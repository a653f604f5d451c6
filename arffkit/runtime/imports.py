"""Sparing the time and memory of the optional imports of the libraries that arffkit uses."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from arffkit import runtime


@contextmanager
def without(module: str) -> Iterator[None]:
    """Within the block the module seems not to be installed, unless another thread could want it meanwhile."""
    hidden = (runtime.own_process or threading.active_count() == 1) and module not in sys.modules
    if hidden:
        sys.modules[module] = None  # type: ignore[assignment]
    try:
        yield
    finally:
        if hidden:
            del sys.modules[module]
