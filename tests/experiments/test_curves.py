"""Learning curves, and ROC and precision-recall curves of several classifiers."""

from pathlib import Path

import numpy as np
import pytest

import arffkit
from arffkit import DataError, OptionError, evaluate, learning_curve
from arffkit.evaluation.task import make_task
from arffkit.experiments.jobs import _part_of
from tests.samples import orchard

WINE = arffkit.split()


@pytest.mark.parametrize("mode", [{"test": WINE[1]}, {"folds": 3, "seed": 2}, {"percentage_split": 50}])
def test_a_learning_curve_ends_at_the_score_of_evaluate(mode):
    small, whole = learning_curve("IBk", WINE[0], sizes="100,25", metric="kappa", **mode).cells
    assert (whole.test, whole.train) == (evaluate("IBk", WINE[0], **mode).kappa, 1)
    assert small.rows == whole.rows / 4


def test_parts_are_nested_and_keep_the_classes_shares():
    task, rows = make_task(WINE[0]), np.arange(120)
    small, large = (_part_of(rows, percent, task) for percent in (10, 50))
    assert set(small) < set(large)
    assert np.bincount(task.train.classes[large]) == pytest.approx(np.bincount(task.train.classes) / 2, abs=1)


@pytest.mark.parametrize(
    "bad", [{"sizes": [0.1, 1]}, {"sizes": "50,200"}, {"sizes": 50}, {"use_training_set": True}, {"metric": "mae,rmse"}]
)
def test_bad_learning_curves_are_refused(bad):
    with pytest.raises(OptionError):
        learning_curve("ZeroR", WINE[0], **bad)


def test_a_learning_curve_draws_its_table_for_a_numeric_class():
    curve = learning_curve("ZeroR", orchard(numeric=True), sizes=[50, 100], folds=2, metric="mae")
    np.testing.assert_array_equal(curve.plot().lines[0].get_xydata(), curve.table[["rows", "test"]])
    assert "mean absolute error, 2-fold" in str(curve)


def test_each_classifiers_curve_encloses_its_area():
    results = {name: evaluate(name, orchard(), folds=2) for name in ("NaiveBayes", "OneR")}
    label = results["OneR"].labels[1]
    roc, pr = arffkit.plot_roc(results, label=label).lines[1:], arffkit.plot_pr(results, label=label).lines
    for result, rates, precisions in zip(results.values(), roc, pr, strict=True):
        assert np.trapezoid(rates.get_ydata(), rates.get_xdata()) == pytest.approx(result.by_class.roc_area[label])
        area = np.diff(precisions.get_xdata()) @ precisions.get_ydata()[1:]
        assert area == pytest.approx(result.by_class.prc_area[label])


def test_curves_that_cannot_be_compared_are_refused():
    with pytest.raises(OptionError, match="share their test data"):
        arffkit.plot_roc([evaluate("ZeroR", WINE[0], folds=folds) for folds in (2, 3)])
    with pytest.raises(DataError, match="need labels"):
        arffkit.plot_pr(evaluate("ZeroR", orchard(numeric=True), folds=2))


@pytest.mark.parametrize("words", ["pr", "roc -c OneR --label 2", "learning --sizes 50,100"])
def test_the_commands_draw(cli, words):
    cli("split")
    cli("plot", *words.split(), "-c", "NaiveBayes", "--test", "wine_test.arff", "-o", "a.svg")
    assert "NaiveBayes" in Path("a.svg").read_text("utf-8")
