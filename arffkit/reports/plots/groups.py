"""Colouring a dataset's rows by their class."""

from dataclasses import dataclass

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from numpy.typing import NDArray

from arffkit.controls import control
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.labels import date_texts, likely_class
from arffkit.errors import note
from arffkit.reports.plots import figures
from arffkit.reports.plots.lettering import short_names, shortened
from arffkit.reports.plots.palette import GREY, MOST_CLASSES, class_colour

_NO_CLASS, _NO_CLASS_NAME = "#cccccc", "(missing)"
#: Steps of the viridis scale, whose order every eye can see.
_SHADES = ("#440154", "#414487", "#2a788e", "#22a884", "#7ad151", "#e6d31e")


@dataclass(frozen=True)
class Groups:
    """The classes that have rows. `of_row` indexes `names` and `colours`."""

    of_row: NDArray[np.intp]
    names: list[str]
    colours: list[str]
    title: str = ""

    def legend(self, owner: Axes | Figure) -> None:
        if self.names:
            handles: list[Artist] = [Patch(color=colour) for colour in self.colours]
            figures.side_legend(owner, handles, self.names, self.title)

    @property
    def legend_size(self) -> tuple[float, float]:
        return figures.legend_width([*self.names, shortened(self.title, 110)]), 0.18 * len(self.names) + 1


def class_groups(data: Dataset) -> Groups:
    """A group for each label of the class. Without a nominal class, all rows are one group with no name."""
    index, plain = likely_class(data), Groups(np.zeros(len(data), np.intp), [], [GREY])
    if index is None or not data.attributes[index].is_nominal or not len(data):
        return plain
    target = data.attributes[index]
    present, of_row = np.unique(data.with_class(index + 1).classes, return_inverse=True)
    if np.count_nonzero(present >= 0) > MOST_CLASSES:
        note(
            f"{target.name!r} has more than {MOST_CLASSES} labels, too many to colour. "
            f"Choose another with {control('--class')}."
        )
        return plain
    names = short_names([target.labels[label] if label >= 0 else _NO_CLASS_NAME for label in present])
    return Groups(of_row, names, [class_colour(label) if label >= 0 else _NO_CLASS for label in present], target.name)


def shaded_groups(data: Dataset) -> Groups:
    """Like `class_groups`, but a numeric class is cut into ranges with about as many rows each, from dark to light."""
    index = likely_class(data)
    if index is None or not data.attributes[index].is_number or not np.isfinite(data.column(index)).any():
        return class_groups(data)
    target, values = data.attributes[index], data.column(index)
    known = np.isfinite(values)
    lows = np.unique(np.quantile(values[known], np.arange(len(_SHADES)) / len(_SHADES), method="lower"))
    of_row = np.where(known, np.searchsorted(lows, values, "right") - 1, len(lows))
    names = [" to ".join(range_ends(target, values[of_row == group])) for group in range(len(lows))]
    colours = [_SHADES[place] for place in np.linspace(0, len(_SHADES) - 1, len(lows)).round().astype(int)]
    gaps = not known.all()
    return Groups(of_row, names + [_NO_CLASS_NAME] * gaps, colours + [_NO_CLASS] * gaps, target.name)


def range_ends(attribute: Attribute, values: NDArray[np.float64]) -> list[str]:
    """The least and the greatest of these finite numbers or dates, or one text if they are the same."""
    ends = np.unique([values.min(), values.max()])
    return date_texts(ends) if attribute.kind == "date" else [f"{end:.6g}" for end in ends]
