"""Splitting a Weka scheme into words, and joining words into one, with Weka's quoting."""

import re
from collections.abc import Iterable

from arffkit.errors import OptionError

_ESCAPES = {"\\": "\\\\", '"': '\\"', "'": "\\'", "%": "\\%", "\t": "\\t", "\n": "\\n", "\r": "\\r", "\x1e": "\\u001E"}
_ESCAPING = str.maketrans(_ESCAPES)
_UNESCAPED = {escape: character for character, escape in _ESCAPES.items()}
_ESCAPE = re.compile("|".join(map(re.escape, _UNESCAPED)))

_QUOTED = r'"(?P<quoted>(?:[^"\\]|\\.)*+)"'
#: Weka does not group by single quotes. They are taken around a whole word, since shell commands are pasted too.
_WORD = re.compile(rf"{_QUOTED}|'(?P<single>[^']*+)'(?!\S)|(?P<bare>\S+)", re.DOTALL)
_LIST_ITEM = re.compile(rf"(?:{_QUOTED}|[^;])+", re.DOTALL)


def split_words(scheme: str) -> list[str]:
    words = []
    for match in _WORD.finditer(scheme):
        word = match[match.lastgroup or 0]
        if match.lastgroup == "bare" and word.startswith('"'):
            raise OptionError(f"The scheme {scheme!r} has a quote that is never closed. Close it.")
        words.append(unescaped(word) if match.lastgroup == "quoted" else word)
    return words


def join_words(words: Iterable[str]) -> str:
    return " ".join(f'"{escaped(word)}"' if not word or re.search(r"""[\s"']""", word) else word for word in words)


def escaped(text: str) -> str:
    """The text as Weka writes it between quotes."""
    return text.translate(_ESCAPING)


def unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: _UNESCAPED[found[0]], text)


def split_list(text: str) -> list[str]:
    """The items of a list that is written with semicolons between them. One inside double quotes parts nothing."""
    return [item for match in _LIST_ITEM.finditer(text) if (item := match[0].strip())]
