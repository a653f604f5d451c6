"""The models of wrappers that train one model in a special way, and then give its answers."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from arffkit.dataset.dataset import Dataset
from arffkit.learners.base import Learner
from arffkit.learners.meta.wrapping import require_members
from arffkit.learners.model import Branch, ClassificationModel, Model, ModelSize
from arffkit.saving.records import Floats, Indices


@dataclass(frozen=True, eq=False, repr=False)
class SingleModel(Model, saved=False):
    options: Learner
    #: The base learner's model.
    model: Model

    def trained_learner(self) -> Learner:
        return self.options.with_settings({"estimator": self.model.trained_learner()})

    def size(self) -> ModelSize | None:
        return self.model.size()

    def branches(self) -> Iterator[Branch] | None:
        return self.model.branches()

    def validate(self) -> None:
        super().validate()
        require_members([self.model], 1, self.header)


@dataclass(frozen=True, eq=False, repr=False)
class SingleClassificationModel(SingleModel, ClassificationModel, saved=False):
    model: ClassificationModel

    def predict_with_proba(self, data: Any) -> tuple[Indices, Floats]:
        return self.model.predict_with_proba(self.matched(data))

    def _probabilities(self, data: Dataset) -> Floats:
        return self.model.predict_proba(data)

    def margin_values(self, data: Any) -> Floats | None:
        return self.model.margin_values(self.matched(data))
