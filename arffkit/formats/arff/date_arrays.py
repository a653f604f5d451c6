"""Many dates at once, for patterns that only rearrange the digits of ISO 8601, which NumPy knows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

_ISO = "1970-01-01T00:00:00.000"
#: Where each field, as a letter and its count, starts in that text.
_STARTS = {("y", 4): 0, ("M", 2): 5, ("d", 2): 8, ("H", 2): 11, ("m", 2): 14, ("s", 2): 17, ("S", 3): 20}
#: The years in which NumPy's calendar is Java's, and has four digits.
_FIRST, _END = np.array(["1583", "10000"], "datetime64[ms]").astype(np.int64)


class FixedLayout:
    """Each method gives None unless it is sure of every date."""

    def __init__(self, pieces: Sequence[str | tuple[str, int]]) -> None:
        self._template = ""
        #: Where each digit stands in the template, and in the ISO text.
        self._places: list[int] = []
        self._iso_places: list[int] = []
        for piece in pieces:
            if not isinstance(piece, str):
                self._places += range(len(self._template), len(self._template) + piece[1])
                self._iso_places += range(_STARTS[piece], _STARTS[piece] + piece[1])
            self._template += piece if isinstance(piece, str) else "0" * piece[1]

    @staticmethod
    def fits(pieces: Sequence[str | tuple[str, int]]) -> bool:
        plain = (
            piece.isprintable() and not any(map(str.isdigit, piece)) if isinstance(piece, str) else piece in _STARTS
            for piece in pieces
        )
        return bool(pieces) and all(plain)

    def format(self, dates: NDArray[Any]) -> list[str] | None:
        if not _in_range(dates):
            return None
        iso = (
            dates.astype(np.int64).view("datetime64[ms]").astype(f"S{len(_ISO)}").view(np.uint8).reshape(-1, len(_ISO))
        )
        codes = np.tile(np.array([self._template]).view(np.uint32), (len(dates), 1))
        codes[:, self._places] = iso[:, self._iso_places]
        return codes.view(f"U{len(self._template)}").ravel().tolist()

    def parse(self, texts: list[str]) -> NDArray[np.float64] | None:
        if set(map(len, texts)) != {len(self._template)}:
            return None
        codes = np.array(texts, f"U{len(self._template)}").view(np.uint32).reshape(-1, len(self._template))
        digits = codes[:, self._places]
        if not ((digits >= ord("0")) & (digits <= ord("9"))).all():
            return None
        iso = np.tile(np.frombuffer(_ISO.encode(), np.uint8), (len(texts), 1))
        iso[:, self._iso_places] = digits
        try:
            dates = np.array(iso.view(f"S{len(_ISO)}").ravel().tolist(), "datetime64[ms]").astype(np.int64)
        except ValueError:
            return None
        codes[:, self._places] = ord("0")
        fits = (codes == np.array([self._template]).view(np.uint32)).all() and _in_range(dates)
        repeats_agree = (iso[:, self._iso_places] == digits).all()  # a pattern may hold a field twice
        return dates.astype(float) if fits and repeats_agree else None


def _in_range(dates: NDArray[Any]) -> bool:
    return bool(((dates >= _FIRST) & (dates < _END)).all())
