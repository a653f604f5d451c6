"""`decision_boundary`, `decision_boundaries` and `best_pair`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Unpack

from arffkit.api.results import check_picture
from arffkit.boundaries.boundary import BaseBoundary
from arffkit.boundaries.plane import make_plane, training_rows
from arffkit.boundaries.separation import separating_columns
from arffkit.controls import control
from arffkit.errors import OptionError, warn
from arffkit.evaluation.task import Task, TaskOptions, make_task
from arffkit.experiments.grid import expand_grid
from arffkit.filters.base import filter_specs, make_filter
from arffkit.learners.base import Learner, behind_filters, make_learner
from arffkit.runtime.threads import map_threads, using_jobs
from arffkit.schemes.scheme import Scheme
from arffkit.schemes.values import Whole, checked

MOST_PANELS = 36
#: More rows than this hide each other, and make a kernel SVM slow.
USUAL_MAX_ROWS = 2000


class Boundary(BaseBoundary):
    """A classifier's regions over two attributes, which it can draw."""

    def plot(self, ax: Any = None) -> Any:
        from arffkit.reports.plots.boundary import plot_boundary

        return plot_boundary(self, ax)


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
    filters: Any = None,
    classes: Sequence[str] = (),
    standardize: bool = False,
    max_rows: int = USUAL_MAX_ROWS,
    jobs: int | None = None,
    **options: Unpack[TaskOptions],
) -> list[Boundary]:
    """Refit each classifier, with each of the grid's settings, on the attributes `x` and `y` alone.

    They default to the best separating pair. `classes` keeps only the rows with those labels, and `standardize` gives
    the two attributes mean 0 and deviation 1. Above `max_rows` training rows, a sample is used. With a test mode,
    as for `evaluate`, each refit is also tested. `filters` are given just the two attributes and the class.
    """
    specs = classifiers if isinstance(classifiers, list | tuple) else [classifiers]
    _refuse_positions([make_filter(spec) for spec in filter_specs(filters)])
    panels = [panel for spec in specs for panel in _panels(spec, settings or {}, grid)]
    panels = [(behind_filters(learner, filters), varied) for learner, varied in panels]
    if not 0 < len(panels) <= MOST_PANELS:
        raise OptionError(f"That makes {len(panels):,} panels, and a picture holds 1 to {MOST_PANELS}. Give fewer.")
    most = checked("--max-rows", max_rows, Whole(least=2))
    plane = make_plane(_task(train, test, options), x, y, classes or (), standardize, most)
    for learner, _ in panels:
        learner.load()
    with using_jobs(jobs):
        boundaries = list(map_threads(lambda panel: Boundary.fit(*panel, plane), panels, "Refitting"))
    for warning in dict.fromkeys(warning for boundary in boundaries for warning in boundary.warnings):
        warn(warning)
    return boundaries


def _refuse_positions(filters: Iterable[Scheme]) -> None:
    """A position that counts the file's attributes would name another among those of the plane."""
    for scheme in filters:
        _refuse_positions(scheme.members())
        for option in scheme.options():
            if option.name in ("attributes", "attribute") and scheme.value_of(option.name) != option.default:
                raise OptionError(
                    f"A boundary is refitted on two attributes alone, so {scheme.name} cannot choose attributes by "
                    f"position. Leave out its {option.flag}. Choose the two with {control('--x')} and {control('--y')}."
                )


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
    task = make_task(train, test, **options)
    check_picture(task, "boundary")
    # The plane's points are rows of no DataFrame.
    return replace(task, train=replace(task.train, origin=None), test=replace(task.test, origin=None))
