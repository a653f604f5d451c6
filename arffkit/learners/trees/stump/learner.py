"""DecisionStump, which has no options, and its fitted test."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from arffkit.arithmetic.numbers import java_text
from arffkit.arithmetic.sums import row_sums
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset
from arffkit.learners.base import Learner, labelled_rows
from arffkit.learners.cache import FitCache
from arffkit.learners.model import Branch, ClassificationModel, Model, ModelSize
from arffkit.learners.rules.zero_r import fit_zero_r
from arffkit.learners.trees.engine.outline import readable_date
from arffkit.saving.records import Floats, Indices, require, require_shape


@dataclass(frozen=True)
class DecisionStump(Learner):
    """A tree of one test, with a third branch for missing values: the usual base for boosting."""

    weka_class = "weka.classifiers.trees.DecisionStump"

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        from arffkit.learners.trees.stump.search import StumpSearch

        rows = labelled_rows(data)
        if not data.inputs:
            return fit_zero_r(self, data)
        search = cache.get("stump", lambda: StumpSearch(data.labelled()))
        tested, value, class_weights = search.best(data.weights[rows])
        weights = np.where(row_sums(class_weights)[:, None] == 0, class_weights[2], class_weights)
        return StumpModel(self, data.header(), data.inputs[tested], float(value), weights / row_sums(weights)[:, None])


@dataclass(frozen=True, eq=False, repr=False)
class StumpModel(ClassificationModel):
    attribute_index: int
    #: The threshold, or the index of the label.
    value: float
    #: [group, class]: the probabilities where the test holds, where it does not, and where the value is missing.
    groups: Floats

    @property
    def attribute(self) -> Attribute:
        return self.header.attributes[self.attribute_index]

    def _groups_of(self, data: Dataset) -> Indices:
        values = np.ascontiguousarray(data.column(self.attribute_index))
        holds = values == self.value if self.attribute.is_nominal else values <= self.value
        return np.isnan(values).astype(np.intp) + ~holds

    def _probabilities(self, data: Dataset) -> Floats:
        return self.groups.take(self._groups_of(data), axis=0)

    def vote(self, data: Any) -> Indices:
        return self.groups.argmax(axis=1)[self._groups_of(self.matched(data))]

    def _conditions(self) -> list[str]:
        if self.attribute.is_nominal:
            label = self.attribute.labels[int(self.value)] if self.attribute.labels else "?"
            return [f"= {label}", f"!= {label}", "is missing"]
        return [f"<= {java_text(self.value)}", f"> {java_text(self.value)}", "is missing"]

    def branches(self) -> Iterator[Branch]:
        majorities = self.groups.argmax(axis=1).tolist()
        yield Branch(0, "", "", None, majorities[2])
        for condition, majority in zip(self._conditions(), majorities, strict=True):
            readable = (
                "" if condition == "is missing" else readable_date(self.attribute, condition.split()[0], self.value)
            )
            yield Branch(1, self.attribute.name, condition, self.labels[majority], majority, readable)

    def size(self) -> ModelSize:
        return ModelSize(len(self.groups), "leaves")

    def text(self) -> str:
        tests = [f"{self.attribute.name} {condition}" for condition in self._conditions()]
        groups = list(zip(tests, self.groups, strict=True))
        choices = "".join(f"{test} : {self.labels[group.argmax()]}\n" for test, group in groups)
        heading = "\t".join(self.labels)
        rows = "".join(f"{test}\n{heading}\t\n" + "\t".join(map(java_text, group)) + "\t\n" for test, group in groups)
        return f"Decision Stump\n\nClassifications\n\n{choices}\nClass distributions\n\n{rows}"

    def validate(self) -> None:
        super().validate()
        require(0 <= self.attribute_index < len(self.header.attributes), "the stump tests no known attribute")
        require(not self.attribute.labels or 0 <= self.value < len(self.attribute.labels), "the label is not declared")
        require_shape(self.groups, (3, len(self.labels)), "probabilities")
