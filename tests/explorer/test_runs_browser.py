"""The tabs that run a scheme, in real Chromium."""

import multiprocessing
import shlex
from pathlib import Path

import pytest
from playwright.sync_api import expect

import arffkit
from arffkit.dataset.samples import load_sample
from tests.explorer.browser import ENDLESS, PATIENCE_MS, timeless


@pytest.mark.parametrize(("spec", "label"), [("svm", "LibSVM -Z (svm)"), ("j48", "J48")])
def test_the_lectures_clicks_give_the_command_lines_report(visitor, cli, spec, label):
    cli("split")
    visitor.upload("wine_train.arff")
    visitor.follow("Classify")
    visitor.choose("spec", label)
    visitor.page.get_by_label("Supplied test set").check()
    visitor.upload("wine_test.arff", "Set…")
    visitor.choose("class", "(Nom) class")
    visitor.press("Start")
    report = visitor.text("#report")
    printed = cli("eval", "--classifier", spec, "--test", "wine_test.arff", "--predictions", "said.csv").stdout
    assert "<-- classified as" in report
    assert timeless(report) == timeless(printed)
    for name in ["Confusion matrix", "ROC curves", *["Tree"] * (spec == "j48")]:
        visitor.follow(name)
        assert visitor.picture()
    visitor.follow("Misclassified")
    wrong = [line.split(",")[0] for line in Path("said.csv").read_text().splitlines() if ",yes," in line]
    assert visitor.page.locator(".rows td:first-child").all_text_contents() == wrong != []
    visitor.follow("Save and repeat")
    assert visitor.download("Report").decode() == report
    assert visitor.download("Predictions as CSV") == Path("said.csv").read_bytes()
    assert timeless(cli(*shlex.split(visitor.text(".command"))[1:]).stdout) == timeless(report)


def test_a_pasted_scheme_fills_the_form_and_a_wrong_value_is_explained(visitor):
    visitor.press("Load Wine")
    visitor.follow("Classify")
    visitor.fill("scheme", "weka.classifiers.trees.J48 -B -C 0.1 -M 5")
    assert visitor.page.input_value("[name='set.min_leaf']") == "5"
    visitor.page.get_by_label("binary_splits").uncheck()
    visitor.fill("set.confidence", "7")
    visitor.press("Start")
    assert "confidence (-C) must be a number above 0 and below 1" in visitor.text("#problem")
    visitor.fill("set.confidence", "0.2")
    assert visitor.page.input_value("#scheme") == "J48 -C 0.2 -M 5"
    expect(visitor.page.locator("#problem")).to_be_hidden()
    expect(visitor.page.locator("#results a")).to_have_count(0)


def test_stop_ends_the_process_and_the_next_run_works(visitor):
    visitor.press("Load Wine")
    visitor.follow("Classify")
    visitor.fill("scheme", ENDLESS)
    visitor.press("Start", for_runs=False)
    expect(visitor.page.locator(".progress")).to_contain_text("Working", timeout=PATIENCE_MS)
    before = set(multiprocessing.active_children())
    visitor.press("Stop")
    assert "Stopped." in visitor.text("#output")
    visitor.choose("spec", "ZeroR")
    visitor.press("Start")
    assert "ZeroR predicts" in visitor.text("#report")
    assert len(before - set(multiprocessing.active_children())) == 1


def test_a_nested_scheme_is_built_costed_saved_and_used_by_clicks(visitor, cli):
    cli("split")
    visitor.upload("wine_train.arff")
    visitor.follow("Classify")
    visitor.choose("spec", "FilteredClassifier")
    visitor.choose("filter.spec", "MultiFilter")
    visitor.page.get_by_text("Options of MultiFilter").click()
    visitor.choose("filter.set.filters", "Discretize")
    visitor.press("Remove filters 1")
    visitor.page.get_by_text("Options of Discretize").click()
    visitor.fill("filter.filters.1.set.n_bins", "3")
    visitor.choose("estimator.spec", "NaiveBayes")
    visitor.page.get_by_label("Cost-sensitive evaluation").check()
    visitor.page.get_by_label("Cost of predicting 1 for 2").fill("5")
    visitor.press("Start")
    spec = 'FilteredClassifier -F "MultiFilter -F \\"Discretize -B 3\\"" -W NaiveBayes'
    printed = cli("eval", "-c", spec, "-t", "wine_train.arff", "--costs", "[0 1 1; 5 0 1; 1 1 0]").stdout
    assert timeless(visitor.text("#report")) == timeless(printed)
    visitor.follow("Model")
    Path("kept.model").write_bytes(visitor.download("Save model"))
    visitor.upload("kept.model", "Load model…")
    visitor.upload("wine_test.arff", "Label a file…")
    visitor.follow("Save and repeat")
    assert visitor.download("Labelled rows as CSV").decode() == cli("predict", "kept.model", "wine_test.arff").stdout


def test_a_double_click_starts_one_run_whose_output_is_beside_start_in_a_narrow_window(visitor):
    visitor.page.set_viewport_size({"width": 960, "height": 900})
    visitor.press("Load Wine")
    visitor.follow("Classify")
    visitor.choose("spec", "ZeroR")
    visitor.page.locator("#start").dblclick(delay=100)
    visitor.wait()
    expect(visitor.page.locator("#results a")).to_have_count(1)
    for selector in ("#start", "#output", "#results a"):
        expect(visitor.page.locator(selector)).to_be_in_viewport(ratio=1)


def test_the_cure_for_a_mismatched_test_set_is_in_view(visitor, tmp_path):
    for name in ("train", "test"):
        header = ",".join(f"{name}{number}" for number in range(80))
        (tmp_path / f"{name}.csv").write_text(
            f"{header},class\n" + "".join(f"{'1,' * 80}{label}\n" for label in "abab")
        )
    visitor.upload(tmp_path / "train.csv")
    visitor.follow("Classify")
    visitor.upload(tmp_path / "test.csv", "Set…")
    visitor.press("Start")
    cause, _, cure = visitor.page.locator("#output .error p").all()
    assert "does not match" in cause.text_content() and "the Use boxes of Preprocess" in cure.text_content()
    for part in (cause, cure):
        expect(part).to_be_in_viewport(ratio=1)


def open_sample(visitor, name, tab):
    """Open it on the page, and give the command line the same file."""
    visitor.page.get_by_text("Samples").click()
    visitor.press(name)
    visitor.follow(tab)
    arffkit.write_data(load_sample(name), f"{name}.arff")


def test_clustering_iris_gives_the_command_lines_output(visitor, cli):
    open_sample(visitor, "iris", "Cluster")
    visitor.choose("spec", "SimpleKMeans")
    visitor.fill("set.n_clusters", "3")
    visitor.page.get_by_label("Classes to clusters evaluation").check()
    visitor.page.get_by_text("Ignore attributes").click()
    visitor.page.get_by_role("checkbox", name="sepalwidth").check()
    visitor.press("Start")
    printed = cli("cluster", "-c", "SimpleKMeans -N 3", "-t", "iris.arff", "--class", "last", "--ignore", "2").stdout
    assert timeless(visitor.text("#report")) == timeless(printed)
    visitor.follow("Clusters")
    first = visitor.picture()
    visitor.page.locator("[data-query=x]").select_option("sepalwidth")
    visitor.wait()
    assert visitor.picture() != first


def test_ranking_the_weather_gives_the_command_lines_output(visitor, cli):
    open_sample(visitor, "weather.nominal", "Select attributes")
    visitor.choose("spec", "InfoGainAttributeEval")
    visitor.fill("search.set.n_features_to_select", "2")
    visitor.press("Start")
    words = ("--evaluator", "InfoGainAttributeEval", "--search", "Ranker -N 2", "-t", "weather.nominal.arff")
    assert visitor.text("#report") == cli("select", *words, "-o", "two.arff").stdout
    visitor.follow("Save and repeat")
    assert visitor.download("Reduced data as ARFF") == Path("two.arff").read_bytes()


def test_mining_the_weather_gives_the_command_lines_output(visitor, cli):
    open_sample(visitor, "weather.nominal", "Associate")
    visitor.fill("scheme", "weka.associations.Apriori -N 15 -C 0.8")
    visitor.press("Start")
    printed = cli(
        "associate", "--associator", "Apriori -N 15 -C 0.8", "-t", "weather.nominal.arff", "--output", "r.csv"
    )
    assert visitor.text("#report") == printed.stdout
    visitor.follow("Rules")
    expect(visitor.page.locator(".rows tbody tr")).to_have_count(15)
    visitor.follow("Chart")
    assert visitor.picture()
    visitor.follow("Save and repeat")
    assert visitor.download("Rules as CSV") == Path("r.csv").read_bytes()
