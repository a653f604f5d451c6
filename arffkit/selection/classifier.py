"""AttributeSelectedClassifier, which selects on the training rows alone and then fits a learner to what is left."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

import numpy as np

from arffkit.arithmetic.generator import JavaRandom
from arffkit.dataset.dataset import Dataset
from arffkit.filters.attribute.choosing import Remove
from arffkit.filters.attribute.scaling import Standardize
from arffkit.filters.fitted import relation_suffix
from arffkit.filters.history import COMPONENTS_MARK
from arffkit.learners.base import Learner, labelled_rows
from arffkit.learners.cache import FitCache
from arffkit.learners.meta.filtered import header_text
from arffkit.learners.meta.wrapping import Preprocessing, base_learner, drawn
from arffkit.learners.model import Branch, ClassificationModel, Model, ModelSize, RegressionModel
from arffkit.saving.records import Floats, Indices, require
from arffkit.schemes.capabilities import Capabilities, check_class
from arffkit.selection.components import FittedComponents
from arffkit.selection.evaluators.wrapper import fit_reduced
from arffkit.selection.selection import Selection, Selector

_NOTHING_SELECTED = (
    "AttributeSelectedClassifier: no attribute was selected, so every row gets the same prediction. "
    "Lower the search's threshold, or give WrapperSubsetEval another learner."
)


@dataclass(frozen=True)
class AttributeSelectedClassifier(Selector, Preprocessing):
    """A classifier behind a selection of attributes, which is made on the training rows only."""

    weka_class = "weka.classifiers.meta.AttributeSelectedClassifier"
    numeric_settings = (("estimator", "LinearRegression"),)

    estimator: Learner = base_learner("J48")

    @property
    def capabilities(self) -> Capabilities:
        own = self.evaluator.capabilities
        classes = tuple(kind for kind in self.estimator.capabilities.classes if kind in own.classes)
        return replace(own, classes=classes, uses_weights=True, takes_weights=True)

    def sharing_key(self) -> object:
        return self.evaluator, self.search

    def check_class(self, data: Dataset) -> None:
        """A message names the member that cannot take the class."""
        self.estimator.check_class(data)
        check_class(data, self.evaluator.capabilities.classes, self.evaluator.name)

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        labelled_rows(data)
        unweighted = _without_weights(data)
        # The cache holds the rows, so that their id is not reused.
        _, selection = cache.get("selection", lambda: (data, self.select(unweighted)), (self.sharing_key(), id(data)))
        rows = data if self.estimator.capabilities.uses_weights else unweighted
        reduced = replace(_reduced(selection, rows), relation=_relation(selection), origin=None)
        model = fit_reduced(self.estimator, reduced)
        warnings = model.warnings if reduced.inputs else (_NOTHING_SELECTED, *model.warnings)
        record: type[_BehindSelection] = SelectedModel if model.labels else SelectedRegressionModel
        return record(self, data.header(), selection, model, warnings=warnings)


def _without_weights(data: Dataset) -> Dataset:
    """Rows of uneven weights are drawn by them, with the numbers that give Weka's draw."""
    if (data.weights == data.weights[0]).all():
        return data.with_weights(np.ones(len(data)))
    random = JavaRandom(1)
    for _ in range(10):
        random.next_double()
    return drawn(data, random)


def _reduced(selection: Selection, data: Dataset) -> Dataset:
    """As in Weka, the attributes keep their order if all are selected."""
    columns = selection.columns
    return selection.reduced(data, sorted(columns) if len(columns) == len(selection.candidates.attributes) else columns)


def _relation(selection: Selection) -> str:
    """The name that Weka gives the reduced data, which records the filters that it makes them with."""
    start = _components_relation(selection.components) if selection.components else selection.header.relation
    return start + relation_suffix(Remove(invert=True, attributes=_ranges(selection.columns)))


def _components_relation(components: FittedComponents) -> str:
    numbers = components.to_numbers.output_header
    left_out = [*sorted(set(numbers.inputs) - set(components.columns.tolist())), numbers.class_column]
    scaling = relation_suffix(Standardize())
    scaling = scaling.replace("Standardize", "Center") if components.options.center_only else scaling
    return numbers.relation + relation_suffix(Remove(attributes=_ranges(left_out))) + scaling + COMPONENTS_MARK


def _ranges(indices: Iterable[int]) -> str:
    """The numbers from 1, with each ascending run as a range: 2,6-9."""
    runs = ([index + 1 for _, index in run] for _, run in groupby(enumerate(indices), lambda at: at[1] - at[0]))
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


@dataclass(frozen=True, eq=False, repr=False)
class _BehindSelection(Model, saved=False):
    options: AttributeSelectedClassifier
    selection: Selection
    #: The base learner's model, of the reduced data.
    model: Model

    def trained_learner(self) -> Learner:
        search = self.selection.search.as_run(self.selection.candidates)
        return self.options.with_settings({"search": search, "estimator": self.model.trained_learner()})

    def size(self) -> ModelSize | None:
        return self.model.size()

    def branches(self) -> Iterator[Branch] | None:
        return self.model.branches()

    def support_rows(self) -> Indices:
        return self.model.support_rows()

    def text(self) -> str:
        return (
            f"AttributeSelectedClassifier:\n\n{self.selection.text()}\n\nHeader of reduced data:\n"
            f"{header_text(self.model.header)}\n\nClassifier Model\n{self.model.text()}"
        )

    def validate(self) -> None:
        super().validate()
        _require_same(self.header, self.selection.header)
        _require_same(_reduced(self.selection, self.header), self.model.header)


def _require_same(given: Dataset, taken: Dataset) -> None:
    same = (given.attributes, given.class_index) == (taken.attributes, taken.class_index)
    require(same, "the selection's header does not fit the model's")


@dataclass(frozen=True, eq=False, repr=False)
class SelectedModel(_BehindSelection, ClassificationModel):
    model: ClassificationModel

    def predict_with_proba(self, data: Any) -> tuple[Indices, Floats]:
        return self.model.predict_with_proba(_reduced(self.selection, self.matched(data)))

    def _probabilities(self, data: Dataset) -> Floats:
        return self.model.predict_proba(_reduced(self.selection, data))

    def margin_values(self, data: Any) -> Floats | None:
        return self.model.margin_values(_reduced(self.selection, self.matched(data)))


@dataclass(frozen=True, eq=False, repr=False)
class SelectedRegressionModel(_BehindSelection, RegressionModel):
    model: RegressionModel

    def _predictions(self, data: Dataset) -> Floats:
        return self.model.predict(_reduced(self.selection, data))
