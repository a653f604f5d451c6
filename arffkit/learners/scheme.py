"""Weka's scheme strings: a class name and flags, such as `weka.classifiers.trees.J48 -C 0.25 -M 2`."""

from __future__ import annotations

import shlex
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from arffkit.errors import OptionError, did_you_mean

if TYPE_CHECKING:
    from arffkit.learners.base import Learner

#: Flags of every Weka classifier that change no result, with the number of values that follow each.
_INERT_EVERYWHERE = {"-batch-size": 1, "-do-not-check-capabilities": 0, "-num-decimal-places": 1}


def split_words(scheme: str) -> list[str]:
    lexer = shlex.shlex(scheme, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""  # a pasted scheme may hold a Windows path
    try:
        return list(lexer)
    except ValueError:
        raise OptionError(f"The classifier {scheme!r} has a quote that is never closed. Close it.") from None


def join_words(words: Iterable[str]) -> str:
    return " ".join(f'"{word}"' if " " in word or not word else word for word in words)


def read_flags(learner: Learner, words: Sequence[str]) -> dict[str, Any]:
    """The settings, by option name, that Weka's flags stand for. No flag is passed over in silence."""
    options = {option.flag: option for option in learner.options()}
    inert = {**_INERT_EVERYWHERE, **dict(learner.inert_flags)}
    settings: dict[str, Any] = {}
    remaining = iter(words)
    for flag in remaining:
        option = options.get(flag)
        if option is None and flag not in inert:
            raise OptionError(_unknown_flag(learner, flag, options))
        takes_value = not option.is_switch if option else inert[flag]
        value = next(remaining, None) if takes_value else ""
        if value is None:
            raise OptionError(f"{learner.name}: {flag} needs a value after it.")
        if option and option.name in settings:
            raise OptionError(f"{learner.name}: {flag} is given twice. Keep one.")
        if option:
            settings[option.name] = value if takes_value else not option.default
    return settings


def _unknown_flag(learner: Learner, flag: str, known: Iterable[str]) -> str:
    advice = f"See `arffkit classifiers {learner.name}`."
    lacking = {"-output-debug-info": "debugging output", **dict(learner.unsupported_flags)}
    if flag in lacking:
        return f"{learner.name}: arffkit does not support Weka's {flag} ({lacking[flag]}). Leave it out. {advice}"
    if not flag.startswith("-"):
        return f"{learner.name}: {flag!r} is not a flag. Write Weka's flags, or use --set NAME=VALUE. {advice}"
    return f"{learner.name} has no flag {flag} in arffkit.{did_you_mean(flag, known)} {advice}"
