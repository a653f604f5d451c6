"""The manual's examples run, and what it shows as their output is what they print."""

import re
import shlex
from pathlib import Path

import pytest

from arffkit.cli.main import COMMANDS, main
from arffkit.learners.registry import LEARNERS, make_learner

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)( output)?\n(.*?)^```", re.MULTILINE | re.DOTALL)


def commands(block):
    """`explore` is left out, since it runs until it is stopped."""
    lines = (shlex.split(line, comments=True) for line in block.replace("\\\n", " ").splitlines())
    return [words[1:] for words in lines if words[:1] == ["arffkit"] and words[1] != "explore"]


@pytest.mark.filterwarnings("ignore::arffkit.ArffkitWarning")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, cli, capsys):
    """A block marked `text output` holds lines that the block before it printed; `...` stands for others."""
    printed, names = cli("split").stdout, {}
    for language, is_output, block in BLOCK.findall(page.read_text("utf-8")):
        if is_output:
            shown = {line.rstrip() for line in block.splitlines()} - {"..."}
            assert shown <= {"", *(line.rstrip() for line in printed.splitlines())}
        elif language == "python":
            exec(compile(block, str(page), "exec"), names)
            printed = capsys.readouterr().out
        elif language == "sh" and commands(block):
            printed = "".join(cli(*words).stdout for words in commands(block))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in PAGES[0].read_text("utf-8")] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_an_example_and_a_place_in_the_manual(name):
    assert f"arffkit {name}" in main.get_command(None, name).help
    assert f"arffkit {name}" in (ROOT / "docs/commands.md").read_text("utf-8")


@pytest.mark.parametrize("name", LEARNERS)
def test_every_option_is_in_the_manual(name):
    page = (ROOT / "docs/classifiers.md").read_text("utf-8")
    assert [
        item.name for item in make_learner(name).options() if f"| `{item.name}` | `{item.flag}` |" not in page
    ] == []
