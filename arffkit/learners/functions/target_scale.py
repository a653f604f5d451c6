"""Mapping a machine's outputs back to a class that was scaled for training."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from arffkit.saving.records import Floats, Record, require


@dataclass(frozen=True, eq=False, repr=False)
class TargetScale(Record):
    slope: float = 1.0
    offset: float = 0.0

    @classmethod
    def between(cls, targets: Floats, scaled: Floats) -> Self:
        """As in Weka, the line through the first row and the first that differs from it."""
        other = int((scaled != scaled[0]).argmax())
        slope = (targets[0] - targets[other]) / (scaled[0] - scaled[other])
        return cls(float(slope), float(targets[0] - slope * scaled[0]))

    def restored(self, outputs: Floats) -> Floats:
        return outputs * self.slope + self.offset

    def validate(self) -> None:
        require(np.isfinite([self.slope, self.offset]).all(), "the scale of the class is not finite")
