"""Writing CSV and TSV."""

import gzip
import math
import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.coding import codes_of, datetimes
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.labels import date_unit, number_text
from arffkit.errors import listed, warn
from arffkit.formats.atomic import FilePath, atomic_file
from arffkit.formats.tables import losses
from arffkit.formats.tables.dialect import guarded, usual_delimiter

#: Below this, loading Arrow costs more than it saves.
BULK_CELLS = 500_000
#: Any delimiter that a reader might try is quoted, so that no part of a text can start a cell of its own.
_NEEDS_QUOTES = re.compile(r"""[,;|\t"'\r\n]|^\s|\s$""")

#: Turns a block of one column's values into cells. Numbers need none.
Speller = Callable[[NDArray[np.float64]], NDArray[Any]] | None


def write(data: Dataset, path: FilePath) -> None:
    source = os.fspath(path)
    losses.refuse_kinds(data, path, "CSV", "relational")
    with atomic_file(path) as file:
        zipped = source.lower().endswith(".gz")
        with gzip.GzipFile("", "wb", 6, file, mtime=0) if zipped else nullcontext(file) as target:
            for chunk in csv_chunks(data, usual_delimiter(source)):
                target.write(chunk)
    losses.warn_of_weights(data, path, "CSV")
    losses.warn_of_altered_text(data, path, "CSV")
    _warn_of_guards(data, source)


def csv_chunks(data: Dataset, delimiter: str = ",") -> Iterator[bytes]:
    """The header, then the rows. A missing value is an empty cell."""
    yield (delimiter.join(map(csv_cell, data.names)) + "\n").encode()
    spellers = [_speller(data, index) for index in range(len(data.attributes))]
    lines = _bulk_lines if len(data) * len(spellers) >= BULK_CELLS and len(spellers) <= 2000 else _lines
    blank = re.compile(b"(?m)^(?=%b*\n)" % re.escape(delimiter.encode()))
    for block in losses.dense_blocks(data):
        empty = np.isnan(block).all(axis=1)
        if empty.any():  # readers skip a blank row, so such a row gets a question mark
            for part in np.split(block, np.flatnonzero(np.diff(empty)) + 1):
                text = lines(part, spellers, delimiter)
                yield blank.sub(b"?", text) if np.isnan(part[0]).all() else text
        else:
            yield lines(block, spellers, delimiter)


def csv_cell(text: str) -> str:
    """Text as one CSV cell that a spreadsheet will not run as a formula."""
    text = guarded(text)
    return '"{}"'.format(text.replace('"', '""')) if not text or _NEEDS_QUOTES.search(text) else text


def _speller(data: Dataset, index: int) -> Speller:
    attribute = data.attributes[index]
    if attribute.kind == "numeric":
        return None
    if attribute.kind == "date":
        unit = date_unit(data.column(index))
        return lambda values: np.where(np.isnan(values), "", np.datetime_as_string(datetimes(values), unit))
    texts = attribute.labels if attribute.is_nominal else data.objects.get(index, ())
    cells = np.array([*map(csv_cell, texts), ""], object)
    return lambda values: cells[codes_of(values)]


def _number_cells(values: NDArray[np.float64]) -> list[str]:
    return ["" if math.isnan(number) else number_text(number) for number in values.tolist()]


def _lines(block: NDArray[np.float64], spellers: Sequence[Speller], delimiter: str) -> bytes:
    columns = [(spell or _number_cells)(values) for spell, values in zip(spellers, block.T, strict=True)]
    return "".join(delimiter.join(row) + "\n" for row in zip(*columns, strict=True)).encode()


def _bulk_lines(block: NDArray[np.float64], spellers: Sequence[Speller], delimiter: str) -> bytes:
    import pyarrow as pa
    import pyarrow.compute as pc

    def cells(spell: Speller, values: NDArray[np.float64]) -> Any:
        if spell or (np.abs(values) >= 1e10).any():  # Arrow would write a long identifier with an exponent
            return pa.array((spell or _number_cells)(values), pa.large_string())
        return pa.array(values, from_pandas=True).cast(pa.large_string()).fill_null("")

    columns = [cells(spell, values) for spell, values in zip(spellers, block.T, strict=True)]
    lines = pc.binary_join_element_wise(*columns, pa.scalar(delimiter, pa.large_string()))
    return "\n".join([*lines.to_pylist(), ""]).encode()


def _warn_of_guards(data: Dataset, source: str) -> None:
    texts = [*data.names, *(text for _, used in losses.used_texts(data) for text in used)]
    if risky := [repr(text[:30]) for text in texts if guarded(text) != text]:
        warn(
            f"{source}: a spreadsheet would run {listed(risky, 3)} as a formula, so such text is written after an "
            "apostrophe. arffkit removes it on reading, but other programs show it. Excel files need none."
        )
