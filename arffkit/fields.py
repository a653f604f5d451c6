"""Options as users type them, which the command line and the page both offer and parse."""

import csv
from collections.abc import Iterable
from typing import Literal, NamedTuple

from arffkit.errors import OptionError


class ReadingField(NamedTuple):
    """One keyword of ReadOptions. `takes` says whether it is one text, several, a list of columns, or yes or no."""

    name: str
    takes: Literal["text", "texts", "names", "switch"]
    metavar: str | None
    help: str

    @property
    def flag(self) -> str:
        return f"--{self.name.replace('_', '-')}"

    @property
    def label(self) -> str:
        """Its name on the page."""
        return self.name.replace("_", " ").capitalize()


READING_FIELDS = (
    ReadingField("encoding", "text", "NAME", "Text encoding, such as cp1252 or cp932.  [default: utf-8]"),
    ReadingField(
        "encoding_errors",
        "text",
        "RULE",
        "For bytes that cannot be decoded: strict refuses them, replace marks them.  [default: strict]",
    ),
    ReadingField("sheet", "text", "NAME", "A workbook's sheet, by name or number."),
    ReadingField("delimiter", "text", "CHAR", "What separates the values of a text table, such as ; or tab."),
    ReadingField("decimal", "text", "MARK", "A table's decimal mark: point or comma."),
    ReadingField("header", "switch", None, "Whether a table's first row names its columns."),
    ReadingField("missing", "texts", "TEXT", "Text that means missing."),
    ReadingField("nominal", "names", "NAMES", "Columns to read as labels."),
    ReadingField("numeric", "names", "NAMES", "Columns to read as numbers."),
    ReadingField("string", "names", "NAMES", "Columns to read as free text."),
    ReadingField("date", "names", "NAMES", "Columns to read as dates."),
)


def parse_names(lists: Iterable[str]) -> tuple[str, ...]:
    """The names in comma-separated lists. A name that holds a comma goes in double quotes."""
    rows = csv.reader((line for text in lists for line in text.splitlines()), skipinitialspace=True)
    return tuple(item.strip() for row in rows for item in row if item.strip())


def parse_named_values(pairs: Iterable[str]) -> dict[str, str]:
    """The values in texts of the form NAME=VALUE, by name."""
    values: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = (part.strip() for part in pair.partition("="))
        if not (name and equals):
            raise OptionError(f"{pair!r} has no name and value. Write it like C=10.")
        check_one_value(name, [values.setdefault(name, value), value])
    return values


def check_one_value(name: str, values: Iterable[object], advice: str = "Keep one.") -> None:
    """Raise if an option that takes one value was given different ones, so that none is dropped in silence."""
    first, *others = dict.fromkeys(values)
    if others:
        raise OptionError(f"{name} is given twice, as {first!r} and as {others[0]!r}, but it takes one value. {advice}")
