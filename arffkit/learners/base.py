"""What every learner offers."""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from importlib import import_module
from typing import Any, ClassVar, Self

from arffkit.dataset.dataset import Dataset
from arffkit.errors import OptionError, did_you_mean, warn
from arffkit.learners.capabilities import check_learnable
from arffkit.learners.model import Model
from arffkit.learners.options import Option
from arffkit.learners.scheme import join_words, read_flags
from arffkit.learners.shared import Shared
from arffkit.runtime.compiler import workload
from arffkit.runtime.imports import without

#: Names that Weka's option forms use, and ours for them.
_WEKA_WORDS = {
    "seed": "random_state",
    "cost": "c",
    "kerneltype": "kernel",
    "confidencefactor": "confidence",
    "minnumobj": "min_leaf",
    "numiterations": "n_estimators",
    "numfeatures": "max_features",
    "maxdepth": "max_depth",
    "classifier": "estimator",
}


@dataclass(frozen=True)
class Learner(ABC):
    """Immutable options with `fit`. A subclass is a frozen dataclass whose fields are declared by `option`."""

    weka_class: ClassVar[str]
    #: Where fitting happens, if that is kept apart because it imports numba or scikit-learn.
    model_module: ClassVar[str] = ""
    #: Weka's flags that change no result, each with the number of values that follow it.
    inert_flags: ClassVar[Sequence[tuple[str, int]]] = ()
    #: Weka's flags that arffkit lacks, each with what it would do.
    unsupported_flags: ClassVar[Sequence[tuple[str, str]]] = ()

    def __post_init__(self) -> None:
        for option in self.options():
            given = getattr(self, option.name)
            try:
                object.__setattr__(self, option.name, option.values.convert(given))
            except OptionError:
                raise
            except (ValueError, OverflowError):
                allowed = option.values.describe()
                raise OptionError(
                    f"{self.name}: {option.name} ({option.flag}) must be {allowed}, not {given!r}."
                ) from None

    @classmethod
    def options(cls) -> list[Option]:
        return [Option(item.name, default=item.default, **item.metadata) for item in fields(cls) if item.metadata]

    @property
    def name(self) -> str:
        return self.weka_class.rpartition(".")[2]

    @property
    def summary(self) -> str:
        return type(self).__doc__ or ""

    def listed_options(self) -> list[Option]:
        """The options to offer in help and forms."""
        return self.options()

    def value_of(self, name: str) -> Any:
        return getattr(self, self.option_named(name).name)

    def shown_options(self) -> list[str]:
        """The names of the options that the Scheme line holds, in its order."""
        return [option.name for option in self.options()]

    def words(self) -> list[str]:
        """The options as Weka lists them."""
        options = {option.name: option for option in self.options()}
        return [word for name in self.shown_options() for word in options[name].words(getattr(self, name))]

    @property
    def scheme(self) -> str:
        """The Weka scheme that gives the same result."""
        return join_words([self.weka_class, *self.words()])

    @property
    def short_scheme(self) -> str:
        """The name, and only the flags that differ from Weka's defaults."""
        changed = (option for option in self.options() if getattr(self, option.name) != option.default)
        return join_words([self.name, *(word for item in changed for word in item.words(getattr(self, item.name)))])

    @property
    def uses_weights(self) -> bool:
        """Whether boosting hands it weighted rows, not rows drawn by weight."""
        return True

    def default_grid(self) -> Mapping[str, Sequence[Any]]:
        """What `sweep` tries when it is given no grid."""
        return {}

    def idle_options(self) -> Mapping[str, str]:
        """The options that other settings leave without effect, each with the setting that it needs."""
        return {}

    def sharing_key(self) -> object:
        """A sweep fits learners with equal keys together, on one `Shared`. None shares nothing worth that."""
        return None

    def with_flags(self, words: Sequence[str]) -> Self:
        """A copy with Weka's flags applied."""
        return replace(self, **read_flags(self, words))

    def with_settings(self, settings: Mapping[str, Any]) -> Self:
        """A copy with options set by their readable names, from text or Python values."""
        return replace(self, **{self.option_named(name).name: value for name, value in settings.items()})

    def option_named(self, name: str) -> Option:
        options = {option.name: option for option in self.listed_options()}
        word = name.lower().replace("-", "_")
        for option in options.values():
            if option.name.lower() in (word, _WEKA_WORDS.get(word)):
                return option
        by_flag = [option.name for option in options.values() if option.flag.lstrip("-") == name.lstrip("-")]
        hint = f" Did you mean {by_flag[0]!r}?" if by_flag else did_you_mean(name, options)
        raise OptionError(f"{self.name} has no option {name!r}.{hint} See `arffkit classifiers {self.name}`.")

    def load(self) -> None:
        """Import the heavy libraries now. Two threads that start on their circular imports can both fail."""
        if self.model_module and self.model_module not in sys.modules:
            with without("pandas"):  # scikit-learn would load it, though it is handed only arrays
                import_module(self.model_module)

    def check(self, data: Dataset) -> None:
        """Raise if the data is not of a kind that this learner takes."""
        check_learnable(data)

    def fit(self, data: Dataset, shared: Shared | None = None) -> Model:
        """Learn from the data. Several fits on the same rows go faster if they are given one `shared`."""
        data = data.with_class()
        self.check(data)
        self.load()
        with workload():
            return self._fit(data, shared or Shared())

    @abstractmethod
    def _fit(self, data: Dataset, shared: Shared) -> Model:
        """Fit to checked data: a nominal class, and nominal, numeric and date inputs. Classes may be missing."""


def warn_of_idle_options(learners: Sequence[Learner]) -> None:
    """Warn of each option that is off its default in some of these learners, and has an effect in none."""
    first, *others = learners
    for option in first.options():
        needed = first.idle_options().get(option.name)
        idle = needed and all(option.name in other.idle_options() for other in others)
        if idle and any(getattr(learner, option.name) != option.default for learner in learners):
            warn(f"{first.name}: {option.name} has no effect here. It needs --set {needed}.")
