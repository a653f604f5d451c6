"""ZeroR, the baseline that looks at no input."""

from dataclasses import dataclass

import numpy as np

from arffkit.arithmetic.sums import running_sum
from arffkit.dataset.dataset import Dataset
from arffkit.learners.base import Learner
from arffkit.learners.cache import FitCache
from arffkit.learners.model import Model
from arffkit.saving.records import Floats, require_shape, require_within
from arffkit.schemes.capabilities import MOST_WEIGHT


@dataclass(frozen=True)
class ZeroR(Learner):
    """Always predicts the commonest class: the baseline to beat."""

    weka_class = "weka.classifiers.rules.ZeroR"

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        return fit_zero_r(self, data)


@dataclass(frozen=True, eq=False, repr=False)
class ZeroRModel(Model):
    """As in Weka, it also stands in for another learner that has no input to learn from."""

    #: Each class's weight, with one more row of every class.
    class_weights: Floats

    def _probabilities(self, data: Dataset) -> Floats:
        return np.tile(self.class_weights / running_sum(self.class_weights), (len(data), 1))

    def text(self) -> str:
        text, name = f"ZeroR predicts class value: {self.labels[self.class_weights.argmax()]}", self.options.name
        if isinstance(self.options, ZeroR):
            return text
        return f"{name}\n{'=' * len(name)}\n\nWarning: No model could be built, hence ZeroR model is used:\n\n{text}"

    def validate(self) -> None:
        super().validate()
        require_shape(self.class_weights, (len(self.labels),), "class weights")
        require_within(self.class_weights, 1, MOST_WEIGHT**2, "class weights")


def fit_zero_r(learner: Learner, data: Dataset) -> ZeroRModel:
    return ZeroRModel(learner, data.header(), data.class_weights(start=1.0))
