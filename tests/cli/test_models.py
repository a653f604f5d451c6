"""train, predict, eval --model, info MODEL and schemes."""

import io
import json
from pathlib import Path

import pandas as pd
import pytest

import arffkit


@pytest.fixture
def run(cli):
    cli("split")
    cli("train", "-c", "j48", "-t", "wine_train.arff", "-o", "wine.model")
    return lambda line, status=0: cli(*line.split(), status=status)


def test_predict_keeps_the_files_own_columns_and_needs_no_class(run):
    frame = arffkit.read_arff("wine_test.arff").to_frame().iloc[:, -2::-1]
    frame.insert(0, "lot", [f"00{row}" for row in range(len(frame))])
    frame.assign(predicted="mine").to_csv("new.csv", index=False)
    table = pd.read_csv(io.StringIO(run("predict wine.model new.csv").stdout), dtype={"lot": str})
    assert list(table) == [*frame, "predicted", "predicted_", "probability_1", "probability_2", "probability_3"]
    pd.testing.assert_frame_equal(table[list(frame)], frame, check_dtype=False)
    expected = arffkit.evaluate("j48", "wine_train.arff", "wine_test.arff").predictions
    assert table.predicted_.astype(str).tolist() == expected.predicted.tolist()
    assert table.probability_2.tolist() == pytest.approx(expected.probability_2.tolist())


@pytest.mark.parametrize("extension", ["arff", "csv", "xlsx", "parquet"])
def test_predict_writes_any_format(run, extension):
    run(f"predict wine.model wine_test.arff -o out.{extension}")
    frame = arffkit.read_data(f"out.{extension}", class_attribute="class").to_frame()
    assert (frame["class"].astype(int) == frame["predicted"].astype(int)).sum() == 51


@pytest.mark.parametrize("columns", [slice(None), slice(-1)])
def test_a_table_with_no_header_has_the_columns_that_training_ignored(run, columns):
    run("train -c j48 -t wine_train.arff -o wine.model --ignore alcohol")
    arffkit.read_arff("wine_test.arff").to_frame().iloc[:, columns].to_csv("bare.csv", header=False, index=False)
    named, bare = (run(f"predict wine.model {name} --format json").stdout for name in ("wine_test.arff", "bare.csv"))
    assert [row["predicted"] for row in json.loads(bare)] == [row["predicted"] for row in json.loads(named)]


def test_predict_reads_new_rows_as_the_training_table_was_read(cli):
    Path("days.csv").write_text("day,zip,class\n" + "25/01/2024,01234,a\n25/06/2024,3A,b\n" * 3)
    Path("new.csv").write_text(",day,zip,amount,paid\n90417,01/02/2024,1234.0,10.5,2024-01-31\n")
    cli("train", "-c", "NaiveBayes", "-t", "days.csv", "-o", "days.model", "--inputs", "zip")
    (row,) = json.loads(cli("predict", "days.model", "new.csv", "--format", "json", "--string", "day").stdout)
    assert (next(iter(row.values())), row["amount"], row["predicted"]) == (90417, 10.5, "a")
    assert row["probability_a"] > 0.7
    cli("train", "-c", "j48", "-t", "days.csv", "-o", "days.model", "--inputs", "day")
    assert "2024-02-01" in cli("predict", "days.model", "new.csv").stdout
    frame = pd.DataFrame({"day": ["2024-01-03", "2024-07-09"], "spare": [[1], [2]]})
    assert arffkit.load_model("days.model").predict(frame).tolist() == ["a", "b"]


def test_what_the_user_added_to_a_result_is_kept(run):
    import openpyxl

    for name in ("table.md", "table.tex"):
        for _ in range(2):
            run(f"compare -c j48 -c stump -T wine_test.arff -o {name}")
        Path(name).write_text(Path(name).read_text() + "My conclusions\n")
        run(f"compare -c j48 -c stump -T wine_test.arff -o {name}", 1)
    run("eval -c j48 -T wine_test.arff --predictions p.xlsx")
    workbook = openpyxl.load_workbook("p.xlsx")
    workbook.create_sheet("mine")["A1"] = 1
    workbook.save("p.xlsx")
    run("eval -c j48 -T wine_test.arff --predictions p.xlsx", 1)


def test_predict_prints_json(run):
    rows = json.loads(run("predict wine.model wine_test.arff --format json").stdout)
    assert sum(row["class"] == row["predicted"] for row in rows) == 51


def test_a_saved_model_is_reevaluated_as_in_the_explorer(run):
    fresh, saved = (run(f"eval {how} -T wine_test.arff").stdout for how in ("-c j48", "--model wine.model"))
    figures = [line for line in fresh.partition("=== Summary ===")[2].splitlines() if "elative" not in line]
    before, _, after = saved.partition("=== Summary ===")
    assert after.splitlines() == figures
    assert before.endswith(
        "=== Re-evaluation on test set ===\n\nUser supplied test set\nRelation:     wine\n"
        "Instances:     unknown (yet). Reading incrementally\nAttributes:   14\n\n"
    )
    assert json.loads(run("eval --model wine.model -T wine_test.arff --format json").stdout)["correct"] == 51


def test_info_shows_a_model_under_any_name(run):
    Path("wine.model").rename("tree.bin")
    shown = run("info tree.bin").stdout
    assert all(part in shown for part in ("J48 -C 0.25 -M 2", "{1, 2, 3}", arffkit.load_model("tree.bin").text()))
    assert json.loads(run("info tree.bin --format json").stdout)["class"] == "class"


def test_train_replaces_only_a_model(run):
    run("train -c stump -t wine_train.arff -o wine.model --inputs 1-3")
    assert arffkit.load_model("wine.model").header.names == ["alcohol", "malic_acid", "ash", "class"]
    assert "is not an arffkit model" in run("train -c j48 -t wine_train.arff -o wine_test.arff", 1).stderr
    assert len(arffkit.read_arff("wine_test.arff")) == 58


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("train -c cart -t absent.arff -o cart.model", 2, "joblib"),
        ("predict wine.model wine_test.arff -o wine_train.arff", 1, "exists and is different"),
        ("predict wine_test.arff wine.model", 1, "wine_test.arff is not an arffkit model"),
        ("predict wine.model wine_test.arff -o out.libsvm", 2, "Write CSV or ARFF"),
        ("eval --model wine.model -T wine_test.arff --ignore 3-5", 2, "The model needs 'ash'"),
        ("eval -T wine_test.arff", 2, "Give --classifier to train one, or --model"),
        ("eval --model wine.model", 2, "Give them with --test"),
        ("eval --model wine.model -T wine_test.arff --folds 3", 2, "--folds has no place"),
        ("eval --model wine.model -T wine_test.arff --set min_leaf=3", 2, "--set has no place"),
        ("eval --model wine.model -t wine_train.arff -T wine_test.arff", 2, "--train has no place"),
        ("eval --model wine.model -T wine_test.arff --ignore ash", 2, "The model needs 'ash'"),
        ("schemes Cobweb", 2, "Cobweb is a Weka clusterer that arffkit does not have"),
    ],
)
def test_mistakes_get_one_message(run, line, status, message):
    assert message in run(line, status).stderr


def test_schemes_lists_kinds_and_nested_options(cli):
    assert cli("schemes", "classifiers").stdout == cli("classifiers").stdout
    assert "RandomForest" in cli("schemes").stdout
    assert "estimator.min_leaf" in cli("schemes", "adaboost -W J48").stdout
