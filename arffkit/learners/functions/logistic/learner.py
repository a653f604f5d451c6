"""Logistic: its options, its fit and its model."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from arffkit.arithmetic.exponential import exact_exps
from arffkit.arithmetic.logarithm import exact_log
from arffkit.arithmetic.numbers import decimal_text, java_text
from arffkit.arithmetic.sums import row_sums, running_sum
from arffkit.controls import control
from arffkit.dataset.dataset import MOST_EXPANDED_CELLS, Dataset
from arffkit.errors import DataError
from arffkit.filters.attribute.choosing import RemoveUseless
from arffkit.filters.attribute.indicators import NominalToBinary
from arffkit.filters.attribute.missing import ReplaceMissingValues
from arffkit.learners.base import Learner, labelled_rows
from arffkit.learners.cache import FitCache
from arffkit.learners.functions.logistic.bfgs import descend
from arffkit.learners.functions.logistic.objective import Objective
from arffkit.learners.functions.preparation import PreparedModel, dense_inputs, fit_preparation
from arffkit.learners.model import ClassificationModel, Model
from arffkit.runtime.compiler import workload
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Floats, require, require_finite
from arffkit.schemes.options import option, switch
from arffkit.schemes.values import Real, Whole

#: With no limit, the minimiser starts afresh after every so many line searches, and gives up after the most.
_SEARCHES_PER_START, _MOST_SEARCHES = 200, 20_000
#: About how often a fit works out its objective.
_USUAL_EVALUATIONS = 60
#: The estimate of the Hessian has a cell for each pair of coefficients.
_MOST_COEFFICIENTS = math.isqrt(MOST_EXPANDED_CELLS)


@dataclass(frozen=True)
class Logistic(Learner):
    """Multinomial logistic regression with a ridge penalty."""

    weka_class = "weka.classifiers.functions.Logistic"
    unsupported_flags = (("-C", "conjugate gradients in place of BFGS"),)

    standardize: bool = switch("-S", "Standardize the inputs while fitting, so the ridge is fair to all.", default=True)
    ridge: float = option(
        "-R",
        1e-8,
        Real(least=0),
        "The penalty on the squared coefficients: lower fits closer.",
        stops=(1e-8, 1e-6, 1e-4, 0.01, 0.1, 1, 10, 100, 1000),
    )
    max_iter: int = option(
        "-M", -1, Whole(least=-1, none=-1), "The most iterations; -1 is no limit.", synonyms=("maxIts",)
    )
    decimals: int = option(
        "-num-decimal-places", 4, Whole(0, 20), "Decimals in the model's text.", synonyms=("numDecimalPlaces",)
    )

    def usual_grid(self) -> dict[str, tuple[float, ...]]:
        return {"ridge": (1e-8, 0.001, 0.01, 0.1, 1, 10, 100)}

    def words(self, short: bool = False) -> list[str]:
        """Weka leaves out two decimals, though they are not this scheme's default."""
        words = super().words(short)
        return words[:-2] if self.decimals == 2 and not short else words

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        filters = (ReplaceMissingValues(), RemoveUseless(), NominalToBinary())
        preparation, rows = fit_preparation(filters, data.take(labelled_rows(data)))
        class_count = len(data.class_attribute.labels)
        self._check_size(rows, (class_count - 1) * len(rows.attributes))
        x = dense_inputs(rows)
        with np.errstate(all="ignore"):
            means, deviations = self._scales(x, rows)
            objective = Objective((x - means) / deviations, rows.classes, rows.weights, class_count, self.ridge)
            coefficients = np.zeros((class_count - 1, x.shape[1] + 1))
            logs = np.array([exact_log(count + 1.0) for count in np.bincount(rows.classes, minlength=class_count)])
            coefficients[:, 0] = logs[:-1] - logs[-1]
            iterations = self._minimise(objective, coefficients.reshape(-1)) if class_count > 1 else 0
            coefficients[:, 1:] /= deviations
            coefficients[:, 0] = row_sums(coefficients * np.append(1, -means))
        if not np.isfinite(coefficients).all():
            raise _overflow(data)
        model = LogisticModel(self, preparation.header, preparation, coefficients, iterations, self.decimals)
        if self.max_iter < 0 and iterations == _MOST_SEARCHES:
            cure = f"Raise the ridge, as with {control('--set', {'ridge': max(0.01, 10 * self.ridge)})}."
            return replace(model, warnings=(f"Logistic stopped after {iterations:,} iterations, unconverged. {cure}",))
        return model

    def _check_size(self, rows: Dataset, coefficients: int) -> None:
        if len(rows) > 1 and running_sum(rows.weights) <= 1:
            raise DataError(
                f"{rows.title}: the rows' weights add up to {rows.weights.sum():g}, and Logistic needs more than 1, "
                "since a weight counts as that many rows. Multiply all the weights by one number."
            )
        if coefficients > _MOST_COEFFICIENTS:
            raise DataError(
                f"{rows.title}: Logistic would have {coefficients:,} coefficients, and can have at most "
                f"{_MOST_COEFFICIENTS:,}. Leave out attributes with {control('--ignore')}, "
                f"or use {control('--classifier', 'linear-svm -S 0 -P')}, which is logistic regression too."
            )

    def _scales(self, x: Floats, rows: Dataset) -> tuple[Floats, Floats]:
        """What is taken from each column, and what it is then divided by."""
        total, weighted = running_sum(rows.weights), (rows.weights[:, None] * x)
        means, squares = weighted.cumsum(axis=0)[-1] / total, (weighted * x).cumsum(axis=0)[-1]
        if not np.isfinite(squares).all():
            raise _overflow(rows)
        deviations = np.sqrt(np.abs(squares - total * means * means) / (total - 1))
        is_scaled = (deviations > 0) & self.standardize
        return np.where(is_scaled, means, 0.0), np.where(is_scaled, deviations, 1.0)

    def _minimise(self, objective: Objective, point: Floats) -> int:
        """Move the point to the minimum, in place. Return the number of line searches."""
        if self.max_iter < 0:
            searches = islice(_with_fresh_starts(objective, point.copy()), _MOST_SEARCHES)
        else:
            searches = islice(descend(objective, point.copy()), self.max_iter)
        count = 0
        with workload(_USUAL_EVALUATIONS):
            for reached, is_last in tracked(searches, "Iterations", None if self.max_iter < 0 else self.max_iter):
                point[:], count = reached, count + 1
                if is_last:
                    break
        return count


def _with_fresh_starts(objective: Objective, point: Floats) -> Iterator[tuple[Floats, bool]]:
    while True:
        searches = islice(descend(objective, point), _SEARCHES_PER_START)
        for point, is_last in searches:
            yield point, is_last


def _overflow(data: Dataset) -> DataError:
    cure = control("--filter", "Normalize")
    return DataError(f"{data.title}: some values are too large for Logistic. Scale them first with {cure}.")


@dataclass(frozen=True, eq=False, repr=False)
class LogisticModel(PreparedModel, ClassificationModel):
    options: Logistic
    #: [each class but the last, the intercept and then each column], for columns that are not standardized.
    coefficients: Floats
    iterations: int
    #: The option of this name, which the Scheme line does not always hold.
    decimals: int

    @np.errstate(all="ignore")
    def _probabilities(self, data: Dataset) -> Floats:
        scores = np.zeros((len(self.labels), len(data)))
        scores[:-1] += self.coefficients[:, :1]
        columns = dense_inputs(self.prepared(data)).T
        for column, coefficients in zip(columns, self.coefficients.T[1:], strict=True):
            scores[:-1] += coefficients[:, None] * column
        if not np.isfinite(scores).all():
            raise _overflow(data)
        return np.column_stack([1 / row_sums(exact_exps(scores - own).T) for own in scores])

    def text(self) -> str:
        decimals, names, slopes = self.decimals, self.column_names, self.coefficients.T[1:]
        coefficients = [
            [decimal_text(value, decimals) for value in line] for line in (*slopes, self.coefficients[:, 0])
        ]
        ratios = [
            [java_text(ratio) if ratio > 1e10 else decimal_text(ratio, decimals) for ratio in line]
            for line in exact_exps(slopes)
        ]
        labels = self.labels[:-1]
        name_width = 2 + max(map(len, ["Intercept", *names]))
        width = 2 + max(len(cell) for line in (["Class"], labels, *coefficients[:-1], *ratios) for cell in line)
        coefficients[-1] = [_cut(cell, width) for cell in coefficients[-1]]

        def table(names: list[str], cells: list[list[str]]) -> str:
            lines = [("", ["Class"]), ("Variable", labels), *zip(names, cells, strict=True)]
            texts = [name.ljust(name_width) + "".join(cell.rjust(width) for cell in line) for name, line in lines]
            return "\n".join([*texts[:2], "=" * (name_width + width * len(labels)), *texts[2:], ""])

        return (
            f"Logistic Regression with ridge parameter of {java_text(self.options.ridge)}\nCoefficients...\n"
            f"{table([*names, 'Intercept'], coefficients)}\n\nOdds Ratios...\n{table(names, ratios)}"
        )

    def validate(self) -> None:
        super().validate()
        require(0 <= self.decimals <= 20, "the decimals are out of range")
        require_finite(self.coefficients, (len(self.labels) - 1, len(self.column_names) + 1), "coefficients")


def _cut(number: str, width: int) -> str:
    """Weka cuts an intercept to the width of its column. Only decimals are cut here."""
    return number[: max(width, len(number.partition(".")[0]))]
