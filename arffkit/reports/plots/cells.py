"""A table of shaded cells with text in them, for confusion matrices and heat maps."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from numpy.typing import NDArray

from arffkit.reports.plots.figures import POINTS_PER_INCH, axes_or_new, figure_of, name_ticks, size_in_points
from arffkit.reports.plots.lettering import SMALL, short_names, text_width
from arffkit.reports.plots.palette import FAINT, ink_on

_LEAST_SIDE, _MOST_SIDE = 250, 900  # points
_SMALLEST_TEXT = 5.5


@dataclass
class CellGrid:
    """`texts` is [row][column], from the top. Text that cannot fit its cell is left out."""

    rows: Sequence[str]
    columns: Sequence[str]
    texts: Sequence[Sequence[str]]
    square: bool = False

    def __post_init__(self) -> None:
        cells = {text for row in self.texts for text in row}
        self._need = np.array(
            [
                max(text_width(line) for text in cells for line in text.split("\n")) + SMALL,
                max(text.count("\n") for text in cells) * 1.2 * SMALL + 2.2 * SMALL,
            ]
        )
        self._counts = np.array([len(self.columns), len(self.rows)])
        wanted = self._counts * (self._need.max() if self.square else self._need)
        self._size = np.clip(wanted, _LEAST_SIDE if self.square else (330, 200), _MOST_SIDE)

    def draw(
        self, ax: Axes | None, values: NDArray[np.float64], colours: str, limits: tuple[float, float], meaning: str
    ) -> Axes:
        """Shade the cells by `values`. Those that are NaN are grey."""
        if ax:
            self._size = np.array(size_in_points(ax)) * (0.8, 1)
        ax = ax or self._new_axes()
        edges = [np.arange(count + 1) - 0.5 for count in self._counts]
        room = self._size / self._counts
        lines = {"edgecolor": "white", "linewidth": 0.5 * (room.min() > 8)}
        mesh = ax.pcolormesh(*edges, np.ma.masked_invalid(values), cmap=colours, norm=Normalize(*limits), **lines)
        ax.set(facecolor=FAINT, ylim=edges[1][[-1, 0]])
        ax.tick_params(length=0)
        name_ticks(ax.xaxis, self.columns, room[0])
        name_ticks(ax.yaxis, self.rows, room[1])
        bar = figure_of(ax).colorbar(mesh, ax=ax, label=meaning, aspect=self._size[1] / 11, pad=8 / self._size[0])
        bar.ax.tick_params(labelsize=SMALL)
        size = SMALL * min(1.25, *(room / self._need))
        if size >= _SMALLEST_TEXT:
            self._write(ax, mesh.to_rgba(values), np.isnan(values), size)
        return ax

    def title_width(self, ax: Axes) -> float:
        return self._size[0] + 70

    def _new_axes(self) -> Axes:
        left, below = (max(map(text_width, short_names(names))) for names in (self.rows, self.columns))
        slanted = below > self._size[0] / len(self.columns) - 4
        margins = (max(left, 0.6 * below * slanted) + 95, 80 + 0.72 * below * slanted)
        return axes_or_new(None, *((self._size + margins) / POINTS_PER_INCH))

    def _write(self, ax: Axes, shades: NDArray[np.float64], blank: NDArray[np.bool_], size: float) -> None:
        for row, column in np.ndindex(blank.shape):
            if text := self.texts[row][column]:
                colour = "black" if blank[row, column] else ink_on(shades[row, column].tolist())
                ax.text(column, row, text, ha="center", va="center", size=size, color=colour, in_layout=False)
