"""The figures of a report on a numeric class. Sums and products keep Weka's order."""

import math
from functools import cached_property

import numpy as np

from arffkit.arithmetic.sums import running_sum
from arffkit.dataset.dataset import Dataset
from arffkit.saving.records import Floats
from arffkit.scoring.metrics import BaseMetrics, ratio


@np.errstate(all="ignore")
def class_mean(data: Dataset) -> float:
    """The weighted mean of a numeric class, or 0 if no row that has one has any weight."""
    values, weights = data.column(data.class_column)[data.has_class], data.weights[data.has_class]
    return running_sum(weights * values) / running_sum(weights) if weights.any() else 0.0


class RegressionMetrics(BaseMetrics):
    """A row whose actual value is NaN counts only as `ignored`, and one whose prediction is NaN as `unclassified`.

    `priors` has the mean of the training rows: one for all predictions, or one for each.
    Without it there are no relative errors.
    """

    def __init__(self, actual: Floats, predicted: Floats, weights: Floats, priors: Floats | float | None) -> None:
        super().__init__(weights, ~np.isnan(actual), ~np.isnan(predicted))
        self._actual, self._estimates = actual[self._known], predicted[self._known]
        self._priors = None if priors is None else np.broadcast_to(priors, actual.shape)[self._known]

    def _row_errors(self, estimates: Floats) -> tuple[Floats, Floats]:
        errors = estimates - self._actual
        return self._weights * np.abs(errors), self._weights * (errors * errors)

    @cached_property
    @np.errstate(all="ignore")
    def correlation(self) -> float:
        """Pearson's, between the actual and the predicted values. It is 0 if either never varies."""
        weights, actual, predicted = (row[self._answered] for row in (self._weights, self._actual, self._estimates))

        def scatter(first: Floats, second: Floats) -> float:
            sums = running_sum(weights * first) * running_sum(weights * second)
            return running_sum(weights * first * second) - ratio(sums, self._classified)

        spread = scatter(actual, actual) * scatter(predicted, predicted)
        return 0.0 if spread <= 0 else scatter(actual, predicted) / math.sqrt(spread)
