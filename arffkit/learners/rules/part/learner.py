"""PART's options, and its fitted list of rules."""

from dataclasses import dataclass
from typing import Any

from arffkit.dataset.dataset import Dataset
from arffkit.learners.cache import FitCache
from arffkit.learners.model import Model
from arffkit.learners.rules.rule_list import AT_MOST, RuleList, RuleModel
from arffkit.learners.trees.j48.options import C45Options, leading_classes, leaf_text
from arffkit.runtime.progress import counting_down
from arffkit.saving.records import Indices


@dataclass(frozen=True)
class PART(C45Options):
    """A list of rules, each the largest leaf of a partial C4.5 tree on the rows that are left."""

    weka_class = "weka.classifiers.rules.PART"

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        from arffkit.learners.rules.part.covering import Covering
        from arffkit.learners.trees.engine.ranking import labelled_columns
        from arffkit.learners.trees.j48.building import sign_zeros

        data, columns = labelled_columns(data, cache)
        covering = Covering(self, data, columns, self._divided(data, shuffles_first=True), self._settings(columns))
        found = [covering.next_rule() for _ in counting_down(lambda: covering.rows_left, "Finding rules")]
        rules = RuleList.of(found, columns.class_count)
        if self.actual_thresholds:
            sign_zeros(rules.values, rules.attributes, rules.relations >= AT_MOST, data)
        return PARTModel(self, data.header(), rules)


@dataclass(frozen=True, eq=False, repr=False)
class PARTModel(RuleModel):
    options: PART

    def vote(self, data: Any) -> Indices:
        """A class must lead by more than a millionth."""
        return leading_classes(self.predict_proba(data))

    def text(self) -> str:
        rules = "".join(
            " AND\n".join(self._condition_texts(rule, self.options.threshold_text))
            + f": {leaf_text(self.labels[rule.label], rule.weight, rule.errors)}\n\n"
            for rule in self.rules
        )
        return f"PART decision list\n{'-' * 18}\n\n{rules}Number of Rules  : \t{len(self.rules)}\n"
