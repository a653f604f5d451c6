"""What `replay` returns, with its text and its plain data."""

from dataclasses import dataclass
from typing import Any

from arffkit.api.notebook import ShownAsText
from arffkit.errors import counted, listed
from arffkit.replays.comparing import Difference, Findings
from arffkit.reports.columns import without_control_codes

_MOST_LISTED = 40


@dataclass(frozen=True, repr=False)
class ReplayedRun:
    """One run of a saved output, beside arffkit's own."""

    #: Its number in the output, from 1.
    number: int
    #: The line of the output at which it starts.
    line: int
    #: Its scheme and test mode, in a few words.
    title: str
    findings: Findings
    #: The commands that repeat it.
    commands: tuple[str, ...] = ()
    #: What `evaluate`, `cluster`, `associate` or `select` returned.
    result: Any = None
    #: Why it could not be replayed, if it could not.
    error: str | None = None
    #: What else to try if it differs, since an output does not record everything.
    advice: str = ""

    @property
    def compared(self) -> int:
        """The number of saved figures that were compared."""
        return sum(self.findings.compared.values())

    @property
    def differences(self) -> list[Difference]:
        """Each has the output's `line`, `where` in the report it is, and the `saved` and the `replayed` text."""
        return self.findings.differences

    @property
    def matches(self) -> bool:
        """Whether figures were compared, and none differs."""
        return self.compared > 0 and not self.differences

    def to_dict(self) -> dict[str, Any]:
        return {
            "run": self.number,
            "line": self.line,
            "title": self.title,
            "matches": self.matches,
            "commands": list(self.commands),
            "compared": self.findings.compared,
            "differences": [difference._asdict() for difference in self.differences],
            "not_compared": [{"line": number, "text": text} for number, text in self.findings.not_compared],
            "error": self.error,
        }

    def __str__(self) -> str:
        lines = [f"Run {self.number}, line {self.line}: {self.title}", *(f"  {line}" for line in self.commands)]
        if self.error:
            lines.append(f"Not replayed: {self.error}")
        else:
            lines += self._verdict()
        if skipped := self.findings.not_compared:
            where = f"line{'s' * (len(skipped) > 1)} {listed(line.number for line in skipped)}"
            lines.append(f"Not compared, since arffkit prints nothing like it: {where}.")
        return "\n".join(map(without_control_codes, lines))

    def _verdict(self) -> list[str]:
        figures = f"{counted(self.compared, 'figure')} compared ({listed(self.findings.compared)})"
        if self.matches:
            return [f"Matches: {figures}."]
        lines = [f"Differs: {counted(len(self.differences), 'difference')}, with {figures}."]
        for line, where, saved, replayed in self.differences[:_MOST_LISTED]:
            lines.append(f"  Line {line}, {where}" if line else f"  In the {where}")
            lines += [f"    saved:    {saved or '(nothing)'}", f"    replayed: {replayed or '(nothing)'}"]
        if len(self.differences) > _MOST_LISTED:
            lines.append(f"  There are {len(self.differences) - _MOST_LISTED:,} more. The JSON form has them all.")
        return [*lines, self.advice] if self.advice else lines

    def __repr__(self) -> str:
        verdict = "not replayed" if self.error else "matches" if self.matches else "differs"
        return f"<Run {self.number}, {self.title}: {verdict}>"


@dataclass(frozen=True, repr=False)
class Replay(ShownAsText):
    """A saved output, run again. It prints each run's command, and the figures that differ."""

    #: A ReplayedRun for each run and each re-evaluation, in the output's order.
    runs: tuple[ReplayedRun, ...]

    @property
    def matches(self) -> bool:
        """Whether every run was replayed, and matches."""
        return bool(self.runs) and all(run.matches for run in self.runs)

    @property
    def differences(self) -> list[Difference]:
        """Those of all the runs."""
        return [difference for run in self.runs for difference in run.differences]

    @property
    def headline(self) -> str:
        matching, failed = sum(run.matches for run in self.runs), sum(bool(run.error) for run in self.runs)
        tallies = {"matching": matching, "differing": len(self.runs) - matching - failed, "not replayed": failed}
        return f"{counted(len(self.runs), 'run')}: {listed(f'{n} {word}' for word, n in tallies.items() if n)}"

    def __bool__(self) -> bool:
        return self.matches

    def to_dict(self) -> dict[str, Any]:
        """What the command prints as JSON."""
        return {"matches": self.matches, "runs": [run.to_dict() for run in self.runs]}

    def __str__(self) -> str:
        return "\n\n".join([*map(str, self.runs), *[f"{self.headline}."] * (len(self.runs) > 1)])

    def __repr__(self) -> str:
        return f"<Replay of {self.headline}>"
