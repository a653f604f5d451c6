"""Reading the rows of a large file with the scanner, on all cores. A block that it declines goes to the tokenizer."""

from collections.abc import Iterator
from itertools import islice
from operator import getitem
from typing import cast

import numpy as np

from arffkit.dataset.attribute import Attribute
from arffkit.errors import DataError
from arffkit.formats.arff.blocks import Block
from arffkit.formats.arff.decoders import Dates, Decoder, Numbers
from arffkit.formats.arff.problems import Log, ParseError
from arffkit.formats.arff.row_reader import RowReader
from arffkit.formats.arff.rows import DENSE
from arffkit.formats.arff.scanner import ScannedBlock, fill, scan
from arffkit.formats.arff.tokens import numbered_lines
from arffkit.runtime.threads import map_threads

_BLOCKS_AT_ONCE = 32


def read_in_bulk(reader: RowReader, blocks: Iterator[Block]) -> None:
    decoders = [*reader.decoders, Numbers(Attribute("weight"), reader.log)]
    numeric = np.array([isinstance(decoder, Numbers) for decoder in decoders])
    while batch := list(islice(blocks, _BLOCKS_AT_ONCE)):
        scans = map_threads(lambda block: scan(block.data, numeric), batch, "Reading")
        for block, found in zip(batch, scans, strict=True):
            if found and _has_required(found, reader.required) and _decode(found, block.data, decoders, reader.log):
                reader.rows.extend(found.values, found.columns, found.sizes, found.weights)
            else:
                reader.read(numbered_lines(block.data, block.first_line))


def _has_required(found: ScannedBlock, required: list[int]) -> bool:
    return not required or np.isin(found.columns, required).sum() == len(required) * (found.sizes != DENSE).sum()


def _decode(found: ScannedBlock, data: bytes, decoders: list[Decoder], log: Log) -> bool:
    """Fill in what the scanner left. False if there is something to report, for which the tokenizer has the line."""
    columns, starts, ends = found.tokens.T.tolist()
    log.line_unknown = True
    try:
        tokens = [data[start:end].decode() for start, end in zip(starts, ends, strict=True)]
        values = _token_values(columns, tokens, decoders)
    except (ParseError, DataError, UnicodeError):
        return False
    finally:
        log.line_unknown = False
    fill(found, np.array(values, float))
    return not np.isnan(found.weights).any()


def _token_values(columns: list[int], tokens: list[str], decoders: list[Decoder]) -> list[float]:
    """Dates are decoded a column at a time, and all else one by one."""
    dates: dict[int, list[str]] = {column: [] for column in set(columns) if isinstance(decoders[column], Dates)}
    if not dates:
        return list(map(getitem, map(decoders.__getitem__, columns), tokens))
    pairs = list(zip(columns, tokens, strict=True))
    for column, token in pairs:
        if column in dates:
            dates[column].append(token)
    decoded = {column: iter(cast(Dates, decoders[column]).decode_all(each)) for column, each in dates.items()}
    return [next(decoded[column]) if column in dates else decoders[column][token] for column, token in pairs]
