"""A chosen scheme of any kind and its form, which comes from the scheme's option declarations."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from arffkit.errors import OptionError
from arffkit.explorer.menus import MenuItem, menu_specs, scheme_menu
from arffkit.schemes.grammar import split_list
from arffkit.schemes.nesting import Nested
from arffkit.schemes.options import Option
from arffkit.schemes.scheme import Scheme
from arffkit.schemes.specs import make_scheme, presets_for
from arffkit.scoring.costs import Costs

#: A form is drawn by recursion, which Python limits.
_DEEPEST = 30


class Field(NamedTuple):
    """One option in the form."""

    option: Option
    #: The name of its control.
    name: str
    text: str
    default: str
    is_wrong: bool
    #: Whether other settings leave it without effect.
    is_idle: bool
    #: The schemes that it holds, each with a form of its own, or None for a plain value.
    members: list[SchemeChoice] | None

    @property
    def is_menu(self) -> bool:
        return hasattr(self.option.values, "names")

    @property
    def is_matrix(self) -> bool:
        return isinstance(self.option.values, Costs)

    @property
    def menu(self) -> dict[str, list[MenuItem]]:
        """What can be added to a list of schemes."""
        return self.members[0].menu if self.members else scheme_menu(_held(self.option).kind)


class _Made(NamedTuple):
    scheme: Scheme | None
    problem: str = ""
    wrong_settings: tuple[str, ...] = ()


@dataclass(frozen=True)
class SchemeChoice:
    """What the command line would be given: a spec, and `--set`. It may be wrong, so that the user can mend it."""

    kind: str
    #: A member that the user has not chosen is the Scheme that its holder gave it.
    spec: Any
    settings: dict[str, str] = field(default_factory=dict)
    #: The kind of class, which decides what a short name such as `svm` means, and which options apply.
    class_kind: str = "nominal"
    #: What the names of its controls start with, so that one form can hold several schemes.
    prefix: str = ""
    #: For a member, what its holder has in that place by default.
    usual: Scheme | None = None

    def _make(self, spec: Any, settings: Mapping[str, str]) -> _Made:
        try:
            with presets_for(self.class_kind):
                return _Made(_within_depth(make_scheme(self.kind, spec, settings)))
        except OptionError as error:
            return _Made(None, str(error))

    @cached_property
    def _untouched(self) -> Scheme | None:
        return self._make(self.spec, {}).scheme

    @cached_property
    def _made(self) -> _Made:
        """If a setting is wrong, the scheme still has all those that are right."""
        whole = self._make(self.spec, self.settings)
        if whole.scheme or not self._untouched:
            return whole
        right: dict[str, str] = {}
        for path in sorted(self.settings, key=lambda path: path.count(".")):
            if self._make(self.spec, right | {path: self.settings[path]}).scheme:
                right[path] = self.settings[path]
        return _Made(self._make(self.spec, right).scheme, whole.problem, tuple(self.settings.keys() - right.keys()))

    @property
    def scheme(self) -> Any:
        """The Scheme, or None if the spec is wrong. Run it only if there is no `problem`."""
        return self._made.scheme

    @property
    def problem(self) -> str:
        return self._made.problem

    @property
    def line(self) -> str:
        """The Scheme line with the shortest name, since Weka's package would fill the box."""
        if not self.scheme:
            return self.spec
        return self.scheme.scheme.replace(self.scheme.weka_class, _name_of(self.scheme), 1)

    @property
    def menu(self) -> dict[str, list[MenuItem]]:
        return scheme_menu(self.kind, self.class_kind)

    @cached_property
    def entry(self) -> str:
        """Its item in the menu, which a pasted scheme has too. The menu gains one for a name that it lacks."""
        first = self.spec.partition(" ")[0].lower() if isinstance(self.spec, str) else ""
        if first in menu_specs(self.kind) or not self._untouched:
            return first
        return _name_of(self._untouched)

    @property
    def is_in_menu(self) -> bool:
        return self.entry in menu_specs(self.kind)

    @cached_property
    def _defaults(self) -> Any:
        if self.usual and not isinstance(self.spec, str) and self.usual.weka_class == self.spec.weka_class:
            return self.usual
        return self._make(self.entry, {}).scheme

    @property
    def is_changed(self) -> bool:
        """Whether Defaults has anything to undo."""
        return bool(self.settings or self.problem) or self.scheme.scheme != self._defaults.scheme

    @cached_property
    def fields(self) -> dict[str, Field]:
        """The form. An option that names a file, or is for the other kind of class, shows only if it was changed."""
        fields = map(self._field, self.scheme.options() if self.scheme else [])
        return {
            item.option.name: item
            for item in fields
            if item.text != item.default
            or (item.option.for_class in (None, self.class_kind) and not item.option.values.names_a_file)
        }

    def _field(self, option: Option) -> Field:
        name, text_of = option.name, option.values.text
        has_default = any(item.name == name for item in self._defaults.options())
        return Field(
            option,
            f"{self.prefix}set.{name}",
            text=self.settings.get(name, text_of(self.scheme.value_of(name))),
            default=text_of(self._defaults.value_of(name)) if has_default else "",
            is_wrong=name in self._made.wrong_settings,
            is_idle=option in self.scheme.idle_options(),
            members=self._members(option) if isinstance(_held(option), Nested) else None,
        )

    @cached_property
    def _without_members_settings(self) -> Any:
        """One member can decide another, as an evaluator brings the search that suits it."""
        own = {path: text for path, text in self.settings.items() if "." not in path}
        return self.scheme if own == self.settings else replace(self, settings=own).scheme

    def _members(self, option: Option) -> list[SchemeChoice]:
        held, typed = _held(option), self.settings.get(option.name)
        given = getattr(self._without_members_settings, option.name)
        if option.values.repeats:
            specs, usual = given if typed is None else split_list(typed), None
        else:
            specs, usual = [typed or given], getattr(self._defaults, option.name)
        class_kind = held.class_kind or self.class_kind
        return [
            SchemeChoice(held.kind, spec, self._settings_under(path), class_kind, self.prefix + path, usual)
            for spec, path in zip(specs, _member_paths(option, len(specs)), strict=True)
        ]

    def _settings_under(self, path: str) -> dict[str, str]:
        return {name.removeprefix(path): text for name, text in self.settings.items() if name.startswith(path)}

    @property
    def leading_fields(self) -> list[Field]:
        """All the fields, with those that matter most first. Of those with stops, a sweep's come before the others."""
        swept = list(self._untouched.usual_grid()) if self._untouched else []

        def rank(item: Field) -> tuple[int, int]:
            name = item.option.name
            if item.option.stops:
                return (0 if item.is_menu else 1), swept.index(name) if name in swept else len(swept)
            holds_schemes = item.members is not None and not item.is_idle
            return (2 if holds_schemes else 3 if item.option.in_estimator else 4), 0

        return sorted(self.fields.values(), key=rank)

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker is sent the choice without the form."""
        return SchemeChoice, (self.kind, self.spec, self.settings, self.class_kind)

    # Changing it.

    def for_class(self, class_kind: str) -> SchemeChoice:
        return self if class_kind == self.class_kind else replace(self, class_kind=class_kind)._pruned()

    def _pruned(self) -> SchemeChoice:
        """Without the settings that have no field, as when a short name or a member has come to mean another scheme."""
        settings = {name: text for name, text in self.settings.items() if name in self.fields}
        for member in (member for item in self.fields.values() for member in item.members or []):
            path = member.prefix.removeprefix(self.prefix)
            settings |= {path + name: text for name, text in member._pruned().settings.items()}
        return self if settings == self.settings else replace(self, settings=settings)

    def with_setting(self, name: str, text: str) -> SchemeChoice:
        """A setting that changes nothing is dropped, to keep the commands short. An empty box means the default."""
        without = self._without(name)
        known = without.fields.get(name)
        text = text or (known.default if known else "")
        if known and known.text == text:
            return without
        return replace(without, settings={**without.settings, name: text})

    def _without(self, name: str) -> SchemeChoice:
        """The settings of what the option holds go with it."""
        own = re.compile(rf"{re.escape(name)}($|\.|__)")
        return replace(self, settings={path: text for path, text in self.settings.items() if not own.match(path)})

    def _with_members(self, option: Option, members: Sequence[SchemeChoice]) -> SchemeChoice:
        without = self._without(option.name)
        settings = dict(without.settings)
        if [item.spec for item in members] != [item.spec for item in without._members(option)]:
            settings[option.name] = "; ".join(_spec_text(item.spec) for item in members)
        for member, path in zip(members, _member_paths(option, len(members)), strict=True):
            settings |= {path + name: text for name, text in member.settings.items()}
        return replace(self, settings=settings)

    # Reading the form.

    @property
    def packed(self) -> str:
        """The form carries the choice that it shows, so that it is read rightly however old it is."""
        return json.dumps([self.spec, self.settings, self.class_kind])

    def sent_in(self, form: Mapping[str, str]) -> SchemeChoice:
        """The choice that the form was showing, with what the user changed in it."""
        if f"{self.prefix}choice" not in form:
            return self
        spec, settings, class_kind = json.loads(form[f"{self.prefix}choice"])
        shown = replace(self, spec=spec, settings=settings, class_kind=class_kind)
        if f"{self.prefix}defaults" in form:
            return replace(shown, spec=shown.entry, settings={})
        if (line := form.get(f"{self.prefix}scheme", "").strip()) not in ("", shown.line.strip()):
            return replace(shown, spec=line, settings={})
        return shown._changed_by(form)._pruned()

    def _changed_by(self, form: Mapping[str, str]) -> SchemeChoice:
        if (entry := form.get(f"{self.prefix}spec", self.entry)) != self.entry:
            return replace(self, spec=entry, settings={})
        choice = self
        for name, item in self.fields.items():
            if item.members is None and (text := form.get(item.name, item.text)) != item.text:
                choice = choice.with_setting(name, text.strip())
            elif item.members is not None and (members := self._members_in(form, item)) != item.members:
                choice = choice._with_members(item.option, members)
        return choice

    def _members_in(self, form: Mapping[str, str], item: Field) -> list[SchemeChoice]:
        """Each member of a list has a Remove button, and the list's own control is the menu that adds one."""
        kept = [member._changed_by(form) for member in item.members or [] if f"{member.prefix}remove" not in form]
        added = form.get(item.name)
        return [*kept, SchemeChoice(_held(item.option).kind, added)] if added else kept


def _within_depth(scheme: Scheme) -> Scheme:
    level = [scheme]
    for _ in range(_DEEPEST):
        level = [member for holder in level for member in holder.members()]
    if level:
        raise OptionError(f"The page takes at most {_DEEPEST} schemes inside each other. Use fewer.")
    return scheme


def _held(option: Option) -> Any:
    """The values of the option, or of each item if it is a list."""
    return getattr(option.values, "each", None) if option.values.repeats else option.values


def _member_paths(option: Option, count: int) -> list[str]:
    """What the paths of each member's settings start with."""
    return [f"{option.name}.{at + 1}." if option.values.repeats else f"{option.name}." for at in range(count)]


def _name_of(scheme: Scheme) -> str:
    """A scikit-learn classifier has no short name."""
    return scheme.name if scheme.weka_class.startswith("weka.") else scheme.weka_class


def _spec_text(spec: str | Scheme) -> str:
    return spec if isinstance(spec, str) else spec.short_scheme.replace(spec.name, _name_of(spec), 1)
