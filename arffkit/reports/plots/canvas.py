"""Figures to draw on, and writing them out. Importing this does not load matplotlib."""

from __future__ import annotations

import io
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from arffkit.errors import OptionError
from arffkit.formats.atomic import FilePath, atomic_file

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

DOTS_PER_INCH = 150
#: What each format is saved with. Without a date, the same picture gives the same PNG and PDF.
_FORMATS: dict[str, dict[str, Any]] = {
    "png": {"metadata": {"Software": "arffkit"}, "pil_kwargs": {"compress_level": 3}},
    "svg": {"metadata": {"Creator": "arffkit", "Date": None}},
    "pdf": {"metadata": {"Creator": "arffkit", "CreationDate": None}},
}


def check_picture_path(path: FilePath) -> str:
    """The format that the path's extension names."""
    extension = Path(path).suffix.lower().removeprefix(".")
    if extension not in _FORMATS:
        raise OptionError(f"{os.fspath(path)}: a picture's name must end in .png, .svg or .pdf.")
    return extension


def picture_bytes(picture: Axes | Figure, format: str = "png", dpi: float = DOTS_PER_INCH) -> bytes:
    """The whole figure as png, svg or pdf."""
    if format not in _FORMATS:
        raise OptionError(f"A picture's format is png, svg or pdf, not {format!r}.")
    figure: Any = picture
    while not hasattr(figure, "savefig"):
        figure = figure.figure
    buffer = io.BytesIO()
    figure.savefig(buffer, format=format, dpi=dpi, **_FORMATS[format])
    return buffer.getvalue()


def save_picture(picture: Axes | Figure, path: FilePath) -> None:
    """Write the whole figure as PNG, SVG or PDF, by the path's extension, whole or not at all."""
    content = picture_bytes(picture, check_picture_path(path))
    with atomic_file(path) as file:
        file.write(content)
