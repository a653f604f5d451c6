"""Bagging, over any learner."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from arffkit.arithmetic.generator import JavaRandom
from arffkit.dataset.dataset import Dataset
from arffkit.errors import OptionError
from arffkit.learners.bags import MOST_BAGS, Bags, OutOfBag, bagging_text, mean_answers, vote_shares
from arffkit.learners.base import Learner, labelled_rows
from arffkit.learners.cache import FitCache
from arffkit.learners.copies import first_copies
from arffkit.learners.meta.wrapping import (
    Wrapper,
    answers_of,
    base_learner,
    replaced_seed_warnings,
    require_members,
    warnings_of,
    wekas_threads,
    with_next_seed,
)
from arffkit.learners.model import ClassificationModel, Model, ModelSize, RegressionModel, testing_in_order
from arffkit.runtime.compiler import workload
from arffkit.runtime.threads import map_threads
from arffkit.saving.records import Floats, Indices
from arffkit.schemes.options import option, seed, switch
from arffkit.schemes.values import Whole
from arffkit.scoring.summary import RegressionSummary, Summary

_UNCHANGED_IBK = (
    "Bagging: in Weka, scoring the out-of-bag rows (-O) also widens each IBk's ranges. Here it changes no model, so "
    "the figures can differ from Weka's. Without -O they agree."
)


@dataclass(frozen=True)
class Bagging(Wrapper):
    """Models of one learner, each trained on its own sample of the rows, whose answers are averaged."""

    weka_class = "weka.classifiers.meta.Bagging"
    unsupported_flags = (
        ("-store-out-of-bag-predictions", "stored out-of-bag predictions"),
        ("-output-out-of-bag-complexity-statistics", "entropy statistics"),
    )

    bag_percent: int = option(
        "-P", 100, Whole(1, 100), "The size of each sample, in percent of the rows.", synonyms=("bagSizePercent",)
    )
    oob_score: bool = switch(
        "-O", "Score each training row with the models that did not see it.", synonyms=("calcOutOfBag",)
    )
    copies_as_weights: bool = switch(
        "-represent-copies-using-weights",
        "Give a row that is drawn several times a weight, in place of copies.",
        synonyms=("representCopiesUsingWeights",),
    )
    print_models: bool = switch("-print", "Put every model in the text.", synonyms=("printClassifiers",))
    random_state: int = seed()
    slots: int = wekas_threads("-num-slots")
    n_estimators: int = option(
        "-I",
        10,
        Whole(1, MOST_BAGS),
        "The number of models.",
        synonyms=("numIterations",),
        stops=(1, 2, 3, 5, 10, 20, 50, 100),
    )
    estimator: Learner = base_learner("REPTree")

    def usual_grid(self) -> dict[str, tuple[object, ...]]:
        return {"n_estimators": (1, 3, 10, 30), "bag_percent": (25, 50, 100)}

    def check(self, data: Dataset) -> None:
        if self.copies_as_weights and not self.estimator.capabilities.uses_weights:
            raise OptionError(
                f"Bagging: {self.estimator.name} cannot be given weights in place of copies. "
                "Leave out copies_as_weights (-represent-copies-using-weights)."
            )
        super().check(data)

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        labelled_rows(data)
        models, out_of_bag = [], OutOfBag(data) if self.oob_score else None
        with workload(self.n_estimators):
            for model, counts in self._bagged_models(data, cache):
                models.append(model)
                if out_of_bag and len(unseen := np.flatnonzero(counts == 0)):
                    with testing_in_order():
                        out_of_bag.add(answers_of(model, data.take(unseen)), unseen)
        warnings = warnings_of(models) + self._warnings()
        record: type[_Bagged] = BaggingModel if data.class_attribute.is_nominal else BaggingRegressionModel
        return record(self, data.header(), tuple(models), out_of_bag and out_of_bag.summary(), warnings=warnings)

    def _warnings(self) -> tuple[str, ...]:
        departs = self.oob_score and ".lazy.IBk " in self.estimator.scheme
        return replaced_seed_warnings(self, f"Bagging -S 2 -W {self.estimator.name}") + (_UNCHANGED_IBK,) * departs

    def _bagged_models(self, data: Dataset, cache: FitCache) -> Iterator[tuple[Model, Indices]]:
        """Each model in order, with how often each row is in its bag."""
        bags, random = Bags(data, self.bag_percent, self.random_state), JavaRandom(self.random_state)
        bases = [with_next_seed(self.estimator, random.next_int) for _ in range(self.n_estimators)]
        copies = first_copies(data)

        def fit_bag(number: int) -> tuple[Model, Indices]:
            base, (rows,) = bases[number], bags.draw([number])
            counts = bags.counts(rows)
            if self.copies_as_weights:
                return base.fit(data.with_weights(counts.astype(float)).take(counts > 0)), counts
            return base.fit_drawn(data, rows if copies is None else copies[rows], cache), counts

        return map_threads(fit_bag, range(self.n_estimators), "Bagging")


@dataclass(frozen=True, eq=False, repr=False)
class _Bagged(Model, saved=False):
    options: Bagging
    models: tuple[Model, ...]
    #: The out-of-bag estimate, if it was asked for.
    out_of_bag: Any

    def size(self) -> ModelSize:
        return ModelSize(len(self.models), "models")

    def text(self) -> str:
        texts = (model.text() for model in self.models) if self.options.print_models else None
        return bagging_text(len(self.models), self.options.estimator.weka_line, texts, self.out_of_bag)

    def validate(self) -> None:
        super().validate()
        require_members(self.models, self.options.n_estimators, self.header)


@dataclass(frozen=True, eq=False, repr=False)
class BaggingModel(_Bagged, ClassificationModel):
    out_of_bag: Summary | None

    def _probabilities(self, data: Dataset) -> Floats:
        with workload(len(self.models)):
            votes = (model.predict_proba(data) for model in self.models)
            return vote_shares(sum(votes, np.zeros((len(data), len(self.labels)))))


@dataclass(frozen=True, eq=False, repr=False)
class BaggingRegressionModel(_Bagged, RegressionModel):
    out_of_bag: RegressionSummary | None

    def _predictions(self, data: Dataset) -> Floats:
        with workload(len(self.models)):
            return mean_answers((model.predict(data) for model in self.models), len(data))
