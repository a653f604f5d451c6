"""The table of SimpleKMeans' final centroids."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from arffkit.arithmetic.numbers import decimal_text, java_text
from arffkit.clusterers.kmeans.centres import slot_starts
from arffkit.clusterers.layout import name_width, number_width
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset
from arffkit.saving.records import Floats


@dataclass(frozen=True)
class CentroidTable:
    """Each field has an item for the full data, and then one for each cluster. Deviations mean that -V is on."""

    header: Dataset
    sizes: list[float]
    centroids: Floats
    label_weights: Floats
    deviations: Floats | None

    def text(self) -> str:
        names, width, columns = self._name_width, self._width, len(self.sizes)
        return "".join(
            [
                f"{'Cluster#':>{names + 2 * width + 2}}\n",
                self._line("Attribute", ["Full Data", *map(str, range(columns - 1))]),
                self._unnamed_line(self._size_texts),
                "=" * (names + (width + 1) * columns) + "\n",
                *self._body(),
            ]
        )

    @cached_property
    def _name_width(self) -> int:
        return name_width(self.header, 1)

    @cached_property
    def _size_texts(self) -> list[str]:
        return [f"({java_text(size)})" for size in self.sizes]

    @cached_property
    def _slots(self) -> dict[str, Floats]:
        """For each nominal attribute, [column, label], with the weight of its missing values last."""
        names = [attribute.name for attribute in self.header.attributes if attribute.is_nominal]
        return dict(zip(names, np.split(self.label_weights, slot_starts(self.header)[1:-1], axis=1), strict=False))

    @cached_property
    def _width(self) -> int:
        """Weka's steps, in its order. One of them can make the cells narrower again."""
        attributes, spread = self.header.attributes, self.deviations is not None
        width = max(max(map(_cell_width, attributes, centre)) for centre in self.centroids[1:].tolist())
        for weights in self._slots.values() if spread else ():
            length = len(java_text(weights[0, :-1].max(initial=0)))
            width = length + 1 if length + 6 > width else width
        width = max(width, *map(len, self._size_texts[1:]))
        width += 3 * (spread and not all(attribute.is_nominal for attribute in attributes))
        return 10 if width < 9 else width

    def _line(self, name: str, cells: Iterable[str], overhang: int = 0) -> str:
        return name.ljust(self._name_width + overhang) + "".join(cell.rjust(self._width + 1) for cell in cells) + "\n"

    def _unnamed_line(self, cells: list[str]) -> str:
        """A first cell that is too long spreads to the left."""
        return self._line(cells[0].rjust(self._name_width + self._width + 1), cells[1:])

    def _body(self) -> Iterator[str]:
        for column, attribute in enumerate(self.header.attributes):
            values = self.centroids[:, column].tolist()
            yield self._line(attribute.name, (_cell(attribute, value) for value in values))
            if self.deviations is None:
                continue
            if attribute.is_nominal:
                yield from self._label_lines(attribute)
            else:
                pairs = zip(values, self.deviations[:, column], strict=True)
                yield self._unnamed_line(["--" if math.isnan(x) else f"+/-{decimal_text(s, 4)}" for x, s in pairs])
            yield "\n"

    def _label_lines(self, attribute: Attribute) -> Iterator[str]:
        weights = self._slots[attribute.name]
        labels = [*attribute.labels, "missing"] if weights[0, -1] > 0 else attribute.labels
        for label, row in zip(labels, weights.T.tolist(), strict=False):
            shares = (int(weight / size * 100) if size else 0 for weight, size in zip(row, self.sizes, strict=True))
            cells = (f"{java_text(weight)} ({share:3}%)" for weight, share in zip(row, shares, strict=True))
            yield self._line(f"  {label}", cells, overhang=1)


def _cell(attribute: Attribute, value: float) -> str:
    if math.isnan(value):
        return "missing"
    return attribute.labels[int(value)] if attribute.is_nominal else decimal_text(value, 4)


def _cell_width(attribute: Attribute, value: float) -> int:
    if attribute.labels:
        return len(attribute.labels[0 if math.isnan(value) else int(value)])
    return 0 if math.isnan(value) else number_width(value)
