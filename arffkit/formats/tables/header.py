"""Whether a table's first row names its columns."""

from collections.abc import Sequence
from itertools import zip_longest

from arffkit.dataset.dataset import Dataset
from arffkit.formats.tables.dates import looks_like_date
from arffkit.formats.tables.numbers import is_missing_word, is_number

_ROWS_PER_LABEL = 5


def is_header(rows: Sequence[list[str]], like: Dataset | None, missing: Sequence[str], expected: bool) -> bool | None:
    """True or False, or None if the rows leave it open. `expected` is what files with this extension usually have."""
    first = rows[0]
    if like is not None and (verdict := _by_training_header(first, like)) is not None:
        return verdict
    others = [row for row in rows[1:] if row != first]
    if not others:
        return not any(map(_is_value, first))
    over_values, over_labels = [], []
    for top, cells in zip(first, zip_longest(*others, fillvalue=""), strict=False):
        known = [cell for cell in cells if not is_missing_word(cell) and cell not in missing]
        if known and top and top not in missing:
            if 2 * sum(map(_is_value, known[:50])) > len(known[:50]):
                over_values.append((top, known))
            else:
                over_labels.append((top, known))
    values = [top for top, _ in over_values if _is_value(top)]
    words = sum(not _is_value(top) and not is_missing_word(top) and top not in known for top, known in over_values)
    if words > len(values):
        return True
    if not values:
        return _by_labels(over_labels, expected)
    # A word among numbers may be a slip in a row of data, and numbers may be names. Either sign alone settles nothing.
    like_names = _is_numbering(values) or _tops_never_recur(over_labels)
    return like_names if like_names == bool(words) else None


def _is_value(cell: str) -> bool:
    return is_number(cell) or looks_like_date(cell)


def _by_training_header(first: list[str], like: Dataset) -> bool | None:
    names = {name.lower() for name in like.names}
    if 2 * sum(cell.lower() in names for cell in first) > min(len(first), len(names)):
        return True
    pairs = zip(first, like.attributes, strict=False)
    fits = all(is_missing_word(cell) or _is_value(cell) or cell in attribute.labels for cell, attribute in pairs)
    return False if fits else None


def _is_numbering(tops: list[str]) -> bool:
    """0,1,2 as pandas names columns, or a run of years."""
    if len(tops) < 3 or tops[0] not in ("0", *map(str, range(1900, 2100))):
        return False
    return tops == [str(int(tops[0]) + step) for step in range(len(tops))]


def _tops_never_recur(over_labels: list[tuple[str, list[str]]]) -> bool:
    """Whether every column of often repeated labels is topped by a text that never recurs, as in 400,410,class."""
    repeating = [top not in known for top, known in over_labels if len(known) >= _ROWS_PER_LABEL * len(set(known))]
    return bool(repeating) and all(repeating)


def _by_labels(over_labels: list[tuple[str, list[str]]], expected: bool) -> bool | None:
    """Where all is text, a name does not recur in its column and a label usually does."""
    recurring = sum(top in known for top, known in over_labels)
    if not recurring:
        return True if expected or _tops_never_recur(over_labels) else None
    return False if 2 * recurring >= len(over_labels) else None
