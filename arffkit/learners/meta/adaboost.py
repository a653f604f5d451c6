"""AdaBoostM1, over any learner."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from arffkit.arithmetic.generator import JavaRandom
from arffkit.arithmetic.numbers import hundredths_text
from arffkit.arithmetic.sums import row_sums, running_sum
from arffkit.dataset.dataset import Dataset
from arffkit.learners.base import Learner
from arffkit.learners.capabilities import labelled_rows
from arffkit.learners.model import Model, ModelSize
from arffkit.learners.options import Option, Values, Whole, option, switch
from arffkit.learners.registry import make_learner
from arffkit.learners.rules.zero_r import ZeroRModel
from arffkit.learners.shared import Shared
from arffkit.learners.trees.stump.learner import DecisionStump
from arffkit.runtime.compiler import workload
from arffkit.runtime.progress import tracked

_MOST_DRAWS = 10
_NEGLIGIBLE = 1e-6


class Classifier(Values):
    """Another learner, as any spec that `--classifier` takes."""

    def convert(self, given: Any) -> Learner:
        return DecisionStump() if given is None else make_learner(given)

    def describe(self) -> str:
        return "a classifier"

    def weka_text(self, value: Learner) -> str:
        return value.scheme.partition(" ")[0]

    def text(self, value: Learner) -> str:
        return value.short_scheme


@dataclass(frozen=True)
class AdaBoostM1(Learner):
    """Boosting: each model is trained with more weight on the rows that the last one got wrong."""

    weka_class = "weka.classifiers.meta.AdaBoostM1"

    resample: bool = switch("-Q", "Train on rows drawn by weight, not on weighted rows.")
    weight_percent: int = option(
        "-P", 100, Whole(1, 100), "Train on the heaviest rows, up to this share of the weight."
    )
    random_state: int = option("-S", 1, Whole(none=1), "The seed of the random numbers.")
    n_estimators: int = option("-I", 10, Whole(least=0), "The most rounds.")
    estimator: Learner = option(  # noqa: RUF009
        "-W", DecisionStump(), Classifier(), "The base learner. Its own flags follow --, or are set as estimator.NAME."
    )

    def words(self) -> list[str]:
        base_words = self.estimator.words()
        return super().words() + (["--", *base_words] if base_words else [])

    @property
    def short_scheme(self) -> str:
        base_flags = self.estimator.short_scheme.partition(" ")[2]
        scheme = super().short_scheme.replace(self.estimator.scheme.partition(" ")[0], self.estimator.name)
        return f"{scheme} -- {base_flags}" if base_flags else scheme

    def with_flags(self, words: Sequence[str]) -> Self:
        split = words.index("--") if "--" in words else len(words)
        boosted = super().with_flags(words[:split])
        return replace(boosted, estimator=boosted.estimator.with_flags(words[split + 1 :]))

    def with_settings(self, settings: Mapping[str, Any]) -> Self:
        own = {name: value for name, value in settings.items() if self._base_name(name) is None}
        boosted = super().with_settings(own)
        passed = {self._base_name(name) or name: value for name, value in settings.items() if name not in own}
        return replace(boosted, estimator=boosted.estimator.with_settings(passed))

    def option_named(self, name: str) -> Option:
        base_name = self._base_name(name)
        return super().option_named(name) if base_name is None else self.estimator.option_named(base_name)

    def value_of(self, name: str) -> Any:
        base_name = self._base_name(name)
        return super().value_of(name) if base_name is None else self.estimator.value_of(base_name)

    @staticmethod
    def _base_name(name: str) -> str | None:
        """NAME, for an option of the base learner written as estimator.NAME."""
        return name.removeprefix("estimator.") if name.startswith("estimator.") else None

    def default_grid(self) -> dict[str, tuple[object, ...]]:
        return {"n_estimators": (1, 3, 10, 30, 100), "estimator": ("DecisionStump", "J48")}

    def load(self) -> None:
        self.estimator.load()

    def _fit(self, data: Dataset, shared: Shared) -> Model:
        labelled_rows(data)
        data = data.labelled()
        if not (self.n_estimators and data.inputs):
            return ZeroRModel(data, stand_in_for="AdaBoostM1")
        return _Boosting(self, data, shared.get("boosting", Shared)).run()


class _Boosting:
    """One run. Its sums go in row order, since their rounding settles ties in the base learner."""

    def __init__(self, learner: AdaBoostM1, data: Dataset, shared: Shared) -> None:
        self.learner, self.data, self.shared = learner, data, shared
        self.random = JavaRandom(learner.random_state)
        self.resamples = learner.resample or not learner.estimator.uses_weights
        self.weights = data.weights / running_sum(data.weights) if self.resamples else data.weights

    def run(self) -> Model:
        from arffkit.arithmetic.logarithm import exact_log

        models: list[Model] = []
        votes: list[float] = []
        for done in tracked(range(self.learner.n_estimators), "Boosting", self.learner.n_estimators):
            with workload(self.learner.n_estimators if done else 1):  # the first round also sorts for all the others
                model, error = self._resampled() if self.resamples else self._reweighted()
            if not _NEGLIGIBLE <= error <= 0.5 - _NEGLIGIBLE:
                return AdaBoostModel(models or [model], votes, self.data)
            odds = (1 - error) / error
            models.append(model)
            votes.append(float(exact_log(odds)))
            raised = np.where(model.classify(self.data) != self.data.classes, self.weights * odds, self.weights)
            self.weights = raised * running_sum(self.weights) / running_sum(raised)
        return AdaBoostModel(models, votes, self.data)

    def _error(self, model: Model) -> float:
        predicted = model.answers(self.data)[1]
        wrong = (predicted != self.data.classes) & (predicted >= 0)
        return running_sum(self.weights[wrong]) / running_sum(self.weights)

    def _training_rows(self) -> Dataset:
        data = self.data.with_weights(self.weights)
        if self.learner.weight_percent == 100:
            return data

        from arffkit.arithmetic.quicksort import weka_argsort

        heaviest = weka_argsort(self.weights)[::-1]
        weights = self.weights[heaviest]
        enough = np.cumsum(weights) > running_sum(self.weights) * (self.learner.weight_percent / 100)
        ends = np.append(enough[:-1] & (weights[1:] != weights[:-1]), True)
        return data.take(heaviest[: ends.argmax() + 1])

    def _reweighted(self) -> tuple[Model, float]:
        base = self.learner.estimator
        if hasattr(base, "random_state"):
            base = base.with_settings({"random_state": self.random.next_int()})
        model = base.fit(self._training_rows(), self.shared if self.learner.weight_percent == 100 else None)
        return model, self._error(model)

    def _resampled(self) -> tuple[Model, float]:
        from arffkit.arithmetic.sampling import RowSampler

        rows = self._training_rows()
        sampler = RowSampler(rows.weights)
        for _ in range(_MOST_DRAWS):
            sample = rows.take(sampler.draw(self.random, len(rows))).with_weights(np.ones(len(rows)))
            model = self.learner.estimator.fit(sample)
            error = self._error(model)
            if error >= _NEGLIGIBLE:
                break
        return model, error


class AdaBoostModel(Model):
    def __init__(self, models: list[Model], votes: list[float], data: Dataset) -> None:
        self.models, self.votes, self.class_count = models, votes, len(data.class_attribute.labels)
        self.warnings = tuple(dict.fromkeys(warning for model in models for warning in model.warnings))

    def distributions(self, data: Dataset) -> NDArray[np.float64]:
        if len(self.models) == 1:
            return self.models[0].distributions(data)
        sums, rows = np.zeros((len(data), self.class_count)), np.arange(len(data))
        for model, vote in zip(self.models, self.votes, strict=True):
            # Weka counts an unclassified row as a vote for the first class.
            sums[rows, np.maximum(model.classify(data), 0)] += vote
        # NumPy's own exp is often a last bit off Java's, which makes or breaks ties in the ROC area.
        powers = np.exp((sums - sums.max(axis=1, keepdims=True)).astype(np.longdouble)).astype(np.float64)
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
