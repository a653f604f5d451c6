"""What holds for every command: repeated options, the standard streams and odd file names."""

import os
import subprocess
import sys
from pathlib import Path

import click
import pytest

import arffkit
from arffkit.cli.console import say
from arffkit.cli.main import COMMANDS, main

PROGRAM = [sys.executable, "-c", "from arffkit.cli.main import main; main()"]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(Path(arffkit.__file__).parents[1])}
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full, and file names of any bytes")


def single_valued_options():
    commands = {(name,): main.get_command(None, name) for name in COMMANDS}
    commands |= {("plot", name): command for name, command in commands["plot",].commands.items()}
    for words, command in commands.items():
        options = (param for param in command.params if isinstance(param, click.Option) and not param.multiple)
        yield from ((words, option) for option in options)


def test_no_option_drops_a_value_in_silence(cli):
    checked = set()
    for words, option in single_valued_options():
        repeated = [option.opts[0], *["1"] * option.nargs, option.opts[-1], *["2"] * option.nargs]
        if not option.is_flag or (repeated := option.secondary_opts and [*option.opts, *option.secondary_opts]):
            assert f"{option.opts[0]} is given twice" in cli(*words, *repeated, status=2).stderr
            checked.add(option.opts[0])
    assert checked >= {"--metric", "--classifier", "--train", "--test", "--header", "--sparse", "--output", "--x"}


def test_the_same_value_may_be_repeated(cli):
    cli("split", "--seed", 1, "--seed", 1, "--force", "--force")
    report = cli("eval", "-c", "j48", "-c", "j48", *["--set", "min_leaf=3"] * 2, "-T", "wine_test.arff").stdout
    assert "-M 3" in report


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("-c svm --grid C=1,2 --grid C=3", "C is given twice"),
        ("-c svm --grid C=1,2 --grid c=3", "twice"),
        ("-c j48 --grid min_leaf=1,2 --grid min-leaf=3", "twice"),
        ("-c j48 --grid min_leaf=1,2 --set MIN_LEAF=3", "Keep one"),
        ("-c adaboost --set estimator=j48 --grid estimator.min_leaf=1,2 --grid estimator.min-leaf=3", "twice"),
    ],
)
def test_a_sweep_refuses_an_option_that_is_named_twice(cli, words, message):
    cli("split")
    assert message in cli("sweep", "-t", "wine_train.arff", *words.split(), status=2).stderr


def test_train_and_test_have_short_forms_everywhere():
    commands = [main.get_command(None, name) for name in COMMANDS]
    commands += main.get_command(None, "plot").commands.values()
    forms = {tuple(param.opts) for item in commands for param in item.params if param.opts[0] in ("--train", "--test")}
    assert forms == {("--train", "-t"), ("--test", "-T")}


def test_a_note_on_a_terminal_has_no_escape_code(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    say("A note.")
    assert capsys.readouterr().err == "A note.\n"


def run_in_shell(words, redirection):
    line = ["sh", "-c", f'"$@" {redirection}', "sh", *PROGRAM, *words]
    return subprocess.run(line, env=ENVIRONMENT, capture_output=True, text=True)


@linux_only
@pytest.mark.parametrize("words", [["--help"], ["info", "wine_test.arff"]])
@pytest.mark.parametrize(("redirection", "cause"), [(">/dev/full", "No space left"), (">&-", "it is closed")])
def test_a_standard_output_that_fails_is_one_error(cli, words, redirection, cause):
    cli("split")
    done = run_in_shell(words, redirection)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert done.stderr.startswith(f"Error: Standard output cannot be written: {cause}")


@linux_only
def test_a_closed_standard_error_costs_no_result(cli):
    cli("split")
    done = run_in_shell(["eval", "-c", "ZeroR", "-T", "wine_test.arff"], "2>&-")
    assert done.returncode == 0 and "Confusion Matrix" in done.stdout


def test_a_pipe_with_no_reader_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PROGRAM, "--help"], env=ENVIRONMENT, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@linux_only
@pytest.mark.parametrize(
    ("words", "written"),
    [
        ("split NAME.csv", "NAME_train.arff"),
        *((f"convert NAME.csv NAME.{end}", f"NAME.{end}") for end in ("arff", "arff.gz", "xlsx", "parquet")),
        ("eval -c stump -t NAME.csv --predictions NAME.arff", "NAME.arff"),
        *((f"compare -c stump -t NAME.csv -o NAME_.{end}", f"NAME_.{end}") for end in ("csv", "json", "md", "tex")),
        ("compare -c stump -t NAME.csv --plot NAME.png", "NAME.png"),
        ("plot boundary -c stump -t NAME.csv -o NAME.png", "NAME.png"),
        ("sweep -c j48 --grid min_leaf=2,3 -t NAME.csv --plot NAME.svg", "NAME.svg"),
        ("plot confusion -c stump -t NAME.csv -o NAME.png", "NAME.png"),
        ("plot tree -c j48 -t NAME.csv -o NAME.dot", "NAME.dot"),
        ("plot attributes NAME.csv -o NAME.pdf", "NAME.pdf"),
    ],
)
def test_a_file_name_that_is_not_utf8(cli, words, written):
    name = os.fsdecode(b"caf\xe9")
    arffkit.write_data(arffkit.load_wine().select([0, 1, 13]), f"{name}.csv")
    done = run_in_shell(words.replace("NAME", name).split(), "")
    assert done.returncode == 0, done.stderr
    assert Path(written.replace("NAME", name)).stat().st_size
