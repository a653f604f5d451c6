"""Naming a cure in the caller's terms: a flag on the command line, a keyword in Python, a control on the page.

A message calls `control` with the flag, and so is written once for all three.
"""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal, NamedTuple

from arffkit.shell import shell_line

Interface = Literal["command", "python", "page"]

_interface: ContextVar[Interface] = ContextVar("interface", default="python")


class _Names(NamedTuple):
    """What Python and the page call a flag's control, if they have one. `{}` stands for the value."""

    python: str | None
    page: str | None


def _reading(name: str, python: str | None = None) -> _Names:
    return _Names(f"ReadOptions({python or name + '={}'})", f"{name.replace('_', '-')} {{}} in Reading options")


_CONTROLS = {
    "--attributes": _Names("names={}", None),
    "--class": _Names("class_attribute={}", "{} in the Class menu"),
    "--classes": _Names("classes={}", "{} among the Classes boxes"),
    "--classifier": _Names("classifier={}", "{} in the Classifier menu"),
    "--date": _reading("date"),
    "--decimal": _reading("decimal"),
    "--delimiter": _reading("delimiter"),
    "--depth": _Names("depth={}", None),
    "--encoding": _reading("encoding"),
    "--encoding-errors": _reading("encoding_errors"),
    "--folds": _Names("folds={}", "{} in the Folds box"),
    "--grid": _Names("grid={}", "{} in the Grid box"),
    "--header": _Names("ReadOptions(header=True)", "header yes in Reading options"),
    "--ignore": _Names("ignore={}", "{} unticked in the list of attributes"),
    "--inputs": _Names("inputs={}", None),
    "--jobs": _Names("jobs={}", None),
    "--like": _Names("read_data(like=read_data({}))", None),
    "--missing": _reading("missing"),
    "--no-header": _Names("ReadOptions(header=False)", "header no in Reading options"),
    "--nominal": _reading("nominal"),
    "--percentage-split": _Names("percentage_split={}", "{} in the Percentage split box"),
    "--preserve-order": _Names("preserve_order=True", "the Preserve order box"),
    "--runs": _Names("runs={}", "{} in the Runs box"),
    "--scheduler": _Names("scheduler={}", None),
    "--set": _Names("settings={}", "{} in the classifier's options"),
    "--sheet": _reading("sheet"),
    "--sparse": _Names("sparse=True", None),
    "--string": _reading("string"),
    "--test": _Names("test={}", "{} in Supplied test set"),
    "--test-size": _Names("test_size={}", "{} in the Test share box"),
    "--train": _Names("train={}", "Open file"),
    "--use-training-set": _Names("use_training_set=True", "the test option Use training set"),
}


def current_interface() -> Interface:
    return _interface.get()


@contextmanager
def using_interface(interface: Interface) -> Iterator[None]:
    """Within the block, messages name the controls of this interface."""
    token = _interface.set(interface)
    try:
        yield
    finally:
        _interface.reset(token)


def control(flag: str, value: object = None) -> str:
    """A noun phrase for the control that the command line calls `flag`, to follow "with" or "use".

    The value is what Python would be given: a list for names, a dict for NAME=VALUE, or a plain value.
    """
    names, interface = _CONTROLS.get(flag, _Names(None, None)), current_interface()
    if interface == "python" and names.python:
        return names.python.format("..." if value is None else repr(value))
    if interface == "page" and names.page:
        return _on_page(names.page, value)
    typed = shell_line([flag] if value is None else flag_words(flag, value))
    return typed if interface == "command" else f"the command line's {typed}"


def flag_words(flag: str, value: object) -> list[str]:
    """The words that give a flag this value on the command line."""
    if isinstance(value, Mapping):
        return [word for name, item in value.items() for word in (flag, f"{name}={_typed(item)}")]
    if isinstance(value, list | tuple) and flag == "--missing":  # each is any text, so commas cannot part them
        return [word for item in value for word in (flag, item)]
    if isinstance(value, list | tuple):
        return [flag, _comma_separated(value)] if value else []
    return [flag, _typed(value)]


def _on_page(template: str, value: object) -> str:
    if value is None:
        return template.removeprefix("{} in ").replace("{} ", "")
    if isinstance(value, Mapping):
        return template.format(", ".join(f"{name}={_typed(item)}" for name, item in value.items()))
    return template.format(repr(_comma_separated(value) if isinstance(value, list | tuple) else value))


def _typed(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _comma_separated(names: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(names)
    return line.getvalue()
