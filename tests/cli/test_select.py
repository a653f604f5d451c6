"""`arffkit select`, and the result of `arffkit.select`."""

import json
from pathlib import Path

import numpy as np
import pytest

import arffkit
from arffkit.saving.fitted import load_fitted
from tests.samples import orchard, table


@pytest.fixture
def select(cli):
    arffkit.write_arff(arffkit.load_sample("iris"), "iris.arff")
    return lambda *words, **keywords: cli("select", "--train", "iris.arff", *words, **keywords)


def test_the_default_is_the_explorers(select):
    printed = select().stdout
    assert printed.startswith(
        "=== Run information ===\n\nEvaluator:    weka.attributeSelection.CfsSubsetEval -P 1 -E 1\n"
        "Search:       weka.attributeSelection.BestFirst -D 1 -N 5\nRelation:     iris\nInstances:    150\n"
    )
    assert "Evaluation mode:    evaluate on all training data\n" in printed
    assert "Selected attributes: 3,4 : 2\n" in printed
    assert printed == f"{arffkit.select(train='iris.arff')}\n"


def test_options_are_set_by_name_and_json_has_the_whole_ranking(select):
    words = "--evaluator infogain --set n=1 --set evaluator.missing_separate=true --inputs 2-4 --format json"
    result = json.loads(select(*words.split()).stdout)
    assert result["evaluator"].endswith("InfoGainAttributeEval -M")
    assert result["selected"] == ["petallength"]
    rows = [(row["number"], round(row["merit"], 3), row["selected"]) for row in result["table"]]
    assert rows == [(2, 1.418, True), (3, 1.378, False), (1, 0.376, False)]


def test_the_output_is_the_filters_and_replaces_nothing_unasked(select, cli):
    assert "Do not cross-validate" in select("--output", "few.arff").stderr
    cli("filter", "--filter", "AttributeSelection", "iris.arff", "filtered.arff")
    assert Path("few.arff").read_bytes() == Path("filtered.arff").read_bytes()
    assert "--force" in select("--evaluator", "infogain", "--output", "few.arff", status=1).stderr
    assert "overwrite the input" in select("--output", "iris.arff", "--force", status=1).stderr
    assert "cannot go with --folds" in select("--folds", 3, "--output", "other.arff", status=2).stderr
    assert arffkit.read_arff("few.arff").names == ["petallength", "petalwidth", "class"]


def test_the_plot_is_written(select):
    select("--folds", 3, "--plot", "steady.svg")
    assert "Folds that selected it" in Path("steady.svg").read_text("utf-8")


def test_the_bars_are_the_first_merits_from_the_top():
    data = table(*np.column_stack([np.random.default_rng(0).normal(size=(20, 45)), np.arange(20) % 2]))
    result = arffkit.select("correlation", data, search="Ranker -N 3")
    ax, first = result.plot(), result.table.iloc[:40]
    assert [bar.get_width() for bar in ax.patches] == first["merit"].tolist()
    assert [label.get_text() for label in ax.get_yticklabels()] == first.index.tolist()
    assert [bar.get_facecolor() == ax.patches[0].get_facecolor() for bar in ax.patches] == first["selected"].tolist()
    assert ax.yaxis_inverted()
    assert "the first 40 of 45" in ax.get_title()


def test_the_results_filter_takes_new_rows_through_the_earlier_filters(tmp_path):
    result = arffkit.select("infogain", orchard(60), search="Ranker -N 2", filters="Discretize -B 3")
    result.filter.save(tmp_path / "selection.model")
    again = load_fitted(tmp_path / "selection.model").apply(orchard(60).to_frame().iloc[:, ::-1])
    assert again.names == [*result.selected, "verdict"]
    assert again.to_frame().equals(result.output.to_frame())


def test_folds_give_a_table_but_no_one_selection():
    result = arffkit.select(train=arffkit.load_sample("iris"), folds=4)
    assert result.table["folds"].tolist() == [0, 0, 4, 4]
    with pytest.raises(arffkit.OptionError, match="leave out folds="):
        result.output  # noqa: B018


def test_with_folds_a_filter_learns_from_each_folds_training_rows_alone():
    iris = arffkit.load_sample("iris")
    # Information gain discretizes each fold's numbers just as this filter does.
    filtered = arffkit.select("infogain", iris, folds=3, filters="supervised.Discretize -E")
    assert filtered.table.equals(arffkit.select("infogain", iris, folds=3).table)
    with pytest.raises(arffkit.OptionError, match="give other attributes in each"):
        arffkit.select("infogain", iris, folds=3, filters="PrincipalComponents")
