"""Faults that users of other tools reported."""

import csv
import json
from pathlib import Path

import pytest

from arffkit import read_data
from tests.formats.tables.contents import contents

CASES = Path(__file__).with_name("reported")


@pytest.fixture
def evaluate(cli):
    def run(train, test, *words):
        result = cli("eval", "-c", "j48", "--train", CASES / train, "--test", CASES / test, "--format", "json", *words)
        return json.loads(result.stdout), result.stderr

    return run


def test_labels_in_another_order_are_matched_by_name(evaluate):
    report, _ = evaluate("order_train.arff", "order_test.arff")
    assert (report["instances"], report["confusion_matrix"]) == (2, [[1, 0], [0, 1]])


def test_a_csv_pair_with_different_label_lists_is_evaluated(evaluate):
    report, stderr = evaluate("labels_train.csv", "labels_test.csv")
    assert report["instances"] == 2
    assert "Warning" not in stderr


def test_a_declared_label_with_no_training_rows_follows_weka(evaluate):
    evaluate("unseen_train.arff", "unseen_test.arff", "--predictions", "p.csv")
    (row,) = csv.DictReader(Path("p.csv").read_text().splitlines())
    assert row["predicted"] == "keep"
    assert [round(float(value), 3) for name, value in row.items() if "keep" in name] == [0.571]


def test_an_undeclared_label_is_counted_and_warned_of(evaluate):
    report, stderr = evaluate("labels_test.csv", "labels_train.csv")
    assert report["instances"] == 5
    assert "'russet' (1 row)" in stderr


def test_a_class_of_whole_numbers_is_nominal():
    assert read_data(CASES / "numeric_class.csv").with_class().class_attribute.labels == ("0", "1")


def test_an_apostrophe_is_kept(cli):
    cli("convert", CASES / "apostrophe.csv", "a.arff")
    assert contents(read_data("a.arff"))["sort"] == ["Cox's", "Gala"]


def test_decimal_commas():
    assert contents(read_data(CASES / "decimal_comma.csv"))["mass"] == [1.5, 2.5]
