"""The tabs that run a scheme, with no browser."""

import io
import re
from functools import partial

from arffkit.controls import _CONTROLS, control
from arffkit.explorer.choice import SchemeChoice
from tests.explorer.browser import TABLE


def test_notes_and_warnings_name_the_users_files(forms):
    assert "Note: my table.csv: reading 'kind' as the labels" in forms.open("my table.csv", TABLE)
    outcome = forms.start(kind="test set", test=(io.BytesIO(TABLE + b"41,1,2\n"), "new.csv"))
    warnings = [text for kind, text in outcome.messages if kind == "warning"]
    assert warnings[-1].startswith("new.csv has classes that my table.csv does not declare")
    assert outcome.value.command == "arffkit eval --classifier ZeroR --train 'my table.csv' --test new.csv"
    assert "Warning:" in forms.get("classify").text


def test_a_test_file_may_have_the_training_files_name(forms):
    forms.open("data.csv", TABLE)
    report = forms.start(kind="test set", test=(io.BytesIO(b"id,size,kind\n1,1,0\n2,5,1\n"), "data.csv")).value
    assert report.accuracy == 0.5
    assert "Instances:    40\n" in report.text


def test_a_failed_run_is_listed_with_its_message_and_can_be_cleared(forms):
    forms.post("wine")
    assert "too few for 500 folds" in forms.start(folds="500").messages[0].text
    assert "failed" in forms.get("classify").text
    assert forms.get("classify/1/download/report.txt").status_code == 404
    assert "Each run is kept here." in forms.post("classify/clear")


def test_a_tree_can_be_cut_to_a_depth_or_saved_whole(forms):
    forms.post("wine")
    forms.start("j48")
    pages = [forms.get(f"classify?show=tree&depth={depth}").text for depth in (0, 1)]
    assert len({re.search('base64,[^"]+', page)[0] for page in pages}) == 2
    assert forms.get("classify/1/download/tree.dot").text.startswith("digraph")


def test_a_worker_names_the_pages_controls(explorer):
    job = explorer.state.run_worker.submit(partial(control, "--folds", 5))
    assert job.ended.wait(60)
    assert job.attempt.value == "5 in the Folds box"


def test_a_form_is_drawn_in_the_pages_terms(forms, monkeypatch):
    monkeypatch.setattr(SchemeChoice, "problem", property(lambda _: control("--set")))
    forms.post("wine")
    assert "the options under Scheme" in forms.get("classify").text


def test_every_control_that_a_message_can_name_is_on_the_page(forms):
    """The names on the page are the capitalised words of a phrase."""
    forms.post("wine")
    forms.start("j48")
    views = [
        "?show=attributes",
        "?show=reading",
        "classify?show=tree",
        "cluster",
        "associate",
        "visualize",
        "experiment",
    ]
    text = "".join(forms.get(view).text for view in views) + forms.get("experiment?experiment=sweep").text
    phrases = [names.page for names in _CONTROLS.values() if names.page]
    labels = {label for phrase in phrases for label in re.findall(r"[A-Z].*?(?= box| menu| button|$)", phrase)}
    assert "Encoding errors" in labels
    assert [label for label in labels if not re.search(rf">\s*{label}\b|>{label}<", text)] == []


def test_a_numeric_class_has_its_report_picture_and_metrics(forms):
    forms.open(
        "sizes.csv", b"kind,age,size\n" + b"".join(b"k%d,%d,%d.5\n" % (row % 3, row % 5, row % 7) for row in range(40))
    )
    assert "Correlation coefficient" in forms.start("tree").value.text
    page = forms.get("classify?show=predicted").text
    assert "J48" not in page.partition("Result list")[2]
    assert "RMSE" in page and "Predicted and actual" in page and "Confusion matrix" not in page
    assert "Correlation coefficient" in forms.get("classify?show=errors").text
    assert "M5P" in forms.get("experiment").text
    assert forms.start(tab="experiment", runs="1", classifiers="ZeroR").value.title.startswith("Root relative squared")
    assert forms.get("").status_code == forms.get("visualize").status_code == 200
