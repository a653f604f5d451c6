"""Figures that pyplot knows nothing of, and the furniture that all pictures share."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter, date2num
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import Locator, MaxNLocator
from numpy.typing import NDArray

from arffkit.dataset.attribute import Attribute
from arffkit.reports.plots.canvas import picture_bytes
from arffkit.reports.plots.lettering import SMALL, TITLE, short_names, text_width, wrapped

Style = dict[str, Any]

POINTS_PER_INCH = 72
#: The dates that matplotlib can label, with room for a margin, in milliseconds since 1970.
_DATES = (-5e13, 2e14)


class _ShowsInNotebook:
    def _repr_png_(self: Any) -> bytes:
        return picture_bytes(self, dpi=100)


class _Figure(_ShowsInNotebook, Figure):
    pass


class _Axes(_ShowsInNotebook, Axes):
    pass


def new_panels(count: int, columns: int, size: tuple[float, float], extra: tuple[float, float] = (0, 0)) -> list[Axes]:
    """Axes in rows on a new figure. Each has `size` inches, and the figure `extra` inches more."""
    rows = math.ceil(count / columns)
    layout = ConstrainedLayoutEngine(w_pad=0.08, h_pad=0.08, wspace=0, hspace=0)
    figure = _Figure((columns * size[0] + extra[0], rows * size[1] + extra[1]), layout=layout)
    FigureCanvasAgg(figure)
    grid = figure.add_gridspec(rows, columns)
    panels = [figure.add_subplot(grid[place], axes_class=_Axes) for place in range(count)]
    for ax in panels:
        ax.tick_params(labelsize=SMALL)
    return panels


def axes_or_new(ax: Axes | None, width: float, height: float) -> Axes:
    return ax or new_panels(1, 1, (width, height))[0]


def figure_of(ax: Axes) -> Figure:
    return ax.figure.figure  # type: ignore[union-attr,return-value]


def size_in_points(ax: Axes) -> tuple[float, float]:
    width, height = np.array(ax.bbox.size) * POINTS_PER_INCH / figure_of(ax).dpi
    return width, height


def set_title(ax: Axes, *lines: str, width: float | None = None, size: float = TITLE) -> None:
    """Each line is wrapped to `width` points, by default that of the axes."""
    ax.set_title("\n".join(wrapped(line, width or size_in_points(ax)[0], size) for line in lines if line), size=size)


def set_heading(figure: Figure, *lines: str) -> None:
    width = 0.95 * POINTS_PER_INCH * figure.get_figwidth()
    figure.suptitle("\n".join(wrapped(line, width, TITLE) for line in lines if line), size=TITLE)


def lighten_frame(ax: Axes) -> None:
    ax.spines[["top", "right"]].set_visible(False)
    ax.set_axisbelow(True)


def name_ticks(axis: Axis, names: Sequence[str], room: float, widest: float = 150) -> None:
    """Name the places 0, 1, 2 and so on, which are `room` points apart. Crowded names slant, or thin out."""
    texts, across = short_names(names, widest), axis is axis.axes.xaxis
    slant = across and max(map(text_width, texts)) > room - 4
    step = math.ceil((1.7 if slant else 1.2) * SMALL / room) if slant or not across else 1
    style: Style = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"} if slant else {}
    axis.set_ticks(range(0, len(texts), step), texts[::step], **style)


class _RoomyLocator(Locator):
    """As many round ticks as the axis has room to label, however many digits they take."""

    def __call__(self) -> Any:
        axis: Any = self.axis
        across = axis is axis.axes.xaxis
        low, high = sorted(axis.get_view_interval())
        for bins in range(8, 0, -1):
            ticks = MaxNLocator(bins, steps=[1, 2, 5, 10], min_n_ticks=1).tick_values(low, high)
            room = size_in_points(axis.axes)[not across] * (ticks[1] - ticks[0]) / (high - low)
            need = max(map(text_width, axis.get_major_formatter().format_ticks(ticks))) if across else SMALL
            if room > need + SMALL:
                break
        return np.where(np.abs(ticks) < 1e-9 * (high - low), 0, ticks)


def number_ticks(axis: Axis, attribute: Attribute, values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Give the axis ticks for a numeric or date attribute, and return the values' places on it."""
    if attribute.kind != "date" or values.min() < _DATES[0] or values.max() > _DATES[1]:
        axis.set_major_locator(_RoomyLocator())
        axis.set_major_formatter(lambda number, _: f"{number:.11g}".replace("-", "−"))
        return values
    locator = AutoDateLocator(minticks=2, maxticks=5)
    axis.set_major_locator(locator)
    axis.set_major_formatter(ConciseDateFormatter(locator))
    return date2num(np.datetime64(0, "ms")) + values / 86_400_000


def legend_width(names: Sequence[str]) -> float:
    """The inches that a legend of these names takes."""
    return (max(map(text_width, names), default=0) + 45) / POINTS_PER_INCH


def side_legend(owner: Axes | Figure, handles: Sequence[Artist], names: Sequence[str], title: str = "") -> None:
    """A legend to the right, where it hides nothing. `names` are already short."""
    beside = {"loc": "upper left", "bbox_to_anchor": (1, 1)}
    place: Style = beside if isinstance(owner, Axes) else {"loc": "outside right center"}
    heading = short_names([title], 110)[0]
    legend = owner.legend(
        handles,
        ["?"] * len(names),
        title=heading,
        frameon=False,
        fontsize=SMALL,
        title_fontsize=SMALL,
        alignment="left",
        labelspacing=0.35,
        **place,
    )
    for text, name in zip(legend.get_texts(), names, strict=True):
        text.set_text(name)  # given to `legend`, a name that starts with an underscore would be dropped
