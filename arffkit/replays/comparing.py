"""Comparing the figures of a saved run with those of arffkit's report of the same run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from arffkit.replays.parts import BY_CLASS, FIGURE, SUMMARY, class_rows, parts_of, summary_rows
from arffkit.replays.reading import Line, SavedRun

#: Lines of the summary that a report has only for some results. If arffkit's lacks one, the results differ.
_SOMETIMES_PRINTED = (
    "Correctly Classified Instances",
    "Correlation coefficient",
    "UnClassified Instances",
    "Ignored Class Unknown Instances",
)
_ONE_NUMBER = re.compile(r"-?\d+(\.\d+)?(E-?\d+)?")
#: A rule's confidence and the measures after it, of which Weka 3.6 prints only the first.
_RULE_MEASURES = re.compile(r"<(conf:\([^)]*\))> lift:.*")
_OLD_RULE = re.compile(r"\sconf:\([^)]*\)$")

#: A saved line and arffkit's, either of which may have no counterpart.
Pair = tuple[Line | None, Line | None]


class Difference(NamedTuple):
    """A figure, or a whole line, that is not the same. A side that lacks it has None."""

    #: The line of the saved output, if it has the figure.
    line: int | None
    #: The part of the report, and the figure's name if it has one.
    where: str
    saved: str | None
    replayed: str | None


@dataclass
class Findings:
    #: How many of the saved figures were compared, in each part of the report.
    compared: dict[str, int] = field(default_factory=dict)
    differences: list[Difference] = field(default_factory=list)
    #: The lines, and the headings of sections, that arffkit's report has no place for.
    not_compared: list[Line] = field(default_factory=list)

    def count(self, part: str, figures: int) -> None:
        if figures:
            self.compared[part] = self.compared.get(part, 0) + figures


def compare_runs(saved: SavedRun, replayed: SavedRun, first_part: str) -> Findings:
    """Only the parts that the saved run has are compared, since the Explorer can leave each of them out."""
    theirs, ours = parts_of(saved, first_part), parts_of(replayed, first_part).lines
    findings = Findings(differences=list(_size_differences(saved, replayed)), not_compared=theirs.extra)
    is_older = _is_older(saved, replayed)
    for part, lines in theirs.lines.items():
        if part == SUMMARY:
            _compare_summaries(lines, ours.get(part, []), findings)
        elif part == BY_CLASS:
            _compare_class_tables(lines, ours.get(part, []), findings)
        else:
            pairs = _paired(*_as_both_print(lines, ours.get(part, []), is_older))
            if part == list(theirs.lines)[-1]:
                findings.not_compared += _take_closing_remarks(pairs, theirs.paragraph_starts)
            for pair in pairs:
                if pair[0] or not is_older:
                    _compare_lines(part, *pair, findings)
    findings.not_compared.sort()
    return findings


def _size_differences(saved: SavedRun, replayed: SavedRun) -> Iterator[Difference]:
    """These describe the data and not a result, so they are never counted as figures that match."""
    for label in ("Instances", "Attributes"):
        theirs, ours = (run.fields.get(label, [""])[0] for run in (saved, replayed))
        if theirs and theirs != ours:
            yield Difference(saved.line, f"run information, {label}", theirs, ours)


def _is_older(saved: SavedRun, replayed: SavedRun) -> bool:
    """An output does not name its version, but older ones have fewer flags or another layout."""
    theirs, ours = (f"{run.value('Scheme')} {run.value('Evaluator')}".split() for run in (saved, replayed))
    return saved.has_old_layout or len(theirs) < len(ours)


def same_figure(saved: str, replayed: str) -> bool:
    """0.98 is the same as 0,980, but nothing is rounded. A comma in arffkit's own figure parts a list."""
    saved = saved.replace(",", ".")
    if _ONE_NUMBER.fullmatch(saved) and _ONE_NUMBER.fullmatch(replayed):
        return Decimal(saved) == Decimal(replayed)
    return saved == replayed.replace(",", ".")


def _wording(text: str) -> str:
    """The line without its figures and its spaces, which shift with the figures' widths."""
    return "".join(FIGURE.sub("#", text).split())


def _compare_lines(part: str, saved: Line | None, replayed: Line | None, findings: Findings, name: str = "") -> None:
    findings.count(part, len(FIGURE.findall(saved.text)) if saved else 0)
    if saved and replayed and _wording(saved.text) == _wording(replayed.text):
        theirs, ours = FIGURE.findall(saved.text), FIGURE.findall(replayed.text)
        if len(theirs) == len(ours) and all(map(same_figure, theirs, ours)):
            return
    texts = (" ".join(line.text.split()) if line else None for line in (saved, replayed))
    findings.differences.append(
        Difference(saved.number if saved else None, f"{part}, {name}" if name else part, *texts)
    )


def _compare_summaries(saved: list[Line], replayed: list[Line], findings: Findings) -> None:
    ours = dict(summary_rows(replayed))
    for whole, (label, line) in zip(saved, summary_rows(saved), strict=True):
        if label in ours or label in _SOMETIMES_PRINTED:
            _compare_lines(SUMMARY, line, ours.get(label), findings, label)
        else:
            findings.not_compared.append(whole)


def _compare_class_tables(saved: list[Line], replayed: list[Line], findings: Findings) -> None:
    ours = {row.label: row.cells for row in class_rows(replayed)}
    for line, label, cells in class_rows(saved):
        if not cells and not FIGURE.match(line.text) and label not in ours:
            findings.not_compared.append(line)
        elif not cells or label not in ours:
            _compare_lines(BY_CLASS, line, None, findings)
        else:
            _compare_cells(line, label, cells, ours[label], findings)


def _compare_cells(line: Line, label: str, saved: dict[str, str], replayed: dict[str, str], findings: Findings) -> None:
    """Weka 3.6, which has no MCC, takes an undefined figure as 0, also in an average."""
    for column, figure in saved.items():
        if replayed[column] == "?" and "MCC" not in saved:
            continue
        findings.count(BY_CLASS, 1)
        if not same_figure(figure, replayed[column]):
            where = f"{BY_CLASS}, {column} of {label}"
            findings.differences.append(Difference(line.number, where, figure, replayed[column]))


def _as_both_print(saved: list[Line], replayed: list[Line], is_older: bool) -> tuple[list[Line], list[Line]]:
    """An older Weka words its titles otherwise, so only its lines with figures count."""
    if any(_OLD_RULE.search(line.text) for line in saved):
        replayed = [Line(number, _RULE_MEASURES.sub(r"\1", text)) for number, text in replayed]
    if is_older:
        saved, replayed = ([line for line in lines if FIGURE.search(line.text)] for lines in (saved, replayed))
    return saved, replayed


def _paired(saved: list[Line], replayed: list[Line]) -> list[Pair]:
    """Each line with its counterpart, in order. A line that has none is paired with None."""
    theirs, ours = ([_wording(line.text) for line in lines] for lines in (saved, replayed))
    if theirs == ours:
        return list(zip(saved, replayed, strict=True))
    theirs, ours = ([_content(line.text) for line in lines] for lines in (saved, replayed))
    blocks = SequenceMatcher(None, theirs, ours).get_opcodes()
    return [pair for _, start, end, low, high in blocks for pair in zip_longest(saved[start:end], replayed[low:high])]


def _content(text: str) -> str:
    """The line with no spaces, decimal commas or zeros that end a fraction."""
    return "".join(re.sub(r"\.0+\b", "", text.replace(",", ".")).split())


def _take_closing_remarks(pairs: list[Pair], paragraph_starts: set[int]) -> list[Line]:
    """Remove and return the paragraphs that someone has written below the end of the report."""
    end = max((at + 1 for at, (_, replayed) in enumerate(pairs) if replayed), default=len(pairs))
    after = [line for line, _ in pairs[end:] if line]
    first = next((at for at, line in enumerate(after) if line.number in paragraph_starts), len(after))
    del pairs[end + first :]
    return after[first:]
