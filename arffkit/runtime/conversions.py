"""Conversions for kernels. Uncompiled, NumPy's own take several times as long as the arithmetic around them."""

from collections.abc import Callable
from struct import Struct
from typing import Any, TypeVar

import numpy as np

from arffkit.runtime.compiler import jitable

F = TypeVar("F", bound=Callable[..., Any])

_FLOAT, _INTEGER = Struct("d"), Struct("q")


def _compiled_as(replacement: Callable[..., Any]) -> Callable[[F], F]:
    def mark(function: F) -> F:
        vars(function)["compiled_as"] = replacement
        return function

    return mark


@_compiled_as(np.uint64)
def unsigned(index: Any) -> Any:
    """An index that is not negative, which spares compiled code a check. Do no arithmetic on the result."""
    return index


@_compiled_as(jitable(lambda number: np.float64(number).view(np.int64)))
def float_to_bits(number: float) -> int:
    return _INTEGER.unpack(_FLOAT.pack(number))[0]


@_compiled_as(jitable(lambda bits: np.int64(bits).view(np.float64)))
def bits_to_float(bits: int) -> float:
    return _FLOAT.unpack(_INTEGER.pack(bits))[0]
