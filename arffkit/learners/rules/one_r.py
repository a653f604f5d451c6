"""OneR: the one attribute that best predicts the class."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from arffkit.arithmetic.numbers import java_text
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.columns import Column, columns_of, run_starts
from arffkit.dataset.dataset import Dataset
from arffkit.learners.base import Learner, labelled_rows
from arffkit.learners.cache import FitCache
from arffkit.learners.encoding import refuse_infinities
from arffkit.learners.model import ClassificationModel, Model, ModelSize
from arffkit.learners.rules.zero_r import ZeroRModel
from arffkit.runtime.compiler import kernel, workload
from arffkit.runtime.threads import map_threads, threads_for
from arffkit.saving.records import Floats, Indices, require, require_finite, require_shape, require_within
from arffkit.schemes.capabilities import Capabilities
from arffkit.schemes.options import option
from arffkit.schemes.values import Whole


@dataclass(frozen=True)
class OneR(Learner):
    """One rule on the best single attribute: a class for each of its labels or ranges."""

    weka_class = "weka.classifiers.rules.OneR"
    capabilities = Capabilities(uses_weights=False, takes_weights=False)

    min_bucket: int = option(
        "-B",
        6,
        Whole(least=1),
        "The least number of rows of its own class in a range of a number.",
        synonyms=("minBucketSize",),
        stops=(1, 2, 3, 6, 10, 20, 50),
    )

    @property
    def gives_probabilities(self) -> bool:
        return False

    def usual_grid(self) -> dict[str, tuple[object, ...]]:
        return {"min_bucket": (1, 3, 6, 10, 20, 50)}

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        labelled_rows(data)
        data = data.labelled()
        refuse_infinities(data)
        counts = np.bincount(data.classes, minlength=len(data.class_attribute.labels))
        by_class = np.split(
            np.argsort(data.classes.astype(np.min_scalar_type(len(counts))), kind="stable"), counts.cumsum()[:-1]
        )

        def rule_for(column: Column) -> _Rule | None:
            values = np.ascontiguousarray(column.values)
            return _rule(column.attribute, [np.sort(values[rows]) for rows in by_class], self.min_bucket)

        with threads_for(len(data)), workload(len(data.inputs)):
            rules = map_threads(rule_for, columns_of(data, data.inputs), "Trying attributes", len(data.inputs))
            candidates = ((index, rule) for index, rule in zip(data.inputs, rules, strict=True) if rule)
            best = max(candidates, key=lambda candidate: candidate[1].correct, default=None)
        if best is None:
            return OneRStandIn(self, data.header(), data.class_weights(start=1.0))
        return OneRModel(self, data.header(), best[0], *best[1], len(data))


class _Rule(NamedTuple):
    cuts: Floats
    classes: Indices
    missing_class: int | None
    correct: int


class _Tallies(NamedTuple):
    """How many rows have each pair of a value and a class, in the order of values and then of classes."""

    values: Floats
    classes: Indices
    counts: Indices


def _rule(attribute: Attribute, by_class: list[Floats], min_bucket: int) -> _Rule | None:
    """`by_class` has each class's values in ascending order. A number with no known value gives no rule."""
    known = [values[: np.searchsorted(values, np.nan)] for values in by_class]
    missing = np.subtract(list(map(len, by_class)), list(map(len, known)))
    tallies = _tallies(known)
    if attribute.is_nominal:
        counts = np.zeros((len(attribute.labels), len(by_class)), np.intp)
        counts[tallies.values.astype(np.intp), tallies.classes] = tallies.counts
        cuts, classes, correct = np.empty(0), counts.argmax(axis=1), counts.max(axis=1).sum()
    elif tallies.values.size:
        cuts, classes, correct = _ranges(tallies, len(by_class), min_bucket)
    else:
        return None
    return _Rule(cuts, classes, int(missing.argmax()) if missing.any() else None, int(correct + missing.max()))


def _tallies(by_class: list[Floats]) -> _Tallies:
    parts = []
    for label, values in enumerate(by_class):
        starts = run_starts(values)
        parts.append((values[starts[1:] - 1], np.full(len(starts) - 1, label), starts[1:] - starts[:-1]))
    values, classes, counts = map(np.concatenate, zip(*parts, strict=True))
    order = np.argsort(values, kind="stable")
    return _Tallies(values[order], classes[order], counts[order])


def _ranges(tallies: _Tallies, class_count: int, min_bucket: int) -> tuple[Floats, Indices, int]:
    """The cuts, the class of each range, and the number of rows that they get right."""
    starts, classes = np.zeros((2, len(tallies.values)), np.intp)
    count, correct = _fill_buckets(tallies, min_bucket, np.zeros(class_count, np.intp), starts, classes)
    kept = np.flatnonzero(np.diff(classes[:count], prepend=-1))  # neighbours of one class are joined
    above = starts[kept[1:]]
    return tallies.values[above - 1] / 2 + tallies.values[above] / 2, classes[kept], correct


@kernel(steps=lambda starts: 2 * len(starts))
def _fill_buckets(tallies: _Tallies, min_bucket: int, totals: Any, starts: Any, majorities: Any) -> tuple[int, int]:
    """Note each bucket's first tally and its class. Return the number of buckets, and of rows that they get right."""
    values, classes, counts = tallies
    bucket = majority = correct = start = 0
    while start < len(values):
        end, largest = start + 1, start
        while end < len(values) and values[end] == values[start]:
            largest = end if counts[end] > counts[largest] else largest
            end += 1
        if totals[majority] >= min_bucket and classes[largest] != majority:
            correct += totals[majority]
            for tally in range(starts[bucket], start):
                totals[classes[tally]] = 0
            bucket += 1
            starts[bucket] = start
        for tally in range(start, end):
            label = classes[tally]
            totals[label] += counts[tally]
            if totals[label] > totals[majority] or (totals[label] == totals[majority] and label < majority):
                majority = label
        majorities[bucket], start = majority, end
    return bucket + 1, correct + totals[majority]


@dataclass(frozen=True, eq=False, repr=False)
class OneRModel(ClassificationModel):
    attribute_index: int
    #: Between the ranges of a number. A value equal to a cut is in the range above it.
    cuts: Floats
    #: The class for each label or range.
    classes: Indices
    #: The class for a missing value, if the training rows had any.
    missing_class: int | None
    #: How many training rows the rule gets right, and how many there were.
    correct: int
    row_count: int

    @property
    def attribute(self) -> Attribute:
        return self.header.attributes[self.attribute_index]

    def _probabilities(self, data: Dataset) -> Floats:
        values = data.column(self.attribute_index)
        groups = values if self.attribute.is_nominal else np.searchsorted(self.cuts, values, side="right")
        groups = np.where(np.isnan(values), len(self.classes), groups).astype(np.intp)
        classes = np.append(self.classes, self.missing_class or 0)[groups]
        return (classes[:, None] == np.arange(len(self.labels))).astype(float)

    def size(self) -> ModelSize:
        return ModelSize(len(self.classes) + (self.missing_class is not None), "rules")

    def _conditions(self) -> list[str]:
        if self.attribute.is_nominal:
            return list(self.attribute.labels)
        cuts = list(map(java_text, self.cuts))
        return [*(f"< {cut}" for cut in cuts), f">= {cuts[-1]}"] if cuts else ["not ?"]

    def text(self) -> str:
        groups = list(zip(self._conditions(), self.classes.tolist(), strict=True))
        groups += [] if self.missing_class is None else [("?", self.missing_class)]
        lines = "".join(f"\t{condition}\t-> {self.labels[label]}\n" for condition, label in groups)
        return f"{self.attribute.name}:\n{lines}({self.correct}/{self.row_count} instances correct)\n"

    def validate(self) -> None:
        super().validate()
        require(self.attribute_index in self.header.inputs, "the rule tests no known attribute")
        require_finite(self.cuts, (self.cuts.size,), "cuts")
        require_shape(self.classes, (len(self._conditions()),), "classes of the rule")
        require_within(self.classes, 0, len(self.labels) - 1, "classes of the rule")
        require(0 <= (self.missing_class or 0) < len(self.labels), "the class for a missing value is not declared")


@dataclass(frozen=True, eq=False, repr=False)
class OneRStandIn(ZeroRModel):
    """With no input to test, ZeroR's class gets all the probability."""

    def _probabilities(self, data: Dataset) -> Floats:
        return np.tile(np.arange(len(self.labels)) == self.class_weights.argmax(), (len(data), 1)).astype(float)
