"""Cutting a text into words, or into runs of words."""

import re
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from arffkit.errors import OptionError
from arffkit.schemes.grammar import unescaped
from arffkit.schemes.options import option
from arffkit.schemes.scheme import Scheme
from arffkit.schemes.values import Values, Whole

#: What Java's `trim` takes off the ends of a text.
BLANKS = "".join(map(chr, range(0x21)))

_USUAL_DELIMITERS = " \r\n\t.,;:'\"()?!"
#: Java reads these in a character class otherwise than Python does. Other escapes are passed over in pairs.
_JAVA_ONLY = re.compile(r"(\\[pP]|&&|[][])|\\.", re.DOTALL)
_SHOWN = str.maketrans({"\t": r"\t", "\n": r"\n", "\r": r"\r"})


class _Unescaped(str):
    """Characters whose escapes have been read already. A copy of a scheme must not read them again."""


class _Characters(Values):
    """Characters, among which `\\t`, `\\n` and `\\r` stand for a tab and the line breaks."""

    def convert(self, given: Any) -> str:
        if not (isinstance(given, str) and given):
            raise ValueError(given)
        return given if isinstance(given, _Unescaped) else _Unescaped(unescaped(given))

    def describe(self) -> str:
        return "one or more characters"

    def weka_text(self, value: str) -> str:
        """A backslash is doubled only where reading the line back would take it for an escape."""
        return value if unescaped(value) == value else value.replace("\\", "\\\\")

    def text(self, value: str) -> str:
        return self.weka_text(value).translate(_SHOWN)


def _delimiters(help: str) -> Any:
    return option("-delimiters", _USUAL_DELIMITERS, _Characters(), help)


@dataclass(frozen=True)
class Tokenizer(Scheme, ABC):
    kind = "tokenizer"

    @abstractmethod
    def splitter(self) -> Callable[[str], Iterable[str]]:
        """The function that gives a text's tokens, in any order."""


@dataclass(frozen=True)
class WordTokenizer(Tokenizer):
    """Cuts a text into words."""

    weka_class = "weka.core.tokenizers.WordTokenizer"

    delimiters: str = _delimiters("The characters between words.")

    def splitter(self) -> Callable[[str], Iterable[str]]:
        first = self.delimiters[0]
        table = str.maketrans(dict.fromkeys(self.delimiters, first))
        return lambda text: filter(None, text.translate(table).split(first))


@dataclass(frozen=True)
class NGramTokenizer(Tokenizer):
    """Cuts a text into all its runs of a few words."""

    weka_class = "weka.core.tokenizers.NGramTokenizer"

    max_words: int = option("-max", 3, Whole(1, 100), "The longest run.", synonyms=("NGramMaxSize",))
    min_words: int = option("-min", 1, Whole(1, 100), "The shortest run.", synonyms=("NGramMinSize",))
    delimiters: str = _delimiters(r"The characters between words, as in a regular expression's [ ]: \W and 0-9 work.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.min_words > self.max_words:
            raise OptionError(f"{self.name}: min_words (-min) is above max_words (-max). Lower it, or raise the other.")
        self._gaps()

    def _gaps(self) -> re.Pattern[str]:
        try:
            if any(_JAVA_ONLY.findall(self.delimiters)):
                raise re.error(r"arffkit takes no \p, && or bracket there")
            with warnings.catch_warnings(action="ignore", category=FutureWarning):
                return re.compile(f"[{self.delimiters}]", re.ASCII)
        except re.error as error:
            raise OptionError(
                f"{self.name}: the delimiters {str(self.delimiters)!r} are no character class: {error.msg}. "
                "Put a backslash before a bracket or a hyphen that stands for itself."
            ) from None

    def splitter(self) -> Callable[[str], Iterable[str]]:
        split = self._gaps().split

        def runs(text: str) -> Iterator[str]:
            words = [*filter(None, split(text))]
            for size in range(self.min_words, min(self.max_words, len(words)) + 1):
                for run in zip(*(words[start:] for start in range(size)), strict=False):
                    yield " ".join(run).strip(BLANKS)

        return runs
