"""What the ARFF tests share: reading text by either path, datasets as plain lists, and Weka's reading of a file."""

import io
import json
import math
from pathlib import Path
from unittest.mock import patch

from arffkit.formats.arff import blocks, reader, writer
from arffkit.formats.arff.bulk import read_in_bulk
from arffkit.formats.arff.tokens import numbered_lines

FIXTURES = Path(__file__).with_name("fixtures")
_WEKA_TYPES = ("numeric", "nominal", "string", "date", "relational")


def _tokenize_all(row_reader, remaining):
    for block in remaining:
        row_reader.read(numbered_lines(block.data, block.first_line))


def read(text, bulk=False, block_bytes=2**16, **options):
    """Read with the tokenizer alone, or with the scanner from the first row on."""
    data = text if isinstance(text, bytes) else text.encode("utf-8", "surrogateescape")
    head, mark, rows = data.partition(b"@data\n")
    with (
        patch.multiple(blocks, FIRST_BLOCK_BYTES=len(head + mark) if rows else 2**16, BLOCK_BYTES=block_bytes),
        patch.object(reader, "read_rows", read_in_bulk if bulk else _tokenize_all),
    ):
        return reader.read_arff(io.BytesIO(data), **options)


def written(data, sparse=None, bulk=False, block_cells=1000):
    with patch.multiple(writer, BULK_CELLS=0 if bulk else math.inf, BLOCK_CELLS=block_cells):
        return b"".join(writer.arff_chunks(data, sparse))


def plain_rows(data):
    """Each row's values, then its weight."""

    def cell(column, value):
        attribute = data.attributes[column]
        if math.isnan(value) or attribute.is_number:
            return None if math.isnan(value) else value
        item = (attribute.labels or data.objects[column])[int(value)]
        return plain_rows(item) if attribute.kind == "relational" else item

    rows = zip(data.dense().tolist(), data.weights.tolist(), strict=True)
    return [[*(cell(column, value) for column, value in enumerate(row)), weight] for row, weight in rows]


def _plain_header(attributes):
    return [[a.name, _WEKA_TYPES.index(a.kind), list(a.labels), _plain_header(a.inner)] for a in attributes]


def plain(data):
    """In the form that `weka_readings` gives."""
    return [data.relation, _plain_header(data.attributes), plain_rows(data)]


def weka_readings(weka, paths):
    """What Weka reads from each file, or None where it refuses it."""
    return [json.loads(line) for line in weka.run(Path(__file__).with_name("Dump.java"), *paths).splitlines()]


def saved(folder, texts):
    paths = [folder / f"{number}.arff" for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return paths
