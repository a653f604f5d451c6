"""A cure is named in the caller's terms, and every name is real."""

import inspect
import re
from dataclasses import fields
from pathlib import Path

import pytest

import arffkit
from arffkit.cli.main import COMMANDS, main
from arffkit.controls import _CONTROLS, control, using_interface
from arffkit.evaluation.task import TaskOptions
from arffkit.fields import READING_FIELDS
from arffkit.shell import shell_line

SOURCE = "".join(path.read_text("utf-8") for path in Path(arffkit.__file__).parent.rglob("*.py"))


@pytest.mark.parametrize(
    ("flag", "value", "words", "python", "page"),
    [
        ("--folds", 5, ["5"], "folds=5", "5 in the Folds box"),
        ("--class", None, [], "class_attribute=…", "the Class menu"),
        ("--sheet", "Q 1", ["Q 1"], "ReadOptions(sheet='Q 1')", "'Q 1' in the Sheet box of Reading options"),
        ("--ignore", ["a", "b"], ["a,b"], "ignore=['a', 'b']", "the Use boxes of Preprocess (untick 'a,b')"),
        ("--set", {"C": 1}, ["C=1"], "settings={'C': 1}", "C=1 in the options under Scheme"),
        ("--jobs", 1, ["1"], "jobs=1", "the command line's --jobs 1"),
    ],
)
def test_each_interface_has_its_phrase(flag, value, words, python, page):
    for interface, phrase in (("command", shell_line([flag, *words])), ("page", page)):
        with using_interface(interface):
            assert control(flag, value) == phrase
    assert control(flag, value) == python


def test_every_flag_in_a_message_is_an_option_with_a_row_in_the_table():
    commands = [*(main.get_command(None, name) for name in COMMANDS), *main.get_command(None, "plot").commands.values()]
    flags = {flag for command in commands for param in command.params for flag in param.opts + param.secondary_opts}
    used = set(re.findall(r"""control\(["'](--[a-z-]+)["']""", SOURCE))
    assert used <= flags
    assert used - _CONTROLS.keys() == {"--force"}  # Only commands refuse to replace a file.


def test_every_python_phrase_names_a_real_keyword():
    from arffkit.api.boundaries import decision_boundaries
    from arffkit.reports.plots.attributes import plot_attributes
    from arffkit.reports.plots.tree import plot_tree

    public = [arffkit.sweep, arffkit.compare, arffkit.fit_filter, arffkit.split, arffkit.read_data, arffkit.write_data]
    tabs = [arffkit.associate, arffkit.cluster, arffkit.replay]
    functions = [*public, *tabs, arffkit.learning_curve, decision_boundaries, plot_attributes, plot_tree]
    keywords = {name for item in functions for name in inspect.signature(item).parameters}
    keywords |= TaskOptions.__annotations__.keys()
    used = set(re.findall(r"""control\(["'](--[a-z-]+)["']""", SOURCE)) & _CONTROLS.keys()
    for phrase in (_CONTROLS[flag].python for flag in used):
        known = inspect.signature(arffkit.ReadOptions).parameters if phrase.startswith("ReadOptions") else keywords
        assert re.search(r"(\w+)=", phrase)[1] in known, phrase


def test_every_reading_option_is_offered():
    """The exception is one that a classifier implies."""
    offered = {field.name for field in READING_FIELDS}
    assert offered | {"numeric_class"} == {field.name for field in fields(arffkit.ReadOptions)}
