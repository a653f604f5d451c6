"""Several metrics, one class's metric and costs, and what the tables say of them."""

import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import arffkit
from arffkit import OptionError, compare, evaluate, sweep
from arffkit.scoring.measures import measures_named

WINE = arffkit.split()
COSTS = [[0, 1, 1], [5, 0, 1], [9, 1, 0]]


def defects(rare="yes"):
    """A sixth of the rows are defective, and the inputs say little of which."""
    random = np.random.default_rng(3)
    labels = pd.Categorical([rare if row % 6 == 0 else "no" for row in range(60)])
    return pd.DataFrame({"size": random.normal(size=60), "age": random.normal(size=60), "class": labels})


def test_several_metrics_are_what_each_gives_alone():
    names = ["kappa", "f_measure:2", "roc_area"]
    together = compare(["stump", "NaiveBayes"], WINE[0], runs=1, folds=4, metric="kappa,f1:2, auc").table
    for name in names:
        alone = compare(["stump", "NaiveBayes"], WINE[0], runs=1, folds=4, metric=name).table
        columns = ["score", "std", "p_value"]
        np.testing.assert_array_equal(together[together.metric == name][columns], alone[columns])


def test_a_class_and_costs_give_the_figures_of_evaluate():
    result, metrics = evaluate("j48", *WINE, costs=COSTS), ["cost", "total_cost", "recall:2"]
    expected = [result.metrics.average_cost, result.metrics.total_cost, result.by_class.recall["2"]]
    assert [cell.score for cell in compare("j48", *WINE, costs=COSTS, metric=metrics).cells] == expected
    swept = sweep("j48", *WINE, grid={"min_leaf": [50, 2]}, costs=COSTS, metric=metrics)
    assert [swept.best.test, *swept.best.others.values()] == expected
    assert "with the costs [0 1 1; 5 0 1; 9 1 0]" in str(swept) and "test_recall:2" in swept.table


def test_an_average_shows_the_rare_class_that_it_hides():
    result = compare(["ZeroR", "IBk"], {"a": defects(), "b": defects("bad")}, runs=1, folds=5, metric="recall")
    assert (result.cells[0].score, result.cells[0].class_score) == (pytest.approx(5 / 6), 0)
    assert "  recall of the rare class" in str(result) and "The rare class is yes in a, bad in b." in str(result)
    assert "rare" not in str(compare("ZeroR", defects(), runs=1, metric="recall:weighted"))
    assert "Recall of the rare class" in str(sweep("IBk", defects(), grid={"n_neighbors": [1]}, folds=2))


def test_folds_that_never_predict_the_class_also_count_as_zero():
    result = compare("IBk", defects(), runs=1, metric="f_measure:rare")
    (cell,) = result.cells
    assert cell.class_score == pytest.approx(np.nansum(cell.fold_scores) / 10, abs=1e-6)
    assert f"[{np.isfinite(cell.fold_scores).sum()}]" in str(result)


@pytest.mark.parametrize(
    ("metric", "message"),
    [
        ("f_measure:Yes", "no label 'Yes'.*Choose from no, yes"),
        ("accuracy:yes", "not for one class"),
        ("recall:", "No class follows"),
        ("cost", r"Give one with costs="),
    ],
)
def test_bad_metrics_are_refused_before_the_work(metric, message):
    with pytest.raises(OptionError, match=message):
        arffkit.Comparison("j48", defects(), metric=metric)


def test_a_label_may_hold_commas_and_colons():
    measures = measures_named("recall:a, b:c,kappa", "nominal")
    assert [measure.label for measure in pickle.loads(pickle.dumps(measures))] == ["a, b:c", ""]


def test_every_file_names_the_conditions_and_the_folds_give_the_table(cli):
    cli("split")
    words = "compare -c NaiveBayes -c ZeroR -t wine_train.arff --runs 2 --folds 3 --metric kappa --ignore hue"
    words = [*words.split(), "--filter", "Normalize", "--fold-scores", "folds.csv"]
    for name in ("t.csv", "t.md", "t.tex", "t.tex", "t.json"):
        printed = cli(*words, "-o", name, "--format", "json").stdout
        for text in (Path(name).read_text("utf-8"), Path("folds.csv").read_text()):
            assert all(part in text.lower() for part in ("kappa", "2 runs of 3-fold", "normalize", "hue"))
    content, folds = json.loads(printed), pd.read_csv("folds.csv").query("classifier == 'NaiveBayes'")
    assert list(zip(folds.run, folds.fold, strict=True)) == [(run, fold) for run in (1, 2) for fold in (1, 2, 3)]
    assert [content["cells"][0][key] for key in ("score", "std")] == pytest.approx(
        folds.score.agg(["mean", "std"]).tolist()
    )
    assert content["tallies"] == [{"classifier": "ZeroR", "metric": "kappa", "wins": 0, "ties": 0, "losses": 1}]
    table = Path("t.tex").read_text().partition(r"\end{table}")[0]
    assert "corrected resampled t-test" in table and r"$\pm$" in table and "Wins/ties/losses &  & 0/0/1" in table
    assert "the same file" in cli(*words, "-o", "folds.csv", status=2).stderr


def test_many_classifiers_have_a_row_each():
    rows = compare([f"IBk -K {k}" for k in range(1, 7)], WINE[0], runs=1, folds=2).report().rows
    assert [row[0] for row in rows[:2]] == ["Classifier", "IBk -K 1"] and len(rows) == 7 and rows[-1][-1] == "0/1/0"
