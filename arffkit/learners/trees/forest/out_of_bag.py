"""Scoring each training row with the trees that did not see it."""

from typing import Any

import numpy as np

from arffkit.arithmetic.sums import row_sums
from arffkit.dataset.dataset import Dataset
from arffkit.learners.trees.engine.fitted_trees import FittedTrees
from arffkit.learners.trees.engine.predict import LeafRule, summed_probabilities
from arffkit.saving.records import Floats, Indices
from arffkit.scoring.metrics import Metrics, class_priors
from arffkit.scoring.regression import RegressionMetrics, class_mean
from arffkit.scoring.summary import RegressionSummary, Summary


class MeanAnswers:
    """For each row, the mean of the answers that are not NaN, added in the order given."""

    def __init__(self, rows: int) -> None:
        self._sums, self._counts = np.zeros((2, rows))

    def add(self, answers: Floats, rows: Indices | slice = slice(None)) -> None:
        answered = ~np.isnan(answers)
        self._sums[rows] += np.where(answered, answers, 0.0)
        self._counts[rows] += answered

    @np.errstate(invalid="ignore")
    def means(self) -> Floats:
        return self._sums / self._counts


class OutOfBag:
    def __init__(self, data: Dataset, rule: LeafRule) -> None:
        self._data, self._header, self._rule = data, data.header(), rule
        self._votes, self._answers = np.zeros((len(data), len(data.class_attribute.labels))), MeanAnswers(len(data))

    def add(self, tree: Any, unseen: Indices) -> None:
        """Add a grown tree's answers for the rows that its bag lacks."""
        rows = self._data.take(unseen)
        if self._data.class_attribute.is_nominal:
            self._votes[unseen] += summed_probabilities(FittedTrees.joined(self._header, [tree]), self._rule, rows)
        else:
            self._answers.add(tree.predict(rows, self._rule.uses_parent), unseen)

    def summary(self) -> Any:
        """Rows with no answer are left out."""
        return self._score_votes() if self._data.class_attribute.is_nominal else self._score_means()

    def _score_votes(self) -> Summary:
        data, totals = self._data, row_sums(self._votes)
        voted = totals > 0
        shares = self._votes[voted] / totals[voted, None]
        return Summary.of(Metrics(data.classes[voted], shares, data.weights[voted], class_priors(data)))

    def _score_means(self) -> RegressionSummary:
        data, means = self._data, self._answers.means()
        answered = ~np.isnan(means)
        actual, weights = data.column(data.class_column)[answered], data.weights[answered]
        return RegressionSummary.of(RegressionMetrics(actual, means[answered], weights, class_mean(data)))
