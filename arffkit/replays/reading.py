"""Reading the runs in a saved output of the Explorer."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from arffkit.controls import control
from arffkit.errors import DataError
from arffkit.formats.source import Source, is_utf8, opened, title_of

MOST_OUTPUT_BYTES = 32 * 2**20
#: The test mode of a re-evaluation, which has no line for it.
REEVALUATION = "re-evaluation on test set"

_HEADING = re.compile(r"===([^=]+)===")
_FIELD = re.compile(
    r"(Scheme|Evaluator|Search|Relation|Instances|Attributes|Ignored|Class|Filename|Test mode|Evaluation mode"
    r"|Evaluation cost matrix):(.*)"
)
_OMITTED = "[list of attributes omitted]"


class Line(NamedTuple):
    #: Its number in the file, from 1.
    number: int
    #: It has no space at either end.
    text: str

    @property
    def heading(self) -> str:
        """The title in lower case, if the line is one such as `=== Summary ===`."""
        found = _HEADING.fullmatch(self.text)
        return " ".join(found[1].lower().split()) if found else ""


@dataclass(frozen=True)
class SavedRun:
    """One press of Start, or one re-evaluation."""

    #: The number of its first line.
    line: int
    #: For each label of the Run information, the text after it and then any further lines.
    fields: dict[str, list[str]] = field(repr=False)
    #: All that follows the Run information.
    body: list[Line] = field(repr=False)
    #: Whether a label has no space after it, as in Weka 3.6.
    has_old_layout: bool = False

    def value(self, label: str) -> str:
        """A field as one line, even if an editor has wrapped it."""
        return ("" if label == "Relation" else " ").join(self.fields.get(label, ()))

    @property
    def mode(self) -> str:
        return " ".join((self.fields.get("Test mode") or self.fields.get("Evaluation mode") or [""])[0].split())

    @property
    def names(self) -> list[str]:
        """The attributes that were used. There are none if the list is omitted."""
        return [name for name in self.fields.get("Attributes", [])[1:] if name != _OMITTED]

    @property
    def ignored(self) -> list[str]:
        return [name for name in self.fields.get("Ignored", []) if name]

    @property
    def costs(self) -> list[list[str]] | None:
        rows = self.fields.get("Evaluation cost matrix", [])
        return [row.replace(",", ".").split() for row in rows if row] or None

    def find(self, pattern: str) -> str | None:
        """The pattern's group, in the first line of the body that matches it as a whole."""
        return next((found[1] for line in self.body if (found := re.fullmatch(pattern, line.text))), None)


def read_runs(source: Source, encoding: str | None = None) -> list[SavedRun]:
    """The runs in a path or an open file. There is at least one."""
    runs = runs_in(_text_of(source, encoding))
    if not runs:
        raise DataError(
            f"{title_of(source)}: no line says '=== Run information ===', so this is not an output of the Explorer. "
            "In its Result list, right-click the run and choose Save result buffer."
        )
    return runs


def _text_of(source: Source, encoding: str | None) -> str:
    with opened(source) as file:
        content = file.read(MOST_OUTPUT_BYTES + 1)
    if len(content) > MOST_OUTPUT_BYTES:
        raise DataError(
            f"{title_of(source)}: an output may have at most {MOST_OUTPUT_BYTES >> 20} MiB. "
            "Check the name, or save it again without the predictions."
        )
    codec = "utf-8" if is_utf8(encoding) else encoding
    cure = f"Name its encoding, such as cp1252 or utf-16, with {control('--output-encoding')}."
    try:
        text = content if isinstance(content, str) else content.decode(codec)
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise DataError(f"{title_of(source)}, line {line}: this is not {codec} text. {cure}") from None
    if "\0" in text[:1000]:
        raise DataError(f"{title_of(source)}, line 1: this is not {codec} text. {cure}")
    return text


def runs_in(text: str) -> list[SavedRun]:
    lines = list(_output_lines(text))
    starts = [at for at, line in enumerate(lines) if line.heading in ("run information", "model information")]
    return [run for start, end in pairwise([*starts, len(lines)]) for run in _with_reevaluations(lines[start:end])]


def _output_lines(text: str) -> Iterator[Line]:
    """If a run starts in a Markdown fence or quotation, the text around those is not part of it."""
    in_fence = run_is_fenced = run_is_quoted = False
    for number, whole in enumerate(re.split(r"\r*\n|\r", text), 1):
        whole = whole.replace("\ufeff", "").replace("\xa0", " ").strip()
        unquoted = Line(number, whole.removeprefix(">").strip())
        if unquoted.text.startswith(("```", "~~~")):
            in_fence = not in_fence
            continue
        if unquoted.heading in ("run information", "model information"):
            run_is_fenced, run_is_quoted = in_fence, unquoted.text != whole
        if (in_fence or not run_is_fenced) and (unquoted.text != whole or not run_is_quoted):
            yield unquoted if run_is_quoted else Line(number, whole)


def _with_reevaluations(lines: list[Line]) -> list[SavedRun]:
    """A run, and then each re-evaluation of its model as a run of its own."""
    cuts = [at for at, line in enumerate(lines) if line.heading == REEVALUATION]
    first, *later = (lines[start:end] for start, end in pairwise([0, *cuts, len(lines)]))
    run = _run(first)
    is_loaded_model = first[0].heading == "model information"
    fields = {**run.fields, "Test mode": [REEVALUATION]}
    if is_loaded_model:  # arffkit lists each attribute's type beside its name here.
        fields["Attributes"] = fields.get("Attributes", [])[:1]
    model = run.body if is_loaded_model else []
    again = [replace(run, line=part[0].number, fields=fields, body=model + part) for part in later]
    return again if is_loaded_model and again else [run, *again]


def _run(lines: list[Line]) -> SavedRun:
    end = next((at for at, line in enumerate(lines) if at and line.heading), len(lines))
    fields: dict[str, list[str]] = {}
    values: list[str] = []
    has_old_layout = False
    for line in lines[1:end]:
        if (found := _FIELD.fullmatch(line.text)) and found[1] not in fields:
            values = fields[found[1]] = [found[2].strip()]
            has_old_layout |= bool(found[2][:1].strip())
        elif line.text:
            values.append(line.text)
    return SavedRun(lines[0].number, fields, lines[end:], has_old_layout)
