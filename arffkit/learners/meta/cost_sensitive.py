"""CostSensitiveClassifier, which makes any learner heed a cost matrix."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from arffkit.arithmetic.generator import JavaRandom
from arffkit.arithmetic.sums import row_sums, running_sum
from arffkit.arithmetic.tolerance import EPSILON
from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.learners.base import Learner, labelled_rows
from arffkit.learners.cache import FitCache
from arffkit.learners.meta.single import SingleClassificationModel
from arffkit.learners.meta.wrapping import Wrapper, Wrapping, base_learner, drawn
from arffkit.learners.model import Branch, Model
from arffkit.saving.records import Floats, Indices, require
from arffkit.schemes.capabilities import Capabilities
from arffkit.schemes.options import option, seed, switch
from arffkit.scoring.costs import CostMatrix, Costs, equal_costs


@dataclass(frozen=True)
class CostSensitiveClassifier(Wrapper):
    """A learner that avoids costly errors, by weighting the rows or by choosing the cheapest prediction."""

    weka_class = "weka.classifiers.meta.CostSensitiveClassifier"
    unsupported_flags = (("-N", "a folder in which to look for cost files"),)
    flag_synonyms = (("-C", "-cost-matrix"),)

    cost_matrix: CostMatrix | None = option(
        "-cost-matrix",
        None,
        Costs(),
        "The costs, with a row for each actual class. Without them, every error costs 1.",
        always=False,
        synonyms=("costMatrix", "costs"),
    )
    minimize_expected_cost: bool = switch(
        "-M",
        "Predict the class with the least expected cost, in place of weighting the rows.",
        synonyms=("minimizeExpectedCost",),
    )
    random_state: int = seed()
    estimator: Learner = base_learner("ZeroR")

    @property
    def capabilities(self) -> Capabilities:
        shared = super().capabilities
        return replace(shared, classes=tuple(kind for kind in shared.classes if kind == "nominal"))

    @property
    def gives_probabilities(self) -> bool:
        return self.estimator.gives_probabilities and not self.minimize_expected_cost

    def usual_grid(self) -> dict[str, tuple[object, ...]]:
        return {"minimize_expected_cost": (False, True)}

    def with_flags(self, words: Sequence[str]) -> Self:
        """A matrix needs no quotes around its brackets, since some shells drop quotes that stand inside others."""
        joined: list[str] = []
        for word in words:
            if joined[-2:-1] == ["-cost-matrix"] and joined[-1].count("[") > joined[-1].count("]"):
                joined[-1] += f" {word}"
            else:
                joined.append(word)
        return super().with_flags(joined)

    def costs_for(self, labels: Sequence[str]) -> CostMatrix:
        return self.cost_matrix or equal_costs(len(labels))

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        labelled_rows(data)
        data, costs = data.labelled(), self.costs_for(data.class_attribute.labels)
        costs.check(data)
        if self.minimize_expected_cost:
            rows = Wrapping(data, self.random_state).rows_for(self.estimator, data)
        else:
            rows = data.with_weights(data.weights * _weight_factors(costs.array, data)[data.classes])
            rows = rows if self.estimator.capabilities.uses_weights else drawn(rows, JavaRandom(self.random_state))
        model = self.estimator.fit_classification(rows)
        record = LeastCostModel if self.minimize_expected_cost else CostSensitiveModel
        return record(self, data.header(), model, warnings=model.warnings + self._warnings(data))

    def _warnings(self, data: Dataset) -> tuple[str, ...]:
        if self.cost_matrix:
            return ()
        return (
            f"{self.name} has no cost matrix, so it learns as if every error cost the same. Give it one with "
            f"-cost-matrix, or with {control('--set', {'cost_matrix': '[0 1; 5 0]'})}.",
        )


def _weight_factors(costs: Floats, data: Dataset) -> Floats:
    """For each class, a factor in proportion to the costs of its errors. Together they keep the total weight."""
    if len(costs) == 1:
        return np.ones(1)
    cure = "Change the costs, or use minimize_expected_cost (-M)."
    if (np.abs(costs.diagonal()) >= EPSILON).any():
        costs = costs - costs.diagonal()
    if (costs < -EPSILON).any():
        raise DataError(
            f"{data.title}: the rows cannot be weighted, since a cost is less than that of the right prediction in "
            f"its column. {cure}"
        )
    class_costs, class_weights = np.maximum(row_sums(costs), 0), data.class_weights()
    total_cost = running_sum(class_costs * class_weights)
    if not total_cost:
        raise DataError(
            f"{data.title}: the rows cannot be weighted, since no error on their classes has a cost. {cure}"
        )
    return class_costs * running_sum(class_weights) / total_cost


@dataclass(frozen=True, eq=False, repr=False)
class CostSensitiveModel(SingleClassificationModel):
    """The model of rows that were weighted by their costs."""

    options: CostSensitiveClassifier

    def text(self) -> str:
        """The misspelling is Weka's."""
        minimizes = self.options.minimize_expected_cost
        method = "minimized expected misclasification cost" if minimizes else "reweighted training instances"
        return (
            f"CostSensitiveClassifier using {method}\n\n{self.model.trained_learner().weka_line}\n\n"
            f"Classifier Model\n{self.model.text()}\n\nCost Matrix\n{self.options.costs_for(self.labels).table_text()}"
        )

    def validate(self) -> None:
        super().validate()
        costs = self.options.cost_matrix
        require(not costs or len(costs.rows) == len(self.labels), "the cost matrix does not fit the class")


@dataclass(frozen=True, eq=False, repr=False)
class LeastCostModel(CostSensitiveModel):
    """It puts all the probability on the first class with the least expected cost."""

    def predict_with_proba(self, data: Any) -> tuple[Indices, Floats]:
        probabilities = self.model.predict_proba(self.matched(data))
        expected = np.zeros(probabilities.shape)
        for shares, costs in zip(probabilities.T, self.options.costs_for(self.labels).array, strict=True):
            expected += shares[:, None] * costs
        cheapest = expected.argmin(axis=1)
        return cheapest, np.eye(len(self.labels))[cheapest]

    def _probabilities(self, data: Dataset) -> Floats:
        return self.predict_with_proba(data)[1]

    def margin_values(self, data: Any) -> None:
        """The base model's margins are not those of these predictions."""

    def branches(self) -> Iterator[Branch] | None:
        """The base model's leaves are not these predictions."""
        return None
