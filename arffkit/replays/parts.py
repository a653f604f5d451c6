"""Dividing a run's report into the parts that are compared, and reading its tables."""

import re
from typing import NamedTuple

from arffkit.replays.reading import REEVALUATION, Line, SavedRun
from arffkit.scoring.metrics import CLASS_FIGURES

MODEL, REPORT, SUMMARY, BY_CLASS, CONFUSION = "model", "report", "summary", "accuracy by class", "confusion matrix"
#: Digits may be joined by points and commas, since a comma is a decimal mark in some countries, and also parts a list.
FIGURE = re.compile(r"(?<![\w.])(-?(?:\d+(?:[.,]\d+)*(?:E-?\d{1,3})?|NaN|Infinity))")

_PART_UNDER = {"summary": SUMMARY, "detailed accuracy by class": BY_CLASS, "confusion matrix": CONFUSION}
#: The sections that More options adds in the Explorer, and that arffkit's report does not have.
_EXTRA_SECTIONS = ("predictions", "classifier model for", "source code")
#: InputMappedClassifier ends its model with this section. arffkit runs the classifier inside it.
_MAPPINGS = "Attribute mappings:"
#: This count describes Weka's cache, so arffkit does not print it.
_KERNEL_COUNT = "Number of kernel evaluations"
_NOT_A_RESULT = re.compile(r"Time taken|Elapsed time|InputMappedClassifier:$|[-=\s]+$")
_COLUMN = re.compile("|".join(CLASS_FIGURES.values()))
_AVERAGE = "Weighted Avg."


class Parts(NamedTuple):
    #: The lines of each part that the run has, with no blank ones.
    lines: dict[str, list[Line]]
    #: The lines, and the headings of sections, that cannot be compared.
    extra: list[Line]
    #: The numbers of the lines that follow a blank one.
    paragraph_starts: set[int]


def parts_of(run: SavedRun, first: str) -> Parts:
    """`first` names the part that stands before any summary."""
    parts = Parts({}, [], set())
    part: str | None = first
    for line in run.body:
        heading = line.heading
        if heading.startswith(_EXTRA_SECTIONS) or line.text == _MAPPINGS:
            parts.extra.append(line)
            part = None
        elif heading:
            part = None if heading == REEVALUATION else _PART_UNDER.get(heading, part)
        elif not line.text:
            parts.paragraph_starts.add(line.number + 1)
        elif part and line.text.startswith(_KERNEL_COUNT):
            parts.extra.append(line)
        elif part and not _NOT_A_RESULT.match(line.text):
            parts.lines.setdefault(part, []).append(line)
    return parts


def summary_rows(lines: list[Line]) -> list[tuple[str, Line]]:
    """Each line's label, with the line less that label."""
    rows = []
    for number, text in lines:
        found = FIGURE.search(text)
        start = found.start() if found else len(text)
        rows.append((" ".join(text[:start].split()), Line(number, text[start:])))
    return rows


class ClassRow(NamedTuple):
    line: Line
    #: The class's label, or the words for the average.
    label: str
    #: The cells by the names of their columns. A line that is not a row of the table has none.
    cells: dict[str, str]


def class_rows(lines: list[Line]) -> list[ClassRow]:
    """The rows of Detailed Accuracy By Class, whose first line names the columns."""
    columns = _COLUMN.findall(" ".join(lines[0].text.split())) if lines else []
    rows = []
    for line in lines[bool(columns) :]:
        words = line.text.removeprefix(_AVERAGE).split()
        cells, label = words[: len(columns)], " ".join(words[len(columns) :])
        is_row = len(cells) == len(columns) and all(cell == "?" or FIGURE.fullmatch(cell) for cell in cells)
        named = dict(zip(columns, cells, strict=True)) if is_row else {}
        rows.append(ClassRow(line, _AVERAGE if line.text.startswith(_AVERAGE) else label, named))
    return rows


def class_labels(run: SavedRun) -> list[str]:
    """The labels in the confusion matrix, or else in the table by class, with single spaces in them."""
    lines = parts_of(run, MODEL).lines
    rows = (re.fullmatch(r"[-\d.,\s]+\|\s*[a-z]+\s=(.*)", line.text) for line in lines.get(CONFUSION, []))
    in_matrix = [" ".join(row[1].split()) for row in rows if row]
    return in_matrix or [
        row.label for row in class_rows(lines.get(BY_CLASS, [])) if row.cells and row.label != _AVERAGE
    ]
