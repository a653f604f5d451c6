"""What is wrong with a file, and where."""

from dataclasses import dataclass
from typing import ClassVar

from arffkit.errors import DataError

_MOST_SHOWN = 60


class ParseError(Exception):
    """A cause and its cure, raised by code that does not know the file or the line."""


@dataclass(frozen=True)
class Diagnostic:
    line: int
    attribute: str | None
    text: str

    def __str__(self) -> str:
        attribute = "" if self.attribute is None else f", attribute {shown(self.attribute)}"
        return f"line {self.line}{attribute}: {self.text}"


class LineError(DataError):
    """An error at one line of a file."""

    problem: Diagnostic


@dataclass
class Log:
    """Where a reader reports. This one stops at the first error, and has no interest in what Weka would do."""

    title: str
    #: The place being read.
    line: int = 1
    attribute: str | None = None
    #: Whether the log lists every problem, so that finding those that only Weka has is worth some time.
    lists_all: ClassVar[bool] = False
    #: While this is set the place is not known, so a log that would record something raises ParseError instead.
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


def shown(text: str) -> str:
    """A piece of the file, fit for a message."""
    return repr(text if len(text) <= _MOST_SHOWN else text[:_MOST_SHOWN] + "...")
