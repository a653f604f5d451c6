"""The steps that wrappers share: what their members take, drawing rows by weight, and handing on seeds."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np

from arffkit.arithmetic.generator import JavaRandom
from arffkit.arithmetic.quicksort import weka_argsort
from arffkit.arithmetic.sampling import RowSampler
from arffkit.arithmetic.sums import running_sum
from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.folds import Rows, stratified
from arffkit.errors import DataError, OptionError, counted
from arffkit.filters.base import Filter
from arffkit.learners.base import Learner
from arffkit.learners.model import Model
from arffkit.learners.seeding import data_generator
from arffkit.saving.records import Floats, require
from arffkit.schemes.capabilities import Capabilities
from arffkit.schemes.nesting import Nested, NestedLast, Repeated
from arffkit.schemes.options import option
from arffkit.schemes.values import Whole

Member = TypeVar("Member", Learner, Filter)


def base_learner(default: str, class_kind: str | None = None) -> Any:
    """Declare the field `estimator`. `class_kind` is the kind of class that it gets, if not the data's own."""
    role = f"The learner for a {class_kind} class" if class_kind else "The base learner"
    help = f"{role}. Its own flags follow --, or are set as estimator.NAME."
    return option("-W", default, NestedLast("classifier", class_kind), help, synonyms=("classifier",))


def base_learners() -> Any:
    """Declare the field `estimators`."""
    help = "The base learners, with -B before each. The first one's options are set as estimators.1.NAME."
    return option("-B", ("ZeroR",), Repeated(Nested("classifier")), help, synonyms=("classifiers",))


def inner_folds() -> Any:
    """Declare the field `cv`."""
    return option("-X", 10, Whole(least=2), "The number of folds of the training rows.", synonyms=("numFolds",))


def wekas_threads(flag: str) -> Any:
    """Declare a field that only keeps the Scheme line as Weka's."""
    return option(flag, 1, Whole(least=0), "Weka's number of threads. It has no effect here.", in_estimator=False)


class Preprocessing(Learner):
    """A learner that only changes the data for its base learner, and so answers and is tuned as that one is."""

    #: A subclass declares this option, in its place among the others.
    estimator: Learner

    @property
    def gives_probabilities(self) -> bool:
        return self.estimator.gives_probabilities

    def usual_grid(self) -> dict[str, Any]:
        return {f"estimator.{name}": values for name, values in self.estimator.usual_grid().items()}


@dataclass(frozen=True)
class Wrapper(Learner):
    """A learner that hands its data to other learners, and so takes only the data that they all take."""

    @property
    def learners(self) -> Sequence[Learner]:
        """The members that are given the wrapper's own inputs."""
        return cast(list[Learner], list(self.members()))

    @property
    def capabilities(self) -> Capabilities:
        first, *_ = each = [learner.capabilities for learner in self.learners]
        return Capabilities(
            classes=tuple(kind for kind in first.classes if all(kind in own.classes for own in each)),
            inputs=tuple(kind for kind in first.inputs if all(kind in own.inputs for own in each)),
            takes_seed=True,
            takes_missing=all(own.takes_missing for own in each),
            takes_negative=all(own.takes_negative for own in each),
        )

    def drops_input(self, data: Dataset, name: str) -> bool:
        return all(learner.drops_input(data, name) for learner in self.learners)

    def check_class(self, data: Dataset) -> None:
        """A message names the member that cannot take the class."""
        for learner in self.members():
            cast(Learner, learner).check_class(data)
        super().check_class(data)


def without_weights(capabilities: Capabilities) -> Capabilities:
    return replace(capabilities, uses_weights=False, takes_weights=False)


def check_predicts_numbers(wrapper: Learner, base: Learner) -> None:
    if "numeric" not in base.capabilities.classes:
        raise OptionError(
            f"{wrapper.name} needs a learner that predicts numbers, and {base.short_scheme} does not. Use "
            f"one such as LinearRegression or LibSVM -S 3, or {control('--set', {'estimator': 'M5P'})}."
        )


def warnings_of(models: Iterable[Model]) -> tuple[str, ...]:
    """Each of the models' warnings, once."""
    return tuple(dict.fromkeys(warning for model in models for warning in model.warnings))


def answers_of(model: Model, data: Dataset) -> Floats:
    """The probabilities [row, class], or the numbers [row]."""
    return model.predict_proba(data) if model.labels else model.predict(data)


def require_members(models: Sequence[Model], count: int, header: Dataset) -> None:
    """Check a loaded wrapper's members: that there are so many, and that each was trained under this header."""
    require(len(models) == count, "the number of members is not the expected one")
    headers = {(own.attributes, own.class_index) for own in {header, *(model.header for model in models)}}
    require(len(headers) == 1, "a member has another header")


def fold_order(wrapper: Learner, data: Dataset, count: int, random: JavaRandom) -> Rows:
    """The rows shuffled, and stratified if the class is nominal, ready to be cut into so many folds."""
    if count > len(data):  # scikit-learn looks for the word "sample" in this message.
        raise DataError(
            f"{data.title}: {wrapper.name} has {counted(len(data), 'sample')} with a class to learn from, too few for "
            f"its {count} folds. Lower cv (-X), or train on more rows."
        )
    rows = random.shuffled(np.arange(len(data)))
    return stratified(rows, data.classes, count) if data.class_attribute.is_nominal else rows


def drawn(data: Dataset, random: JavaRandom) -> Dataset:
    """As many rows as there are, drawn by weight with replacement. They are in the order drawn, with weights of 1."""
    return data.take(RowSampler(data.weights).draw(random, len(data))).with_weights(np.ones(len(data)))


def heaviest_rows(data: Dataset, percent: int) -> Dataset:
    """The heaviest rows, up to this share of the weight and any that tie with the last. At 100, the data itself."""
    if percent == 100:
        return data
    heaviest = weka_argsort(data.weights)[::-1]
    weights = data.weights[heaviest]
    enough = np.cumsum(weights) > running_sum(data.weights) * (percent / 100)
    ends = np.append(enough[:-1] & (weights[1:] != weights[:-1]), True)
    return data.take(heaviest[: ends.argmax() + 1])


def with_next_seed(member: Member, next_seed: Callable[[], int]) -> Member:
    """The member with a new seed if it takes one. Otherwise no number is used up.

    As in Weka, a member that takes no negative seed keeps its own in place of one.
    """
    if not member.capabilities.takes_seed:
        return member
    seed, allowed = next_seed(), member.option_named("random_state").values
    is_too_low = isinstance(allowed, Whole) and seed < allowed.least
    return member if is_too_low else member.with_settings({"random_state": seed})


def replaced_seed_warnings(wrapper: Learner, example: str) -> tuple[str, ...]:
    """A warning for each member whose seed the user chose in vain. `example` is the wrapper with another seed."""
    return tuple(
        f"The seed of {member.name} has no effect: as in Weka, {wrapper.name} replaces it with one that comes "
        f"from its own -S. Change that, as with {control('--classifier', example)}."
        for member in wrapper.members()
        if _has_own_seed(member)
    )


def _has_own_seed(member: Any) -> bool:
    takes_seed = member.capabilities.takes_seed
    return takes_seed and member.value_of("random_state") != member.option_named("random_state").default


class Wrapping:
    """Prepares a wrapper's members and their rows from one generator, which starts from the wrapper's own rows."""

    def __init__(self, data: Dataset, seed: int) -> None:
        self._data, self._seed = data, seed

    @cached_property
    def random(self) -> JavaRandom:
        return data_generator(self._data, self._seed)

    def branch(self) -> "Wrapping":
        """A copy that goes on from here, and leaves this one as it is."""
        other = Wrapping(self._data, self._seed)
        if "random" in vars(self):
            other.random = copy(self.random)
        return other

    def rows_for(self, member: Learner | Filter, data: Dataset) -> Dataset:
        """The rows as they are, or a draw if their weights are uneven and the member cannot use weights."""
        if member.capabilities.uses_weights or (data.weights == data.weights[0]).all():
            return data
        return drawn(data, self.random)

    def seeded(self, member: Member) -> Member:
        return with_next_seed(member, lambda: self.random.next_int())
