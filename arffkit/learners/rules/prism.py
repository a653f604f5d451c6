"""Prism, Cendrowska's covering algorithm for nominal inputs."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from arffkit.dataset.dataset import Dataset
from arffkit.learners.base import Learner
from arffkit.learners.cache import FitCache
from arffkit.learners.model import Model
from arffkit.learners.rules.rule_list import IS, Condition, Rule, RuleList, RuleModel
from arffkit.runtime.progress import counting_down, tracked
from arffkit.saving.records import Booleans, Indices
from arffkit.schemes.capabilities import Capabilities


@dataclass(frozen=True)
class Prism(Learner):
    """Rules that cover each class exactly, with no pruning. It takes only nominal inputs."""

    weka_class = "weka.classifiers.rules.Prism"
    capabilities = Capabilities(inputs=("nominal",), uses_weights=False, takes_weights=False, takes_missing=False)

    @property
    def gives_probabilities(self) -> bool:
        return False

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        covering, count = _Covering(data.labelled()), len(data.class_attribute.labels)
        rules = [rule for label in tracked(range(count), "Finding rules", count) for rule in covering.rules_for(label)]
        return PrismModel(self, data.header(), RuleList.of(rules, count))


class _Covering:
    """Each possible test has a number, in the order of the inputs and their labels."""

    def __init__(self, data: Dataset) -> None:
        counts = np.array([len(data.attributes[index].labels) for index in data.inputs], np.intp)
        self._data, self._inputs, self._firsts = data, data.inputs, np.cumsum(counts) - counts
        self._input_of_test = np.repeat(np.arange(len(counts)), counts)
        #: [row, input]: the test that the row passes.
        self._tests = data.select(data.inputs).dense().astype(np.intp) + self._firsts

    def rules_for(self, label: int) -> Iterator[Rule]:
        positive, left = self._data.classes == label, np.ones(len(self._data), bool)
        certainty = np.arange(len(self._data.class_attribute.labels)) == label
        for _ in counting_down(lambda: (positive & left).sum(), "Finding rules"):
            conditions, rows = self._grow(np.flatnonzero(left), positive)
            left[rows] = False
            yield Rule(conditions, label, len(rows), (~positive[rows]).sum(), certainty.astype(float))

    def _grow(self, rows: Indices, positive: Booleans) -> tuple[list[Condition], Indices]:
        """The conditions of one rule, and the rows that it covers."""
        conditions, unused = [], np.ones(len(self._inputs), bool)
        while unused.any() and not positive[rows].all():
            test = self._best_test(rows, rows[positive[rows]], unused)
            index = self._input_of_test[test]
            conditions.append(Condition(self._inputs[index], IS, test - self._firsts[index]))
            rows, unused[index] = rows[self._tests[rows, index] == test], False
        return conditions, rows

    def _best_test(self, rows: Indices, positive_rows: Indices, unused: Booleans) -> int:
        """The most precise test. Ties go to the one that covers more rows, and then to the first."""
        count = len(self._input_of_test)
        covered, right = (np.bincount(self._tests[own].ravel(), minlength=count) for own in (rows, positive_rows))
        precision = unused[self._input_of_test] * right / np.maximum(covered, 1)
        return int(np.argmax(right * (precision == precision.max())))


@dataclass(frozen=True, eq=False, repr=False)
class PrismModel(RuleModel):
    options: Prism

    def _line(self, rule: Rule) -> str:
        tests = "\n   and ".join(self._condition_texts(rule))
        return f"{f'If {tests} then ' if tests else ''}{self.labels[rule.label]}\n"

    def text(self) -> str:
        return f"Prism rules\n{'-' * 10}\n{''.join(map(self._line, self.rules))}"
