"""The support vectors of one-against-one machines, and the decision values that they give."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from arffkit.dataset.dataset import Matrix
from arffkit.learners.encoding import Encoder
from arffkit.learners.functions.svm.kernel import Kernel, KernelColumns
from arffkit.learners.functions.svm.svm_model import certain
from arffkit.runtime.solvers import one_blas_thread
from arffkit.runtime.threads import map_threads
from arffkit.saving.records import (
    FloatMatrix,
    Floats,
    Indices,
    Record,
    require,
    require_finite,
    require_shape,
    require_within,
)

_ROWS_PER_TASK, _DECISIONS_PER_TASK = 2_048, 200_000


@dataclass(frozen=True, eq=False, repr=False)
class SupportVectors(Record):
    """The pairs of classes stand in the order (0, 1), (0, 2) and so on."""

    #: [vector, column], grouped by class.
    vectors: FloatMatrix
    #: [class]: its number of vectors.
    counts: Indices
    #: [vector, other class]: for the pair (i, j), class i's vectors have theirs at j - 1, and class j's at i.
    coefficients: Floats
    #: [pair].
    intercepts: Floats

    def validate(self) -> None:
        vectors, classes = self.vectors.shape[0], len(self.counts)
        require_within(self.counts, 0, vectors, "counts of support vectors")
        require(self.counts.ndim == 1 and classes > 1 and self.counts.sum() == vectors, "the vectors do not add up")
        require_finite(self.coefficients, (vectors, classes - 1), "coefficients")
        require_finite(self.intercepts, (classes * (classes - 1) // 2,), "intercepts")

    def require_fits(self, encoder: Encoder, count: int) -> None:
        require_shape(self.vectors, (count, encoder.width), "support vectors")
        require(isinstance(self.vectors, np.ndarray) != encoder.sparse, "the vectors have the wrong form")


class DecisionFunction:
    """Finds every pair's decision values by matrix products."""

    def __init__(self, kernel: Kernel, support: SupportVectors) -> None:
        self.support, self._columns = support, KernelColumns(kernel, support.vectors)
        self.firsts, self.seconds = np.triu_indices(len(support.counts), 1)

    def map_decisions(self, x: Matrix, finish: Any) -> Any:
        """Apply `finish` to the decision values [row, pair] of each block of rows. Positive favours the first class."""
        step = max(16, min(_ROWS_PER_TASK, _DECISIONS_PER_TASK // len(self.support.counts) ** 2))
        with one_blas_thread():
            starts = range(0, x.shape[0] or 1, step)
            parts = map_threads(lambda first: finish(self._decide(x[first : first + step])), starts, "Predicting")
            return np.concatenate(list(parts))

    def _decide(self, x: Matrix) -> Floats:
        classes, ends, step = len(self.support.counts), np.cumsum(self.support.counts), self._columns.block_rows()
        sums = np.empty((classes, x.shape[0], classes - 1))
        for first in range(0, x.shape[0], step):
            values = self._columns.matrix(x[first : first + step])
            for label, (start, end) in enumerate(zip(ends - self.support.counts, ends, strict=True)):
                np.matmul(
                    values[:, start:end], self.support.coefficients[start:end], out=sums[label, first : first + step]
                )
        return (sums[self.firsts, :, self.seconds - 1] + sums[self.seconds, :, self.firsts]).T + self.support.intercepts

    def _tally(self, labels: Indices, amounts: Floats) -> Floats:
        """[row, class]: the sum of each pair's amount under its label."""
        rows, classes = len(amounts), len(self.support.counts)
        cells = labels + classes * np.arange(rows)[:, None]
        return np.bincount(cells.ravel(), amounts.ravel(), rows * classes).reshape(rows, classes).astype(float)

    def votes(self, decisions: Floats) -> Floats:
        return self._tally(np.where(decisions > 0, self.firsts, self.seconds), np.ones(decisions.shape))

    def scores(self, decisions: Floats) -> Floats:
        """For ranking rows. Past two classes these are the votes, with summed decision values that overturn none."""
        sums = self._tally(self.firsts, decisions) - self._tally(self.seconds, decisions)
        if len(self.support.counts) == 2:
            return sums
        votes = self.votes(decisions)
        return votes + certain(votes) / 2 + sums / (5 * (np.abs(sums) + 1))
