"""The record that the trees for a numeric class share."""

from dataclasses import replace

import numpy as np
import pytest

from arffkit import Attribute, Dataset
from arffkit.learners.trees.engine.outline import outline_text
from arffkit.learners.trees.regression.tree import RegressionTree

ATTRIBUTES = (Attribute("x"), Attribute("colour", "nominal", ("red", "green", "blue")), Attribute("y"))
NAN = np.nan


def rows(*inputs):
    values = np.column_stack([np.reshape(inputs, (-1, 2)), np.zeros(len(inputs))])
    return Dataset("rows", ATTRIBUTES, values, np.ones(len(inputs)), class_index=2)


TREE = RegressionTree(
    rows(),
    attributes=np.int32([0, -1, 1, -1, -1, -1]),
    thresholds=np.array([5.0, 0, 0, 0, 0, 0]),
    first_children=np.int32([1, 0, 3, 0, 0, 0]),
    shares=np.array([1, 0.5, 0.5, 0.25, 0, 0.75]),
    means=np.array([9, 4, 14, 8, NAN, 16]),
    weights=np.array([8.0, 4, 4, 1, 0, 3]),
    variances=np.zeros(6),
)


@pytest.mark.usefixtures("both_ways")
def test_missing_values_are_shared_out_and_empty_leaves_fall_back():
    data = rows((4, 1), (5, 0), (5, 1), (5, NAN), (NAN, 2), (NAN, 1), (NAN, NAN))
    assert TREE.predict(data).tolist() == [4, 8, 14, 14, 10, 9, 9]
    assert np.array_equal(TREE.predict(data, uses_parent=False), [4, 8, NAN, NAN, 10, NAN, NAN], equal_nan=True)


def test_outline_lists_empty_leaves_too():
    text = outline_text(TREE.outline(lambda leaf, parent: f"{leaf} of {parent}", str), " : ")
    assert text.splitlines()[1:4] == ["x < 5.0 : 1 of 0", "x >= 5.0", "|   colour = red : 3 of 2"]
    assert text.count(" of ") == TREE.count_leaves() == 4


@pytest.mark.parametrize("firsts", [[1, 0, 2, 0, 0, 0], [1, 0, 4, 0, 0, 0], [3, 0, 3, 0, 0, 0], [4, 0, 1, 0, 0, 0]])
def test_links_that_make_no_tree_are_refused(firsts):
    TREE.validate()
    with pytest.raises(ValueError, match="children"):
        replace(TREE, first_children=np.int32(firsts)).validate()
