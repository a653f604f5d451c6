"""One class's threshold curve, and the areas under it."""

import numpy as np
from numpy.typing import NDArray

from arffkit.arithmetic.sums import running_sum

Floats = NDArray[np.float64]


class Curve:
    """`true[i]` and `false[i]` are the positive and negative weight scoring at least the i-th lowest score."""

    def __init__(self, scores: Floats, positive: NDArray[np.bool_], weights: Floats) -> None:
        levels, level_of = np.unique(scores, return_inverse=True)

        def remaining(rows: NDArray[np.bool_]) -> Floats:
            steps = np.bincount(level_of[rows], weights[rows], len(levels))
            left = np.subtract.accumulate(np.concatenate([[running_sum(weights[rows])], steps]))
            left[-1] = 0.0
            return left

        self.true, self.false = remaining(positive), remaining(~positive)

    @np.errstate(all="ignore")
    def rates(self) -> tuple[Floats, Floats]:
        """The ROC curve: false and true positive rates, from (0, 0) to (1, 1)."""
        return self.false[::-1] / self.false[0], self.true[::-1] / self.true[0]

    @np.errstate(all="ignore")
    def precisions(self) -> tuple[Floats, Floats]:
        """The precision-recall curve: recalls from 0 to 1, and the precision of the threshold that reaches each."""
        chosen = self.true + self.false
        true, chosen = self.true[chosen > 0][::-1], chosen[chosen > 0][::-1]
        return np.append(0.0, true / self.true[0]), np.append(true[0] / chosen[0], true / chosen)

    @np.errstate(all="ignore")
    def roc_area(self) -> float:
        positives, negatives = self.true[:-1] - self.true[1:], self.false[:-1] - self.false[1:]
        below = np.concatenate([[0.0], negatives.cumsum()])[:-1]
        return running_sum(positives * (below + 0.5 * negatives)) / (self.false[0] * self.true[0])

    @np.errstate(all="ignore")
    def prc_area(self) -> float:
        true, false, recall = self.true[:-1], self.false[:-1], self.true / self.true[0]
        terms = (true / (true + false) * (recall[:-1] - recall[1:]))[true + false != 0]
        return running_sum(terms[::-1]) or np.nan
