"""XRFF, the XML form of ARFF that Weka saves."""

import math
import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import IO, Any, NoReturn
from xml.parsers import expat

from arffkit.dataset.attribute import DEFAULT_DATE_FORMAT, Attribute
from arffkit.dataset.dataset import Dataset
from arffkit.errors import counted
from arffkit.formats.arff.dates import date_format
from arffkit.formats.arff.numbers import BLANKS, number_of
from arffkit.formats.arff.problems import Log, ParseError, shown
from arffkit.formats.arff.row_reader import RowReader, make_decoders
from arffkit.formats.atomic import FilePath
from arffkit.formats.options import ReadOptions
from arffkit.formats.source import (
    CHUNK_BYTES,
    MOST_ATTRIBUTES,
    MOST_LINE_BYTES,
    MOST_NESTING,
    decoding_cure,
    opened_text,
)

#: A row's value is five elements deep, and each bag adds three.
_MOST_DEPTH = 5 + 3 * MOST_NESTING
#: Weka declares ten XML attributes. The parser visits each declared one for every element.
_MOST_DECLARED = 100
_ROW_PARENTS = ["dataset", "body", "instances"]


@dataclass(slots=True)
class _Element:
    tag: str
    xml_attributes: dict[str, str]
    line: int
    children: list["_Element"] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.texts).strip(BLANKS)

    def get(self, name: str, default: str = "") -> str:
        return self.xml_attributes.get(name, default)

    def find(self, *tags: str) -> list["_Element"]:
        """The elements at the end of this path of tags."""
        found = [self]
        for tag in tags:
            found = [child for parent in found for child in parent.children if child.tag == tag]
        return found


def read(path: FilePath, options: ReadOptions, log: Log) -> Dataset:
    """Read a .xrff or .xrff.gz file. The attribute that it marks as the class becomes the class."""
    with opened_text(path, options) as stream:
        try:
            return _dataset(_Parser(options.encoding, log), stream, log, os.fspath(path))
        except ParseError as error:
            raise log.fatal(error) from None


def _dataset(parser: "_Parser", stream: IO[Any], log: Log, source: str) -> Dataset:
    rows = parser.rows(stream)
    first = next(rows, None)  # The header is complete once a row has been parsed.
    root = parser.root
    declarations = root.find("header", "attributes", "attribute")
    reader = _InstanceReader(_attributes(declarations, log), log)
    marked = [column for column, each in enumerate(declarations) if each.get("class") == "yes"]
    if len(marked) > 1:
        log.line = declarations[marked[1]].line
        raise ParseError('more than one attribute has class="yes". Keep it on one.')
    if first:
        reader.add(first)
    for row in rows:
        reader.add(row)
    notes = "\n".join(each.text for each in root.find("header", "notes"))
    data = reader.dataset(root.get("name"))
    return replace(data, class_index=marked[0] if marked else None, description=notes, source=source)


class _Parser:
    """Builds the tree of elements, but hands over each row instead of keeping it.

    It refuses every entity but XML's own, so a file can neither expand without end nor include another file.
    """

    def __init__(self, encoding: str | None, log: Log) -> None:
        self._log, self._declared = log, 0
        self._open = [_Element("", {}, 1)]
        self._finished_rows: list[_Element] = []
        # Text in an encoding that the user names reaches the parser as UTF-8, whatever the file declares.
        self._expat = parser = expat.ParserCreate("utf-8" if encoding else None)
        parser.buffer_text = parser.specified_attributes = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = lambda text: self._open[-1].texts.append(text)
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self._entity
        parser.AttlistDeclHandler = self._count_declared

    @property
    def root(self) -> _Element:
        return self._open[0].children[0]

    def rows(self, stream: IO[Any]) -> Iterator[_Element]:
        size = 0
        while chunk := stream.read(CHUNK_BYTES):
            self._parse(chunk, is_last=False)
            size += len(chunk)
            if size - self._expat.CurrentByteIndex > MOST_LINE_BYTES:
                self._refuse(f"a tag or comment is longer than the limit of {MOST_LINE_BYTES >> 20} MiB. Shorten it.")
            yield from self._finished_rows
            self._finished_rows.clear()
        self._parse(b"", is_last=True)
        yield from self._finished_rows

    def _parse(self, chunk: str | bytes, is_last: bool) -> None:
        try:
            self._expat.Parse(chunk, is_last)
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            cure = f" {decoding_cure()}" if cause == expat.errors.XML_ERROR_INVALID_TOKEN else ""
            self._refuse(f"this is not valid XML: {cause}. Check that the file is whole, or save it again.{cure}")
        except (ValueError, LookupError) as error:  # The file declares an encoding that the parser lacks.
            self._refuse(f"cannot be decoded: {error}. {decoding_cure()}")

    def _refuse(self, text: str) -> NoReturn:
        self._log.line, self._log.attribute = self._expat.CurrentLineNumber, None
        raise ParseError(text)

    def _entity(self, name: str, *_: object) -> None:
        self._refuse(f"the XML entity {shown(name)} is not allowed. Write its text in its place.")

    def _count_declared(self, *_: object) -> None:
        self._declared += 1
        if self._declared > _MOST_DECLARED:
            self._refuse(f"the DOCTYPE declares more XML attributes than the limit of {_MOST_DECLARED}. Remove it.")

    def _start(self, tag: str, xml_attributes: dict[str, str]) -> None:
        depth = len(self._open)
        if depth == 1 and tag != "dataset":
            self._refuse(f"expected <dataset>, found {shown(tag)}. Give an XRFF file, as Weka saves it.")
        if depth > _MOST_DEPTH:
            self._refuse(f"elements are nested deeper than the limit of {_MOST_DEPTH}. Flatten the bags.")
        element = _Element(tag, xml_attributes, self._expat.CurrentLineNumber)
        self._open[-1].children.append(element)
        self._open.append(element)

    def _end(self, tag: str) -> None:
        self._open.pop()
        if tag != "instance":
            return
        parents = [each.tag for each in self._open[1:]]
        if parents == _ROW_PARENTS:
            self._finished_rows.append(self._open[-1].children.pop())
            self._open[-1].texts.clear()
        elif parents[-2:] != ["value", "instances"]:
            self._refuse("this <instance> is out of place. Put the rows inside <body><instances>.")


def _attributes(declarations: list[_Element], log: Log) -> tuple[Attribute, ...]:
    if not declarations:
        raise ParseError(
            "no attribute is declared. Put an <attribute> for each column in <attributes>, above the rows."
        )
    if len(declarations) > MOST_ATTRIBUTES:
        raise ParseError(f"there are more attributes than the limit of {MOST_ATTRIBUTES:,}. Keep fewer.")
    attributes: dict[str, Attribute] = {}
    for declaration in declarations:
        log.line, log.attribute = declaration.line, declaration.get("name")
        if not log.attribute or log.attribute in attributes:
            raise ParseError("its name is absent, or an earlier attribute has it. Give each attribute its own name.")
        attributes[declaration.get("name")] = _attribute(declaration, log)
    return tuple(attributes.values())


def _attribute(declaration: _Element, log: Log) -> Attribute:
    weights = [each.text for each in declaration.find("metadata", "property") if each.get("name") == "weight"]
    attribute = Attribute(declaration.get("name"), weight=number_of(weights[-1], log) if weights else 1.0)
    match declaration.get("type"):
        case "numeric":
            return attribute
        case "string":
            return replace(attribute, kind="string")
        case "nominal":
            return replace(attribute, kind="nominal", labels=_labels(declaration))
        case "date":
            pattern = date_format(declaration.get("format") or DEFAULT_DATE_FORMAT).pattern
            return replace(attribute, kind="date", date_format=pattern)
        case "relational":
            inner = _attributes(declaration.find("attributes", "attribute"), log)
            return replace(attribute, kind="relational", inner=inner)
        case other:
            raise ParseError(f"{shown(other)} is not a type. Use numeric, nominal, string, date or relational.")


def _labels(declaration: _Element) -> tuple[str, ...]:
    labels = Counter(label.text for label in declaration.find("labels", "label"))
    if len(labels) < labels.total():
        raise ParseError(f"the label {shown(labels.most_common(1)[0][0])} is listed twice. Keep one.")
    return tuple(labels)


class _InstanceReader(RowReader):
    """Gathers rows from <instance> elements, with the decoders that ARFF rows use."""

    def __init__(self, attributes: tuple[Attribute, ...], log: Log) -> None:
        super().__init__(attributes, make_decoders(attributes, log), log)

    def add(self, instance: _Element) -> None:
        log, cells = self.log, instance.find("value")
        log.line, log.attribute = instance.line, None
        weight = number_of(instance.get("weight"), log) if instance.get("weight") else 1.0
        is_sparse = instance.get("type") == "sparse"
        pairs = self._indexed(cells) if is_sparse else list(enumerate(cells))
        if not is_sparse and len(cells) != len(self.attributes):
            log.error(
                f"the row has {counted(len(cells), 'value')} for {counted(len(self.attributes), 'attribute')}. "
                'Give one for each, with <value missing="yes"/> for a missing one.'
            )
            return
        values = [self._cell_value(column, cell) for column, cell in pairs]
        self.rows.append(values, [column for column, _ in pairs] if is_sparse else None, weight)

    def _indexed(self, cells: list[_Element]) -> list[tuple[int, _Element]]:
        """A sparse row's values with their columns, in rising order."""
        width, by_column = len(self.attributes), {}
        for cell in cells:
            index = cell.get("index").strip()
            column = int(index) - 1 if index.isdecimal() and len(index) < 10 else -1
            if not 0 <= column < width or column in by_column:
                raise ParseError(f"the index {shown(index)} is repeated or out of range. Use 1 to {width}, once each.")
            by_column[column] = cell
        self.report_omitted(by_column)
        return sorted(by_column.items())

    def _cell_value(self, column: int, cell: _Element) -> float:
        if cell.get("missing") == "yes":
            return math.nan
        attribute, text = self.attributes[column], cell.text
        self.log.line, self.log.attribute = cell.line, attribute.name
        if attribute.kind == "relational":
            return self._bag_index(column, cell)
        if text == "?" and attribute.kind != "string" and text not in attribute.labels:
            self.log.weka_only('Weka refuses ? in XRFF. Write <value missing="yes"/>.')
            return math.nan
        try:
            return self.decoders[column].decode(text)
        except ParseError as error:
            self.log.error(error)
            return math.nan

    def _bag_index(self, column: int, cell: _Element) -> float:
        reader, bags = _InstanceReader(self.attributes[column].inner, self.log), self.objects[column].objects
        for instance in cell.find("instances", "instance"):
            reader.add(instance)
        bags.append(reader.dataset(self.attributes[column].name))
        return len(bags) - 1.0
