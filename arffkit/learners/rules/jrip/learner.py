"""JRip's options, and its fitted list of rules."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from arffkit.arithmetic.numbers import decimal_text, java_text
from arffkit.dataset.dataset import Dataset
from arffkit.learners.base import Learner
from arffkit.learners.cache import FitCache
from arffkit.learners.model import Model
from arffkit.learners.rules.rule_list import Rule, RuleList, RuleModel
from arffkit.schemes.options import When, option, switch
from arffkit.schemes.values import Real, Whole

_WITH_PRUNING = When("pruning", (True,))


class _Long(Whole):
    """A whole number that fits Java's long. Its text is read exactly, which a float would not do."""

    def convert(self, given: Any) -> int:
        return super().convert(int(given) if isinstance(given, str) and given.lstrip("-").isdecimal() else given)

    def describe(self) -> str:
        return "a whole number of 64 bits"


@dataclass(frozen=True)
class JRip(Learner):
    """RIPPER: rules for each class in turn, from the rarest, grown, pruned and then optimised."""

    weka_class = "weka.classifiers.rules.JRip"
    unsupported_flags = (("-D", "debugging output"),)

    folds: int = option("-F", 3, Whole(least=2), "One of so many prunes each rule.", needs=_WITH_PRUNING)
    min_weight: float = option(
        "-N",
        2.0,
        Real(least=0),
        "The least weight of its own class that a rule must cover.",
        synonyms=("minNo",),
        stops=(1, 2, 3, 5, 10, 20, 50),
    )
    optimizations: int = option(
        "-O", 2, Whole(least=0), "Passes that revise or replace each rule.", stops=(0, 1, 2, 3, 5), needs=_WITH_PRUNING
    )
    random_state: int = option(
        "-S", 1, _Long(-(2**63), 2**63 - 1, none=1), "The seed of the random numbers.", synonyms=("seed",)
    )
    check_error_rate: bool = switch(
        "-E", "Reject a rule that is wrong half the time.", default=True, synonyms=("checkErrorRate",)
    )
    pruning: bool = switch("-P", "Prune and optimise the rules.", default=True, synonyms=("usePruning",))

    def usual_grid(self) -> dict[str, tuple[object, ...]]:
        return {"min_weight": (1, 2, 5, 10, 20), **({"optimizations": (0, 1, 2, 5)} if self.pruning else {})}

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        from arffkit.learners.rules.jrip.ripper import RipperSettings, find_rules
        from arffkit.learners.trees.engine.held_out import check_folds
        from arffkit.learners.trees.engine.ranking import labelled_columns

        check_folds(data, self.folds, self.name)
        data, columns = labelled_columns(data, cache)
        settings = RipperSettings(*(getattr(self, name) for name in RipperSettings._fields))
        rules = RuleList.of(list(find_rules(data, columns, settings)), columns.class_count)
        return JRipModel(self, data.header(), rules)


@dataclass(frozen=True, eq=False, repr=False)
class JRipModel(RuleModel):
    options: JRip

    def _line(self, rule: Rule) -> str:
        tests = " and ".join(f"({text})" for text in self._condition_texts(rule, partial(decimal_text, decimals=6)))
        answer = f"{self.header.class_attribute.name}={self.labels[rule.label]}"
        return f"{tests} => {answer} ({java_text(rule.weight)}/{java_text(rule.errors)})\n"

    def text(self) -> str:
        return (
            f"JRIP rules:\n{'=' * 11}\n\n{''.join(map(self._line, self.rules))}\nNumber of Rules : {len(self.rules)}\n"
        )
