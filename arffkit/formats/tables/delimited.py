"""CSV, TSV and UCI's .data files."""

import os
from itertools import islice

from arffkit.dataset.dataset import Dataset
from arffkit.formats.atomic import FilePath
from arffkit.formats.byte_kernels import PADDING
from arffkit.formats.options import ReadOptions
from arffkit.formats.source import utf8_content
from arffkit.formats.tables.assembly import Assembly, marks_in
from arffkit.formats.tables.body import body_of
from arffkit.formats.tables.conventions import TableConventions, conventions_of
from arffkit.formats.tables.delimited_writer import write
from arffkit.formats.tables.dialect import DelimitedText, delimited_text, unguarded
from arffkit.formats.tables.layout import Layout, find_layout
from arffkit.formats.tables.numbers import is_number
from arffkit.formats.tables.table import SAMPLE_ROWS, Body, Row, TableSource
from arffkit.runtime.compiler import compile_mode

__all__ = ["read", "write"]

#: Below this, loading the compiled scanner costs more than it saves.
BULK_BYTES = 2 << 20
#: The rows that show the layout hold about so many cells at most.
_HEAD_CELLS = 50_000


def read(path: FilePath, options: ReadOptions, like: Dataset | None) -> Dataset:
    source = os.fspath(path)
    text = delimited_text(utf8_content(source, options, PADDING), source, options.delimiter)
    head = _head(text)
    layout = find_layout(head, TableSource(source), options, like)
    marks = _marks(head[layout.skipped :], text.delimiter, conventions_of(like))
    body = _body(text, layout, head[layout.skipped :], options.mark or ("," if marks == {","} else "."))
    return Assembly(body, layout, options, like, marks, unguarded, text.delimiter).dataset()


def _marks(rows: list[Row], delimiter: str, trained: TableConventions | None) -> set[str]:
    """The decimal marks in use. Semicolons as delimiters imply a decimal comma, unless the numbers show otherwise."""
    marks = marks_in(rows)
    if not marks and trained and trained.mark and trained.delimiter == delimiter:
        return {trained.mark}
    if not marks and delimiter == ";" and any("," in cell and is_number(cell) for row in rows for cell in row.cells):
        return {","}
    return marks


def _head(text: DelimitedText) -> list[Row]:
    rows, cells = [], 0
    for row in islice(text.rows(), SAMPLE_ROWS):
        rows.append(row)
        cells += len(row.cells)
        if cells > _HEAD_CELLS and len(rows) > 10:
            break
    return rows


def _body(text: DelimitedText, layout: Layout, top: list[Row], mark: str) -> Body:
    if len(text.content) >= BULK_BYTES and top and compile_mode() != "never":
        from arffkit.formats.tables.bulk import bulk_body

        if body := bulk_body(text, layout, top, mark):
            return body
    return body_of(islice(text.rows(), layout.skipped, None), layout)
