"""Writing Excel workbooks. Every cell is given its type, so text is never a formula and is never changed."""

import datetime
import math
import os
import re
from importlib.util import find_spec
from typing import Any

import numpy as np

from arffkit.dataset.coding import datetimes
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.labels import date_texts, number_text
from arffkit.errors import DataError
from arffkit.formats.atomic import FilePath, atomic_file
from arffkit.formats.tables import losses

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_TEXT = 1_048_575, 16_384, 32_767
#: Excel's calendar is right only between these.
_FIRST_DATE, _LAST_DATE = np.array(["1900-03-01", "9999-12-31"], "datetime64[ms]").astype(float)
#: What XML cannot hold is written as _x001B_, and so is the underscore of text that already looks like that.
_ESCAPED = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def require_openpyxl(source: str) -> None:
    if not find_spec("openpyxl"):
        raise DataError(f"{source}: Excel files need arffkit's `excel` extra. Run: pip install openpyxl")


def write(data: Dataset, path: FilePath) -> None:
    require_openpyxl(os.fspath(path))
    from openpyxl import Workbook

    losses.refuse_kinds(data, path, "Excel", "relational")
    _refuse_size(data, os.fspath(path))
    with atomic_file(path) as file:
        book = Workbook(write_only=True)
        sheet = book.create_sheet("data")
        sheet.append([_text(sheet, name) for name in data.names])
        for block in losses.dense_blocks(data):
            for row in block.tolist():
                cells = [_cell(sheet, data, index, value) for index, value in enumerate(row)]
                sheet.append(["?"] if all(cell is None for cell in cells) else cells)  # readers skip a blank row
        book.save(file)
    losses.warn_of_weights(data, path, "Excel")
    losses.warn_of_altered_text(data, path, "Excel")


def _refuse_size(data: Dataset, source: str) -> None:
    if len(data) > _MOST_ROWS or len(data.attributes) > _MOST_COLUMNS:
        raise DataError(
            f"{source}: Excel holds {_MOST_ROWS:,} rows of {_MOST_COLUMNS:,} columns, and the data has {len(data):,} "
            f"of {len(data.attributes):,}. Write CSV or Parquet."
        )
    for name, texts in [*losses.used_texts(data), ("the header", data.names)]:
        if any(len(_escaped(text)) > _LONGEST_TEXT for text in texts):
            raise DataError(
                f"{source}: {name!r} has a text longer than the {_LONGEST_TEXT:,} characters that an Excel cell holds. "
                "Write CSV or Parquet."
            )


def _escaped(text: str) -> str:
    return _ESCAPED.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def _typed(sheet: Any, text: str, data_type: str) -> Any:
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(sheet, text)
    cell.data_type = data_type
    return cell


def _text(sheet: Any, text: str) -> Any:
    return _typed(sheet, _escaped(text), "s")


def _cell(sheet: Any, data: Dataset, index: int, value: float) -> Any:
    attribute = data.attributes[index]
    if math.isnan(value):
        return None
    if attribute.kind == "numeric":  # openpyxl would round a float to 16 digits
        return _typed(sheet, number_text(value), "n" if math.isfinite(value) else "s")
    if attribute.kind == "date":
        if _FIRST_DATE <= value < _LAST_DATE:
            return datetimes(np.array([value])).astype(datetime.datetime)[0]
        return _text(sheet, date_texts(np.array([value]))[0])
    return _text(sheet, (attribute.labels if attribute.is_nominal else data.objects[index])[int(value)])
