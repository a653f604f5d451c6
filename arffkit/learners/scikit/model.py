"""A fitted scikit-learn classifier or regressor."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline
from sklearn.tree import BaseDecisionTree
from sklearn.utils.validation import has_fit_parameter

from arffkit.arithmetic.numbers import decimal_text
from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import ArffkitError, DataError, OptionError
from arffkit.learners.base import labelled_rows
from arffkit.learners.encoding import Encoder
from arffkit.learners.model import Branch, ClassificationModel, Model, ModelSize, RegressionModel
from arffkit.learners.scikit.inputs import ScikitInputs, has_part_from, parts
from arffkit.learners.trees.engine.outline import outline_text, readable_date
from arffkit.runtime.solvers import SHARED_GENERATOR
from arffkit.saving.records import Floats, Indices
from arffkit.schemes.scheme import Scheme


def _draws_on_shared_generator(estimator: Any) -> bool:
    """arffkit's own estimators take their turns themselves, and would wait for ever inside another's."""
    solvers = (getattr(part, "solver", None) for part in parts(estimator))
    draws = has_part_from(estimator, "sklearn.svm") or any(solver == "liblinear" for solver in solvers)
    return draws and not has_part_from(estimator, "arffkit.")


def fit_scikit(learner: Scheme, estimator: Any, data: Dataset) -> Model:
    """Fit the estimator, which must be a fresh clone."""
    data = data.take(labelled_rows(data))
    inputs = ScikitInputs(estimator, data)
    x, y, weighting = inputs.inputs(data), inputs.target(data), _weighting(estimator, data)
    with _explaining(estimator, data), SHARED_GENERATOR if _draws_on_shared_generator(estimator) else nullcontext():
        estimator.fit(x, y, **weighting)
    model = ScikitClassificationModel if data.class_attribute.is_nominal else ScikitRegressionModel
    return model(learner, data.header(), estimator, inputs)


def _weighting(estimator: Any, data: Dataset) -> dict[str, Any]:
    if (data.weights == 1).all():
        return {}
    name, final = estimator.steps[-1] if isinstance(estimator, Pipeline) else ("", estimator)
    if not has_fit_parameter(final, "sample_weight"):
        raise DataError(
            f"{data.title} has row weights, which {type(final).__name__} cannot use. "
            "Choose another classifier, or remove the weights."
        )
    return {f"{name}__sample_weight" if name else "sample_weight": data.weights}


@contextmanager
def _explaining(estimator: Any, data: Dataset) -> Iterator[None]:
    try:
        yield
    except (ArffkitError, MemoryError):
        raise
    except Exception as error:
        name = type(estimator).__name__
        if isinstance(error, TypeError | AttributeError):  # its error for a bad parameter is a TypeError too
            raise OptionError(f"{name}: {error} Change it with {control('--set')}.") from error
        raise DataError(
            f"{data.title}: {name} cannot take this data ({type(error).__name__}: {error}). "
            "Change its options, or choose another classifier."
        ) from error


@dataclass(frozen=True, eq=False, repr=False)
class ScikitModel(Model, saved=False):
    """It holds Python objects, so no model file can hold it."""

    estimator: Any
    inputs: ScikitInputs

    def size(self) -> ModelSize | None:
        if isinstance(self.estimator, BaseDecisionTree):
            return ModelSize(int(self.estimator.get_n_leaves()), "leaves")
        return (
            ModelSize(len(self.estimator.support_), "support vectors") if hasattr(self.estimator, "support_") else None
        )

    def branches(self) -> Iterator[Branch] | None:
        is_tree = isinstance(self.estimator, BaseDecisionTree)
        encoder = self.inputs.encoder
        return self._tree_branches(encoder) if is_tree and encoder else None

    def _tree_branches(self, encoder: Encoder) -> Iterator[Branch]:
        tree = self.estimator.tree_
        lefts, rights, values, weights = (
            tree.children_left,
            tree.children_right,
            tree.value,
            tree.weighted_n_node_samples,
        )
        features, thresholds = tree.feature, tree.threshold
        waiting = [(0, 0, "", "", "")]
        while waiting:
            node, depth, name, condition, readable = waiting.pop()
            majority, leaf = self._leaf(values[node].ravel(), weights[node])
            if lefts[node] >= 0:
                (attribute, label), threshold = encoder.source_of(features[node]), thresholds[node]
                relations, value = ((">", "<="), decimal_text(threshold, 6)) if label is None else (("=", "!="), label)
                for child, relation in zip((rights[node], lefts[node]), relations, strict=True):
                    shown = readable_date(attribute, relation, threshold)
                    waiting.append((child, depth + 1, attribute.name, f"{relation} {value}", shown))
            yield Branch(depth, name, condition, leaf if lefts[node] < 0 else None, majority, readable)

    def _leaf(self, values: Floats, weight: float) -> tuple[int, str]:
        """The class and the text that a tree's node has as a leaf, from the values that scikit-learn keeps for it."""
        raise NotImplementedError

    def text(self) -> str:
        branches, size = self.branches(), self.size()
        tree = "" if branches is None else outline_text(branches, ": ") + "\n"
        return f"{self.estimator!r}\n{tree}" + (f"\nNumber of {size.unit}: {size.number}\n" if size else "")


@dataclass(frozen=True, eq=False, repr=False)
class ScikitClassificationModel(ScikitModel, ClassificationModel, saved=False):
    def _declared(self, labels: Any) -> Indices:
        places = {label: place for place, label in enumerate(self.inputs.labels)}
        return np.array([places[label] for label in np.ravel(labels).tolist()], np.intp)

    def predict_with_proba(self, data: Any) -> tuple[Indices, Floats]:
        """The class is the estimator's own prediction. With a tuned threshold, that need not be the most probable."""
        data = self.matched(data)
        shares = np.zeros((len(data), len(self.inputs.labels)))
        if not len(data):
            return np.arange(0), shares
        x = self.inputs.inputs(data)
        with _explaining(self.estimator, self.header):
            classes = self._declared(self.estimator.predict(x))
            if hasattr(self.estimator, "predict_proba"):
                shares[:, self._declared(self.estimator.classes_)] = self.estimator.predict_proba(x)
            else:
                shares[np.arange(len(data)), classes] = 1
        return classes, np.nan_to_num(shares)

    def _probabilities(self, data: Dataset) -> Floats:
        return self.predict_with_proba(data)[1]

    def _leaf(self, values: Floats, weight: float) -> tuple[int, str]:
        majority = self.inputs.labels.index(self.estimator.classes_[values.argmax()])
        counts = (decimal_text(weight * share, 2) for share in (1, 1 - values.max()))
        return majority, f"{self.labels[majority]} ({'/'.join(counts)})"


@dataclass(frozen=True, eq=False, repr=False)
class ScikitRegressionModel(ScikitModel, RegressionModel, saved=False):
    def _predictions(self, data: Dataset) -> Floats:
        if not len(data):
            return np.empty(0)
        x = self.inputs.inputs(data)
        with _explaining(self.estimator, self.header):
            return np.asarray(self.estimator.predict(x), np.float64).reshape(len(data))

    def _leaf(self, values: Floats, weight: float) -> tuple[int, str]:
        return 0, f"{values[0]:.6g} ({decimal_text(weight, 2)})"
