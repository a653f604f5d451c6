"""The library's plots, as pictures inside the page."""

import pickle
from base64 import b64encode
from functools import lru_cache
from pathlib import Path
from typing import Any

from arffkit.dataset.dataset import Dataset
from arffkit.explorer.attempts import Attempt, attempt


def picture(axes: Any) -> str:
    """The picture as a data URL, which the browser shows without another request."""
    from arffkit.reports.plots.canvas import picture_bytes

    return f"data:image/png;base64,{b64encode(picture_bytes(axes, format='png')).decode()}"


@lru_cache(1)
def stored(result_path: Path) -> Any:
    """The Result or Experiment that a worker kept."""
    with result_path.open("rb") as file:
        return pickle.load(file)


@lru_cache(32)
def stored_picture(result_path: Path, method: str, *arguments: Any) -> Attempt:
    return attempt(lambda: picture(getattr(stored(result_path), method)(*arguments)))


@lru_cache(8)
def tree_picture(result_path: Path, depth: int | None) -> Attempt:
    def draw() -> str:
        from arffkit.reports.plots.tree import plot_tree

        return picture(plot_tree(stored(result_path), depth=depth))

    return attempt(draw)


def histogram(data: Dataset, index: int) -> Attempt:
    def draw() -> str:
        from arffkit.reports.plots.attributes import plot_attribute

        return picture(plot_attribute(data, data.attributes[index].name))

    return attempt(draw)
