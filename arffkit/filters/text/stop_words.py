"""The words that StringToWordVector leaves out."""

import os
from pathlib import Path
from typing import Any

from arffkit.errors import DataError, OptionError, listed, warn
from arffkit.filters.text.tokenizers import BLANKS
from arffkit.schemes.files import check_may_read
from arffkit.schemes.grammar import join_words, split_words
from arffkit.schemes.values import Values

_PACKAGE = "weka.core.stopwords."
_OTHER_HANDLERS = ("Rainbow", "MultiStopwords", "RegExpFromFile")


class StopWordFile(Values):
    """The path of a file, or the empty text for none. A Scheme line has Weka's handler for it."""

    names_a_file = True

    def convert(self, given: Any) -> str:
        if not isinstance(given, str | os.PathLike | None):
            raise ValueError(given)
        text = os.fspath(given or "")
        handler = text.partition(" ")[0].removeprefix(_PACKAGE)
        if handler == "Null" or text == "none":
            return ""
        if handler != "WordsFromFile" and handler not in _OTHER_HANDLERS:
            return text
        flags = split_words(text)[1:]
        if handler != "WordsFromFile" or len(flags) != 2 or flags[0] != "-stopwords":
            raise OptionError(
                f"arffkit takes stop words only from a file, so it cannot use {text!r}. "
                "List them one to a line, and give the file's name after -stopwords-handler."
            )
        return flags[1]

    def describe(self) -> str:
        return "a file with one word on each line"

    def weka_text(self, value: str) -> str:
        return join_words([f"{_PACKAGE}WordsFromFile", "-stopwords", value]) if value else f"{_PACKAGE}Null"

    def words(self, flag: str, value: str, short: bool) -> list[str]:
        return [flag, value if short else self.weka_text(value)]


def read_stop_words(path: str) -> frozenset[str]:
    check_may_read(path, "Leave out the stop words, or use the command line.")
    try:
        lines = Path(path).read_text("utf-8-sig").split("\n")
    except OSError as error:
        raise DataError(f"{path}: the stop words cannot be read: {error.strerror}. Check the name.") from error
    except UnicodeError as error:
        raise DataError(f"{path}: the stop words are not in UTF-8. Save the file with that encoding.") from error
    words = [word for line in lines if (word := line.strip(BLANKS)) and not word.startswith("#")]
    if capitals := [repr(word) for word in words if word != word.lower()]:
        warn(f"{path}: as in Weka, a stop word with capitals matches nothing. Put {listed(capitals)} in lower case.")
    return frozenset(words)


def is_stop_word(token: str, stop_words: frozenset[str]) -> bool:
    return token.strip(BLANKS).lower() in stop_words
