"""Reading and writing data in the format that a file's name or its first lines give."""

import codecs
import os
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.labels import numbered_class_as_labels, strings_as_labels
from arffkit.dataset.origin import Origin
from arffkit.errors import DataError, OptionError, note
from arffkit.formats.arff.problems import Log
from arffkit.formats.arff.tokens import printable
from arffkit.formats.atomic import FilePath
from arffkit.formats.options import ReadOptions
from arffkit.formats.source import CHUNK_BYTES, opened

#: Each extension's format.
FORMATS = {
    **dict.fromkeys((".arff", ".arff.gz"), "arff"),
    **dict.fromkeys((".xrff", ".xrff.gz"), "xrff"),
    ".names": "c45",
    **dict.fromkeys((".csv", ".tsv", ".tab", ".txt", ".data", ".test", ".dat"), "delimited"),
    **dict.fromkeys((".csv.gz", ".tsv.gz", ".data.gz", ".test.gz"), "delimited"),
    **dict.fromkeys((".xlsx", ".xlsm"), "excel"),
    **dict.fromkeys((".parquet", ".pq"), "parquet"),
    **dict.fromkeys((".libsvm", ".svm", ".svmlight"), "libsvm"),
}
#: The formats that declare their attributes, as ARFF does. In the others, the types come from the values.
DECLARED_FORMATS = ("arff", "xrff", "c45")
_READ_ONLY = (".xlsm", ".xrff", ".xrff.gz", ".names")
#: Extensions that files of several formats have.
_GENERIC = (".txt", ".dat", ".data", ".test")
_USUAL = ".arff, .arff.gz, .csv, .tsv, .data, .xlsx, .parquet or .libsvm"

_ARFF_START = rb'(?is)(?:[\s,"]|%[^\r\n]*+)*+@relation\s.*?[\r\n][ \t"]*+@attribute\s'
_XRFF_START = rb"\s*+(?:<\?xml[^>]*+>\s*+)?<(?:!DOCTYPE\s++)?dataset\s"
_LIBSVM_START = rb"(\s|#[^\r\n]*+)*+([-+]?[\d.]++\s*[\r\n])*+[-+]?[\d.]++[ \t]++\d+:[-+.\deE]+(\s|$)"


def format_of(path: FilePath, *, writing: bool = False) -> str:
    """The format that the name's extension stands for, unless a file to be read shows another by its content."""
    name = Path(path).name.lower()
    named = next((kind for extension, kind in FORMATS.items() if name.endswith(extension)), None)
    if writing:
        if named and not name.endswith(_READ_ONLY):
            return named
        cause = "this format is read, but not written" if named else "the name does not say which format to write"
        raise OptionError(f"{os.fspath(path)}: {cause}. End it in {_USUAL}.")
    if found := named if named == "arff" else _format_of_content(path, name, named) or named:
        return found
    _require_file(path)
    if name.endswith((".xls", ".xlsb", ".ods", ".numbers")):
        raise DataError(f"{os.fspath(path)}: this kind of spreadsheet cannot be read. Save it as .xlsx or .csv.")
    raise DataError(f"{os.fspath(path)}: the name does not say which format it has. Rename it to end in {_USUAL}.")


def _format_of_content(path: FilePath, name: str, named: str | None) -> str | None:
    """ARFF and XRFF are known under any name. libsvm files usually have no extension, and C4.5's come in pairs."""
    if not os.path.isfile(path):  # noqa: PTH113 - unlike Path.is_file, it does not raise for an impossible name
        return None
    with opened(path) as file:
        start = file.read(CHUNK_BYTES)
    for mark in (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        start = start.removeprefix(mark)
    start = start.replace(b"\0", b"")  # This leaves the keywords of a UTF-16 file in ASCII.
    if re.match(_ARFF_START, start):
        return "arff"
    if re.match(_XRFF_START, start):
        return "xrff"
    if (named is None or name.endswith(_GENERIC)) and re.match(_LIBSVM_START, start):
        return "libsvm"
    if name.removesuffix(".gz").endswith((".data", ".test")):
        from arffkit.formats.c45 import names_file

        return "c45" if names_file(path) else None
    return None


def format_to_read(path: FilePath, options: ReadOptions) -> str:
    """The same as `format_of`, except that C4.5's rows are a plain table if the options describe them as one."""
    kind, as_table = format_of(path), options.header is not None or options.delimiter is not None
    return "delimited" if as_table and _is_c45_rows(path, kind) else kind


def _is_c45_rows(path: FilePath, kind: str) -> bool:
    return kind == "c45" and not os.fspath(path).lower().endswith(".names")


def _require_file(path: FilePath) -> None:
    """Raise the error that says why the file cannot be opened, if it cannot."""
    with suppress(OSError):
        if Path(path).is_fifo():  # Closing a pipe would end its writer.
            return
    with opened(path):
        pass


def read_data(
    path: FilePath,
    options: ReadOptions | None = None,
    *,
    class_attribute: str | int | None = None,
    like: Dataset | None = None,
) -> Dataset:
    """Read an ARFF, KEEL, XRFF, C4.5, CSV, TSV, UCI .data, Excel, Parquet or libsvm file.

    `class_attribute` chooses the class. `like` is the training data, when this is a test set:
    its types guide the reading of a table, and it names the columns of a file that has no header.
    """
    options = options or ReadOptions()
    kind = format_to_read(path, options)
    if kind not in DECLARED_FORMATS:
        return _read_table(path, kind, options, class_attribute, like)
    data = _with_valid_relation(read_declared(path, kind, options, Log(os.fspath(path))))
    if _is_c45_rows(path, kind) and like is not None and not set(like.names) <= set(data.names):
        # The training file has other names for the columns, so the rows are matched to it by position.
        return _read_table(path, "delimited", options, class_attribute, like)
    if class_attribute is None and like is None and data.class_index not in (None, len(data.attributes) - 1):
        note(f"{data.title}: taking {data.class_attribute.name!r} as the class, as the file says.")
    return _with_class(_overridden(data, options, like), class_attribute, like)


def _read_table(
    path: FilePath, kind: str, options: ReadOptions, class_attribute: str | int | None, like: Dataset | None
) -> Dataset:
    _require_file(path)
    data = _with_valid_relation(_table_module(kind).read(path, options, like))
    if data.headerless and like is None:
        from arffkit.dataset.wine import recognised

        data, class_attribute = recognised(data, class_attribute)
        if data.headerless and options.header is None:
            note(f"{data.title}: the first row looks like data. If it names the columns, use {control('--header')}.")
    return _table_with_class(data, options, class_attribute, like)


def read_declared(path: FilePath, kind: str, options: ReadOptions, log: Log) -> Dataset:
    """Read a file in one of DECLARED_FORMATS as it stands, and report its problems to the log."""
    if kind == "xrff":
        from arffkit.formats import xrff

        return xrff.read(path, options, log)
    if kind == "c45":
        from arffkit.formats import c45

        return c45.read(path, options, log)
    from arffkit.formats.arff import reader

    return reader.read(path, options, log)


def _table_module(kind: str) -> ModuleType:
    """The module that has `read` and `write` for this format. Only that one is imported, since some load slowly."""
    if kind == "delimited":
        from arffkit.formats.tables import delimited

        return delimited
    if kind == "excel":
        from arffkit.formats.tables import excel

        return excel
    if kind == "parquet":
        from arffkit.formats.tables import parquet

        return parquet
    from arffkit.formats.tables import libsvm

    return libsvm


def _with_valid_relation(data: Dataset) -> Dataset:
    """A relation that is named after its file may hold bytes that are not UTF-8, which no output could hold."""
    relation = printable(data.relation)
    return data if relation == data.relation else replace(data, relation=relation)


def as_dataset(
    source: Any,
    options: ReadOptions | None = None,
    *,
    class_attribute: str | int | None = None,
    like: Dataset | None = None,
) -> Dataset:
    """A Dataset from a Dataset, a path or a DataFrame. A DataFrame's text and class are taken as in a CSV file."""
    if isinstance(source, str | os.PathLike):
        return read_data(source, options, class_attribute=class_attribute, like=like)
    options = options or ReadOptions()
    if isinstance(source, Dataset):
        return _with_class(_overridden(source, options, like), class_attribute, like)
    data = _overridden(strings_as_labels(_from_frame(source)), options, like)
    data = replace(data, origin=Origin(source, data.names, np.arange(len(data))))
    return _table_with_class(data, options, class_attribute, like)


def write_data(data: Any, path: FilePath, *, sparse: bool | None = None) -> None:
    """Write a Dataset or a DataFrame, whole or not at all, and warn of what the format cannot hold.

    `sparse` chooses the form of ARFF rows. By default they keep the form that the data has.
    """
    kind = format_of(path, writing=True)
    data = data if isinstance(data, Dataset) else _from_frame(data)
    if kind == "arff":
        from arffkit.formats.arff.writer import write_arff

        write_arff(data, path, sparse=sparse)
    elif sparse and kind != "libsvm":
        raise OptionError(
            f"{os.fspath(path)}: only ARFF has sparse rows. End the name in .arff, or do not use {control('--sparse')}."
        )
    else:
        _table_module(kind).write(data, path)


def _from_frame(frame: Any) -> Dataset:
    from arffkit.dataset.frames import frame_to_dataset

    return frame_to_dataset(frame)


def _overridden(data: Dataset, options: ReadOptions, like: Dataset | None) -> Dataset:
    if not (options.missing or options.nominal or options.numeric or options.string or options.date):
        return data
    from arffkit.formats.tables.overrides import overridden

    return overridden(data, options, like)


def _with_class(data: Dataset, class_attribute: str | int | None, like: Dataset | None) -> Dataset:
    """A test set has the training set's class, by name, or none if it lacks that column."""
    if like is None:
        return data if class_attribute is None else data.with_class(class_attribute)
    index = (
        like.class_index if class_attribute is None or like.class_index is not None else like.index_of(class_attribute)
    )
    name = None if index is None else like.attributes[index].name
    return data.with_class(name) if name in data.names else data


def _table_with_class(
    data: Dataset, options: ReadOptions, class_attribute: str | int | None, like: Dataset | None
) -> Dataset:
    data = _with_class(data, class_attribute, like)
    if like is not None or options.numeric_class:
        return data
    return numbered_class_as_labels(data, kept=[data.index_of(name) for name in options.numeric])
