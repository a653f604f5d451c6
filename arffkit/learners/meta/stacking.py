"""Stacking, in which a meta-learner learns from the answers of the base learners."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from arffkit.arithmetic.generator import JavaRandom
from arffkit.controls import control
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.folds import Fold, block_fold
from arffkit.errors import OptionError
from arffkit.learners.base import Learner, labelled_rows
from arffkit.learners.cache import FitCache
from arffkit.learners.meta.wrapping import (
    Wrapper,
    answers_of,
    base_learners,
    fold_order,
    inner_folds,
    require_members,
    warnings_of,
    wekas_threads,
    without_weights,
)
from arffkit.learners.model import ClassificationModel, Model, ModelSize, RegressionModel, testing_in_order
from arffkit.runtime.compiler import workload
from arffkit.runtime.threads import map_threads
from arffkit.saving.records import Floats, Indices
from arffkit.schemes.capabilities import Capabilities
from arffkit.schemes.nesting import Nested
from arffkit.schemes.options import option, seed


@dataclass(frozen=True)
class Stacking(Wrapper):
    """Several learners, whose cross-validated answers are the inputs of a meta-learner."""

    weka_class = "weka.classifiers.meta.Stacking"

    cv: int = inner_folds()
    final_estimator: Learner = option(
        "-M",
        "ZeroR",
        Nested("classifier"),
        "The meta-learner. Its own options are set as final_estimator.NAME.",
        synonyms=("metaClassifier",),
    )
    random_state: int = seed()
    slots: int = wekas_threads("-num-slots")
    estimators: tuple[Learner, ...] = base_learners()

    @property
    def learners(self) -> Sequence[Learner]:
        return self.estimators

    @property
    def capabilities(self) -> Capabilities:
        shared, final = super().capabilities, self.final_estimator.capabilities
        return without_weights(replace(shared, classes=tuple(kind for kind in shared.classes if kind in final.classes)))

    @property
    def gives_probabilities(self) -> bool:
        return self.final_estimator.gives_probabilities

    def usual_grid(self) -> dict[str, tuple[object, ...]]:
        return {"final_estimator": ("DecisionStump", "REPTree", "IBk")}

    def check(self, data: Dataset) -> None:
        if "numeric" not in self.final_estimator.capabilities.inputs:
            raise OptionError(
                f"Stacking: the meta-learner's inputs are numbers, which {self.final_estimator.name} cannot take. "
                f"Use another, as with {control('--set', {'final_estimator': 'REPTree'})}."
            )
        super().check(data)

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        labelled_rows(data)
        data, random = data.labelled(), JavaRandom(self.random_state)
        order = fold_order(self, data, self.cv, random)
        folds = (block_fold(order, self.cv, number, random) for number in range(self.cv))
        with workload(self.cv + 1):
            tested = map_threads(lambda fold: self._test_fold(data, fold), folds, "Stacking", self.cv)
            answers, warnings = zip(*tested, strict=True)
            ordered = data.take(order)  # As in Weka, the final models learn from the rows in this order too.
            models = self._fit_members(ordered)
        rows = _meta_rows(self, data, np.vstack(answers), ordered.column(data.class_column))
        final = self.final_estimator.fit(rows)
        record: type[_Stack] = StackingModel if data.class_attribute.is_nominal else StackingRegressionModel
        distinct = tuple(dict.fromkeys(sum(warnings, warnings_of([*models, final]))))
        return record(self, data.header(), models, final, warnings=distinct)

    def _fit_members(self, data: Dataset) -> tuple[Model, ...]:
        cache = FitCache()
        return tuple(learner.fit(data, cache) for learner in self.estimators)

    def _test_fold(self, data: Dataset, fold: Fold) -> tuple[Floats, tuple[str, ...]]:
        """The members' answers for the fold's test rows, and their warnings."""
        models = self._fit_members(data.take(fold.train))
        with testing_in_order():
            return _side_by_side(models, data.take(fold.test)), warnings_of(models)


def _side_by_side(models: Iterable[Model], data: Dataset) -> Floats:
    return np.column_stack([answers_of(model, data) for model in models])


def _meta_rows(learner: Stacking, header: Dataset, answers: Floats, classes: Floats) -> Dataset:
    """What the meta-learner sees: each member's probabilities or number, and then the class."""
    attributes = _meta_attributes(learner, header)
    values, source = np.column_stack([answers, classes]), f"Stacking's answers for {header.title}"
    return Dataset("Meta format", attributes, values, np.ones(len(values)), source=source).with_class(len(attributes))


def _meta_attributes(learner: Stacking, header: Dataset) -> tuple[Attribute, ...]:
    endings = [f":{label}" for label in header.class_attribute.labels] or [""]
    members = (f"{member.weka_class}-{number}" for number, member in enumerate(learner.estimators, 1))
    return *(Attribute(member + ending) for member in members for ending in endings), header.class_attribute


@dataclass(frozen=True, eq=False, repr=False)
class _Stack(Model, saved=False):
    options: Stacking
    models: tuple[Model, ...]
    #: The meta-learner's model, of the other models' answers.
    final_model: Model

    def _final_inputs(self, data: Dataset) -> Dataset:
        return _meta_rows(self.options, self.header, _side_by_side(self.models, data), np.full(len(data), np.nan))

    def trained_learner(self) -> Learner:
        members = tuple(model.trained_learner() for model in self.models)
        return replace(self.options, estimators=members, final_estimator=self.final_model.trained_learner())

    def size(self) -> ModelSize:
        return ModelSize(len(self.models) + 1, "models")

    def text(self) -> str:
        texts = "".join(f"{model.text()}\n\n" for model in self.models)
        return f"Stacking\n\nBase classifiers\n\n{texts}\n\nMeta classifier\n\n{self.final_model.text()}"

    def validate(self) -> None:
        super().validate()
        require_members(self.models, len(self.options.estimators), self.header)
        inputs = len(_meta_attributes(self.options, self.header)) - 1
        require_members(
            [self.final_model], 1, _meta_rows(self.options, self.header, np.empty((0, inputs)), np.empty(0))
        )


@dataclass(frozen=True, eq=False, repr=False)
class StackingModel(_Stack, ClassificationModel):
    final_model: ClassificationModel

    def predict_with_proba(self, data: Any) -> tuple[Indices, Floats]:
        return self.final_model.predict_with_proba(self._final_inputs(self.matched(data)))

    def _probabilities(self, data: Dataset) -> Floats:
        return self.final_model.predict_proba(self._final_inputs(data))


@dataclass(frozen=True, eq=False, repr=False)
class StackingRegressionModel(_Stack, RegressionModel):
    def _predictions(self, data: Dataset) -> Floats:
        return self.final_model.predict(self._final_inputs(data))
