from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

from arffkit import DataError, OptionError, best_pair, decision_boundaries, decision_boundary, evaluate, plot_boundaries
from tests.reports.plots.looking import faults, words


def frame(classes, **columns):
    return pd.DataFrame({**columns, "class": pd.Categorical(np.asarray(classes).astype(str))})


def noise(rows, count):
    return {f"n{place}": column for place, column in enumerate(np.random.default_rng(0).normal(size=(count, rows)))}


@pytest.mark.parametrize("classifier", ["svm", "j48", "linear-svm", "svm -G 50", "LibSVM", "rf -I 10"])
def test_regions_are_what_the_model_says_at_each_point(wine, classifier):
    boundary = decision_boundary(classifier, wine)
    up, across = np.indices(boundary.regions.shape)[:, ::3, ::3].reshape(2, -1)
    rows = boundary.plane.rows_at(np.column_stack([across, up]) / (len(boundary.regions) - 1))
    assert (boundary.model.predict_proba(rows).argmax(axis=1) == boundary.regions[up, across]).mean() > 0.9995


def test_an_island_smaller_than_a_coarse_cell_is_found():
    x, y = np.append(np.linspace(0, 100, 30), 50.7), np.append(np.linspace(0, 100, 30), 20.7)
    boundary = decision_boundary("LibSVM -G 8 -C 100", frame([0] * 30 + [1], x=x, y=y))
    assert 0 < (boundary.regions == 1).mean() < 0.001


@pytest.mark.parametrize("mode", [{"folds": 5}, {"percentage_split": 50}])
def test_the_refit_scores_as_eval_does_without_the_other_attributes(wine, mode):
    boundary = decision_boundary("svm", wine, x="proline", y="hue", **mode)
    others = [name for name in wine.names[:-1] if name not in ("proline", "hue")]
    assert (boundary.x, boundary.y) == ("proline", "hue")
    assert boundary.test_accuracy == evaluate("svm", wine, ignore=others, **mode).accuracy
    assert boundary.train_accuracy == evaluate("svm", wine, ignore=others, use_training_set=True).accuracy


def test_standardizing_uses_the_training_rows_and_keeps_the_axes_units(wine):
    table = wine.to_frame()[["hue", "proline", "class"]]
    train, test, scaled = table[::2], table[1::2], table.copy()
    for name in ("hue", "proline"):
        scaled[name] = (table[name] - train[name].mean()) / train[name].std()
    boundary = decision_boundary("LibSVM", train, test, x="hue", y="proline", standardize=True)
    assert boundary.test_accuracy == evaluate("LibSVM", scaled[::2], scaled[1::2]).accuracy > 0.8
    assert boundary.plot().get_ylim()[1] > 1500


def test_margins_and_rings_lie_where_the_textbook_puts_them():
    data = frame(list("aabb"), x=[0.0, 2, 6, 9], y=[0.0, 1, 1, 2])
    boundary = decision_boundary("LibSVM -K 0 -C 100", data, x="x", y="y")
    ax = boundary.plot()
    (rings,) = (line for line in ax.lines if line.get_markerfacecolor() == "none")
    assert rings.get_xydata() == pytest.approx(np.array([[2, 1], [6, 1]]))
    margins = sorted(path.vertices[:, 0].mean() for path in ax.collections[-1].get_paths())
    assert margins == pytest.approx([2, 6], abs=0.01)
    assert {"support vector", "margin"} <= set(words(ax))


def test_margins_need_two_classes(wine):
    assert decision_boundary("svm", wine).margins is None
    two = decision_boundary("svm", wine, wine, classes=["1", "3"])
    assert set(np.unique(two.regions)) == {0, 2}
    assert two.margins is not None
    assert two.test_accuracy == two.train_accuracy


def test_the_best_pair_may_separate_only_together():
    columns = noise(300, 8)
    data = frame(columns["n2"] * columns["n5"] > 0, **columns)
    assert best_pair(data) == ("n2", "n5")
    assert decision_boundary("j48", data, y="n2").x == "n5"


def test_the_best_pair_is_found_among_many_and_is_never_constant_or_empty():
    columns = noise(200, 300)
    data = frame(columns["n17"] + columns["n250"] > 0, flat=1.0, empty=np.nan, **columns)
    assert best_pair(data) == ("n17", "n250")


def test_many_rows_are_sampled_with_every_class_and_the_title_says_so():
    columns = noise(20_000, 2)
    classes = (columns["n0"] > 0).astype(int)
    classes[12_345] = 2
    boundary = decision_boundary("j48", frame(classes, **columns), max_rows=500)
    assert np.bincount(boundary.plane.task.train.classes).tolist() == pytest.approx([250, 250, 1], rel=0.05)
    assert "500 of the 20,000 rows" in boundary.plot().get_title().replace("\n", " ")


def test_sparse_data_gives_the_same_regions(wine):
    sparse = replace(wine, values=csr_array(wine.values))
    assert (decision_boundary("j48", sparse).regions == decision_boundary("j48", wine).regions).all()


@pytest.mark.parametrize(
    "data",
    [
        frame(list("aaaa"), x=[1.0, 2, 3, 4], y=[1.0, 3, 2, 4]),
        frame(list("aabb"), x=[1.0, 1, 1, 1], y=[1.0, np.nan, 2, 4]),
        frame(list("aabb"), x=pd.date_range("2020-01-01", periods=4, freq="h"), y=pd.Categorical(list("uvuw"))),
        frame(list("aabb"), x=1e6 + np.arange(4) / 1000, y=np.arange(4) * 1e-9),
    ],
    ids=["one class", "constant and missing", "date and nominal", "long numbers"],
)
def test_odd_planes_are_drawn(data):
    assert not faults(decision_boundary("svm", data).plot())


def test_nominal_axes_have_one_class_in_each_cell(diseases):
    boundary = decision_boundary("j48", diseases)
    assert {boundary.x, boundary.y} == {"stem", "leaf"}
    assert len(np.unique(boundary.regions)) == 19


def test_each_classifier_and_grid_value_gets_a_panel(wine):
    figure = plot_boundaries(decision_boundaries(["svm", "linear-svm"], wine, grid={"C": "1,10,2"}))
    assert figure.axes[0].get_gridspec().get_geometry() == (2, 3)
    assert "LibLINEAR, C=10," in figure.axes[4].get_title()
    assert figure.get_suptitle().startswith("Refit on")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"x": "hue", "y": "hue"}, "two different attributes"),
        ({"x": "class"}, "neither the class"),
        ({"x": "hew"}, "Did you mean 'hue'"),
        ({"classes": ["1"]}, "two or more"),
        ({"classes": ["1", "4"]}, "no class '4'"),
        ({"grid": {"C": "1..37"}}, "37 panels"),
        ({"grid": {"C": "1,-1"}}, "above 0"),
        ({"max_rows": 0}, "max_rows="),
    ],
)
def test_impossible_requests_are_explained(wine, arguments, message):
    with pytest.raises(OptionError, match=message):
        decision_boundaries("svm", wine, **arguments)


def test_data_that_cannot_be_drawn_is_explained():
    with pytest.raises(DataError, match="two attributes besides the class"):
        decision_boundary("j48", frame(list("ab"), x=[1.0, 2]))
    with pytest.raises(DataError, match="no training row has values for both"):
        decision_boundary("j48", frame(list("ab"), x=[1.0, np.nan], y=[np.nan, 2]))
    with pytest.raises(DataError, match=r"31 classes.*classes="):
        decision_boundary("j48", frame(range(31), **noise(31, 2))).plot()


def test_rows_with_the_same_values_do_not_hide_each_other():
    data = frame([0, 1, 1, 0, 1, 0], x=[2, 2, 2, 1, 5, 4], y=[3, 3, 3, 1, 5, 2])
    ax = decision_boundary("j48", data, x="x", y="y").plot()
    ax.figure.draw_without_rendering()
    drawn = np.concatenate([line.get_xydata() for line in ax.lines])
    points = ax.transData.transform(drawn) * 72 / ax.figure.dpi
    gaps = np.linalg.norm(points[:, None] - points, axis=2)[np.triu_indices(len(data), 1)]
    assert gaps.min() > ax.lines[0].get_markersize()
    assert sorted(drawn.round().tolist()) == sorted(data[["x", "y"]].to_numpy().tolist())
    assert [1, 1] in drawn.round(9).tolist()


def test_a_row_with_a_missing_value_is_drawn_beside_the_regions():
    data = frame(list("aabbb"), x=[1.0, 2, 3, np.nan, np.nan], y=[1.0, np.nan, 2, 3, np.nan])
    boundary = decision_boundary("j48", data, x="x", y="y")
    ax = boundary.plot()
    drawn = np.concatenate([line.get_xydata() for line in ax.lines if line.get_linestyle() == "None"])
    assert (drawn > [ax.get_xlim()[0], ax.get_ylim()[0]]).sum() == 10
    assert (drawn < np.array(boundary.plane.limits)[:, 0]).sum(axis=0).tolist() == [2, 2]
    assert [label.get_text() for label in ax.get_xticklabels(minor=True)] == ["?"]
