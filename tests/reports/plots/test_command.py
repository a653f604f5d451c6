import os
from pathlib import Path

import pytest

pytestmark = pytest.mark.usefixtures("wine_files")

TRAIN = ("--train", "wine_train.arff")


@pytest.mark.parametrize(
    ("words", "output", "start"),
    [
        (("plot", "boundary", "-c", "svm", "--classes", "1,2", "--test", "wine_test.arff"), "a.png", b"\x89PNG"),
        (("plot", "boundary", "-c", "j48", "--grid", "min_leaf=1,20", "--x", "7", *TRAIN), "a.PDF", b"%PDF"),
        (("plot", "tree", "-c", "j48", "--depth", "1", *TRAIN), "a.svg", b"<?xml"),
        (("plot", "tree", "-c", "j48", "--test", "wine_test.arff"), "a.dot", b"digraph"),
        (("plot", "roc", "-c", "j48", "--folds", "3", *TRAIN), "a.pdf", b"%PDF"),
        (("plot", "confusion", "-c", "j48", "--test", "wine_test.arff"), "a.png", b"\x89PNG"),
        (("plot", "attributes", "wine_train.arff", "--attributes", "hue,1"), "a.png", b"\x89PNG"),
    ],
)
def test_each_picture_is_written_in_the_format_of_its_name(cli, words, output, start):
    assert not cli(*words, "--output", output).stdout
    assert Path(output).read_bytes().startswith(start)


@pytest.mark.parametrize("words", [("sweep", "-c", "j48"), ("compare", "-c", "j48", "-c", "stump")])
def test_experiments_draw_with_plot(cli, words):
    cli(*words, "--test", "wine_test.arff", "--plot", "a.png")
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("output", "status", "message"),
    [("a.jpg", 2, ".png, .svg or .pdf"), ("a.dot", 2, ".png, .svg or .pdf"), ("no/a.png", 1, "cannot be written")],
)
def test_a_bad_output_is_refused_before_the_data_is_read(cli, output, status, message):
    assert message in cli("plot", "roc", "-c", "j48", "--train", "absent.arff", "-o", output, status=status).stderr


def test_a_failure_leaves_the_old_picture(cli):
    Path("a.png").write_text("old")
    assert "single tree" in cli("plot", "tree", "-c", "svm", *TRAIN, "-o", "a.png", "--force", status=2).stderr
    assert Path("a.png").read_text() == "old"


def test_the_input_is_never_overwritten(cli):
    os.link("wine_train.arff", "a.png")
    assert "overwrite the input" in cli("plot", "attributes", "wine_train.arff", "-o", "a.png", status=1).stderr


def test_the_errors_of_a_nominal_class_are_drawn_over_two_attributes(cli):
    cli("plot", "errors", "-c", "OneR", *TRAIN, "--x", "hue", "--y", "ash", "-o", "a.svg")
    assert all(text in Path("a.svg").read_text("utf-8") for text in ("rows misclassified", "hue", "ash"))


@pytest.mark.parametrize("picture", [("errors", "--x", "hue"), ("confusion",), ("roc",)])
def test_a_picture_for_the_other_kind_of_class_is_refused_before_training(cli, picture, monkeypatch):
    monkeypatch.delattr("arffkit.learners.base.Learner.fit")
    assert (
        "Use `arffkit plot"
        in cli("plot", *picture, "-c", "rf", *TRAIN, "--class", "alcohol", "-o", "a.png", status=1).stderr
    )
