"""Reading and writing data in the format that a file's name gives."""

import os
import re
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from arffkit.dataset.dataset import Dataset
from arffkit.dataset.labels import numbered_class_as_labels, strings_as_labels
from arffkit.dataset.origin import Origin
from arffkit.errors import DataError, OptionError, note
from arffkit.formats.atomic import FilePath
from arffkit.formats.options import ReadOptions

#: Each extension's format. Those other than ARFF are modules of `formats.tables` with `read` and `write`.
FORMATS = {
    ".arff": "arff",
    ".arff.gz": "arff",
    **dict.fromkeys((".csv", ".tsv", ".tab", ".txt", ".data", ".test", ".dat"), "delimited"),
    **dict.fromkeys((".csv.gz", ".tsv.gz", ".data.gz"), "delimited"),
    **dict.fromkeys((".xlsx", ".xlsm"), "excel"),
    **dict.fromkeys((".parquet", ".pq"), "parquet"),
    **dict.fromkeys((".libsvm", ".svm", ".svmlight"), "libsvm"),
}
_VAGUE = (".txt", ".dat", ".data", ".test")
_FIRST_LINES = {
    "arff": rb"(?i)(\xef\xbb\xbf)?(\s|%[^\r\n]*+)*+@relation\b",
    "libsvm": rb"(\s|#[^\r\n]*+)*+([-+]?[\d.]++\s*[\r\n])*+[-+]?[\d.]++[ \t]++\d+:[-+.\deE]+(\s|$)",
}
_USUAL = ".arff, .arff.gz, .csv, .tsv, .data, .xlsx, .parquet or .libsvm"


def format_of(path: FilePath, *, writing: bool = False) -> str:
    """The format that the name's extension stands for."""
    name = Path(path).name.lower()
    found = next((kind for extension, kind in FORMATS.items() if name.endswith(extension)), None)
    if not writing and (found is None or name.endswith(_VAGUE)):
        found = _format_shown(path) or found
    if found and not (writing and name.endswith(".xlsm")):
        return found
    if writing:
        raise OptionError(f"{os.fspath(path)}: the name does not say which format to write. End it in {_USUAL}.")
    _require_file(path)
    if name.endswith((".xls", ".xlsb", ".ods", ".numbers")):
        raise DataError(f"{os.fspath(path)}: this kind of spreadsheet cannot be read. Save it as .xlsx or .csv.")
    raise DataError(f"{os.fspath(path)}: the name does not say which format it has. Rename it to end in {_USUAL}.")


def _format_shown(path: FilePath) -> str | None:
    """libsvm files usually have no extension, and Notepad adds .txt to an ARFF file's."""
    if not Path(path).is_file():
        return None
    _require_file(path)
    with Path(path).open("rb") as file:
        start = file.read(1 << 16)
    return next((kind for kind, pattern in _FIRST_LINES.items() if re.match(pattern, start)), None)


def _require_file(path: FilePath) -> None:
    try:
        if not Path(path).is_fifo():  # closing a pipe would end its writer
            Path(path).open("rb").close()
    except OSError as error:
        raise DataError(
            f"{os.fspath(path)}: cannot be read: {error.strerror or error}. Check the name and the folder."
        ) from error


def read_data(
    path: FilePath,
    options: ReadOptions | None = None,
    *,
    class_attribute: str | int | None = None,
    like: Dataset | None = None,
) -> Dataset:
    """Read an ARFF, CSV, TSV, UCI .data, Excel, Parquet or libsvm file.

    `class_attribute` chooses the class. `like` is the training data, when this is a test set:
    its types guide the reading of a table, and it names the columns of a file that has no header.
    """
    options, kind = options or ReadOptions(), format_of(path)
    if kind == "arff":
        from arffkit.formats.arff.reader import read_arff

        return _with_class(
            _overridden(
                read_arff(path, encoding=options.encoding, encoding_errors=options.encoding_errors), options, like
            ),
            class_attribute,
            like,
        )
    _require_file(path)
    data = import_module(f"arffkit.formats.tables.{kind}").read(path, options, like)
    if data.headerless and like is None:
        from arffkit.dataset.wine import recognised

        data, class_attribute = recognised(data, class_attribute)
        if data.headerless and options.header is None:
            note(f"{data.title}: the first row looks like data. If it names the columns, give --header.")
    return _table_with_class(data, class_attribute, like)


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
    return _table_with_class(data, class_attribute, like)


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
        raise OptionError(f"{os.fspath(path)}: only ARFF has sparse rows. Drop --sparse, or end the name in .arff.")
    else:
        import_module(f"arffkit.formats.tables.{kind}").write(data, path)


def _from_frame(frame: Any) -> Dataset:
    from arffkit.dataset.frames import frame_to_dataset

    return frame_to_dataset(frame)


def _overridden(data: Dataset, options: ReadOptions, like: Dataset | None) -> Dataset:
    if not (options.missing or options.nominal or options.string or options.date):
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


def _table_with_class(data: Dataset, class_attribute: str | int | None, like: Dataset | None) -> Dataset:
    data = _with_class(data, class_attribute, like)
    return numbered_class_as_labels(data) if like is None else data
