"""CorrelationAttributeEval."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.sums import running_sum
from arffkit.dataset.columns import Column, columns_of
from arffkit.dataset.dataset import Dataset
from arffkit.filters.attribute.missing import filled
from arffkit.filters.mapping import check_finite
from arffkit.filters.statistics import typical_values
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Floats
from arffkit.selection.base import EITHER_CLASS, AttributeEvaluator


class _Centred(NamedTuple):
    """A column's deviations from its mean, and the sum of their squares, which is 0 for a constant."""

    deviations: Floats
    squares: float


@dataclass(frozen=True)
class CorrelationAttributeEval(AttributeEvaluator):
    """Pearson's correlation of an attribute with the class. Labels count as columns of 0 and 1."""

    weka_class = "weka.attributeSelection.CorrelationAttributeEval"
    unsupported_flags = (("-D", "the correlation of each label"),)
    capabilities = replace(EITHER_CLASS, takes_weights=True)

    @np.errstate(over="ignore", invalid="ignore")
    def merits(self, data: Dataset) -> Floats:
        """Weights only decide what a missing value is filled with."""
        data = data.labelled()
        score, fills = _scorer(next(columns_of(data, [data.class_column]))), typical_values(data)[data.inputs]
        columns = tracked(columns_of(data, data.inputs), "Attributes", len(fills))
        merits = np.zeros(len(fills))
        for place, column in enumerate(columns):
            values = filled(column.values, np.nan_to_num(fills[place]))
            if column.attribute.is_nominal:
                merits[place] = _mean_size([(count, score(own)) for count, own in _indicators(values)])
            else:
                merits[place] = score(_centred(values))
        check_finite(data, np.array(data.inputs), merits, self.name)
        return merits

    def text(self, header: Dataset) -> str:
        return "\tCorrelation Ranking Filter"


def _scorer(target: Column) -> Callable[[_Centred], float]:
    """A column's score against the class. It keeps its sign only against a numeric one."""
    if target.attribute.is_nominal:
        classes = list(_indicators(target.values))
        return lambda column: _mean_size([(count, _pearson(column, own)) for count, own in classes])
    centred = _centred(target.values)
    return lambda column: _pearson(column, centred)


def _indicators(labels: Floats) -> Iterator[tuple[int, _Centred]]:
    """For each label that occurs, its row count and its column of 0 and 1."""
    for label, count in enumerate(np.bincount(labels.astype(np.intp)).tolist()):
        if count:
            yield count, _centred((labels == label).astype(float))


def _mean_size(scores: list[tuple[int, float]]) -> float:
    """The mean of the scores' sizes, each weighted by its row count."""
    return running_sum([count * abs(score) for count, score in scores]) / sum(count for count, _ in scores)


def _centred(values: Floats) -> _Centred:
    deviations = values - running_sum(values) / len(values)
    return _Centred(deviations, running_sum(deviations * deviations) if values.min() < values.max() else 0.0)


def _pearson(first: _Centred, second: _Centred) -> float:
    squares = first.squares * second.squares
    if not math.isfinite(squares):
        return math.nan
    return running_sum(first.deviations * second.deviations) / math.sqrt(squares) if squares else 0.0
