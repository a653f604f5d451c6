"""Putting a test set under a training header, by the names of attributes and labels."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

from arffkit.controls import control
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.coding import looked_up
from arffkit.dataset.columns import Column, columns_of, missing_column, rearranged
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.labels import Texts, as_numbers, label_key, label_number, number_text, retyped, texts_of
from arffkit.errors import DataError, counted, did_you_mean, listed, note, warn

_MOST_DIFFERENCES = 50
#: Each program writes truth values in its own case, or as digits.
_DIGITS = {"false": "0", "true": "1"}


def match_test(train: Dataset, test: Dataset, *, ignored: Collection[str] = (), new_classes: bool = True) -> Dataset:
    """The test rows under the training header.

    A label that differs from just one training label in case, spacing or a final full stop is taken as that label.
    Any other undeclared label of an input becomes missing, and one of the class is added to the class's labels,
    or is an error without `new_classes`.
    Attributes that only the test set has are left out, with a note unless they are among `ignored`.
    """
    if train.attributes == test.attributes:
        return replace(test, class_index=train.class_index)
    if train.title == test.title:
        train, test = replace(train, source="the training data"), replace(test, source="the test data")
    match = _Match(train, test, ignored)
    result = match.result(may_choose_class=len(train) > 0)  # the class of a trained model's bare header is fixed
    if match.extras:
        note(f"{test.title}: leaving out {listed(map(repr, match.extras))}, which {train.title} does not have.")
    if train.class_index is not None and (classes := match.undeclared.pop(train.class_attribute.name, None)):
        if not new_classes:
            raise DataError(
                f"{test.title} has classes that {train.title} does not declare: {_with_counts(classes)}. "
                f"Declare them in {train.title}, or leave those rows out."
            )
        warn(
            f"{test.title} has classes that {train.title} does not declare: {_with_counts(classes)}. "
            "Each gets its own row in the confusion matrix, and is never predicted."
        )
    if match.undeclared:
        warn(f"{test.title} has labels that {train.title} does not declare. They count as missing: {match.labels()}.")
    return result


def with_header_of(train: Dataset, data: Dataset) -> Dataset:
    """The rows under exactly the training header. A label that it does not declare is an error."""
    match = _Match(train, data, ())
    result = match.result(may_choose_class=True)
    if match.undeclared:
        raise DataError(
            f"{data.title} has labels that {train.title} does not declare: {match.labels()}. "
            f"Declare them in {train.title}, or write them as missing with {control('--missing', ('LABEL',))}."
        )
    if match.extras:
        warn(f"{data.title}: leaving out {listed(map(repr, match.extras))}, which {train.title} does not have.")
    return replace(result, relation=train.relation)


def _with_counts(labels: dict[str, int]) -> str:
    return listed(f"{label!r} ({counted(count, 'row')})" for label, count in labels.items())


@dataclass
class _Match:
    train: Dataset
    test: Dataset
    ignored: Collection[str]
    extras: list[str] = field(default_factory=list)
    differences: list[str] = field(default_factory=list)
    #: For each attribute, the number of rows with each undeclared label.
    undeclared: dict[str, dict[str, int]] = field(default_factory=dict)
    #: A phrase for each label that was matched despite its spelling.
    respelt: list[str] = field(default_factory=list)

    def labels(self) -> str:
        return listed((f"in {name!r}, {_with_counts(labels)}" for name, labels in self.undeclared.items()), 20)

    def result(self, may_choose_class: bool) -> Dataset:
        known = {*self.train.names, *self.ignored}
        self.extras = [name for name in self.test.names if name not in known]
        result = rearranged(self.test, self._plan())
        if self.differences:
            raise self._mismatch(may_choose_class)
        if self.respelt:
            note(f"{self.test.title}: reading {listed(self.respelt)}, as {self.train.title} spells it.")
        return replace(result, class_index=self.train.class_index)

    def _mismatch(self, may_choose_class: bool) -> DataError:
        lines = self.differences[:_MOST_DIFFERENCES]
        if len(self.differences) > len(lines):
            lines.append(f"and {len(self.differences) - len(lines):,} more")
        if self.extras:
            lines.append(f"only {self.test.title} has {listed(map(repr, self.extras))}")
        absent = set(self.train.names) - set(self.test.names)
        could_be_class = may_choose_class and len(absent) == len(self.differences) == 1 and not self.extras
        other_cure = f"or leave them out (for evaluation, with {control('--ignore')})"
        if not len(self.train):  # a trained model needs all its inputs
            other_cure = f"or name a text that means missing with {control('--missing')}"
        return DataError(
            f"{self.test.title} does not match {self.train.title}:\n"
            + "".join(f"  - {line}\n" for line in lines)
            + (f"If that is the class, choose it with {control('--class', *absent)}. " if could_be_class else "")
            + f"Give them the same names and types in both, {other_cure}."
        )

    def _plan(self) -> Iterator[int | Column]:
        places = {name: index for index, name in enumerate(self.test.names)}
        pairs = [(wanted, places.get(wanted.name)) for wanted in self.train.attributes]
        unlike = [place for wanted, place in pairs if place is not None and self.test.attributes[place] != wanted]
        columns, converted = columns_of(self.test, unlike), set(unlike)
        for index, (wanted, place) in enumerate(pairs):
            is_class = index == self.train.class_index
            if place is None:
                self._absent(wanted.name, is_class)
                yield 0 if self.differences else missing_column(wanted, len(self.test))
            else:
                yield (self._converted(next(columns), wanted, is_class) or 0) if place in converted else place

    def _absent(self, name: str, is_class: bool) -> None:
        """A test set may lack the class, but one whose class is only spelt differently is a mistake."""
        if not is_class or name.strip().lower() in (extra.strip().lower() for extra in self.extras):
            hint = did_you_mean(name, self.extras) if len(self.differences) < _MOST_DIFFERENCES else ""
            self.differences.append(f"{name!r} is not in {self.test.title}.{hint}")

    def _converted(self, column: Column, wanted: Attribute, is_class: bool) -> Column | None:
        found = column.attribute
        if np.isnan(column.values).all():
            return missing_column(wanted, len(self.test))
        if wanted.is_nominal and (texts := _as_labels(column, wanted)):
            return self._recoded(self._respelt(texts, wanted), wanted, is_class)
        if wanted.kind == found.kind and _structure(wanted) == _structure(found):
            return column._replace(attribute=wanted)
        if wanted.kind == "string" and found.kind != "relational":
            return retyped(column, "string")._replace(attribute=wanted)
        has_text = found.kind in ("nominal", "string")
        if (
            wanted.kind == "numeric"
            and has_text
            and (numbers := as_numbers(_truths_as_digits(texts_of(column)))) is not None
        ):
            return Column(wanted, numbers)
        if wanted.kind == "date" and has_text and (dates := _as_dates(texts_of(column))) is not None:
            return Column(wanted, dates)
        self.differences.append(self._difference(column, wanted))
        return None

    def _difference(self, column: Column, wanted: Attribute) -> str:
        found, train, test = column.attribute, self.train.title, self.test.title
        if found.kind == wanted.kind:
            return f"the bags of {wanted.name!r} have other attributes or labels in {test} than in {train}."
        texts = texts_of(column).distinct if found.kind in ("nominal", "string") else ()
        words = [repr(text) for text in texts[:1000] if label_number(text) is None]
        sample = f", where it has {listed(words, 3)}" if words else ""
        return f"{wanted.name!r} is {wanted.kind} in {train} but {found.kind} in {test}{sample}."

    def _respelt(self, texts: Texts, wanted: Attribute) -> Texts:
        used = [text for text, count in zip(texts.distinct, texts.counts(), strict=True) if count]
        spellings = _declared_spellings(used, wanted.labels)
        self.respelt += [f"{text!r} as {label!r} in {wanted.name!r}" for text, label in spellings.items()]
        return texts.renamed([spellings.get(text, text) for text in texts.distinct])

    def _recoded(self, texts: Texts, wanted: Attribute, is_class: bool) -> Column:
        places = {label: index for index, label in enumerate(wanted.labels)}
        counts = zip(texts.distinct, texts.counts().tolist(), strict=True)
        undeclared = {text: count for text, count in counts if count and text not in places}
        if undeclared:
            self.undeclared[wanted.name] = undeclared
        if undeclared and is_class:
            wanted = replace(wanted, labels=(*wanted.labels, *undeclared))
            places = {label: index for index, label in enumerate(wanted.labels)}
        return Column(wanted, looked_up([places.get(text, np.nan) for text in texts.distinct], texts.codes))


def _declared_spellings(texts: Sequence[str], labels: Sequence[str]) -> dict[str, str]:
    """For each undeclared text, the one label that differs from it only in case, spacing, a final full stop or the
    spelling of a number.

    UCI's test files end each row with a full stop, so `light.` is `light` even where `Light` is a label too.
    """
    declared = set(labels)
    undeclared = [text for text in texts if text not in declared]
    by_key: dict[str | Decimal, list[str]] = {}
    for label in labels if undeclared else ():
        by_key.setdefault(_spelling_key(label), []).append(label)
    spellings = {}
    for text in undeclared:
        stem = text.removesuffix(".")
        candidates = [stem] if stem in declared else by_key.get(_spelling_key(text), [])
        if len(candidates) == 1:
            spellings[text] = candidates[0]
    return spellings


def _spelling_key(label: str) -> str | Decimal:
    """Spreadsheets and pandas write the label 01 as 1 or as 1.0. Long codes would be equal as floats."""
    return label_key(label) if label_number(label) is None else Decimal(label)


def _as_dates(texts: Texts) -> NDArray[np.float64] | None:
    """The milliseconds of ISO 8601 texts with no zone, as pandas leaves them in a DataFrame, or None."""
    if all(re.fullmatch(r"\d{4}-\d\d-\d\d([T ][\d:.]+)?", text) for text in texts.distinct):
        with suppress(ValueError):
            return looked_up(np.array(texts.distinct, "datetime64[ms]").astype(np.int64), texts.codes)
    return None


def _truths_as_digits(texts: Texts) -> Texts:
    return texts.renamed([_DIGITS.get(text.lower(), text) for text in texts.distinct])


def _as_labels(column: Column, wanted: Attribute) -> Texts | None:
    """The column's texts. Numbers take the spelling of the labels that equal them, and are no labels if none does."""
    if column.attribute.kind == "relational":
        return None
    texts = texts_of(column)
    truths = {_DIGITS.get(label.lower()): label for label in wanted.labels}
    if None not in truths and len(truths) == len(wanted.labels):
        return texts.renamed([truths.get(_DIGITS.get(text.lower(), text), text) for text in texts.distinct])
    if not column.attribute.is_number:
        return texts
    numbers = {label: number for label in wanted.labels if (number := label_number(label)) is not None}
    spellings = {number_text(number): label for label, number in numbers.items()} | {x: x for x in wanted.labels}
    if len(numbers) < len(wanted.labels) and not any(text in spellings for text in texts.distinct):
        return None
    return texts.renamed([spellings.get(text, text) for text in texts.distinct])


def _structure(attribute: Attribute) -> object:
    """What Weka compares: not date patterns or weights."""
    return attribute.name, attribute.kind, attribute.labels, [_structure(inner) for inner in attribute.inner]
