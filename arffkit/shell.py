"""Commands to paste, quoted for the user's shell so that names stay text."""

import os
import re
import shlex
from collections.abc import Iterable

#: Words that cmd.exe and PowerShell both pass on unchanged. PowerShell would split a flag at a point or a colon.
_PLAIN_ON_WINDOWS = re.compile(r"[\w./\\][\w./\\:=+-]*|-[\w-]*")
#: A dollar sign that PowerShell would expand, even between double quotes.
_DOLLAR = r"\$(?=[\w$?^:({])"


def shell_line(words: Iterable[object]) -> str:
    """The words as one command line. Git Bash, which sets MSYSTEM, is a POSIX shell on Windows."""
    texts = [str(word) for word in words]
    return windows_line(texts) if os.name == "nt" and "MSYSTEM" not in os.environ else shlex.join(texts)


def windows_line(words: list[str]) -> str:
    """A line for the prompt of cmd.exe. PowerShell reads it alike, with the exceptions in docs/commands.md."""
    # cmd.exe expands %NAME% even between quotes. One percent sign alone is harmless.
    could_name_a_variable = sum(word.count("%") for word in words) > 1
    special = re.compile(f"({_DOLLAR}|%)" if could_name_a_variable else f"({_DOLLAR})")
    return " ".join(_windows_word(word, special) for word in words)


def _windows_word(word: str, special: re.Pattern[str]) -> str:
    """Each `special` character goes between two quoted parts. A quote then follows it, so it names no variable."""
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    word = re.sub(r"[\r\n]+", " ", word)  # No quoting keeps a line break from ending the command.
    if not special.search(word):
        return _quoted(word)
    # PowerShell joins the parts into one word only if the first is not quoted.
    start, rest = (word[0], word[1:]) if word[0].isalnum() or word[0] in "._/" else ("", word)
    parts = special.split(rest)
    return start + "".join(part if at % 2 or not part else _quoted(part) for at, part in enumerate(parts))


def _quoted(text: str) -> str:
    """By the C runtime's rules. A quote is doubled, since cmd.exe would take one after a backslash as the end."""
    return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", text).replace('"', '""') + '"'
