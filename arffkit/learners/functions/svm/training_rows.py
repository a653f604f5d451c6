"""Training rows as libsvm and liblinear see them."""

from collections.abc import Sequence

import numpy as np

from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError, OptionError, counted
from arffkit.learners.base import labelled_rows
from arffkit.learners.encoding import Encoder, Scaling
from arffkit.saving.records import Floats


class TrainingRows:
    """Both libraries number the classes by first appearance, and group the rows by that number.

    `order` has the declared index of each class so numbered, and `rows` the training row behind each line of `x`.
    With a numeric class the rows keep their order, as if they were all of one class.
    """

    def __init__(self, data: Dataset, scaling: Scaling) -> None:
        rows = labelled_rows(data)
        rows = rows[data.weights[rows] > 0]
        if not data.inputs:
            raise DataError(f"{data.title} has no attribute but the class. An SVM needs at least one input.")
        classes = data.classes[rows] if data.class_attribute.is_nominal else np.zeros(len(rows), np.intp)
        present, first_rows, numbers = np.unique(classes, return_index=True, return_inverse=True)
        self.order = present[np.argsort(first_rows)]
        y = np.argsort(np.argsort(first_rows))[numbers]
        grouped = np.argsort(y, kind="stable")
        self.encoder = Encoder.fit(data if len(rows) == len(data) else data.take(rows), scaling)
        self.rows, self.y = rows[grouped], y[grouped]
        self.x, self.weights = self.encoder.encode(data.take(self.rows)), data.weights[self.rows]
        self.header = self.encoder.header

    def last_column(self) -> int:
        """The number from 1 of the last column that is not all 0, counting the class in its place, as Weka does."""
        used = self.x.indices if self.encoder.sparse else np.flatnonzero(self.x.any(axis=0))
        if not len(used):
            return 0
        layout = self.encoder.layout
        attribute = layout.inputs[np.searchsorted(layout.offsets, used.max(), side="right") - 1]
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
