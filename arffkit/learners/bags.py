"""What Bagging and RandomForest share: drawing bags, averaging answers, and scoring the rows that a bag lacks."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from arffkit.arithmetic.generator import JavaRandom, signed32
from arffkit.arithmetic.sampling import RowSampler
from arffkit.arithmetic.sums import row_sums
from arffkit.arithmetic.tolerance import EPSILON
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.saving.records import Floats, Indices
from arffkit.scoring.metrics import Metrics, class_priors
from arffkit.scoring.regression import RegressionMetrics, class_mean
from arffkit.scoring.summary import RegressionSummary, Summary

MOST_BAGS = 100_000


class Bags:
    """Samples of the rows, drawn by weight with replacement. Rows with no class take part."""

    def __init__(self, data: Dataset, percent: int, seed: int) -> None:
        self._data, self._seed, self._sampler = data, seed, RowSampler(data.weights)
        self._size = int(len(data) * (percent / 100))

    def draw(self, numbers: Sequence[int]) -> Indices:
        """[bag, draw]: the rows of the bags with these numbers from 0."""
        rows = self._sampler.draw_each([JavaRandom(signed32(self._seed + number)) for number in numbers], self._size)
        if not self._data.has_class[rows].any(axis=1).all():
            raise DataError(
                f"{self._data.title}: a sample of {self._size} rows holds none with a class. "
                "Raise bag_percent (-P), or train on more labelled rows."
            )
        return rows

    def counts(self, rows: Indices) -> Indices:
        """How often each of the data's rows is in a bag."""
        return np.bincount(rows, minlength=len(self._data))


def vote_shares(votes: Floats) -> Floats:
    """Divide each row of summed probabilities by its total, in place, unless that is negligible."""
    totals = row_sums(votes)[:, None]
    return np.divide(votes, totals, out=votes, where=np.abs(totals) >= EPSILON)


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


def mean_answers(answers: Iterable[Floats], rows: int) -> Floats:
    """`MeanAnswers` for models that each answer all the rows."""
    means = MeanAnswers(rows)
    for own in answers:
        means.add(own)
    return means.means()


class OutOfBag:
    """Scores each training row with the models that did not see it."""

    def __init__(self, data: Dataset) -> None:
        self._data = data
        self._votes, self._answers = np.zeros((len(data), len(data.class_attribute.labels))), MeanAnswers(len(data))

    def add(self, answers: Floats, unseen: Indices) -> None:
        """Add one model's probabilities or numbers for the rows that its bag lacks."""
        if self._data.class_attribute.is_nominal:
            self._votes[unseen] += answers
        else:
            self._answers.add(answers, unseen)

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


def bagging_text(
    count: int, base_line: str, model_texts: Iterable[str] | None, out_of_bag: Summary | RegressionSummary | None
) -> str:
    """The models' texts and the out-of-bag estimate are None unless they were asked for."""
    pieces = [f"Bagging with {count} iterations and base learner\n\n{base_line}"]
    if model_texts is not None:
        pieces += ["All the base classifiers: \n\n", *(f"{text}\n\n" for text in model_texts)]
    if out_of_bag:
        pieces.append(f"\n\n*** Out-of-bag estimates ***\n\n{out_of_bag.text()}")
    return "".join(pieces)
