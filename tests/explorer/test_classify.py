"""The Classify tab's costs, models, warnings and result list, with no browser."""

import io
import re
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

from arffkit.explorer.choice import SchemeChoice
from tests.explorer.browser import TABLE, timeless
from tests.explorer.downloads import last_run, repeated, saved


def upload(name):
    return io.BytesIO(Path(name).read_bytes()), name


@pytest.fixture
def wine(forms, cli):
    cli("split")
    forms.post("open", file=upload("wine_train.arff"))


def test_the_cost_editors_boxes_make_the_matrix(forms, cli, wine):
    cells = ["0", "1", "2.5", "3", "", "1", "5", "1", "0"]
    report = forms.start("OneR", use_costs="on", **{"costs.cell": cells}).value
    assert "--costs '[0 1 2.5; 3 0 1; 5 1 0]'" in report.command
    assert timeless(repeated(cli, report).stdout) == timeless(report.text)
    assert re.findall('name="costs.cell" value="(.*?)"', forms.get("classify").text) == [cell or "0" for cell in cells]
    wrong = forms.start("OneR", use_costs="on", **{"costs.cell": ["0", "1 2", *cells[2:]]})
    assert "row 1: '1?2' is not a cost" in wrong.messages[0].text
    forms.open("two.csv", TABLE)
    assert "--costs '[0 1; 1 0]'" in forms.start(use_costs="on").value.command


def test_a_saved_model_is_loaded_tested_and_used_as_on_the_command_line(forms, cli, wine):
    forms.start("J48", kind="test set", test=upload("wine_test.arff"))
    model = saved(forms.get("classify/1/data/model"))
    forms.post("classify/clear")
    forms.post("classify/load", model=upload(model))
    loaded = last_run(forms)
    assert loaded.report.text == cli("train", "-c", "J48", "-t", "wine_train.arff", "-o", "own.model").stdout
    forms.post("classify/reevaluate", run=loaded.key)
    tested = last_run(forms).report
    assert tested.command == f"arffkit eval --model {model} --test wine_test.arff"
    assert repeated(cli, tested).stdout == tested.text
    assert "Rows 1 to 50 of 58" in forms.post("classify/label", run=loaded.key, unlabelled=upload("wine_test.arff"))
    repeated(cli, last_run(forms).report)
    written = Path(last_run(forms).report.command.split()[-1])
    assert written.read_bytes() == Path(saved(forms.get("classify/3/download/labelled.csv"))).read_bytes()
    assert "no longer in the result list" in forms.post("classify/reevaluate", run="1")


def test_a_model_gets_rows_that_are_filtered_as_its_own_were(forms, cli, wine):
    forms.start("IBk", kind="test set", test=upload("wine_test.arff"))
    forms.post("filter", choice=SchemeChoice("filter", "Standardize").packed, apply="")
    assert not forms.state.filtering or forms.state.filtering.ended.wait(60)
    assert "other filters" in forms.post("classify/reevaluate", run=last_run(forms).key)
    forms.start("NaiveBayes", kind="test set")
    forms.post("classify/label", run=last_run(forms).key, unlabelled=upload("wine_test.arff"))
    last_run(forms)
    tables = (saved(forms.get(f"classify/{name}.csv")) for name in ("2/download/predictions", "3/download/labelled"))
    tested, labelled = (pd.read_csv(name).predicted.tolist() for name in tables)
    assert tested == labelled


def test_a_scikit_learn_model_can_be_used_but_not_saved(forms, wine):
    forms.start("cart", folds="2")
    assert "cannot hold a scikit-learn classifier" in forms.get("classify?show=model").text
    assert "There is no test set yet" in forms.post("classify/reevaluate", run=last_run(forms).key)
    forms.post("classify/label", run=last_run(forms).key, unlabelled=upload("wine_test.arff"))
    assert (last_run(forms).report.headline, last_run(forms).report.command) == ("58 rows labelled", "")


def test_a_warning_is_on_every_view_and_in_the_result_list(forms, wine):
    (warning,) = forms.start("J48 -R -Q 5", folds="2").messages
    for name in ("report", "errors", "model", "repeat"):
        output, result_list = forms.get(f"classify?show={name}").text.split("Result list</h2>")
        assert warning.text[:25] in output and warning.text[:25] in result_list


def test_entries_and_downloads_differ_between_runs(forms):
    forms.open("t.csv", TABLE)
    forms.start()
    forms.start(seed="2")
    forms.start(**{"class": "2", "class_shown": "3"})
    forms.state.opened = replace(forms.state.opened, unticked=frozenset({"id"}))
    forms.start()
    entries = re.findall("<br>(t.csv.*)</small>", forms.get("classify").text)
    assert (len(set(entries)), entries[0]) == (4, "t.csv · class: size · without id · 10 folds · seed 1")
    headers = [forms.get(f"classify/{number}/download/predictions.csv").headers for number in (1, 2)]
    names = [header["Content-Disposition"].partition("=")[2] for header in headers]
    assert names == ["t-ZeroR-run1-predictions.csv", "t-ZeroR-run2-predictions.csv"]


@pytest.mark.parametrize(
    "spec", ["J49", "J48 -X", "J48 5", "LibSVM -D 5", "Prism", "SMOreg", 'FilteredClassifier -F "Remove -R last"']
)
def test_advice_names_no_flag_or_command(forms, spec):
    forms.post("wine")
    problem = forms.post("classify", choice=SchemeChoice("classifier", spec).packed)
    advice = problem if SchemeChoice("classifier", spec).problem else forms.start(spec, folds="2").messages[0].text
    assert re.findall(r"(?<![\w-])--[a-z]\S+|`arffkit", advice) == []
