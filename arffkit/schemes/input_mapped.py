"""Unwrapping InputMappedClassifier, which the Explorer puts round a scheme when the test set has another header."""

from collections.abc import Sequence

from arffkit.errors import OptionError, note

_NAME = "InputMappedClassifier"
#: Its flags that change nothing here, with the number of values that follow each.
_INERT = {"-I": 0, "-trim": 0, "-M": 0, "-batch-size": 1, "-do-not-check-capabilities": 0, "-num-decimal-places": 1}


def is_input_mapper(name: str) -> bool:
    return name.rpartition(".")[2].lower() == _NAME.lower()


def words_inside(flags: Sequence[str]) -> list[str]:
    """The name and the flags of the classifier that it holds."""
    words, inner = iter(flags), None
    for flag in words:
        if flag == "--":
            break
        if flag == "-W" and inner is None:
            inner = next(words, None)
        elif flag == "-L":
            raise OptionError(f"{_NAME}: -L names a model that Weka saved, which arffkit cannot open. Train it again.")
        elif flag not in _INERT:
            raise OptionError(f"{_NAME} cannot take {flag!r} here. Give the classifier after -W alone.")
        elif _INERT[flag]:
            next(words, None)
    if not inner:
        raise OptionError(f"{_NAME} is not needed, as arffkit matches attributes by name. Give the classifier alone.")
    note(f"arffkit always matches attributes by name, so {_NAME} is left out, and the classifier inside it is used.")
    return [inner, *words]
