from pathlib import Path

import numpy as np
import pytest

from arffkit import DataError, OptionError, load_sample, plot_scatter, plot_scatter_matrix
from arffkit.reports.plots import scatter
from arffkit.reports.plots.palette import class_colour
from tests.reports.plots.looking import faults, words
from tests.samples import as_sparse, numbers, orchard


def points(ax, colour=None):
    return np.vstack([line.get_xydata() for line in ax.lines if colour in (None, line.get_color())])


def test_a_pair_shows_each_row_at_its_values_in_its_class_colour(wine):
    ax = plot_scatter(wine, "alcohol", "proline")
    for label in range(3):
        rows = wine.values[wine.classes == label][:, [0, 12]]
        assert np.sort(points(ax, class_colour(label)), axis=0) == pytest.approx(np.sort(rows, axis=0), rel=0.02)
    assert {"alcohol", "proline", "1", "2", "3"} <= set(words(ax))


def test_jitter_moves_rows_by_at_most_its_share(wine):
    still, moved = (plot_scatter(wine, 1, 2, jitter) for jitter in (0, 5))
    shares = np.abs(points(moved) - points(still)) / np.ptp([still.get_xlim(), still.get_ylim()], axis=1)
    assert 0.04 < shares.max() < 0.06


def test_the_matrix_has_every_row_in_every_panel_off_the_diagonal():
    iris = load_sample("iris")
    ax = plot_scatter_matrix(iris)
    panels, counts = np.unique(points(ax).round(), axis=0, return_counts=True)
    assert (len(panels), set(counts)) == (20, {150})
    setosa = points(ax, class_colour(0))
    assert (setosa[setosa[:, 0].round() == 2, 0] < 1.75).all()  # it has the shortest petals
    assert "4.3\nto\n7.9" in words(ax)
    assert np.array_equal(points(plot_scatter_matrix(as_sparse(iris))), points(ax))


def test_a_numeric_class_is_coloured_by_ranges():
    ax = plot_scatter(numbers(np.arange(24).reshape(12, 2), [*range(11), np.nan]), 1, 2)
    assert [text.get_text() for text in ax.get_legend().get_texts()][-3:] == ["6 to 7", "8 to 10", "(missing)"]


def test_awkward_names_labels_and_dates_stay_legible(awkward, diseases):
    for data in (awkward.select([0, 1, 2, 13]), diseases, orchard(40)):
        assert faults(plot_scatter_matrix(data)) == []


def test_large_data_is_cut_down_and_the_title_says_so(monkeypatch):
    monkeypatch.setattr(scatter, "_MOST_POINTS", 3_800)
    ax = plot_scatter_matrix(numbers(np.random.default_rng(1).random((50, 30)), np.arange(50)))
    assert (len(points(ax)), ax.get_title()) == (3_800, "numbers: a sample of 10 of 50 rows")


def test_what_cannot_be_drawn_is_refused(wine, diseases):
    with pytest.raises(OptionError, match="'noise' cannot be an axis"):
        plot_scatter(diseases, "stem", "noise")
    with pytest.raises(DataError, match="two different attributes"):
        plot_scatter_matrix(wine, ["hue"])
    with pytest.raises(DataError, match="no rows"):
        plot_scatter_matrix(wine.header())
    with pytest.raises(OptionError, match="from 0 to 50"):
        plot_scatter(wine, 1, 2, jitter=-1)


def test_the_command_needs_both_axes_or_neither(cli, wine_files):
    assert "Give both" in cli("plot", "scatter", "wine_train.arff", "--x", "hue", "-o", "a.svg", status=2).stderr
    cli("plot", "scatter", "wine_train.arff", "--x", "hue", "--y", "last", "-o", "a.svg")
    assert "hue" in Path("a.svg").read_text()
