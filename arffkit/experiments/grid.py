"""Grids of option values."""

import math
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from arffkit.controls import command, control
from arffkit.errors import OptionError
from arffkit.learners.base import Learner, make_learner
from arffkit.schemes.scheme import Scheme
from arffkit.schemes.values import Whole

MOST_CELLS = 10_000

_RANGES = "Write a list such as 1,10,100, whole numbers such as 1..5, or lin:FROM:TO:COUNT or log:FROM:TO:COUNT."


@dataclass(frozen=True)
class Setting:
    """One cell of a grid. It has a learner, or else the `problem` with its values."""

    values: dict[str, Any]
    learner: Learner | None
    problem: str = ""


def value_text(value: Any) -> str:
    """An option's value as `--set` takes it."""
    if isinstance(value, Scheme):
        return value.short_scheme
    if isinstance(value, tuple | list):
        return " ".join(map(value_text, value))
    return str(value).lower() if isinstance(value, bool) else re.sub(r"^(-?\d+)\.0$", r"\1", str(value))


def expand_grid(classifier: Any, settings: Mapping[str, Any], grid: Mapping[str, Any] | None) -> list[Setting]:
    """Every combination, the last option changing fastest. A grid's values are lists, or text as `--grid` takes it."""
    if not isinstance(grid, Mapping | None):
        raise OptionError("The grid must be one dictionary, such as {'C': [1, 10]}.")
    learner = make_learner(classifier, settings)
    axes = {name: _axis(name, values, learner) for name, values in (grid or _default_grid(learner, settings)).items()}
    _check_distinct(learner, settings, axes)
    _check_size(math.prod(map(len, axes.values())))
    combinations = (dict(zip(axes, values, strict=True)) for values in product(*axes.values()))
    cells = [_setting(classifier, settings, values) for values in combinations]
    if not any(cell.learner for cell in cells):
        raise OptionError(cells[0].problem)
    return cells


def _check_distinct(learner: Learner, settings: Iterable[str], swept: Iterable[str]) -> None:
    """Raise if an option is swept twice, or both set and swept, under any of its spellings."""
    fixed = {_usual_spelling(learner, name) for name in settings}
    seen: dict[str, str] = {}
    for name in swept:
        option = _usual_spelling(learner, name)
        if option in fixed:
            raise OptionError(f"{name} is in both {control('--set')} and {control('--grid')}. Keep one.")
        if seen.setdefault(option, name) != name:
            raise OptionError(f"{seen[option]} is given twice in the grid, the second time as {name}. Keep one.")


def _usual_spelling(learner: Learner, name: str) -> str:
    with suppress(OptionError):  # The option may belong to a nested classifier that only the grid supplies.
        return name[: name.rfind(".") + 1] + learner.option_named(name).name
    return name


def _check_size(cells: int) -> None:
    if cells > MOST_CELLS:
        raise OptionError(f"The grid has {cells:,} cells, and the limit is {MOST_CELLS:,}. Give fewer values.")


def _default_grid(learner: Learner, settings: Mapping[str, Any]) -> dict[str, Any]:
    """The learner's usual grid, less the options that the user has fixed."""
    fixed, usual = {_usual_spelling(learner, name) for name in settings}, learner.usual_grid()
    fixed |= {name for name in usual if learner.value_of(name) != learner.option_named(name).default}
    grid = {name: values for name, values in usual.items() if name not in fixed}
    if not grid:
        raise OptionError(
            f"{learner.name} has no usual option left to sweep. Name one with {control('--grid')}; "
            f"{command('classifiers NAME', learner.name)} lists them."
        )
    return grid


def _setting(classifier: Any, settings: Mapping[str, Any], values: dict[str, Any]) -> Setting:
    try:
        learner = make_learner(classifier, {**settings, **values})
    except OptionError as error:
        return Setting(values, None, str(error))
    return Setting({name: _plain(learner.value_of(name), given) for name, given in values.items()}, learner)


def _plain(value: Any, given: Any) -> Any:
    """A number as a number, and anything else as text."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    return value_text(given if hasattr(value, "get_params") else value)


def _axis(name: str, values: Any, learner: Learner) -> list[Any]:
    if isinstance(values, str):
        whole = any(item.name == name and isinstance(item.values, Whole) for item in learner.options())
        values = [value for item in values.split(",") if item.strip() for value in _values(name, item.strip(), whole)]
    listed = list(values) if isinstance(values, Iterable) else [values]
    if not listed:
        raise OptionError(f"The grid has no values for {name}. {_RANGES}")
    return list({value_text(value): value for value in listed}.values())


def _values(name: str, text: str, whole: bool) -> Iterable[Any]:
    if run := re.fullmatch(r"(-?\d+)\.\.(-?\d+)", text):
        _check_size(int(run[2]) - int(run[1]) + 1)
        return range(int(run[1]), int(run[2]) + 1)
    scale, *parts = text.split(":")
    if not parts and not re.fullmatch(r"[-\d.]+\.\.[-\d.]+", text):
        return [text]
    try:
        start, stop, count = map(float, parts)
        if not (count.is_integer() and count >= 2 and math.isfinite(stop - start)):
            raise ValueError(count)
        space = {"lin": np.linspace, **({"log": np.geomspace} if min(start, stop) > 0 else {})}[scale]
    except (ValueError, KeyError):
        raise OptionError(
            f"{name}={text} is not a range. {_RANGES} COUNT is at least 2, and a log range lies above 0."
        ) from None
    _check_size(int(count))
    numbers = [float(f"{number:.6g}") for number in space(start, stop, int(count))]  # type: ignore[operator]
    return [round(number) if whole or number.is_integer() else number for number in numbers]
