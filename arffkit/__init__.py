"""Weka's own numbers, from Python, with no Java."""

from importlib import import_module
from pathlib import Path

__version__ = "0.1.0"

#: Each public name's module, from the stub that type checkers read. They load on first use, so importing is quick.
_HOMES = {
    words[3]: words[1]
    for words in map(str.split, Path(__file__).with_suffix(".pyi").read_text("utf-8").splitlines())
    if words[:1] == ["from"]
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'arffkit' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
