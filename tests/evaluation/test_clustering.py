"""The Cluster tab's modes, filters, figures and pictures."""

from itertools import product

import numpy as np
import pytest

import arffkit
from arffkit import DataError, OptionError
from arffkit.scoring import classes_to_clusters
from arffkit.scoring.classes_to_clusters import ClassesToClusters
from tests.samples import orchard

TRAIN, TEST = arffkit.split()
K_MEANS = "SimpleKMeans -N 3"


def test_the_class_is_an_input_unless_it_is_left_out(caplog):
    with caplog.at_level("INFO", "arffkit"):
        assert "class" in arffkit.cluster(K_MEANS, TRAIN).model.header.names
    assert "class_attribute='class'" in caplog.text
    ways = ({"ignore": "last"}, {"inputs": "1-13"}, {"class_attribute": "class"})
    assert len({arffkit.cluster(K_MEANS, TRAIN, **way).model.text() for way in ways}) == 1


def test_the_frame_lists_ignored_attributes_and_both_models_of_a_split():
    result = arffkit.cluster(K_MEANS, TRAIN, percentage_split=33, inputs="2,1", ignore="malic_acid")
    text = str(result)
    assert "Instances:    120\nAttributes:   14\n              alcohol\nIgnored:\n              malic_acid\n" in text
    assert "Test mode:    split 33% train, remainder test\n\n\n=== Clustering model (full training set) ===" in text
    assert f"=== Model and evaluation on test split ===\n{result.tested_model}\n\nTime taken to build model (p" in text
    assert (result.tested_model.sizes.sum(), len(result.assignments)) == (39, 81)  # 39.6 is rounded down


def test_a_test_set_is_matched_by_name_and_keeps_its_own_columns():
    result = arffkit.cluster("EM -N 3 -K 1", TRAIN, TEST.to_frame().iloc[:, ::-1], ignore="class")
    assert result.clusters.tolist() == result.model.predict(TEST).tolist()
    assert result.log_likelihood == pytest.approx(result.model.score_samples(TEST).mean())
    added = ["cluster", *(f"probability_cluster{number}" for number in range(3))]
    assert result.assignments.columns.tolist() == [*TEST.names[::-1], *added]


def test_the_tables_hold_the_reports_figures():
    result = arffkit.cluster(K_MEANS, TRAIN, class_attribute="class")
    assert result.classes_to_clusters.to_numpy().tolist() == [[0, 40, 0], [44, 1, 3], [0, 0, 32]]
    assert (result.cluster_classes, result.incorrect) == ({0: "2", 1: "1", 2: "3"}, 4)
    means = result.assignments.groupby("cluster", observed=True)["proline"].mean()
    assert result.centers["proline"].tolist() == pytest.approx(means.tolist())


def test_a_filter_gives_the_model_of_its_output_and_learns_from_training_rows_alone():
    result = arffkit.cluster(K_MEANS, TRAIN, TEST, ignore="class", filters="Discretize -B 3")
    fitted = arffkit.fit_filter("Discretize -B 3", TRAIN)
    plain = arffkit.cluster(K_MEANS, fitted.output, fitted.apply(TEST), ignore="class")
    assert (result.model.text(), result.clusters.tolist()) == (plain.model.text(), plain.clusters.tolist())


def test_rows_that_a_filter_drops_are_unclustered():
    result = arffkit.cluster("EM -N 2 -K 1", TRAIN, class_attribute="class", filters="RemoveWithValues -C 1 -S 13")
    assert ((result.clusters < 0) == (TRAIN.column(0) < 13)).all()
    assert f"Unclustered instances : {result.unclustered}" in str(result)
    assert result.assignments["cluster"].isna().sum() == result.unclustered


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"class_attribute": "class", "test": TEST}, "Choose one mode"),
        ({"percentage_split": 50, "test": TEST}, "different test modes"),
        ({"percentage_split": 66.5}, "whole number"),
        ({"class_attribute": "alcohol"}, "needs a nominal one"),
        ({"ignore": "first-last"}, "no attribute is left"),
        ({"filters": "MultiFilter -F supervised.Discretize"}, "must not see"),
    ],
)
def test_impossible_requests_say_why(options, message):
    with pytest.raises((OptionError, DataError), match=message):
        arffkit.cluster(K_MEANS, TRAIN, **options)


def test_a_date_is_refused_with_its_cure():
    with pytest.raises(DataError, match=r"ignore=\['picked'\]"):
        arffkit.cluster(K_MEANS, orchard(20))


@pytest.mark.parametrize("most_tried", [1, 1000])
def test_classes_go_to_clusters_in_the_first_best_way(most_tried, monkeypatch):
    monkeypatch.setattr(classes_to_clusters, "_MOST_TRIED", most_tried)
    for clusters, classes in np.random.default_rng(0).integers(-1, [[4], [3]], (40, 2, 12)):
        found = ClassesToClusters.of(clusters, classes, 3)
        ways = [
            way for way in product(range(-1, 3), repeat=len(found.counts)) if all(way.count(at) < 2 for at in range(3))
        ]
        best = max(ways, key=lambda way: sum(row[at] for row, at in zip(found.counts, way, strict=True) if at >= 0))
        assert tuple(found.classes) == best


def test_the_picture_has_every_row_over_inputs_unless_an_axis_is_named():
    result = arffkit.cluster(K_MEANS, TRAIN, inputs=["ash", "hue"])
    ax = result.plot()
    assert {ax.get_xlabel(), ax.get_ylabel()} == {"ash", "hue"}
    assert sorted(len(line.get_xdata()) for line in ax.lines) == sorted(result.sizes)
    assert result.plot(y=1).get_ylabel() == "alcohol"
    with pytest.raises(OptionError, match="no dendrogram"):
        result.plot_dendrogram()


def test_a_dendrogram_draws_each_merge_at_its_link():
    result = arffkit.cluster("HierarchicalClusterer -N 3 -L COMPLETE", TEST.take(slice(12)), ignore="class")
    brackets = result.plot().collections[0].get_segments()
    assert [bracket[1, 1] for bracket in brackets] == result.model.links.tolist()
