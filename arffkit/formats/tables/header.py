"""Whether a table's first row names its columns."""

from collections.abc import Sequence
from itertools import islice, zip_longest
from typing import Literal

from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.labels import label_key
from arffkit.formats.tables.dates import looks_like_date
from arffkit.formats.tables.numbers import is_missing_word, is_number, missing_words

_ROWS_PER_LABEL = 5
_SAMPLE_CELLS = 50

#: A "likely header" is a row of text that could also be data, though a header is more usual.
Verdict = Literal["header", "likely header", "data", "ambiguous"]


def judge_first_row(rows: Sequence[list[str]], like: Dataset | None, missing: Sequence[str], expected: bool) -> Verdict:
    """What the first row is. `expected` says whether files with this extension usually have a header."""
    first = rows[0]
    if like is not None and (verdict := _by_training_header(first, like)) is not None:
        return verdict
    others = [row for row in rows[1:] if row != first]
    if not others:
        return "data" if any(map(_is_value, first)) else "likely header"
    over_values, over_labels = [], []
    for top, cells in zip(first, zip_longest(*others, fillvalue=""), strict=False):
        known = (cell for cell in cells if cell not in missing and not is_missing_word(cell))
        sample = list(islice(known, _SAMPLE_CELLS))
        if sample and top and top not in missing:
            if 2 * sum(map(_is_value, sample)) > len(sample):
                over_values.append((top, cells))
            else:
                gaps = {*missing_words(set(cells)), *missing}
                over_labels.append((top, [cell for cell in cells if cell not in gaps]))
    values = [top for top, _ in over_values if _is_value(top)]
    words = sum(not _is_value(top) and not is_missing_word(top) and top not in cells for top, cells in over_values)
    if words > len(values):
        return "header"
    if not values:
        return _by_labels(over_labels, expected)
    # A word above numbers may be a typo in a row of data, and numbers may be names, so both signs must agree.
    like_names = _is_numbering(values) or _columns_with_unique_top(over_labels) > 0
    return "ambiguous" if like_names != bool(words) else "header" if like_names else "data"


def _is_value(cell: str) -> bool:
    return is_number(cell) or looks_like_date(cell)


def expected_columns(like: Dataset, width: int) -> list[str]:
    """The training file's columns, or a clusterer's inputs alone if the table has just so many."""
    only_inputs = like.class_index is None and width == len(like.attributes)
    return list(like.names if only_inputs else like.file_columns or like.names)


def _by_training_header(first: list[str], like: Dataset) -> Verdict | None:
    columns, attributes = expected_columns(like, len(first)), dict(zip(like.names, like.attributes, strict=True))
    names = {name.lower() for name in like.file_columns or like.names}
    if 2 * sum(cell.lower() in names for cell in first) > min(len(first), len(names)):
        return "header"
    pairs = ((cell, attributes[name]) for cell, name in zip(first, columns, strict=False) if name in attributes)
    fits = all(is_missing_word(cell) or _is_value(cell) or _is_label(cell, attribute) for cell, attribute in pairs)
    return "data" if fits else None


def _is_label(cell: str, attribute: Attribute) -> bool:
    return label_key(cell) in map(label_key, attribute.labels)


def _is_numbering(tops: list[str]) -> bool:
    """Whether these are 0,1,2 and so on, as pandas names columns, or a run of years."""
    if len(tops) < 3 or tops[0] not in ("0", *map(str, range(1900, 2100))):
        return False
    return tops == [str(int(tops[0]) + step) for step in range(len(tops))]


def _columns_with_unique_top(over_labels: list[tuple[str, list[str]]]) -> int:
    """The number of columns of often repeated labels, if none has its top cell again below. Otherwise 0."""
    unique = [top not in known for top, known in over_labels if len(known) >= _ROWS_PER_LABEL * len(set(known))]
    return len(unique) if all(unique) else 0


def _by_labels(over_labels: list[tuple[str, list[str]]], expected: bool) -> Verdict:
    """Where all is text, a name does not recur in its column and a label usually does."""
    if recurring := sum(top in known for top, known in over_labels):
        return "data" if 2 * recurring >= len(over_labels) else "ambiguous"
    signs = _columns_with_unique_top(over_labels)
    return "header" if signs > 1 else "likely header" if signs or expected else "ambiguous"
