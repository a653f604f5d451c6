"""What every learner offers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self, cast

import numpy as np

from arffkit.controls import control
from arffkit.dataset.dataset import MOST_EXPANDED_CELLS, Dataset
from arffkit.errors import DataError
from arffkit.filters.base import filter_specs, make_filter
from arffkit.learners.cache import FitCache
from arffkit.learners.model import ClassificationModel, Model
from arffkit.runtime.compiler import workload
from arffkit.saving.records import Indices
from arffkit.schemes.capabilities import Capabilities, check_class, check_finite_class
from arffkit.schemes.registry import scheme_classes
from arffkit.schemes.scheme import Scheme
from arffkit.schemes.specs import make_scheme


@dataclass(frozen=True)
class Learner(Scheme, ABC):
    """A scheme that fits a model to labelled rows. Weka calls it a classifier."""

    kind = "classifier"
    #: The settings with which it takes a numeric class, if its defaults take only a nominal one.
    numeric_settings: ClassVar[Sequence[tuple[str, Any]]] = ()

    @property
    def capabilities(self) -> Capabilities:
        """A subclass declares its own as a class attribute, or as a property if they depend on its options."""
        return Capabilities()

    @property
    def gives_probabilities(self) -> bool:
        """False if its model puts all the probability on one class."""
        return True

    @classmethod
    def default_for(cls, class_kind: str) -> Self | None:
        """The learner as it takes this kind of class by default, or None if it cannot."""
        learner = cls(**dict(cls.numeric_settings)) if class_kind == "numeric" else cls()
        return learner if class_kind in learner.capabilities.classes else None

    @property
    def zero_r_heading(self) -> str:
        """What Weka prints above ZeroR's text, where that model stands in for this learner's."""
        return (
            f"{self.name}\n{'=' * len(self.name)}\n\nWarning: No model could be built, hence ZeroR model is used:\n\n"
        )

    def sharing_key(self) -> object:
        """A sweep fits learners with equal keys together, on one FitCache. None means that little is shared."""
        return None

    def cache_for_inputs(self, data: Dataset, cache: FitCache, places: Indices) -> FitCache:
        """A cache for a fit on the inputs at these places alone, with what can be taken from `cache`, which has all."""
        return FitCache()

    def drops_input(self, data: Dataset, name: str) -> bool:
        """Whether a filter takes this input away before anything is learnt from it."""
        return False

    def as_trained(self, header: Dataset) -> Self:
        """The learner with the options that the training header settles, as a wrapper's text shows it."""
        return self

    def check(self, data: Dataset) -> None:
        """Raise if the data, whose class is chosen, is not of a kind that this learner takes."""
        self.check_class(data)
        self.capabilities.check(data, self.name)
        labels = len(data.class_attribute.labels)
        if not labels:
            check_finite_class(data)
        if len(data) * labels > MOST_EXPANDED_CELLS:
            raise DataError(
                f"{data.title}: {len(data):,} rows of {labels:,} classes are too many to learn from. "
                f"Rows times classes may be at most {MOST_EXPANDED_CELLS:,}. "
                f"Merge classes, or choose another class with {control('--class')}."
            )

    def check_class(self, data: Dataset) -> None:
        """Raise if it cannot take the class, and name the learners that can."""
        kind, kinds = data.class_attribute.class_kind, self.capabilities.classes
        able = [] if kind in kinds else [learner.name for learner in learners_for(kind) if learner.name != self.name]
        check_class(data, kinds, self.name, able)

    def fit(self, data: Dataset, cache: FitCache | None = None) -> Model:
        """Learn from the data. Several fits on the same rows go faster if they are given one cache."""
        data = data.with_class()
        self.check(data)
        self.load_for(data)
        with workload():
            return self._fit(data, cache or FitCache())

    def load_for(self, data: Dataset) -> None:
        """Like `load`, but for the current workload's fits on this data, which may need fewer libraries."""
        self.load()

    def gains_from_threads(self, data: Dataset) -> bool:
        """False if its fits on parts of this data are known to run as plain Python, where threads only take turns."""
        return True

    def fit_drawn(self, data: Dataset, rows: Indices, cache: FitCache) -> Model:
        """Learn from these rows of data that passed `check`. They may repeat, and each has the weight 1.

        The cache is that of all the data.
        """
        return self.fit(data.take(rows).with_weights(np.ones(len(rows))))

    def fit_classification(self, data: Dataset, cache: FitCache | None = None) -> ClassificationModel:
        """`fit`, for a caller that knows the class to be nominal."""
        return cast(ClassificationModel, self.fit(data, cache))

    @abstractmethod
    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        """Fit to data that suits the capabilities. Rows may lack a class."""


def make_learner(spec: Any, settings: Mapping[str, Any] | None = None) -> Learner:
    """The learner for a spec such as `svm` or `J48 -C 0.1`, a Learner, or a scikit-learn classifier or regressor.

    `settings` then changes options by their readable names.
    """
    return make_scheme("classifier", spec, settings)


def learners_for(class_kind: str) -> list[Learner]:
    """Every registered learner that can take this kind of class."""
    return [learner for item in scheme_classes("classifier") if (learner := item.default_for(class_kind))]


def behind_filters(learner: Learner, filters: Any) -> Learner:
    """The FilteredClassifier that fits a filter, or a list of them, to the learner's training rows."""
    specs = filter_specs(filters)
    if not specs:
        return learner
    chain = specs[0] if len(specs) == 1 else make_filter("MultiFilter", {"filters": specs})
    return make_learner("FilteredClassifier", {"filter": chain, "estimator": learner})


def labelled_rows(data: Dataset) -> Indices:
    """The rows with a class, for the learners that cannot do without any."""
    rows = data.has_class.nonzero()[0]
    if not data.weights[rows].any():
        raise DataError(
            f"{data.title}: no training row has a value for the class, {data.class_attribute.name!r}, and a weight "
            f"above 0. Train on labelled rows, or choose another class with {control('--class')}."
        )
    return rows
