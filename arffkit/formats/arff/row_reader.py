"""Reading rows, token by token."""

import math
import re
from collections.abc import Collection, Iterable, Sequence
from operator import call, lt
from typing import Any

from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset
from arffkit.errors import counted
from arffkit.formats.arff.decoders import Dates, Decoder, Labels, Numbers, Objects
from arffkit.formats.arff.numbers import weight_of
from arffkit.formats.arff.problems import Log, ParseError, shown
from arffkit.formats.arff.rows import Rows
from arffkit.formats.arff.tokens import numbered_lines, printable, require_closed, text_of, tokenize

_INDEX = re.compile(r"[+-]?0*[0-9]{1,10}")
_EMPTY_FIELD = re.compile(r"^\s*,|,\s*,|,\s*$")


class RowReader:
    """Call `read` with the lines of rows, and then `dataset`."""

    def __init__(
        self, attributes: tuple[Attribute, ...], decoders: Sequence[Decoder], log: Log, bag: Attribute | None = None
    ) -> None:
        self.attributes, self.decoders, self.log = attributes, decoders, log
        self.rows = Rows()
        self.objects = {column: each for column, each in enumerate(decoders) if isinstance(each, Objects)}
        #: The columns that a sparse row cannot omit without a report.
        self.required = [column for column, each in enumerate(decoders) if _is_required(each, log)]
        self._converters = [float if isinstance(each, Numbers) else each.__getitem__ for each in decoders]
        # A bag reports its problems while it is decoded, so it must not be decoded twice.
        self._has_fast_path = not any(isinstance(each, Bags) for each in self.objects.values())
        self._prefix = f"{bag.name}." if bag else ""
        self._bag_name = bag.name if bag else None

    def dataset(self, relation: str) -> Dataset:
        return self.rows.dataset(relation, self.attributes, self.objects)

    def read(self, lines: Iterable[tuple[int, str]]) -> None:
        for number, line in lines:
            if tokens := tokenize(line):
                self.log.line = number
                try:
                    self._row(tokens, line)
                except ParseError as error:
                    self.log.attribute = self._bag_name
                    self.log.error(error)

    def _row(self, tokens: list[str], line: str) -> None:
        width = len(self.attributes)
        if tokens[0] == "{":
            columns, cells, rest = self._pairs(tokens)
        else:
            columns, cells, rest = None, tokens[:width], tokens[width:]
            if len(cells) < width or (rest and rest[0] != "{") or ("{" in line and "{" in cells):
                self._miscounted(tokens, line)
                return
        values = self._fast_values(columns, cells, line) or self._values(columns or range(len(cells)), cells)
        self.log.attribute = self._bag_name
        self.rows.append(values, columns, weight_of(rest, self.log) if rest else 1.0)

    def _fast_values(self, columns: list[int] | None, cells: list[str], line: str) -> list[float] | None:
        """The values of a plain row, with little or no Python code run for each. None if it is not plain."""
        # Python's float also takes 1_000, other scripts' digits, inf and nan.
        if not self._has_fast_path or "_" in line or "\\" in line or not line.isascii():
            return None
        converters = self._converters if columns is None else map(self._converters.__getitem__, columns)
        try:
            if "?" not in line:
                values = list(map(call, converters, cells))
                return values if math.isfinite(sum(values)) else None
            pairs = zip(converters, cells, strict=False)
            values = [math.nan if cell == "?" else convert(cell) for convert, cell in pairs]
        except (ValueError, ParseError):
            return None
        return values if sum(map(math.isfinite, values)) + cells.count("?") == len(cells) else None

    def _values(self, columns: Iterable[int], cells: list[str]) -> list[float]:
        values = []
        for column, cell in zip(columns, cells, strict=True):
            value = self.decoders[column].get(cell)
            values.append(self._value(column, cell) if value is None else value)
        return values

    def _value(self, column: int, cell: str) -> float:
        self._point_at(column)
        try:
            return self.decoders[column][cell]
        except ParseError as error:
            self.log.error(error)
            return math.nan

    def _point_at(self, column: int) -> None:
        self.log.attribute = self._prefix + self.attributes[column].name

    def _miscounted(self, tokens: list[str], line: str) -> None:
        require_closed(tokens[-1])
        width, count = len(self.attributes), tokens.index("{") if "{" in tokens else len(tokens)
        self._point_at(min(count, width - 1))
        self.log.error(_miscount(tokens[:count], width, line))

    def _pairs(self, tokens: list[str]) -> tuple[list[int] | None, list[str], list[str]]:
        """A sparse row's columns, its values, and what follows its closing brace."""
        if "}" not in tokens:
            require_closed(tokens[-1])
            raise ParseError("the sparse row has no closing }. Keep it on one line, and quote values that hold a %.")
        end = tokens.index("}")
        columns = self._indices(tokens[1:end:2])
        if end % 2 == 0:
            raise ParseError(
                f"the index {columns[-1]} has no value. Write pairs of index and value, as in {{0 1.5, 3 yes}}."
            )
        self.report_omitted(columns)
        return columns, tokens[2:end:2], tokens[end + 1 :]

    def _indices(self, tokens: list[str]) -> list[int]:
        digits, width = "".join(tokens), len(self.attributes)
        plain = digits.isascii() and digits.isdigit() and max(map(len, tokens)) < 10
        columns = list(map(int if plain else self._index, tokens))
        if not all(map(lt, columns, columns[1:])):
            late = next(place for place in range(1, len(columns)) if columns[place] <= columns[place - 1])
            raise ParseError(
                f"the index {columns[late]} comes after {columns[late - 1]}. Write each once, in rising order."
            )
        if columns and not 0 <= columns[0] <= columns[-1] < width:
            outside = columns[0] if columns[0] < 0 else columns[-1]
            raise ParseError(
                f"there is no index {outside}. Count from 0: the last of {counted(width, 'attribute')} is {width - 1}."
            )
        return columns

    def _index(self, token: str) -> int:
        text = text_of(token, self.log)
        if len(text) > 100 or not _INDEX.fullmatch(text):
            raise ParseError(
                f"{shown(text)} is not an index. Write pairs of index and value, as in {{0 1.5, 3 yes}}, "
                "and quote values that hold a space."
            )
        return int(text)

    def report_omitted(self, written: Iterable[int]) -> None:
        """Report the required columns that a sparse row leaves out."""
        for column in sorted(set(self.required).difference(written)) if self.required else ():
            self._point_at(column)
            if column in self.objects:
                self.log.weka_only(
                    "the sparse row omits it, so Weka gives it another row's value. Write it, even if empty."
                )
            else:
                self.log.error("an omitted value is the first label, and there are no labels. Write it as missing.")


def _is_required(decoder: Decoder, log: Log) -> bool:
    return (
        not decoder.attribute.labels if isinstance(decoder, Labels) else log.lists_all and isinstance(decoder, Objects)
    )


def _miscount(cells: list[str], width: int, line: str) -> str:
    count = f"the row has {counted(len(cells), 'value')} for {counted(width, 'attribute')}"
    if len(cells) > width:
        return (
            f"{count}, so {shown(printable(' '.join(cells[width:])))} would be lost. Remove what is extra, "
            "put a value that holds a space, comma or quote in quotes, and write decimals with a point."
        )
    if cells[0].lower() in ("@attribute", "@data", "@relation"):
        return f"found {cells[0]} among the rows. A file has one header, and it ends at the first @data."
    if line.count(";") == width - 1:
        return f"{count}. Separate values with commas, not semicolons."
    if "{" in line or "%" in line:
        return f"{count}. Give each a value, and put values that hold a brace or % in quotes."
    empty = "An empty field is not a value:" if _EMPTY_FIELD.search(line) else "Keep the row on one line, and"
    return f"{count}. {empty} write ? for each missing value."


class Bags(Objects):
    def __init__(self, attribute: Attribute, log: Log) -> None:
        super().__init__(attribute, log)
        self._inner = make_decoders(attribute.inner, log)

    def build(self, text: str) -> Any:
        inner, line = self.attribute.inner, self.log.line
        # Each bag numbers its own strings and bags.
        decoders = [type(each)(each.attribute, self.log) if isinstance(each, Objects) else each for each in self._inner]
        reader = RowReader(inner, decoders, self.log, self.attribute)
        reader.read((line, row) for _, row in numbered_lines(text.encode(), 1))
        return reader.dataset(self.attribute.name)


def make_decoders(attributes: Sequence[Attribute], log: Log, broken: Collection[int] = ()) -> list[Decoder]:
    """A decoder for each attribute. Values in `broken` columns are not judged."""
    kinds = {"nominal": Labels, "string": Objects, "date": Dates, "relational": Bags}
    numbers = Numbers(Attribute(""), log)
    return [
        numbers if each.kind == "numeric" else (Decoder if column in broken else kinds[each.kind])(each, log)
        for column, each in enumerate(attributes)
    ]
