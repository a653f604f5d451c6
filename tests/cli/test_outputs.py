"""What each command's output may replace."""

import csv
import sys
from pathlib import Path

import pytest

import arffkit

EVAL = "eval -c j48 -t wine_train.arff --folds 2 --predictions"
COMPARE = "compare -c j48 -c stump -T wine_test.arff -o"
SWEEP = "sweep -c j48 --grid min_leaf=2,3 -T wine_test.arff -o"
TREE = "plot tree -c j48 -t wine_train.arff -o"
RESULTS = [
    *((EVAL, f"out.{extension}") for extension in ("csv", "tsv", "csv.gz", "arff", "xlsx", "parquet")),
    *((command, f"out.{extension}") for command in (COMPARE, SWEEP) for extension in ("csv", "json", "md", "tex")),
    *((TREE, f"out.{extension}") for extension in ("png", "svg", "pdf", "dot")),
    (COMPARE.replace("-o", "--plot"), "out.png"),
]
EVERY_COMMAND = [
    (EVAL, "out.csv"),
    (COMPARE, "out.md"),
    (SWEEP, "out.csv"),
    (TREE, "out.png"),
    ("convert wine_test.arff", "out.csv"),
]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links and POSIX names")


@pytest.fixture
def run(cli):
    cli("split")
    return lambda command, *words, status=0: cli(*command.split(), *words, status=status)


@pytest.fixture
def no_training(monkeypatch):
    for name in ("api.evaluation.evaluate", "experiments.experiment.Experiment.run"):
        monkeypatch.setattr(f"arffkit.{name}", lambda *_, **__: pytest.fail("The work was started."))


@pytest.mark.parametrize(("command", "name"), RESULTS)
def test_a_result_replaces_only_its_own_kind(run, command, name):
    Path(name).write_text("my,own\n1,2\n")
    assert "--force" in run(command, name, status=1).stderr
    assert Path(name).read_text() == "my,own\n1,2\n"
    run(command, name, "--force")
    first = Path(name).read_bytes()
    run(command, name, "--ignore", "proline,flavanoids,color_intensity,alcohol")
    assert Path(name).read_bytes() != first


@pytest.mark.parametrize("name", ["out.csv", "out.json", "out.md", "out.tex"])
def test_a_sweep_and_a_comparison_are_different_kinds(run, name):
    run(COMPARE, name)
    assert "is not a sweep's table" in run(SWEEP, name, status=1).stderr
    run(SWEEP, name, "--force")
    assert "is not a comparison's table" in run(COMPARE, name, status=1).stderr


@pytest.mark.parametrize(("command", "name"), [(EVAL, "wine_test.arff"), (COMPARE, "a.csv"), (SWEEP, "a.csv")])
def test_data_that_is_not_an_input_is_kept_and_no_work_is_spent(run, no_training, command, name):
    run("convert wine_test.arff a.csv")
    before = Path(name).read_bytes()
    assert f"{name} exists and is not a" in run(command, name, status=1).stderr
    assert Path(name).read_bytes() == before


def test_force_spares_the_rows_of_a_c45_pair(cli):
    Path("a.names").write_text("x, y.\nsize: continuous.\n")
    Path("a.data").write_text("1,x\n2,y\n")
    assert "would overwrite the input" in cli("convert", "a.names", "a.data", "--force", status=1).stderr


def test_force_spares_the_implied_training_file(run, no_training):
    refusal = run("eval -c j48 -T wine_test.arff --force --predictions wine_train.arff", status=1)
    assert "would overwrite the input" in refusal.stderr


@pytest.mark.parametrize(("command", "name"), [*EVERY_COMMAND, ("split --seed 2", "wine_test.arff")])
def test_nothing_replaces_a_read_only_file(run, no_training, command, name):
    Path(name).write_text("mine")
    Path(name).chmod(0o444)
    words = [] if command.startswith("split") else [name]
    assert f"{name} is read-only" in run(command, *words, "--force", status=1).stderr
    assert Path(name).read_text() == "mine"


@pytest.mark.parametrize(("command", "name"), EVERY_COMMAND)
def test_an_empty_file_is_replaced(run, command, name):
    Path(name).touch()
    run(command, name)
    assert Path(name).stat().st_size


@posix_only
@pytest.mark.parametrize(("command", "name"), EVERY_COMMAND)
def test_impossible_names_are_refused_before_the_work(run, no_training, command, name):
    Path(name).symlink_to(name)
    Path(f"folder_{name}").mkdir()
    cures = {name: "Remove the link", "x" * 300 + name: "shorter name", f"folder_{name}": "not a folder"}
    for output, cure in {**cures, f"absent/{name}": "a folder that exists"}.items():
        assert cure in run(command, output, status=1).stderr


@posix_only
@pytest.mark.parametrize("folder", ["loop", "x" * 300, "wine_test.arff"])
def test_split_into_an_impossible_folder(run, folder):
    Path("loop").symlink_to("loop")
    assert "cannot be" in run("split --out-dir", folder, status=1).stderr


def test_python_replaces_any_file_but_an_input_or_a_read_only_one(run):
    wine = arffkit.load_wine()
    Path("a.csv").write_text("mine")
    arffkit.write_data(wine, "a.csv")
    with pytest.raises(arffkit.DataError, match="overwrite the input"):
        arffkit.compare("stump", "a.csv", use_training_set=True).save("a.csv")
    Path("a.csv").chmod(0o444)
    with pytest.raises(arffkit.DataError, match="read-only"):
        arffkit.write_data(wine.take([0]), "a.csv")
    assert len(arffkit.read_data("a.csv")) == 178


def test_a_sweep_over_numbers_and_words_is_saved(run):
    run("sweep -c cart --grid max_depth=2,4,None -T wine_test.arff -o t.csv")
    assert [row["max_depth"] for row in csv.DictReader(Path("t.csv").read_text().splitlines())] == ["2", "4", "None"]
