"""What every learner and every model offers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.dataset import Dataset
from arffkit.errors import OptionError, did_you_mean
from arffkit.learners.capabilities import check_learnable
from arffkit.learners.options import Option
from arffkit.learners.scheme import join_words, read_flags


class ModelSize(NamedTuple):
    number: int
    unit: str  # such as "leaves" or "support vectors"


def predicted_classes(distributions: NDArray[np.float64]) -> NDArray[np.intp]:
    """The first most probable class of each row, or -1 (unclassified) where no probability is above 0."""
    best = distributions.argmax(axis=1)
    return np.where(distributions[np.arange(len(best)), best] > 0, best, -1)


class Model(ABC):
    """A fitted classifier. It pickles, and may be used from several threads at once."""

    #: What the user must know about this fit, such as a solver that hit its iteration cap.
    warnings: tuple[str, ...] = ()

    @abstractmethod
    def distributions(self, data: Dataset) -> NDArray[np.float64]:
        """A row of class probabilities for each row of data, whose inputs have the training header."""

    @abstractmethod
    def text(self) -> str:
        """The model as the Explorer prints it."""

    def classify(self, data: Dataset) -> NDArray[np.intp]:
        """The model's own choice of class, which boosting uses."""
        return predicted_classes(self.distributions(data))

    def size(self) -> ModelSize | None:
        return None


@dataclass(frozen=True)
class Learner(ABC):
    """Immutable options with `fit`. A subclass is a frozen dataclass whose fields are declared by `option`."""

    weka_class: ClassVar[str]
    #: What `sweep` tries when it is given no grid.
    default_grid: ClassVar[Mapping[str, Sequence[Any]]] = {}
    #: Weka's flags that change no result, each with the number of values that follow it.
    inert_flags: ClassVar[Mapping[str, int]] = {}
    #: Weka's flags that arffkit lacks, each with what it would do.
    unsupported_flags: ClassVar[Mapping[str, str]] = {}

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

    def words(self) -> list[str]:
        """The options as Weka lists them."""
        return [word for option in self.options() for word in option.words(getattr(self, option.name))]

    @property
    def scheme(self) -> str:
        """The Weka scheme that gives the same result."""
        return join_words([self.weka_class, *self.words()])

    def with_flags(self, words: Sequence[str]) -> Self:
        """A copy with Weka's flags applied."""
        return replace(self, **read_flags(self, words))

    def with_settings(self, settings: Mapping[str, Any]) -> Self:
        """A copy with options set by their readable names, from text or Python values."""
        return replace(self, **{self.option_named(name).name: value for name, value in settings.items()})

    def option_named(self, name: str) -> Option:
        options = {option.name: option for option in self.options()}
        for option in options.values():
            if name.lower().replace("-", "_") == option.name.lower():
                return option
        by_flag = [option.name for option in options.values() if option.flag.lstrip("-") == name.lstrip("-")]
        hint = f" Did you mean {by_flag[0]!r}?" if by_flag else did_you_mean(name, options)
        raise OptionError(f"{self.name} has no option {name!r}.{hint} See `arffkit classifiers {self.name}`.")

    def fit(self, data: Dataset) -> Model:
        data = data.with_class()
        check_learnable(data)
        return self._fit(data)

    @abstractmethod
    def _fit(self, data: Dataset) -> Model:
        """Fit to checked data: a nominal class, and nominal, numeric and date inputs. Classes may be missing."""
