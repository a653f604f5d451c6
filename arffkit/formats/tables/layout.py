"""Where a table starts among a file's rows: the titles above it, and its header."""

from collections.abc import Sequence
from dataclasses import dataclass

from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError, counted, note
from arffkit.formats.options import ReadOptions
from arffkit.formats.tables.header import Verdict, judge_first_row
from arffkit.formats.tables.numbers import is_number
from arffkit.formats.tables.orange import Declaration, orange_header
from arffkit.formats.tables.table import Row, TableSource, refuse_width


@dataclass(frozen=True)
class Layout:
    origin: TableSource
    #: The header's cells, or None.
    header: list[str] | None
    #: How many rows come before the data.
    skipped: int
    width: int
    #: A row may stop early if only empty columns follow.
    least_width: int
    #: The type and role of each column, if the header is Orange's.
    declarations: Sequence[Declaration] = ()
    #: The labels of the training set, if this is a test set. A row that starts with one is never a footer.
    training_labels: frozenset[str] = frozenset()


def find_layout(rows: Sequence[Row], origin: TableSource, options: ReadOptions, like: Dataset | None) -> Layout:
    """The layout that the first rows show."""
    if not rows:
        raise DataError(f"{origin.source} is empty. Give a file with rows of data.")
    refuse_width(max(len(row.cells) for row in rows), origin.source)
    labels = frozenset(label for item in (like.attributes if like is not None else ()) for label in item.labels)
    for start in () if options.header is False else (0, _count_titles(rows, most_cells=None)):
        if orange := orange_header(rows[start:], origin.source):
            _note_titles(rows[:start], origin)
            width, used = len(orange.names), rows[start].used_width
            return Layout(origin, orange.names, start + orange.rows, width, used, orange.declarations, labels)
    start, has_header = _find_start(rows, origin, options, like)
    first = rows[start]
    used = first.used_width if has_header else max(row.used_width for row in rows[start:])
    header, width = first.cells if has_header else None, len(first.cells)
    return Layout(origin, header, start + has_header, width, min(used, width), training_labels=labels)


def _find_start(
    rows: Sequence[Row], origin: TableSource, options: ReadOptions, like: Dataset | None
) -> tuple[int, bool]:
    """The index of the table's first row, and whether that row is a header."""

    def verdict_at(start: int) -> Verdict:
        if options.header is not None:
            return "header" if options.header else "data"
        expected = not origin.source.lower().removesuffix(".gz").endswith((".data", ".test"))
        return judge_first_row([row.cells for row in rows[start:]], like, options.missing, expected)

    start = _count_titles(rows, most_cells=None)
    if start and verdict_at(start) in ("data", "ambiguous"):  # a row of data may be nearly empty too
        start = _count_titles(rows, most_cells=1)
    _note_titles(rows[:start], origin)
    first, verdict = rows[start], verdict_at(start)
    if verdict == "ambiguous":
        raise DataError(
            f"{origin.at(first.line)}: {first.quoted} could be column names or data. "
            f"Say which with {control('--header')} or {control('--no-header')}."
        )
    if verdict == "likely header":
        note(
            f"{origin.at(first.line)}: taking {first.quoted} as the column names. "
            f"If that {origin.unit} is data, use {control('--no-header')}."
        )
    return start, verdict != "data"


def _note_titles(titles: Sequence[Row], origin: TableSource) -> None:
    if titles:
        note(f"{origin.source}: skipping {counted(len(titles), origin.unit)} above the table: {titles[0].quoted}.")


def _count_titles(rows: Sequence[Row], most_cells: int | None) -> int:
    """How many rows at the top are much emptier than the table, or are comments."""
    full = max(len(row.cells) - row.cells.count("") for row in rows)
    width = sorted(len(row.cells) for row in rows)[len(rows) * 3 // 4]
    for index, row in enumerate(rows):
        filled, short = row.filled, len(row.cells) < width
        comment = len(row.cells) != width and row.cells[0].startswith(("#", "%", "|"))
        most = most_cells or (full if short else max(1, full // 2))
        sparse = len(filled) <= most and len(filled) < full and width > 1 and not is_number(filled[0])
        # In a table of two columns, a row with only its second cell is a header whose first name is blank.
        if not (comment or (sparse and (short or full > 2 or row.cells[0]))):
            return index
    return 0
