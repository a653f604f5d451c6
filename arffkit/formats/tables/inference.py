"""Finding the type of a column of text."""

import unicodedata
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from arffkit.controls import control
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.coding import looked_up
from arffkit.dataset.columns import Column
from arffkit.dataset.labels import Texts, label_key, label_number, number_text
from arffkit.errors import DataError, listed, note
from arffkit.formats.tables import ambiguities, dates
from arffkit.formats.tables.numbers import (
    USUAL_MISSING,
    half_width,
    is_identifier,
    is_missing_word,
    is_number,
    parse_numbers,
)
from arffkit.formats.tables.table import ColumnTexts


@dataclass(frozen=True)
class TextColumn(ColumnTexts):
    """A column of text, with the ways to give it a type."""

    #: The file's decimal mark, if it shows one.
    mark: str | None = None
    #: The marks that may group thousands, if the file shows no decimal mark.
    ambiguous_marks: str = ","
    #: Whether `dd` or `MM` comes first in each column, as far as is proven. A column of dates adds its own proof.
    date_orders: dict[str, str] = field(default_factory=dict)

    def inferred(self) -> Column:
        """Numbers if it holds only those, or else dates, or else labels."""
        known = self.known.distinct
        only_words = not known and any(text.lower() not in USUAL_MISSING for text in self.texts.distinct)
        column = None if only_words else self._numeric()
        if column is None and known and all(map(dates.looks_like_date, known)):
            column = self._plain_date()
        if column is None:
            column = _composed(self.texts).column(self.name, "nominal")
            ambiguities.check_labels(self, column.attribute.labels)
        return column

    def guided(self, trained: Attribute, pattern: str | None) -> Column:
        """The column with its type in the training set. What does not fit stays labels, for matching to report."""
        if trained.kind == "date":
            fits = (
                not pattern
                and self.name not in self.date_orders
                and len(self._readings(None)) > 1
                and self._readings(trained.date_format)
            )
            return self.as_date(trained.date_format if fits else pattern)
        if trained.kind == "string":
            return self.texts.column(self.name, "string")
        if trained.kind == "numeric":
            numbers = None if self._holds_identifiers() else self._numeric(identifiers_too=True)
            return numbers or self.known.column(self.name, "nominal")
        numbered = all((number := label_number(x)) is not None and number_text(number) == x for x in trained.labels)
        return (self._numeric() if numbered else None) or self._respelt(trained).column(self.name, "nominal")

    def carried(self) -> Column:
        """A column that training did not use: numbers or dates if it plainly holds those, and otherwise its text."""
        texts, typed = self.texts.distinct, None
        if texts and len(self.known.distinct) == len(texts):
            with suppress(DataError):  # it is ambiguous
                typed = self._numeric() or (self._plain_date() if all(map(dates.looks_like_date, texts)) else None)
        return typed or self.texts.column(self.name, "string")

    def as_numeric(self, authority: str = "the header") -> Column:
        """The column as numbers, which the `authority` says that it holds."""
        if column := self._numeric(identifiers_too=True):
            return column
        texts = self.known.distinct
        text = next((text for text in texts if not is_number(text, self.mark or ".")), texts[0])
        raise DataError(
            f"{self.place(text)}: {text[:60]!r} is not a number, but {authority} says that column {self.name!r} holds "
            f"numbers. Correct it, or {ambiguities.keep_cure(self)}."
        )

    def _holds_identifiers(self) -> bool:
        """Whether the column has values such as 007, whose text a file of predictions must keep."""
        texts = self.known.distinct
        return all(x.isascii() and x.lstrip("+-").isdigit() for x in texts) and any(map(is_identifier, texts))

    def _respelt(self, trained: Attribute) -> Texts:
        """Restore the spaces around a declared label, which a table drops, and make an undeclared NA missing."""
        declared = {_nfc(label.strip()): label for label in trained.labels} | {x: x for x in trained.labels}
        spellings = (declared.get(text) or declared.get(_nfc(text)) or text for text in self.texts.distinct)
        missing = USUAL_MISSING - set(map(label_key, trained.labels))
        return self.texts.renamed([None if x.lower() in missing else x for x in spellings])

    def _numeric(self, identifiers_too: bool = False) -> Column | None:
        texts = self.known.distinct
        by_point, by_comma = parse_numbers(texts, "."), parse_numbers(texts, ",")
        numbers = by_comma if by_point is None or (self.mark == "," and by_comma is not None) else by_point
        if numbers is None or (not identifiers_too and any(map(is_identifier, texts))):
            return None
        if self.mark is None and by_point is not None and by_comma is not None:
            self._refuse_ambiguous_marks()
        elif numbers is by_comma and (self.mark != "," or by_point is not None):
            self._note_unexpected_marks(numbers)
        self._note_missing_words()
        return Column(Attribute(self.name), looked_up(numbers, self.known.codes))

    def _refuse_ambiguous_marks(self) -> None:
        pairs = (
            (text, mark) for text in self.known.distinct for mark in self.ambiguous_marks if mark in half_width(text)
        )
        if found := next(pairs, None):
            text, mark = found
            digits = half_width(text)
            as_whole, as_fraction = ("point", "comma") if mark == "," else ("comma", "point")
            raise DataError(
                f"{self.place(text)}: {text!r} in column {self.name!r} could be {digits.replace(mark, '')} or "
                f"{digits.replace(mark, '.')}. Use {control('--decimal', as_whole)} for the first or "
                f"{control('--decimal', as_fraction)} for the second, or {ambiguities.keep_cure(self)}."
            )

    def _note_unexpected_marks(self, numbers: list[float]) -> None:
        """Say how 1,2 is read among decimal points, or 1.234 among decimal commas, since either may be a mistake."""
        pairs = zip(self.known.distinct, numbers, strict=True)
        if found := next((pair for pair in pairs if ("." if self.mark == "," else ",") in pair[0]), None):
            note(
                f"{self.source}: reading {found[0]!r} in column {self.name!r} as {number_text(found[1])}. "
                f"If that is wrong, {ambiguities.keep_cure(self)}."
            )

    def _note_missing_words(self) -> None:
        if len(self.known.distinct) < len(self.texts.distinct):
            words = [repr(x) for x in self.texts.distinct if is_missing_word(x) and x.lower() not in USUAL_MISSING]
            if words:
                note(
                    f"{self.source}: reading {listed(words)} in column {self.name!r} as missing. "
                    f"If that is wrong, {ambiguities.keep_cure(self)}."
                )

    def _readings(self, pattern: str | None) -> list[dates.DateReading]:
        texts = self.known.distinct
        return [reading for reading in dates.readings(texts, pattern) if len(reading.milliseconds) == len(texts)]

    def _plain_date(self) -> Column | None:
        found = self._readings(None)
        return self._dated(found) if found else None

    def as_date(self, pattern: str | None) -> Column:
        found = dates.readings(self.known.distinct, pattern)
        if (done := len(found[0].milliseconds)) < len(self.known.distinct):
            text = self.known.distinct[done]
            expected = f"a date like {found[0].pattern}" if pattern or done else "a date in any usual form"
            raise DataError(
                f"{self.place(text)}: {text!r} in column {self.name!r} is not {expected}. "
                f"Correct it, or use {ambiguities.date_cure(self)}."
            )
        return self._dated(found)

    def _dated(self, found: list[dates.DateReading]) -> Column:
        texts = self.known.distinct
        found = [reading for reading in found if reading.pattern[:2] == self.date_orders.get(self.name)] or found
        if len(found) > 1:
            one, other = found[:2]
            text = texts[int(np.argmax(np.not_equal(one.milliseconds, other.milliseconds)))]
            cures = (control("--date", (f"{self.name}={reading.pattern}",)) for reading in (one, other))
            raise DataError(
                f"{self.place(text)}: the date {text!r} in column {self.name!r} could have its day or its month first. "
                f"Say which with {' or '.join(cures)}."
            )
        self._note_missing_words()
        if order := dates.proven_order(found[0]):
            self.date_orders[self.name] = order
        attribute = Attribute(self.name, "date", date_format=dates.arff_pattern(texts, found[0].milliseconds))
        return Column(attribute, looked_up(found[0].milliseconds, self.known.codes))


def _nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _composed(texts: Texts) -> Texts:
    """An accent may be stored in its letter or after it. Labels that differ only so are one label."""
    if all(map(partial(unicodedata.is_normalized, "NFC"), texts.distinct)):
        return texts
    forms = list(map(_nfc, texts.distinct))
    spellings = Counter(forms)
    return texts.renamed([x if spellings[form] == 1 else form for x, form in zip(texts.distinct, forms, strict=True)])
