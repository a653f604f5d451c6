"""What every fitted model offers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.dataset import Dataset
from arffkit.scoring.metrics import predicted_classes


class ModelSize(NamedTuple):
    number: int
    unit: str  # such as "leaves" or "support vectors"


class Branch(NamedTuple):
    """One node of a tree, with the test that leads to it. A tree is listed depth first, from its root at depth 0."""

    depth: int
    attribute: str  # what the parent tests; empty for the root
    condition: str  # such as "<= 1.5" or "= red"
    leaf: str | None  # a leaf's label and counts, as in the model's text
    majority: int  # the index of the class that the node stands for
    readable: str = ""  # the condition for a picture, where Weka's would hold a date as milliseconds


class Model(ABC):
    """A fitted classifier. It pickles, and may be used from several threads at once."""

    #: What the user must know about this fit, such as a solver that hit its iteration cap.
    warnings: tuple[str, ...] = ()
    #: The training rows that are support vectors, for a model that has them.
    support_rows: NDArray[np.intp] = np.arange(0)

    @abstractmethod
    def distributions(self, data: Dataset) -> NDArray[np.float64]:
        """A row of class probabilities for each row of data, whose inputs have the training header."""

    @abstractmethod
    def text(self) -> str:
        """The model as the Explorer prints it."""

    def answers(self, data: Dataset) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
        """The distributions, and the classes that an evaluation counts as predicted."""
        distributions = self.distributions(data)
        return distributions, predicted_classes(distributions)

    def classify(self, data: Dataset) -> NDArray[np.intp]:
        """The model's own choice of class, which boosting uses."""
        return self.answers(data)[1]

    def size(self) -> ModelSize | None:
        return None

    def margin_values(self, data: Dataset) -> NDArray[np.float64] | None:
        """For an SVM between two classes, each row's decision value: 0 on the boundary, and 1 or -1 on the margins."""
        return None

    def branches(self) -> Iterator[Branch] | None:
        """The nodes of a model that is one tree."""
        return None
