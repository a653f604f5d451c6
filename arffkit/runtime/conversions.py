"""Conversions for kernels. Uncompiled, NumPy's own take several times as long as the arithmetic around them."""

from struct import Struct
from typing import Any

import numpy as np

from arffkit.runtime.compiler import compiled_as, jitable

_FLOAT, _INTEGER = Struct("d"), Struct("q")


@compiled_as(np.uint64)
def unsigned(index: Any) -> Any:
    """An index that is not negative, which spares compiled code a check. Do no arithmetic on the result."""
    return index


@compiled_as(jitable(lambda number: np.float64(number).view(np.int64)))
def float_to_bits(number: float) -> int:
    return _INTEGER.unpack(_FLOAT.pack(number))[0]


@compiled_as(jitable(lambda bits: np.int64(bits).view(np.float64)))
def bits_to_float(bits: int) -> float:
    return _FLOAT.unpack(_INTEGER.pack(bits))[0]
