"""An experiment's table for a terminal, and as CSV, JSON, Markdown or LaTeX. Names stay text in each."""

import math
import re
from pathlib import Path
from typing import Any

from arffkit.arithmetic.numbers import aligned_text
from arffkit.errors import OptionError
from arffkit.experiments.experiment import Experiment
from arffkit.experiments.grid import value_text
from arffkit.formats.atomic import FilePath, write_text
from arffkit.formats.files import write_data
from arffkit.formats.outputs import ResultKind, check_output, file_starting_with, table_with_columns
from arffkit.reports.columns import Table, text_columns
from arffkit.reports.json_text import json_text
from arffkit.reports.latex import latex_pattern, latex_table
from arffkit.scoring.costs import cost_file

_EXTENSIONS = (".csv", ".json", ".md", ".tex")
#: What every saved table of a kind has: the columns of its CSV and JSON, and the headings of its Markdown and LaTeX.
_COLUMNS = {
    "comparison": ("dataset", "classifier", "score", "low", "high", "p_value", "verdict", "scheme", "error"),
    "sweep": ("train", "test", "size", "scheme", "error"),
    "learning curve": ("classifier", "percent", "rows", "train", "test", "scheme", "error"),
}
_HEADINGS = {
    "comparison": r"(Data set|Classifier) [|&]",
    "sweep": r".* Train [|&] Test [|&]",
    "learning curve": r"Classifier [|&] Percent [|&]",
}
_FOLD_COLUMNS = ("dataset", "classifier", "run", "fold", "metric", "score")
#: A comment that shows whether the user has written on after the table.
_MARKDOWN_END = "<!-- end of the table by arffkit -->"


def score_text(score: float, decimals: int) -> str:
    """Rounded as the Experimenter rounds, with all its decimals."""
    if not math.isfinite(score):
        return "?"
    whole, _, fraction = aligned_text(score, 20, decimals).strip().partition(".")
    return f"{whole}.{fraction:0<{decimals}}"


def table_text(table: Table) -> str:
    grid = text_columns(table.rows, right=range(table.left_columns, len(table.rows[0])))
    return "\n".join([f"{table.title}\n", grid, *("\n".join(lines) + "\n" for lines in table.paragraphs)])


def _table_extension(path: FilePath) -> str:
    """The path's extension, if a table can be saved under it."""
    extension = Path(path).suffix.lower()
    if extension not in _EXTENSIONS:
        raise OptionError(f"{path}: the name does not say which format to write. End it in {', '.join(_EXTENSIONS)}.")
    return extension


def table_kind(experiment: Experiment, path: FilePath) -> ResultKind:
    """How to recognise a table that the same kind of experiment saved in the path's format."""
    name, columns, heading = f"a {experiment.kind}'s table", _COLUMNS[experiment.kind], _HEADINGS[experiment.kind]
    if (extension := _table_extension(path)) == ".csv":
        return table_with_columns(name, columns)
    starts = {
        ".json": r'(?s)\{\s*"title":.*?"metric":.*?"cells":' + "".join(f'(?=.*?"{key}":)' for key in columns),
        ".md": rf".*\n\n\| {heading}(?s:.*){_MARKDOWN_END}\s*\Z",
        ".tex": latex_pattern(heading),
    }
    return file_starting_with(name, starts[extension].encode())


def fold_scores_kind(path: FilePath) -> ResultKind:
    """How to recognise a file of the folds' scores, if they can be saved under the path's extension."""
    if Path(path).suffix.lower() != ".csv":
        raise OptionError(f"{path}: the folds' scores are written as CSV. End the name in .csv.")
    return table_with_columns("a table of folds' scores", _FOLD_COLUMNS)


def input_files(experiment: Experiment) -> list[str | None]:
    data = [data.source for task in experiment.tasks for data in (task.train, task.test)]
    return [*data, cost_file(experiment.tasks[0].given.get("costs"))]


def save_records(experiment: Experiment, records: list[dict[str, Any]], path: FilePath) -> None:
    check_output(path, input_files(experiment))
    write_data(_frame_for_csv(records), path)


def save_table(experiment: Experiment, table: Table, content: dict[str, Any], path: FilePath) -> None:
    """`content` is what JSON holds, and its cells are what CSV holds."""
    extension = _table_extension(path)
    check_output(path, input_files(experiment))
    if extension == ".csv":
        save_records(experiment, content["cells"], path)
    elif extension == ".json":
        write_text(json_text(content), path)
    else:
        write_text((_markdown if extension == ".md" else latex_table)(table), path)


def _frame_for_csv(records: list[dict[str, Any]]) -> Any:
    import pandas as pd

    return pd.DataFrame({name: _csv_column([record[name] for record in records]) for name in records[0]})


def _csv_column(values: list[Any]) -> list[Any]:
    """A column has one type, so a mixture such as 2 and None is written as text. A file name may not be UTF-8."""
    if not any(isinstance(value, str) for value in values):
        return values
    texts = (value if value is None or isinstance(value, str) else value_text(value) for value in values)
    return [text and text.encode(errors="backslashreplace").decode() for text in texts]


def _markdown(table: Table) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"[\\`*_{}\[\]<>|#&$~!@:]", r"\\\g<0>", " ".join(text.split()))

    rule = ["---" if column < table.left_columns else "---:" for column in range(len(table.rows[0]))]
    heading, *body = ([*map(escaped, row)] for row in table.rows)
    grid = "\n".join(f"| {' | '.join(row)} |" for row in [heading, rule, *body])
    notes = ("  \n".join(map(escaped, lines)) for lines in table.paragraphs)
    return "\n\n".join([escaped(table.title), grid, *notes, _MARKDOWN_END]) + "\n"
