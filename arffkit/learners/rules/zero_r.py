"""ZeroR, the baseline that looks at no input."""

import math
from dataclasses import dataclass
from typing import cast

import numpy as np

from arffkit.arithmetic.numbers import java_text
from arffkit.arithmetic.sums import running_sum
from arffkit.dataset.dataset import Dataset
from arffkit.learners.base import Learner
from arffkit.learners.cache import FitCache
from arffkit.learners.model import ClassificationModel, Model, RegressionModel
from arffkit.saving.records import Floats, require, require_shape, require_within
from arffkit.schemes.capabilities import MOST_WEIGHT, Capabilities
from arffkit.scoring.metrics import prior_weight
from arffkit.scoring.regression import class_mean


@dataclass(frozen=True)
class ZeroR(Learner):
    """Always predicts the commonest class, or the mean of a numeric one: the baseline to beat."""

    weka_class = "weka.classifiers.rules.ZeroR"
    capabilities = Capabilities(classes=("nominal", "numeric"))
    zero_r_heading = ""

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        return fit_zero_r(self, data)


@dataclass(frozen=True, eq=False, repr=False)
class ZeroRModel(ClassificationModel):
    #: Each class's weight, with one more row of every class.
    class_weights: Floats
    #: Their sum, added row by row as Weka does. None means that they are added class by class.
    total: float | None = None

    later_fields = ("total",)

    def _probabilities(self, data: Dataset) -> Floats:
        return np.tile(self.class_weights / (self.total or running_sum(self.class_weights)), (len(data), 1))

    def text(self) -> str:
        return _text(self, self.labels[self.class_weights.argmax()])

    def validate(self) -> None:
        super().validate()
        require_shape(self.class_weights, (len(self.labels),), "class weights")
        require_within(self.class_weights, 1, MOST_WEIGHT**2, "class weights")
        require(
            self.total is None or math.isclose(self.total, self.class_weights.sum(), rel_tol=1e-6), "the total is wrong"
        )


@dataclass(frozen=True, eq=False, repr=False)
class ZeroRRegressionModel(RegressionModel):
    mean: float

    def _predictions(self, data: Dataset) -> Floats:
        return np.full(len(data), self.mean)

    def text(self) -> str:
        return _text(self, java_text(self.mean))


def _text(model: Model, answer: str) -> str:
    return f"{cast(Learner, model.options).zero_r_heading}ZeroR predicts class value: {answer}"


def fit_zero_r(learner: Learner, data: Dataset) -> Model:
    """As in Weka, ZeroR's model also stands in for that of another learner that has no input to learn from."""
    if data.class_attribute.is_nominal:
        return ZeroRModel(learner, data.header(), data.class_weights(start=1.0), prior_weight(data))
    return ZeroRRegressionModel(learner, data.header(), class_mean(data))
