"""A fitted stump."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from arffkit.arithmetic.numbers import java_text
from arffkit.arithmetic.sums import row_sums
from arffkit.dataset.dataset import Dataset
from arffkit.learners.model import Branch, Model, ModelSize
from arffkit.learners.trees.engine.outline import readable_date


class StumpModel(Model):
    """The groups are: the test holds, it does not, and the value is missing."""

    def __init__(self, data: Dataset, tested: int, value: float, class_weights: NDArray[np.float64]) -> None:
        self.column = tested + (tested >= data.class_column)
        self.attribute, self.value, self.labels = data.attributes[self.column], value, data.class_attribute.labels
        weights = np.where(row_sums(class_weights)[:, None] == 0, class_weights[2], class_weights)
        self.groups = weights / row_sums(weights)[:, None]

    def _groups_of(self, data: Dataset) -> NDArray[np.intp]:
        values = np.ascontiguousarray(data.column(self.column))
        holds = values == self.value if self.attribute.is_nominal else values <= self.value
        return np.isnan(values).astype(np.intp) + ~holds

    def distributions(self, data: Dataset) -> NDArray[np.float64]:
        return self.groups.take(self._groups_of(data), axis=0)

    def classify(self, data: Dataset) -> NDArray[np.intp]:
        return self.groups.argmax(axis=1)[self._groups_of(data)]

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
