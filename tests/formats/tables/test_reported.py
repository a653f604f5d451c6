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


def test_a_stored_index_is_not_the_class():
    data = read_data(CASES / "indexed.parquet").with_class()
    assert (data.names, data.class_attribute.name) == (["site", "mass", "verdict"], "verdict")


@pytest.mark.parametrize("pair", [("lacking_train.csv", "lacking_test.csv"), ("order_train.arff", "order_test.arff")])
def test_a_pair_in_libsvm_format_shares_its_label_numbers(cli, evaluate, pair):
    targets = [Path(name).absolute() for name in ("train.libsvm", "test.libsvm")]
    for name, target in zip(pair, targets, strict=True):
        assert "Name the training file with --like" in cli("convert", CASES / name, target, status=1).stderr
        assert not target.exists()
        cli("convert", CASES / name, target, "--like", CASES / pair[0])
    report, _ = evaluate(*targets)
    assert sum(row[index] for index, row in enumerate(report["confusion_matrix"])) == report["instances"]


def test_test_labels_that_end_in_a_full_stop(evaluate):
    report, stderr = evaluate("dot_train.data", "dot_test.test", "--class", "last")
    assert report["confusion_matrix"] == [[1, 0], [0, 2]]
    assert "'light.' as 'light'" in stderr


def test_a_last_row_labelled_total_survives_csv(cli):
    cli("convert", CASES / "total_label.arff", "t.csv")
    cli("convert", "t.csv", "t.arff")
    assert contents(read_data("t.arff")) == contents(read_data(CASES / "total_label.arff"))


@pytest.mark.parametrize(("name", "rows"), [("orange_labels.tab", 6), ("orange_numbers.tab", 24)])
def test_oranges_type_and_role_rows_are_not_data(name, rows):
    data = read_data(CASES / name)
    assert (len(data), data.class_attribute.labels) == (rows, ("keep", "cull"))


def test_a_first_row_of_text_is_not_taken_for_a_header_in_silence(cli):
    said = cli("info", CASES / "text_no_header.csv").stderr
    assert "taking 'red', 'round', 'apple' as the column names. If that line is data, use --no-header" in said


def test_a_repeated_name_is_renamed(said):
    assert read_data(CASES / "repeated_name.csv").names == ["name", "version", "name_2", "lines", "faulty"]
    assert "'name' as 'name_2'" in said()


def test_an_absent_class_that_is_not_last(cli):
    words = ["convert", CASES / "like_test.csv", "t.arff", "--like", CASES / "like_train.csv"]
    assert "choose it with --class sold" in cli(*words, status=1).stderr
    cli(*words, "--class", "sold")
    data = read_data("t.arff")
    assert (data.names, contents(data)["sold"]) == (["box", "sold", "mass", "skin"], [None, None])
