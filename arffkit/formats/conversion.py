"""One data file to another format."""

from dataclasses import replace
from pathlib import Path

from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.labels import likely_class
from arffkit.dataset.matching import with_header_of
from arffkit.errors import note, warn
from arffkit.formats.atomic import FilePath
from arffkit.formats.files import DECLARED_FORMATS, format_of, read_data, write_data
from arffkit.formats.options import ReadOptions
from arffkit.formats.outputs import check_same_data
from arffkit.formats.tables.conventions import TableConventions, numbered_labels, with_conventions

#: What each format drops from an ARFF header.
_UNKEPT = {
    "delimited": "CSV keeps no types, unused labels or order of labels",
    "excel": "Excel keeps no unused labels or order of labels",
    "libsvm": "libsvm format keeps no names or types",
}


def read_for_conversion(
    source: FilePath, options: ReadOptions, class_attribute: str | None, like: FilePath | None
) -> Dataset:
    """The source's rows, under exactly the header of the file `like` if one is given."""
    if like is None:
        # Whatever its format, one file does not show how the other file of a pair would number its labels.
        return with_conventions(read_data(source, options, class_attribute=class_attribute), TableConventions())
    # A declared header is kept as it is: --missing must not take labels out of it.
    train = read_data(like, None if format_of(like) in DECLARED_FORMATS else options, class_attribute=class_attribute)
    train = replace(train, class_index=likely_class(train))
    data = with_header_of(train, read_data(source, options, like=train))
    return with_conventions(data, TableConventions(training_labels=numbered_labels(train)))


def write_converted(data: Dataset, target: FilePath, *, sparse: bool | None, force: bool) -> None:
    """Write the file, and say what another reader of it may see differently."""
    kind = format_of(target, writing=True)
    check_same_data(target, lambda trial: write_data(data, trial, sparse=sparse), force=force)
    write_data(data, target, sparse=sparse)
    if kind != "libsvm" and data.class_index not in (None, len(data.attributes) - 1):
        note(f"{target} cannot mark its class. Name it there with {control('--class', data.class_attribute.name)}.")
    if kind == "arff":
        from arffkit.formats.liac import second_reading

        if Path(target).is_file() and (difference := second_reading(target)):
            warn(difference)
    elif kind in _UNKEPT and data.source.lower().endswith((".arff", ".arff.gz")):
        note(f"{_UNKEPT[kind]}. To get them back, convert it with {control('--like', data.source)}.")
