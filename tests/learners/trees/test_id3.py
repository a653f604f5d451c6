import numpy as np
import pytest

import arffkit
from arffkit import Attribute, DataError, Dataset, make_learner
from tests.learners.rules.rules_reports import labels_only
from tests.samples import orchard


def one_input(*rows, labels=("x", "y", "z")):
    attributes = (Attribute("class", "nominal", ("a", "b")), Attribute("input", "nominal", labels))
    return Dataset("rows", attributes, np.array(rows, float), np.ones(len(rows)), class_index=0)


@pytest.mark.usefixtures("both_ways")
def test_a_branch_with_no_rows_leaves_a_row_unclassified():
    model = make_learner("Id3").fit(one_input([0, 0], [1, 2], [1, 2], [0, 2]))
    assert model.text() == "Id3\n\n\ninput = x: a\ninput = y: null\ninput = z: b"
    assert model.predict_proba(one_input([0, 1], [0, 2])).tolist() == [[0, 0], [1 / 3, 2 / 3]]


def test_a_tree_with_no_gain_is_one_leaf():
    assert make_learner("Id3").fit(one_input([0, 0], [1, 0], [0, 1], [1, 1])).text() == "Id3\n\n: a"


def test_an_input_may_have_hundreds_of_labels():
    data = one_input([0, 1], [1, 257], labels=tuple(map(str, range(300))))
    assert make_learner("Id3").fit(data).predict(data).tolist() == ["a", "b"]


def test_numbers_and_gaps_are_refused_with_their_cures():
    with pytest.raises(DataError, match=r"\(mass, sugar, picked\).*Discretize.*, or use J48"):
        make_learner("Id3").fit(orchard())
    with pytest.raises(DataError, match=r"some in skin, bruised. Fill them in with .*ReplaceMissingValues"):
        make_learner("Id3").fit(orchard().select([1, 3, 5]))
    with pytest.raises(DataError, match="some in input"):
        make_learner("Id3").fit(one_input([0, 0])).predict(one_input([0, np.nan]))


def test_it_has_pictures(cli, tmp_path):
    arffkit.write_arff(labels_only(), tmp_path / "labels.arff")
    for kind in ("tree", "boundary"):
        cli("plot", kind, "--classifier", "Id3", "--train", "labels.arff", "--output", f"{kind}.svg")
        assert "skin" in (tmp_path / f"{kind}.svg").read_text("utf-8")
