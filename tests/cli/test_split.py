from importlib.resources import files
from pathlib import Path

import numpy as np
import pytest

import arffkit
from tests.samples import orchard

DATA = Path(__file__).parents[2] / "data"
PAIR = ("wine_train.arff", "wine_test.arff")


@pytest.mark.parametrize("source", [[], [DATA / "wine.data"]])
def test_the_files_in_data_are_current(cli, source):
    printed = cli("split", *source).stdout
    assert all(Path(name).read_bytes() == (DATA / name).read_bytes() for name in PAIR)
    assert "Next: arffkit eval --classifier svm --test wine_test.arff\n" in printed


def test_wine_is_ucis():
    from sklearn.datasets import load_wine

    assert (arffkit.load_wine().values == np.column_stack(load_wine(return_X_y=True))).all()
    assert files("arffkit.dataset").joinpath("wine.data").read_bytes() == (DATA / "wine.data").read_bytes()


def test_no_row_is_lost_or_repeated_and_each_class_gives_its_share(cli):
    data = orchard(weighted=True, unlabelled=0.1)
    arffkit.write_arff(data, "my orchard.arff.gz")
    printed = cli("split", "my orchard.arff.gz", "--test-size", 0.5, "--seed", 9, "--out-dir", "a/b").stdout
    train, test = (arffkit.read_arff(f"a/b/my orchard_{part}.arff").with_class() for part in ("train", "test"))

    def rows(*parts):
        return sorted(str(row) for part in parts for row in np.column_stack([part.values, part.weights]).tolist())

    assert train.attributes == test.attributes == data.attributes and rows(train, test) == rows(data)
    assert (np.bincount(test.classes + 1) == (np.bincount(data.classes + 1) + 1) // 2).all()
    assert "--test 'a/b/my orchard_test.arff'" in printed


def test_only_force_replaces_a_different_file(cli):
    cli("split")
    cli("split")
    Path(PAIR[0]).unlink()
    assert (
        "wine_test.arff exists and is different. Replace it with --force" in cli("split", "--seed", 2, status=1).stderr
    )
    assert [path.name for path in Path().iterdir()] == ["wine_test.arff"]
    cli("split", "--seed", 2, "--force")
    assert Path(PAIR[1]).read_bytes() != (DATA / PAIR[1]).read_bytes()


def test_the_input_is_never_overwritten(cli):
    arffkit.write_arff(orchard(), "apples.arff")
    Path("apples_test.arff").symlink_to("apples.arff")
    assert "would overwrite the input" in cli("split", "apples.arff", "--force", status=1).stderr
    assert len(arffkit.read_arff("apples.arff")) == 150


@pytest.mark.parametrize(
    ("size", "status", "message"), [(33, 2, "above 0 and below 1"), (0.001, 1, "leaves one part empty")]
)
def test_bad_sizes(cli, size, status, message):
    assert message in cli("split", "--test-size", size, status=status).stderr
