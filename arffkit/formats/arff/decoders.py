"""For each type of attribute, a mapping from a token to the number that a Dataset holds."""

import math
from typing import Any

from arffkit.dataset.attribute import Attribute
from arffkit.errors import did_you_mean, listed
from arffkit.formats.arff.numbers import number_of
from arffkit.formats.arff.problems import Log, ParseError, shown
from arffkit.formats.arff.tokens import MISSING, QUOTES, text_of

_MOST_REMEMBERED = 50_000
_MOST_COMPARED = 200


class Decoder(dict[str, float]):
    """`decoder[token]` is the value, or raises ParseError. Tokens that are likely to come again are remembered."""

    def __init__(self, attribute: Attribute, log: Log) -> None:
        self[MISSING] = math.nan
        self.attribute, self.log = attribute, log

    def add_missing(self, *tokens: str) -> None:
        """Let these tokens mean missing too."""
        self.update(dict.fromkeys(tokens, math.nan))

    def __missing__(self, token: str) -> float:
        value = self.decode(text_of(token, self.log))
        # Spellings that only arffkit reads are not remembered, so that each use of one is reported.
        if len(self) < _MOST_REMEMBERED and math.isfinite(value) and "\\u" not in token:
            self[token] = value
        return value

    def decode(self, text: str) -> float:
        """Accept anything. This serves for an attribute whose declaration is broken."""
        return math.nan


class Numbers(Decoder):
    def decode(self, text: str) -> float:
        return number_of(text, self.log)


class Dates(Decoder):
    def __init__(self, attribute: Attribute, log: Log) -> None:
        from arffkit.formats.arff.dates import date_format

        super().__init__(attribute, log)
        self._format = date_format(attribute.date_format)

    def decode(self, text: str) -> float:
        return self._format.parse(text)

    def decode_all(self, tokens: list[str]) -> list[float]:
        """Decode many of the scanner's tokens at once. They are never ?, a brace or an unclosed quote."""
        texts = [
            text_of(each, self.log) if "\\" in each else each[1:-1] if each[0] in QUOTES else each for each in tokens
        ]
        return self._format.parse_all(texts)


class Labels(Decoder):
    def __init__(self, attribute: Attribute, log: Log) -> None:
        super().__init__(attribute, log)
        self._indices = {label: float(index) for index, label in enumerate(attribute.labels)}

    def decode(self, text: str) -> float:
        if text in self._indices:
            return self._indices[text]
        labels = self.attribute.labels[:_MOST_COMPARED]
        raise ParseError(
            f"{shown(text)} is not one of its labels ({listed(map(shown, labels[:8]))}{', ...' * (len(labels) > 8)})."
            f"{did_you_mean(text[:100], (label for label in labels if len(label) < 100))} "
            "Correct it, add it to the declared labels, or write ? for a missing value."
        )


class Objects(Decoder):
    """Strings, each numbered when it first appears. Bags extend this."""

    def __init__(self, attribute: Attribute, log: Log) -> None:
        super().__init__(attribute, log)
        self.objects: list[Any] = []
        self._indices: dict[str, float] = {}

    def __missing__(self, token: str) -> float:
        return self.decode(text_of(token, self.log))

    def decode(self, text: str) -> float:
        index = self._indices.get(text)
        if index is None:
            self.objects.append(self.build(text))
            index = self._indices[text] = len(self.objects) - 1.0
        return index

    def build(self, text: str) -> Any:
        return text
