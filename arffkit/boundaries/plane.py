"""A task cut down to the two attributes of a picture."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from arffkit.boundaries.separation import MOST_LABELS, can_be_axis, sample_rows, separating_columns
from arffkit.controls import control
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError, OptionError, counted, did_you_mean, listed, note
from arffkit.evaluation.task import Task
from arffkit.learners.base import labelled_rows

Floats = NDArray[np.float64]

_LARGEST = 1e150  # its square is finite


@dataclass(frozen=True, eq=False)
class Plane:
    """`task` has only the class and the two attributes, which are its `columns`, across and then up."""

    task: Task
    columns: list[int]
    #: The training rows that there were before any sample was taken.
    row_count: int
    standardized: bool

    @property
    def attributes(self) -> list[Attribute]:
        return [self.task.train.attributes[column] for column in self.columns]

    @cached_property
    def points(self) -> Floats:
        """[training row, side], in the attributes' own units."""
        return self.task.train.values[:, self.columns]

    @cached_property
    def limits(self) -> list[tuple[float, float]]:
        """Each side's range, with a margin."""
        return [
            axis_limits(attribute, values) for attribute, values in zip(self.attributes, self.points.T, strict=True)
        ]

    def for_learner(self, data: Dataset) -> Dataset:
        """The data as the classifier sees it."""
        if not self.standardized:
            return data
        values = data.values.copy()
        for column, attribute, known in zip(self.columns, self.attributes, self.points.T, strict=True):
            known = known[np.isfinite(known)]
            if attribute.is_number:
                spread = known.std(ddof=1) if len(known) > 1 else 0
                values[:, column] = (values[:, column] - known.mean()) / (spread or 1)
        return replace(data, values=values)

    def rows_at(self, shares: Floats) -> Dataset:
        """Rows for the classifier at [point, side] shares of the way across the limits."""
        values = np.full((len(shares), 3), np.nan)
        for side, (column, attribute) in enumerate(zip(self.columns, self.attributes, strict=True)):
            places = np.interp(shares[:, side], (0, 1), self.limits[side])
            values[:, column] = places.round().clip(0, len(attribute.labels) - 1) if attribute.is_nominal else places
        return self.for_learner(replace(self.task.train, values=values, weights=np.ones(len(shares)), sparse_rows=None))


def axis_limits(attribute: Attribute, values: Floats) -> tuple[float, float]:
    if attribute.is_nominal:
        return -0.5, len(attribute.labels) - 0.5
    low, high = values[np.isfinite(values)].min(), values[np.isfinite(values)].max()
    margin = max(0.06 * (high - low), 1e-9 * abs(high)) if high > low else max(0.5, 0.01 * abs(high))
    return low - margin, high + margin


def training_rows(task: Task, classes: Sequence[str]) -> Dataset:
    """The training rows that have a class, or one of `classes`."""
    train = _of_classes(task.train, _label_indices(task.train, classes)).labelled()
    labelled_rows(train)
    return train


def make_plane(
    task: Task, x: str | int | None, y: str | int | None, classes: Sequence[str], standardize: bool, max_rows: int
) -> Plane:
    train = training_rows(task, classes)
    columns = axis_columns(train, x, y)
    kept = sorted([*columns, train.class_column])
    sample = _narrowed(sample_rows(train, max_rows), kept)
    test = sample
    if task.mode.kind == "test set":
        test = _narrowed(_of_classes(task.test, _label_indices(train, classes)), kept)
    task.mode.check(sample)
    plane = Plane(replace(task, train=sample, test=test), [kept.index(at) for at in columns], len(train), standardize)
    _check_points(plane)
    return plane


def _narrowed(data: Dataset, columns: list[int]) -> Dataset:
    data = data.select(columns)
    return replace(data, values=data.dense())


def _label_indices(data: Dataset, classes: Sequence[str]) -> list[int]:
    labels, wanted = data.class_attribute.labels, list(dict.fromkeys(map(str, classes)))
    for label in wanted:
        if label not in labels:
            raise OptionError(
                f"{data.title} has no class {label!r}.{did_you_mean(label, labels)} Choose from {listed(labels)}."
            )
    if len(wanted) == 1:
        raise OptionError(
            f"A boundary lies between classes. Choose two or more of {listed(labels)} with {control('--classes')}."
        )
    return [labels.index(label) for label in wanted]


def _of_classes(data: Dataset, indices: list[int]) -> Dataset:
    return data.take(np.isin(data.classes, indices)) if indices else data


def axis_columns(train: Dataset, x: str | int | None, y: str | int | None) -> list[int]:
    given = [train.index_of(name) for name in (x, y) if name is not None]
    for index in given:
        name = train.attributes[index].name
        if index == train.class_column or given.count(index) > 1:
            raise OptionError(f"The axes must be two different attributes, and neither the class. Change {name!r}.")
        if not can_be_axis(train, index):
            raise OptionError(
                f"{train.title}: {name!r} cannot be an axis. Choose an attribute that is numeric, a date, or nominal "
                f"with at most {MOST_LABELS} labels."
            )
    if len(given) == 2:
        return given
    pair = list(separating_columns(train, *given))
    return pair if y is None else pair[::-1]


def _check_points(plane: Plane) -> None:
    drawn = np.isfinite(plane.points).all(axis=1)
    title, names = plane.task.train.title, " and ".join(repr(attribute.name) for attribute in plane.attributes)
    if not drawn.any():
        raise DataError(f"{title}: no training row has values for both {names}. Choose others with {_axes()}.")
    if (np.abs(plane.points[np.isfinite(plane.points)]) > _LARGEST).any():
        raise DataError(f"{title}: {names} hold numbers too large to draw. Choose others with {_axes()}.")
    if infinite := int(np.isinf(plane.points).any(axis=1).sum()):
        note(f"Learnt from but not drawn: {counted(infinite, 'row')} with an infinite value in {names}.")


def _axes() -> str:
    return f"{control('--x')} and {control('--y')}"
