"""What every fitted model offers."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.dataset import Dataset
from arffkit.errors import OptionError
from arffkit.saving.fitted import Fitted
from arffkit.saving.records import Floats, Indices, require
from arffkit.scoring.metrics import predicted_classes

_in_order = ContextVar("in_order", default=False)


@contextmanager
def testing_in_order() -> Iterator[None]:
    """Within the block, the rows of one call are a test set, which Weka would hand to the model one by one.

    It matters to IBk alone, whose answers then depend on the rows before, also where it is inside another model.
    """
    token = _in_order.set(True)
    try:
        yield
    finally:
        _in_order.reset(token)


def is_testing_in_order() -> bool:
    return _in_order.get()


class ModelSize(NamedTuple):
    number: int
    unit: str  # such as "leaves" or "support vectors"


class Branch(NamedTuple):
    """One node of a tree, with the test that leads to it. A tree is listed depth first, from its root at depth 0."""

    depth: int
    attribute: str  # what the parent tests; empty for the root
    condition: str  # such as "<= 1.5" or "= red"
    leaf: str | None  # a leaf's label and counts, as in the model's text
    majority: int  # the index of the class that the node stands for; 0 for a numeric class
    readable: str = ""  # the condition for a picture, where Weka's would hold a date as milliseconds


@dataclass(frozen=True, eq=False, repr=False)
class Model(Fitted, saved=False):
    """A fitted classifier. Its public methods take a Dataset, a DataFrame or a path, and match columns by name."""

    # It is a ClassificationModel or a RegressionModel, according to its class. A subclass of either adds what it learnt
    # as fields, and defines `text` and `validate`.

    #: What the user must know about this fit, such as that a solver hit its iteration cap.
    warnings: tuple[str, ...] = field(default=(), kw_only=True)

    @property
    def labels(self) -> tuple[str, ...]:
        """The classes, in the order of the columns of `predict_proba`. A numeric class has none."""
        return self.header.class_attribute.labels

    def predict(self, data: Any) -> NDArray[Any]:
        """Each row's label or number."""
        raise NotImplementedError

    def predict_proba(self, data: Any) -> Floats:
        """Each row's class probabilities, if the class is nominal."""
        name = self.header.class_attribute.name
        raise OptionError(f"The class, {name!r}, is numeric, so it has no probabilities. Call predict() for numbers.")

    def validate(self) -> None:
        require(self.options.kind == "classifier", "the model's scheme is not a classifier")
        require(self.header.class_index is not None, "the model has no class")

    def trained_learner(self) -> Any:
        """Its learner with what training settled, such as the seeds that were handed on. Wrappers' texts show it."""
        return cast(Any, self.options).as_trained(self.header)

    def size(self) -> ModelSize | None:
        return None

    def support_rows(self) -> Indices:
        """The training rows that are support vectors, for a model that has them."""
        return np.arange(0)

    def branches(self) -> Iterator[Branch] | None:
        """The nodes of a model that is one tree."""
        return None


@dataclass(frozen=True, eq=False, repr=False)
class ClassificationModel(Model, saved=False):
    """A model of a nominal class. A subclass defines `_probabilities`."""

    def predict_proba(self, data: Any) -> Floats:
        """Each row's class probabilities. They are all 0 for a row that the model leaves unclassified."""
        return self._probabilities(self.matched(data))

    def predict(self, data: Any) -> NDArray[Any]:
        """Each row's label, or None if it is unclassified.

        It is the first most probable class. Only a scikit-learn classifier, such as one with a tuned threshold, can
        choose another.
        """
        return np.array([*self.labels, None], object)[self.predict_with_proba(data)[0]]

    def predict_with_proba(self, data: Any) -> tuple[Indices, Floats]:
        """`predict`, as indices into `labels` with -1 for unclassified, and `predict_proba`, from one pass."""
        probabilities = self.predict_proba(data)
        return predicted_classes(probabilities), probabilities

    def vote(self, data: Any) -> Indices:
        """The class indices that boosting takes from the model. J48's can differ from `predict`, as in Weka."""
        return self.predict_with_proba(data)[0]

    def _probabilities(self, data: Dataset) -> Floats:
        """[row, class], for rows whose inputs are exactly those of the header."""
        raise NotImplementedError

    def margin_values(self, data: Any) -> Floats | None:
        """For an SVM between two classes, each row's decision value: 0 on the boundary, and 1 or -1 on the margins."""
        return None

    def validate(self) -> None:
        super().validate()
        require(self.labels, "the model has no nominal class")


@dataclass(frozen=True, eq=False, repr=False)
class RegressionModel(Model, saved=False):
    """A model of a numeric class. A subclass defines `_predictions`."""

    def predict(self, data: Any) -> Floats:
        """Each row's number, or NaN if the model gives it none."""
        return self._predictions(self.matched(data))

    def _predictions(self, data: Dataset) -> Floats:
        """[row], for rows whose inputs are exactly those of the header."""
        raise NotImplementedError

    def validate(self) -> None:
        super().validate()
        require(self.header.class_attribute.class_kind == "numeric", "the model has no numeric class")
