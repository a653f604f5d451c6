"""The Experiment tab."""

import io
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.explorer.browser import ENDLESS, PATIENCE_MS, TABLE


def test_experiments_give_the_command_lines_tables(visitor, cli):
    cli("sample", "iris", "wine", "weather.numeric")
    visitor.upload("iris.arff")
    visitor.follow("Experiment")
    visitor.upload("wine.arff", "Add files…")
    for name in ("weather.nominal", "weather.numeric"):
        visitor.choose("sample", name)
    visitor.press("Remove weather.nominal.arff")
    visitor.fill("classifiers", "svm\nZeroR")
    visitor.fill("runs", "2")
    visitor.fill("folds", "3")
    visitor.page.click("#metrics summary")
    visitor.page.get_by_label("F-measure", exact=True).check()
    visitor.choose("metric_class", "each file's rarest class")
    visitor.press("Start")
    files = ["-t", "iris.arff", "-t", "wine.arff", "-t", "weather.numeric.arff"]
    options = ["--folds", 3, "--metric", "accuracy,f_measure:rare"]
    cli("compare", "-c", "svm", "-c", "ZeroR", "--runs", 2, *options, *files, "-o", "compared.md")
    assert visitor.download("Markdown") == Path("compared.md").read_bytes()
    assert "F-measure of the rare class" in visitor.text("#table")
    assert len(visitor.download("Folds").splitlines()) == 1 + 3 * 2 * 2 * 2 * 3

    visitor.page.get_by_label("Sweep").check()
    visitor.fill("grid", visitor.page.get_attribute("[name=grid]", "placeholder"))
    visitor.press("Start")
    cli("sweep", "-c", "svm", *options, "--train", "iris.arff", "-o", "swept.md")
    assert visitor.download("Markdown") == Path("swept.md").read_bytes()
    assert visitor.picture()
    expect(visitor.page.locator(".message:visible")).to_have_count(0)


def test_a_stopped_sweep_keeps_its_cells_picture_and_downloads(visitor):
    visitor.press("Load Wine")
    visitor.follow("Experiment")
    visitor.page.get_by_label("Sweep").check()
    visitor.page.get_by_label("Use training set").check()
    visitor.fill("swept", ENDLESS.split()[0])
    visitor.fill("grid", "n_estimators=1,2,1000000")
    visitor.press("Start", for_runs=False)
    expect(visitor.page.locator(".progress")).to_contain_text("Fitting: 2 of 3", timeout=PATIENCE_MS)
    visitor.press("Stop")
    assert "Stopped after 2 of 3 cells." in visitor.text("#output")
    assert visitor.picture()
    assert len(visitor.download("CSV").splitlines()) == 3


def test_the_class_and_ticks_belong_to_the_open_file_alone(forms):
    forms.open("table.csv", TABLE)
    forms.post("class", **{"class": "2", "class_shown": ""})
    forms.post("attributes", listed="1", keep=[1, 2])
    assert "bad.arff" in forms.post("experiment", more_files=(io.BytesIO(b"@relation"), "bad.arff"))
    table = forms.start(tab="experiment", sample="iris", classifiers="OneR", kind="training set").value
    assert [[row[0], row[1].strip()] for row in table.rows[1:]] == [["table", "30.00"], ["iris", "96.00"]]


def test_a_link_to_a_cleared_run_does_not_lead_to_a_newer_one(forms):
    forms.post("iris")
    forms.start(tab="experiment", classifiers="ZeroR", kind="training set")
    link = re.search(r"experiment/1/table.csv[^\"]*", forms.get("experiment").text)[0]
    assert "ZeroR" in forms.get(link).text
    forms.post("experiment/clear")
    forms.start(tab="experiment", classifiers="OneR", kind="training set")
    assert "That link is out of date" in forms.get(link).text


def test_the_default_metric_follows_the_costs(forms):
    forms.post("iris")
    table = forms.start(
        tab="experiment", classifiers="ZeroR", kind="training set", metric="accuracy", use_costs="on"
    ).value
    assert [table.rows[index][0] for index in table.sections] == ["Average cost", "Accuracy (%)"]


def test_the_cost_metrics_are_offered_only_with_a_cost_matrix(forms):
    forms.post("iris")
    assert "average cost" not in forms.post("experiment", kind="training set")
    assert "average cost" in forms.post("experiment", kind="training set", use_costs="on")
