"""What a model says all over a plane, as [up, across] on even lattices from corner to corner of its limits."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from arffkit.boundaries.plane import Floats, Plane
from arffkit.learners.model import ClassificationModel

Indices = NDArray[np.intp]

#: The regions' lattice is cut into this many tiles a side, each of this many steps.
_TILES, _STEPS = 64, 8
_MARGIN_STEPS = 128


def _lattice(steps: int) -> Indices:
    """[point, (up, across)], row by row."""
    return np.indices((steps + 1, steps + 1)).reshape(2, -1).T


def margin_values(model: ClassificationModel, plane: Plane) -> Floats | None:
    if any(attribute.is_nominal for attribute in plane.attributes):
        return None
    values = model.margin_values(plane.rows_at(_lattice(_MARGIN_STEPS)[:, ::-1] / _MARGIN_STEPS))
    return None if values is None else values.reshape(_MARGIN_STEPS + 1, -1)


def class_regions(model: ClassificationModel, plane: Plane) -> Indices:
    """Classify the tiles' corners, then all of each tile that holds a training row or that a border runs into."""
    corners = _classify(model, plane, _lattice(_TILES) * _STEPS).reshape(_TILES + 1, -1)
    regions = corners.repeat(_STEPS, axis=0).repeat(_STEPS, axis=1)[: 1 - _STEPS, : 1 - _STEPS]
    done = np.zeros((_TILES, _TILES), bool)
    waiting = _mixed(sliding_window_view(corners, (2, 2))) | _tiles_with_rows(plane)
    tiles = sliding_window_view(regions, (_STEPS + 1, _STEPS + 1))[::_STEPS, ::_STEPS]  # neighbours share an edge
    while waiting.any():
        points = (np.argwhere(waiting)[:, None] * _STEPS + _lattice(_STEPS)).reshape(-1, 2)
        regions[tuple(points.T)] = _classify(model, plane, points)
        done |= waiting
        waiting = sliding_window_view(np.pad(waiting, 1), (3, 3)).any(axis=(2, 3)) & ~done
        waiting[waiting.copy()] = _mixed(tiles[waiting])
    return regions


def _mixed(tiles: Indices) -> NDArray[np.bool_]:
    return (tiles != tiles[..., :1, :1]).any(axis=(-2, -1))


def _tiles_with_rows(plane: Plane) -> NDArray[np.bool_]:
    across, up = plane.points[np.isfinite(plane.points).all(axis=1)].T
    return np.histogram2d(up, across, _TILES, plane.limits[::-1])[0] > 0


def _classify(model: ClassificationModel, plane: Plane, points: Indices) -> Indices:
    rows, places = plane.rows_at(points[:, ::-1] / (_TILES * _STEPS)), np.arange(len(points))
    if any(attribute.is_nominal for attribute in plane.attributes):  # many points are then the same row
        across, up = rows.values[:, plane.columns].T
        _, firsts, places = np.unique(across + 1j * up, return_index=True, return_inverse=True)
        rows = rows.take(firsts)
    return model.predict_with_proba(rows)[0][places]
