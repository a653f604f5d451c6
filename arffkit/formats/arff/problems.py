"""What is wrong with a file, and where."""

from dataclasses import dataclass
from typing import ClassVar

from arffkit.errors import DataError

_MOST_SHOWN = 60


class Flaw(Exception):
    """A cause and its cure, raised by code that does not know the file or the line."""


@dataclass(frozen=True)
class Problem:
    line: int
    attribute: str | None
    text: str

    def __str__(self) -> str:
        attribute = "" if self.attribute is None else f", attribute {shown(self.attribute)}"
        return f"line {self.line}{attribute}: {self.text}"


class PlacedError(DataError):
    """An error at one line of a file."""

    problem: Problem


@dataclass
class Log:
    """Where a reader reports. This one stops at the first error, and has no interest in what Weka would do."""

    title: str
    #: The place being read.
    line: int = 1
    attribute: str | None = None
    #: Whether the log lists every problem, so that finding those that only Weka has is worth some time.
    thorough: ClassVar[bool] = False
    #: While this is set the place is not known, so a log that would record something raises Flaw instead.
    on_trial: bool = False

    def problem(self, text: object) -> Problem:
        return Problem(self.line, self.attribute, str(text))

    def fatal(self, text: object) -> PlacedError:
        error = PlacedError(f"{self.title}, {self.problem(text)}")
        error.problem = self.problem(text)
        return error

    def error(self, text: object) -> None:
        """Something that arffkit refuses."""
        raise self.fatal(text) from None

    def weka_only(self, text: str) -> None:
        """Something that arffkit reads, and Weka refuses or misreads."""

    def doubt(self, text: str) -> None:
        """Something that both read alike, though perhaps not as its author meant."""


def shown(text: str) -> str:
    """A piece of the file, fit for a message."""
    return repr(text if len(text) <= _MOST_SHOWN else text[:_MOST_SHOWN] + "...")
