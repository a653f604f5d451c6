"""A log that lists every problem."""

from dataclasses import dataclass, field, replace
from typing import ClassVar

from arffkit.errors import counted, listed
from arffkit.formats.arff.problems import Diagnostic, Log, ParseError

MOST_LISTED = 50


class TooManyProblems(BaseException):
    """Ends the reading once the list is full."""


@dataclass
class Findings:
    """Problems in the order found. One that comes again is listed once, with all its lines."""

    lines: dict[Diagnostic, list[int | None]] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.lines)

    def add(self, problem: Diagnostic) -> None:
        lines = self.lines.setdefault(replace(problem, line=None), [])
        if lines[-1:] != [problem.line]:
            lines.append(problem.line)

    def texts(self) -> list[str]:
        return [f"{replace(problem, line=lines[0])}{_again(lines[1:])}" for problem, lines in self.lines.items()]


def _again(lines: list[int | None]) -> str:
    return f" The same on {counted(len(lines), 'later line')}: {listed(lines, 5)}." if lines else ""


@dataclass
class CheckLog(Log):
    lists_all: ClassVar[bool] = True
    problems: Findings = field(default_factory=Findings)
    ambiguities: Findings = field(default_factory=Findings)
    #: Whether arffkit refuses the file too.
    refused: bool = False
    #: Whether each problem names its file, because the data is in two.
    names_files: bool = False

    def problem(self, text: object) -> Diagnostic:
        return replace(super().problem(text), file=self.title if self.names_files else None)

    def error(self, text: object) -> None:
        self.weka_only(str(text))
        self.refused = True

    def weka_only(self, text: str) -> None:
        if self.line_unknown:
            raise ParseError(text)
        self.problems.add(self.problem(text))
        if len(self.problems) >= MOST_LISTED:
            raise TooManyProblems

    def warning(self, text: str) -> None:
        self.ambiguity(text)

    def ambiguity(self, text: str) -> None:
        if len(self.ambiguities) < MOST_LISTED:
            self.ambiguities.add(self.problem(text))
