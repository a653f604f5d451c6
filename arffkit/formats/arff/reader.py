"""Reading an ARFF file."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.formats.arff.header import HeaderReader
from arffkit.formats.arff.problems import Log
from arffkit.formats.arff.row_reader import RowReader, make_decoders
from arffkit.formats.arff.source import Block, Source, blocks, opened, title_of
from arffkit.formats.arff.tokens import numbered_lines


def read_arff(source: Source, *, encoding: str | None = None) -> Dataset:
    """Read a path (.arff or .arff.gz), or an open text or binary file. The encoding is UTF-8 unless given."""
    return read_with_log(source, encoding, Log(title_of(source)))


def read_with_log(source: Source, encoding: str | None, log: Log) -> Dataset:
    with opened(source, encoding) as stream:
        remaining = blocks(stream, log)
        header, first_rows = read_header(remaining, log)
        attributes = header.attributes
        reader = RowReader(attributes, make_decoders(attributes, log, header.broken), log)
        reader.read(first_rows)
        for block in remaining:
            reader.read(numbered_lines(block.data, block.first_line))
    return replace(reader.dataset(header.relation or ""), description=header.description, source=log.title)


def read_header(remaining: Iterator[Block], log: Log) -> tuple[HeaderReader, Iterator[tuple[int, str]]]:
    """The header, and the lines that follow it in its last block."""
    header, blank = HeaderReader(log), True
    for block in remaining:
        blank = blank and block.data.isspace()
        lines = numbered_lines(block.data, block.first_line)
        for number, line in lines:
            header.feed(number, line)
            if header.done:
                return header, chain([(number, header.rest)], lines)
    if blank:
        raise DataError(f"{log.title}: the file is empty. Give a file with @relation, @attribute and @data lines.")
    log.attribute = None
    raise log.fatal("the file ends before @data. Check that it is whole, and put a line @data after the attributes.")
