"""Cost matrices: reading them in Weka's two forms or from Python, and writing them as Weka does."""

import math
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from arffkit.arithmetic.numbers import aligned_text, java_text
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError, OptionError, counted, listed, note
from arffkit.formats.source import opened
from arffkit.saving.records import Floats
from arffkit.schemes.files import check_may_read
from arffkit.schemes.values import Real, Values

_EXAMPLE = "[0 1; 5 0]"
#: Sums of such costs times any allowed weights are still finite.
_CELL = Real(least=-1e100, most=1e100)
_MOST_FILE_BYTES = 32 * 2**20
#: A text is no file's name if it is in brackets, holds only numbers, or starts with a number and has a semicolon.
_INLINE = re.compile(r"\[.*\]|\[?[-+.,;\s\d]*|\[?-?\d[^;]*;.*", re.DOTALL)


@dataclass(frozen=True)
class CostMatrix:
    """`rows[actual][predicted]` is what a prediction costs. Both follow the order of the class's labels."""

    rows: tuple[tuple[float, ...], ...]

    @property
    def array(self) -> Floats:
        return np.array(self.rows)

    def check(self, data: Dataset) -> None:
        """Raise unless it has a row for each label of the data's class. A table shows no order, so say which it is."""
        target, size = data.class_attribute, len(self.rows)
        if not target.is_nominal:
            raise DataError(
                f"{data.title}: the class, {target.name!r}, is {target.kind}, and costs need a nominal one. "
                "Leave out the cost matrix, or choose another class."
            )
        if size != len(target.labels):
            raise DataError(
                f"{data.title}: the cost matrix is {size} by {size}, but the class, {target.name!r}, has "
                f"{counted(len(target.labels), 'label')}. Give a row and a column for each, in this order: "
                f"{listed(target.labels)}."
            )
        if data.source and not data.source.lower().endswith((".arff", ".arff.gz")):
            note(f"{data.title}: the costs' rows and columns are taken in the order {listed(target.labels)}.")

    def __str__(self) -> str:
        """The inline form, as in a Scheme line."""
        return f"[{'; '.join(' '.join(map(java_text, row)) for row in self.rows)}]"

    def file_text(self) -> str:
        """The content of Weka's .cost file."""
        lines = "".join("\t".join(map(java_text, row)) + "\n" for row in self.rows)
        return f"% Rows\tColumns\n{len(self.rows)}\t{len(self.rows)}\n% Matrix elements\n{lines}"

    def table_text(self) -> str:
        """The aligned columns that Weka's reports show."""
        sizes = [-11 * cell if cell < 0 else cell for row in self.rows for cell in row]  # a sign takes one more place
        is_fractional = any(_log10(abs(size - round(size))) >= -2 for size in sizes)
        width = int(_log10(max(sizes)) + (4 if is_fractional else 1)) if max(sizes) else 0
        decimals = 2 if is_fractional else 0
        return "".join("".join(f" {aligned_text(cell, width, decimals)}" for cell in row) + "\n" for row in self.rows)


def equal_costs(size: int) -> CostMatrix:
    """The matrix in which every error costs 1."""
    return CostMatrix(tuple(map(tuple, (1 - np.eye(size)).tolist())))


def _log10(number: float) -> float:
    """A quotient, as in Weka, which for 1000 is just below 3."""
    return math.log(number) / math.log(10) if number else -math.inf


class Costs(Values):
    """A cost matrix, or None. A file is read at once, so that a scheme and its saved model hold the matrix itself."""

    def convert(self, given: Any) -> CostMatrix | None:
        return cost_matrix(given)

    def describe(self) -> str:
        return f"a matrix such as {_EXAMPLE}, or a .cost file"

    def text(self, value: CostMatrix | None) -> str:
        return "" if value is None else re.sub(r"\.0\b", "", str(value))

    def words(self, flag: str, value: CostMatrix | None, short: bool) -> list[str]:
        return [flag, self.text(value) if short else str(value)]


def cost_matrix(given: Any) -> CostMatrix | None:
    """The matrix for a text such as "[0 1; 5 0]", a .cost file's path, nested lists or an array. None means none."""
    if given is None or isinstance(given, CostMatrix):
        return given
    if path := cost_file(given):
        return _from_file(path)
    if isinstance(given, str):
        return _from_text(given) if given.strip() else None
    if hasattr(given, "columns"):
        raise OptionError(
            "The names in a DataFrame of costs would not be matched to the class. "
            "Put its rows and columns in the order of the class's labels, and give its to_numpy()."
        )
    rows = given.tolist() if isinstance(given, np.ndarray) else given
    if not (isinstance(rows, list | tuple) and all(isinstance(row, list | tuple | np.ndarray) for row in rows)):
        raise OptionError(f"{given!r} is not a cost matrix. Give a list for each class, such as [[0, 1], [5, 0]].")
    return _from_rows(rows)


def cost_file(given: Any) -> str | None:
    """The path, if the matrix is given as a file."""
    if isinstance(given, str):
        return None if _INLINE.fullmatch(given.strip()) else given
    return os.fspath(given) if isinstance(given, os.PathLike) else None


def _from_text(text: str) -> CostMatrix:
    """Rows end at a semicolon or a line's end, or have brackets of their own, as in Python."""
    rows = re.split(r"[;\n]|\]\s*,?\s*\[", text.strip().strip("[] "))
    return _from_rows([cells for row in rows if (cells := row.replace(",", " ").split())])


def _from_rows(rows: Sequence[Any]) -> CostMatrix:
    if not rows:
        raise OptionError(f"The cost matrix is empty. Give a row for each class, such as {_EXAMPLE}.")
    try:
        return CostMatrix(tuple(_row(row, len(rows), f"row {number}") for number, row in enumerate(rows, 1)))
    except ValueError as error:
        raise OptionError(f"The cost matrix, {error} An example is {_EXAMPLE}, all in quotes.") from None


def _from_file(path: str) -> CostMatrix:
    check_may_read(path, f"Write the costs themselves, such as {_EXAMPLE}.")
    (first, sizes), *rows = _lines_of(path) or [(1, [])]
    if len(sizes) != 2 or sizes[0] != sizes[1] or not re.fullmatch(r"[1-9]\d{0,8}", sizes[0]):
        raise DataError(
            f"{path}, line {first}: a cost file starts with the number of classes twice, such as '2 2'. "
            "Write that line, and then a line of costs for each class."
        )
    if len(rows) != int(sizes[0]):
        raise DataError(
            f"{path}, line {first}: this announces {counted(int(sizes[0]), 'row')} of costs, but the file has "
            f"{len(rows)}. Write one line for each class."
        )
    try:
        return CostMatrix(tuple(_row(cells, len(rows), f"line {number}") for number, cells in rows))
    except ValueError as error:
        raise DataError(f"{path}, {error}") from None


def _lines_of(path: str) -> list[tuple[int, list[str]]]:
    """The number and the words of each line that is not blank or a comment. Only comments may be other than ASCII."""
    with opened(path) as file:
        content = file.read(_MOST_FILE_BYTES + 1)
    if len(content) > _MOST_FILE_BYTES:
        raise DataError(f"{path}: a cost file may have at most {_MOST_FILE_BYTES >> 20} MiB. Check the name.")
    lines = enumerate(map(str.split, content.decode("utf-8-sig", "replace").splitlines()), 1)
    return [(number, words) for number, words in lines if words and not words[0].startswith("%")]


def _row(cells: Sequence[Any], size: int, place: str) -> tuple[float, ...]:
    if len(cells) != size:
        raise ValueError(
            f"{place}: it has {counted(len(cells), 'cost')}, and the matrix has {counted(size, 'row')}. "
            "Give a row for each class, with a cost for each class."
        )
    return tuple(_cell(cell, place) for cell in cells)


def _cell(cell: Any, place: str) -> float:
    try:
        return _CELL.convert(cell)
    except (ValueError, OverflowError):
        raise ValueError(f"{place}: {cell!r} is not a cost. Write a finite number, such as 2.5.") from None
