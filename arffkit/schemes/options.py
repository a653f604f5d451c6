"""Declaring an option once.

Parsing, the Scheme line, help, the docs' tables, sweeps, web forms and estimator parameters all derive from that.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from arffkit.schemes.values import Switch, Values, Whole

#: Slider stops for an option that matters by its order of magnitude.
DECADES = tuple(float(f"{digit}e{power}") for power in range(-2, 4) for digit in (1, 2, 5))


class When(NamedTuple):
    """The condition that another option has one of these values."""

    option: str
    any_of: tuple[Any, ...]

    def holds_in(self, scheme: object) -> bool:
        return getattr(scheme, self.option) in self.any_of


@dataclass(frozen=True)
class Option:
    """One option: its readable name, Weka's flag and default, and the values allowed."""

    name: str
    flag: str
    #: The default as it was declared, which for a nested scheme is its spec.
    declared_default: Any
    values: Values
    help: str
    #: Whether the Scheme line shows the option even at its default.
    always: bool = True
    #: Other names that settings may use, such as the one in Weka's form.
    synonyms: tuple[str, ...] = ()
    #: Without this condition the option has no effect.
    needs: When | None = None
    #: The stops of its slider on the web page. Only the options that matter most have any.
    stops: tuple[Any, ...] = ()
    #: Whether the scikit-learn estimator has it as a parameter.
    in_estimator: bool = True
    #: "nominal" or "numeric" if it is for that kind of class alone. The estimator for the other kind then lacks it.
    for_class: str | None = None

    @cached_property
    def default(self) -> Any:
        return self.values.convert(self.declared_default)

    @cached_property
    def lower_names(self) -> set[str]:
        """Its name and its synonyms, in lower case."""
        return {name.lower() for name in (self.name, *self.synonyms)}

    @property
    def is_switch(self) -> bool:
        return isinstance(self.values, Switch)

    def words(self, value: Any, short: bool = False) -> list[str]:
        """This option's part of the Scheme line. A `short` line leaves out every default."""
        if value == self.default and (short or self.is_switch or not self.always):
            return []
        return self.values.words(self.flag, value, short)


def option(flag: str, default: Any, values: Values, help: str, **details: Any) -> Any:
    """Declare a field of a scheme. Fields stand in the order of Weka's Scheme line. `details` are fields of Option."""
    return field(default=default, metadata={"flag": flag, "values": values, "help": help, **details})


def switch(flag: str, help: str, *, default: bool = False, **details: Any) -> Any:
    """Declare a true-or-false option, whose flag gives the opposite of the default."""
    return option(flag, default, Switch(), help, **details)


def seed(flag: str = "-S", default: int = 1) -> Any:
    """Declare the field `random_state`. Python's None means the default, so that every run can be repeated."""
    return option(flag, default, Whole(none=default), "The seed of the random numbers.", synonyms=("seed",))
