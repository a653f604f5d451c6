"""Reusing work between fits."""

from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


class FitCache:
    """Work that fits on the same rows can reuse, whatever their weights, such as sorted columns."""

    def __init__(self) -> None:
        self._latest: dict[str, tuple[Any, Any]] = {}

    def get(self, name: str, make: Callable[[], T], key: Any = None) -> T:
        """What `make` gives. Only the result for the latest key is kept under each name."""
        if name not in self._latest or self._latest[name][0] != key:
            self._latest.pop(name, None)
            self._latest[name] = (key, make())
        return self._latest[name][1]
