"""Finding attributes by what users type, and the default class."""

from collections.abc import Sequence

from arffkit.dataset.attribute import Attribute
from arffkit.errors import OptionError, did_you_mean, listed, note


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


def default_class(attributes: Sequence[Attribute], headerless: bool, title: str) -> int:
    """The last attribute, as in Weka, unless one named `class` stands elsewhere."""
    last = len(attributes) - 1
    if headerless:
        raise OptionError(
            f"{title} has no header, so nothing says which column is the class. "
            f"Choose it with --class: first, last or a number from 1 to {len(attributes)}."
        )
    named = [index for index, attribute in enumerate(attributes) if attribute.name.lower() == "class"]
    if not named or last in named:
        return last
    name, last_name = attributes[named[0]].name, attributes[last].name
    if len(named) > 1 or attributes[last].is_nominal:
        raise OptionError(
            f"{title}: either {name!r} or the last attribute, {last_name!r}, could be the class. "
            f"Choose with --class {name} or --class last."
        )
    note(f"{title}: taking {name!r} as the class, since the last attribute, {last_name!r}, is {attributes[last].kind}.")
    return named[0]
