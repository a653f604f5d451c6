"""The figures of a report. Sums and subtractions keep Weka's order, whose rounding shows in the last digit."""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from arffkit.arithmetic.sums import row_sums, running_sum
from arffkit.dataset.dataset import Dataset
from arffkit.scoring.costs import CostMatrix
from arffkit.scoring.curves import Curve, Floats

#: The columns of the per-class table, by the names that Python and JSON use.
CLASS_FIGURES = {
    "tp_rate": "TP Rate",
    "fp_rate": "FP Rate",
    "precision": "Precision",
    "recall": "Recall",
    "f_measure": "F-Measure",
    "mcc": "MCC",
    "roc_area": "ROC Area",
    "prc_area": "PRC Area",
}


def predicted_classes(probabilities: Floats) -> NDArray[np.intp]:
    """The first most probable class of each row, or -1 (unclassified) where no probability is above 0."""
    best = probabilities.argmax(axis=1)
    return np.where(probabilities[np.arange(len(best)), best] > 0, best, -1)


def class_priors(data: Dataset) -> Floats:
    """Each class's share of the weight, with one more row of every class."""
    return data.class_weights(start=1.0) / prior_weight(data)


def prior_weight(data: Dataset) -> float:
    """The weight of the rows with a class, added in their order to one more row of every class."""
    return running_sum(np.append(len(data.class_attribute.labels), data.weights[data.has_class]))


def ratio(a: float, b: float) -> float:
    """a / b, which is NaN or infinite where b is 0, as in Java."""
    with np.errstate(all="ignore"):
        return float(np.float64(a) / b)


class BaseMetrics(ABC):
    """What the figures for both kinds of class share. Counts are weights, and an undefined figure is NaN."""

    #: The predictions for the rows with a class, and what the training rows alone would predict for them, if known.
    _estimates: Floats
    _priors: Floats | None

    def __init__(self, weights: Floats, has_class: NDArray[np.bool_], answered: NDArray[np.bool_]) -> None:
        self._known = slice(None) if has_class.all() else has_class
        self._weights, self._answered = weights[self._known], answered[self._known]
        self.ignored = running_sum(weights[~has_class])
        self.total = running_sum(self._weights)
        self.unclassified = running_sum(self._weights[~self._answered])
        self._classified = self.total - self.unclassified

    @abstractmethod
    def _row_errors(self, estimates: Floats) -> tuple[Floats, Floats]:
        """Each row's weighted absolute and squared error."""

    @np.errstate(all="ignore")
    def _mean_errors(self, estimates: Floats, weight: float) -> tuple[float, float]:
        absolute, squared = (running_sum(errors[self._answered]) for errors in self._row_errors(estimates))
        return ratio(absolute, weight), float(np.sqrt(ratio(squared, weight)))

    @cached_property
    def errors(self) -> dict[str, float]:
        """The relative errors are percentages of what predicting the priors would give."""
        absolute, squared = self._mean_errors(self._estimates, self._classified)
        errors = {"mean_absolute_error": absolute, "root_mean_squared_error": squared}
        if self._priors is None:
            return errors
        prior_absolute, prior_squared = self._mean_errors(self._priors, self.total)
        return {
            **errors,
            "relative_absolute_error": ratio(100 * absolute, prior_absolute),
            "root_relative_squared_error": ratio(100 * squared, prior_squared),
        }


class Metrics(BaseMetrics):
    """The figures for a nominal class. Rows whose class is -1 count only as `ignored`.

    `priors` has the class shares of the training rows: one row for all predictions, or one for each.
    Without them there are no relative errors.
    """

    def __init__(
        self,
        classes: NDArray[np.intp],
        probabilities: Floats,
        weights: Floats,
        priors: Floats | None,
        predicted: NDArray[np.intp] | None = None,
        costs: CostMatrix | None = None,
    ) -> None:
        self.costs = costs
        predicted = predicted_classes(probabilities) if predicted is None else predicted
        super().__init__(weights, classes >= 0, predicted >= 0)
        known = self._known
        self._priors = None if priors is None else np.broadcast_to(priors, probabilities.shape)[known]
        self._classes, self._estimates, self._predicted = classes[known], probabilities[known], predicted[known]
        self.correct = running_sum(self._weights[self._predicted == self._classes])
        self.incorrect = running_sum(self._weights[self._answered & (self._predicted != self._classes)])

    def percent(self, weight: float) -> float:
        return ratio(100 * weight, self.total)

    @property
    def accuracy(self) -> float:
        """The share of the weight that is classified correctly, from 0 to 1."""
        return ratio(self.correct, self.total)

    @cached_property
    def confusion_matrix(self) -> Floats:
        """[actual, predicted]."""
        count = self._estimates.shape[1]
        cells = (self._classes * count + self._predicted)[self._answered]
        return np.bincount(cells, self._weights[self._answered], count * count).reshape(count, count).astype(float)

    @property
    def kappa(self) -> float:
        matrix = self.confusion_matrix
        weight = running_sum(matrix)
        chance = ratio(running_sum(row_sums(matrix) * row_sums(matrix.T)), weight * weight)
        return (ratio(running_sum(matrix.diagonal()), weight) - chance) / (1 - chance) if chance < 1 else 1.0

    @cached_property
    def row_costs(self) -> Floats:
        """The weighted cost of each row with a class, or NaN without a cost matrix.

        An unclassified row pays the most that its class can cost.
        """
        if self.costs is None:
            return np.full(len(self._weights), np.nan)
        matrix = self.costs.array
        with_unclassified = np.column_stack([matrix, matrix.max(axis=1)])
        return self._weights * with_unclassified[self._classes, self._predicted]

    @property
    def total_cost(self) -> float:
        return running_sum(self.row_costs)

    @property
    def average_cost(self) -> float:
        return ratio(self.total_cost, self.total)

    def _row_errors(self, estimates: Floats) -> tuple[Floats, Floats]:
        absolute, squared = np.zeros((2, len(estimates)))
        for label, column in enumerate(estimates.T):
            distance = np.abs(column - (self._classes == label))
            absolute += distance
            squared += distance * distance
        return self._weights * absolute / estimates.shape[1], self._weights * squared / estimates.shape[1]

    def curve(self, label: int) -> Curve:
        return Curve(self._estimates[:, label], self._classes == label, self._weights)

    @cached_property
    def _areas(self) -> dict[str, Floats]:
        curves = map(self.curve, range(self._estimates.shape[1]))
        roc, prc = np.array([(curve.roc_area(), curve.prc_area()) for curve in curves]).T
        return {"roc_area": roc, "prc_area": prc}

    @cached_property
    @np.errstate(all="ignore")
    def _rates(self) -> dict[str, Floats]:
        matrix = self.confusion_matrix
        actual, predicted, tp = row_sums(matrix), row_sums(matrix.T), matrix.diagonal()
        fp, fn = predicted - tp, actual - tp
        tn = (self._classified - actual) - fp
        precision, recall = tp / predicted, tp / actual
        return {
            "tp_rate": recall,
            "fp_rate": fp / (self._classified - actual),
            "precision": precision,
            "recall": recall,
            "f_measure": np.where((precision == 0) & (recall == 0), 0, 2 * precision * recall / (precision + recall)),
            "mcc": (tp * tn - fp * fn) / np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)),
        }

    def by_class(self, figure: str) -> Floats:
        """One of CLASS_FIGURES for every declared class."""
        return self._rates[figure] if figure in self._rates else self._areas[figure]

    def of_class(self, figure: str, label: int) -> float:
        """The same for one class, which needs no other's curve."""
        return float(self._rates[figure][label] if figure in self._rates else getattr(self.curve(label), figure)())

    def weighted_average(self, figure: str) -> float:
        actual = row_sums(self.confusion_matrix)
        return ratio(running_sum(self.by_class(figure)[actual > 0] * actual[actual > 0]), self._classified)
