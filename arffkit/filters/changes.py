"""What a filter did to a dataset."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.dataset import Dataset

_FIRST_ROWS = 1000


@dataclass(frozen=True)
class Changes:
    """Each pair is before and after. Attributes are paired by name."""

    rows: tuple[int, int]
    attributes: tuple[int, int]
    missing_values: tuple[int, int]
    removed: list[str]
    added: list[str]
    #: The attributes that have another type or other labels.
    retyped: list[str]
    #: The attributes that have the same type but other values. Rows that moved have other values too.
    revalued: list[str]
    reordered: bool
    reweighted: bool
    #: The weight of each label, if both have the same nominal class.
    classes: dict[str, tuple[float, float]]

    @classmethod
    def between(cls, before: Dataset, after: Dataset) -> Self:
        old, new = ({name: index for index, name in enumerate(data.names)} for data in (before, after))
        shared = [name for name in new if name in old]
        alike = {name: None for name in shared if before.attributes[old[name]] == after.attributes[new[name]]}
        same_rows = len(before) == len(after)
        compared = list(alike) if same_rows else []
        differs = _differing(before, after, [old[name] for name in compared], [new[name] for name in compared])
        return cls(
            rows=(len(before), len(after)),
            attributes=(len(old), len(new)),
            missing_values=(_missing_values(before), _missing_values(after)),
            removed=[name for name in old if name not in new],
            added=[name for name in new if name not in old],
            retyped=[name for name in shared if name not in alike],
            revalued=[name for name, changed in zip(compared, differs, strict=True) if changed],
            reordered=shared != [name for name in old if name in new],
            reweighted=same_rows and not np.array_equal(np.sort(before.weights), np.sort(after.weights)),
            classes=_class_weights(before, after),
        )


def _missing_values(data: Dataset) -> int:
    return int(np.isnan(data.values.data if data.is_sparse else data.values).sum())


def _differing(before: Dataset, after: Dataset, old: list[int], new: list[int]) -> NDArray[np.bool_]:
    """Whether each pair of columns differs in any row. Missing equals missing."""
    if not (old and (before.is_sparse or after.is_sparse)):
        pairs = ((before.column(first), after.column(second)) for first, second in zip(old, new, strict=True))
        return np.array([_differ(*pair) for pair in pairs], bool)
    unequal = _comparable(before.values[:, old]) != _comparable(after.values[:, new])
    return unequal.sum(axis=0) > 0


def _differ(old: NDArray[np.float64], new: NDArray[np.float64]) -> bool:
    """A column that has changed nearly always shows it in its first rows."""
    return not all(np.array_equal(old[:end], new[:end], equal_nan=True) for end in (_FIRST_ROWS, None))


def _comparable(values: Any) -> Any:
    """A sparse copy in which a missing value is the least double, which unlike NaN equals itself."""
    from scipy.sparse import csr_array

    matrix = csr_array(values, copy=True)
    matrix.data[np.isnan(matrix.data)] = np.finfo(np.float64).min
    return matrix


def _class_weights(before: Dataset, after: Dataset) -> dict[str, tuple[float, float]]:
    if None in (before.class_index, after.class_index) or before.class_attribute != after.class_attribute:
        return {}
    if not before.class_attribute.is_nominal:
        return {}
    pairs = zip(before.class_weights().tolist(), after.class_weights().tolist(), strict=True)
    return dict(zip(before.class_attribute.labels, pairs, strict=True))
