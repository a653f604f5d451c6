"""Reporting a column of labels that may have been meant as numbers or dates, or that spells a label two ways."""

import re
import unicodedata
from collections.abc import Sequence

from arffkit.controls import control
from arffkit.dataset.free_text import are_unshared_phrases
from arffkit.errors import DataError, listed, note, warn
from arffkit.formats.tables.dates import fitting_patterns, looks_like_date
from arffkit.formats.tables.numbers import USUAL_MISSING, is_identifier, is_number
from arffkit.formats.tables.table import ColumnTexts

#: More different numbers than this are measurements, not labels such as 2, 3, 4 and 5more.
_MOST_NUMBERED_LABELS = 10
_MOST_TYPOS = 5
#: Among so many different phrases, two that are spelt alike are no mistake.
_LEAST_FREE_TEXTS = 20
_SAMPLE = 1000
_NUMBER_WITH_UNIT = re.compile(r"[-+(]?[$€£¥]? ?(?P<digits>-?\d[\d.,]*) ?[^\d\s]{0,5}")


def check_labels(column: ColumnTexts, labels: Sequence[str]) -> None:
    sample = column.known.distinct[:_SAMPLE]
    if any(map(is_number, sample)):
        _check_numbers(column)
    elif 2 * sum(map(looks_like_date, sample)) > len(sample):
        warn(
            f"{column.source}: reading column {column.name!r} as labels, since no one usual form of date fits all of "
            f"it, with the whole year and to the millisecond. Use {date_cure(column)}, or {keep_cure(column)}."
        )
    else:
        _check_units(column, sample)
    if len(labels) < _LEAST_FREE_TEXTS or not are_unshared_phrases(labels, len(column.texts.codes)):
        _check_spellings(column, labels)


def date_cure(column: ColumnTexts) -> str:
    """The option that reads the column's dates, with the patterns that fit them all."""
    patterns = fitting_patterns(column.known.distinct)
    cures = [control("--date", (f"{column.name}={pattern}",)) for pattern in patterns or ["PATTERN"]]
    return " or ".join(cures) if patterns else f"{cures[0]} with a pattern in Java's notation"


def keep_cure(column: ColumnTexts) -> str:
    return f"keep the text as labels with {control('--nominal', (column.name,))}"


def _are_measurements(numbers: Sequence[str]) -> bool:
    return len(numbers) > _MOST_NUMBERED_LABELS or any("." in text or "," in text for text in numbers)


def _check_numbers(column: ColumnTexts) -> None:
    """Refuse a typo among measurements, because it would turn every one of them into a label."""
    texts = column.known.distinct
    if identifier := next(filter(is_identifier, texts), None):
        note(f"{column.source}: reading column {column.name!r} as labels, so that {identifier} keeps its digits.")
        return
    mark = max(".,", key=lambda mark: sum(is_number(text, mark) for text in texts[:_SAMPLE]))
    fits = [is_number(text, mark) for text in texts]
    numbers = [text for text, fit in zip(texts, fits, strict=True) if fit]
    words = [text for text, fit in zip(texts, fits, strict=True) if not fit]
    counts = column.known.counts()
    if not words or 2 * counts[fits].sum() < counts.sum():
        return
    problem = f"{column.place(words[0])}: {words[0][:60]!r} in column {column.name!r} is not a number like the others"
    as_missing = control("--missing", (words[0][:60],))
    cure = f"Correct it, or use {as_missing} if it means missing, or {keep_cure(column)}."
    if not _are_measurements(numbers):
        note(f"{problem}, so the column is read as labels. {cure}")
    elif len(words) > _MOST_TYPOS and counts[fits].sum() < 0.9 * counts.sum():
        warn(f"{problem}, so the column is read as labels. {cure}")
    else:
        raise DataError(f"{problem}. {cure}")


def _check_units(column: ColumnTexts, sample: Sequence[str]) -> None:
    found = [_NUMBER_WITH_UNIT.fullmatch(text) for text in sample]
    if found and all(found) and _are_measurements([match["digits"] for match in found if match]):
        problem = f"{column.place(sample[0])}: the numbers in column {column.name!r} have units, as in {sample[0]!r}"
        cure = f"Remove those to get numbers, or {keep_cure(column)}."
        if len(sample) > _MOST_NUMBERED_LABELS and any(sign in sample[0] for sign in "$€£¥%."):
            raise DataError(f"{problem}. {cure}")
        warn(f"{problem}, so the column is read as labels. {cure}")


def _check_spellings(column: ColumnTexts, labels: Sequence[str]) -> None:
    if words := [label for label in labels if len(label) < 5 and label.lower() in USUAL_MISSING]:
        note(
            f"{column.source}: keeping {listed(map(repr, words))} as a label in columns of text. "
            f"If it means missing, use {control('--missing', (words[0],))}."
        )
    seen: dict[str, str] = {}
    for label in labels if len(labels) <= _SAMPLE else ():
        twin = seen.setdefault(unicodedata.normalize("NFKC", label).casefold().rstrip(".").replace("’", "'"), label)
        if twin != label and len(label) > 2:  # a and A, or Aa and aa, differ on purpose
            warn(
                f"{column.source}: column {column.name!r} has both {twin!r} and {label!r}, which count as different "
                f"labels. Spell them alike, or {keep_cure(column)}."
            )
            return
