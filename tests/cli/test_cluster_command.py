"""`arffkit cluster`, and `predict` with its models."""

import json
from pathlib import Path

import pytest

CLUSTER = ("cluster", "-c", "SimpleKMeans", "--set", "n_clusters=3", "-t", "wine_train.arff", "--class", "last")


@pytest.fixture(autouse=True)
def _wine(cli):
    cli("split")


def test_a_saved_clusterer_assigns_rows_as_the_command_did(cli):
    printed = cli(*CLUSTER, "--output", "rows.csv", "--save", "k.model", "--plot", "k.svg").stdout
    assert "Incorrectly clustered instances :\t4.0\t  3.3333 %" in printed
    assert cli("predict", "k.model", "wine_train.arff").stdout.splitlines() == Path("rows.csv").read_text().splitlines()
    assert Path("k.svg").read_text().startswith("<?xml")
    assert "=== Clusterer model ===" in cli("info", "k.model").stdout
    assert "arffkit predict" in cli("eval", "--model", "k.model", "--test", "wine_test.arff", status=2).stderr


def test_json_has_the_figures(cli):
    result = json.loads(cli(*CLUSTER, "--format", "json").stdout)
    assert (result["sizes"], result["iterations"], result["ignored"]) == ([44, 41, 35], 8, ["class"])
    assert result["classes_to_clusters"]["cluster_classes"] == ["2", "1", "3"]
    assert result["centers"][0]["alcohol"] == pytest.approx(12.2527, abs=1e-4)


def test_a_tables_last_column_of_whole_numbers_stays_numeric(cli):
    Path("few.csv").write_text("size,rooms\n" + "".join(f"{row * 1.7 % 5},{row % 3 + 1}\n" for row in range(30)))
    result = json.loads(cli("cluster", "-c", "SimpleKMeans -N 1", "-t", "few.csv", "--format", "json").stdout)
    assert result["centers"][0]["rooms"] == 2


@pytest.mark.parametrize("flag", ["--output", "--save", "--plot"])
def test_other_files_are_kept(cli, flag):
    mine = Path("mine.png" if flag == "--plot" else "mine.csv")
    mine.write_text("a,b\n1,2\n")
    assert "--force" in cli(*CLUSTER, flag, mine, status=1).stderr
    assert mine.read_text() == "a,b\n1,2\n"


def test_outputs_cannot_be_the_input_or_each_other(cli):
    assert "overwrite the input" in cli(*CLUSTER, "--output", "wine_train.arff", "--force", status=1).stderr
    assert "same file" in cli(*CLUSTER, "--output", "a.csv", "--save", "a.csv", status=2).stderr


def test_a_table_with_no_header_may_hold_only_the_inputs(cli):
    Path("train.csv").write_text("id,colour,size,note\n1,red,1,a\n2,red,2,b\n3,blue,8,a\n4,blue,9,b\n")
    cli("cluster", "-c", "SimpleKMeans", "-t", "train.csv", "--inputs", "colour,size", "--save", "k.model")
    expected = [line.split(",")[-1] for line in cli("predict", "k.model", "train.csv").stdout.splitlines()[2:4]]
    Path("new.csv").write_text("red,2\nblue,8\n")
    printed = cli("predict", "k.model", "new.csv").stdout.splitlines()
    assert printed == ["colour,size,cluster", f"red,2,{expected[0]}", f"blue,8,{expected[1]}"]
    Path("new.csv").write_text("2,red,2\n3,blue,8\n")
    assert "only the inputs (colour, size)" in cli("predict", "k.model", "new.csv", status=1).stderr
