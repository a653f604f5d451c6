"""C4.5's pair of files: NAME.names declares the class and the attributes, and NAME.data or NAME.test holds rows."""

import io
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np

from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.labels import label_number, strings_as_labels
from arffkit.errors import DataError, counted, note
from arffkit.formats.arff.blocks import Block, blocks
from arffkit.formats.arff.problems import Log, ParseError, shown
from arffkit.formats.arff.reader import read_rows
from arffkit.formats.arff.row_reader import RowReader, make_decoders
from arffkit.formats.arff.tokens import MISSING, token_of
from arffkit.formats.atomic import FilePath
from arffkit.formats.options import ReadOptions
from arffkit.formats.source import CHUNK_BYTES, MOST_ATTRIBUTES, opened, utf8_content

_ROW_FILE = re.compile(r"(?i)(.*)\.(data|test)(\.gz)?", re.DOTALL)
_BEFORE_COMMENT = re.compile(r"(?:[^\\|]++|\\.?)*+")
_ITEM = re.compile(r"(?:^|,)((?:[^\\,]++|\\.?)*+)")
_DECLARATION = re.compile(r"((?:[^\\:]++|\\.)++):(.*)")
#: A period ends a declaration in the middle of a line only if another follows, so that St. Louis is one label.
_NEXT_DECLARATION = re.compile(r"(?<!\\)\.\s++(?=[^:,.]++:)")
_PLAIN_BYTES = bytes(code for code in range(0x21, 0x100) if code not in b"'\"%{}\\|,") + b"\r"
_SAMPLE_LINES = 1000


@dataclass(frozen=True)
class Names:
    """What a .names file declares. An attribute that does not list its labels is a string until the rows are read."""

    attributes: tuple[Attribute, ...]
    ignored: frozenset[int]
    class_index: int


def names_file(path: FilePath) -> str | None:
    """The .names file that declares the rows of this .data or .test file, if there is one.

    Most of UCI's .names files are prose. So it counts only if it can be parsed, and the first row fits it.
    """
    match = _ROW_FILE.fullmatch(os.fspath(path))
    if not match or not (names_path := _first_existing(match[1], ".names")):
        return None
    try:
        names = _read_names(names_path, ReadOptions(encoding_errors="replace"), Log(names_path))
    except DataError:
        return None
    return names_path if _fits(_first_row(path), names) else None


def read(path: FilePath, options: ReadOptions, log: Log) -> Dataset:
    """Read a .data or .test file under its .names file, or a .names file with the rows of its .data file."""
    source = os.fspath(path)
    names_path = names_file(source) or source
    log.title = names_path
    names = _read_names(names_path, options, log)
    rows_path = log.title = source if names_path != source else _data_file(source)
    data = strings_as_labels(_read_rows(bytes(utf8_content(rows_path, options)), names, options, log))
    if source.lower().removesuffix(".gz").endswith(".data"):
        note(f"{source}: taking the attributes and the class from {names_path}.")
    data = replace(data, relation=Path(names_path).stem, source=source, class_index=names.class_index)
    kept = [column for column in range(len(names.attributes)) if column not in names.ignored]
    return data.select(kept) if names.ignored else data


def _first_existing(stem: str, *extensions: str) -> str | None:
    paths = (stem + spelling for extension in extensions for spelling in (extension, extension.upper()))
    return next(filter(os.path.isfile, paths), None)


def _data_file(names_path: str) -> str:
    stem = names_path[: -len(".names")]
    if found := _first_existing(stem, ".data", ".data.gz"):
        return found
    raise DataError(
        f"{names_path}: a .names file holds no rows, and {Path(stem).name}.data is not beside it. "
        "Put both in one folder, or give the .data file alone to read it as a table."
    )


def _first_row(path: FilePath) -> list[str]:
    with opened(path) as file:
        lines = file.read(CHUNK_BYTES).decode("utf-8-sig", "replace").splitlines()
    return next((_items(text) for text in map(_uncommented, islice(lines, _SAMPLE_LINES)) if text), [])


def _fits(cells: list[str], names: Names) -> bool:
    """Whether at least half of the values suit their attributes, which allows for a mistake but not for a header."""
    if len(cells) != len(names.attributes):
        return False
    return 2 * sum(map(_suits, cells, names.attributes)) >= len(cells)


def _suits(cell: str, attribute: Attribute) -> bool:
    if attribute.kind == "string":
        return cell != attribute.name
    if attribute.is_nominal:
        return cell in (MISSING, *attribute.labels) or cell.removesuffix(".") in attribute.labels
    return cell == MISSING or label_number(cell.removesuffix(".")) is not None


def _uncommented(line: str) -> str:
    """The line up to a |, without the spaces around it."""
    match = _BEFORE_COMMENT.match(line) if "|" in line else None
    return (match[0] if match else line).strip()


def _items(text: str) -> list[str]:
    """The comma-separated items of a list or a row. A backslash takes the next character as it is."""
    if "\\" not in text:
        return [item.strip() for item in text.split(",")]
    return [_unescaped(item) for item in _ITEM.findall(text)]


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text.strip())


def _without_period(text: str) -> str:
    return text if text.endswith("\\.") else text.removesuffix(".")


def _lines(content: bytes, first: int = 1) -> Iterator[tuple[int, str]]:
    return enumerate((line.decode() for line in content.splitlines()), first)


def _entries(content: bytes, log: Log) -> Iterator[str]:
    """The list of classes, then each declaration. One that ends its line with a comma or a colon goes on."""
    parts: list[str] = []
    for log.line, line in _lines(content):
        if text := _uncommented(line):
            parts.append(text)
            if not text.endswith((",", ":")):
                entries = _NEXT_DECLARATION.split(_without_period(" ".join(parts)))
                if len(parts) > 1 or len(entries) > 1 or re.search(r"""[\\'"]""", text):
                    log.weka_only("Weka needs one whole declaration on each line, with no quote or backslash.")
                yield from entries
                parts = []
    if parts:
        yield " ".join(parts)


def _read_names(path: str, options: ReadOptions, log: Log) -> Names:
    entries = _entries(bytes(utf8_content(path, options)), log)
    try:
        classes = _items(next(entries, ""))
        declared: dict[str, Attribute | None] = {}
        for entry in entries:
            name, attribute = _declaration(entry, log)
            if name in declared:
                raise ParseError(f"the attribute {shown(name)} is declared twice. Rename one.")
            declared[name] = attribute
            if len(declared) > MOST_ATTRIBUTES:
                raise ParseError(f"there are more attributes than the limit of {MOST_ATTRIBUTES:,}. Keep fewer.")
        log.line = 1
        return _with_class(declared, classes, log)
    except ParseError as error:
        raise log.fatal(f"{error} If this file is only a description, give the .data file instead.") from None


def _declaration(entry: str, log: Log) -> tuple[str, Attribute | None]:
    """A name and its attribute, which is None if the column is to be ignored."""
    match = _DECLARATION.fullmatch(entry)
    if not match:
        raise ParseError(f"expected a declaration such as 'mass: continuous.', found {shown(entry)}.")
    name, items = _unescaped(match[1]), _items(match[2])
    return name, None if items == ["ignore"] else _attribute(name, items, log)


def _attribute(name: str, items: list[str], log: Log) -> Attribute:
    if items == ["continuous"]:
        return Attribute(name)
    if len(items) == 1 and re.fullmatch(r"discrete(\s+\d+)?|symbolic", items[0]):
        log.weka_only(f"Weka takes {shown(items[0])} for a label. List the labels instead.")
        return Attribute(name, "string")
    if "" in items or len(set(items)) < len(items):
        raise ParseError(f"a label of {shown(name)} is empty or repeated. List each once, with commas between them.")
    return Attribute(name, "nominal", tuple(items))


def _with_class(declared: dict[str, Attribute | None], classes: list[str], log: Log) -> Names:
    """The first entry lists the labels of a last column, which Weka calls Class. C5.0 may name an attribute there."""
    if not declared or (len(classes) == 1 and classes != ["continuous"] and not declared.get(classes[0])):
        raise ParseError("expected the class labels, as in 'yes, no.', and then a line for each attribute.")
    if len(classes) == 1:
        log.weka_only(f"Weka takes {shown(classes[0])} for the only class label. List the labels instead.")
    name = classes[0]
    if len(classes) > 1 or name not in declared:
        name = "Class"
        while name in declared:
            log.weka_only("Weka calls the class Class, and an attribute has that name. Rename the attribute.")
            name += "_"
        declared = {**declared, name: _attribute(name, classes, log)}
    attributes = tuple(attribute or Attribute(each, "string") for each, attribute in declared.items())
    ignored = frozenset(column for column, attribute in enumerate(declared.values()) if attribute is None)
    return Names(attributes, ignored, list(declared).index(name))


def _read_rows(content: bytes, names: Names, options: ReadOptions, log: Log) -> Dataset:
    """The rows are rewritten as ARFF rows, so that a large file is read as quickly as an ARFF file."""
    decoders = make_decoders(names.attributes, log, names.ignored)
    for decoder in decoders:
        decoder.add_missing(*map(token_of, options.missing))
    reader = RowReader(names.attributes, decoders, log)
    read_rows(reader, (_as_arff(block, names, log) for block in blocks(io.BytesIO(content), log)))
    return reader.dataset("")


def _as_arff(block: Block, names: Names, log: Log) -> Block:
    # A row may end with a period, unless that could be part of a label.
    drops_period = not any(label.endswith(".") for label in names.attributes[-1].labels)
    data = block.data.replace(b", ", b",") if b" " in block.data else block.data
    if not log.lists_all and _is_plain(data, len(names.attributes)):
        return Block(block.first_line, _without_final_periods(data) if drops_period else data)
    lines = _lines(block.data, block.first_line)
    rows = [_arff_row(line, names, drops_period, log) + "\n" for log.line, line in lines]
    return Block(block.first_line, "".join(rows).encode())


def _without_final_periods(data: bytes) -> bytes:
    """The lines with a space in place of each period that ends one."""
    codes = np.frombuffer(data + b"\n", np.uint8)
    final = (codes[:-1] == ord(".")) & (codes[1:] <= ord("\r"))
    return np.where(final, np.uint8(ord(" ")), codes[:-1]).tobytes() if final.any() else data


def _is_plain(data: bytes, width: int) -> bool:
    """Whether every line is blank or has the right number of values, and none of them needs quotes in ARFF."""
    commas = data.translate(None, _PLAIN_BYTES)
    return set(commas.split(b"\n")) <= {b"", b"," * (width - 1)}


def _arff_row(line: str, names: Names, drops_period: bool, log: Log) -> str:
    if not (text := _uncommented(line)):
        return ""
    cells, log.attribute = _items(_without_period(text) if drops_period else text), None
    if len(cells) != len(names.attributes):
        log.error(
            f"the row has {counted(len(cells), 'value')}, and the .names file declares {len(names.attributes)} with "
            "the class. Write ? for a missing value, and a backslash before a comma inside a value."
        )
        return ""
    if log.lists_all and _has_spaced_label(line, names):
        log.weka_only("Weka keeps the spaces around a label, and then does not know it. Remove them.")
    return ",".join([cell if cell == MISSING else token_of(cell) for cell in cells])


def _has_spaced_label(line: str, names: Names) -> bool:
    cells = line.partition("|")[0].split(",")
    return any(each.is_nominal and cell != cell.strip() for each, cell in zip(names.attributes, cells, strict=False))
