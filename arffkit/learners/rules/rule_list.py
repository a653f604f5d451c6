"""An ordered list of rules, which is the model of JRip, PART and Prism."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple, Self

import numpy as np

from arffkit.arithmetic.tolerance import EPSILON
from arffkit.dataset.dataset import Dataset
from arffkit.learners.model import ClassificationModel, ModelSize
from arffkit.runtime.progress import tracked
from arffkit.saving.records import (
    Floats,
    Indices,
    Int8s,
    Record,
    require,
    require_finite,
    require_shape,
    require_within,
)

#: The relations between a row's value and a condition's. The first two are for labels, and the others for numbers.
IS, IS_NOT, AT_MOST, ABOVE, AT_LEAST = range(5)
_SYMBOLS = ("=", "!=", "<=", ">", ">=")
_COMPARISONS: Any = (np.equal, np.not_equal, np.less_equal, np.greater, np.greater_equal)
#: Rows are predicted in blocks with so many tested values, which bounds the memory that sparse data needs.
_BLOCK_CELLS = 5_000_000


class Condition(NamedTuple):
    attribute: int
    relation: int
    value: float  # a threshold, or a label's index
    share: float = 0.0  # how much of a row that lacks the value passes

    def holds_for(self, values: Floats) -> Any:
        """Whether each value passes. It is for known values only if the relation is IS_NOT."""
        return _COMPARISONS[self.relation](values, self.value)


class Rule(NamedTuple):
    conditions: Sequence[Condition]
    label: int
    weight: float  # of the training rows that it was credited with
    errors: float  # the part of that weight which is not of its label
    probabilities: Floats  # [class]


@dataclass(frozen=True, eq=False, repr=False)
class RuleList(Record):
    """The fields of all the rules and of all their conditions, as arrays."""

    #: [rule]: its number of conditions, and the other fields of Rule.
    lengths: Indices
    labels: Indices
    weights: Floats
    errors: Floats
    probabilities: Floats
    #: [condition], rule after rule: the fields of Condition.
    attributes: Indices
    relations: Int8s
    values: Floats
    shares: Floats

    @classmethod
    def of(cls, rules: Sequence[Rule], class_count: int) -> Self:
        conditions = np.array([condition for rule in rules for condition in rule.conditions], float).reshape(-1, 4)
        return cls(
            np.array([len(rule.conditions) for rule in rules], np.intp),
            np.array([rule.label for rule in rules], np.intp),
            np.array([rule.weight for rule in rules], float),
            np.array([rule.errors for rule in rules], float),
            np.array([rule.probabilities for rule in rules], float).reshape(-1, class_count),
            conditions[:, 0].astype(np.intp),
            conditions[:, 1].astype(np.int8),
            conditions[:, 2].copy(),
            conditions[:, 3].copy(),
        )

    def __len__(self) -> int:
        return len(self.lengths)

    def __iter__(self) -> Iterator[Rule]:
        return iter(self._rules)

    @cached_property
    def _rules(self) -> list[Rule]:
        conditions = map(Condition, *(x.tolist() for x in (self.attributes, self.relations, self.values, self.shares)))
        own = [tuple(islice(conditions, length)) for length in self.lengths.tolist()]
        return list(map(Rule, own, *(x.tolist() for x in (self.labels, self.weights, self.errors)), self.probabilities))

    def validate(self) -> None:
        rules, conditions = (self.lengths.size,), (self.attributes.size,)
        for name in ("lengths", "labels", "weights", "errors"):
            require_finite(getattr(self, name), rules, f"rules' {name}")
        for name in ("attributes", "relations", "values", "shares"):
            require_shape(getattr(self, name), conditions, f"conditions' {name}")
        require_within(self.lengths, 0, self.attributes.size, "lengths of the rules")
        require(self.lengths.sum() == self.attributes.size, "the rules do not add up to their conditions")
        require_within(self.relations, IS, AT_LEAST, "relations")
        for name in ("shares", "probabilities"):
            require_within(getattr(self, name), 0, 1 + EPSILON, name)
        for name in ("weights", "errors"):
            require_within(getattr(self, name), -1e100, 1e100, name)


@dataclass(frozen=True, eq=False, repr=False)
class RuleModel(ClassificationModel):
    """The first rule that covers a row gives its probabilities. A row that no rule covers is unclassified.

    A rule may cover only a share of a row with missing values. The rest of the row then goes on to the later rules.
    """

    rules: RuleList

    def size(self) -> ModelSize:
        return ModelSize(len(self.rules), "rules")

    def _probabilities(self, data: Dataset) -> Floats:
        tested, result = sorted(set(self.rules.attributes.tolist())), np.zeros((len(data), len(self.labels)))
        step = 1 + _BLOCK_CELLS // (1 + len(tested))
        for first in tracked(range(0, len(data), step), "Predicting", -(-len(data) // step)):
            block = data.take(slice(first, first + step)).select(tested).dense()
            self._add_answers(dict(zip(tested, np.ascontiguousarray(block.T), strict=True)), result[first:][:step])
        return result

    def _add_answers(self, columns: dict[int, Floats], sums: Floats) -> None:
        open_rows, uncovered = np.arange(len(sums)), np.ones(len(sums))
        for rule in self.rules:
            rows, cover = _cover(rule.conditions, columns, open_rows)
            if len(rows):
                sums[rows] += uncovered[rows, None] * (cover[:, None] * rule.probabilities)
                uncovered[rows] *= 1 - cover
                open_rows = open_rows[uncovered[open_rows] > EPSILON]

    def _condition_texts(self, rule: Rule, write_number: Callable[[float], str] = str) -> Iterator[str]:
        for index, relation, value, _ in rule.conditions:
            attribute = self.header.attributes[index]
            text = attribute.labels[int(value)] if relation <= IS_NOT else write_number(value)
            yield f"{attribute.name} {_SYMBOLS[relation]} {text}"

    def validate(self) -> None:
        super().validate()
        rules, label_counts = self.rules, np.array([len(attribute.labels) for attribute in self.header.attributes])
        require_shape(rules.probabilities, (len(rules), len(self.labels)), "rules' probabilities")
        require_within(rules.labels, 0, len(self.labels) - 1, "rules' labels")
        require(np.isin(rules.attributes, self.header.inputs).all(), "a condition does not test an input")
        declared = (rules.values >= 0) & (rules.values < label_counts[rules.attributes])
        require(declared[rules.relations <= IS_NOT].all(), "a condition names a label that is not declared")


def _cover(conditions: Sequence[Condition], columns: dict[int, Floats], rows: Indices) -> tuple[Indices, Floats]:
    """Those of the rows that the conditions cover, and the share of each that they cover."""
    cover = np.ones(len(rows))
    for condition in conditions:
        values = columns[condition.attribute][rows]
        cover = cover * np.where(np.isnan(values), condition.share, condition.holds_for(values))
        kept = (cover > EPSILON).nonzero()[0]
        rows, cover = rows[kept], cover[kept]
    return rows, cover
