"""Making sure, before a byte is written, that a dataset will read back as it is."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError, note, warn
from arffkit.formats.arff.encoders import distinct_values
from arffkit.formats.source import MOST_ATTRIBUTES, MOST_NESTING

_FULL_DATE_FORMATS = ("yyyy-MM-dd'T'HH:mm:ss.SSSZ", "yyyy-MM-dd'T'HH:mm:ss.SSSZ G")


def writable(data: Dataset) -> Dataset:
    """The dataset, with a finer pattern for any date that needs one. Raises if ARFF cannot hold it."""
    if len(data.attributes) > MOST_ATTRIBUTES:
        raise DataError(f"{data.title} has more attributes than the limit of {MOST_ATTRIBUTES:,}. Keep fewer.")
    return replace(data, attributes=_attributes(data.attributes, [data], data.title, 0))


def _attributes(attributes: Sequence[Attribute], parts: list[Dataset], place: str, depth: int) -> tuple[Attribute, ...]:
    """`parts` share these attributes: they are one dataset, or all the bags of one column."""
    if not attributes:
        raise DataError(f"{place} has no attributes, and ARFF needs at least one. Add a column.")
    if depth > MOST_NESTING:
        raise DataError(f"{place}: bags are nested deeper than the limit of {MOST_NESTING}. Flatten them.")
    _require_unique((attribute.name for attribute in attributes), f"{place}: the attribute name")
    if any(np.isnan(part.weights).any() for part in parts):
        raise DataError(f"{place}: a row's weight is NaN, which ARFF cannot hold. Give every row a weight.")
    return tuple(
        each if each.kind == "numeric" else _attribute(each, column, parts, f"{place}, attribute {each.name!r}", depth)
        for column, each in enumerate(attributes)
    )


def _attribute(attribute: Attribute, column: int, parts: list[Dataset], place: str, depth: int) -> Attribute:
    if attribute.kind == "relational":
        bags = [bag for part in parts for bag in part.objects.get(column, ())]
        return replace(attribute, inner=_attributes(attribute.inner, bags, place, depth + 1))
    if attribute.kind == "date":
        return _with_exact_dates(attribute, distinct_values(parts, column), place)
    _require_unique(attribute.labels, f"{place}: the label")
    if attribute.is_nominal and attribute.weight != 1:
        warn(f"{place}: Weka 3.6 refuses a weight on a nominal attribute. Open the file in a later Weka.")
    return attribute


def _require_unique(names: Iterable[str], what: str) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise DataError(f"{what} {name!r} is used {count} times, which ARFF does not allow. Rename all but one.")


def _with_exact_dates(attribute: Attribute, dates: list[float], place: str) -> Attribute:
    for pattern in (attribute.date_format, *_FULL_DATE_FORMATS):
        if _holds(pattern, dates):
            if pattern != attribute.date_format:
                note(f"{place}: writing dates as {pattern}, since {attribute.date_format} would change some.")
            return replace(attribute, date_format=pattern)
    raise DataError(f"{place}: ARFF holds only finite dates in whole milliseconds. Round them, or store numbers.")


def _holds(pattern: str, dates: list[float]) -> bool:
    from arffkit.formats.arff.dates import DateError, date_format

    try:
        spelling = date_format(pattern)
        return spelling.parse_all(spelling.format_all(dates)) == dates
    except (DateError, OverflowError):
        return False
