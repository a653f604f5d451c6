"""What every estimator shares: scikit-learn's interface over a learner."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from arffkit.dataset.dataset import Dataset
from arffkit.errors import warn
from arffkit.estimators.inputs import Target, read_inputs, read_target, training_data, under_header
from arffkit.learners.base import Learner
from arffkit.runtime.threads import using_jobs

_SHARED_DOCUMENTATION = """n_jobs : default=-1
    Threads to use, -1 for all cores. Results do not depend on it.

Attributes
----------
classes_ : the classes that occur in y, sorted.
n_features_in_, feature_names_in_ : the columns of X.
model_text_ : the model as the Weka Explorer prints it.
scheme_ : the Weka scheme.
"""


@dataclass(kw_only=True, eq=False, repr=False)
class Adapter(ClassifierMixin, BaseEstimator):
    """A subclass is a dataclass whose fields are options of its learner, which also document them."""

    _learner: ClassVar[type[Learner]]

    n_jobs: int | None = -1

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        if "_learner" in vars(cls):
            options = (option for option in cls._learner.options() if hasattr(cls, option.name))
            entries = "".join(
                f"{option.name} : {option.values.describe()}, default={getattr(cls, option.name)!r}\n"
                f"    {option.help} Weka's {option.flag}.\n"
                for option in options
            )
            cls.__doc__ = f"{cls.__doc__}\n\nParameters\n----------\n{entries}{_SHARED_DOCUMENTATION}"

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
        return tags

    def _settings(self, target: Target | None) -> dict[str, Any]:
        return {name: value for name, value in self.get_params(deep=False).items() if name != "n_jobs"}

    def to_learner(self) -> Learner:
        """The learner with these parameters, which `evaluate` and boosting use."""
        return self._learner(**self._settings(None))

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """X is an array, a sparse matrix, or a DataFrame with numbers, categories, text, dates and missing values."""
        inputs, target = read_inputs(self, X, fitting=True), read_target(y)
        data, learner = training_data(inputs, target, sample_weight), self._learner(**self._settings(target))
        with using_jobs(self.n_jobs):
            self.model_ = learner.fit(data)
        self.scheme_ = learner.scheme
        for warning in self.model_.warnings:
            warn(warning)
        self._header, self._declared = data.header(), target.values
        self._present = np.flatnonzero(np.bincount(target.codes + 1)[1:])
        self._sorted = self._present[np.argsort(target.values[self._present])]
        self.classes_ = target.values[self._sorted]
        return self

    def _rows(self, X: Any) -> Dataset:
        check_is_fitted(self, "model_")
        return under_header(read_inputs(self, X, fitting=False), self._header)

    def _distributions(self, X: Any) -> NDArray[np.float64]:
        rows = self._rows(X)
        with using_jobs(self.n_jobs):
            return self.model_.distributions(rows)

    def predict(self, X: Any) -> NDArray[Any]:
        """The most probable class. A tie goes to the first in declared order, as in Weka."""
        distributions = self._distributions(X)
        return self._declared[self._present[distributions[:, self._present].argmax(axis=1)]]

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """A column for each of `classes_`. A row that the model leaves unclassified gets equal shares."""
        shares = self._distributions(X)[:, self._sorted]
        totals = shares.sum(axis=1, keepdims=True)
        np.divide(shares, totals, out=shares, where=(totals > 0) & (np.abs(totals - 1) > 1e-12))
        return np.where(totals > 0, shares, 1 / len(self._sorted))

    @property
    def model_text_(self) -> str:
        check_is_fitted(self, "model_")
        return self.model_.text()
