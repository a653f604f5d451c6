"""Building a record from a model file. Each field's annotation says what may be built for it, and nothing else is."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from types import NoneType
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from arffkit.dataset.attribute import DEFAULT_DATE_FORMAT, Attribute
from arffkit.dataset.dataset import Dataset
from arffkit.saving.records import RECORD_TYPES, Floats, Indices, Record, require, require_within
from arffkit.schemes.capabilities import ALL_KINDS
from arffkit.schemes.scheme import Scheme
from arffkit.schemes.specs import make_own_scheme

_NOT_FINITE = ("nan", "inf", "-inf")


@cache
def _field_types(record_type: Any) -> dict[str, Any]:
    hints = get_type_hints(record_type, include_extras=True)
    return {field.name: hints[field.name] for field in fields(record_type)}


class RecordDecoder:
    """Anything out of place raises an error, which the caller reports as a damaged file."""

    def __init__(self, headers: Any, read_array: Callable[[str], NDArray[Any]], source: str) -> None:
        self._read_array, self._scheme = read_array, cache(make_own_scheme)
        self._headers = [self._header(header, source) for header in headers]

    def decode(self, value: Any, wanted: Any) -> Any:
        origin, arguments = get_origin(wanted), get_args(wanted)
        if origin is Annotated:
            return self._matrix(value) if arguments[1] == "matrix" else self._array(value, arguments[1])
        if origin is tuple:
            return tuple(self.decode(item, arguments[0]) for item in _plain(value, list))
        if NoneType in arguments:
            return None if value is None else self.decode(value, arguments[0])
        if wanted is float:
            return float(value if value in _NOT_FINITE else _plain(value, int, float))
        if wanted is Dataset:
            require(_plain(value, int) >= 0, "a header's number is negative")
            return self._headers[value]
        if issubclass(wanted, Record):
            return self._record(value, wanted)
        if issubclass(wanted, Scheme):
            scheme = self._scheme(_plain(value, str))
            require(isinstance(scheme, wanted), f"{scheme.name} stands where {wanted.__name__} is needed")
            return scheme
        return _plain(value, wanted)

    def _record(self, value: Any, wanted: type[Record]) -> Record:
        if "options" in value:  # this imports the scheme's module, and with it the types of its records
            self._scheme(_plain(value["options"], str))
        record_type: Any = RECORD_TYPES.get(value["type"])
        if record_type is None or not issubclass(record_type, wanted):
            raise ValueError(f"{value['type']!r} is no known type of {wanted.__name__}")
        types = _field_types(record_type)
        value = dict.fromkeys(record_type.later_fields) | value
        require(value.keys() == {"type", *types}, f"the fields of {record_type.__name__} are not the expected ones")
        record = record_type(**{name: self.decode(value[name], kind) for name, kind in types.items()})
        record.validate()
        return record

    def _array(self, name: Any, dtype: Any) -> NDArray[Any]:
        array = self._read_array(_plain(name, str))
        require(array.ndim > 0 and np.can_cast(array.dtype, dtype), f"{name} holds the wrong type of number")
        return np.ascontiguousarray(array, dtype)

    def _matrix(self, value: Any) -> Any:
        if isinstance(value, str):
            array = self._array(value, np.float64)
            require(array.ndim == 2, f"{value} is not a matrix")
            return array

        from scipy.sparse import csr_array

        height, width = self.decode(value["shape"], tuple[int, ...])
        numbers = self.decode(value["values"], Floats)
        columns, starts = (self.decode(value[name], Indices) for name in ("columns", "row_starts"))
        require_within(columns, 0, width - 1, "columns of a sparse matrix")
        require_within(np.diff(starts), 0, width, "rows of a sparse matrix")
        matrix = csr_array((numbers, columns, starts), (height, width))
        matrix.check_format(full_check=True)
        return matrix

    def _header(self, value: Any, source: str) -> Dataset:
        attributes, class_index = self._attributes(value["attributes"]), self.decode(value["class_index"], int | None)
        require(class_index is None or 0 <= class_index < len(attributes), "the class is not among the attributes")
        relation, no_rows = _plain(value["relation"], str), np.empty((0, len(attributes)))
        columns = self.decode(value.get("file_columns", []), tuple[str, ...])
        orders = tuple((name, _plain(order, str)) for name, order in value.get("date_orders", {}).items())
        return Dataset(
            relation,
            attributes,
            no_rows,
            np.empty(0),
            class_index=class_index,
            source=source,
            file_columns=columns,
            date_orders=orders,
        )

    def _attributes(self, values: Any) -> tuple[Attribute, ...]:
        attributes = tuple(map(self._attribute, _plain(values, list)))
        require(len({attribute.name for attribute in attributes}) == len(attributes), "two attributes share a name")
        return attributes

    def _attribute(self, value: Any) -> Attribute:
        kind = value["kind"]
        require(kind in ALL_KINDS, "an attribute is of no known kind")
        labels = self.decode(value["labels"], tuple[str, ...]) if kind == "nominal" else ()
        require(len(set(labels)) == len(labels), "an attribute has the same label twice")
        date_format = _plain(value["date_format"], str) if kind == "date" else DEFAULT_DATE_FORMAT
        inner = self._attributes(value["inner"]) if kind == "relational" else ()
        weight = self.decode(value.get("weight", 1.0), float)
        return Attribute(_plain(value["name"], str), kind, labels, date_format, inner, weight)


def _plain(value: Any, *types: type) -> Any:
    require(type(value) in types, f"a {type(value).__name__} stands where a {types[-1].__name__} is needed")
    return value
