"""What every estimator shares: scikit-learn's interface over a learner."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.validation import check_is_fitted

from arffkit.dataset.dataset import Dataset
from arffkit.errors import warn
from arffkit.estimators.inputs import (
    Target,
    read_inputs,
    read_target,
    regression_data,
    training_data,
    under_header,
    with_weights_as_counts,
)
from arffkit.learners.base import Learner
from arffkit.runtime.threads import using_jobs
from arffkit.schemes.registry import scheme_class
from arffkit.schemes.scheme import Scheme
from arffkit.schemes.specs import presets_for


@dataclass(kw_only=True, eq=False, repr=False)
class Adapter(BaseEstimator):
    """A subclass is a dataclass whose fields are options of its learner."""

    _weka_class: ClassVar[str]
    _class_kind: ClassVar[str]
    #: Whether the learner takes a weight as a count of rows, as Weka's trees do.
    _counts_rows: ClassVar[bool] = True

    n_jobs: int | None = -1

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
        return tags

    def _settings(self, target: Target | None) -> dict[str, Any]:
        """A parameter that is None keeps the learner's default."""
        parameters = self.get_params(deep=False).items()
        return {name: value for name, value in parameters if name != "n_jobs" and value is not None}

    def _learner(self, target: Target | None = None) -> Learner:
        with presets_for(self._class_kind):
            default = scheme_class("classifier", self._weka_class).default_for(self._class_kind)
            return replace(default, **self._settings(target))

    def to_scheme(self) -> Learner:
        """The learner with these parameters, which `evaluate` and boosting use."""
        return self._learner()

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """X is an array, a sparse matrix, or a DataFrame with numbers, categories, text, dates and missing values."""
        self._fit(read_inputs(self, X, fitting=True), y, sample_weight)
        return self

    def _fit(self, inputs: Dataset, y: Any, sample_weight: Any) -> None:
        raise NotImplementedError

    def _train(self, learner: Learner, data: Dataset) -> None:
        with using_jobs(self.n_jobs):
            self.model_ = learner.fit(with_weights_as_counts(data) if self._counts_rows else data)
        self.scheme_ = learner.scheme
        for warning in self.model_.warnings:
            warn(warning)

    def _rows(self, X: Any) -> Dataset:
        check_is_fitted(self, "model_")
        return under_header(read_inputs(self, X, fitting=False), self.model_.header)

    @property
    def model_text_(self) -> str:
        check_is_fitted(self, "model_")
        return self.model_.text()


class RegressorAdapter(RegressorMixin, Adapter):
    _class_kind = "numeric"

    def _fit(self, inputs: Dataset, y: Any, sample_weight: Any) -> None:
        self._train(self._learner(), regression_data(inputs, y, sample_weight))

    def predict(self, X: Any) -> NDArray[np.float64]:
        rows = self._rows(X)
        with using_jobs(self.n_jobs):
            return self.model_.predict(rows)


class ClassifierAdapter(ClassifierMixin, Adapter):
    _class_kind = "nominal"

    def _fit(self, inputs: Dataset, y: Any, sample_weight: Any) -> None:
        target = self._target(y)
        data = training_data(inputs, target, sample_weight)
        self._train(self._learner(target), data)
        self._declared = target.values
        self._present = np.flatnonzero(np.bincount(target.codes + 1)[1:])
        self._sorted = self._present[np.argsort(target.values[self._present])]
        self.classes_ = target.values[self._sorted]

    def _target(self, y: Any) -> Target:
        """A cost matrix follows `classes_` if the labels are texts, which have no declared order."""
        target = read_target(y)
        return target.sorted() if not target.stable and _holds_costs(self._learner(target)) else target

    def _probabilities(self, X: Any) -> NDArray[np.float64]:
        rows = self._rows(X)
        with using_jobs(self.n_jobs):
            return self.model_.predict_proba(rows)

    def predict(self, X: Any) -> NDArray[Any]:
        """The most probable class. A tie goes to the first in declared order, as in Weka."""
        probabilities = self._probabilities(X)
        return self._declared[self._present[probabilities[:, self._present].argmax(axis=1)]]

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """A column for each of `classes_`. A row that the model leaves unclassified gets equal shares."""
        shares = self._probabilities(X)[:, self._sorted]
        totals = shares.sum(axis=1, keepdims=True)
        np.divide(shares, totals, out=shares, where=(totals > 0) & (np.abs(totals - 1) > 1e-12))
        return np.where(totals > 0, shares, 1 / len(self._sorted))


def _holds_costs(scheme: Scheme) -> bool:
    return getattr(scheme, "cost_matrix", None) is not None or any(map(_holds_costs, scheme.members()))
