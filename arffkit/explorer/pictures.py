"""The library's plots, as pictures inside the page."""

import pickle
from base64 import b64encode
from functools import lru_cache
from pathlib import Path
from typing import Any

from arffkit.dataset.dataset import Dataset
from arffkit.explorer.outcome import Outcome, attempt


def picture(axes: Any) -> str:
    """The address of a picture that needs no request."""
    from arffkit.reports.plots.canvas import picture_bytes

    return f"data:image/png;base64,{b64encode(picture_bytes(axes, format='png')).decode()}"


@lru_cache(1)
def stored(store: Path) -> Any:
    """The Result or Experiment that a worker kept."""
    with store.open("rb") as file:
        return pickle.load(file)


@lru_cache(32)
def stored_picture(store: Path, method: str) -> Outcome:
    return attempt(lambda: picture(getattr(stored(store), method)()))


@lru_cache(8)
def tree_picture(store: Path, depth: int | None) -> Outcome:
    def draw() -> str:
        from arffkit.reports.plots.tree import plot_tree

        return picture(plot_tree(stored(store), depth=depth))

    return attempt(draw)


def histogram(data: Dataset, index: int) -> Outcome:
    def draw() -> str:
        from arffkit.reports.plots.attributes import plot_attribute

        return picture(plot_attribute(data, data.attributes[index].name))

    return attempt(draw)
