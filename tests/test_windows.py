"""What only Windows can show. Elsewhere, .ci/windows runs these tests under Wine."""

import json
import mimetypes
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import pytest

import arffkit
from arffkit.shell import shell_line

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows: run .ci/windows")

TABLE = "sample id,size,kind\n" + "".join(f"s{row},{row % 7},{'ab'[row % 7 > 3]}\n" for row in range(60))


def at_the_prompt(line):
    """What cmd.exe prints for a line that is typed at its prompt."""
    done = subprocess.run(["cmd.exe", "/q"], input=f"{line}\nexit\n", capture_output=True, text=True, errors="replace")
    return done.stdout + done.stderr


@pytest.mark.parametrize(
    "words",
    [
        [r"data\iris.csv", "R&D.arff", "sample id", "a|b", "<a>", "a^b", "(a)", "it's", "", "a,b;c=d", "*.csv"],
        ['say "a&b"', '"', 'a\\"b', "my data\\", "$US", "cost $(x)", "!PATH!", "-0.5"],
        ["50%"],
        ["%PATH%", "a %OS% & b", "%OS:W=x%", "%%", "50%", "dir\\%OS%"],
    ],
)
def test_cmd_passes_each_word_as_it_is(cli, words):
    Path("record.py").write_text("import json, sys; json.dump(sys.argv[1:], open('words.json', 'w'))")
    at_the_prompt(shell_line(["python", "record.py", *words]))
    assert json.loads(Path("words.json").read_text()) == words


def test_a_printed_command_runs(cli):
    Path("R&D 1.csv").write_text(TABLE)
    command = re.search("Next: (.*)", cli("split", "R&D 1.csv", "--out-dir", "data").stdout)[1]
    assert '--ignore "sample id"' in command
    assert "Confusion Matrix" in at_the_prompt(command)


def test_a_quoted_name_is_not_a_wildcard(cli):
    Path("d[1].csv").write_text("wanted,kind\n1,a\n2,b\n")
    Path("d1.csv").write_text("other,kind\n1,a\n2,b\n")
    assert "wanted" in at_the_prompt('arffkit info "d[1].csv"')


@pytest.mark.parametrize(
    ("sharing", "words"),
    [(1, "eval -c ZeroR -t a.csv --force --predictions held.csv"), (0, "info held.csv")],
    ids=["writing", "reading"],
)
def test_a_file_that_another_program_holds_open(cli, sharing, words):
    import _winapi

    for name in ("a.csv", "held.csv"):
        Path(name).write_text(TABLE)
    access = _winapi.GENERIC_READ | _winapi.GENERIC_WRITE
    handle = _winapi.CreateFile("held.csv", access, sharing, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        assert "close it" in cli(*words.split(), status=1).stderr
    finally:
        _winapi.CloseHandle(handle)
    assert Path("held.csv").read_text() == TABLE


@pytest.mark.parametrize("name", ["a?.csv", "x" * 300 + ".csv"])
def test_an_impossible_output_name(cli, name):
    Path("a.csv").write_text(TABLE)
    assert "cannot be written" in cli("convert", "a.csv", name, status=1).stderr


def test_the_page_runs_a_classifier_and_serves_its_script(cli, monkeypatch):
    from arffkit.explorer.choice import SchemeChoice
    from arffkit.explorer.server import Explorer

    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    arffkit.write_data(arffkit.load_wine(), "wine.arff")
    with Explorer() as explorer:
        explorer.open(Path("wine.arff"))
        fetch = build_opener(ProxyHandler({})).open
        assert fetch(f"{explorer.address}static/explorer.js").headers.get_content_type() == "text/javascript"
        form = {"choice": SchemeChoice("classifier", "j48").packed, "start": "", "folds": 3, "seed": 1}
        fetch(f"{explorer.address}classify", urlencode(form).encode())
        assert explorer.state.runs["classify"][0].job.ended.wait(300)
        assert b"Confusion Matrix" in fetch(f"{explorer.address}classify").read()
