"""Ridge regression on standardized columns, with Weka's ways of choosing the columns."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arffkit.arithmetic.sums import add_multiple, dot
from arffkit.filters.statistics import squared_deviations
from arffkit.learners.functions.linear.cholesky import factorise, substitute
from arffkit.runtime.compiler import compiled_as, jitable
from arffkit.saving.records import Booleans, Floats, Indices

#: The ways of choosing columns, by Weka's numbers.
M5_METHOD, NO_SELECTION, GREEDY = range(3)
#: A standardized coefficient above this shows that its column is collinear with others.
_MOST_STRENGTH = 1.5

#: How far the choice of columns has come. `parameters` is 0 until the collinear columns are gone. While selection runs,
#: it and `error`, the sum of the squared residuals, are those of the model that selection started from.
_SEARCH = np.dtype([("parameters", "i8"), ("error", "f8"), ("best_score", "f8")])


class Settings(NamedTuple):
    selection: int = M5_METHOD
    drop_collinear: bool = True
    ridge: float = 1e-8


class Problem(NamedTuple):
    """One regression and its scratch space. In every array over columns, the class comes last."""

    table: Floats  # [column, row]
    weights: Floats
    #: [column]: whether it is in the model. The class is not.
    chosen: Booleans
    means: Floats
    deviations: Floats
    #: [column, column]: below the diagonal and on it, the products of the standardized columns and of the class.
    gram: Floats
    #: [column]: the latest fit, with the intercept in the class's place, and [row] its residuals.
    coefficients: Floats
    residuals: Floats
    standardized: Floats
    listed: Indices
    lower: Floats
    solution: Floats
    search: NDArray[Any]  # one _SEARCH record


def make_problem(table: Floats, weights: Floats) -> Problem:
    """With a table of no rows, the caller fills in the means, the deviations and a Gram matrix with a centred class.

    Such a problem is solved by NumPy, so it must not be given to compiled code.
    """
    width, rows = table.shape
    means, deviations, coefficients, solution = np.zeros((4, width))
    gram, lower = np.zeros((2, width, width))
    chosen, listed = np.arange(width) < width - 1, np.empty(width, np.intp)
    scratch = np.empty(rows), np.empty(table.shape), listed, lower, solution, np.zeros(1, _SEARCH)
    return Problem(table, weights, chosen, means, deviations, gram, coefficients, *scratch)


@jitable
def summarise(problem: Problem, rows: int) -> None:
    """Start afresh from the means, deviations and Gram matrix of the first rows. Constant columns are dropped."""
    weights, target, total = problem.weights[:rows], len(problem.chosen) - 1, 0.0
    problem.search[0]["parameters"] = 0
    first = 0  # the first row with any weight
    for weight in weights:
        total += weight
        first += total == 0
    for column in range(target + 1):
        if problem.chosen[column] or column == target:
            values = problem.table[column, :rows]
            problem.means[column] = dot(values, weights) / total
            squares = squared_deviations(values[first:], weights[first:])
            problem.deviations[column] = 0.0 if squares <= 0 else math.sqrt(squares / (total - 1))
            problem.chosen[column] = column != target and problem.deviations[column] != 0
    columns = problem.listed[: _list_chosen(problem)]
    for column in columns:
        _add_to_gram(problem, column, problem.means[column], problem.deviations[column], columns, rows)
    _add_to_gram(problem, target, 0.0, 1.0, columns, rows if len(columns) else 0)


@jitable
def _add_to_gram(problem: Problem, column: int, mean: float, deviation: float, others: Indices, rows: int) -> None:
    values, standardized = problem.table[column], problem.standardized[column, :rows]
    for row in range(rows):
        standardized[row] = (values[row] - mean) / deviation * math.sqrt(problem.weights[row])
    for other in others:
        if other <= column:
            problem.gram[column, other] = dot(standardized, problem.standardized[other, :rows])


@jitable
def _list_chosen(problem: Problem) -> int:
    """Put the chosen columns at the start of `listed`, and return their number."""
    count = 0
    for column in range(len(problem.chosen)):
        if problem.chosen[column]:
            problem.listed[count] = column
            count += 1
    return count


@jitable
def advance(problem: Problem, rows: int, settings: Settings) -> bool:
    """Take one step towards the final model, dropping at most one column. Return whether there are more steps.

    After the last, `coefficients` has the fit of `chosen`, or NaN if its equations cannot be solved.
    """
    search = problem.search[0]
    if search["parameters"] and _drop_weak_column(problem, rows, settings):
        return True
    search["error"] = _fit(problem, rows, settings.ridge)
    if search["parameters"]:
        return False
    if settings.drop_collinear and _drop_most_collinear(problem):
        return True
    search["parameters"] = _list_chosen(problem) + 1
    search["best_score"] = rows + search["parameters"]
    return settings.selection != NO_SELECTION and search["parameters"] > 1


@jitable
def _drop_weak_column(problem: Problem, rows: int, settings: Settings) -> bool:
    """Drop a column if that lowers Mallows's criterion. Return whether it did."""
    search, count, dropped = problem.search[0], _list_chosen(problem), -1
    weakest = _weakest(problem) if count else -1
    for column in range(len(problem.chosen)):
        if problem.chosen[column] and (column == weakest or settings.selection == GREEDY):
            problem.chosen[column] = False
            score = _fit(problem, rows, settings.ridge) / search["error"] * (rows - search["parameters"]) + 2 * count
            problem.chosen[column] = True
            if score < search["best_score"]:
                search["best_score"], dropped = score, column
    if dropped >= 0:
        problem.chosen[dropped] = False
    return dropped >= 0


@jitable
def _strength(problem: Problem, column: int) -> float:
    return abs(problem.coefficients[column] * problem.deviations[column] / problem.deviations[-1])


@jitable
def _drop_most_collinear(problem: Problem) -> bool:
    """Drop the strongest column if it is too strong. Return whether it was."""
    most, strongest = _MOST_STRENGTH, -1
    for column in problem.listed[: _list_chosen(problem)]:
        if _strength(problem, column) > most:
            most, strongest = _strength(problem, column), column
    if strongest >= 0:
        problem.chosen[strongest] = False
    return strongest >= 0


@jitable
def _weakest(problem: Problem) -> int:
    columns = problem.listed[: _list_chosen(problem)]
    weakest = columns[0]
    for column in columns:
        if _strength(problem, column) < _strength(problem, weakest):
            weakest = column
    return weakest


@jitable
def _fit_from_rows(problem: Problem, rows: int, ridge: float) -> float:
    """`_fit` in Weka's order of sums."""
    columns = problem.listed[: _list_chosen(problem)]
    solution = problem.solution[: len(columns)]
    for place in range(len(columns)):
        solution[place] = problem.gram[-1, columns[place]]
    factorise(problem.gram, columns, ridge, problem.lower)
    substitute(problem.lower, solution)
    _set_coefficients(problem, columns, solution)
    return _squared_error(problem, columns, rows)


def _fit_from_gram(problem: Problem, ridge: float) -> float:
    columns = np.flatnonzero(problem.chosen)
    gram, moments = problem.gram[np.ix_(columns, columns)], problem.gram[-1, columns]
    solution = np.linalg.solve(gram + ridge * np.eye(len(columns)), moments)
    _set_coefficients(problem, columns, solution)
    return problem.gram[-1, -1] + solution @ (gram @ solution - 2 * moments)


@compiled_as(_fit_from_rows)
def _fit(problem: Problem, rows: int, ridge: float) -> float:
    """Fit the chosen columns. Return the sum of the squared residuals, which as in Weka ignores the weights."""
    return _fit_from_rows(problem, rows, ridge) if len(problem.residuals) else _fit_from_gram(problem, ridge)


@jitable
def _set_coefficients(problem: Problem, columns: Indices, solution: Floats) -> None:
    """From the solution for the standardized columns."""
    coefficients = problem.coefficients
    coefficients[:] = 0.0
    coefficients[-1] = problem.means[-1]
    for place, column in enumerate(columns):
        coefficients[column] = solution[place] / problem.deviations[column]
        coefficients[-1] -= coefficients[column] * problem.means[column]


@jitable
def _squared_error(problem: Problem, columns: Indices, rows: int) -> float:
    residuals, targets = problem.residuals[:rows], problem.table[-1, :rows]
    residuals[:] = 0.0
    for column in columns:
        add_multiple(residuals, problem.coefficients[column], problem.table[column, :rows])
    for row in range(rows):
        residuals[row] = residuals[row] + problem.coefficients[-1] - targets[row]
    return dot(residuals, residuals)
