"""The manual's examples run, and what it shows as their output is what they print."""

import re
import shlex
from pathlib import Path

import pytest

from arffkit.cli.main import COMMANDS, main
from arffkit.schemes.registry import SCHEMES
from tests.registered import ALL_SCHEMES
from tools.generate import generated_files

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


def anchors(page):
    """Those that GitHub gives the headings: in lower case, without punctuation, and with hyphens for spaces."""
    headings = re.findall(r"^#+ (.+)", BLOCK.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", BLOCK.sub("", page.read_text("utf-8")))
    assert [link for link in links if not leads_somewhere(link, page)] == []


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in PAGES[0].read_text("utf-8")] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_an_example_and_a_place_in_the_manual(name):
    assert f"arffkit {name}" in main.get_command(None, name).help
    assert f"arffkit {name}" in (ROOT / "docs/commands.md").read_text("utf-8")


def test_generated_files_are_up_to_date():
    stale = [path.name for path, text in generated_files().items() if path.read_text("utf-8") != text]
    assert stale == [], "run `make generated`"


@pytest.mark.parametrize("scheme", ALL_SCHEMES, ids=lambda scheme: scheme.name)
def test_every_scheme_is_in_the_manual_with_its_options(scheme):
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    assert scheme.name in manual
    alike = [other.name for other in ALL_SCHEMES if other.options() == scheme.options()]  # One table serves them all.
    assert not scheme.options() or any(f"<!-- generated: options of {name} " in manual for name in alike)


def test_the_overviews_name_every_classifier():
    names = {weka_class.rpartition(".")[2] for weka_class in SCHEMES["classifier"]}
    for page in ("README.md", "docs/classifiers.md", "docs/weka.md"):
        assert names <= set(re.findall(r"\w+", (ROOT / page).read_text("utf-8"))), page
