"""Writing an ARFF file that Weka and arffkit read back exactly."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.formats.arff.encoders import always_written, header_text, make_encoders, row_texts, sparse_flags
from arffkit.formats.arff.writable import writable
from arffkit.formats.atomic import FilePath, atomic_file
from arffkit.formats.source import MOST_LINE_BYTES, is_gzip
from arffkit.runtime.threads import map_threads

if TYPE_CHECKING:
    import pandas as pd

#: From this many values, importing pyarrow costs less than it saves.
BULK_CELLS = 500_000
BLOCK_CELLS = 200_000


def write_arff(
    data: Dataset | pd.DataFrame,
    target: FilePath | IO[Any],
    *,
    relation: str | None = None,
    sparse: bool | None = None,
) -> None:
    """Write to a path (.arff or .arff.gz), whole or not at all, or to an open text or binary file.

    `sparse` chooses the form of the rows. By default each keeps the form that it was read in.
    """
    if not isinstance(data, Dataset):
        from arffkit.dataset.frames import frame_to_dataset

        stem = Path(target).name.partition(".")[0] if isinstance(target, str | os.PathLike) else ""
        data = frame_to_dataset(data, relation=stem or "data")
    chunks = arff_chunks(data if relation is None else replace(data, relation=relation), sparse)
    if isinstance(target, str | os.PathLike):
        _write_path(chunks, target)
    else:
        is_text = isinstance(target, io.TextIOBase) or hasattr(target, "encoding")
        for chunk in chunks:
            target.write(chunk.decode() if is_text else chunk)


def _write_path(chunks: Iterator[bytes], path: FilePath) -> None:
    with atomic_file(path) as file:
        if not is_gzip(path):
            file.writelines(chunks)
            return
        import gzip

        with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as packed:
            packed.writelines(chunks)


def arff_chunks(data: Dataset, sparse: bool | None = None) -> Iterator[bytes]:
    """The bytes of the file, a few whole lines at a time."""
    data = writable(data)
    try:
        for chunk in chain([header_text(data).encode()], _row_chunks(data, sparse_flags(data, sparse))):
            if len(chunk) > MOST_LINE_BYTES and max(map(len, io.BytesIO(chunk))) > MOST_LINE_BYTES:
                raise DataError(
                    f"{data.title}: a line would be longer than the limit of {MOST_LINE_BYTES >> 20} MiB. "
                    "Shorten the longest text, bag or list of labels."
                )
            yield chunk
    except UnicodeEncodeError as error:
        around = error.object[max(0, error.start - 20) : error.end + 20]
        raise DataError(
            f"{data.title}: {around!r} holds half of a character, which UTF-8 cannot. Remove it."
        ) from error


def _row_chunks(data: Dataset, sparse: NDArray[np.bool_]) -> Iterator[bytes]:
    encoders, always = make_encoders(data, data.attributes), always_written(data)
    cells = np.full(len(data), len(data.attributes))
    if data.is_sparse:
        cells = np.where(sparse, np.diff(data.values.indptr) + always.sum() + 1, cells)

    bulk = None
    if cells.sum() >= BULK_CELLS:
        from arffkit.formats.arff.bulk_writer import BulkRows

        bulk = BulkRows(data, encoders, always)

    def chunk(rows: slice) -> bytes:
        if bulk and sparse[rows].all() == sparse[rows].any():
            return bulk.chunk(data.take(rows), bool(sparse[rows.start]))
        return ("\n".join(row_texts(data.take(rows), sparse[rows], encoders, always)) + "\n").encode()

    starts = np.flatnonzero(np.diff(np.cumsum(cells) // BLOCK_CELLS, prepend=-1)).tolist()
    blocks = [slice(start, end) for start, end in pairwise([*starts, len(data)])]
    return map_threads(chunk, blocks, "Writing")
