"""What some estimators have beyond the adapter. Their docstrings are added to those estimators' own."""

from collections.abc import Mapping
from typing import Any, Self, cast

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from arffkit.errors import OptionError
from arffkit.estimators.adapter import Adapter, ClassifierAdapter
from arffkit.estimators.inputs import Target
from arffkit.learners.base import Learner
from arffkit.learners.scikit.learner import ScikitLearner
from arffkit.runtime.threads import using_jobs
from arffkit.schemes.registry import scheme_class
from arffkit.schemes.specs import presets_for


class BaggingAdapter(Adapter):
    """The same seed gives the same samples as in Weka. It also has oob_score_."""

    @property
    def oob_score_(self) -> float:
        """The out-of-bag accuracy, or R² for a regressor."""
        check_is_fitted(self, "model_")
        figures = cast(Any, self.model_).out_of_bag
        if figures is None:
            raise AttributeError("oob_score_ needs oob_score=True.")
        return figures.accuracy if self.model_.labels else 1 - (figures.root_relative_squared_error / 100) ** 2


class ForestAdapter(BaggingAdapter):
    """The same seed gives the same forest as in Weka. It also has feature_importances_ and oob_score_."""

    @property
    def feature_importances_(self) -> NDArray[np.float64]:
        """Weka's importance, the mean gain of each input's tests, scaled to add up to 1."""
        check_is_fitted(self, "model_")
        importances = cast(Any, self.model_).importances
        return importances / (importances.sum() or 1)


class IterativeAdapter(Adapter):
    """It also has n_iter_."""

    @property
    def n_iter_(self) -> int:
        """The iterations or epochs that were run."""
        check_is_fitted(self, "model_")
        return cast(Any, self.model_).iterations


class WeakAdapter(Adapter):
    """On its own it is a weak learner."""

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        (tags.classifier_tags or tags.regressor_tags).poor_score = True
        return tags


class CountsAdapter(Adapter):
    """Its inputs are counts, which are never negative."""

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = (tags.classifier_tags or tags.regressor_tags).poor_score = True
        return tags


class UnweightedAdapter(Adapter):
    """As in Weka, it takes no weights."""

    def fit(self, X: Any, y: Any) -> Self:  # type: ignore[override]
        """scikit-learn's ensembles see from this signature that they must draw rows and not weight them."""
        return super().fit(X, y)


class OneRAdapter(UnweightedAdapter, WeakAdapter):
    """As in Weka, it takes no weights. Its probabilities are 0 or 1."""


class CostAdapter(WeakAdapter):
    """The cost matrix follows the categories of a categorical y, and otherwise `classes_`."""


class VoteAdapter(WeakAdapter):
    """`estimators` may hold specs, estimators, or scikit-learn's pairs of a name and an estimator."""

    def _settings(self, target: Target | None) -> dict[str, Any]:
        settings = super()._settings(target)
        if isinstance(members := settings.get("estimators"), list | tuple):
            settings["estimators"] = [item[-1] if isinstance(item, tuple) else item for item in members]
        return settings


class StackingAdapter(UnweightedAdapter, VoteAdapter):
    """As in Weka, it takes no weights. `estimators` may hold specs, estimators, or pairs of a name and an estimator."""


class SelectedAdapter(UnweightedAdapter):
    """Its `fit` takes no weights. With no `search`, an evaluator of single attributes gets Ranker."""

    def _learner(self, target: Target | None = None) -> Learner:
        settings = self._settings(target)
        with presets_for(self._class_kind):
            return scheme_class("classifier", self._weka_class).default_for(self._class_kind).with_settings(settings)


class TuningAdapter(UnweightedAdapter, WeakAdapter):
    """As in Weka, it takes no weights. It also has best_params_."""

    @property
    def best_params_(self) -> dict[str, Any]:
        """The values that won, by the names of the base learner's options."""
        check_is_fitted(self, "model_")
        return cast(Any, self.model_).best_settings


class SvmAdapter(ClassifierAdapter):
    """As in Weka, it does not scale the inputs unless `normalize` is set, which most data needs.

    `class_weight` may also be a dictionary or "balanced". Without `probability`, probabilities are 0 or 1.
    """

    _counts_rows = False

    class_weight: Any

    def _weights_by_name(self) -> bool:
        return isinstance(self.class_weight, Mapping) or str(self.class_weight) == "balanced"

    def to_scheme(self) -> Learner:
        """Weka's list of class weights cannot be made before the classes are known."""
        return ScikitLearner.from_estimator(self) if self._weights_by_name() else super().to_scheme()

    def _settings(self, target: Target | None) -> dict[str, Any]:
        weights: Any = self.class_weight
        if target and self._weights_by_name():
            weights = _listed_weights(weights, target)
        elif target and weights is not None and not target.stable:
            raise OptionError("Text labels have no order for a list of class weights. Give a dictionary of them.")
        return {**super()._settings(target), "class_weight": weights}

    @available_if(lambda self: not self.probability)
    def decision_function(self, X: Any) -> NDArray[np.float64]:
        """A score for each of `classes_`, highest for the one predicted. With two, only that of the second."""
        rows, model = self._rows(X), cast(Any, self.model_)
        with using_jobs(self.n_jobs):
            scores = model.class_scores(rows)[:, self._sorted]
        return scores[:, 1] if len(self.classes_) == 2 else scores


class SvrAdapter(Adapter):
    """As in Weka, it scales neither the inputs nor y unless `normalize` is set, which most data needs."""

    _counts_rows = False


def _listed_weights(weights: Mapping[Any, float] | str, target: Target) -> list[float]:
    if isinstance(weights, str):
        counts = np.bincount(target.codes + 1, minlength=len(target.values) + 1)[1:]
        return (counts.sum() / np.count_nonzero(counts) / np.maximum(counts, 1)).tolist()
    labels = target.values.tolist()
    if weights.keys() - labels and labels - weights.keys():  # a fold may lack a class, but then names all the rest
        raise OptionError(f"class_weight names {sorted(weights.keys() - labels)}, but the classes are {labels}.")
    return [weights.get(label, 1.0) for label in labels]


#: The addition that an estimator has, by its name.
BASES = {
    "AttributeSelectedClassifier": SelectedAdapter,
    "AttributeSelectedClassifierRegressor": SelectedAdapter,
    "Bagging": BaggingAdapter,
    "BaggingRegressor": BaggingAdapter,
    "ClassificationViaRegression": UnweightedAdapter,
    "CostSensitiveClassifier": CostAdapter,
    "CVParameterSelection": TuningAdapter,
    "CVParameterSelectionRegressor": TuningAdapter,
    "DecisionStump": WeakAdapter,
    "DecisionStumpRegressor": WeakAdapter,
    "Id3": UnweightedAdapter,
    "KStar": UnweightedAdapter,
    "KStarRegressor": UnweightedAdapter,
    "LibLINEAR": SvmAdapter,
    "LibSVM": SvmAdapter,
    "LibSVMRegressor": SvrAdapter,
    "Logistic": IterativeAdapter,
    "M5P": UnweightedAdapter,
    "MultilayerPerceptron": IterativeAdapter,
    "MultilayerPerceptronRegressor": IterativeAdapter,
    "NaiveBayesMultinomial": CountsAdapter,
    "OneR": OneRAdapter,
    "Prism": UnweightedAdapter,
    "RandomForest": ForestAdapter,
    "RandomForestRegressor": ForestAdapter,
    "Stacking": StackingAdapter,
    "StackingRegressor": StackingAdapter,
    "Vote": VoteAdapter,
    "VoteRegressor": VoteAdapter,
    "ZeroR": WeakAdapter,
    "ZeroRRegressor": WeakAdapter,
}
