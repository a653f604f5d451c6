"""What data the learners take."""

import shlex

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError, listed


def check_class(data: Dataset) -> None:
    target = data.class_attribute
    if not target.is_nominal:
        nominal = [attribute.name for attribute in data.attributes if attribute.is_nominal]
        other = f"Choose another with --class{f' ({listed(nominal)})' if nominal else ' NAME'}. "
        raise DataError(
            f"{data.title}: the class, {target.name!r}, is {target.kind}, and arffkit's classifiers need a nominal "
            f"one. {other}Or, if its values are labels, add --nominal {shlex.quote(target.name)}."
        )
    if not target.labels:
        raise DataError(f"{data.title}: the class, {target.name!r}, declares no labels. Choose another with --class.")


def check_weights(data: Dataset) -> None:
    wrong = np.flatnonzero(~((data.weights >= 0) & np.isfinite(data.weights)))
    if wrong.size:
        raise DataError(
            f"{data.title}: row {wrong[0] + 1} has the weight {data.weights[wrong[0]]:g}. "
            "Give every row a finite weight of 0 or more."
        )


def check_learnable(data: Dataset) -> None:
    check_class(data)
    check_weights(data)
    unusable = [item for item in data.attributes if item.kind in ("string", "relational")]
    if unusable:
        names = [attribute.name for attribute in unusable]
        kinds = " or ".join(sorted({attribute.kind for attribute in unusable}))
        raise DataError(
            f"{data.title}: classifiers cannot learn from {kinds} attributes ({listed(names)}). "
            f"Leave them out with --ignore {shlex.quote(','.join(names[:20]))}."
        )


def labelled_rows(data: Dataset) -> NDArray[np.intp]:
    """The rows with a class, for the learners that cannot do without any."""
    rows = np.flatnonzero(data.classes >= 0)
    if not data.weights[rows].any():
        raise DataError(
            f"{data.title}: no training row has a value for the class, {data.class_attribute.name!r}, and a weight "
            "above 0. Train on labelled rows, or choose another class with --class."
        )
    return rows
