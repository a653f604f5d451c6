"""LogitBoost, over any learner for a numeric class."""

import math
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from arffkit.arithmetic.exponential import exact_exps
from arffkit.arithmetic.generator import JavaRandom
from arffkit.arithmetic.sums import column_sums, running_sum
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.columns import Column, with_columns
from arffkit.dataset.dataset import Dataset
from arffkit.errors import OptionError
from arffkit.learners.base import Learner, labelled_rows
from arffkit.learners.cache import FitCache
from arffkit.learners.meta.wrapping import (
    Wrapper,
    base_learner,
    check_predicts_numbers,
    drawn,
    heaviest_rows,
    require_members,
    warnings_of,
    wekas_threads,
)
from arffkit.learners.model import ClassificationModel, Model, ModelSize
from arffkit.learners.rules.zero_r import fit_zero_r
from arffkit.learners.trees.stump.learner import DecisionStump, RegressionStumpModel
from arffkit.learners.trees.stump.regression_search import best_stump, sorted_inputs
from arffkit.runtime.compiler import workload
from arffkit.runtime.progress import tracked
from arffkit.runtime.threads import map_threads, using_jobs
from arffkit.saving.records import Floats, require
from arffkit.schemes.capabilities import Capabilities
from arffkit.schemes.options import Option, option, seed, switch
from arffkit.schemes.values import Real, Whole
from arffkit.scoring.metrics import ratio

#: The sorted inputs of larger data are not kept between stumps, since sparse data would be expanded for that.
_MOST_SORTED_CELLS = 50_000_000
#: A stump on less data takes about as long as handing it to a thread.
_LEAST_THREADED_CELLS = 250_000
#: Weka's name for what the base learner predicts has quotes of its own.
_RESPONSE = Attribute("'pseudo class'")
_TWO_CLASSES = (
    "Two-class case: second classifier predicts additive inverse of first classifier and is not explicitly computed."
)


@dataclass(frozen=True)
class LogitBoost(Wrapper):
    """Boosting of the log-odds: each round fits a regression for each class to what the earlier rounds left."""

    weka_class = "weka.classifiers.meta.LogitBoost"
    unsupported_flags = (
        ("-use-estimated-priors", "starting from the classes' shares"),
        ("-resume", "adding rounds to a trained model"),
    )

    resample: bool = switch("-Q", "Train on rows drawn by weight, not on weighted rows.", synonyms=("useResampling",))
    weight_percent: int = option(
        "-P",
        100,
        Whole(1, 100),
        "Train on the heaviest rows, up to this share of the weight.",
        synonyms=("weightThreshold",),
    )
    tol: float = option(
        "-L",
        -sys.float_info.max,
        Real(),
        "Stop once a round changes the training rows' log loss by less than this.",
        synonyms=("likelihoodThreshold",),
    )
    learning_rate: float = option(
        "-H",
        1.0,
        Real(above=0, most=1e6),
        "The shrinkage, which multiplies each model's answer.",
        synonyms=("shrinkage",),
        stops=(0.01, 0.03, 0.1, 0.3, 1),
    )
    max_response: float = option(
        "-Z", 3.0, Real(least=1e-6, most=1e50), "The cap on the size of the numbers to be learnt.", synonyms=("ZMax",)
    )
    pool_size: int = wekas_threads("-O")
    threads: int = wekas_threads("-E")
    random_state: int = seed()
    n_estimators: int = option(
        "-I",
        10,
        Whole(least=1),
        "The most rounds.",
        synonyms=("numIterations",),
        stops=(1, 2, 3, 5, 10, 20, 50, 100, 200),
    )
    estimator: Learner = base_learner("DecisionStump", class_kind="numeric")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.resample and self.weight_percent != 100:
            raise OptionError("LogitBoost: resample (-Q) and weight_percent (-P) both choose the rows. Keep one.")

    def options_in_line(self) -> list[Option]:
        return [item for item in self.declared_options() if not (self.resample and item.name == "weight_percent")]

    @property
    def capabilities(self) -> Capabilities:
        return replace(super().capabilities, classes=("nominal",))

    def usual_grid(self) -> dict[str, tuple[object, ...]]:
        return {"n_estimators": (1, 3, 10, 30, 100), "learning_rate": (0.1, 0.3, 1)}

    def check_class(self, data: Dataset) -> None:
        """The base learner is given another class than the data's."""
        check_predicts_numbers(self, self.estimator)
        Learner.check_class(self, data)

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        labelled_rows(data)
        data = data.labelled()
        if not data.inputs:
            return fit_zero_r(self, data)
        rounds = tuple(_Boosting(self, data, cache).rounds())
        warnings = warnings_of(model for models in rounds for model in models)
        return LogitBoostModel(self, data.header(), rounds, warnings=warnings)


class _Boosting:
    """One run. Scores and probabilities are indexed [class, row]. Sums go in row order, since they settle ties."""

    def __init__(self, learner: LogitBoost, data: Dataset, cache: FitCache) -> None:
        self.learner, self.data, self.total_weight = learner, data, running_sum(data.weights)
        self.random = JavaRandom(learner.random_state)
        self.resamples = learner.resample or not learner.estimator.capabilities.uses_weights
        self.header = _base_header(data)
        self.sorted_inputs = cache.get("sorted inputs", lambda: [*sorted_inputs(data)]) if self._sorts_once() else None

    def _sorts_once(self) -> bool:
        """Stumps that all see the same rows can share their sorting, which is most of their work."""
        same_rows = not self.resamples and self.learner.weight_percent == 100
        fits = len(self.data) * len(self.data.inputs) <= _MOST_SORTED_CELLS
        return isinstance(self.learner.estimator, DecisionStump) and same_rows and fits

    def rounds(self) -> Iterator[tuple[Model, ...]]:
        learner, data = self.learner, self.data
        scores = np.zeros((len(data.class_attribute.labels), len(data)))
        loss = self._loss(probabilities := _softmax(scores))
        for _ in tracked(range(learner.n_estimators), "Boosting", learner.n_estimators):
            models, answers = zip(*self._fit_round(probabilities), strict=True)
            yield models
            scores += _score_gains(answers, learner.learning_rate, len(scores))
            previous, loss = loss, self._loss(probabilities := _softmax(scores))
            if abs(previous - loss) < learner.tol:
                return

    @np.errstate(all="ignore")
    def _loss(self, probabilities: Floats) -> float:
        """The log loss on the training rows. It is needed only to stop early."""
        if self.learner.tol <= 0:
            return 0.0
        logs = np.log(probabilities[self.data.classes, np.arange(len(self.data))])
        return -running_sum(logs * self.data.weights) / self.total_weight

    def _fit_round(self, probabilities: Floats) -> list[tuple[Model, Floats]]:
        """Each class's model, with its answers for the training rows. Draws must come in order, on one thread."""

        def fit_label(label: int) -> tuple[Model, Floats]:
            model = self._fit_base(*self._responses(label, probabilities[label]))
            return model, model.predict(self.data)

        labels, cells = range(_models_per_round(len(probabilities))), len(self.data) * len(self.data.inputs)
        jobs = 1 if self.resamples or cells < _LEAST_THREADED_CELLS else None
        with workload(self.learner.n_estimators * len(labels)), using_jobs(jobs):
            return [*map_threads(fit_label, labels, "Fitting")]

    @np.errstate(all="ignore")
    def _responses(self, label: int, probabilities: Floats) -> tuple[Floats, Floats]:
        """The numbers that this class's next model learns, and the rows' weights for it."""
        is_member = self.data.classes == label
        sizes = np.minimum(1 / np.where(is_member, probabilities, 1 - probabilities), self.learner.max_response)
        responses = np.where(is_member, sizes, -sizes)
        weights = self.data.weights * ((is_member - probabilities) / responses)
        scale = ratio(self.total_weight, running_sum(weights))
        # Once every row is fitted to the last bit, no weight is left to scale.
        return responses, weights * scale if math.isfinite(scale) else self.data.weights

    def _fit_base(self, responses: Floats, weights: Floats) -> Model:
        base = self.learner.estimator
        if self.sorted_inputs:
            return RegressionStumpModel(base, self.header, *best_stump(self.sorted_inputs, responses, weights)[1:])
        rows = heaviest_rows(_with_responses(self.data, responses).with_weights(weights), self.learner.weight_percent)
        return base.fit(drawn(rows, self.random) if self.resamples else rows)


def _with_responses(data: Dataset, responses: Floats) -> Dataset:
    return with_columns(data, {data.class_column: Column(_RESPONSE, responses)})


def _base_header(data: Dataset) -> Dataset:
    return _with_responses(data.header(), np.empty(0))


def _models_per_round(label_count: int) -> int:
    """With two classes, the second one's model would only mirror the first."""
    return 1 if label_count == 2 else label_count


def _score_gains(answers: Sequence[Floats], learning_rate: float, label_count: int) -> Floats:
    """What one round's answers add to the scores. A model that gives a row no number adds nothing."""
    steps = np.array([answers[0], -answers[0]] if label_count == 2 else answers) * learning_rate
    steps[np.isnan(steps)] = 0
    return (steps - column_sums(steps) / label_count) * (label_count - 1) / label_count


def _softmax(scores: Floats) -> Floats:
    powers = exact_exps(scores - scores.max(axis=0))
    return powers / column_sums(powers)


@dataclass(frozen=True, eq=False, repr=False)
class LogitBoostModel(ClassificationModel):
    options: LogitBoost
    #: [round][class]. With two classes, a round has only the first one's model.
    rounds: tuple[tuple[Model, ...], ...]

    @np.errstate(all="ignore")
    def _probabilities(self, data: Dataset) -> Floats:
        """A row whose scores overflow is unclassified."""
        scores = np.zeros((len(self.labels), len(data)))
        if not len(data):
            return scores.T
        with workload(self.size().number):
            for models in self.rounds:
                answers = [model.predict(data) for model in models]
                scores += _score_gains(answers, self.options.learning_rate, len(scores))
        return np.nan_to_num(np.ascontiguousarray(_softmax(scores).T))

    def size(self) -> ModelSize:
        return ModelSize(sum(map(len, self.rounds)), "models")

    def text(self) -> str:
        name, pieces = self.header.class_attribute.name, ["LogitBoost: Base classifiers and their weights: \n"]
        for number, models in enumerate(self.rounds, 1):
            pieces.append(f"\nIteration {number}")
            for place, model in enumerate(models):
                pieces.append(f"\n\tClass {place + 1} ({name}={self.labels[place]})\n\n{model.text()}\n")
            if len(self.labels) == 2:
                pieces.append(f"{_TWO_CLASSES}\n\n")
        return f"{''.join(pieces)}Number of performed iterations: {len(self.rounds)}\n"

    def validate(self) -> None:
        super().validate()
        require(self.rounds, "there is no round")
        header = _base_header(self.header)
        for models in self.rounds:
            require_members(models, _models_per_round(len(self.labels)), header)
