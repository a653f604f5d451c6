"""What is wrong with a file, and where."""

from dataclasses import dataclass
from typing import ClassVar

from arffkit.errors import DataError, warn

_MOST_SHOWN = 60


class ParseError(Exception):
    """A cause and its cure, raised by code that does not know the file or the line."""


@dataclass(frozen=True)
class Diagnostic:
    """A problem and its place."""

    line: int | None
    attribute: str | None
    text: str
    #: The file, where a list holds the problems of more than one.
    file: str | None = None

    def __str__(self) -> str:
        line = None if self.line is None else f"line {self.line}"
        attribute = None if self.attribute is None else f"attribute {shown(self.attribute)}"
        return f"{', '.join(filter(None, (self.file, line, attribute)))}: {self.text}"


class LineError(DataError):
    """An error at one line of a file."""

    problem: Diagnostic


@dataclass
class Log:
    """Where a reader reports problems. This one raises at the first error, and ignores what only Weka refuses."""

    title: str
    #: The place being read.
    line: int = 1
    attribute: str | None = None
    #: Whether the log lists every problem. Only then do readers spend time looking for those that only Weka has.
    lists_all: ClassVar[bool] = False
    #: Set while the scanner's tokens are decoded. Their lines are unknown, so reports raise ParseError.
    line_unknown: bool = False

    def problem(self, text: object) -> Diagnostic:
        return Diagnostic(self.line, self.attribute, str(text))

    def fatal(self, text: object) -> LineError:
        error = LineError(f"{self.title}, {self.problem(text)}")
        error.problem = self.problem(text)
        return error

    def error(self, text: object) -> None:
        """Something that arffkit refuses."""
        raise self.fatal(text) from None

    def weka_only(self, text: str) -> None:
        """Something that arffkit reads, and Weka refuses or misreads."""

    def ambiguity(self, text: str) -> None:
        """Something that both read alike, though perhaps not as its author meant."""

    def warning(self, text: str) -> None:
        """An ambiguity that is likely enough to be a mistake that every reader of the file is told."""
        warn(f"{self.title}, {self.problem(text)}")


def shown(text: str) -> str:
    """A piece of the file, fit for a message."""
    return repr(text if len(text) <= _MOST_SHOWN else text[:_MOST_SHOWN] + "...")
