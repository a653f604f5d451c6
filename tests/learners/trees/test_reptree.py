"""REPTree, beyond what its reports show."""

from dataclasses import replace

import numpy as np
import pytest

import arffkit
from arffkit import ArffkitWarning, DataError, make_learner
from arffkit.learners.trees.engine import ranking
from arffkit.learners.trees.reptree import growing, learner
from arffkit.runtime.progress import Monitor, Stopped, monitoring
from tests.samples import as_sparse, orchard, table


def test_scheme_line_is_wekas():
    assert make_learner("REPTree -R -I 2 -P").scheme.endswith("REPTree -M 2 -V 0.001 -N 3 -S 1 -L -1 -P -I 2.0 -R")


@pytest.mark.parametrize("target", ["verdict", "mass"])
def test_large_sparse_data_and_pauses_give_the_same_tree(target, monkeypatch):
    data = orchard(120, weighted=True).with_class(target)
    dense = make_learner("REPTree").fit(data)
    monkeypatch.setattr(ranking, "stays_sparse", lambda data, most: data.is_sparse)
    monkeypatch.setattr(growing, "_KEYS_PER_CALL", 1)
    assert make_learner("REPTree").fit(as_sparse(data)).text() == dense.text()
    assert dense.size().number > 2


def test_a_branch_whose_rows_weigh_nothing_is_an_empty_leaf():
    data = orchard(missing=0).select([1, 5])
    model = make_learner("REPTree -P").fit(data.with_weights(1.0 * (data.column(0) != 0)))
    assert "(0/0) [0/0]\nskin = pale green" in model.text()
    assert model.predict_proba(data).sum(axis=1) == pytest.approx(1)


def test_a_class_on_a_tiny_scale_gets_a_warning():
    data = orchard().with_class("mass")
    with pytest.warns(ArffkitWarning, match="so small a scale"):
        model = arffkit.train("REPTree", replace(data, values=data.values * [1e-7, 1, 1, 1, 1, 1]))
    assert model.size().number == 1
    assert not make_learner("REPTree").fit(replace(data, values=data.values * [0, 1, 1, 1, 1, 1])).warnings


@pytest.mark.parametrize("target", [0, 5])
def test_with_no_inputs_it_is_zero_r(target):
    text = make_learner("REPTree").fit(orchard().with_class(target + 1).select([target])).text()
    assert text.startswith("No attributes other than class. Using ZeroR.\n\nZeroR predicts class value: ")


def test_only_pruning_needs_a_row_for_each_fold():
    data = table([1, 0], [2, 1])
    assert make_learner("REPTree -P").fit(data).predict_proba(data) == pytest.approx(np.full((2, 2), 0.5))
    with pytest.raises(DataError, match="has only 2 classified rows"):
        make_learner("REPTree").fit(data)


def test_too_many_cells_are_refused(monkeypatch):
    monkeypatch.setattr(learner, "MOST_EXPANDED_CELLS", 100)
    with pytest.raises(DataError, match="too many for REPTree"):
        make_learner("REPTree").fit(orchard())


def test_a_fit_can_be_stopped():
    with monitoring(Monitor(stopped=True)), pytest.raises(Stopped):
        make_learner("REPTree").fit(orchard())
