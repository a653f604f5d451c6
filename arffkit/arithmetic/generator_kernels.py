"""Weka's generator for kernels, which import its functions from here."""

from arffkit.arithmetic.generator import (
    State,
    next_below,
    next_bits,
    next_double,
    next_int,
    seeded,
    shuffle,
    signed32,
)
from arffkit.runtime.compiler import jitable, kernel

__all__ = ["State", "compiled_shuffle", "next_below", "next_double", "next_int", "seeded", "signed32"]

for _function in (seeded, signed32, next_bits, next_int, next_below, next_double):
    jitable(_function)

compiled_shuffle = kernel(shuffle)
