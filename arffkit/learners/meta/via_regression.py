"""ClassificationViaRegression, over any learner for a numeric class."""

from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from arffkit.arithmetic.sums import row_sums
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.columns import Column, with_columns
from arffkit.dataset.dataset import Dataset
from arffkit.learners.base import Learner, labelled_rows
from arffkit.learners.cache import FitCache
from arffkit.learners.meta.wrapping import base_learner, check_predicts_numbers, warnings_of
from arffkit.learners.model import ClassificationModel, Model, ModelSize, RegressionModel
from arffkit.runtime.compiler import workload
from arffkit.runtime.threads import map_threads
from arffkit.saving.records import Floats, require
from arffkit.schemes.capabilities import Capabilities


@dataclass(frozen=True)
class ClassificationViaRegression(Learner):
    """One regression for each class, which predicts 1 for that class and 0 for the others."""

    weka_class = "weka.classifiers.meta.ClassificationViaRegression"

    estimator: Learner = base_learner("M5P", class_kind="numeric")

    @property
    def capabilities(self) -> Capabilities:
        return replace(self.estimator.capabilities, classes=("nominal",), takes_seed=False)

    def check(self, data: Dataset) -> None:
        check_predicts_numbers(self, self.estimator)
        super().check(data)

    def usual_grid(self) -> dict[str, tuple[object, ...]]:
        return {"estimator": ("LinearRegression", "M5P", "RandomForest")}

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        labelled_rows(data)
        data, labels = data.labelled(), range(len(data.class_attribute.labels))
        with workload(len(labels)):
            fitted = map_threads(lambda label: self.estimator.fit(_for_label(data, label)), labels, "Fitting")
            models = cast(tuple[RegressionModel, ...], tuple(fitted))
        return ViaRegressionModel(self, data.header(), models, warnings=warnings_of(models))


def _for_label(data: Dataset, label: int) -> Dataset:
    """The rows with a numeric class of the same name, which is 1 for this label and 0 for the others."""
    indicator = Column(Attribute(data.class_attribute.name), (data.classes == label).astype(float))
    return with_columns(data, {data.class_column: indicator})


@dataclass(frozen=True, eq=False, repr=False)
class ViaRegressionModel(ClassificationModel):
    #: [class].
    models: tuple[RegressionModel, ...]

    def _probabilities(self, data: Dataset) -> Floats:
        outputs = np.clip(np.column_stack([model.predict(data) for model in self.models]), 0, 1)
        totals = row_sums(outputs)[:, None]
        return np.divide(outputs, totals, out=np.zeros(outputs.shape), where=totals > 0)

    def size(self) -> ModelSize:
        return ModelSize(len(self.models), "models")

    def text(self) -> str:
        texts = (f"Classifier for class with index {at}:\n\n{model.text()}\n\n" for at, model in enumerate(self.models))
        return f"Classification via Regression\n\n{''.join(texts)}"

    def validate(self) -> None:
        super().validate()
        require(len(self.models) == len(self.labels), "there is not one model for each class")
        expected = _for_label(self.header, 0).attributes
        require(all(model.header.attributes == expected for model in self.models), "a member has another header")
