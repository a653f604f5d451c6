"""A log that lists every problem."""

from dataclasses import dataclass, field
from typing import ClassVar

from arffkit.errors import counted, listed
from arffkit.formats.arff.problems import Diagnostic, Log, ParseError

MOST_LISTED = 50


class TooManyProblems(BaseException):
    """Ends the reading once the list is full."""


@dataclass
class Findings:
    """Problems in the order found. One that comes again is listed once, with all its lines."""

    lines: dict[tuple[str | None, str], list[int]] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.lines)

    def add(self, problem: Diagnostic) -> None:
        lines = self.lines.setdefault((problem.attribute, problem.text), [])
        if lines[-1:] != [problem.line]:
            lines.append(problem.line)

    def texts(self) -> list[str]:
        return [
            f"{Diagnostic(lines[0], attribute, text)}{_again(lines[1:])}"
            for (attribute, text), lines in self.lines.items()
        ]


def _again(lines: list[int]) -> str:
    return f" The same on {counted(len(lines), 'later line')}: {listed(lines, 5)}." if lines else ""


@dataclass
class CheckLog(Log):
    lists_all: ClassVar[bool] = True
    problems: Findings = field(default_factory=Findings)
    ambiguities: Findings = field(default_factory=Findings)
    #: Whether arffkit refuses the file too.
    refused: bool = False

    def error(self, text: object) -> None:
        self.weka_only(str(text))
        self.refused = True

    def weka_only(self, text: str) -> None:
        if self.line_unknown:
            raise ParseError(text)
        self.problems.add(self.problem(text))
        if len(self.problems) >= MOST_LISTED:
            raise TooManyProblems

    def ambiguity(self, text: str) -> None:
        if len(self.ambiguities) < MOST_LISTED:
            self.ambiguities.add(self.problem(text))
