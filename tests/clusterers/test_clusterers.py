"""Limits, odd data, departures from Weka, and saved clusterings."""

import random
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

import arffkit
from arffkit import Attribute, DataError, Dataset, OptionError
from arffkit.arithmetic.logarithm import exact_log, exact_logs
from arffkit.clusterers.base import make_clusterer
from arffkit.clusterers.kmeans import iterations
from arffkit.runtime.progress import Monitor, Stopped, monitoring
from tests.clusterers.cases import FOLDER, SAVED, sample, trained
from tests.saving.altering import altered, members_of, write_members

SPECS = (
    "SimpleKMeans -N 3",
    "SimpleKMeans -N 3 -init 1 -M -V",
    "EM -N 3 -K 1",
    "EM -X 2 -K 1",
    "HierarchicalClusterer",
)


def points(*rows, weights=None):
    values = np.array(rows, float).reshape(len(rows), -1)
    attributes = tuple(Attribute(f"x{column}") for column in range(values.shape[1]))
    return Dataset("points", attributes, values, np.ones(len(rows)) if weights is None else np.array(weights, float))


def fit(spec, data):
    return make_clusterer(spec).fit(data)


@pytest.mark.parametrize("spec", SPECS)
@pytest.mark.parametrize(
    "data",
    [
        points(1),
        points(*[5] * 12),
        points(*[[np.nan, row] for row in range(12)]),
        points(*range(12), weights=[0] * 10 + [1, 2]),
        points(-1e100, 0, 1e-300, 1e100, weights=[1e50, 1, 1e-300, 1]),
    ],
    ids=["one row", "equal rows", "nothing known", "weights of 0", "extremes"],
)
def test_odd_data_gives_a_model_that_can_be_saved(spec, data, tmp_path):
    model = fit(spec, data)
    model.save(tmp_path / "odd.model")
    loaded = arffkit.load_model(tmp_path / "odd.model")
    assert loaded.text() == model.text()
    assert set(loaded.predict(data)) <= set(range(model.n_clusters))


@pytest.mark.parametrize("decimals", [0, 3])
@pytest.mark.parametrize("safety", [1e-9, 1e-4])
def test_the_shortcuts_of_k_means_change_nothing(decimals, safety, monkeypatch):
    """Whole numbers often tie, and a wide margin makes many rows too close to call."""
    data = points(*np.random.default_rng(0).normal(0, 3, (3000, 3)).round(decimals))
    monkeypatch.setattr(iterations, "_SAFETY", safety)
    quick = fit("SimpleKMeans -N 6", data)
    monkeypatch.setattr(iterations, "_SAFETY", np.nan)  # no lead counts, and no centre is estimated
    plain = fit("SimpleKMeans -N 6", data)
    assert plain.iterations > 10
    assert (quick.text(), quick.centers.tobytes()) == (plain.text(), plain.centers.tobytes())


def test_far_rows_go_to_the_nearest_centre():
    clusters = fit("SimpleKMeans -A 'euclidean -D'", points(0, 1e6, 1e9, 1.001e9)).predict(points(5e5, 1.0005e9))
    assert sorted(clusters) == [0, 1]


def test_a_median_leaves_out_missing_values():
    assert fit("SimpleKMeans -N 1 -M -A manhattan", points(1, np.nan, 2, np.nan, 9, 4)).centers.tolist() == [[3]]


def test_an_infinite_value_is_refused_with_its_row():
    with pytest.raises(DataError, match="in row 2, 'x0' is infinite"):
        fit("EM", points(1, np.inf))


def test_too_many_rows_for_a_hierarchy_are_refused_with_a_sample_that_fits():
    with pytest.raises(DataError, match=r"limit is 2,000.*Resample -no-replacement -Z 66.66'"):
        fit("HierarchicalClusterer -L MEAN", points(*range(3000)))


def test_a_deep_tree_is_printed():
    text = fit("HierarchicalClusterer -N 1 -P", points(*np.arange(1100.0) ** 2)).text()
    assert text.startswith("Cluster 0\n" + "(" * 1099 + "0.0:")


def test_a_string_names_the_leaves_and_adds_no_distance():
    data = replace(points([0, 0], [1, 4], [2, 1]), objects={0: ["a", "b", "c"]})
    data = replace(data, attributes=(Attribute("name", "string"), data.attributes[1]))
    assert fit("HierarchicalClusterer -N 1 -P", data).text() == "Cluster 0\n((a:0.25,c:0.25):0.5,b:0.75)\n\n"


def test_only_the_bare_name_prints_trees_unasked():
    assert make_clusterer("HierarchicalClusterer", {"n_clusters": 3}).print_trees
    assert not make_clusterer("HierarchicalClusterer -N 3").print_trees


@pytest.mark.parametrize("spec", ["SimpleKMeans -init 2", "SimpleKMeans -C", "EM -N 0", "HierarchicalClusterer -L X"])
def test_what_is_lacking_is_refused(spec):
    with pytest.raises(OptionError):
        make_clusterer(spec)


@pytest.mark.parametrize("spec", SPECS)
def test_a_fit_can_be_stopped(spec):
    with monitoring(Monitor(stopped=True)), pytest.raises(Stopped):
        fit(spec, sample("gaps"))


def test_logarithms_of_an_array_are_the_exact_ones():
    numbers = np.exp(np.random.default_rng(0).normal(0, 20, 2000))
    assert exact_logs(numbers).tolist() == [exact_log(number) for number in numbers]


@pytest.mark.parametrize("name", SAVED)
def test_a_released_file_opens_and_matches_columns_by_name(name):
    model, loaded, rows = trained(name), arffkit.load_model(FOLDER / f"{name}.model"), sample("gaps", 2)
    assert loaded.text() == model.text()
    assert loaded.predict_proba(rows.select([4, 3, 2, 1]).to_frame()) == pytest.approx(model.predict_proba(rows))
    with pytest.raises(DataError, match="mass"):
        loaded.predict(rows.select([2, 3, 4]))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", SAVED)
def test_an_altered_file_works_or_is_refused(name, tmp_path):
    members, draw, rows, used = members_of(FOLDER / f"{name}.model"), random.Random(1), sample("gaps", 2), 0
    for _ in range(60):
        with suppress(arffkit.ArffkitError):
            model = arffkit.load_model(write_members(tmp_path / "altered.model", altered(members, draw)))
            model.text(), model.predict(rows)
            used += 1
    assert 0 < used < 60


@pytest.mark.parametrize("linkage", ["SINGLE", "COMPLETE", "AVERAGE", "CENTROID"])
def test_the_table_of_the_last_merges_breaks_ties_as_the_heap_does(linkage, monkeypatch):
    spec = f"HierarchicalClusterer -N 1 -L {linkage}"
    data = points(*np.random.default_rng(0).integers(0, 12, (50, 2)).tolist())
    with_table = fit(spec, data)
    monkeypatch.setattr("arffkit.clusterers.hierarchy.learner.table_size", lambda rows: 0)
    heap_alone = fit(spec, data)
    assert np.array_equal(with_table.merges, heap_alone.merges) and np.array_equal(with_table.links, heap_alone.links)
