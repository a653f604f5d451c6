"""The base class of everything that Weka configures by a Scheme line."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache, cached_property, lru_cache
from typing import Any, ClassVar, Self

from arffkit.controls import command, control
from arffkit.errors import OptionError, did_you_mean, warn
from arffkit.schemes.grammar import join_words
from arffkit.schemes.options import Option
from arffkit.schemes.registry import ConditionalDefault, short_name

#: Flags of every Weka scheme that change no result, with the number of values that follow each.
_INERT_EVERYWHERE = {"-batch-size": 1, "-do-not-check-capabilities": 0, "-num-decimal-places": 1}
_UNSUPPORTED_EVERYWHERE = {"-output-debug-info": "debugging output"}


@dataclass(frozen=True)
class Scheme:
    """Immutable options. A subclass is a frozen dataclass whose fields are declared by `option` and `switch`.

    An option of a nested scheme is named by a path: `estimator.min_leaf`, or scikit-learn's `estimator__min_leaf`.
    In a list of schemes, the path holds the member's number from 1.
    """

    #: The key of its kind in the registry, such as "classifier".
    kind: ClassVar[str]
    weka_class: ClassVar[str]
    #: Weka's flags that change no result, each with the number of values that follow it.
    inert_flags: ClassVar[Sequence[tuple[str, int]]] = ()
    #: Weka's flags that arffkit lacks, each with what it would do.
    unsupported_flags: ClassVar[Sequence[tuple[str, str]]] = ()
    #: Weka's other flags for an option, each with the flag that the option declares.
    flag_synonyms: ClassVar[Sequence[tuple[str, str]]] = ()

    #: What the preset that it came from still decides.
    conditional_defaults: tuple[ConditionalDefault, ...] = field(default=(), compare=False, repr=False, kw_only=True)

    def __post_init__(self) -> None:
        for option in self.declared_options():
            object.__setattr__(self, option.name, self._converted(option, getattr(self, option.name)))
        for name, value, when in self.conditional_defaults:
            object.__setattr__(self, name, value if when.holds_in(self) else self.option_named(name).default)

    def _converted(self, option: Option, given: Any) -> Any:
        try:
            return option.values.convert(given)
        except OptionError:
            raise
        except (ValueError, OverflowError):
            allowed = option.values.describe()
            raise OptionError(f"{self.name}: {option.name} ({option.flag}) must be {allowed}, not {given!r}.") from None

    @classmethod
    @cache
    def declared_options(cls) -> tuple[Option, ...]:
        declared = (item for item in fields(cls) if item.metadata)
        return tuple(Option(item.name, declared_default=item.default, **item.metadata) for item in declared)

    def options(self) -> Sequence[Option]:
        """The options that settings can name, and that help and forms offer."""
        return self.declared_options()

    def options_in_line(self) -> Sequence[Option]:
        """The options that the Scheme line holds, in its order."""
        return self.declared_options()

    @property
    def name(self) -> str:
        """The shortest of Weka's names for it."""
        return short_name(self.kind, self.weka_class)

    @property
    def summary(self) -> str:
        return (type(self).__doc__ or "").partition("\n")[0]

    def members(self) -> Iterator[Scheme]:
        """The schemes that its options hold, not counting those that they hold in turn."""
        return iter(self._members)

    @cached_property
    def _members(self) -> list[Scheme]:
        held = ((getattr(self, option.name), option.values.repeats) for option in self.declared_options())
        return [item for value, repeats in held for item in (value if repeats else [value]) if isinstance(item, Scheme)]

    @property
    def reads_text(self) -> bool:
        """Whether it, or a scheme inside it, turns text into words. A table's free text is then read as strings."""
        return any(member.reads_text for member in self.members())

    def load(self) -> None:
        """Import the heavy libraries now. Two threads that start on their circular imports can both fail."""
        for member in self.members():
            member.load()

    def usual_grid(self) -> Mapping[str, Sequence[Any]]:
        """What `sweep` tries when it is given no grid."""
        return {}

    def idle_options(self) -> list[Option]:
        """The options that other settings leave without effect."""
        return [option for option in self.declared_options() if option.needs and not option.needs.holds_in(self)]

    # Writing the Scheme line.

    def words(self, short: bool = False) -> list[str]:
        """The flags and values as Weka lists them. If `short`, only those that differ from the defaults."""
        in_order = sorted(self.options_in_line(), key=lambda option: option.values.takes_the_rest)
        return [word for option in in_order for word in option.words(getattr(self, option.name), short)]

    @property
    def scheme(self) -> str:
        """The Weka scheme that gives the same result."""
        return join_words([self.weka_class, *self.words()])

    @property
    def weka_line(self) -> str:
        """`scheme` exactly as Weka prints it, which ends in a space if there are no options."""
        return f"{self.weka_class} {join_words(self.words())}"

    @property
    def short_scheme(self) -> str:
        return join_words([self.name, *self.words(short=True)])

    # Reading Weka's flags.

    def with_flags(self, words: Sequence[str]) -> Self:
        """A copy with Weka's flags applied. No flag is passed over in silence."""
        base = next((option for option in self.declared_options() if option.values.takes_the_rest), None)
        end = words.index("--") if base and "--" in words else len(words)
        values = self._read_flags(words[:end])
        if base and words[end + 1 :]:
            values[base.name] = self._value_after(base, values).with_flags(words[end + 1 :])
        return self._with_values(values)

    def _read_flags(self, words: Sequence[str]) -> dict[str, Any]:
        options = {option.flag: option for option in self.declared_options()}
        options |= {synonym: options[flag] for synonym, flag in self.flag_synonyms}
        inert = {**_INERT_EVERYWHERE, **dict(self.inert_flags)}
        values: dict[str, Any] = {}
        remaining = iter(words)
        for flag in remaining:
            option = options.get(flag)
            if option is None and flag not in inert:
                raise OptionError(f"{self._unknown_flag(flag)} {self._advice}")
            takes_value = not option.is_switch if option else inert[flag]
            text = next(remaining, None) if takes_value else ""
            if text is None:
                raise OptionError(f"{self.name}: {flag} needs a value after it.")
            if option and option.values.repeats:
                values.setdefault(option.name, []).append(text)
            elif option and option.name in values:
                raise OptionError(f"{self.name}: {flag} is given twice. Keep one.")
            elif option:
                values[option.name] = text if takes_value else not option.default
        return values

    def _unknown_flag(self, flag: str) -> str:
        lacking = {**_UNSUPPORTED_EVERYWHERE, **dict(self.unsupported_flags)}
        if flag in lacking:
            return f"{self.name}: arffkit does not support Weka's {flag} ({lacking[flag]}). Leave it out."
        if not flag.startswith("-"):
            return f"{self.name}: {flag!r} is not a flag. Write Weka's flags, or name options with {control('--set')}."
        known = [option.flag for option in self.declared_options()]
        return f"{self.name} has no flag {flag} in arffkit.{did_you_mean(flag, known)}"

    @property
    def _advice(self) -> str:
        return f"{command('schemes NAME', self.name, opens_sentence=True)} lists its options."

    # Reading settings by name.

    def with_settings(self, settings: Mapping[str, Any]) -> Self:
        """A copy with options set by their readable names or paths, from text or Python values."""
        values: dict[str, Any] = {}
        nested: dict[str, dict[str, Any]] = {}
        for path, value in settings.items():
            option, rest = self._first_step(path)
            target, key = (nested.setdefault(option.name, {}), rest) if rest else (values, option.name)
            if key in target:
                raise OptionError(f"{self.name}: {key} is set twice, the second time as {path}. Keep one.")
            target[key] = value
        for name, inner in nested.items():
            values[name] = self._value_after(self.option_named(name), values).with_settings(inner)
        return self._with_values(values)

    def option_named(self, path: str) -> Option:
        option, rest = self._first_step(path)
        return getattr(self, option.name).option_named(rest) if rest else option

    def value_of(self, path: str) -> Any:
        option, rest = self._first_step(path)
        return getattr(self, option.name).value_of(rest) if rest else getattr(self, option.name)

    def _first_step(self, path: str) -> tuple[Option, str]:
        """The option that a path starts with, and the rest of the path."""
        first, rest = split_path(path)
        option = self._own_option(first)
        if rest and not hasattr(option.default, "with_settings"):
            raise OptionError(f"{self.name}: {option.name} holds no scheme, so there is no {path}. {self._advice}")
        return option, rest

    def _own_option(self, name: str) -> Option:
        word = name.lower().replace("-", "_")
        for option in self.options():
            if word in option.lower_names:
                return option
        by_flag = [option.name for option in self.options() if option.flag.lstrip("-") == name.lstrip("-")]
        hint = f" Did you mean {by_flag[0]!r}?" if by_flag else did_you_mean(name, (x.name for x in self.options()))
        raise OptionError(f"{self.name} has no option {name!r}.{hint} {self._advice}")

    def _value_after(self, option: Option, values: Mapping[str, Any]) -> Any:
        """The option's value once `values` are applied."""
        return self._converted(option, values.get(option.name, getattr(self, option.name)))

    def _with_values(self, values: Mapping[str, Any]) -> Self:
        undecided = tuple(default for default in self.conditional_defaults if default.option not in values)
        return replace(self, **values, conditional_defaults=undecided) if values else self


@lru_cache(256)
def split_path(path: str) -> tuple[str, str]:
    """The first name of a path, and the rest of it."""
    first, *rest = re.split(r"\.|__", path, maxsplit=1)
    return first, "".join(rest)


def warn_of_idle_options(schemes: Sequence[Scheme]) -> None:
    """Warn of each option that is off its default in some of these schemes, and has an effect in none."""
    first = schemes[0]
    for option in first.idle_options():
        idle = all(option in scheme.idle_options() for scheme in schemes)
        if idle and option.needs and any(getattr(scheme, option.name) != option.default for scheme in schemes):
            cure = control("--set", {option.needs.option: option.needs.any_of[0]})
            warn(f"{first.name}: {option.name} has no effect here. It needs {cure}.")
