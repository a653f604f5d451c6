"""DecisionStump, which has no options, and its fitted test."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from arffkit.arithmetic.numbers import java_text
from arffkit.arithmetic.sums import row_sums
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset
from arffkit.learners.base import Learner, labelled_rows
from arffkit.learners.cache import FitCache
from arffkit.learners.model import Branch, ClassificationModel, Model, ModelSize, RegressionModel
from arffkit.learners.rules.zero_r import fit_zero_r
from arffkit.learners.trees.engine.outline import readable_date
from arffkit.saving.records import Floats, Indices, require, require_shape
from arffkit.schemes.capabilities import Capabilities


@dataclass(frozen=True)
class DecisionStump(Learner):
    """A tree of one test, with a third branch for missing values: the usual base for boosting."""

    weka_class = "weka.classifiers.trees.DecisionStump"
    capabilities = Capabilities(classes=("nominal", "numeric"))

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        from arffkit.learners.trees.stump.regression_search import best_stump, sorted_inputs
        from arffkit.learners.trees.stump.search import StumpSearch

        rows = labelled_rows(data)
        if not data.inputs:
            return fit_zero_r(self, data)
        if not data.class_attribute.is_nominal:
            data = data.labelled()
            stump = best_stump(sorted_inputs(data), data.column(data.class_column), data.weights)
            return RegressionStumpModel(self, data.header(), *stump[1:])
        search = cache.get("stump", lambda: StumpSearch(data.labelled()))
        tested, value, class_weights = search.best(data.weights[rows])
        weights = np.where(row_sums(class_weights)[:, None] == 0, class_weights[2], class_weights)
        return StumpModel(self, data.header(), data.inputs[tested], float(value), weights / row_sums(weights)[:, None])


class _Stump:
    """A stump's test, whatever its class. Its groups are where the test holds, fails or has no value."""

    header: Dataset
    attribute_index: int
    value: float

    @property
    def attribute(self) -> Attribute:
        return self.header.attributes[self.attribute_index]

    def _groups_of(self, data: Dataset) -> Indices:
        values = np.ascontiguousarray(data.column(self.attribute_index))
        holds = values == self.value if self.attribute.is_nominal else values <= self.value
        return np.isnan(values).astype(np.intp) + ~holds

    def _conditions(self) -> list[str]:
        if self.attribute.is_nominal:
            label = self.attribute.labels[int(self.value)] if self.attribute.labels else "?"
            return [f"= {label}", f"!= {label}", "is missing"]
        return [f"<= {java_text(self.value)}", f"> {java_text(self.value)}", "is missing"]

    def _outline(self, leaves: Sequence[str], majorities: Sequence[int]) -> Iterator[Branch]:
        yield Branch(0, "", "", None, majorities[2])
        for condition, leaf, majority in zip(self._conditions(), leaves, majorities, strict=True):
            readable = (
                "" if condition == "is missing" else readable_date(self.attribute, condition.split()[0], self.value)
            )
            yield Branch(1, self.attribute.name, condition, leaf, majority, readable)

    def _tests(self) -> list[str]:
        return [f"{self.attribute.name} {condition}" for condition in self._conditions()]

    def _answers_text(self, answers: Iterable[str]) -> str:
        lines = "".join(f"{test} : {answer}\n" for test, answer in zip(self._tests(), answers, strict=True))
        return f"Decision Stump\n\nClassifications\n\n{lines}"

    def size(self) -> ModelSize:
        return ModelSize(3, "leaves")

    def _validate_test(self) -> None:
        require(0 <= self.attribute_index < len(self.header.attributes), "the stump tests no known attribute")
        require(not self.attribute.labels or 0 <= self.value < len(self.attribute.labels), "the label is not declared")


@dataclass(frozen=True, eq=False, repr=False)
class StumpModel(_Stump, ClassificationModel):
    attribute_index: int
    #: The threshold, or the index of the label.
    value: float
    #: [group, class]: the probabilities.
    groups: Floats

    def _probabilities(self, data: Dataset) -> Floats:
        return self.groups.take(self._groups_of(data), axis=0)

    def vote(self, data: Any) -> Indices:
        return self.groups.argmax(axis=1)[self._groups_of(self.matched(data))]

    def branches(self) -> Iterator[Branch]:
        majorities = self.groups.argmax(axis=1).tolist()
        return self._outline([self.labels[majority] for majority in majorities], majorities)

    def text(self) -> str:
        heading, groups = "\t".join(self.labels), zip(self._tests(), self.groups, strict=True)
        rows = "".join(f"{test}\n{heading}\t\n" + "\t".join(map(java_text, group)) + "\t\n" for test, group in groups)
        answers = self._answers_text(self.labels[group.argmax()] for group in self.groups)
        return f"{answers}\nClass distributions\n\n{rows}"

    def validate(self) -> None:
        super().validate()
        self._validate_test()
        require_shape(self.groups, (3, len(self.labels)), "probabilities")


@dataclass(frozen=True, eq=False, repr=False)
class RegressionStumpModel(_Stump, RegressionModel):
    attribute_index: int
    value: float
    #: [group].
    means: Floats

    def _predictions(self, data: Dataset) -> Floats:
        return self.means[self._groups_of(data)]

    def branches(self) -> Iterator[Branch]:
        return self._outline([f"{mean:.6g}" for mean in self.means], (0, 0, 0))

    def text(self) -> str:
        return self._answers_text(map(java_text, self.means))

    def validate(self) -> None:
        super().validate()
        self._validate_test()
        require_shape(self.means, (3,), "means")
