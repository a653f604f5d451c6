"""ZeroR, the baseline that looks at no input."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from arffkit.arithmetic.sums import running_sum
from arffkit.dataset.dataset import Dataset
from arffkit.learners.base import Learner
from arffkit.learners.model import Model
from arffkit.learners.shared import Shared


def class_priors(data: Dataset) -> NDArray[np.float64]:
    """Each class's share of the weight, with one more row of every class."""
    count = len(data.class_attribute.labels)
    return data.class_weights(start=1.0) / running_sum(np.append(count, data.weights[data.classes >= 0]))


class ZeroRModel(Model):
    """`stand_in_for` names a learner that had no input to learn from."""

    def __init__(self, data: Dataset, stand_in_for: str = "") -> None:
        weights = data.class_weights(start=1.0)
        self.distribution = weights / running_sum(weights)
        self.label = data.class_attribute.labels[weights.argmax()]
        self.stand_in_for = stand_in_for

    def distributions(self, data: Dataset) -> NDArray[np.float64]:
        return np.tile(self.distribution, (len(data), 1))

    def text(self) -> str:
        text = f"ZeroR predicts class value: {self.label}"
        if not self.stand_in_for:
            return text
        heading = f"{self.stand_in_for}\n{'=' * len(self.stand_in_for)}"
        return f"{heading}\n\nWarning: No model could be built, hence ZeroR model is used:\n\n{text}"


@dataclass(frozen=True)
class ZeroR(Learner):
    """Always predicts the commonest class: the baseline to beat."""

    weka_class = "weka.classifiers.rules.ZeroR"

    def _fit(self, data: Dataset, shared: Shared) -> Model:
        return ZeroRModel(data)
