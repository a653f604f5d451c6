"""Any scikit-learn classifier or regressor as a learner."""

import ast
import inspect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from itertools import takewhile
from typing import Any, Self

import sklearn
from sklearn.base import ClassifierMixin, RegressorMixin, clone, is_classifier, is_regressor
from sklearn.utils.validation import has_fit_parameter

from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import OptionError, did_you_mean
from arffkit.learners.base import Learner
from arffkit.learners.cache import FitCache
from arffkit.learners.model import Model
from arffkit.learners.scikit.inputs import prepares_itself
from arffkit.learners.scikit.model import fit_scikit
from arffkit.schemes.capabilities import ALL_KINDS, Capabilities
from arffkit.schemes.options import DECADES, Option
from arffkit.schemes.values import Values

_SEED = 1
_WORDS = {"true": True, "false": False, "none": None}

#: What `sweep` tries, for the first two of these parameters that a classifier has.
_USUAL_GRIDS = {
    "n_estimators": (1, 3, 10, 30, 100),
    "max_depth": (1, 2, 3, 5, 10, None),
    "min_samples_leaf": (1, 2, 5, 10, 20),
    "C": (0.01, 0.1, 1, 10, 100),
    "n_neighbors": (1, 3, 5, 9, 15),
}
#: The stops of the web page's sliders. scikit-learn's estimators do not declare any.
_STOPS: dict[str, tuple[Any, ...]] = {
    "n_estimators": (1, 2, 3, 5, 10, 20, 50, 100, 200),
    "max_depth": tuple(range(1, 13)),
    "C": DECADES,
    "gamma": DECADES,
    "degree": tuple(range(1, 11)),
    "n_neighbors": (1, 3, 5, 9, 15, 25),
}


class Literal(Values):
    """A Python value, a word, or a classifier by its dotted name. scikit-learn checks it when it fits."""

    def convert(self, given: Any) -> Any:
        if not isinstance(given, str):
            return given
        if given.startswith("sklearn."):
            return _estimator_named(given)
        try:
            return _WORDS[given.lower()] if given.lower() in _WORDS else ast.literal_eval(given)
        except (ValueError, SyntaxError, TypeError):
            return given

    def describe(self) -> str:
        return ""

    def text(self, value: Any) -> str:
        return _dotted_name(value) if hasattr(value, "get_params") else " ".join(str(value).split()).replace(", ", ",")


def _dotted_name(estimator: Any) -> str:
    modules = takewhile(lambda part: not part.startswith("_"), type(estimator).__module__.split(".")[:2])
    return ".".join([*modules, type(estimator).__name__])


def _estimator_named(name: str) -> Any:
    """Only learners in scikit-learn's public modules: a name can neither import nor build anything else."""
    module_name, _, class_name = name.removeprefix("sklearn.").partition(".")
    public = module_name in sklearn.__all__ and module_name != "experimental"
    members = vars(import_module(f"sklearn.{module_name}")) if public and _is_module(module_name) else {}
    known = {key: item for key, item in members.items() if _is_learner_class(item)}
    found = next((item for key, item in known.items() if key.lower() == class_name.lower()), None)
    if found is None:
        hint = did_you_mean(class_name, known) if members else did_you_mean(module_name, sklearn.__all__)
        raise OptionError(
            f"scikit-learn has no classifier or regressor {name!r}.{hint} Write it like sklearn.naive_bayes.GaussianNB."
        )
    parameters = inspect.signature(found).parameters.values()
    return found(**{item.name: None for item in parameters if item.default is item.empty})


def _is_module(name: str) -> bool:
    return inspect.ismodule(getattr(sklearn, name))


def _is_learner_class(item: Any) -> bool:
    concrete = inspect.isclass(item) and not inspect.isabstract(item) and hasattr(item, "fit")
    return concrete and issubclass(item, ClassifierMixin | RegressorMixin)


@dataclass(frozen=True, eq=False)
class ScikitLearner(Learner):
    """A scikit-learn classifier or regressor, given 0/1 columns for labels and means and modes for missing values."""

    estimator: Any

    @classmethod
    def from_name(cls, name: str) -> Self:
        return cls._seeded(_estimator_named(name))

    @classmethod
    def from_estimator(cls, estimator: Any) -> Self:
        has_tags = hasattr(estimator, "__sklearn_tags__") and not inspect.isclass(estimator)
        if not (has_tags and (is_classifier(estimator) or is_regressor(estimator))):
            raise OptionError(
                f"{estimator!r} is not a classifier. Give a spec such as 'j48', "
                "or a scikit-learn classifier or regressor object."
            )
        return cls._seeded(estimator)

    @classmethod
    def _seeded(cls, estimator: Any) -> Self:
        """A copy with every unset `random_state` fixed, so that a run can be repeated."""
        unset = [
            name for name, value in estimator.get_params().items() if name.endswith("random_state") and value is None
        ]
        return cls(clone(estimator).set_params(**dict.fromkeys(unset, _SEED)))

    @property
    def weka_class(self) -> str:  # type: ignore[override]
        return _dotted_name(self.estimator)

    @property
    def name(self) -> str:
        return type(self.estimator).__name__

    @property
    def capabilities(self) -> Capabilities:
        capabilities = Capabilities(
            classes=("numeric",) if is_regressor(self.estimator) else ("nominal",),
            uses_weights=has_fit_parameter(self.estimator, "sample_weight"),
        )
        return replace(capabilities, inputs=ALL_KINDS) if prepares_itself(self.estimator) else capabilities

    def options(self) -> list[Option]:
        parameters = self.estimator.get_params().items()
        return [Option(name, "", value, Literal(), "", stops=_STOPS.get(name, ())) for name, value in parameters]

    def option_named(self, path: str) -> Option:
        return self._own_option(path.replace(".", "__"))

    def value_of(self, path: str) -> Any:
        return self.option_named(path).declared_default

    def words(self, short: bool = False) -> list[str]:
        """NAME=VALUE for each parameter that is not at its default."""
        return _changed(self.estimator, "")

    def usual_grid(self) -> dict[str, Sequence[Any]]:
        return dict([item for item in _USUAL_GRIDS.items() if item[0] in self.estimator.get_params()][:2])

    def with_flags(self, words: Sequence[str]) -> Self:
        for word in words:
            if "=" not in word:
                cure = f"Write NAME=VALUE, or use {control('--set')}."
                raise OptionError(f"{self.name} takes no flags such as {word!r}. {cure}")
        return self.with_settings({name: value for name, _, value in (word.partition("=") for word in words)})

    def with_settings(self, settings: Mapping[str, Any]) -> Self:
        learner = self
        for name in sorted(
            settings, key=lambda name: name.replace(".", "__").count("__")
        ):  # a nested classifier before its parameters
            change = {learner.option_named(name).name: Literal().convert(settings[name])}
            learner = self._seeded(clone(learner.estimator).set_params(**change))
        return learner

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        return fit_scikit(self, clone(self.estimator), data)


def _changed(estimator: Any, prefix: str) -> list[str]:
    defaults, words = inspect.signature(type(estimator)).parameters, []
    for name, value in estimator.get_params(deep=False).items():
        default = _SEED if name == "random_state" else getattr(defaults.get(name), "default", None)
        if repr(value) != repr(default):
            words.append(f"{prefix}{name}={Literal().text(value)}")
            words += _changed(value, f"{prefix}{name}__") if hasattr(value, "get_params") else []
    return words
