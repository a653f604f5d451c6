"""Finding the two attributes that best separate the classes."""

import numpy as np
from numpy.typing import NDArray

from arffkit.controls import command
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError

Floats = NDArray[np.float64]

#: An axis has room for this many labels.
MOST_LABELS = 25
_MOST_ROWS, _MOST_CANDIDATES, _COLUMNS_AT_ONCE = 400, 40, 2000


def sample_rows(data: Dataset, most: int) -> Dataset:
    """At most `most` rows in their order, always the same ones. Classes keep their shares, and each at least a row."""
    if len(data) <= most:
        return data
    shuffled = np.random.default_rng(1).permutation(len(data))
    by_class = shuffled[np.argsort(data.classes[shuffled], kind="stable")]
    counts = np.bincount(data.classes)
    fractions = np.concatenate([np.arange(count) / max(count, 1) for count in counts])
    return data.take(np.sort(by_class[np.argsort(fractions, kind="stable")[:most]]))


def can_be_axis(data: Dataset, index: int) -> bool:
    attribute = data.attributes[index]
    return attribute.is_number or 0 < len(attribute.labels) <= MOST_LABELS


def separating_columns(data: Dataset, given: int | None = None) -> tuple[int, int]:
    """The pair over which rows' neighbours are most often of their own class. `given` is to be the first of them.

    Numeric attributes are preferred. Every row must have a class.
    """
    data = sample_rows(data, _MOST_ROWS)
    usable, needed = [i for i in data.inputs if i != given and can_be_axis(data, i)], 2 if given is None else 1
    if len(usable) < needed:
        raise DataError(
            f"{data.title}: this picture needs two attributes besides the class, each numeric, a date, or nominal with "
            f"at most {MOST_LABELS} labels. Try {command('plot attributes')}."
        )
    parts = [usable[first : first + _COLUMNS_AT_ONCE] for first in range(0, len(usable), _COLUMNS_AT_ONCE)]
    merits = np.concatenate([_merits(_standard_scores(data, part), data.classes) for part in parts])
    numeric = np.array([data.attributes[index].is_number for index in usable]) & (merits > 0)
    ranked = [place for place in np.argsort(-merits, kind="stable") if numeric[place] or numeric.sum() < needed]
    columns = ([] if given is None else [given]) + sorted(usable[place] for place in ranked[:_MOST_CANDIDATES])
    agreement = np.triu(1 + _agreement(data, columns), 1)
    first, second = divmod(int((agreement if given is None else agreement[0]).argmax()), len(columns))
    return columns[first], columns[second]


@np.errstate(all="ignore")
def _standard_scores(data: Dataset, columns: list[int]) -> Floats:
    """NaN for what is missing or infinite, and for all of a constant attribute."""
    values = np.ma.masked_invalid(data.select(columns).dense())
    return ((values - values.mean(axis=0)) / values.std(axis=0)).filled(np.nan)


def _merits(scores: Floats, classes: NDArray[np.intp]) -> Floats:
    """How far each column's mean and spread depend on the class: above 0 unless it is constant."""
    members = (classes == np.unique(classes)[:, None]).astype(float)
    moments = (np.nan_to_num(scores), np.nan_to_num(np.abs(scores) - 0.8))  # 0.8 is about the mean distance
    centre, spread = ((members @ moment) ** 2 / members.sum(axis=1, keepdims=True) for moment in moments)
    return (centre + spread).sum(axis=0) + np.isfinite(scores).any(axis=0)


def _agreement(data: Dataset, columns: list[int]) -> Floats:
    """For each pair of columns, the mean share of a row's other neighbours that are of its class."""
    scores = _standard_scores(data, columns).T / (0.6 * len(data) ** (-1 / 6))
    scores[[data.attributes[index].is_nominal for index in columns]] *= 100  # other labels are never near
    scores, total = np.ascontiguousarray(scores, np.float32), np.zeros((len(columns),) * 2)
    for row, label in enumerate(data.classes):
        # A pair's nearness is the product of its columns', so one matrix product serves every pair.
        near = np.exp(-np.fmin(0.5 * (scores - scores[:, [row]]) ** 2, 30))
        near[:, row] = 0
        own = near.compress(data.classes == label, axis=1)
        # Not `@`: on products this small, BLAS's threads wait far longer than they work when a core is busy.
        total += np.einsum("ik,jk", own, own) / (np.einsum("ik,jk", near, near) + 1e-6)
    return total / len(data)
