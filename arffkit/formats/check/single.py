"""Checking one file."""

import os
import shlex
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
from arffkit.formats.files import format_of, read_data
from arffkit.formats.liac import whole_second_reading
from arffkit.formats.options import ReadOptions
from arffkit.formats.source import is_gzip, is_utf8, opened_text


@dataclass
class Verdict:
    """Whether Weka takes a file or a pair, in one line, and the details."""

    passed: bool
    headline: str
    details: list[str] = field(default_factory=list)
    #: The header and the line of each attribute, if the file is ARFF and its header is sound.
    attributes: tuple[Attribute, ...] = ()
    lines: list[int] = field(default_factory=list)

    def __str__(self) -> str:
        return "\n  ".join([self.headline, *self.details])


def check_file(path: FilePath, options: ReadOptions) -> Verdict:
    if format_of(path) != "arff":
        return _table_verdict(path, options)
    log, verdict = CheckLog(os.fspath(path)), Verdict(False, "")
    data = _read(path, options, log, verdict)
    verdict.details = log.problems.texts()
    if len(log.problems) >= MOST_LISTED:
        verdict.details.append(f"The list stops at {MOST_LISTED} problems. Mend these and check again.")
    verdict.details += [f"Note: {text}" for text in log.ambiguities.texts()]
    verdict.headline = f"{log.title}: Weka would refuse or misread it, for {counted(len(log.problems), 'reason')}."
    if data is None:
        return verdict
    mend = convert_command(path, "_mended", options)
    if is_gzip(path) and not log.title.endswith(".arff.gz"):
        verdict.headline = f"{log.title}: Weka would not unpack it. Rename it to end in .arff.gz, in lower case."
    elif log.problems:
        verdict.details.append(f"arffkit reads it, and this writes a copy that Weka reads: {mend}")
    else:
        verdict.passed, verdict.headline = True, f"{log.title}: Weka reads it: {_size(data)}."
    if not is_utf8(options.encoding):
        verdict.details.append(f"Note: Java must be set to the same encoding. For a copy in UTF-8: {mend}")
    difference = whole_second_reading(data, path, options.encoding) or "liac-arff reads the same values."
    verdict.details.append(f"For OpenML and scikit-learn's fetch_openml: {difference}")
    return verdict


def _read(path: FilePath, options: ReadOptions, log: CheckLog, verdict: Verdict) -> Dataset | None:
    """The data, if arffkit reads the file."""
    try:
        with opened_text(path, options) as stream:
            remaining = blocks(stream, log)
            header = read_header(remaining, log)
            if not log.refused:
                verdict.attributes, verdict.lines = header.attributes, header.lines
            data = read_body(header, remaining)
            return None if log.refused else data
    except LineError as error:
        log.problems.add(error.problem)
    except TooManyProblems:
        pass
    return None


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
    words = ["arffkit", "convert", os.fspath(path), f"{stem}{suffix}.arff", *more]
    words += [f"--{name}={value}" for name in ("encoding", "delimiter") if (value := getattr(options, name))]
    words += [] if options.header is None else ["--header" if options.header else "--no-header"]
    words += [f"--missing={text}" for text in options.missing]
    for kind in ("nominal", "string", "date"):
        words += [f'--{kind}="{name}"' if "," in name else f"--{kind}={name}" for name in getattr(options, kind)]
    return shlex.join(words)
