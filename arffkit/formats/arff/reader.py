"""Reading an ARFF file."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.formats.arff import doubled_commas, keel
from arffkit.formats.arff.blocks import Block, blocks
from arffkit.formats.arff.header import HeaderReader
from arffkit.formats.arff.problems import Log
from arffkit.formats.arff.row_reader import RowReader, make_decoders
from arffkit.formats.arff.tokens import numbered_lines
from arffkit.formats.options import ReadOptions
from arffkit.formats.source import Source, opened_text, title_of

#: The bytes of rows from which the scanner saves more than loading it costs.
BULK_BYTES = 4 * 2**20


def read_arff(source: Source, *, encoding: str | None = None, encoding_errors: str | None = None) -> Dataset:
    """Read a path (.arff or .arff.gz), or an open text or binary file. The encoding is UTF-8 unless given.

    Bytes that cannot be decoded are refused, unless `encoding_errors` is "replace", which reads them as U+FFFD.
    """
    return read(source, ReadOptions(encoding=encoding, encoding_errors=encoding_errors), Log(title_of(source)))


def read(source: Source, options: ReadOptions, log: Log) -> Dataset:
    with opened_text(source, options) as stream:
        remaining = blocks(stream, log)
        return read_body(read_header(remaining, log), remaining)


def read_header(remaining: Iterator[Block], log: Log) -> HeaderReader:
    header, blank = HeaderReader(log), True
    for block in remaining:
        blank = blank and block.data.isspace()
        if header.read(numbered_lines(block.data, block.first_line)):
            return header
    if blank:
        raise DataError(f"{log.title}: the file is empty. Give a file with @relation, @attribute and @data lines.")
    log.attribute = None
    raise log.fatal("the file ends before @data. Check that it is whole, and put a line @data after the attributes.")


def read_body(header: HeaderReader, remaining: Iterator[Block]) -> Dataset:
    attributes, log = header.attributes, header.log
    decoders = make_decoders(attributes, log, header.broken)
    for decoder in decoders if header.roles else ():
        decoder.add_missing(keel.MISSING)
    reader, commas = RowReader(attributes, decoders, log), doubled_commas.DoubledCommas()
    reader.read(commas.watch_lines(header.first_rows))
    read_rows(reader, commas.watch_blocks(remaining))
    if commas.line is not None:
        log.line, log.attribute = commas.line, None
        log.warning(doubled_commas.MESSAGE)
    data = replace(reader.dataset(header.relation or ""), description=header.description, source=log.title)
    return header.roles.applied_to(data) if header.roles else data


def read_rows(reader: RowReader, remaining: Iterator[Block]) -> None:
    """Use the scanner if the rows are many or it is loaded already, and otherwise the tokenizer."""
    ahead: list[Block] = []
    for block in remaining:
        ahead.append(block)
        if sum(len(each.data) for each in ahead) >= BULK_BYTES or "arffkit.formats.arff.bulk" in sys.modules:
            from arffkit.formats.arff.bulk import read_in_bulk

            read_in_bulk(reader, chain(ahead, remaining))
            return
    for block in ahead:
        reader.read(numbered_lines(block.data, block.first_line))
