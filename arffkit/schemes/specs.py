"""From what a user types or passes to a scheme."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from typing import Any

from arffkit.controls import command
from arffkit.errors import OptionError, did_you_mean
from arffkit.schemes import registry
from arffkit.schemes.files import refusing_files
from arffkit.schemes.grammar import join_words, split_words
from arffkit.schemes.input_mapped import is_input_mapper, words_inside
from arffkit.schemes.scheme import Scheme
from arffkit.schemes.weka_names import weka_kind

#: What stands before a scheme in the Explorer's Run information.
_HEADING = re.compile(r"\A\s*(Scheme|Evaluator|Search):")

_own_only = ContextVar("own_only", default=False)
_class_kind = ContextVar("class_kind", default="nominal")


class UnknownSchemeError(OptionError):
    """A saved line names a scheme that this release does not have. The argument is its name."""


def make_scheme(kind: str, spec: Any, settings: Mapping[str, Any] | None = None) -> Any:
    """The scheme for a spec such as `svm` or `J48 -C 0.1`, a Scheme, or an estimator.

    `settings` then changes options by their readable names.
    """
    try:
        scheme = _from_text(kind, spec) if isinstance(spec, str) else _from_object(kind, spec)
        return scheme.with_settings(settings or {})
    except RecursionError:
        raise OptionError(f"The {kind} is nested too deeply. Use fewer schemes inside each other.") from None


@contextmanager
def presets_for(class_kind: str) -> Iterator[None]:
    """Within the block, a short name such as `svm` stands for its form for this kind of class, at any depth."""
    token = _class_kind.set(class_kind)
    try:
        yield
    finally:
        _class_kind.reset(token)


def make_own_scheme(line: str) -> Scheme:
    """The scheme for a saved Scheme line. Neither it nor any scheme inside it can be scikit-learn's, or read a file."""
    kind = kind_named_by(line)
    if kind is None:
        raise UnknownSchemeError(_words(line)[0])
    with own_schemes_only():
        return make_scheme(kind, line)


@contextmanager
def own_schemes_only() -> Iterator[None]:
    """Within the block, a text may come from anyone: it can name no scheme of scikit-learn's, and no file."""
    token = _own_only.set(True)
    try:
        with refusing_files():
            yield
    finally:
        _own_only.reset(token)


def kind_named_by(spec: str) -> str | None:
    """The first kind that has a scheme or preset of the spec's name."""
    name = _words(spec)[0]
    kinds = (kind for kind in registry.SCHEMES if name.lower() in registry.presets_of(kind))
    return next(kinds, None) or next((kind for kind in registry.SCHEMES if registry.full_name(kind, name)), None)


def _words(spec: str) -> list[str]:
    return split_words(_HEADING.sub("", spec)) or [""]


def _from_text(kind: str, spec: str) -> Scheme:
    name, *flags = _words(spec)
    if kind == "classifier" and is_input_mapper(name):
        return _from_text(kind, join_words(words_inside(flags)))
    if preset := registry.presets_of(kind).get(name.lower()):
        meant = preset.numeric_spec if _class_kind.get() == "numeric" else None
        scheme = replace(_from_text(kind, meant or preset.spec), conditional_defaults=preset.conditional_defaults)
    elif _own_only.get() and not registry.full_name(kind, name):
        raise UnknownSchemeError(name)
    elif name.startswith("sklearn.") and (wrapper := registry.scikit_wrapper(kind)):
        scheme = wrapper.from_name(name)
    elif weka_class := registry.full_name(kind, name):
        scheme = registry.scheme_class(kind, weka_class)()
    else:
        raise OptionError(
            f"{_unknown(kind, name)} {command('schemes', opens_sentence=True)} lists all that arffkit has."
        )
    return scheme.with_flags(flags)


def _from_object(kind: str, given: Any) -> Scheme:
    if hasattr(given, "to_scheme") and not isinstance(given, type):  # one of arffkit.estimators
        given = given.to_scheme()
    if isinstance(given, Scheme) and given.kind == kind:
        return given
    if not isinstance(given, Scheme) and (wrapper := registry.scikit_wrapper(kind)):
        return wrapper.from_estimator(given)
    raise OptionError(f"{given!r} is not {_one(kind)}. Give Weka's name for one, with any flags after it.")


def _unknown(kind: str, name: str) -> str:
    last = name.rpartition(".")[2]
    other = kind_named_by(last) or weka_kind(last)
    if other and other != kind:
        return f"{last} is {_one(other)}, and {_one(kind)} is needed here."
    known = [*(registry.short_name(kind, item) for item in registry.SCHEMES.get(kind, ())), *registry.presets_of(kind)]
    hint = did_you_mean(last, known)
    if not registry.full_name(kind, last) and (other or (name.startswith("weka.") and not hint)):
        return f"{last} is a Weka {kind} that arffkit does not have."
    return f"There is no {kind} {name!r}.{hint}"


def _one(kind: str) -> str:
    return f"{'an' if kind[0] in 'aeiou' else 'a'} {kind}"
