"""Fitted things as plain data, which is what lets saving be written once for all.

The annotation of a record's field says how it is saved. It may be bool, int, float, str, one of the array types
below, a Scheme, a Dataset (of which only the header is saved), another Record, `tuple[X, ...]` or `X | None`.
The names of a record's class and fields are part of the model file's format.
"""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

import numpy as np
from numpy.typing import NDArray

Floats = Annotated[NDArray[np.float64], np.float64]
Indices = Annotated[NDArray[np.intp], np.intp]
Int32s = Annotated[NDArray[np.int32], np.int32]
Int8s = Annotated[NDArray[np.int8], np.int8]
Booleans = Annotated[NDArray[np.bool_], np.bool_]
#: Two dimensions of float64, as an array or a SciPy CSR array.
FloatMatrix = Annotated[Any, "matrix"]

#: The only types that loading builds, by name. A type is here once its module is imported.
RECORD_TYPES: dict[str, type["Record"]] = {}


@dataclass(frozen=True, eq=False, repr=False)
class Record:
    """A frozen dataclass of arrays, plain values and other records. Its constructor computes nothing."""

    #: The fields that older files lack. They are read as None there.
    later_fields: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls, saved: bool = True, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        if saved and cls.__module__.startswith("arffkit."):
            known = RECORD_TYPES.get(cls.__name__, cls)
            assert known.__module__ == cls.__module__, f"two records are named {cls.__name__}"
            RECORD_TYPES[cls.__name__] = cls

    def validate(self) -> None:
        """Check every shape and index after loading, with the `require` functions, so that no kernel is misled.

        The types of the fields, and the records among them, have been checked already.
        """
        raise NotImplementedError


def require(condition: object, what: str) -> None:
    if not condition:
        raise ValueError(what)


def require_shape(array: Any, shape: tuple[int, ...], name: str) -> None:
    require(array.shape == shape, f"the {name} have the shape {array.shape}, where {shape} is needed")


def require_within(array: NDArray[Any], least: float, most: float, name: str) -> None:
    """NaN is within no range."""
    require(not array.size or least <= array.min() <= array.max() <= most, f"the {name} are out of range")


def require_finite(array: NDArray[Any], shape: tuple[int, ...], name: str) -> None:
    require_shape(array, shape, name)
    require(np.isfinite(array).all(), f"the {name} are not finite")
