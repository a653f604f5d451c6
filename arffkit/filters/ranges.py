"""The options by which filters choose attributes, and the attributes that they choose."""

from typing import Any

from arffkit.dataset.dataset import Dataset
from arffkit.dataset.selection import range_indices
from arffkit.errors import OptionError, counted
from arffkit.schemes.options import option, switch
from arffkit.schemes.scheme import Scheme
from arffkit.schemes.values import Range


def attribute_range(default: str = "first-last", help: str = "The attributes to change.", flag: str = "-R") -> Any:
    """Declare the field `attributes`. An empty default is left out of the Scheme line."""
    return option(
        flag, default, Range(may_be_empty=not default), help, always=bool(default), synonyms=("attributeIndices",)
    )


def invert_switch(help: str = "Change the attributes outside the range.") -> Any:
    """Declare the field `invert`."""
    return switch("-V", help, synonyms=("invertSelection",))


def include_class_switch() -> Any:
    """Declare the field `include_class`."""
    return switch("-unset-class-temporarily", "Treat the class as any other attribute.", synonyms=("ignoreClass",))


def listed_positions(scheme: Scheme, text: str, count: int, title: str, noun: str = "attribute") -> list[int]:
    """The indices from 0 that a scheme's range lists among so many attributes or labels, in the range's order."""
    try:
        return range_indices(text, count, title)
    except OptionError:
        raise OptionError(
            f"{title}: {scheme.name} is given {counted(count, noun)}, and {text!r} names a position outside them. "
            f"Use numbers from 1 to {count}, first or last."
        ) from None


def selected(scheme: Scheme, data: Dataset, text: str, invert: bool = False) -> list[int]:
    """The indices of the attributes in a range, or if `invert` outside it, in ascending order."""
    listed = set(listed_positions(scheme, text, len(data.attributes), data.title))
    return [index for index in range(len(data.attributes)) if (index in listed) != invert]
