"""What data a scheme takes. Each scheme declares this, and one check gives the messages for all."""

from dataclasses import dataclass

import numpy as np

from arffkit.controls import control
from arffkit.dataset.attribute import Kind
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError, listed

#: Products and squares of sums of such weights are still finite.
MOST_WEIGHT = 1e50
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

    def check(self, data: Dataset, name: str) -> None:
        """Raise if the scheme of this name cannot take the data, whose class is chosen."""
        check_class(data, self.classes, name)
        check_weights(data)
        unusable = [data.attributes[index] for index in data.inputs if data.attributes[index].kind not in self.inputs]
        if unusable:
            names = [attribute.name for attribute in unusable]
            kinds = " or ".join(sorted({attribute.kind for attribute in unusable}))
            raise DataError(
                f"{data.title}: {name} cannot learn from {kinds} attributes ({listed(names)}). "
                f"Leave them out with {control('--ignore', names[:_MOST_NAMES_IN_A_CURE])}."
            )


def check_class(data: Dataset, kinds: tuple[Kind, ...], name: str) -> None:
    target = data.class_attribute
    if target.kind not in kinds:
        suitable = [attribute.name for attribute in data.attributes if attribute.kind in kinds]
        cure = f"Choose another with {control('--class')}{f' ({listed(suitable)})' if suitable else ''}."
        if "nominal" in kinds:
            cure += f" Or, if its values are labels, use {control('--nominal', [target.name])}."
        raise DataError(
            f"{data.title}: the class, {target.name!r}, is {target.kind}, and {name} needs a {kinds[0]} one. {cure}"
        )
    if target.is_nominal and not target.labels:
        raise DataError(
            f"{data.title}: the class, {target.name!r}, declares no labels. Choose another with {control('--class')}."
        )


def check_weights(data: Dataset) -> None:
    wrong = np.flatnonzero(~((data.weights >= 0) & (data.weights <= MOST_WEIGHT)))
    if wrong.size:
        raise DataError(
            f"{data.title}: row {wrong[0] + 1} has the weight {data.weights[wrong[0]]:g}. "
            f"Give every row a weight from 0 to {MOST_WEIGHT:g}. Large weights can all be divided by one number."
        )
