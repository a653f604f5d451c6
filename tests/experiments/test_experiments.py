import json
import re
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import arffkit
from arffkit import DataError, OptionError, compare, evaluate, sweep
from arffkit.experiments import cores
from arffkit.experiments.grid import expand_grid
from arffkit.learners.trees.forest.random_forest import _even_bags
from arffkit.scoring.significance import corrected_half_width, corrected_t_test, mcnemar_test, wilson_interval
from tests.samples import orchard

WINE = arffkit.split()


@pytest.mark.parametrize(
    ("name", "text", "values"),
    [
        ("C", "1,10,1", [1, 10]),
        ("C", "log:0.01:100:5", [0.01, 0.1, 1, 10, 100]),
        ("gamma", "lin:0:0.3:4,5", [0, 0.1, 0.2, 0.3, 5]),
        ("degree", "1..3", [1, 2, 3]),
        ("degree", "log:1:4:6", [1, 2, 3, 4]),
        ("kernel", "0,RBF", ["linear", "rbf"]),
    ],
)
def test_grid_values(name, text, values):
    assert [cell.values[name] for cell in expand_grid("svm", {}, {name: text})] == values


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ({"C": "1..999999999999"}, "the limit is 10,000"),
        ({"C": "1..200", "gamma": "1..200"}, "40,000 cells"),
        ({"C": "log:0:1:3"}, "is not a range"),
        ({"C": "0.1..1"}, "is not a range"),
        ({"C": ""}, "no values"),
        ({"gama": "1"}, "Did you mean 'gamma'"),
    ],
)
def test_bad_grids(grid, message):
    with pytest.raises(OptionError, match=message):
        sweep("svm", *WINE, grid=grid)


@pytest.mark.parametrize(
    "mode", [{"test": WINE[1]}, {"folds": 4, "seed": 2}, {"percentage_split": 50}, {"use_training_set": True}]
)
def test_each_cell_is_what_evaluate_gives(mode):
    for cell in sweep("svm", WINE[0], grid={"C": [0.1, 10], "kernel": "poly,rbf"}, metric="kappa", **mode).cells:
        assert cell.test == evaluate("svm", WINE[0], settings=cell.setting.values, **mode).kappa
        assert cell.train == evaluate("svm", WINE[0], settings=cell.setting.values, use_training_set=True).kappa


def test_failed_cells_are_reported_and_the_rest_go_on():
    result = sweep("LibSVM -K 1", *WINE, grid={"degree": [-1, 10, 1]})
    assert [type(cell.error) for cell in result.cells] == [OptionError, DataError, type(None)]
    assert "1 cell failed" in str(result) and result.best is result.cells[2]
    with pytest.raises(DataError, match="overflowed"):
        sweep("LibSVM -K 1", *WINE, grid={"degree": [10, 11]})


def test_an_error_measure_is_best_when_lowest():
    assert sweep("rf -I 5", *WINE, grid={"max_depth": [1, 5]}, metric="mae").best.setting.values == {"max_depth": 5}


@pytest.mark.parametrize("spec", ["svm", "linear-svm", "j48", "rf", "RandomTree", "adaboost", "cart"])
@pytest.mark.filterwarnings("ignore::arffkit.ArffkitWarning")
def test_the_last_line_repeats_the_best_cell(cli, spec):
    cli("split")
    *_, best, command = cli("sweep", "-c", spec, "--test", "wine_test.arff", "--ignore", "hue,ash").stdout.splitlines()
    figures = json.loads(cli(*shlex.split(command)[1:], "--format", "json").stdout)
    assert f"with {100 * figures['accuracy']:.2f}" in best and "hue" not in figures["attributes"]


def test_sixty_against_fifty_five_is_not_significant():
    assert mcnemar_test(5, 0) == pytest.approx(0.0625)
    assert (mcnemar_test(0, 0), mcnemar_test(3, 12)) == pytest.approx((1, stats.binomtest(3, 15).pvalue))
    assert wilson_interval(55 / 60, np.ones(60)) == pytest.approx(
        stats.binomtest(55, 60).proportion_ci(method="wilson")
    )


@pytest.mark.parametrize("count", [2, 3, 10, 100, 10_000])
def test_the_distributions_are_scipys(count):
    noise = np.random.default_rng(count).normal(size=count)
    for values in (noise + shift for shift in (0, 0.01, 0.3, 5)):
        assert corrected_t_test(values, 0) == pytest.approx(stats.ttest_1samp(values, 0).pvalue, rel=1e-8, abs=1e-300)
    assert corrected_half_width(noise, 0) == pytest.approx(stats.t.ppf(0.975, count - 1) * stats.sem(noise), rel=1e-8)
    assert mcnemar_test(count, count + 40) == pytest.approx(stats.binomtest(count, 2 * count + 40).pvalue, rel=1e-8)


def test_verdicts_in_plain_words():
    text = str(compare(["svm", "j48", "ZeroR"], *WINE))
    assert "j48 does not differ significantly from svm (51 against 55 of 58 rows right, p = 0.219)" in text
    assert "ZeroR is significantly worse than svm" in text
    assert compare(["ZeroR", "j48"], WINE[0], runs=2, metric="rmse").cells[1].verdict == "better"


def assert_same_as_experimenter(weka, comparison, producer, measures):
    """The means, standard deviations, marks and counts of marks, on the comparison's one file."""
    data, schemes = Path(comparison.tasks[0].train.source), [learner.scheme for learner in comparison.learners]
    words = producer, comparison.runs, comparison.mode.folds, measures, data, data.with_name("results.arff")
    printed = weka.run(Path(__file__).with_name("Experimenter.java"), *words, *schemes).splitlines()
    rows, footers = ([line for line in printed if text in line] for text in (" | ", "(v/ /*)"))
    rows = [row for row in rows if row.startswith(comparison.tasks[0].train.relation)]
    for measure, row, footer in zip(comparison.measures, rows, footers, strict=True):
        means, deviations, marks = zip(*re.findall(r"(\d+\.\d+)\( *(\d+\.\d+)\) ([v*|]?)", row), strict=True)
        ours, step = comparison.scores(measure), 1 if measure.higher_is_better else -1  # Weka's v always means higher.
        assert [cell.score for cell in ours] == pytest.approx(list(map(float, means)), abs=5.1e-5)
        assert [cell.std for cell in ours] == pytest.approx(list(map(float, deviations)), abs=5.1e-5)
        higher, lower = ("better", "worse")[::step]
        assert [{"": "|", higher: "v", lower: "*"}.get(cell.verdict, "") for cell in ours] == list(marks)
        tallies = ["/".join(map(str, comparison.tally(name, measure)[::step])) for name in comparison.names[1:]]
        assert tallies == re.findall(r"\d/\d/\d", footer)


@pytest.mark.filterwarnings("ignore:The probabilities of OneR")
def test_a_study_is_the_experimenters(weka, tmp_path):
    arffkit.write_arff(WINE[0].select([0, 1, 2, 3, 4, 13]), tmp_path / "wine.arff")
    specs = [
        "NaiveBayes",
        "J48",
        "Logistic",
        "IBk -K 3",
        "OneR",
        "LogitBoost -I 3",
        "Bagging -I 3 -W J48",
        "DecisionStump",
    ]
    filters, metrics = ["supervised.Resample -B 1", "AttributeSelection"], ["f_measure:2", "roc_area:2"]
    study = compare(specs, tmp_path / "wine.arff", filters=filters, metric=metrics, runs=2, folds=4)
    assert {"worse", "not significant"} <= {cell.verdict for cell in study.cells}
    assert_same_as_experimenter(weka, study, "CrossValidationResultProducer", "F_measure,Area_under_ROC")


@pytest.mark.parametrize("producer", ["CrossValidationResultProducer", "RandomSplitResultProducer"])
@pytest.mark.parametrize("numeric", [False, True], ids=["nominal", "numeric"])
def test_scores_and_marks_are_the_experimenters(weka, tmp_path, producer, numeric):
    data = tmp_path / "orchard.arff"
    arffkit.write_arff(orchard(missing=0, unlabelled=0.03, numeric=True) if numeric else orchard(), data)
    names = ["LinearRegression" if numeric else "J48", "DecisionStump", "ZeroR", "RandomTree"]
    ours = compare(names, data, **({"percentage_split": 66} if "Split" in producer else {}))
    assert_same_as_experimenter(weka, ours, producer, "Root_relative_squared_error" if numeric else "Percent_correct")


def test_folds_without_a_score_are_counted():
    assert "ZeroR on wine: 0 of 10 folds count." in str(compare(["j48", "ZeroR"], WINE[0], runs=1, metric="f_measure"))


def test_ranking_an_svm_by_its_certain_answers_is_warned_of():
    with pytest.warns(arffkit.ArffkitWarning, match="svm -B"):
        compare(["svm"], *WINE, metric="roc_area")


@pytest.mark.filterwarnings("ignore:.*as a formula")
def test_names_are_escaped_in_every_format(tmp_path):
    name = "=a|b_%$<i>"
    result = compare({name: "j48", "ZeroR": "ZeroR"}, {name: WINE[0]}, runs=1)
    for extension in ("csv", "json", "md", "tex"):
        result.save(tmp_path / f"table.{extension}")
    assert pd.read_csv(tmp_path / "table.csv").classifier[0] == f"'{name}"
    assert json.loads((tmp_path / "table.json").read_text())["cells"][0]["dataset"] == name
    assert r"| =a\|b\_%\$\<i\> |" in (tmp_path / "table.md").read_text()
    assert r"=a\textbar{}b\_\%\$\textless{}i\textgreater{} &" in (tmp_path / "table.tex").read_text()


def test_ctrl_c_keeps_the_finished_cells(cli, monkeypatch):
    def interrupting(task, job, do_job=cores.do_job):
        if job.learners[0].min_leaf == 3:
            raise KeyboardInterrupt
        return do_job(task, job)

    monkeypatch.setattr(cores, "do_job", interrupting)
    cli("split")
    words = ["sweep", "-c", "j48", "--grid", "min_leaf=1..5", "--test", "wine_test.arff", "--jobs", 1, "-o", "kept.csv"]
    assert "Stopped after 2 of 5 cells" in cli(*words, status=130).stdout
    assert pd.read_csv("kept.csv").min_leaf.tolist() == [1, 2]


def test_a_bad_output_is_refused_before_the_work(cli):
    cli("split")
    for option, name, status in [("-o", "table.doc", 2), ("--plot", "absent/plot.png", 1), ("-o", "wine_test.arff", 1)]:
        assert not cli("compare", "--test", "wine_test.arff", option, name, status=status).stdout


@pytest.mark.parametrize("filters", [None, ["supervised.Resample -B 1"]])
def test_classifiers_that_share_folds_and_bags_score_as_they_do_alone(filters):
    specs, data = ["rf -I 2", "NaiveBayes", "rf -I 3 -depth 1", "rf -I 2 -P 50"], WINE[0].select([0, 1, 13])
    for spec, cell in zip(specs, compare(specs, data, filters=filters, runs=1, folds=2).cells, strict=True):
        _even_bags.cache_clear()
        assert cell.score == pytest.approx(100 * evaluate(spec, data, filters=filters, folds=2).accuracy)
