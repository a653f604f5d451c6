"""Refitting a classifier on two attributes, and finding which class it gives to every part of that plane."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from arffkit.boundaries.plane import Floats, Plane
from arffkit.boundaries.regions import class_regions, margin_values
from arffkit.evaluation.result import BaseClassificationResult
from arffkit.learners.base import Learner
from arffkit.learners.model import ClassificationModel


@dataclass(frozen=True, eq=False, repr=False)
class BaseBoundary:
    """`regions` and `margins` are [up, across], on even lattices from corner to corner of `plane.limits`."""

    learner: Learner
    model: ClassificationModel
    plane: Plane
    #: The grid's values for this panel.
    varied: Mapping[str, Any]
    #: The index of the class predicted, or -1 for none.
    regions: NDArray[np.intp]
    #: A two-class SVM's decision values: 0 on the boundary, and 1 or -1 on the margins.
    margins: Floats | None
    #: From 0 to 1. The second is NaN when no test mode was given.
    train_accuracy: float
    test_accuracy: float
    warnings: tuple[str, ...]

    @classmethod
    def fit(cls, learner: Learner, varied: Mapping[str, Any], plane: Plane) -> Self:
        train, test = map(plane.for_learner, (plane.task.train, plane.task.test))
        result = BaseClassificationResult.of_learner(learner, replace(plane.task, train=train, test=test))
        model = result.model
        trained, tested = result.accuracy, math.nan
        if plane.task.mode.kind != "training set":
            on_training = BaseClassificationResult.of_model(model, replace(result.task, test=train))
            trained, tested = on_training.accuracy, result.accuracy
        regions, margins = class_regions(model, plane), margin_values(model, plane)
        return cls(learner, model, plane, varied, regions, margins, trained, tested, result.warnings)

    @property
    def x(self) -> str:
        return self.plane.attributes[0].name

    @property
    def y(self) -> str:
        return self.plane.attributes[1].name

    def __repr__(self) -> str:
        return f"<Boundary of {self.learner.short_scheme} over {self.x} and {self.y}>"
