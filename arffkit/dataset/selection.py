"""Finding attributes by what users type, and the default class."""

import re
from collections.abc import Sequence

from arffkit.controls import control
from arffkit.dataset.attribute import Attribute
from arffkit.errors import OptionError, did_you_mean, listed, note

_RANGE_ITEM = re.compile(r"\s*([0-9]{1,10}|first|last)(-([0-9]{1,10}|first|last))?\s*", re.IGNORECASE)


def find_attribute(attributes: Sequence[Attribute], wanted: str | int, title: str) -> int:
    """The index of an attribute given by name, by number from 1, or as `first` or `last`. A name wins."""
    names = [attribute.name for attribute in attributes]
    if isinstance(wanted, str) and wanted in names:
        return names.index(wanted)
    word = str(wanted)
    number = int(word) if word.isdecimal() else {"first": 1, "last": len(names)}.get(word.lower(), 0)
    if 1 <= number <= len(names):
        return number - 1
    raise OptionError(
        f"{title} has no attribute {word!r}.{did_you_mean(word, names)} "
        f"Give a name ({listed(names)}), a number from 1 to {len(names)}, first or last."
    )


def find_attributes(attributes: Sequence[Attribute], wanted: str | int, title: str) -> list[int]:
    """As `find_attribute`, but it also takes Weka's ranges, such as 2,5-7 or 3-last. A name wins over a range."""
    if isinstance(wanted, str) and is_range(wanted) and all(attribute.name != wanted for attribute in attributes):
        return range_indices(wanted, len(attributes), title)
    return [find_attribute(attributes, wanted, title)]


def is_range(text: str) -> bool:
    items = [item for item in text.split(",") if item.strip()]
    return bool(items) and all(map(_RANGE_ITEM.fullmatch, items))


def range_indices(text: str, count: int, title: str) -> list[int]:
    """The indices from 0 that a range lists among so many attributes, in its order. As in Weka, 5-3 means 3-5."""
    indices: list[int] = []
    for item in filter(str.strip, text.split(",")):
        ends = [{"first": 1, "last": count}.get(end.strip().lower()) or int(end) for end in item.split("-")]
        if not 1 <= min(ends) <= max(ends) <= count:
            raise OptionError(
                f"{title} has no attribute {item.strip()!r}. Give names, numbers from 1 to {count}, first or last."
            )
        indices += range(min(ends) - 1, max(ends))
    return indices


def default_class(attributes: Sequence[Attribute], headerless: bool, title: str) -> int:
    """The last attribute, as in Weka, unless one named `class` stands elsewhere."""
    last = len(attributes) - 1
    if headerless:
        raise OptionError(
            f"{title} has no header, so nothing says which column is the class. "
            f"Choose it with {control('--class')}: first, last or a number from 1 to {len(attributes)}."
        )
    named = [index for index, attribute in enumerate(attributes) if attribute.name.lower() == "class"]
    if not named or last in named:
        return last
    name, last_name = attributes[named[0]].name, attributes[last].name
    if len(named) > 1 or attributes[last].is_nominal:
        raise OptionError(
            f"{title}: either {name!r} or the last attribute, {last_name!r}, could be the class. "
            f"Choose with {control('--class', name)} or {control('--class', 'last')}."
        )
    note(f"{title}: taking {name!r} as the class, since the last attribute, {last_name!r}, is {attributes[last].kind}.")
    return named[0]
