"""Naming a cure in the caller's terms: a flag on the command line, a keyword in Python, a control on the page.

A message calls `control` with the flag, and so is written once for all three.
"""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal, NamedTuple

from arffkit.fields import READING_FIELDS
from arffkit.shell import shell_line

Interface = Literal["command", "python", "page"]

_interface: ContextVar[Interface] = ContextVar("interface", default="python")
_tab: ContextVar[str] = ContextVar("tab", default="")


class _Names(NamedTuple):
    """What Python and the page call a flag's control, if they have one. `{}` stands for the value."""

    python: str | None
    page: str | None = None
    #: The page's phrase for a given value, where "VALUE in CONTROL" would not read well.
    page_with_value: str | None = None


_CONTROLS = {
    **{
        field.flag: _Names(f"ReadOptions({field.name}={{}})", f"the {field.label} box of Reading options")
        for field in READING_FIELDS
        if field.takes != "switch"
    },
    "--associator": _Names("associator={}", "the Associator menu", "{} as the Associator"),
    "--attributes": _Names("attributes={}", "the Use boxes of Preprocess"),
    "--class": _Names("class_attribute={}", "the Class menu"),
    "--classes": _Names("classes={}", "the two Class menus of Visualize"),
    "--classifier": _Names("classifier={}", "the Classifier menu", "{} as the Classifier"),
    "--clusterer": _Names("clusterer={}", "the Clusterer menu", "{} as the Clusterer"),
    "--costs": _Names("costs={}", "the cost matrix"),
    "--depth": _Names("depth={}", "the Depth buttons", "the Depth button {}"),
    "--filter": _Names("filters={}", "the Filter menu of Preprocess"),
    "--folds": _Names("folds={}", "the Folds box"),
    "--grid": _Names("grid={}", "the Grid box"),
    "--header": _Names("ReadOptions(header=True)", "'yes' in the Header menu of Reading options"),
    "--ignore": _Names("ignore={}", "the Use boxes of Preprocess", "the Use boxes of Preprocess (untick {})"),
    "--inputs": _Names(
        "inputs={}", "the Allow identifiers box of Preprocess", "the Allow identifiers box of Preprocess"
    ),
    "--jobs": _Names("jobs={}"),
    "--like": _Names("read_data(..., like=read_data({}))"),
    "--max-rows": _Names("max_rows={}"),
    "--metric": _Names("metric={}", "the Metric menu"),
    "--no-header": _Names("ReadOptions(header=False)", "'no' in the Header menu of Reading options"),
    "--output-encoding": _Names("output_encoding={}"),
    "--percentage-split": _Names("percentage_split={}", "the % box of Percentage split"),
    "--preserve-order": _Names("preserve_order=True", "the Preserve order box"),
    "--run": _Names("run={}"),
    "--runs": _Names("runs={}", "the Runs box"),
    "--scheduler": _Names("scheduler={}"),
    "--seed": _Names("seed={}", "the Seed box"),
    "--set": _Names("settings={}", "the options under Scheme"),
    "--sizes": _Names("sizes={}"),
    "--sparse": _Names("sparse=True"),
    "--test": _Names("test={}", "the Set… button of Supplied test set", "{} as the Supplied test set"),
    "--test-size": _Names("test_size={}", "the Test share box"),
    "--train": _Names("train={}", "the Open file… button", "the Open file… button (choose {})"),
    "--use-training-set": _Names("use_training_set=True", "the test option Use training set"),
    "--x": _Names("x={}", "the X menu"),
    "--y": _Names("y={}", "the Y menu"),
}

#: The controls that one tab of the page has in place of those above.
_ON_TABS = {
    ("cluster", "--class"): _Names(None, "the Class menu of Classes to clusters evaluation"),
    ("cluster", "--ignore"): _Names(None, "the Ignore attributes list", "the Ignore attributes list (tick {})"),
}
#: What the page has in place of each command that a message may offer.
_PAGE_FOR_COMMANDS = {
    "classifiers NAME": "its form in Classify",
    "eval": "the Classifier output",
    "filter": "the Filter menu of Preprocess",
    "plot attributes": "the histograms of Preprocess",
    "plot errors": "the Classifier errors of Visualize",
    "schemes": "the menu above Scheme",
    "schemes NAME": "the form that it gets from the menu",
    "train": "the Save model button",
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


@contextmanager
def on_tab(name: str) -> Iterator[None]:
    """Within the block, the page's messages name the controls of this tab."""
    token = _tab.set(name)
    try:
        yield
    finally:
        _tab.reset(token)


def control(flag: str, value: object = None) -> str:
    """A noun phrase for the control that the command line calls `flag`, to follow "with" or "use".

    The value is what Python would be given: a list for names, a dict for NAME=VALUE, or a plain value.
    """
    names, interface = _CONTROLS.get(flag, _Names(None)), current_interface()
    if interface == "python" and names.python:
        return names.python.format("…" if value is None else repr(value))
    if interface == "page" and (names := _ON_TABS.get((_tab.get(), flag), names)).page:
        phrase = names.page_with_value or f"{{}} in {names.page}"
        return names.page if value is None else phrase.format(_as_on_page(value))
    typed = shell_line([flag] if value is None else flag_words(flag, value))
    return typed if interface == "command" else f"the command line's {typed}"


def command(words: str, name: str = "NAME", *, opens_sentence: bool = False) -> str:
    """A noun phrase for a command of arffkit, or for what the page has in its place."""
    if current_interface() != "page":
        return f"`arffkit {words.replace('NAME', name)}`"
    phrase = _PAGE_FOR_COMMANDS[words]
    return phrase[0].upper() + phrase[1:] if opens_sentence else phrase


def flag_words(flag: str, value: object) -> list[str]:
    """The words that give a flag this value on the command line."""
    if isinstance(value, Mapping):
        return [word for name, item in value.items() for word in (flag, f"{name}={_typed(item)}")]
    if isinstance(value, list | tuple) and flag in ("--missing", "--filter"):  # Their values may hold commas.
        return [word for item in value for word in (flag, item)]
    if isinstance(value, list | tuple):
        return [flag, _comma_separated(value)] if value else []
    return [flag, _typed(value)]


def _as_on_page(value: object) -> str:
    """The value as it is typed there, with quotes around a text."""
    if isinstance(value, Mapping):
        return " and ".join(f"{name}={_typed(item)}" for name, item in value.items())
    if isinstance(value, list | tuple):
        value = _comma_separated(value)
    return f"'{value}'" if isinstance(value, str) else _typed(value)


def _typed(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _comma_separated(names: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(names)
    return line.getvalue()
