"""Checking one file."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset
from arffkit.errors import counted
from arffkit.formats.arff.blocks import blocks
from arffkit.formats.arff.problems import LineError
from arffkit.formats.arff.reader import read_body, read_header
from arffkit.formats.atomic import FilePath
from arffkit.formats.check.findings import MOST_LISTED, CheckLog, TooManyProblems
from arffkit.formats.files import DECLARED_FORMATS, format_to_read, read_data, read_declared
from arffkit.formats.liac import whole_second_reading
from arffkit.formats.options import ReadOptions
from arffkit.formats.source import is_gzip, is_utf8, opened_text
from arffkit.shell import shell_line


@dataclass
class Verdict:
    """Whether Weka takes a file or a pair, in one line, and the details."""

    passed: bool
    headline: str
    details: list[str] = field(default_factory=list)
    #: The header, if the file declares one and it is sound.
    attributes: tuple[Attribute, ...] = ()
    #: The line of each attribute of an ARFF file, by its index.
    lines: dict[int, int] = field(default_factory=dict)

    def __str__(self) -> str:
        return "\n  ".join([self.headline, *self.details])


def check_file(path: FilePath, options: ReadOptions) -> Verdict:
    kind, title = format_to_read(path, options), os.fspath(path)
    if kind not in DECLARED_FORMATS:
        return _table_verdict(path, options)
    log, verdict = CheckLog(title, names_files=kind == "c45"), Verdict(False, "")
    data = _read(path, kind, options, log, verdict)
    verdict.details = log.problems.texts()
    if len(log.problems) >= MOST_LISTED:
        verdict.details.append(f"The list stops at {MOST_LISTED} problems. Mend these and check again.")
    verdict.details += [f"Note: {text}" for text in log.ambiguities.texts()]
    verdict.headline = f"{title}: Weka would refuse or misread it, for {counted(len(log.problems), 'reason')}."
    if data is None:
        return verdict
    mend = convert_command(path, "_mended", options)
    if log.problems:
        verdict.details.append(f"arffkit reads it, and this writes a copy that Weka reads: {mend}")
    elif objection := _objection_to_name(title, kind):
        verdict.headline = f"{title}: {objection}"
        verdict.details.append(f"This writes a copy that Weka reads: {mend}")
    else:
        verdict.passed, verdict.headline = True, f"{title}: Weka reads it: {_size(data)}."
    if not is_utf8(options.encoding):
        verdict.details.append(f"Note: Java must be set to the same encoding. For a copy in UTF-8: {mend}")
    if kind == "arff":
        difference = whole_second_reading(data, path, options.encoding) or "liac-arff reads the same values."
        verdict.details.append(f"For OpenML and scikit-learn's fetch_openml: {difference}")
    return verdict


def _objection_to_name(name: str, kind: str) -> str | None:
    """Weka chooses its loader by the extension alone."""
    if kind == "c45":
        return None if name.endswith((".names", ".data")) else "Weka reads C4.5's files only as .names and .data."
    if is_gzip(name) and not name.endswith(f".{kind}.gz"):
        return f"Weka would not unpack it. Rename it to end in .{kind}.gz, in lower case."
    if not name.lower().removesuffix(".gz").endswith(f".{kind}"):
        return f"it is {kind.upper()}, but Weka chooses its loader by the name. Rename it to end in .{kind}."
    return None


def _read(path: FilePath, kind: str, options: ReadOptions, log: CheckLog, verdict: Verdict) -> Dataset | None:
    """The data, if arffkit reads the file. A sound header goes into the verdict."""
    try:
        if kind == "arff":
            data = _read_arff(path, options, log, verdict)
        else:
            data = read_declared(path, kind, options, log)
            verdict.attributes = data.attributes
    except LineError as error:
        log.problems.add(error.problem)
        return None
    except TooManyProblems:
        return None
    return None if log.refused else data


def _read_arff(path: FilePath, options: ReadOptions, log: CheckLog, verdict: Verdict) -> Dataset:
    with opened_text(path, options) as stream:
        remaining = blocks(stream, log)
        header = read_header(remaining, log)
        if not log.refused:
            verdict.attributes, verdict.lines = header.attributes, dict(enumerate(header.lines))
        return read_body(header, remaining)


def _table_verdict(path: FilePath, options: ReadOptions) -> Verdict:
    data = read_data(path, options)
    return Verdict(
        False,
        f"{os.fspath(path)}: this is not ARFF, and Weka's own loaders may refuse or misread it.",
        [f"arffkit reads {_size(data)}. To write them as ARFF: {convert_command(path, '', options)}"],
    )


def _size(data: Dataset) -> str:
    return f"{counted(len(data), 'instance')} of {counted(len(data.attributes), 'attribute')}"


def convert_command(path: FilePath, suffix: str, options: ReadOptions, *more: str) -> str:
    """The command that reads the file with these options, and writes it beside itself as ARFF."""
    stem = Path(os.fspath(path).removesuffix(".gz")).with_suffix("")
    return shell_line(["arffkit", "convert", os.fspath(path), f"{stem}{suffix}.arff", *more, *options.command_words()])
