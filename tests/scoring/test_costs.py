"""Cost matrices: their forms, their faults, and the figures that they add to an evaluation."""

import json
import math

import numpy as np
import pandas as pd
import pytest

import arffkit
from arffkit import DataError, OptionError
from arffkit.controls import using_interface
from arffkit.reports.commands import eval_command
from arffkit.reports.weka_command import weka_command
from arffkit.scoring.costs import cost_matrix
from arffkit.scoring.metrics import Metrics
from tests.samples import table

ROWS = ((0.0, 1.0), (5.0, 0.0))
WINE_COSTS = "[0 1 2.5; 5 0 1; 5 1 0]"


@pytest.mark.parametrize(
    "given", ["[0 1; 5 0]", " [0,1;5,0;] ", "0 1; 5 0", "[[0, 1], [5, 0]]", "0 1\r\n5 0\r\n", ROWS, np.array(ROWS)]
)
def test_every_form_gives_the_same_matrix(given):
    assert cost_matrix(given).rows == ROWS
    assert str(cost_matrix(given)) == "[0.0 1.0; 5.0 0.0]"


@pytest.mark.parametrize(
    "content",
    [
        b"% Rows\tColumns\n2\t2\n% Matrix elements\n0.0\t1.0\t\n5.0\t0.0\t\n",
        b"\xef\xbb\xbf2 2\r\n\r\n  0 1\r\n  5 0",
        b"% co\xfbt\r2 2\r0 1\r5 0\r",
    ],
)
def test_files_as_people_save_them(tmp_path, content):
    path = tmp_path / "a.cost"
    path.write_bytes(content)
    assert cost_matrix(path).rows == cost_matrix(str(path)).rows == ROWS


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("[0 1; 5]", "row 2: it has 1 cost, and the matrix has 2 rows"),
        ("0 a1; 5 0", "row 1: 'a1' is not a cost"),
        ("[0", "is 1 by 1, but the class, 'class', has 2 labels"),
        ("[]", "is empty"),
        ([[0, math.nan], [1, 0]], "nan is not a cost"),
        ([0, 1], "Give a list for each class"),
        (pd.DataFrame(ROWS), "order of the class's labels"),
        ("none.cost", "none.cost: no such file"),
    ],
)
def test_a_faulty_matrix_is_refused(given, message):
    with pytest.raises((OptionError, DataError), match=message):
        arffkit.evaluate("ZeroR", table([1, 0], [2, 1], labels=("a", "b")), use_training_set=True, costs=given)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: a cost file starts with the number of classes twice"),
        ("% old form\n0 1 5\n", "line 2: a cost file starts"),
        ("2 2\n0 1\n", "line 1: this announces 2 rows of costs, but the file has 1"),
        ("2 2\n0 1\n5 0 7\n", "line 3: it has 3 costs"),
        ("2 2\n0 1,5\n5 0\n", "line 2: '1,5' is not a cost"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line(tmp_path, text, message):
    (tmp_path / "a.cost").write_text(text, "utf-8")
    with pytest.raises(DataError, match=f"a.cost, {message}"):
        cost_matrix(tmp_path / "a.cost")


def test_the_page_reads_no_file(tmp_path):
    path = tmp_path / "a.cost"
    path.write_text(cost_matrix(ROWS).file_text(), "utf-8")
    texts = pd.DataFrame({"text": pd.array(["a b", "b c"], "string"), "class": pd.Categorical(["x", "y"])})
    with using_interface("page"):
        with pytest.raises(OptionError, match="cannot name a file here"):
            cost_matrix(str(path))
        with pytest.raises(OptionError, match="cannot name a file here"):
            arffkit.fit_filter("StringToWordVector", texts, settings={"stop_words": path})


@pytest.mark.parametrize(
    ("given", "text"),
    [
        ("[0 1; 50 0]", "  0  1\n 50  0\n"),
        ("[0 0.5; 2 0]", " 0    0.5 \n 2    0   \n"),
        ("[-1 1; 5 0]", " -1  1\n  5  0\n"),
        ("[0 0; 0 0]", " 0 0\n 0 0\n"),
    ],
)
def test_the_table_is_aligned_as_in_weka(given, text):
    assert cost_matrix(given).table_text() == text


def test_weights_count_and_an_unclassified_row_pays_the_most():
    classes, weights = np.array([0, 1, 1, -1]), np.array([2.0, 1.0, 3.0, 9.0])
    probabilities = np.array([[0.0, 1.0], [0.0, 1.0], [0.0, 0.0], [1.0, 0.0]])
    metrics = Metrics(classes, probabilities, weights, None, costs=cost_matrix(ROWS))
    assert (metrics.total_cost, metrics.average_cost) == (17, 17 / 6)


def test_the_order_of_a_tables_labels_is_said(cli, tmp_path):
    (tmp_path / "a.csv").write_text("x,class\n1,ok\n2,ok\n3,bad\n", "utf-8")
    run = cli("eval", "-c", "ZeroR", "-t", "a.csv", "--use-training-set", "--costs", "[0 1; 5 0]", "--format", "json")
    assert f"in the order {', '.join(json.loads(run.stdout)['labels'])}." in run.stderr


def test_a_numeric_class_has_no_costs():
    with pytest.raises(DataError, match="costs need a nominal one"):
        arffkit.evaluate("ZeroR", arffkit.load_wine(), class_attribute=2, costs=ROWS)


def test_the_command_reports_costs_for_a_classifier_and_for_a_saved_model(cli):
    cli("split")
    cli("train", "-c", "ZeroR", "-t", "wine_train.arff", "--output", "m.model")
    words = ["eval", "--test", "wine_test.arff", "--costs", WINE_COSTS]
    trained, saved = cli(*words, "-c", "ZeroR").stdout, cli(*words, "--model", "m.model").stdout
    assert (
        "incrementally)\nEvaluation cost matrix:\n 0    1    2.5 \n 5    0    1   \n 5    1    0   \n\n\n=" in trained
    )
    lines = "Total Cost                              35     \nAverage Cost                             0.6034\nMean abs"
    assert lines in trained
    assert lines in saved
    facts = json.loads(cli(*words, "-c", "ZeroR", "--format", "json").stdout)
    assert (facts["total_cost"], facts["average_cost"], facts["cost_matrix"][0]) == (35, 35 / 58, [0, 1, 2.5])


def test_the_printed_commands_repeat_the_costs(cli, weka, tmp_path):
    cli("split")
    result = arffkit.evaluate("J48", "wine_train.arff", costs=WINE_COSTS)
    assert WINE_COSTS in eval_command("J48", {}, result.task)
    command = weka_command(result)
    (tmp_path / command.prepared["costs"]).write_text(result.task.costs.file_text(), "utf-8")
    printed = weka.run(*command.line.split()[1:]).splitlines()
    assert all(line in printed for line in str(result).splitlines() if line.startswith(("Total Cost", "Average Cost")))
