"""The negative log-likelihood of logistic regression with its ridge penalty, and its gradient, in Weka's order."""

from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.exponential import exact_exp, exponentiate
from arffkit.arithmetic.logarithm import exact_log
from arffkit.arithmetic.sums import add_multiple, running_sum
from arffkit.learners.functions.products import add_rows, aligned_zeros
from arffkit.runtime.compiler import always_inline, kernel
from arffkit.saving.records import Floats, Indices

_BLOCK_ROWS = 248


class _Workspace(NamedTuple):
    #: [class, row of a block]. The last class scores 0.
    scores: Floats
    #: [row of a block]: the logarithm of the sum of the scores' exponentials, the greatest score, and a divisor.
    logs: Floats
    greatest: Floats
    divisors: Floats
    #: The numbers of all columns, and the rows and factors of one class's part of the gradient.
    columns: Indices
    rows: Indices
    factors: Floats


class Objective:
    """A function of the coefficients of all classes but the last, class by class, each with its intercept first."""

    def __init__(self, x: Floats, classes: Indices, weights: Floats, class_count: int, ridge: float) -> None:
        (size, width), block_rows = x.shape, min(len(x), _BLOCK_ROWS)
        self._classes, self._weights, self._ridge = np.array(classes), np.array(weights), ridge
        self._shape = (class_count - 1, width + 1)
        self._sums = aligned_zeros(*self._shape)
        self._rows = aligned_zeros(-(-size // block_rows) * block_rows, width + 1)
        self._rows[:size, 0], self._rows[:size, 1 : width + 1] = 1, x
        blocks = self._rows.reshape(-1, block_rows, self._rows.shape[1])[:, :, : width + 1]
        self._blocks = np.ascontiguousarray(blocks.transpose(0, 2, 1))
        logs, greatest, divisors = np.zeros((3, block_rows))
        terms = np.zeros(2 * block_rows, np.intp), np.zeros(2 * block_rows)
        scores = np.zeros((class_count, block_rows))
        self._space = _Workspace(scores, logs, greatest, divisors, np.arange(width + 1), *terms)

    def __call__(self, point: Floats) -> tuple[float, Floats]:
        """The value and the gradient."""
        coefficients, sums = point.reshape(self._shape), self._sums
        sums[:] = 0
        loss = _loss(self._blocks, self._rows, self._classes, self._weights, coefficients, sums, self._space)
        gradient, slopes = sums[:, : self._shape[1]], coefficients[:, 1:]
        gradient[:, 1:] += 2 * self._ridge * slopes
        return running_sum(np.append(loss, self._ridge * slopes * slopes)), gradient.flatten()


@kernel(steps=lambda classes, coefficients: len(classes) * len(coefficients) * (8 + coefficients.shape[1] / 50))
def _loss(
    blocks: Floats,
    rows: Floats,
    classes: Indices,
    weights: Floats,
    coefficients: Floats,
    gradient: Floats,
    space: _Workspace,
) -> float:
    """Return the loss, and add its gradient. `blocks` holds the same values as `rows`, as [block, column, row]."""
    loss, scores, block_rows = 0.0, space.scores, blocks.shape[2]
    for block in range(len(blocks)):
        first = block * block_rows
        count = min(block_rows, len(classes) - first)
        _score(blocks[block], coefficients, space)
        for row in range(count):
            loss -= weights[first + row] * (scores[classes[first + row], row] - space.logs[row])
        _exponentiate(scores, space.greatest, space.divisors)
        for label in range(len(coefficients)):
            terms = 0
            for row in range(count):
                weight = weights[first + row]
                space.rows[terms] = space.rows[terms + 1] = first + row
                space.factors[terms] = weight * (scores[label, row] / space.divisors[row])
                space.factors[terms + 1] = -weight  # this second term counts only in the row's own class
                terms += 2 if classes[first + row] == label else 1
            add_rows(gradient[label], rows, space.rows[:terms], space.factors[:terms])
    return loss


@always_inline
def _score(block: Floats, coefficients: Floats, space: _Workspace) -> None:
    """Fill in the scores, logs and greatest scores of a block."""
    logs, greatest = space.logs, space.greatest
    for row in range(len(logs)):
        logs[row], greatest[row] = 0.0, -np.inf
    for label in range(len(coefficients)):
        scores = space.scores[label]
        for row in range(len(scores)):
            scores[row] = 0.0
        add_rows(scores, block, space.columns, coefficients[label])
        for row in range(len(scores)):
            score, log = scores[row], logs[row]
            logs[row] = (score if score > log else log) + exact_log(1 + exact_exp(-abs(score - log)))
            greatest[row] = score if score > greatest[row] else greatest[row]


@always_inline
def _exponentiate(scores: Floats, greatest: Floats, divisors: Floats) -> None:
    """Replace each score by its class's probability times the row's divisor."""
    for row in range(len(divisors)):
        divisors[row] = -greatest[row]
    exponentiate(divisors)
    for label in range(len(scores) - 1):
        shares = scores[label]
        add_multiple(shares, -1.0, greatest)
        exponentiate(shares)
        add_multiple(divisors, 1.0, shares)
