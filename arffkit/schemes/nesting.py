"""Option values that are schemes themselves. A scheme that holds another knows it only by its kind."""

from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any, Self

from arffkit.errors import OptionError
from arffkit.schemes.grammar import split_list
from arffkit.schemes.options import Option
from arffkit.schemes.scheme import Scheme, split_path
from arffkit.schemes.specs import make_scheme, presets_for
from arffkit.schemes.values import Values


@dataclass(frozen=True)
class Nested(Values):
    """A scheme that the line holds as one quoted value. Declare its default as a spec."""

    kind: str
    #: The kind of class that the scheme is given, where that is not always the data's own.
    class_kind: str | None = None

    def convert(self, given: Any) -> Scheme:
        with presets_for(self.class_kind) if self.class_kind else nullcontext():
            return make_scheme(self.kind, given)

    def describe(self) -> str:
        return f"any {self.kind}"

    def weka_text(self, value: Scheme) -> str:
        return value.weka_line

    def text(self, value: Scheme) -> str:
        return value.short_scheme

    def words(self, flag: str, value: Scheme, short: bool) -> list[str]:
        return [flag, self.text(value) if short else self.weka_text(value)]


@dataclass(frozen=True)
class NestedLast(Nested):
    """A scheme whose name is the option's value, and whose flags end the line, after `--`."""

    takes_the_rest = True

    def words(self, flag: str, value: Scheme, short: bool) -> list[str]:
        # A scikit-learn classifier has no short name.
        name = value.name if short and value.weka_class.startswith("weka.") else value.weka_class
        flags = value.words(short)
        return [flag, name, *(["--", *flags] if flags else [])]


class Members(tuple[Any, ...]):
    """The values of a repeated option. A path goes through it by a member's number from 1."""

    def _member(self, path: str) -> tuple[int, str]:
        first, rest = split_path(path)
        if not (first.isdecimal() and 1 <= int(first) <= len(self) and rest and isinstance(self[0], Scheme)):
            raise OptionError(
                f"{path!r} names nothing in a list of {len(self)}. Write a number from 1, then an option."
            )
        return int(first) - 1, rest

    def with_settings(self, settings: Mapping[str, Any]) -> Self:
        grouped: dict[int, dict[str, Any]] = {}
        for path, value in settings.items():
            index, rest = self._member(path)
            grouped.setdefault(index, {})[rest] = value
        return type(self)(item.with_settings(grouped[at]) if at in grouped else item for at, item in enumerate(self))

    def option_named(self, path: str) -> Option:
        index, rest = self._member(path)
        return self[index].option_named(rest)

    def value_of(self, path: str) -> Any:
        index, rest = self._member(path)
        return self[index].value_of(rest)


@dataclass(frozen=True)
class Repeated(Values):
    """A list, for which the flag is given once for each item. As one text, it has semicolons between the items."""

    each: Values
    #: The fewest items. It must be 1 unless the default is an empty list, since no flag at all means the default.
    least: int = 1

    repeats = True

    def convert(self, given: Any) -> Members:
        items = split_list(given) if isinstance(given, str) else given
        members = Members(map(self.each.convert, items if isinstance(items, list | tuple) else [items]))
        if len(members) < self.least:
            raise ValueError(given)
        return members

    def describe(self) -> str:
        return f"a list with ; between its items, each {self.each.describe()}"

    def text(self, value: Iterable[Any]) -> str:
        return "; ".join(map(self.each.text, value))

    def words(self, flag: str, value: Iterable[Any], short: bool) -> list[str]:
        return [word for item in value for word in self.each.words(flag, item, short)]
