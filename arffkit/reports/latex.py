"""A table as LaTeX that needs no package. Names stay text, and a table too large for a page comes in parts."""

from collections.abc import Iterator
from itertools import product

from arffkit.reports.columns import Table

#: About so many characters fit across an article's page, and so many rows down it, in the usual and in small type.
_USUAL_WIDTH, _USUAL_HEIGHT = 65, 32
_SMALL_WIDTH, _SMALL_HEIGHT = 92, 46
_SMALL_TYPE = r"\scriptsize\setlength{\tabcolsep}{3pt}"
_NEXT_PART = "% The table goes on."
_ESCAPES = str.maketrans(
    {
        **{character: f"\\{character}" for character in "&%$#_{}"},
        **{character: f"{{{character}}}" for character in "[]*"},  # after a row's end they would be its arguments
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "±": r"$\pm$",
        "|": r"\textbar{}",
        '"': r"\texttt{\char34}",  # for German and other languages it starts a command
        "`": "{}`",  # after ! or ? it would turn that upside down
    }
)


def latex_table(table: Table) -> str:
    """The legend is printed below each part, and the notes follow as comments."""
    widths = [max(map(len, column)) + 2 for column in zip(*table.rows, strict=True)]
    is_large = sum(widths) > _USUAL_WIDTH or len(table.rows) > _USUAL_HEIGHT
    parts = list(product(_row_groups(table), _column_groups(widths, table.left_columns)))
    floats = (
        _float(table, f" (part {number} of {len(parts)})" * (len(parts) > 1), rows, columns, is_large)
        for number, (rows, columns) in enumerate(parts, 1)
    )
    notes = (f"% {' '.join(line.split())}\n" for lines in table.notes for line in lines)
    return f"{_NEXT_PART}\n".join(floats) + "".join(notes)


def latex_pattern(heading: str) -> str:
    """A regular expression for a file that holds only such a table, whose first row starts as `heading` does."""
    start, rest = r"\\begin\{table\}\n\\centering\n", r"(?>(?s:.*?)\\end\{table\})"
    return rf"{start}(.*\n){{2,3}}\\hline\n{heading}{rest}(\n{_NEXT_PART}\n{start}{rest})*(\s*%.*)*+\s*\Z"


def _column_groups(widths: list[int], left_columns: int) -> Iterator[list[int]]:
    """The columns of each part. All start with those that name the rows."""
    group = list(range(left_columns))
    for column in range(left_columns, len(widths)):
        if len(group) > left_columns and sum(widths[at] for at in (*group, column)) > _SMALL_WIDTH:
            yield group
            group = group[:left_columns]
        group.append(column)
    yield group


def _row_groups(table: Table) -> Iterator[list[int]]:
    """The rows of each part, under the name of their section. An indented row stays with the one above it."""
    group: list[int] = []
    for row in range(1, len(table.rows)):
        is_attached = table.rows[row][0].startswith(" ") or row - 1 in table.sections
        if len(group) >= _SMALL_HEIGHT and not is_attached:
            yield group
            group = [] if row in table.sections else [start for start in table.sections if start < row][-1:]
        group.append(row)
    yield group


def _float(table: Table, part: str, rows: list[int], columns: list[int], is_small: bool) -> str:
    alignment = "".join("l" if column < table.left_columns else "r" for column in columns)
    heading, *body = (_row([table.rows[row][at] for at in columns], row in table.sections) for row in (0, *rows))
    tabular = [rf"\begin{{tabular}}{{{alignment}}}", r"\hline", heading, r"\hline", *body, r"\hline", r"\end{tabular}"]
    legend = rf"\par\smallskip\parbox{{\linewidth}}{{\footnotesize {_escaped(' '.join(table.legend))}}}"
    top = [rf"\caption{{{_escaped(table.title + part)}}}\smallskip", *[_SMALL_TYPE] * is_small]
    lines = [r"\begin{table}", r"\centering", *top, *tabular, *[legend] * bool(table.legend), r"\end{table}"]
    return "\n".join(lines) + "\n"


def _row(cells: list[str], is_section: bool) -> str:
    if is_section:
        return rf"\multicolumn{{{len(cells)}}}{{l}}{{\textbf{{{_escaped(cells[0])}}}}} \\"
    return r"\quad " * cells[0].startswith(" ") + " & ".join(map(_escaped, cells)) + r" \\"


def _escaped(text: str) -> str:
    return " ".join(text.split()).translate(_ESCAPES).replace("--", "-{}-")
