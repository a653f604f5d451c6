"""The kernels of SMO and SMOreg: their options, and the formula that turns dot products into their values."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from arffkit.arithmetic.exponential import exponentiate
from arffkit.arithmetic.numbers import java_text
from arffkit.runtime.compiler import jitable
from arffkit.saving.records import Floats
from arffkit.schemes.options import DECADES, option, switch
from arffkit.schemes.scheme import Scheme
from arffkit.schemes.values import Real, Whole

POLYNOMIAL, NORMALIZED, GAUSSIAN, PEARSON = range(4)


class Formula(NamedTuple):
    """A kernel as plain numbers, for compiled code."""

    family: int
    #: What is added to a dot product, or what multiplies a distance.
    constant: float
    exponent: float


def _cache_size() -> Any:
    return option("-C", 250007, Whole(least=-1), "Weka's cache. It changes no result.", synonyms=("cacheSize",))


@dataclass(frozen=True)
class KernelFunction(Scheme, ABC):
    """A measure of how alike two rows are."""

    kind = "kernel"

    @property
    @abstractmethod
    def formula(self) -> Formula: ...

    @abstractmethod
    def text(self) -> str:
        """Its line in a model's text."""

    @property
    def is_linear(self) -> bool:
        """Whether it is the plain dot product, so that a machine is a weight for each column."""
        return self.formula == (POLYNOMIAL, 0, 1)


@dataclass(frozen=True)
class PolyKernel(KernelFunction):
    """A power of the dot product. With the power 1, the machine is linear."""

    weka_class = "weka.classifiers.functions.supportVector.PolyKernel"

    degree: float = option(
        "-E", 1.0, Real(above=0), "The power: higher bends more.", synonyms=("exponent",), stops=tuple(range(1, 11))
    )
    lower_order: bool = switch("-L", "Add 1 to the dot product first.", synonyms=("useLowerOrder",))
    cache_size: int = _cache_size()

    def usual_grid(self) -> dict[str, tuple[float, ...]]:
        return {} if self.is_linear else {"degree": (1, 2, 3, 5)}

    @property
    def formula(self) -> Formula:
        return Formula(POLYNOMIAL, float(self.lower_order), self.degree)

    def text(self) -> str:
        if self.degree == 1:
            lower = "Linear Kernel with lower order: K(x,y) = <x,y> + 1"
            return lower if self.lower_order else "Linear Kernel: K(x,y) = <x,y>"
        base = " with lower order: K(x,y) = (<x,y> + 1)" if self.lower_order else ": K(x,y) = <x,y>"
        return f"Poly Kernel{base}^{java_text(self.degree)}"


@dataclass(frozen=True)
class NormalizedPolyKernel(PolyKernel):
    """A power of the cosine of the angle between two rows."""

    weka_class = "weka.classifiers.functions.supportVector.NormalizedPolyKernel"

    @property
    def formula(self) -> Formula:
        return Formula(NORMALIZED, float(self.lower_order), self.degree)

    def text(self) -> str:
        term = f"{'(<{}>+1)' if self.lower_order else '<{}>'}^{java_text(self.degree)}"
        quotient = f"{term}/({term}*{term})^(1/2)".format("x,y", "x,x", "y,y")
        return f"Normalized Poly Kernel{' with lower order' * self.lower_order}: K(x,y) = {quotient}"


@dataclass(frozen=True)
class RBFKernel(KernelFunction):
    """The Gaussian kernel, exp(-gamma times the squared distance)."""

    weka_class = "weka.classifiers.functions.supportVector.RBFKernel"

    cache_size: int = _cache_size()
    gamma: float = option("-G", 0.01, Real(least=0), "The kernel's scale: higher bends more.", stops=DECADES)

    def usual_grid(self) -> dict[str, tuple[float, ...]]:
        return {"gamma": (0.01, 0.1, 1, 10, 100)}

    @property
    def formula(self) -> Formula:
        return Formula(GAUSSIAN, -self.gamma, 1.0)

    def text(self) -> str:
        return f"RBF Kernel: K(x,y) = exp(-{java_text(self.gamma)}*(x-y)^2)"


@dataclass(frozen=True)
class Puk(KernelFunction):
    """The Pearson VII kernel, a peak whose shape ranges from Lorentzian to Gaussian."""

    weka_class = "weka.classifiers.functions.supportVector.Puk"

    omega: float = option("-O", 1.0, Real(least=0.001), "The shape: higher is nearer a Gaussian.")
    sigma: float = option("-S", 1.0, Real(above=0), "The width at half height: lower bends more.", stops=DECADES)
    cache_size: int = _cache_size()

    def usual_grid(self) -> dict[str, tuple[float, ...]]:
        return {"sigma": (0.1, 0.3, 1, 3, 10)}

    @property
    def formula(self) -> Formula:
        factor = 2 * math.sqrt(_power(np.float64(2), 1 / self.omega) - 1) / self.sigma
        return Formula(PEARSON, factor, self.omega)

    def text(self) -> str:
        return "Puk kernel"


@jitable
def _power(base: Any, exponent: float) -> float:
    """The base must be NumPy's, so that a power that is too large or not real is infinite or NaN, and no error."""
    if exponent == 0.5 and base >= 0:
        return math.sqrt(base)
    return base * base if exponent == 2 else base**exponent


@jitable
def apply_formula(formula: Formula, values: Floats, square: float, squares: Floats) -> None:
    """Turn one row's dot products with other rows into the kernel's values. The squares are its own and theirs."""
    family, constant, exponent = formula
    if family == GAUSSIAN:
        for place in range(len(values)):
            values[place] = constant * (square - 2 * values[place] + squares[place])
        exponentiate(values)
    elif family == PEARSON:
        for place in range(len(values)):
            squared_distance = square - 2 * values[place] + squares[place]
            scaled = constant * math.sqrt(0.0 if squared_distance < 0 else squared_distance)
            values[place] = 1 + scaled * scaled
    elif family == NORMALIZED:
        for place in range(len(values)):
            lengths = (square + constant) * (squares[place] + constant)
            values[place] = (values[place] + constant) / math.sqrt(lengths) if lengths > 0 else 0.0
    elif constant != 0:
        for place in range(len(values)):
            values[place] += constant
    if exponent != 1:
        for place in range(len(values)):
            values[place] = _power(values[place], exponent)
    if family == PEARSON:
        for place in range(len(values)):
            values[place] = 1 / values[place]
