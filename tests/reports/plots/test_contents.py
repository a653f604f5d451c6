"""The pictures show the figures of the reports."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from arffkit import DataError, OptionError, compare, evaluate, plot_attribute, plot_attributes, sweep
from arffkit.api.experiments import Comparison, Sweep
from arffkit.reports.plots.tree import plot_tree, tree_dot
from arffkit.reports.plots.tree_nodes import tree_nodes
from tests.reports.plots.looking import faults, words
from tests.samples import orchard


def cell_texts(ax):
    return {tuple(map(int, text.get_position()[::-1])): text.get_text() for text in ax.texts}


def test_confusion_has_actual_classes_in_rows(wine):
    result = evaluate("stump", wine)
    expected = {place: f"{count:g}" for place, count in np.ndenumerate(result.confusion_matrix)}
    assert cell_texts(result.plot_confusion()) == expected


def test_roc_curves_enclose_the_reports_areas(wine):
    result = evaluate("j48", wine)
    areas = [np.trapezoid(line.get_ydata(), line.get_xdata()) for line in result.plot_roc().lines[1:]]
    assert areas == pytest.approx(result.metrics.by_class("roc_area"))
    assert "one corner" in evaluate("svm", wine).plot_roc().get_title().replace("\n", " ")


def test_what_has_no_score_is_not_drawn(wine):
    with pytest.raises(DataError, match="two classes"):
        evaluate("j48", wine, wine.take(wine.classes == 0)).plot_roc()
    unlabelled = replace(wine, values=np.column_stack([wine.values[:, :-1], np.full(len(wine), np.nan)]))
    with pytest.raises(DataError, match="no test row has a class"):
        evaluate("j48", wine, unlabelled).plot_confusion()


def test_too_many_classes_are_refused():
    result = evaluate(
        "j48", pd.DataFrame({"x": np.arange(90) // 2, "class": [f"c{n // 2}" for n in range(90)]}), folds=2
    )
    for plot in (result.plot_confusion, result.plot_roc):
        with pytest.raises(DataError, match=r"45 classes.*arffkit eval"):
            plot()


@pytest.mark.parametrize("classifier", ["j48", "RandomTree", "cart", "stump", "J48 -M 100"])
def test_a_tree_shows_every_leaf(wine, classifier):
    result = evaluate(classifier, wine, use_training_set=True)
    ax, leaves = result.plot_tree(), [branch.leaf for branch in result.model.branches() if branch.leaf]
    assert [text for text in (text.replace("\n", " ") for text in words(ax)) if text in leaves] == leaves
    assert not faults(ax)


def test_dot_keeps_names_as_text():
    data = pd.DataFrame({'say "x" \\N': [1, 1, 2, 2], "class": ["a&lt;", "a&lt;", "b", "b"]})
    dot = tree_dot(evaluate("j48", data, use_training_set=True))
    assert r'n0 [label="say \"x\" \\N"' in dot
    assert 'n1 [label="a&amp;lt; (2.0)"' in dot
    assert 'n0 -> n2 [label="> 1"]' in dot


def test_a_huge_tree_is_refused_with_a_depth_that_works():
    random = np.random.default_rng(0)
    data = pd.DataFrame({"x": random.random(900), "y": random.random(900), "class": random.choice(["a", "b"], 900)})
    result = evaluate("RandomTree", data, use_training_set=True)
    with pytest.raises(DataError, match=r"depth=7.*\.dot"):
        result.plot_tree()
    ax = plot_tree(result, depth=7)
    assert not faults(ax)
    assert f"{result.model.size().number} leaves" in ax.get_title()
    with pytest.raises(DataError, match="too large for these axes"):
        plot_tree(result, Figure(figsize=(2, 1)).subplots(), depth=7)


def test_a_forest_is_not_one_tree(wine):
    with pytest.raises(OptionError, match="single tree"):
        evaluate("rf -I 2", wine, folds=2).plot_tree()


def test_histograms_hold_every_rows_weight(wine):
    bars = plot_attribute(wine.with_weights(np.full(len(wine), 0.5)), "magnesium").collections[0]
    totals = {}
    for path, colour in zip(bars.get_paths(), bars.get_facecolor(), strict=True):
        totals[tuple(colour)] = totals.get(tuple(colour), 0) + path.get_extents().height
    assert list(totals.values()) == pytest.approx(wine.class_weights() / 2)


def test_histograms_of_odd_columns():
    numbers = {"flat": 2.0, "empty": np.nan, "wild": [1, np.inf, 3], "day": pd.date_range("2020", periods=3)}
    figure = plot_attributes(pd.DataFrame({**numbers, "class": ["a", None, "b"]}))
    assert {"no values", "(missing)"} <= set(words(figure))
    assert not faults(figure)
    with pytest.raises(DataError, match="attributes="):
        plot_attributes(pd.DataFrame(np.eye(80)))


def test_curves_show_both_scores_on_a_log_axis_with_a_gap_for_a_failure(wine):
    done = sweep("svm", wine, grid={"nu": "0.001,0.01,0.1,0.99", "svm_type": "nu-SVC"}, folds=2)
    ax = done.plot()
    assert ax.get_xscale() == "log"
    assert "1 failed" in ax.get_title()
    for line, column in zip(ax.lines[-2:], ("train", "test"), strict=True):
        np.testing.assert_array_equal(line.get_ydata(), done.table[column])


def test_a_heat_map_places_each_cell_and_names_failures(wine):
    done = sweep("svm", wine, grid={"C": "-1,1e1", "gamma": "1e-2,1,100"}, folds=2)
    texts = cell_texts(done.plot())
    assert texts[0, 0] == "failed"
    assert texts[1, 2] == f"{done.cells[5].test:.2f}\n({done.cells[5].train:.2f})"
    assert len(texts) == 6


@pytest.mark.parametrize("grid", [{"C": "1,2"}, {"C": "1..100", "gamma": "1..100"}, {"kernel": "rbf,poly"}])
def test_an_unfinished_sweep_says_so(wine, grid):
    ax = Sweep("svm", wine, grid=grid).plot()
    assert "not finished" in ax.get_title()
    assert not faults(ax)


def test_what_cannot_be_drawn_is_known_before_the_work(wine):
    with pytest.raises(OptionError, match="varies 3"):
        Sweep("svm", wine, grid={"C": "1,2", "gamma": "1,2", "degree": "1,2"}).check_plottable()
    with pytest.raises(OptionError, match="160 scores"):
        Comparison(["j48"] * 16, [wine] * 10).check_plottable()


def test_a_comparison_shows_intervals_and_verdicts(wine):
    done = compare(["j48", "stump"], {"one": wine, "two": wine}, runs=2, folds=5)
    ax = done.plot()
    intervals = [tuple(line.get_xdata()) for line in ax.lines if line.get_marker() == "|"]
    assert intervals == [(cell.low, cell.high) for cell in done.cells]
    assert words(ax).count(f"{done.cells[1].score:.2f}  significantly worse") == 2
    assert words(Comparison(["j48", "stump"], wine).plot()).count("not finished") == 2


def test_errors_are_predicted_against_actual_values():
    result = evaluate("stump", orchard(numeric=True, unlabelled=0.1), folds=2)
    ax, table = result.plot_errors(), result.predictions.dropna()
    assert sorted(ax.lines[0].get_xydata().tolist()) == sorted(table[["actual", "predicted"]].to_numpy().tolist())
    assert ax.get_xlim() == ax.get_ylim() and ax.get_xlabel() == "Actual price"
    assert not faults(ax)


@pytest.mark.parametrize("spec", ["tree", "stump", "RandomTree -depth 2", "cart max_depth=2"])
def test_a_regression_tree_has_its_leaves(spec):
    result = evaluate(spec, orchard(missing=0, numeric=True), use_training_set=True)
    leaves = [node for node in tree_nodes(result.model) if not node.children]
    assert len(leaves) == result.model.size().number
    assert not faults(result.plot_tree())
