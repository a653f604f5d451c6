"""A fitted scikit-learn classifier."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.pipeline import Pipeline
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils import get_tags
from sklearn.utils.validation import has_fit_parameter

from arffkit.arithmetic.numbers import decimal_text
from arffkit.dataset.dataset import MOST_EXPANDED_CELLS, Dataset
from arffkit.errors import DataError, OptionError
from arffkit.learners.base import Branch, Model, ModelSize
from arffkit.learners.capabilities import labelled_rows
from arffkit.learners.encoding import Encoder
from arffkit.learners.trees.outline import outline_text
from arffkit.runtime.solvers import SHARED_GENERATOR

_ENCODERS = ("ColumnTransformer", "OneHotEncoder", "OrdinalEncoder", "TargetEncoder")


def _parts(estimator: Any) -> list[Any]:
    return [estimator, *estimator.get_params().values()]


def _has_part_from(estimator: Any, package: str) -> bool:
    return any(type(part).__module__.startswith(package) for part in _parts(estimator))


def prepares_itself(estimator: Any) -> bool:
    """Whether it deals with labels in its own way, and so should get the data frame as it is."""
    first = estimator[0] if isinstance(estimator, Pipeline) else getattr(estimator, "estimator", None)
    encodes = any(type(part).__name__ in _ENCODERS for part in _parts(estimator))
    return encodes or type(first).__module__.startswith("arffkit.")


def _draws_on_shared_generator(estimator: Any) -> bool:
    solvers = (getattr(part, "solver", None) for part in _parts(estimator))
    return _has_part_from(estimator, "sklearn.svm") or any(solver == "liblinear" for solver in solvers)


class ScikitModel(Model):
    """The classifier learns the class as its labels' text, so that parameters such as `class_weight` can name them."""

    def __init__(self, estimator: Any, data: Dataset) -> None:
        data = data.take(labelled_rows(data))
        self.estimator, self.header = estimator, data.header()
        fills = not _has_part_from(estimator, "sklearn.impute")
        self.encoder = None if prepares_itself(estimator) else Encoder(data, fill_numbers=fills)
        x, y = self._inputs(data), np.array(data.class_attribute.labels)[data.classes]
        weighting = self._weighting(data)
        with self._explaining(), SHARED_GENERATOR if _draws_on_shared_generator(estimator) else nullcontext():
            estimator.fit(x, y, **weighting)

    def _weighting(self, data: Dataset) -> dict[str, Any]:
        if (data.weights == 1).all():
            return {}
        name, final = self.estimator.steps[-1] if isinstance(self.estimator, Pipeline) else ("", self.estimator)
        if not has_fit_parameter(final, "sample_weight"):
            raise DataError(
                f"{data.title} has row weights, which {type(final).__name__} cannot use. "
                "Choose another classifier, or remove the weights."
            )
        return {f"{name}__sample_weight" if name else "sample_weight": data.weights}

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, TypeError, AttributeError) as error:
            name = type(self.estimator).__name__
            if isinstance(error, TypeError | AttributeError):  # its error for a bad parameter is a TypeError too
                raise OptionError(f"{name}: {error} Change it with --set NAME=VALUE.") from error
            raise DataError(f"{self.header.title}: {name} failed: {error}") from error

    def _inputs(self, data: Dataset) -> Any:
        if self.encoder is None:
            return data.select(data.inputs).to_frame()
        x = self.encoder.encode(data)
        if self.encoder.sparse and not get_tags(self.estimator).input_tags.sparse:
            if x.shape[0] * x.shape[1] > MOST_EXPANDED_CELLS:
                raise DataError(f"{data.title} is too large to expand for this classifier. Use svm or linear-svm.")
            x = x.toarray()
        if isinstance(self.estimator, Pipeline) and isinstance(x, np.ndarray):  # its steps may pick columns by name
            import pandas as pd

            return pd.DataFrame(x, columns=self.encoder.names)
        return x

    def _declared(self, labels: Any) -> NDArray[np.intp]:
        places = {label: place for place, label in enumerate(self.header.class_attribute.labels)}
        return np.array([places[label] for label in labels], np.intp)

    def distributions(self, data: Dataset) -> NDArray[np.float64]:
        result = np.zeros((len(data), len(self.header.class_attribute.labels)))
        x = self._inputs(data)
        with self._explaining():
            if len(data) and hasattr(self.estimator, "predict_proba"):
                result[:, self._declared(self.estimator.classes_)] = self.estimator.predict_proba(x)
            elif len(data):
                result[np.arange(len(data)), self._declared(self.estimator.predict(x))] = 1
        return np.nan_to_num(result)

    def size(self) -> ModelSize | None:
        if isinstance(self.estimator, DecisionTreeClassifier):
            return ModelSize(int(self.estimator.get_n_leaves()), "leaves")
        return (
            ModelSize(len(self.estimator.support_), "support vectors") if hasattr(self.estimator, "support_") else None
        )

    def branches(self) -> Iterator[Branch] | None:
        is_tree = isinstance(self.estimator, DecisionTreeClassifier)
        return self._tree_branches(self.encoder.names) if is_tree and self.encoder else None

    def _tree_branches(self, names: list[str]) -> Iterator[Branch]:
        tree, declared = self.estimator.tree_, self._declared(self.estimator.classes_)
        lefts, rights, shares, weights = (
            tree.children_left,
            tree.children_right,
            tree.value,
            tree.weighted_n_node_samples,
        )
        waiting = [(0, 0, "", "")]
        while waiting:
            node, depth, name, condition = waiting.pop()
            majority, leaf = int(declared[shares[node].argmax()]), None
            if lefts[node] < 0:
                counts = (decimal_text(weights[node] * share, 2) for share in (1, 1 - shares[node].max()))
                leaf = f"{self.header.class_attribute.labels[majority]} ({'/'.join(counts)})"
            else:
                tested, threshold = names[tree.feature[node]], decimal_text(tree.threshold[node], 6)
                waiting.append((rights[node], depth + 1, tested, f"> {threshold}"))
                waiting.append((lefts[node], depth + 1, tested, f"<= {threshold}"))
            yield Branch(depth, name, condition, leaf, majority)

    def text(self) -> str:
        branches, size = self.branches(), self.size()
        tree = "" if branches is None else outline_text(branches, ": ") + "\n"
        return f"{self.estimator!r}\n{tree}" + (f"\nNumber of {size.unit}: {size.number}\n" if size else "")
