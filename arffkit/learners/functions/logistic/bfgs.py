"""Weka's minimiser: BFGS with a line search for the Wolfe conditions.

It stops short of the minimum, most of all on classes that can be separated, so only the same steps give the same model.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.sums import running_sum
from arffkit.learners.functions.logistic.hessian import TINY, Hessian
from arffkit.saving.records import Floats

Function = Callable[[Floats], tuple[float, Floats]]


class Trial(NamedTuple):
    """A point along a line. Its numbers are NumPy's, for which a division by 0 is no error."""

    step: np.float64
    point: Floats
    value: np.float64
    gradient: Floats
    slope: np.float64


def descend(function: Function, point: Floats) -> Iterator[tuple[Floats, bool]]:
    """After each line search, yield the point and whether it is the last. `function` gives a value and a gradient."""
    value, gradient = function(point)
    hessian, longest = Hessian(len(point)), 100 * max(_length(gradient), len(point))
    while True:
        search = _LineSearch(function, point, value, gradient, hessian.solve(-gradient), longest)
        new = search.run()
        move, change = new.point - point, new.gradient - gradient
        curvature = _dot(move, change)
        yield new.point, not abs(curvature) >= TINY or _has_converged(new, move, search.direction)
        if curvature >= max(TINY * _length(move) * _length(change), TINY):
            hessian.add(1 / curvature, change)
            hessian.add(1 / search.start.slope, gradient)
        point, value, gradient = new.point, new.value, new.gradient


def _has_converged(new: Trial, move: Floats, direction: Floats) -> bool:
    slopes = np.abs(new.gradient) * np.maximum(np.abs(direction), 1) / max(abs(new.value), 1)
    return bool(_relative_size(move, new.point) < TINY or slopes.max() < TINY)


def _dot(first: Floats, second: Floats) -> np.float64:
    return np.float64(running_sum(first * second))


def _length(vector: Floats) -> float:
    return np.sqrt(_dot(vector, vector))


def _relative_size(move: Floats, point: Floats) -> float:
    return (np.abs(move) / np.maximum(np.abs(point), 1)).max()


class _LineSearch:
    """Looks for a step that lowers the value enough, and after which the slope is no longer steep."""

    def __init__(
        self, function: Function, point: Floats, value: float, gradient: Floats, direction: Floats, longest: float
    ) -> None:
        length = _length(direction)
        self.direction = direction * (longest / length) if length > longest else direction
        self.start = Trial(np.float64(0), point, np.float64(value), gradient, _dot(gradient, self.direction))
        self._function, self._size = function, _relative_size(self.direction, point)
        self._least_step, self._most_step = 1e-6 / self._size, 1.0 if length > longest else longest / length

    def run(self) -> Trial:
        if not (abs(self.start.slope) > TINY and self._size > TINY):
            return self.start
        first = self._try(1.0)
        if not self._is_low(first):
            return self._shorten(first)
        return first if self._is_flat(first) else self._lengthen(first)

    def _try(self, step: float) -> Trial:
        point = self.start.point + step * self.direction
        value, gradient = self._function(point)
        return Trial(np.float64(step), point, np.float64(value), gradient, _dot(gradient, self.direction))

    def _is_low(self, trial: Trial) -> bool:
        return bool(trial.value <= self.start.value + 1e-4 * trial.step * self.start.slope)

    def _is_flat(self, trial: Trial) -> bool:
        return bool(trial.slope >= 0.9 * self.start.slope)

    def _lengthen(self, trial: Trial) -> Trial:
        """Double a step that is low but too steep."""
        if not self._most_step > 1:
            return trial._replace(value=self.start.value)  # Weka takes the step, but keeps the old value
        while True:
            short, trial = trial, self._try(min(2 * trial.step, self._most_step))
            if not self._is_low(trial):
                return self._bracket(short, trial, short.slope)
            if self._is_flat(trial):
                return trial
            if trial.step >= self._most_step:
                return self._bracket(short, trial, trial.slope)

    def _shorten(self, first: Trial) -> Trial:
        """Go back from a step that is not low: to the minimum of a parabola, and after that of cubics."""
        start, earlier, trial = self.start, first, first
        while not self._is_low(trial):
            if not trial.step > self._least_step:
                return first if trial is not first and first.value < start.value else start
            if trial is first:
                step: float = -0.5 * start.slope / (first.value - start.value - start.slope)
            else:
                step = min(self._cubic_minimum(trial, earlier), 0.5 * trial.step)
            earlier, trial = trial, self._try(max(0.1 * trial.step, step))
        return trial if self._is_flat(trial) else self._bracket(trial, earlier, trial.slope)

    def _cubic_minimum(self, last: Trial, earlier: Trial) -> float:
        slope, near, far = self.start.slope, last.step, earlier.step
        near_excess, far_excess = (trial.value - self.start.value - trial.step * slope for trial in (last, earlier))
        a = (near_excess / (near * near) - far_excess / (far * far)) / (near - far)
        b = (-far * near_excess / (near * near) + near * far_excess / (far * far)) / (near - far)
        return -slope / (2 * b) if a == 0 else (-b + np.sqrt(max(b * b - 3 * a * slope, 0))) / (3 * a)

    def _bracket(self, short: Trial, far: Trial, slope: float) -> Trial:
        """Close in between a step that is low but too steep, and a longer one. `slope` is the latest low trial's."""
        end, width = far.step, far.step - short.step
        while width >= self._least_step and width > 0:
            stride = max(0.2 * width, -0.5 * slope * width * width / (far.value - short.value - slope * width))
            step, stride = (end, width) if short.step + stride >= end else (short.step + stride, stride)
            trial = self._try(step)
            if not self._is_low(trial):
                if stride == width and step == far.step:  # the same trial would come for ever
                    break
                far, width = trial, stride
            elif self._is_flat(trial):
                return trial
            else:
                short, width, slope = trial, width - stride, trial.slope
        return short
