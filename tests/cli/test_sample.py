from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_iris

import arffkit
from arffkit.dataset.samples import SAMPLES


@pytest.mark.parametrize("name", SAMPLES)
def test_the_file_holds_the_sample_and_its_credit(cli, name):
    cli("sample", name)
    written, sample = arffkit.read_arff(f"{name}.arff"), arffkit.load_sample(name)
    assert (written.relation, written.attributes) == (sample.relation, sample.attributes)
    assert np.array_equal(written.values, sample.values)
    assert Path(f"{name}.arff").read_text().startswith(f"% {sample.description.splitlines()[0]}")


def test_iris_is_fishers_but_for_ucis_two_rows():
    ours, fishers = arffkit.load_sample("iris"), load_iris()
    assert np.flatnonzero((ours.values[:, :4] != fishers.data).any(axis=1)).tolist() == [34, 37]
    assert np.array_equal(ours.classes, fishers.target)


@pytest.mark.parametrize(("name", "right"), [("iris", 144), ("weather.nominal", 7), ("weather.numeric", 9)])
def test_j48_gets_as_many_right_as_in_weka(name, right):
    data = arffkit.load_sample(name)
    assert arffkit.evaluate("J48", data).accuracy == pytest.approx(right / len(data))


def test_a_wrong_name_writes_nothing_and_another_file_is_kept(cli):
    assert "Did you mean 'iris'?" in cli("sample", "wine", "irs", status=2).stderr
    assert not Path("wine.arff").exists()
    Path("iris.arff").write_text("mine")
    assert "--force" in cli("sample", "iris", status=1).stderr
    assert Path("iris.arff").read_text() == "mine"
