"""Merged cells of a workbook, which openpyxl does not report when it streams a sheet."""

import posixpath
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Any
from xml.parsers import expat

from arffkit.formats.tables.table import Body, ListedCells

#: The first column, first row, last column and last row, each from 1.
Range = tuple[int, int, int, int]


def merged_ranges(source: str, title: str) -> list[Range]:
    from openpyxl.utils import range_boundaries

    with zipfile.ZipFile(source) as archive:
        book = next(part for link, part in _links(archive, "") if link["Type"].endswith("/officeDocument"))
        sheet = next(sheet for sheet in _elements(archive, book, "sheet") if sheet["name"] == title)
        part = next(part for link, part in _links(archive, book) if link["Id"] == sheet["id"])
        found: list[Any] = [range_boundaries(merge["ref"]) for merge in _elements(archive, part, "mergeCell")]
    return [bounds for bounds in found if None not in bounds]


def _links(archive: zipfile.ZipFile, part: str) -> list[tuple[dict[str, str], str]]:
    """The part's relationships, each with the name of the part that it leads to."""
    folder, name = posixpath.split(part)
    links = _elements(archive, posixpath.join(folder, "_rels", f"{name}.rels"), "Relationship")
    return [(link, posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/")) for link in links]


def _elements(archive: zipfile.ZipFile, part: str, tag: str) -> list[dict[str, str]]:
    """The attributes of each such element, without namespace prefixes."""
    found, prefixed = [], f":{tag}"

    def start(name: str, attributes: dict[str, str]) -> None:
        if name == tag or name.endswith(prefixed):
            found.append({key.rpartition(":")[2]: value for key, value in attributes.items()})

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    with archive.open(part) as file:
        parser.ParseFile(file)
    return found


def filled(body: Body, ranges: Sequence[Range]) -> Body:
    """Copy the value of each merged range into all its cells, if the range starts in a data row."""
    if not ranges:
        return body
    lines = list(map(body.line_of, range(body.rows)))
    columns = [[texts.distinct[code] for code in texts.codes] for texts in (cells.texts() for cells in body.columns)]
    for left, top, right, bottom in ranges:
        start, end = bisect_left(lines, top), bisect_right(lines, bottom)
        if start < end and lines[start] == top:
            for column in columns[left - 1 : right]:
                column[start:end] = [columns[left - 1][start]] * (end - start)
    return body._replace(columns=[ListedCells(column) for column in columns])
