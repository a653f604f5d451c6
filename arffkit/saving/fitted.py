"""What every model, fitted filter and clustering shares: its scheme, its training header, and saving."""

import os
from dataclasses import dataclass, replace
from typing import Any

from arffkit.dataset.dataset import Dataset
from arffkit.dataset.matching import match_test
from arffkit.errors import DataError
from arffkit.formats.atomic import FilePath
from arffkit.formats.files import as_dataset
from arffkit.saving.records import Record
from arffkit.schemes.scheme import Scheme


@dataclass(frozen=True, eq=False, repr=False)
class Fitted(Record):
    """What a scheme learnt. It pickles, and may be used from several threads at once."""

    #: The scheme that was fitted.
    options: Scheme
    #: The training data's attributes and class, with no rows.
    header: Dataset

    @property
    def scheme(self) -> str:
        """The Scheme line: the full name and flags of what was fitted."""
        return self.options.scheme

    def text(self) -> str:
        """What was learnt, as the Explorer prints it."""
        raise NotImplementedError

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<{self.options.short_scheme} fitted to {self.header.relation}>"

    def matched(self, data: Any) -> Dataset:
        """A Dataset, a DataFrame or a file under the training header, with columns and labels matched by name.

        The class is not an input, so its values are of no use here, and may be absent.
        """
        header = self.header
        if not isinstance(data, Dataset):
            data = as_dataset(_without_spare_columns(data, header), like=header)
        if _has_inputs_of(header, data):
            return data if data.class_index == header.class_index else replace(data, class_index=header.class_index)
        target = None if header.class_index is None else header.class_attribute.name.strip().lower()
        inputs = {header.attributes[index].name for index in header.inputs}
        kept = [at for at, name in enumerate(data.names) if name in inputs or name.strip().lower() != target]
        data = data if len(kept) == len(data.attributes) else data.select(kept)
        # Spare columns need no note, but where an input is lacking they are the hint at a misspelt name.
        return match_test(header, data, ignored=data.names if inputs <= set(data.names) else ())

    def save(self, path: FilePath) -> None:
        """Write a model file, which `arffkit.load_model` and every later release can open."""
        from arffkit.saving.archive import write_archive
        from arffkit.saving.encoder import RecordEncoder, check_savable

        check_savable(self.options)
        encoder = RecordEncoder()
        model = encoder.encode(self)
        write_archive(path, {"headers": encoder.headers, "model": model}, encoder.arrays)


def _without_spare_columns(data: Any, header: Dataset) -> Any:
    """A DataFrame may hold anything in the columns that are not inputs, such as lists."""
    inputs = [header.attributes[index].name for index in header.inputs]
    return data[inputs] if inputs and set(inputs) <= set(getattr(data, "columns", ())) else data


def _has_inputs_of(header: Dataset, data: Dataset) -> bool:
    ours, theirs, at = header.attributes, data.attributes, header.class_index
    if ours is theirs or at is None:
        return ours is theirs or ours == theirs
    return len(ours) == len(theirs) and ours[:at] == theirs[:at] and ours[at + 1 :] == theirs[at + 1 :]


def load_fitted(path: FilePath, wanted: type[Fitted] | tuple[type[Fitted], ...] = Fitted) -> Any:
    """Open a model file. It runs no code from the file, and checks all that the file holds."""
    from arffkit.saving.archive import reading_archive
    from arffkit.saving.decoder import RecordDecoder

    with reading_archive(path) as archive:
        contents = archive.model()
        fitted = RecordDecoder(contents["headers"], archive.array, os.fspath(path)).decode(contents["model"], Fitted)
    if not isinstance(fitted, wanted):
        raise DataError(
            f"{os.fspath(path)} holds a fitted {fitted.options.kind}, which is of no use here. Choose another."
        )
    return fitted
