"""What the models of LibSVM and LibLINEAR share."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arffkit.controls import control
from arffkit.learners.encoding import Encoder
from arffkit.learners.model import ClassificationModel
from arffkit.saving.records import Floats, Indices, require, require_within

#: The score of a class that no training row had.
ABSENT_SCORE = -1e300


@dataclass(frozen=True, eq=False, repr=False)
class SvmModel(ClassificationModel):
    encoder: Encoder
    #: The declared index of each class that occurs. The solvers number them in this order, that of first appearance.
    order: Indices

    def class_scores(self, data: Any) -> Floats:
        """[row, class]: for ranking rows. The predicted class scores highest."""
        raise NotImplementedError

    def _in_declared_order(self, numbered: Floats, absent: float = 0.0) -> Floats:
        figures = np.full((len(numbered), len(self.labels)), absent)
        figures[:, self.order] = numbered
        return figures

    def validate(self) -> None:
        super().validate()
        require(self.encoder.header is self.header, "the encoder has another header than its model")
        require(self.order.ndim == 1 and 0 < len(self.order) == len(set(self.order)), "a class is listed twice")
        require_within(self.order, 0, len(self.labels) - 1, "classes")


def certain(scores: NDArray[np.generic]) -> Floats:
    """All the probability on the first best score of each row."""
    return (np.arange(scores.shape[1]) == scores.argmax(axis=1)[:, None]).astype(float)


def scaling_cure(normalized: bool, preset: str) -> str:
    if normalized:
        return "The inputs are already scaled, so lower C, or gamma or degree if the kernel has them."
    return f"Scale the inputs: use {control('--classifier', preset)}, or {control('--set', {'normalize': True})} (-Z)."
