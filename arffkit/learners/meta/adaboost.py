"""AdaBoostM1, over any learner."""

from dataclasses import dataclass, replace

import numpy as np

from arffkit.arithmetic.exponential import exact_exps
from arffkit.arithmetic.generator import JavaRandom
from arffkit.arithmetic.numbers import hundredths_text
from arffkit.arithmetic.sums import row_sums, running_sum
from arffkit.dataset.dataset import Dataset
from arffkit.learners.base import Learner, labelled_rows
from arffkit.learners.cache import FitCache
from arffkit.learners.meta.wrapping import base_learner, drawn, heaviest_rows, warnings_of, with_next_seed
from arffkit.learners.model import ClassificationModel, Model, ModelSize
from arffkit.learners.rules.zero_r import fit_zero_r
from arffkit.runtime.compiler import workload
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Floats, require, require_within
from arffkit.schemes.capabilities import Capabilities
from arffkit.schemes.options import option, seed, switch
from arffkit.schemes.values import Whole

_MOST_DRAWS = 10
_NEGLIGIBLE = 1e-6


@dataclass(frozen=True)
class AdaBoostM1(Learner):
    """Boosting: each model is trained with more weight on the rows that the last one got wrong."""

    weka_class = "weka.classifiers.meta.AdaBoostM1"

    resample: bool = switch("-Q", "Train on rows drawn by weight, not on weighted rows.")
    weight_percent: int = option(
        "-P", 100, Whole(1, 100), "Train on the heaviest rows, up to this share of the weight."
    )
    random_state: int = seed()
    n_estimators: int = option(
        "-I",
        10,
        Whole(least=0),
        "The most rounds.",
        synonyms=("numIterations",),
        stops=(1, 2, 3, 5, 10, 20, 50, 100, 200),
    )
    estimator: Learner = base_learner("DecisionStump")

    @property
    def capabilities(self) -> Capabilities:
        return replace(
            self.estimator.capabilities, classes=("nominal",), uses_weights=True, takes_seed=True, takes_weights=True
        )

    def usual_grid(self) -> dict[str, tuple[object, ...]]:
        return {"n_estimators": (1, 3, 10, 30, 100), "estimator": ("DecisionStump", "J48")}

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        labelled_rows(data)
        data = data.labelled()
        if not (self.n_estimators and data.inputs):
            return fit_zero_r(self, data)
        models, votes = _Boosting(self, data, cache.get("boosting", FitCache)).run()
        return AdaBoostModel(self, data.header(), tuple(models), np.array(votes), warnings=warnings_of(models))


class _Boosting:
    """One run. Its sums go in row order, since their rounding settles ties in the base learner."""

    def __init__(self, learner: AdaBoostM1, data: Dataset, cache: FitCache) -> None:
        self.learner, self.data, self.cache = learner, data, cache
        self.random = JavaRandom(learner.random_state)
        self.resamples = learner.resample or not learner.estimator.capabilities.uses_weights
        self.weights = data.weights / running_sum(data.weights) if self.resamples else data.weights

    def run(self) -> tuple[list[ClassificationModel], list[float]]:
        """The models and their votes. If even the first is perfect or too poor, it stands alone, with a vote of 0."""
        from arffkit.arithmetic.logarithm import exact_log

        models: list[ClassificationModel] = []
        votes: list[float] = []
        for done in tracked(range(self.learner.n_estimators), "Boosting", self.learner.n_estimators):
            with workload(self.learner.n_estimators if done else 1):  # the first round also sorts for all the others
                model, error = self._resampled() if self.resamples else self._reweighted()
            if not _NEGLIGIBLE <= error <= 0.5 - _NEGLIGIBLE:
                return (models, votes) if models else ([model], [0.0])
            odds = (1 - error) / error
            models.append(model)
            votes.append(float(exact_log(odds)))
            raised = np.where(model.vote(self.data) != self.data.classes, self.weights * odds, self.weights)
            self.weights = raised * running_sum(self.weights) / running_sum(raised)
        return models, votes

    def _error(self, model: ClassificationModel) -> float:
        predicted = model.predict_with_proba(self.data)[0]
        wrong = (predicted != self.data.classes) & (predicted >= 0)
        return running_sum(self.weights[wrong]) / running_sum(self.weights)

    def _training_rows(self) -> Dataset:
        return heaviest_rows(self.data.with_weights(self.weights), self.learner.weight_percent)

    def _reweighted(self) -> tuple[ClassificationModel, float]:
        base = with_next_seed(self.learner.estimator, self.random.next_int)
        model = base.fit_classification(
            self._training_rows(), self.cache if self.learner.weight_percent == 100 else None
        )
        return model, self._error(model)

    def _resampled(self) -> tuple[ClassificationModel, float]:
        rows = self._training_rows()
        for _ in range(_MOST_DRAWS):
            model = self.learner.estimator.fit_classification(drawn(rows, self.random))
            error = self._error(model)
            if error >= _NEGLIGIBLE:
                break
        return model, error


@dataclass(frozen=True, eq=False, repr=False)
class AdaBoostModel(ClassificationModel):
    models: tuple[ClassificationModel, ...]
    #: [model]: the weight of its vote.
    votes: Floats

    def _probabilities(self, data: Dataset) -> Floats:
        if len(self.models) == 1:
            return self.models[0].predict_proba(data)
        sums, rows = np.zeros((len(data), len(self.labels))), np.arange(len(data))
        for model, vote in zip(self.models, self.votes, strict=True):
            # Weka counts an unclassified row as a vote for the first class.
            sums[rows, np.maximum(model.vote(data), 0)] += vote
        powers = exact_exps(sums - sums.max(axis=1, keepdims=True))
        return powers / row_sums(powers)[:, None]

    def size(self) -> ModelSize:
        return ModelSize(len(self.models), "models")

    def text(self) -> str:
        if len(self.models) == 1:
            return f"AdaBoostM1: No boosting possible, one classifier used!\n{self.models[0].text()}\n"
        rounds = zip(self.models, self.votes, strict=True)
        texts = "".join(f"{model.text()}\n\nWeight: {hundredths_text(vote)}\n\n" for model, vote in rounds)
        heading = "AdaBoostM1: Base classifiers and their weights: "
        return f"{heading}\n\n{texts}Number of performed Iterations: {len(self.models)}\n"

    def validate(self) -> None:
        super().validate()
        require(self.models and self.votes.shape == (len(self.models),), "there is not one vote for each model")
        require_within(self.votes, 0, 1e6, "votes")
        require(all(model.header is self.header for model in self.models), "a member has another header")
