"""Training rows as libsvm and liblinear see them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError, OptionError, counted
from arffkit.learners.capabilities import labelled_rows
from arffkit.learners.encoding import Encoder, Scaling

Floats = NDArray[np.float64]


class Problem:
    """Both libraries number the classes by first appearance, and group the rows by that number.

    `order` has the declared index of each class so numbered, and `rows` the training row behind each line of `x`.
    """

    def __init__(self, data: Dataset, scaling: Scaling) -> None:
        rows = labelled_rows(data)
        rows = rows[data.weights[rows] > 0]
        if not data.inputs:
            raise DataError(f"{data.title} has no attribute but the class. An SVM needs at least one input.")
        present, first_rows, numbers = np.unique(data.classes[rows], return_index=True, return_inverse=True)
        self.order = present[np.argsort(first_rows)]
        y = np.argsort(np.argsort(first_rows))[numbers]
        grouped = np.argsort(y, kind="stable")
        self.encoder = Encoder(data if len(rows) == len(data) else data.take(rows), scaling)
        self.rows, self.y = rows[grouped], y[grouped]
        self.x, self.weights = self.encoder.encode(data.take(self.rows)), data.weights[self.rows]
        self.header = data.header()

    def last_column(self) -> int:
        """The number from 1 of the last column that is not all 0, counting the class in its place, as Weka does."""
        used = self.x.indices if self.encoder.sparse else np.flatnonzero(self.x.any(axis=0))
        if not len(used):
            return 0
        attribute = self.encoder.inputs[np.searchsorted(self.encoder.offsets, used.max(), side="right") - 1]
        return int(used.max() + 1 + (attribute > self.header.class_column))

    def class_costs(self, declared: Sequence[float]) -> Floats:
        """Weights given in declared order, by class number. Unlisted classes get 1."""
        labels = self.header.class_attribute.labels
        if len(declared) > len(labels):
            raise OptionError(
                f"class_weight (-W) has {counted(len(declared), 'weight')}, but the class has "
                f"{counted(len(labels), 'label')}. Give one for each label, in the order of the header."
            )
        return np.append(declared, np.ones(len(labels) - len(declared)))[self.order]


def in_declared_order(numbered: Floats, order: NDArray[np.intp], header: Dataset, absent: float = 0.0) -> Floats:
    """Figures by class number, with a column for each declared class."""
    distributions = np.full((len(numbered), len(header.class_attribute.labels)), absent)
    distributions[:, order] = numbered
    return distributions


def certain(scores: NDArray[np.generic]) -> Floats:
    """All the probability on the first best score of each row."""
    return (np.arange(scores.shape[1]) == scores.argmax(axis=1)[:, None]).astype(float)


def scaling_cure(normalized: bool, alias: str) -> str:
    if normalized:
        return "The inputs are already scaled, so lower C, or gamma or degree if the kernel has them."
    return f"Scale the inputs: use --classifier {alias}, or add -Z (--set normalize=true)."
