"""Kernels between blocks of rows, by matrix products."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from arffkit.dataset.dataset import Matrix
from arffkit.runtime.compiler import jitable
from arffkit.saving.records import Floats

#: Beyond this gamma times squared length, a squared distance found by subtracting products loses too many digits.
_CANCELLATION = 1e6
#: Rows are finished in blocks that stay in the processor's cache.
_BLOCK_CELLS = 100_000
#: Below this, exp is 0 in libsvm's 32 bits, and many times slower.
LEAST_EXPONENT = -200.0


def squared_lengths(x: Matrix) -> Floats:
    return np.einsum("ij,ij->i", x, x) if isinstance(x, np.ndarray) else np.ravel(x.multiply(x).sum(axis=1))


@dataclass(frozen=True)
class Kernel:
    """The names and parameters are scikit-learn's."""

    kernel: str
    gamma: float
    degree: int
    coef0: float

    def describe(self) -> str:
        inner = f"{self.gamma:.6g} * x.y + {self.coef0:g}"
        return {
            "linear": "linear, x.y",
            "poly": f"polynomial, ({inner})^{self.degree}",
            "rbf": f"RBF, exp(-{self.gamma:.6g} * |x - y|^2)",
            "sigmoid": f"sigmoid, tanh({inner})",
        }[self.kernel]

    def loses_digits(self, x: Matrix) -> bool:
        """Whether some rows lie so far from the origin that libsvm would lose their distances in rounding."""
        is_dense_rbf = self.kernel == "rbf" and isinstance(x, np.ndarray)
        return is_dense_rbf and bool(self.gamma * squared_lengths(x).max() > _CANCELLATION)

    def near_origin(self, x: Matrix) -> Matrix:
        """Rows with the same kernel values, moved if they lose digits. An outlier cannot drag a median away."""
        return x - np.quantile(x, 0.5, axis=0, method="lower") if self.loses_digits(x) else x

    def own_values(self, squares: Floats) -> Floats:
        """The value of each row with itself, from its squared length."""
        if self.kernel == "rbf":
            return np.ones(len(squares))
        values = squares.copy()
        self.finish_products(values)
        return values

    def finish_products(self, products: Floats) -> None:
        """Turn dot products into the values of a kernel other than RBF."""
        if self.kernel != "linear":
            products *= self.gamma
            products += self.coef0
            products[:] = np.tanh(products) if self.kernel == "sigmoid" else power(products, self.degree)

    @np.errstate(over="ignore")
    def overflows(self, x: Matrix) -> bool:
        """Whether some value between these rows is too large for the 32-bit floats in which libsvm keeps them."""
        longest = squared_lengths(x).max()
        largest = {"linear": longest, "poly": (self.gamma * longest + abs(self.coef0)) ** self.degree}
        return not np.isfinite(longest) or largest.get(self.kernel, 1.0) > np.finfo(np.float32).max


class KernelColumns:
    """A kernel with its second argument fixed to some rows."""

    def __init__(self, kernel: Kernel, columns: Matrix) -> None:
        self.kernel, self.count, self._width = kernel, int(columns.shape[0]), int(columns.shape[1])
        self._dense, self._direct = isinstance(columns, np.ndarray), False
        if not self._dense:
            self._columns, self._lengths = columns.T.tocsr(), squared_lengths(columns)
        elif kernel.kernel != "rbf" or not self.count:
            self._columns = np.ascontiguousarray(columns.T)
        else:
            # Distances lose fewer digits from a nearby origin. With one of the rows as that, whole numbers stay exact.
            self._centre = columns[0].copy()
            extended = self._extended(columns)
            self._direct = kernel.gamma * extended[:, -2].max() > _CANCELLATION
            self._columns = columns if self._direct else extended.T

    def _extended(self, rows: Floats) -> Floats:
        """The rows from the centre, each followed by its squared length and 1."""
        extended = np.ones((len(rows), self._width + 2))
        extended[:, -2] = squared_lengths(np.subtract(rows, self._centre, out=extended[:, :-2]))
        return extended

    def block_rows(self) -> int:
        """Wide rows go in taller blocks, for which the product is the larger cost."""
        return max(_BLOCK_CELLS // max(self.count, 1), min(self._width, 256), 16)

    def matrix(self, rows: Matrix) -> Floats:
        values, step = np.empty((rows.shape[0], self.count)), self.block_rows()
        for first in range(0, len(values) if self.count else 0, step):
            self._fill(rows[first : first + step], values[first : first + step])
        return values

    @np.errstate(over="ignore", invalid="ignore")
    def _fill(self, rows: Matrix, out: Floats) -> None:
        kernel = self.kernel
        if kernel.kernel == "rbf":
            self._squared_distances(rows, out)
            out *= -kernel.gamma
            np.exp(np.clip(out, LEAST_EXPONENT, 0, out=out), out=out)
            return
        self._products(rows, out)
        kernel.finish_products(out)

    def _products(self, rows: Matrix, out: Floats) -> None:
        if self._dense:
            np.matmul(rows, self._columns, out=out)
        else:
            (rows @ self._columns).toarray(out=out)

    def _squared_distances(self, rows: Matrix, out: Floats) -> None:
        if self._direct:
            from scipy.spatial.distance import cdist

            cdist(rows, self._columns, "sqeuclidean", out=out)
        elif self._dense:  # two more columns add both squared lengths within the one product
            rows = self._extended(rows)
            rows[:, :-2] *= -2
            rows[:, -2:] = rows[:, [-1, -2]]
            self._products(rows, out)
        else:
            self._products(rows * -2, out)
            out += self._lengths
            out += squared_lengths(rows)[:, None]


@jitable
def power(base: Any, degree: int) -> Any:
    """By repeated squaring, as libsvm does it."""
    result: Any = 1.0
    while degree:
        if degree % 2:
            result = result * base
        degree //= 2
        base = base * base if degree else base
    return result
