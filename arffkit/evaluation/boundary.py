"""Refitting classifiers on two attributes, and finding which class each gives to every part of that plane."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from arffkit.errors import OptionError, warn
from arffkit.evaluation.evaluator import run
from arffkit.evaluation.grid import expand_grid
from arffkit.evaluation.modes import checked
from arffkit.evaluation.plane import Floats, Plane, make_plane, training_rows
from arffkit.evaluation.predictions import predict
from arffkit.evaluation.separation import separating_columns
from arffkit.evaluation.task import Task, TaskOptions, make_task
from arffkit.evaluation.viewable import view
from arffkit.learners.base import Learner, Model
from arffkit.learners.options import Whole
from arffkit.learners.registry import make_learner
from arffkit.runtime.threads import map_threads, using_jobs
from arffkit.scoring.metrics import predicted_classes

MOST_PANELS = 36
#: More rows than this hide each other, and make a kernel SVM slow.
USUAL_MAX_ROWS = 2000
_COARSE_CELLS, _HALVINGS, _MARGIN_CELLS = 64, 3, 128


@dataclass(frozen=True, eq=False, repr=False)
class Boundary:
    """`regions` and `margins` are [up, across], on even lattices from corner to corner of `plane.limits`."""

    learner: Learner
    model: Model
    plane: Plane
    #: The grid's values for this panel.
    varied: Mapping[str, Any]
    #: The index of the class predicted, or -1 for none.
    regions: NDArray[np.intp]
    #: A two-class SVM's decision values: 0 on the boundary, and 1 or -1 on the margins.
    margins: Floats | None
    #: From 0 to 1. The second is NaN when no test mode was given.
    train_accuracy: float
    test_accuracy: float
    warnings: tuple[str, ...]

    @property
    def x(self) -> str:
        return self.plane.attributes[0].name

    @property
    def y(self) -> str:
        return self.plane.attributes[1].name

    def plot(self, ax: Any = None) -> Any:
        return view("plots.boundary.plot_boundary")(self, ax)

    def __repr__(self) -> str:
        return f"<Boundary of {self.learner.short_scheme} over {self.x} and {self.y}>"


def best_pair(train: Any, *, classes: Sequence[str] = (), **options: Unpack[TaskOptions]) -> tuple[str, str]:
    """The names of the two attributes that best separate the classes, numeric ones if there are two."""
    data = training_rows(_task(train, None, options), classes)
    first, second = separating_columns(data)
    return data.attributes[first].name, data.attributes[second].name


def decision_boundary(classifier: Any, train: Any = None, test: Any = None, **arguments: Any) -> Boundary:
    """One classifier's boundary. The arguments are those of `decision_boundaries`, less `grid`."""
    return decision_boundaries([classifier], train, test, grid=None, **arguments)[0]


def decision_boundaries(
    classifiers: Any,
    train: Any = None,
    test: Any = None,
    *,
    x: str | int | None = None,
    y: str | int | None = None,
    settings: Mapping[str, Any] | None = None,
    grid: Mapping[str, Any] | None = None,
    classes: Sequence[str] = (),
    standardize: bool = False,
    max_rows: int = USUAL_MAX_ROWS,
    jobs: int | None = None,
    **options: Unpack[TaskOptions],
) -> list[Boundary]:
    """Refit each classifier, with each of the grid's settings, on the attributes `x` and `y` alone.

    They default to the best separating pair. `classes` keeps only the rows with those labels, and `standardize` gives
    the two attributes mean 0 and deviation 1. Above `max_rows` training rows, a sample is used. With a test mode,
    as for `evaluate`, each refit is also tested.
    """
    specs = classifiers if isinstance(classifiers, list | tuple) else [classifiers]
    panels = [panel for spec in specs for panel in _panels(spec, settings or {}, grid)]
    if not 0 < len(panels) <= MOST_PANELS:
        raise OptionError(f"That makes {len(panels):,} panels, and a picture holds 1 to {MOST_PANELS}. Give fewer.")
    most = checked("max-rows", max_rows, Whole(least=2))
    plane = make_plane(_task(train, test, options), x, y, classes or (), standardize, most)
    for learner, _ in panels:
        learner.load()
    with using_jobs(jobs):
        boundaries = list(map_threads(lambda panel: _boundary(*panel, plane), panels, "Refitting"))
    for warning in dict.fromkeys(warning for boundary in boundaries for warning in boundary.warnings):
        warn(warning)
    return boundaries


def _panels(spec: Any, settings: Mapping[str, Any], grid: Mapping[str, Any] | None) -> list[tuple[Learner, Any]]:
    if not grid:
        return [(make_learner(spec, settings), {})]
    cells = expand_grid(spec, settings, grid)
    for cell in cells:
        if cell.problem:
            raise OptionError(cell.problem)
    return [(cell.learner, cell.values) for cell in cells if cell.learner]


def _task(train: Any, test: Any, options: TaskOptions) -> Task:
    """Unlike `evaluate`, it tests nothing unless asked to."""
    if test is None and options.get("folds") is None and options.get("percentage_split") is None:
        options = {**options, "use_training_set": True}
    return make_task(train, test, **options)


def _boundary(learner: Learner, varied: Mapping[str, Any], plane: Plane) -> Boundary:
    train, test = map(plane.for_learner, (plane.task.train, plane.task.test))
    result = run(learner, replace(plane.task, train=train, test=test))
    model = result.model
    trained, tested = result.accuracy, math.nan
    if plane.task.mode.kind != "training set":
        trained, tested = predict(model, train, train, np.arange(len(train))).score(train).accuracy, result.accuracy
    regions, margins = _regions(model, plane), _margins(model, plane)
    return Boundary(learner, model, plane, varied, regions, margins, trained, tested, result.warnings)


def _lattice(cells: int) -> Floats:
    """[point, side], row by row."""
    return np.indices((cells + 1, cells + 1)).reshape(2, -1)[::-1].T / cells


def _margins(model: Model, plane: Plane) -> Floats | None:
    if any(attribute.is_nominal for attribute in plane.attributes):
        return None
    values = model.margin_values(plane.rows_at(_lattice(_MARGIN_CELLS)))
    return None if values is None else values.reshape(_MARGIN_CELLS + 1, -1)


def _regions(model: Model, plane: Plane) -> NDArray[np.intp]:
    """Classify a coarse lattice, then halve its cells, asking again only near a border or a training row."""

    def classify(shares: Floats) -> NDArray[np.intp]:
        rows, places = plane.rows_at(shares), np.arange(len(shares))
        if any(attribute.is_nominal for attribute in plane.attributes):  # many points are then the same row
            across, up = rows.values[:, plane.columns].T
            _, firsts, places = np.unique(across + 1j * up, return_index=True, return_inverse=True)
            rows = rows.take(firsts)
        return predicted_classes(model.distributions(rows))[places]

    low, high = np.transpose(plane.limits)
    rows = ((plane.points - low) / (high - low))[np.isfinite(plane.points).all(axis=1)]
    regions = classify(_lattice(_COARSE_CELLS)).reshape(_COARSE_CELLS + 1, -1)
    for _ in range(_HALVINGS):
        cells, corner = len(regions) - 1, regions[:-1, :-1]
        doubtful = (corner != regions[1:, :-1]) | (corner != regions[:-1, 1:]) | (corner != regions[1:, 1:])
        doubtful[tuple((rows[:, ::-1] * cells).astype(np.intp).T)] = True
        regions = _doubled(regions)[:-1, :-1]
        padded = np.pad(_doubled(doubtful), 1)
        asked = padded[1:, 1:] | padded[:-1, 1:] | padded[1:, :-1] | padded[:-1, :-1]
        asked[::2, ::2] = False
        regions[asked] = classify(np.argwhere(asked)[:, ::-1] / (2 * cells))
    return regions


def _doubled(matrix: NDArray[Any]) -> NDArray[Any]:
    return matrix.repeat(2, axis=0).repeat(2, axis=1)
