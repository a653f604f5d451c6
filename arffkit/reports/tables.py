"""An experiment's table for a terminal, and as CSV, JSON, Markdown or LaTeX. Names stay text in each."""

import math
import re
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from arffkit.arithmetic.numbers import aligned_text
from arffkit.errors import OptionError
from arffkit.evaluation.experiment import Experiment
from arffkit.formats.atomic import FilePath, write_text
from arffkit.formats.files import write_data
from arffkit.reports.columns import text_columns
from arffkit.reports.json_text import json_text

_EXTENSIONS = (".csv", ".json", ".md", ".tex")
_LATEX = str.maketrans(
    {
        **{character: f"\\{character}" for character in "&%$#_{}"},
        **{character: f"{{{character}}}" for character in "[]*"},  # after a row's end they would be its arguments
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)


@dataclass(frozen=True)
class Table:
    """The first row is the heading. `notes` are paragraphs, each a list of lines."""

    title: str
    rows: list[list[str]]
    left_columns: int
    notes: list[list[str]]


def score_text(score: float, decimals: int) -> str:
    """Rounded as the Experimenter rounds, with all its decimals."""
    if math.isnan(score):
        return "?"
    whole, _, fraction = aligned_text(score, 20, decimals).strip().partition(".")
    return f"{whole}.{fraction:0<{decimals}}"


def table_of(experiment: Experiment) -> Table:
    table = import_module(f"arffkit.reports.{experiment.kind}").table(experiment)
    if len(experiment.cells) < experiment.size:
        table.notes.insert(0, [f"Stopped after {len(experiment.cells)} of {experiment.size} cells."])
    return table


def table_text(experiment: Experiment) -> str:
    table = table_of(experiment)
    grid = text_columns(table.rows, right=range(table.left_columns, len(table.rows[0])))
    return "\n".join([f"{table.title}\n", grid, *("\n".join(lines) + "\n" for lines in table.notes if lines)])


def check_table_path(path: FilePath) -> str:
    """The path's extension, if a table can be saved under it."""
    extension = Path(path).suffix.lower()
    if extension not in _EXTENSIONS:
        raise OptionError(f"{path}: the name does not say which format to write. End it in {', '.join(_EXTENSIONS)}.")
    return extension


def save_table(experiment: Experiment, path: FilePath) -> None:
    extension = check_table_path(path)
    if extension == ".csv":
        write_data(experiment.table, path)
    elif extension == ".json":
        heading = {"title": table_of(experiment).title, "metric": experiment.measure.name}
        complete = len(experiment.cells) == experiment.size
        write_text(json_text({**heading, "complete": complete, "cells": experiment.records()}), path)
    else:
        write_text((_markdown if extension == ".md" else _latex)(table_of(experiment)), path)


def _markdown(table: Table) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"[\\`*_{}\[\]<>|#&$~!@:]", r"\\\g<0>", " ".join(text.split()))

    rule = ["---" if column < table.left_columns else "---:" for column in range(len(table.rows[0]))]
    heading, *body = ([*map(escaped, row)] for row in table.rows)
    grid = "\n".join(f"| {' | '.join(row)} |" for row in [heading, rule, *body])
    notes = ("  \n".join(map(escaped, lines)) for lines in table.notes if lines)
    return "\n\n".join([escaped(table.title), grid, *notes]) + "\n"


def _latex(table: Table) -> str:
    def escaped(text: str) -> str:
        return " ".join(text.split()).translate(_LATEX).replace("--", "-{}-")

    columns = "l" * table.left_columns + "r" * (len(table.rows[0]) - table.left_columns)
    heading, *body = (" & ".join(map(escaped, row)) + r" \\" for row in table.rows)
    tabular = [rf"\begin{{tabular}}{{{columns}}}", r"\hline", heading, r"\hline", *body, r"\hline", r"\end{tabular}"]
    notes = [f"% {' '.join(line.split())}" for lines in table.notes for line in lines]
    caption = rf"\caption{{{escaped(table.title)}}}"
    return "\n".join([r"\begin{table}", r"\centering", caption, *tabular, r"\end{table}", *notes]) + "\n"
