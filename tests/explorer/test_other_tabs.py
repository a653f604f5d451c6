"""Cluster, Associate and Select attributes, with no browser."""

import html
import io
import re
from pathlib import Path

import pytest

from arffkit.explorer.choice import SchemeChoice
from tests.explorer.browser import timeless
from tests.explorer.downloads import last_run, repeated, saved


@pytest.fixture
def iris(forms, cli):
    forms.post("iris")
    Path("iris.arff").write_bytes(forms.state.opened.path.read_bytes())


def assert_every_view_is_drawn(forms, tab):
    for name in re.findall(r'href="\?show=(\w+)', forms.get(tab).text):
        page = forms.get(f"{tab}?show={name}")
        assert page.status_code == 200
        assert 'class="empty"' not in page.text, name


@pytest.mark.parametrize(
    ("spec", "form", "words"),
    [
        ("EM -N 2", {"kind": "training set", "ignore": ["0", "4"]}, "--ignore sepallength,class"),
        ("SimpleKMeans", {"kind": "percentage split", "percent": "50"}, "--percentage-split 50"),
        ("HierarchicalClusterer", {"kind": "classes", "ignore": ["4"]}, "--class class"),
    ],
)
def test_each_cluster_mode_is_repeated_by_its_command(forms, cli, iris, spec, form, words):
    report = forms.start(spec, "cluster", **form).value
    assert report.command.endswith(f"iris.arff {words}")
    assert timeless(repeated(cli, report, "--output", "own.csv").stdout) == timeless(report.text)
    assert forms.get("cluster/1/download/assignments.csv").data == Path("own.csv").read_bytes()
    assert ("tree" in report.offers) == (spec == "HierarchicalClusterer")
    assert_every_view_is_drawn(forms, "cluster")


def test_advice_in_cluster_names_that_tabs_controls(forms, iris):
    (note,) = forms.start("SimpleKMeans", "cluster", kind="training set").messages
    assert "Classes to clusters evaluation" in note.text and "the Ignore attributes list (tick 'class')" in note.text


def test_a_clusterers_model_is_loaded_in_its_own_tab(forms, cli, iris):
    rows = Path("iris.arff").read_bytes()
    report = forms.start("SimpleKMeans", "cluster", kind="classes", test=(io.BytesIO(rows), "new.arff")).value
    assert report.command.endswith("--test new.arff")
    model = saved(forms.get("cluster/1/data/model"))
    for tab in ("classify", "cluster"):
        forms.post(f"{tab}/load", model=(io.BytesIO(Path(model).read_bytes()), model))
    assert "Load it in Cluster." in last_run(forms, "classify").job.attempt.messages[0].text
    forms.post("cluster/label", run=last_run(forms, "cluster").key, unlabelled=(io.BytesIO(rows), "new.arff"))
    last_run(forms, "cluster")
    assert forms.get("cluster/3/download/labelled.csv").text == cli("predict", model, "iris.arff").stdout


def select(forms, evaluator, search, **form):
    packed = SchemeChoice("search", search).packed
    return forms.start(evaluator, "select", **{"search.choice": packed, "kind": "training set"} | form).value


@pytest.mark.parametrize(
    ("evaluator", "search", "form"),
    [
        ("WrapperSubsetEval -B OneR", "GreedyStepwise", {"set.cv": "3"}),
        ("ReliefFAttributeEval", "Ranker", {"kind": "cross-validation", "folds": "3", "seed": "2"}),
        ("PrincipalComponents", "Ranker", {"without_class": "on"}),
    ],
)
def test_each_selection_is_repeated_by_its_command(forms, cli, iris, evaluator, search, form):
    report = select(forms, evaluator, search, **form)
    assert repeated(cli, report).stdout == report.text
    assert ("reduced" in report.offers, "--class none" in report.command) == (
        "folds" not in form,
        "without_class" in form,
    )
    assert_every_view_is_drawn(forms, "select")


def test_a_search_that_the_user_chose_is_not_changed(forms, iris):
    def search_after(**form):
        for name in ("choice", "search.choice"):
            form[name] = html.unescape(re.search(f'name="{name}" value="(.*?)"', forms.get("select").text)[1])
        forms.post("select", **form)
        return re.search('name="search.scheme".*?value="(\\w+)', forms.get("select").text)[1]

    assert search_after(**{"search.spec": "GreedyStepwise"}) == "GreedyStepwise"
    assert search_after(spec="WrapperSubsetEval") == "GreedyStepwise"
    assert search_after(**{"search.spec": "Ranker"}) == "Ranker"
    assert search_after(spec="CfsSubsetEval") == "BestFirst"


def test_an_evaluator_inside_a_classifier_brings_its_search():
    choice = SchemeChoice("classifier", "AttributeSelectedClassifier")
    for change in ({"evaluator.spec": "InfoGainAttributeEval"}, {"search.set.n_features_to_select": "2"}):
        choice = choice.sent_in({"choice": choice.packed, **change})
    assert '"Ranker -N 2"' in choice.scheme.short_scheme
    back = choice.sent_in({"choice": choice.packed, "evaluator.spec": "CfsSubsetEval"})
    assert (back.problem, back.scheme.short_scheme) == ("", "AttributeSelectedClassifier")
