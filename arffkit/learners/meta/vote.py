"""Vote, which combines the answers of several learners by a fixed rule."""

from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from arffkit.arithmetic.sums import row_sums
from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.learners.bags import mean_answers
from arffkit.learners.base import Learner, labelled_rows
from arffkit.learners.cache import FitCache
from arffkit.learners.meta.wrapping import Wrapper, Wrapping, base_learners, require_members, warnings_of
from arffkit.learners.model import ClassificationModel, Model, ModelSize, RegressionModel
from arffkit.runtime.threads import map_threads
from arffkit.saving.records import Floats, require
from arffkit.schemes.capabilities import Capabilities
from arffkit.schemes.options import option, seed, switch
from arffkit.schemes.values import Choice

#: Each rule, with its name in the model's text.
_TITLES = {
    "average": "Average",
    "product": "Product",
    "majority": "Majority Voting",
    "min": "Minimum",
    "max": "Maximum",
    "median": "Median",
}
_RULES = Choice(
    tuple(_TITLES), (("soft", "average"), ("hard", "majority")), ("AVG", "PROD", "MAJ", "MIN", "MAX", "MED")
)
_RULES_FOR = {
    "nominal": ("average", "product", "majority", "min", "max"),
    "numeric": ("average", "min", "max", "median"),
}
_TRUE_MEDIAN = (
    "Vote: of an odd number of answers, arffkit takes the middle one as the median. Weka takes the one below it, "
    "so its figures differ."
)


@dataclass(frozen=True)
class Vote(Wrapper):
    """Several learners, each trained on all the rows, whose answers are combined by a fixed rule."""

    weka_class = "weka.classifiers.meta.Vote"
    unsupported_flags = (("-P", "a model that Weka saved"),)

    random_state: int = seed()
    estimators: tuple[Learner, ...] = base_learners()
    rule: str = option(
        "-R",
        "average",
        _RULES,
        "How answers are combined. Product and majority need a nominal class, and median a numeric one.",
        synonyms=("combinationRule", "voting"),
    )
    print_models: bool = switch("-do-not-print", "Put every model in the text.", default=True)

    @property
    def capabilities(self) -> Capabilities:
        shared = super().capabilities
        return replace(shared, classes=tuple(kind for kind in shared.classes if self.rule in _RULES_FOR[kind]))

    @property
    def gives_probabilities(self) -> bool:
        return self.rule != "majority"

    def usual_grid(self) -> dict[str, tuple[object, ...]]:
        return {"rule": ("average", "min", "max")}

    def check_class(self, data: Dataset) -> None:
        target = data.class_attribute
        if self.rule not in (rules := _RULES_FOR.get(target.class_kind, _TITLES)):
            raise DataError(
                f"{data.title}: the class, {target.name!r}, is {target.kind}, so Vote cannot use the rule {self.rule}. "
                f"Choose from {', '.join(rules)}, as with {control('--set', {'rule': 'average'})}."
            )
        super().check_class(data)

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        labelled_rows(data)
        data = data.labelled()

        def fit_member(learner: Learner) -> Model:
            return learner.fit(Wrapping(data, self.random_state).rows_for(learner, data))

        models = tuple(map_threads(fit_member, self.estimators, "Fitting"))
        departs = self.rule == "median" and len(models) > 1 and len(models) % 2 == 1
        record: type[_Voters] = VoteModel if data.class_attribute.is_nominal else VoteRegressionModel
        return record(self, data.header(), models, warnings=warnings_of(models) + (_TRUE_MEDIAN,) * departs)


@dataclass(frozen=True, eq=False, repr=False)
class _Voters(Model, saved=False):
    options: Vote
    models: tuple[Model, ...]

    def trained_learner(self) -> Learner:
        return replace(self.options, estimators=tuple(model.trained_learner() for model in self.models))

    def size(self) -> ModelSize:
        return ModelSize(len(self.models), "models")

    def text(self) -> str:
        lines = "".join(f"\t{model.trained_learner().weka_line}\n" for model in self.models)
        text = (
            f"Vote combines the probability distributions of these base learners:\n{lines}"
            f"using the '{_TITLES[self.options.rule]}' combination rule \n"
        )
        if self.options.print_models:
            text += "\nAll the models:\n\n" + "".join(f"{model.text()}\n" for model in self.models)
        return text

    def validate(self) -> None:
        super().validate()
        require_members(self.models, len(self.options.estimators), self.header)
        rules = _RULES_FOR[self.header.class_attribute.class_kind]
        require(self.options.rule in rules, "the rule does not suit the class")


@dataclass(frozen=True, eq=False, repr=False)
class VoteModel(_Voters, ClassificationModel):
    def _probabilities(self, data: Dataset) -> Floats:
        """Weka normalises twice, and the second pass moves last bits that decide ties in the ROC area."""
        answers, rule = [model.predict_proba(data) for model in self.models], self.options.rule
        if rule == "majority":
            return _majority(answers)
        if rule == "product":
            return _normalised(_normalised(_product(answers)))
        combine = {"average": np.add, "min": np.minimum, "max": np.maximum}[rule]
        return _normalised(_normalised(reduce(combine, answers)))


def _normalised(scores: Floats) -> Floats:
    totals = row_sums(scores)[:, None]
    return np.divide(scores, totals, out=scores.copy(), where=totals > 0)


def _product(answers: list[Floats]) -> Floats:
    """A member that leaves a row unclassified has no say in it."""
    answered = [row_sums(own)[:, None] > 0 for own in answers]
    factors = (np.where(has_say, own, 1.0) for has_say, own in zip(answered, answers, strict=True))
    return reduce(np.multiply, factors) * np.any(answered, axis=0)


def _majority(answers: list[Floats]) -> Floats:
    """A member votes for each of its most probable classes. A tie goes to the class with the best average."""
    votes = np.sum([(own == own.max(axis=1, keepdims=True)) & (own > 0) for own in answers], axis=0)
    is_tied = (votes == votes.max(axis=1, keepdims=True)).sum(axis=1) > 1
    winners = np.where(is_tied, _normalised(reduce(np.add, answers)).argmax(axis=1), votes.argmax(axis=1))
    return ((winners[:, None] == np.arange(votes.shape[1])) & votes.any(axis=1, keepdims=True)).astype(float)


@dataclass(frozen=True, eq=False, repr=False)
class VoteRegressionModel(_Voters, RegressionModel):
    def _predictions(self, data: Dataset) -> Floats:
        """A member that gives a row no number has no say in it."""
        answers, rule = [model.predict(data) for model in self.models], self.options.rule
        if rule == "average":
            return mean_answers(answers, len(data))
        if rule == "median":
            middles = (np.count_nonzero(~np.isnan(answers), axis=0) - 1) // 2
            return np.sort(answers, axis=0)[middles, np.arange(len(data))]
        return reduce(np.fmin if rule == "min" else np.fmax, answers)
