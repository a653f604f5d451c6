"""Reusing work between fits."""

from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


class FitCache:
    """Work that fits on the same rows can reuse, whatever their weights, such as sorted columns."""

    def __init__(self) -> None:
        self._latest: dict[str, tuple[Any, Any] | None] = {}

    def get(self, name: str, make: Callable[[], T], key: Any = None) -> T:
        """What `make` gives. Only the result for the latest key is kept under each name. Threads may each make one."""
        entry = self._latest.get(name)
        if entry is None or entry[0] != key:
            entry = self._latest[name] = None  # The old result must not take memory while the new one is made.
            entry = self._latest[name] = (key, make())
        return entry[1]
