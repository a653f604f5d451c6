"""JRip, PART, Prism and reduced-error pruning, beyond what reports show."""

from dataclasses import replace

import numpy as np
import pytest

import arffkit
from arffkit import ArffkitWarning, DataError, OptionError, make_learner
from arffkit.learners.rules import rule_list
from arffkit.learners.rules.jrip import growing
from arffkit.learners.trees.engine import ranking
from arffkit.runtime.progress import Monitor, Stopped, counting_down, monitoring
from tests.learners.rules.rules_reports import labels_only, plain_zeros
from tests.samples import as_sparse, orchard, table


@pytest.mark.parametrize(
    ("spec", "line"),
    [
        ("JRip -P -E", "-F 3 -N 2.0 -O 2 -S 1 -E -P"),
        ("PART", "-C 0.25 -M 2"),
        ("PART -M 3 -J -R -B", "-R -B -J -N 3 -Q 1 -M 3"),
        ("J48 -A -R -S -O -N 5", "-O -S -R -A -N 5 -Q 1 -M 2"),
    ],
)
def test_scheme_line_is_wekas(spec, line):
    assert make_learner(spec).scheme.partition(" ")[2] == line


@pytest.mark.parametrize("name", ["J48", "PART"])
@pytest.mark.parametrize("flags", ["-R -U", "-R -C 0.1", "-U -C 0.1"])
def test_two_ways_of_pruning_are_refused(name, flags):
    with pytest.raises(OptionError, match="cannot be set with"):
        make_learner(f"{name} {flags}")


@pytest.mark.parametrize(
    ("spec", "message"), [("J48 -R -Q 2", "does not change which rows"), ("PART -Q 5", "no effect")]
)
def test_an_option_without_effect_is_pointed_out(spec, message):
    with pytest.warns(ArffkitWarning, match=message):
        arffkit.train(spec, orchard(30))


@pytest.mark.parametrize("spec", ["PART -N 5", "J48 -N 5", "J48 -Q 5"])
def test_options_of_reduced_error_pruning_need_it(spec):
    with pytest.raises(OptionError, match="is for reduced-error pruning"):
        make_learner(spec)


@pytest.mark.parametrize("spec", ["JRip", "PART -R", "J48 -R"])
def test_fewer_rows_than_folds_are_refused(spec):
    with pytest.raises(DataError, match="into 3 folds for pruning, but has only 2 classified rows"):
        make_learner(spec).fit(table([1, 0], [2, 1], [3, np.nan]))


@pytest.mark.parametrize("spec", ["JRip", "PART", "PART -R -B", "J48 -R"])
def test_large_sparse_data_gives_the_same_model(spec, monkeypatch):
    data = plain_zeros(orchard(100))
    dense = make_learner(spec).fit(data)
    monkeypatch.setattr(ranking, "stays_sparse", lambda data, most: data.is_sparse)
    monkeypatch.setattr(rule_list, "_BLOCK_CELLS", 50)
    sparse = make_learner(spec).fit(as_sparse(data))
    assert sparse.text() == dense.text()
    assert sparse.predict_proba(as_sparse(data)) == pytest.approx(dense.predict_proba(data))


def test_jrip_finds_the_same_rules_with_or_without_presorting(monkeypatch):
    data = plain_zeros(orchard(120)).with_weights(np.arange(120) % 4 * 1.0)
    presorted = make_learner("JRip").fit(data).text()
    monkeypatch.setattr(growing, "_MOST_MEAN_WEIGHT", 0)
    assert make_learner("JRip").fit(data).text() == presorted


def test_a_last_rule_with_no_rows_is_sure_of_its_class():
    model = make_learner("JRip -E -P").fit(table(*[[1, 0]] * 2, *[[1, 1]] * 3))
    assert " => class=a (5.0/3.0)\n => class=b (0.0/0.0)\n" in model.text()
    assert model.rules.probabilities.tolist() == [[0.4, 0.6], [0, 1]]


@pytest.mark.parametrize("spec", ["JRip", "PART", "Prism"])
def test_the_class_need_not_be_last_and_needs_no_inputs(spec):
    data = labels_only(60)
    first = make_learner(spec).fit(data.select([3, 0, 1, 2]))
    assert (first.predict(data) == np.array(first.labels)[data.classes]).mean() > 0.55
    assert not make_learner(spec).fit(data.select([3])).rules.lengths.any()


def test_part_shares_a_row_with_a_missing_value_among_its_rules():
    model = make_learner("PART").fit(table(*[[1, 0]] * 6, *[[2, 1]] * 2))
    assert model.predict_proba(table([np.nan, 0], [2, 0])).tolist() == [[0.75, 0.25], [0, 1]]


def test_in_prism_a_missing_value_fails_the_test():
    data = labels_only()
    assert make_learner("Prism").fit(data).predict(replace(data, values=data.values * np.nan)).tolist() == [None] * 40


@pytest.mark.parametrize("spec", ["JRip", "PART", "Prism"])
def test_a_fit_can_be_stopped(spec):
    with monitoring(Monitor(stopped=True)), pytest.raises(Stopped):
        make_learner(spec).fit(labels_only())


def test_a_countdown_shows_the_percentage_done():
    work, shown = [1, 2, 3, 4], []
    with monitoring(Monitor()) as monitor:
        for _ in counting_down(lambda: len(work), "Working"):
            shown.append(monitor.step.done)
            work.pop()
    assert shown == [0, 25, 50, 75]
