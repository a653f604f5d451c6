"""What data a scheme takes. Each scheme declares this, and one check gives the messages for all."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from arffkit.controls import control
from arffkit.dataset.attribute import Kind
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.free_text import is_free_text
from arffkit.dataset.labels import label_number
from arffkit.errors import DataError, listed

#: Products and squares of sums of such weights and numeric classes are still finite.
MOST_WEIGHT, _LARGEST_CLASS = 1e50, 1e75
_MOST_NAMES_IN_A_CURE = 20

ALL_KINDS: tuple[Kind, ...] = ("nominal", "numeric", "date", "string", "relational")


@dataclass(frozen=True)
class Capabilities:
    classes: tuple[Kind, ...] = ("nominal",)
    inputs: tuple[Kind, ...] = ("nominal", "numeric", "date")
    #: Whether a wrapper hands it weighted rows. If not, the wrapper draws rows by weight, as Weka's does.
    uses_weights: bool = True
    #: Whether a wrapper hands it a seed, as its option `random_state`.
    takes_seed: bool = False
    #: Whether a training row's weight may be other than 1.
    takes_weights: bool = True
    #: Whether a training row's inputs may be missing.
    takes_missing: bool = True
    #: Whether a training row's numbers may be below 0. A scheme that says no checks this itself.
    takes_negative: bool = True

    def check(self, data: Dataset, name: str) -> None:
        """Raise if the scheme of this name cannot take the data, whose class is chosen."""
        check_class(data, self.classes, name)
        check_weights(data)
        if not self.takes_weights:
            _refuse_weights(data, name)
        unusable = [data.attributes[index] for index in data.inputs if data.attributes[index].kind not in self.inputs]
        if unusable:
            names = [attribute.name for attribute in unusable]
            kinds = " or ".join(sorted({attribute.kind for attribute in unusable}))
            cure = f"Leave them out with {control('--ignore', names[:_MOST_NAMES_IN_A_CURE])}."
            if "numeric" in kinds and "nominal" in self.inputs:
                cure = f"Turn them into labels with {control('--filter', 'Discretize')}, or use J48."
            if "string" in kinds or any(is_free_text(data, index) for index in data.inputs):
                cure += f" Or learn from the words of a text with {control('--filter', 'StringToWordVector')}."
            raise DataError(f"{data.title}: {name} cannot learn from {kinds} attributes ({listed(names)}). {cure}")
        if not self.takes_missing:
            refuse_missing_inputs(data.labelled(), name)


def check_class(data: Dataset, kinds: tuple[Kind, ...], name: str, able: Sequence[str] = ()) -> None:
    """`able` names the schemes that can take the class as it is."""
    target = data.class_attribute
    if target.class_kind not in kinds:
        suitable = [attribute.name for attribute in data.attributes if attribute.kind in kinds]
        cure = f"These take a {target.class_kind} class: {', '.join(sorted(able))}. Or choose" if able else "Choose"
        cure += f" another class with {control('--class')}{f', such as {suitable[-1]!r}' if suitable else ''}."
        if "nominal" in kinds:
            cure += f" Or, if its values are labels, use {control('--nominal', [target.name])}."
        elif target.labels and None not in map(label_number, target.labels):
            cure += f" Or, if its labels are amounts, use {control('--numeric', [target.name])}."
        needed = " or ".join(kinds)
        raise DataError(
            f"{data.title}: the class, {target.name!r}, is {target.kind}, and {name} needs a {needed} one. {cure}"
        )
    if target.is_nominal and not target.labels:
        raise DataError(
            f"{data.title}: the class, {target.name!r}, declares no labels. Choose another with {control('--class')}."
        )


def check_finite_class(data: Dataset) -> None:
    infinite = np.flatnonzero(np.abs(data.column(data.class_column)) > _LARGEST_CLASS)
    if infinite.size:
        raise DataError(
            f"{data.title}: in row {infinite[0] + 1} the class, {data.class_attribute.name!r}, is infinite or beyond "
            f"{_LARGEST_CLASS:g}, so no error could be measured. Replace it with a smaller number or ?."
        )


def check_weights(data: Dataset) -> None:
    if len(data) and not (data.weights.min() >= 0 and data.weights.max() <= MOST_WEIGHT):
        wrong = np.argmin((data.weights >= 0) & (data.weights <= MOST_WEIGHT))
        raise DataError(
            f"{data.title}: row {wrong + 1} has the weight {data.weights[wrong]:g}. "
            f"Give every row a weight from 0 to {MOST_WEIGHT:g}. Large weights can all be divided by one number."
        )


def _refuse_weights(data: Dataset, name: str) -> None:
    weighted = np.flatnonzero(data.weights != 1)
    if weighted.size:
        raise DataError(
            f"{data.title}: a row has the weight {data.weights[weighted[0]]:g}, and {name} cannot use row weights. "
            "Give every row the weight 1, or use a classifier that takes weights, such as J48."
        )


def refuse_missing_inputs(data: Dataset, name: str) -> None:
    gaps = data.values.indices[np.isnan(data.values.data)] if data.is_sparse else np.isnan(data.values).any(axis=0)
    columns = np.unique(gaps) if data.is_sparse else np.flatnonzero(gaps)
    names = [data.attributes[column].name for column in columns if column != data.class_index]
    if names:
        raise DataError(
            f"{data.title}: {name} cannot use missing values, and there are some in {listed(names)}. "
            f"Fill them in with {control('--filter', 'ReplaceMissingValues')}, or use J48."
        )
