"""`arffkit filter`, and `--filter` on the other commands."""

import json
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import arffkit
from arffkit.saving.fitted import load_fitted
from tests.texts import tasting_notes

TRAIN, TEST = "wine_train.arff", "wine_test.arff"


@pytest.fixture
def wine(cli):
    cli("split")
    return cli


def figures(report):
    return report.partition("=== Summary ===")[2]


def test_filters_run_in_turn_and_the_test_file_gets_the_same_header(wine):
    filters = ("--filter", "Remove -R 2-12", "--filter", "Normalize", "--filter", "Resample -Z 50 -S 7")
    printed = wine("filter", *filters, TRAIN, "a.arff", "--test", TEST, "b.arff").stdout
    train, test = map(arffkit.read_arff, ("a.arff", "b.arff"))
    assert (train.relation, train.attributes, len(train), len(test)) == (test.relation, test.attributes, 60, 58)
    assert train.relation.endswith("Normalize-S1.0-T0.0-weka.filters.unsupervised.instance.Resample-S7-Z50.0")
    low, high = np.percentile(arffkit.read_arff(TRAIN).column(0), [0, 100])
    assert test.column(0) == pytest.approx((arffkit.read_arff(TEST).column(0) - low) / (high - low))
    for line in ("Attributes: 14 -> 3", "New values: alcohol, proline", "Instances: 120 -> 60", "Wrote b.arff: 58"):
        assert line in " ".join(printed.split())


def test_fit_filter_does_the_same_and_can_be_saved(wine):
    specs = ["Randomize -S 7", "Discretize"]
    wine("filter", "--filter", specs[0], "--filter", specs[1], TRAIN, "a.arff", "--test", TEST, "b.arff")
    fitted = arffkit.fit_filter(specs, TRAIN)
    fitted.save("chain")
    for path, data in (("a.arff", fitted.output), ("b.arff", load_fitted("chain").apply(TEST))):
        written = arffkit.read_arff(path)
        assert (written.relation, written.values.tolist()) == (data.relation, data.values.tolist())


def test_json_and_no_class(wine):
    words = ("filter", "--filter", "NominalToBinary", "--set", "nominal_output=true", "--format", "json", TRAIN)
    assert json.loads(wine(*words, "a.csv").stdout)["filters"][0]["added"] == []
    found = json.loads(wine(*words, "b.csv", "--class", "none").stdout)
    assert (found["class"], found["filters"][0]["added"]) == (None, ["class=1", "class=2", "class=3"])
    assert found["files"] == [{"path": "b.csv", "rows": 120, "attributes": 16}]


def test_the_changes_of_sparse_rows(cli):
    header = "@relation r\n@attribute a numeric\n@attribute b numeric\n@attribute c numeric\n@data\n"
    Path("s.arff").write_text(header + "{0 1,2 ?}\n{1 4}\n{0 ?}\n")
    changes = json.loads(cli("filter", "--filter", "Normalize", "s.arff", "t.arff", "--format", "json").stdout)
    assert changes["filters"][0]["revalued"] == ["b"]


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ((TRAIN, TRAIN, "--force"), 1, "would overwrite the input"),
        ((TRAIN, TEST, "--test", TEST, "b.arff", "--force"), 1, "would overwrite the input"),
        ((TRAIN, "a.arff", "--test", TEST, "./a.arff"), 2, "Both outputs"),
        ((TRAIN, "a.arff", "--test", TEST, "kept.arff"), 1, "exists and is different"),
        ((TRAIN, "a.arff", "--test", "kept.arff", "b.arff"), 1, "kept.arff"),
        ((TRAIN, "a.arff", "--filter", "Remove -R 20"), 2, "Use numbers from 1 to 14"),
        ((TRAIN, "a.arff", "--filter", "SMOTE", "--class", "none"), 1, "SMOTE needs a class"),
        ((TRAIN, "a.arff", "--filter", "SMOTE", "--set", "scale=2"), 2, "ambiguous"),
    ],
)
def test_a_refusal_writes_nothing(wine, words, status, message):
    Path("kept.arff").write_text("notes")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert message in wine("filter", "--filter", "Normalize", *words, status=status).stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_the_option_is_a_filtered_classifier_with_the_classifiers_own_settings(wine):
    report = wine(
        "eval", "-c", "j48", "--set", "min_leaf=5", "--filter", "SMOTE", "--filter", "Discretize", "-t", TRAIN
    )
    spec = 'FilteredClassifier -F "MultiFilter -F SMOTE -F Discretize" -W J48 -- -M 5'
    assert f"Scheme:       {arffkit.make_learner(spec).scheme}\n" in report.stdout
    assert figures(report.stdout) == figures(wine("eval", "-c", spec, "-t", TRAIN).stdout)


def test_a_sweeps_command_keeps_the_filters(wine):
    printed = wine("sweep", "-c", "j48", "--grid", "min_leaf=1,9", "--filter", "Discretize -R 1,7", "-t", TRAIN).stdout
    *_, best, command = printed.splitlines()
    report = wine(*shlex.split(command)[1:]).stdout
    assert "Discretize -B 10 -M -1.0 -R 1,7" in report
    assert float(figures(report).split()[4]) == pytest.approx(float(best.split()[3]), abs=0.005)


def test_a_comparison_filters_for_every_classifier(wine):
    printed = wine("compare", "-c", "j48", "-c", "stump", "--filter", "Discretize", "--test", TEST).stdout
    assert (printed.count("meta.FilteredClassifier"), printed.count("filtered by Discretize")) == (2, 1)


def test_plots(wine):
    wine("plot", "tree", "-c", "j48", "--filter", "Discretize -Y", "-t", TRAIN, "-o", "tree.dot")
    assert "B1of10" in Path("tree.dot").read_text()
    words = ("plot", "boundary", "-c", "j48", "-t", TRAIN, "-o", "regions.png", "--filter", "Remove -R 1")
    assert "cannot choose attributes by position" in wine(*words, status=2).stderr
    boundary = arffkit.decision_boundary("j48", TRAIN, filters="Discretize -B 1")
    assert len(np.unique(boundary.regions)) == 1


def test_a_saved_model_takes_no_filter(wine):
    wine("train", "-c", "j48", "-t", TRAIN, "-o", "m")
    assert "--filter has no place" in wine("eval", "--model", "m", "-T", TEST, "--filter", "SMOTE", status=2).stderr


def test_a_leak_is_reported_with_the_honest_command(wine):
    filters = ("--filter", "Resample -Z 200", "--filter", "Normalize")
    assert "Do not cross-validate" in wine("filter", *filters, TRAIN, "leaky.arff").stderr
    command = shlex.split(wine("eval", "-c", "J48 -U", "-t", "leaky.arff").stderr.splitlines()[-1])
    honest = wine(*command[1:-1], TRAIN)
    assert figures(honest.stdout) == figures(wine("eval", "-c", "J48 -U", *filters, "-t", TRAIN).stdout)
    assert honest.stderr == wine("eval", "-c", "j48", "-t", "leaky.arff", "--use-training-set").stderr == ""


@pytest.mark.parametrize(("flags", "leaks"), [("", True), ("-O", False)])
def test_words_that_were_chosen_by_class_leak(cli, flags, leaks):
    arffkit.write_arff(tasting_notes(), "notes.arff")
    cli("filter", "--filter", f"StringToWordVector {flags}", "--class", "style", "notes.arff", "words.arff")
    warning = cli("eval", "-c", "NaiveBayesMultinomial", "-t", "words.arff", "--class", "style").stderr
    assert ("--filter" in warning and "--class style --train" in warning) == leaks


@pytest.mark.filterwarnings("ignore::arffkit.ArffkitWarning")
@pytest.mark.parametrize("name", ["notes.arff", "notes.csv"])
def test_text_is_offered_the_filter(cli, name):
    arffkit.write_data(tasting_notes().select([3, 1]), name)
    assert "--filter StringToWordVector" in cli("eval", "-c", "NaiveBayesMultinomial", "-t", name, status=1).stderr


def test_text_in_a_table_is_learnt_and_predicted_as_declared_strings_are(cli):
    train, test = (tasting_notes(seed=seed).labelled().select([3, 1]) for seed in (1, 2))
    expected = arffkit.train("NaiveBayesMultinomial", train, filters="StringToWordVector").predict(test).tolist()
    train.to_frame().to_csv("train.csv", index=False)
    test.to_frame()[["note"]].assign(id=range(len(test))).to_csv("new.csv", index=False)
    said = cli("train", "-c", "NaiveBayesMultinomial", "--filter", "StringToWordVector", "-t", "train.csv", "-o", "m")
    assert "reading 'note' as text" in said.stderr
    cli("predict", "m", "new.csv", "-o", "out.csv")
    assert pd.read_csv("out.csv")["predicted"].tolist() == expected
    model = arffkit.train("NaiveBayesMultinomial", train.to_frame(), filters="StringToWordVector")
    assert model.predict(test.to_frame()).tolist() == expected


def test_short_labels_beside_text_stay_labels():
    frame = tasting_notes().to_frame()[["note", "style"]].assign(cask=["new oak", "old oak"] * 40)
    header = arffkit.train("J48", frame, class_attribute="style", filters="StringToWordVector").header
    assert [attribute.kind for attribute in header.attributes] == ["string", "nominal", "nominal"]


def test_a_table_of_text_can_be_split_and_evaluated_as_split_says(cli):
    frame = tasting_notes().labelled().to_frame()[["note", "style"]]
    frame.loc[:1, "note"] = ["A dry red", "a dry red."]
    frame.to_csv("notes.csv", index=False)
    split = cli("split", "notes.csv")
    assert "different labels" not in split.stderr
    report = cli(*shlex.split(split.stdout.splitlines()[-1])[2:])
    assert "@attribute wine numeric" in report.stdout


def test_a_pair_in_libsvm_format_numbers_its_labels_alike(cli):
    Path("a.csv").write_text("size,kind\n1,red\n2,gold\n3,red\n")
    Path("b.csv").write_text("size,kind\n2,red\n")
    cli("filter", "--filter", "Normalize", "a.csv", "a.libsvm", "--test", "b.csv", "b.libsvm")
    assert Path("b.libsvm").read_text().split() == [Path("a.libsvm").read_text()[0], "1:0.5"]
