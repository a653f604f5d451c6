"""NaiveBayesMultinomial, for counts of words."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.exponential import exact_exps
from arffkit.arithmetic.numbers import decimal_text
from arffkit.arithmetic.sums import row_sums, running_sum
from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.learners.base import Learner, labelled_rows
from arffkit.learners.cache import FitCache
from arffkit.learners.model import ClassificationModel, Model
from arffkit.saving.records import Floats, Indices, require_shape, require_within
from arffkit.schemes.capabilities import Capabilities
from arffkit.schemes.options import option
from arffkit.schemes.values import Whole

#: Sums of such counts, with any weights that are allowed, are still finite.
_MOST_COUNT = 1e200


class _Counts(NamedTuple):
    """The inputs' values that are neither 0 nor missing, row by row. `inputs` count from 0 without the class."""

    rows: Indices
    inputs: Indices
    values: Floats


def _counts(data: Dataset) -> _Counts:
    if data.is_sparse:
        rows = np.repeat(np.arange(len(data)), np.diff(data.values.indptr))
        columns, values = data.values.indices, data.values.data
    else:
        rows, columns = np.nonzero(data.values)
        values = data.values[rows, columns]
    kept = (columns != data.class_column) & ~np.isnan(values)
    columns = columns[kept].astype(np.intp)
    return _Counts(rows[kept], columns - (columns > data.class_column), values[kept])


def _refuse_outside(least: float, counts: _Counts, data: Dataset) -> None:
    wrong = np.flatnonzero((counts.values < least) | (counts.values > _MOST_COUNT))
    if wrong.size:
        name, value = data.attributes[data.inputs[counts.inputs[wrong[0]]]].name, counts.values[wrong[0]]
        fault = "Negative values" if -_MOST_COUNT < value < 0 else "Such huge values"
        scaling = f"Scale the inputs with {control('--filter', 'Normalize')}, or use NaiveBayes."
        raise DataError(
            f"{data.title}: {name!r} has the value {value:g}. {fault} in data are no counts, which "
            f"NaiveBayesMultinomial needs. {scaling if np.isfinite(value) else 'Replace it with a number or ?.'}"
        )


@dataclass(frozen=True)
class NaiveBayesMultinomial(Learner):
    """Naive Bayes for counts, such as those of the words in a text."""

    weka_class = "weka.classifiers.bayes.NaiveBayesMultinomial"
    capabilities = Capabilities(inputs=("numeric",), takes_negative=False)

    decimals: int = option("-num-decimal-places", 2, Whole(0, 20), "Decimals in the model's text.", always=False)

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        labelled_rows(data)
        data = data.labelled()
        counts, labels, width = _counts(data), len(data.class_attribute.labels), len(data.attributes) - 1
        _refuse_outside(0, counts, data)
        classes, amounts = data.classes[counts.rows], data.weights[counts.rows] * counts.values
        sums = np.bincount(classes * width + counts.inputs, amounts, labels * width).reshape(labels, width)
        totals = np.bincount(classes, amounts, labels) + max(width, 1)
        weights = data.class_weights(start=1.0)
        log_shares = np.log(1 + sums) - np.log(totals)[:, None]
        return MultinomialModel(self, data.header(), weights / running_sum(weights), log_shares)


@dataclass(frozen=True, eq=False, repr=False)
class MultinomialModel(ClassificationModel):
    options: NaiveBayesMultinomial
    priors: Floats
    #: [class, input]: the logarithm of the input's share of the class's counts.
    log_shares: Floats

    def _probabilities(self, data: Dataset) -> Floats:
        counts = _counts(data)
        _refuse_outside(-_MOST_COUNT, counts, data)
        terms = (counts.values * logs[counts.inputs] for logs in self.log_shares)
        scores = np.column_stack([np.bincount(counts.rows, each, len(data)) for each in terms])
        shares = exact_exps(scores - scores.max(axis=1, keepdims=True)) * self.priors
        return shares / row_sums(shares)[:, None]

    def text(self) -> str:
        decimals, header = self.options.decimals, self.header
        priors = zip(self.labels, self.priors.tolist(), strict=True)
        words = zip(header.inputs, exact_exps(self.log_shares).T.tolist(), strict=True)
        lines = [
            f"The independent probability of a class\n{'-' * 38}",
            *(f"{label}\t{decimal_text(prior, decimals)}" for label, prior in priors),
            f"\nThe probability of a word given the class\n{'-' * 41}",
            "\t".join(["", *self.labels, ""]),
            *(
                "\t".join([header.attributes[index].name, *(decimal_text(share, decimals) for share in shares), ""])
                for index, shares in words
            ),
        ]
        return "\n".join(lines) + "\n"

    def validate(self) -> None:
        super().validate()
        require_shape(self.priors, (len(self.labels),), "priors")
        require_within(self.priors, 1e-300, 1, "priors")
        require_shape(self.log_shares, (len(self.labels), len(self.header.inputs)), "shares of the words")
        require_within(self.log_shares, -1000, 1e-6, "shares of the words")
