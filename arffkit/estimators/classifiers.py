"""Each estimator's signature. Defaults, ranges and help come from its learner."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from arffkit.errors import OptionError
from arffkit.estimators.adapter import Adapter
from arffkit.estimators.inputs import Target
from arffkit.learners.base import Learner
from arffkit.learners.functions.svm.liblinear import LibLINEAR as _LibLINEAR
from arffkit.learners.functions.svm.libsvm import LibSVM as _LibSVM
from arffkit.learners.meta.adaboost import AdaBoostM1 as _AdaBoostM1
from arffkit.learners.scikit.learner import ScikitLearner
from arffkit.learners.trees.forest.random_forest import RandomForest as _RandomForest
from arffkit.learners.trees.forest.random_tree import RandomTree as _RandomTree
from arffkit.learners.trees.j48.learner import J48 as _J48
from arffkit.learners.trees.stump.learner import DecisionStump as _DecisionStump
from arffkit.runtime.threads import using_jobs


@dataclass(kw_only=True, eq=False, repr=False)
class J48(Adapter):
    """Weka's J48: the C4.5 decision tree, which splits on categories and shares out missing values."""

    _learner = _J48

    confidence: float = _J48.confidence
    min_leaf: int = _J48.min_leaf
    unpruned: bool = _J48.unpruned
    collapse: bool = _J48.collapse
    subtree_raising: bool = _J48.subtree_raising
    binary_splits: bool = _J48.binary_splits
    laplace: bool = _J48.laplace
    mdl_correction: bool = _J48.mdl_correction
    actual_thresholds: bool = _J48.actual_thresholds


@dataclass(kw_only=True, eq=False, repr=False)
class _RandomTrees(Adapter):
    max_features: int = _RandomTree.max_features
    max_depth: int | None = _RandomTree.max_depth
    min_leaf: float = _RandomTree.min_leaf
    allow_unclassified: bool = _RandomTree.allow_unclassified
    break_ties_randomly: bool = _RandomTree.break_ties_randomly
    random_state: int | None = _RandomTree.random_state


@dataclass(kw_only=True, eq=False, repr=False)
class RandomTree(_RandomTrees):
    """Weka's RandomTree: one unpruned tree that looks at a few random attributes at each node."""

    _learner = _RandomTree


@dataclass(kw_only=True, eq=False, repr=False)
class RandomForest(_RandomTrees):
    """Weka's RandomForest, the same forest for the same seed. It also has feature_importances_ and oob_score_."""

    _learner = _RandomForest

    n_estimators: int = _RandomForest.n_estimators
    bag_percent: int = _RandomForest.bag_percent
    oob_score: bool = _RandomForest.oob_score
    importance: bool = _RandomForest.importance
    print_trees: bool = _RandomForest.print_trees

    @property
    def _forest(self) -> Any:
        check_is_fitted(self, "model_")
        return self.model_

    @property
    def feature_importances_(self) -> NDArray[np.float64]:
        """Weka's importance, the mean gain in bits of each input's tests, scaled to add up to 1."""
        return self._forest.importances / (self._forest.importances.sum() or 1)

    @property
    def oob_score_(self) -> float:
        """The out-of-bag accuracy."""
        if self._forest.out_of_bag is None:
            raise AttributeError("oob_score_ needs oob_score=True.")
        return self._forest.out_of_bag.accuracy


@dataclass(kw_only=True, eq=False, repr=False)
class DecisionStump(Adapter):
    """Weka's DecisionStump: a tree of one test."""

    _learner = _DecisionStump

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True  # one test cannot tell three classes apart
        return tags


@dataclass(kw_only=True, eq=False, repr=False)
class AdaBoostM1(Adapter):
    """Weka's AdaBoostM1. `estimator` is another estimator or a spec such as "J48 -M 5"; None is DecisionStump."""

    _learner = _AdaBoostM1

    estimator: Any = None
    n_estimators: int = _AdaBoostM1.n_estimators
    weight_percent: int = _AdaBoostM1.weight_percent
    resample: bool = _AdaBoostM1.resample
    random_state: int | None = _AdaBoostM1.random_state


@dataclass(kw_only=True, eq=False, repr=False)
class _Svm(Adapter):
    C: float = _LibSVM.C
    tol: float = _LibSVM.tol
    normalize: bool = _LibSVM.normalize
    probability: bool = _LibSVM.probability
    class_weight: Sequence[float] | Mapping[Any, float] | str | None = None

    def _weights_by_name(self) -> bool:
        return isinstance(self.class_weight, Mapping) or str(self.class_weight) == "balanced"

    def to_learner(self) -> Learner:
        """Weka's list of class weights cannot be made before the classes are known."""
        return ScikitLearner.from_estimator(self) if self._weights_by_name() else super().to_learner()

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


def _listed_weights(weights: Mapping[Any, float] | str, target: Target) -> list[float]:
    if isinstance(weights, str):
        counts = np.bincount(target.codes + 1, minlength=len(target.values) + 1)[1:]
        return (counts.sum() / np.count_nonzero(counts) / np.maximum(counts, 1)).tolist()
    labels = target.values.tolist()
    if weights.keys() - labels and labels - weights.keys():  # a fold may lack a class, but then names all the rest
        raise OptionError(f"class_weight names {sorted(weights.keys() - labels)}, but the classes are {labels}.")
    return [weights.get(label, 1.0) for label in labels]


@dataclass(kw_only=True, eq=False, repr=False)
class LibSVM(_Svm):
    """Weka's LibSVM. As in Weka it does not scale the inputs unless `normalize` is set, which most data needs.

    `class_weight` may also be a dictionary or "balanced". Without `probability`, probabilities are 0 or 1.
    """

    _learner = _LibSVM

    kernel: str = _LibSVM.kernel
    gamma: float = _LibSVM.gamma
    degree: int = _LibSVM.degree
    coef0: float = _LibSVM.coef0
    svm_type: str = _LibSVM.svm_type
    nu: float = _LibSVM.nu
    shrinking: bool = _LibSVM.shrinking
    cache_size: float = _LibSVM.cache_size


@dataclass(kw_only=True, eq=False, repr=False)
class LibLINEAR(_Svm):
    """Weka's LibLINEAR. As in Weka it does not scale the inputs unless `normalize` is set, which most data needs.

    `class_weight` may also be a dictionary or "balanced". Without `probability`, probabilities are 0 or 1.
    """

    _learner = _LibLINEAR

    solver: str | int = _LibLINEAR.solver
    bias: float = _LibLINEAR.bias
