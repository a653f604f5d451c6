"""Turning a record into JSON values and named arrays."""

import math
from dataclasses import fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset
from arffkit.errors import OptionError
from arffkit.saving.records import Record
from arffkit.schemes.registry import SCHEMES
from arffkit.schemes.scheme import Scheme


def check_savable(scheme: Scheme) -> None:
    """Raise unless the scheme, and all that it holds, are arffkit's own."""
    if scheme.weka_class not in SCHEMES[scheme.kind]:
        raise OptionError(
            f"{scheme.name} is not one of arffkit's own schemes, so a model file cannot hold it. Save such a model "
            "in Python with joblib.dump, or choose one that `arffkit schemes` lists."
        )
    for member in scheme.members():
        check_savable(member)


class RecordEncoder:
    """`arrays` and `headers` collect what the JSON refers to. Records often share a header, which is stored once."""

    def __init__(self) -> None:
        self.arrays: dict[str, NDArray[Any]] = {}
        self.headers: list[dict[str, Any]] = []
        self._header_numbers: dict[object, int] = {}

    def encode(self, value: Any) -> Any:
        if isinstance(value, np.generic):
            value = value.item()
        if isinstance(value, float) and not math.isfinite(value):
            return str(value)
        if value is None or isinstance(value, bool | int | float | str):
            return value
        if isinstance(value, tuple):
            return [*map(self.encode, value)]
        if isinstance(value, Scheme):
            return value.scheme
        if isinstance(value, Dataset):
            return self._header_number(value)
        if isinstance(value, Record):
            encoded = {field.name: self.encode(getattr(value, field.name)) for field in fields(value)}
            return {"type": type(value).__name__, **encoded}
        if isinstance(value, np.ndarray):
            return self._array(value)
        parts = {"values": value.data, "columns": value.indices, "row_starts": value.indptr}
        return {"shape": [*map(int, value.shape)], **{name: self._array(part) for name, part in parts.items()}}

    def _header_number(self, header: Dataset) -> int:
        key = (header.relation, header.attributes, header.class_index, header.file_columns, header.date_orders)
        if key not in self._header_numbers:
            self._header_numbers[key] = len(self.headers)
            attributes = [*map(self._attribute, header.attributes)]
            self.headers.append(
                {"relation": header.relation, "attributes": attributes, "class_index": header.class_index}
            )
            if header.file_columns:
                self.headers[-1]["file_columns"] = list(header.file_columns)
            if header.date_orders:
                self.headers[-1]["date_orders"] = dict(header.date_orders)
        return self._header_numbers[key]

    def _array(self, array: NDArray[Any]) -> str:
        if array.dtype.kind in "iu":
            array = array.astype(_narrowest_integer(array))
        name = f"{len(self.arrays)}.npy"
        self.arrays[name] = np.ascontiguousarray(array)
        return name

    def _attribute(self, attribute: Attribute) -> dict[str, Any]:
        details: dict[str, dict[str, Any]] = {
            "nominal": {"labels": list(attribute.labels)},
            "date": {"date_format": attribute.date_format},
            "relational": {"inner": [*map(self._attribute, attribute.inner)]},
        }
        weight = {} if attribute.weight == 1 else {"weight": self.encode(attribute.weight)}
        return {"name": attribute.name, "kind": attribute.kind, **details.get(attribute.kind, {}), **weight}


def _narrowest_integer(array: NDArray[Any]) -> Any:
    low, high = array.min(initial=0), array.max(initial=0)
    sizes = (np.int8, np.int16, np.int32, np.int64)
    return next(size for size in sizes if np.iinfo(size).min <= low and high <= np.iinfo(size).max)
